//! A case's project files, read by the real loader.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};
use regex::Regex;
use serde_json::{Value, json};

use super::format::{FileEdit, RuleCase};
use crate::load;
use crate::project::Project;

const SHARED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/tests/projects");

#[derive(Clone, Default)]
pub struct CaseProject {
    files: BTreeMap<String, String>,
    options: load::Options,
}

impl CaseProject {
    pub fn new(layers: &[&RuleCase]) -> Result<Self> {
        let Self { mut files, mut options } = Self::default();
        options.unset_is_error = true;
        for (index, layer) in layers.iter().enumerate() {
            for name in &layer.include {
                let path = Path::new(SHARED).join(format!("{name}.yml"));
                let text = std::fs::read_to_string(&path).with_context(|| path.display().to_string())?;
                files.insert(format!("flows/{name}.yml"), text);
            }
            files.extend(layer.project.clone().map(|text| (format!("flows/inline_{index}.yml"), text)));
            options.variables.extend(layer.variables.clone());
            if let Some(version) = &layer.rasa_version {
                options.rasa_version = Some(version.parse().map_err(|error| anyhow!("{error}"))?);
            }
        }
        let placeholders = placeholder_responses(&files.values().cloned().collect::<Vec<_>>().join("\n"));
        files.insert("flows/placeholders.yml".into(), json!({"responses": placeholders}).to_string());
        files.extend(layers.iter().flat_map(|layer| layer.files.clone()));
        Ok(Self { files, options })
    }

    pub fn edit(&mut self, FileEdit { file, replace, with }: &FileEdit) -> Result<()> {
        let text = self.files.get_mut(file).with_context(|| format!("the project has no {file}"))?;
        ensure!(text.contains(replace), "{file} has no {replace:?}");
        *text = text.replace(replace, with);
        Ok(())
    }

    /// Adds the flow `judge`, which says `true` or `false` for each condition in turn.
    pub fn add_judge(&mut self, conditions: &[&String]) {
        let steps = conditions.iter().enumerate().map(|(index, condition)| {
            let next = if index + 1 == conditions.len() { "END".into() } else { format!("s{}", index + 1) };
            let say = |response| json!([{"action": response, "next": next}]);
            let branches =
                json!([{"if": condition, "then": say("utter_true")}, {"else": say("utter_false")}]);
            json!({"id": format!("s{index}"), "noop": true, "next": branches})
        });
        let flow = json!({
            "description": "Judge.",
            "nlu_trigger": [{"intent": "judge"}],
            "run_pattern_completed": false,
            "steps": steps.collect::<Value>(),
        });
        let responses = json!({"utter_true": [{"text": "true"}], "utter_false": [{"text": "false"}]});
        let file = json!({"flows": {"judge": flow}, "responses": responses});
        self.files.insert("flows/judge.yml".into(), format!("{file:#}"));
    }

    pub fn load(&self) -> Result<Project> {
        let root = tempfile::tempdir()?;
        for (path, text) in &self.files {
            let path = root.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap_or(root.path()))?;
            std::fs::write(path, text)?;
        }
        let load::Loaded { project, diagnostics, .. } = load::load(root.path(), &self.options);
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).map(ToString::to_string);
        project.with_context(|| format!("the project does not load:\n{}", Vec::from_iter(errors).join("\n")))
    }
}

/// Each response that the text names or asks with, and does not define, with its name as its text.
fn placeholder_responses(text: &str) -> Value {
    static NAMED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\butter_\w+|collect: (\w+)").unwrap());
    let names = NAMED.captures_iter(text).filter_map(|found| match found.get(1).map(|slot| slot.as_str()) {
        Some(slot) if text.contains(&format!("action_ask_{slot}")) => None,
        Some(slot) => Some(format!("utter_ask_{slot}")),
        None => Some(found[0].to_owned()),
    });
    let undefined = names.filter(|name| !text.contains(&format!("{name}:")));
    undefined.map(|name| (name.clone(), json!([{"text": name}]))).collect()
}
