//! Turns a stored conversation into one file that holds a test and its recording.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use serde_json::{Value, json};

use super::call::{self, Exchange};
use super::forgotten::MaskedLog;
use super::play;
use super::played::{Problem, Verdict};
use super::read;
use super::recording::{self, Recording};
use super::rereading::RecordedMeaning;
use super::secrets::Secrets;
use super::stand_ins::{self, StandIns};
use super::yaml_text;
use crate::conversation::{Cause, Change, CommandSource, Conversation, Event, Situation, UserMessage};
use crate::load::Directory;
use crate::project::{MASK, Object, Project};
use crate::understanding::{Literal, read_literally};

/// How deep an assertion's argument lies.
const ARGUMENT_DEPTH: usize = 7;

/// A finished turn that the user began.
#[derive(Default)]
struct SavedTurn<'e> {
    message: UserMessage,
    events: Vec<&'e Event>,
    exchanges: Vec<Exchange>,
}

pub struct SavedTest {
    pub text: String,
    /// It leaves out some of the user's messages, and the comment at its top says why.
    pub is_shortened: bool,
}

/// The test has been replayed, and passes. If a turn cannot be replayed, because an operator stepped in
/// or the project has changed since, the test ends before that turn and a comment says so.
pub fn save_as_test(project: &Project, name: &str, log: Vec<Event>) -> anyhow::Result<SavedTest> {
    let mut open_turn = log.iter().rev().take_while(|event| **event != Event::TurnEnded);
    let is_in_turn =
        open_turn.any(|event| matches!(event, Event::TurnStarted { cause: Cause::Message(_), .. }));
    let log = MaskedLog::new(project, log);
    let attempt = |stand_ins: &StandIns| {
        let events = log.with(stand_ins);
        let (slots, turns) = turns(project, &events);
        ensure!(!turns.is_empty(), "the conversation has no finished turn to make a test of");
        let whole = write(project, name, &slots, &turns)?;
        let failure = first_failure(project, &whole)?;
        let stop = failure.as_ref().map(|(_, problem)| problem.line);
        Ok(((whole, failure), stop))
    };
    let (stand_ins, (whole, failure), _) = stand_ins::search(&log.blanks, attempt)?;
    let remark = if log.blanks.is_empty() { "" } else { "# The values of sensitive slots are made up.\n" };
    let Some((passed, problem)) = failure else {
        let left_out =
            if is_in_turn { "# The last message is left out, since its turn has not ended.\n" } else { "" };
        return Ok(SavedTest { text: format!("{left_out}{remark}{whole}"), is_shortened: is_in_turn });
    };
    let cause = problem.summary.replace(|c: char| c.is_control() || c.is_whitespace(), " ");
    let events = log.with(&stand_ins);
    let (slots, turns) = turns(project, &events);
    let shorter = write(project, name, &slots, &turns[..passed])?;
    if passed == 0 || first_failure(project, &shorter)?.is_some() {
        bail!("the conversation does not replay on the project as it is now: {cause}");
    }
    let text = format!(
        "# This ends after message {passed} of {}, since the next does not replay:\n# {cause}\n{remark}{shorter}",
        turns.len()
    );
    Ok(SavedTest { text, is_shortened: true })
}

/// The slots that were set before the first message, and the turns from there on.
fn turns<'e>(project: &Project, events: impl IntoIterator<Item = &'e Event>) -> (Object, Vec<SavedTurn<'e>>) {
    let (mut slots, mut turns, mut turn) = (Object::new(), Vec::new(), SavedTurn::default());
    let (mut conversation, mut sent, mut heard) = (Conversation::default(), HashMap::new(), false);
    for event in events {
        match event {
            Event::TurnStarted { cause: Cause::Message(message), .. } if turns.is_empty() => {
                slots.extend(message.claims.clone())
            }
            Event::TurnStarted { cause: Cause::Changes(changes), .. } if turns.is_empty() => {
                slots.extend(changes.iter().filter_map(|change| match change {
                    Change::SetSlot { name, value } => Some((name.clone(), value.clone())),
                    _ => None,
                }));
            }
            Event::UserUttered { message, understanding, .. } => {
                let situation = Situation::new(project, &conversation);
                let typed = UserMessage { text: message.text.clone(), ..UserMessage::default() };
                // An answer by a button of an agent's or a tool's never reaches understanding.
                let is_pressed =
                    understanding.source == CommandSource::Payload && situation.waiting_job().is_some();
                if matches!(read_literally(situation, &typed), Literal::Text(_))
                    && !is_pressed
                    && !conversation.paused
                {
                    let call = call::of_message(situation, &message.text);
                    let reply = json!(RecordedMeaning::new(project, understanding, false));
                    turn.exchanges.push(Exchange { call, reply });
                }
                (turn.message, heard) = (message.clone(), true);
            }
            Event::EffectStarted(effect) => {
                sent.insert(&effect.id, call::of_request(project, &conversation, &effect.request));
            }
            Event::EffectFinished { id, outcome, .. } => {
                turn.exchanges
                    .extend(sent.remove(id).map(|call| Exchange { call, reply: call::reply(outcome) }));
            }
            Event::TurnEnded if heard => {
                turns.push(std::mem::take(&mut turn));
                heard = false;
            }
            _ => {}
        }
        turn.events.extend(heard.then_some(event));
        conversation.apply(event);
    }
    (slots, turns)
}

