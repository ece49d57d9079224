//! The project as an A2A agent, apart from any transport.
//!
//! A context is a conversation, and a task is a run of its turns. The engine records each change of a
//! task with the turn that makes it, so nothing about a task is kept in memory.

mod card;
pub mod http;
mod ids;
mod list;
mod updates;
mod view;

use serde_json::Value;

pub use updates::Updates;

use crate::conversation::{Cause, Change, ForTask, UserMessage};
use crate::project::Object;
use crate::runtime::{Runtime, TurnError, TurnReplies};
use crate::store::{Seq, StoreError, TaskRow};
use crate::wire::a2a::{Card, Message, Part, Role, RpcError, Task, TaskState, Version};
use ids::Namespace;

const CHANNEL: &str = "a2a";

/// The project, as one caller may use it.
#[derive(Clone)]
pub struct ProjectAgent {
    runtime: Runtime,
    namespace: Namespace,
    /// Whether the caller has proved that the whole namespace is theirs.
    authenticated: bool,
    claims: Object,
}

/// A message that has been checked, and where it goes.
struct Delivery {
    conversation: String,
    message_id: String,
    cause: Cause,
}

impl ProjectAgent {
    /// For a caller who is not authenticated, and can reach only the contexts and tasks that it names.
    pub fn new(runtime: Runtime) -> Self {
        Self { runtime, namespace: Namespace::of(""), authenticated: false, claims: Object::new() }
    }

    /// For a caller with contexts of its own, and slot values that are vouched for. The empty `owner`
    /// has those of everyone who is not authenticated.
    pub fn owned_by(runtime: Runtime, owner: &str, claims: Object) -> Self {
        Self { runtime, namespace: Namespace::of(owner), authenticated: true, claims }
    }

    pub fn card(&self, url: &str) -> Card {
        card::of(&self.runtime.project(), url)
    }

    /// Gives the task as the message's turn left it. A repeated message gets its first answer.
    pub async fn send(&self, message: Message) -> Result<Task, RpcError> {
        let Delivery { conversation, message_id, cause } = self.deliverable(message).await?;
        let answer = self.runtime.send(&conversation, cause).await;
        self.after_turn(&conversation, &message_id, answer).await
    }

    pub async fn get(&self, task: &str) -> Result<Task, RpcError> {
        self.read(&self.find(task).await?, Seq::MAX).await
    }

    /// A turn that is under way finishes first, so nothing is left half sent.
    pub async fn cancel(&self, task: &str) -> Result<Task, RpcError> {
        let conversation = self.find(task).await?.conversation;
        let cancel = Cause::Changes(vec![Change::CancelTask(task.to_owned())]);
        match self.runtime.send(&conversation, cancel).await {
            Ok(_) | Err(TurnError::Ended) => {}
            Err(error) => return Err(error.into()),
        }
        let task = self.get(task).await?;
        match task.status.state {
            TaskState::Canceled => Ok(task),
            state => {
                let cause = format!("The task is already {}", state.name(Version::V0_3));
                Err(RpcError::new(RpcError::NOT_CANCELABLE, cause))
            }
        }
    }

    async fn deliverable(&self, message: Message) -> Result<Delivery, RpcError> {
        let mut said = self.user_message(&message)?;
        let conversation = match (message.task_id, message.context_id) {
            (Some(task), context) => {
                let conversation = self.find(&task).await?.conversation;
                if context.is_some_and(|context| Some(context.as_str()) != ids::context_of(&task)) {
                    return Err(RpcError::invalid_params("the task belongs to another context"));
                }
                said.task = Some(ForTask::Only(task));
                conversation
            }
            (None, context) => {
                let context = context.unwrap_or_else(|| ids::context_for(&said));
                said.task = Some(ForTask::OpenOrNew(ids::new_task(&context)));
                self.namespace.conversation(&context)?
            }
        };
        Ok(Delivery { conversation, message_id: message.id, cause: Cause::Message(said) })
    }

    fn user_message(&self, message: &Message) -> Result<UserMessage, RpcError> {
        if message.role != Role::User {
            return Err(RpcError::invalid_params("the message's `role` must be the user's"));
        }
        if !message.parts.iter().all(|part| matches!(part, Part::Text(_) | Part::Data(Value::Object(_)))) {
            let cause = "This agent takes text, and data parts that are objects of slot values";
            return Err(RpcError::new(RpcError::CONTENT_TYPE, cause));
        }
        Ok(UserMessage {
            text: message.text(),
            channel: CHANNEL.into(),
            id: Some(message.id.clone()),
            metadata: message.metadata.clone(),
            data: if let Some(Value::Object(data)) = message.data() { data } else { Object::new() },
            claims: self.claims.clone(),
            ..UserMessage::default()
        })
    }

    async fn after_turn(
        &self,
        conversation: &str,
        message_id: &str,
        answer: Result<TurnReplies, TurnError>,
    ) -> Result<Task, RpcError> {
        let cursor = answer?.cursor;
        let row = self.runtime.store().task_of_message(conversation, message_id).await?;
        self.read(&row.ok_or(TurnError::Deleted)?, cursor).await
    }

    async fn find(&self, task: &str) -> Result<TaskRow, RpcError> {
        let row = match self.namespace.conversation_of_task(task) {
            Some(conversation) => self.runtime.store().task(&conversation, task).await?,
            None => None,
        };
        row.ok_or_else(|| RpcError::task_not_found(task))
    }

    /// The task as it stood at event `through`, or at the row's last.
    async fn read(&self, row: &TaskRow, through: Seq) -> Result<Task, RpcError> {
        let store = self.runtime.store();
        let events = store.entries(&row.conversation, row.first_seq - 1, through.min(row.last_seq)).await?;
        Ok(view::task(&row.id, events))
    }
}

impl From<TurnError> for RpcError {
    fn from(error: TurnError) -> Self {
        let cause = error.to_string().replace("`message_id`", "`messageId`");
        match error {
            TurnError::Invalid(_) | TurnError::TooLarge(_) | TurnError::IdReused => {
                Self::invalid_params(cause)
            }
            TurnError::Ended => Self::new(
                Self::UNSUPPORTED_OPERATION,
                "The task or its context has ended, so nothing was run",
            ),
            TurnError::Deleted => Self::new(Self::TASK_NOT_FOUND, cause),
            _ => Self::new(Self::INTERNAL, cause),
        }
    }
}

impl From<StoreError> for RpcError {
    fn from(error: StoreError) -> Self {
        TurnError::from(error).into()
    }
}
