//! Which models the dealer has in mind, and how a customer's words change that.

use serde::{Deserialize, Serialize};

use super::request::Request;
use super::stock;
use crate::demo::catalogue::{Car, Criteria};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Shortlist {
    /// The models still to offer. The first is the one on offer.
    pub models: Vec<String>,
    /// The customer's own list, which is all that a plain no goes on through.
    pub recommended: Vec<String>,
    /// The list that the customer saw last, which "the second one" counts in.
    pub listed: Vec<String>,
    /// The budget, the seats needed, and all that the customer has turned down.
    pub limits: Criteria,
    /// The kind of car that the customer asked for, if they did.
    pub kind: Criteria,
}

/// How much the first model is the one being spoken of.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// It merely heads a list.
    First,
    Chosen,
    Offered,
}

pub enum Search {
    /// The words ask for no car in particular.
    NotAsked,
    /// They ask for another, and do not say of what kind.
    Another,
    /// The first model is what they ask for.
    Found,
    /// They fit several, and the customer has to say which.
    Several(Vec<String>),
    Nothing,
}

impl Shortlist {
    pub fn prefer(&mut self, mut models: Vec<String>) {
        models.dedup();
        self.limits.refused_models.retain(|model| !models.contains(model));
        self.models.retain(|model| !models.contains(model));
        models.append(&mut self.models);
        self.models = models;
    }

    /// Drops the first model, and any others that the customer has ruled out.
    fn pass(&mut self) {
        if !self.models.is_empty() {
            self.limits.refuse(self.models.remove(0));
        }
        let limits = self.limits.at_any_price();
        self.models.retain(|model| Car::called(model).is_none_or(|car| limits.admits(car)));
    }

    /// After a no to one of the recommended models, the next of those.
    pub fn next_recommended(&mut self) -> Option<&String> {
        let was_recommended = self.models.first().is_some_and(|model| self.recommended.contains(model));
        self.pass();
        self.models.retain(|model| was_recommended && self.recommended.contains(model));
        self.models.first()
    }

    /// What could take the place of a model that was turned down.
    pub fn others_like(&self, model: &str) -> Vec<String> {
        let mut found =
            self.widening(&Criteria::default(), Car::called(model)).into_iter().map(|it| it.matches());
        found.find(|cars| !cars.is_empty()).into_iter().flatten().map(Car::name).collect()
    }

    /// Looks for the kind of car described, first among those in mind and then in the catalogue.
    pub fn search(&mut self, request: &Request<'_>, standing: Standing, zip_code: Option<&str>) -> Search {
        let (said, words) = (&request.criteria, &request.words);
        let price =
            |car: &Car| zip_code.map_or(car.price, |zip_code| stock::find(&car.name(), zip_code).price);
        let current = self.models.first().and_then(|model| Car::called(model));
        let chosen = current.filter(|_| standing != Standing::First);
        let is_cheaper = words.asks_for_cheaper() && said.max_price.is_none();
        let by_price = words.asks_for_cheap() || (is_cheaper && chosen.is_none());
        let left = chosen.filter(|_| is_cheaper || request.asks_for_another());
        if said.is_empty() && !by_price && !is_cheaper {
            return if left.is_some() { Search::Another } else { Search::NotAsked };
        }
        let is_better =
            |car: &&Car| left.is_none_or(|left| left != *car && (!is_cheaper || price(car) < price(left)));
        let budget = self.limits.max_price;
        let is_affordable = |car: &&Car| budget.is_none_or(|most| price(car) <= most);
        let is_choice = request.points() && said.name_a_kind() && !by_price && left.is_none();
        if said.name_a_kind() && !request.points() {
            self.kind = said.at_any_price();
        }

        let mut cars = self.in_mind(request);
        cars.retain(is_better);
        if is_choice && cars.len() > 1 && chosen != cars.first().copied() {
            return Search::Several(cars.into_iter().map(Car::name).collect());
        }
        // A budget moves on from an offer. Before one, it only ranks cars that are yet to be chosen from.
        if !is_choice
            && (standing == Standing::Offered || (chosen.is_none() && cars.iter().any(is_affordable)))
        {
            cars.retain(is_affordable);
        }
        if cars.is_empty() {
            let fitting = |criteria: Criteria| {
                Vec::from_iter(criteria.matches().into_iter().filter(is_better).filter(is_affordable))
            };
            cars = self
                .widening(said, current)
                .into_iter()
                .map(fitting)
                .find(|it| !it.is_empty())
                .unwrap_or_default();
            cars.sort_by_key(|car| {
                (by_price.then(|| price(car)), current.is_some_and(|it| it.body != car.body))
            });
            cars.truncate(3);
            let is_only_a_make =
                !said.make.wanted.is_empty() && said.body.wanted.is_empty() && said.fuel.wanted.is_empty();
            if is_only_a_make && cars.len() > 1 && !by_price {
                return Search::Several(cars.into_iter().map(Car::name).collect());
            }
        }
        if cars.is_empty() {
            return Search::Nothing;
        }
        if by_price {
            cars.sort_by_key(|car| price(car));
        }
        if left.is_some() {
            self.pass();
        }
        // What is left to offer after a no must fit too.
        if !is_choice {
            self.models.clear();
        }
        self.prefer(cars.into_iter().map(Car::name).collect());
        Search::Found
    }

    fn in_mind(&self, request: &Request<'_>) -> Vec<&'static Car> {
        let mut wishes = self.limits.refined_by(&request.criteria).at_any_price();
        // A car that was passed over can still be asked for as "the Kia".
        if request.points() {
            wishes.refused_models.clone_from(&request.criteria.refused_models);
        }
        let passed = self.listed.iter().filter(|model| !self.models.contains(model));
        let cars = self.models.iter().chain(passed).filter_map(|model| Car::called(model));
        cars.filter(|car| wishes.admits(car)).collect()
    }

    /// What to look for in the catalogue, the narrowest first.
    fn widening(&self, said: &Criteria, current: Option<&Car>) -> Vec<Criteria> {
        let wishes = self.limits.refined_by(said).at_any_price();
        let Some(current) = current.filter(|_| !said.name_a_kind()) else { return vec![wishes] };
        let alike = Criteria::like(current);
        if self.kind.name_a_kind() && self.kind.admits(current) {
            vec![alike.refined_by(&self.kind).refined_by(&wishes), self.kind.refined_by(&wishes)]
        } else if said.at_any_price().admits(current) {
            vec![alike.refined_by(&wishes)]
        } else {
            vec![alike.refined_by(&wishes), wishes]
        }
    }
}
