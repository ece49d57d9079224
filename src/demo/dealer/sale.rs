//! The dealer's inner loop: learn the model and the ZIP code, then offer cars until one is taken.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::request::Request;
use super::shortlist::{Search, Shortlist, Standing};
use super::stock::{self, StockedCar};
use crate::demo::catalogue::{Car, Criteria, dollars, without_menu_pick, zip_code};

#[derive(Default, Serialize, Deserialize)]
pub struct Sale {
    #[serde(flatten)]
    cars: Shortlist,
    zip_code: Option<String>,
    asked: Option<Asked>,
    /// The caller's last `wanted_car`. It comes with every message, and is news only once.
    wanted_car: Option<String>,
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
    /// Said once, where the question that follows it may be asked again.
    #[serde(skip)]
    pub preface: String,
    pub text: String,
    pub data: Value,
    pub is_final: bool,
}

impl Sale {
    pub fn reply_to(&mut self, mut text: &str, data: &Value) -> DealerReply {
        if self.asked.is_none() {
            text = without_menu_pick(text);
            self.take_data(data);
        }
        let request = Request::read(&self.cars.listed, text);
        let wanted_car = self.take_wanted_car(data, &request);
        let offer = self.offer().filter(|_| self.asked == Some(Asked::Offer));
        if let Some((model, stocked)) = &offer
            && request.takes(model)
            && wanted_car.as_ref().is_none_or(|wanted| wanted == model)
        {
            return hold(model, stocked);
        }
        if self.asked.is_some() && request.takes_leave() {
            return end("No problem. Come back whenever you like.");
        }
        if request.words.starts_over() {
            (self.cars, self.asked) = (Shortlist::default(), self.asked.and(Some(Asked::Model)));
            if request.names_nothing() {
                return self.ask("Okay, let's start over.");
            }
        }
        let before = (self.cars.models.first().cloned(), self.zip_code.clone());
        let price = offer.map(|(_, stocked)| stocked.price.to_string());
        if let Some(zip_code) = zip_code(&request.words).filter(|it| Some(*it) != price.as_deref()) {
            self.zip_code = Some(zip_code.to_owned());
        }
        let is_town = self.asked == Some(Asked::ZipCode) && request.starts_with_a_town();
        if let Some(name) = request.not_carried(&self.cars.listed).filter(|_| !is_town) {
            return self.without_that_car(name);
        }
        if request.is_for_a_used_car() {
            return self.only_new(&request, wanted_car);
        }
        let is_own_choice = wanted_car.is_some() || !request.names_nothing();
        let search = if is_town { Search::NotAsked } else { self.take_wishes(&request, wanted_car, data) };
        let model = self.cars.models.first().cloned();
        if let (Some(model), Search::Found | Search::NotAsked) = (&model, &search) {
            if self.has_a_car() && !is_own_choice && before.0.as_ref() != Some(model) {
                return self.ask(&format!("I do have another model, the {model}."));
            } else if self.asked == Some(Asked::Offer) && request.asks_for_a_variant() {
                return self.ask(&only_one(model));
            }
        }
        self.go_on(&request, search, before != (model, self.zip_code.clone()))
    }

    fn take_wishes(&mut self, request: &Request<'_>, wanted_car: Option<String>, data: &Value) -> Search {
        let is_aside =
            self.has_a_car() && request.words.asks_about_it() && !request.words.any("under|budget");
        if !is_aside {
            self.cars.limits = self.cars.limits.refined_by(&request.criteria).limits();
        }
        let mut named = wanted_car.map_or_else(|| request.models(&self.cars.listed), |model| vec![model]);
        // "The Kia EV6 is a bit pricey" asks for another car.
        if self.has_a_car() && request.words.asks_for_cheaper() && !request.asks_for_a_variant() {
            named.retain(|model| self.cars.models.first() != Some(model));
        }
        let standing = match self.asked {
            Some(Asked::Offer) => Standing::Offered,
            Some(Asked::ZipCode) => Standing::Chosen,
            None if data["car_in_focus"].is_string() => Standing::Chosen,
            None | Some(Asked::Model) => Standing::First,
        };
        if !named.is_empty() {
            self.cars.prefer(named);
            Search::Found
        } else if is_aside || (request.asks_for_a_variant() && request.criteria.is_empty()) {
            Search::NotAsked
        } else {
            self.cars.search(request, standing, self.zip_code.as_deref())
        }
    }

