//! A bike shop, and ways to see what its messages are understood as.

use serde_json::Value;

use super::Baton;
use super::baton::Setup;

pub const BIKES: &str = include_str!("../../../src/engine/tests/projects/bikes.yml");
/// The answers to `rent_bike`'s questions, in order.
const RENTAL: [&str; 6] = [
    "/rent",
    "/SetSlots(rider=Ada)",
    "/SetSlots(size=large)",
    "/SetSlots(deposit=100)",
    "/SetSlots(term=6)",
    "/SetSlots(yearly_distance=3777)",
];

pub fn bikes() -> Setup {
    Baton::project(&[("flows/bikes.yml", BIKES)])
}

/// The messages that bring a rental to the question for `slot`.
pub fn asked_for(slot: &str) -> &'static [&'static str] {
    let order = ["rider", "size", "deposit", "term", "yearly_distance", "confirmed"];
    &RENTAL[..=order.iter().position(|own| *own == slot).unwrap()]
}

/// Plays `before` and then `message` in a new conversation, and returns the sender.
pub async fn play(baton: &Baton, before: &[&str], message: &str) -> String {
    let sender = uuid::Uuid::new_v4().to_string();
    for message in before.iter().chain([&message]) {
        baton.say(&sender, message).await;
    }
    sender
}

/// The commands proposed for the latest message, such as `start flow rent_bike; size=small`.
pub async fn commands(baton: &Baton, sender: &str) -> String {
    let text = |value: &Value| match value.as_f64() {
        Some(number) => number.to_string(),
        None => value.as_str().map_or_else(|| value.to_string(), str::to_owned),
    };
    let event = baton.events(sender, "user").await.pop().unwrap();
    let commands = event["parse_data"]["commands"].as_array().unwrap().iter().map(|command| {
        match command["command"].as_str().unwrap() {
            "set slot" => format!("{}={}", text(&command["name"]), text(&command["value"])),
            _ => command.as_object().unwrap().values().map(text).collect::<Vec<_>>().join(" "),
        }
    });
    commands.collect::<Vec<_>>().join("; ")
}

/// Checks what each message is taken to mean after `before`, and reports every miss.
pub async fn assert_understood(baton: &Baton, before: &[&str], cases: &[(&str, &str)]) {
    let mut misses = Vec::new();
    for (message, wanted) in cases {
        let got = commands(baton, &play(baton, before, message).await).await;
        if got != *wanted {
            misses.push(format!("{message:?} gave `{got}`, not `{wanted}`"));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}
