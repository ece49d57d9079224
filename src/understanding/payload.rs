//! Messages that need no interpreting: payloads, and those that are empty or too long.

use regex::regex;
use serde_json::Value;

use super::commands::written_value;
use crate::conversation::{
    Command, CommandSource, Intent, MessageError, Situation, Understanding, UserMessage,
};
use crate::project::payload::{SET_SLOTS, START_FLOW, unescape};
use crate::project::{Flow, Guard, IntentFilter, Mapping, MappingKind, Object, Pattern, Project, Slot};
use crate::values::Kind;

const MOST_PAIRS: usize = 10;

pub enum Literal<'m> {
    Understood(Understanding),
    /// Free text. An unknown intent is among it, without its slash.
    Text(&'m str),
}

pub fn read<'m>(situation: Situation<'_>, message: &'m UserMessage) -> Literal<'m> {
    if let Some(understanding) = parse(situation, &message.text, message.from_operator) {
        return Literal::Understood(understanding);
    }
    // "/RFB/2024-117" is no intent, and neither is anything that answers a question for text.
    let (text, wants_text) =
        (message.text.trim(), situation.open_question().is_some_and(|it| it.slot.kind.is_text()));
    let text = text
        .strip_prefix('/')
        .filter(|name| !wants_text && regex!(r"^[\w-]*(\{.*)?$").is_match(name))
        .unwrap_or(text);
    let limit = situation.project.settings.generator.max_characters;
    let error = match text {
        "" if !message.data.is_empty() => return Literal::Understood(from_payload(Vec::new())),
        "" => MessageError::Empty,
        _ if limit.is_some_and(|limit| text.chars().nth(limit).is_some()) => MessageError::TooLong,
        _ => return Literal::Text(text),
    };
    Literal::Understood(Understanding { commands: vec![Command::Error(error)], ..Understanding::default() })
}

/// `None` if the text is no payload.
pub fn parse(situation: Situation<'_>, text: &str, from_operator: bool) -> Option<Understanding> {
    let body = text.trim().strip_prefix('/')?;
    if text.trim().starts_with(SET_SLOTS) {
        let commands = set_slots(situation.project, text).unwrap_or_else(|| vec![Command::CannotHandle]);
        return Some(from_payload(commands));
    }
    if let Some(id) = text.trim().strip_prefix(START_FLOW).and_then(|rest| rest.strip_suffix(')')) {
        return Some(from_payload(vec![start_flow(situation, id)]));
    }
    let intent = intent(body)?;
    let start = start(situation, &intent, from_operator);
    if start.is_none() && !is_known(situation.project, &intent.name) && !from_operator {
        return None;
    }
    let starting =
        if let Some(Command::StartFlow(id)) = &start { situation.project.flows.get(id) } else { None };
    let sets = situation.project.slots.values().filter_map(|slot| {
        let mut mappings = slot.mappings.iter().filter(|mapping| applies(situation, mapping, starting));
        let value = mappings.find_map(|mapping| mapped(situation, slot, mapping, &intent, text))?;
        Some(Command::SetSlot { name: slot.name.clone(), value })
    });
    let commands = start.into_iter().chain(sets).collect();
    Some(Understanding { intent: Some(intent), ..from_payload(commands) })
}

/// The whole message, if the slot being asked for is mapped `from_text`.
pub(super) fn from_text(situation: Situation<'_>, text: &str) -> Option<Understanding> {
    let slot = situation.open_question()?.slot;
    let takes_text = slot.mappings.iter().any(|mapping| {
        matches!(&mapping.kind, MappingKind::FromText { intents } if intents.only.is_empty())
            && applies(situation, mapping, None)
    });
    takes_text.then(|| from_payload(vec![Command::SetSlot { name: slot.name.clone(), value: text.into() }]))
}

fn from_payload(commands: Vec<Command>) -> Understanding {
    Understanding::new(commands, CommandSource::Payload)
}

/// Anyone can type this payload, so it starts only what a request in words could.
fn start_flow(situation: Situation<'_>, id: &str) -> Command {
    match situation.startable_flows().find(|flow| flow.id == id) {
        Some(flow) => Command::StartFlow(flow.id.clone()),
        None if id.is_empty() => Command::Clarify(Vec::new()),
        None => Command::CannotHandle,
    }
}

/// Reads a payload such as `/SetSlots(a=1, b=[x, y])`. One with no pairs only has the question put again.
pub fn set_slots(project: &Project, payload: &str) -> Option<Vec<Command>> {
    let mut in_list = false;
    let pairs = payload
        .trim()
        .strip_prefix(SET_SLOTS)?
        .strip_suffix(')')
        .filter(|pairs| !pairs.contains(['(', ')']))?;
    if pairs.is_empty() {
        return Some(Vec::new());
    }
    let pairs = pairs.split(|c| {
        in_list = (in_list || c == '[') && c != ']';
        c == ',' && !in_list
    });
    let commands = pairs.take(MOST_PAIRS + 1).map(|pair| {
        let (name, value) = pair.split_once('=')?;
        (!name.trim().is_empty() && !value.trim().is_empty()).then(|| {
            let value = written_value(project, name.trim(), value);
            let value = value.as_str().map_or_else(|| value.clone(), |text| unescape(text).into());
            Command::SetSlot { name: name.trim().to_owned(), value }
        })
    });
    commands.collect::<Option<Vec<_>>>().filter(|commands| commands.len() <= MOST_PAIRS)
}

