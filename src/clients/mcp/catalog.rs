//! Reads a server's list of tools, page by page.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use rmcp::model::{ClientRequest, ListToolsRequest, PaginatedRequestParams};
use rmcp::service::PeerRequestOptions;
use rmcp::{Peer, RoleClient};
use serde::Deserialize;
use serde_json::json;

use super::error::{McpError, malformed};
use crate::conversation::ToolSpec;
use crate::net::CallError;
use crate::project::Object;

/// Unless the server says less, or that the list has changed.
const KEPT_FOR: Duration = Duration::from_secs(60);
const MAX_PAGES: usize = 100;
/// The list is stored with the conversation and sent to a model.
const LIST_BYTES: usize = 2 * 1024 * 1024;

pub struct ToolList {
    pub tools: Vec<ToolSpec>,
    pub fresh_until: Instant,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Page {
    tools: Vec<Tool>,
    next_cursor: Option<String>,
    ttl_ms: Option<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Tool {
    name: String,
    description: Option<String>,
    input_schema: Option<Object>,
}

pub async fn list(peer: &Peer<RoleClient>, server: &str, timeout: Duration) -> Result<ToolList, McpError> {
    let mut tools = IndexMap::new();
    let mut cursors = HashSet::new();
    let mut cursor = None;
    let mut kept_for = KEPT_FOR;
    let mut bytes = 0;
    loop {
        let params = PaginatedRequestParams::default().with_cursor(cursor);
        let request = ClientRequest::ListToolsRequest(ListToolsRequest::with_param(params));
        let request = peer.send_cancellable_request(request, PeerRequestOptions::with_timeout(timeout));
        let page = json!(request.await?.await_response().await?);
        bytes += page.to_string().len();
        if bytes > LIST_BYTES {
            return Err(CallError::TooLarge(LIST_BYTES).into());
        }
        let page =
            Page::deserialize(page).map_err(|error| malformed(format!("not a list of tools: {error}")))?;
        kept_for = page.ttl_ms.map_or(kept_for, |millis| kept_for.min(Duration::from_millis(millis)));
        for tool in page.tools {
            tools.entry(tool.name.clone()).or_insert(ToolSpec {
                server: server.to_owned(),
                name: tool.name,
                description: tool.description.unwrap_or_default(),
                input: tool.input_schema.unwrap_or_default(),
            });
        }
        let Some(next) = page.next_cursor else { break };
        if !cursors.insert(next.clone()) || cursors.len() == MAX_PAGES {
            let found = tools.len();
            tracing::warn!(
                "MCP server `{server}` repeats a cursor or pages without end; using {found} tools"
            );
            break;
        }
        cursor = Some(next);
    }
    Ok(ToolList { tools: tools.into_values().collect(), fresh_until: Instant::now() + kept_for })
}
