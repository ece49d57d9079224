//! Tasks that fail, connections that break, and answers that never come.

use serde_json::json;

use crate::support::a2a_agent::*;
use crate::support::action_server::{HALF_EMOJI, NAN};
use crate::support::eventually;
use crate::support::shop::{SENDER, Shop};

#[tokio::test]
async fn each_way_of_not_completing_has_its_own_reason_and_its_task_is_not_reused() {
    for agent in Agent::of_every_kind().await {
        let shop = Shop::with(&agent).await;
        for (state, reply) in [
            ("failed", "failed: failed"),
            ("rejected", "failed: rejected"),
            ("canceled", "failed: cancelled"),
            ("unknown", "unknown"),
        ] {
            agent.then([Step::Status(state, "Out of stock".into())]);
            assert_eq!(shop.begin().await, [reply]);
        }
        assert!(agent.messages().iter().all(|message| message["taskId"].is_null()));
        assert!(shop.trace().await.contains("failed: Out of stock"));
    }
}

#[tokio::test]
async fn the_request_after_a_failed_task_stays_in_its_context() {
    let agent = Agent::start(Dialect::V10, true).await;
    agent.then([Step::Status("rejected", String::new())]).then([complete("Sold.")]);
    let shop = Shop::with(&agent).await;
    assert_eq!(shop.begin().await, ["failed: rejected"]);
    assert_eq!(shop.begin().await, ["Sold.", "done"]);
    assert_eq!(agent.messages()[1]["contextId"], "context-1");
}

