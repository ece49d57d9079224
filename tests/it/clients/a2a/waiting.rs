//! What the user can do while an agent waits for an answer.

use serde_json::json;

use crate::support::a2a_agent::*;
use crate::support::baton::json_of;
use crate::support::shop::{SENDER, Shop, add_agent};

const MORE_FLOWS: &str = r#"
flows:
  insure:
    description: Insure a car.
    steps: [{call: insurer}]
"#;

/// A shop whose dealer has asked "Where?", and which has an insurer too.
async fn waiting_shop() -> (Shop, Agent, Agent) {
    let (dealer, insurer) = (Agent::start(Dialect::V10, true).await, Agent::start(Dialect::V03, false).await);
    let setup = Shop::project(json!({"agent_card": dealer.url}), json!({}));
    setup.write("flows/more.yml", MORE_FLOWS);
    add_agent(&setup, "insurer", json!({"agent_card": insurer.url}), json!({}));
    dealer.then([artifact("a", "Two in stock."), ask("Where?")]);
    (Shop::serve(setup).await, dealer, insurer)
}

async fn finishes_the_first_task(shop: &Shop, dealer: &Agent) {
    dealer.then([complete("Sold.")]);
    assert_eq!(shop.answer("In Oslo").await, ["Sold.", "done"]);
    let sent = dealer.messages();
    assert_eq!(sent.len(), 2);
    assert_eq!((&sent[1]["taskId"], &sent[1]["contextId"]), (&json!("task-2"), &json!("context-1")));
}

#[tokio::test]
async fn a_digression_into_another_agent_keeps_both_tasks_even_across_a_restart() {
    let (mut shop, dealer, insurer) = waiting_shop().await;
    insurer.then([ask("Your age?")]).then([complete("Insured.")]);
    shop.begin().await;
    assert_eq!(shop.means("And insurance?", "start flow insure").await, ["Your age?"]);
    shop.baton.restart().await;
    assert_eq!(shop.answer("I am forty").await, ["Insured.", "resuming", "Where?"]);
    assert_eq!(insurer.messages()[1]["taskId"], "task-2");
    finishes_the_first_task(&shop, &dealer).await;
}

#[tokio::test]
async fn cancelling_sends_one_cancel_and_frees_the_user_whatever_comes_back() {
    for confirms in [true, false] {
        let (shop, dealer, _) = waiting_shop().await;
        dealer.set().refused.extend((!confirms).then_some(("cancel", -32002)));
        shop.begin().await;
        assert_eq!(shop.means("Forget the car", "cancel flow").await, ["cancelled"]);
        let cancels = dealer.requests(&["cancel"]);
        assert_eq!((cancels.len(), &cancels[0].params["id"]), (1, &json!("task-2")));
        assert!(shop.trace().await.contains(&format!("\"confirmed\":{confirms}")));

        dealer.then([complete("Sold.")]);
        assert_eq!(shop.begin().await, ["Sold.", "done"]);
        assert!(dealer.messages()[1]["taskId"].is_null());
    }
}

#[tokio::test]
async fn a_task_that_turns_out_to_have_completed_is_owned_up_to_and_listed() {
    let (shop, dealer, _) = waiting_shop().await;
    shop.begin().await;
    dealer.set().refused.insert("cancel", -32002);
    dealer.set().tasks.get_mut("task-2").unwrap()["status"]["state"] = json!("completed");
    assert!(shop.means("Forget the car", "cancel flow").await[0].contains("had already been completed"));
    let listed = json_of(shop.baton.get("/unknown_outcomes")).await;
    assert!(listed[0]["reason"].as_str().unwrap().contains("`task-2` had already completed"), "{listed}");
}

#[tokio::test]
async fn cancelling_a_digression_leaves_the_task_beneath_it_alone() {
    let (shop, dealer, insurer) = waiting_shop().await;
    insurer.then([ask("Your age?")]);
    shop.begin().await;
    shop.means("And insurance?", "start flow insure").await;
    assert_eq!(shop.means("Forget insurance", "cancel flow").await, ["cancelled", "resuming", "Where?"]);
    assert_eq!((insurer.requests(&["cancel"]).len(), dealer.requests(&["cancel"]).len()), (1, 0));
    finishes_the_first_task(&shop, &dealer).await;
}

#[tokio::test]
async fn restarting_the_conversation_cancels_the_task_and_leaves_its_context() {
    let (shop, dealer, _) = waiting_shop().await;
    shop.begin().await;
    shop.baton.say(SENDER, "/restart").await;
    assert_eq!(dealer.requests(&["cancel"]).len(), 1);
    dealer.then([complete("Sold.")]);
    shop.begin().await;
    assert!(dealer.messages()[1]["contextId"].is_null());
}

#[tokio::test]
async fn without_a_model_the_agent_gets_every_message_but_a_cancel_or_another_flow() {
    let dealer = Agent::start(Dialect::V03, true).await;
    dealer.then([ask("Where?")]).then([ask("When?")]);
    let baton = Shop::project(json!({"agent_card": dealer.url}), json!({})).start().await;
    assert_eq!(baton.say(SENDER, "buy a car").await, ["Where?"]);
    assert_eq!(baton.say(SENDER, "tell my account's balance").await, ["balance", "resuming", "Where?"]);
    assert_eq!(baton.say(SENDER, "somewhere near Oslo").await, ["When?"]);
    assert_eq!(baton.say(SENDER, "never mind").await, ["cancelled"]);
    assert_eq!((dealer.messages().len(), dealer.requests(&["cancel"]).len()), (2, 1));
}
