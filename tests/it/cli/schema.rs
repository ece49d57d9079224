//! `baton schema`: what it accepts, what it rejects, and that it knows the keys that the loader knows.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::Baton;

async fn schema() -> Value {
    serde_json::from_str(&Baton::project(&[]).output(&["schema"]).await.stdout).unwrap()
}

fn yaml(text: &str) -> Value {
    serde_saphyr::from_str(text).unwrap()
}

#[tokio::test]
async fn it_accepts_ace_the_starter_and_the_built_in_patterns() {
    let schema = schema().await;
    assert!(jsonschema::draft7::meta::is_valid(&schema));
    let validator = jsonschema::validator_for(&schema).unwrap();
    for folder in ["flows", "src/cli/starter/flows", "src/load/builtin"] {
        for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
            let path = entry.unwrap().path();
            let file = yaml(&std::fs::read_to_string(&path).unwrap());
            let errors: Vec<_> = validator.iter_errors(&file).map(|error| error.to_string()).collect();
            assert!(errors.is_empty(), "{}: {errors:?}", path.display());
        }
    }
}

#[tokio::test]
async fn it_rejects_typical_slips() {
    let validator = jsonschema::validator_for(&schema().await).unwrap();
    let step = |step: &str| format!("flows: {{f: {{description: F., steps: [{step}]}}}}");
    let branches = |list: &str| step(&format!("{{noop: true, next: [{list}]}}"));
    for (right, wrong) in [
        (step("{collect: a}"), step("{colect: a}")),
        (step("{action: a}"), step("{action: a, collect: b}")),
        (step("{link: a}"), step("{link: a, next: END}")),
        (step("{collect: a, ask_before_filling: true}"), step("{action: a, ask_before_filling: true}")),
        (step("{collect: a, ask_before_filling: true}"), step("{collect: a, ask_before_filling: 'yes'}")),
        (step("{call: a, on_error: END}"), step("{collect: a, on_error: END}")),
        (step("{collect: a, rejections: [{if: b, utter: c}]}"), step("{collect: a, rejections: [{if: b}]}")),
        (branches("{if: a, then: END}, {else: b}"), branches("{if: a, then: END}")),
        (branches("{if: a, then: END}, {else: b}"), branches("{if: a, next: END}, {else: b}")),
        (branches("{else: [{action: a, next: END}]}"), branches("{else: [{acton: a, next: END}]}")),
        ("flows: {pattern_f: {steps: [{link: a}]}}".into(), "flows: {f: {steps: [{link: a}]}}".into()),
        ("flows: {}".into(), "flow: {}".into()),
        ("slots: {a: {type: text}}".into(), "slots: {a: {type: string}}".into()),
        ("responses: {a: [{text: b}]}".into(), "responses: {a: {text: b}}".into()),
        ("responses: {a: [{text: '{b}'}]}".into(), "responses: {a: [{text: {b}}]}".into()),
    ] {
        assert!(validator.is_valid(&yaml(&right)), "{right}");
        assert!(!validator.is_valid(&yaml(&wrong)), "{wrong}");
    }
}

#[tokio::test]
async fn it_has_a_part_for_config_yml() {
    let part = json!({"definitions": schema().await["definitions"], "$ref": "#/definitions/config"});
    let validator = jsonschema::validator_for(&part).unwrap();
    assert!(
        validator.is_valid(&yaml("{language: en, additional_languages: [de, pt-BR], recipe: default.v1}"))
    );
    for wrong in ["language: [en, de]", "additional_languages: [{de: true}]", "aditional_languages: [de]"] {
        assert!(!validator.is_valid(&yaml(wrong)), "{wrong}");
    }
}

/// Given a key like no other, the loader lists all that it knows in that place.
#[tokio::test]
async fn its_keys_are_the_loaders() {
    let step = |step: Value| json!({"flows": {"f": {"description": "F.", "steps": [step]}}});
    let tool = |mapping: Value| step(json!({"call": "t", "mcp_server": "s", "mapping": mapping}));
    let slot = |slot: Value| json!({"slots": {"a": slot}});
    let odd = json!({"qqqqqqqq": 1});
    let with = |key: &str, value: Value| json!({key: value, "qqqqqqqq": 1});
    let kindless =
        Baton::project(&[("flows/f.yml", &step(odd.clone()).to_string())]).output(&["check"]).await.stdout;
    let kinds = kindless.lines().find_map(|line| line.split_once("give it one of: ")).unwrap().1.split(", ");
    let places = [
        ("", vec![with("slots", json!({}))]),
        ("flow", vec![json!({"flows": {"f": odd}})]),
        (
            "flow/properties/translation/additionalProperties",
            vec![json!({"flows": {"f": {"translation": {"de": odd}}}})],
        ),
        ("trigger", vec![json!({"flows": {"f": {"nlu_trigger": [odd]}}})]),
        ("trigger/properties/intent", vec![json!({"flows": {"f": {"nlu_trigger": [{"intent": odd}]}}})]),
        ("step", kinds.map(|kind| step(with(kind, json!("a")))).collect()),
        ("branch", vec![step(json!({"noop": true, "next": [with("then", json!("END"))]}))]),
        ("else", vec![step(json!({"noop": true, "next": [with("else", json!("END"))]}))]),
        ("rejections/items", vec![step(json!({"collect": "a", "rejections": [odd]}))]),
        ("tool_mapping", vec![tool(odd.clone())]),
        ("tool_mapping/properties/input/items", vec![tool(json!({"input": [odd]}))]),
        ("tool_mapping/properties/output/items", vec![tool(json!({"output": [odd]}))]),
        ("slot", vec![slot(odd.clone())]),
        ("slot/properties/validation", vec![slot(json!({"validation": odd}))]),
        ("slot_mapping", vec![slot(json!({"mappings": [odd]}))]),
        (
            "slot_mapping/properties/conditions/items",
            vec![slot(json!({"mappings": [{"type": "from_llm", "conditions": [odd]}]}))],
        ),
        ("variation", vec![json!({"responses": {"a": [odd]}})]),
        ("action_options", vec![json!({"actions": [{"a": odd}]})]),
        ("session_config", vec![json!({"session_config": odd})]),
    ];
    let schema = schema().await;
    for (place, files) in places {
        let mut known = BTreeSet::new();
        for file in files {
            let project = Baton::project(&[("flows/f.yml", &file.to_string())]);
            let report = project.output(&["check"]).await.stdout;
            let lists = report.lines().filter_map(|line| Some(line.split_once("or use one of: ")?.1));
            known.extend(lists.flat_map(|keys| keys.split(", ")).map(str::to_owned));
        }
        let part =
            if place.is_empty() { Some(&schema) } else { schema.pointer(&format!("/definitions/{place}")) };
        let described: BTreeSet<_> =
            part.unwrap()["properties"].as_object().unwrap().keys().cloned().collect();
        assert_eq!(described, known, "in `{place}`");
    }
}
