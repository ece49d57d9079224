//! What cars, makes and kinds of car are called, including some that the catalogue lacks.

use std::sync::LazyLock;

use super::car::{BodyStyle, CARS, Fuel};
use super::thing::Thing;
use super::words::Words;

/// Models that are places too.
pub const TOWNS: &str = "tucson|tacoma|telluride|pacifica|santa fe|tahoe|malibu|durango|yukon";

pub const COLOURS: &str = "color|colour|paint|red|blue|black|white|silver|grey|gray|in green";

pub const OTHER_MAKES: &str = "acura|alfa romeo|aston martin|audi|bentley|bmw|buick|byd|cadillac|dodge|\
    ferrari|fiat|genesis|gmc|infiniti|jaguar|lamborghini|land rover|range rover|lexus|lucid|maserati|mclaren|\
    mercedes benz|mercedes|mini cooper|mitsubishi|peugeot|polestar|porsche|renault|rivian|rolls royce|skoda|\
    suzuki|volvo";

/// These are cars wherever they stand.
pub const OTHER_MODELS: &str = "sorento|sportage|seltos|ev 3|ev 4|ev 5|santa fe|palisade|kona|sonata|ioniq 9|\
    highlander|4 runner|tundra|sequoia|venza|supra|yaris|corolla cross|land cruiser|bz 4 x|hr v|hrv|\
    ridgeline|model s|model x|cybertruck|bronco|f 250|f 350|silverado|tahoe|corvette|camaro|malibu|altima|\
    sentra|murano|pathfinder|ariya|jetta|tiguan|passat|id 4|id , 4|cx 30|cx 50|cx 70|cx 90|crosstrek|impreza|\
    wrx|brz|cherokee|grand cherokee|durango|yukon|escalade";

/// These are cars only after a make.
pub const ORDINARY_MODELS: &str = "soul|forte|rio|stinger|venue|santa cruz|crown|pilot|passport|fit|prologue|\
    insight|escape|explorer|expedition|edge|focus|fiesta|fusion|ranger|transit|bolt|volt|blazer|traverse|\
    suburban|colorado|spark|rogue|kicks|frontier|armada|titan|atlas|taos|beetle|polo|ascent|legacy|solterra|\
    compass|gladiator|renegade|wagoneer|voyager|roadster|2500|3500";

/// Whether `word` is a longer name with one letter wrong, and no word in its own right.
pub fn is_typo_of(word: &str, name: &str) -> bool {
    name.len() >= 5
        && word.len().abs_diff(name.len()) <= 1
        && strsim::osa_distance(word, name) == 1
        && !matches!(word, "carry" | "cary" | "civil" | "verse" | "vienna" | "lighting" | "pacific" | "motel")
}

/// Phrases, and what they mean. One with no meaning only hides a shorter one.
pub static NAMES: LazyLock<Vec<(String, Vec<Thing>)>> = LazyLock::new(|| {
    let (body, fuel) = (|it| vec![Thing::Body(it)], |it| vec![Thing::Fuel(it)]);
    let kinds = [
        ("minivan|mini van|van|people carrier|mpv", body(BodyStyle::Minivan)),
        ("truck|pickup|pickup truck|pick up truck", body(BodyStyle::Truck)),
        ("suv|crossover|4 x 4", body(BodyStyle::Suv)),
        (
            "sports car|sport car|sportscar|sporty|coupe|convertible|roadster|2 seater",
            body(BodyStyle::Sports),
        ),
        ("hatchback|hatch", body(BodyStyle::Hatchback)),
        ("sedan|saloon", body(BodyStyle::Sedan)),
        ("hybrid", fuel(Fuel::Hybrid)),
        ("electric|ev|evs|battery powered", fuel(Fuel::Electric)),
        ("gas|gasoline|petrol|combustion", fuel(Fuel::Gas)),
        ("ioniq", vec![Thing::Make("Hyundai"), Thing::Fuel(Fuel::Electric)]),
        (
            "gas mileage|good on gas|great on gas|easy on gas|cheap on gas|better on gas|best on gas|\
            save on gas|save gas|money on gas|much gas|less gas|least gas|gas guzzler|gas price|gas bill|\
            gas station|electric range|electric seat",
            vec![],
        ),
    ];
    let mut names = Vec::from_iter(kinds.map(|(phrases, things)| (phrases.to_owned(), things)));
    for (index, car) in CARS.iter().enumerate() {
        let make = match car.make.as_str() {
            "Chevrolet" => "chevrolet|chevy".to_owned(),
            "Volkswagen" => "volkswagen|vw".to_owned(),
            "Ram" => "ram|dodge ram".to_owned(),
            make => make.to_lowercase(),
        };
        let mut phrases = Vec::new();
        for model in car.also.iter().chain([&car.model]).map(|model| Words::new(model).phrase()) {
            phrases.extend(make.split('|').map(|make| format!("{make} {model}")));
            // The plurals that `Words` does not make: "Priuses", "Model Ys".
            if model.ends_with('s') || model.contains(' ') {
                let plural = format!("{model}{}", if model.ends_with('s') { "es" } else { "s" });
                phrases.extend(make.split('|').map(|make| format!("{make} {plural}|{plural}")));
            }
            // A model that is only a number would match an amount.
            phrases.extend(model.parse::<u32>().is_err().then_some(model));
        }
        names.push((phrases.join("|"), vec![Thing::Car(car)]));
        if CARS[..index].iter().all(|earlier| earlier.make != car.make) {
            names.push((make, vec![Thing::Make(&car.make)]));
        }
    }
    names
});
