//! What a customer wants of a car, and what they rule out.

use serde::{Deserialize, Serialize};

use super::car::{BodyStyle, CARS, Car, Fuel};
use super::figures;
use super::mentions::mentions;
use super::thing::Thing;
use super::words::Words;

const CANNOT_CHARGE: &str = "cant charge|cannot charge|can not charge|nowhere to charge|no place to charge|\
    no way to charge|no charger|no charging|no home charger|no home charging|dont have a charger|\
    dont have anywhere to charge|dont have a place to charge|dont want to charge|dont want to plug|cant plug|\
    no plug";

/// Any of `wanted` will do, or anything at all if there are none, but for the `refused`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Choice<T> {
    pub wanted: Vec<T>,
    pub refused: Vec<T>,
}

impl<T> Default for Choice<T> {
    fn default() -> Self {
        Self { wanted: Vec::new(), refused: Vec::new() }
    }
}

impl<T: Clone + PartialEq> Choice<T> {
    fn add(&mut self, value: T, is_refused: bool) {
        self.wanted.retain(|it| *it != value);
        self.refused.retain(|it| *it != value);
        if is_refused { &mut self.refused } else { &mut self.wanted }.push(value);
    }

    fn admits(&self, value: &T) -> bool {
        (self.wanted.is_empty() || self.wanted.contains(value)) && !self.refused.contains(value)
    }

