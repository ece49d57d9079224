//! The checked, immutable model of a project: flows, slots, responses, agents and settings.
//!
//! Only the loader builds one, so every name in it resolves and every condition and template is
//! compiled. Nothing here does I/O or reads a clock.

#![cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
#![cfg_attr(not(test), deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants))]

mod agent;
mod builtin;
mod condition;
mod datetime;
mod digest;
mod flow;
mod jinja;
mod outline;
mod provider;
mod python;
pub mod rasa;
mod response;
mod settings;
mod slot;
mod template;
mod wording;

use indexmap::{IndexMap, IndexSet};

pub use agent::*;
pub use builtin::{DefaultAction, Pattern};
pub use condition::*;
pub use digest::sha256;
pub use flow::*;
pub use outline::*;
pub use provider::*;
pub use python::*;
pub use response::*;
pub use settings::*;
pub use slot::*;
pub use template::*;
pub use wording::*;

/// A JSON object that keeps its keys in the order written.
pub type Object = serde_json::Map<String, serde_json::Value>;

#[derive(Debug, Default)]
pub struct Project {
    /// The project's flows, then the built-in patterns that it does not replace.
    pub flows: IndexMap<String, Flow>,
    pub slots: IndexMap<String, Slot>,
    pub responses: IndexMap<String, Response>,
    /// Custom actions. One that has a default action's name replaces it.
    pub actions: IndexMap<String, CustomAction>,
    pub agents: IndexMap<String, Agent>,
    pub mcp_servers: IndexMap<String, McpServer>,
    pub intents: IndexSet<String>,
    pub settings: Settings,
    /// The merged domain in Rasa's shape, which action servers are sent.
    pub domain: Object,
}

#[derive(Debug, Default)]
pub struct CustomAction {
    /// Safe to send twice.
    pub repeatable: bool,
    pub send_domain: bool,
}

impl Project {
    /// The flows that are not patterns, whatever their guards say.
    pub fn user_flows(&self) -> impl Iterator<Item = &Flow> {
        self.flows.values().filter(|flow| !flow.is_pattern())
    }

    /// `flow` and every flow that it calls, directly or not, each once.
    pub fn with_called<'p>(&'p self, flow: &'p Flow) -> Vec<&'p Flow> {
        let mut found = vec![flow];
        let mut next = 0;
        while let Some(caller) = found.get(next) {
            for step in &caller.steps {
                if let StepKind::CallFlow(id) = &step.kind
                    && let Some(called) = self.flows.get(id)
                    && !found.iter().any(|known| known.id == called.id)
                {
                    found.push(called);
                }
            }
            next += 1;
        }
        found
    }

    /// The collect steps of `flow` and of the flows that it calls.
    pub fn collects<'p>(&'p self, flow: &'p Flow) -> impl Iterator<Item = &'p Collect> {
        self.with_called(flow).into_iter().flat_map(Flow::collects)
    }
}
