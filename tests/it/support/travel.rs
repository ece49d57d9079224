//! A project with one MCP agent, `planner`, on the server `hotels` and the scripted model.

use serde_json::{Value, json};

use super::Baton;
use super::baton::Setup;
use super::mcp_server::McpServer;
use super::model::Model;

/// Hands the conversation to the agent, with no call of the model to understand it.
pub const PLAN: &str = r#"/plan{"city": "Rome"}"#;

pub struct Travel {
    pub baton: Baton,
    pub model: Model,
}

/// `agent` holds the top-level keys of the agent's file that differ from the least it needs.
pub fn project(endpoints: &str, agent: Value) -> Setup {
    let mut file = json!({
        "agent": {"name": "planner", "protocol": "mcp", "description": "Plans holidays."},
        "connections": {"mcp_servers": [{"name": "hotels"}]},
    });
    file.as_object_mut().unwrap().extend(agent.as_object().unwrap().clone());
    Baton::project(&[
        ("flows/travel.yml", include_str!("../../../src/engine/tests/projects/travel.yml")),
        ("endpoints.yml", endpoints),
        ("config/agents/planner.yml", &file.to_string()),
    ])
}

impl Travel {
    pub async fn start(server: &McpServer, agent: Value) -> Self {
        Self::at(&server.endpoints("hotels", ""), agent).await
    }

    pub async fn at(endpoints: &str, agent: Value) -> Self {
        let model = Model::start().await;
        let setup = project(endpoints, agent).args(&["--model-url", model.url(), "--model", "scripted"]);
        Self { baton: setup.start().await, model }
    }

    pub async fn say(&self, message: &str) -> Vec<String> {
        self.baton.say("ada", message).await
    }

    pub async fn slot(&self, name: &str) -> Value {
        self.baton.slot("ada", name).await
    }

    /// Queues the model's closing call.
    pub fn completes(&self, message: &str) {
        self.model.calls("task_completed", json!({"message": message}));
    }

    /// The tool results in the model's latest request. Checks that every request so far was one
    /// that a provider takes: each call followed by its one result, and no message empty.
    pub fn results(&self) -> Vec<String> {
        let mut results = Vec::new();
        for request in self.model.requests() {
            results.clear();
            let mut open = Vec::new();
            for message in request.body["messages"].as_array().unwrap() {
                let text = message["content"].as_str().unwrap_or_default();
                if message["role"] == "tool" {
                    let call = open.iter().position(|id| *id == &message["tool_call_id"]);
                    open.remove(call.expect("a result answers no call"));
                    results.push(text.to_owned());
                } else {
                    assert!(open.is_empty(), "a call has no result: {}", request.body);
                    open.extend(
                        message["tool_calls"].as_array().into_iter().flatten().map(|call| &call["id"]),
                    );
                }
                let has_calls = message["tool_calls"].is_array();
                assert!(!text.is_empty() || has_calls, "a message is empty: {}", request.body);
            }
            assert!(open.is_empty(), "a call has no result: {}", request.body);
        }
        results
    }
}
