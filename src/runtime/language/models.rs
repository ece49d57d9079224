//! Which chat model serves which purpose, given the project, the flags and the keys that are set.

use std::collections::HashMap;

use anyhow::Context;

use super::LanguageOptions;
use crate::clients::llm::{Client, Endpoint, Unusable};
use crate::project::{ModelGroup, Project, Protocol};

/// For `--model-url` alone, when the project names none. Servers of one model ignore the name.
const UNNAMED_MODEL: &str = "default";

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Purpose {
    Commands,
    Search,
    Rephrasing,
    Agent(String),
}

pub struct Models {
    /// A purpose with no entry is served by the model for commands. `None` is a group that cannot be used.
    clients: HashMap<Purpose, Option<Client>>,
    /// Why a model is not in use.
    remarks: Vec<String>,
}

impl Models {
    pub fn new(project: &Project, options: &LanguageOptions) -> anyhow::Result<Self> {
        let mut models = Self { clients: HashMap::new(), remarks: Vec::new() };
        let groups = groups(project);
        if options.no_model {
            models.remarks.push("--no-model was given".into());
        } else if options.model_url.is_some() || options.model.is_some() {
            let named: Vec<_> = groups.iter().flat_map(|(_, group)| &group.models).collect();
            let name = options.model.as_deref().or(named.first().map(|model| model.name.as_str()));
            let endpoint =
                Endpoint::replacing(options.model_url.as_deref(), name.unwrap_or(UNNAMED_MODEL), &named);
            let endpoint = endpoint.context("cannot use --model-url or OPENAI_BASE_URL")?;
            models.clients.insert(Purpose::Commands, Client::new(vec![endpoint]));
        } else {
            for (purpose, group) in groups {
                let (endpoints, unusable) = endpoints(group);
                for remark in unusable.iter().map(Unusable::to_string) {
                    if !models.remarks.contains(&remark) {
                        models.remarks.push(remark);
                    }
                }
                models.clients.insert(purpose, Client::new(endpoints));
            }
        }
        Ok(models)
    }

    pub fn describe(&self) -> Vec<String> {
        let remarks = self.remarks.join("; ");
        match self.commands() {
            Some(client) => {
                let unused = (!remarks.is_empty()).then(|| format!("Some models are not in use: {remarks}"));
                [format!("Understanding: {}", client.describe())].into_iter().chain(unused).collect()
            }
            None if remarks.is_empty() => {
                vec!["Understanding: local, because the project names no model".into()]
            }
            None => vec![format!("Understanding: local, because {remarks}")],
        }
    }

    pub fn commands(&self) -> Option<&Client> {
        self.serving(&Purpose::Commands)
    }

    pub fn search(&self) -> Option<&Client> {
        self.serving(&Purpose::Search)
    }

    pub fn rephrasing(&self) -> Option<&Client> {
        self.serving(&Purpose::Rephrasing)
    }

    pub fn agent(&self, name: &str) -> Option<&Client> {
        self.serving(&Purpose::Agent(name.to_owned()))
    }

    fn serving(&self, purpose: &Purpose) -> Option<&Client> {
        self.clients.get(purpose).or_else(|| self.clients.get(&Purpose::Commands))?.as_ref()
    }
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

fn groups(project: &Project) -> Vec<(Purpose, &ModelGroup)> {
    let settings = &project.settings;
    let shared = [
        (Purpose::Commands, settings.generator.model.as_ref()),
        (Purpose::Search, settings.search.model.as_ref()),
        (Purpose::Rephrasing, settings.rephraser.as_ref().and_then(|rephraser| rephraser.model.as_ref())),
    ];
    let agents = project.agents.values().filter_map(|agent| match &agent.protocol {
        Protocol::Mcp(own) => Some((Purpose::Agent(agent.name.clone()), own.model.as_ref())),
        Protocol::A2a(_) => None,
    });
    shared.into_iter().chain(agents).filter_map(|(purpose, group)| Some((purpose, group?))).collect()
}
