//! How contexts, tasks and conversations are named after one another.
//!
//! A context's conversation is `a2a:OWNER:CONTEXT`, so a caller can name nothing but its own. A task
//! is `CONTEXT.RANDOM`, so its id alone leads to its conversation.

use uuid::Uuid;

use crate::runtime::A2A_PREFIX;
use crate::wire::a2a::RpcError;

const CONTEXT_BYTES: usize = 128;

/// One caller's conversations.
#[derive(Clone)]
pub struct Namespace(String);

impl Namespace {
    /// `owner` is empty for callers who have no token of their own.
    pub fn of(owner: &str) -> Self {
        let owner: String = url::form_urlencoded::byte_serialize(owner.as_bytes()).collect();
        Self(format!("{A2A_PREFIX}{owner}"))
    }

    pub fn conversation(&self, context: &str) -> Result<String, RpcError> {
        if context.len() > CONTEXT_BYTES || context.contains(char::is_control) {
            let rule = format!("`contextId` may have {CONTEXT_BYTES} bytes, and no control characters");
            return Err(RpcError::invalid_params(rule));
        }
        Ok(format!("{}:{context}", self.0))
    }

    /// `None` if no task can have this id.
    pub fn conversation_of_task(&self, task: &str) -> Option<String> {
        self.conversation(context_of(task).filter(|_| !task.contains(char::is_control))?).ok()
    }

    /// The ids that all its conversations lie between, and nobody else's.
    pub fn bounds(&self) -> (String, String) {
        (format!("{}:", self.0), format!("{};", self.0))
    }
}

pub fn new_task(context: &str) -> String {
    format!("{context}.{}", Uuid::new_v4().simple())
}

pub fn context_of(task: &str) -> Option<&str> {
    Some(task.rsplit_once('.')?.0)
}
