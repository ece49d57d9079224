//! Gathers definitions by name from every file, over the built-in ones.

use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::load::diagnostic::Severity;
use crate::load::report::{Location, Reporter};
use crate::load::yaml::{ByName, Yaml, shape};
use crate::load::{files, keys};
use crate::project::{CustomAction, Object, rasa};

#[derive(Default)]
pub struct Definitions<'a> {
    pub flows: ByName<'a>,
    pub slots: ByName<'a>,
    pub responses: ByName<'a>,
    /// What the project writes under a built-in response's name only to translate it.
    pub added_translations: ByName<'a>,
    /// Each is the list item: a name, or a map from the name to its options.
    pub actions: ByName<'a>,
    pub intents: ByName<'a>,
    pub entities: ByName<'a>,
    pub forms: ByName<'a>,
    /// Every agent and MCP server that is named, even one with a mistake in it.
    pub agents: ByName<'a>,
    pub servers: ByName<'a>,
    pub session: Option<Yaml<'a>>,
    /// The ids of the built-in patterns, replaced or not.
    pub patterns: Vec<&'a str>,
}

impl<'a> Definitions<'a> {
    pub fn merge(own: &[Yaml<'a>], built_in: &[Yaml<'a>]) -> Self {
        let (mut merged, known) = (Self::default(), shape::names(keys::FILE));
        for file in own {
            if files::is_read(*file) {
                merged.add(file.with_keys(&known));
            } else {
                warn_of_stray_file(*file, &known);
            }
        }
        let is_filled = |item: &Yaml<'_>| item.is_map() && item.entries().next().is_some();
        for (key, message, help) in rasa::CLASSIC_SECTIONS {
            let mut sections = own.iter().map(|file| file.at(key));
            if let Some(first) = sections.find(|section| section.one_or_more().iter().any(is_filled)) {
                first.key().warn(*message, *help);
            }
        }
        for name in built_in.iter().flat_map(|file| file.map("responses")).map(Yaml::name) {
            if merged.responses.get(name).is_some_and(|own| has_only_translations(*own)) {
                merged.added_translations.extend(merged.responses.shift_remove_entry(name));
            }
        }
        for file in built_in.iter().rev() {
            merged.patterns.extend(file.map("flows").map(Yaml::name));
            merged.add(*file);
        }
        merged
    }

    fn add(&mut self, file: Yaml<'a>) {
        file.map("flows").for_each(|flow| define(&mut self.flows, "flow", flow));
        file.map("slots").for_each(|slot| define(&mut self.slots, "slot", slot));
        file.map("responses").for_each(|response| define(&mut self.responses, "response", response));
        let forms = file.get("forms").filter(|forms| forms.is_map()).into_iter().flat_map(Yaml::entries);
        self.forms.extend(forms.map(|form| (form.name(), form)));
        for (key, names) in
            [("actions", &mut self.actions), ("intents", &mut self.intents), ("entities", &mut self.entities)]
        {
            for item in file.list(key).filter(|item| !item.node.is_null()) {
                if item.is_map() {
                    names.extend(item.entries().next().map(|options| (options.name(), item)));
                } else if let Some(name) = item.text() {
                    names.entry(name).or_insert(item);
                }
            }
        }
        self.session = self.session.or(file.get("session_config"));
    }

    pub fn custom_actions(&self) -> IndexMap<String, CustomAction> {
        let mut actions = IndexMap::new();
        // Projects list their responses here too.
        let is_other = |name: &str| self.responses.contains_key(name) || self.agents.contains_key(name);
        for (name, item) in self.actions.iter().filter(|(name, _)| !is_other(name)) {
            if !name.starts_with("utter_") {
                let options = item.at(name).with_table(keys::ACTION_OPTIONS);
                let action = CustomAction {
                    repeatable: options.is_on("repeatable"),
                    send_domain: options.is_on("send_domain"),
                };
                actions.insert((*name).to_owned(), action);
            } else if !item.report.may_be_unread(name) {
                let message =
                    format!("`{name}` is listed, but no response has that name, so it says nothing");
                item.warn(message, "write it under `responses:`");
            }
        }
        actions
    }

