//! One tool call, from sending it or answering its question until it returns, asks or runs out of
//! time. The clock runs only in here, so never while the user thinks.

use std::sync::Arc;
use std::time::Duration;

use rmcp::model::{CallToolRequestParams, ErrorCode};
use tokio::sync::MutexGuard;
use tokio::time::{Instant, sleep_until};

use super::error::McpError;
use super::http::IDEMPOTENCY_KEY;
use super::legacy::{self, PAGES_REQUIRED};
use super::reply;
use super::running::{RunningCall, ServerMessage};
use super::server::Server;
use super::session::McpSession;
use crate::conversation::{FailureKind, FormReply, Outcome, ToolCall, ToolPause, ToolResume};
use crate::net::trace::{TRACEPARENT, Trace};
use crate::net::{CallError, Progress};

/// Between calls to a server that is not ready and asks nothing.
const CALL_AGAIN_AFTER: Duration = Duration::from_millis(200);

pub struct ToolRun<'a> {
    pub server: &'a Arc<Server>,
    pub conversation: &'a str,
    pub effect_id: &'a str,
    pub call: &'a ToolCall,
    pub progress: &'a Progress,
}

impl ToolRun<'_> {
    pub async fn perform(self) -> Outcome {
        let performed = match &self.call.resume {
            Some(resume @ ToolResume { pause: ToolPause::Live(token), .. }) => {
                self.answer(token, resume).await
            }
            _ => self.start().await,
        };
        performed.unwrap_or_else(|error| error.outcome(&self.call.server))
    }

    async fn start(&self) -> Result<Outcome, McpError> {
        let session = self.server.session(self.conversation).await?;
        self.server.list_before_call(&session).await;
        match self.rounds(&session).await {
            Err(McpError::Rpc(error)) if error.code == PAGES_REQUIRED => legacy::pages_to_visit(error),
            Err(error) if self.call.resume.is_some() && error.has_code(ErrorCode::INVALID_PARAMS) => {
                Err(McpError::refused(FailureKind::Gone, format!("it refused to carry on the call: {error}")))
            }
            other => other.inspect_err(|error| self.server.close_if_invalid(&session, error)),
        }
    }

    async fn rounds(&self, session: &McpSession) -> Result<Outcome, McpError> {
        let fresh =
            CallToolRequestParams::new(self.call.tool.clone()).with_arguments(self.call.arguments.clone());
        let mut params = fresh.clone();
        if let Some(ToolResume { pause: ToolPause::State(state), replies }) = &self.call.resume {
            if session.is_stateless() {
                let answers = replies.iter().map(|(key, given)| (key.clone(), reply::answer(given)));
                params.input_responses = Some(answers.collect());
                params.request_state.clone_from(state);
            } else if replies.values().any(|given| *given == FormReply::Decline) {
                let cause = "the user declined to visit its page";
                return Err(McpError::refused(FailureKind::Rejected, cause));
            }
        }
        let _lock = self.lock_if_needed(session).await;
        let deadline = Instant::now() + self.timeout();
        let mut key = self.effect_id.to_owned();
        let mut round = 1;
        loop {
            let mut meta = self.server.static_meta.clone();
            meta.extend(self.call.meta.clone());
            meta.insert(IDEMPOTENCY_KEY.into(), key.into());
            meta.extend(Trace::current().map(|trace| (TRACEPARENT.into(), trace.to_string().into())));
            let answer =
                async { self.wait(session, session.send(params, meta).await?, deadline).await }.await;
            let answer = if round > 1 { answer.map_err(McpError::in_later_round) } else { answer };
            let state = match answer? {
                Outcome::ToolAsked { forms, pause: ToolPause::State(state) } if forms.is_empty() => state,
                outcome => return Ok(outcome),
            };
            let again = Instant::now() + CALL_AGAIN_AFTER;
            if again >= deadline {
                return Err(CallError::TimedOut(self.timeout()).into());
            }
            sleep_until(again).await;
            params = fresh.clone();
            params.request_state = state;
            // Under the same key, a server that drops duplicates would never move on.
            round += 1;
            key = format!("{}-{round}", self.effect_id);
        }
    }

    /// Carries on a parked call.
    async fn answer(&self, token: &str, resume: &ToolResume) -> Result<Outcome, McpError> {
        let session = self.server.existing(self.conversation).ok_or_else(legacy::session_closed)?;
        let _lock = self.lock_if_needed(&session).await;
        self.wait(&session, session.parked().answer(token, resume)?, Instant::now() + self.timeout()).await
    }

    async fn wait(
        &self,
        session: &McpSession,
        mut call: RunningCall,
        deadline: Instant,
    ) -> Result<Outcome, McpError> {
        loop {
            tokio::select! {
                biased;
                response = &mut call.request.rx => {
                    return reply::read(response.unwrap_or(Err(rmcp::ServiceError::TransportClosed))?);
                }
                () = sleep_until(deadline) => {
                    call.abandon("timed out");
                    return Err(CallError::TimedOut(self.timeout()).into());
                }
                Some(message) = call.inbox.recv() => match message {
                    ServerMessage::Progress(text) => self.progress.report(&text),
                    ServerMessage::Question(params, answer) => match reply::form(legacy::FORM_KEY, &params) {
                        Ok(form) => return Ok(session.parked().park(call, form, answer)),
                        Err(error) => tracing::warn!("cancelled a question from {}", error.failure(&self.call.server)),
                    },
                },
            }
        }
    }

    async fn lock_if_needed<'s>(&self, session: &'s McpSession) -> Option<MutexGuard<'s, ()>> {
        let is_needed = !self.server.is_http() && !session.is_stateless();
        if is_needed { Some(session.parked().one_at_a_time.lock().await) } else { None }
    }

    fn timeout(&self) -> Duration {
        self.call.timeout_millis.map_or(self.server.timeout(), Duration::from_millis)
    }
}
