//! Interrupting, resuming, cancelling and completing.

use serde_json::json;

use super::*;
use crate::support::chat::{Chat, SENDER};

#[tokio::test]
async fn of_two_flows_in_one_message_the_first_runs_first() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow book\nstart flow review", &["utter_ask_guests"]).await;
    chat.hears("set slot guests 2", &["utter_booked", "utter_ask_comment"]).await;
    chat.hears("set slot comment fine", &["utter_thanks", ANYTHING_ELSE]).await;
}

#[tokio::test]
async fn an_answer_and_an_aside_are_both_handled_the_aside_first() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow order", &["utter_ask_size"]).await;
    chat.hears("set slot size small\nstart flow hours", &["utter_hours", RESUMING, "utter_ask_quantity"])
        .await;
}

#[tokio::test]
async fn an_interrupted_flow_resumes_at_its_question() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow order", &["utter_ask_size"]).await;
    let interrupting = chat.hears("start flow book", &["utter_ask_guests"]).await;
    assert_eq!(interrupting.flows("flow_interrupted"), ["order"]);
    let stack = chat.baton.tracker(SENDER).await["stack"].take();
    assert_eq!((&stack[0]["frame_type"], &stack[2]["frame_type"]), (&json!("regular"), &json!("interrupt")));
    assert_eq!(
        (&stack[1]["type"], &stack[1]["collect"]),
        (&json!("pattern_collect_information"), &json!("size"))
    );

    let resuming = chat.hears("set slot guests 2", &["utter_booked", RESUMING, "utter_ask_size"]).await;
    assert_eq!(resuming.flows("flow_resumed"), ["order"]);
    assert_eq!(resuming.pattern("pattern_continue_interrupted")["previous_flow_name"], "order a pizza");
}

#[tokio::test]
async fn resuming_waits_for_whatever_the_interruption_links_to() {
    let linking = "flows: {leave: {description: Leave., steps: [{action: utter_bye}, {link: review}]}}";
    let chat = Chat::start(&[PIZZERIA, linking]).await;
    chat.hears("start flow book", &["utter_ask_guests"]).await;
    chat.hears("start flow leave", &["utter_bye", "utter_ask_comment"]).await;
    chat.hears("set slot comment fine", &["utter_thanks", RESUMING, "utter_ask_guests"]).await;
}

#[tokio::test]
async fn a_cancel_ends_the_flow_resets_its_slots_and_completes() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow order\nset slot size small", &["utter_ask_quantity"]).await;
    let turn = chat.hears("cancel flow", &[CANCELLED, ANYTHING_ELSE]).await;
    assert_eq!(turn.flows("flow_cancelled"), ["order"]);
    assert_eq!(turn.pattern("pattern_cancel_flow")["canceled_name"], "order a pizza");
    assert_eq!(turn.sets("size"), json!([null]));
}

#[tokio::test]
async fn cancelling_an_interruption_returns_to_the_flow_beneath() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow order", &["utter_ask_size"]).await;
    chat.hears("start flow book", &["utter_ask_guests"]).await;
    chat.hears("cancel flow", &[CANCELLED, RESUMING, "utter_ask_size"]).await;
}

#[tokio::test]
async fn a_cancel_with_no_flow_cancels_nothing() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.model.says("cancel flow");
    let turn = chat.send(json!({"message": "stop that thing"})).await;
    assert!(turn.pattern("pattern_cancel_flow").is_null());
}

#[tokio::test]
async fn cancel_and_start_together_confirm_the_cancel_and_offer_no_resumption() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow order", &["utter_ask_size"]).await;
    chat.hears("cancel flow\nstart flow book", &[CANCELLED, "utter_ask_guests"]).await;
    chat.hears("set slot guests 2", &["utter_booked", ANYTHING_ELSE]).await;
}

#[tokio::test]
async fn completion_follows_a_flow_unless_it_opts_out_and_never_a_pattern_alone() {
    let quiet =
        "flows: {wave: {description: Wave., run_pattern_completed: false, steps: [{action: utter_wave}]}}";
    let chat = Chat::start(&[PIZZERIA, quiet]).await;
    let turn = chat.hears("start flow hours", &["utter_hours", ANYTHING_ELSE]).await;
    assert_eq!(turn.pattern("pattern_completed")["previous_flow_name"], "see opening hours");
    turn.position(json!({"event": "flow_completed", "flow_id": "pattern_completed"}));
    chat.hears("start flow wave", &["utter_wave"]).await;
    chat.hears("provide info", &["utter_no_knowledge_base"]).await;
}

#[tokio::test]
async fn an_open_flow_survives_a_new_description_but_not_new_steps() {
    let mut chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow order", &["utter_ask_size"]).await;
    chat.baton.setup.write("flows/0.yml", PIZZERIA.replace("Order pizza.", "Order some pizza."));
    chat.baton.restart().await;
    chat.hears("set slot size small", &["utter_ask_quantity"]).await;

    chat.baton.setup.write("flows/0.yml", PIZZERIA.replace("      - action: utter_summary\n", ""));
    chat.baton.restart().await;
    chat.model.says("set slot quantity 2");
    let turn = chat.send(json!({"message": "a couple of them"})).await;
    assert_eq!(turn.said()[0], "utter_inform_code_change");
    assert!(turn.ran("action_clean_stack") && chat.stack().await.is_empty());
    chat.hears("start flow order", &["utter_ask_size"]).await;
}

#[tokio::test]
async fn applying_the_stack_events_in_order_gives_the_stack() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow order\nset slot size small", &["utter_ask_quantity"]).await;
    chat.hears("start flow hours", &["utter_hours", RESUMING, "utter_ask_quantity"]).await;
    chat.hears("start flow book", &["utter_ask_guests"]).await;
    let mut stack = Vec::new();
    for event in chat.baton.events(SENDER, "stack").await {
        let patch: Vec<serde_json::Value> = serde_json::from_str(event["update"].as_str().unwrap()).unwrap();
        for change in patch {
            let index: usize = change["path"].as_str().unwrap()[1..].parse().unwrap();
            match change["op"].as_str().unwrap() {
                "add" => stack.insert(index, change["value"].clone()),
                "replace" => stack[index] = change["value"].clone(),
                _ => drop(stack.remove(index)),
            }
        }
    }
    assert_eq!(stack.len(), 4);
    assert_eq!(json!(stack), chat.baton.tracker(SENDER).await["stack"]);
}

#[tokio::test]
async fn every_turn_ends_in_one_action_listen() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow hours", &["utter_hours", ANYTHING_ELSE]).await;
    let asking = chat.hears("start flow book", &["utter_ask_guests"]).await;
    let done = chat.hears("set slot guests 2", &["utter_booked", ANYTHING_ELSE]).await;
    for turn in [asking, done] {
        let actions: Vec<_> = turn.of("action").map(|action| &action["name"]).collect();
        assert_eq!(actions.iter().position(|name| *name == "action_listen"), Some(actions.len() - 1));
    }
    assert_eq!(chat.baton.tracker(SENDER).await["latest_action_name"], "action_listen");
}
