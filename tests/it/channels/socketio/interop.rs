//! The Socket.IO channel, through the real socket.io-client.

use std::process::Stdio;
use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};

use crate::support::a2a_agent::{Agent, Dialect, artifact, chunk, complete};
use crate::support::adviser::with_agent;
use crate::support::baton::{Setup, json_of};
use crate::support::installed::NODE_MODULES;
use crate::support::model::{Completion, Model, on_model};
use crate::support::payments::{Payments, YES, reach_confirmation};
use crate::support::{Baton, TIMEOUT, eventually};

const PROJECT: &str = r#"
intents: [menu, echo]
entities: [word]
flows:
  menu:
    description: Show the menu.
    nlu_trigger: [{intent: menu}]
    run_pattern_completed: false
    steps: [{action: utter_menu}]
  echo:
    description: Repeat a word.
    nlu_trigger: [{intent: echo}]
    run_pattern_completed: false
    steps: [{collect: word}, {action: utter_word}]
slots:
  word: {type: text, mappings: [{type: from_entity, entity: word}]}
responses:
  utter_ask_word: [{text: Which word?}]
  utter_word: [{text: "{word}"}]
  utter_menu:
    - text: Not for sockets.
    - channel: socketio
      text: "Welcome.\n\nTea?"
      buttons: [{title: Tea, payload: /tea}]
      custom: {type: accordion, elements: []}
      image: tea.png
"#;

fn project(settings: &str) -> Setup {
    Baton::project(&[("flows/all.yml", PROJECT), ("credentials.yml", &format!("socketio: {settings}"))])
}

async fn serve(settings: &str) -> Baton {
    project(settings).start().await
}

