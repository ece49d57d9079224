//! Finds slots that are read but never set.

use std::collections::HashSet;

use indexmap::IndexMap;

use crate::load::diagnostic::Severity;
use crate::load::report::{Location, Reporter};
use crate::project::{Mapping, MappingKind, Project};

#[derive(Default)]
pub struct SlotUsage {
    /// Where each is first read.
    pub read: IndexMap<String, Location>,
    pub set: HashSet<String>,
}

impl SlotUsage {
    pub fn check_never_set(&self, project: &Project, report: &Reporter) {
        // A custom action may set any slot.
        if !project.actions.is_empty() {
            return;
        }
        let from_payload =
            |it: &Mapping| !matches!(it.kind, MappingKind::FromLlm | MappingKind::Controlled { .. });
        for (name, at) in self.read.iter().filter(|(name, _)| !self.set.contains(*name)) {
            let slot = &project.slots[name];
            let is_set =
                slot.built_in || !slot.initial_value.is_null() || slot.mappings.iter().any(from_payload);
            if !is_set && !report.may_be_unread(name) {
                let help = "fill it with `collect`, `set_slots`, an output or an `initial_value`, unless a caller sets it";
                report.add(
                    Severity::Warning,
                    *at,
                    format!("the slot `{name}` is read, but nothing sets it"),
                    help,
                );
            }
        }
    }
}