    /// `is_changed` says whether the message changed the model or the ZIP code.
    fn go_on(&mut self, request: &Request<'_>, search: Search, is_changed: bool) -> DealerReply {
        match (search, self.asked) {
            (Search::Several(models), _) => self.ask_for_model("I have more than one of those.", models),
            (Search::Nothing, _) if self.has_a_car() && self.suits(request) => {
                self.ask("I have nothing else like it that fits.")
            }
            (Search::Nothing, _) => self.ask_for_model("I have nothing that fits all of that.", Vec::new()),
            (Search::Another, _) => self.move_on(true),
            (Search::NotAsked, Some(Asked::Model)) => self.without_a_model(request, is_changed),
            (Search::NotAsked, Some(Asked::ZipCode)) if !is_changed => {
                self.ask(if request.words.any("why|have to|need to|you need|what for|rather not|privacy") {
                    "I need it only to find dealers near you, and it commits you to nothing."
                } else {
                    "I need a five-digit ZIP code for that."
                })
            }
            (Search::NotAsked, Some(Asked::Offer)) if !is_changed && request.yes_or_no() == Some(false) => {
                self.move_on(false)
            }
            (_, Some(Asked::Offer)) if !is_changed => self.ask(if request.words.is_question() {
                "Here's what I can tell you."
            } else {
                "Take your time."
            }),
            _ => self.ask(""),
        }
    }

    fn move_on(&mut self, wants_another: bool) -> DealerReply {
        let passed = self.cars.models.first().cloned().unwrap_or_default();
        match self.cars.next_recommended().cloned() {
            Some(next) => self.ask(&format!("No problem. Next on your list is the {next}.")),
            None if wants_another => self.ask_for_model(&only_one(&passed), self.cars.others_like(&passed)),
            None => end("No problem. I'll leave it there."),
        }
    }

    /// Suggests a new one of the model or kind that the customer spoke of.
    fn only_new(&mut self, request: &Request<'_>, wanted_car: Option<String>) -> DealerReply {
        let preface = "I sell only new cars.";
        let mut ideas = wanted_car.map_or_else(|| request.models(&self.cars.listed), |model| vec![model]);
        if ideas.is_empty() && self.has_a_car() && request.words.asks_about_it() {
            return self.ask(preface);
        } else if ideas.is_empty() && self.suits(request) {
            ideas.extend(self.cars.models.first().cloned());
        }
        if ideas.is_empty() && request.criteria.name_a_kind() {
            ideas.extend(request.criteria.matches().into_iter().map(Car::name));
        }
        self.cars.prefer(ideas.clone());
        self.ask_for_model(preface, ideas)
    }

    fn take_data(&mut self, data: &Value) {
        let recommended = data["recommended_car_models"].as_array().into_iter().flatten();
        self.cars.listed = recommended.filter_map(Value::as_str).map(str::to_owned).collect();
        self.cars.recommended.clone_from(&self.cars.listed);
        // Research's wishes, if the caller shares them, guide a search of the catalogue.
        let wishes = Criteria::deserialize(&data["wanted_kind"]).unwrap_or_default();
        self.cars.kind = wishes.at_any_price();
        self.cars.limits = self.cars.kind.limits();
        self.cars.prefer(self.cars.listed.clone());
        self.cars.prefer(data["car_in_focus"].as_str().map(str::to_owned).into_iter().collect());
        self.zip_code = data["zip_code"].as_str().map(str::to_owned);
    }

