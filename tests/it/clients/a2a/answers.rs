//! What the user sees of an agent's replies, in both versions, streamed or not.

use serde_json::json;

use crate::support::a2a_agent::*;
use crate::support::shop::{SENDER, Shop};

#[tokio::test]
async fn an_answer_continues_the_task_and_a_later_request_only_the_context() {
    for agent in Agent::of_every_kind().await {
        agent
            .then([ask("Where?")])
            .then([ask("When?")])
            .then([complete("Booked.")])
            .then([complete("Again.")]);
        let shop = Shop::with(&agent).await;
        assert_eq!(shop.begin().await, ["Where?"]);
        assert_eq!(shop.answer("In Oslo").await, ["When?"]);
        assert_eq!(shop.answer("On Monday").await, ["Booked.", "done"]);
        assert_eq!(shop.begin().await, ["Again.", "done"]);

        let sent = agent.messages();
        let ids: Vec<_> = sent.iter().map(|it| (it["taskId"].as_str(), it["contextId"].as_str())).collect();
        let (task, context) = (Some("task-2"), Some("context-1"));
        assert_eq!(ids, [(None, None), (task, context), (task, context), (None, context)]);
        assert_eq!(sent[1]["parts"][0]["text"], "In Oslo");
        assert_ne!(sent[1]["messageId"], sent[2]["messageId"]);
    }
}

#[tokio::test]
async fn the_answer_is_shown_once_wherever_the_agent_puts_it() {
    for agent in Agent::of_every_kind().await {
        let shop = Shop::with(&agent).await;
        for steps in [
            vec![complete("A Kia.")],
            vec![artifact("a", "A Kia."), complete("")],
            vec![working("A Kia."), complete("")],
            vec![working("A Kia."), artifact("a", "A Kia.\n"), artifact("b", "A Kia."), complete("A Kia.")],
            vec![artifact("a", "A "), artifact("b", "Kia."), complete("A Kia.")],
        ] {
            agent.then(steps.clone());
            assert_eq!(shop.begin().await, ["A Kia.", "done"], "{steps:?}");
        }
    }
}

#[tokio::test]
async fn chunks_are_joined_and_a_replacement_drops_its_draft() {
    for agent in Agent::of_every_kind().await {
        let (first, second) =
            ([artifact("a", "Hy"), artifact("b", "Draft")], [chunk("a", "un"), chunk("a", "dai")]);
        agent.then(first.into_iter().chain(second).chain([artifact("b", "Final"), complete("")]));
        assert_eq!(Shop::with(&agent).await.begin().await, ["Hyundai", "Final", "done"]);
    }
}

#[tokio::test]
async fn a_partial_result_comes_before_the_question_and_is_not_shown_again() {
    for agent in Agent::of_every_kind().await {
        agent.then([artifact("list", "Two in stock."), artifact("price", "$1"), ask("Which?")]);
        agent.then([chunk("list", " One is red."), artifact("price", "$100"), ask("Sure?")]);
        agent.then([complete("Sold.")]);
        let shop = Shop::with(&agent).await;
        assert_eq!(shop.begin().await, ["Two in stock.", "$1", "Which?"]);
        assert_eq!(shop.answer("Any in red?").await, ["One is red.", "$100", "Sure?"]);
        assert_eq!(shop.answer("Quite sure").await, ["Sold.", "done"]);
    }
}

#[tokio::test]
async fn progress_arrives_while_the_agent_works_and_stays_out_of_the_reply() {
    for agent in Agent::of_every_kind().await {
        agent.then([working("Searching"), Step::Hold, artifact("a", "A Kia."), complete("")]);
        let shop = Shop::with(&agent).await;
        let live = shop.baton.get(&format!("/conversations/{SENDER}/messages"));
        let mut live = live.header("accept", "text/event-stream").send().await.unwrap();
        let (replies, ()) = tokio::join!(shop.begin(), async {
            let mut heard = String::new();
            while !heard.contains("Searching") {
                heard += &String::from_utf8_lossy(&live.chunk().await.unwrap().unwrap());
            }
            assert!(heard.contains("event: progress"), "{heard}");
            agent.release();
        });
        assert_eq!(replies, ["A Kia.", "done"]);
    }
}

#[tokio::test]
async fn a_bare_message_keeps_the_floor_and_the_context_without_a_task() {
    for agent in Agent::of_every_kind().await {
        agent.then([Step::Say("Hello.".into())]).then([complete("Sold.")]);
        let shop = Shop::with(&agent).await;
        assert_eq!(shop.begin().await, ["Hello."]);
        assert_eq!(shop.answer("A Kia, please").await, ["Sold.", "done"]);
        let second = &agent.messages()[1];
        assert_eq!((second["taskId"].as_str(), second["contextId"].as_str()), (None, Some("chat")));
    }
}

#[tokio::test]
async fn a_file_is_shown_as_its_address_or_its_name() {
    let agent = Agent::start(Dialect::V10, true).await;
    let file = |id, part| Step::Artifact { id, part, append: false };
    agent.then([
        file("a", json!({"url": "https://example.com/quote.pdf", "filename": "Quote"})),
        file("b", json!({"raw": "aGVsbG8=", "filename": "photo.png"})),
        complete(""),
    ]);
    let replies = Shop::with(&agent).await.begin().await;
    assert_eq!(replies, ["Quote: https://example.com/quote.pdf", "[photo.png]", "done"]);
}

#[tokio::test]
async fn an_agent_whose_card_wrongly_promises_streaming_is_asked_plainly() {
    let agent = Agent::start(Dialect::V03, true).await;
    agent.then([complete("Sold.")]).set().refused.insert("stream", -32601);
    assert_eq!(Shop::with(&agent).await.begin().await, ["Sold.", "done"]);
}
