//! A client that sends `seen`, and is shown only the answers to its own messages.

use serde_json::json;

use super::Baton;
use super::baton::{WEBHOOK, json_of, texts};

pub const CLOSED: &str = "Sorry, that answers a question that is no longer open.";

pub struct Tab {
    pub sender: &'static str,
    pub seen: i64,
}

impl Tab {
    /// It has seen everything so far.
    pub async fn open(baton: &Baton, sender: &'static str) -> Self {
        let page = json_of(baton.get(&format!("/conversations/{sender}/messages"))).await;
        Self { sender, seen: page["cursor"].as_i64().unwrap() }
    }

    pub async fn say(&mut self, baton: &Baton, message: &str) -> Vec<String> {
        let body = json!({"sender": self.sender, "message": message, "seen": self.seen});
        let answer = baton.post(WEBHOOK, &body).send().await.unwrap().error_for_status().unwrap();
        self.seen = answer.headers()["baton-cursor"].to_str().unwrap().parse().unwrap();
        texts(&answer.json::<Vec<_>>().await.unwrap())
    }
}
