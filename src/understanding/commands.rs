//! Reads the commands that a model wrote, in any of the three syntaxes.

use regex::regex;
use serde_json::Value;

use crate::conversation::{Command, Situation};
use crate::project::Project;
use crate::project::payload::NULL_WORDS;
use crate::values::{Kind, Reading};

/// A reply with more than this is a model that is repeating itself.
const MOST_COMMANDS: usize = 32;
const QUOTES: [char; 3] = ['"', '\'', '`'];

/// Lines that are no command are skipped. A reply with none gives [`Command::CannotHandle`].
pub fn parse(project: &Project, reply: &str) -> Vec<Command> {
    let mut commands = Vec::new();
    let found = reply.lines().flat_map(|line| match sentence(project, line) {
        Some(command) => vec![command],
        None => calls(project, line),
    });
    for command in found.take(MOST_COMMANDS) {
        if !commands.contains(&command) {
            commands.push(command);
        }
    }
    if commands.is_empty() { vec![Command::CannotHandle] } else { commands }
}

/// The commands of a reply to `message`, with each value held to what the user wrote. A value in words,
/// such as "Friday", is worked out here, so that a recording of it means the same on any day.
pub fn understand(situation: Situation<'_>, message: &str, reply: &str) -> Vec<Command> {
    let reader = situation.reader();
    let checked = |command: &Command| {
        let Command::SetSlot { name, value } = command else { return None };
        let slot = situation.project.slots.get(name)?;
        let wanted = super::asking::wanted(situation, slot, None);
        let reading = reader.second_opinion(&wanted, value, message).or_else(|| {
            let is_in_words = reader.stored(&wanted, value).is_err();
            is_in_words.then(|| reader.accept(wanted, value)).filter(|it| !matches!(it, Reading::Unfit(..)))
        });
        Some(Command::of_reading(name, reading?))
    };
    parse(situation.project, reply).into_iter().map(|command| checked(&command).unwrap_or(command)).collect()
}

fn set_slot(project: &Project, name: &str, written: &str) -> Command {
    Command::SetSlot { name: name.to_owned(), value: written_value(project, name, written) }
}

/// Null for the words that mean it, a list for a list slot, and otherwise text.
pub(super) fn written_value(project: &Project, name: &str, written: &str) -> Value {
    let text = unquoted(written);
    let is_list = project.slots.get(name).is_some_and(|slot| matches!(slot.kind, Kind::List));
    match text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(items) if is_list => serde_json::from_str(text)
            .unwrap_or_else(|_| items.split(',').map(unquoted).filter(|item| !item.is_empty()).collect()),
        _ if NULL_WORDS.contains(&text) => Value::Null,
        _ => text.into(),
    }
}

/// `start flow transfer`, after any bullet or number.
fn sentence(project: &Project, line: &str) -> Option<Command> {
    let bare = line.trim_start_matches(|c: char| !c.is_alphabetic());
    let wrapper =
        line[..line.len() - bare.len()].chars().next_back().filter(|c| QUOTES.contains(c) || *c == '*');
    let bare = bare.trim_end().trim_end_matches(|c| Some(c) == wrapper);
    let after = |keyword: &str| {
        let (head, rest) = bare.split_at_checked(keyword.len())?;
        (head.eq_ignore_ascii_case(keyword) && !rest.starts_with(char::is_alphanumeric)).then(|| rest.trim())
    };
    if let Some(rest) = after("set slot") {
        let (name, value) = rest.split_once([' ', '\t', '='])?;
        let value = value.trim_start().trim_start_matches('=');
        return (!value.trim().is_empty()).then(|| set_slot(project, identifier(name), value));
    }
    if let Some(rest) = after("disambiguate flows") {
        return Some(Command::Clarify(names(rest).collect()));
    }
    if let Some(rest) = after("start flow") {
        return names(rest).next().map(Command::StartFlow);
    }
    if let Some(rest) = after("restart agent") {
        return names(rest).next().map(Command::RestartAgent);
    }
    [
        ("cancel flow", Command::CancelFlow),
        ("provide info", Command::Search),
        ("search and reply", Command::Search),
        ("offtopic reply", Command::ChitChat),
        ("hand over", Command::HumanHandoff),
        ("skip question", Command::SkipQuestion),
        ("repeat message", Command::RepeatMessages),
        ("nothing else", Command::Finish),
        ("continue agent", Command::ContinueAgent),
    ]
    .into_iter()
    .find_map(|(keyword, command)| after(keyword).map(|_| command))
}

/// `StartFlow(transfer)`, any number to a line.
fn calls(project: &Project, line: &str) -> Vec<Command> {
    let call = regex!(
        r"(?x) (?-u:\b)
          (StartFlow|SetSlot|CancelFlow|Clarify|SearchAndReply|ChitChat|HumanHandoff|SkipQuestion
          |RepeatLastBotMessages) \("
    );
    let openings: Vec<_> = call.find_iter(line).take(MOST_COMMANDS).collect();
    let commands = openings.iter().enumerate().filter_map(|(index, opening)| {
        let end = openings.get(index + 1).map_or(line.len(), |next| next.start());
        let (arguments, _) = line[opening.end()..end].rsplit_once(')')?;
        Some(match opening.as_str().trim_end_matches('(') {
            "StartFlow" => Command::StartFlow(names(arguments).next()?),
            "SetSlot" => {
                let (name, value) = arguments.split_once(',')?;
                set_slot(project, identifier(name), value)
            }
            "Clarify" => Command::Clarify(names(arguments).collect()),
            "CancelFlow" => Command::CancelFlow,
            "SearchAndReply" => Command::Search,
            "ChitChat" => Command::ChitChat,
            "HumanHandoff" => Command::HumanHandoff,
            "SkipQuestion" => Command::SkipQuestion,
            _ => Command::RepeatMessages,
        })
    });
    commands.collect()
}

fn names(text: &str) -> impl Iterator<Item = String> {
    text.split([' ', '\t', ',']).map(identifier).filter(|name| !name.is_empty()).map(str::to_owned)
}

fn identifier(text: &str) -> &str {
    text.trim_matches(|c: char| !c.is_alphanumeric() && c != '_')
}

fn unquoted(text: &str) -> &str {
    let text = text.trim();
    QUOTES.iter().find_map(|quote| text.strip_prefix(*quote)?.strip_suffix(*quote)).unwrap_or(text)
}
