//! Agents built on the official Python A2A SDK, 0.3 and 1.x, and on Google's ADK.

use serde_json::json;

use crate::support::eventually;
use crate::support::installed::{SDK_0_3, SDK_1, dealer, peer_file, python};
use crate::support::peer::Peer;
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

#[tokio::test]
#[ignore = "needs Python's google-adk"]
async fn an_adk_agent_keeps_its_thoughts_and_acts_only_on_a_yes() {
    let approval = |amount| format!("This needs your approval: refund (amount: {amount})\nShall I go ahead?");
    for executor in ["legacy", "new"] {
        let mut command = python("BATON_TEST_ADK");
        let agent = Peer::start(command.arg(peer_file("adk_refunds.py")).arg(executor)).await;
        let shop = Shop::configured(json!({"agent_card": agent.url})).await;
        let begin = async |text| shop.means(text, "start flow shop").await;

        assert_eq!(begin("price").await, ["It costs $44,050.", "done"], "{executor}");
        assert_eq!(begin("refund").await, [approval(5)], "{executor}");
        assert_eq!(shop.answer("is that ok").await[1..], [approval(5)], "{executor}");
        assert_eq!(shop.answer("no").await, ["Not refunded.", "done"], "{executor}");
        assert!(!agent.log().contains("Paid back"));
        assert_eq!(begin("refund").await, [approval(5)], "{executor}");
        assert_eq!(shop.answer("yes").await, ["Refunded 5.", "done"], "{executor}");

        assert_eq!(begin("both").await, [approval(6)], "{executor}");
        assert_eq!(shop.answer("no").await, [approval(7)], "{executor}");
        assert_eq!(shop.answer("yes").await, ["Not refunded. Refunded 7.", "done"], "{executor}");
        let log = agent.log();
        let paid: Vec<_> = log.lines().filter(|line| line.starts_with("Paid back")).collect();
        assert_eq!(paid, ["Paid back 5", "Paid back 7"]);

        assert_eq!(begin("ask").await, ["Which order?"], "{executor}");
        assert_eq!(shop.answer("The red one").await, ["The red one", "done"], "{executor}");
        assert_eq!(begin("choose").await, ["Which would you like: Card, Voucher?"], "{executor}");
        assert_eq!(shop.answer("Card").await, ["Card", "done"], "{executor}");
        assert!(!shop.trace().await.contains("floor price"));
    }
}
