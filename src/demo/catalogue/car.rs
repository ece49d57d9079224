//! A car and its figures.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub static CARS: LazyLock<Vec<Car>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("cars.json")).expect("the built-in catalogue is valid")
});

#[derive(PartialEq, Deserialize)]
pub struct Car {
    pub make: String,
    pub model: String,
    /// Other ways to write the model.
    #[serde(default)]
    pub also: Vec<String>,
    pub body: BodyStyle,
    /// For its body style.
    #[serde(default)]
    pub small: bool,
    pub fuel: Fuel,
    pub price: u32,
    pub seats: u8,
    /// Stars out of five.
    pub safety: u8,
    /// Stars out of five.
    pub reliability: u8,
    /// Cubic feet.
    pub cargo: u32,
    /// Miles on a charge, or else miles per gallon.
    pub economy: u32,
    /// Out of ten.
    pub score: f64,
    /// Finishes a sentence that starts with the car's name.
    pub strength: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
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
