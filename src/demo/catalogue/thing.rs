//! What a word of a customer's can stand for.

use super::car::{BodyStyle, Car, Fuel};

#[derive(Clone, PartialEq)]
pub enum Thing {
    Car(&'static Car),
    Make(&'static str),
    Body(BodyStyle),
    Fuel(Fuel),
    /// A place in the list last shown, from zero, or from its end if negative.
    Position(isize),
    /// A make or model that the catalogue lacks, as it was written.
    Unknown(String),
}

impl Thing {
    /// What it picks from a list, if it is a position.
    pub fn pick<'l, T>(&self, list: &'l [T]) -> Option<&'l T> {
        let Self::Position(at) = *self else { return None };
        list.get(if at < 0 { list.len().checked_add_signed(at)? } else { at.unsigned_abs() })
    }

    pub fn describes(&self, car: &Car) -> bool {
        match self {
            Self::Car(own) => *own == car,
            Self::Make(make) => *make == car.make,
            Self::Body(body) => *body == car.body,
            Self::Fuel(fuel) => *fuel == car.fuel,
            Self::Position(_) | Self::Unknown(_) => false,
        }
    }
}
