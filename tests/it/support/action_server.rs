//! A stand-in for an action server. Like rasa-sdk, it asks for a domain whose digest it does not know.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};

/// In any mock's script, these stand for what no [`Value`] can hold.
pub const NAN: &str = "<NaN>";
pub const HALF_EMOJI: &str = "<half an emoji>";

pub fn as_python_writes(json: &Value) -> String {
    json.to_string().replace(&format!("\"{NAN}\""), "NaN").replace(HALF_EMOJI, r"\ud83d")
}

/// One request as it arrived.
#[derive(Debug, Clone)]
pub struct Call {
    pub headers: HeaderMap,
    pub body: Value,
}

pub enum Script {
    Reply(Value),
    Raw(u16, String),
    /// Redirects to an address that refuses everything.
    Redirect(u16),
    /// Takes the request and never answers.
    Hang,
}

type Handler = Box<dyn Fn(&Call) -> Script + Send>;

#[derive(Default)]
struct Inner {
    handlers: HashMap<String, Handler>,
    digest: Value,
    requests: Vec<Call>,
    runs: Vec<Call>,
}

#[derive(Clone)]
pub struct ActionServer {
    /// For `--actions-url`.
    pub url: String,
    inner: Arc<Mutex<Inner>>,
}

impl ActionServer {
    pub async fn start() -> Self {
        let inner = Arc::<Mutex<Inner>>::default();
        let base =
            super::serve(Router::new().route("/webhook", post(webhook)).with_state(inner.clone())).await;
        Self { url: format!("{base}/webhook"), inner }
    }

    pub fn on(&self, action: &str, handler: impl Fn(&Call) -> Script + Send + 'static) -> &Self {
        self.inner.lock().unwrap().handlers.insert(action.to_owned(), Box::new(handler));
        self
    }

    /// Makes the action always return these two lists.
    pub fn returns(&self, action: &str, events: Value, responses: Value) -> &Self {
        self.on(action, move |_| Script::Reply(json!({"events": events, "responses": responses})))
    }

    /// Every request, those answered with 449 too.
    pub fn requests(&self) -> Vec<Call> {
        self.inner.lock().unwrap().requests.clone()
    }

    /// The requests that ran this action.
    pub fn runs(&self, action: &str) -> Vec<Call> {
        let inner = self.inner.lock().unwrap();
        inner.runs.iter().filter(|call| call.body["next_action"] == action).cloned().collect()
    }

    /// As after a restart of the server.
    pub fn forget_domain(&self) {
        self.inner.lock().unwrap().digest = Value::Null;
    }
}

pub fn slot_event(name: &str, value: impl Into<Value>) -> Value {
    json!({"event": "slot", "timestamp": null, "name": name, "value": value.into()})
}

impl Inner {
    fn take(&mut self, call: Call) -> Script {
        self.requests.push(call.clone());
        if call.body["domain"].is_object() {
            self.digest = call.body["domain_digest"].clone();
        } else if self.digest.is_null() || self.digest != call.body["domain_digest"] {
            return Script::Raw(449, json!({"error": "Missing domain context"}).to_string());
        }
        self.runs.push(call.clone());
        match self.handlers.get(call.body["next_action"].as_str().unwrap()) {
            Some(handler) => handler(&call),
            None => Script::Raw(404, json!({"error": "No registered action found"}).to_string()),
        }
    }
}

async fn webhook(
    State(inner): State<Arc<Mutex<Inner>>>,
    headers: HeaderMap,
    Json(body): Json<Value>,
) -> Response {
    let script = inner.lock().unwrap().take(Call { headers, body });
    match script {
        Script::Reply(reply) => {
            ([("content-type", "application/json")], as_python_writes(&reply)).into_response()
        }
        Script::Raw(status, body) => (StatusCode::from_u16(status).unwrap(), body).into_response(),
        Script::Redirect(status) => {
            (StatusCode::from_u16(status).unwrap(), [("location", "/receipt")]).into_response()
        }
        Script::Hang => std::future::pending().await,
    }
}
