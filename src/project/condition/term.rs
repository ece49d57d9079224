//! The tree that a condition is parsed into.

use serde_json::Value;

use crate::project::Expression;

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
    Matches(Box<Term>, MatchPattern),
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
pub enum MatchPattern {
    Fixed(Box<fancy_regex::Regex>),
    /// What fills a hole is matched literally.
    Spliced(Spliced),
}

/// Text with holes in it.
#[derive(Debug)]
pub struct Spliced(pub(super) Vec<Splice>);

#[derive(Debug)]
pub(super) enum Splice {
    Text(String),
    Hole(Hole),
}

#[derive(Debug)]
pub enum Hole {
    /// `{{ context.x }}`, which needs no Jinja.
    Field(String),
    Expression(Expression),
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
            Self::Literal(_)
            | Self::Undefined
            | Self::Empty
            | Self::Path(_)
            | Self::Text(_)
            | Self::Hole(_) => {}
        }
    }

    /// The `x` of `slots.x` or `slots.x.y`.
    pub fn slot_read(&self) -> Option<&str> {
        let Self::Path(path) = self else { return None };
        path.get(1)?.fixed().filter(|_| path[0].fixed() == Some("slots"))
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
}
