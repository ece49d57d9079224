//! The snapshot: a conversation's state, and the one function that changes it.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::undo::{Undo, Undos};
use super::weight::of_message;
use super::{
    Cause, Change, Draft, Effect, Event, ForTask, ListedCall, ListedKind, Millis, Offers, OpenTask, ReadBack,
    Redactor, Request, SensitiveValue, SensitiveValues, Speaker, Stack, TRANSCRIPT_LINES, TaskStage,
    TranscriptLine, Understanding, UserMessage, Utterance, is_default,
};
use crate::project::{DefaultAction, Pattern, Project};

/// Replies past this many are not kept for repeating.
const REPEATABLE_REPLIES: usize = 10;
/// Of the replies that take more memory than this, only the latest is kept.
const HEAVY_BYTES: usize = 1 << 20;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Conversation {
    /// The slots set so far. The others have their initial values.
    pub slots: BTreeMap<String, Value>,
    #[serde(flatten)]
    pub stack: Stack,
    /// Of the project that ran the latest turn.
    #[serde(skip_serializing_if = "is_default")]
    pub version: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub undos: Undos,
    #[serde(skip_serializing_if = "is_default")]
    pub sensitive: SensitiveValues,
    pub transcript: VecDeque<TranscriptLine>,
    /// The latest user message. Its model call is only in the log.
    pub latest: Option<(UserMessage, Understanding)>,
    /// Counts only once there is a `latest`.
    #[serde(skip_serializing_if = "is_default")]
    pub opening: Opening,
    /// What the assistant has said since that message.
    pub replies: Vec<Utterance>,
    /// What it said before that message.
    pub earlier_replies: Vec<Utterance>,
    /// The values that the latest turn read back.
    #[serde(skip_serializing_if = "is_default")]
    pub read_back: Option<ReadBack>,
    #[serde(skip_serializing_if = "is_default")]
    pub offers: Offers,
    /// From a message's metadata, like `timezone`.
    #[serde(skip_serializing_if = "is_default")]
    pub locale: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub timezone: Option<String>,
    pub latest_action: Option<String>,
    /// The A2A context that each agent has opened for this conversation.
    #[serde(skip_serializing_if = "is_default")]
    pub agent_contexts: BTreeMap<String, String>,
    /// How many sessions have been started.
    pub sessions: u32,
    /// The first `user_id` that a message's metadata gave.
    #[serde(skip_serializing_if = "is_default")]
    pub user_id: Option<String>,
    /// When the latest turn started, or `None` before the first.
    pub last_active: Option<Millis>,
    #[serde(skip_serializing_if = "is_default")]
    pub paused: bool,
    /// The session was ended, so the next turn starts another.
    #[serde(skip_serializing_if = "is_default")]
    pub ended: bool,
    /// The task that an A2A caller has open.
    #[serde(skip_serializing_if = "is_default")]
    pub task: Option<OpenTask>,
    /// The turn in progress. In a stored conversation that no process is running, it needs recovery.
    #[serde(skip_serializing_if = "is_default")]
    pub turn: Option<Turn>,
}

/// Where a conversation stands with its user's first message, which is the one that is given its key.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opening {
    /// Only operators have triggered intents.
    Awaited,
    Latest,
    #[default]
    Past,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Turn {
    /// What started the turn, until it is taken up.
    pub cause: Option<Cause>,
    /// Whether flows are running: from the user's message until `action_listen`.
    pub running: bool,
    /// The effects that were started and have no outcome yet.
    pub pending: Vec<Effect>,
    pub drafts: VecDeque<Draft>,
    pub followups: VecDeque<String>,
    pub effects_started: u32,
}

impl Conversation {
    /// The effects that were started and have no outcome yet.
    pub fn pending(&self) -> &[Effect] {
        self.turn.as_ref().map_or(&[], |turn| &turn.pending)
    }

    /// Whether its user has yet to send a message.
    pub fn is_unopened(&self) -> bool {
        self.latest.is_none() || self.opening == Opening::Awaited
    }

    /// Whether its user's first message is its latest.
    pub fn is_just_opened(&self) -> bool {
        self.opening == Opening::Latest
    }

    /// The message that the turn in progress has yet to understand.
    pub fn pending_message(&self) -> Option<&UserMessage> {
        self.turn.as_ref()?.cause.as_ref()?.message()
    }

