//! Actions that run inside the process. [`Action`], [`ActionContext`] and [`ActionError`] are public for good.

use std::collections::HashMap;
use std::error::Error;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures::FutureExt;
use futures::future::BoxFuture;
use serde_json::Value;

use super::ActionRun;
use crate::conversation::{ActionMessage, ActionReply, Change, FailureKind, Outcome, Situation};
use crate::net::CallError;
use crate::project::{BotMessage, Object, Project};

type ActionResult = Result<(), Box<dyn Error + Send + Sync>>;

/// A custom action written in Rust. The project lists its name under `actions`, like any other.
pub trait Action: Send + Sync + 'static {
    /// Does the work, and leaves its messages and slot values in `context`.
    ///
    /// An error discards them. Return an [`ActionError`] to say whether the work was done. Any other
    /// error may have come after the work, so it takes the step's `on_error`, unless the step is
    /// `irreversible`: then the outcome is unknown, as it always is after a panic or a timeout.
    fn run(
        &self,
        context: &mut ActionContext,
    ) -> impl Future<Output = Result<(), Box<dyn Error + Send + Sync>>> + Send;
}

/// An error with which an [`Action`] says what became of its work. The reason is for operators, and is
/// never shown to the user.
///
/// ```
/// # fn charge(declined: bool) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
/// if declined {
///     return Err(baton::ActionError::refused("the card was declined").into());
/// }
/// # Ok(())
/// # }
/// # assert_eq!(charge(true).unwrap_err().to_string(), "the card was declined");
/// ```
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ActionError(CallError);

impl ActionError {
    /// Nothing was done. The step takes `on_error`, even if it is `irreversible`.
    pub fn refused(reason: impl fmt::Display) -> Self {
        Self(CallError::Refused(FailureKind::Rejected, reason.to_string()))
    }

    /// The work may have been done. The step takes `on_unknown`, and the call is listed for operators.
    pub fn unknown(reason: impl fmt::Display) -> Self {
        Self(CallError::Lost(reason.to_string()))
    }
}

/// An [`ActionError`] also counts as the source of another error.
fn call_error(error: &(dyn Error + 'static)) -> CallError {
    let mut causes = std::iter::successors(Some(error), |&error| error.source());
    match causes.find_map(|cause| cause.downcast_ref()) {
        Some(ActionError(said)) => said.clone(),
        None => CallError::Refused(FailureKind::Raised, error.to_string()),
    }
}

/// What an [`Action`] can read of its conversation, and what it has to say.
pub struct ActionContext {
    sender: String,
    idempotency_key: String,
    slots: Object,
    reply: ActionReply,
}

impl ActionContext {
    /// The conversation's id.
    pub fn sender(&self) -> &str {
        &self.sender
    }

    /// Identifies this run. It is the same when a `repeatable` action is tried again.
    pub fn idempotency_key(&self) -> &str {
        &self.idempotency_key
    }

    /// The slot's value, or null if it has none.
    pub fn slot(&self, name: &str) -> &Value {
        self.slots.get(name).unwrap_or(&Value::Null)
    }

    /// Sets a slot. The responses that this action sends still show the old value.
    pub fn set_slot(&mut self, name: &str, value: impl Into<Value>) {
        let value = value.into();
        self.slots.insert(name.to_owned(), value.clone());
        self.reply.changes.push(Change::SetSlot { name: name.to_owned(), value });
    }

    /// Sends this text as it is.
    pub fn say(&mut self, text: impl Into<String>) {
        self.send(BotMessage::text(text));
    }

    /// Sends one of the project's responses.
    pub fn respond(&mut self, response: &str) {
        self.send(BotMessage { response: Some(response.to_owned()), ..BotMessage::default() });
    }

    fn send(&mut self, message: BotMessage) {
        self.reply.messages.push(ActionMessage { message, variables: Object::new() });
    }
}

/// Leaves out the slots, since some are sensitive.
impl fmt::Debug for ActionContext {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ActionContext").field("sender", &self.sender).finish_non_exhaustive()
    }
}

/// [`Action`] in a form that can be a trait object.
trait BoxedAction: Send + Sync {
    fn run_boxed<'a>(&'a self, context: &'a mut ActionContext) -> BoxFuture<'a, ActionResult>;
}

impl<A: Action> BoxedAction for A {
    fn run_boxed<'a>(&'a self, context: &'a mut ActionContext) -> BoxFuture<'a, ActionResult> {
        Box::pin(async move { self.run(context).await })
    }
}

/// The actions that a program has registered, by name. Each wins over the action server's.
#[derive(Clone, Default)]
pub struct RustActions(HashMap<String, Arc<dyn BoxedAction>>);

impl RustActions {
    pub fn insert(&mut self, name: impl Into<String>, action: impl Action) {
        self.0.insert(name.into(), Arc::new(action));
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// `None` if no action has that name.
    pub(super) async fn run(&self, project: &Project, run: ActionRun<'_>) -> Option<Outcome> {
        let (name, action) = self.0.get_key_value(run.name)?;
        let mut context = ActionContext {
            sender: run.sender.to_owned(),
            idempotency_key: run.effect_id.to_owned(),
            slots: Situation::new(project, run.conversation).slots().to_object(),
            reply: ActionReply::default(),
        };
        let timeout = project.settings.action_limits.timeout;
        let work = AssertUnwindSafe(action.run_boxed(&mut context)).catch_unwind();
        Some(match tokio::time::timeout(timeout, work).await {
            Ok(Ok(Ok(()))) => Outcome::ActionReturned(context.reply),
            Ok(Ok(Err(error))) => call_error(&*error).outcome(&format!("action `{name}`")),
            Ok(Err(_)) => Outcome::Unknown(format!("action `{name}` panicked")),
            Err(_) => Outcome::Unknown(format!("action `{name}`: no answer within {timeout:?}")),
        })
    }
}
