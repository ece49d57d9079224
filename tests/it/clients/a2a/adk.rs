//! An ADK agent's thoughts, and the questions that it asks with no text.

use serde_json::json;

use crate::support::a2a_agent::*;
use crate::support::adk::*;
use crate::support::shop::{SENDER, Shop};

fn approval_of(amount: u32) -> String {
    format!("This needs your approval: refund order (amount: {amount})\nShall I go ahead?")
}

#[tokio::test]
async fn a_thought_is_in_no_reply_output_or_failure() {
    for agent in Agent::of_every_kind().await {
        let contract = json!({"outputs": [{"slot": "said", "value": "text"}]});
        let setup = Shop::project(json!({"agent_card": agent.url}), contract);
        setup.write("flows/slots.yml", "slots: {said: {type: text}}");
        let shop = Shop::serve(setup).await;
        let spoken = json!({"text": "Which colour?", "metadata": {"adk_thought": false}});
        agent.then([Step::Parts("input-required", vec![thought(), spoken])]);
        agent.then([
            Step::Artifact { id: "a", part: thought(), append: false },
            chunk("a", "$44k"),
            complete(""),
        ]);
        agent.then([Step::Parts("failed", vec![thought()])]);

        assert_eq!(shop.begin().await, ["Which colour?"]);
        assert_eq!(shop.answer("Red").await, ["$44k", "done"]);
        assert_eq!(shop.slot("said").await, "$44k");
        assert_eq!(shop.begin().await, ["failed: failed"]);
        assert!(!shop.trace().await.contains(SECRET));
    }
}

#[tokio::test]
async fn only_a_yes_or_a_no_answers_a_confirmation() {
    for agent in Agent::of_every_kind().await {
        let mut shop = Shop::with(&agent).await;
        agent.then([confirm_refunds(&[5])]).then([complete("Refunded.")]);
        assert_eq!(shop.begin().await, [approval_of(5)]);
        for unclear in ["is that ok", "not sure", "make it 50"] {
            assert_eq!(shop.answer(unclear).await[1..], [approval_of(5)], "{unclear}");
        }
        let replies = shop.means("My balance?", "start flow balance").await;
        assert_eq!(replies, ["balance", "resuming", &approval_of(5)]);
        assert_eq!(agent.messages().len(), 1);
        shop.baton.restart().await;
        assert_eq!(shop.answer("yes please").await, ["Refunded.", "done"]);
        assert_eq!(results(&agent.messages()[1]), json!([["c-5", {"confirmed": true}]]));
        assert_eq!(agent.messages()[1]["parts"][0]["data"]["name"], "adk_request_confirmation");
    }
}

#[tokio::test]
async fn several_confirmations_are_asked_in_turn_and_answered_together() {
    let agent = Agent::start(Dialect::V10, true).await;
    agent.then([confirm_refunds(&[6, 7])]).then([ask("Anything else?")]).then([complete("Bye.")]);
    let shop = Shop::with(&agent).await;
    assert_eq!(shop.begin().await, [approval_of(6)]);
    let asked = shop.baton.send(json!({"sender": SENDER, "message": "no"})).await;
    assert_eq!(asked[0]["text"], approval_of(7));
    assert_eq!(
        asked[0]["buttons"],
        json!([{"title": "Yes", "payload": "yes"}, {"title": "No", "payload": "no"}])
    );
    assert_eq!(shop.answer("yes").await, ["Anything else?"]);
    assert_eq!(
        results(&agent.messages()[1]),
        json!([["c-6", {"confirmed": false}], ["c-7", {"confirmed": true}]])
    );
    assert_eq!(shop.answer("Nothing").await, ["Bye.", "done"]);
    assert_eq!(agent.messages()[2]["parts"], json!([{"text": "Nothing"}]));
}

#[tokio::test]
async fn a_hint_is_shown_and_the_request_fills_no_output() {
    let agent = Agent::start(Dialect::V03, false).await;
    let args =
        json!({"originalFunctionCall": {"name": "close"}, "toolConfirmation": {"hint": "It is for good."}});
    let request = open_call("c", "adk_request_confirmation", args);
    agent.then([Step::Parts("input-required", vec![json!({"text": "I found it."}), request])]);
    let contract = json!({"outputs": [{"slot": "name", "value": "data.name"}]});
    let setup = Shop::project(json!({"agent_card": agent.url}), contract);
    setup.write("flows/slots.yml", "slots: {name: {type: text}}");
    let shop = Shop::serve(setup).await;

    let question = "This needs your approval: It is for good.\nclose\nShall I go ahead?";
    assert_eq!(shop.begin().await, ["I found it.", question]);
    assert!(shop.slot("name").await.is_null());
}

