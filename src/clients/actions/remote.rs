//! The client of Rasa's action server protocol.

use reqwest::StatusCode;
use serde::Serialize;
use serde_json::Value;

use super::ActionRun;
use crate::conversation::{ActionReply, FailureKind, Outcome, excerpt};
use crate::net::{self, Authorizer, CallError, HttpResponse};
use crate::project::{ActionEndpoint, Object, Project, json, sha256};
use crate::wire::rasa;

const REPLY_LIMIT: usize = 4 * 1024 * 1024;
/// The server does not know the digest, and has not run the action.
const DOMAIN_MISSING: u16 = 449;
/// Older servers never ask for the domain, so it has to be sent unasked.
const FIRST_MINOR_WITH_DIGESTS: u8 = 9;
/// What rasa-sdk's web server, Sanic, raises when it cuts an action off.
const SDK_TIMEOUT: &str = "Response Timeout";
/// The event with which an action says that it cannot tell whether its work was done.
const OUTCOME_UNKNOWN: &str = "outcome_unknown";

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
        let events = rasa::action_events(run.recent, limits.events);
        let mut tracker = rasa::tracker(run.sender, project, run.conversation, Some(events));
        // rasa-sdk shows an action neither the headers nor a key of the tracker that it does not know.
        tracker["latest_message"]["idempotency_key"] = run.effect_id.into();
        let mut body = WebhookRequest {
            next_action: run.name,
            sender_id: run.sender,
            version: format!("3.{}.0", project.settings.rasa_minor),
            tracker,
            domain_digest: &self.domain_digest,
            domain: wants_domain.then_some(&project.domain),
        };
        loop {
            let request = net::post(url)?.header("Idempotency-Key", run.effect_id).json(&body);
            let response = self.authorizer.call(request, limits.timeout, REPLY_LIMIT).await?;
            if response.status != DOMAIN_MISSING || body.domain.is_some() {
                return reply(&response).map(Outcome::ActionReturned);
            }
            body.domain = Some(&project.domain);
        }
    }
}

fn reply(response: &HttpResponse) -> Result<ActionReply, CallError> {
    let body = json::parse::<Value>(&response.body);
    if !response.status.is_success() {
        return Err(error_of(response.status, &body.unwrap_or_default()));
    }
    let body = body.map_err(|error| CallError::Unreadable(format!("the reply is not JSON: {error}")))?;
    let mut events = body["events"].as_array().into_iter().flatten();
    if let Some(event) = events.find(|event| event["event"] == OUTCOME_UNKNOWN) {
        let reason = event["reason"].as_str().unwrap_or("it cannot tell whether its work was done");
        return Err(CallError::Lost(reason.into()));
    }
    rasa::action_reply(body).map_err(CallError::Unreadable)
}

fn error_of(status: StatusCode, body: &Value) -> CallError {
    // Only `error` is quoted, because rasa-sdk echoes the request beside it, slots and all.
    let words = body["error"].as_str().unwrap_or_default();
    let error = CallError::Status(status, excerpt(words, 300).to_owned());
    // That echo tells its handler of exceptions from a proxy. Its own timeout comes through it too.
    let is_exception = status == StatusCode::INTERNAL_SERVER_ERROR && body.get("request_body").is_some();
    if is_exception && words != SDK_TIMEOUT {
        CallError::Refused(FailureKind::Raised, error.to_string())
    } else {
        error
    }
}
