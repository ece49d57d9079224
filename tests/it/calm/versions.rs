//! How the patterns differ from one Rasa version to the next.

use serde_json::json;

use super::*;
use crate::support::chat::{Chat, SENDER, Turn};

const RESUME_ONE: &str = "utter_ask_continue_interrupted_flow_confirmation";
const RESUME_WHICH: &str = "utter_ask_interrupted_flow_to_continue";
const MORE: &str = "utter_ask_continue_conversation";

async fn asked_whether_to_resume() -> Chat {
    let chat = Chat::at_version("3.14", &[PIZZERIA]).await;
    chat.hears("start flow order\nset slot size small", &["utter_ask_quantity"]).await;
    chat.hears("start flow hours", &["utter_hours", RESUME_ONE]).await;
    chat
}

async fn asked_which_to_resume() -> Chat {
    let chat = Chat::at_version("3.14", &[PIZZERIA]).await;
    chat.hears("start flow order", &["utter_ask_size"]).await;
    chat.hears("start flow book", &["utter_ask_guests"]).await;
    let turn = chat.hears("start flow hours", &["utter_hours", RESUME_WHICH]).await;
    assert_eq!(turn.pattern("pattern_continue_interrupted")["multiple_flows_interrupted"], true);
    chat
}

#[tokio::test]
async fn every_version_up_to_3_13_resumes_by_itself_and_completes_in_one_line() {
    for version in ["3.7", "3.10", "3.13"] {
        let chat = Chat::at_version(version, &[PIZZERIA]).await;
        chat.hears("start flow book", &["utter_ask_guests"]).await;
        chat.hears("start flow hours", &["utter_hours", RESUMING, "utter_ask_guests"]).await;
        chat.hears("set slot guests 2", &["utter_booked", ANYTHING_ELSE]).await;
    }
}

#[tokio::test]
async fn from_3_14_resuming_asks_first() {
    let chat = asked_whether_to_resume().await;
    let turn =
        chat.hears("set slot continue_interrupted_flow_confirmation true", &["utter_ask_quantity"]).await;
    assert!(turn.ran("action_continue_interrupted_flow"));
    assert_eq!(turn.flows("flow_resumed"), ["order"]);
    chat.hears("start flow hours", &["utter_hours", RESUME_ONE]).await;
}

#[tokio::test]
async fn declining_to_resume_cancels_the_flow() {
    let chat = asked_whether_to_resume().await;
    let turn = chat
        .hears("set slot continue_interrupted_flow_confirmation false", &[CANCELLED, ANYTHING_ELSE])
        .await;
    assert!(turn.ran("action_cancel_interrupted_flows"));
    assert_eq!(turn.flows("flow_cancelled"), ["order"]);
}

#[tokio::test]
async fn a_cancel_at_the_resume_question_cancels_the_interrupted_flow() {
    let chat = asked_whether_to_resume().await;
    assert_eq!(
        chat.hears("cancel flow", &[CANCELLED, ANYTHING_ELSE]).await.flows("flow_cancelled"),
        ["order"]
    );
}

#[tokio::test]
async fn answering_the_interrupted_flows_own_question_gets_past_the_resume_question() {
    let chat = asked_whether_to_resume().await;
    chat.hears("set slot quantity 2", &["utter_summary", "utter_ask_confirmed"]).await;
}

#[tokio::test]
async fn a_start_dismisses_the_resume_question() {
    let chat = asked_whether_to_resume().await;
    chat.hears("start flow book", &["utter_ask_guests"]).await;
    assert!(!chat.stack().await.contains(&"pattern_continue_interrupted".to_owned()));
    chat.hears("set slot guests 2", &["utter_booked", RESUME_ONE]).await;
    chat.hears("start flow order", &["utter_ask_quantity"]).await;
}

#[tokio::test]
async fn among_several_interrupted_flows_the_user_picks_one() {
    let chat = asked_which_to_resume().await;
    chat.hears("set slot interrupted_flow_to_continue order", &["utter_ask_size"]).await;
    chat.hears("cancel flow", &[CANCELLED, RESUME_ONE]).await;
    chat.hears("set slot continue_interrupted_flow_confirmation true", &["utter_ask_guests"]).await;
}

#[tokio::test]
async fn the_word_none_declines_them_all() {
    let chat = asked_which_to_resume().await;
    chat.model.says("set slot interrupted_flow_to_continue none");
    let turn = chat.send(json!({"message": "I want neither of those"})).await;
    assert_eq!(turn.flows("flow_cancelled").len(), 2, "{:?}", turn.said());
    assert!(chat.stack().await.is_empty());
}

#[tokio::test]
async fn from_3_14_starting_a_buried_flow_brings_it_to_the_top() {
    let chat = Chat::at_version("3.14", &[PIZZERIA]).await;
    chat.hears("start flow order\nset slot size small", &["utter_ask_quantity"]).await;
    chat.hears("start flow book", &["utter_ask_guests"]).await;
    assert!(chat.hears("start flow order", &["utter_ask_quantity"]).await.flows("flow_started").is_empty());
}