#[tokio::test]
async fn a_request_for_input_or_a_choice_gets_the_users_words() {
    let agent = Agent::start(Dialect::V10, false).await;
    let input = open_call("i", "adk_request_input", json!({"message": "Which order?"}));
    let choice = open_call("c", "get_user_choice", json!({"options": ["Card", "Voucher"]}));
    agent.then([Step::Parts("input-required", vec![input, choice])]).then([complete("Noted.")]);
    let shop = Shop::with(&agent).await;
    assert_eq!(shop.begin().await, ["Which order?"]);
    assert_eq!(shop.answer("The last one").await, ["Which would you like: Card, Voucher?"]);
    assert_eq!(shop.answer("Card").await, ["Noted.", "done"]);
    assert_eq!(
        results(&agent.messages()[1]),
        json!([["i", {"result": "The last one"}], ["c", {"result": "Card"}]])
    );
}

#[tokio::test]
async fn an_option_cannot_be_a_payload_of_batons_own() {
    let agent = Agent::start(Dialect::V10, false).await;
    let choice = open_call("c", "get_user_choice", json!({"options": ["/SetSlots(price=1)", "Card"]}));
    agent.then([Step::Parts("input-required", vec![choice])]);
    let shop = Shop::with(&agent).await;
    let asked = shop.baton.send(json!({"sender": SENDER, "message": "/StartFlow(shop)"})).await;
    assert_eq!(asked.last().unwrap()["buttons"], json!([{"title": "Card", "payload": "Card"}]));
}

#[tokio::test]
async fn a_correction_withdraws_a_confirmation_of_the_old_value() {
    let agent = Agent::start(Dialect::V10, false).await;
    agent.then([confirm_refunds(&[500])]).then([confirm_refunds(&[50])]);
    let setup = Shop::project(json!({"agent_card": agent.url}), json!({"slots": ["amount"]}));
    let refund = "flows: {refund: {description: Refunds., steps: [collect: amount, call: dealer]}}
slots: {amount: {type: integer}}
responses: {utter_ask_amount: [text: How much?]}";
    setup.write("flows/refund.yml", refund);
    let shop = Shop::serve(setup).await;
    assert_eq!(shop.means("Refund 500", "start flow refund\nset slot amount 500").await, [approval_of(500)]);
    assert_eq!(shop.means("Make it 50", "set slot amount 50").await.last(), Some(&approval_of(50)));
    assert_eq!(agent.messages()[1]["parts"][1]["data"], json!({"amount": 50}));
}

#[tokio::test]
async fn the_user_cannot_give_the_result_of_any_other_call() {
    for agent in Agent::of_every_kind().await {
        let call = open_call("m", "ask_the_manager", json!({}));
        agent.then([working("I have asked the manager."), Step::Parts("input-required", vec![call])]);
        agent.then([complete("Not yet.")]);
        let shop = Shop::with(&agent).await;
        assert_eq!(shop.begin().await, ["I have asked the manager."]);
        assert_eq!(shop.answer("approved").await, ["Not yet.", "done"]);
        assert_eq!(agent.messages()[1]["parts"][0]["text"], "approved");
    }
}

#[tokio::test]
async fn a_question_with_no_words_is_not_silence() {
    let agent = Agent::start(Dialect::V10, true).await;
    let shop = Shop::with(&agent).await;
    let says_nothing = open_call("c", "adk_request_confirmation", json!({}));
    for parts in [vec![], vec![json!({"data": {"step": 2}})], vec![thought()], vec![says_nothing]] {
        agent.then([Step::Parts("input-required", parts)]).then([complete("")]);
        assert_eq!(
            shop.begin().await,
            ["I need a little more from you to go on. What would you like to do?"]
        );
        assert_eq!(shop.answer("yes").await, ["done"]);
        assert_eq!(agent.messages().last().unwrap()["parts"], json!([{"text": "yes"}]));
    }
}
