use std::collections::BTreeSet;

use serde_json::{Value, json};
use strum::VariantArray;

use super::RasaVersion;
use crate::project::{Filling, Pattern, Project, Scope, SlotValues, Translated, Version, Wording};

#[test]
fn the_built_in_flows_are_the_variants_of_pattern() {
    let latest: RasaVersion = "3.16".parse().unwrap();
    let files: Vec<Value> =
        latest.built_in_files().map(|text| serde_saphyr::from_str(text).unwrap()).collect();
    let on_disk = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/load/builtin")).unwrap();
    assert_eq!(files.len(), on_disk.count(), "the latest version must use every file");

    let ids = files.iter().flat_map(|file| file["flows"].as_object().unwrap().keys());
    let variants: BTreeSet<_> = Pattern::VARIANTS.iter().map(|pattern| pattern.id()).collect();
    assert_eq!(ids.map(String::as_str).collect::<BTreeSet<_>>(), variants);
}

#[test]
fn a_stored_version_loads_as_the_project_that_it_was_taken_from() {
    let root = tempfile::tempdir().unwrap();
    crate::demo::unpack(root.path()).unwrap();
    let options = super::Options { rasa_version: "3.15".parse().ok(), ..Default::default() };
    let project = super::load(root.path(), &options).project.unwrap();
    let version = Version { id: project.version.id.clone(), files: project.version.files.clone() };
    let stored = super::load_version(version, &project, &Default::default()).unwrap();
    let shown = |project: &Project| {
        let flows = Vec::from_iter(project.flows.values().map(|flow| (&flow.id, flow.fingerprint)));
        format!("{flows:?} {:?} {:?} {:?}", project.agents, project.mcp_servers, project.domain)
    };
    assert_eq!(shown(&stored), shown(&project));
    assert_eq!(stored.settings.rasa_minor, 15);
}

fn with_config(config: &str) -> Project {
    let root = tempfile::tempdir().unwrap();
    std::fs::write(root.path().join("config.yml"), config).unwrap();
    std::fs::write(root.path().join("domain.yml"), "responses: {}").unwrap();
    super::load(root.path(), &Default::default()).project.unwrap()
}

/// Each response's name, with each of its texts and buttons' titles.
fn texts(project: &Project) -> impl Iterator<Item = (&String, &Translated)> {
    project.responses.iter().flat_map(|(name, response)| {
        let titled = response.variations.iter().map(|it| (&it.text, it.buttons.iter().map(|it| &it.title)));
        titled.flat_map(|(text, titles)| titles.chain([text])).map(move |text| (name, text))
    })
}

#[test]
fn each_language_translates_every_built_in_text_with_the_same_variables() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/load/translations")).unwrap();
    let stem = |file: std::fs::DirEntry| file.path().file_stem().unwrap().to_str().unwrap().to_owned();
    let codes = BTreeSet::from_iter(files.map(|file| stem(file.unwrap())));
    assert_eq!(Vec::from_iter(&codes), ["de", "es", "fr", "it", "nl", "pt"]);
    // The names that a template compares with, which are the cases that it tells apart.
    let cases = |wording: &Wording| {
        let Wording::Jinja(template) = wording else { return BTreeSet::new() };
        assert_eq!(template.unknown_filters(), BTreeSet::new());
        BTreeSet::from_iter(
            regex::regex!(r#"== "\w+""#).find_iter(template.source()).map(|it| it.as_str().to_owned()),
        )
    };
    for code in &codes {
        let project = with_config(&format!("additional_languages: [{code}]"));
        let file: Value = serde_saphyr::from_str(super::builtin::translation(code).unwrap()).unwrap();
        assert!(file.as_object().unwrap().keys().eq(project.responses.keys()), "{code} has other names");
        for (name, text) in texts(&project) {
            let english = text.original.as_ref().unwrap();
            let own = text.translations.get(Some(code)).unwrap_or_else(|| panic!("{code} lacks {name}"));
            assert_eq!(own.variables(), english.variables(), "{name} in {code}");
            assert_eq!(cases(own), cases(english), "{name} in {code}");
            assert_eq!(text.translations.values().count(), 1, "only the project's languages are loaded");
        }
    }
}

