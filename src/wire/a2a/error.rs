//! JSON-RPC errors, with A2A's own codes.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Version, compact};

#[derive(Debug, Clone, Deserialize, thiserror::Error)]
#[error("{message} (A2A error {code})")]
pub struct RpcError {
    pub code: i64,
    #[serde(default)]
    pub message: String,
}

impl RpcError {
    pub const PARSE: i64 = -32700;
    pub const INVALID_REQUEST: i64 = -32600;
    pub const METHOD_NOT_FOUND: i64 = -32601;
    pub const INVALID_PARAMS: i64 = -32602;
    pub const INTERNAL: i64 = -32603;
    pub const TASK_NOT_FOUND: i64 = -32001;
    pub const NOT_CANCELABLE: i64 = -32002;
    pub const PUSH_UNSUPPORTED: i64 = -32003;
    pub const UNSUPPORTED_OPERATION: i64 = -32004;
    pub const CONTENT_TYPE: i64 = -32005;
    pub const NO_EXTENDED_CARD: i64 = -32007;
    pub const VERSION_UNSUPPORTED: i64 = -32009;

    pub fn new(code: i64, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub fn task_not_found(id: &str) -> Self {
        Self::new(Self::TASK_NOT_FOUND, format!("Task not found: {id}"))
    }

    pub fn invalid_params(cause: impl std::fmt::Display) -> Self {
        Self::new(Self::INVALID_PARAMS, format!("Invalid params: {cause}"))
    }

    pub(super) fn to_json(&self, version: Version) -> Value {
        let details = version.pick(None, self.reason()).map(|reason| {
            json!([{
                "@type": "type.googleapis.com/google.rpc.ErrorInfo",
                "reason": reason,
                "domain": "a2a-protocol.org",
            }])
        });
        compact(json!({"code": self.code, "message": self.message, "data": details}))
    }

    fn reason(&self) -> Option<&'static str> {
        Some(match self.code {
            Self::TASK_NOT_FOUND => "TASK_NOT_FOUND",
            Self::NOT_CANCELABLE => "TASK_NOT_CANCELABLE",
            Self::PUSH_UNSUPPORTED => "PUSH_NOTIFICATION_NOT_SUPPORTED",
            Self::UNSUPPORTED_OPERATION => "UNSUPPORTED_OPERATION",
            Self::CONTENT_TYPE => "CONTENT_TYPE_NOT_SUPPORTED",
            Self::NO_EXTENDED_CARD => "EXTENDED_AGENT_CARD_NOT_CONFIGURED",
            Self::VERSION_UNSUPPORTED => "VERSION_NOT_SUPPORTED",
            _ => return None,
        })
    }
}
