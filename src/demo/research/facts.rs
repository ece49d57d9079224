//! What the catalogue can say of a car, and which of several cars leads on it.

use crate::demo::catalogue::{COLOURS, Car, Fuel, Words, dollars};

pub struct Topic {
    pub name: &'static str,
    /// The words that raise it.
    phrases: &'static str,
    /// Finishes a sentence that starts with the car's name.
    fact: fn(&Car) -> String,
    /// More is better.
    pub merit: fn(&Car) -> f64,
}

pub static TOPICS: [Topic; 7] = [
    Topic {
        name: "price",
        phrases: "price|priced|cost|expensive|pricey|priciest|msrp|cheap|cheaper|cheapest|affordable|\
            inexpensive|deal|worth|overpriced|tight budget|how much is|how much are|how much for|how much ,",
        fact: |car| format!("lists from {}", dollars(car.price)),
        merit: |car| -f64::from(car.price),
    },
    Topic {
        name: "safety",
        phrases: "safety|safe|safer|safest|crash|crashes|accident|rating|rated|star|nhtsa|iihs",
        fact: safety,
        merit: |car| car.safety.into(),
    },
    Topic {
        name: "reliability",
        phrases: "reliable|reliability|dependable|unreliable|break down|last long|durable|problem",
        fact: |car| format!("has a reliability rating of {} stars out of 5", car.reliability),
        merit: |car| car.reliability.into(),
    },
    Topic {
        name: "range",
        phrases: "range|far|farther|farthest|further|furthest|a charge|one charge|battery|many miles",
        fact: running,
        merit: |car| if car.fuel == Fuel::Electric { car.economy.into() } else { 0.0 },
    },
    Topic {
        name: "fuel economy",
        phrases: "mpg|mileage|economy|economical|efficient|efficiency|fuel|on gas|much gas|less gas|\
            least gas|gallon|to run|running cost",
        fact: running,
        merit: |car| if car.fuel == Fuel::Electric { 0.0 } else { car.economy.into() },
    },
    Topic {
        name: "seats",
        phrases: "seat|seater|seating|people|passenger|kid|children|family|row|big|bigger|biggest|larger|\
            largest|smaller|smallest|size",
        fact: |car| format!("seats {}", car.seats),
        merit: |car| car.seats.into(),
    },
    Topic {
        name: "cargo room",
        phrases: "cargo|trunk|boot|luggage|storage|space|spacious|room|roomy|roomier|roomiest|big|size|\
            stroller|dog|camping",
        fact: |car| format!("holds {} cubic feet of cargo", car.cargo),
        merit: |car| car.cargo.into(),
    },
];

static OVERALL: Topic = Topic {
    name: "overall score",
    phrases: "score|review",
    fact: |car| format!("scores {:.1} out of 10", car.score),
    merit: |car| car.score,
};

/// What customers ask that the catalogue does not hold.
const GAPS: [(&str, &str); 10] = [
    ("colours", COLOURS),
    ("towing", "tow|towing|trailer|payload|boat|camper"),
    ("warranties", "warranty|warranties|guarantee"),
    ("insurance or upkeep", "insurance|insure|maintenance|maintain|servicing|resale|depreciation|to own"),
    (
        "performance",
        "horsepower|hp|torque|acceleration|top speed|0 60|0 to 60|fastest|faster|quickest|how fast",
    ),
    ("drivetrains", "awd|4 wd|wheel drive|snow|manual|transmission"),
    ("equipment", "sunroof|carplay|android auto|leather|heated|feature|trim|autopilot"),
    ("other versions", "version"),
    ("charging", "to charge|charging time|charge time|charging speed|charging cost"),
    ("leases or incentives", "lease|leasing|tax credit|rebate|incentive"),
];

pub fn topics(words: &Words<'_>) -> Vec<&'static Topic> {
    let is_mistaken = |topic: &Topic| match topic.name {
        "price" => words.any("to run|running cost"),
        "range" => words.any("price range|so far"),
        "safety" => words.any("reliability rating") && !words.any("safety"),
        _ => false,
    };
    let all = TOPICS.iter().chain([&OVERALL]);
    all.filter(|topic| words.any(topic.phrases) && !is_mistaken(topic)).collect()
}

/// Owns up to whatever was asked that the catalogue cannot answer.
pub fn gap(words: &Words<'_>) -> Option<String> {
    if words.speaks_of_used_cars() {
        return Some("I don't know about used cars: my catalogue has only new ones.".to_owned());
    }
    let is_asked = |(name, phrases): &&(&str, &str)| {
        words.any(phrases) && (*name != "charging" || words.any("how|what|whats"))
    };
    GAPS.iter().find(is_asked).map(|(name, _)| format!("I don't have any information on {name}."))
}

/// A line for each car, with what was asked, or else with everything.
pub fn describe(topics: &[&Topic], cars: &[&'static Car]) -> String {
    let line = |car: &&Car| {
        let mut facts: Vec<_> = topics.iter().map(|topic| (topic.fact)(car)).collect();
        facts.dedup();
        if facts.is_empty() { overview(car) } else { format!("The {} {}.", car.name(), facts.join(", and ")) }
    };
    cars.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// The verdict with its figures, and the car that was asked for unless there is a tie.
pub fn compare(words: &Words<'_>, cars: &[&'static Car]) -> (String, Option<&'static Car>) {
    let mut topic = topics(words).first().copied().unwrap_or(&OVERALL);
    if topic.name == "seats" && words.any("cargo|trunk|boot|luggage") {
        topic = &TOPICS[6];
    }
    let wants_the_worst = words.any(
        "most expensive|more expensive|priciest|cost the most|cost most|cost more|worst|worse|smallest|\
        smaller|shortest|fewest|least safe|least reliable|least efficient|least range|least room|least space|\
        least cargo",
    );
    let merit = |car: &Car| (topic.merit)(car) * if wants_the_worst { -1.0 } else { 1.0 };
    // Miles on a charge and miles per gallon cannot be compared, so only those with the figure take part.
    let rated: Vec<_> = cars.iter().copied().filter(|car| (topic.merit)(car) != 0.0).collect();
    let top = rated.iter().map(|car| merit(car)).fold(f64::MIN, f64::max);
    let leaders: Vec<_> = rated.into_iter().filter(|car| merit(car) == top).collect();
    let (name, figures) = (topic.name, describe(&[topic], cars));
    match leaders[..] {
        [] => (format!("I have no figure for {name} to rank them by.\n{figures}"), None),
        [car] => (format!("Going by {name}, that's the {}.\n{figures}", car.name()), Some(car)),
        _ => (format!("Going by {name}, it's a tie.\n{figures}"), None),
    }
}

pub fn overview(car: &Car) -> String {
    let (name, strength, seats, price) = (car.name(), &car.strength, car.seats, dollars(car.price));
    let (fuel, economy, safety) = (fuel(car), economy(car), safety(car));
    format!(
        "The {name} {strength}. It is {fuel}, gets {economy}, seats {seats}, {safety}, and lists from {price}."
    )
}

pub fn economy(car: &Car) -> String {
    format!("{} {}", car.economy, if car.fuel == Fuel::Electric { "miles of range" } else { "mpg" })
}

fn safety(car: &Car) -> String {
    format!("has a safety rating of {} stars out of 5", car.safety)
}

fn running(car: &Car) -> String {
    format!("is {} and gets {}", fuel(car), economy(car))
}

fn fuel(car: &Car) -> &'static str {
    match car.fuel {
        Fuel::Gas => "gas-powered",
        Fuel::Hybrid => "a hybrid",
        Fuel::Electric => "electric",
    }
}
