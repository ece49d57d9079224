//! Chat and embedding models behind OpenAI's API. This is the only layer that retries a model, fails
//! over within a group or sets it a deadline.

mod attempt;
mod completions;
mod embeddings;
mod endpoint;
mod error;
mod habits;
mod history;
mod reasoning;
mod reply;
mod responses;
mod schema;
mod transport;
mod words;

use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde_json::Value;

pub use endpoint::{Endpoint, Unusable};
use error::AttemptError;
use habits::{Habits, Manner};

use crate::conversation::{Failure, FailureKind, ModelReply, ModelRequest, Redactor, Source};
use crate::net::{self, Pen};

const ATTEMPTS: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_millis(200);
/// How long a model that has failed is asked only after the others.
const COOLDOWN: Duration = Duration::from_secs(30);

/// Models that stand in for one another, in order of preference.
pub struct LlmClient {
    members: Vec<GroupMember>,
}

struct GroupMember {
    endpoint: Endpoint,
    habits: Mutex<Habits>,
    last_failure: Mutex<Option<(Instant, FailureKind)>>,
}

/// One model's turn at a call.
struct Attempt<'a> {
    endpoint: &'a Endpoint,
    habits: Habits,
    timeout: Duration,
    is_retry: bool,
}

impl LlmClient {
    /// `None` if there are no endpoints.
    pub fn new(endpoints: Vec<Endpoint>) -> Option<Self> {
        let members = endpoints.into_iter().map(|endpoint| GroupMember {
            endpoint,
            habits: Mutex::default(),
            last_failure: Mutex::default(),
        });
        Some(Self { members: members.collect() }).filter(|client| !client.members.is_empty())
    }

    /// The models and their hosts.
    pub fn describe(&self) -> String {
        self.members.iter().map(|member| member.endpoint.to_string()).collect::<Vec<_>>().join(", then ")
    }

    /// All that decides what an embedding comes out as, such as the parameter `dimensions`.
    pub fn identity(&self) -> String {
        let parameters = self.members.iter().map(|member| Value::Object(member.endpoint.parameters.clone()));
        format!("{} {}", self.describe(), Value::from_iter(parameters))
    }

    /// Whether every model has just timed out, so that a call that can be done without should be.
    pub fn is_stalled(&self) -> bool {
        self.members.iter().all(|member| member.recent_failure() == Some(FailureKind::TimedOut))
    }

    /// The models' timeouts together.
    pub fn longest_call(&self) -> Duration {
        self.members.iter().fold(Duration::ZERO, |sum, member| sum.saturating_add(member.endpoint.timeout))
    }

    /// Takes no longer than `limit`, nor than [`Self::longest_call`]. An error may quote the request, so
    /// it goes through `redactor` before it is logged.
    ///
    /// The reply is streamed only to a `pen`. What that is given adds up to the reply's words for the user, or
    /// to nothing if the call fails.
    pub async fn chat(
        &self,
        request: &ModelRequest,
        limit: Option<Duration>,
        redactor: &Redactor<'_>,
        pen: Option<&Pen>,
    ) -> Result<ModelReply, Failure> {
        self.call(limit, redactor, |Attempt { endpoint, habits, timeout, is_retry }| async move {
            // It may be the stream that failed.
            let mut manner = Manner::new(endpoint, request, habits, pen.is_some() && !is_retry);
            let reply = attempt::chat(&mut manner, timeout, pen).await?;
            Ok((reply, manner.habits))
        })
        .await
    }

    /// One vector of length one for each text.
    pub async fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Failure> {
        self.call(None, &Redactor::default(), |Attempt { endpoint, mut habits, timeout, .. }| async move {
            let vectors = net::within(timeout, embeddings::embed(endpoint, &mut habits, texts)).await?;
            Ok((vectors, habits))
        })
        .await
    }

    /// `attempt` returns its result with the habits that got it.
    async fn call<'a, T, F: Future<Output = Result<(T, Habits), AttemptError>>>(
        &'a self,
        limit: Option<Duration>,
        redactor: &Redactor<'_>,
        attempt: impl Fn(Attempt<'a>) -> F,
    ) -> Result<T, Failure> {
        let allowed = self.longest_call().min(limit.unwrap_or(Duration::MAX));
        let started = Instant::now();
        let left = || allowed.saturating_sub(started.elapsed());

        // Each entry is a model, when it may be asked, and how often it has been.
        let mut queue: Vec<_> = self.members.iter().map(|member| (member, Duration::ZERO, 0)).collect();
        queue.sort_by_key(|(member, ..)| member.recent_failure().is_some());
        loop {
            let (member, due, asked) = queue.remove(0);
            if let Some(pause) = due.checked_sub(started.elapsed()) {
                tokio::time::sleep(pause).await;
            }
            let endpoint = &member.endpoint;
            let (known, timeout) = (member.habits.lock().clone(), endpoint.timeout.min(left()));
            // Boxed, so that it adds nothing to the size of a turn that calls no model.
            let attempt =
                Box::pin(attempt(Attempt { endpoint, habits: known.clone(), timeout, is_retry: asked > 0 }));
            let error = match attempt.await {
                Ok((reply, habits)) => {
                    if habits != known {
                        *member.habits.lock() = habits;
                    }
                    *member.last_failure.lock() = None;
                    return Ok(reply);
                }
                Err(error) => error,
            };
            let cause = redactor.text(&error.failure.detail, Source::Outside);
            let detail = endpoint.redact(&format!("{endpoint}: {cause}{}", advice(endpoint, &error)));
            let failure = Failure::new(error.failure.kind, detail);
            tracing::warn!("a model call failed: {failure}");
            // Running out of the caller's time says nothing against the model.
            if failure.kind != FailureKind::TimedOut || allowed >= endpoint.timeout {
                *member.last_failure.lock() = Some((Instant::now(), failure.kind));
            }

            let backoff = (FIRST_PAUSE * 2_u32.pow(asked)).mul_f32(0.5 + fastrand::f32());
            let pause = error.retry_after.unwrap_or(backoff);
            if error.is_transient && asked + 1 < ATTEMPTS && pause < left() {
                queue.push((member, started.elapsed() + pause, asked + 1));
                queue.sort_by_key(|(_, due, _)| *due);
            }
            if queue.is_empty() || left().is_zero() {
                return Err(failure);
            }
        }
    }
}

fn advice(endpoint: &Endpoint, error: &AttemptError) -> String {
    let words = error.objection.as_deref().unwrap_or_default();
    let refused = endpoint.parameters.keys().find(|name| words.contains(name.as_str()));
    refused
        .map(|name| format!(" (change or remove `{name}` in this model's configuration)"))
        .unwrap_or_default()
}

impl GroupMember {
    fn recent_failure(&self) -> Option<FailureKind> {
        self.last_failure.lock().filter(|(at, _)| at.elapsed() < COOLDOWN).map(|(_, kind)| kind)
    }
}
