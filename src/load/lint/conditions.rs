//! Looks in conditions for what their authors cannot have meant.

use serde_json::Value;

use crate::load::yaml::Yaml;
use crate::project::{Comparison, Condition, Connective, Project, Spliced, Term, python_text};
use crate::values::{Kind, Limits};

/// `slots.x > 3`, or `3 < slots.x` turned around.
struct SlotTest<'t> {
    slot: &'t str,
    comparison: Comparison,
    value: &'t Value,
}

pub fn condition(project: &Project, condition: &Condition, yaml: Yaml<'_>) {
    condition.term().walk(&mut |term| match term {
        Term::Path(path) => check_path(project, path, condition, yaml),
        Term::Chain(links, last) => check_chain(links, last, yaml),
        _ => tests_in(term).iter().for_each(|test| check_test(project, test, yaml)),
    });
}

fn check_path(project: &Project, path: &[Spliced], condition: &Condition, yaml: Yaml<'_>) {
    let Some(word) = path.first().and_then(Spliced::fixed) else { return };
    let has_namespace = ["slots.", "context."].iter().any(|prefix| condition.source().contains(prefix));
    let message = format!("`{word}` is not a slot or a constant, so it is always undefined");
    match word {
        "slots" | "context" => {}
        "None" | "none" => {
            yaml.warn(format!("`{word}` is not null: an empty slot never equals it"), "write `null`")
        }
        _ if !has_namespace || path.len() > 1 => {
            let last = path.last().and_then(Spliced::fixed).unwrap_or(word);
            let slot = if project.slots.contains_key(word) { word } else { last };
            yaml.error(message, format!("to read a slot, write `slots.{slot}`"));
        }
        _ if project.slots.contains_key(word) => yaml.error(message, format!("write `slots.{word}`")),
        _ => yaml.warn(message, format!("if it is text, put it in quotes: `'{word}'`")),
    }
}

fn check_test(project: &Project, test: &SlotTest<'_>, yaml: Yaml<'_>) {
    let Some(slot) = project.slots.get(test.slot) else { return };
    let is_equality = matches!(test.comparison, Comparison::Equal | Comparison::NotEqual);
    if test.value.is_null() || *test.value == slot.initial_value {
        return;
    }
    let never = format!("the {} slot `{}` never holds {}", slot.kind.name(), slot.name, show(test.value));
    match (&slot.kind, test.value) {
        (Kind::Categorical(values), wanted) if is_equality => match slot.kind.fit(wanted).ok() {
            Some(held) if held.is_string() == wanted.is_string() => {}
            Some(held) => yaml.warn(never, format!("write {}, as its `values` do", show(&held))),
            None => {
                let listed: Vec<_> = values.iter().map(python_text).collect();
                let help = format!("its values are: {}", listed.join(", "));
                yaml.error(never, yaml.report.suggest(&python_text(wanted), &listed, help));
            }
        },
        (Kind::Bool, wanted) if is_equality && (wanted.is_string() || slot.kind.fit(wanted).is_err()) => {
            yaml.error(never, "compare it with `true` or `false`, without quotes");
        }
        (Kind::Float(_) | Kind::Integer(_) | Kind::Money(..), Value::String(_)) => {
            yaml.warn(never, "write a number, without quotes")
        }
        (Kind::Date(..) | Kind::Time(_), wanted) if slot.kind.fit(wanted).is_err() => {
            yaml.warn(never, "write it as it is stored, such as '2030-01-31' or '14:30'");
        }
        (
            Kind::Float(Limits { min, max })
            | Kind::Integer(Limits { min, max })
            | Kind::Money(Limits { min, max }, _),
            Value::Number(_),
        ) => {
            let limits = [(min, Comparison::AtLeast), (max, Comparison::AtMost)];
            let excludes = |limit: f64, comparison| {
                test.excludes(&SlotTest { comparison, value: &limit.into(), ..*test })
            };
            if limits.into_iter().any(|(limit, side)| limit.is_some_and(|limit| excludes(limit, side))) {
                let message = format!("this comparison can never hold, given the range of `{}`", slot.name);
                yaml.warn(
                    message,
                    "a value outside `min_value` and `max_value` is refused before this is tried",
                );
            }
        }
        // An action may put anything in a slot.
        (Kind::Text, Value::Number(_) | Value::Bool(_)) if project.actions.is_empty() => {
            let help = "answers are stored as text; make the slot a `float` or a `bool`, or quote the value";
            yaml.warn(never, help);
        }
        _ => {}
    }
}

