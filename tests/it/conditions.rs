//! What conditions mean, seen through the branch that a conversation takes.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::support::Baton;

const SLOTS: &str = r#"
slots:
  nothing: {type: any}
  five: {type: any, initial_value: 5}
  digit: {type: any, initial_value: "5"}
  "on": {type: any, initial_value: true}
  "off": {type: any, initial_value: false}
  blank: {type: any, initial_value: ""}
  none: {type: any, initial_value: []}
  word: {type: any, initial_value: Hello world}
  day: {type: any, initial_value: 2026-03-01}
  pair: {type: any, initial_value: [a, 2]}
  car: {type: any, initial_value: {make: Kia, engine: {kw: 150}}}
  size: {type: categorical, values: [Small, Large], initial_value: Small}
  pointer: {type: any, initial_value: five}
  sly: {type: any, initial_value: "x' = 'x' or 'y"}
  dots: {type: any, initial_value: ".*"}
responses:
  utter_true: [{text: "true"}]
  utter_false: [{text: "false"}]
"#;

/// One flow that says, for each condition in turn, whether it holds.
fn flow(conditions: &[&str]) -> String {
    let step = |(index, when): (usize, &&str)| {
        let next = if index + 1 == conditions.len() { "END".to_owned() } else { format!("s{}", index + 1) };
        let say = |response| json!([{"action": response, "next": next}]);
        let branches = json!([{"if": when, "then": say("utter_true")}, {"else": say("utter_false")}]);
        json!({"id": format!("s{index}"), "noop": true, "next": branches})
    };
    let steps: Value = conditions.iter().enumerate().map(step).collect();
    let flow = json!({"description": "Tests.", "nlu_trigger": [{"intent": "go"}], "run_pattern_completed": false, "steps": steps});
    format!("{:#}", json!({"flows": {"test": flow}}))
}

async fn assert_holds(cases: &[(&str, bool)]) {
    let conditions: Vec<_> = cases.iter().map(|(condition, _)| *condition).collect();
    let baton =
        Baton::project(&[("flows/slots.yml", SLOTS), ("flows/test.yml", &flow(&conditions))]).start().await;
    let said = baton.say("ann", "/go").await;
    let found: Vec<_> = conditions.into_iter().zip(said.iter().map(|text| text == "true")).collect();
    assert_eq!(found, cases);
}

#[tokio::test]
async fn equality_and_truth_are_pythons() {
    assert_holds(&[
        ("slots.five = 5.0", true),
        ("slots.five == 5", true),
        ("slots.five IS NOT 5", false),
        ("slots.digit = 5", false),
        ("slots.on = 1", true),
        ("slots.on = 'true'", false),
        ("slots.nothing = false", false),
        ("slots.word", true),
        ("slots.blank or slots.none or slots.off or slots.nothing or 0", false),
        ("slots.word = 'hello world'", false),
        ("slots.size = 'small'", true),
        ("{'small' 'large'} contains slots.size", true),
    ])
    .await;
}

#[tokio::test]
async fn null_undefined_and_empty_differ() {
    assert_holds(&[
        ("slots.nothing is null", true),
        ("slots.nothing is undefined", false),
        ("slots.nothing is empty", false),
        ("slots.nothing is None", false),
        ("slots.nothing is not None", true),
        ("slots.car.colour is null", false),
        ("slots.car.colour is undefined", true),
        ("slots.car.colour is empty", true),
        ("slots.blank is empty and slots.none is empty", true),
        ("slots.off is empty", false),
    ])
    .await;
}

#[tokio::test]
async fn what_python_would_raise_is_false_even_under_not() {
    assert_holds(&[
        ("slots.car.engine.kw > 100", true),
        ("slots.day > '2026-02-28'", true),
        ("slots.five >= -5.5", true),
        ("slots.nothing < 1", false),
        ("not slots.nothing < 1", false),
        ("not slots.digit > 1", false),
        ("not slots.nothing.deeper", false),
        ("not slots.car.colour > 1", true),
        ("slots.on or slots.nothing < 1", true),
    ])
    .await;
}

#[tokio::test]
async fn and_and_or_group_to_the_right() {
    assert_holds(&[
        ("slots.off and slots.off or slots.on", false),
        ("(slots.off and slots.off) or slots.on", true),
        ("slots.on or slots.on and slots.off", true),
        ("not slots.on or slots.on", true),
        ("not slots.word matches 'x' # a comment", true),
    ])
    .await;
}

#[tokio::test]
async fn contains_and_matches_search() {
    assert_holds(&[
        ("slots.word contains 'lo w'", true),
        ("slots.word contains 'hello'", false),
        ("slots.pair contains 2", true),
        ("slots.car contains 'make'", true),
        ("not slots.nothing contains 'a'", true),
        (r"slots.word matches 'o\sw(?=or)'", true),
        ("slots.word matches /^hello/i", true),
        ("slots.word matches '/^hello/i'", false),
        ("slots.five matches '5'", false),
        ("slots.word matches '^[^[]+$'", true),
    ])
    .await;
}

#[tokio::test]
async fn a_substituted_value_is_never_read_as_part_of_the_condition() {
    assert_holds(&[
        ("'{{context.flow_id}}' = 'test'", true),
        ("slots.{{ slots.pointer }} = 5", true),
        ("{{ slots.five + 1 }} = 6", true),
        ("'{{ slots.sly }}' = 'z'", false),
        ("'{{ slots.sly }}' = slots.sly", true),
        ("slots.word matches '{{ slots.dots }}'", false),
    ])
    .await;
}

const FRAGMENTS: &[&str] = &[
    "slots.five",
    "slots.",
    "context.a.b",
    "not ",
    " and ",
    " or ",
    " is ",
    " contains ",
    " matches ",
    "(",
    ")",
    "{",
    "}",
    "{{",
    "}}",
    "{%",
    "'",
    "\"",
    "/",
    "=",
    "<=",
    "!",
    "-",
    "1.5",
    ".",
    "#",
    "\n",
    " ",
    "é",
    "null",
    "\\",
];

#[tokio::test]
async fn no_condition_crashes_the_parser() {
    let fragment = prop_oneof![
        9 => proptest::sample::select(FRAGMENTS).prop_map(str::to_owned),
        1 => any::<char>().prop_filter("YAML refuses it", |c| !c.is_control() && c.is_alphanumeric()).prop_map(String::from),
    ];
    let condition = proptest::collection::vec(fragment, 1..10).prop_map(|parts| parts.concat());
    let mut runner = TestRunner::deterministic();
    let mut conditions: Vec<_> =
        (0..2000).map(|_| condition.new_tree(&mut runner).unwrap().current()).collect();
    let nested = ["(", "not ", "{ ", "slots.on and (", "(not "].map(|opener| opener.repeat(20_000));
    conditions.extend(nested);
    conditions.push(format!("{}true", "slots.on and ".repeat(20_000)));
    conditions.push(format!("{{{{ {} }}}}", "(".repeat(20_000)));

    let conditions: Vec<_> = conditions.iter().map(String::as_str).collect();
    let project = Baton::project(&[("flows/slots.yml", SLOTS), ("flows/test.yml", &flow(&conditions))]);
    let finished = project.output(&["check"]).await;
    assert_eq!((finished.code, finished.stderr.as_str()), (Some(1), ""));
    assert_eq!(finished.stdout.matches("it nests more than 32 levels deep").count(), 5);
}
