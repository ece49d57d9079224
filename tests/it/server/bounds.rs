//! What keeps one caller, or the log's reader, from using up the server.

use std::process::Stdio;

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::support::TIMEOUT;
use crate::support::action_server::{ActionServer, Script};
use crate::support::baton::{WEBHOOK, json_of};
use crate::support::database::Database;
use crate::support::feed::Feed;
use crate::support::http::{refused, status};
use crate::support::payments::Payments;

#[tokio::test]
async fn metadata_past_its_limit_is_refused_and_nothing_is_stored() {
    let baton = Payments::start().await.project().start().await;
    let with =
        |bytes: usize| json!({"sender": "u", "message": "/ping", "metadata": {"a": "x".repeat(bytes - 8)}});
    refused(baton.post(WEBHOOK, &with(65_537)), 413, "65536 bytes (`metadata_bytes`)").await;
    assert!(baton.messages("u").await.is_empty());
    assert_eq!(status(baton.post(WEBHOOK, &with(65_536))).await, 200);
}

#[tokio::test]
async fn metadata_is_measured_without_its_spacing_before_it_is_read_and_each_refusal_names_its_cause() {
    let baton = Payments::start().await.project().start().await;
    let send = |metadata: &str| {
        let body = format!(r#"{{"sender": "u", "message": "/ping", "metadata": {metadata}}}"#);
        baton.post(WEBHOOK, &json!({})).body(body)
    };
    refused(send("[0]"), 400, "`metadata` must be an object").await;
    // Reading this one would give that 400 too.
    refused(send(&format!("[0{}]", ",0".repeat(40_000))), 413, "65536 bytes (`metadata_bytes`)").await;
    refused(send(r#"{"a": 1e999}"#), 400, "metadata.a: number out of range").await;
    refused(send(&format!(r#"{{"a": {}"#, "[".repeat(200_000))), 400, "recursion limit exceeded").await;
    assert_eq!(status(send(&format!(r#"{{"a": [0{}]}}"#, " ,    0".repeat(30_000)))).await, 200);
    assert_eq!(status(send("null")).await, 200);
}

#[tokio::test]
async fn a_long_history_comes_in_pages_that_lose_and_repeat_nothing() {
    let baton = Payments::start().await.project().start().await;
    let events =
        Value::from_iter((0..1200).map(|number| json!({"event": "bot", "text": number.to_string()})));
    json_of(baton.post("/conversations/u/tracker/events?include_events=NONE", &events)).await;
    let first = json_of(baton.get("/conversations/u/messages")).await;
    let second = json_of(baton.get(&format!("/conversations/u/messages?after={}", first["cursor"]))).await;
    assert_eq!((&first["more"], &first["messages"][999]["text"]), (&json!(true), &json!("999")));
    assert_eq!((second.get("more"), second["messages"].as_array().unwrap().len()), (None, 200));
    let mut feed = Feed::open(baton.get("/conversations/u/messages")).await;
    for number in 0..1200 {
        assert_eq!(feed.next_text().await, number.to_string());
    }

    // Parsed, each of these takes megabytes.
    for _ in 0..8 {
        baton.send(json!({"sender": "heavy", "message": "/ping", "metadata": {"a": vec![0; 30_000]}})).await;
    }
    for route in ["/page/conversations/heavy", "/page/inspector/conversations/heavy"] {
        let (mut starts, mut pages) = (Vec::<Value>::new(), 0);
        loop {
            let from = starts.pop().unwrap_or(0.into());
            let page = json_of(baton.get(&format!("{route}?from={from}"))).await;
            let turns = page.as_array().unwrap();
            starts.extend(turns.iter().map(|turn| turn["start"].clone()));
            pages += 1;
            if turns.last().unwrap()["more"] == false {
                break;
            }
        }
        assert!(starts.len() == 8 && pages > 1, "{route}: {starts:?} in {pages}");
    }
}

#[tokio::test]
async fn a_conversation_remembers_only_the_latest_of_its_heavy_replies() {
    let database = Database::sqlite().await;
    let baton = database.keeps(Payments::start().await.project()).start().await;
    let heavy = json!({"event": "bot", "data": {"custom": {"a": vec![json!({"": 0}); 10_000]}}});
    // Enough for a snapshot.
    for _ in 0..17 {
        json_of(baton.post("/conversations/u/tracker/events?include_events=NONE", &heavy)).await;
    }
    let copies =
        database.number("SELECT length(state) FROM snapshots").await as usize / heavy.to_string().len();
    assert_eq!(copies, 1);
}

#[tokio::test]
async fn a_request_that_is_half_sent_is_dropped_and_a_stream_is_not() {
    let baton = Payments::start().await.project().args(&["--limits", "request_seconds=1"]).start().await;
    let mut feed = Feed::open(baton.get("/conversations/u/messages")).await;
    let answer_to = async |sent: String| {
        let mut stream = TcpStream::connect(baton.url.trim_start_matches("http://")).await.unwrap();
        stream.write_all(sent.as_bytes()).await.unwrap();
        let mut answer = String::new();
        timeout(TIMEOUT, stream.read_to_string(&mut answer)).await.expect("it was kept open").unwrap();
        answer
    };
    let head = format!("POST {WEBHOOK} HTTP/1.1\r\nHost: localhost\r\n");
    let (silent, in_head, in_body) = tokio::join!(
        answer_to(String::new()),
        answer_to(head.clone()),
        answer_to(format!("{head}Content-Length: 9\r\n\r\n{{"))
    );
    assert_eq!((&*silent, &*in_head), ("", ""));
    assert!(in_body.starts_with("HTTP/1.1 408") && in_body.contains("request_seconds"), "{in_body}");
    baton.say("u", "/ping").await;
    assert_eq!(feed.next_text().await, "pong");
}

#[tokio::test]
async fn turns_go_on_while_nothing_reads_the_log() {
    let actions = ActionServer::start().await;
    actions.on("fetch_rates", |_| Script::Raw(400, "no rates ".repeat(20)));
    let setup = Payments::start().await.project();
    let mut command =
        tokio::process::Command::from(setup.command(&["run", "--port", "0", "--actions-url", &actions.url]));
    let mut baton = command.stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    let mut lines = BufReader::new(baton.stdout.take().unwrap()).lines();
    let url = loop {
        if let Some(url) = lines.next_line().await.unwrap().unwrap().strip_prefix("Listening on ") {
            break format!("{url}{WEBHOOK}");
        }
    };
    // Each warns, under its long id, and together they are far more than a pipe holds.
    let client = reqwest::Client::builder().no_proxy().timeout(TIMEOUT).build().unwrap();
    for user in 0..300 {
        let message = json!({"sender": format!("{user:0250}"), "message": "/rates"});
        assert_eq!(status(client.post(&url).json(&message)).await, 200);
    }
    let mut written = BufReader::new(baton.stderr.take().unwrap()).take(100_000);
    assert_eq!(timeout(TIMEOUT, written.read_to_end(&mut Vec::new())).await.unwrap().unwrap(), 100_000);
}
