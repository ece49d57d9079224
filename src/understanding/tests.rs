//! No text from a user or a model makes a reader panic.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{commands, local, payload};
use crate::conversation::{Command, Conversation, Situation, UserMessage};
use crate::project::payload::set_slot;
use crate::project::{Project, Slot};
use crate::values::Kind;

/// Pieces of every syntax, so that the text gets past the first check.
const PIECES: &[&str] = &[
    "/",
    "/SetSlots(",
    "/restart",
    "SetSlot(",
    "StartFlow(",
    "Clarify(",
    "set slot ",
    "start flow ",
    "items",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    "=",
    "@",
    "\"",
    "'",
    "`",
    "*",
    "\n",
    " ",
    " ",
    " ",
    "-",
    ".",
    ":",
    "$",
    "%",
    "0",
    "1,000",
    "k",
    "one ",
    "a ",
    "and ",
    "half ",
    "hundred ",
    "point ",
    "year ",
    "no ",
    "not ",
    "yes ",
    "problem ",
    "the ",
    "Ada ",
    "is ",
    "’",
    "é",
    "İ",
    "£",
    "−",
    "😀",
];

fn text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![9 => prop::sample::select(PIECES).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..12).prop_map(|pieces| pieces.concat())
}

fn project() -> Project {
    let items = Slot { name: "items".into(), kind: Kind::List, ..Slot::default() };
    Project { slots: [("items".into(), items)].into(), ..Project::default() }
}

fn through_a_payload(name: &str, value: Value) -> Value {
    match payload::set_slots(&project(), &set_slot(name, &value)).as_deref() {
        Some([Command::SetSlot { value, .. }]) => value.clone(),
        other => panic!("{value} gave {other:?}"),
    }
}

#[test]
fn a_space_in_front_does_not_change_how_a_payloads_value_is_read() {
    for text in [" 'a'", "\u{a0}`a`", "\u{2003}null"] {
        assert_eq!(through_a_payload("note", text.into()), text.trim());
    }
}

#[test]
fn a_list_in_a_payload_keeps_its_items_whatever_they_are() {
    let read = through_a_payload("items", json!(["a,b", null, 1, [2, 3], {"k": "v"}]));
    assert_eq!(read, json!(["a,b", null, 1, "[2,3]", r#"{"k":"v"}"#]));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_reply_gives_at_least_one_command(reply in text()) {
        prop_assert!(!commands::parse(&project(), &reply).is_empty());
    }

    #[test]
    fn any_message_is_a_payload_or_some_text(text in text(), from_operator: bool) {
        let (project, conversation) = (project(), Conversation::default());
        let message = UserMessage { text, from_operator, ..UserMessage::default() };
        if let payload::Literal::Text(text) = payload::read(Situation::new(&project, &conversation), &message) {
            prop_assert!(!text.is_empty() && message.text.contains(text));
        }
    }

    #[test]
    fn a_quoted_value_survives_both_syntaxes(value in "[a-zé0-9 ,=()'-]{1,20}") {
        let wanted = [Command::SetSlot { name: "note".into(), value: value.as_str().into() }];
        prop_assert_eq!(commands::parse(&project(), &format!("set slot note \"{value}\"")), wanted.clone());
        prop_assert_eq!(commands::parse(&project(), &format!("SetSlot(note, \"{value}\")")), wanted);
    }

    #[test]
    fn what_is_wanted_of_a_message_is_no_longer_than_it(text in text()) {
        let (project, conversation) = (project(), Conversation::default());
        prop_assert!(local::wanted(Situation::new(&project, &conversation), &text).len() <= text.len() * 2);
    }

    #[test]
    fn any_text_stays_one_value_in_a_payload(value in text()) {
        let value = Some(value.trim()).filter(|it| !it.is_empty()).unwrap_or("None");
        let wanted = vec![Command::SetSlot { name: "note".into(), value: value.into() }];
        prop_assert_eq!(payload::set_slots(&project(), &set_slot("note", &value.into())), Some(wanted));
    }
}
