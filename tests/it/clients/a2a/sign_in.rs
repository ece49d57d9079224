//! Tasks that wait for the user to sign in.

use serde_json::json;

use crate::support::a2a_agent::*;
use crate::support::adk::{confirm_refunds, open_call};
use crate::support::shop::{SENDER, Shop};

const LINK: &str = "Sign in at https://id.example/a";

fn sign_in() -> Step {
    Step::Status("auth-required", LINK.into())
}

#[tokio::test]
async fn the_link_is_shown_and_the_task_goes_on_afterwards() {
    for agent in Agent::of_every_kind().await {
        agent
            .then([sign_in()])
            .then([Step::Status("auth-required", String::new())])
            .then([complete("Sold.")]);
        let mut shop = Shop::with(&agent).await;
        assert_eq!(shop.begin().await, [LINK]);
        assert_eq!(shop.means("My balance?", "start flow balance").await, ["balance", "resuming", LINK]);
        assert!(shop.answer("done").await[0].starts_with("I'm still waiting for you to sign in"));
        shop.baton.restart().await;
        assert_eq!(shop.answer("done").await, ["Sold.", "done"]);
        assert_eq!(agent.messages()[2]["taskId"], "task-2");
        assert!(agent.requests(&["cancel"]).is_empty());
    }
}

#[tokio::test]
async fn a_task_that_went_on_by_itself_is_sent_nothing() {
    let unseen = "This needs your approval: refund order (amount: 5)\nShall I go ahead?";
    for (next, replies) in [(complete("Sold."), vec!["Sold.", "done"]), (confirm_refunds(&[5]), vec![unseen])]
    {
        let agent = Agent::start(Dialect::V10, true).await;
        agent.then([sign_in()]);
        let shop = Shop::with(&agent).await;
        assert_eq!(shop.begin().await, [LINK]);
        agent.apply("task-2", next);
        assert_eq!(shop.answer("yes").await, replies);
        assert_eq!(agent.messages().len(), 1);
    }
}

#[tokio::test]
async fn a_task_that_keeps_waiting_without_a_word_shows_its_link_again() {
    let agent = Agent::start(Dialect::V10, true).await;
    agent.then([sign_in()]).then([Step::Hold]);
    let shop = Shop::configured(json!({"agent_card": agent.url, "max_polling_time": 0.2})).await;
    assert_eq!(shop.begin().await, [LINK]);
    assert_eq!(shop.answer("done").await, [LINK]);
}

#[tokio::test]
async fn declining_cancels_the_task() {
    let agent = Agent::start(Dialect::V03, true).await;
    let link_as_data = json!({"data": {"provider": "bank", "url": "https://id.example/a"}});
    agent.then([Step::Parts("auth-required", vec![link_as_data])]);
    let shop = Shop::with(&agent).await;
    assert_eq!(shop.begin().await, ["https://id.example/a"]);
    let asked = shop.baton.events(SENDER, "bot").await;
    assert_eq!(asked[0]["data"]["buttons"][1], json!({"title": "Decline", "payload": "decline"}));
    assert_eq!(shop.answer("Decline").await, ["Okay, I won't do that.", "failed: declined"]);
    agent.wait_for(&["cancel"], 1).await;
    assert_eq!(agent.messages().len(), 1);
}

#[tokio::test]
async fn a_request_that_gives_the_user_nothing_to_do_fails_the_step() {
    let agent = Agent::start(Dialect::V10, true).await;
    let shop = Shop::with(&agent).await;
    let credential = open_call("a", "adk_request_credential", json!({"authConfig": {}}));
    for (count, parts) in (1..).zip([vec![], vec![credential]]) {
        agent.then([Step::Parts("auth-required", parts)]);
        assert_eq!(shop.begin().await, ["failed: auth_required"]);
        agent.wait_for(&["cancel"], count).await;
    }
}

#[tokio::test]
async fn a_flow_with_a_branch_for_it_signs_the_user_in_its_own_way() {
    let agent = Agent::start(Dialect::V10, false).await;
    let setup = Shop::project(json!({"agent_card": agent.url}), json!({}));
    let branches =
        "[{if: context.error_kind = 'auth_required', then: [{action: utter_failed, next: END}]}, else: END]";
    let flows = format!(
        "flows:
  direct: {{description: Direct., steps: [{{call: dealer, irreversible: true, on_error: {branches}}}]}}
  outer: {{description: Outer., steps: [{{call: inner, on_error: {branches}}}]}}
  inner: {{description: Inner., steps: [call: dealer]}}"
    );
    setup.write("flows/own.yml", flows);
    let shop = Shop::serve(setup).await;
    for (count, flow) in (1..).zip(["direct", "outer"]) {
        agent.then([sign_in()]);
        assert_eq!(shop.means("Go", &format!("start flow {flow}")).await, ["failed: auth_required"]);
        agent.wait_for(&["cancel"], count).await;
    }
}
