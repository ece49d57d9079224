//! Has the built-in responses, and the `language` slot, follow the project's languages.

use indexmap::IndexSet;

use super::lookup::Lookup;
use super::responses::template;
use crate::load::builtin;
use crate::load::report::Reporter;
use crate::load::yaml::{Yaml, parse};
use crate::project::language::{self, Translations};
use crate::project::{Choices, ListedChoice, Translated, Variation, Wording};
use crate::values::Kind;

/// Only the files of the project's languages are read. The responses that it has replaced are left alone.
pub fn translate_built_in_responses(lookup: &mut Lookup<'_>, report: &Reporter) {
    // First, so that they are found ahead of baton's.
    add_projects_translations(lookup);
    let bases =
        IndexSet::<_>::from_iter(lookup.languages.codes().map(|it| language::base(it).to_lowercase()));
    for (index, code) in bases.iter().enumerate() {
        let Some(file) = builtin::translation(code).and_then(|text| parse(None, text, report)) else {
            continue;
        };
        for written in Yaml::new(&file, report).entries() {
            let (name, texts) = (written.name(), written.one_or_more());
            let is_built_in = lookup.defined.responses.get(name).is_some_and(|it| it.is_built_in());
            let Some(response) = lookup.project.responses.get_mut(name).filter(|_| is_built_in) else {
                continue;
            };
            // A stored version has its own English, whose variations may be other ones.
            if response.variations.len() == texts.len() {
                for (variation, text) in response.variations.iter_mut().zip(texts) {
                    translate_variation(variation, text, code, index == 0);
                }
            }
        }
    }
}

fn add_projects_translations(lookup: &mut Lookup<'_>) {
    for (name, written) in &lookup.defined.added_translations {
        let variations = &mut lookup.project.responses[*name].variations;
        if written.items().count() != variations.len() {
            let message =
                format!("the built-in `{name}` has another number of variations: {}", variations.len());
            written.key().warn(message, "give one `- translation:` for each, in the same order");
        }
        for (Variation { text, .. }, own) in variations.iter_mut().zip(written.items()) {
            text.translations = lookup.languages.translations(own, |at| written_like(text, at));
        }
    }
}

/// It is Jinja if the original is.
fn written_like(text: &Translated, at: Yaml<'_>) -> Option<Wording> {
    match text.original {
        Some(Wording::Jinja(_)) => template(at).map(Wording::Jinja),
        _ => at.text().map(Wording::with_placeholders),
    }
}

fn translate_variation(variation: &mut Variation, written: Yaml<'_>, code: &str, is_own: bool) {
    let add = |text: &mut Translated, at: Yaml<'_>| {
        match written_like(text, at) {
            // A language with no translation then gets the project's own, as in the project's responses.
            Some(wording) if is_own => {
                text.original.replace(wording).into_iter().for_each(|it| text.translations.add("en", it))
            }
            Some(wording) => text.translations.add(code, wording),
            None => {}
        }
    };
    add(&mut variation.text, written.get("text").unwrap_or(written));
    for (button, title) in variation.buttons.iter_mut().zip(written.list("buttons")) {
        add(&mut button.title, title);
    }
}

/// With several languages, those are the only values that a user or a model can give the slot.
pub fn set_up_language_slot(lookup: &mut Lookup<'_>) {
    let languages = &lookup.languages;
    let Some(slot) = lookup.project.slots.get_mut("language") else { return };
    let has_several = !languages.additional.is_empty();
    if slot.built_in && (has_several || languages.own.is_some()) {
        slot.initial_value = languages.own_code().into();
    }
    if has_several && slot.kind.is_text() && slot.choices.is_none() {
        let choice = |code: &str| ListedChoice {
            value: code.into(),
            title: String::new(),
            translations: Translations::default(),
        };
        slot.choices = Some(Choices::Listed(languages.codes().map(choice).collect()));
    } else if has_several {
        let listed = match (&slot.choices, &slot.kind) {
            (Some(Choices::Listed(listed)), _) => Vec::from_iter(listed.iter().map(|it| &it.value)),
            (None, Kind::Categorical(values)) => Vec::from_iter(values),
            _ => Vec::new(),
        };
        let is_declared = |code: &str| languages.codes().any(|own| language::is_same(own, code));
        if let Some(stray) = listed.into_iter().find(|value| !value.as_str().is_some_and(is_declared)) {
            let message = format!(
                "the slot `language` picks translations, and {stray} is not a language of the project"
            );
            lookup.defined.slots["language"]
                .key()
                .warn(message, "use the codes in config.yml, or rename the slot");
        }
    }
}