#[tokio::test]
async fn only_a_clear_refusal_is_a_failure() {
    let rpc_error = r#"{"jsonrpc": "2.0", "id": 1, "error": {"code": -32603, "message": "Oops"}}"#;
    for streaming in [false, true] {
        let agent = Agent::start(Dialect::V03, streaming).await;
        let shop = Shop::with(&agent).await;
        for (status, body, reply) in [
            (401, "", "failed: unauthorized"),
            (429, "", "failed: rejected"),
            (400, rpc_error, "failed: failed"),
            (200, rpc_error, "failed: failed"),
            (500, rpc_error, "unknown"),
            (500, "Traceback", "unknown"),
            (503, "", "unknown"),
            (504, "", "unknown"),
            (200, "<html>", "unknown"),
            (200, r#"{"jsonrpc": "2.0", "id": 1, "result": 7}"#, "unknown"),
        ] {
            agent.then([Step::Http(status, body.into())]);
            assert_eq!(shop.begin().await, [reply], "{status} {body}");
        }
    }
}

#[tokio::test]
async fn a_reply_past_the_size_limit_is_unknown_and_the_next_turn_works() {
    let agent = Agent::start(Dialect::V10, true).await;
    agent.then([complete(&"x".repeat(300_000))]).then([complete("Sold.")]);
    let shop = Shop::with(&agent).await;
    assert_eq!(shop.begin().await, ["unknown"]);
    assert_eq!(shop.begin().await, ["Sold.", "done"]);
}

#[tokio::test]
async fn a_dropped_stream_is_taken_up_again_without_resending() {
    for dialect in [Dialect::V03, Dialect::V10] {
        let agent = Agent::start(dialect, true).await;
        let (before, after) = ([artifact("a", "A "), Step::Disconnect], [chunk("a", "Kia."), complete("")]);
        agent.then(before.into_iter().chain([chunk("a", "red "), Step::Hold]).chain(after));
        let shop = Shop::with(&agent).await;
        let (replies, ()) = tokio::join!(shop.begin(), async {
            agent.wait_for(&["subscribe"], 1).await;
            agent.release();
        });
        assert_eq!(replies, ["A red Kia.", "done"]);
        assert_eq!(agent.messages().len(), 1);
    }
}

#[tokio::test]
async fn polling_takes_over_when_resubscribing_is_refused_or_hangs() {
    for hangs in [false, true] {
        let agent = Agent::start(Dialect::V03, true).await;
        agent.then([working(""), Step::Disconnect, Step::Hold, complete("Sold.")]);
        agent.set().refused.insert("subscribe", -32004);
        agent.set().ignored.extend(hangs.then_some("subscribe"));
        let shop = Shop::with(&agent).await;
        let (replies, ()) = tokio::join!(shop.begin(), async {
            agent.wait_for(&["subscribe"], 1).await;
            agent.release();
        });
        assert_eq!(replies, ["Sold.", "done"]);
        assert_eq!(agent.messages().len(), 1);
    }
}

#[tokio::test]
async fn a_lost_reply_to_an_answer_is_fetched_and_the_old_question_is_not_mistaken_for_it() {
    let forgetful = Agent::of_every_kind().await.into_iter().inspect(|agent| agent.set().no_history = true);
    for agent in Agent::of_every_kind().await.into_iter().chain(forgetful) {
        agent.then([ask("Where?")]).then([Step::Disconnect, Step::Hold, ask("When?")]);
        let shop = Shop::with(&agent).await;
        shop.begin().await;
        let fetches = agent.requests(&["get"]).len();
        let (replies, ()) = tokio::join!(shop.answer("In Oslo"), async {
            agent.wait_for(&["get"], fetches + 2).await;
            agent.release();
        });
        assert_eq!(replies, ["When?"]);
        assert_eq!(agent.messages().len(), 2);
    }
}

#[tokio::test]
async fn an_answer_that_may_be_in_hand_is_unknown_and_its_question_is_not_put_again() {
    let agent = Agent::start(Dialect::V03, false).await;
    agent.set().no_history = true;
    agent.then([ask("Buy it?")]).then([Step::Disconnect, Step::Hold]);
    let shop = Shop::configured(json!({"agent_card": agent.url, "max_polling_time": 2})).await;
    assert_eq!(shop.begin().await, ["Buy it?"]);
    assert_eq!(shop.answer("Buy").await, ["unknown"]);
    assert_eq!(agent.messages().len(), 2);
}

#[tokio::test]
async fn a_first_message_that_gets_no_answer_is_unknown_and_is_not_resent() {
    for streaming in [false, true] {
        let agent = Agent::start(Dialect::V10, streaming).await;
        agent.then([Step::Ignore]);
        let setup = Shop::project(json!({"agent_card": "card.json", "timeout": 1}), json!({}));
        setup.write("card.json", agent.set().card.to_string());
        assert_eq!(Shop::serve(setup).await.begin().await, ["unknown"]);
        agent.wait_for(&["send", "stream"], 1).await;
        assert_eq!(agent.messages().len(), 1);
    }
}

#[tokio::test]
async fn a_task_that_works_past_its_time_is_unknown() {
    for streaming in [false, true] {
        let agent = Agent::start(Dialect::V03, streaming).await;
        agent.then([working("Searching"), Step::Hold]);
        let shop = Shop::configured(json!({"agent_card": agent.url, "max_polling_time": 0.3})).await;
        assert_eq!(shop.begin().await, ["unknown"]);
        assert!(shop.trace().await.contains("task-2"));
    }
}

#[tokio::test]
async fn the_user_is_told_of_a_forgotten_task_and_its_id_is_dropped() {
    for agent in Agent::of_every_kind().await {
        agent.then([ask("Where?")]).then([complete("Sold.")]);
        let shop = Shop::with(&agent).await;
        shop.begin().await;
        agent.set().tasks.clear();
        assert_eq!(shop.answer("In Oslo").await, ["lost", "failed: gone"]);
        assert_eq!(shop.begin().await, ["Sold.", "done"]);
        assert!(agent.messages()[2]["taskId"].is_null());
    }
}

#[tokio::test]
async fn a_task_that_ended_while_the_user_was_away_counts_as_gone() {
    for (dialect, state) in [(Dialect::V03, "canceled"), (Dialect::V10, "TASK_STATE_CANCELED")] {
        let agent = Agent::start(dialect, true).await;
        agent.then([ask("Where?")]);
        let shop = Shop::with(&agent).await;
        shop.begin().await;
        agent.set().tasks.get_mut("task-2").unwrap()["status"] = json!({"state": state});
        assert_eq!(shop.answer("In Oslo").await, ["lost", "failed: gone"]);
    }
}

#[tokio::test]
async fn a_task_in_hand_when_baton_is_killed_is_fetched_after_the_restart() {
    let agent = Agent::start(Dialect::V10, true).await;
    agent.then([ask("Where?")]).then([working("Searching"), Step::Hold, complete("Sold.")]);
    let mut shop = Shop::with(&agent).await;
    shop.begin().await;
    shop.means_in_background("In Oslo", "continue agent");
    agent.wait_for(&["stream"], 2).await;
    shop.baton.restart().await;
    agent.release();

    let finished = async || Some(shop.baton.messages(SENDER).await).filter(|texts| texts.len() == 3);
    assert_eq!(eventually("the turn to be finished", finished).await, ["Where?", "Sold.", "done"]);
    assert_eq!(agent.messages().len(), 2);
}

#[tokio::test]
async fn a_new_task_survives_a_kill_once_the_agent_has_named_it() {
    let agent = Agent::start(Dialect::V03, false).await;
    agent.then([working("Searching"), Step::Hold, ask("Where?")]).then([complete("Sold.")]);
    let mut shop = Shop::with(&agent).await;
    shop.means_in_background("I want a car", "start flow shop");
    // One commit is for the message, and the next for its task.
    shop.baton.wait_for_metric("baton_commits_total 2").await;
    shop.baton.restart().await;
    agent.release();

    eventually("the question", async || (shop.baton.messages(SENDER).await == ["Where?"]).then_some(()))
        .await;
    assert_eq!(shop.answer("In Oslo").await, ["Sold.", "done"]);
    assert_eq!(agent.messages().len(), 2);
}

#[tokio::test]
async fn nan_and_half_an_emoji_fail_no_task() {
    for agent in Agent::of_every_kind().await {
        agent.then([data(json!({"price": NAN})), complete(&format!("Sold {HALF_EMOJI}"))]);
        assert_eq!(Shop::with(&agent).await.begin().await, ["Sold \u{fffd}", "done"]);
    }
}

#[tokio::test]
async fn a_task_that_cannot_be_fetched_after_it_was_accepted_is_unknown() {
    let agent = Agent::start(Dialect::V03, false).await;
    let shop = Shop::with(&agent).await;
    for code in [-32001, -32601] {
        agent.then([working("Paying")]).set().refused.insert("get", code);
        assert_eq!(shop.begin().await, ["unknown"], "{code}");
    }
}

#[tokio::test]
async fn an_error_after_the_work_began_is_unknown_and_nothing_is_resent() {
    let agent = Agent::start(Dialect::V10, true).await;
    let shop = Shop::with(&agent).await;
    for code in [-32603, -32601] {
        agent.then([working("Paying"), Step::Raise(code)]);
        assert_eq!(shop.begin().await, ["unknown"], "{code}");
    }
    assert_eq!(agent.messages().len(), 2);
}

#[tokio::test]
async fn a_task_that_is_forgotten_while_baton_is_down_is_unknown() {
    let agent = Agent::start(Dialect::V10, true).await;
    agent.then([ask("Buy it?")]).then([Step::Ignore]);
    let mut shop = Shop::with(&agent).await;
    shop.begin().await;
    shop.means_in_background("Buy", "continue agent");
    agent.wait_for(&["stream"], 2).await;
    agent.set().tasks.clear();
    shop.baton.restart().await;

    let finished = async || Some(shop.baton.messages(SENDER).await).filter(|texts| texts.len() > 1);
    assert_eq!(eventually("the turn to be finished", finished).await, ["Buy it?", "unknown"]);
}

#[tokio::test]
async fn a_question_is_not_put_again_while_the_agent_has_yet_to_record_its_answer() {
    let agent = Agent::start(Dialect::V03, false).await;
    agent.then([ask("Buy it?")]).then([Step::Http(504, String::new())]);
    let shop = Shop::configured(json!({"agent_card": agent.url, "max_polling_time": 2})).await;
    assert_eq!(shop.begin().await, ["Buy it?"]);
    assert_eq!(shop.answer("Buy").await, ["unknown"]);
}
