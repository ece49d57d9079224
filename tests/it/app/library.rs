//! The public Rust API.

use std::sync::Arc;

use baton::{Action, ActionContext, ActionError, Assistant, Bridge, Builder};
use serde_json::json;
use tokio::io::AsyncReadExt;

use crate::support::Baton;
use crate::support::baton::{Setup, json_of};
use crate::support::payments::{FLOWS, IN_DOUBT, PAID, YES};

/// Pays Ada, and goes wrong in a different way for each of the others.
struct SendMoney;

impl Action for SendMoney {
    async fn run(&self, context: &mut ActionContext) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        match context.slot("recipient").as_str().unwrap() {
            "Ada" => Ok(()),
            "Bob" => Err(ActionError::refused("no such account").into()),
            "Cy" => Err(ActionError::unknown("the bank is silent").into()),
            "Di" => Err(anyhow::Error::new(ActionError::unknown("no answer")).context("paying").into()),
            "Ed" => Err("no receipt".into()),
            _ => panic!("a bug"),
        }
    }
}

fn payments() -> (Setup, Builder) {
    let files = Baton::project(&[("flows/payments.yml", FLOWS)]);
    let builder = again(&files);
    (files, builder)
}

fn again(files: &Setup) -> Builder {
    Assistant::builder(files.dir()).flags(["--no-model", "--no-embeddings"]).action("send_money", SendMoney)
}

async fn say(assistant: &Assistant, message: &str) -> Vec<String> {
    let replies = assistant.send("u", message).await.unwrap();
    replies.iter().filter_map(|reply| reply.text().map(String::from)).collect()
}

#[tokio::test]
async fn a_conversation_outlives_the_assistant_that_began_it() {
    let (files, builder) = payments();
    let assistant = builder.start().await.unwrap();
    say(&assistant, "/transfer").await;
    say(&assistant, "/SetSlots(recipient=Ada)").await;
    assistant.stop().await;
    assert_eq!(say(&again(&files).start().await.unwrap(), YES).await, PAID);
}

#[tokio::test]
async fn a_panic_does_not_jam_the_conversation() {
    let (_files, builder) = payments();
    let assistant = builder.start().await.unwrap();
    say(&assistant, "/transfer").await;
    say(&assistant, "/SetSlots(recipient=Eve)").await;
    assert_eq!(say(&assistant, YES).await, IN_DOUBT);
    assert_eq!(say(&assistant, "/ping").await, ["pong"]);
}

#[tokio::test]
async fn an_actions_error_says_what_became_of_its_work() {
    let flows = FLOWS
        .replace("{text: That failed.}", "{text: '{{ context.error_kind }}', metadata: {template: jinja}}");
    let files = Baton::project(&[("flows/payments.yml", &flows)]);
    let assistant = again(&files).start().await.unwrap();
    for (recipient, reply) in
        [("Bob", "rejected"), ("Cy", IN_DOUBT[1]), ("Di", IN_DOUBT[1]), ("Ed", "failed")]
    {
        say(&assistant, "/transfer").await;
        say(&assistant, &format!("/SetSlots(recipient={recipient})")).await;
        assert_eq!(say(&assistant, YES).await, ["One moment.", reply], "{recipient}");
    }
}

#[tokio::test]
async fn an_assistant_serves_http_until_it_is_told_to_stop() {
    let (_files, builder) = payments();
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/webhooks/rest/webhook", listener.local_addr().unwrap());
    let stop = Arc::new(tokio::sync::Notify::new());
    let server =
        tokio::spawn(builder.start().await.unwrap().serve(listener, Arc::clone(&stop).notified_owned()));

    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    assert_eq!(
        json_of(client.post(url).json(&json!({"sender": "u", "message": "/ping"}))).await[0]["text"],
        "pong"
    );
    stop.notify_one();
    server.await.unwrap().unwrap();
}

#[tokio::test]
async fn a_misspelt_action_or_flag_is_an_error() {
    let (files, builder) = payments();
    let error = builder.action("send_mony", SendMoney).start().await.unwrap_err();
    assert_eq!(error.to_string(), "the project does not list `send_mony` under `actions`");
    assert!(again(&files).flags(["--stor"]).start().await.unwrap_err().to_string().contains("--store"));
}

#[tokio::test]
async fn a_bridge_serves_a_pair_of_streams_until_its_input_ends() {
    let input = concat!(
        r#"{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}, "#,
        r#""protocolVersion": "2025-11-25", "clientInfo": {"name": "example", "version": "1"}}}"#,
        "\n",
        r#"{"jsonrpc": "2.0", "method": "notifications/initialized"}"#,
        "\n",
        r#"{"jsonrpc": "2.0", "id": 2, "method": "tools/list"}"#,
        "\n",
    );
    let (output, mut client) = tokio::io::duplex(1 << 20);
    // Listing the tools connects to no agent.
    let bridge = Bridge::start(["https://agent.invalid"]).await.unwrap();
    bridge.serve(input.as_bytes(), output).await.unwrap();

    let mut heard = String::new();
    client.read_to_string(&mut heard).await.unwrap();
    assert!(heard.contains("a2a_send_message"));
}
