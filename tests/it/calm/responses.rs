//! Choosing a response's variation, and filling it in.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::Baton;
use crate::support::baton::{json_of, texts};

const SHOW: &str = "
intents: [show]
flows:
  show:
    description: Show the response.
    nlu_trigger: [{intent: show}]
    run_pattern_completed: false
    steps: [{action: utter_it}]
slots:
  member: {type: bool}
  nothing: {type: text}
  flag: {type: bool, initial_value: True}
  price: {type: float, initial_value: 3.0}
  name: {type: text, initial_value: Zoë}
  parts: {type: list, initial_value: [a, 1]}
  bike: {type: any, initial_value: {k: 1}}
";

async fn serve(variations: &str) -> Baton {
    let domain = format!("responses:\n  utter_it:{variations}");
    let config = "language: en\nadditional_languages: [nl, de]";
    Baton::project(&[("flows/show.yml", SHOW), ("domain.yml", &domain), ("config.yml", config)]).start().await
}

async fn show(baton: &Baton, channel: &str) -> Vec<Value> {
    baton.send(json!({"sender": "ada", "message": "/show", "input_channel": channel})).await
}

async fn set(baton: &Baton, name: &str, value: impl Into<Value>) {
    let event = json!({"event": "slot", "name": name, "value": value.into()});
    json_of(baton.post("/conversations/ada/tracker/events", &event)).await;
}

async fn check_texts(metadata: Value, cases: &[(&str, &str)]) {
    let buttons: Value = cases.iter().map(|(written, _)| json!({"title": written})).collect();
    let baton =
        serve(&format!(" {}", json!([{"text": "All", "buttons": buttons, "metadata": metadata}]))).await;
    let shown = show(&baton, "rest").await;
    for (index, (written, expected)) in cases.iter().enumerate() {
        assert_eq!(shown[0]["buttons"][index]["title"], *expected, "{written}");
    }
}

#[tokio::test]
async fn a_channel_outranks_a_condition_which_outranks_neither() {
    let baton = serve(
        "
    - text: plain
    - {text: member, condition: slots.member}
    - {text: kiosk, channel: kiosk}
    - {text: kiosk member, channel: kiosk, condition: [{type: slot, name: member, value: true}]}
    - {text: collector, channel: collector}
",
    )
    .await;
    for (member, channel, expected) in [
        (json!(false), "phone", "plain"),
        (json!(true), "phone", "member"),
        (json!(false), "kiosk", "kiosk"),
        (json!(true), "kiosk", "kiosk member"),
        (json!("true"), "kiosk", "kiosk"),
        (json!(true), "rest", "collector"),
    ] {
        set(&baton, "member", member).await;
        assert_eq!(texts(&show(&baton, channel).await), [expected]);
    }
}

#[tokio::test]
async fn equal_variations_take_turns_at_random() {
    let baton = serve(" [{text: heads}, {text: tails}]").await;
    let mut seen = BTreeSet::new();
    for _ in 0..60 {
        seen.extend(texts(&show(&baton, "rest").await));
        if seen.len() == 2 {
            return;
        }
    }
    panic!("only ever {seen:?}");
}

#[tokio::test]
async fn with_no_eligible_variation_the_apology_is_sent() {
    let baton = serve(" [{text: member, condition: slots.member}]").await;
    show(&baton, "rest").await;
    assert_eq!(baton.events("ada", "bot").await[0]["metadata"]["utter_action"], "utter_internal_error_rasa");
}

#[tokio::test]
async fn the_language_slot_picks_translations_of_text_and_buttons() {
    let baton = serve(
        "
    - text: Hello {name}
      translation: {nl: 'Hallo {name}'}
      buttons: [{title: yes, payload: yes, translation: {nl: {title: ja, payload: ja}}}]
",
    )
    .await;
    for (language, text, word) in [("nl", "Hallo Zoë", "ja"), ("de", "Hello Zoë", "yes")] {
        set(&baton, "language", language).await;
        let expected =
            json!({"recipient_id": "ada", "text": text, "buttons": [{"title": word, "payload": word}]});
        assert_eq!(show(&baton, "rest").await, [expected]);
    }
}

#[tokio::test]
async fn placeholders_print_as_python_does_and_one_unknown_leaves_its_string_alone() {
    let cases = [
        ("{nothing} {flag} {price} {parts} {bike}", "None True 3.0 ['a', 1] {'k': 1}"),
        ("Total: ${price}", "Total: $3.0"),
        ("{name} {surname}", "{name} {surname}"),
        ("{name} {bike.k}", "{name} {bike.k}"),
        ("{price:.2f}", "{price:.2f}"),
        (r#"/pick{{"who":"{name}"}}"#, r#"/pick{"who":"Zoë"}"#),
        (r#"/pick{"size":"m"}"#, r#"/pick{"size":"m"}"#),
        (r#"/pick{"bike":{"size":"m"}}"#, r#"/pick{"bike":{"size":"m"}}"#),
    ];
    check_texts(json!({}), &cases).await;
}

#[tokio::test]
async fn jinja_has_slots_context_pythons_methods_and_its_way_of_printing() {
    let cases = [
        ("{{ name }}, {{ slots.name }}, {name}", "Zoë, Zoë, {name}"),
        ("{{ context.flow_id }}", "show"),
        ("{{ nothing }} {{ flag }} {{ price }} {{ parts }} {{ bike }}", "None True 3.0 ['a', 1] {'k': 1}"),
        ("{{ bike.keys() | join(', ') }} {{ name.upper() }} {{ parts | length }}", "k ZOË 2"),
        ("{{ '2.567' | float | round(2) }} {{ price | int }} {{ '%.2f' | format(price) }}", "2.57 3 3.00"),
        ("{{ '{:,.2f}'.format(1234.5) }}", "1,234.50"),
        ("{% if nothing %}x{% else %}y{% endif %}{{ unknown }}", "y"),
    ];
    check_texts(json!({"template": "jinja"}), &cases).await;
}

#[tokio::test]
async fn every_string_of_an_image_or_a_custom_payload_is_filled() {
    let baton = serve(" [{image: '{name}.png', custom: {rows: [{who: '{name}', count: 2}]}}]").await;
    let expected = [
        json!({"recipient_id": "ada", "custom": {"rows": [{"who": "Zoë", "count": 2}]}}),
        json!({"recipient_id": "ada", "image": "Zoë.png"}),
    ];
    assert_eq!(show(&baton, "rest").await, expected);
}
