//! Warns of a setting under a tool name that the server does not have, since it then guards nothing.

use std::sync::Once;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::conversation::ToolSpec;
use crate::project::McpServer;

/// Between attempts to get the list from a server that has given none.
const ASK_AGAIN_AFTER: Duration = Duration::from_secs(60);

pub struct SettingsCheck {
    server: String,
    /// The names under `tools:` that have not been warned of.
    names: Mutex<Vec<String>>,
    /// `None` once there is no need for a list.
    next_attempt: Mutex<Option<Instant>>,
    began: Instant,
    warned_of_no_list: Once,
}

pub enum ListAttempt {
    First,
    Later,
}

impl SettingsCheck {
    pub fn new(server: &McpServer) -> Self {
        let (names, began) = (server.tools.keys().cloned().collect::<Vec<_>>(), Instant::now());
        let next_attempt = Mutex::new((!names.is_empty()).then_some(began));
        Self {
            server: server.name.clone(),
            names: Mutex::new(names),
            next_attempt,
            began,
            warned_of_no_list: Once::new(),
        }
    }

    /// Whether the caller should ask for the list now. No other caller is told so for a while.
    pub fn claim_attempt(&self) -> Option<ListAttempt> {
        let (mut next, now) = (self.next_attempt.lock(), Instant::now());
        let due = next.filter(|due| *due <= now)?;
        *next = Some(now + ASK_AGAIN_AFTER);
        Some(if due == self.began { ListAttempt::First } else { ListAttempt::Later })
    }

    pub fn note_no_list(&self) {
        if self.next_attempt.lock().is_some() {
            self.warned_of_no_list.call_once(|| {
                let (server, names) = (&self.server, self.names.lock().join("`, `"));
                tracing::warn!(
                    "MCP server `{server}` gave no list of tools, so these names in its settings are \
                     unchecked: `{names}`"
                );
            });
        }
    }

    pub fn compare_with(&self, tools: &[ToolSpec]) {
        *self.next_attempt.lock() = None;
        let is_missing = |name: &mut String| tools.iter().all(|tool| tool.name != *name);
        for name in self.names.lock().extract_if(.., is_missing) {
            let nearest = tools.iter().min_by_key(|tool| strsim::osa_distance(&name, &tool.name));
            let hint =
                nearest.map_or("it lists no tools".into(), |it| format!("the nearest is `{}`", it.name));
            tracing::warn!(
                "MCP server `{}` has no tool `{name}`, so the settings under that name do nothing; {hint}",
                self.server
            );
        }
    }
}
