//! Tasks that wait for a confirmation or a sign-in, and an ADK agent's thoughts.

use serde_json::json;

use super::*;
use crate::support::a2a_agent::{Agent, Dialect, Step, chunk, complete, working};
use crate::support::adk::{SECRET, confirm_refunds, results, thought};

#[tokio::test]
async fn a_thought_is_neither_progress_nor_a_result() {
    let agent = Agent::start(Dialect::V10, true).await;
    let artifact = Step::Artifact { id: "a", part: thought(), append: false };
    agent.then([
        Step::Parts("working", vec![thought()]),
        working("Looking"),
        artifact,
        chunk("a", "$44k"),
        complete(""),
    ]);
    let mut client = Client::of(&[&agent.url]).await;
    let result = client.call(SEND, saying("How much?")).await;
    assert_eq!(gist(&result["structuredContent"]), ("completed", "$44k"));
    assert_eq!(client.progress[0]["message"], "Looking");
    assert!(!json!([result, client.progress]).to_string().contains(SECRET));
}

#[tokio::test]
async fn a_confirmation_is_put_in_words_and_takes_only_yes_or_no() {
    for agent in Agent::of_every_kind().await {
        agent.then([confirm_refunds(&[5])]).then([confirm_refunds(&[6, 7])]).then([complete("Done.")]);
        let mut client = Client::of(&[&agent.url]).await;
        let asked = client.say("Refund it").await;
        let question = "This needs the user's approval: refund order (amount: 5)\nAnswer yes or no.";
        assert_eq!(gist(&asked), ("input-required", question));
        let answer = |text: &str| json!({"agentId": "agent_001", "taskId": asked["taskId"], "message": text});

        assert_has(&client.error(SEND, answer("yes, but only 4")).await, "only yes or no");
        assert_has(gist(&client.answer(&asked, "Yes.").await).1, "Give the 2 answers in order");
        assert_has(&client.error(SEND, answer("yes")).await, "Nothing was sent");
        assert_eq!(gist(&client.answer(&asked, "no\nyes").await), ("completed", "Done."));
        let sent = agent.messages();
        assert_eq!(results(&sent[1]), json!([["c-5", {"confirmed": true}]]));
        assert_eq!(results(&sent[2]), json!([["c-6", {"confirmed": false}], ["c-7", {"confirmed": true}]]));
    }
}

#[tokio::test]
async fn a_task_goes_on_after_a_sign_in_and_says_when_its_question_has_no_words() {
    for agent in Agent::of_every_kind().await {
        agent.then([Step::Status("auth-required", "Sign in.".into())]);
        agent.then([Step::Parts("input-required", vec![json!({"data": {"step": 2}})])]);
        let mut client = Client::of(&[&agent.url]).await;
        let asked = client.say("Buy it").await;
        assert_eq!(gist(&client.ok(GET, naming(&asked)).await), ("auth-required", "Sign in."));
        let next = client.answer(&asked, "done").await;
        assert_eq!(
            gist(&next),
            ("input-required", "The agent is waiting, and has not said in words what for.")
        );
        assert_eq!(next["data"], json!({"step": 2}));
    }
}
