//! Finds what a response would send that its author did not intend.

use regex::regex;

use crate::conversation::Command;
use crate::load::keys;
use crate::load::yaml::{Yaml, shape};
use crate::project::{Project, python_text};
use crate::understanding::payload::set_slots;
use crate::values::{Kind, Reader, Reading, Wanted};

pub fn variation(project: &Project, yaml: Yaml<'_>, jinja: bool) {
    // Metadata and buttons may hold any key, so only near misses are pointed out.
    let known = shape::names(keys::METADATA);
    let is_near = |key: &Yaml<'_>, known: &[&str]| yaml.report.did_you_mean(key.name(), known).is_some();
    for key in yaml.map("metadata").filter(|key| !known.contains(&key.name()) && is_near(key, &known)) {
        key.warn_of_unknown_key(&known, "");
    }
    for button in yaml.list("buttons") {
        if let Some(payload) = button.entry("payload") {
            check_payload(project, payload);
        } else if let Some(key) = button.entries().find(|key| is_near(key, &["payload"])) {
            key.warn_of_unknown_key(&["payload"], "");
        }
    }
    check_braces(project, yaml.at("text"), jinja);
}

/// Each kind of template prints the other's way of naming a slot as it stands.
fn check_braces(project: &Project, text: Yaml<'_>, jinja: bool) {
    let braced = regex!(r"(\{+) *(?:slots\.)?(\w+) *\}");
    for found in braced.captures_iter(text.node.scalar().unwrap_or_default()) {
        let (_, [braces, name]) = found.extract();
        let help = match (braces, jinja) {
            ("{", true) => format!("in Jinja, write `{{{{ {name} }}}}`"),
            ("{{", false) => format!("write `{{{name}}}`, or add `metadata: {{template: jinja}}`"),
            _ => continue,
        };
        if project.slots.contains_key(name) {
            text.warn(format!("the slot `{name}` is not filled in here"), help);
        }
    }
}

/// Reads it as a turn would. What a placeholder will hold cannot be known.
fn check_payload(project: &Project, payload: Yaml<'_>) {
    let text = payload.node.scalar().unwrap_or_default();
    let Some(pairs) = text.trim().strip_prefix("/SetSlots(") else { return };
    // Names are checked even where Jinja in a value keeps the whole from being read.
    for name in pairs.split(',').filter_map(|pair| Some(pair.split_once('=')?.0.trim())) {
        if !project.slots.contains_key(name) && !name.contains('{') {
            let message = format!("this button sets the unknown slot `{name}`");
            payload.warn_of_unknown(name, project.slots.keys(), message, "declare it under `slots:`");
        }
    }
    let commands = set_slots(project, text);
    if commands.is_none() && !pairs.contains('{') {
        let help = "write `/SetSlots(a=1, b=2)`: at most ten pairs, with a comma in a value as `\\u002c`";
        payload.warn("this payload cannot be read, so the button sets nothing", help);
    }
    for command in commands.into_iter().flatten() {
        let Command::SetSlot { name, value } = command else { continue };
        let Some(slot) = project.slots.get(&name) else { continue };
        let (written, kind) = (python_text(&value), slot.kind.name());
        // What "today" comes to, and whether its limits allow it, depends on when it is pressed.
        let is_relative = matches!(slot.kind, Kind::Date(..));
        if !written.contains('{')
            && !matches!(Reader::default().accept(Wanted::new(&slot.kind), &value), Reading::Sure(_))
            && !is_relative
        {
            let message = format!("this button's `{written}` does not fit the {kind} slot `{name}`");
            payload.warn(message, "change the value or the slot");
        }
    }
}
