//! Splits a condition into tokens.

use regex::regex;
use serde_json::Value;

use super::term::{Comparison, Connective, Hole, Splice, Spliced, Term};
use crate::project::Expression;
use crate::project::template::context_field;

#[derive(Debug, thiserror::Error)]
#[error("{problem}")]
pub struct ConditionError {
    problem: String,
    /// What to write instead.
    pub advice: &'static str,
}

impl ConditionError {
    pub(super) fn new(problem: impl Into<String>, advice: &'static str) -> Self {
        Self { problem: problem.into(), advice }
    }
}

pub enum Lexeme {
    Operand(Term),
    /// `/pattern/flags`, with the flags moved inside.
    Regex(String),
    Comparison(Comparison),
    Is,
    Matches,
    Not,
    Connective(Connective),
    Symbol(char),
}

const OPERATORS: &[(&str, Comparison)] = &[
    ("==", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("=", Comparison::Equal),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
];

/// Each token with the text that it was read from.
pub fn tokens(source: &str) -> Result<Vec<(Lexeme, &str)>, ConditionError> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = rest;
        if first == '#' {
            rest = rest.split_once('\n').map_or("", |(_, next_line)| next_line);
        } else {
            let token = token(first, &mut rest)?;
            tokens.push((token, &start[..start.len() - rest.len()]));
        }
        rest = rest.trim_start();
    }
    Ok(tokens)
}

fn token(first: char, rest: &mut &str) -> Result<Lexeme, ConditionError> {
    if let Some((symbol, comparison)) = OPERATORS.iter().find(|(symbol, _)| rest.starts_with(symbol)) {
        *rest = &rest[symbol.len()..];
        return Ok(Lexeme::Comparison(*comparison));
    }
    let advice = match first {
        _ if is_word_character(first) || rest.starts_with("{{") => return word(rest),
        '"' | '\'' => return string(first, rest),
        '{' if rest.starts_with("{%") => "write the logic with `and`, `or` and `not`, in place of `{% … %}`",
        '(' | ')' | '{' | '}' => {
            *rest = &rest[1..];
            return Ok(Lexeme::Symbol(first));
        }
        '/' => match regex(rest) {
            Some(pattern) => return Ok(Lexeme::Regex(pattern)),
            None => "close the pattern with `/`; conditions have no division",
        },
        '&' | '|' | '!' => "write `and`, `or` and `not` as words",
        ',' | '[' | ']' => "write a set in braces, without commas: `{'a' 'b'} contains slots.x`",
        '+' | '*' | '%' => "conditions have no arithmetic; work the value out in an action",
        _ => "put text in straight quotes",
    };
    Err(ConditionError::new(format!("unexpected `{first}`"), advice))
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-' | '.' | ':' | ';')
}

fn word(rest: &mut &str) -> Result<Lexeme, ConditionError> {
    let start = *rest;
    let segment = |rest: &mut &str| spliced(rest, |next| next != '.' && is_word_character(next));
    let mut path = vec![segment(rest)?];
    while let Some(tail) = rest.strip_prefix('.') {
        *rest = tail;
        path.push(segment(rest)?);
    }
    let text = &start[..start.len() - rest.len()];
    if let Some(token) = keyword(text).or_else(|| number(text)) {
        return Ok(token);
    }
    if let [Spliced(splices)] = path.as_mut_slice()
        && splices.len() == 1
        && let Some(Splice::Hole(hole)) = splices.pop_if(|only| matches!(only, Splice::Hole(_)))
    {
        return Ok(Lexeme::Operand(Term::Hole(hole)));
    }
    Ok(Lexeme::Operand(Term::Path(path)))
}

fn keyword(word: &str) -> Option<Lexeme> {
    Some(match word.to_ascii_lowercase().as_str() {
        "and" => Lexeme::Connective(Connective::And),
        "or" => Lexeme::Connective(Connective::Or),
        "not" => Lexeme::Not,
        "is" => Lexeme::Is,
        "contains" => Lexeme::Comparison(Comparison::Contains),
        "matches" => Lexeme::Matches,
        "true" => Lexeme::Operand(Term::Literal(true.into())),
        "false" => Lexeme::Operand(Term::Literal(false.into())),
        "null" => Lexeme::Operand(Term::Literal(Value::Null)),
        "undefined" => Lexeme::Operand(Term::Undefined),
        "empty" => Lexeme::Operand(Term::Empty),
        _ => return None,
    })
}

fn number(word: &str) -> Option<Lexeme> {
    let number: f64 = word.parse().ok().filter(|_| regex!(r"^-?[0-9]+(\.[0-9]+)?$").is_match(word))?;
    Some(Lexeme::Operand(Term::Literal(number.into())))
}

/// Strings have no escapes.
fn string(quote: char, rest: &mut &str) -> Result<Lexeme, ConditionError> {
    *rest = &rest[1..];
    let text = spliced(rest, |next| next != quote)?;
    let advice = "close it with the same quote; to include one kind of quote, use the other around it";
    *rest =
        rest.strip_prefix(quote).ok_or_else(|| ConditionError::new("a string is never closed", advice))?;
    Ok(Lexeme::Operand(match text.fixed() {
        Some(fixed) => Term::Literal(fixed.into()),
        None => Term::Text(text),
    }))
}

/// Reads holes, and the characters that `belongs` accepts, up to the first that it does not.
fn spliced(rest: &mut &str, belongs: impl Fn(char) -> bool) -> Result<Spliced, ConditionError> {
    let mut splices = Vec::new();
    loop {
        while let Some(hole) = hole(rest)? {
            splices.push(Splice::Hole(hole));
        }
        let Some(character) = rest.chars().next().filter(|next| belongs(*next)) else {
            return Ok(Spliced(splices));
        };
        *rest = &rest[character.len_utf8()..];
        match splices.last_mut() {
            Some(Splice::Text(text)) => text.push(character),
            Some(Splice::Hole(_)) | None => splices.push(Splice::Text(character.into())),
        }
    }
}

fn regex(rest: &mut &str) -> Option<String> {
    let (pattern, tail) = rest[1..].split_once('/')?;
    *rest = tail.trim_start_matches(['i', 'm', 's', 'u', 'l']);
    let flags = &tail[..tail.len() - rest.len()];
    let inline = "ims".chars().filter(|flag| flags.contains(*flag)).map(|flag| format!("(?{flag})"));
    Some(inline.collect::<String>() + pattern)
}

fn hole(rest: &mut &str) -> Result<Option<Hole>, ConditionError> {
    const ADVICE: &str = "between `{{` and `}}` goes a Jinja expression, such as `context.collect`";
    let Some(tail) = rest.strip_prefix("{{") else { return Ok(None) };
    let (inside, tail) =
        tail.split_once("}}").ok_or_else(|| ConditionError::new("`{{` is never closed", ADVICE))?;
    *rest = tail;
    Ok(Some(match context_field(inside) {
        Some(field) => Hole::Field(field.to_owned()),
        None => Hole::Expression(
            Expression::compile(inside).map_err(|error| ConditionError::new(error.to_string(), ADVICE))?,
        ),
    }))
}