    /// Hides every sensitive value that the conversation knows.
    pub fn redactor(&self) -> Redactor<'_> {
        Redactor::new(&*self.sensitive)
    }

    /// The same, and also those that these events, which are its latest, have made it forget.
    pub fn redactor_for<'a>(&'a self, events: &'a [Event]) -> Redactor<'a> {
        Redactor::new(self.sensitive.iter().chain(events.iter().flat_map(Event::forgotten)))
    }

    /// Whether `cause` is only for a task that is not open.
    pub fn is_for_closed_task(&self, cause: &Cause) -> bool {
        let is_closed = |task: &String| self.task.as_ref().is_none_or(|open| open.id != *task);
        match cause {
            Cause::Message(message) => matches!(&message.task, Some(ForTask::Only(task)) if is_closed(task)),
            Cause::Changes(changes) => matches!(&changes[..], [Change::CancelTask(task)] if is_closed(task)),
        }
    }

    /// The version that it has to stay on, rather than move to `project`. A pattern that is the same in
    /// both holds nobody back, or "Anything else?" would keep a conversation on one version for good.
    pub fn version_to_keep(&self, project: &Project) -> Option<&str> {
        let is_free = || {
            self.undos.is_empty()
                && self.stack.iter().all(|it| !it.is_root() && it.current_flow(project).is_some())
        };
        self.version.as_deref().filter(|version| *version != project.version.id && !is_free())
    }

    /// How a call whose outcome is unknown is listed.
    pub fn in_doubt(&self, effect: &str, target: String, reason: String) -> ListedCall {
        let effect = effect.to_owned();
        match &self.undos.running {
            Some(running) => ListedCall { effect, ..running.undo.step.failed(format!("unknown: {reason}")) },
            None => ListedCall { effect, kind: ListedKind::Unknown, target, reason },
        }
    }

    pub fn apply(&mut self, event: &Event) {
        // Outside a turn, what would change one is lost.
        let mut no_turn = Turn::default();
        let turn = self.turn.as_mut().unwrap_or(&mut no_turn);
        match event {
            Event::TurnStarted { at, cause, version, .. } => {
                (self.last_active, self.ended) = (Some(*at), false);
                self.version.clone_from(version);
                if let (None, Some(message)) = (&self.user_id, cause.message()) {
                    self.user_id = message.metadata.get("user_id").and_then(Value::as_str).map(str::to_owned);
                }
                self.turn = Some(Turn { cause: Some(cause.clone()), ..Turn::default() });
            }
            Event::VersionChanged { to, .. } => self.version = Some(to.clone()),
            Event::ChangesAccepted => turn.cause = None,
            Event::UserUttered { message, understanding, sensitive } => {
                (turn.cause, turn.running) = (None, true);
                self.remember(TranscriptLine::of_user(&message.text, understanding, sensitive));
                self.opening = match (self.is_unopened(), message.from_operator) {
                    (true, true) => Opening::Awaited,
                    (true, false) => Opening::Latest,
                    (false, _) => Opening::Past,
                };
                self.latest = Some((message.clone(), understanding.meaning()));
                self.earlier_replies = std::mem::take(&mut self.replies);
            }
            Event::ReplyDrafted(draft) => turn.drafts.push_back(draft.clone()),
            Event::BotUttered(reply) => {
                turn.drafts.pop_front();
                self.expect_task(|_| TaskStage::after_saying(reply.message.response.as_ref()?));
                TranscriptLine::of_reply(reply).into_iter().for_each(|line| self.remember(line));
                if self.replies.len() == REPEATABLE_REPLIES {
                    self.replies.remove(0);
                }
                if is_heavy(reply) {
                    self.replies.retain(|earlier| !is_heavy(earlier));
                }
                self.offers.note(&reply.message);
                self.replies.push(Utterance { rejection: None, ..reply.clone() });
            }
            Event::TurnEnded => self.turn = None,
            Event::SlotSet { name, value } => match self.slots.get_mut(name) {
                Some(held) => held.clone_from(value),
                None => drop(self.slots.insert(name.clone(), value.clone())),
            },
            Event::SlotsReset => self.slots.clear(),
            Event::SensitiveNoted(value) => self.sensitive.note(value),
            Event::SensitiveForgotten(values) => self.forget_values(values),
            Event::ValuesReadBack(read_back) => self.read_back = Some(read_back.clone()),
            Event::ReadBackClosed => self.read_back = None,
            Event::LocaleSet(tag) => self.locale = Some(tag.clone()),
            Event::TimeZoneSet(name) => self.timezone = Some(name.clone()),
            Event::ActionRan(name) => {
                self.latest_action.get_or_insert_default().clone_from(name);
                turn.followups.pop_front_if(|followup| followup == name);
                turn.running &= name != DefaultAction::Listen.name();
            }
            Event::FollowupRequested(name) => turn.followups.push_back(name.clone()),
            Event::FollowupDropped(_) => drop(turn.followups.pop_front()),
            Event::StackChanged { kept, frames, .. } => self.stack.apply_change(*kept, frames),
            Event::FlowStarted { flow, .. } => self.expect_task(|_| TaskStage::after_starting(flow)),
            Event::FlowCompleted(place) if place.flow.starts_with(Pattern::PREFIX) => {}
            Event::FlowCompleted(_) if self.undos.running.is_some() => {}
            Event::FlowCompleted(_) => {
                self.offers.lapse();
                self.expect_task(|_| Some(TaskStage::Completed));
            }
            Event::FlowCancelled { .. } => {
                self.offers.lapse();
                self.expect_task(TaskStage::after_cancelling);
            }
            Event::StepFailed { reason, .. } => {
                if let Some(running) = &mut self.undos.running {
                    running.problem.get_or_insert_with(|| reason.clone());
                }
                self.expect_task(|_| Some(TaskStage::Failed));
            }
            Event::CallListed(_) => {
                self.undos.running.iter_mut().for_each(|running| running.is_listed = true)
            }
            Event::UndoNoted(step) => {
                self.undos.noted.push(Undo { step: step.clone(), slots: self.slots.clone() })
            }
            Event::UndoWaived(id) => drop(self.undos.take(id)),
            Event::UndoDue(id) => {
                let undo = self.undos.take(id);
                self.undos.due.extend(undo);
            }
            Event::UndoStarted => self.undos.start(&mut self.slots),
            Event::UndoEnded { .. } => self.undos.end(&mut self.slots),
            Event::AgentAddressed(agent) => {
                if let Some(line) = self.transcript.iter_mut().rfind(|line| line.speaker == Speaker::User) {
                    line.agent = Some(agent.clone());
                }
            }
            Event::AgentContextOpened { agent, context } => match context {
                Some(context) => drop(self.agent_contexts.insert(agent.clone(), context.clone())),
                None => drop(self.agent_contexts.remove(agent)),
            },
            Event::EffectStarted(effect) => {
                turn.effects_started += 1;
                turn.pending.push(effect.clone());
            }
            Event::TaskOpened { effect, task, context } => {
                if let Some(pending) = turn.pending.iter_mut().find(|pending| pending.id == *effect)
                    && let Request::SendToAgent(message) = &mut pending.request
                {
                    message.task = Some(task.clone());
                    message.context.clone_from(context);
                }
            }
            Event::EffectFinished { id, .. } => turn.pending.retain(|effect| effect.id != *id),
            Event::TaskChanged { task, stage: TaskStage::Working, .. } => {
                self.task = Some(OpenTask { id: task.clone(), end_stage: TaskStage::Completed });
            }
            Event::TaskChanged { stage, .. } => drop(self.task.take_if(|_| !stage.is_open())),
            Event::SessionStarted => {
                self.sessions += 1;
                self.forget_session();
            }
            Event::Restarted => {
                self.expect_task(TaskStage::after_cancelling);
                self.forget_session();
            }
            Event::SessionEnded => self.ended = true,
            Event::Paused => self.paused = true,
            Event::Resumed => self.paused = false,
            Event::StepEntered(_)
            | Event::BranchTaken { .. }
            | Event::FlowInterrupted(_)
            | Event::FlowResumed(_)
            | Event::FlowRestarted(_)
            | Event::QuestionGivenUp(_)
            | Event::AgentStarted(_)
            | Event::AgentInterrupted(_)
            | Event::AgentResumed(_)
            | Event::AgentCompleted(_)
            | Event::AgentCancelled { .. }
            | Event::EffectResolved { .. }
            | Event::TaskYielded(_)
            | Event::Noted(_) => {}
        }
    }

    /// Revises where the open task is expected to stand at the end of the turn.
    fn expect_task(&mut self, revise: impl FnOnce(TaskStage) -> Option<TaskStage>) {
        if let Some(task) = &mut self.task {
            task.end_stage = revise(task.end_stage).unwrap_or(task.end_stage);
        }
    }

    fn forget_session(&mut self) {
        self.slots.clear();
        self.undos.running.iter_mut().for_each(|running| running.live_slots.clear());
        self.transcript.clear();
        self.agent_contexts.clear();
        self.offers.lapse();
        (self.read_back, self.paused) = (None, false);
    }

    fn forget_values(&mut self, values: &[SensitiveValue]) {
        self.sensitive.forget(values);
        let redactor = Redactor::forgetting(values, &self.sensitive);
        redactor.hide_each(|visit| self.visit_remembered(visit));
    }

    fn remember(&mut self, line: TranscriptLine) {
        if self.transcript.len() == TRANSCRIPT_LINES {
            self.transcript.pop_front();
        }
        self.transcript.push_back(line);
    }
}

fn is_heavy(reply: &Utterance) -> bool {
    of_message(&reply.message) > HEAVY_BYTES
}
