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
    /// The list that the customer saw last, which "the second one" counts in.
    pub listed: Vec<String>,
    /// The budget, the seats needed, and all that the customer has turned down.
    pub limits: Criteria,
}

pub enum Search {
    /// The words ask for no car in particular.
    NotAsked,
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
    pub fn pass(&mut self) {
        if !self.models.is_empty() {
            self.limits.refuse(self.models.remove(0));
        }
        let limits = Criteria { max_price: None, ..self.limits.clone() };
        self.models.retain(|model| Car::called(model).is_none_or(|car| limits.admits(car)));
    }

    /// `is_settled` says that the first model is the one being spoken of, and not merely the first of a list.
    pub fn search(&mut self, request: &Request<'_>, is_settled: bool, zip_code: Option<&str>) -> Search {
        let (said, words) = (&request.criteria, &request.words);
        let price =
            |car: &Car| zip_code.map_or(car.price, |zip_code| stock::find(&car.name(), zip_code).price);
        let current = self.models.first().and_then(|model| Car::called(model));
        let settled = current.filter(|_| is_settled);
        let is_cheaper = words.asks_for_cheaper() && said.max_price.is_none();
        let by_price =
            words.any("cheapest|least expensive|lowest price") || (is_cheaper && settled.is_none());
        let moves_on = settled.filter(|_| is_cheaper || request.asks_for_another());
        if said.is_empty() && !by_price && moves_on.is_none() {
            return Search::NotAsked;
        }
        let wishes = Criteria { max_price: None, ..self.limits.clone().refined_by(said) };
        let suits = |car: &&'static Car| {
            moves_on.is_none_or(|left| left != *car && (!is_cheaper || price(car) < price(left)))
        };
        let is_affordable = |car: &&Car| self.limits.max_price.is_none_or(|most| price(car) <= most);
        // A car that was passed over can still be asked for as "the Kia".
        let revived =
            if request.points() { said.refused_models.clone() } else { wishes.refused_models.clone() };
        let in_mind = Criteria { refused_models: revived, ..wishes.clone() };
        let others = self.listed.iter().filter(|model| !self.models.contains(model));
        let known = self.models.iter().chain(others).filter_map(|model| Car::called(model));
        let mut cars: Vec<_> = known.filter(|car| in_mind.admits(car)).filter(suits).collect();
        let is_choice = request.points() && said.name_a_kind() && !by_price;
        if is_choice && cars.len() > 1 && settled != cars.first().copied() {
            return Search::Several(cars.into_iter().map(Car::name).collect());
        }
        // Once an offer is made, a budget asks for another car. Before that it only ranks those in mind.
        let must_fit = is_settled && zip_code.is_some() && !is_choice;
        if must_fit || (settled.is_none() && cars.iter().any(is_affordable)) {
            cars.retain(is_affordable);
        }
        if cars.is_empty() {
            let alike = current.map(Criteria::like).unwrap_or_default().refined_by(&wishes);
            let may_differ = moves_on.is_none() && (said.name_a_kind() || said.max_price.is_none());
            let is_only_a_make =
                !said.make.wanted.is_empty() && said.body.wanted.is_empty() && said.fuel.wanted.is_empty();
            let fitting = |criteria: &Criteria| {
                Vec::from_iter(criteria.matches().into_iter().filter(suits).filter(is_affordable))
            };
            cars = if said.name_a_kind() { Vec::new() } else { fitting(&alike) };
            if cars.is_empty() && (may_differ || said.name_a_kind()) {
                cars = fitting(&wishes);
            }
            cars.sort_by_key(|car| {
                (by_price.then(|| price(car)), current.is_some_and(|it| it.body != car.body))
            });
            cars.truncate(3);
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
        if moves_on.is_some() {
            self.pass();
        }
        // What is left to offer after a no must fit too.
        if !request.points() && !by_price {
            self.models.clear();
        }
        self.prefer(cars.into_iter().map(Car::name).collect());
        Search::Found
    }
}
