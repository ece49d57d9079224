//! Connections: opened late, renewed when lost, signed, and never shared where they hold state.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use axum::routing::post;
use axum::{Json, Router};
use futures::future::join_all;
use reqwest::{Method, StatusCode};
use serde_json::json;

use crate::support::mcp_server::{McpServer, NEW, OLD, ToolAnswer};
use crate::support::restaurant::{BOOK, ask_for_size, restaurant, serve_restaurant};
use crate::support::{self, eventually};

async fn booking(revision: &'static str) -> McpServer {
    let server = McpServer::start(revision).await;
    server.returns("book_table", ToolAnswer::text("done"));
    server
}

#[tokio::test]
async fn an_expired_session_costs_one_handshake_and_one_retry() {
    let server = booking(OLD).await;
    let baton = serve_restaurant(&server, "").await;
    baton.say("ada", BOOK).await;
    server.forget_sessions();

    assert_eq!(baton.say("ada", BOOK).await, ["Booked: done"]);
    assert_eq!(server.received("initialize").len(), 2);
    assert_eq!(server.calls("book_table").len(), 3);
}

#[tokio::test]
async fn a_server_that_is_down_at_the_start_stops_nothing_and_is_used_once_it_is_back() {
    for revision in [OLD, NEW] {
        let server = booking(revision).await;
        server.set_down(true);
        let baton = serve_restaurant(&server, "").await;

        assert_eq!(baton.say("ada", "/wifi").await, ["The password is basil."]);
        assert!(server.received("server/discover").is_empty());
        assert_eq!(baton.say("ada", BOOK).await, ["Failed: unreachable"]);
        server.set_down(false);
        assert_eq!(baton.say("ada", BOOK).await, ["Booked: done"]);
    }
}

#[tokio::test]
async fn fifty_conversations_each_see_only_their_own_state_questions_and_results() {
    for stdio in [false, true] {
        let server = McpServer::start(OLD).await;
        let guests = Arc::<Mutex<HashMap<String, Vec<String>>>>::default();
        let noted = guests.clone();
        server.tool("book_table", move |call| {
            let name = call.argument("name").as_str().unwrap().to_owned();
            noted.lock().unwrap().entry(call.session.clone()).or_default().push(name);
            ask_for_size(call)
        });
        server.tool("opening_hours", move |call| {
            std::future::ready(ToolAnswer::data(
                json!({"opens": guests.lock().unwrap()[&call.session].join("+")}),
            ))
        });
        let endpoints = if stdio {
            server.stdio_endpoints("restaurant", "", "")
        } else {
            server.endpoints("restaurant", "")
        };
        let baton = restaurant(&endpoints).start().await;

        join_all((1..=50).map(async |n| {
            let name = format!("guest{n}");
            let asked = baton.say(&name, &format!(r#"/book{{"name": "{name}"}}"#)).await;
            assert_eq!(asked, [format!("restaurant asks: How many with {name}?\nsize?")]);
            assert_eq!(baton.say(&name, &n.to_string()).await, [format!("Booked: {name}, {n}")]);
            assert_eq!(baton.say(&name, "/hours").await, [format!("We open at {name}.")]);
        }))
        .await;
    }
}

#[tokio::test]
async fn conversations_share_the_connection_to_a_stateless_server() {
    let server = booking(NEW).await;
    let baton = serve_restaurant(&server, "").await;
    for sender in ["ada", "grace", "edsger"] {
        assert_eq!(baton.say(sender, BOOK).await, ["Booked: done"]);
    }
    assert_eq!(server.received("server/discover").len(), 1);
}

#[tokio::test]
async fn deleting_a_conversation_closes_its_session() {
    let server = booking(OLD).await;
    let baton = serve_restaurant(&server, "").await;
    baton.say("ada", BOOK).await;
    baton.say("grace", BOOK).await;
    assert_eq!(server.open_sessions(), 2);

    baton.request(Method::DELETE, "/conversations/ada/tracker").send().await.unwrap();
    eventually("one session to close", async || (server.open_sessions() == 1).then_some(())).await;
}

#[tokio::test]
async fn a_token_is_sent_and_one_that_is_refused_stays_out_of_the_log() {
    let server = booking(OLD).await;
    server.require("Bearer sesame-1");
    let baton = restaurant(&server.endpoints("restaurant", "token: '${TOKEN}'")).env("TOKEN", "sesame-1");
    let baton = baton.start().await;
    assert_eq!(baton.say("ada", BOOK).await, ["Booked: done"]);

    server.require("Bearer sesame-2");
    assert_eq!(baton.say("ada", BOOK).await, ["Failed: unauthorized"]);
    assert_eq!(baton.say("grace", BOOK).await, ["Failed: unauthorized"]);
    assert_eq!(server.calls("book_table").len(), 2);
    assert!(!baton.log().contains("sesame"));
}

#[tokio::test]
async fn a_revoked_oauth_token_is_replaced() {
    let issued = Arc::new(AtomicUsize::new(0));
    let issue = move || {
        let token = format!("token-{}", issued.fetch_add(1, Ordering::Relaxed));
        std::future::ready(Json(json!({"access_token": token, "expires_in": 600})))
    };
    let issuer = support::serve(Router::new().route("/token", post(issue))).await;
    let server = booking(NEW).await;
    let oauth =
        format!("oauth: {{client_id: baton, client_secret: '${{SECRET}}', token_url: '{issuer}/token'}}");
    let baton = restaurant(&server.endpoints("restaurant", &oauth)).env("SECRET", "s").start().await;

    for token in ["Bearer token-0", "Bearer token-0", "Bearer token-1"] {
        server.require(token);
        assert_eq!(baton.say("ada", BOOK).await, ["Booked: done"]);
    }
}

#[tokio::test]
async fn a_token_request_names_the_server_unless_the_issuer_refuses_that() {
    let server = booking(NEW).await;
    // What the issuer takes for a `resource`, and what the project says.
    for (wanted, setting, reply) in [
        (Some(server.url.clone()), "", "Booked: done"),
        (None, "", "Booked: done"),
        (Some("api://tables".into()), "resource: 'api://tables'", "Booked: done"),
        (None, "resource: 'api://tables'", "Failed: unauthorized"),
    ] {
        let accepted = Arc::new(Mutex::new(Vec::new()));
        let (noted, expected) = (accepted.clone(), wanted.clone());
        let issue = async move |body: String| {
            let mut form = url::form_urlencoded::parse(body.as_bytes());
            let resource = form.find(|(key, _)| key == "resource").map(|(_, value)| value.into_owned());
            if resource.is_some() && resource != wanted {
                return (StatusCode::BAD_REQUEST, Json(json!({"error": "invalid_target"})));
            }
            noted.lock().unwrap().push(resource);
            (StatusCode::OK, Json(json!({"access_token": "t"})))
        };
        let issuer = support::serve(Router::new().route("/", post(issue))).await;
        let oauth = format!(
            "oauth: {{client_id: a, client_secret: '${{SECRET}}', token_url: '{issuer}', {setting}}}"
        );
        let endpoints = server.endpoints("restaurant", &oauth).replace("/mcp", "/mcp?key=private");
        let baton = restaurant(&endpoints).env("SECRET", "s").start().await;

        assert_eq!(baton.say("ada", BOOK).await, [reply]);
        assert!(accepted.lock().unwrap().iter().all(|resource| *resource == expected));
    }
}
