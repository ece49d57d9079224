//! A session's list of tools: read page by page, and kept for a while.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use rmcp::model::{ClientRequest, ListToolsRequest, PaginatedRequestParams};
use rmcp::service::PeerRequestOptions;
use rmcp::{Peer, RoleClient};
use serde::Deserialize;
use serde_json::json;
use tokio::sync::Mutex;

use super::error::Fault;
use crate::conversation::{FailureKind, ToolSpec};
use crate::net::CallError;
use crate::project::Object;

/// Unless the server says less, or that the list has changed.
const KEPT_FOR: Duration = Duration::from_secs(60);
const MAX_PAGES: usize = 100;
/// The list is stored with the conversation and sent to a model.
const LIST_BYTES: usize = 2 * 1024 * 1024;

#[derive(Default)]
pub struct Catalog(Mutex<Option<Listing>>);

struct Listing {
    tools: Vec<ToolSpec>,
    fresh_until: Instant,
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

impl Catalog {
    pub async fn tools(
        &self,
        peer: &Peer<RoleClient>,
        server: &str,
        timeout: Duration,
    ) -> Result<Vec<ToolSpec>, Fault> {
        if let Some(kept) = self.0.lock().await.as_ref().filter(|kept| Instant::now() < kept.fresh_until) {
            return Ok(kept.tools.clone());
        }
        let listing = tokio::time::timeout(timeout, list(peer, server, timeout)).await;
        let listing = listing.map_err(|_| CallError::TimedOut(timeout))??;
        Ok(self.0.lock().await.insert(listing).tools.clone())
    }

    pub async fn was_read(&self) -> bool {
        self.0.lock().await.is_some()
    }

    pub async fn expire(&self) {
        *self.0.lock().await = None;
    }
}

async fn list(peer: &Peer<RoleClient>, server: &str, timeout: Duration) -> Result<Listing, Fault> {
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
        let page = Page::deserialize(page)
            .map_err(|error| Fault::Other(FailureKind::Malformed, format!("not a list of tools: {error}")))?;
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
    Ok(Listing { tools: tools.into_values().collect(), fresh_until: Instant::now() + kept_for })
}
