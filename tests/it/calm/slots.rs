//! Slot types, mappings, validation and resets.

use serde_json::json;

use super::*;
use crate::support::action_server::slot_event;
use crate::support::chat::Chat;

#[tokio::test]
async fn a_value_is_stored_in_its_slots_type() {
    let chat = Chat::start(&[PIZZERIA]).await;
    let order = chat
        .hears(
            "start flow order\nset slot size LARGE\nset slot quantity 2",
            &["utter_summary", "utter_ask_confirmed"],
        )
        .await;
    assert_eq!(order.texts()[0], "2.0 of the Large");
    let confirmed = chat.hears("set slot confirmed TRUE", &["utter_ordered", ANYTHING_ELSE]).await;
    assert_eq!(confirmed.sets("confirmed"), json!([true, null]));
    let review = chat.hears("start flow review\nset slot comment 50", &["utter_thanks", ANYTHING_ELSE]).await;
    assert_eq!(review.sets("comment"), json!(["50", null]));
}

#[tokio::test]
async fn the_word_none_is_an_answer_like_any_other() {
    let verbatim =
        PIZZERIA.replace("comment: {type: text", "comment: {mappings: [type: from_text], type: text");
    let chat = Chat::start(&[&verbatim]).await;
    chat.hears("start flow review", &["utter_ask_comment"]).await;
    let turn = chat.types("None", &["utter_thanks", ANYTHING_ELSE]).await;
    assert_eq!(turn.sets("comment"), json!(["None", null]));
}

#[tokio::test]
async fn a_value_of_the_wrong_type_is_stored_then_rejected_with_that_types_response() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow order", &["utter_ask_size"]).await;
    let turn =
        chat.hears("set slot size huge", &["utter_categorical_slot_rejection", "utter_ask_size"]).await;
    assert_eq!(turn.sets("size"), json!(["huge", null]));
    chat.hears("set slot size small", &["utter_ask_quantity"]).await;
    chat.hears("set slot quantity lots", &["utter_float_slot_rejection", "utter_ask_quantity"]).await;
    chat.hears("set slot quantity 1", &["utter_summary", "utter_ask_confirmed"]).await;
    chat.hears("set slot confirmed perhaps", &["utter_boolean_slot_rejection", "utter_ask_confirmed"]).await;
}

#[tokio::test]
async fn a_declared_range_is_enforced_and_the_rejection_can_show_the_value() {
    let wording = "responses: {utter_float_slot_rejection: [{text: 'Not {value}.'}]}";
    let chat = Chat::start(&[PIZZERIA, wording]).await;
    let turn = chat
        .hears("start flow book\nset slot guests 9", &["utter_float_slot_rejection", "utter_ask_guests"])
        .await;
    assert!(turn.texts()[0].starts_with("Not 9"), "{:?}", turn.texts());
}

