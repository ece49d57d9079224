//! The checked, immutable model of a project: flows, slots, responses, agents and settings.
//!
//! Only the loader builds one, so every name in it resolves and every condition and template is
//! compiled. Nothing here does I/O or reads a clock.

#![cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
#![cfg_attr(not(test), deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants))]

mod agent;
mod builtin;
mod choices;
mod condition;
mod datetime;
mod digest;
mod filters;
mod flow;
mod jinja;
pub mod json;
pub mod language;
mod model;
mod ordering;
mod outline;
pub mod payload;
mod provider;
mod python;
pub mod rasa;
mod response;
mod scope;
mod settings;
mod slot;
mod template;
mod wording;

pub use agent::{
    A2aAgent, Agent, AgentLimits, Awaited, CardSource, Connection, Contract, McpAgent, McpEndpoint,
    McpServer, McpTransport, Protocol, ToolFilter, ToolPolicy, TranscriptScope, WithoutModel,
};
pub use builtin::{DefaultAction, Pattern};
pub use condition::{Comparison, Condition, Connective, MatchPattern, Spliced, Term};
pub use digest::sha256;
pub use flow::{
    ActionName, AgentCall, Branch, Collect, Flow, Guard, Input, Next, Output, SlotParam, Step, StepKind,
    Target, ToolStep, Trigger,
};
pub use jinja::TemplateError;
pub use model::{CustomAction, Project, Version};
pub use outline::{EdgeKind, NodeKind, OutlineEdge, OutlineNode};
pub use provider::{ADDRESS_VARIABLES, INCOMPATIBLE_PROVIDERS, ModelApi, PROVIDERS, is_supported_provider};
pub use python::{is_truthy, python_regex, python_text};
pub use response::{BotMessage, Button, ButtonWording, Eligibility, Response, Translated, Variation};
pub use scope::{Scope, SlotValues};
pub use settings::{
    ActionEndpoint, ActionLimits, Auth, Document, GeneratorSettings, Model, ModelGroup, ModelKey,
    OAuthClient, RephraserSettings, RetrievalSettings, SearchSettings, Secret, SessionSettings, Settings,
    SocketIoSettings,
};
pub use slot::{Choices, IntentFilter, ListedChoice, Mapping, MappingKind, Rejection, Slot, Validation};
pub use template::{Expression, MASK, Template};
pub use wording::{Content, Filling, Wording};

/// A JSON object that keeps its keys in the order written.
pub type Object = serde_json::Map<String, serde_json::Value>;
