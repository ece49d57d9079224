//! The AG-UI channel, through the official @ag-ui/client.

use std::process::Stdio;

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};

use crate::support::a2a_agent::{Agent, Dialect, Step, artifact, chunk, complete, working};
use crate::support::adviser::with_agent;
use crate::support::installed::NODE_MODULES;
use crate::support::{Baton, TIMEOUT};

struct Client {
    node: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

async fn start() -> (Agent, Baton, Client) {
    let agent = Agent::start(Dialect::V10, true).await;
    let baton = with_agent(&agent, json!({})).start().await;
    let mut node = Command::new("node")
        .args(["tests/it/channels/agui/client.cjs", &format!("{}/ag-ui", baton.url)])
        .env("NODE_PATH", NODE_MODULES)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .unwrap();
    (agent, baton, Client { lines: BufReader::new(node.stdout.take().unwrap()).lines(), node })
}

impl Client {
    async fn run(&mut self, run: Value) {
        self.node.stdin.as_mut().unwrap().write_all(format!("{run}\n").as_bytes()).await.unwrap();
    }

    /// The thread, at the next stage that the client reports.
    async fn at(&mut self, stage: &str) -> Vec<Value> {
        let line = tokio::time::timeout(TIMEOUT, self.lines.next_line()).await.unwrap().unwrap().unwrap();
        let (name, thread): (String, Value) = serde_json::from_str(&line).unwrap();
        assert_eq!(name, stage, "{thread}");
        serde_json::from_value(thread).unwrap()
    }

    /// What follows the message in the thread.
    async fn say(&mut self, content: &str) -> Value {
        self.run(json!({"content": content})).await;
        self.at("finished").await.rsplit(|message| message[0] == "user").next().unwrap().into()
    }
}

#[tokio::test]
#[ignore = "needs Node with @ag-ui/client"]
async fn a_question_has_buttons_and_lets_the_user_digress() {
    let (_agent, _baton, mut client) = start().await;
    let question = json!(["assistant", "Which drink?"]);
    let buttons =
        json!(["baton.buttons", {"buttons": [{"title": "Tea", "payload": "/SetSlots(drink=tea)"}]}]);
    assert_eq!(client.say("/order").await, json!([question, buttons]));
    let digression = json!([
        ["assistant", "Here it is."],
        ["baton.custom", {"custom": ["tea", "coffee"]}],
        ["baton.image", {"image": "menu.png"}],
        ["assistant", "Back to it."],
        question,
        buttons,
    ]);
    assert_eq!(client.say("/menu").await, digression);
    assert_eq!(client.say("/SetSlots(drink=tea)").await, json!([["assistant", "One tea."]]));
}

#[tokio::test]
#[ignore = "needs Node with @ag-ui/client"]
async fn a_reply_is_seen_while_it_is_written_and_a_second_run_neither_calls_nor_says_it_twice() {
    let (agent, _baton, mut client) = start().await;
    agent.then([
        artifact("a", "Try "),
        working("Looking"),
        chunk("a", "the"),
        Step::Hold,
        chunk("a", " Kia."),
        complete(""),
    ]);
    client.run(json!({"content": "/ask", "watch": "Try the"})).await;
    client.at("writing").await;
    agent.release();
    let thread = [json!(["user", "/ask"]), json!(["assistant", "Try the Kia."])];
    assert_eq!(client.at("finished").await, thread);

    client.run(json!({})).await;
    assert_eq!(client.at("finished").await, thread);
    assert_eq!(agent.messages().len(), 1);
}

#[tokio::test]
#[ignore = "needs Node with @ag-ui/client"]
async fn dropped_words_leave_the_thread_and_nothing_else_does() {
    let (agent, _baton, mut client) = start().await;
    client.run(json!({"content": "/menu"})).await;
    let mut thread = client.at("finished").await;
    agent.then([artifact("a", "Try the"), Step::Status("failed", String::new())]);
    client.run(json!({"content": "/ask"})).await;
    thread.extend([json!(["user", "/ask"]), json!(["assistant", "That failed."])]);
    assert_eq!(client.at("finished").await, thread);
}
