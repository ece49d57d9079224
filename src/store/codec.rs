//! The stored form of events and snapshots: JSON, beside the version of the format that wrote it.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::StoreError;

/// Raise this when an older baton could misread what a newer one writes, and keep reading the old.
pub const VERSION: i32 = 2;

pub fn encode(value: &(impl Serialize + ?Sized)) -> String {
    // Room for an ordinary turn, which would otherwise be copied five times as it grows.
    let mut json = Vec::with_capacity(2048);
    serde_json::to_writer(&mut json, value).expect("stored types have only text keys");
    String::from_utf8(json).expect("JSON is UTF-8")
}

pub fn decode<T: DeserializeOwned>(version: i32, json: &str) -> Result<T, StoreError> {
    if version > VERSION {
        return Err(StoreError::Unreadable(format!(
            "a newer baton wrote it in format {version}, and this one reads up to {VERSION}"
        )));
    }
    // serde's own message can quote a value, and this one is logged.
    serde_json::from_str(json)
        .map_err(|error| StoreError::Unreadable(format!("its JSON is damaged at byte {}", error.column())))
}
