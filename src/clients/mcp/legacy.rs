//! What only MCP before 2026-07-28 needs. There a server asks its question in the middle of a call,
//! which is parked, still open, until the user answers. Or it fails the call with pages to visit.

use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;
use rmcp::RoleClient;
use rmcp::model::{ErrorCode, ErrorData};
use rmcp::service::{InboundStreamOrigin, RequestContext};
use serde_json::{Value, json};
use tokio::sync::oneshot::error::TryRecvError;
use tokio::sync::{Mutex as AsyncMutex, oneshot};

use super::error::McpError;
use super::reply;
use super::running::{CallRoute, RunningCall, ServerMessage};
use crate::conversation::{FailureKind, Form, FormReply, Outcome, ToolPause, ToolResult, ToolResume};

/// In 2025-11-25: the user has to visit some pages, and then the call can be made again.
pub const PAGES_REQUIRED: ErrorCode = ErrorCode(-32042);
/// A question in the middle of a call comes alone and has no key of its own.
pub const FORM_KEY: &str = "question";
/// For a tool to wind up after its question is cancelled.
const DISMISS_WAIT: Duration = Duration::from_secs(2);

/// A session's calls that wait for the user.
#[derive(Default)]
pub struct ParkedCalls {
    /// By the token in their pause, each with where its answer goes.
    calls: Mutex<HashMap<String, (RunningCall, oneshot::Sender<Value>)>>,
    /// Over stdio a question names no call, so a call holds this while it is not parked.
    pub one_at_a_time: AsyncMutex<()>,
}

impl ParkedCalls {
    pub fn is_empty(&self) -> bool {
        self.calls.lock().is_empty()
    }

    /// Hands `elicitation/create` to the call that it belongs to, and waits for the result to send back.
    pub async fn elicit(
        &self,
        routes: &AsyncMutex<Vec<CallRoute>>,
        params: Value,
        context: RequestContext<RoleClient>,
    ) -> Value {
        let (answer, answered) = oneshot::channel();
        {
            let routes = routes.lock().await;
            let parked = self.calls.lock();
            let mut open = routes.iter().filter(|route| !route.inbox.is_closed());
            let asker = match context.extensions.get::<InboundStreamOrigin>() {
                Some(InboundStreamOrigin::OutboundRequest(id)) => open.find(|route| route.id == *id),
                _ => open.min_by_key(|route| parked.values().any(|(call, _)| call.request.id == route.id)),
            };
            let question = ServerMessage::Question(params, answer);
            drop(asker.map(|route| route.inbox.try_send(question)));
        }
        let answer = context.ct.run_until_cancelled(answered).await.and_then(Result::ok);
        answer.unwrap_or_else(|| json!({"action": "cancel"}))
    }

    pub fn park(&self, call: RunningCall, form: Form, answer: oneshot::Sender<Value>) -> Outcome {
        let token = uuid::Uuid::new_v4().simple().to_string();
        self.calls.lock().insert(token.clone(), (call, answer));
        Outcome::ToolAsked { forms: vec![form], pause: ToolPause::Live(token) }
    }

    /// Sends the user's answer, and gives back the call, which is running again.
    pub fn answer(&self, token: &str, resume: &ToolResume) -> Result<RunningCall, McpError> {
        let (mut call, answer) = self.calls.lock().remove(token).ok_or_else(session_closed)?;
        if let ended @ (Ok(_) | Err(TryRecvError::Closed)) = call.request.rx.try_recv() {
            // A tool that tires of waiting may go ahead without the answer.
            return Err(match ended.ok().and_then(Result::ok).map(reply::read) {
                None | Some(Ok(Outcome::ToolReturned(ToolResult { is_error: true, .. }))) => {
                    lapsed("the call ended before the user answered")
                }
                Some(_) => McpError::lost("the tool finished without the user's answer"),
            });
        }
        if answer.send(reply::answer(resume.replies.get(FORM_KEY).unwrap_or(&FormReply::Decline))).is_err() {
            call.abandon("the question was withdrawn");
            return Err(lapsed("the server withdrew it"));
        }
        Ok(call)
    }

    /// Cancels the question, and says whether its call then ended.
    pub async fn dismiss(&self, token: &str) -> bool {
        let Some((mut call, answer)) = self.calls.lock().remove(token) else { return false };
        drop(answer);
        call.inbox.close();
        let ended = tokio::time::timeout(DISMISS_WAIT, &mut call.request.rx).await.is_ok();
        if !ended {
            call.abandon("the user cancelled");
        }
        ended
    }
}

pub fn session_closed() -> McpError {
    lapsed("the session that held it has closed")
}

fn lapsed(why: &str) -> McpError {
    McpError::refused(FailureKind::Gone, format!("its question has lapsed: {why}"))
}

/// Reads a [`PAGES_REQUIRED`] error.
pub fn pages_to_visit(error: ErrorData) -> Result<Outcome, McpError> {
    let pages = error.data.as_ref().and_then(|data| data["elicitations"].as_array());
    let Some(pages) = pages.filter(|pages| !pages.is_empty()) else { return Err(McpError::Rpc(error)) };
    let forms = pages.iter().enumerate().map(|(index, page)| reply::form(&index.to_string(), page));
    Ok(Outcome::ToolAsked { forms: forms.collect::<Result<_, _>>()?, pause: ToolPause::State(None) })
}
