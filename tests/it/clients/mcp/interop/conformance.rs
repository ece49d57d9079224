//! The official conformance suite's client scenarios, with the real binary as the client.
//!
//! The suite runs a command and gives it a server's address. That command only hands the address to
//! the test and waits, while the test has an agent make the calls that the scenario expects.

use std::process::Stdio;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::over_http;
use crate::support::baton::json_of;
use crate::support::installed::{node, peer_file};
use crate::support::mcp_server::{NEW, OLD};
use crate::support::travel::{PLAN, Travel};
use crate::support::{eventually, model};

struct Scenario {
    url: String,
    context: Value,
    suite: tokio::process::Child,
    handover: TempDir,
}

impl Scenario {
    async fn start(name: &str, revision: Option<&str>) -> Self {
        let handover = TempDir::new().unwrap();
        std::fs::copy(peer_file("hand_over.sh"), handover.path().join("hand_over.sh")).unwrap();
        let mut suite = tokio::process::Command::from(node("conformance"));
        suite.args(["client", "--command", "sh hand_over.sh", "--timeout", "120000", "--scenario", name]);
        suite.args(revision.iter().flat_map(|revision| ["--spec-version", revision]));
        suite.args(["--output-dir", "results"]).current_dir(handover.path()).kill_on_drop(true);
        let suite = suite.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let given = handover.path().join("given");
        let given = eventually("the scenario to start", async || std::fs::read_to_string(&given).ok()).await;
        let (url, context) = given.split_once('\n').unwrap();
        Self {
            url: url.to_owned(),
            context: serde_json::from_str(context).unwrap_or_default(),
            suite,
            handover,
        }
    }

    async fn client(&self, more: &str) -> Travel {
        Travel::at(&over_http("hotels", &self.url, more), json!({})).await
    }

    /// The suite's verdict, and that some of its checks did run.
    async fn passes(self) {
        std::fs::remove_file(self.handover.path().join("given")).unwrap();
        let output = self.suite.wait_with_output().await.unwrap();
        let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success(), "{report}");
        let files = walkdir::WalkDir::new(self.handover.path()).into_iter().map(Result::unwrap);
        let checks = files.into_iter().find(|file| file.file_name() == "checks.json").expect(&report);
        let checks: Vec<Value> = serde_json::from_slice(&std::fs::read(checks.path()).unwrap()).unwrap();
        let count = |status: &str| checks.iter().filter(|check| check["status"] == status).count();
        assert!(count("SUCCESS") > 0 && count("FAILURE") + count("WARNING") == 0, "{report}");
    }
}

/// Has the agent list the tools, make these calls in one round, and finish once the user has given
/// these answers.
async fn converse(client: &Travel, calls: &[(&str, Value)], answers: &[&str]) {
    if !calls.is_empty() {
        client.model.queue(model::Completion::calls(calls));
    }
    client.completes("Done.");
    let mut replies = client.say(PLAN).await;
    for answer in answers {
        replies = client.say(answer).await;
    }
    assert_eq!(replies, ["Done.", "Planned."]);
}

async fn passes(name: &str, revision: &str, calls: &[(&str, Value)], answers: &[&str]) {
    let scenario = Scenario::start(name, Some(revision)).await;
    converse(&scenario.client(&format!("protocol_version: '{revision}'")).await, calls, answers).await;
    scenario.passes().await;
}

#[tokio::test]
#[ignore = "needs @modelcontextprotocol/conformance"]
async fn initialize() {
    for revision in ["2025-06-18", OLD] {
        passes("initialize", revision, &[], &[]).await;
    }
}

#[tokio::test]
#[ignore = "needs @modelcontextprotocol/conformance"]
async fn tools_call() {
    for revision in ["2025-06-18", OLD, NEW] {
        passes("tools_call", revision, &[("add_numbers", json!({"a": 2, "b": 3}))], &[]).await;
    }
}

#[tokio::test]
#[ignore = "needs @modelcontextprotocol/conformance"]
async fn elicitation_defaults() {
    let calls = [("test_client_elicitation_defaults", json!({}))];
    passes("elicitation-sep1034-client-defaults", OLD, &calls, &["skip"; 5]).await;
}

