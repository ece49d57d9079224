//! The client of Rasa's action server protocol.

use reqwest::StatusCode;
use serde::Serialize;
use serde_json::Value;

use super::ActionRun;
use crate::conversation::{Failure, FailureKind, Outcome};
use crate::net::{self, Authorizer, CallError, HttpResponse};
use crate::project::{ActionEndpoint, Object, Project, sha256};
use crate::wire::rasa;

const REPLY_LIMIT: usize = 4 * 1024 * 1024;
/// The server does not know the digest, and has not run the action.
const DOMAIN_MISSING: u16 = 449;
/// Older servers never ask for the domain, so it has to be sent unasked.
const FIRST_MINOR_WITH_DIGESTS: u8 = 9;

pub struct ActionClient {
    authorizer: Authorizer,
    domain_digest: String,
    always_sends_domain: bool,
}

#[derive(Serialize)]
struct WebhookRequest<'a> {
    next_action: &'a str,
    sender_id: &'a str,
    version: String,
    tracker: Value,
    domain_digest: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    domain: Option<&'a Object>,
}

impl ActionClient {
    pub fn new(project: &Project) -> Self {
        let (auth, selective) = match &project.settings.action_endpoint {
            Some(ActionEndpoint::Url { auth, selective_domain, .. }) => (auth.clone(), *selective_domain),
            _ => (None, false),
        };
        let digest = sha256(Value::Object(project.domain.clone()).to_string());
        Self {
            authorizer: Authorizer::new(auth),
            domain_digest: digest[..32].to_owned(),
            always_sends_domain: !selective && project.settings.rasa_minor < FIRST_MINOR_WITH_DIGESTS,
        }
    }

    pub async fn post(&self, url: &str, project: &Project, run: ActionRun<'_>) -> Result<Outcome, CallError> {
        let limits = &project.settings.action_limits;
        let wants_domain = self.always_sends_domain
            || project.actions.get(run.name).is_some_and(|action| action.send_domain);
        let mut events = rasa::action_events(run.recent);
        events.drain(..events.len().saturating_sub(limits.events));
        let mut body = WebhookRequest {
            next_action: run.name,
            sender_id: run.sender,
            version: format!("3.{}.0", project.settings.rasa_minor),
            tracker: rasa::tracker(run.sender, project, run.conversation, Some(events)),
            domain_digest: &self.domain_digest,
            domain: wants_domain.then_some(&project.domain),
        };
        loop {
            let request = net::post(url)?.header("Idempotency-Key", run.effect_id).json(&body);
            let response = self.authorizer.call(request, limits.timeout, REPLY_LIMIT).await?;
            if response.status != DOMAIN_MISSING || body.domain.is_some() {
                return Ok(outcome(&response, &format!("action `{}`", run.name)));
            }
            body.domain = Some(&project.domain);
        }
    }
}

fn outcome(response: &HttpResponse, peer: &str) -> Outcome {
    if !response.status.is_success() {
        return refused(response, peer);
    }
    let not_json = |error| format!("the reply is not JSON: {error}");
    match serde_json::from_slice(&response.body).map_err(not_json).and_then(rasa::action_reply) {
        Ok(reply) => Outcome::ActionReturned(reply),
        Err(cause) => Outcome::Failed(Failure::new(FailureKind::Malformed, format!("{peer}: {cause}"))),
    }
}

fn refused(response: &HttpResponse, peer: &str) -> Outcome {
    // Only `error` is quoted, because rasa-sdk echoes the request beside it, slots and all.
    let body: Value = serde_json::from_slice(&response.body).unwrap_or_default();
    let error: String = body["error"].as_str().unwrap_or_default().chars().take(300).collect();
    let detail = format!("{peer}: HTTP {} {error}", response.status.as_u16()).trim_end().to_owned();
    let kind = match response.status {
        // A proxy says these when it has passed the request on and heard nothing back.
        StatusCode::BAD_GATEWAY | StatusCode::GATEWAY_TIMEOUT => return Outcome::Unknown(detail),
        StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => FailureKind::Unauthorized,
        status if status.is_client_error() => FailureKind::Rejected,
        _ => FailureKind::Failed,
    };
    Outcome::Failed(Failure::new(kind, detail))
}