    fn refine(&mut self, later: &Self) {
        if !later.wanted.is_empty() {
            self.wanted.clear();
        }
        later.wanted.iter().for_each(|it| self.add(it.clone(), false));
        later.refused.iter().for_each(|it| self.add(it.clone(), true));
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Criteria {
    pub make: Choice<String>,
    pub body: Choice<BodyStyle>,
    pub fuel: Choice<Fuel>,
    pub refused_models: Vec<String>,
    /// In dollars.
    pub max_price: Option<u32>,
    pub min_seats: Option<u8>,
    /// Means an SUV or a minivan, unless some other body is wanted or SUVs are refused.
    pub for_family: bool,
}

impl Criteria {
    pub fn read(text: &str) -> Self {
        Self::read_after(&[], text)
    }

    /// `listed` is what "not the first one" counts in.
    pub fn read_after(listed: &[String], text: &str) -> Self {
        let words = Words::new(text);
        let mut criteria = Self {
            max_price: figures::budget(&words),
            min_seats: figures::seats(&words),
            for_family: words.any("family|families|kid|children|baby|toddler|twins")
                && !words.any("no kid|no children|not a family|dont have kid"),
            ..Self::default()
        };
        let compares = words.asks_for_cheaper() || words.asks_for_similar();
        for mention in mentions(&words) {
            match mention.thing {
                // "Cheaper than the Kia" is no wish for a Kia.
                _ if compares && mention.is_definite && !mention.is_refused => {}
                Thing::Make(make) => criteria.make.add(make.to_owned(), mention.is_refused),
                Thing::Body(body) => criteria.body.add(body, mention.is_refused),
                Thing::Fuel(fuel) => criteria.fuel.add(fuel, mention.is_refused),
                Thing::Car(car) if mention.is_refused => criteria.refuse(car.name()),
                Thing::Position(_) if mention.is_refused => {
                    criteria.refused_models.extend(mention.thing.pick(listed).cloned());
                }
                Thing::Car(_) | Thing::Position(_) | Thing::Unknown(_) => {}
            }
        }
        if words.any(CANNOT_CHARGE) {
            criteria.fuel.add(Fuel::Electric, true);
        }
        criteria
    }

    /// What could take a car's place, for someone who has said nothing else.
    pub fn like(car: &Car) -> Self {
        let (mut criteria, is_electric) = (Self::default(), car.fuel == Fuel::Electric);
        criteria.fuel.add(Fuel::Electric, !is_electric);
        if car.seats >= 7 {
            criteria.min_seats = Some(7);
        } else if !is_electric {
            criteria.body.add(car.body, false);
        }
        criteria
    }

    pub fn refuse(&mut self, model: String) {
        if !self.refused_models.contains(&model) {
            self.refused_models.push(model);
        }
    }

    /// These and the later ones together. Where the two disagree, the later hold.
    pub fn refined_by(&self, later: &Self) -> Self {
        let mut both = self.clone();
        both.make.refine(&later.make);
        both.body.refine(&later.body);
        both.fuel.refine(&later.fuel);
        later.refused_models.iter().for_each(|model| both.refuse(model.clone()));
        both.max_price = later.max_price.or(self.max_price);
        both.min_seats = later.min_seats.or(self.min_seats);
        both.for_family |= later.for_family;
        both
    }

    /// Only what is ruled out, the budget and the seats.
    pub fn limits(&self) -> Self {
        let mut limits = Self { for_family: false, ..self.clone() };
        limits.make.wanted.clear();
        limits.body.wanted.clear();
        limits.fuel.wanted.clear();
        limits
    }

    pub fn at_any_price(&self) -> Self {
        Self { max_price: None, ..self.clone() }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether they ask for some make or kind of car, rather than only set limits.
    pub fn name_a_kind(&self) -> bool {
        *self != self.limits()
    }

    pub fn admits(&self, car: &Car) -> bool {
        let suits_a_family = match car.body {
            BodyStyle::Suv | BodyStyle::Minivan => true,
            BodyStyle::Sedan | BodyStyle::Hatchback => self.body.refused.contains(&BodyStyle::Suv),
            BodyStyle::Truck | BodyStyle::Sports => false,
        };
        self.make.admits(&car.make)
            && self.body.admits(&car.body)
            && self.fuel.admits(&car.fuel)
            && !self.refused_models.contains(&car.name())
            && self.max_price.is_none_or(|most| car.price <= most)
            && self.min_seats.is_none_or(|least| car.seats >= least)
            && (!self.for_family || suits_a_family || !self.body.wanted.is_empty())
    }

    /// The cars that fit, best first.
    pub fn matches(&self) -> Vec<&'static Car> {
        let mut cars: Vec<_> = CARS.iter().filter(|car| self.admits(car)).collect();
        cars.sort_by(|a, b| b.score.total_cmp(&a.score));
        cars
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn signed<T: std::fmt::Debug>(choice: &Choice<T>) -> Vec<String> {
        let wanted = choice.wanted.iter().map(|it| format!("+{it:?}"));
        wanted.chain(choice.refused.iter().map(|it| format!("-{it:?}"))).collect()
    }

    #[test]
    fn wishes_are_told_from_refusals() {
        for (text, wanted) in [
            ("family car, 3 kids, not electric", "-Electric"),
            ("no EVs", "-Electric"),
            ("anything but a Tesla", "-Tesla"),
            ("I don't want an SUV", "-Suv"),
            ("a non-electric SUV", "+Suv -Electric"),
            ("I can't charge at home", "-Electric"),
            ("hybrid or gas", "+Hybrid +Gas"),
            ("a Honda or Toyota sedan or hatchback", "+Honda +Toyota +Sedan +Hatchback"),
            ("no SUVs, trucks or minivans", "-Suv -Truck -Minivan"),
            ("not electric, hybrid please", "+Hybrid -Electric"),
            ("neither electric nor hybrid", "-Electric -Hybrid"),
            ("I'm not a big fan of Fords", "-Ford"),
            ("something that isn't electric", "-Electric"),
            ("nothing from Kia", "-Kia"),
            ("anything cheaper than the Kia?", ""),
            ("electric is out", "-Electric"),
            ("a sedan rather than an SUV", "+Sedan -Suv"),
            ("cheap but electric", "+Electric"),
            ("I don't mind a hybrid", "+Hybrid"),
            ("I don't know which SUV to get", "+Suv"),
            ("no more than 40k for a truck", "+Truck"),
            ("no I want a chevy", "+Chevrolet"),
            ("a sedan with good gas mileage", "+Sedan"),
            ("replacing my truck with a hatchback", "+Hatchback"),
            ("the Kia EV6", ""),
        ] {
            let read = Criteria::read(text);
            let all = [signed(&read.make), signed(&read.body), signed(&read.fuel)].concat();
            assert_eq!(all.join(" ").replace('"', ""), wanted, "{text}");
        }
    }
}
