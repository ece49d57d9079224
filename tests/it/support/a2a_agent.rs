//! A scripted A2A agent that speaks exactly one version. It shares no code with baton's own codec.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router, routing};
use futures::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::sync::{Semaphore, broadcast};

use super::action_server::as_python_writes;
use super::{eventually, serve};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dialect {
    V03,
    V10,
}

/// One thing that the agent does about a message. States have their 0.3 names.
#[derive(Debug, Clone)]
pub enum Step {
    /// Empty text means no status message.
    Status(&'static str, String),
    /// A status whose message has these parts.
    Parts(&'static str, Vec<Value>),
    Artifact {
        id: &'static str,
        part: Value,
        append: bool,
    },
    /// Waits for [`Agent::release`].
    Hold,
    /// Breaks every open connection, and carries on with the task.
    Disconnect,
    /// Ends the task's stream with an error of this code, and leaves the task as it is.
    Raise(i64),
    /// Answers with a message and no task. This and those below must be a turn's only step.
    Say(String),
    Http(u16, String),
    /// Takes the request and never answers it.
    Ignore,
}

pub fn working(text: &str) -> Step {
    Step::Status("working", text.into())
}

pub fn ask(text: &str) -> Step {
    Step::Status("input-required", text.into())
}

pub fn complete(text: &str) -> Step {
    Step::Status("completed", text.into())
}

pub fn artifact(id: &'static str, text: &str) -> Step {
    Step::Artifact { id, part: json!({"text": text}), append: false }
}

pub fn chunk(id: &'static str, text: &str) -> Step {
    Step::Artifact { id, part: json!({"text": text}), append: true }
}

pub fn data(data: Value) -> Step {
    Step::Artifact { id: "data", part: json!({"data": data}), append: false }
}

#[derive(Debug, Clone)]
pub struct Request {
    /// `send`, `stream`, `get`, `cancel` or `subscribe`, or the path of a GET.
    pub method: String,
    pub params: Value,
    pub headers: HeaderMap,
}

/// What a test may change while the agent runs.
#[derive(Default)]
pub struct Behaviour {
    pub card: Value,
    pub card_path: &'static str,
    /// A header that every request must have.
    pub credential: Option<(&'static str, String)>,
    /// Methods that get an error with this code.
    pub refused: HashMap<&'static str, i64>,
    /// Methods that get no answer.
    pub ignored: Vec<&'static str>,
    /// Everything gets a 503.
    pub down: bool,
    /// Tasks show no history, which the protocol allows.
    pub no_history: bool,
    /// By id.
    pub tasks: HashMap<String, Value>,
    turns: VecDeque<Vec<Step>>,
    requests: Vec<Request>,
    serial: usize,
}

#[derive(Clone)]
pub struct Agent {
    pub url: String,
    dialect: Dialect,
    state: Arc<Mutex<Behaviour>>,
    gate: Arc<Semaphore>,
    /// `None` breaks the connection.
    updates: broadcast::Sender<Option<Update>>,
}

#[derive(Clone)]
struct Update {
    task: String,
    event: Value,
    last: bool,
}

impl Agent {
    pub async fn start(dialect: Dialect, streaming: bool) -> Self {
        let (state, gate) = (Arc::default(), Arc::new(Semaphore::new(0)));
        let agent = Self { url: String::new(), dialect, state, gate, updates: broadcast::channel(256).0 };
        let app = Router::new().route("/rpc", routing::post(rpc)).fallback(card).with_state(agent.clone());
        let agent = Self { url: serve(app).await, ..agent };
        agent.set().card = json!({"name": "Mock", "description": "Follows a script.", "version": "2.1.0",
            "capabilities": {"streaming": streaming}, "defaultInputModes": [], "defaultOutputModes": [],
            "skills": [{"id": "obey", "name": "Obey", "description": "Does as told.", "tags": ["test"]}]});
        agent.set().card_path = "/.well-known/agent-card.json";
        agent.advertise(&agent.endpoint());
        agent
    }

    /// One agent for each version, with and without streaming.
    pub async fn of_every_kind() -> Vec<Self> {
        let kinds =
            [(Dialect::V03, false), (Dialect::V03, true), (Dialect::V10, false), (Dialect::V10, true)];
        stream::iter(kinds).then(|(dialect, streaming)| Self::start(dialect, streaming)).collect().await
    }

    pub fn endpoint(&self) -> String {
        format!("{}/rpc", self.url)
    }

    pub fn advertise(&self, url: &str) {
        let card = &mut self.set().card;
        match self.dialect {
            Dialect::V03 => card["url"] = url.into(),
            Dialect::V10 => {
                card["supportedInterfaces"] = json!([
                    {"url": url, "protocolBinding": "GRPC", "protocolVersion": "1.0"},
                    {"url": url, "protocolBinding": "JSONRPC", "protocolVersion": "1.0", "tenant": "acme"},
                ]);
            }
        }
    }

    pub fn set(&self) -> MutexGuard<'_, Behaviour> {
        self.state.lock().unwrap()
    }

    /// Queues what to do about the next message.
    pub fn then(&self, steps: impl IntoIterator<Item = Step>) -> &Self {
        self.set().turns.push_back(steps.into_iter().collect());
        self
    }

    pub fn release(&self) {
        self.gate.add_permits(1);
    }

    pub fn requests(&self, methods: &[&str]) -> Vec<Request> {
        self.set().requests.iter().filter(|request| methods.contains(&&*request.method)).cloned().collect()
    }

    /// Every message received, streamed or not.
    pub fn messages(&self) -> Vec<Value> {
        self.requests(&["send", "stream"]).into_iter().map(|mut sent| sent.params["message"].take()).collect()
    }

    pub async fn wait_for(&self, methods: &[&str], count: usize) {
        eventually("a request to the agent", async || (self.requests(methods).len() >= count).then_some(()))
            .await;
    }

    fn pick<T>(&self, in_03: T, in_10: T) -> T {
        if self.dialect == Dialect::V03 { in_03 } else { in_10 }
    }

    fn tagged(&self, kind: &str, mut object: Value) -> Value {
        if self.dialect == Dialect::V03 {
            object["kind"] = kind.into();
        }
        object
    }

    fn wrapped(&self, key: &str, object: Value) -> Value {
        self.pick(object.clone(), json!({key: object}))
    }

    fn state_name(&self, state: &str) -> String {
        let new = state.replace("unknown", "unspecified").replace('-', "_").to_uppercase();
        self.pick(state.to_owned(), format!("TASK_STATE_{new}"))
    }

    fn is_in(&self, task: &Value, states: &[&str]) -> bool {
        states.iter().any(|state| task["status"]["state"] == self.state_name(state))
    }

    fn fresh_id(&self, prefix: &str) -> String {
        let mut state = self.set();
        state.serial += 1;
        format!("{prefix}-{}", state.serial)
    }

    fn part(&self, part: Value) -> Value {
        self.tagged(if part["text"].is_null() { "data" } else { "text" }, part)
    }

    fn message(&self, parts: Vec<Value>) -> Value {
        let role = self.pick("agent", "ROLE_AGENT");
        let parts: Vec<_> = parts.into_iter().map(|part| self.part(part)).collect();
        self.tagged("message", json!({"messageId": self.fresh_id("said"), "role": role, "parts": parts}))
    }

    fn task(&self, id: &Value) -> Result<Value, i64> {
        let state = self.set();
        let mut task = state.tasks.get(id.as_str().unwrap_or_default()).cloned().ok_or(-32001)?;
        if state.no_history {
            task["history"] = json!([]);
        }
        Ok(task)
    }

    fn open_task(&self, message: &Value) -> Result<Value, i64> {
        let mut task = if message["taskId"].is_null() {
            let context =
                message["contextId"].as_str().map_or_else(|| self.fresh_id("context"), str::to_owned);
            let (id, status) = (self.fresh_id("task"), json!({"state": self.state_name("submitted")}));
            self.tagged(
                "task",
                json!({"id": id, "contextId": context, "status": status, "history": [], "artifacts": []}),
            )
        } else {
            self.task(&message["taskId"])?
        };
        if self.is_in(&task, &["completed", "failed", "canceled", "rejected"]) {
            return Err(self.pick(-32602, -32004));
        }
        let question = task["status"].get("message").cloned();
        task["history"].as_array_mut().unwrap().extend(question.into_iter().chain([message.clone()]));
        self.set().tasks.insert(task["id"].as_str().unwrap().into(), task.clone());
        Ok(task)
    }

    async fn perform(self, id: String, steps: Vec<Step>) {
        for step in steps {
            match step {
                Step::Hold => self.gate.acquire().await.unwrap().forget(),
                Step::Disconnect => drop(self.updates.send(None)),
                Step::Raise(code) => {
                    let event = json!({"error": {"code": code, "message": "The mock raised"}});
                    drop(self.updates.send(Some(Update { task: id.clone(), event, last: true })));
                }
                step => self.apply(&id, step),
            }
        }
    }

    /// Changes a task now, unasked.
    pub fn apply(&self, id: &str, step: Step) {
        let mut task = self.task(&id.into()).unwrap();
        let mut event = json!({"taskId": id, "contextId": task["contextId"]});
        let last = matches!(step, Step::Parts(state, _) if state != "working");
        let event = match step {
            Step::Status(state, text) => {
                let parts = (!text.is_empty()).then(|| json!({"text": text}));
                return self.apply(id, Step::Parts(state, Vec::from_iter(parts)));
            }
            Step::Parts(state, parts) => {
                let was_working = self.is_in(&task, &["working"]);
                let old = task["status"].get("message").cloned().filter(|_| was_working);
                task["history"].as_array_mut().unwrap().extend(old);
                task["status"] = json!({"state": self.state_name(state)});
                if !parts.is_empty() {
                    task["status"]["message"] = self.message(parts);
                }
                event["status"] = task["status"].clone();
                if self.dialect == Dialect::V03 {
                    event["final"] = last.into();
                }
                self.wrapped("statusUpdate", self.tagged("status-update", event))
            }
            Step::Artifact { id, part, append } => {
                let part = self.part(part);
                event["artifact"] = json!({"artifactId": id, "parts": [part]});
                event["append"] = append.into();
                let artifacts = task["artifacts"].as_array_mut().unwrap();
                match artifacts.iter_mut().find(|artifact| artifact["artifactId"] == id) {
                    Some(artifact) if append => artifact["parts"].as_array_mut().unwrap().push(part),
                    Some(artifact) => *artifact = event["artifact"].clone(),
                    None => artifacts.push(event["artifact"].clone()),
                }
                self.wrapped("artifactUpdate", self.tagged("artifact-update", event))
            }
            step => panic!("{step:?} must be a turn's only step"),
        };
        self.set().tasks.insert(id.into(), task);
        let _ = self.updates.send(Some(Update { task: id.into(), event, last }));
    }

    /// The task's updates from now until it stops, or until `None` for a broken connection.
    fn watch(&self, task: &Value) -> impl futures::Stream<Item = Option<Value>> + use<> {
        let start = Some((self.updates.subscribe(), task["id"].clone()));
        stream::unfold(start, async |state| {
            let (mut updates, id) = state?;
            loop {
                match updates.recv().await.ok()? {
                    None => return Some((None, None)),
                    Some(update) if update.task == id => {
                        return Some((Some(update.event), (!update.last).then_some((updates, id))));
                    }
                    Some(_) => {}
                }
            }
        })
    }

    async fn receive(&self, id: &Value, params: &Value, streamed: bool) -> Result<Response, i64> {
        let message = &params["message"];
        let well_formed = message["role"] == self.pick("user", "ROLE_USER")
            && message["messageId"].is_string()
            && message["kind"] == self.pick(json!("message"), Value::Null)
            && message["parts"][0]["kind"] == self.part(message["parts"][0].clone())["kind"]
            && message["parts"][0]["kind"].is_string() == self.pick(true, false);
        if !well_formed {
            return Err(-32602);
        }
        let script = self.set().turns.front().cloned().unwrap_or_default();
        let task = match script.first() {
            Some(Step::Say(_) | Step::Http(..) | Step::Ignore) => Value::Null,
            _ => self.open_task(message)?,
        };
        let steps = self.set().turns.pop_front().expect("the agent got a message that it has no script for");
        match &steps[0] {
            Step::Say(text) => {
                let mut said = self.message(vec![json!({"text": text})]);
                said["contextId"] = "chat".into();
                let said = self.wrapped("message", said);
                return Ok(if streamed { sse(id, stream::iter([Some(said)])) } else { result(id, said) });
            }
            Step::Http(status, body) => {
                return Ok((StatusCode::from_u16(*status).unwrap(), body.clone()).into_response());
            }
            Step::Ignore => std::future::pending().await,
            _ => {}
        }
        let updates = self.watch(&task);
        tokio::spawn(self.clone().perform(task["id"].as_str().unwrap().into(), steps));
        let configuration = &params["configuration"];
        if streamed {
            // 1.0 opens every stream with the task, even one that still shows its last question.
            let opens_with_task = self.pick(message["taskId"].is_null(), true);
            let first = opens_with_task.then(|| Some(self.wrapped("task", task)));
            Ok(sse(id, stream::iter(first).chain(updates)))
        } else if self.pick(configuration["blocking"] == false, configuration["returnImmediately"] == true) {
            Ok(result(id, self.wrapped("task", task)))
        } else if updates.collect::<Vec<_>>().await.contains(&None) {
            Ok(Body::from_stream(stream::iter([Err::<String, _>("disconnected")])).into_response())
        } else {
            Ok(result(id, self.wrapped("task", self.task(&task["id"])?)))
        }
    }

    async fn answer(&self, method: &str, id: &Value, params: &Value) -> Result<Response, i64> {
        match method {
            "send" | "stream" => self.receive(id, params, method == "stream").await,
            "get" => Ok(result(id, self.task(&params["id"])?)),
            "cancel" => {
                let task = self.task(&params["id"])?;
                self.apply(task["id"].as_str().unwrap(), Step::Status("canceled", String::new()));
                Ok(result(id, self.task(&params["id"])?))
            }
            "subscribe" => {
                let updates = self.watch(&self.task(&params["id"])?);
                let first = self.pick(None, Some(Some(self.wrapped("task", self.task(&params["id"])?))));
                Ok(sse(id, stream::iter(first).chain(updates)))
            }
            _ => Err(-32601),
        }
    }

    /// Records a request, and gives the status that refuses it, if any.
    fn admit(&self, method: &str, params: &Value, headers: HeaderMap) -> Option<StatusCode> {
        let mut state = self.set();
        let has = |(name, value): &(&str, String)| headers.get(*name).is_some_and(|given| given == value);
        let allowed = state.credential.as_ref().is_none_or(has);
        state.requests.push(Request { method: method.into(), params: params.clone(), headers });
        state
            .down
            .then_some(StatusCode::SERVICE_UNAVAILABLE)
            .or((!allowed).then_some(StatusCode::UNAUTHORIZED))
    }
}

async fn card(State(agent): State<Agent>, uri: Uri, headers: HeaderMap) -> Result<Json<Value>, StatusCode> {
    agent.admit(uri.path(), &Value::Null, headers).map_or(Ok(()), Err)?;
    let state = agent.set();
    if uri.path() == state.card_path { Ok(Json(state.card.clone())) } else { Err(StatusCode::NOT_FOUND) }
}

async fn rpc(State(agent): State<Agent>, headers: HeaderMap, Json(call): Json<Value>) -> Response {
    let names = agent.pick(
        ["message/send", "message/stream", "tasks/get", "tasks/cancel", "tasks/resubscribe"],
        ["SendMessage", "SendStreamingMessage", "GetTask", "CancelTask", "SubscribeToTask"],
    );
    let index = names.iter().position(|name| call["method"] == *name);
    let method = index.map_or("other", |index| ["send", "stream", "get", "cancel", "subscribe"][index]);
    let as_the_card_asks = agent.dialect == Dialect::V03
        || (headers.get("a2a-version").is_some_and(|version| version == "1.0")
            && call["params"]["tenant"] == "acme");
    if let Some(status) = agent.admit(method, &call["params"], headers) {
        return status.into_response();
    }
    if agent.set().ignored.contains(&method) {
        return std::future::pending().await;
    }
    let refusal = agent.set().refused.get(method).copied().or((!as_the_card_asks).then_some(-32009));
    let answer = match refusal {
        Some(code) => Err(code),
        None => agent.answer(method, &call["id"], &call["params"]).await,
    };
    answer.unwrap_or_else(|code| {
        let error = json!({"code": code, "message": "The mock will not do that"});
        Json(json!({"jsonrpc": "2.0", "id": call["id"], "error": error})).into_response()
    })
}

fn result(id: &Value, result: Value) -> Response {
    let body = as_python_writes(&json!({"jsonrpc": "2.0", "id": id, "result": result}));
    ([("content-type", "application/json")], body).into_response()
}

/// A `None` ends the stream early, after the events before it have gone out.
fn sse(id: &Value, events: impl futures::Stream<Item = Option<Value>> + Send + 'static) -> Response {
    let id = id.clone();
    let lines =
        events.map(move |event| {
            let envelope = event.map(|event| match event.get("error") {
                Some(error) => json!({"jsonrpc": "2.0", "id": id, "error": error}),
                None => json!({"jsonrpc": "2.0", "id": id, "result": event}),
            });
            Ok::<_, std::convert::Infallible>(envelope.map_or("data: {\"jsonrpc".into(), |json| {
                format!("data: {}\r\n\r\n", as_python_writes(&json))
            }))
        });
    ([("content-type", "text/event-stream")], Body::from_stream(lines)).into_response()
}
