//! Made-up stock: every model is for sale near every ZIP code, and always on the same terms.

use sha2::{Digest, Sha256};

use crate::demo::catalogue::Car;

const DEALERS: [&str; 6] = [
    "Bayside Motors",
    "Summit Auto",
    "Riverbend Cars",
    "Lakeview Motors",
    "Northgate Auto",
    "Oak Street Motors",
];
const COLOURS: [&str; 6] = ["blue", "white", "silver", "red", "black", "green"];

pub struct StockedCar {
    pub dealer: &'static str,
    pub colour: &'static str,
    pub miles_away: u8,
    pub price: u32,
}

pub fn find(model: &str, zip_code: &str) -> StockedCar {
    let hash = Sha256::digest(format!("{model} {zip_code}"));
    let list_price = Car::called(model).map_or(28_000 + u32::from(hash[4]) * 80, |car| car.price);
    StockedCar {
        dealer: DEALERS[usize::from(hash[0]) % DEALERS.len()],
        colour: COLOURS[usize::from(hash[1]) % COLOURS.len()],
        miles_away: 2 + hash[2] % 18,
        price: list_price - 1000 + u32::from(hash[3] % 60) * 50,
    }
}
