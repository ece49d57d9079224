//! Evaluates a [`Term`] as pypred does. `None` stands for what raises an exception in Python.

use std::borrow::Cow;
use std::cmp::Ordering;

use regex::regex;
use serde_json::Value;

use super::parse::Condition;
use super::term::{Comparison, Connective, Hole, MatchPattern, Splice, Spliced, Term};
use crate::project::{Scope, is_truthy, python_regex, python_text};
use crate::values::Kind;

/// A search can take the pattern's length times the text's, and a user may have written both.
const MAX_BYTES_IN_PATTERN: usize = 1000;

enum Operand<'a> {
    Value(Cow<'a, Value>),
    Undefined,
    Empty,
}

impl Condition {
    /// A condition that cannot be evaluated is false.
    pub fn holds(&self, scope: Scope<'_>) -> bool {
        test(self.term(), scope, Some(false)).unwrap_or(false)
    }

    /// `None` if it cannot be evaluated, as when it puts a value in order with one that is undefined.
    pub fn verdict(&self, scope: Scope<'_>) -> Option<bool> {
        test(self.term(), scope, None)
    }
}

/// `unordered` is what `<` and its like give for something undefined.
fn test(term: &Term, scope: Scope<'_>, unordered: Option<bool>) -> Option<bool> {
    match term {
        Term::Not(inner) => test(inner, scope, unordered).map(|holds| !holds),
        Term::Chain(links, last) => {
            for (link, connective) in links {
                let holds = test(link, scope, unordered)?;
                if holds == (*connective == Connective::Or) {
                    return Some(holds);
                }
            }
            test(last, scope, unordered)
        }
        Term::Compare(left, comparison, right) => {
            let any_case = || is_categorical(left, scope) || is_categorical(right, scope);
            compare(&operand(left, scope)?, *comparison, &operand(right, scope)?, &any_case, unordered)
        }
        Term::Matches(subject, pattern) => match operand(subject, scope)?.value() {
            Some(Value::String(text)) => search(pattern, text, scope),
            _ => Some(false),
        },
        Term::Literal(_)
        | Term::Undefined
        | Term::Empty
        | Term::Path(_)
        | Term::Text(_)
        | Term::Hole(_)
        | Term::Set(_) => Some(operand(term, scope)?.value().is_some_and(is_truthy)),
    }
}

fn operand<'a>(term: &'a Term, scope: Scope<'a>) -> Option<Operand<'a>> {
    let owned = |value: Value| Operand::Value(Cow::Owned(value));
    Some(match term {
        Term::Literal(value) => Operand::Value(Cow::Borrowed(value)),
        Term::Undefined => Operand::Undefined,
        Term::Empty => Operand::Empty,
        Term::Path(path) => follow(path, scope)?,
        Term::Text(text) => owned(fill(text, scope)?.into()),
        Term::Hole(hole) => hole_value(hole, scope)?,
        Term::Set(members) => {
            let members: Vec<_> =
                members.iter().map(|member| operand(member, scope)).collect::<Option<_>>()?;
            owned(members.iter().filter_map(Operand::value).cloned().collect())
        }
        Term::Not(_) | Term::Chain(..) | Term::Compare(..) | Term::Matches(..) => {
            owned(test(term, scope, Some(false))?.into())
        }
    })
}

fn follow<'a>(path: &'a [Spliced], scope: Scope<'a>) -> Option<Operand<'a>> {
    let [root, name, deeper @ ..] = path else { return Some(Operand::Undefined) };
    let mut found = match root.fixed() {
        Some("slots") => scope.slots.lookup(&fill(name, scope)?),
        Some("context") => scope.context.get(&*fill(name, scope)?),
        _ => None,
    };
    for key in deeper {
        found = match found {
            Some(Value::Object(entries)) => entries.get(&*fill(key, scope)?),
            Some(Value::Null | Value::Bool(_) | Value::Number(_)) => return None,
            _ => None,
        };
    }
    Some(found.map_or(Operand::Undefined, |value| Operand::Value(Cow::Borrowed(value))))
}

fn hole_value<'a>(hole: &Hole, scope: Scope<'a>) -> Option<Operand<'a>> {
    let value = match hole {
        Hole::Field(field) => scope.context.get(field).map(Cow::Borrowed),
        Hole::Expression(expression) => {
            expression.evaluate_with(|name| scope.variable(name)).ok()?.map(Cow::Owned)
        }
    };
    Some(value.map_or(Operand::Undefined, Operand::Value))
}

fn splice_text<'a>(splice: &'a Splice, scope: Scope<'a>) -> Option<Cow<'a, str>> {
    Some(match splice {
        Splice::Text(text) => text.into(),
        Splice::Hole(hole) => match hole_value(hole, scope)? {
            Operand::Value(Cow::Borrowed(Value::String(text))) => text.into(),
            Operand::Value(value) => python_text(&value).into(),
            Operand::Undefined | Operand::Empty => "".into(),
        },
    })
}

fn fill<'a>(text: &'a Spliced, scope: Scope<'a>) -> Option<Cow<'a, str>> {
    match text.0.as_slice() {
        [only] => splice_text(only, scope),
        several => several
            .iter()
            .map(|splice| splice_text(splice, scope))
            .collect::<Option<String>>()
            .map(Cow::Owned),
    }
}

