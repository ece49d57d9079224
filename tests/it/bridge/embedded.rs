//! Projects that run inside the bridge.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tokio::sync::Semaphore;

use super::{CANCEL, Client, GET, SEND, assert_has, gist, naming, pizzeria};
use crate::support::eventually;
use crate::support::mcp_server::{McpServer, NEW, ToolAnswer};
use crate::support::model::{Completion, Model};

#[tokio::test]
async fn a_projects_task_takes_two_answers_and_outlives_the_bridge() {
    let setup = pizzeria();
    let mut client = Client::start(&setup, &["pizzeria"]).await;
    let first = client.say("I want to order a pizza").await;
    assert_eq!(gist(&first), ("input-required", "Which size?"));
    let second = client.answer(&first, "large").await;
    assert_eq!(gist(&second), ("input-required", "How many?"));
    client.hang_up().await;

    let mut client = Client::start(&setup, &["pizzeria"]).await;
    assert_eq!(client.ok(GET, naming(&first)).await, second);
    let last = client.answer(&second, "two").await;
    assert_eq!((&last["status"], &last["taskId"]), (&json!("completed"), &first["taskId"]));
    assert_has(gist(&last).1, "Ordered large pizzas.");
    assert_eq!(last["data"]["size"], "large");

    let late = json!({"agentId": "agent_001", "taskId": first["taskId"], "message": "three"});
    assert_has(&client.error(SEND, late).await, "-32004");
}

#[tokio::test]
async fn data_fills_a_projects_slots_and_its_task_can_be_cancelled() {
    let mut client = Client::start(&pizzeria(), &["pizzeria"]).await;
    let order = json!({"agentId": "agent_001", "message": "order a pizza", "data": {"size": "small"}});
    let report = client.ok(SEND, order).await;
    assert_eq!(gist(&report), ("input-required", "How many?"));
    assert_eq!(client.ok(CANCEL, naming(&report)).await["status"], "canceled");
}

#[tokio::test]
async fn a_projects_long_work_sends_progress_and_returns_working() {
    let (oven, ready) = (McpServer::start(NEW).await, Arc::new(Semaphore::new(0)));
    let gate = ready.clone();
    oven.tool("bake", move |call| {
        let gate = gate.clone();
        async move {
            call.progress("Baking");
            gate.acquire().await.unwrap().forget();
            ToolAnswer::text("done")
        }
    });
    let setup = pizzeria();
    setup.write("pizzeria/endpoints.yml", oven.endpoints("oven", ""));
    let steps = json!([{"call": "bake", "mcp_server": "oven", "mapping": {}}, {"action": "utter_baked"}]);
    let flow = json!({
        "flows": {"bake": {"description": "Bake bread.", "steps": steps}},
        "responses": {"utter_baked": [{"text": "Baked."}]},
    });
    setup.write("pizzeria/flows/bake.yml", flow.to_string());
    let mut client = Client::start(&setup, &["--wait", "3", "pizzeria"]).await;

    let report = client.say("/bake").await;
    assert_eq!(report["status"], "working");
    assert_eq!(client.ok(GET, naming(&report)).await["status"], "working");
    assert!(client.progress.iter().any(|notice| notice["message"] == "Baking"), "{:?}", client.progress);
    ready.add_permits(1);
    let done = client.outcome(&report).await;
    assert_eq!(done["status"], "completed");
    assert_has(gist(&done).1, "Baked.");
}

#[tokio::test]
async fn a_project_can_be_bridged_while_it_is_served() {
    let served = pizzeria().args(&["pizzeria"]).start().await;
    let mut client = Client::start(&served.setup, &[&served.url, "pizzeria"]).await;
    for agent in ["agent_001", "agent_002"] {
        let report = client.ok(SEND, json!({"agentId": agent, "message": "order a pizza"})).await;
        assert_eq!(gist(&report), ("input-required", "Which size?"));
    }
}

#[tokio::test]
async fn a_project_does_not_show_its_question_while_a_model_reads_the_answer() {
    let model = Model::start().await;
    model.says("start flow order_pizza");
    model.otherwise(Completion::text("set slot size large").after(Duration::from_secs(5)));
    let args = ["--wait", "1", "--model-url", model.url(), "--model", "scripted", "pizzeria"];
    let mut client = Client::start(&pizzeria(), &args).await;
    let asked = client.say("I could eat").await;
    let asked = client.outcome(&asked).await;
    assert_eq!(gist(&asked), ("input-required", "Which size?"));

    let requests = model.requests().len();
    let answer = json!({"agentId": "agent_001", "taskId": asked["taskId"], "message": "whatever feeds six"});
    client.start_call(SEND, answer).await;
    eventually("the model to be asked", async || (model.requests().len() > requests).then_some(())).await;
    assert_ne!(gist(&client.ok(GET, naming(&asked)).await).1, "Which size?");
}
