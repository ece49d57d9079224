//! Checks the names that one part of a project uses for another, and notes how slots are used.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use super::definitions::Definitions;
use crate::load::languages::Languages;
use crate::load::lint::{self, SlotUsage};
use crate::load::yaml::{ByName, Yaml};
use crate::project::{Condition, Project};

#[derive(Default)]
pub struct Lookup<'a> {
    pub defined: Definitions<'a>,
    pub languages: Languages<'a>,
    /// As much of it as has been resolved.
    pub project: Project,
    /// The names that each response reads, slots or not, and where.
    pub response_reads: HashMap<&'a str, Vec<(String, Yaml<'a>)>>,
    pub usage: RefCell<SlotUsage>,
    /// Slots that nothing asks for. One response mends every step, so only the first is reported.
    pub unasked: RefCell<HashSet<String>>,
}

impl Lookup<'_> {
    pub fn check_slot(&self, name: &str, at: Yaml<'_>) -> bool {
        check_name("slot", name, at, &self.defined.slots, "declare it under `slots:`")
    }

    pub fn slot_name(&self, at: Yaml<'_>) -> Option<String> {
        at.string().filter(|name| self.check_slot(name, at))
    }

    pub fn slot_to_read(&self, at: Yaml<'_>) -> Option<String> {
        self.slot_name(at).inspect(|name| self.note_read(name, at))
    }

    pub fn slot_to_set(&self, at: Yaml<'_>) -> Option<String> {
        self.slot_name(at).inspect(|name| _ = self.usage.borrow_mut().set.insert(name.clone()))
    }

    pub fn note_read(&self, slot: &str, at: Yaml<'_>) {
        self.usage.borrow_mut().read.entry(slot.to_owned()).or_insert(at.location());
    }

    pub fn response_name(&self, at: Yaml<'_>) -> Option<String> {
        let help = "write it under `responses:`";
        at.string().filter(|name| check_name("response", name, at, &self.defined.responses, help))
    }

    pub fn server_name(&self, at: Yaml<'_>) -> Option<String> {
        let help = "add it under `mcp_servers:` in endpoints.yml";
        at.string().filter(|name| check_name("MCP server", name, at, &self.defined.servers, help))
    }

    pub fn flow_name(&self, at: Yaml<'_>) -> Option<String> {
        at.string().filter(|id| check_name("flow", id, at, &self.defined.flows, "name a flow by its id"))
    }

    pub fn undo_name(&self, at: Yaml<'_>) -> Option<String> {
        let (name, flows, actions) = (at.string()?, &self.defined.flows, &self.project.actions);
        if flows.contains_key(name.as_str()) || actions.contains_key(&name) {
            return Some(name);
        }
        let known = flows.keys().copied().chain(actions.keys().map(String::as_str));
        let help = "list it under `actions:`, or write a flow; a tool is called from a flow";
        report_unknown("custom action or flow", &name, at, known, help);
        None
    }

    pub fn condition(&self, yaml: Yaml<'_>) -> Option<Condition> {
        let condition = Condition::compile(yaml.text()?)
            .map_err(|error| yaml.error(format!("this condition cannot be read: {error}"), error.advice))
            .ok()?;
        if !yaml.is_built_in() {
            let known = condition.slots().iter().filter(|slot| self.check_slot(slot, yaml));
            known.for_each(|slot| self.note_read(slot, yaml));
            lint::condition(&self.project, &condition, yaml);
        }
        Some(condition)
    }
}

fn check_name(what: &str, name: &str, at: Yaml<'_>, known: &ByName<'_>, otherwise: &str) -> bool {
    let is_known = known.contains_key(name);
    if !is_known {
        report_unknown(what, name, at, known.keys(), otherwise);
    }
    is_known
}

pub fn report_unknown(
    what: &str,
    name: &str,
    at: Yaml<'_>,
    known: impl Iterator<Item: AsRef<str>>,
    help: &str,
) {
    if !at.report.may_be_unread(name) && at.unset_variable().is_none() {
        at.error(format!("unknown {what} `{name}`"), at.report.suggest(name, known, help));
    }
}
