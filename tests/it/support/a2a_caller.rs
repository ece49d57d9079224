//! Calls baton's A2A endpoint in exactly one version. It shares no code with baton's own codec.

use futures::StreamExt;
use futures::stream::BoxStream;
use reqwest::RequestBuilder;
use serde_json::{Value, json};
use sse_stream::SseStream;

use super::Baton;
use super::a2a_agent::Dialect;
use super::baton::json_of;

pub const CARD: &str = "/.well-known/agent-card.json";

#[derive(Clone, Copy)]
pub struct Caller<'a> {
    baton: &'a Baton,
    dialect: Dialect,
    token: Option<&'a str>,
}

impl<'a> Caller<'a> {
    pub fn of(baton: &'a Baton) -> Self {
        Self { baton, dialect: Dialect::V10, token: None }
    }

    pub fn in_each_version(baton: &'a Baton) -> [Self; 2] {
        [Self { dialect: Dialect::V03, ..Self::of(baton) }, Self::of(baton)]
    }

    pub fn with_token(self, token: &'a str) -> Self {
        Self { token: Some(token), ..self }
    }

    pub fn pick<T>(self, in_0_3: T, in_1_0: T) -> T {
        if self.dialect == Dialect::V03 { in_0_3 } else { in_1_0 }
    }

    /// `method` is `send`, `stream`, `get`, `cancel` or `subscribe`, or else goes as it is.
    pub fn request(self, method: &str, params: Value) -> RequestBuilder {
        let method = match method {
            "send" => self.pick("message/send", "SendMessage"),
            "stream" => self.pick("message/stream", "SendStreamingMessage"),
            "get" => self.pick("tasks/get", "GetTask"),
            "cancel" => self.pick("tasks/cancel", "CancelTask"),
            "subscribe" => self.pick("tasks/resubscribe", "SubscribeToTask"),
            other => other,
        };
        let mut request =
            self.baton.post("/a2a", &json!({"jsonrpc": "2.0", "id": 7, "method": method, "params": params}));
        if self.dialect == Dialect::V10 {
            request = request.header("A2A-Version", "1.0");
        }
        self.token.into_iter().fold(request, RequestBuilder::bearer_auth)
    }

    /// The result, or the error's code.
    pub async fn call(self, method: &str, params: Value) -> Result<Value, i64> {
        let mut answer = json_of(self.request(method, params)).await;
        assert_eq!(answer["id"], 7);
        answer["error"]["code"].as_i64().map_or_else(|| Ok(answer["result"].take()), Err)
    }

    /// A message with a fresh id, and with the members of `more`.
    pub fn message(self, text: &str, more: Value) -> Value {
        let mut message = self.pick(
            json!({"kind": "message", "role": "user", "parts": [{"kind": "text", "text": text}]}),
            json!({"role": "ROLE_USER", "parts": [{"text": text}]}),
        );
        message["messageId"] = uuid::Uuid::new_v4().to_string().into();
        message.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        message
    }

    pub async fn send(self, message: &Value) -> Result<Value, i64> {
        self.submit(json!({"message": message})).await
    }

    pub async fn send_without_waiting(self, message: &Value) -> Value {
        let configuration = self.pick(json!({"blocking": false}), json!({"returnImmediately": true}));
        self.submit(json!({"message": message, "configuration": configuration})).await.unwrap()
    }

    async fn submit(self, params: Value) -> Result<Value, i64> {
        let (kind, task) = self.unwrapped(self.call("send", params).await?);
        assert_eq!(kind, "task");
        Ok(task)
    }

    pub async fn start(self, text: &str) -> Value {
        self.send(&self.message(text, json!({}))).await.unwrap()
    }

    pub async fn answer(self, task: &Value, text: &str) -> Result<Value, i64> {
        self.send(&self.message(text, json!({"taskId": task["id"]}))).await
    }

    pub async fn get(self, task: &Value) -> Result<Value, i64> {
        self.call("get", json!({"id": task["id"]})).await
    }

    pub async fn cancel(self, task: &Value) -> Result<Value, i64> {
        self.call("cancel", json!({"id": task["id"]})).await
    }

    /// Each event of a stream, as its kind and then its state or its artifact's name, and its text.
    pub async fn listen(self, method: &str, params: Value) -> BoxStream<'a, String> {
        let response = self.request(method, params).send().await.unwrap();
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        let events = SseStream::from_bytes_stream(response.bytes_stream());
        let envelopes = events.filter_map(async |event| event.unwrap().data);
        let summary = move |envelope: String| {
            let (kind, event) =
                self.unwrapped(serde_json::from_str::<Value>(&envelope).unwrap()["result"].take());
            let artifact = &event["artifact"];
            let summary = match artifact["name"].as_str() {
                Some(name) => format!("{kind} {name} {}", text(artifact)),
                None => format!("{kind} {}", self.standing(&event)),
            };
            if self.dialect == Dialect::V03 && kind == "status" {
                assert_eq!(event["final"], !summary.starts_with("status working"));
            }
            summary.trim_end().to_owned()
        };
        envelopes.map(summary).boxed()
    }

    /// A task's state by its 0.3 name, and then the text of its status message or of its answer.
    pub fn standing(self, task: &Value) -> String {
        let state = task["status"]["state"].as_str().unwrap();
        let state = match self.dialect {
            Dialect::V03 => state.to_owned(),
            Dialect::V10 => state.strip_prefix("TASK_STATE_").unwrap().to_lowercase().replace('_', "-"),
        };
        let said = task["status"].get("message").unwrap_or(&task["artifacts"][0]);
        format!("{state} {}", text(said)).trim_end().to_owned()
    }

    fn unwrapped(self, result: Value) -> (String, Value) {
        let (kind, body) = match self.dialect {
            Dialect::V03 => (result["kind"].as_str().unwrap().to_owned(), result),
            Dialect::V10 => result.as_object().unwrap().clone().into_iter().next().unwrap(),
        };
        (kind.trim_end_matches(self.pick("-update", "Update")).to_owned(), body)
    }
}

/// Of a message or an artifact.
pub fn text(holder: &Value) -> &str {
    holder["parts"][0]["text"].as_str().unwrap_or_default()
}
