//! A project whose `shop` flow hands a step to an A2A agent.

use serde_json::{Value, json};

use super::Baton;
use super::a2a_agent::Agent;
use super::baton::Setup;
use super::model::{Completion, Model};

pub const SENDER: &str = "ada";

const SHOP: &str = include_str!("../../../src/engine/tests/projects/shop.yml");

/// One user's conversation with a project whose `shop` flow calls the agent `dealer`.
pub struct Shop {
    pub baton: Baton,
    model: Model,
}

impl Shop {
    pub async fn with(agent: &Agent) -> Self {
        Self::configured(json!({"agent_card": agent.url})).await
    }

    pub async fn configured(configuration: Value) -> Self {
        Self::serve(Self::project(configuration, json!({}))).await
    }

    pub fn project(configuration: Value, contract: Value) -> Setup {
        let setup = Baton::project(&[("flows/shop.yml", SHOP)]);
        add_agent(&setup, "dealer", configuration, contract);
        setup
    }

    pub async fn serve(setup: Setup) -> Self {
        let model = Model::start().await;
        Self { baton: setup.args(&["--model-url", model.url(), "--model", "scripted"]).start().await, model }
    }

    /// Sends `text`, which the model understands as `commands`.
    pub async fn means(&self, text: &str, commands: &str) -> Vec<String> {
        self.model.otherwise(Completion::text(commands));
        self.baton.say(SENDER, text).await
    }

    pub async fn begin(&self) -> Vec<String> {
        self.means("I want a car", "start flow shop").await
    }

    pub async fn answer(&self, text: &str) -> Vec<String> {
        self.means(text, "continue agent").await
    }

    pub fn means_in_background(&self, text: &str, commands: &str) {
        self.model.otherwise(Completion::text(commands));
        self.baton.say_in_background(SENDER, text);
    }

    pub async fn slot(&self, name: &str) -> Value {
        self.baton.slot(SENDER, name).await
    }

    /// The whole tracker as text, for finding what a designer is told.
    pub async fn trace(&self) -> String {
        self.baton.tracker(SENDER).await.to_string()
    }
}

/// A null `contract` means none.
pub fn add_agent(setup: &Setup, name: &str, mut configuration: Value, contract: Value) {
    configuration.as_object_mut().unwrap().entry("polling_initial_delay").or_insert(json!(0.01));
    let mut agent = json!({
        "agent": {"name": name, "protocol": "a2a", "description": "Helps with cars."},
        "configuration": configuration,
    });
    if !contract.is_null() {
        agent["contract"] = contract;
    }
    setup.write(&format!("config/agents/{name}.yml"), agent.to_string());
}