#[tokio::test]
async fn from_3_15_completion_asks_whether_there_is_more() {
    let chat = Chat::at_version("3.15", &[PIZZERIA]).await;
    chat.hears("start flow hours", &["utter_hours", MORE]).await;
    chat.hears("set slot continue_conversation true", &[ANYTHING_ELSE]).await;
    chat.hears("start flow hours", &["utter_hours", MORE]).await;
    chat.hears("set slot continue_conversation false", &["utter_closing_words"]).await;
}

#[tokio::test]
async fn a_new_flow_at_the_completion_question_is_followed_by_one_such_question() {
    let chat = Chat::at_version("3.15", &[PIZZERIA]).await;
    chat.hears("start flow hours", &["utter_hours", MORE]).await;
    chat.hears("start flow book", &["utter_ask_guests"]).await;
    chat.hears("set slot guests 2", &["utter_booked", MORE]).await;
    chat.hears("set slot continue_conversation true", &[ANYTHING_ELSE]).await;
    assert!(chat.stack().await.is_empty());
}

#[tokio::test]
async fn from_3_16_a_goodbye_asks_how_it_went() {
    let chat = Chat::at_version("3.16", &[PIZZERIA]).await;
    chat.hears("start flow hours", &["utter_hours", MORE]).await;
    let turn = chat
        .hears("set slot continue_conversation false", &["utter_closing_words", "utter_ask_csat_score"])
        .await;
    let buttons = &turn.of("bot").last().unwrap()["data"]["buttons"];
    chat.types(buttons[0]["payload"].as_str().unwrap(), &["utter_csat_thank_you_satisfied"]).await;
    assert!(chat.stack().await.is_empty());
}

#[tokio::test]
async fn from_3_16_the_resume_question_follows_a_knowledge_answer() {
    for (version, then) in [("3.15", "utter_ask_guests"), ("3.16", RESUME_ONE)] {
        let chat = Chat::at_version(version, &[PIZZERIA]).await;
        chat.hears("start flow book", &["utter_ask_guests"]).await;
        chat.hears("provide info", &["utter_no_knowledge_base", then]).await;
    }
}

#[tokio::test]
async fn from_3_15_clarification_has_a_cap_and_an_empty_form() {
    let all = "disambiguate flows book hours order review";
    for (version, offered, when_empty) in
        [("3.14", 4, REPHRASE), ("3.15", 3, "utter_clarification_no_options_rasa")]
    {
        let chat = Chat::at_version(version, &[PIZZERIA]).await;
        let turn = chat.hears(all, &["utter_clarification_options_rasa"]).await;
        let named =
            ["table", "hours", "pizza", "review"].iter().filter(|word| turn.texts()[0].contains(**word));
        assert_eq!(named.count(), offered, "{version}: {:?}", turn.texts());
        chat.hears("disambiguate flows juggle", &[when_empty]).await;
    }
}

#[tokio::test]
async fn up_to_3_12_small_talk_goes_through_action_trigger_chitchat() {
    let chat = Chat::at_version("3.12", &[PIZZERIA]).await;
    let turn = chat.hears("offtopic reply", &["utter_cannot_handle"]).await;
    assert!(turn.ran("action_trigger_chitchat"));
    assert_eq!(turn.pattern("pattern_cannot_handle")["reason"], "cannot_handle_chitchat");
}

#[tokio::test]
async fn a_flow_that_an_aside_links_to_leaves_one_completion_question() {
    let linking = "flows: {pattern_search: {description: Search., steps: [{link: hours}]}}";
    let chat = Chat::at_version("3.15", &[PIZZERIA, linking]).await;
    chat.hears("start flow hours", &["utter_hours", MORE]).await;
    chat.hears("provide info", &["utter_hours", MORE]).await;
    chat.hears("set slot continue_conversation false", &["utter_closing_words"]).await;
}

#[tokio::test]
async fn from_3_16_the_tracker_names_its_user_and_each_event_its_session() {
    let chat = Chat::at_version("3.16", &[PIZZERIA]).await;
    let first = chat.send(json!({"message": "/SetSlots(guests=2)", "metadata": {"user_id": "u7"}})).await;
    let second = chat.types("/session_start", &[]).await;
    let session = |turn: &Turn| turn.0.last().unwrap()["metadata"]["session_id"].clone();
    assert!(session(&first).is_string() && session(&first) != session(&second));
    assert_eq!(second.of("user").next().unwrap()["metadata"]["session_id"], session(&first));
    let tracker = chat.baton.tracker(SENDER).await;
    assert_eq!((&tracker["user_id"], &tracker["current_session_id"]), (&json!("u7"), &session(&second)));
}
