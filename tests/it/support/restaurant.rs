//! A project whose flows call the MCP server `restaurant`, and tools for that server.

use serde_json::{Value, json};

use super::Baton;
use super::baton::Setup;
use super::mcp_server::{Call, McpServer, ToolAnswer};

/// Starts the flow that calls `book_table`, with its one question already answered.
pub const BOOK: &str = r#"/book{"name": "Ada"}"#;

/// A project whose flows call the server `restaurant`.
pub fn restaurant(endpoints: &str) -> Setup {
    Baton::project(&[("flows/restaurant.yml", include_str!("restaurant.yml")), ("endpoints.yml", endpoints)])
}

/// That project, running against this server over HTTP.
pub async fn serve_restaurant(server: &McpServer, more: &str) -> Baton {
    restaurant(&server.endpoints("restaurant", more)).start().await
}

/// A form with these fields, all required.
pub fn form(message: &str, properties: Value) -> Value {
    let required: Vec<_> = properties.as_object().unwrap().keys().collect();
    let schema = json!({"type": "object", "properties": properties, "required": required});
    json!({"message": message, "requestedSchema": schema})
}

pub const SIZE_QUESTION: &str = "restaurant asks: How many with Ada?\nsize?";

/// A tool that asks for a party's size, and names it in its result.
pub async fn ask_for_size(call: Call) -> ToolAnswer {
    let name = call.argument("name").as_str().unwrap();
    match call.ask(form(&format!("How many with {name}?"), json!({"size": {"type": "integer"}}))).await {
        Ok(answer) if answer["action"] == "accept" => {
            ToolAnswer::text(format!("{name}, {}", answer["content"]["size"]))
        }
        Ok(answer) => ToolAnswer::tool_error(&answer.to_string()),
        Err(interim) => interim,
    }
}
