//! How a response is chosen and filled in.

use serde_json::{Value, json};

use crate::support::Baton;
use crate::support::baton::texts;

const SLOTS: &str = r#"
slots:
  name: {type: text, initial_value: Ann}
  nothing: {type: any}
  sure: {type: bool, initial_value: true}
  price: {type: float, initial_value: 3.0}
  huge: {type: float, initial_value: 1.0e+16}
  code: {type: text, initial_value: 007}
  mixed: {type: any, initial_value: [a, "it's", 1, {k: null}]}
  sly: {type: text, initial_value: "{name} {{ 7 * 7 }} <b>"}
"#;

/// Sends each of the responses, which are written as YAML lists of variations.
async fn send(responses: &[&str], config: &str) -> Vec<Value> {
    let numbered = || responses.iter().enumerate();
    let steps: String = numbered().map(|(n, _)| format!("      - action: utter_{n}\n")).collect();
    let written: String = numbered().map(|(n, variations)| format!("  utter_{n}: {variations}\n")).collect();
    let flow = "description: Speaks.\n    nlu_trigger: [intent: go]\n    run_pattern_completed: false";
    let text = format!("flows:\n  speak:\n    {flow}\n    steps:\n{steps}responses:\n{written}{SLOTS}");
    let project = Baton::project(&[("flows/main.yml", &text), ("config.yml", config)]);
    project.env("SHOP", "Spokes").start().await.send(json!({"sender": "ann", "message": "/go"})).await
}

async fn assert_says(cases: &[(&str, &str)]) {
    let (responses, expected): (Vec<_>, Vec<_>) = cases.iter().copied().unzip();
    assert_eq!(texts(&send(&responses, "").await), expected);
}

#[tokio::test]
async fn placeholders_print_as_python_does() {
    assert_says(&[
        ("[text: '{name} {nothing} {sure} {price} {huge} {code}']", "Ann None True 3.0 1e+16 007"),
        ("[text: '{mixed}']", r#"['a', "it's", 1, {'k': None}]"#),
        ("[text: '{{name}} is {name}']", "{name} is Ann"),
        ("[text: '{name} and {stranger}']", "{name} and {stranger}"),
        ("[text: '{name} {price:.2f}']", "{name} {price:.2f}"),
        ("[text: '{name} :-}']", "{name} :-}"),
        ("[text: '{sly}']", "{name} {{ 7 * 7 }} <b>"),
    ])
    .await;
}

#[tokio::test]
async fn variables_are_expanded_only_outside_quotes() {
    assert_says(&[
        ("\n    - text: Welcome to ${SHOP}", "Welcome to Spokes"),
        ("[text: 'Only ${price}']", "Only $3.0"),
    ])
    .await;
}

#[tokio::test]
async fn jinja_sees_slots_and_context_and_escapes_nothing() {
    let jinja = |text: &str| json!([{"text": text, "metadata": {"template": "jinja"}}]).to_string();
    assert_says(&[
        (&jinja("{{ name.upper() }} {{ slots.price | int }} {{ context.flow_id }}"), "ANN 3 speak"),
        (&jinja("{% set name = name | upper %}{{ name }} {{ code[-1:] }}"), "ANN 7"),
        (&jinja("{{ sly | truncate(9, true, leeway=0) }} {{ sly | wordcount }}"), "{name}... 4"),
        (&jinja("{{ sly }}"), "{name} {{ 7 * 7 }} <b>"),
        (&jinja("{{ mixed[1] | to_json_escaped_string }}"), "\"it's\""),
        (
            &jinja("{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}done"),
            "Sorry, something went wrong on my side. Please try again in a little while.",
        ),
    ])
    .await;
}

#[tokio::test]
async fn a_matching_channel_outranks_a_condition_that_holds() {
    assert_says(&[
        (
            "[{text: plain}, {text: held, condition: slots.sure}, {text: failed, condition: slots.nothing}]",
            "held",
        ),
        ("[{text: held, condition: slots.sure}, {text: rest, channel: rest}]", "rest"),
        ("[{text: rest, channel: rest}, {text: both, channel: collector, condition: slots.sure}]", "both"),
        ("[{text: slack, channel: slack}, {text: plain}]", "plain"),
        ("[{text: plain}, {text: listed, condition: [{type: slot, name: price, value: 3}]}]", "listed"),
        ("[{text: plain}, {text: listed, condition: [{type: slot, name: sure, value: 1}]}]", "plain"),
    ])
    .await;
}

#[tokio::test]
async fn buttons_and_custom_content_are_translated_and_filled() {
    let variation = r#"
    - text: Hello {name}
      translation: {nl: "Hallo {name}"}
      buttons:
        - {title: Yes, payload: yes, translation: {nl: {title: Ja}}}
        - {title: True, payload: '/pick{"size": "m"}', url: "/for/{name}"}
      custom: {cards: [{who: "{name}", count: 2}]}"#;
    let buttons = json!([
        {"title": "Ja", "payload": "yes"},
        {"title": "True", "payload": "/pick{\"size\": \"m\"}", "url": "/for/Ann"},
    ]);
    let items = send(&[variation], "language: nl").await;
    assert_eq!((&items[0]["text"], &items[0]["buttons"]), (&json!("Hallo Ann"), &buttons));
    assert_eq!(items[1]["custom"], json!({"cards": [{"who": "Ann", "count": 2}]}));
}
