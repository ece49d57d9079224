//! Recommends cars, by a new request or by the last one refined.

use serde::{Deserialize, Serialize};

use super::facts;
use crate::demo::catalogue::{BodyStyle, Car, Criteria, Fuel, Words, dollars};

const OPENS_A_REQUEST: &str = "a good|the best|recommend|suggest|should i get|should i buy|looking for|\
    whats the|what is the";
const KEEPS_THE_BUDGET: &str =
    "my budget|our budget|same budget|in budget|within budget|price range|can afford";
const GOES_ON: &str = "also|too|as well|same|still|what about|how about|of those|of these|of them|one that";

/// What research remembers from one question to the next. The caller keeps it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Wishes {
    #[serde(flatten)]
    pub criteria: Criteria,
    /// The topic that cars are ranked by, before their score.
    ranked_by: Option<String>,
    /// Set by "something cheaper", which is no budget.
    cheaper_than: Option<u32>,
    is_small: bool,
    /// Passed over with "any others?".
    seen: Vec<String>,
    /// The car of the last question, if the catalogue lacks it.
    pub unknown_car: Option<String>,
    /// The cars last set against each other, until the talk moves on to another.
    pub compared: Vec<String>,
}

pub fn is_new_request(words: &Words<'_>, said: &Criteria) -> bool {
    said.name_a_kind() && words.any(OPENS_A_REQUEST) && !words.any(GOES_ON)
}

pub fn asks_for_small(words: &Words<'_>) -> bool {
    words.any("small|smaller|compact|subcompact|too big|city car")
        && !words.any("too small|not small|nothing small|small kid|small children|small family|small budget")
}

impl Wishes {
    /// `these` are the cars that "cheaper" or "similar" would be measured against, and `shown` the last list.
    pub fn take(&mut self, words: &Words<'_>, said: &Criteria, these: &[&Car], shown: &[&Car]) {
        self.forget(words, said);
        self.measure_against(words, said, these, shown);
        let ranks = |topic: &&facts::Topic| match topic.name {
            "price" => words.asks_for_cheap() || words.any("affordable|is cheaper"),
            "seats" => words.any("biggest|largest|most seat"),
            "cargo room" => said.min_seats.is_none() || words.any("roomy|spacious"),
            _ => true,
        };
        let topic = facts::topics(words).into_iter().find(ranks);
        self.ranked_by = topic.map(|topic| topic.name.to_owned()).or(self.ranked_by.take());
        self.criteria = self.criteria.refined_by(said);
        // "A sports car" after "an electric car" is a change of mind, since no car is both.
        if said.name_a_kind() && self.criteria.at_any_price().matches().is_empty() {
            self.criteria = self.criteria.limits().refined_by(said);
        }
    }

    fn forget(&mut self, words: &Words<'_>, said: &Criteria) {
        if words.starts_over() || words.any("forget all that|forget that|forget it") {
            *self = Self::default();
        } else if is_new_request(words, said)
            || (words.any("of all|you have|overall") && words.any("cheapest"))
        {
            // Someone who cannot charge a car still cannot, until they ask for an electric one.
            let Criteria { fuel, max_price, .. } = std::mem::take(self).criteria.limits();
            self.criteria.fuel = fuel;
            self.criteria.max_price = max_price.filter(|_| words.any(KEEPS_THE_BUDGET));
        }
        if said.name_a_kind() || said.max_price.is_some() || said.min_seats.is_some() {
            self.cheaper_than = None;
            self.seen.clear();
        }
        if words.any("no budget|any price|no object|forget the budget|no limit") {
            (self.criteria.max_price, self.cheaper_than) = (None, None);
        }
    }

