//! What conditions mean. Each is a branch of one flow, which says whether it held.

use serde_json::{Value, json};

use crate::support::Baton;

const SLOTS: &str = r#"
slots:
  nothing: {type: any}
  yes_: {type: bool, initial_value: true}
  no_: {type: bool, initial_value: false}
  zero: {type: float, initial_value: 0}
  five: {type: any, initial_value: 5}
  digits: {type: any, initial_value: "5"}
  blank: {type: text, initial_value: ""}
  word: {type: text, initial_value: Tandem}
  bare: {type: text, initial_value: yes}
  day: {type: text, initial_value: 2025-03-09}
  path: {type: text, initial_value: 'a\b'}
  size: {type: categorical, values: [Small, Large], initial_value: Small}
  none_yet: {type: list, initial_value: []}
  parts: {type: list, initial_value: [bell, 3]}
  bike: {type: any, initial_value: {frame: {size: 54}}}
responses:
  utter_true: [{text: "true"}]
  utter_false: [{text: "false"}]
"#;

async fn check(holding: &[&str], failing: &[&str]) {
    let conditions = [holding, failing].concat();
    let steps = conditions.iter().enumerate().map(|(index, condition)| {
        let next = if index + 1 == conditions.len() { "END".into() } else { format!("s{}", index + 1) };
        let say = |response| json!([{"action": response, "next": next}]);
        let branches = json!([{"if": condition, "then": say("utter_true")}, {"else": say("utter_false")}]);
        json!({"id": format!("s{index}"), "noop": true, "next": branches})
    });
    let flow = json!({"description": "Judge.", "nlu_trigger": [{"intent": "judge"}], "steps": steps.collect::<Value>()});
    let flows = json!({"intents": ["judge"], "flows": {"judge": flow}}).to_string();
    let baton = Baton::project(&[("flows/judge.yml", &flows), ("domain.yml", SLOTS)]).start().await;
    let verdicts = baton.say("ada", "/judge").await;
    for (index, condition) in conditions.iter().enumerate() {
        assert_eq!(verdicts[index], (index < holding.len()).to_string(), "{condition}");
    }
}

#[tokio::test]
async fn a_value_alone_is_as_true_as_python_finds_it() {
    check(
        &["slots.yes_", "slots.five", "slots.parts", "slots.bike.frame", "not slots.nothing"],
        &["slots.nothing", "slots.no_", "slots.zero", "slots.blank", "slots.none_yet", "context.missing"],
    )
    .await;
}

#[tokio::test]
async fn the_three_spellings_of_equality_agree_and_never_mix_text_with_other_types() {
    check(
        &[
            "slots.five = 5.0",
            "slots.five == 5",
            "slots.five is 5",
            "slots.five != 6",
            "true = 1",
            "slots.bare = 'yes'",
        ],
        &["slots.digits = 5", "'true' = true", "slots.nothing = false", "slots.five is not 5"],
    )
    .await;
}

#[tokio::test]
async fn null_undefined_empty_and_none_are_four_things() {
    check(
        &[
            "slots.nothing is null",
            "slots.nothing IS NULL",
            "slots.nothing is not None",
            "context.missing is undefined",
            "context.missing is empty",
            "slots.blank is empty",
            "slots.none_yet is empty",
        ],
        &[
            "slots.nothing is undefined",
            "slots.nothing is empty",
            "slots.nothing is None",
            "context.missing is null",
        ],
    )
    .await;
}

#[tokio::test]
async fn and_and_or_group_to_the_right_and_not_takes_one_comparison() {
    check(
        &[
            "(slots.no_ and slots.no_) or slots.yes_",
            "not slots.word matches 'x'",
            "not slots.yes_ or slots.yes_",
        ],
        &["slots.no_ and slots.no_ or slots.yes_", "not slots.five = 5 # a comment"],
    )
    .await;
}

#[tokio::test]
async fn numbers_and_texts_are_ordered_and_any_other_pair_fails_even_under_not() {
    check(
        &["slots.five > -1.5", "slots.five <= 5", "slots.day > '2025-02-28'", "slots.bike.frame.size >= 54"],
        &[
            "slots.nothing < 1",
            "not slots.nothing < 1",
            "slots.digits > 1",
            "context.missing < 1",
            "not slots.nothing.size",
        ],
    )
    .await;
}

#[tokio::test]
async fn contains_looks_in_texts_lists_maps_and_sets_and_only_categories_ignore_case() {
    check(
        &[
            "slots.word contains 'and'",
            "slots.parts contains 3",
            "slots.bike contains 'frame'",
            "{'Tandem' 'Trike'} contains slots.word",
            "slots.size = 'SMALL'",
            r"slots.path = 'a\b'",
        ],
        &["slots.word contains 'tan'", "slots.nothing contains 'a'", "slots.word = 'tandem'"],
    )
    .await;
}

#[tokio::test]
async fn matches_searches_anywhere_and_only_the_unquoted_form_has_flags() {
    check(
        &["slots.word matches 'dem'", "slots.word matches '(?i)^t(?=a)'", "slots.word matches /^tan/i"],
        &["slots.word matches '/^tan/i'", "slots.five matches '5'", "slots.nothing matches '.*'"],
    )
    .await;
}

#[tokio::test]
async fn jinja_fills_in_the_context() {
    check(
        &["'{{context.flow_id}}' = 'judge'", "context.flow_id = 'judge'"],
        &["'{{ context.flow_id | upper }}' = 'judge'"],
    )
    .await;
}
