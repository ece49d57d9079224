//! Conditions that no designer would write, through `baton check`.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::support::Baton;

const SLOTS: &str = r#"
slots:
  five: {type: any, initial_value: 5}
  "on": {type: any, initial_value: true}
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