/// `name@0.9{"entity": "value"}`. A confidence or entities that cannot be read are left out.
fn intent(body: &str) -> Option<Intent> {
    let (head, entities) = body.split_at(body.find('{').unwrap_or(body.len()));
    let (name, confidence) = head.split_once('@').unwrap_or((head, ""));
    let confidence = confidence.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let name = Some(name.trim()).filter(|name| !name.is_empty())?;
    Some(Intent {
        name: name.to_owned(),
        confidence: confidence.map_or(1.0, |number| number.clamp(0.0, 1.0)),
        entities: serde_json::from_str::<Object>(entities).unwrap_or_default(),
    })
}

/// Among the project's intents, or named by a slot's mapping.
fn is_known(project: &Project, intent: &str) -> bool {
    let mut mappings = project.slots.values().flat_map(|slot| &slot.mappings);
    project.intents.contains(intent)
        || mappings.any(|mapping| match &mapping.kind {
            MappingKind::FromEntity { intents, .. }
            | MappingKind::FromIntent { intents, .. }
            | MappingKind::FromText { intents } => intents.only.iter().any(|named| named == intent),
            MappingKind::FromLlm | MappingKind::Controlled { .. } => false,
        })
}

fn start(situation: Situation<'_>, intent: &Intent, from_operator: bool) -> Option<Command> {
    let is_triggered = |flow: &&Flow| {
        let allowed = from_operator || matches!(flow.guard, Guard::Closed) || situation.guard_holds(flow);
        let mut triggers = flow.triggers.iter();
        allowed
            && triggers.any(|own| own.intent == intent.name && own.confidence_threshold <= intent.confidence)
    };
    let project = situation.project;
    if let Some(flow) = project.user_flows().find(is_triggered) {
        return Some(Command::StartFlow(flow.id.clone()));
    }
    let flow = project.flows.values().find(is_triggered);
    let triggers = |pattern: Pattern| flow.is_some_and(|flow| flow.id == pattern.id());
    let commands = [
        (intent.name == "session_start" || triggers(Pattern::SessionStart), Command::SessionStart),
        (intent.name == "restart" || triggers(Pattern::Restart), Command::Restart),
        (intent.name == "silence_timeout" || triggers(Pattern::UserSilence), Command::Silence),
        (intent.name == "session_end", Command::SessionEnd),
        (triggers(Pattern::CancelFlow), Command::CancelFlow),
        (triggers(Pattern::Chitchat), Command::ChitChat),
        (triggers(Pattern::Search), Command::Search),
        (triggers(Pattern::HumanHandoff), Command::HumanHandoff),
        (triggers(Pattern::SkipQuestion), Command::SkipQuestion),
        (triggers(Pattern::RepeatBotMessages), Command::RepeatMessages),
        (triggers(Pattern::CannotHandle), Command::CannotHandle),
    ];
    let own_command = commands.into_iter().find_map(|(applies, command)| applies.then_some(command));
    own_command.or_else(|| Some(Command::StartFlow(flow?.id.clone())))
}

fn applies(situation: Situation<'_>, mapping: &Mapping, starting: Option<&Flow>) -> bool {
    let active = &situation.stack[situation.active_root().unwrap_or_default()..];
    let mut flows = active.iter().map(|frame| &frame.flow).chain(starting.map(|flow| &flow.id));
    mapping.applies_in(None) || flows.any(|id| mapping.applies_in(Some(id)))
}

fn mapped(
    situation: Situation<'_>,
    slot: &Slot,
    mapping: &Mapping,
    intent: &Intent,
    text: &str,
) -> Option<Value> {
    let passes = |filter: &IntentFilter| {
        (filter.only.is_empty() || filter.only.contains(&intent.name))
            && !filter.except.contains(&intent.name)
    };
    let is_asked = || situation.open_question().is_some_and(|question| question.slot.name == slot.name);
    match &mapping.kind {
        MappingKind::FromEntity { entity, intents } => {
            let value = intent.entities.get(entity).filter(|_| passes(intents))?;
            match value.as_array() {
                Some(values) if !matches!(slot.kind, Kind::List | Kind::Any) => values.last().cloned(),
                None if matches!(slot.kind, Kind::List) => Some(vec![value.clone()].into()),
                Some(_) | None => Some(value.clone()),
            }
        }
        MappingKind::FromIntent { value, intents } => passes(intents).then(|| value.clone()),
        MappingKind::FromText { intents } => {
            (intents.only.contains(&intent.name) && is_asked()).then(|| text.into())
        }
        MappingKind::FromLlm | MappingKind::Controlled { .. } => None,
    }
}
