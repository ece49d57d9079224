//! Sends to, gets and cancels tasks, apart from any transport.

use serde_json::Value;

use super::card;
use super::ids::{self, Namespace};
use super::view::TaskView;
use crate::channels::caller::has_a_uuid;
use crate::channels::{Caller, Inbound};
use crate::conversation::{Cause, Change, Event, ForTask};
use crate::project::Object;
use crate::runtime::{Runtime, StoredReply, TurnError, TurnReplies};
use crate::store::{LogEntry, Masks, Seq, StoreError, TaskRow};
use crate::wire::a2a::{Card, Message, Part, Role, RpcError, Task, TaskState};

const CHANNEL: &str = "a2a";
const ENDED: &str = "The task has ended, so nothing was run";
const USED: &str = "this `messageId` has opened a task with the same content already, perhaps for another caller, \
                    so nothing was run; use a new UUID";

/// A message that is on its way to its turn.
pub(super) struct Sent {
    pub conversation: String,
    pub id: String,
    /// If nothing says who sent it or to which context, the task that it opens unless it is a repeat.
    own_task: Option<String>,
}

impl Sent {
    pub fn repeats(&self, row: &TaskRow) -> bool {
        self.own_task.as_ref().is_some_and(|own| *own != row.id)
    }
}

/// The project, as one caller may use it.
#[derive(Clone)]
pub struct ProjectAgent {
    pub(super) runtime: Runtime,
    pub(super) namespace: Namespace,
    pub(super) caller: Caller,
}

impl ProjectAgent {
    /// A user has contexts of their own. An operator has those of everyone who gave no token, and each
    /// of those callers reaches only the contexts and tasks that it names.
    pub fn new(runtime: Runtime, caller: Caller) -> Self {
        Self { runtime, namespace: Namespace::of(caller.subject.as_deref().unwrap_or_default()), caller }
    }

    pub fn card(&self) -> Card {
        card::of(&self.runtime.project())
    }

    /// Gives the task as the message's turn left it. A repeated message gets its first answer.
    pub async fn send(&self, message: Message) -> Result<Task, RpcError> {
        let (inbound, sent) = self.inbound(message).await?;
        self.after_turn(&sent, &inbound.send(&self.runtime).await?).await
    }

    pub async fn get(&self, task: &str) -> Result<Task, RpcError> {
        self.read(&self.find(task).await?).await
    }

    /// A turn that is under way finishes first, so nothing is left half sent.
    pub async fn cancel(&self, task: &str) -> Result<Task, RpcError> {
        let conversation = self.find(task).await?.conversation;
        let cancel = Cause::Changes(vec![Change::CancelTask(task.to_owned())]);
        match self.runtime.send(&conversation, cancel, None).await {
            Ok(_) | Err(TurnError::TaskEnded) => {}
            Err(error) => return Err(error.into()),
        }
        let task = self.get(task).await?;
        match task.status.state {
            TaskState::Canceled => Ok(task),
            state => Err(RpcError::new(RpcError::NOT_CANCELABLE, format!("The task is already {state}"))),
        }
    }

    pub(super) async fn inbound(&self, message: Message) -> Result<(Inbound, Sent), RpcError> {
        if message.role != Role::User {
            return Err(RpcError::invalid_params("the message's `role` must be the user's"));
        }
        if !message.parts.iter().all(|part| matches!(part, Part::Text(_) | Part::Data(Value::Object(_)))) {
            let cause = "This agent takes text, and data parts that are objects of slot values";
            return Err(RpcError::new(RpcError::CONTENT_TYPE, cause));
        }
        let text = message.text();
        let data = if let Some(Value::Object(data)) = message.data() { data } else { Object::new() };
        let mut own_task = None;
        let (conversation, task) = match (message.task_id, message.context_id) {
            (Some(task), context) => {
                let conversation = self.find(&task).await?.conversation;
                if context.is_some_and(|context| Some(context.as_str()) != ids::context_of(&task)) {
                    return Err(RpcError::invalid_params("the task belongs to another context"));
                }
                (conversation, ForTask::Only(task))
            }
            (None, context) => {
                let is_anonymous = context.is_none() && self.caller.subject.is_none();
                let context =
                    context.unwrap_or_else(|| self.runtime.keys().context_for(&message.id, &text, &data));
                let task = ids::new_task(&context);
                own_task = is_anonymous.then(|| task.clone());
                (self.namespace.conversation(&context)?, ForTask::OpenOrNew(task))
            }
        };
        let mut inbound = Inbound::trusted(CHANNEL, &conversation, text);
        inbound.message.id = Some(message.id.clone());
        inbound.message.task = Some(task);
        inbound.message.metadata = message.metadata;
        inbound.message.data = data;
        inbound.message.claims = self.caller.claims.clone();
        Ok((inbound, Sent { conversation, id: message.id, own_task }))
    }

    /// The message's task, as its turn left it.
    pub(super) async fn after_turn(&self, sent: &Sent, turn: &TurnReplies) -> Result<Task, RpcError> {
        let Sent { conversation, id, .. } = sent;
        // The id was first used by an operator, on another channel.
        let task = turn.task.as_ref().ok_or(TurnError::IdReused)?;
        let row = self.runtime.store().task(conversation, task).await?.ok_or(TurnError::Deleted)?;
        // A retry cannot be told from another caller, so only an id that nobody else would pick counts as one.
        if sent.repeats(&row) && (!has_a_uuid(id) || turn.opened.is_none()) {
            return Err(RpcError::invalid_params(USED));
        }
        self.read_through(&row, turn.cursor.min(row.last_seq), &turn.replies).await
    }

    pub(super) async fn find(&self, task: &str) -> Result<TaskRow, RpcError> {
        let row = match self.namespace.conversation_of_task(task) {
            Some(conversation) => self.runtime.store().task(&conversation, task).await?,
            None => None,
        };
        row.ok_or_else(|| RpcError::task_not_found(task))
    }

    pub(super) async fn read(&self, row: &TaskRow) -> Result<Task, RpcError> {
        self.read_through(row, row.last_seq, &[]).await
    }

    /// The log may have masked the replies that were just `said`, if their values went with their flow.
    async fn read_through(
        &self,
        row: &TaskRow,
        through: Seq,
        said: &[StoredReply],
    ) -> Result<Task, RpcError> {
        let mut view = TaskView::new(&row.id);
        let take = |mut entry: LogEntry| {
            if let Some(said) = said.iter().find(|said| said.cursor == entry.seq) {
                entry.event = Event::BotUttered(said.reply.clone());
            }
            view.add(entry);
            true
        };
        self.runtime
            .store()
            .scan(&row.conversation, (row.first_seq - 1, through), Masks::Lifted, take)
            .await?;
        Ok(view.task)
    }
}

impl From<TurnError> for RpcError {
    fn from(error: TurnError) -> Self {
        let cause = error.to_string().replace("`message_id`", "`messageId`");
        match error {
            TurnError::Invalid(_) | TurnError::TooLarge(_) | TurnError::IdReused => {
                Self::invalid_params(cause)
            }
            TurnError::TaskEnded => Self::new(Self::UNSUPPORTED_OPERATION, ENDED),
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
