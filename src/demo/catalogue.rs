//! The sample catalogue that research and the dealer share. Its figures are illustrative.

use std::sync::LazyLock;

use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

static CARS: LazyLock<Vec<Car>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("catalogue.json")).expect("the built-in catalogue is valid")
});

static BUDGET: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)(?:under|below|less than|up to|at most|max|budget(?: of| is)?|around|about) \$?([0-9][0-9,]*) ?(k|thousand|grand)?")
        .expect("the pattern is valid")
});

#[derive(Deserialize)]
pub struct Car {
    pub make: String,
    pub model: String,
    pub body: BodyStyle,
    pub fuel: Fuel,
    pub price: u32,
    pub seats: u8,
    /// Stars out of five.
    pub safety: u8,
    /// Cubic feet.
    pub cargo: u32,
    /// Miles on a charge, or else miles per gallon.
    pub economy: u32,
    /// Out of ten.
    pub score: f64,
    /// Finishes a sentence that starts with the car's name.
    pub strength: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum BodyStyle {
    Sedan,
    Hatchback,
    Suv,
    Minivan,
    Truck,
    Sports,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Fuel {
    Gas,
    Hybrid,
    Electric,
}

impl Car {
    pub fn name(&self) -> String {
        format!("{} {}", self.make, self.model)
    }
}

/// "$43,250".
pub fn dollars(amount: u32) -> String {
    match amount {
        0..1000 => format!("${amount}"),
        _ => format!("{},{:03}", dollars(amount / 1000), amount % 1000),
    }
}

/// A text's words, for matching whole words and phrases whatever the case and punctuation.
pub struct Words(String);

impl Words {
    pub fn new(text: &str) -> Self {
        let text = text.to_lowercase().replace(['-', '\'', '’'], "");
        let words: Vec<_> =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        Self(format!(" {} ", words.join(" ")))
    }

    /// Whether one of the phrases, separated by `|`, is there, in the singular or the plural.
    pub fn any(&self, phrases: &str) -> bool {
        phrases
            .split('|')
            .any(|it| self.0.contains(&format!(" {it} ")) || self.0.contains(&format!(" {it}s ")))
    }
}

/// The catalogue's cars that a text names, in the order that it names them.
pub fn named_in(text: &str) -> Vec<&'static Car> {
    let mut words = Words::new(text).0;
    let mut longest_first: Vec<_> = CARS.iter().collect();
    longest_first.sort_by_key(|car| std::cmp::Reverse(car.model.len()));
    let mut found = Vec::new();
    for car in longest_first {
        // A model that is only a number would match an amount.
        let is_number = car.model.parse::<u32>().is_ok();
        let name = Words::new(&if is_number { car.name() } else { car.model.clone() }).0;
        if let Some(at) = words.find(&name) {
            // Struck out, so that "Mustang Mach-E" does not name the Mustang as well.
            words.replace_range(at + 1..at + name.len() - 1, &"_".repeat(name.len() - 2));
            found.push((at, car));
        }
    }
    found.sort_by_key(|(at, _)| *at);
    found.into_iter().map(|(_, car)| car).collect()
}

#[derive(Default, PartialEq, Deserialize, JsonSchema)]
pub struct Criteria {
    pub make: Option<String>,
    pub body: Option<BodyStyle>,
    pub fuel: Option<Fuel>,
    /// In dollars.
    pub max_price: Option<u32>,
    pub min_seats: Option<u8>,
}

impl Criteria {
    pub fn read(text: &str) -> Self {
        let words = Words::new(text);
        let bodies = [
            (BodyStyle::Minivan, "minivan|mini van|van|people carrier"),
            (BodyStyle::Truck, "truck|pickup"),
            (BodyStyle::Suv, "suv|crossover|4x4"),
            (BodyStyle::Sports, "sports car|sporty|coupe|convertible|roadster"),
            (BodyStyle::Hatchback, "hatchback|hatch"),
            (BodyStyle::Sedan, "sedan|saloon"),
        ];
        let fuels = [
            (Fuel::Hybrid, "hybrid"),
            (Fuel::Electric, "electric|ev"),
            (Fuel::Gas, "gas car|gasoline|petrol"),
        ];
        let seats = [
            (8, "8 seat|eight seat|8 people|8seater"),
            (7, "7 seat|seven seat|7 people|7seater|three row|third row"),
        ];
        let budget = BUDGET.captures(text).and_then(|found| {
            let amount: u32 = found[1].replace(',', "").parse().ok()?;
            amount.checked_mul(if found.get(2).is_some() { 1000 } else { 1 }).filter(|amount| *amount >= 1000)
        });
        Self {
            make: CARS.iter().find(|car| words.any(&car.make.to_lowercase())).map(|car| car.make.clone()),
            body: first_named(&words, bodies).or(words.any("family").then_some(BodyStyle::Suv)),
            fuel: first_named(&words, fuels),
            max_price: budget,
            min_seats: first_named(&words, seats),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn admits(&self, car: &Car) -> bool {
        self.make.as_ref().is_none_or(|make| make.eq_ignore_ascii_case(&car.make))
            && self.body.is_none_or(|body| body == car.body)
            && self.fuel.is_none_or(|fuel| fuel == car.fuel)
            && self.max_price.is_none_or(|most| car.price <= most)
            && self.min_seats.is_none_or(|least| car.seats >= least)
    }

    /// The cars that fit, best first.
    pub fn matches(&self) -> Vec<&'static Car> {
        let mut cars: Vec<_> = CARS.iter().filter(|car| self.admits(car)).collect();
        cars.sort_by(|a, b| b.score.total_cmp(&a.score));
        cars
    }
}

fn first_named<T>(words: &Words, options: impl IntoIterator<Item = (T, &'static str)>) -> Option<T> {
    options.into_iter().find(|(_, phrases)| words.any(phrases)).map(|(option, _)| option)
}
