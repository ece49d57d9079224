//! The keys of a file of cases.

use std::path::Path;

use anyhow::{Result, ensure};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;
use serde_saphyr::Spanned;

use crate::project::Object;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseFile {
    #[serde(default)]
    pub every_case: RuleCase,
    pub cases: IndexMap<String, RuleCase>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RuleCase {
    pub include: Vec<String>,
    /// Text and not a map, so that the loader sees each scalar as it is spelt.
    pub project: Option<String>,
    pub files: IndexMap<String, String>,
    pub variables: IndexMap<String, String>,
    pub rasa_version: Option<String>,
    pub max_steps: Option<u32>,
    pub no_model: bool,
    pub actions: IndexMap<String, Value>,
    pub tools: IndexMap<String, ScriptedTool>,
    pub steps: Vec<Spanned<CaseStep>>,
    pub variants: IndexMap<String, RuleCase>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct CaseStep {
    pub wait: Option<String>,
    pub edit: Option<FileEdit>,
    pub operator: Option<Value>,
    pub user: Option<ScriptedText>,
    pub metadata: Object,
    pub stale: bool,
    pub channel: Option<String>,
    pub times: Option<usize>,
    pub model: Option<ScriptedText>,
    pub actions: IndexMap<String, Value>,
    pub tools: IndexMap<String, ScriptedTool>,
    pub agent_model: Vec<ScriptedRound>,
    pub agent: Option<ScriptedAgent>,
    pub holds: Vec<String>,
    pub does_not_hold: Vec<String>,
    pub each: Vec<Spanned<CaseStep>>,
    /// Any other key is a path into the step's report, where a misspelt one finds nothing and fails.
    #[serde(flatten)]
    pub expected: Object,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FileEdit {
    pub file: String,
    pub replace: String,
    pub with: String,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected text (quote a number), lines, or `repeat` and `times`"
)]
pub enum ScriptedText {
    Whole(String),
    Lines(Vec<String>),
    Repeated { repeat: String, times: usize },
}

/// What an MCP tool returns.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScriptedTool {
    pub text: Option<String>,
    pub data: Option<Value>,
    #[serde(default)]
    pub is_error: bool,
    #[serde(default)]
    pub too_large: bool,
    /// It asks this in place of returning.
    pub asks: Option<String>,
    /// The schema of each field of the form that it asks with.
    pub fields: Option<Value>,
}

/// One reply of an MCP agent's model.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScriptedRound {
    pub says: String,
    pub calls: Option<String>,
    pub with: Object,
}

/// One reply of an A2A agent. It completes its task unless it asks.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScriptedAgent {
    pub says: Option<String>,
    pub asks: Option<String>,
    pub data: Option<Value>,
}

impl CaseFile {
    pub fn read(path: &Path) -> Result<Self> {
        let options = serde_saphyr::options! { strict_booleans: true };
        let file: Self = serde_saphyr::from_str_with_options(&std::fs::read_to_string(path)?, options)?;
        ensure!(!file.cases.is_empty(), "it has no cases");
        ensure!(file.every_case.variants.is_empty(), "`every_case` cannot have variants");
        Ok(file)
    }
}

impl CaseStep {
    pub fn expects_something(&self) -> bool {
        !(self.expected.is_empty() && self.holds.is_empty() && self.does_not_hold.is_empty())
            || self.each.iter().any(|step| step.value.expects_something())
    }
}

impl ScriptedText {
    pub fn text(&self) -> String {
        match self {
            Self::Whole(text) => text.clone(),
            Self::Lines(lines) => lines.join("\n"),
            Self::Repeated { repeat, times } => repeat.repeat(*times),
        }
    }
}
