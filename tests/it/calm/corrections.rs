//! Changing an earlier answer.

use serde_json::json;

use super::*;
use crate::support::chat::Chat;

async fn at_the_confirmation(files: &[&str]) -> Chat {
    let chat = Chat::start(&[&[PIZZERIA], files].concat()).await;
    let order = "start flow order\nset slot size small\nset slot quantity 2";
    chat.hears(order, &["utter_summary", "utter_ask_confirmed"]).await;
    chat
}

#[tokio::test]
async fn a_correction_is_acknowledged_reruns_actions_and_asks_the_confirmation_again() {
    let chat = at_the_confirmation(&[]).await;
    let turn = chat.hears("set slot size large", &[CORRECTED, "utter_summary", "utter_ask_confirmed"]).await;
    assert_eq!(turn.texts()[1], "2.0 of the Large");
    let context = turn.pattern("pattern_correction");
    assert_eq!(context["corrected_slots"], json!({"size": "Large"}));
    assert_eq!(context["new_slot_values"], json!(["Large"]));
    assert_eq!((&context["is_reset_only"], &context["reset_flow_id"]), (&json!(false), &json!("order")));
}

#[tokio::test]
async fn a_yes_given_with_a_correction_does_not_confirm_the_new_values() {
    let chat = at_the_confirmation(&[]).await;
    let commands = "set slot confirmed true\nset slot quantity 3";
    chat.hears(commands, &[CORRECTED, "utter_summary", "utter_ask_confirmed"]).await;
}

#[tokio::test]
async fn several_corrections_are_acknowledged_once() {
    let chat = at_the_confirmation(&[]).await;
    let commands = "set slot quantity 3\nset slot size large";
    let turn = chat.hears(commands, &[CORRECTED, "utter_summary", "utter_ask_confirmed"]).await;
    assert_eq!(turn.texts()[1], "3.0 of the Large");
}

#[tokio::test]
async fn a_correction_to_null_is_acknowledged_and_the_question_put_again() {
    let chat = at_the_confirmation(&[]).await;
    chat.hears("set slot size null", &[CORRECTED, "utter_ask_size"]).await;
    chat.hears("set slot size large", &["utter_summary", "utter_ask_confirmed"]).await;
}

#[tokio::test]
async fn a_corrected_value_meets_the_steps_rejections() {
    let chat = at_the_confirmation(&[]).await;
    chat.hears("set slot quantity 30", &[CORRECTED, "utter_too_many", "utter_ask_quantity"]).await;
}

#[tokio::test]
async fn correcting_a_value_given_early_does_not_skip_the_open_question() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow order\nset slot quantity 2", &["utter_ask_size"]).await;
    chat.hears("set slot quantity 3", &[CORRECTED, "utter_ask_size"]).await;
}

const TRIP: &str = "
flows:
  trip:
    description: Plan a trip.
    steps:
      - {collect: adult, ask_before_filling: true}
      - call: destination
      - collect: mode
        next:
          - if: slots.mode = 'air'
            then: [{call: passport, next: END}]
          - else: [{collect: seat, next: END}]
  destination:
    description: Choose where to go.
    if: false
    steps: [{collect: city}, {action: utter_good_choice}]
  passport:
    description: Take a passport.
    if: false
    steps: [{collect: number}]
slots:
  adult: {type: bool}
  city: {type: text}
  mode: {type: text}
  seat: {type: text}
  number: {type: text}
";

async fn at_the_passport() -> Chat {
    let chat = Chat::start(&[TRIP]).await;
    chat.hears("start flow trip\nset slot city Oslo\nset slot mode air", &["utter_ask_adult"]).await;
    chat.hears("set slot adult true", &["utter_good_choice", "utter_ask_number"]).await;
    chat
}

#[tokio::test]
async fn branches_are_taken_afresh_and_a_called_flow_beyond_the_target_is_abandoned() {
    let chat = at_the_passport().await;
    chat.hears("set slot mode rail", &[CORRECTED, "utter_ask_seat"]).await;
    assert_eq!(chat.stack().await, ["trip", "pattern_collect_information"]);
}

#[tokio::test]
async fn a_correction_re_enters_a_called_flow_that_has_returned() {
    let chat = at_the_passport().await;
    chat.hears("set slot city Bergen", &[CORRECTED, "utter_good_choice", "utter_ask_number"]).await;
}

#[tokio::test]
async fn correcting_an_always_asked_slot_only_asks_it_again() {
    let chat = at_the_passport().await;
    let turn = chat.hears("set slot adult false", &["utter_ask_adult"]).await;
    assert_eq!(turn.pattern("pattern_correction")["is_reset_only"], true);
}

const ASKS_FIRST: &str = "
flows:
  pattern_correction:
    description: Check before correcting.
    steps:
      - collect: confirm_correction
        next:
          - if: slots.confirm_correction
            then: [{action: action_correct_flow_slot, next: END}]
          - else: [{action: utter_left_alone, next: END}]
responses:
  utter_ask_confirm_correction:
    - text: \"Change {{ context.corrected_slots.keys() | join(', ') }}?\"
      metadata: {template: jinja}
";

#[tokio::test]
async fn an_override_can_ask_before_any_slot_changes() {
    let chat = at_the_confirmation(&[ASKS_FIRST]).await;
    let asking = chat.hears("set slot size large", &["utter_ask_confirm_correction"]).await;
    assert_eq!(asking.texts(), ["Change size?"]);
    chat.hears("set slot confirm_correction false", &["utter_left_alone", "utter_ask_confirmed"]).await;
    assert_eq!(chat.slot("size").await, "Small");
}

#[tokio::test]
async fn a_new_correction_replaces_the_one_being_asked_about() {
    let chat = at_the_confirmation(&[ASKS_FIRST]).await;
    chat.hears("set slot size large", &["utter_ask_confirm_correction"]).await;
    chat.hears("set slot quantity 4", &["utter_ask_confirm_correction"]).await;
    let turn =
        chat.hears("set slot confirm_correction true", &["utter_summary", "utter_ask_confirmed"]).await;
    assert_eq!(turn.texts()[0], "4.0 of the Small");
}

#[tokio::test]
async fn a_cancel_under_an_open_correction_cancels_the_users_flow() {
    let chat = at_the_confirmation(&[ASKS_FIRST]).await;
    chat.hears("set slot size large", &["utter_ask_confirm_correction"]).await;
    assert_eq!(
        chat.hears("cancel flow", &[CANCELLED, ANYTHING_ELSE]).await.flows("flow_cancelled"),
        ["order"]
    );
}