#[tokio::test]
#[ignore = "needs @modelcontextprotocol/conformance"]
async fn sse_retry() {
    passes("sse-retry", OLD, &[("test_reconnection", json!({}))], &[]).await;
}

#[tokio::test]
#[ignore = "needs @modelcontextprotocol/conformance"]
async fn request_metadata() {
    passes("request-metadata", NEW, &[], &[]).await;
}

#[tokio::test]
#[ignore = "needs @modelcontextprotocol/conformance"]
async fn request_state() {
    let tools =
        ["test_mrtr_echo_state", "test_mrtr_no_state", "test_mrtr_unrelated", "test_mrtr_no_result_type"];
    passes("sep-2322-client-request-state", NEW, &tools.map(|tool| (tool, json!({}))), &["yes", "yes"]).await;
}

#[tokio::test]
#[ignore = "needs @modelcontextprotocol/conformance"]
async fn standard_headers() {
    passes("http-standard-headers", NEW, &[("my-hyphenated-tool", json!({}))], &[]).await;
}

#[tokio::test]
#[ignore = "needs @modelcontextprotocol/conformance"]
async fn custom_headers() {
    let scenario = Scenario::start("http-custom-headers", Some(NEW)).await;
    let calls = scenario.context["toolCalls"].as_array().unwrap().iter();
    let calls: Vec<_> =
        calls.map(|call| (call["name"].as_str().unwrap(), call["arguments"].clone())).collect();
    converse(&scenario.client("").await, &calls, &[]).await;
    scenario.passes().await;
}

#[tokio::test]
#[ignore = "needs @modelcontextprotocol/conformance"]
async fn invalid_tool_headers() {
    let scenario = Scenario::start("http-invalid-tool-headers", Some(NEW)).await;
    let client = scenario.client("").await;
    converse(&client, &[("valid_tool", json!({"region": "west"}))], &[]).await;
    assert_eq!(client.model.last_request().tool_names()[2..], ["valid_tool"]);
    scenario.passes().await;
}

#[tokio::test]
#[ignore = "needs @modelcontextprotocol/conformance"]
async fn schema_references_are_not_fetched() {
    let scenario = Scenario::start("json-schema-ref-no-deref", Some(NEW)).await;
    let client = scenario.client("").await;
    converse(&client, &[], &[]).await;
    // A call makes baton compile the schema.
    let request = client.model.last_request();
    converse(&client, &[(request.tool_names()[2], json!({}))], &[]).await;
    scenario.passes().await;
}

#[tokio::test]
#[ignore = "needs @modelcontextprotocol/conformance"]
async fn schemas_are_preserved() {
    for revision in [OLD, NEW] {
        let scenario = Scenario::start("json-schema-2020-12-preservation", Some(revision)).await;
        let client = scenario.client("").await;
        converse(&client, &[], &[]).await;
        let request = client.model.last_request();
        let schema = &request.body["tools"][2]["function"]["parameters"];
        converse(&client, &[(request.tool_names()[3], json!({"schema": schema}))], &[]).await;
        scenario.passes().await;
    }
}

#[tokio::test]
#[ignore = "needs @modelcontextprotocol/conformance"]
async fn client_credentials() {
    let scenario = Scenario::start("auth/client-credentials-basic", None).await;
    // baton is told its token endpoint, so the test looks it up as an operator would.
    let http = reqwest::Client::builder().no_proxy().build().unwrap();
    let resource = scenario.url.replace("/mcp", "/.well-known/oauth-protected-resource/mcp");
    let issuer = json_of(http.get(resource)).await["authorization_servers"][0].take();
    let issuer =
        json_of(http.get(format!("{}/.well-known/oauth-authorization-server", issuer.as_str().unwrap())))
            .await;
    let (id, secret) = (&scenario.context["client_id"], &scenario.context["client_secret"]);
    let oauth = json!({"client_id": id, "client_secret": secret, "token_url": issuer["token_endpoint"]});
    converse(&scenario.client(&format!("oauth: {oauth}")).await, &[], &[]).await;
    scenario.passes().await;
}