    /// Takes in "cheaper", "bigger", "smaller", "similar" and "others".
    fn measure_against(&mut self, words: &Words<'_>, said: &Criteria, these: &[&Car], shown: &[&Car]) {
        let (is_cheaper, is_similar) =
            (words.asks_for_cheaper() && !words.any("which"), words.asks_for_similar());
        if let [car] = these
            && (is_cheaper || is_similar)
            && !said.name_a_kind()
            && !(self.criteria.name_a_kind() && self.criteria.admits(car))
        {
            self.criteria = Criteria::like(car).refined_by(&self.criteria.limits());
        }
        if is_cheaper && said.max_price.is_none() {
            self.cheaper_than = these.iter().map(|car| car.price).min();
            self.seen.clear();
        }
        if words.any("bigger|larger|more seat|too small") {
            self.criteria.min_seats = these.iter().map(|car| car.seats + 1).min().min(Some(8));
            self.criteria.body.wanted.retain(|body| matches!(body, BodyStyle::Suv | BodyStyle::Minivan));
            (self.cheaper_than, self.is_small) = (None, false);
        } else if asks_for_small(words) {
            if words.any("smaller|too big") || (self.criteria.body.wanted.is_empty() && !said.for_family) {
                self.criteria.body.wanted = vec![BodyStyle::Sedan, BodyStyle::Hatchback];
            }
            (self.criteria.min_seats, self.is_small) = (None, true);
        } else if words.any("roomy|spacious") {
            self.is_small = false;
        }
        if is_similar || (words.asks_for_others() && !is_cheaper && said.is_empty()) {
            let passed = these.iter().chain(if is_similar { &[] } else { shown });
            self.seen.extend(passed.map(|car| car.name()));
            self.seen.sort();
            self.seen.dedup();
        }
    }

    /// Up to three cars, and the words that recommend them or say why there are none.
    pub fn recommend(&mut self) -> (String, Vec<&'static Car>) {
        let mut cars = self.criteria.matches();
        cars.retain(|car| self.cheaper_than.is_none_or(|price| car.price < price));
        cars.retain(|car| !self.seen.contains(&car.name()));
        if self.is_small && cars.iter().any(|car| car.small) {
            cars.retain(|car| car.small);
        }
        let is_everyday = |car: &&Car| !matches!(car.body, BodyStyle::Sports | BodyStyle::Truck);
        if self.criteria.body.wanted.is_empty() && cars.iter().copied().filter(is_everyday).count() >= 3 {
            cars.retain(is_everyday);
        }
        // Not everyone can charge a car, so one electric car is enough unless they were asked for.
        if self.criteria.fuel.wanted.is_empty() {
            let first = cars.iter().copied().find(|car| car.fuel == Fuel::Electric);
            cars.sort_by_key(|car| car.fuel == Fuel::Electric && Some(*car) != first);
        }
        if let Some(topic) = facts::TOPICS.iter().find(|it| Some(it.name) == self.ranked_by.as_deref()) {
            cars.sort_by(|a, b| (topic.merit)(b).total_cmp(&(topic.merit)(a)));
        }
        cars.truncate(3);
        if cars.is_empty() {
            self.cheaper_than = None;
            return (self.why_none(), cars);
        }
        let reason = |car: &&Car| {
            let (economy, price) = (facts::economy(car), dollars(car.price));
            format!("- The {} {} ({economy}, from {price}).", car.name(), car.strength)
        };
        let reasons: Vec<_> = cars.iter().map(reason).collect();
        (format!("Here's what I'd look at (my figures are illustrative):\n{}", reasons.join("\n")), cars)
    }

    fn why_none(&self) -> String {
        let why = match self.criteria.at_any_price().matches().iter().map(|car| car.price).min() {
            None => "Nothing in my catalogue fits all of that.".to_owned(),
            Some(_) if !self.seen.is_empty() => "I have no others that fit.".to_owned(),
            Some(least) => {
                format!("Nothing in my catalogue fits at that price: such cars start at {}.", dollars(least))
            }
        };
        format!("{why} You could try another budget or another kind of car, or start over.")
    }
}