fn write(project: &Project, name: &str, slots: &Object, turns: &[SavedTurn<'_>]) -> anyhow::Result<String> {
    let exchanges: Vec<_> = turns.iter().flat_map(|turn| turn.exchanges.clone()).collect();
    let typed: Arc<str> =
        turns.iter().map(|turn| turn.message.text.as_str()).collect::<Vec<_>>().join("\n").into();
    // Metadata and fixtures are written out as well, so they are searched for secrets like any call.
    let given = turns.iter().map(|turn| &turn.message.metadata).chain([slots]);
    let given: Vec<_> = given.map(|fields| Exchange { call: fields.clone(), reply: Value::Null }).collect();
    let secrets = Secrets::in_test(project, &typed).and_fields_of(&exchanges).and_fields_of(&given);

    let steps: Vec<_> = turns.iter().map(|turn| secrets.mask(&step(project, turn, &secrets))).collect();
    let fixture = (!slots.is_empty())
        .then(|| slots.iter().map(|(name, value)| json!({name: secrets.mask(value)})).collect::<Value>());
    let case = call::call(
        json!({"test_case": name, "fixtures": fixture.as_ref().map(|_| ["start"]), "steps": steps}),
    );
    let file =
        call::call(json!({"fixtures": fixture.map(|slots| [json!({"start": slots})]), "test_cases": [case]}));

    let test = yaml_text::write(&file.into(), ARGUMENT_DEPTH)?;
    let recorded = recording::to_text([(name, &Recording::of(&exchanges, &secrets))])?;
    Ok(format!(
        "{test}\n# What was understood, and what other services replied. `baton test` replays it.\n{recorded}"
    ))
}

fn step(project: &Project, turn: &SavedTurn<'_>, secrets: &Secrets) -> Value {
    let is_own =
        |flow: &str| project.flows.get(flow).is_some_and(|flow| !flow.built_in && !flow.is_pattern());
    let mut assertions = Vec::new();
    for event in &turn.events {
        let assertion = match event {
            Event::FlowStarted { flow, .. } if is_own(flow) => json!({"flow_started": flow}),
            Event::FlowCompleted(at) if is_own(&at.flow) => json!({"flow_completed": {"flow_id": at.flow}}),
            Event::FlowCancelled { at, .. } if is_own(&at.flow) => {
                json!({"flow_cancelled": {"flow_id": at.flow}})
            }
            Event::ActionRan(name) if project.actions.contains_key(name) => json!({"action_executed": name}),
            Event::SlotSet { name, value } => match project.slots.get(name) {
                Some(slot) if slot.built_in || call::same(value, &slot.initial_value) => continue,
                Some(slot) if !slot.sensitive => json!({"slot_was_set": [{"name": name, "value": value}]}),
                _ => json!({"slot_was_set": [{"name": name}]}),
            },
            Event::BotUttered(reply) => match (&reply.message.response, &reply.message.text) {
                (Some(name), _) => json!({"bot_uttered": {"utter_name": name}}),
                (None, Some(text)) => {
                    let masked = secrets.mask_text(text);
                    let first_line = masked.trim().lines().next().unwrap_or_default();
                    let first_line = first_line.split(MASK).next().unwrap_or_default();
                    json!({"bot_uttered": {"text_matches": fancy_regex::escape(first_line)}})
                }
                (None, None) => continue,
            },
            _ => continue,
        };
        if !assertions.contains(&assertion) {
            assertions.push(assertion);
        }
    }
    let assertions = Some(assertions).filter(|all| !all.is_empty());
    let UserMessage { text, metadata, stale, .. } = &turn.message;
    let stale = stale.then_some(true);
    call::call(json!({"user": text, "stale": stale, "metadata": metadata, "assertions": assertions})).into()
}

/// How many messages passed before the first that did not, and what was wrong with that one.
fn first_failure(project: &Project, text: &str) -> anyhow::Result<Option<(usize, Problem)>> {
    let documents = Directory::new(Path::new(""));
    let node = documents.parse("the test", text).context("the test could not be read back")?;
    let cases = read::cases(project, "the test", text, documents.yaml(&node), &[]);
    if let Some(error) = documents.finish().iter().find(|diagnostic| diagnostic.is_error()) {
        bail!("the test could not be read back: {}", error.message);
    }
    let (case, recording) = cases
        .first()
        .and_then(|case| Some((case, case.recording.as_ref()?)))
        .context("the test has no case")?;
    let Verdict::Failed(problem) = play::replay(project, case, recording).verdict else { return Ok(None) };
    let reached = case.steps.iter().filter(|step| step.line <= problem.line).count();
    Ok(Some((reached.saturating_sub(1), problem)))
}
