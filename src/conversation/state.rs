//! The snapshot: a conversation's bounded state, and the one function that changes it.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Cause, Draft, Effect, Event, Frame, Millis, OpenTask, Request, Speaker, TRANSCRIPT_LINES, TranscriptLine,
    Understanding, UserMessage, Utterance, is_default,
};

/// Replies past this many are not kept for repeating.
const REPEATABLE_REPLIES: usize = 10;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Conversation {
    /// The slots set so far. The others have their initial values.
    pub slots: BTreeMap<String, Value>,
    pub stack: Vec<Frame>,
    pub transcript: VecDeque<TranscriptLine>,
    /// The latest user message. Its model call is only in the log.
    pub latest: Option<(UserMessage, Understanding)>,
    /// What the assistant has said since that message.
    pub replies: Vec<Utterance>,
    /// What it said before that message.
    pub earlier_replies: Vec<Utterance>,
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
    /// The session was ended for good, and nothing more is accepted.
    #[serde(skip_serializing_if = "is_default")]
    pub ended: bool,
    /// The task that an A2A caller has open.
    #[serde(skip_serializing_if = "is_default")]
    pub task: Option<OpenTask>,
    /// The turn in progress. In a stored conversation that no process is running, it needs recovery.
    #[serde(skip_serializing_if = "is_default")]
    pub turn: Option<Turn>,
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

    /// The message that the turn in progress has yet to understand.
    pub fn pending_message(&self) -> Option<&UserMessage> {
        match self.turn.as_ref()?.cause.as_ref()? {
            Cause::Message(message) => Some(message),
            Cause::Changes(_) => None,
        }
    }

    pub fn apply(&mut self, event: &Event) {
        if let Some(turn) = &mut self.turn {
            turn.apply(event);
        }
        self.follow_task(event);
        match event {
            Event::TurnStarted { at, cause } => {
                self.last_active = Some(*at);
                if let (None, Cause::Message(message)) = (&self.user_id, cause) {
                    self.user_id = message.metadata.get("user_id").and_then(Value::as_str).map(str::to_owned);
                }
                self.turn = Some(Turn { cause: Some(cause.clone()), ..Turn::default() });
            }
            Event::TurnEnded => self.turn = None,
            Event::UserUttered { message, understanding, sensitive } => {
                self.remember(Speaker::User, &message.text, None, sensitive);
                let understanding = Understanding {
                    commands: understanding.commands.clone(),
                    source: understanding.source,
                    intent: understanding.intent.clone(),
                    ..Understanding::default()
                };
                self.latest = Some((message.clone(), understanding));
                self.earlier_replies = std::mem::take(&mut self.replies);
            }
            Event::BotUttered(reply) => {
                if let Some(text) = &reply.message.text {
                    self.remember(Speaker::Assistant, text, reply.agent.clone(), &reply.sensitive);
                }
                if self.replies.len() == REPEATABLE_REPLIES {
                    self.replies.remove(0);
                }
                self.replies.push(reply.clone());
            }
            Event::SlotSet { name, value } => match self.slots.get_mut(name) {
                Some(held) => held.clone_from(value),
                None => drop(self.slots.insert(name.clone(), value.clone())),
            },
            Event::SlotsReset => self.slots.clear(),
            Event::ActionRan(name) => self.latest_action.get_or_insert_default().clone_from(name),
            Event::StackChanged { kept, frames, .. } => {
                self.stack.truncate(*kept);
                self.stack.extend_from_slice(frames);
            }
            Event::AgentAddressed(agent) => {
                if let Some(line) = self.transcript.iter_mut().rfind(|line| line.speaker == Speaker::User) {
                    line.agent = Some(agent.clone());
                }
            }
            Event::AgentContextOpened { agent, context } => match context {
                Some(context) => drop(self.agent_contexts.insert(agent.clone(), context.clone())),
                None => drop(self.agent_contexts.remove(agent)),
            },
            Event::SessionStarted | Event::Restarted => {
                self.sessions += u32::from(matches!(event, Event::SessionStarted));
                self.slots.clear();
                self.transcript.clear();
                self.agent_contexts.clear();
                self.paused = false;
            }
            Event::SessionEnded => self.ended = true,
            Event::Paused => self.paused = true,
            Event::Resumed => self.paused = false,
            _ => {}
        }
    }

    fn remember(&mut self, speaker: Speaker, text: &str, agent: Option<String>, sensitive: &[String]) {
        if self.transcript.len() == TRANSCRIPT_LINES {
            self.transcript.pop_front();
        }
        self.transcript.push_back(TranscriptLine {
            speaker,
            text: text.to_owned(),
            agent,
            sensitive: sensitive.to_vec(),
        });
    }
}

impl Turn {
    fn apply(&mut self, event: &Event) {
        match event {
            Event::ChangesAccepted => self.cause = None,
            Event::UserUttered { .. } => {
                self.cause = None;
                self.running = true;
            }
            Event::ReplyDrafted(draft) => self.drafts.push_back(draft.clone()),
            Event::BotUttered(_) => drop(self.drafts.pop_front()),
            Event::FollowupRequested(name) => self.followups.push_back(name.clone()),
            Event::FollowupDropped(_) => drop(self.followups.pop_front()),
            Event::ActionRan(name) => {
                if self.followups.front() == Some(name) {
                    self.followups.pop_front();
                }
                self.running &= name != "action_listen";
            }
            Event::EffectStarted(effect) => {
                self.effects_started += 1;
                self.pending.push(effect.clone());
            }
            Event::TaskOpened { effect, task, context } => {
                if let Some(pending) = self.pending.iter_mut().find(|pending| pending.id == *effect)
                    && let Request::SendToAgent(message) = &mut pending.request
                {
                    message.task = Some(task.clone());
                    message.context.clone_from(context);
                }
            }
            Event::EffectFinished { id, .. } => self.pending.retain(|effect| effect.id != *id),
            _ => {}
        }
    }
}
