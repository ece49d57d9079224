//! Messages that start with a slash.

use serde_json::json;

use super::*;
use crate::support::chat::Chat;

#[tokio::test]
async fn set_slots_takes_several_pairs_and_words_for_null_and_skips_the_model() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow order", &["utter_ask_size"]).await;
    chat.types("/SetSlots(size=large, quantity=2)", &["utter_summary", "utter_ask_confirmed"]).await;
    chat.types("/SetSlots(quantity=None)", &[CORRECTED, "utter_ask_quantity"]).await;
    assert_eq!(chat.model.requests().len(), 1);
}

#[tokio::test]
async fn set_slots_reaches_a_flow_that_could_start() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.types("/SetSlots(guests=4)", &[]).await;
    chat.hears("start flow book", &["utter_booked", ANYTHING_ELSE]).await;
}

#[tokio::test]
async fn a_malformed_set_slots_or_one_with_eleven_pairs_sets_nothing() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow book", &["utter_ask_guests"]).await;
    let eleven = format!("/SetSlots({})", ["guests=2"; 11].join(", "));
    for payload in ["/SetSlots(guests)", "/SetSlots(guests=(2))", "/SetSlots(guests=2", &eleven] {
        assert_eq!(chat.types(payload, &[REPHRASE, "utter_ask_guests"]).await.sets("guests"), json!([]));
    }
}

#[tokio::test]
async fn an_unknown_intent_is_text_for_the_model() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.model.says("start flow book");
    chat.types("/a_table_please", &["utter_ask_guests"]).await;
    let prompt = chat.model.last_request().prompt();
    assert!(prompt.contains("a_table_please") && !prompt.contains("/a_table_please"), "{prompt}");
}

#[tokio::test]
async fn an_intent_starts_a_subroutine_or_a_projects_own_pattern_but_obeys_a_real_guard() {
    let triggers = "
intents: [wave, bow, enter]
flows:
  wave: {description: Wave., if: false, nlu_trigger: [{intent: wave}], steps: [{action: utter_wave}]}
  pattern_bow: {description: Bow., nlu_trigger: [{intent: bow}], steps: [{action: utter_bow}]}
  enter: {description: Enter., if: slots.confirmed, nlu_trigger: [{intent: enter}], steps: [{action: utter_in}]}
";
    let chat = Chat::start(&[PIZZERIA, triggers]).await;
    chat.types("/wave", &["utter_wave", ANYTHING_ELSE]).await;
    chat.types("/bow", &["utter_bow"]).await;
    chat.types("/enter", &[REPHRASE]).await;
}

#[tokio::test]
async fn an_intent_that_only_a_mapping_names_fills_its_slot() {
    let mapped = "
flows:
  fit: {description: Fit., steps: [{collect: fit}, {action: utter_fitted}]}
slots:
  fit: {type: text, mappings: [{type: from_entity, entity: fit, intent: inform}]}
";
    let chat = Chat::start(&[mapped]).await;
    chat.hears("start flow fit", &["utter_ask_fit"]).await;
    let turn = chat.types(r#"/inform{"fit": "m"}"#, &["utter_fitted", ANYTHING_ELSE]).await;
    assert_eq!(turn.sets("fit")[0], "m");
}
