//! Finds examples that contradict each other.

use std::collections::HashMap;

use super::written::WrittenFlow;
use crate::load::yaml::Yaml;
use crate::project::{Flow, Guard, Project};

pub fn check_examples(project: &Project, written: &[WrittenFlow<'_>]) {
    let mut first_owners = HashMap::<String, &Flow>::new();
    for (flow, written) in project.flows.values().zip(written) {
        let own = HashMap::<_, _>::from_iter(messages(written.flow, "examples"));
        for (_, at) in messages(written.flow, "not_examples").filter(|(text, _)| own.contains_key(text)) {
            at.warn(
                format!("this is also one of the `examples` of `{}`", flow.id),
                "remove it from one list",
            );
        }
        for (text, at) in own.into_iter().filter(|_| !matches!(flow.guard, Guard::Closed)) {
            let first = *first_owners.entry(text).or_insert(flow);
            if first.id != flow.id && !are_guarded_apart(first, flow) {
                let message = format!("`{}` has the same example, so it cannot tell the two apart", first.id);
                at.warn(message, "keep it in one flow, or say what is different about this one");
            }
        }
    }
}

/// Each as its words in lower case, since neither case nor punctuation tells two messages apart.
fn messages<'a>(flow: Yaml<'a>, key: &str) -> impl Iterator<Item = (String, Yaml<'a>)> {
    flow.at(key).one_or_more().into_iter().filter_map(|at| {
        let text = at.node.scalar().filter(|_| !at.node.is_null())?.to_lowercase();
        let words = text.split(|c: char| c.is_whitespace() || ".,!?¿¡。？！".contains(c));
        Some((Vec::from_iter(words.filter(|word| !word.is_empty())).join(" "), at))
    })
}

/// Different guards may be there so that only one of the two can start at a time.
fn are_guarded_apart(one: &Flow, other: &Flow) -> bool {
    matches!((&one.guard, &other.guard), (Guard::When(one), Guard::When(other)) if one.source() != other.source())
}
