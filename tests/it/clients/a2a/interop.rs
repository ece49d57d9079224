//! baton against the official Python A2A SDK, 0.3 and 1.x.

use serde_json::{Value, json};

use super::{output_of, peer_file, python};
use crate::a2a::Shop;
use crate::support::peer::Peer;
use crate::support::{Baton, eventually};

pub const SDK_0_3: &str = "BATON_TEST_A2A_0_3";
pub const SDK_1: &str = "BATON_TEST_A2A_1";

const SLOTS: &str = "
slots:
  model: {type: text, initial_value: Kia EV6, mappings: [{type: controlled}]}
  price: {type: float, mappings: [{type: controlled}]}
  zip: {type: text, mappings: [{type: controlled}]}
";

pub async fn dealer(sdk: &str, mode: &str) -> Peer {
    Peer::start(python(sdk).arg(peer_file("a2a_dealer.py")).arg(mode)).await
}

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

async fn reserves_a_car_and_cancels_another(sdk: &str) {
    for mode in ["streaming", "plain"] {
        let dealer = dealer(sdk, mode).await;
        let contract = json!({"slots": ["model"], "outputs": [
            {"slot": "price", "value": "data.price", "required": true},
            {"slot": "zip", "value": "data.zip"},
        ]});
        let setup = Shop::project(json!({"agent_card": dealer.url}), contract);
        setup.write("flows/slots.yml", SLOTS);
        let mut shop = Shop::serve(setup).await;

        assert_eq!(shop.begin().await, ["Which ZIP code?"], "{mode}");
        let replies = shop.means("My balance?", "start flow balance").await;
        assert_eq!(replies, ["balance", "resuming", "Which ZIP code?"], "{mode}");
        assert_eq!(shop.answer("94103").await, ["I have a Kia EV6.", "Reserve it?"], "{mode}");
        shop.baton.restart().await;
        assert_eq!(shop.answer("yes").await, ["Reserved.", "done"], "{mode}");
        assert_eq!(shop.slot("price").await.as_f64(), Some(31000.0));
        assert_eq!(shop.slot("zip").await, "94103");

        assert_eq!(shop.begin().await, ["Which ZIP code?"], "{mode}");
        assert_eq!(shop.means("Forget the car", "cancel flow").await, ["cancelled"], "{mode}");
        eventually("the cancellation", async || dealer.log().contains("Cancelled a task").then_some(()))
            .await;
    }
}

#[tokio::test]
#[ignore = "needs Python's a2a-sdk 0.3"]
async fn a_conversation_with_an_sdk_0_3_agent_survives_a_digression_and_a_restart() {
    reserves_a_car_and_cancels_another(SDK_0_3).await;
}

#[tokio::test]
#[ignore = "needs Python's a2a-sdk 1.x"]
async fn a_conversation_with_an_sdk_1_agent_survives_a_digression_and_a_restart() {
    reserves_a_car_and_cancels_another(SDK_1).await;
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
