//! Resolves responses and their variations.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::lookup::Resolver;
use crate::conversation::Command;
use crate::load::report::Place;
use crate::load::yaml::reader::Yaml;
use crate::project::{
    ButtonWording, Content, Eligibility, Response, Template, Translated, Variation, Wording, python_text,
};
use crate::understanding::payload::set_slots;

const EXTRAS: [&str; 5] = ["image", "attachment", "custom", "elements", "quick_replies"];
const VARIATION_KEYS: &[&str] = &[
    "text",
    "buttons",
    "condition",
    "channel",
    "translation",
    "metadata",
    "image",
    "attachment",
    "custom",
    "elements",
    "quick_replies",
    "id",
    "allow_interruptions",
];
/// Metadata may hold any key, so only near misses of these are pointed out.
const METADATA_KEYS: &[&str] = &["rephrase", "rephrase_prompt", "template"];

impl<'a> Resolver<'a> {
    pub fn resolve_responses(&mut self) {
        for (name, yaml) in &self.defined.responses {
            let mut reads = Vec::new();
            let variations: Vec<_> =
                yaml.items().map(|variation| self.variation(variation, &mut reads)).collect();
            if variations.is_empty() && (yaml.is_list() || yaml.node.is_null()) {
                yaml.key()
                    .error(format!("the response `{name}` says nothing"), "add a variation: `- text: …`");
            }
            self.response_reads.insert(name, reads);
            self.project.responses.insert((*name).to_owned(), Response { variations });
        }
    }

    fn variation(&mut self, yaml: Yaml<'a>, reads: &mut Vec<(String, Place)>) -> Variation {
        if !yaml.is_map() {
            yaml.error("a variation is a map", "write `- text: …`");
            return Variation::default();
        }
        let metadata = yaml.with_keys(VARIATION_KEYS).get("metadata");
        for value in yaml.map("metadata").filter(|value| !METADATA_KEYS.contains(&value.name())) {
            if yaml.report.closest(value.name(), METADATA_KEYS).is_some() {
                value.warn_of_unknown_key(METADATA_KEYS, "");
            }
        }
        let when = yaml.get("condition").and_then(|condition| self.eligibility(condition, reads));
        yaml.list("buttons")
            .filter_map(|button| button.get("payload"))
            .for_each(|payload| self.check_payload(payload));
        let engine = metadata.and_then(|metadata| metadata.string_at("template"));
        let jinja = engine.as_deref() == Some("jinja");
        if let Some(text) = yaml.get("text") {
            self.check_braces(text, jinja);
        }
        let mut writer = Writer { jinja, reads };
        let extras = EXTRAS.iter().filter_map(|key| yaml.get(key));
        Variation {
            when,
            channel: yaml.string_at("channel"),
            text: writer
                .translated(yaml.get("text"), yaml.map("translation").map(|text| (text.name(), text))),
            buttons: yaml.list("buttons").map(|button| writer.button(button)).collect(),
            extras: writer.entries(extras),
            rephrase: metadata.and_then(|metadata| metadata.flag_at("rephrase")),
            rephrase_prompt: metadata.and_then(|metadata| template(metadata.get("rephrase_prompt")?)),
        }
    }

    fn eligibility(&mut self, yaml: Yaml<'a>, reads: &mut Vec<(String, Place)>) -> Option<Eligibility> {
        let mut note = |slot: &String| reads.push((slot.clone(), yaml.place()));
        if !yaml.is_list() {
            let condition = self.condition(yaml)?;
            condition.slots().iter().filter(|slot| self.project.slots.contains_key(*slot)).for_each(note);
            return Some(Eligibility::Condition(condition));
        }
        let pair = |item: Yaml<'a>| {
            let slot =
                self.slot_to_read(item.with_keys(&["type", "name", "value"]).require("name", "SLOT")?)?;
            note(&slot);
            Some((slot, item.get("value").map_or(Value::Null, Yaml::json)))
        };
        let pairs: Vec<_> = yaml.items().filter_map(pair).collect();
        (!pairs.is_empty()).then_some(Eligibility::SlotsEqual(pairs))
    }

    /// Each kind of template prints the other's way of naming a slot as it stands.
    fn check_braces(&self, text: Yaml<'_>, jinja: bool) {
        static BRACED: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(\{+) *(?:slots\.)?(\w+) *\}").expect("the pattern is valid"));
        for found in BRACED.captures_iter(text.node.scalar().unwrap_or_default()) {
            let (_, [braces, name]) = found.extract();
            let help = match (braces, jinja) {
                ("{", true) => format!("in Jinja, write `{{{{ {name} }}}}`"),
                ("{{", false) => format!("write `{{{name}}}`, or add `metadata: {{template: jinja}}`"),
                _ => continue,
            };
            if self.defined.slots.contains_key(name) {
                text.warn(format!("the slot `{name}` is not filled in here"), help);
            }
        }
    }

    /// Reads it as a turn would. What a placeholder will hold cannot be known.
    fn check_payload(&self, payload: Yaml<'_>) {
        let Some(pairs) = payload.node.scalar().and_then(|text| text.trim().strip_prefix("/SetSlots("))
        else {
            return;
        };
        // Names are checked even where Jinja in a value keeps the whole from being read.
        for name in pairs.split(',').filter_map(|pair| Some(pair.split_once('=')?.0.trim())) {
            if !self.defined.slots.contains_key(name)
                && !name.contains('{')
                && !payload.report.may_be_unread(name)
            {
                let help =
                    payload.report.suggest(name, self.defined.slots.keys(), "declare it under `slots:`");
                payload.warn(format!("this button sets the unknown slot `{name}`"), help);
            }
        }
        let commands = set_slots(&self.project, pairs);
        if commands.is_none() && !pairs.contains('{') {
            let help =
                "write `/SetSlots(a=1, b=2)`: at most ten pairs, with no comma or parenthesis in a value";
            payload.warn("this payload cannot be read, so the button sets nothing", help);
        }
        for command in commands.into_iter().flatten() {
            let Command::SetSlot { name, value } = command else { continue };
            let Some(slot) = self.project.slots.get(&name) else { continue };
            let written = python_text(&value);
            if !written.contains('{') && slot.kind.convert(&value).is_none() {
                payload.warn(
                    format!("this button's `{written}` does not fit the {} slot `{name}`", slot.kind.name()),
                    "change the value or the slot",
                );
            }
        }
    }

    /// The slots that a response reads. A flow sends it, so no action adds variables to it.
    pub fn slots_in_response(&mut self, response: &str) -> Vec<String> {
        let reads = self.response_reads.get(response).cloned().unwrap_or_default();
        let (report, mut slots) = (self.files.report, Vec::new());
        for (name, place) in reads {
            if self.defined.slots.contains_key(name.as_str()) {
                self.note_read(&name, place);
                slots.push(name);
            } else if name != "value" && !report.may_be_unread(&name) {
                let help = match name.split_once(['.', ':']) {
                    Some(_) => {
                        "a placeholder is only a slot's name; for more, use `metadata: {template: jinja}`"
                            .to_owned()
                    }
                    None => report.suggest(
                        &name,
                        self.defined.slots.keys(),
                        "declare the slot, or, unless this is Jinja, double the braces to print them",
                    ),
                };
                report.warn(place, format!("`{name}` is not a slot, so it is not filled in"), help);
            }
        }
        slots
    }
}

