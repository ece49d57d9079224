//! Ace as an agent, called by the official Python A2A SDK, 0.3 and 1.x.

use serde_json::Value;

use crate::support::Baton;
use crate::support::installed::{SDK_0_3, SDK_1, output_of, peer_file, python};

async fn finances_a_car_with_ace_and_cancels_another(sdk: &str) {
    let ace = Baton::demo().start().await;
    let figures = r#"{"down_payment": 5000, "loan_term": 60, "annual_income": 90000}"#;
    let lines =
        ["What's a good electric car?", "Find one near me", "What's its safety rating?", "94103", "yes"];
    let more = ["Can I finance it?", figures, "yes", "Find one near me", "CANCEL"];
    for mode in ["streaming", "plain", "polling"] {
        let mut customer = python(sdk);
        customer.arg(peer_file("a2a_customer.py")).args([&ace.url, mode]).args(lines).args(more);
        let tasks: Vec<Value> = serde_json::from_str(&output_of(customer).await).unwrap();
        let state = |task: &Value| {
            task["status"]["state"].as_str().unwrap().to_lowercase().replace("task_state_", "")
        };
        assert_eq!(
            tasks.iter().map(state).collect::<Vec<_>>().join(" ").replace(['-', '_'], ""),
            "completed inputrequired inputrequired inputrequired completed inputrequired inputrequired completed \
             inputrequired canceled",
            "{mode}"
        );
        assert_eq!(tasks[1]["id"], tasks[4]["id"]);
        let results = &tasks[7]["artifacts"][1]["parts"][0]["data"];
        assert!(
            results["application_reference"].is_string() && results["annual_income"].is_null(),
            "{results}"
        );
    }
}

#[tokio::test]
#[ignore = "needs Python's a2a-sdk 0.3"]
async fn an_sdk_0_3_client_finishes_a_conversation_with_ace() {
    finances_a_car_with_ace_and_cancels_another(SDK_0_3).await;
}

#[tokio::test]
#[ignore = "needs Python's a2a-sdk 1.x"]
async fn an_sdk_1_client_finishes_a_conversation_with_ace() {
    finances_a_car_with_ace_and_cancels_another(SDK_1).await;
}