    /// What the caller has just resolved. The "Kia" of "not the Kia" or "a Kia Niro" means no Kia EV6.
    fn take_wanted_car(&mut self, data: &Value, request: &Request<'_>) -> Option<String> {
        let wanted = data["wanted_car"].as_str().filter(|it| !it.is_empty()).map(str::to_owned);
        let is_news = std::mem::replace(&mut self.wanted_car, wanted.clone()) != wanted;
        let named = Vec::from_iter(request.models(&[]).iter().filter_map(|model| Car::called(model)));
        let is_mistaken = |car: &Car| {
            !named.contains(&car)
                && (named.iter().any(|other| other.make == car.make)
                    || request.criteria.make.refused.contains(&car.make)
                    || request.criteria.refused_models.contains(&car.name()))
        };
        wanted.filter(|model| {
            is_news && !request.only_compares() && !Car::called(model).is_some_and(is_mistaken)
        })
    }

    /// Whether the last question was about one particular car.
    fn has_a_car(&self) -> bool {
        matches!(self.asked, Some(Asked::ZipCode | Asked::Offer))
    }

    /// Whether, its price aside, the first model is still of a kind that the customer wants.
    fn suits(&self, request: &Request<'_>) -> bool {
        let kind = request.criteria.at_any_price();
        self.cars.models.first().and_then(|model| Car::called(model)).is_none_or(|car| kind.admits(car))
    }

    fn offer(&self) -> Option<(String, StockedCar)> {
        let model = self.cars.models.first()?;
        Some((model.clone(), stock::find(model, self.zip_code.as_deref()?)))
    }

    /// Suggests others of the same make, or else those that were in mind.
    fn without_that_car(&mut self, name: &str) -> DealerReply {
        let make = Criteria::read(name.split(' ').next().unwrap_or(name));
        let ideas = if make.name_a_kind() {
            self.cars.limits.refined_by(&make).matches().into_iter().map(Car::name).collect()
        } else {
            self.cars.models.clone()
        };
        self.ask_for_model(&format!("I don't carry the {name}."), ideas)
    }

    fn without_a_model(&mut self, request: &Request<'_>, gave_a_zip_code: bool) -> DealerReply {
        let (ideas, agrees) = (self.cars.listed.clone(), request.yes_or_no());
        match agrees {
            Some(false) => end("Okay, I'll leave it there."),
            _ if ideas.len() == 1 && (agrees.is_some() || request.words.any("new")) => {
                self.cars.prefer(ideas);
                self.ask("")
            }
            None if !gave_a_zip_code && !request.words.any("know|sure|idea|any|anything|whatever") => {
                self.ask_for_model("I don't know that one.", ideas)
            }
            _ if ideas.is_empty() => {
                self.ask_for_model("", self.cars.limits.matches().into_iter().map(Car::name).collect())
            }
            _ => self.ask_for_model("", ideas),
        }
    }

    fn ask_for_model(&mut self, preface: &str, mut ideas: Vec<String>) -> DealerReply {
        ideas.truncate(3);
        let question = match &ideas[..] {
            [] => "Which model, or what kind of car, shall I look for?".to_owned(),
            [only] => format!("Shall I look for a new {only}?"),
            _ => format!("Which model shall I look for: the {}, or another?", ideas.join(", the ")),
        };
        let buttons = Vec::from_iter(ideas.iter().map(|model| button(model, model)));
        self.cars.listed = ideas;
        self.question(Asked::Model, preface, question, json!({"buttons": buttons}))
    }

    /// Asks for whatever is missing, or else makes the offer.
    fn ask(&mut self, preface: &str) -> DealerReply {
        match (self.cars.models.first(), &self.zip_code) {
            (None, _) => self.ask_for_model(preface, Vec::new()),
            (Some(model), None) => {
                let text = format!("What ZIP code shall I search near for the {model}?");
                self.question(Asked::ZipCode, preface, text, json!({"model": model, "buttons": []}))
            }
            (Some(model), Some(zip_code)) => {
                let StockedCar { dealer, colour, miles_away, price } = stock::find(model, zip_code);
                let text = format!(
                    "{dealer}, {miles_away} miles from ZIP {zip_code}, has a new {colour} {model} for {}. Would you like it?",
                    dollars(price)
                );
                let buttons =
                    [button("Yes, hold it", "yes"), button("Show me another", "another"), button("No", "no")];
                self.question(
                    Asked::Offer,
                    preface,
                    text,
                    json!({"model": model, "offer_price": price, "buttons": buttons}),
                )
            }
        }
    }

