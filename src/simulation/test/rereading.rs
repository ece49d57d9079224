//! Decides what a recorded message means on replay. Local understanding reads afresh what it read before, so
//! that a change which breaks routing fails its tests. What a model read is replayed.

use serde::{Deserialize, Serialize};

use super::call::same;
use super::live::LiveClients;
use super::played::Problem;
use super::report::describe_commands;
use crate::conversation::{Command, CommandSource, MessageError, Millis, Situation, Understanding};
use crate::project::{Choices, Project, sha256};
use crate::understanding::{local, sensitive};
use crate::values::{Kind, as_text};

const DIGEST_LENGTH: usize = 8;

/// The reply to a message in a recording, which is a stored format.
#[derive(Serialize, Deserialize)]
pub struct RecordedMeaning {
    #[serde(flatten)]
    pub meaning: Understanding,
    /// A digest of the descriptions of the flows that it starts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wording: Option<String>,
    /// The embedding model helped to read it, so matching by words need not agree.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    by_meaning: bool,
}

pub struct Reread {
    pub meaning: Understanding,
    pub remark: Option<String>,
    /// It is as recorded only because the embedding model is not in use.
    pub is_unchecked: bool,
}

impl Reread {
    fn of(meaning: Understanding) -> Self {
        Self { meaning, remark: None, is_unchecked: false }
    }
}

impl RecordedMeaning {
    pub fn new(project: &Project, understanding: &Understanding, by_meaning: bool) -> Self {
        let by_meaning = by_meaning && understanding.source != CommandSource::Model;
        Self { meaning: understanding.meaning(), wording: wording(project, understanding), by_meaning }
    }

    /// `line` is the test's.
    pub async fn reread(
        self,
        clients: &LiveClients,
        situation: Situation<'_>,
        text: &str,
        now: Millis,
        line: u32,
    ) -> Result<Reread, Problem> {
        let recorded = self.meaning;
        let wordings = self.wording.zip(wording(situation.project, &recorded));
        let is_reworded = wordings.is_some_and(|(then, now)| then != now);
        let is_models = recorded.source == CommandSource::Model;
        if (is_models && !is_reworded) || cannot_be_reread(situation, &recorded) {
            return Ok(Reread::of(recorded));
        }
        let (fresh, by_words) = match local::without_ranking(situation, text) {
            Some(fresh) => (fresh, false),
            None => {
                let language = clients.local().await.map_err(|cause| Problem::new(line, cause))?;
                (
                    language.understand(situation.conversation, text, now).await,
                    language.why_by_words().is_some(),
                )
            }
        };
        if is_models {
            return second_opinion(recorded, &fresh, line);
        }
        if is_alike(&recorded.commands, &fresh.commands) {
            return Ok(Reread::of(fresh));
        }
        let mut commands = recorded.commands.iter().chain(&fresh.commands);
        if started(&recorded).eq(started(&fresh)) && commands.any(|it| may_depend_on_the_day(situation, it)) {
            return Ok(Reread::of(Understanding { nearest: fresh.nearest, ..recorded }));
        }
        // Words miss much that meaning finds. They count if they were asked for, or the flow is not as it was.
        let words_count = is_reworded || (clients.wants_no_embeddings() && !self.by_meaning);
        if by_words && !words_count {
            let remark = Some("replayed unchecked, since it takes the embedding model to read".into());
            return Ok(Reread { meaning: recorded, remark, is_unchecked: true });
        }
        let (then, now) = (describe_commands(&recorded.commands), describe_commands(&fresh.commands));
        let how = if by_words { ", by words alone," } else { "" };
        Ok(Reread {
            remark: Some(format!("recorded as `{then}`, and now read{how} as `{now}`")),
            ..Reread::of(fresh)
        })
    }
}

/// The model chose the flow by a description that is gone. Its choice stands if the new one fits as well.
fn second_opinion(recorded: Understanding, fresh: &Understanding, line: u32) -> Result<Reread, Problem> {
    let fits = |flow: &&String| {
        let is_offered = |it: &Command| matches!(it, Command::Clarify(offered) if offered.contains(flow));
        started(fresh).any(|own| own == *flow) || fresh.commands.iter().any(is_offered)
    };
    let flows = Vec::from_iter(started(&recorded).map(|flow| format!("`{flow}`"))).join(" and ");
    let reworded = format!("a description has changed since the model started {flows} for this message");
    if started(&recorded).any(|flow| fits(&flow)) {
        return Ok(Reread {
            remark: Some(format!("{reworded}; local understanding agrees")),
            ..Reread::of(recorded)
        });
    }
    let details = vec![
        format!(
            "Local understanding cannot vouch for that, since it reads `{}`.",
            describe_commands(&fresh.commands)
        ),
        "Run `baton test --record` to ask the model again.".into(),
    ];
    Err(Problem { line, summary: reworded, details })
}

/// A saved test has made-up words for a sensitive message, and an apology was for a model that failed.
fn cannot_be_reread(situation: Situation<'_>, recorded: &Understanding) -> bool {
    let is_sensitive = |message| !sensitive::slots_in(situation, message, &recorded.commands).is_empty();
    situation.conversation.pending_message().is_some_and(is_sensitive)
        || recorded.commands.contains(&Command::Error(MessageError::Internal))
}

/// "Tomorrow" was read on the day of the recording, and the calls that follow it were made with that date.
fn may_depend_on_the_day(situation: Situation<'_>, command: &Command) -> bool {
    command.slot().and_then(|name| situation.project.slots.get(name)).is_some_and(|slot| {
        matches!(slot.kind, Kind::Date(..) | Kind::Time(_))
            || matches!(slot.choices, Some(Choices::From { .. }))
    })
}

/// A value may be written as text, since the engine converts it.
fn is_alike(these: &[Command], those: &[Command]) -> bool {
    let alike = |pair| match pair {
        (Command::SetSlot { name, value }, Command::SetSlot { name: other_name, value: other }) => {
            name == other_name && (same(&value, &other) || as_text(&value) == as_text(&other))
        }
        (one, other) => one == other,
    };
    these.len() == those.len() && these.iter().cloned().zip(those.iter().cloned()).all(alike)
}

fn started(understanding: &Understanding) -> impl Iterator<Item = &String> {
    let commands = understanding.commands.iter();
    commands.filter_map(|command| if let Command::StartFlow(id) = command { Some(id) } else { None })
}

/// `None` if it starts no flow, or one that the project does not have.
fn wording(project: &Project, understanding: &Understanding) -> Option<String> {
    let flows = started(understanding).map(|id| project.flows.get(id)).collect::<Option<Vec<_>>>()?;
    // Folding a description into other lines is no rewording.
    let words = Vec::from_iter(flows.iter().flat_map(|flow| flow.description.split_whitespace()));
    (!flows.is_empty()).then(|| sha256(words.join(" "))[..DIGEST_LENGTH].to_owned())
}
