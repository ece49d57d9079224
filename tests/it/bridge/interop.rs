//! The bridge against the official TypeScript MCP client and the conformance suite's server scenarios.

use std::process::Command;

use serde_json::{Value, json};

use super::{gist, pizzeria};
use crate::support::baton::binary;
use crate::support::installed::{
    NODE_MODULES, SDK_0_3, SDK_1, dealer, installed, node, output_of, peer_file,
};
use crate::support::mcp_server::{NEW, OLD};
use crate::support::peer::Peer;

#[tokio::test]
#[ignore = "needs @modelcontextprotocol/sdk and Python's a2a-sdk"]
async fn the_typescript_client_answers_two_questions_from_each_kind_of_agent() {
    let (old, new, setup) = (dealer(SDK_0_3, "plain").await, dealer(SDK_1, "streaming").await, pizzeria());
    let car = ["Reserve a car", "94103", "yes"];
    let mut client = Command::new(installed("BATON_TEST_NODE"));
    client.env("NODE_PATH", NODE_MODULES).current_dir(setup.dir());
    client
        .arg(peer_file("bridge_client.cjs"))
        .arg(json!([car, car, ["Order a pizza", "large", "2"]]).to_string());
    client.arg(binary()).args(["bridge", "--no-embeddings", "--no-model", &old.url, &new.url, "pizzeria"]);

    let results: Vec<Value> = serde_json::from_str(&output_of(client).await).unwrap();
    let [from_old, from_new, from_project] = results.chunks(3).collect::<Vec<_>>().try_into().unwrap();
    for results in [from_old, from_new] {
        assert_eq!(gist(&results[0]), ("input-required", "Which ZIP code?"));
        assert_eq!(gist(&results[1]), ("input-required", "I have a car.\nReserve it?"));
        // A stream that continues a task does not repeat its earlier artifacts.
        assert!(matches!(gist(&results[2]), ("completed", "Reserved." | "I have a car.\nReserved.")));
    }
    assert_eq!(
        from_project.iter().map(gist).collect::<Vec<_>>(),
        [
            ("input-required", "Which size?"),
            ("input-required", "How many?"),
            ("completed", "Ordered large pizzas.")
        ]
    );
    assert!(results.chunks(3).all(|task| task[0]["taskId"] == task[2]["taskId"]));
}

#[tokio::test]
#[ignore = "needs @modelcontextprotocol/conformance"]
async fn the_server_scenarios_that_need_no_fixture_pass() {
    let setup = pizzeria();
    let bridge = Peer::start(&mut setup.command(&["bridge", "--http", "0", "pizzeria"])).await;
    for (scenario, revision) in [
        ("server-initialize", OLD),
        ("ping", OLD),
        ("tools-list", OLD),
        ("dns-rebinding-protection", OLD),
        ("tools-list", NEW),
        ("dns-rebinding-protection", NEW),
        ("http-header-validation", NEW),
    ] {
        let mut suite = node("conformance");
        suite.args(["server", "--url", &bridge.url, "--scenario", scenario, "--spec-version", revision]);
        suite.current_dir(setup.dir());
        let report = output_of(suite).await;
        assert!(report.contains(" 0 failed") && !report.contains("Passed: 0/"), "{scenario}: {report}");
    }
}
