//! The values worth trying as a slot's stand-in: ordinary ones of its kind, and those that its conditions test.

use regex_syntax::hir::{Class, Hir, HirKind};
use serde_json::{Value, json};

use crate::conversation::is_equal;
use crate::project::{Condition, Guard, MatchPattern, Project, Slot, Term};
use crate::values::{Choice, Kind};

const DIGITS: &str = "12345678901234567890";
const DATES: [&str; 5] = ["1990-01-15", "2025-01-15", "2024-12-15", "2030-01-15", "1950-01-15"];

/// `choices` are those that it had at the time.
pub fn of_slot(project: &Project, slot: &Slot, choices: Vec<Choice>) -> Vec<Value> {
    let texts = |texts: &[&str]| Vec::from_iter(texts.iter().map(|text| Value::from(*text)));
    let ordinary = match &slot.kind {
        _ if !choices.is_empty() => return choices.into_iter().map(|choice| choice.value).collect(),
        Kind::Bool => return vec![true.into(), false.into()],
        Kind::Categorical(values) if !values.is_empty() => return values.clone(),
        Kind::Float(limits) | Kind::Integer(limits) | Kind::Money(limits, _) => {
            let amounts = [12_345, 123_456, 1234, 123, 12, 1, 0, 1_234_567].map(Value::from);
            amounts
                .into_iter()
                .chain([limits.min, limits.max].into_iter().flatten().map(Value::from))
                .collect()
        }
        Kind::Date(..) => texts(&DATES),
        Kind::Time(_) => texts(&["10:15", "15:45", "20:15", "06:15"]),
        Kind::Phone => texts(&["+442079460123", "+12025550123"]),
        Kind::Email => texts(&["someone@example.com", "other@example.com"]),
        Kind::Text | Kind::Code(_) | Kind::Categorical(_) => {
            texts(&["1234567890123456", "0987654321098765", "1234", "123456", "12345678", "Example"])
        }
        Kind::List | Kind::Any => vec![12_345.into(), "Example".into(), true.into(), false.into()],
    };
    let lengths = (1..=DIGITS.len())
        .filter(|_| slot.kind.is_text() || matches!(slot.kind, Kind::Code(_)))
        .map(|length| DIGITS[..length].into());
    let all = Vec::from_iter(ordinary.into_iter().chain(tested(project, slot)).chain(lengths));
    // One that does not fit stands in for an answer that was turned down.
    let (fitting, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|value| slot.kind.fit(value).is_ok());
    let stored = |value: Value| {
        slot.kind.fit(&value).ok().filter(|_| !matches!(slot.kind, Kind::List)).unwrap_or(value)
    };
    distinct(fitting.into_iter().map(stored).chain(others))
}

/// For a part of a value that is known: some with its shape, and then what the slot's conditions test.
pub fn like(project: &Project, slot: &Slot, real: &Value, random: &mut fastrand::Rng) -> Vec<Value> {
    let mut scrambled = |text: &str| -> String {
        let swap = |c: char| match c {
            _ if c.is_numeric() => random.char('1'..='9'),
            _ if c.is_uppercase() => random.uppercase(),
            _ if c.is_alphabetic() => random.lowercase(),
            _ => c,
        };
        text.chars().map(swap).collect()
    };
    let mut alike = || match real {
        Value::String(text) if text.parse::<jiff::civil::Date>().is_ok() => {
            Some(format!("{}{}", DATES[0], text.get(DATES[0].len()..)?).into())
        }
        Value::String(text) => Some(scrambled(text).into()),
        Value::Number(number) => serde_json::from_str(&scrambled(&number.to_string())).ok(),
        _ => None,
    };
    let is_whole = !matches!(slot.kind, Kind::List | Kind::Any);
    let alike = (0..4).filter_map(|_| alike()).filter(|value| !is_whole || slot.kind.fit(value).is_ok());
    let others = if is_whole { of_slot(project, slot, Vec::new()) } else { tested(project, slot) };
    distinct(alike.chain(others).filter(|value| !is_equal(value, real)))
}

fn distinct(values: impl Iterator<Item = Value>) -> Vec<Value> {
    let mut kept = Vec::<Value>::new();
    for value in values {
        if !kept.iter().any(|own| is_equal(own, &value)) {
            kept.push(value);
        }
    }
    kept
}

/// Each literal in a condition that reads the slot, a number's neighbours, and a match for each pattern.
fn tested(project: &Project, slot: &Slot) -> Vec<Value> {
    let steps = || project.flows.values().flat_map(|flow| &flow.steps);
    let branches = steps().flat_map(|step| step.jumps()).flat_map(|next| &next.branches).map(|it| &it.when);
    let rejections = steps().filter_map(|step| step.collect()).flat_map(|step| &step.rejections);
    let rejections =
        rejections.chain(slot.validation.iter().flat_map(|it| &it.rejections)).map(|it| &it.when);
    let guards = project.flows.values().filter_map(|flow| match &flow.guard {
        Guard::When(condition) => Some(condition),
        Guard::Open | Guard::Closed => None,
    });
    let mut values = Vec::new();
    for condition in
        branches.chain(rejections).chain(guards).filter(|it: &&Condition| it.slots().contains(&slot.name))
    {
        condition.term().walk(&mut |term| match term {
            Term::Literal(Value::Number(number)) => {
                values.extend([1.0, -1.0, 0.0].map(|step| json!(number.as_f64().unwrap_or_default() + step)))
            }
            Term::Literal(text @ Value::String(_)) => values.push(text.clone()),
            Term::Matches(_, MatchPattern::Fixed(pattern)) => {
                values.extend(regex_syntax::parse(pattern.as_str()).ok().map(|hir| matching(&hir).into()))
            }
            _ => {}
        });
    }
    values
}

/// A short text that the pattern matches.
fn matching(pattern: &Hir) -> String {
    match pattern.kind() {
        HirKind::Literal(bytes) => String::from_utf8_lossy(&bytes.0).into_owned(),
        HirKind::Class(Class::Unicode(class)) => {
            let has = |c: &char| class.iter().any(|range| (range.start()..=range.end()).contains(c));
            String::from_iter("1Aa".chars().find(has).or(class.iter().next().map(|range| range.start())))
        }
        HirKind::Repetition(repeated) => matching(&repeated.sub).repeat(repeated.min.min(100) as usize),
        HirKind::Capture(group) => matching(&group.sub),
        HirKind::Concat(parts) => parts.iter().map(matching).collect(),
        HirKind::Alternation(options) => options.first().map(matching).unwrap_or_default(),
        HirKind::Empty | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => String::new(),
    }
}
