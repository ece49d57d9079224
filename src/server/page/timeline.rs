//! Replays a log into what a designer wants to know of each turn: what happened and why, and how
//! things stood afterwards.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::chat::{ChatTurn, by_turn};
use crate::conversation::{
    ClearValues, Command, CommandSource, Conversation, Effect, Ending, Event, Fields, FiredRejection, Frame,
    ModelCall, ModelReply, NearFlow, Origin, Outcome, Redactor, Request, Situation, StepRef, Understanding,
    Utterance,
};
use crate::project::{MASK, Object, Project};
use crate::runtime::verdict;
use crate::simulation::reasons;
use crate::store::LogEntry;
use crate::wire::rasa;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct InspectedTurn {
    #[serde(flatten)]
    pub chat: ChatTurn,
    /// `None` for an operator's events, and until the message is understood.
    text: Option<String>,
    source: Option<CommandSource>,
    /// Of the project that ran it. A turn of format 1 has none, and is shown against the current one.
    version: Option<String>,
    /// The fingerprint of each flow that it moved through. Its steps are marked only on a drawing that has the same.
    fingerprints: HashMap<String, u32>,
    happenings: Vec<Happening>,
    /// The top frame is last.
    stack: Vec<InspectedFrame>,
    /// Those that have a value.
    slots: Object,
    /// The earlier values of the slots that the turn changed.
    before: Object,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Happening {
    Understood {
        commands: Vec<String>,
        intent: Option<String>,
        failure: Option<String>,
    },
    /// Best first.
    Nearest {
        flows: Vec<InspectedMatch>,
    },
    /// A command that the engine did not obey, or a model's line that is no command.
    Dropped {
        command: String,
        reason: String,
    },
    Rejection {
        slot: String,
        condition: Option<String>,
    },
    Call(InspectedCall),
    Flow {
        flow: String,
        change: &'static str,
    },
    Step(StepRef),
    /// `condition` is `None` for `else`.
    Branch {
        flow: String,
        branch: usize,
        condition: Option<String>,
    },
    Failure {
        flow: String,
        step: String,
        reason: String,
    },
    Slot {
        name: String,
        value: Value,
    },
    Reply {
        author: Option<String>,
        text: String,
    },
    Note {
        text: String,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct InspectedMatch {
    flow: String,
    score: u8,
    example: String,
    held_back: Option<String>,
}

/// An effect, or the model call that understood the message.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct InspectedCall {
    id: Option<String>,
    to: &'static str,
    name: String,
    sent: Value,
    received: Option<Value>,
    verdict: &'static str,
    millis: Option<u32>,
    /// In and out.
    tokens: Option<(u32, u32)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct InspectedFrame {
    flow: String,
    step: String,
    origin: Origin,
    interrupted: bool,
    /// The slot or agent that the frame waits on.
    waiting: Option<String>,
    /// The flow has been changed or removed since the frame started.
    edited: bool,
}

/// A conversation up to the turns that are to be shown.
#[derive(Clone, Default)]
pub struct Past {
    conversation: Conversation,
    clear: ClearValues,
}

impl Past {
    pub fn add(&mut self, project: &Project, mut event: Event) {
        self.clear.read(project, &mut event);
        self.conversation.apply(&event);
    }

    /// The turns that follow it, with every sensitive value masked.
    pub fn followed_by(
        self,
        current: &Project,
        versions: &HashMap<String, Arc<Project>>,
        id: &str,
        mut log: Vec<LogEntry>,
    ) -> Vec<InspectedTurn> {
        let Self { mut conversation, mut clear } = self;
        log.iter_mut().for_each(|entry| clear.read(current, &mut entry.event));
        Redactor::new(clear.values()).hide_each(|visit| {
            conversation.visit_live(visit);
            conversation.visit_remembered(visit);
            log.iter_mut().for_each(|entry| entry.event.visit(visit));
        });
        let mut builder = TimelineBuilder { current, versions, id, conversation };
        let mut turns = Vec::new();
        for entries in by_turn(&log) {
            match ChatTurn::new(entries) {
                Some(chat) => turns.push(builder.turn(chat, entries)),
                None => entries.iter().for_each(|entry| builder.conversation.apply(&entry.event)),
            }
        }
        turns
    }
}

struct TimelineBuilder<'a> {
    current: &'a Project,
    versions: &'a HashMap<String, Arc<Project>>,
    id: &'a str,
    conversation: Conversation,
}

impl TimelineBuilder<'_> {
    fn project(&self) -> &Project {
        self.conversation
            .version
            .as_ref()
            .and_then(|id| self.versions.get(id))
            .map_or(self.current, Arc::as_ref)
    }

    fn situation(&self) -> Situation<'_> {
        Situation::new(self.project(), &self.conversation)
    }

    fn shown(&self, slot: &str, value: &Value) -> Value {
        let is_hidden = self.project().sensitive_slot(slot).is_some() && !value.is_null();
        if is_hidden { MASK.into() } else { value.clone() }
    }

    fn turn(&mut self, chat: ChatTurn, entries: &[LogEntry]) -> InspectedTurn {
        let earlier = self.conversation.slots.clone();
        let (mut text, mut source, mut happenings) = (None, None, Vec::new());
        let mut fingerprints = HashMap::new();
        for LogEntry { event, .. } in entries {
            if let Event::StepEntered(at) | Event::BranchTaken { from: at, .. } | Event::FlowCompleted(at) =
                event
            {
                fingerprints
                    .extend(self.project().flows.get(&at.flow).map(|it| (at.flow.clone(), it.fingerprint)));
            }
            match event {
                Event::UserUttered { message, understanding, sensitive } => {
                    text = Some(if sensitive.is_empty() { message.text.clone() } else { MASK.into() });
                    source = Some(understanding.source);
                    happenings.extend(understanding.model_call.as_deref().map(|call| self.model_call(call)));
                    happenings.push(self.understood(understanding));
                    happenings.extend(self.reasons(understanding));
                }
                Event::BotUttered(Utterance { rejection: Some(fired), .. }) => {
                    let FiredRejection { slot, condition } = (**fired).clone();
                    happenings.push(Happening::Rejection { slot, condition });
                    happenings.extend(self.happening(event));
                }
                Event::EffectFinished { id, outcome, millis } => {
                    let started = happenings.iter_mut().find_map(|happening| match happening {
                        Happening::Call(call) if call.id.as_ref() == Some(id) => Some(call),
                        _ => None,
                    });
                    if let Some(call) = started {
                        self.finish(call, outcome, *millis);
                    }
                }
                other => happenings.extend(self.happening(other)),
            }
            self.conversation.apply(event);
        }
        let (mut slots, mut before) = (Object::new(), Object::new());
        for (slot, value) in self.situation().slots().iter() {
            let old = earlier.get(&slot.name).unwrap_or(&slot.initial_value);
            if old != value {
                before.insert(slot.name.clone(), self.shown(&slot.name, old));
            }
            if !value.is_null() {
                slots.insert(slot.name.clone(), self.shown(&slot.name, value));
            }
        }
        let stack = self.conversation.stack.iter().map(|frame| self.frame(frame)).collect();
        let version = self.conversation.version.clone();
        InspectedTurn { chat, text, source, version, fingerprints, happenings, stack, slots, before }
    }

    /// Called before the event is applied.
    fn happening(&self, event: &Event) -> Option<Happening> {
        let flow = |flow: &str, change| Happening::Flow { flow: flow.to_owned(), change };
        let note = |text: &str| Happening::Note { text: text.to_owned() };
        Some(match event {
            Event::FlowStarted { flow: id, .. } => flow(id, "started"),
            Event::FlowInterrupted(at) => flow(&at.flow, "interrupted"),
            Event::FlowResumed(at) => flow(&at.flow, "resumed"),
            Event::FlowRestarted(at) => flow(&at.flow, "restarted"),
            Event::FlowCompleted(at) => flow(&at.flow, "completed"),
            Event::FlowCancelled { at, why } => flow(
                &at.flow,
                match why {
                    Ending::Cancelled => "cancelled",
                    Ending::Failed => "failed",
                    Ending::Expired => "expired",
                    Ending::Restarted | Ending::SessionEnded => "dropped",
                    Ending::Outdated => "dropped after an edit",
                },
            ),
            Event::VersionChanged { to, .. } => note(&format!("Moved to version {to}")),
            Event::UndoStarted => {
                let step = &self.conversation.undos.due.front()?.step;
                note(&format!(
                    "Undoing {} with {}, which sees the slots as they were",
                    step.at.step, step.undo
                ))
            }
            Event::UndoEnded { succeeded: true } => note("Undone"),
            Event::CallListed(call) => {
                note(&format!("Listed for operators as {}: {}", call.effect, call.target))
            }
            Event::StepEntered(place) => Happening::Step(place.clone()),
            Event::BranchTaken { from, branch } => {
                let flow = self.project().flows.get(&from.flow)?;
                let taken = flow.steps[flow.step_index(&from.step)?].next.branches.get(*branch);
                let condition = taken.map(|taken| taken.when.source().to_owned());
                Happening::Branch { flow: from.flow.clone(), branch: *branch, condition }
            }
            Event::StepFailed { at, reason } => {
                Happening::Failure { flow: at.flow.clone(), step: at.step.clone(), reason: reason.clone() }
            }
            Event::SlotSet { name, value }
                if self.situation().slots().get(name) != value || value == MASK =>
            {
                Happening::Slot { name: name.clone(), value: self.shown(name, value) }
            }
            Event::BotUttered(reply) => Happening::Reply {
                author: reply.message.response.clone().or_else(|| reply.agent.clone()),
                text: reply.message.text.clone().unwrap_or_default(),
            },
            Event::EffectStarted(effect) => Happening::Call(self.start(effect)),
            Event::EffectResolved { id, took_effect, note: remark } => {
                let finding = if *took_effect { "took effect" } else { "did not take effect" };
                note(&format!("An operator found that call {id} {finding}. {remark}"))
            }
            Event::QuestionGivenUp(at) => note(&format!("The question at {} was given up", at.step)),
            Event::LocaleSet(tag) => note(&format!("The locale is now {tag}")),
            Event::TimeZoneSet(name) => note(&format!("The time zone is now {name}")),
            Event::SlotsReset => note("Every slot was reset"),
            Event::SessionStarted => note("Session started"),
            Event::SessionEnded => note("Session ended"),
            Event::Restarted => note("Conversation restarted"),
            Event::Paused => note("Conversation paused"),
            Event::Resumed => note("Conversation resumed"),
            _ => return None,
        })
    }

    fn command(&self, command: &Command) -> String {
        match command {
            Command::SetSlot { name, value } => match self.shown(name, value) {
                Value::String(text) => format!("set slot {name} {text}"),
                value => format!("set slot {name} {value}"),
            },
            Command::ReadBack { name, values } => {
                format!("read back {name} {}", self.shown(name, &values.clone().into()))
            }
            other => {
                let (name, subject) = variant(other);
                let subjects = subject.as_array().map_or(std::slice::from_ref(&subject), Vec::as_slice);
                let name = name.replace('_', " ");
                let words = std::iter::once(name.as_str()).chain(subjects.iter().filter_map(Value::as_str));
                words.collect::<Vec<_>>().join(" ")
            }
        }
    }

    fn understood(&self, understanding: &Understanding) -> Happening {
        Happening::Understood {
            commands: understanding.commands.iter().map(|command| self.command(command)).collect(),
            intent: understanding.intent.as_ref().map(|intent| intent.name.clone()),
            failure: understanding.model_failure.as_ref().map(|failure| failure.detail.clone()),
        }
    }

    fn reasons(&self, understanding: &Understanding) -> impl Iterator<Item = Happening> {
        let matched = |near: &NearFlow| InspectedMatch {
            flow: near.flow.clone(),
            score: near.score,
            example: near.example.clone(),
            held_back: reasons::why_held_back(self.project(), near),
        };
        let flows = Vec::from_iter(understanding.nearest.iter().map(matched));
        let ignored = reasons::ignored(self.project(), understanding, |command| self.command(command));
        let dropped = ignored.into_iter().map(|(command, reason)| Happening::Dropped { command, reason });
        (!flows.is_empty()).then_some(Happening::Nearest { flows }).into_iter().chain(dropped)
    }

    fn model_call(&self, call: &ModelCall) -> Happening {
        Happening::Call(InspectedCall {
            id: None,
            to: "model",
            name: call.reply.model.clone(),
            sent: json!(call.request),
            received: Some(json!(call.reply)),
            verdict: "completed",
            millis: Some(call.millis),
            tokens: Some(tokens(&call.reply)),
        })
    }

    fn start(&self, Effect { id, request }: &Effect) -> InspectedCall {
        let (to, name) = request.addressee();
        let sent = match request {
            // The log holds only the name, since the tracker follows from what came before.
            Request::RunAction { name, .. } => {
                let mut tracker = rasa::tracker(self.id, self.project(), &self.conversation, None);
                tracker["events"] = "(not shown)".into();
                json!({"next_action": name, "sender_id": self.id, "tracker": tracker})
            }
            other => variant(other).1,
        };
        let id = Some(id.clone());
        InspectedCall { id, to, name, sent, received: None, verdict: "pending", millis: None, tokens: None }
    }

    fn finish(&self, call: &mut InspectedCall, outcome: &Outcome, millis: u32) {
        let mut received = variant(outcome).1;
        match outcome {
            Outcome::ModelReplied(reply) => call.tokens = Some(tokens(reply)),
            Outcome::Written(writing) => {
                if let Some(model) = &writing.model_call {
                    call.tokens = Some(tokens(&model.reply));
                    call.sent["request"] = json!(model.request);
                    received = json!({"text": writing.text, "reply": model.reply});
                }
            }
            _ => {}
        }
        call.received = Some(received);
        (call.verdict, call.millis) = (verdict(outcome), Some(millis));
    }

    fn frame(&self, frame: &Frame) -> InspectedFrame {
        let StepRef { flow, step } = frame.step_ref();
        let slot = || frame.context.get("collect")?.as_str();
        let agent = frame.running_job().and_then(|running| running.job.agent());
        InspectedFrame {
            flow,
            step,
            origin: frame.origin,
            interrupted: frame.interrupted,
            waiting: agent.or_else(slot).map(str::to_owned),
            edited: frame.current_flow(self.current).is_none(),
        }
    }
}

fn tokens(reply: &ModelReply) -> (u32, u32) {
    (reply.prompt_tokens, reply.completion_tokens)
}

/// An enum's stored name, and what it holds.
fn variant(value: &impl Serialize) -> (String, Value) {
    match json!(value) {
        Value::Object(tagged) => tagged.into_iter().next().unwrap_or_default(),
        name => (name.as_str().unwrap_or_default().to_owned(), Value::Null),
    }
}
