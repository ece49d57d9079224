//! What an agent is told, and what it may set.

use serde_json::{Value, json};

use crate::support::a2a_agent::*;
use crate::support::shop::Shop;

const PROFILE: &str = include_str!("../../../../src/engine/tests/projects/profile.yml");

/// A shop whose user has given a city, a nickname and a sensitive income.
async fn profiled(contract: Value) -> (Shop, Agent) {
    let agent = Agent::start(Dialect::V10, true).await;
    let setup = Shop::project(json!({"agent_card": agent.url}), contract);
    setup.write("flows/profile.yml", PROFILE);
    let shop = Shop::serve(setup).await;
    shop.means("I'm Zorro of Oslo", "start flow profile\nset slot city Oslo\nset slot nickname Zorro").await;
    shop.means("I earn about 973219 a year", "set slot income 973219").await;
    shop.means("I earn about 73219 a year", "set slot income 73219").await;
    (shop, agent)
}

fn car_outputs() -> Value {
    json!({"outputs": [
        {"slot": "model", "value": "data.model"},
        {"slot": "price", "value": "data.price", "required": true},
    ]})
}

#[tokio::test]
async fn under_a_contract_only_the_named_slots_and_the_agents_own_turns_go_out() {
    let (shop, agent) = profiled(json!({"slots": ["city", "zip"]})).await;
    agent.then([complete("Sold.")]);
    shop.begin().await;
    let sent = &agent.messages()[0];
    assert_eq!(sent["parts"], json!([{"text": "I want a car"}, {"data": {"city": "Oslo"}}]));
    let request = format!("{:?}", agent.requests(&["stream"]));
    assert!(!request.contains("Zorro") && !request.contains("73219"), "{request}");

    let trace = shop.trace().await;
    assert!(
        trace.contains(sent["messageId"].as_str().unwrap()) && trace.contains(r#""data":{"city":"Oslo"}"#)
    );
}

#[tokio::test]
async fn without_a_contract_everything_goes_out_but_what_is_sensitive() {
    let (shop, agent) = profiled(Value::Null).await;
    agent.then([complete("Sold.")]);
    shop.begin().await;
    let sent = &agent.messages()[0];
    assert_eq!(sent["parts"][1]["data"], json!({"city": "Oslo", "nickname": "Zorro"}));
    assert!(sent["metadata"]["conversation_history"].as_str().unwrap().contains("I'm Zorro of Oslo"));
    assert!(!sent.to_string().contains("73219"), "{sent}");
}

#[tokio::test]
async fn a_sensitive_slot_goes_out_only_by_name_and_stays_out_of_transcripts_and_logs() {
    let (shop, agent) = profiled(json!({"slots": ["income"], "transcript": "all"})).await;
    agent.then([Step::Status("failed", String::new())]);
    shop.begin().await;
    let sent = &agent.messages()[0];
    assert_eq!(sent["parts"][1]["data"]["income"].as_f64(), Some(73219.0));
    let transcript = sent["metadata"]["conversation_history"].as_str().unwrap();
    assert!(transcript.contains("Zorro") && !transcript.contains("73219"), "{transcript}");
    assert!(!shop.baton.log().contains("73219"));
}

#[tokio::test]
async fn the_message_that_starts_an_agent_is_withheld_if_it_gave_a_sensitive_value() {
    let (shop, agent) = profiled(json!({})).await;
    agent.then([complete("Sold.")]);
    shop.means("A car, and I now earn 88311", "start flow shop\nset slot income 88311").await;
    assert!(!agent.messages()[0].to_string().contains("88311"));
}

#[tokio::test]
async fn outputs_are_converted_to_their_slots_types_and_outlive_the_flow() {
    let mut contract = car_outputs();
    contract["outputs"].as_array_mut().unwrap().push(json!({"slot": "zip", "value": "data.zip"}));
    let (shop, agent) = profiled(contract).await;
    agent.then([
        data(json!({"model": "Kia", "price": "31000", "zip": 94103.0, "city": "Rome"})),
        complete(""),
    ]);
    assert_eq!(shop.begin().await, ["done"]);
    assert_eq!(shop.slot("price").await.as_f64(), Some(31000.0));
    assert_eq!(
        [shop.slot("model").await, shop.slot("zip").await, shop.slot("city").await],
        ["Kia", "94103", "Oslo"]
    );
}

#[tokio::test]
async fn text_that_is_json_stands_in_for_a_data_part() {
    let (shop, agent) = profiled(car_outputs()).await;
    agent.then([artifact("a", r#"{"model": "Kia", "price": 31000}"#), complete("")]);
    shop.begin().await;
    assert_eq!(shop.slot("model").await, "Kia");
}

#[tokio::test]
async fn a_missing_or_mistyped_output_takes_the_error_branch_and_sets_nothing() {
    let (shop, agent) = profiled(car_outputs()).await;
    for result in [json!({"model": "Kia"}), json!({"model": "Kia", "price": "a lot"}), json!([1, 2])] {
        agent.then([data(result), complete("Sold.")]);
        assert_eq!(shop.begin().await, ["failed: malformed"]);
        assert_eq!(shop.slot("model").await, Value::Null);
    }
}

#[tokio::test]
async fn outputs_apply_at_a_question_and_an_earlier_turns_data_still_counts_at_the_end() {
    for agent in Agent::of_every_kind().await {
        let setup = Shop::project(json!({"agent_card": agent.url}), car_outputs());
        setup.write("flows/profile.yml", PROFILE);
        let shop = Shop::serve(setup).await;
        agent.then([ask("Where?")]).then([data(json!({"model": "Kia", "price": 31000})), ask("This one?")]);
        assert_eq!(shop.begin().await, ["Where?"]);
        assert_eq!(shop.answer("In Oslo").await, ["This one?"]);
        assert_eq!(shop.slot("model").await, "Kia");
        agent.then([complete("Sold.")]);
        assert_eq!(shop.answer("That one").await, ["Sold.", "done"]);
    }
}

#[tokio::test]
async fn a_waiting_task_that_was_given_a_discarded_value_is_cancelled_and_begun_again() {
    let (shop, agent) = profiled(json!({"slots": ["model"]})).await;
    let event = json!({"event": "slot", "name": "model", "value": "Kia"});
    shop.baton
        .post("/conversations/ada/tracker/events", &event)
        .send()
        .await
        .unwrap()
        .error_for_status()
        .unwrap();
    agent.then([ask("A Kia where?")]).then([ask("Which model?")]);
    shop.begin().await;
    assert_eq!(shop.means("I have moved", "start flow move").await.last().unwrap(), "Which model?");
    assert_eq!(agent.requests(&["cancel"]).len(), 1);
    let second = &agent.messages()[1];
    assert!(second["taskId"].is_null() && !second.to_string().contains("Kia"), "{second}");
}
