//! Which of a message's commands are obeyed.

use serde_json::json;

use super::*;
use crate::support::chat::Chat;

const CLARIFY: &str = "utter_clarification_options_rasa";

#[tokio::test]
async fn an_empty_or_over_long_message_is_an_error_and_the_model_is_not_asked() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.types(" ", &["utter_user_input_empty_error_rasa"]).await;
    let turn = chat.types(&"a".repeat(421), &["utter_user_input_too_long_error_rasa"]).await;
    assert_eq!(turn.pattern("pattern_internal_error")["info"]["max_characters"], 420);
    assert!(chat.model.requests().is_empty());
}

#[tokio::test]
async fn output_with_no_command_cannot_be_handled_and_the_question_is_repeated() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow book", &["utter_ask_guests"]).await;
    chat.hears("I am not sure what they want.", &[REPHRASE, "utter_ask_guests"]).await;
}

#[tokio::test]
async fn starting_a_flow_that_is_unknown_or_already_active_is_dropped() {
    let chat = Chat::start(&[PIZZERIA]).await;
    let first =
        chat.hears("start flow juggle\nstart flow order\nstart flow order", &["utter_ask_size"]).await;
    assert_eq!(first.flows("flow_started"), ["order"]);
    let again = chat.hears("start flow order\nset slot size small", &["utter_ask_quantity"]).await;
    assert!(again.flows("flow_started").is_empty());
}

#[tokio::test]
async fn a_pattern_cannot_be_started_by_name() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow pattern_human_handoff", &[REPHRASE]).await;
}

#[tokio::test]
async fn setting_a_slot_to_the_value_that_it_has_is_no_correction() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow order\nset slot quantity 2", &["utter_ask_size"]).await;
    let turn = chat
        .hears("set slot quantity 2\nset slot size small", &["utter_summary", "utter_ask_confirmed"])
        .await;
    assert_eq!(turn.sets("quantity"), json!([]));
}

#[tokio::test]
async fn setting_an_undeclared_slot_cannot_be_handled() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow book", &["utter_ask_guests"]).await;
    chat.hears("set slot shoe_size 9", &[REPHRASE, "utter_ask_guests"]).await;
}

#[tokio::test]
async fn a_slot_that_no_open_flow_collects_is_left_alone() {
    let chat = Chat::start(&[PIZZERIA]).await;
    let turn = chat.hears("start flow book\nset slot comment lovely", &["utter_ask_guests"]).await;
    assert_eq!(turn.sets("comment"), json!([]));
}

#[tokio::test]
async fn a_slot_of_an_interrupted_flow_can_be_filled() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow order", &["utter_ask_size"]).await;
    chat.hears("start flow book", &["utter_ask_guests"]).await;
    chat.hears("set slot size small\nset slot guests 2", &["utter_booked", RESUMING, "utter_ask_quantity"])
        .await;
}

#[tokio::test]
async fn clarify_options_are_checked_and_sorted() {
    let chat = Chat::start(&[PIZZERIA]).await;
    let turn = chat.hears("disambiguate flows order juggle book", &[CLARIFY]).await;
    assert_eq!(turn.pattern("pattern_clarification")["names"], json!(["book a table", "order a pizza"]));
    assert!(turn.texts()[0].contains("book a table or order a pizza"), "{:?}", turn.texts());
}

#[tokio::test]
async fn clarify_with_one_option_starts_it_and_beside_another_command_is_dropped() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("disambiguate flows book juggle", &["utter_ask_guests"]).await;
    chat.hears("disambiguate flows order review\nset slot guests 2", &["utter_booked", ANYTHING_ELSE]).await;
}

#[tokio::test]
async fn repeated_small_talk_is_answered_once() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("offtopic reply\nofftopic reply", &["utter_cannot_handle"]).await;
}

#[tokio::test]
async fn all_three_syntaxes_can_be_mixed() {
    let chat = Chat::start(&[PIZZERIA]).await;
    let commands = "1. StartFlow(order)\n- set slot size \"small\"\nsearch and reply";
    chat.hears(commands, &["utter_no_knowledge_base", "utter_ask_quantity"]).await;
}

#[tokio::test]
async fn several_starts_can_be_made_a_choice_while_no_flow_is_active() {
    let chat = Chat::serve(Chat::project(&[PIZZERIA]).env("CLARIFY_ON_MULTIPLE_START_FLOWS", "True")).await;
    let turn = chat.hears("start flow order\nstart flow book", &[CLARIFY]).await;
    assert_eq!(turn.pattern("pattern_clarification")["names"], json!(["book a table", "order a pizza"]));
    chat.hears("start flow review", &["utter_ask_comment"]).await;
    chat.hears("start flow order\nstart flow book", &["utter_ask_size"]).await;
}
