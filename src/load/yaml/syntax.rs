//! Says what a YAML syntax error most likely means, since parsers name the symptom.

use serde_saphyr::granit_parser::{ErrorKind, ScanError};

use super::node::{NodeValue, Style, YamlNode};
use crate::load::diagnostic::Severity;
use crate::load::report::{FileId, Location, Reporter};

pub const MAX_DEPTH: usize = 128;

pub struct SyntaxError {
    pub location: Location,
    pub message: String,
    pub help: &'static str,
}

impl SyntaxError {
    pub fn new(location: Location, message: impl Into<String>, help: &'static str) -> Self {
        Self { location, message: message.into(), help }
    }
}

pub fn too_deep(location: Location) -> SyntaxError {
    let help = "give deeply nested steps an `id` and move them to the flow's own list";
    SyntaxError::new(location, format!("this nests more than {MAX_DEPTH} levels deep"), help)
}

pub fn explain(error: &ScanError, text: &str, file: Option<FileId>) -> SyntaxError {
    let lines: Vec<&str> = text.lines().collect();
    let reported = error.marker().line().clamp(1, lines.len().max(1));
    let location = Location::new(file, reported, error.marker().col(), 1);
    if *error.kind() == ErrorKind::RecursionLimitExceeded {
        return too_deep(location);
    }
    // A parser often notices only on the next line that has something on it.
    let above = (1..=reported.min(lines.len())).rev().map(|number| (number, lines[number - 1]));
    for (nth, (number, line)) in above.filter(|(_, line)| !is_blank(line)).take(2).enumerate() {
        let at = |indent, width, message, help| {
            SyntaxError::new(Location::new(file, number, indent, width), message, help)
        };
        let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
        if let Some(tab) = line[..indent].find('\t') {
            return at(tab, 1, "this line is indented with a tab", "YAML allows only spaces; replace it");
        }
        if let Some((before, _)) = line.split_once(NO_BREAK_SPACE).filter(|(start, _)| is_before_value(start))
        {
            return at(before.chars().count(), 1, HAS_NO_BREAK_SPACE, RETYPE_IT);
        }
        if line.starts_with("```") {
            return at(0, line.len(), "this is a Markdown code fence, not YAML", "remove both fences");
        }
        if let Some(value) = value_of(line).filter(|value| starts_with_placeholder(value)) {
            let indent = line[..line.len() - value.len()].chars().count();
            return at(indent, value.chars().count(), UNQUOTED_BRACE, QUOTE_IT);
        }
        let is_prose =
            !line.contains(": ") && !line.trim_end().ends_with(':') && !line[indent..].starts_with('-');
        if is_prose && (nth == 0 || *error.kind() == ErrorKind::SimpleKeyExpected) && is_about_layout(error) {
            let message = "this text is not indented enough to continue the line above";
            let help = "indent it further than the key that it belongs to, or join the two lines";
            return at(indent, line.len(), message, help);
        }
    }
    let help = match error.kind() {
        ErrorKind::MappingValueNotAllowed => {
            "put text that holds `: ` in quotes; if this is a key, line it up with the keys beside it"
        }
        ErrorKind::UnclosedQuotedScalar | ErrorKind::InvalidQuotedScalarIndent => "close the quote",
        ErrorKind::InvalidTrailingSingleQuotedScalar | ErrorKind::InvalidTrailingDoubleQuotedScalar => {
            "the quote ends early; put the whole value in the other kind of quote"
        }
        ErrorKind::UnknownQuotedScalarEscape => "use single quotes around text with a backslash in it",
        ErrorKind::UnknownAnchor | ErrorKind::UnexpectedCharacter { .. } => QUOTE_IT,
        _ => "check the indentation, quotes and brackets here and on the line above",
    };
    SyntaxError::new(location, format!("this is not valid YAML: {}", error.info()), help)
}

pub const UNQUOTED_BRACE: &str = "text that starts with `{` is read by YAML as a map";
pub const QUOTE_IT: &str = "put the whole value in quotes";

const NO_BREAK_SPACE: char = '\u{a0}';
const HAS_NO_BREAK_SPACE: &str = "this is a no-break space, which YAML does not take for a space";
const RETYPE_IT: &str = "type an ordinary space in its place; text pasted from a web page often has these";

/// A no-break space in a line's indentation, or after its dash or its key, is valid YAML. It gives text
/// that nobody meant, as a key or in place of a map or a list. Says whether it has reported one.
pub fn check_spaces(node: &YamlNode, report: &Reporter) -> bool {
    let (NodeValue::Scalar(text, Style::Plain), location) = (&node.value, node.location) else {
        return false;
    };
    let start = text.split_once(NO_BREAK_SPACE).map(|(start, _)| start).filter(|it| is_before_value(it));
    if let Some(start) = start {
        let at = Location { indent: location.indent + start.chars().count() as u32, width: 1, ..location };
        report.add(Severity::Error, at, HAS_NO_BREAK_SPACE, RETYPE_IT);
    }
    start.is_some()
}

/// Whether the start of a line is only indentation, a dash, or a key and its colon.
fn is_before_value(start: &str) -> bool {
    let start = start.trim_start_matches([' ', '-']);
    start.is_empty() || (start.ends_with(':') && !start.contains(' '))
}

fn is_blank(line: &str) -> bool {
    matches!(line.trim_start().chars().next(), None | Some('#'))
}

fn value_of(line: &str) -> Option<&str> {
    let value =
        line.split_once(": ").map(|(_, value)| value).or_else(|| line.trim_start().strip_prefix("- "));
    value.map(str::trim_start)
}

/// `{name} …` or `{{ … }} …`, as opposed to a map such as `{type: text}`.
fn starts_with_placeholder(value: &str) -> bool {
    let braced = value.strip_prefix('{').and_then(|rest| rest.split_once('}'));
    braced.is_some_and(|(inside, _)| !inside.is_empty() && !inside.contains(':'))
}

fn is_about_layout(error: &ScanError) -> bool {
    matches!(
        error.kind(),
        ErrorKind::SimpleKeyExpected
            | ErrorKind::InvalidSimpleKey
            | ErrorKind::InvalidIndentation
            | ErrorKind::ExpectedBlockMappingKey
            | ErrorKind::ExpectedBlockSequenceEntry
    )
}
