//! One tool call, from sending it or answering its question until it returns, asks or runs out of
//! time. The clock runs only in here, so never while the user thinks.

use std::sync::Arc;
use std::time::Duration;

use rmcp::model::{CallToolRequestParams, ErrorCode, ErrorData};
use tokio::sync::MutexGuard;
use tokio::sync::oneshot::error::TryRecvError;
use tokio::time::{Instant, sleep_until, timeout};

use super::IDEMPOTENCY_KEY;
use super::error::Fault;
use super::reply::{self, Reply};
use super::server::Server;
use super::session::{Aside, Exchange, Session};
use crate::conversation::{FailureKind, FormReply, Outcome, ToolCall, ToolPause, ToolResume};
use crate::net::trace::{TRACEPARENT, Trace};
use crate::net::{CallError, Progress};

/// In 2025-11-25: the user has to visit some pages, and then the call can be made again.
const PAGES_REQUIRED: ErrorCode = ErrorCode(-32042);
/// A live question comes alone and has no key of its own.
const LIVE_KEY: &str = "question";
/// Between calls to a server that is not ready and asks nothing.
const CALL_AGAIN_AFTER: Duration = Duration::from_millis(200);
/// For a tool to wind up after its question is cancelled.
const DISMISS_WAIT: Duration = Duration::from_secs(2);

pub struct Call<'a> {
    pub server: &'a Arc<Server>,
    pub conversation: &'a str,
    pub effect_id: &'a str,
    pub call: &'a ToolCall,
    pub progress: &'a Progress,
}

enum Heard {
    Reply(Reply),
    /// The call stays open.
    Question(Outcome),
}

impl Call<'_> {
    pub async fn perform(self) -> Outcome {
        let performed = match &self.call.resume {
            Some(resume @ ToolResume { pause: ToolPause::Live(token), .. }) => {
                self.answer_live(token, resume).await
            }
            _ => self.start().await,
        };
        performed.unwrap_or_else(|fault| fault.outcome(&self.call.server))
    }

    async fn start(&self) -> Result<Outcome, Fault> {
        let session = self.server.session(self.conversation).await?;
        if self.server.is_http() && session.is_stateless() && !session.catalog.was_read().await {
            // rmcp learns from the list which arguments must be repeated as headers. A server that
            // gives no list may still take the call.
            drop(session.catalog.tools(session.peer(), &self.call.server, self.server.timeout()).await);
        }
        match self.rounds(&session).await {
            Err(Fault::Rpc(error)) if error.code == PAGES_REQUIRED => pages_to_visit(error),
            Err(fault) if self.call.resume.is_some() && fault.has_code(ErrorCode::INVALID_PARAMS) => {
                Err(Fault::Other(FailureKind::Gone, format!("it refused to carry on the call: {fault}")))
            }
            other => other.inspect_err(|fault| self.server.close_if_spoilt(&session, fault)),
        }
    }

    async fn rounds(&self, session: &Session) -> Result<Outcome, Fault> {
        let fresh =
            CallToolRequestParams::new(self.call.tool.clone()).with_arguments(self.call.arguments.clone());
        let mut params = fresh.clone();
        if let Some(ToolResume { pause: ToolPause::State(state), replies }) = &self.call.resume {
            if session.is_stateless() {
                let answers = replies.iter().map(|(key, given)| (key.clone(), reply::answer(given)));
                params.input_responses = Some(answers.collect());
                params.request_state.clone_from(state);
            } else if replies.values().any(|given| *given == FormReply::Decline) {
                return Err(Fault::Other(
                    FailureKind::Rejected,
                    "the user declined to visit its page".into(),
                ));
            }
        }
        let _floor = self.take_floor(session).await;
        let deadline = Instant::now() + self.timeout();
        let mut key = self.effect_id.to_owned();
        let mut round = 1;
        loop {
            let mut meta = self.call.meta.clone();
            meta.insert(IDEMPOTENCY_KEY.into(), key.into());
            meta.extend(Trace::current().map(|trace| (TRACEPARENT.into(), trace.to_string().into())));
            let state = match self.listen(session, session.send(params, meta).await?, deadline).await? {
                Heard::Reply(Reply::InputRequired { forms, state }) if forms.is_empty() => state,
                heard => return Ok(heard.into()),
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

    async fn answer_live(&self, token: &str, resume: &ToolResume) -> Result<Outcome, Fault> {
        let gone = |why: &str| Fault::Other(FailureKind::Gone, format!("its question has lapsed: {why}"));
        let lost = || gone("the session that held it has closed");
        let session = self.server.existing(self.conversation).ok_or_else(lost)?;
        let _floor = self.take_floor(&session).await;
        let (mut exchange, question) = session.unpark(token).ok_or_else(lost)?;
        if !matches!(exchange.request.rx.try_recv(), Err(TryRecvError::Empty)) {
            return Err(gone("the call ended before the user answered"));
        }
        let answer = reply::answer(resume.replies.get(LIVE_KEY).unwrap_or(&FormReply::Decline));
        if question.answer.send(answer).is_err() {
            abandon(exchange, "the question was withdrawn");
            return Err(gone("the server withdrew it"));
        }
        Ok(self.listen(&session, exchange, Instant::now() + self.timeout()).await?.into())
    }

    async fn listen(
        &self,
        session: &Session,
        mut exchange: Exchange,
        deadline: Instant,
    ) -> Result<Heard, Fault> {
        loop {
            tokio::select! {
                biased;
                response = &mut exchange.request.rx => {
                    let response = response.unwrap_or(Err(rmcp::ServiceError::TransportClosed))?;
                    return reply::read(response).map(Heard::Reply);
                }
                () = sleep_until(deadline) => {
                    abandon(exchange, "timed out");
                    return Err(CallError::TimedOut(self.timeout()).into());
                }
                Some(aside) = exchange.asides.recv() => match aside {
                    Aside::Progress(text) => self.progress.report(&text),
                    Aside::Question(question) => match reply::form(LIVE_KEY, &question.params) {
                        Ok(form) => {
                            let pause = ToolPause::Live(session.park(exchange, question));
                            return Ok(Heard::Question(Outcome::ToolAsked { forms: vec![form], pause }));
                        }
                        Err(fault) => tracing::warn!("cancelled a question from {}", fault.failure(&self.call.server)),
                    },
                },
            }
        }
    }

    /// Over stdio a live question names no call, so calls take turns.
    async fn take_floor<'s>(&self, session: &'s Session) -> Option<MutexGuard<'s, ()>> {
        if self.server.is_http() || session.is_stateless() { None } else { Some(session.floor.lock().await) }
    }

    fn timeout(&self) -> Duration {
        self.call.timeout_millis.map_or(self.server.timeout(), Duration::from_millis)
    }
}

