//! Turns a conversation's new events into rows.

use std::sync::Arc;

use serde::Serialize;
use serde_json::json;

use super::log::Originals;
use super::schema::{columns, from_row};
use super::{Head, Seq, Stored, codec};
use crate::conversation::{Cause, Event, ListedCall, Millis, Summary, TaskStage, without_keys};
use crate::project::Object;

/// The longest tail of the log that loading a conversation has to read.
const COMMITS_PER_SNAPSHOT: usize = 16;
/// SQLite keeps prepared statements for each size of group, so this also bounds their memory.
pub const MAX_GROUP: usize = 64;

/// A row of the operators' list: a call that may or may not have happened, or an undo that failed.
#[derive(Debug, Clone, Serialize)]
pub struct UnknownOutcome {
    pub conversation: String,
    pub effect: String,
    pub at: Millis,
    pub kind: String,
    /// Such as `tool bank/submit_application`.
    pub target: String,
    pub reason: String,
}
from_row!(UnknownOutcome { conversation, effect, at, kind, target, reason });

/// What a commit writes in place of its events.
pub struct Masked {
    pub events: Vec<Event>,
    pub originals: Originals,
    pub rewritten: Vec<RewrittenRow>,
}

#[derive(Serialize)]
pub struct RewrittenRow {
    pub seq: Seq,
    pub events: String,
}

pub struct Commit {
    pub id: Arc<str>,
    pub incarnation: i64,
    /// Where the log must end for this to be accepted, and where it will end then.
    pub expected: Seq,
    pub seq: Seq,
    pub at: Millis,
    /// By column.
    pub summary: Object,
    pub message_id: Option<String>,
    pub events: String,
    pub snapshot: Option<String>,
    /// Whether the snapshot may have a sensitive value.
    pub holds_sensitive: bool,
    /// Written with the snapshot.
    pub originals: Option<String>,
    /// Earlier rows of the log, in which more has been masked.
    pub rewritten: Vec<RewrittenRow>,
    /// It leaves a sensitive value in no row, so it should stay in no file either.
    pub forgets: bool,
    pub unknown: Vec<UnknownOutcome>,
    /// The effects to take off the list of unknown outcomes.
    pub resolved: Vec<String>,
    /// The versions of the project that the conversation has just moved on from.
    pub past_versions: Vec<String>,
    /// The A2A caller's task that it changes, and its new stage. A commit is within one turn, so one is all.
    pub task: Option<(String, String)>,
}

impl Commit {
    /// `events` have already been applied to `stored`.
    pub fn new(
        id: &Arc<str>,
        stored: &Stored,
        at: Millis,
        events: &[Event],
        masked: Option<&mut Masked>,
    ) -> Self {
        let Head { incarnation, seq: expected } = stored.head;
        let needs_snapshot = masked.is_some() || stored.commits_since_snapshot + 1 >= COMMITS_PER_SNAPSHOT;
        let (events, originals, rewritten) = match masked {
            Some(masked) => (&masked.events[..], &masked.originals, std::mem::take(&mut masked.rewritten)),
            None => (events, &stored.originals, Vec::new()),
        };
        let mut commit = Self {
            id: Arc::clone(id),
            incarnation: if expected == 0 { fastrand::i64(1..) } else { incarnation },
            expected,
            seq: expected + events.len().max(1) as Seq,
            at,
            summary: columns(&Summary::of(&stored.conversation)),
            message_id: None,
            events: codec::encode(events),
            snapshot: needs_snapshot.then(|| codec::encode(&stored.conversation)),
            holds_sensitive: !stored.conversation.sensitive.is_empty()
                || stored.conversation.pending_message().is_some(),
            originals: (needs_snapshot && !originals.is_empty()).then(|| codec::encode(originals)),
            forgets: !rewritten.is_empty(),
            rewritten,
            unknown: Vec::new(),
            past_versions: Vec::new(),
            resolved: Vec::new(),
            task: None,
        };
        for event in events {
            match event {
                Event::TurnStarted { cause: Cause::Message(message), .. } => {
                    commit.message_id.clone_from(&message.id)
                }
                Event::VersionChanged { from, .. } => commit.past_versions.extend(from.clone()),
                Event::CallListed(call) => commit.unknown.push(listed_row(id, at, call)),
                Event::SensitiveForgotten(_) => commit.forgets = true,
                Event::EffectResolved { id, .. } => commit.resolved.push(id.clone()),
                Event::TaskChanged { task, stage, .. } => {
                    commit.task = Some((task.clone(), stage_name(*stage)))
                }
                _ => {}
            }
        }
        commit
    }

    pub fn has_rare_rows(&self) -> bool {
        !(self.rewritten.is_empty()
            && self.unknown.is_empty()
            && self.resolved.is_empty()
            && self.past_versions.is_empty())
    }
}

/// As the log spells it.
pub fn stage_name(stage: TaskStage) -> String {
    json!(stage).as_str().unwrap_or_default().to_owned()
}

fn listed_row(conversation: &str, at: Millis, call: &ListedCall) -> UnknownOutcome {
    // PostgreSQL refuses a NUL in text, and would fail the whole group for it.
    let [target, reason] = [&call.target, &call.reason].map(|text| without_keys(text).replace('\0', ""));
    let (effect, kind) = (call.effect.clone(), <&str>::from(call.kind).into());
    UnknownOutcome { conversation: conversation.into(), effect, at, kind, target, reason }
}