fn check_chain(links: &[(Term, Connective)], last: &Term, yaml: Yaml<'_>) {
    if links.iter().any(|(_, connective)| *connective != links[0].1) {
        let help = "add parentheses: they group to the right, so `a and b or c` means `a and (b or c)`";
        return yaml.warn("`and` and `or` are mixed without parentheses", help);
    }
    if links.iter().any(|(_, connective)| *connective == Connective::Or) {
        return;
    }
    let terms = links.iter().map(|(term, _)| term).chain([last]);
    // Every pair is compared, so a very long chain is checked only at its start.
    let tests: Vec<_> = terms.filter(|term| !is_membership(term)).flat_map(tests_in).take(32).collect();
    if let Some(test) = tests.iter().find(|test| tests.iter().any(|other| test.excludes(other))) {
        let message = format!("this can never hold: no value of `{}` passes both comparisons", test.slot);
        yaml.warn(message, "did you mean `or`?");
    }
}

fn is_membership(term: &Term) -> bool {
    matches!(term, Term::Compare(_, Comparison::Contains, _))
}

/// The comparisons of a slot with a literal that this term makes itself.
fn tests_in<'t>(term: &'t Term) -> Vec<SlotTest<'t>> {
    let Term::Compare(left, comparison, right) = term else { return Vec::new() };
    let test = |slot, comparison, value: &'t Term| match (Term::whole_slot(slot), value) {
        (Some(slot), Term::Literal(value)) => Some(SlotTest { slot, comparison, value }),
        _ => None,
    };
    let turned = match (comparison, &**left) {
        (Comparison::Contains, Term::Set(members)) => {
            return members.iter().filter_map(|member| test(right, Comparison::Equal, member)).collect();
        }
        (Comparison::Contains, _) => return Vec::new(),
        (Comparison::Less, _) => Comparison::Greater,
        (Comparison::AtMost, _) => Comparison::AtLeast,
        (Comparison::Greater, _) => Comparison::Less,
        (Comparison::AtLeast, _) => Comparison::AtMost,
        (same, _) => *same,
    };
    test(left, *comparison, right).or_else(|| test(right, turned, left)).into_iter().collect()
}

impl SlotTest<'_> {
    /// Whether no value can pass both tests.
    fn excludes(&self, other: &SlotTest<'_>) -> bool {
        if self.slot != other.slot {
            return false;
        }
        if let Some((own, others)) = self.value.as_str().zip(other.value.as_str()) {
            let both_equalities =
                self.comparison == Comparison::Equal && other.comparison == Comparison::Equal;
            return both_equalities && own.to_lowercase() != others.to_lowercase();
        }
        self.range().zip(other.range()).is_some_and(|(own, others)| own.0.max(others.0) > own.1.min(others.1))
    }

    /// The least and greatest numbers that pass.
    fn range(&self) -> Option<(f64, f64)> {
        let number = self.value.as_f64()?;
        match self.comparison {
            Comparison::Equal => Some((number, number)),
            Comparison::Less => Some((f64::MIN, number.next_down())),
            Comparison::AtMost => Some((f64::MIN, number)),
            Comparison::Greater => Some((number.next_up(), f64::MAX)),
            Comparison::AtLeast => Some((number, f64::MAX)),
            Comparison::NotEqual | Comparison::Contains => None,
        }
    }
}

fn show(value: &Value) -> String {
    match (value, value.as_f64()) {
        (Value::String(text), _) => format!("the text '{text}'"),
        (_, Some(number)) => format!("the number {number}"),
        _ => format!("`{value}`"),
    }
}
