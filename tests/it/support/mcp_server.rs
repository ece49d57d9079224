//! A scriptable MCP server of either generation, over HTTP or stdio, which records what it is sent.
//!
//! It is written from the specification, without rmcp, so that it can also misbehave.

mod call;
mod transport;

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};

use axum::http::HeaderMap;
use futures::FutureExt;
use futures::future::BoxFuture;
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};

pub use call::{Call, ToolAnswer};

/// Has sessions, and asks questions while the call stays open.
pub const OLD: &str = "2025-11-25";
/// Stateless, and asks questions by returning `input_required`.
pub const NEW: &str = "2026-07-28";

type Handler = Arc<dyn Fn(Call) -> BoxFuture<'static, ToolAnswer> + Send + Sync>;
type Pager = Box<dyn Fn(Option<&str>, &[Value]) -> Value + Send>;
/// Where one request's answers go. `None` breaks the connection.
type Outbox = mpsc::UnboundedSender<Option<Value>>;

#[derive(Clone)]
pub struct McpServer {
    /// The streamable HTTP endpoint.
    pub url: String,
    stdio_port: u16,
    revision: &'static str,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    tools: Vec<(Value, Handler)>,
    pager: Option<Pager>,
    sessions: Vec<String>,
    questions: HashMap<String, oneshot::Sender<Value>>,
    received: Vec<Received>,
    down: bool,
    plain_answers: VecDeque<(u16, String)>,
    is_deaf_to_lists: bool,
    authorization: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Received {
    pub message: Value,
    /// Empty over stdio.
    pub headers: HeaderMap,
}

impl McpServer {
    pub async fn start(revision: &'static str) -> Self {
        transport::listen(revision).await
    }

    /// The contents of an endpoints.yml that reaches this server over HTTP. `more` is further keys
    /// of its entry, in flow style.
    pub fn endpoints(&self, name: &str, more: &str) -> String {
        format!("mcp_servers:\n  - {{name: {name}, url: '{}', {more}}}\n", self.url)
    }

    /// The same over stdio, by a shell that runs `prelude` and then relays lines to this server.
    pub fn stdio_endpoints(&self, name: &str, prelude: &str, more: &str) -> String {
        let relay = format!("exec 3<>/dev/tcp/127.0.0.1/{}; cat <&3 & exec cat >&3", self.stdio_port);
        let args = json!(["-c", format!("{prelude}\n{relay}")]);
        format!("mcp_servers:\n  - {{name: {name}, command: bash, args: {args}, {more}}}\n")
    }

