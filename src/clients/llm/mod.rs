//! Chat and embedding models behind OpenAI's API. This is the only layer that retries a model, fails
//! over within a group or sets it a deadline.

mod endpoint;
mod error;
mod reply;
mod request;

use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde_json::Value;

pub use endpoint::{Endpoint, Unusable};
use error::AttemptError;

use crate::conversation::{Failure, FailureKind, ModelReply, ModelRequest, Redactor, Source};
use crate::net;

const ATTEMPTS: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_millis(200);
/// How long a model that has failed is asked only after the others.
const COOLDOWN: Duration = Duration::from_secs(30);
const REPLY_LIMIT: usize = 16 * 1024 * 1024;

/// Models that stand in for one another, in order of preference.
pub struct LlmClient {
    members: Vec<GroupMember>,
}

struct GroupMember {
    endpoint: Endpoint,
    last_failure: Mutex<Option<(Instant, FailureKind)>>,
}

impl LlmClient {
    /// `None` if there are no endpoints.
    pub fn new(endpoints: Vec<Endpoint>) -> Option<Self> {
        let members =
            endpoints.into_iter().map(|endpoint| GroupMember { endpoint, last_failure: Mutex::default() });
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
    pub async fn chat(
        &self,
        request: &ModelRequest,
        limit: Option<Duration>,
        redactor: &Redactor<'_>,
    ) -> Result<ModelReply, Failure> {
        let body = |endpoint: &Endpoint| request::chat(endpoint, request);
        self.call("chat/completions", limit, redactor, body, |endpoint, reply| {
            reply::chat(endpoint, request, reply)
        })
        .await
    }

    /// One vector of length one for each text.
    pub async fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Failure> {
        let body = |endpoint: &Endpoint| request::embeddings(endpoint, texts);
        self.call("embeddings", None, &Redactor::default(), body, |_, reply| {
            reply::embeddings(texts.len(), reply)
        })
        .await
    }

    async fn call<T>(
        &self,
        route: &str,
        limit: Option<Duration>,
        redactor: &Redactor<'_>,
        body: impl Fn(&Endpoint) -> Value,
        read: impl Fn(&Endpoint, Value) -> Result<T, Failure>,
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
            let attempt = async {
                let request = net::post(endpoint.url(route).as_str())?.json(&body(endpoint));
                let timeout = endpoint.timeout.min(left());
                let response = endpoint.authorizer().call(request, timeout, REPLY_LIMIT).await?;
                read(endpoint, error::check(endpoint, &response)?).map_err(AttemptError::permanent)
            };
            let error = match attempt.await {
                Ok(reply) => {
                    *member.last_failure.lock() = None;
                    return Ok(reply);
                }
                Err(error) => error,
            };
            let cause = redactor.text(&error.failure.detail, Source::Outside);
            let detail = endpoint.redact(&format!("{endpoint}: {cause}"));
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

impl GroupMember {
    fn recent_failure(&self) -> Option<FailureKind> {
        self.last_failure.lock().filter(|(at, _)| at.elapsed() < COOLDOWN).map(|(_, kind)| kind)
    }
}
