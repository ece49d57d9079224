//! Answers questions about cars by keywords, so that the demo needs no model.

use std::cmp::Reverse;

use crate::demo::catalogue::{Car, Criteria, Fuel, Words, dollars, named_in};

const ASKS_FOR_ADVICE: &str = "recommend|recommendation|suggest|suggestion|should i|best|safest|cheapest|cheaper|\
    a good|any good|looking for|thinking of|i need|i want|something|anything|which car|what car|alternative|option";
const REFERS_BACK: &str = "it|its|this one|that one|this car|that car|they|them|their|these|those";

#[derive(Default)]
pub struct ResearchAnswer {
    pub text: String,
    /// Empty unless the question asked for a recommendation.
    pub recommended: Vec<String>,
    /// The car that the question named, if it named just one.
    pub named: Option<String>,
}

pub fn answer(question: &str, about: &[&'static Car]) -> ResearchAnswer {
    let (words, named, criteria) = (Words::new(question), named_in(question), Criteria::read(question));
    if !named.is_empty() {
        let only = (named.len() == 1).then(|| named[0].name());
        return ResearchAnswer { text: describe(&words, &named), named: only, ..ResearchAnswer::default() };
    }
    let refers_back = words.any(REFERS_BACK) && !words.any("cheaper|alternative");
    let wants_advice = !criteria.is_empty() || words.any(ASKS_FOR_ADVICE);
    let text = match about {
        _ if wants_advice && (!refers_back || about.is_empty()) => return recommend(&words, criteria, about),
        [] => "Which car do you mean? Name a model, or tell me what kind of car you're after.".to_owned(),
        cars => describe(&words, cars),
    };
    ResearchAnswer { text, ..ResearchAnswer::default() }
}

fn recommend(words: &Words, mut criteria: Criteria, about: &[&'static Car]) -> ResearchAnswer {
    if let Some(current) = about.iter().min_by_key(|car| car.price).filter(|_| words.any("cheaper")) {
        criteria.max_price = criteria.max_price.or(Some(current.price - 1));
        match current.fuel {
            Fuel::Electric => criteria.fuel = criteria.fuel.or(Some(Fuel::Electric)),
            Fuel::Gas | Fuel::Hybrid => criteria.body = criteria.body.or(Some(current.body)),
        }
    }
    let mut cars = criteria.matches();
    if words.any("cheap|cheapest|affordable|inexpensive") {
        cars.sort_by_key(|car| car.price);
    } else if words.any("safe|safest") {
        cars.sort_by_key(|car| Reverse(car.safety));
    }
    cars.truncate(3);
    if cars.is_empty() {
        let text = "Nothing in my catalogue fits all of that. Could you try a higher budget, or another kind of car?";
        return ResearchAnswer { text: text.to_owned(), ..ResearchAnswer::default() };
    }
    let reason = |car: &&Car| {
        format!("- The {} {} ({}, from {}).", car.name(), car.strength, economy(car), dollars(car.price))
    };
    let reasons: Vec<_> = cars.iter().map(reason).collect();
    ResearchAnswer {
        text: format!("Here's what I'd look at (my figures are illustrative):\n{}", reasons.join("\n")),
        recommended: cars.iter().map(|car| car.name()).collect(),
        named: None,
    }
}

fn describe(words: &Words, cars: &[&'static Car]) -> String {
    type Describe = fn(&Car) -> String;
    let topics: [(&str, Describe); 5] = [
        ("safety|safe|safer|safest|crash|rating|rated", safety),
        ("range|far|charge|battery|mpg|mileage|economy|efficient|fuel|gas|electric|hybrid", |car| {
            format!("is {} and gets {}", fuel(car), economy(car))
        }),
        ("price|cost|expensive|msrp|cheap", |car| format!("lists from {}", dollars(car.price))),
        ("seat|people|passenger|kid|big|size", |car| format!("seats {}", car.seats)),
        ("cargo|trunk|luggage|space|room|big|size", |car| format!("holds {} cubic feet of cargo", car.cargo)),
    ];
    let asked: Vec<_> =
        topics.iter().filter(|(phrases, _)| words.any(phrases)).map(|(_, fact)| fact).collect();
    let line = |car: &&'static Car| {
        let facts: Vec<_> = asked.iter().map(|fact| fact(car)).collect();
        if facts.is_empty() { overview(car) } else { format!("The {} {}.", car.name(), facts.join(", and ")) }
    };
    cars.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn overview(car: &Car) -> String {
    let (name, strength, seats, price) = (car.name(), &car.strength, car.seats, dollars(car.price));
    let (fuel, economy, safety) = (fuel(car), economy(car), safety(car));
    format!(
        "The {name} {strength}. It is {fuel}, gets {economy}, seats {seats}, {safety}, and lists from {price}."
    )
}

fn safety(car: &Car) -> String {
    format!("has a safety rating of {} stars out of 5", car.safety)
}

fn fuel(car: &Car) -> &'static str {
    match car.fuel {
        Fuel::Gas => "gas-powered",
        Fuel::Hybrid => "a hybrid",
        Fuel::Electric => "electric",
    }
}

fn economy(car: &Car) -> String {
    format!("{} {}", car.economy, if car.fuel == Fuel::Electric { "miles of range" } else { "mpg" })
}
