//! What one message to the dealer says.

use crate::demo::catalogue::{COLOURS, Car, Criteria, Mention, TOWNS, Thing, Words, mentions};
use crate::values::Reader;

const LEAVING: &str = "ill pass|i will pass|i pass|to pass|not today|not now|not right now|im done|i am done|\
    were done|come back|maybe later|another day|another time|bye|goodbye";

pub struct Request<'t> {
    text: &'t str,
    pub words: Words<'t>,
    pub criteria: Criteria,
    mentions: Vec<Mention>,
}

impl<'t> Request<'t> {
    pub fn read(listed: &[String], text: &'t str) -> Self {
        let words = Words::new(text);
        Self { text, criteria: Criteria::read_after(listed, text), mentions: mentions(&words), words }
    }

    fn wanted(&self) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().filter(|mention| !mention.is_refused)
    }

    /// The models that it names, or picks by their place in `listed`.
    pub fn models(&self, listed: &[String]) -> Vec<String> {
        let model = |mention: &Mention| match &mention.thing {
            Thing::Car(car) => Some(car.name()),
            Thing::Unknown(name) => listed_as(name, listed).cloned(),
            other => other.pick(listed).cloned(),
        };
        self.wanted().filter(|_| !self.only_compares()).filter_map(model).collect()
    }

    /// "Something cheaper than the Kia" does not ask for the Kia.
    pub fn only_compares(&self) -> bool {
        self.words.any("cheaper than|less than the") || self.words.asks_for_similar()
    }

    /// A car from outside the catalogue, unless it was recommended: those get the benefit of the doubt.
    pub fn not_carried(&self, listed: &[String]) -> Option<&str> {
        self.wanted().find_map(|mention| match &mention.thing {
            Thing::Unknown(name) if listed_as(name, listed).is_none() => Some(name.as_str()),
            _ => None,
        })
    }

    /// "The Kia" or "the hybrid", as against any Kia or hybrid.
    pub fn points(&self) -> bool {
        self.wanted().any(|mention| mention.is_definite)
    }

    /// As an answer to "where?", "Tucson" is no Hyundai.
    pub fn starts_with_a_town(&self) -> bool {
        self.words.after(0, TOWNS).is_some() && !self.words.any("instead")
    }

    pub fn asks_for_another(&self) -> bool {
        (self.words.asks_for_others() || self.words.any("too far") || self.words.phrase() == "next")
            && !self.words.any("color|colour|dealer|dealership|zip|day|time|question|other hand|other half")
    }

    /// "A cheaper Civic" or "in white?" asks for another car of the same model.
    pub fn asks_for_a_variant(&self) -> bool {
        let names_a_model = self.wanted().any(|it| matches!(it.thing, Thing::Car(_)) && !it.is_definite);
        (names_a_model && !self.only_compares() && (self.words.asks_for_cheaper() || self.asks_for_another()))
            || self.words.any(COLOURS)
    }

    pub fn names_nothing(&self) -> bool {
        self.wanted().next().is_none()
    }

    pub fn is_for_a_used_car(&self) -> bool {
        let words = &self.words;
        let is_model_year = |at| {
            words.is_year(at)
                && words.before(at, "my|our|old").is_none()
                && (!self.names_nothing() || words.before(at, "a|from").is_some())
        };
        words.speaks_of_used_cars()
            || words.any("own dealer|private seller")
            || (0..words.len()).any(is_model_year)
    }

    pub fn takes_leave(&self) -> bool {
        self.words.any(LEAVING)
            && self.names_nothing()
            && self.criteria.is_empty()
            && !self.asks_for_another()
            && !self.words.any("yes|hold|reserve|take it")
    }

    pub fn yes_or_no(&self) -> Option<bool> {
        Reader::default().yes_or_no("", self.text)
    }

    /// Whether it is a yes to this very car, with no question, hedge or change.
    pub fn takes(&self, model: &str) -> bool {
        let is_it = |mention: &Mention| {
            !mention.is_refused && Car::called(model).is_some_and(|car| mention.thing.describes(car))
        };
        // "I'll take the Kia" is read as "I'll take it", and "yes, the Kia" as "yes".
        let agrees_with = |pronoun: &str| {
            let (mut text, mut from) = (String::new(), 0);
            for mention in
                self.mentions.iter().filter(|it| it.is_definite || matches!(it.thing, Thing::Car(_)))
            {
                if let Some(between) = self.text.get(from..mention.place.start) {
                    text.extend([between, pronoun]);
                }
                from = mention.place.end;
            }
            text.push_str(&self.text[from..]);
            text = text.to_lowercase().replace("that one", pronoun).replace("this one", pronoun);
            // Alone, "hold it" may mean "wait".
            if self.words.any("yes|yeah|yep|sure|please|for me") {
                text = text.replace("hold it", "reserve it");
            }
            Reader::default().yes_or_no("", &text) == Some(true)
        };
        !self.text.contains('?')
            && !self.words.any("try")
            && self.mentions.iter().all(is_it)
            && (agrees_with("it") || agrees_with(""))
    }
}

fn listed_as<'l>(name: &str, listed: &'l [String]) -> Option<&'l String> {
    let name = Words::new(name).phrase();
    listed.iter().find(|model| Car::called(model).is_none() && Words::new(model).any(&name))
}
