//! A call that has been sent, and the channel that brings it what the server sends in the meantime.

use rmcp::RoleClient;
use rmcp::model::{ProgressToken, RequestId};
use rmcp::service::RequestHandle;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};

pub struct RunningCall {
    pub request: RequestHandle<RoleClient>,
    pub inbox: mpsc::Receiver<ServerMessage>,
}

/// The session's end of a [`RunningCall`]. Its inbox is closed once the call is over.
pub struct CallRoute {
    pub id: RequestId,
    pub progress: ProgressToken,
    pub inbox: mpsc::Sender<ServerMessage>,
}

pub enum ServerMessage {
    Progress(String),
    /// The parameters of `elicitation/create`, and where its result goes. Dropping the sender answers
    /// `cancel`, and it is closed once the server has withdrawn the question.
    Question(Value, oneshot::Sender<Value>),
}

impl RunningCall {
    /// Tells the server to stop, without waiting for one that may be stuck.
    pub fn abandon(self, reason: &str) {
        tokio::spawn(self.request.cancel(Some(reason.to_owned())));
    }
}
