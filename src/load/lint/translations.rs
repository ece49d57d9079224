//! Finds what is not translated, and translations that would not work.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use strum::VariantArray;

use super::translatable::{self, TextKind, Translatable};
use crate::load::builtin;
use crate::load::languages::{Declared, Languages};
use crate::load::yaml::{ByName, Yaml};
use crate::project::{Project, Template, Wording, language};

/// In characters, for a list of names.
const LINE_WIDTH: usize = 100;

/// The definitions that hold texts, as they are written.
pub struct WrittenTexts<'w, 'a> {
    pub responses: &'w ByName<'a>,
    pub added_translations: &'w ByName<'a>,
    pub slots: &'w ByName<'a>,
    pub flows: &'w ByName<'a>,
}

pub fn translations(project: &Project, languages: &Languages<'_>, written: WrittenTexts<'_, '_>) {
    let WrittenTexts { responses, added_translations, slots, flows } = written;
    let mut texts = translatable::of_responses(project, responses);
    texts.extend(translatable::of_built_in_responses(added_translations, responses));
    texts.extend(translatable::of_choices(slots));
    texts.extend(translatable::of_flows(project, flows));
    check_declared(languages, &texts);
    texts.iter().filter(|text| !text.translations.is_empty()).for_each(check_placeholders);
    // Another region of the project's own language can make do with the originals.
    let own = language::base(languages.own_code());
    for declared in
        languages.additional.iter().filter(|(code, _)| !language::is_same(language::base(code), own))
    {
        TextKind::VARIANTS.iter().for_each(|kind| list_missing(*declared, *kind, &texts));
    }
    for declared in languages.own.iter().chain(&languages.additional) {
        check_support(project, *declared, responses);
    }
}

fn serves(translation: Yaml<'_>, code: &str) -> bool {
    language::fallbacks(code).any(|own| language::is_same(own, translation.name()))
}

/// One warning for each code, at its first translation.
fn check_declared(languages: &Languages<'_>, texts: &[Translatable<'_>]) {
    let mut seen = BTreeSet::new();
    for (key, _) in texts.iter().flat_map(|text| &text.translations) {
        if seen.insert(key.name()) && !languages.codes().any(|code| serves(*key, code)) {
            let name = key.name();
            let is_meant = |code: &&str| language::is_same(language::base(code), language::base(name));
            let help = match languages.codes().find(is_meant) {
                _ if language::locale(name).is_none() => "use a code from config.yml".to_owned(),
                Some(code) => {
                    format!("write `{code}`, or add `{name}` to `additional_languages` in config.yml")
                }
                None => "add it to `additional_languages` in config.yml".to_owned(),
            };
            key.key().warn(
                format!("there are translations for `{name}`, which is not a language of the project"),
                help,
            );
        }
    }
}

fn check_placeholders(text: &Translatable<'_>) {
    let variables = |source: &str| match text.kind {
        TextKind::Choice | TextKind::FlowName => None,
        _ if text.is_jinja => Some(Wording::Jinja(Template::compile(source).ok()?).variables()),
        _ => Some(Wording::with_placeholders(source).variables()),
    };
    let Some(original) = variables(text.original).filter(|_| !text.original.is_empty()) else { return };
    for (key, at) in &text.translations {
        let Some(own) = at.node.scalar().and_then(variables).filter(|own| *own != original) else { continue };
        let differences = [("lacks", &original - &own), ("adds", &own - &original)];
        let told = differences.into_iter().filter(|(_, names)| !names.is_empty());
        let told = told.map(|(verb, names)| format!("{verb} `{}`", Vec::from_iter(names).join("`, `")));
        let message = format!("the `{}` translation {}", key.name(), Vec::from_iter(told).join(" and "));
        at.warn(message, "use the same placeholders as the original, and do not translate their names");
    }
}

/// One warning for the language and the kind of text, which names them all, file by file.
fn list_missing((code, at): Declared<'_>, kind: TextKind, texts: &[Translatable<'_>]) {
    let mut files = IndexMap::<String, IndexSet<&str>>::new();
    for text in texts.iter().filter(|text| text.kind == kind && text.is_needed) {
        if !text.translations.iter().any(|(key, _)| serves(*key, code)) {
            files.entry(at.report.path(text.at.key().location())).or_default().insert(text.owner);
        }
    }
    let count: usize = files.values().map(IndexSet::len).sum();
    let (part, owner, place, shape) = match kind {
        TextKind::Response => ("", "response", "variation", "TEXT"),
        TextKind::Confirmation => ("", "tool confirmation", "variation", "TEXT"),
        TextKind::Button => ("the buttons of ", "response", "button", "{title: TEXT}"),
        TextKind::Choice => ("the choices of ", "slot", "choice", "{title: TEXT}"),
        TextKind::FlowName => ("", "flow name", "flow", "{name: TEXT}"),
    };
    if count > 0 {
        let plural = if count == 1 { "" } else { "s" };
        let lines = files.iter().map(|(path, names)| wrapped(&format!("{path}:"), names.iter().copied()));
        let help = format!(
            "give each {place} `translation: {{{code}: {shape}}}`\n{}",
            Vec::from_iter(lines).join("\n")
        );
        at.warn(format!("`{code}` has no translation for {part}{count} {owner}{plural}"), help);
    }
}

/// What baton itself lacks for the language.
fn check_support(project: &Project, (code, at): Declared<'_>, responses: &ByName<'_>) {
    let Some(locale) = language::locale(code).filter(|_| !language::is_english(code)) else { return };
    let lacks_it = |name: &&str| {
        project.responses[*name].variations.iter().any(|it| it.text.translations.get(Some(code)).is_none())
    };
    let built_in = responses.iter().filter(|(_, it)| it.is_built_in()).map(|(name, _)| *name);
    let unwritten = Vec::from_iter(built_in.filter(lacks_it));
    if builtin::translation(language::base(code)).is_none() && !unwritten.is_empty() {
        let help =
            format!("translate each under `responses:`, as in `NAME: [translation: {{{code}: TEXT}}]`");
        let message =
            format!("baton has no replies of its own in `{code}`, so they are said in another language");
        at.warn(message, format!("{help}\n{}", wrapped("built in:", unwritten.into_iter())));
    }
    if !locale.is_read() {
        let message = format!("baton has no words for `{code}`, so it cannot read a yes or a no in it");
        at.warn(message, "give questions buttons, or have a model understand the messages");
    }
}

fn wrapped<'n>(heading: &str, names: impl Iterator<Item = &'n str>) -> String {
    let (mut text, mut width) = (heading.to_owned(), heading.len());
    for name in names {
        if width + name.len() >= LINE_WIDTH {
            text += "\n ";
            width = 1;
        }
        text.extend(" ".chars().chain(name.chars().filter(|c| !c.is_control())));
        width += name.len() + 1;
    }
    text
}
