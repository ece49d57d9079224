//! One baton project handing work to another.

use futures::StreamExt;
use serde_json::json;

use crate::support::Baton;
use crate::support::a2a_agent::{Agent, Dialect, Step, ask, working};
use crate::support::a2a_caller::Caller;
use crate::support::baton::json_of;
use crate::support::shop::Shop;

const GARAGE: &str = r#"
flows:
  reserve:
    description: Reserve a car.
    examples: [I want a car]
    steps: [{collect: model}, {collect: zip}, {collect: sure}, {action: utter_reserved}]
slots:
  model: {type: text}
  zip: {type: text}
  sure: {type: bool}
  price: {type: float, initial_value: 31000, mappings: [{type: controlled}]}
responses:
  utter_ask_model: [{text: "Which model?"}]
  utter_ask_zip: [{text: "Which ZIP code?"}]
  utter_ask_sure: [{text: "Reserve the {model}?"}]
  utter_reserved: [{text: "Yours for {{ price | int }}.", metadata: {template: jinja}}]
"#;

const SLOTS: &str = "
slots:
  model: {type: text, initial_value: Kia EV6, mappings: [{type: controlled}]}
  price: {type: float, mappings: [{type: controlled}]}
";

#[tokio::test]
async fn a_project_delegates_to_another_through_a_digression_a_restart_and_a_cancel() {
    let garage = Baton::project(&[("flows/garage.yml", GARAGE)]).env("BATON_TOKEN", "operator").start().await;
    let contract =
        json!({"slots": ["model"], "outputs": [{"slot": "price", "value": "data.price", "required": true}]});
    let setup = Shop::project(json!({"agent_card": garage.url}), contract);
    setup.write("flows/slots.yml", SLOTS);
    let mut shop = Shop::serve(setup).await;

    assert_eq!(shop.begin().await, ["Which ZIP code?"]);
    assert_eq!(
        shop.means("My balance?", "start flow balance").await,
        ["balance", "resuming", "Which ZIP code?"]
    );
    assert_eq!(shop.answer("94103").await, ["Reserve the Kia EV6?"]);
    shop.baton.restart().await;
    assert_eq!(shop.answer("yes").await, ["Yours for 31000.", "done"]);
    assert_eq!(shop.slot("price").await.as_f64(), Some(31000.0));

    assert_eq!(shop.begin().await, ["Which ZIP code?"]);
    assert_eq!(shop.means("Forget the car", "cancel flow").await, ["cancelled"]);
    let operator = Caller::of(&garage).with_token("operator");
    let page = json_of(operator.request("ListTasks", json!({}))).await;
    let tasks = page["result"]["tasks"].as_array().unwrap();
    assert_eq!(
        tasks.iter().map(|task| operator.standing(task)).collect::<Vec<_>>(),
        ["canceled", "completed"]
    );
    assert_eq!(tasks[0]["contextId"], tasks[1]["contextId"]);
}

#[tokio::test]
async fn an_inner_agents_progress_reaches_the_caller_and_the_callers_cancel_reaches_the_agent() {
    let agent = Agent::start(Dialect::V10, true).await;
    agent.then([working("Searching"), Step::Hold, ask("Where?")]);
    let baton = Shop::project(json!({"agent_card": agent.url}), json!({})).start().await;
    let caller = Caller::of(&baton);
    let message = caller.message("Buy a car", json!({"contextId": "mine"}));
    let mut events = caller.listen("stream", json!({"message": message})).await;
    assert_eq!(events.next().await.unwrap(), "task working");
    assert_eq!(events.next().await.unwrap(), "status working Searching");
    agent.release();
    assert_eq!(events.collect::<Vec<_>>().await, ["status input-required Where?"]);

    let task = caller.send(&message).await.unwrap();
    assert_eq!(caller.standing(&caller.cancel(&task).await.unwrap()), "canceled");
    assert_eq!(agent.requests(&["cancel"]).len(), 1);
}
