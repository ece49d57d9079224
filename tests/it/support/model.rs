//! A scripted OpenAI-compatible server, which records what it is asked.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::{Json, State};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use futures::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::sync::Notify;

use super::baton::Setup;
use super::model_stream;

/// Answers chat calls from a queue, in order. With the queue empty it answers 400, which is not retried.
/// It streams a reply if it is asked to, unless that has headers of its own.
pub struct Model {
    url: String,
    script: Arc<Mutex<Script>>,
    server: tokio::task::JoinHandle<()>,
}

#[derive(Default)]
struct Script {
    queue: VecDeque<Completion>,
    otherwise: Option<Completion>,
    chats: Vec<Received>,
    embeddings: Vec<Received>,
    refuses_embeddings: bool,
    most_texts: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct Received {
    /// With the query, if any.
    pub path: String,
    pub headers: HeaderMap,
    pub body: Value,
}

#[derive(Debug, Clone)]
pub struct Completion {
    status: u16,
    body: String,
    headers: Vec<(&'static str, String)>,
    delay: Duration,
    ending: Ending,
}

/// What a stream does after its last words.
#[derive(Debug, Clone)]
enum Ending {
    AtOnce,
    Held(Arc<Notify>),
    Broken,
}

impl Completion {
    pub fn text(text: &str) -> Self {
        Self::message(json!({"role": "assistant", "content": text}), "stop")
    }

    /// One round of tool calls, each a name and its arguments. Their ids are `call_0`, `call_1`…
    pub fn calls(calls: &[(&str, Value)]) -> Self {
        Self::text_and_calls("", calls)
    }

    pub fn text_and_calls(text: &str, calls: &[(&str, Value)]) -> Self {
        let calls = calls.iter().enumerate().map(|(index, (name, arguments))| {
            let function = json!({"name": name, "arguments": arguments.to_string()});
            json!({"id": format!("call_{index}"), "type": "function", "function": function})
        });
        let content = Some(text).filter(|text| !text.is_empty());
        Self::message(
            json!({"role": "assistant", "content": content, "tool_calls": calls.collect::<Vec<_>>()}),
            "tool_calls",
        )
    }

    /// Any assistant message, in a well-formed completion.
    pub fn message(message: Value, finish_reason: &str) -> Self {
        let completion = json!({
            "id": "scripted",
            "object": "chat.completion",
            "model": "scripted",
            "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
            "usage": {"prompt_tokens": 100, "completion_tokens": 10},
        });
        Self::raw(200, completion)
    }

    pub fn raw(status: u16, body: impl ToString) -> Self {
        Self {
            status,
            body: body.to_string(),
            headers: Vec::new(),
            delay: Duration::ZERO,
            ending: Ending::AtOnce,
        }
    }

    /// A 400 that says this.
    pub fn refusal(message: &str) -> Self {
        Self::raw(400, json!({"error": {"message": message}}))
    }

    /// As a stream, it sends its words and then waits for `gate`.
    pub fn held(self, gate: &Arc<Notify>) -> Self {
        Self { ending: Ending::Held(gate.clone()), ..self }
    }

    /// As a stream, it sends its words and then stops short.
    pub fn broken(self) -> Self {
        Self { ending: Ending::Broken, ..self }
    }

    pub fn header(mut self, name: &'static str, value: &str) -> Self {
        self.headers.push((name, value.to_owned()));
        self
    }

    pub fn after(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }
}

impl Received {
    /// The text of every message, joined by line breaks.
    pub fn prompt(&self) -> String {
        let messages = self.body["messages"].as_array().into_iter().flatten();
        messages.filter_map(|message| message["content"].as_str()).collect::<Vec<_>>().join("\n")
    }

    pub fn tool_names(&self) -> Vec<&str> {
        let tools = self.body["tools"].as_array().into_iter().flatten();
        tools.filter_map(|tool| tool["function"]["name"].as_str()).collect()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }
}

impl Model {
    pub async fn start() -> Self {
        let script = Arc::<Mutex<Script>>::default();
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let app = Router::new().fallback(answer).with_state(script.clone());
        let server = tokio::spawn(async { axum::serve(listener, app).await.unwrap() });
        Self { url, script, server }
    }

    /// The base address, for `--model-url` or `api_base`.
    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn queue(&self, reply: Completion) -> &Self {
        self.script.lock().unwrap().queue.push_back(reply);
        self
    }