/// Variables that between them take every branch of the built-in templates.
fn every_filling() -> Vec<Value> {
    let mut all = vec![
        json!({"earlier": "A", "options": "B", "sources": ["a.md"]}),
        json!({"is_verbatim": true, "sources": ["a.md", "b.md"]}),
        json!({"already_sent": true, "problem": "too_long", "expected": null, "corrected_slots": {}}),
        json!({"choices": "A", "type": "choice"}),
        json!({"choices": "A", "type": "choice", "format": "list", "counted": "items", "minimum": "1"}),
        json!({"type": "any", "format": "text", "counted": "characters", "minimum": "1", "maximum": "9"}),
    ];
    all.extend(["uri", "date-time", "list"].map(|format| json!({"type": "any", "format": format})));
    let kinds = ["choice", "bool", "float", "integer", "money", "date", "time", "phone", "email"];
    all.extend(kinds.map(|kind| json!({"type": kind})));
    for kind in ["float", "time"] {
        all.push(json!({"type": kind, "problem": "too_low", "minimum": "1"}));
        all.push(json!({"type": kind, "problem": "too_high", "maximum": "9"}));
    }
    let problems = ["impossible", "not_whole", "too_precise", "too_long", "other_currency"];
    all.extend(problems.map(|problem| json!({"problem": problem})));
    all
}

#[test]
fn every_branch_of_every_translation_is_spaced_as_a_sentence() {
    let project = with_config("additional_languages: [de, es, fr, it, nl, pt]");
    let slots = SlotValues { declared: &project.slots, set: &Default::default() };
    let usual = json!({
        "value": "V", "expected": "E", "options": "O", "currency": "EUR", "type": "bool", "sources": ["a.md"],
        "server": "S", "message": "M", "url": "U", "field": "F", "request": "R", "first": "N", "next": "N",
        "previous_flow_name": "N", "canceled_name": "N", "interrupted_flow_options": "N",
        "clarification_options": "N", "info": {"max_characters": 9}, "corrected_slots": {"a": true, "b": "B"},
    });
    for own in every_filling() {
        let mut variables = usual.as_object().unwrap().clone();
        variables.extend(own.as_object().unwrap().clone());
        let scope = Scope { slots, context: &variables };
        let filling =
            Filling { scope, variables: &variables, locale: Default::default(), is_read: true, masked: &[] };
        for (name, response) in &project.responses {
            for (variation, code) in
                response.variations.iter().flat_map(|it| project.languages().map(move |code| (it, code)))
            {
                let text = variation.render(filling, Some(code)).unwrap().text.unwrap();
                let is_tidy = !regex::regex!(r"^\s|\s$|  | [.,)]|\( |[{}]|[.,:;]\p{Lu}|^$").is_match(&text);
                assert!(is_tidy, "{name} in {code}, with {own}: {text:?}");
            }
        }
    }
}

#[test]
fn a_stored_version_keeps_its_own_languages() {
    let project = with_config("{language: de, additional_languages: [fr]}");
    let version = Version { id: project.version.id.clone(), files: project.version.files.clone() };
    let stored = super::load_version(version, &with_config("language: it"), &Default::default()).unwrap();
    assert_eq!(Vec::from_iter(stored.languages()), ["de", "fr"]);
    assert!(texts(&stored).all(|(_, text)| text.translations.get(Some("fr")).is_some()));
}

#[test]
fn a_stored_version_has_the_current_documents() {
    let root = tempfile::tempdir().unwrap();
    std::fs::create_dir(root.path().join("docs")).unwrap();
    std::fs::write(root.path().join("docs/fees.md"), "There is no fee.").unwrap();
    let flows = "flows: {pattern_search: {description: Search., steps: [action: action_trigger_search]}}";
    std::fs::write(root.path().join("domain.yml"), flows).unwrap();
    let project = super::load(root.path(), &Default::default()).project.unwrap();
    let version = Version { id: project.version.id.clone(), files: project.version.files.clone() };
    let stored = super::load_version(version, &project, &Default::default()).unwrap();
    assert_eq!(Vec::from_iter(stored.settings.search.documents.iter().map(|it| &it.path)), ["docs/fees.md"]);
}