    fn question(&mut self, asked: Asked, preface: &str, text: String, mut data: Value) -> DealerReply {
        self.asked = Some(asked);
        data["question"] = json!(asked);
        if let Some(zip_code) = &self.zip_code {
            data["zip_code"] = json!(zip_code);
        }
        if let Some(budget) = self.cars.limits.max_price {
            data["budget"] = json!(budget);
        }
        DealerReply { preface: preface.to_owned(), text, data, is_final: false }
    }
}

fn only_one(model: &str) -> String {
    format!("I have only one {model} nearby.")
}

fn button(title: &str, payload: &str) -> Value {
    json!({"title": title, "payload": payload})
}

fn hold(model: &str, StockedCar { dealer, price, .. }: &StockedCar) -> DealerReply {
    DealerReply {
        text: format!("{dealer} is holding the {model} for you at {}.", dollars(*price)),
        data: json!({"has_recommendation": true, "model": model, "price": price, "dealer": dealer}),
        ..end("")
    }
}

fn end(text: &str) -> DealerReply {
    DealerReply {
        preface: String::new(),
        text: text.to_owned(),
        data: json!({"has_recommendation": false}),
        is_final: true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KIA_OFFER: &str = "find the Kia near 94103";

    fn recommended() -> Value {
        json!({"recommended_car_models": ["Hyundai Ioniq 5", "Kia EV6", "Tesla Model 3"]})
    }

    fn talk(data: &Value, messages: &[&str]) -> DealerReply {
        let mut sale = Sale::default();
        let replies = messages.iter().map(|text| {
            sale = serde_json::from_value(json!(sale)).unwrap();
            sale.reply_to(text, data)
        });
        replies.reduce(|_, last| last).unwrap()
    }

    /// What is asked or done, and of which model.
    fn gist(reply: &DealerReply) -> String {
        let done = if reply.data["has_recommendation"] == true { "held" } else { "ended" };
        let step = reply.data["question"].as_str().unwrap_or(done);
        format!("{step} {}", reply.data["model"].as_str().unwrap_or_default()).trim().to_owned()
    }

    #[test]
    fn the_car_looked_for_is_the_one_meant() {
        for (key, text, wanted) in [
            ("nothing", "find one near me", "zip_code Hyundai Ioniq 5"),
            ("nothing", "find me the cheapest", "zip_code Tesla Model 3"),
            ("nothing", "not the Kia, the Tesla", "zip_code Tesla Model 3"),
            ("nothing", "the sedan, near 10001", "offer Tesla Model 3"),
            ("nothing", "find one, but not the first", "zip_code Kia EV6"),
            ("nothing", "the SUV", "model"),
            (
                "nothing",
                "The Kia sounds lovely, my sister swears by it. Is there one around here?\nFinding it, please!",
                "zip_code Kia EV6",
            ),
            ("nothing", "the Tesla, I think\nthe first one", "zip_code Tesla Model 3"),
            ("nothing", "find a minivan", "zip_code Toyota Sienna"),
            ("nothing", "find a Honda", "model"),
            ("nothing", "find one near 10001 under 40k", "offer Hyundai Ioniq 5"),
            ("car_in_focus", "ok that one. 10001", "offer Kia EV6"),
            ("car_in_focus", "find it for under 40k", "zip_code Kia EV6"),
            ("car_in_focus", "find the Tesla", "zip_code Tesla Model 3"),
            ("car_in_focus", "find a CRV", "zip_code Honda CR-V"),
            ("car_in_focus", "find a used one", "model"),
            ("car_in_focus", "find a BMW X5 near 10001", "model"),
            ("wanted_car", "find the last one, the cheapest", "zip_code Kia EV6"),
            ("wanted_car", "find a Kia Niro", "zip_code Kia Niro"),
            ("wanted_car", "find a Kia Sorento", "model"),
        ] {
            let mut data = recommended();
            data[key] = json!("Kia EV6");
            assert_eq!(gist(&talk(&data, &[text])), wanted, "{key}: {text}");
        }
    }

    #[test]
    fn only_an_unconditional_yes_holds_the_car() {
        for (wanted, texts) in [
            (
                "held Kia EV6",
                "yes|👍|k|Yes, hold it|I'll take it|I'll take the Kia|yes, the EV6 please|yes that one",
            ),
            (
                "offer Kia EV6",
                "not sure I want it|is that a good deal?|ok?|maybe|hold it|hold on|try the Kia|hmm",
            ),
            (
                "offer Kia EV6",
                "yes if it comes in red|yes but in another colour|is it a hybrid?|can I finance it?",
            ),
            (
                "offer Kia EV6",
                "yes, but near 10001|no, 10001|is it used?|let me think|would you take 40k for it?",
            ),
            ("offer Tesla Model 3", "I'll take the Tesla|yes but the Model 3|no, the third one"),
            (
                "offer Hyundai Ioniq 5",
                "no|no thanks|another|Show me another|not the Kia|not that one|I don't want it",
            ),
            ("offer Hyundai Ioniq 5", "anything cheaper than the Kia?"),
            ("offer Toyota Camry", "no, I can't charge at home and want a sedan"),
            ("model", "I'll take the Kia Sorento|yes, a used one|Let's start over|got a 2021?"),
            (
                "offer Kia EV6",
                "in white?|a different EV6|a cheaper EV6|no, another colour|yes, but not today",
            ),
            ("ended", "I'll pass|not today|No, I'm done for today. Goodbye|I'll come back later"),
        ] {
            for text in texts.split('|') {
                let reply = talk(&recommended(), &[KIA_OFFER, text]);
                assert_eq!(gist(&reply), wanted, "{text}");
                assert!(!reply.preface.to_lowercase().contains("sorry"), "{text}");
            }
        }
    }

    #[test]
    fn a_cheaper_car_costs_less_and_is_of_the_same_kind() {
        let price = |reply: &DealerReply| reply.data["offer_price"].as_u64().unwrap();
        for opening in ["an EV6 near 94103", "a Sienna near 10001", "a CR-V near 60614"] {
            for text in [
                "too expensive",
                "no, something cheaper",
                "that's a bit much",
                "I can spend 39k, less is better",
            ] {
                let (first, next) = (talk(&json!({}), &[opening]), talk(&json!({}), &[opening, text]));
                let [was, is] =
                    [&first, &next].map(|it| Car::called(it.data["model"].as_str().unwrap()).unwrap());
                let most = next.data["budget"].as_u64().unwrap_or(price(&first) - 1);
                assert!(
                    price(&next) <= most
                        && Criteria::like(was).admits(is)
                        && (was == is || next.preface.contains("another model")),
                    "{opening}, {text}: {}",
                    next.text
                );
            }
        }
    }

    #[test]
    fn each_question_takes_what_a_customer_might_say_to_it() {
        for (messages, wanted, says) in [
            (&["a Civic", "I'm at 10001, thanks"][..], "offer Honda Civic", "ZIP 10001"),
            (&["a Civic", "Chicago"], "zip_code Honda Civic", "five-digit"),
            (&["a Civic", "Tucson, Arizona"], "zip_code Honda Civic", "five-digit"),
            (&["a Civic", "actually a rav 4"], "zip_code Toyota RAV4", "ZIP code"),
            (&["a Civic", "Do I have to give that?"], "zip_code Honda Civic", "only to find dealers"),
            (&["a Civic", "why?"], "zip_code Honda Civic", "only to find dealers"),
            (&["a Civic 10001", "no"], "ended", "leave it there"),
            (&["a Civic 10001", "another"], "model", "only one Honda Civic nearby. Which model"),
            (&["a Civic 10001", "another", "the first one"], "offer Toyota Camry", "Would you like it?"),
            (&["a Civic 10001", "No, I meant a cheaper Civic"], "offer Honda Civic", "only one"),
            (
                &["a Model Y 10001", "I don't want red. Show me a different Model Y"],
                "offer Tesla Model Y",
                "only one",
            ),
            (&["a Model Y 10001", "Got one in white?"], "offer Tesla Model Y", "only one"),
            (&["2022 Honda Accord"], "model", "only new cars. Shall I look for a new Honda Accord?"),
            (&["an Accord 07030", "Mine costs $24,500, at my own dealer"], "model", "a new Honda Accord?"),
            (&["used corola or somthing like that"], "model", "a new Toyota Corolla?"),
            (&["Do you have any Teslas?"], "model", "the Tesla Model 3, the Tesla Model Y"),
            (&["need a car\nfinding"], "model", "what kind of car"),
            (&["a Versa 10001", "too expensive"], "offer Nissan Versa", "nothing else"),
            (&["a Kia Sorento 10001"], "model", "I don't carry the Kia Sorento"),
            (&["a Kia Sorento 10001", "Kia Telluride"], "offer Kia Telluride", "ZIP 10001"),
            (&["a Civic", "a BMW X5", "10001"], "model", "Shall I look for a new Honda Civic?"),
            (&["a hybrid SUV near 10001", "under 25k"], "offer Honda CR-V", "nothing else"),
            (&["find a car", "something cheap"], "zip_code Nissan Versa", "ZIP code"),
            (&["a used Civic"], "model", "only new cars"),
            (&["a used Civic", "new is fine"], "zip_code Honda Civic", "ZIP code"),
            (&["a used Civic", "no"], "ended", "leave it there"),
            (&["find a car", "I don't know"], "model", "the Toyota Camry"),
        ] {
            let reply = talk(&json!({}), messages);
            assert_eq!(gist(&reply), wanted, "{messages:?}");
            let said = format!("{} {}", reply.preface, reply.text);
            assert!(said.contains(says), "{messages:?}: {said}");
        }
    }

    #[test]
    fn a_no_goes_on_only_through_the_recommended_models() {
        let next = talk(&recommended(), &["find one near 10001", "no"]);
        assert_eq!(next.preface, "No problem. Next on your list is the Kia EV6.");
        for (messages, wanted) in [
            (&["find one near 10001", "another", "no"][..], "offer Tesla Model 3"),
            (&["find one near 10001", "no", "no", "no"], "ended"),
            (&["find one near 10001", "no", "no", "another"], "model"),
            (&["a Model Y near 10001", "no"], "ended"),
            (&["a Model Y near 10001", "another"], "model"),
        ] {
            assert_eq!(gist(&talk(&recommended(), messages)), wanted, "{messages:?}");
        }
    }

    #[test]
    fn an_offer_carries_its_price_the_budget_and_buttons_that_work() {
        let opening = "an Ioniq 5 near 94103 under 40k";
        let data = talk(&json!({}), &[opening]).data;
        assert_eq!((&data["offer_price"], &data["budget"]), (&json!(44_050), &json!(40_000)));
        let press =
            |at: usize| gist(&talk(&json!({}), &[opening, data["buttons"][at]["payload"].as_str().unwrap()]));
        assert_eq!(press(0), "held Hyundai Ioniq 5");
        assert_eq!(press(1), "model");
        assert_eq!(press(2), "ended");
    }

    #[test]
    fn a_wanted_car_that_comes_again_does_not_undo_a_no() {
        let mut data = recommended();
        data["wanted_car"] = json!("Kia EV6");
        assert_eq!(gist(&talk(&data, &["that one, 10001", "no", "yes"])), "held Hyundai Ioniq 5");
    }

    #[test]
    fn a_sale_stored_by_an_earlier_release_goes_on() {
        let stored = json!({"models": ["Kia EV6"], "zip_code": "94103", "asked": "offer"});
        let mut sale: Sale = serde_json::from_value(stored).unwrap();
        assert_eq!(gist(&sale.reply_to("yes", &Value::Null)), "held Kia EV6");
    }
}