impl From<Heard> for Outcome {
    fn from(heard: Heard) -> Self {
        match heard {
            Heard::Reply(Reply::Result(result)) => Self::ToolReturned(result),
            Heard::Reply(Reply::InputRequired { forms, state }) => {
                Self::ToolAsked { forms, pause: ToolPause::State(state) }
            }
            Heard::Question(asked) => asked,
        }
    }
}

/// Cancels a live question, and says whether its call then ended.
pub async fn dismiss(server: &Server, conversation: &str, token: &str) -> bool {
    let Some(session) = server.existing(conversation) else { return false };
    let Some((mut exchange, question)) = session.unpark(token) else { return false };
    drop(question);
    exchange.asides.close();
    let ended = timeout(DISMISS_WAIT, &mut exchange.request.rx).await.is_ok();
    if !ended {
        abandon(exchange, "the user cancelled");
    }
    ended
}

/// Tells the server to stop, without waiting for one that may be stuck.
fn abandon(exchange: Exchange, reason: &str) {
    tokio::spawn(exchange.request.cancel(Some(reason.to_owned())));
}

fn pages_to_visit(error: ErrorData) -> Result<Outcome, Fault> {
    let pages = error.data.as_ref().and_then(|data| data["elicitations"].as_array());
    let Some(pages) = pages.filter(|pages| !pages.is_empty()) else { return Err(Fault::Rpc(error)) };
    let forms = pages.iter().enumerate().map(|(index, page)| reply::form(&index.to_string(), page));
    Ok(Outcome::ToolAsked { forms: forms.collect::<Result<_, _>>()?, pause: ToolPause::State(None) })
}