    /// Adds a tool that takes any arguments.
    pub fn tool<F>(&self, name: &str, run: impl Fn(Call) -> F + Send + Sync + 'static) -> &Self
    where
        F: Future<Output = ToolAnswer> + Send + 'static,
    {
        self.typed_tool(name, json!({"type": "object"}), run)
    }

    pub fn typed_tool<F>(
        &self,
        name: &str,
        schema: Value,
        run: impl Fn(Call) -> F + Send + Sync + 'static,
    ) -> &Self
    where
        F: Future<Output = ToolAnswer> + Send + 'static,
    {
        let spec = json!({"name": name, "description": format!("Does {name}."), "inputSchema": schema});
        self.state().tools.push((spec, Arc::new(move |call| run(call).boxed())));
        self
    }

    /// Adds a tool that always gives the same reply.
    pub fn returns(&self, name: &str, reply: ToolAnswer) -> &Self {
        self.tool(name, move |_| std::future::ready(reply.clone()))
    }

    /// Replaces `tools/list` by a function of the cursor and all tools.
    pub fn pages(&self, page: impl Fn(Option<&str>, &[Value]) -> Value + Send + 'static) {
        self.state().pager = Some(Box::new(page));
    }

    /// Answers a call over HTTP with this in place of a stream. `$ID` stands for the request's id.
    pub fn answer_next_call(&self, status: u16, body: &str) -> &Self {
        self.state().plain_answers.push_back((status, body.to_owned()));
        self
    }

    /// Takes `tools/list` and never answers it.
    pub fn ignore_lists(&self) {
        self.state().is_deaf_to_lists = true;
    }

    /// Answers 401 to any other `Authorization` header.
    pub fn require(&self, authorization: &str) {
        self.state().authorization = Some(authorization.to_owned());
    }

    /// While down, it answers 503 to everything.
    pub fn set_down(&self, down: bool) {
        self.state().down = down;
    }

    /// As a restart would.
    pub fn forget_sessions(&self) {
        self.state().sessions.clear();
    }

    /// HTTP sessions and stdio connections that the client has not closed.
    pub fn open_sessions(&self) -> usize {
        self.state().sessions.len()
    }

    /// Every message with that method, refused or not.
    pub fn received(&self, method: &str) -> Vec<Received> {
        self.state()
            .received
            .iter()
            .filter(|received| received.message["method"] == method)
            .cloned()
            .collect()
    }

    /// The `params` of every call of that tool.
    pub fn calls(&self, tool: &str) -> Vec<Value> {
        let calls = self.received("tools/call").into_iter().map(|mut call| call.message["params"].take());
        calls.filter(|params| params["name"] == tool).collect()
    }

    /// The client's answers to live questions.
    pub fn answers(&self) -> Vec<Value> {
        self.state().received.iter().filter_map(|received| received.message.get("result").cloned()).collect()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    fn open_session(&self) -> String {
        let session = uuid::Uuid::new_v4().to_string();
        self.state().sessions.push(session.clone());
        session
    }

    async fn handle(self, message: Value, session: String, outbox: Outbox) {
        let (id, params) = (&message["id"], &message["params"]);
        let reply = match message["method"].as_str() {
            None => {
                let question = self.state().questions.remove(id.as_str().unwrap_or_default());
                return drop(question.map(|question| question.send(message["result"].clone())));
            }
            Some(_) if id.is_null() => return,
            Some("initialize") if self.revision != NEW => ToolAnswer::Result(json!({
                "protocolVersion": self.revision.min(params["protocolVersion"].as_str().unwrap()),
                "capabilities": {"tools": {}},
                "serverInfo": {"name": "mock", "version": "1"},
            })),
            Some("server/discover") if self.revision == NEW => ToolAnswer::Result(json!({
                "supportedVersions": [NEW],
                "capabilities": {"tools": {}},
                "ttlMs": 0,
                "cacheScope": "private",
                "_meta": {"io.modelcontextprotocol/serverInfo": {"name": "mock", "version": "1"}},
            })),
            Some("tools/list") if self.state().is_deaf_to_lists => std::future::pending().await,
            Some("tools/list") => ToolAnswer::Result(self.page(params["cursor"].as_str())),
            Some("tools/call") => match self.handler(&params["name"]) {
                Some(run) => run(Call::new(self.clone(), params.clone(), session, outbox.clone())).await,
                None => ToolAnswer::rpc_error(-32602, "unknown tool"),
            },
            Some(_) => ToolAnswer::rpc_error(-32601, "method not found"),
        };
        let _ = outbox.send(match reply {
            ToolAnswer::Result(mut result) => {
                if self.revision == NEW && result["resultType"].is_null() {
                    result["resultType"] = json!("complete");
                }
                Some(json!({"jsonrpc": "2.0", "id": id, "result": result}))
            }
            ToolAnswer::Error(error) => Some(json!({"jsonrpc": "2.0", "id": id, "error": error})),
            ToolAnswer::HangUp => None,
        });
    }

    fn handler(&self, name: &Value) -> Option<Handler> {
        self.state().tools.iter().find(|(spec, _)| spec["name"] == *name).map(|(_, run)| run.clone())
    }

    fn page(&self, cursor: Option<&str>) -> Value {
        let state = self.state();
        let tools: Vec<_> = state.tools.iter().map(|(spec, _)| spec.clone()).collect();
        state.pager.as_ref().map_or_else(|| json!({"tools": tools}), |page| page(cursor, &tools))
    }
}
