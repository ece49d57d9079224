//! Whatever is written as YAML reads back unchanged.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::load::Directory;

fn text() -> impl Strategy<Value = String> {
    let pieces = [
        "${PATH}", "\n", " ", ": ", " #", "- ", "'", "\"", "\\", "\r", "\t", "null", "True", "+1", "007",
        "1e3", "~", "a", "é", "{", ",", "\u{85}", "\u{feff}", "\0", "?", "---", "a\nb",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..5).prop_map(|pieces| pieces.concat())
}

fn value() -> impl Strategy<Value = Value> {
    let numbers =
        prop_oneof![any::<i64>().prop_map(Value::from), prop::num::f64::NORMAL.prop_map(Value::from)];
    let scalar = prop_oneof![6 => text().prop_map(Value::from), 1 => numbers, 1 => any::<Option<bool>>().prop_map(Value::from)];
    scalar.prop_recursive(4, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((text(), inner), 0..4).prop_map(|fields| fields.into_iter().collect()),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_is_read_back(value in value(), inline_from in 1..5usize) {
        let value = json!({"top": value});
        let text = super::yaml_text::write(&value, inline_from).unwrap();
        let documents = Directory::new(std::path::Path::new(""));
        let read = documents.parse("file", &text).map(|node| documents.yaml(&node).json());
        prop_assert_eq!(read, Some(value), "{}", text);
    }
}