fn search(pattern: &MatchPattern, text: &str, scope: Scope<'_>) -> Option<bool> {
    match pattern {
        MatchPattern::Fixed(regex) => regex.is_match(text).ok(),
        MatchPattern::Spliced(spliced) => {
            let piece = |splice: &Splice| match splice {
                Splice::Text(text) => Some(text.clone()),
                Splice::Hole(_) => {
                    let value = splice_text(splice, scope).filter(|it| it.len() <= MAX_BYTES_IN_PATTERN)?;
                    Some(fancy_regex::escape(&value).into_owned())
                }
            };
            let pattern: String = spliced.0.iter().map(piece).collect::<Option<_>>()?;
            python_regex(&pattern).ok()?.is_match(text).ok()
        }
    }
}

fn is_categorical(term: &Term, scope: Scope<'_>) -> bool {
    let slot = term.whole_slot().and_then(|name| scope.slots.declared.get(name));
    slot.is_some_and(|slot| matches!(slot.kind, Kind::Categorical(_)))
}

fn compare(
    left: &Operand<'_>,
    comparison: Comparison,
    right: &Operand<'_>,
    any_case: &dyn Fn() -> bool,
    unordered: Option<bool>,
) -> Option<bool> {
    let ordered = |accepts: fn(Ordering) -> bool| match left.value().zip(right.value()) {
        Some((left, right)) => order(left, right).map(accepts),
        None => unordered,
    };
    match comparison {
        Comparison::Equal => Some(left.equals(right, any_case)),
        Comparison::NotEqual => Some(!left.equals(right, any_case)),
        Comparison::Less => ordered(Ordering::is_lt),
        Comparison::AtMost => ordered(Ordering::is_le),
        Comparison::Greater => ordered(Ordering::is_gt),
        Comparison::AtLeast => ordered(Ordering::is_ge),
        Comparison::Contains => match (left.value(), right.value()) {
            (Some(Value::String(text)), part) => Some(text.contains(part?.as_str()?)),
            (Some(Value::Array(items)), Some(wanted)) => {
                Some(items.iter().any(|item| equal(item, wanted, any_case)))
            }
            (Some(Value::Object(entries)), Some(Value::String(key))) => Some(entries.contains_key(key)),
            _ => Some(false),
        },
    }
}

impl Operand<'_> {
    fn value(&self) -> Option<&Value> {
        match self {
            Self::Value(value) => Some(value),
            Self::Undefined | Self::Empty => None,
        }
    }

    fn equals(&self, other: &Self, any_case: &dyn Fn() -> bool) -> bool {
        match (self, other) {
            (Self::Value(left), Self::Value(right)) => equal(left, right, any_case),
            (Self::Value(value), Self::Empty) | (Self::Empty, Self::Value(value)) => {
                (value.is_string() || value.is_array() || value.is_object()) && !is_truthy(value)
            }
            (Self::Value(_), Self::Undefined) | (Self::Undefined, Self::Value(_)) => false,
            (Self::Undefined | Self::Empty, Self::Undefined | Self::Empty) => true,
        }
    }
}

fn equal(left: &Value, right: &Value, any_case: &dyn Fn() -> bool) -> bool {
    match (left, right) {
        (Value::String(left), Value::String(right)) => {
            left == right || (any_case() && left.to_lowercase() == right.to_lowercase())
        }
        _ => number(left).zip(number(right)).map_or_else(|| left == right, |(left, right)| left == right),
    }
}

/// By character, "$5,000" would come before "$900", and 02.01.2027 before 31.12.2026.
fn is_figure(value: &Value) -> bool {
    let figure =
        regex!(r"^[-+ ]*(\p{Sc}|[A-Z]{3} |[A-Z]{1,2}\$)?[-+\s]*[0-9][0-9.,'\s]*(\p{Sc}|[A-Za-z]{3}|%)?$");
    value.as_str().is_some_and(|it| figure.is_match(it.trim()))
}

/// Back ends send money as text, so text that is a number orders as one.
fn order(left: &Value, right: &Value) -> Option<Ordering> {
    let amount = |value: &Value| {
        let text = value
            .as_str()
            .map(str::trim)
            .filter(|it| regex!(r"^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)$").is_match(it));
        number(value).or_else(|| text?.parse().ok())
    };
    let by_character = || Some(left.as_str()?.cmp(right.as_str()?));
    // A date can be set against a year. "$5,000" cannot be set against "100".
    let is_date = |value: &Value| value.as_str().is_some_and(|it| regex!(r"^[0-9]{4}-[0-9]{2}").is_match(it));
    match (amount(left), amount(right)) {
        (Some(left), Some(right)) => left.partial_cmp(&right),
        (None, None) => by_character().filter(|_| !is_figure(left) && !is_figure(right)),
        (Some(_), None) | (None, Some(_)) => by_character().filter(|_| is_date(left) || is_date(right)),
    }
}

/// Python's booleans are numbers.
fn number(value: &Value) -> Option<f64> {
    value.as_bool().map(f64::from).or_else(|| value.as_f64())
}
