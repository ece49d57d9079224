//! Builds a [`Condition`] from its tokens.

use std::iter::Peekable;

use indexmap::IndexSet;
use serde_json::Value;

use super::lex::{ConditionError, Lexeme, tokens};
use super::term::{Comparison, MatchPattern, Term};
use crate::project::python_regex;

/// Bounds the recursion of parsing, evaluating and dropping alike.
const MAX_DEPTH: usize = 32;
const EXAMPLE: &str = "a condition looks like `slots.size > 3 and slots.colour = 'red'`";

#[derive(Debug)]
pub struct Condition {
    source: String,
    term: Term,
    slots: Vec<String>,
}

impl Condition {
    pub fn compile(source: &str) -> Result<Self, ConditionError> {
        let mut parser = TermParser { tokens: tokens(source)?.into_iter().peekable() };
        let term = parser.chain(0)?;
        if let extra @ Some(_) = parser.tokens.next() {
            return Err(unexpected(extra));
        }
        let mut slots = IndexSet::new();
        term.walk(&mut |part| slots.extend(part.slot_read().map(str::to_owned)));
        Ok(Self { source: source.to_owned(), term, slots: Vec::from_iter(slots) })
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// The slots that it names, each once.
    pub fn slots(&self) -> &[String] {
        &self.slots
    }

    pub fn term(&self) -> &Term {
        &self.term
    }
}

struct TermParser<'s> {
    tokens: Peekable<std::vec::IntoIter<(Lexeme, &'s str)>>,
}

impl TermParser<'_> {
    fn take(&mut self, wanted: impl Fn(&Lexeme) -> bool) -> Option<Lexeme> {
        self.tokens.next_if(|(token, _)| wanted(token)).map(|(token, _)| token)
    }

    fn take_not(&mut self) -> bool {
        self.take(|token| matches!(token, Lexeme::Not)).is_some()
    }

    fn chain(&mut self, depth: usize) -> Result<Term, ConditionError> {
        let mut links = Vec::new();
        loop {
            let term = self.negation(depth)?;
            match self.take(|token| matches!(token, Lexeme::Connective(_))) {
                Some(Lexeme::Connective(connective)) => links.push((term, connective)),
                _ if links.is_empty() => return Ok(term),
                _ => return Ok(Term::Chain(links, Box::new(term))),
            }
        }
    }

    fn negation(&mut self, depth: usize) -> Result<Term, ConditionError> {
        if self.take_not() {
            return Ok(Term::Not(Box::new(self.negation(deeper(depth)?)?)));
        }
        let left = self.operand(depth)?;
        let comparison = match self.take(is_operator) {
            None => return Ok(left),
            Some(Lexeme::Matches) => return Ok(Term::Matches(Box::new(left), self.pattern()?)),
            Some(Lexeme::Comparison(comparison)) => comparison,
            Some(_) if self.take_not() => Comparison::NotEqual,
            Some(_) => Comparison::Equal,
        };
        Ok(Term::Compare(Box::new(left), comparison, Box::new(self.operand(depth)?)))
    }

    fn operand(&mut self, depth: usize) -> Result<Term, ConditionError> {
        match self.tokens.next() {
            Some((Lexeme::Operand(term), _)) => Ok(term),
            Some((Lexeme::Symbol('('), _)) => {
                let inner = self.chain(deeper(depth)?)?;
                match self.tokens.next() {
                    Some((Lexeme::Symbol(')'), _)) => Ok(inner),
                    None => Err(ConditionError::new("`(` is never closed", "add the missing `)`")),
                    other => Err(unexpected(other)),
                }
            }
            Some((Lexeme::Symbol('{'), _)) => {
                let mut members = Vec::new();
                while self.take(|token| matches!(token, Lexeme::Symbol('}'))).is_none() {
                    members.push(self.operand(deeper(depth)?)?);
                }
                Ok(Term::Set(members))
            }
            other => Err(unexpected(other)),
        }
    }

    fn pattern(&mut self) -> Result<MatchPattern, ConditionError> {
        match self.tokens.next() {
            Some((Lexeme::Regex(pattern) | Lexeme::Operand(Term::Literal(Value::String(pattern))), _)) => {
                python_regex(&pattern).map(|regex| MatchPattern::Fixed(Box::new(regex))).map_err(|error| {
                    let advice = "fix the regular expression; a backslash makes a symbol literal";
                    ConditionError::new(format!("the pattern is not valid ({error})"), advice)
                })
            }
            Some((Lexeme::Operand(Term::Text(text)), _)) => Ok(MatchPattern::Spliced(text)),
            _ => Err(ConditionError::new(
                "`matches` needs a pattern after it",
                "write one in quotes or slashes: `slots.zip matches '^[0-9]+$'`",
            )),
        }
    }
}

fn is_operator(token: &Lexeme) -> bool {
    matches!(token, Lexeme::Comparison(_) | Lexeme::Is | Lexeme::Matches)
}

fn deeper(depth: usize) -> Result<usize, ConditionError> {
    if depth == MAX_DEPTH {
        let problem = format!("it nests more than {MAX_DEPTH} levels deep");
        return Err(ConditionError::new(problem, "split it into several branches"));
    }
    Ok(depth + 1)
}

fn unexpected(found: Option<(Lexeme, &str)>) -> ConditionError {
    let Some((token, text)) = found else { return ConditionError::new("it ends too soon", EXAMPLE) };
    let advice = match text {
        "in" => "turn it around and use `contains`: `{'a' 'b'} contains slots.x`",
        "(" => "conditions cannot call functions; work the value out in an action",
        _ if is_operator(&token) => "compare two things at a time: `1 < slots.x and slots.x < 3`",
        _ if matches!(token, Lexeme::Not) => {
            "put `not` in front of the comparison: `not slots.x contains 'a'`"
        }
        _ => EXAMPLE,
    };
    ConditionError::new(format!("unexpected `{text}`"), advice)
}