    /// Queues a text, such as `start flow transfer`.
    pub fn says(&self, text: &str) -> &Self {
        self.queue(Completion::text(text))
    }

    /// Queues one tool call.
    pub fn calls(&self, tool: &str, arguments: Value) -> &Self {
        self.queue(Completion::calls(&[(tool, arguments)]))
    }

    /// What to answer whenever the queue is empty.
    pub fn otherwise(&self, reply: Completion) -> &Self {
        self.script.lock().unwrap().otherwise = Some(reply);
        self
    }

    /// The chat requests so far.
    pub fn requests(&self) -> Vec<Received> {
        self.script.lock().unwrap().chats.clone()
    }

    pub fn last_request(&self) -> Received {
        self.requests().pop().expect("the model was never asked")
    }

    pub fn refuse_embeddings(&self) {
        self.script.lock().unwrap().refuses_embeddings = true;
    }

    pub fn embed_at_most(&self, texts: usize) {
        self.script.lock().unwrap().most_texts = Some(texts);
    }

    pub fn embedding_requests(&self) -> Vec<Received> {
        self.script.lock().unwrap().embeddings.clone()
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        self.server.abort();
    }
}

async fn answer(
    State(script): State<Arc<Mutex<Script>>>,
    uri: Uri,
    headers: HeaderMap,
    Json(body): Json<Value>,
) -> Response {
    let streams = body["stream"] == true;
    let received = Received { path: uri.to_string(), headers, body };
    let reply = {
        let mut script = script.lock().unwrap();
        if uri.path().ends_with("/embeddings") {
            let reply = if script.refuses_embeddings {
                Completion::raw(503, "down")
            } else if script.most_texts.is_some_and(|most| !received.body["input"][most].is_null()) {
                Completion::raw(413, json!({"message": "The batch is too large.", "code": 413}))
            } else {
                embeddings(&received.body)
            };
            script.embeddings.push(received);
            reply
        } else {
            script.chats.push(received);
            let unscripted = || Completion::refusal("no reply is scripted");
            script.queue.pop_front().or_else(|| script.otherwise.clone()).unwrap_or_else(unscripted)
        }
    };
    tokio::time::sleep(reply.delay).await;
    let events = serde_json::from_str(&reply.body)
        .ok()
        .filter(|_| streams && reply.headers.is_empty())
        .as_ref()
        .and_then(model_stream::events);
    if let Some([words, last]) = events {
        let ending = async {
            match reply.ending {
                Ending::AtOnce => {}
                Ending::Held(gate) => gate.notified().await,
                Ending::Broken => return String::new(),
            }
            last
        };
        let events = stream::iter([words]).chain(stream::once(ending)).map(anyhow::Ok);
        return ([("content-type", "text/event-stream")], Body::from_stream(events)).into_response();
    }
    let status = StatusCode::from_u16(reply.status).unwrap();
    let mut response = (status, [("content-type", "application/json")], reply.body).into_response();
    for (name, value) in reply.headers {
        response.headers_mut().insert(name, value.parse().unwrap());
    }
    response
}

/// Counts each text's words into buckets, so that texts with words in common are near each other.
fn embeddings(request: &Value) -> Completion {
    let data = request["input"].as_array().unwrap().iter().enumerate().map(|(index, text)| {
        let mut vector = vec![0; 509];
        for word in text.as_str().unwrap().to_lowercase().split(|c: char| !c.is_alphanumeric()) {
            vector[word.bytes().fold(0, |hash, byte| (hash * 31 + usize::from(byte)) % 509)] += 1;
        }
        json!({"index": index, "embedding": vector})
    });
    Completion::raw(200, json!({"data": data.collect::<Vec<_>>()}))
}

pub fn on_model(setup: Setup, model: &Model) -> Setup {
    setup.args(&["--model-url", model.url(), "--model", "scripted"])
}

/// Has the project name its own models, each given as the inside of a YAML map.
pub fn with_models(setup: Setup, models: &[&str]) -> Setup {
    let models: Vec<_> = models.iter().map(|model| format!("{{{model}}}")).collect();
    setup.write("config.yml", "pipeline: [{name: CompactLLMCommandGenerator, llm: {model_group: main}}]");
    setup.write("endpoints.yml", format!("model_groups: [{{id: main, models: [{}]}}]", models.join(", ")));
    setup
}
