//! Conversations with servers built on the official MCP SDKs.

use std::process::Command;

use serde_json::{Value, json};

use super::over_http;
use crate::support::installed::{node, peer_file};
use crate::support::peer::Peer;
use crate::support::restaurant::{BOOK, restaurant};
use crate::support::travel::{PLAN, Travel};
use crate::support::{Baton, model};

fn python(major: u8, transport: &str) -> Command {
    let mut command = crate::support::installed::python(&format!("BATON_TEST_MCP_{major}"));
    command.arg(peer_file("mcp_restaurant.py")).arg(transport);
    command
}

fn over_stdio(name: &str, command: &Command) -> String {
    let args: Vec<_> = command.get_args().map(|arg| arg.to_str().unwrap()).collect();
    let program = command.get_program().to_str().unwrap();
    json!({"mcp_servers": [{"name": name, "command": program, "args": args}]}).to_string()
}

const SIZE: &str = "restaurant asks: A few details, please.\nSize: How many people?";
const SEATING: &str = "Seating: Where would you like to sit?";

/// Two guests book at once, and one digresses and makes a mistake on the way.
async fn book_with_an_interruption(endpoints: &str) {
    let baton = restaurant(endpoints).start().await;
    assert_eq!(baton.say("ada", BOOK).await, [SIZE]);
    assert_eq!(baton.say("grace", r#"/book{"name": "Grace"}"#).await, [SIZE]);
    assert!(baton.say("ada", "twenty").await[0].ends_with("from 1 to 8."));
    assert_eq!(baton.say("ada", "four").await, [SEATING]);
    assert_eq!(baton.say("ada", "/hours").await, ["We open at noon.", "Back to it.", SEATING]);
    assert_eq!(baton.say("ada", "the terrace").await, ["Booked: Ada, 4, terrace"]);
    assert_eq!(baton.say("grace", "decline").await, ["Failed: failed"]);
}

async fn restart_in_mid_form(baton: &mut Baton) -> Vec<String> {
    baton.say("ada", BOOK).await;
    baton.say("ada", "2").await;
    baton.restart().await;
    baton.say("ada", "indoors").await
}

#[tokio::test]
#[ignore = "needs Python mcp 1.x"]
async fn python_1_over_http() {
    let server = Peer::start(&mut python(1, "http")).await;
    let endpoints = over_http("restaurant", &server.url, "");
    book_with_an_interruption(&endpoints).await;
    let mut baton = restaurant(&endpoints).start().await;
    assert_eq!(restart_in_mid_form(&mut baton).await, ["That expired.", "Failed: gone"]);
}

#[tokio::test]
#[ignore = "needs Python mcp 1.x"]
async fn python_1_over_stdio() {
    book_with_an_interruption(&over_stdio("restaurant", &python(1, "stdio"))).await;
}

#[tokio::test]
#[ignore = "needs Python mcp 2.x"]
async fn python_2_over_http_in_both_generations() {
    let server = Peer::start(&mut python(2, "http")).await;
    for revision in ["", "protocol_version: '2025-11-25'", "protocol_version: '2025-06-18'"] {
        book_with_an_interruption(&over_http("restaurant", &server.url, revision)).await;
    }
    let mut baton = restaurant(&over_http("restaurant", &server.url, "")).start().await;
    assert_eq!(restart_in_mid_form(&mut baton).await, ["Booked: Ada, 2, indoors"]);
}

#[tokio::test]
#[ignore = "needs Python mcp 2.x"]
async fn python_2_over_stdio() {
    let endpoints = over_stdio("restaurant", &python(2, "stdio"));
    book_with_an_interruption(&endpoints).await;
    // The key that signed the state died with the child.
    let mut baton = restaurant(&endpoints).start().await;
    assert_eq!(restart_in_mid_form(&mut baton).await, ["That expired.", "Failed: gone"]);
}

/// An agent adds two numbers, has a form with every kind of field filled in, and sends the user to
/// a page.
async fn use_everything(endpoints: &str) {
    let travel = Travel::at(endpoints, json!({})).await;
    let calls = [("get-sum", json!({"a": 2, "b": 3})), ("trigger-elicitation-request", json!({}))];
    travel.model.queue(model::Completion::calls(&calls));
    let asked = travel.say(PLAN).await;
    assert!(asked[0].ends_with("Your full, legal name?"), "{asked:?}");
    assert_eq!(travel.say("/wifi").await, ["The password is basil.", "Back to it.", &asked[0]]);

    travel.model.otherwise(model::Completion::text("continue agent"));
    let plain = ["Ada Lovelace", "yes", "skip", "ada@example.com", "skip", "1815-12-10", "7", "2.5"];
    for typed in plain.into_iter().chain(["Joey", "piano and bass", "Wonder Woman", "Trout"]) {
        travel.say(typed).await;
    }
    travel
        .model
        .calls("trigger-url-elicitation", json!({"url": "https://example.com/pay", "errorPath": true}));
    assert!(travel.say("Dogs").await[0].contains("https://modelcontextprotocol.io"));
    let results = travel.results();
    assert!(results[0].contains('5'), "{results:?}");
    let answer: Value = serde_json::from_str(results[1].split_once("Raw result:").unwrap().1).unwrap();
    let content = json!({
        "name": "Ada Lovelace", "check": true, "firstLine": "It was a dark and stormy night.",
        "email": "ada@example.com", "birthdate": "1815-12-10", "integer": 7, "number": 2.5,
        "untitledSingleSelectEnum": "Joey", "untitledMultipleSelectEnum": ["Piano", "Bass"],
        "titledSingleSelectEnum": "hero-3", "titledMultipleSelectEnum": ["fish-3"], "legacyTitledEnum": "pet-2",
    });
    assert_eq!(answer["content"], content);

    assert!(travel.say("yes").await[0].contains("https://example.com/pay"));
    travel.completes("All done.");
    assert_eq!(travel.say("yes").await, ["All done.", "Planned."]);
    assert!(travel.results()[2].contains("User completed"));
}

#[tokio::test]
#[ignore = "needs @modelcontextprotocol/server-everything"]
async fn server_everything_over_stdio() {
    use_everything(&over_stdio("hotels", node("server-everything").arg("stdio"))).await;
}

#[tokio::test]
#[ignore = "needs @modelcontextprotocol/server-everything"]
async fn server_everything_over_http() {
    let server = Peer::start(node("server-everything").arg("streamableHttp").env("PORT", "0")).await;
    use_everything(&over_http("hotels", &server.url, "")).await;
}
