//! Numbers a flow's steps, nested ones too, so that every jump can be an index.

use std::cell::Cell;
use std::collections::HashMap;

use indexmap::IndexMap;

use super::lookup::report_unknown;
use crate::load::yaml::{Yaml, YamlNode};
use crate::project::Target;

pub const JUMP_KEYS: [&str; 4] = ["next", "on_error", "on_unknown", "on_give_up"];

/// Every step of one flow, numbered in the order written.
#[derive(Default)]
pub struct StepNumbering<'a> {
    pub steps: Vec<Yaml<'a>>,
    /// Where each step leads when it has no `next`. The last of an inline list leads nowhere.
    pub following: Vec<Option<Target>>,
    by_id: IndexMap<&'a str, usize>,
    /// By address, since aliases make different steps that were written in one place.
    by_node: HashMap<*const YamlNode, usize>,
    pub has_bad_jump: Cell<bool>,
}

impl<'a> StepNumbering<'a> {
    /// `after` is where the last step leads by itself.
    pub fn add_list(&mut self, list: Yaml<'a>, after: Option<Target>) {
        let mut previous = None;
        for step in list.items() {
            let index = self.steps.len();
            if let Some(previous) = previous.replace(index) {
                self.following[previous] = Some(Target::Step(index));
            }
            self.steps.push(step);
            self.following.push(after);
            self.by_node.insert(step.node, index);
            if let Some(id) = step.get("id") {
                self.name(id, index);
            }
            for jump in JUMP_KEYS.iter().filter_map(|key| step.get(key)) {
                let branches =
                    is_branch_list(jump).then(|| jump.items().flat_map(|it| [it.at("then"), it.at("else")]));
                let targets = branches.map_or(vec![jump], Iterator::collect);
                for inline in targets.into_iter().filter(|target| target.is_list()) {
                    self.add_list(inline, None);
                }
            }
        }
        if previous.is_none() && list.is_list() {
            self.bad_jump(list, "this list of steps is empty", "add a step");
        }
    }

    fn name(&mut self, written: Yaml<'a>, index: usize) {
        let Some(id) = written.text() else { return };
        if matches!(id, "START" | "END") {
            let message = format!("`{id}` is reserved, and cannot be a step's id");
            self.bad_jump(written, &message, "choose another id");
        } else if let Some(first) = self.by_id.get(id) {
            let help = format!("the first is on line {}; rename one", self.steps[*first].location().line);
            self.bad_jump(written, &format!("two steps have the id `{id}`"), &help);
        } else {
            self.by_id.insert(id, index);
        }
    }

    pub fn target(&self, yaml: Yaml<'a>) -> Target {
        let index = if yaml.is_list() {
            yaml.items().next().and_then(|first| self.by_node.get(&std::ptr::from_ref(first.node)).copied())
        } else if yaml.is_map() {
            let message = format!("`{}` takes a step's id, `END` or a list", yaml.name());
            yaml.error(message, "start each step or branch with `- `");
            None
        } else {
            match yaml.text() {
                Some("END") => return Target::End,
                Some("START") => Some(0),
                Some(id) => self.by_id.get(id).copied().or_else(|| {
                    let help = "give a step of this flow that `id`, or write `END`";
                    report_unknown("step", id, yaml, self.by_id.keys().chain(&["END"]), help);
                    None
                }),
                None => None,
            }
        };
        self.has_bad_jump.set(self.has_bad_jump.get() || index.is_none());
        index.map_or(Target::End, Target::Step)
    }

    pub fn bad_jump(&self, at: Yaml<'_>, message: &str, help: &str) {
        at.error(message, help);
        self.has_bad_jump.set(true);
    }
}

pub fn is_branch_list(yaml: Yaml<'_>) -> bool {
    yaml.is_list()
        && yaml.items().any(|item| {
            item.entry("then").is_some()
                || item.entry("else").is_some()
                || item.entry("if").is_some() && item.entries().count() == 1
        })
}
