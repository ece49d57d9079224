//! Works out by keywords what a question asks and of which cars, so that the demo needs no model.

use super::advice::{Wishes, asks_for_small, is_new_request};
use super::facts;
use crate::demo::catalogue::{Car, Criteria, Mention, Thing, Words, mentions, named_in, without_menu_pick};

/// These ask for advice, which may not be on cars.
const ASKS_FOR_ADVICE: &str = "recommend|recommendation|suggest|suggestion|best|safest|cheapest|looking for|\
    thinking of|i need|i want|something|anything|option";
const ASKS_FOR_CARS: &str = "which car|what car|a car|new car|good car|cheap car|cheaper car|safe car|\
    other car|another car|reliable car|some car|need car|should i get|should i buy|can i get for|bigger|\
    too small|something roomy|commute|commuting|start over|no budget|no object";
const OF_A_LOAN: &str = "loan|finance|financing|borrow|payment|deposit|put down|much down|money down|k down|\
    % down|which term|what term|the term|shorter term|longer term|month|monthly|apr|interest|the rate|\
    lowest rate|best rate|income|credit";
const SEEKS_OTHERS: &str =
    "something|anything|alternative|similar|any other|what else|whats cheaper|car like";
const RANKS: &str = "cheapest|priciest|safest|biggest|largest|smallest|roomiest|longest|furthest|farthest|\
    most|least|best|worst|lowest|highest";
const COMPARES: &str = "cheaper|safer|bigger|larger|smaller|roomier|longer|further|farther|more|less|better|\
    worse|recommend|pick|choose|should i|would you";
const AMONG_THEM: &str = "of those|of these|of them|of the 3|of the 2|which one|the others|other ones|\
    which is|which are|which has|which have";
const ASKS_IN_GENERAL: &str = "about|good|compare|like|think|detail|should i|recommend|electric|hybrid|gas";

type Cars = Vec<&'static Car>;

#[derive(Default)]
pub struct Context {
    /// What "it" or "they" would mean.
    pub about: Cars,
    /// What the user pointed at, as the caller resolved it.
    pub pointed_at: Vec<String>,
    pub recommended: Cars,
    pub wishes: Wishes,
}

pub struct Answer {
    pub text: String,
    /// Empty unless new cars are recommended.
    pub recommended: Cars,
    /// The one car that the question named, or that won its comparison.
    pub car: Option<&'static Car>,
    pub wishes: Wishes,
}

struct Question<'t> {
    words: Words<'t>,
    said: Criteria,
    /// All that it speaks of and does not turn down.
    wanted: Vec<Mention>,
    /// The catalogue's cars that it names in so many words.
    named: Cars,
}

pub fn answer(text: &str, context: Context) -> Answer {
    let text = without_menu_pick(text);
    let words = Words::new(text);
    let wanted = mentions(&words).into_iter().filter(|mention| !mention.is_refused).collect();
    let said = Criteria::read_after(&Vec::from_iter(context.recommended.iter().map(|car| car.name())), text);
    let question = Question { words, said, wanted, named: named_in(text) };
    let mut wishes = context.wishes.clone();
    (wishes.unknown_car, wishes.compared) = (None, Vec::new());
    let mut answer = Answer { text: String::new(), recommended: Vec::new(), car: None, wishes };
    question.answer(&context, &mut answer);
    answer
}

