//! The built-in patterns that all versions share, and replacing them.

use serde_json::json;

use super::*;
use crate::support::chat::Chat;

#[tokio::test]
async fn each_aside_gets_its_patterns_reply_and_then_the_open_question() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow book", &["utter_ask_guests"]).await;
    for (command, pattern, reply) in [
        ("offtopic reply", "pattern_chitchat", "utter_cannot_handle"),
        ("provide info", "pattern_search", "utter_no_knowledge_base"),
        ("skip question", "pattern_skip_question", "utter_skip_question_answer"),
        ("hand over", "pattern_human_handoff", "utter_human_handoff_not_available"),
        ("disambiguate flows order review", "pattern_clarification", "utter_clarification_options_rasa"),
    ] {
        let turn = chat.hears(command, &[reply, "utter_ask_guests"]).await;
        turn.position(json!({"event": "flow_started", "flow_id": pattern}));
    }
}

#[tokio::test]
async fn repeating_resends_the_last_turn_and_asks_no_question_twice() {
    let chat = Chat::start(&[PIZZERIA]).await;
    let replies = ["utter_summary", "utter_ask_confirmed"];
    let first = chat.hears("start flow order\nset slot size small\nset slot quantity 2", &replies).await;
    assert_eq!(chat.hears("repeat message", &replies).await.texts(), first.texts());
    chat.hears("set slot confirmed true", &["utter_ordered", ANYTHING_ELSE]).await;
}

#[tokio::test]
async fn silence_first_repeats_then_checks_and_then_hangs_up() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow book", &["utter_ask_guests"]).await;
    chat.types("/silence_timeout", &["utter_ask_guests"]).await;
    let second = chat.send(json!({"message": "/silence_timeout"})).await;
    assert_eq!(second.said()[0], "utter_ask_still_there");
    let third = chat.send(json!({"message": "/silence_timeout"})).await;
    assert_eq!(third.said(), ["utter_inform_hangup"]);
    assert!(third.ran("action_hangup"));
}

#[tokio::test]
async fn restart_wipes_flows_and_slots_and_says_so_if_the_project_has_the_words() {
    let chat = Chat::start(&[PIZZERIA, "responses: {utter_restart: [{text: Starting over.}]}"]).await;
    chat.hears("start flow order\nset slot size small", &["utter_ask_quantity"]).await;
    let turn = chat.types("/restart", &["utter_restart"]).await;
    assert!(turn.ran("action_restart") && turn.of("restart").count() == 1);
    assert!(chat.stack().await.is_empty());
    chat.hears("start flow order", &["utter_ask_size"]).await;
}

#[tokio::test]
async fn restart_keeps_who_the_caller_is_and_the_channels_metadata() {
    let chat = Chat::at_version("3.16", &[PIZZERIA]).await;
    let metadata = json!({"user_id": "ada-7", "room": "lobby"});
    chat.model.says("start flow order\nset slot size small");
    chat.send(json!({"message": "a small pizza", "metadata": metadata})).await;
    assert_eq!(chat.types("/restart", &[]).await.of("restart").count(), 1);

    let tracker = chat.baton.tracker(crate::support::chat::SENDER).await;
    assert_eq!(tracker["slots"]["size"], json!(null));
    assert_eq!(tracker["slots"]["session_started_metadata"], metadata);
    assert_eq!(tracker["user_id"], "ada-7");
}

#[tokio::test]
async fn a_replaced_pattern_can_read_its_context_and_link_to_a_flow() {
    let replaced = "
flows:
  pattern_cancel_flow:
    description: Cancel, then ask why.
    steps: [{action: utter_dropping}, {action: action_cancel_flow}, {link: review}]
responses:
  utter_dropping: [{text: 'Dropping {{ context.canceled_name }}.', metadata: {template: jinja}}]
";
    let chat = Chat::start(&[PIZZERIA, replaced]).await;
    chat.hears("start flow book", &["utter_ask_guests"]).await;
    let turn = chat.hears("cancel flow", &["utter_dropping", "utter_ask_comment"]).await;
    assert_eq!(turn.texts()[0], "Dropping book a table.");
    chat.hears("set slot comment slow", &["utter_thanks", ANYTHING_ELSE]).await;
}

#[tokio::test]
async fn the_collect_pattern_can_be_replaced_and_skips_computed_names_that_match_nothing() {
    let replaced = r#"
flows:
  pattern_collect_information:
    description: Clear the throat before each question.
    steps:
      - {id: check, action: action_run_slot_rejections}
      - action: validate_{{context.collect}}
        next:
          - {if: "slots.{{context.collect}} is not null", then: END}
          - else: ask
      - {id: ask, action: utter_ahem}
      - action: "{{context.utter}}"
      - action: "{{context.collect_action}}"
      - {action: action_listen, next: check}
"#;
    let chat = Chat::start(&[PIZZERIA, replaced]).await;
    chat.hears("start flow order\nset slot size small", &["utter_ahem", "utter_ask_quantity"]).await;
    chat.hears("set slot quantity 30", &["utter_too_many", "utter_ahem", "utter_ask_quantity"]).await;
}

#[tokio::test]
async fn listing_a_default_action_replaces_it() {
    let chat = Chat::start(&[PIZZERIA, "actions: [action_clarify_flows]"]).await;
    chat.actions.returns("action_clarify_flows", json!([]), json!([{"text": "Hmm."}]));
    chat.hears("disambiguate flows order book", &["Hmm.", "utter_clarification_options_rasa"]).await;
    let stack = &chat.actions.runs("action_clarify_flows")[0].body["tracker"]["stack"];
    assert_eq!(stack[0]["names"], json!(["book a table", "order a pizza"]));
}

#[tokio::test]
async fn action_reset_routing_spares_only_the_slots_shared_for_coexistence() {
    let mixed = "
flows:
  pattern_completed: {description: Hand back., steps: [{action: action_reset_routing}]}
slots:
  member: {type: text, shared_for_coexistence: true}
  coupon: {type: text}
";
    let chat = Chat::start(&[PIZZERIA, mixed]).await;
    let set = |name| json!({"event": "slot", "name": name, "value": "gold"});
    chat.post(json!([set("member"), set("coupon")])).await;
    chat.hears("start flow hours", &["utter_hours"]).await;
    assert_eq!((chat.slot("member").await, chat.slot("coupon").await), (json!("gold"), json!(null)));
}

#[tokio::test]
async fn a_search_that_finds_nothing_cannot_be_handled() {
    let search = "flows: {pattern_search: {description: Search., steps: [{action: action_trigger_search}]}}";
    let chat = Chat::start(&[PIZZERIA, search]).await;
    let turn = chat.hears("provide info", &["utter_no_relevant_answer_found"]).await;
    assert_eq!(turn.pattern("pattern_cannot_handle")["reason"], "cannot_handle_no_relevant_answer");
}
