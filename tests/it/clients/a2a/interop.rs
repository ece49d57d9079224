//! Agents built on the official Python A2A SDK, 0.3 and 1.x.

use serde_json::json;

use crate::support::eventually;
use crate::support::installed::{SDK_0_3, SDK_1, dealer};
use crate::support::shop::Shop;

const SLOTS: &str = "
slots:
  model: {type: text, initial_value: Kia EV6, mappings: [{type: controlled}]}
  price: {type: float, mappings: [{type: controlled}]}
  zip: {type: text, mappings: [{type: controlled}]}
";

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
