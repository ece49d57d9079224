//! Gathers definitions by name from every file, over the built-in ones.

use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::load::diagnostic::Severity;
use crate::load::yaml::reader::Yaml;
use crate::project::Object;

const KEYS: &[&str] = &[
    "flows",
    "slots",
    "responses",
    "actions",
    "intents",
    "entities",
    "session_config",
    "version",
    "nlu",
    "rules",
    "stories",
    "forms",
    "e2e_actions",
    "config",
];

/// What only classic Rasa runs: the key, what changes, and what to do.
const CLASSIC: &[(&str, &str, &str)] = &[
    (
        "nlu",
        "NLU training data is not used: no intent classifier is trained",
        "copy typical phrases to a flow's `examples`; a typed `/intent` still starts its flow",
    ),
    ("rules", "rules are not run", "write each as a flow, with `nlu_trigger` for its intent"),
    ("stories", "stories are not run", "write each as a flow"),
    ("forms", "forms are not run", "write each as a flow with a `collect` step for every required slot"),
];

pub type Named<'a> = IndexMap<&'a str, Yaml<'a>>;

#[derive(Default)]
pub struct Definitions<'a> {
    pub flows: Named<'a>,
    pub slots: Named<'a>,
    pub responses: Named<'a>,
    /// Each is the list item: a name, or a map from the name to its options.
    pub actions: Named<'a>,
    pub intents: Named<'a>,
    pub entities: Named<'a>,
    pub forms: Named<'a>,
    pub session: Option<Yaml<'a>>,
    /// The ids of the built-in patterns, replaced or not.
    pub patterns: Vec<&'a str>,
}

impl<'a> Definitions<'a> {
    pub fn merge(own: &[Yaml<'a>], built_in: &[Yaml<'a>]) -> Self {
        let mut merged = Self::default();
        for file in own {
            if KEYS.iter().any(|key| file.entry(key).is_some()) {
                merged.add(file.with_keys(KEYS));
            } else {
                warn_of_stray_file(*file);
            }
        }
        for (key, message, help) in CLASSIC {
            let mut sections = own.iter().filter_map(|file| file.get(key));
            if let Some(first) = sections.find(|section| {
                section.one_or_more().iter().any(|item| item.is_map() && item.entries().next().is_some())
            }) {
                first.key().warn(*message, *help);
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

    /// The domain as Rasa sends it to an action server.
    pub fn domain(&self) -> Object {
        let list = |named: &Named<'_>| named.values().map(|item| item.json()).collect::<Value>();
        let map =
            |named: &Named<'_>| named.iter().map(|(name, value)| (*name, value.json())).collect::<Value>();
        let mut slots = map(&self.slots);
        // rasa-sdk reads every slot's mappings without looking first.
        for slot in
            slots.as_object_mut().into_iter().flat_map(Object::values_mut).filter_map(Value::as_object_mut)
        {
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

fn define<'a>(named: &mut Named<'a>, what: &str, value: Yaml<'a>) {
    let Some(first) = named.get(value.name()) else {
        named.insert(value.name(), value);
        return;
    };
    let (report, first, place) = (value.report, first.key().place(), value.key().place());
    let area = |place| report.path(place).split('/').next().unwrap_or_default().to_owned();
    // Rasa long allowed a repeated slot, and it reads a domain from only one of its places.
    let in_two_of_rasas_places = area(first) != area(place) && area(first) != "flows" && what != "flow";
    let severity = if what == "slot" || in_two_of_rasas_places { Severity::Warning } else { Severity::Error };
    let help = format!("it is first defined at {}; remove or rename one", report.describe(first));
    report.add(severity, place, format!("the {what} `{}` is defined twice", value.name()), help);
}

fn warn_of_stray_file(file: Yaml<'_>) {
    let first_key = if file.is_map() { file.entries().next().map_or("", Yaml::name) } else { "" };
    let help =
        file.report.suggest(first_key, KEYS, "start it with `flows:`, `slots:` or `responses:`, or move it");
    file.warn("this file is ignored, because it has no top-level key that baton reads", help);
}
