//! Says what a YAML syntax error most likely means, since parsers name the symptom.

use serde_saphyr::granit_parser::{ErrorKind, ScanError};

use super::parse::{Failure, too_deep};
use crate::load::report::{FileId, Place, Report};

pub fn explain(error: &ScanError, text: &str, file: FileId) -> Failure {
    let lines: Vec<&str> = text.lines().collect();
    let reported = error.marker().line().clamp(1, lines.len().max(1));
    let at = |line: usize, indent: usize, width: usize, message: &str, help: &str| Failure {
        place: Place { file, line: line as u32, indent: indent as u32, width: width as u32 },
        message: message.to_owned(),
        help: help.to_owned(),
    };
    if *error.kind() == ErrorKind::RecursionLimitExceeded {
        return too_deep(Place {
            file,
            line: reported as u32,
            indent: error.marker().col() as u32,
            width: 1,
        });
    }
    // A parser often notices only on the next line that has something on it.
    let mut written = (1..=reported.min(lines.len())).rev().map(|number| (number, lines[number - 1]));
    let nearby: Vec<_> = written.by_ref().filter(|(_, line)| !is_blank(line)).take(2).collect();
    for (nth, &(number, line)) in nearby.iter().enumerate() {
        let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
        if let Some(tab) = line[..indent].find('\t') {
            return at(
                number,
                tab,
                1,
                "this line is indented with a tab",
                "YAML allows only spaces; replace it",
            );
        }
        if let Some((before, _)) =
            line.split_once(NO_BREAK_SPACE).filter(|(before, _)| is_before_value(before))
        {
            return at(number, before.chars().count(), 1, HAS_NO_BREAK_SPACE, RETYPE_IT);
        }
        if line.starts_with("```") {
            return at(
                number,
                0,
                line.len(),
                "this is a Markdown code fence, not YAML",
                "remove both fences",
            );
        }
        let value = value_of(line);
        if let Some(value) = value.filter(|value| starts_with_placeholder(value)) {
            let indent = line[..line.len() - value.len()].chars().count();
            return at(number, indent, value.chars().count(), UNQUOTED_BRACE, QUOTE_IT);
        }
        let is_prose =
            !line.contains(": ") && !line.trim_end().ends_with(':') && !line[indent..].starts_with('-');
        if is_prose && (nth == 0 || *error.kind() == ErrorKind::SimpleKeyExpected) && is_about_layout(error) {
            let message = "this text is not indented enough to continue the line above";
            let help = "indent it further than the key that it belongs to, or join the two lines";
            return at(number, indent, line.len(), message, help);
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
    at(reported, error.marker().col(), 1, &format!("this is not valid YAML: {}", error.info()), help)
}

pub const UNQUOTED_BRACE: &str = "text that starts with `{` is read by YAML as a map";
pub const QUOTE_IT: &str = "put the whole value in quotes";

const NO_BREAK_SPACE: char = '\u{a0}';
const HAS_NO_BREAK_SPACE: &str = "this is a no-break space, which YAML does not take for a space";
const RETYPE_IT: &str = "type an ordinary space in its place; text pasted from a web page often has these";

/// A line indented with no-break spaces is valid YAML, with a key that nobody meant.
pub fn check_key(key: &str, place: Place, report: &Report) {
    if key.starts_with(NO_BREAK_SPACE) {
        report.error(Place { width: 1, ..place }, HAS_NO_BREAK_SPACE, RETYPE_IT);
    }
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
