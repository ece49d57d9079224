//! The dealer's inner loop: learn the model and the ZIP code, then offer cars until one is taken.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::stock::{self, StockedCar};
use crate::demo::catalogue::{Criteria, Words, dollars, named_in};
use crate::values::Reader;

/// Five digits that are not an amount of money.
static ZIP_CODE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)(\$|(?:under|below|than|up to|at most|max|budget(?: of| is)?) )?\b([0-9]{5})\b")
        .expect("the pattern is valid")
});

#[derive(Default, Serialize, Deserialize)]
pub struct Sale {
    /// The models still to offer. The first is the one on offer.
    models: Vec<String>,
    zip_code: Option<String>,
    asked: Option<Asked>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Asked {
    Model,
    ZipCode,
    Offer,
}

#[derive(Default, Serialize, Deserialize)]
pub struct DealerReply {
    pub text: String,
    pub data: Value,
    pub is_final: bool,
}

impl Sale {
    pub fn reply_to(&mut self, text: &str, data: &Value) -> DealerReply {
        let before = (self.models.first().cloned(), self.zip_code.clone());
        if self.asked.is_none() {
            self.take_data(data);
        }
        self.take_preferences(text);
        let unchanged = before == (self.models.first().cloned(), self.zip_code.clone());
        let words = Words::new(text);
        let wants_another = words.any("another|next|something else|other|too expensive");
        let agrees = Reader::default().yes_or_no("", text).or(wants_another.then_some(false));
        match (self.asked.filter(|_| unchanged), agrees) {
            (Some(Asked::Offer), Some(true)) => self.close(),
            (Some(Asked::Offer), Some(false)) if self.models.len() == 1 => DealerReply {
                text: "That's all I have near you for now.".into(),
                data: json!({"has_recommendation": false}),
                is_final: true,
            },
            (Some(Asked::Offer), Some(false)) => {
                self.models.remove(0);
                self.ask("No problem. ")
            }
            (Some(Asked::ZipCode), _) => self.ask("I need a five-digit ZIP code for that. "),
            (Some(Asked::Model), _) => self.ask("I don't know that one. "),
            _ => self.ask(""),
        }
    }

    fn take_data(&mut self, data: &Value) {
        let recommended = data["recommended_car_models"].as_array().into_iter().flatten();
        self.prefer(recommended.filter_map(Value::as_str).map(str::to_owned).collect());
        self.prefer(data["car_in_focus"].as_str().map(str::to_owned).into_iter().collect());
        self.zip_code = data["zip_code"].as_str().map(str::to_owned);
    }

    fn take_preferences(&mut self, text: &str) {
        let zip_code = ZIP_CODE.captures_iter(text).find(|found| found.get(1).is_none());
        self.zip_code = zip_code.map(|found| found[2].to_owned()).or(self.zip_code.take());
        let (named, criteria) = (named_in(text), Criteria::read(text));
        // A model from outside the catalogue gets the benefit of the doubt.
        let suits = |model: &String| named_in(model).first().is_none_or(|car| criteria.admits(car));
        let wanted: Vec<_> = if !named.is_empty() {
            named.iter().map(|car| car.name()).collect()
        } else if criteria.is_empty() || self.models.iter().any(suits) {
            self.models.iter().filter(|model| suits(model)).cloned().collect()
        } else {
            criteria.matches().iter().take(3).map(|car| car.name()).collect()
        };
        self.prefer(wanted);
    }

    fn prefer(&mut self, mut models: Vec<String>) {
        self.models.retain(|model| !models.contains(model));
        models.append(&mut self.models);
        self.models = models;
    }

    fn ask(&mut self, preface: &str) -> DealerReply {
        let (question, text, mut data) = match (self.models.first(), &self.zip_code) {
            (None, _) => {
                (Asked::Model, "Which model, or what kind of car, shall I look for?".to_owned(), json!({}))
            }
            (Some(model), None) => (
                Asked::ZipCode,
                format!("What ZIP code shall I search near for the {model}?"),
                json!({"model": model}),
            ),
            (Some(model), Some(zip_code)) => {
                let StockedCar { dealer, colour, miles_away, price } = stock::find(model, zip_code);
                let text = format!(
                    "{dealer}, {miles_away} miles from ZIP {zip_code}, has a new {colour} {model} for {}. Would you like it?",
                    dollars(price)
                );
                (Asked::Offer, text, json!({"model": model, "zip_code": zip_code}))
            }
        };
        self.asked = Some(question);
        data["question"] = json!(question);
        DealerReply { text: format!("{preface}{text}"), data, is_final: false }
    }

    fn close(&self) -> DealerReply {
        let (model, zip_code) = (&self.models[0], self.zip_code.as_deref().unwrap_or_default());
        let StockedCar { dealer, price, .. } = stock::find(model, zip_code);
        DealerReply {
            text: format!("{dealer} is holding the {model} for you at {}.", dollars(price)),
            data: json!({"has_recommendation": true, "model": model, "price": price, "dealer": dealer}),
            is_final: true,
        }
    }
}
