//! `baton bridge`, through a client that shares no code with it.

mod embedded;
mod http;
mod interop;
mod listing;
mod pauses;
mod startup;
mod tasks;

use std::process::Stdio;

use serde_json::{Value, json};
use tempfile::NamedTempFile;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};
use tokio::time::timeout;

use crate::support::baton::Setup;
use crate::support::{Baton, TIMEOUT};

/// A directory with a project in `pizzeria/`, which asks two questions.
fn pizzeria() -> Setup {
    Baton::project(&[("pizzeria/flows/order.yml", include_str!("pizzeria.yml"))])
}

/// Talks to a bridge over stdio, and fails on any line that is not JSON-RPC.
struct Client {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    log: NamedTempFile,
    serial: u64,
    tools: Vec<Value>,
    /// The parameters of every progress notification so far.
    progress: Vec<Value>,
    _setup: Setup,
}

impl Client {
    async fn of(args: &[&str]) -> Self {
        Self::start(&Baton::project(&[]), args).await
    }

    async fn start(setup: &Setup, args: &[&str]) -> Self {
        let log = NamedTempFile::new().unwrap();
        let mut command = Command::from(setup.command(&[&["bridge"], args].concat()));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log.reopen().unwrap());
        let mut child = command.kill_on_drop(true).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let (tools, progress) = Default::default();
        let mut client = Self { child, lines, log, serial: 0, tools, progress, _setup: setup.clone() };
        let us = json!({"name": "test", "version": "1"});
        let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": us});
        client.request("initialize", hello).await;
        client.write(json!({"jsonrpc": "2.0", "method": "notifications/initialized"})).await;
        client.tools = client.request("tools/list", json!({})).await["tools"].as_array().unwrap().clone();
        client
    }

    fn log(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap()
    }

    async fn write(&mut self, message: Value) {
        self.child.stdin.as_mut().unwrap().write_all(format!("{message}\n").as_bytes()).await.unwrap();
    }

    async fn read(&mut self) -> Value {
        let line = timeout(TIMEOUT, self.lines.next_line()).await.expect("the bridge is silent").unwrap();
        let line = line.unwrap_or_else(|| panic!("the bridge has exited:\n{}", self.log()));
        let message: Value = serde_json::from_str(&line).expect(&line);
        assert_eq!(message["jsonrpc"], "2.0");
        if message["method"] == "notifications/progress" {
            self.progress.push(message["params"].clone());
        }
        message
    }

    async fn ask(&mut self, method: &str, params: Value) {
        self.serial += 1;
        self.write(json!({"jsonrpc": "2.0", "id": self.serial, "method": method, "params": params})).await;
    }

    /// The result of the latest request.
    async fn result(&mut self) -> Value {
        loop {
            let message = self.read().await;
            if message["id"] == self.serial {
                return message.get("result").unwrap_or_else(|| panic!("{message}")).clone();
            }
        }
    }

    async fn request(&mut self, method: &str, params: Value) -> Value {
        self.ask(method, params).await;
        self.result().await
    }

    async fn start_call(&mut self, tool: &str, arguments: Value) {
        let meta = json!({"progressToken": "mine"});
        self.ask("tools/call", json!({"name": tool, "arguments": arguments, "_meta": meta})).await;
    }

    /// The whole result, whose structured content is checked against the tool's own schema.
    async fn call(&mut self, tool: &str, arguments: Value) -> Value {
        self.start_call(tool, arguments).await;
        let result = self.result().await;
        if let Some(structured) = result.get("structuredContent") {
            let schema = &self.tools.iter().find(|listed| listed["name"] == tool).unwrap()["outputSchema"];
            jsonschema::validate(schema, structured).unwrap();
        }
        result
    }

    /// The structured content of a call that must succeed.
    async fn ok(&mut self, tool: &str, arguments: Value) -> Value {
        let mut result = self.call(tool, arguments).await;
        assert_eq!(result["isError"], false, "{result}");
        result["structuredContent"].take()
    }

    /// The text of a call that must fail.
    async fn error(&mut self, tool: &str, arguments: Value) -> String {
        let result = self.call(tool, arguments).await;
        assert_eq!(result["isError"], true, "{result}");
        result["content"][0]["text"].as_str().unwrap().to_owned()
    }

    async fn list(&mut self) -> Value {
        self.ok("a2a_list_agents", json!({})).await
    }

    async fn say(&mut self, message: &str) -> Value {
        self.ok(SEND, saying(message)).await
    }

    async fn answer(&mut self, to: &Value, message: &str) -> Value {
        let mut arguments = saying(message);
        (arguments["taskId"], arguments["contextId"]) = (to["taskId"].clone(), to["contextId"].clone());
        self.ok(SEND, arguments).await
    }

    /// Gets a task until it has stopped working.
    async fn outcome(&mut self, of: &Value) -> Value {
        crate::support::eventually("the task to stop", async || {
            Some(self.ok(GET, naming(of)).await).filter(|report| report["status"] != "working")
        })
        .await
    }

    /// Closes the bridge's input, as a client that is done does.
    async fn hang_up(mut self) {
        drop(self.child.stdin.take());
        let exit = timeout(TIMEOUT, self.child.wait()).await.expect("the bridge did not exit").unwrap();
        assert!(exit.success(), "{}", self.log());
        assert_eq!(self.lines.next_line().await.unwrap(), None);
    }
}

const SEND: &str = "a2a_send_message";
const GET: &str = "a2a_get_task";
const CANCEL: &str = "a2a_cancel_task";

fn saying(message: &str) -> Value {
    json!({"agentId": "agent_001", "message": message})
}

fn naming(report: &Value) -> Value {
    json!({"agentId": "agent_001", "taskId": report["taskId"]})
}

/// A report's status and response.
fn gist(report: &Value) -> (&str, &str) {
    (report["status"].as_str().unwrap(), report["response"].as_str().unwrap())
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "expected {wanted:?} in:\n{text}");
}
