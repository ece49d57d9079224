//! Conditions, in pypred's grammar.
//!
//! Rasa renders a condition as Jinja and parses the result. Here it is parsed once, with each
//! `{{ … }}` left as a hole, so that no value can change what a condition means.

mod evaluate;
mod lex;
mod parse;

use serde_json::Value;

use super::{Expression, Object, SlotValues};

/// What conditions and responses can read.
#[derive(Debug, Clone, Copy)]
pub struct Scope<'a> {
    pub slots: SlotValues<'a>,
    pub context: &'a Object,
}

#[derive(Debug)]
pub struct Condition {
    source: String,
    term: Term,
    slots: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("{problem}")]
pub struct ConditionError {
    problem: String,
    /// What to write instead.
    pub advice: &'static str,
}

/// A parsed condition, or a part of one.
#[derive(Debug)]
pub enum Term {
    Literal(Value),
    Undefined,
    Empty,
    /// Such as `slots.size`, split at its dots.
    Path(Vec<Spliced>),
    /// A quoted string with holes in it.
    Text(Spliced),
    /// A hole that stands alone, for the value itself.
    Hole(Hole),
    Set(Vec<Term>),
    Not(Box<Term>),
    /// `and` and `or` bind equally and group to the right.
    Chain(Vec<(Term, Connective)>, Box<Term>),
    Compare(Box<Term>, Comparison, Box<Term>),
    Matches(Box<Term>, Pattern),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Connective {
    And,
    Or,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Contains,
}

#[derive(Debug)]
pub enum Pattern {
    Fixed(Box<fancy_regex::Regex>),
    /// What fills a hole is matched literally.
    Spliced(Spliced),
}

/// Text with holes in it.
#[derive(Debug, Default)]
pub struct Spliced(Vec<Splice>);

#[derive(Debug)]
enum Splice {
    Text(String),
    Hole(Hole),
}

#[derive(Debug)]
pub enum Hole {
    /// `{{ context.x }}`, which needs no Jinja.
    Field(String),
    Expression(Expression),
}

impl Condition {
    pub fn compile(source: &str) -> Result<Self, ConditionError> {
        let term = parse::parse(lex::tokens(source)?)?;
        let mut slots: Vec<String> = Vec::new();
        term.walk(&mut |part| {
            if let Some(slot) = part.slot_read().filter(|slot| slots.iter().all(|known| known != slot)) {
                slots.push(slot.to_owned());
            }
        });
        Ok(Self { source: source.to_owned(), term, slots })
    }

    /// A condition that cannot be evaluated is false.
    pub fn holds(&self, scope: Scope<'_>) -> bool {
        evaluate::test(&self.term, scope).unwrap_or(false)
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

impl ConditionError {
    fn new(problem: impl Into<String>, advice: &'static str) -> Self {
        Self { problem: problem.into(), advice }
    }
}

impl Term {
    /// Visits this term and every term inside it.
    pub fn walk<'t>(&'t self, visit: &mut impl FnMut(&'t Term)) {
        visit(self);
        match self {
            Self::Set(members) => members.iter().for_each(|member| member.walk(visit)),
            Self::Not(inner) | Self::Matches(inner, _) => inner.walk(visit),
            Self::Chain(links, last) => {
                links.iter().for_each(|(link, _)| link.walk(visit));
                last.walk(visit);
            }
            Self::Compare(left, _, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            _ => {}
        }
    }

    /// The `x` of `slots.x` or `slots.x.y`.
    pub fn slot_read(&self) -> Option<&str> {
        match self {
            Self::Path(path) if path.first()?.fixed()? == "slots" => path.get(1)?.fixed(),
            _ => None,
        }
    }

    /// The `x` of exactly `slots.x`.
    pub fn whole_slot(&self) -> Option<&str> {
        self.slot_read().filter(|_| matches!(self, Self::Path(path) if path.len() == 2))
    }
}

impl Spliced {
    /// The text, if it has no holes.
    pub fn fixed(&self) -> Option<&str> {
        match self.0.as_slice() {
            [] => Some(""),
            [Splice::Text(text)] => Some(text),
            _ => None,
        }
    }

    fn push(&mut self, character: char) {
        match self.0.last_mut() {
            Some(Splice::Text(text)) => text.push(character),
            _ => self.0.push(Splice::Text(character.into())),
        }
    }
}