pub fn template(yaml: Yaml<'_>) -> Option<Template> {
    let failed = |error| {
        yaml.error(format!("this is not valid Jinja: {error}"), "check its `{{ … }}` and `{% … %}` tags")
    };
    let template = Template::compile(yaml.text()?).map_err(failed).ok()?;
    for filter in template.unknown_filters() {
        yaml.warn(
            format!("there is no filter `{filter}`, so this fails where it is used"),
            "use one of MiniJinja's filters",
        );
    }
    Some(template.with_fuel(yaml.report.template_fuel))
}

/// Compiles the strings of one variation, and notes the names that they read.
struct Writer<'r> {
    jinja: bool,
    reads: &'r mut Vec<(String, Place)>,
}

impl Writer<'_> {
    fn wording(&mut self, yaml: Yaml<'_>) -> Option<Wording> {
        let wording = if self.jinja {
            Wording::Jinja(template(yaml)?)
        } else {
            Wording::with_placeholders(yaml.text()?)
        };
        // The JSON in `/intent{"key": "value"}` looks like a placeholder, and is meant to stay.
        let is_name = |name: &String| !name.contains(['"', '\'', ' ']);
        let is_jinjas = |name: &String| {
            self.jinja && ["context", "slots", "range", "dict", "namespace"].contains(&name.as_str())
        };
        let names = wording.names().into_iter().filter(|name| is_name(name) && !is_jinjas(name));
        self.reads.extend(names.map(|name| (name, yaml.place())));
        Some(wording)
    }

    fn translated<'y>(
        &mut self,
        original: Option<Yaml<'y>>,
        translations: impl Iterator<Item = (&'y str, Yaml<'y>)>,
    ) -> Translated {
        Translated {
            original: original.and_then(|text| self.wording(text)),
            translations: translations
                .filter_map(|(language, text)| Some((language.to_owned(), self.wording(text)?)))
                .collect(),
        }
    }

    fn button(&mut self, yaml: Yaml<'_>) -> ButtonWording {
        let [title, payload] = ["title", "payload"].map(|key| {
            let translations = yaml.map("translation").filter_map(|own| Some((own.name(), own.get(key)?)));
            self.translated(yaml.get(key), translations)
        });
        // A button may hold any key, so only a near miss is pointed out.
        let is_near = |key: &Yaml<'_>| yaml.report.closest(key.name(), ["payload"]).is_some();
        if let Some(key) = yaml.entries().find(is_near).filter(|_| yaml.entry("payload").is_none()) {
            key.warn_of_unknown_key(&["payload"], "");
        }
        let extras =
            yaml.entries().filter(|value| !["title", "payload", "translation"].contains(&value.name()));
        ButtonWording { title, payload, extras: self.entries(extras) }
    }

    fn entries<'y>(&mut self, values: impl Iterator<Item = Yaml<'y>>) -> Vec<(String, Content)> {
        values.map(|value| (value.name().to_owned(), self.content(value))).collect()
    }

    fn content(&mut self, yaml: Yaml<'_>) -> Content {
        if yaml.is_map() {
            return Content::Map(self.entries(yaml.entries()));
        }
        if yaml.is_list() {
            return Content::List(yaml.items().map(|item| self.content(item)).collect());
        }
        match yaml.json() {
            Value::String(_) => self.wording(yaml).map_or(Content::Other(Value::Null), Content::Wording),
            other => Content::Other(other),
        }
    }
}