    /// The domain as Rasa sends it to an action server.
    pub fn domain(&self) -> Object {
        let list = |named: &ByName<'_>| named.values().map(|item| item.json()).collect::<Value>();
        let map =
            |named: &ByName<'_>| named.iter().map(|(name, value)| (*name, value.json())).collect::<Value>();
        let mut slots = map(&self.slots);
        // rasa-sdk reads every slot's mappings without looking first.
        let all = slots.as_object_mut().into_iter().flat_map(Object::values_mut);
        for slot in all.filter_map(Value::as_object_mut) {
            slot.entry("mappings").or_insert_with(|| json!([{"type": "from_llm"}]));
        }
        let mut session = json!({"session_expiration_time": 60, "carry_over_slots_to_new_session": true});
        for setting in self.session.into_iter().flat_map(Yaml::entries) {
            session[setting.name()] = setting.json();
        }
        let sections = [
            ("version", json!("3.1")),
            ("session_config", session),
            ("intents", list(&self.intents)),
            ("entities", list(&self.entities)),
            ("slots", slots),
            ("responses", map(&self.responses)),
            ("actions", list(&self.actions)),
            ("forms", map(&self.forms)),
        ];
        sections.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }
}

fn has_only_translations(response: Yaml<'_>) -> bool {
    let is_bare = |it: Yaml<'_>| it.get("translation").is_some() && it.entries().count() == 1;
    response.is_list() && response.items().next().is_some() && response.items().all(is_bare)
}

fn define<'a>(named: &mut ByName<'a>, what: &str, value: Yaml<'a>) {
    let Some(first) = named.get(value.name()) else {
        named.insert(value.name(), value);
        return;
    };
    let (report, first, location) = (value.report, first.key().location(), value.key().location());
    let area = |location| report.path(location).split('/').next().unwrap_or_default().to_owned();
    // Rasa long allowed a repeated slot, and it reads a domain from only one of its places.
    let in_two_of_rasas_places = area(first) != area(location) && area(first) != "flows" && what != "flow";
    let severity = if what == "slot" || in_two_of_rasas_places { Severity::Warning } else { Severity::Error };
    let message = format!("the {what} `{}` is defined twice", value.name());
    report.add(severity, location, message, first_defined(report, first));
}

/// The items of a list, each a map with the `known` keys and its name under `key`.
pub fn by_name<'a>(list: Yaml<'a>, what: &str, key: &str, known: &[&str]) -> ByName<'a> {
    let mut named = ByName::new();
    for item in list.items() {
        if let Some(name) = item.with_keys(known).require(key, "NAME") {
            define_once(&mut named, what, name, item);
        }
    }
    named
}

/// Adds `value` under the name written at `name`, unless that name is taken.
pub fn define_once<'a>(named: &mut ByName<'a>, what: &str, name: Yaml<'a>, value: Yaml<'a>) {
    let Some(text) = name.text() else { return };
    match named.get(text).map(|first| first_defined(name.report, first.location())) {
        Some(help) => name.error(format!("the {what} `{text}` is defined twice"), help),
        None => _ = named.insert(text, value),
    }
}

fn first_defined(report: &Reporter, at: Location) -> String {
    format!("it is first defined at {}:{}; remove or rename one", report.path(at), at.line)
}

fn warn_of_stray_file(file: Yaml<'_>, known: &[&str]) {
    let first_key = if file.is_map() { file.entries().next().map_or("", Yaml::name) } else { "" };
    let help = "start it with `flows:`, `slots:` or `responses:`, or move it";
    let help = file.report.suggest(first_key, known, help);
    file.warn("this file is ignored, because it has no top-level key that baton reads", help);
}