#[tokio::test]
async fn what_an_action_sets_is_not_converted_and_outlives_the_flow() {
    let chat = Chat::start(&["
flows:
  balance:
    description: Show the balance.
    steps:
      - action: fetch
        next:
          - if: slots.debts = 0
            then: [{action: utter_balance, next: END}]
          - else: END
actions: [fetch]
slots:
  debts: {type: text, mappings: [{type: controlled}]}
  balance: {type: float, mappings: [{type: controlled}]}
responses:
  utter_balance: [{text: '${balance}'}]
"])
    .await;
    chat.actions.returns("fetch", json!([slot_event("debts", 0), slot_event("balance", 1200)]), json!([]));
    assert_eq!(chat.hears("start flow balance", &["utter_balance", ANYTHING_ELSE]).await.texts()[0], "$1200");
    assert_eq!(chat.slot("balance").await, 1200);
}

const MAPPED: &str = "
intents: [pay, tip, agree]
entities: [sum]
flows:
  pay:
    description: Pay.
    nlu_trigger: [{intent: pay}]
    steps: [{collect: amount}, {collect: card}, {collect: agreed}, {action: utter_paid}]
  tip:
    description: Tip.
    nlu_trigger: [{intent: {name: tip, confidence_threshold: 0.8}}]
    steps: [{collect: gratuity}, {action: utter_tipped}]
slots:
  amount: {type: float, mappings: [{type: from_entity, entity: sum, conditions: [{active_flow: pay}]}]}
  gratuity: {type: float, mappings: [{type: from_entity, entity: sum, conditions: [{active_flow: tip}]}]}
  card: {type: text, mappings: [{type: controlled}]}
  agreed: {type: bool, mappings: [{type: from_intent, intent: agree, value: true}]}
  admin: {type: bool, mappings: [{type: controlled}]}
";

#[tokio::test]
async fn intents_start_flows_and_fill_the_slots_mapped_in_that_flow() {
    let chat = Chat::start(&[MAPPED]).await;
    let turn = chat.types(r#"/pay{"sum": 12}"#, &["utter_ask_card"]).await;
    assert_eq!((turn.sets("amount"), turn.sets("gratuity")), (json!([12.0]), json!([])));
    chat.types("/SetSlots(card=blue one)", &["utter_ask_agreed"]).await;
    chat.types("/agree", &["utter_paid", ANYTHING_ELSE]).await;
    assert!(chat.model.requests().is_empty());
}

#[tokio::test]
async fn an_intent_below_its_threshold_starts_nothing() {
    let chat = Chat::start(&[MAPPED]).await;
    assert!(chat.send(json!({"message": "/tip@0.5"})).await.flows("flow_started").is_empty());
    chat.types("/tip@0.9", &["utter_ask_gratuity"]).await;
}

#[tokio::test]
async fn the_model_cannot_fill_a_controlled_slot_and_a_payload_only_one_that_is_collected() {
    let chat = Chat::start(&[MAPPED]).await;
    chat.types(r#"/pay{"sum": 12}"#, &["utter_ask_card"]).await;
    chat.hears("set slot card red", &[REPHRASE, "utter_ask_card"]).await;
    chat.types("/SetSlots(card=red, admin=true)", &["utter_ask_agreed"]).await;
    assert_eq!(chat.slot("admin").await, json!(null));
}

#[tokio::test]
async fn run_action_every_turn_refreshes_a_slot_on_each_message() {
    let clock = "
actions: [read_oven]
slots:
  oven: {type: float, mappings: [{type: controlled, run_action_every_turn: read_oven}]}
";
    let chat = Chat::start(&[PIZZERIA, clock]).await;
    chat.actions.returns("read_oven", json!([slot_event("oven", 300)]), json!([]));
    chat.hears("start flow book", &["utter_ask_guests"]).await;
    chat.hears("set slot guests 2", &["utter_booked", ANYTHING_ELSE]).await;
    assert_eq!(chat.actions.runs("read_oven").len(), 2);
    assert_eq!(chat.slot("oven").await, 300);
}

const VALIDATED: &str = "
flows:
  sign_up:
    description: Sign up.
    steps: [{collect: name}, {collect: age}, {collect: pin}, {collect: city}, {action: utter_done}]
slots:
  name: {type: text}
  city: {type: text}
  age:
    type: float
    validation:
      rejections: [{if: slots.age < 18, utter: utter_too_young}]
  pin:
    type: text
    validation:
      rejections: [{if: 'not slots.pin matches \"^[0-9]{4}$\"', utter: utter_bad_pin}]
      refill_utter: utter_pin_again
";

#[tokio::test]
async fn a_value_given_early_and_refused_by_validation_is_asked_for_at_once() {
    let chat = Chat::start(&[VALIDATED]).await;
    chat.hears("start flow sign_up\nset slot age 12", &["utter_too_young", "utter_ask_age"]).await;
    chat.hears("set slot age 13", &["utter_too_young", "utter_ask_age"]).await;
    chat.hears("set slot age 30", &["utter_ask_name"]).await;
}

#[tokio::test]
async fn two_refused_values_are_refilled_one_at_a_time_the_last_first() {
    let chat = Chat::start(&[VALIDATED]).await;
    chat.hears(
        "start flow sign_up\nset slot age 12\nset slot pin abc",
        &["utter_bad_pin", "utter_pin_again"],
    )
    .await;
    chat.hears("set slot pin 1234", &["utter_too_young", "utter_ask_age"]).await;
    chat.hears("set slot age 30", &["utter_ask_name"]).await;
}

#[tokio::test]
async fn a_corrected_value_is_validated_after_it_is_acknowledged() {
    let chat = Chat::start(&[VALIDATED]).await;
    chat.hears("start flow sign_up\nset slot name Ada\nset slot age 30", &["utter_ask_pin"]).await;
    chat.hears("set slot age 12", &[CORRECTED, "utter_too_young", "utter_ask_age"]).await;
    chat.hears("set slot age 31", &["utter_ask_pin"]).await;
}

#[tokio::test]
async fn a_flow_that_ends_resets_every_slot_that_it_names_but_those_it_keeps() {
    let chat = Chat::start(&["
flows:
  tea:
    description: Make tea.
    persisted_slots: [cup]
    steps:
      - set_slots: [{kettle: hot}]
      - collect: cup
      - {collect: milk, next: [{if: slots.milk = 'goat', then: rare}, {else: END}]}
      - {id: rare, collect: farm}
slots:
  kettle: {type: text, initial_value: cold}
  cup: {type: text}
  milk: {type: text}
  farm: {type: text}
"])
    .await;
    let turn = chat.hears("start flow tea\nset slot cup tall\nset slot milk oat", &[ANYTHING_ELSE]).await;
    assert_eq!(turn.sets("kettle"), json!(["hot", "cold"]));
    assert_eq!(turn.sets("farm"), json!([null]));
    assert_eq!(turn.sets("cup"), json!(["tall"]));
    chat.hears("start flow tea", &["utter_ask_milk"]).await;
}
