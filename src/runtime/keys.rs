//! Keys and ids that only this store's servers can make. Nothing is stored for any of them.

use hmac::{Hmac, KeyInit, Mac};
use serde_json::json;
use sha2::Sha256;
use uuid::Uuid;

use super::subscriptions::Incarnation;
use crate::project::Object;

/// How the ids that the server gives to visitors start.
pub const ISSUED_PREFIX: &str = "web-";

pub struct Keys(Hmac<Sha256>);

impl Keys {
    pub(super) fn new(signing_key: &str) -> Self {
        Self(Hmac::new_from_slice(signing_key.as_bytes()).expect("HMAC takes a key of any length"))
    }

    /// For whoever opened the conversation. It does not fit a later one with the same id.
    pub fn of_opener(&self, id: &str, incarnation: Incarnation) -> String {
        self.sign("opener", &[&incarnation.to_be_bytes(), id.as_bytes()])
    }

    /// A conversation's id that nobody can guess, and the key that shows who was given it.
    pub fn issue(&self) -> (String, String) {
        let id = format!("{ISSUED_PREFIX}{}", Uuid::new_v4().simple());
        let key = self.of_issued(&id);
        (id, key)
    }

    pub fn of_issued(&self, id: &str) -> String {
        self.sign("issued", &[id.as_bytes()])
    }

    /// The A2A context for a message that names none. A retry finds it again, and it tells nothing of
    /// the message.
    pub fn context_for(&self, message_id: &str, text: &str, data: &Object) -> String {
        let mut identity = json!([message_id, text, data]);
        // Protobuf does not keep the order of an object's keys.
        identity.sort_all_objects();
        self.sign("context", &[identity.to_string().as_bytes()])
    }

    fn sign(&self, purpose: &str, parts: &[&[u8]]) -> String {
        let mac = parts.iter().fold(self.0.clone().chain_update(purpose), Mac::chain_update);
        let digest = mac.finalize().into_bytes();
        format!("{:032x}", u128::from_be_bytes(*digest.first_chunk().expect("SHA-256 gives 32 bytes")))
    }
}
