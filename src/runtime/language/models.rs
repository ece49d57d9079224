//! Which chat model serves which role, given the project, the flags and the keys that are set.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::options::LanguageOptions;
use crate::clients::llm::{Endpoint, LlmClient, Unusable};
use crate::conversation::{Failure, FailureKind, ModelCall, ModelRequest, Redactor};
use crate::net::Pen;
use crate::net::trace::{Trace, in_span};
use crate::project::{ModelGroup, Project, Protocol, TemplateError};

/// For `--model-url` alone, when the project names none. Servers of one model ignore the name.
const UNNAMED_MODEL: &str = "default";

#[derive(PartialEq, Eq, Hash)]
pub enum ModelRole {
    Commands,
    Search,
    Rephrasing,
    Agent(String),
}

pub struct ChatModels {
    /// A role with no entry is served by the model for commands. `None` is a group that cannot be used.
    clients: HashMap<ModelRole, Option<LlmClient>>,
    /// Why a model is not in use.
    remarks: Vec<String>,
}

impl ChatModels {
    pub fn new(project: &Project, options: &LanguageOptions) -> anyhow::Result<Self> {
        let mut models = Self { clients: HashMap::new(), remarks: Vec::new() };
        let groups = model_groups(project);
        if options.no_model {
            models.remarks.push("--no-model was given".into());
        } else if options.model_url.is_some() || options.model.is_some() {
            let named: Vec<_> = groups.iter().flat_map(|(_, group)| &group.models).collect();
            let name = options.model.as_deref().or(named.first().map(|model| model.name.as_str()));
            let client = |timeout| {
                let endpoint = Endpoint::replacing(
                    options.model_url.as_deref(),
                    name.unwrap_or(UNNAMED_MODEL),
                    &named,
                    timeout,
                );
                anyhow::Ok(LlmClient::new(vec![
                    endpoint.context("cannot use --model-url or OPENAI_BASE_URL")?,
                ]))
            };
            // Each role keeps the time that the project gives it.
            let timeout = |group: &ModelGroup| group.models.iter().find_map(|model| model.timeout);
            let usual = project.settings.generator.model.as_ref().and_then(timeout);
            models.clients.insert(ModelRole::Commands, client(usual)?);
            for (role, group) in groups.into_iter().filter(|(_, group)| timeout(group) != usual) {
                models.clients.insert(role, client(timeout(group))?);
            }
        } else {
            for (role, group) in groups {
                let (endpoints, unusable) = endpoints(group);
                for remark in unusable.iter().map(Unusable::to_string) {
                    if !models.remarks.contains(&remark) {
                        models.remarks.push(remark);
                    }
                }
                models.clients.insert(role, LlmClient::new(endpoints));
            }
        }
        Ok(models)
    }

    pub fn describe(&self) -> Vec<String> {
        let remarks = (!self.remarks.is_empty()).then(|| self.remarks.join("; "));
        let Some(client) = self.get(ModelRole::Commands) else {
            let reason = remarks.as_deref().unwrap_or("the project names no model");
            return vec![format!("Understanding: local, because {reason}")];
        };
        let unused = remarks.map(|remarks| format!("Some models are not in use: {remarks}"));
        [format!("Understanding: {}", client.describe())].into_iter().chain(unused).collect()
    }

    pub fn get(&self, role: ModelRole) -> Option<&LlmClient> {
        self.clients.get(&role).or_else(|| self.clients.get(&ModelRole::Commands))?.as_ref()
    }
}

pub async fn ask(
    model: &LlmClient,
    request: Result<ModelRequest, TemplateError>,
    limit: Option<Duration>,
    redactor: &Redactor<'_>,
    pen: Option<&Pen>,
) -> Result<Box<ModelCall>, Failure> {
    let request = request.map_err(|error| {
        let mut detail = format!("a prompt cannot be rendered: {error}");
        redactor.hide(&mut detail);
        tracing::warn!("{detail}");
        Failure::new(FailureKind::Malformed, detail)
    })?;
    let started = Instant::now();
    let reply =
        in_span(Trace::current(), tracing::info_span!("model"), model.chat(&request, limit, redactor, pen))
            .await?;
    let millis = started.elapsed().as_millis().try_into().unwrap_or(u32::MAX);
    Ok(Box::new(ModelCall { request, reply, millis }))
}

/// The models of a group that can be called, and why the others cannot.
pub fn endpoints(group: &ModelGroup) -> (Vec<Endpoint>, Vec<Unusable>) {
    let (mut usable, mut unusable) = (Vec::new(), Vec::new());
    for model in &group.models {
        match Endpoint::configured(model) {
            Ok(endpoint) => usable.push(endpoint),
            Err(reason) => unusable.push(reason),
        }
    }
    (usable, unusable)
}

/// Every group of chat models that the project names.
pub fn model_groups(project: &Project) -> Vec<(ModelRole, &ModelGroup)> {
    let settings = &project.settings;
    let shared = [
        (ModelRole::Commands, settings.generator.model.as_ref()),
        (ModelRole::Search, settings.search.model.as_ref()),
        (ModelRole::Rephrasing, settings.rephraser.as_ref().and_then(|rephraser| rephraser.model.as_ref())),
    ];
    let agents = project.agents.values().filter_map(|agent| match &agent.protocol {
        Protocol::Mcp(own) => Some((ModelRole::Agent(agent.name.clone()), own.model.as_ref())),
        Protocol::A2a(_) => None,
    });
    shared.into_iter().chain(agents).filter_map(|(role, group)| Some((role, group?))).collect()
}