struct Client {
    node: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Client {
    fn start(url: &str, options: Value) -> Self {
        let mut node = Command::new("node")
            .args(["tests/it/support/peers/socketio_client.cjs", url, &options.to_string()])
            .env("NODE_PATH", NODE_MODULES)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .unwrap();
        Self { lines: BufReader::new(node.stdout.take().unwrap()).lines(), node }
    }

    async fn connect(url: &str, options: Value) -> Self {
        let mut client = Self::start(url, options);
        client.expect("connect").await;
        client
    }

    async fn emit(&mut self, event: &str, data: Value) {
        let line = format!("{}\n", json!([event, data]));
        self.node.stdin.as_mut().unwrap().write_all(line.as_bytes()).await.unwrap();
    }

    /// The data of the next event, which must have this name.
    async fn expect(&mut self, event: &str) -> Value {
        let line =
            tokio::time::timeout(TIMEOUT, self.lines.next_line()).await.expect(event).unwrap().unwrap();
        let (name, data): (String, Value) = serde_json::from_str(&line).unwrap();
        assert_eq!(name, event, "{data}");
        data
    }
}

fn echo(word: &str) -> String {
    format!("/echo{}", json!({"word": word}))
}

#[tokio::test]
#[ignore = "needs Node with socket.io-client"]
async fn a_message_comes_in_rasas_shapes_over_either_transport() {
    let baton = serve("").await;
    for transport in ["polling", "websocket"] {
        let mut client = Client::start(&baton.url, json!({"transports": [transport]}));
        let socket_id = client.expect("connect").await;
        client.emit("user_uttered", json!({"message": "/menu", "metadata": {"page": "home"}})).await;
        for expected in [
            json!({"text": "Welcome."}),
            json!({"text": "Tea?", "quick_replies": [{"content_type": "text", "title": "Tea", "payload": "/tea"}]}),
            json!({"type": "accordion", "elements": []}),
            json!({"attachment": {"type": "image", "payload": {"src": "tea.png"}}}),
        ] {
            assert_eq!(client.expect("bot_uttered").await, expected);
        }
        let heard = baton.events(socket_id.as_str().unwrap(), "user").await.remove(0);
        assert_eq!(
            (&heard["input_channel"], &heard["metadata"]),
            (&json!("socketio"), &json!({"page": "home"}))
        );
    }
}

#[tokio::test]
#[ignore = "needs Node with socket.io-client"]
async fn a_persistent_session_goes_on_in_a_new_socket_and_hears_messages_from_between_turns() {
    let baton = serve("{session_persistence: true}").await;
    let mut first = Client::connect(&baton.url, json!({})).await;
    first.emit("session_request", json!({"session_id": null})).await;
    let session = first.expect("session_confirm").await;
    first.emit("user_uttered", json!({"message": "/echo", "session_id": session})).await;
    assert_eq!(first.expect("bot_uttered").await["text"], "Which word?");
    drop(first);

    let mut second = Client::connect(&baton.url, json!({})).await;
    second.emit("session_request", json!({"session_id": session})).await;
    assert_eq!(second.expect("session_confirm").await, session);
    let events = format!("/conversations/{}/tracker/events", session.as_str().unwrap());
    json_of(baton.post(&events, &json!({"event": "bot", "text": "Take your time."}))).await;
    assert_eq!(second.expect("bot_uttered").await["text"], "Take your time.");
    second.emit("user_uttered", json!({"message": "/SetSlots(word=plum)", "session_id": session})).await;
    assert_eq!(second.expect("bot_uttered").await["text"], "plum");
}

#[tokio::test]
#[ignore = "needs Node with socket.io-client"]
async fn naming_a_session_does_not_get_the_replies_to_somebody_elses_messages() {
    let baton = project("{session_persistence: true}").closed().args(&["--token", "sesame"]).start().await;
    let announce = async |text: &str| {
        let event = json!({"event": "bot", "text": text});
        json_of(baton.post("/conversations/ada/tracker/events?token=sesame", &event)).await;
    };
    let mut claimant = Client::connect(&baton.url, json!({})).await;
    let mut operator = Client::connect(&baton.url, json!({"query": {"token": "sesame"}})).await;
    for client in [&mut claimant, &mut operator] {
        client.emit("session_request", json!({"session_id": "ada"})).await;
        client.expect("session_confirm").await;
    }
    announce("early").await;
    claimant.emit("user_uttered", json!({"message": echo("own"), "session_id": "ada"})).await;
    assert_eq!(claimant.expect("bot_uttered").await["text"], "own");
    baton.say("ada", &echo("private")).await;
    announce("late").await;
    assert_eq!(claimant.expect("bot_uttered").await["text"], "late");

    for text in ["early", "own", "private", "late"] {
        assert_eq!(operator.expect("bot_uttered").await["text"], text);
    }
}

/// Its turn is stored before its call, so a socket can join in the middle of it.
const NOTIFY: &str = "
intents: [notify]
flows:
  notify:
    description: Pay, and then give the rates.
    nlu_trigger: [{intent: notify}]
    run_pattern_completed: false
    steps: [{action: send_money}, {action: utter_rates}]
";

async fn serve_payments(payments: &Payments) -> Baton {
    let setup = payments.project().closed().args(&["--token", "sesame"]);
    setup.write("flows/notify.yml", NOTIFY);
    setup.write("credentials.yml", "socketio: {session_persistence: true}");
    setup.start().await
}

#[tokio::test]
#[ignore = "needs Node with socket.io-client"]
async fn a_socket_that_joins_during_an_operators_turn_hears_it_before_its_own_reply() {
    let payments = Payments::start().await;
    let baton = serve_payments(&payments).await;
    payments.stall();
    tokio::spawn(
        baton.post("/conversations/ada/trigger_intent?token=sesame", &json!({"name": "notify"})).send(),
    );
    payments.wait_for_calls(1).await;
    let notice = json!({"event": "bot", "text": "We close at five."});
    tokio::spawn(baton.post("/conversations/ada/tracker/events?token=sesame", &notice).send());
    baton.wait_for_metric("baton_turns_in_flight 2").await;

    let mut client = Client::connect(&baton.url, json!({})).await;
    client.emit("user_uttered", json!({"message": "/ping", "session_id": "ada"})).await;
    baton.wait_for_metric("baton_turns_in_flight 3").await;
    payments.release();
    for text in ["Rates are steady.", "We close at five.", "pong"] {
        assert_eq!(client.expect("bot_uttered").await["text"], text);
    }
}

#[tokio::test]
#[ignore = "needs Node with socket.io-client"]
async fn a_socket_that_joins_during_a_users_turn_does_not_hear_it() {
    let payments = Payments::start().await;
    let baton = serve_payments(&payments).await;
    reach_confirmation(&baton, "ada").await;
    payments.stall();
    baton.say_in_background("ada", YES);
    payments.wait_for_calls(1).await;

    let mut client = Client::connect(&baton.url, json!({})).await;
    client.emit("user_uttered", json!({"message": "/ping", "session_id": "ada"})).await;
    baton.wait_for_metric("baton_turns_in_flight 2").await;
    payments.release();
    assert_eq!(client.expect("bot_uttered").await["text"], "pong");
}

#[tokio::test]
#[ignore = "needs Node with socket.io-client"]
async fn a_socket_that_moves_to_another_session_still_gets_its_replies() {
    let payments = Payments::start().await;
    let baton = serve_payments(&payments).await;
    payments.stall();
    let mut client = Client::connect(&baton.url, json!({})).await;
    client.emit("user_uttered", json!({"message": "/rates", "session_id": "ada"})).await;
    client.emit("user_uttered", json!({"message": "/ping", "session_id": "bob"})).await;
    client.emit("session_request", json!({"session_id": "eve"})).await;
    client.expect("session_confirm").await;
    payments.release();
    for text in ["Rates are steady.", "pong"] {
        assert_eq!(client.expect("bot_uttered").await["text"], text);
    }
}

#[tokio::test]
#[ignore = "needs Node with socket.io-client"]
async fn messages_sent_in_a_burst_are_answered_in_order() {
    let baton = serve("").await;
    let mut client = Client::connect(&baton.url, json!({"transports": ["polling"]})).await;
    let words = ["a", "b", "c", "d", "e", "f"];
    for word in words {
        client.emit("user_uttered", json!({"message": echo(word)})).await;
    }
    for word in words {
        assert_eq!(client.expect("bot_uttered").await["text"], word);
    }
}

#[tokio::test]
#[ignore = "needs Node with socket.io-client"]
async fn names_can_be_configured_and_a_bad_message_is_refused_with_its_cause() {
    let baton = serve(
        "{user_message_evt: ask, bot_message_evt: tell, socketio_path: /ws, namespace: /shop, \
          metadata_key: customData, session_persistence: true}",
    )
    .await;
    let mut client = Client::connect(&format!("{}/shop", baton.url), json!({"path": "/ws"})).await;
    for (data, cause) in [(json!("hello"), "`message`"), (json!({"message": "hello"}), "`session_id`")] {
        client.emit("ask", data).await;
        let refusal = client.expect("message_refused").await;
        assert!(refusal["message"].as_str().unwrap().contains(cause), "{refusal}");
    }
    client.emit("ask", json!({"message": echo("fig"), "session_id": "ada", "customData": {"cart": 2}})).await;
    assert_eq!(client.expect("tell").await["text"], "fig");
    assert_eq!(baton.events("ada", "user").await[0]["metadata"], json!({"cart": 2}));
}

#[tokio::test]
#[ignore = "needs Node with socket.io-client"]
async fn a_turn_in_flight_at_shutdown_is_still_answered_and_a_later_one_is_refused() {
    let model = Model::start().await;
    model.queue(Completion::text("start flow echo").after(Duration::from_secs(2)));
    let mut baton = project("").args(&["--model-url", model.url(), "--model", "scripted"]).start().await;
    let mut client = Client::start(&baton.url, json!({"transports": ["websocket"]}));
    let tracker = format!("/conversations/{}/tracker", client.expect("connect").await.as_str().unwrap());
    // After a deletion, the reply has a cursor that the socket has already passed.
    for word in ["a", "b"] {
        client.emit("user_uttered", json!({"message": echo(word)})).await;
        assert_eq!(client.expect("bot_uttered").await["text"], word);
    }
    baton.request(Method::DELETE, &tracker).send().await.unwrap().error_for_status().unwrap();
    client.emit("user_uttered", json!({"message": "say something after me"})).await;
    eventually("the model to be asked", async || model.requests().pop()).await;
    baton.signal("TERM");
    baton.logs("stopping once").await;
    client.emit("user_uttered", json!({"message": "/menu"})).await;
    assert!(client.expect("message_refused").await["message"].as_str().unwrap().contains("shutting down"));
    assert_eq!(client.expect("bot_uttered").await["text"], "Which word?");
    assert!(baton.exited().await.success());
}

#[tokio::test]
#[ignore = "needs Node with socket.io-client"]
async fn with_a_jwt_key_a_socket_needs_a_token_and_reaches_only_its_subjects_conversation() {
    let key = "a secret of at least thirty-two bytes";
    let baton = project("{session_persistence: true, jwt_key: '${KEY}'}").env("KEY", key).start().await;
    Client::start(&baton.url, json!({})).expect("connect_error").await;

    let claims = json!({"sub": "ada", "exp": 4_000_000_000_u64});
    let key = jsonwebtoken::EncodingKey::from_secret(key.as_bytes());
    let token = jsonwebtoken::encode(&jsonwebtoken::Header::default(), &claims, &key.unwrap()).unwrap();
    let mut client = Client::connect(&baton.url, json!({"auth": {"token": token}})).await;
    for event in ["session_request", "user_uttered"] {
        client.emit(event, json!({"message": "/menu", "session_id": "bob"})).await;
        client.expect("message_refused").await;
    }
    client.emit("session_request", json!({})).await;
    assert_eq!(client.expect("session_confirm").await, "ada");
}

#[tokio::test]
#[ignore = "needs Node with socket.io-client"]
async fn a_client_that_retries_runs_a_turn_once_even_if_it_outlasts_the_acknowledgements_timeout() {
    let model = Model::start().await;
    model.queue(Completion::text("start flow echo").after(Duration::from_secs(5)));
    let baton = on_model(project(""), &model).start().await;
    let mut client = Client::start(&baton.url, json!({"retries": 3, "ackTimeout": 2000}));
    let id = client.expect("connect").await;
    client.emit("user_uttered", json!({"message": "say something after me"})).await;
    assert_eq!(client.expect("bot_uttered").await["text"], "Which word?");
    client.emit("user_uttered", json!({"message": "/SetSlots(word=fig)"})).await;
    assert_eq!(client.expect("bot_uttered").await["text"], "fig");
    assert_eq!(baton.events(id.as_str().unwrap(), "user").await.len(), 2);
}

#[tokio::test]
#[ignore = "needs Node with socket.io-client"]
async fn every_event_is_acknowledged_and_a_message_with_an_id_runs_once() {
    let baton = serve("").await;
    // With no timeout, this client sends nothing more until its last event is acknowledged.
    let mut client = Client::start(&baton.url, json!({"retries": 3}));
    let id = client.expect("connect").await;
    client.emit("typing", json!({})).await;
    client.emit("session_request", json!({})).await;
    client.expect("session_confirm").await;
    client.emit("user_uttered", json!({})).await;
    client.expect("message_refused").await;
    for _ in 0..2 {
        client.emit("user_uttered", json!({"message": echo("fig"), "message_id": "m1"})).await;
        assert_eq!(client.expect("bot_uttered").await["text"], "fig");
    }
    assert_eq!(baton.events(id.as_str().unwrap(), "user").await.len(), 1);
}

#[tokio::test]
#[ignore = "needs Node with socket.io-client"]
async fn only_a_message_that_asks_gets_deltas() {
    let agent = Agent::start(Dialect::V10, true).await;
    let setup = with_agent(&agent, json!({}));
    setup.write("credentials.yml", "socketio:");
    let baton = setup.start().await;
    let mut client = Client::connect(&baton.url, json!({})).await;
    for deltas in [false, true] {
        agent.then([artifact("a", "A "), chunk("a", "Kia."), complete("")]);
        client.emit("user_uttered", json!({"message": "/ask", "deltas": deltas})).await;
        for words in ["A", " Kia."].into_iter().filter(|_| deltas) {
            assert_eq!(client.expect("delta").await["text"], words);
        }
        assert_eq!(client.expect("bot_uttered").await["text"], "A Kia.");
    }
}

#[tokio::test]
async fn the_channel_is_open_only_if_credentials_name_it() {
    let handshake = "/socket.io/?EIO=4&transport=polling";
    assert_eq!(serve("").await.get(handshake).send().await.unwrap().status(), 200);
    let closed = Baton::project(&[("flows/all.yml", PROJECT)]).start().await;
    assert_eq!(closed.get(handshake).send().await.unwrap().status(), 404);
}
