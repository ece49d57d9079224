//! What every part of resolving shares: the names that exist, and how slots are used.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::definitions::{Definitions, Named};
use super::models::Models;
use crate::load::files::Files;
use crate::load::report::Place;
use crate::load::yaml::reader::Yaml;
use crate::project::Project;

pub struct Resolver<'a> {
    pub files: &'a Files<'a>,
    pub defined: &'a Definitions<'a>,
    pub models: &'a Models<'a>,
    /// Filled in order: actions, slots, responses, servers, agents, flows.
    pub project: Project,
    /// Every server and agent that is named, even one with a mistake in it.
    pub servers: Named<'a>,
    pub agents: Named<'a>,
    /// The names that each response reads, slots or not.
    pub response_reads: IndexMap<&'a str, Vec<(String, Place)>>,
    /// Where each slot is first read.
    pub slots_read: IndexMap<String, Place>,
    pub slots_set: HashSet<String>,
    /// Those that nothing asks for. One response mends every step, so only the first is reported.
    pub slots_unasked: HashSet<String>,
}

impl<'a> Resolver<'a> {
    pub fn new(files: &'a Files<'a>, defined: &'a Definitions<'a>, models: &'a Models<'a>) -> Self {
        Self {
            files,
            defined,
            models,
            project: Project::default(),
            servers: Named::new(),
            agents: Named::new(),
            response_reads: IndexMap::new(),
            slots_read: IndexMap::new(),
            slots_set: HashSet::new(),
            slots_unasked: HashSet::new(),
        }
    }

    pub fn check_slot(&self, name: &str, at: Yaml<'_>) -> bool {
        check_name("slot", name, at, &self.defined.slots, "declare it under `slots:`")
    }

    pub fn slot_name(&self, at: Yaml<'_>) -> Option<String> {
        at.string().filter(|name| self.check_slot(name, at))
    }

    pub fn slot_to_read(&mut self, at: Yaml<'_>) -> Option<String> {
        self.slot_name(at).inspect(|name| self.note_read(name, at.place()))
    }

    pub fn slot_to_set(&mut self, at: Yaml<'_>) -> Option<String> {
        self.slot_name(at).inspect(|name| _ = self.slots_set.insert(name.clone()))
    }

    pub fn note_read(&mut self, slot: &str, place: Place) {
        if !self.slots_read.contains_key(slot) {
            self.slots_read.insert(slot.to_owned(), place);
        }
    }

    pub fn response_name(&self, at: Yaml<'_>) -> Option<String> {
        let help = "write it under `responses:`";
        at.string().filter(|name| check_name("response", name, at, &self.defined.responses, help))
    }

    pub fn server_name(&self, at: Yaml<'_>) -> Option<String> {
        let help = "add it under `mcp_servers:` in endpoints.yml";
        at.string().filter(|name| check_name("MCP server", name, at, &self.servers, help))
    }
}

pub fn check_name(what: &str, name: &str, at: Yaml<'_>, known: &Named<'_>, otherwise: &str) -> bool {
    let is_known = known.contains_key(name);
    if !is_known {
        report_unknown(what, name, at, known.keys().copied(), otherwise);
    }
    is_known
}

pub fn report_unknown<'n>(
    what: &str,
    name: &str,
    at: Yaml<'_>,
    known: impl Iterator<Item = &'n str>,
    otherwise: &str,
) {
    if !at.report.may_be_unread(name) && at.unset_variable().is_none() {
        at.error(format!("unknown {what} `{name}`"), at.report.suggest(name, known, otherwise));
    }
}

/// Adds `value` under the name written at `name`, unless that name is taken.
pub fn define_once<'a>(named: &mut Named<'a>, what: &str, name: Yaml<'a>, value: Yaml<'a>) {
    let Some(text) = name.text() else { return };
    match named.get(text) {
        Some(first) => {
            let help = format!(
                "it is first defined at {}; remove or rename one",
                name.report.describe(first.place())
            );
            name.error(format!("the {what} `{text}` is defined twice"), help);
        }
        None => _ = named.insert(text, value),
    }
}
