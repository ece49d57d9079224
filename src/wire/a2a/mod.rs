//! A2A's JSON-RPC binding, versions 0.3 and 1.0, for clients and servers alike.
//!
//! The types belong to neither version. Reading accepts both spellings, since they never clash and
//! agents in the field mix them. Writing takes a [`Version`] and is exact.

mod adk;
mod call;
mod card;
mod error;
mod event;
mod message;
mod task;

use serde::{Deserialize, Deserializer};
use serde_json::Value;

pub use call::{Call, Outgoing, Responder, Submission, TaskPage, TaskQuery, read_answer, read_request};
pub use card::{Capabilities, Card, Interface, Provider, Skill};
pub use error::RpcError;
pub use event::{Event, StatusUpdate};
pub use message::{File, FileContent, Message, Part, Role, merge_data};
pub use task::{Artifact, Status, Task, TaskState};

pub const VERSION_HEADER: &str = "a2a-version";
/// Where a card is published, and where it was up to 0.2.6.
pub const CARD_PATHS: [&str; 2] = ["/.well-known/agent-card.json", "/.well-known/agent.json"];

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    V0_3,
    V1_0,
}

impl Version {
    /// Only the major and minor parts count. 0.2's JSON-RPC binding is a subset of 0.3's.
    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.trim().split('.');
        match (numbers.next()?, numbers.next().unwrap_or("0")) {
            ("0", "2" | "3") => Some(Self::V0_3),
            ("1", "0") => Some(Self::V1_0),
            _ => None,
        }
    }

    pub fn as_str(self) -> &'static str {
        self.pick("0.3", "1.0")
    }

    fn pick<T>(self, in_0_3: T, in_1_0: T) -> T {
        match self {
            Self::V0_3 => in_0_3,
            Self::V1_0 => in_1_0,
        }
    }

    /// The `kind` member, which only 0.3 has.
    fn kind(self, kind: &'static str) -> Option<&'static str> {
        self.pick(Some(kind), None)
    }
}

/// Drops an object's null members: neither version allows one for an absent field.
fn compact(mut object: Value) -> Value {
    if let Value::Object(members) = &mut object {
        members.retain(|_, value| !value.is_null());
    }
    object
}

/// Reads null as absent, which is how some SDKs write it.
fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(from: D) -> Result<T, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}

/// Reads an empty id as absent, which is how protobuf writes it.
fn optional_id<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    or_default(from).map(|id: String| Some(id).filter(|id| !id.is_empty()))
}