impl Question<'_> {
    fn answer(&self, context: &Context, answer: &mut Answer) {
        let (words, topics, gap) = (&self.words, facts::topics(&self.words), facts::gap(&self.words));
        if let Some(name) = self.unknown_car(context) {
            answer.text = format!("I don't have the {name} in my catalogue, so I can't tell you about it.");
            if !self.named.is_empty() {
                answer.text = format!("{}\n{}", answer.text, facts::describe(&topics, &self.named));
            }
            answer.wishes.unknown_car = Some(name);
            return;
        }
        let compared = named_in(&context.wishes.compared.join(", "));
        let meant = self.cars_meant(context, &compared);
        let shown = if context.recommended.is_empty() { &context.about } else { &context.recommended };
        let means_one = matches!(context.about[..], [car] if !compared.contains(&car)
            || (words.asks_about_it() && !words.any("they|them|their|these|those")));
        let about = if means_one || compared.is_empty() { &context.about } else { &compared };
        let these = if meant.is_empty() { about } else { &meant };
        // After "compare A and B", "which is cheaper?" is about those two.
        let rivals = self.rivals(&meant, &context.about, if compared.is_empty() { shown } else { &compared });
        let wants_advice = rivals.is_empty() && self.wants_advice(&meant, context);
        if self.is_off_cars(context, wants_advice && meant.is_empty()) {
            answer.text =
                "I can advise on cars, but not on loans. For ideas, tell me what kind of car you're after."
                    .to_owned();
            return;
        } else if wants_advice {
            answer.wishes.take(words, &self.said, if these.is_empty() { shown } else { these }, shown);
            (answer.text, answer.recommended) = answer.wishes.recommend();
            answer.text.insert_str(0, &gap.map(|gap| gap + " ").unwrap_or_default());
            return;
        }
        let goes_on = rivals.is_empty() && these.iter().all(|car| compared.contains(car));
        answer.wishes.compared =
            if goes_on { &compared } else { &rivals }.iter().map(|car| car.name()).collect();
        let these = [&rivals, these, shown].into_iter().find(|cars| !cars.is_empty()).unwrap_or(shown);
        answer.car = meant.first().copied().filter(|_| meant.len() == 1 && rivals.is_empty());
        answer.text = if let Some(gap) = gap {
            gap
        } else if let Some(name) =
            context.wishes.unknown_car.as_ref().filter(|_| meant.is_empty() && rivals.is_empty())
        {
            format!("I have nothing on the {name}. If you mean another car, tell me its name.")
        } else if let Some(make) = self.make_pointed_at().filter(|_| meant.is_empty()) {
            let models = Vec::from_iter(Criteria::read(make).matches().iter().map(|car| car.model.as_str()));
            format!("Name the {make} that you mean. I know these: {}.", models.join(", "))
        } else if these.is_empty() {
            "What kind of car are you after? Tell me a type, a budget or a model.".to_owned()
        } else if !rivals.is_empty() {
            let verdict;
            (verdict, answer.car) = self.judge(&rivals);
            verdict
        } else if topics.is_empty()
            && words.asks_about_it()
            && self.said.is_empty()
            && !words.any(ASKS_IN_GENERAL)
        {
            format!("I don't know that, but here is what I have.\n{}", facts::describe(&[], these))
        } else {
            facts::describe(&topics, these)
        };
    }

    fn unknown_car(&self, context: &Context) -> Option<String> {
        let in_text = self.wanted.iter().find_map(|mention| match &mention.thing {
            Thing::Unknown(name) => Some(name),
            _ => None,
        });
        in_text.or(context.pointed_at.iter().find(|name| Car::called(name).is_none())).cloned()
    }

    fn make_pointed_at(&self) -> Option<&'static str> {
        self.wanted.iter().find_map(|mention| match mention.thing {
            Thing::Make(make) if mention.is_definite => Some(make),
            _ => None,
        })
    }

    /// The cars that it names or points at.
    fn cars_meant(&self, context: &Context, compared: &Cars) -> Cars {
        let mut cars = self.named.clone();
        let pointed_at = context.pointed_at.iter().filter_map(|name| Car::called(name));
        // The "Kia" of "Kia Niro" or of "a good Kia" points at no other Kia.
        let is_request =
            is_new_request(&self.words, &self.said) && self.wanted.iter().all(|it| !it.is_definite);
        cars.extend(
            pointed_at.filter(|car| !is_request && self.named.iter().all(|named| named.make != car.make)),
        );
        let was_resolved = cars.len() > self.named.len();
        for mention in &self.wanted {
            let among =
                |list: &Cars| Vec::from_iter(list.iter().copied().filter(|car| mention.thing.describes(car)));
            match mention.thing {
                Thing::Position(_) if !was_resolved => cars.extend(mention.thing.pick(&context.recommended)),
                _ if !mention.is_definite || !among(&cars).is_empty() => {}
                _ => {
                    let mut found = [&context.about, compared, &context.recommended].map(among).into_iter();
                    cars.extend(found.find(|cars| !cars.is_empty()).unwrap_or_default());
                }
            }
        }
        let refused = Criteria { max_price: None, min_seats: None, ..self.said.limits() };
        let is_kept = |(at, car): &(usize, &&'static Car)| {
            !cars[..*at].contains(car) && (refused.admits(car) || self.named.contains(car))
        };
        cars.iter().enumerate().filter(is_kept).map(|(_, car)| *car).collect()
    }

    /// The cars that it sets against each other, if it does.
    fn rivals(&self, meant: &Cars, about: &Cars, shown: &Cars) -> Cars {
        let words = &self.words;
        let compares = words.any("than|compare|compared|versus|vs|difference");
        let is_comparative = words.is_question() && words.any("better|bigger|safer|cheaper") && !compares;
        let ranks = words.any(RANKS) && !words.any("best price|at least|at most|car");
        let chooses = words.any("which") && (words.any(RANKS) || words.any(COMPARES));
        let is_among = words.any(AMONG_THEM) && words.is_question() && !words.any("which is the|any other");
        let rivals = match meant[..] {
            _ if words.any(SEEKS_OTHERS) || words.any("you have|of all|overall") => Vec::new(),
            [] if is_among => shown.clone(),
            [] if self.said.is_empty() && (ranks || chooses || words.any("compare|difference")) => {
                shown.clone()
            }
            [car] if (compares && words.asks_about_it()) || (is_comparative && about.len() == 1) => {
                about.iter().copied().filter(|other| *other != car).chain([car]).collect()
            }
            [] | [_] => Vec::new(),
            _ => meant.clone(),
        };
        if rivals.len() > 1 { rivals } else { Vec::new() }
    }

    fn judge(&self, rivals: &Cars) -> (String, Option<&'static Car>) {
        let (words, mut topics) = (&self.words, facts::topics(&self.words));
        topics.extend(facts::TOPICS.first().filter(|_| self.said.max_price.is_some()));
        let filters = words.any(AMONG_THEM) && self.wanted.iter().all(|it| !it.is_definite);
        let fitting = Vec::from_iter(rivals.iter().copied().filter(|car| !filters || self.said.admits(car)));
        let ranks =
            (words.any(RANKS) || words.any(COMPARES)) && !words.any("tell me more|less than|at least");
        match fitting[..] {
            [] => (format!("None of them.\n{}", facts::describe(&topics, rivals)), None),
            [car] => (facts::describe(&topics, &fitting), Some(car)),
            _ if ranks => facts::compare(words, &fitting),
            _ => (facts::describe(&topics, &fitting), None),
        }
    }

    /// Whether it is about a loan, or might be: "what do you suggest?", once there is one car in mind.
    fn is_off_cars(&self, context: &Context, wants_advice: bool) -> bool {
        let (words, said, topics) = (&self.words, &self.said, facts::topics(&self.words));
        let has_chosen = context.about.len() == 1;
        let is_budget = !has_chosen || words.any("under|below|budget|spend|max|up to|less than");
        let speaks_of_cars = !said.at_any_price().is_empty()
            || (said.max_price.is_some() && is_budget)
            || ((words.any(ASKS_FOR_CARS) || asks_for_small(words)) && !(has_chosen && words.any(OF_A_LOAN)))
            || words.any("which car|what car|cheaper car")
            || topics.iter().any(|topic| !matches!(topic.name, "price" | "seats"))
            || facts::gap(words).is_some();
        let is_of_a_sum =
            words.any("how much|how long|how many") && words.any("recommend|suggest|should|best");
        let is_vague = topics.is_empty()
            && !words.asks_for_cheaper()
            && !words.asks_for_others()
            && !words.asks_for_similar();
        !speaks_of_cars && (words.any(OF_A_LOAN) || is_of_a_sum || (has_chosen && wants_advice && is_vague))
    }

    /// New recommendations discard the car that the customer has chosen, so a question about a car gets none.
    fn wants_advice(&self, meant: &Cars, context: &Context) -> bool {
        let words = &self.words;
        let has_a_car = !context.about.is_empty() || !context.recommended.is_empty();
        let seeks = words.asks_for_cheaper() || words.asks_for_others();
        let asks_a_fact = !facts::topics(words).is_empty() || facts::gap(words).is_some();
        if !meant.is_empty() {
            return words.any(SEEKS_OTHERS) && (seeks || words.any("like|similar|bigger"))
                || (words.asks_for_cheaper() && !words.is_question());
        }
        let is_about_a_car = words.asks_about_it()
            && !words.any("like it|than it|than that|than those|than these")
            || words.any("good deal|good price|fair price|best price")
            || words.any("to know|of the car|anything about|something about")
            || (facts::gap(words).is_some() && (self.said.is_empty() || words.any("version")));
        let asks_of_a_make = asks_a_fact || words.after(0, "is|does").is_some();
        if (has_a_car && is_about_a_car) || (asks_of_a_make && self.make_pointed_at().is_some()) {
            return false;
        }
        let describes_a_car = asks_a_fact && !words.is_question() && (!has_a_car || words.any("car|vehicle"));
        let asks = words.any(ASKS_FOR_ADVICE) || words.any(ASKS_FOR_CARS) || asks_for_small(words);
        seeks || asks || describes_a_car || !self.said.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ELECTRIC: &str = "What's a good electric car?";

    /// Asks each question in turn, keeping what a caller would, and returns the last answer.
    fn talk(questions: &[&str]) -> Answer {
        let (mut about, mut recommended) = (Vec::new(), Vec::new());
        let mut last = answer("", Context::default());
        for question in questions {
            let (pointed_at, wishes) = (Vec::new(), last.wishes);
            last = answer(
                question,
                Context { about: about.clone(), pointed_at, recommended: recommended.clone(), wishes },
            );
            if !last.recommended.is_empty() {
                (about, recommended) = (last.recommended.clone(), last.recommended.clone());
            }
            about = last.car.map_or(about, |car| vec![car]);
        }
        last
    }

    #[test]
    fn a_follow_up_refines_the_last_request_and_a_new_one_replaces_it() {
        for (questions, wanted) in [
            (&[ELECTRIC][..], "Ioniq 5, EV6, Model 3"),
            (&["Recommend a family car"], "Ioniq 5, CR-V, Sienna"),
            (&["family car, 3 kids, not electric"], "CR-V, Sienna, RAV4"),
            (&["something for a family of six, can't charge at home"], "Sienna, Odyssey, Telluride"),
            (&["Recommend a family car", "not electric"], "CR-V, Sienna, RAV4"),
            (&["Recommend a family car", "no EVs", "I want an SUV"], "CR-V, RAV4, Telluride"),
            (&["no EVs, under 25k", "What's a good SUV?"], "CR-V, RAV4, Telluride"),
            (&["no EVs", ELECTRIC], "Ioniq 5, EV6, Model 3"),
            (&["a sedan", "I'd like a hybrid"], "Camry, Accord"),
            (&["tell me about the Accord", "something cheaper"], "Camry, Civic, Corolla"),
            (&["a cheap first car for my son"], "Versa, Trax, Elantra"),
            (&["an SUV", "under 30k"], "CX-5, Trax"),
            (&["an SUV", "it has to be a hybrid"], "CR-V, RAV4, Grand Highlander"),
            (&[ELECTRIC, "something cheaper"], "Ioniq 6, Equinox EV, Mustang Mach-E"),
            (&[ELECTRIC, "those are too expensive"], "Ioniq 6, Equinox EV, Mustang Mach-E"),
            (&[ELECTRIC, "any others?"], "EV9, Model Y, Ioniq 6"),
            (&[ELECTRIC, "anything but a Tesla"], "Ioniq 5, EV6, EV9"),
            (&[ELECTRIC, "I don't like the first one"], "EV6, Model 3, EV9"),
            (&[ELECTRIC, "forget it, what about a van"], "Sienna, Odyssey, Carnival"),
            (&[ELECTRIC, "anything cheaper than the Kia?"], "Ioniq 5, Model 3, Ioniq 6"),
            (&["which Tesla is cheaper?"], "Model 3, Model Y"),
            (&["I want buy small car for go to work, not expensive please"], "Versa, Elantra, Corolla"),
            (&["a compact car"], "Civic, Model 3, Prius"),
            (&["two kids and a labrador, so something roomy. An SUV?"], "Tucson, RAV4, CR-V"),
            (&["need a car\nresearching cars"], "Ioniq 5, Camry, CR-V"),
            (
                &["I have about $25,000 to spend. What can I get for that?\nResearch it"],
                "Civic, Corolla, Elantra",
            ),
            (&["I can spend $25,000", "Recommend a small SUV, within my budget"], "Trax"),
            (&["I can afford around 400 a month. Looking for a hybrid"], "Camry, CR-V, Sienna"),
            (&["I need a car and a loan"], "Ioniq 5, Camry, CR-V"),
            (&["a cheap sedan", "something cheaper", "recommend a car"], "Versa, Elantra, Corolla"),
            (&["gas only"], "Civic, Odyssey, Telluride"),
            (&[ELECTRIC, "anything bigger?"], "EV9, ID. Buzz"),
            (&[ELECTRIC, "What's a good minivan?"], "Sienna, Odyssey, Carnival"),
            (&[ELECTRIC, "a sports car"], "MX-5 Miata, GR86, Mustang"),
            (&[ELECTRIC, "what's the cheapest car you have?"], "Versa, Trax, Elantra"),
            (&["an electric truck under 30k"], ""),
            (&["an electric truck under 30k", "ok, up to 60k"], "F-150 Lightning"),
            (&["anything cheaper than the Civic?"], "Corolla, Elantra, Versa"),
            (&["alternatives to the Miata"], "GR86, Mustang"),
        ] {
            let models = Vec::from_iter(talk(questions).recommended.iter().map(|car| car.model.as_str()));
            assert_eq!(models.join(", "), wanted, "{questions:?}");
        }
    }

    #[test]
    fn only_a_sum_that_the_user_named_is_a_budget() {
        let budget = |questions| talk(questions).wishes.criteria.max_price;
        assert_eq!(budget(&["an SUV under 40k", "not electric", "something cheaper"]), Some(40_000));
        assert_eq!(budget(&[ELECTRIC, "something cheaper"]), None);
        assert_eq!(budget(&["an SUV under 40k", "What's a good minivan?"]), None);
    }

    #[test]
    fn a_question_about_the_recommended_cars_recommends_no_others() {
        for (question, says, car) in [
            ("which is cheapest?", "that's the Tesla Model 3", Some("Model 3")),
            ("which one is the most expensive", "that's the Kia EV6", Some("EV6")),
            ("which of those has the most range?", "360 miles", Some("Model 3")),
            ("which is safest?", "a tie", None),
            ("which would you pick?", "9.1 out of 10", Some("Ioniq 5")),
            ("which of them is a sedan?", "Tesla Model 3", Some("Model 3")),
            ("which of those seats 7?", "None of them", None),
            ("are any of those under $42,900?", "lists from $42,500", Some("Model 3")),
            ("and the last?", "The Tesla Model 3", Some("Model 3")),
            ("the Kia", "The Kia EV6 is quick", Some("EV6")),
            ("how safe is the second one?", "The Kia EV6 has a safety rating", Some("EV6")),
            ("is the Kia cheaper than the Tesla?", "that's the Tesla Model 3", Some("Model 3")),
            ("compare the Kia and the Tesla", "\nThe Tesla Model 3 has a long range", None),
            ("how safe is the Honda?", "Name the Honda", None),
            ("is the Kia Sorento safe?", "I don't have the Kia Sorento", None),
            ("what about a BMW X5", "I don't have the BMW X5", None),
        ] {
            let answer = talk(&[ELECTRIC, question]);
            assert!(
                answer.text.contains(says) && answer.recommended.is_empty(),
                "{question}: {}",
                answer.text
            );
            assert_eq!(answer.car.map(|car| car.model.as_str()), car, "{question}");
        }
    }

    #[test]
    fn a_question_about_a_loan_recommends_no_cars() {
        let questions = "how much do you recommend?|what do you suggest?|is $6,000 enough?|which term is best?|\
            I need a car loan|I want a cheaper monthly payment|any other financing options?|\
            a smaller down payment";
        for question in questions.split('|') {
            let answer = talk(&[ELECTRIC, "the Kia", question]);
            assert!(answer.text.contains("not on loans") && answer.recommended.is_empty(), "{question}");
        }
    }

    #[test]
    fn a_comparison_goes_on_among_the_cars_compared() {
        let mpg = |question| {
            talk(&["which is better, the Civic or the Corolla?", question]).text.matches("mpg").count()
        };
        assert_eq!((mpg("What about gas mileage?"), mpg("what's its gas mileage?")), (2, 1));
        let answer = talk(&[ELECTRIC, "Sienna vs Odyssey", "which is safer?", "which one is cheaper"]);
        assert_eq!(answer.car.map(Car::name).as_deref(), Some("Toyota Sienna"));
        let answer = talk(&["is the RAV4 or the CRV better?", "and cargo?", "the Toyota then"]);
        assert_eq!(answer.car.map(Car::name).as_deref(), Some("Toyota RAV4"));
    }

    #[test]
    fn a_question_about_one_car_is_answered_or_owned_up_to() {
        for (question, says) in [
            ("how did it do in crash tests?", "The Kia EV6 has a safety rating"),
            ("safety?", "The Kia EV6 has a safety rating"),
            ("is that a good deal?", "The Kia EV6 lists from $44,000."),
            ("is 43k a good price?", "The Kia EV6 lists from $44,000."),
            ("is it too expensive?", "The Kia EV6 lists from $44,000."),
            ("is it reliable?", "The Kia EV6 has a reliability rating"),
            ("is it expensive to run?", "The Kia EV6 is electric and gets 310 miles of range."),
            ("is it a hybrid?", "It is electric"),
            ("will it fit 3 kids?", "The Kia EV6 seats 5."),
            ("what's the gas mileage", "310 miles of range"),
            ("is it cheaper than the Leaf?", "that's the Nissan Leaf"),
            ("what other colours does it come in?", "any information on colours"),
            ("how much can it tow?", "any information on towing"),
            ("warranty?", "any information on warranties"),
            ("how much is a used one?", "only new ones"),
            ("does it have cup holders?", "I don't know that"),
        ] {
            let answer = talk(&[ELECTRIC, "the Kia", question]);
            assert!(
                answer.text.contains(says) && answer.recommended.is_empty(),
                "{question}: {}",
                answer.text
            );
        }
        assert!(
            talk(&[ELECTRIC, "the BMW X5?", "is it safe?"]).text.starts_with("I have nothing on the BMW X5")
        );
    }

    #[test]
    fn cars_that_were_pointed_at_count_as_named_unless_the_words_say_otherwise() {
        for (question, wanted) in [
            ("how safe is the last one?", Some("EV6")),
            ("how safe is the Kia Niro?", Some("Niro")),
            ("how safe is the Kia Sorento?", None),
            ("anything but the Kia", None),
        ] {
            let context = Context { pointed_at: vec!["Kia EV6".into()], ..Context::default() };
            assert_eq!(answer(question, context).car.map(|car| car.model.as_str()), wanted, "{question}");
        }
    }
}
