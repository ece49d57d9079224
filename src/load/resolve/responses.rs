//! Resolves responses and their variations.

use serde_json::Value;

use super::lookup::Lookup;
use crate::load::languages::Languages;
use crate::load::yaml::{Yaml, shape};
use crate::load::{keys, lint};
use crate::project::{
    ButtonWording, Content, Eligibility, Response, Template, Translated, Variation, Wording,
};

/// Adds the responses to the project.
pub fn resolve(lookup: &mut Lookup<'_>) {
    for (name, yaml) in &lookup.defined.responses {
        let mut reads = Vec::new();
        let variations: Vec<_> = yaml.items().map(|own| variation(lookup, own, &mut reads)).collect();
        if variations.is_empty() && (yaml.is_list() || yaml.node.is_null()) {
            yaml.key().error(format!("the response `{name}` says nothing"), "add a variation: `- text: …`");
        }
        lookup.response_reads.insert(name, reads);
        lookup.project.responses.insert((*name).to_owned(), Response { variations });
    }
}

fn variation<'a>(lookup: &Lookup<'_>, yaml: Yaml<'a>, reads: &mut Vec<(String, Yaml<'a>)>) -> Variation {
    if !yaml.is_map() {
        yaml.error("a variation is a map", "write `- text: …`");
        return Variation::default();
    }
    let metadata = yaml.with_table(keys::VARIATION).at("metadata");
    let when = eligibility(lookup, yaml.at("condition"), reads);
    let jinja = metadata.at("template").text() == Some("jinja");
    lint::variation(&lookup.project, yaml, jinja);
    let mut compiler = WordingCompiler { jinja, languages: &lookup.languages, reads };
    Variation {
        when,
        channel: yaml.string_at("channel"),
        text: compiler.translated(yaml, "text", Some),
        buttons: yaml.list("buttons").map(|button| compiler.button(button)).collect(),
        extras: compiler.entries(shape::names(keys::EXTRAS).into_iter().filter_map(|key| yaml.get(key))),
        rephrase: metadata.flag_at("rephrase"),
        rephrase_prompt: template(metadata.at("rephrase_prompt")),
    }
}

fn eligibility<'a>(
    lookup: &Lookup<'_>,
    yaml: Yaml<'a>,
    reads: &mut Vec<(String, Yaml<'a>)>,
) -> Option<Eligibility> {
    let mut note = |slot: &String| reads.push((slot.clone(), yaml));
    if !yaml.is_list() {
        let condition = lookup.condition(yaml)?;
        condition.slots().iter().filter(|slot| lookup.project.slots.contains_key(*slot)).for_each(note);
        return Some(Eligibility::Condition(condition));
    }
    let pair = |item: Yaml<'_>| {
        let slot =
            lookup.slot_to_read(item.with_keys(&["type", "name", "value"]).require("name", "SLOT")?)?;
        note(&slot);
        Some((slot, item.at("value").json()))
    };
    let pairs: Vec<_> = yaml.items().filter_map(pair).collect();
    (!pairs.is_empty()).then_some(Eligibility::SlotsEqual(pairs))
}

/// The slots that a response reads. A flow sends it, so no action adds variables to it.
pub fn slots_in_response<'l>(lookup: &'l Lookup<'_>, response: &str) -> Vec<&'l String> {
    let (known, mut slots) = (&lookup.project.slots, Vec::new());
    for (name, at) in lookup.response_reads.get(response).into_iter().flatten() {
        if known.contains_key(name) {
            lookup.note_read(name, *at);
            slots.push(name);
        } else if !["value", "expected"].contains(&name.as_str())
            && !at.is_built_in()
            && !at.report.may_be_unread(name)
        {
            let help = if name.contains(['.', ':']) {
                "a placeholder is only a slot's name; for more, use `metadata: {template: jinja}`".to_owned()
            } else {
                let help = "declare the slot, or, unless this is Jinja, double the braces to print them";
                at.report.suggest(name, known.keys(), help)
            };
            at.warn(format!("`{name}` is not a slot, so it is not filled in"), help);
        }
    }
    slots
}

pub fn template(yaml: Yaml<'_>) -> Option<Template> {
    compile_template(yaml, yaml.text()?)
}

pub fn compile_template(yaml: Yaml<'_>, source: &str) -> Option<Template> {
    let failed = |error| {
        yaml.error(format!("this is not valid Jinja: {error}"), "check its `{{ … }}` and `{% … %}` tags")
    };
    let template = Template::compile(source).map_err(failed).ok()?;
    for filter in template.unknown_filters() {
        let message = format!("there is no filter `{filter}`, so this fails where it is used");
        yaml.warn(message, "use one of MiniJinja's filters");
    }
    Some(template.with_fuel(yaml.report.options.template_fuel))
}

/// Compiles the strings of one variation, and notes the names that they read.
struct WordingCompiler<'r, 'a> {
    jinja: bool,
    languages: &'r Languages<'r>,
    reads: &'r mut Vec<(String, Yaml<'a>)>,
}

impl<'a> WordingCompiler<'_, 'a> {
    fn wording(&mut self, yaml: Yaml<'a>) -> Option<Wording> {
        let wording = if self.jinja {
            Wording::Jinja(template(yaml)?)
        } else {
            Wording::with_placeholders(yaml.text()?)
        };
        // The JSON in `/intent{"key": "value"}` looks like a placeholder, and is meant to stay.
        let is_name = |name: &String| !name.contains(['"', '\'', ' ']);
        let is_jinjas = |name: &String| {
            self.jinja && ["context", "slots", "shown", "range", "dict", "namespace"].contains(&name.as_str())
        };
        let names = wording.names().into_iter().filter(|name| is_name(name) && !is_jinjas(name));
        self.reads.extend(names.map(|name| (name, yaml)));
        Some(wording)
    }

    /// The text under `key`. `text_in` finds it within one language's translation.
    fn translated(
        &mut self,
        owner: Yaml<'a>,
        key: &str,
        text_in: impl Fn(Yaml<'a>) -> Option<Yaml<'a>>,
    ) -> Translated {
        let original = self.wording(owner.at(key));
        let languages = self.languages;
        Translated {
            original,
            translations: languages.translations(owner, |own| self.wording(text_in(own)?)),
        }
    }

    fn button(&mut self, yaml: Yaml<'a>) -> ButtonWording {
        let [title, payload] = ["title", "payload"].map(|key| self.translated(yaml, key, |own| own.get(key)));
        let extras = yaml.entries().filter(|value| !shape::names(keys::BUTTON).contains(&value.name()));
        ButtonWording { title, payload, extras: self.entries(extras) }
    }

    fn entries(&mut self, values: impl Iterator<Item = Yaml<'a>>) -> Vec<(String, Content)> {
        values.map(|value| (value.name().to_owned(), self.content(value))).collect()
    }

    fn content(&mut self, yaml: Yaml<'a>) -> Content {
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
