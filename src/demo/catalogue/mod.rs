//! The sample catalogue that research and the dealer share. Its figures are illustrative.

mod criteria;
mod figures;
mod mentions;
mod names;
mod words;

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use criteria::{Choice, Criteria};
pub use figures::zip_code;
pub use mentions::{Mention, Thing, mentions, named_in};
pub use names::TOWNS;
pub use words::Words;

static CARS: LazyLock<Vec<Car>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("cars.json")).expect("the built-in catalogue is valid")
});

#[derive(PartialEq, Deserialize)]
pub struct Car {
    pub make: String,
    pub model: String,
    /// Other ways to write the model.
    #[serde(default)]
    also: Vec<String>,
    pub body: BodyStyle,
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
    pub fn called(name: &str) -> Option<&'static Self> {
        named_in(name).first().copied()
    }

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
