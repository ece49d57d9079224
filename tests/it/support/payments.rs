//! A small payments project, and an action server that counts its calls and can be made to stall.

use std::sync::{Arc, Mutex};

use axum::http::HeaderMap;
use axum::{Json, Router, routing};
use serde_json::{Value, json};
use tokio::sync::watch;

use super::baton::{Setup, WEBHOOK};
use super::database::Database;
use super::{Baton, eventually};

pub const FLOWS: &str = r#"
intents: [transfer, rates, ping, profile, nested, remind]
flows:
  transfer:
    description: Send money to someone.
    nlu_trigger: [{intent: transfer}]
    run_pattern_completed: false
    steps:
      - collect: recipient
      - collect: confirmed
        ask_before_filling: true
      - action: utter_wait
      - action: send_money
        on_error: [{action: utter_failed, next: END}]
        on_unknown: [{action: utter_unknown, next: END}]
      - action: utter_sent
  rates:
    description: Look up exchange rates.
    nlu_trigger: [{intent: rates}]
    run_pattern_completed: false
    steps:
      - action: fetch_rates
        on_error: [{action: utter_failed, next: END}]
      - action: utter_rates
  ping:
    description: Check the line.
    nlu_trigger: [{intent: ping}]
    run_pattern_completed: false
    steps: [{action: utter_pong}]
  profile:
    description: Save a nickname.
    nlu_trigger: [{intent: profile}]
    run_pattern_completed: false
    persisted_slots: [nickname]
    steps: [{collect: nickname}, {action: utter_saved}]
  remind:
    description: Pass on a reminder.
    if: false
    nlu_trigger: [{intent: remind}]
    run_pattern_completed: false
    steps: [{action: utter_reminder}]
  nested:
    description: Open an account.
    nlu_trigger: [{intent: nested}]
    run_pattern_completed: false
    steps: [{call: second}, {action: utter_saved}]
  second: {description: Second level., if: false, steps: [{action: utter_wait}, {call: third}]}
  third: {description: Third level., if: false, steps: [{call: fourth}]}
  fourth: {description: Fourth level., if: false, steps: [{collect: nickname}, {action: utter_pong}]}
actions:
  - send_money
  - fetch_rates: {repeatable: true}
entities: [topic]
slots:
  recipient: {type: text}
  confirmed: {type: bool}
  nickname: {type: text}
  topic: {type: text, mappings: [{type: from_entity, entity: topic}]}
  customer: {type: text, mappings: [{type: controlled}]}
responses:
  utter_ask_recipient: [{text: "To whom?"}]
  utter_ask_confirmed: [{text: "Pay {recipient}?"}]
  utter_ask_nickname: [{text: "What shall I call you?"}]
  utter_wait: [{text: One moment.}]
  utter_sent: [{text: "Paid {recipient}."}]
  utter_failed: [{text: That failed.}]
  utter_unknown: [{text: I cannot tell whether that went through.}]
  utter_rates: [{text: Rates are steady.}]
  utter_pong: [{text: pong}]
  utter_saved: [{text: "Hello, {nickname}."}]
  utter_reminder: [{text: "Remember {topic}."}]
"#;

pub const YES: &str = "/SetSlots(confirmed=true)";
pub const PAID: [&str; 2] = ["One moment.", "Paid Ada."];
pub const IN_DOUBT: [&str; 2] = ["One moment.", "I cannot tell whether that went through."];

#[derive(Debug, Clone)]
pub struct Call {
    pub headers: HeaderMap,
    pub body: Value,
}

impl Call {
    pub fn key(&self) -> &str {
        self.headers["idempotency-key"].to_str().unwrap()
    }
}

pub struct Payments {
    pub url: String,
    calls: Arc<Mutex<Vec<Call>>>,
    stalled: watch::Sender<bool>,
}

impl Payments {
    pub async fn start() -> Self {
        let (calls, stalled) = (Arc::<Mutex<Vec<Call>>>::default(), watch::Sender::new(false));
        let (record, gate) = (Arc::clone(&calls), stalled.clone());
        let webhook = async move |headers: HeaderMap, Json(body): Json<Value>| {
            record.lock().unwrap().push(Call { headers, body });
            let _ = gate.subscribe().wait_for(|stalled| !stalled).await;
            Json(json!({"events": [], "responses": []}))
        };
        Self { url: super::serve(Router::new().route("/", routing::post(webhook))).await, calls, stalled }
    }

    /// The project, with its actions served from here.
    pub fn project(&self) -> Setup {
        Baton::project(&[("flows/payments.yml", FLOWS)]).env("BATON_ACTIONS_URL", &self.url)
    }

    /// Calls are counted, and get no answer until [`Self::release`].
    pub fn stall(&self) {
        self.stalled.send_replace(true);
    }

    pub fn release(&self) {
        self.stalled.send_replace(false);
    }

    pub fn calls(&self) -> Vec<Call> {
        self.calls.lock().unwrap().clone()
    }

    pub async fn wait_for_calls(&self, count: usize) {
        eventually("a call to the action server", async || (self.calls().len() >= count).then_some(())).await;
    }
}

/// Takes a transfer to Ada as far as its confirmation.
pub async fn reach_confirmation(baton: &Baton, sender: &str) {
    assert_eq!(baton.say(sender, "/transfer").await, ["To whom?"]);
    assert_eq!(baton.say(sender, "/SetSlots(recipient=Ada)").await, ["Pay Ada?"]);
}

pub fn with_id(sender: &str, message: &str, id: &str) -> Value {
    json!({"sender": sender, "message": message, "message_id": id})
}

pub async fn crash_during_a_payment(database: &Database, payments: &Payments) -> Baton {
    let mut baton = database.keeps(payments.project()).start().await;
    reach_confirmation(&baton, "u").await;
    payments.stall();
    tokio::spawn(baton.post(WEBHOOK, &with_id("u", YES, "m1")).send());
    payments.wait_for_calls(1).await;
    baton.restart().await;
    payments.release();
    baton
}
