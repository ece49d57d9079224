//! One conversation with a small project, in which the test writes the model's commands and the
//! action server's replies, and reads back each turn's events.

use std::cell::Cell;

use serde_json::{Value, json};

use super::Baton;
use super::action_server::ActionServer;
use super::baton::Setup;
use super::model::{Completion, Model};

pub const SENDER: &str = "ada";

pub struct Chat {
    pub baton: Baton,
    pub model: Model,
    pub actions: ActionServer,
    seen: Cell<usize>,
}

/// The events since the turn before.
#[derive(Debug)]
pub struct NewEvents(pub Vec<Value>);

impl Chat {
    /// Each text is a file of flows, slots and responses.
    pub async fn start(files: &[&str]) -> Self {
        Self::serve(Self::project(files)).await
    }

    pub async fn at_version(version: &str, files: &[&str]) -> Self {
        Self::serve(Self::project(files).args(&["--rasa-version", version])).await
    }

    pub fn project(files: &[&str]) -> Setup {
        let setup = Baton::project(&[]);
        for (index, file) in files.iter().enumerate() {
            setup.write(&format!("flows/{index}.yml"), file);
        }
        setup
    }

    pub async fn serve(setup: Setup) -> Self {
        let (model, actions) = (Model::start().await, ActionServer::start().await);
        let args = ["--model-url", model.url(), "--model", "scripted", "--actions-url", &actions.url];
        Self { baton: setup.args(&args).start().await, model, actions, seen: Cell::new(0) }
    }

    /// Sends a message that the model understands as `commands`, and checks the replies' names.
    pub async fn hears(&self, commands: &str, replies: &[&str]) -> NewEvents {
        self.model.otherwise(Completion::text(commands));
        let turn = self.send(json!({"message": "Here is a sentence for the model to read."})).await;
        assert_eq!(turn.said(), replies, "the replies to {commands:?}");
        turn
    }

    /// Sends exactly this text, and checks the replies' names.
    pub async fn types(&self, text: &str, replies: &[&str]) -> NewEvents {
        let turn = self.send(json!({"message": text})).await;
        assert_eq!(turn.said(), replies, "the replies to {text:?}");
        turn
    }

    pub async fn send(&self, mut body: Value) -> NewEvents {
        body["sender"] = SENDER.into();
        self.baton.send(body).await;
        self.new_events().await
    }

    async fn new_events(&self) -> NewEvents {
        let tracker = self.baton.tracker(SENDER).await;
        let events = tracker["events"].as_array().unwrap();
        NewEvents(events[self.seen.replace(events.len())..].to_vec())
    }
}

impl NewEvents {
    pub fn of(&self, kind: &str) -> impl Iterator<Item = &Value> {
        self.0.iter().filter(move |event| event["event"] == kind)
    }

    /// Each reply's response name, or its text if it has none.
    pub fn said(&self) -> Vec<&str> {
        let names =
            self.of("bot").map(|bot| bot["metadata"]["utter_action"].as_str().or(bot["text"].as_str()));
        names.flatten().collect()
    }

    pub fn texts(&self) -> Vec<&str> {
        self.of("bot").filter_map(|bot| bot["text"].as_str()).collect()
    }

    /// The flows, but not the patterns, with an event of this kind, such as `flow_started`.
    pub fn flows(&self, kind: &str) -> Vec<&str> {
        self.of(kind)
            .filter_map(|event| event["flow_id"].as_str())
            .filter(|id| !id.starts_with("pattern_"))
            .collect()
    }
}
