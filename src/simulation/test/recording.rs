//! The file that recordings are kept in. Every later release has to read it.
//!
//! ```yaml
//! recording:
//!   version: 1
//!   cases:
//!     NAME:
//!       - tool: bank/quote_loan     # the call: see `call`
//!         arguments: {months: 60}
//!         reply: {unknown: no answer}
//! ```

use std::path::Path;

use anyhow::{Context, bail};
use serde_json::{Value, json};

use super::call::{Exchange, recorded_target, same, same_fields};
use super::secrets::Secrets;
use super::yaml_text;
use crate::load::{Directory, Yaml};
use crate::project::Object;

pub const VERSION: usize = 1;
pub const ENDING: &str = ".recording.yml";
pub const HEADING: &str = "# Written by `baton test --record`, and replayed by `baton test`.\n";
/// How deep the fields of an entry lie. Anything shallower is never written on one line.
const FIELD_DEPTH: usize = 5;

/// One case's exchanges, in the order that they happened.
pub struct Recording {
    /// The file that it was read from, if it was.
    pub file: String,
    pub entries: Vec<RecordedCall>,
}

pub struct RecordedCall {
    pub line: u32,
    pub call: Object,
    pub reply: Value,
}

pub fn path_beside(test: &str) -> String {
    let stem = [".yml", ".yaml"].iter().find_map(|ending| test.strip_suffix(ending));
    format!("{}{ENDING}", stem.unwrap_or(test))
}

impl Recording {
    pub fn of(exchanges: &[Exchange], secrets: &Secrets) -> Self {
        let secrets = secrets.and_fields_of(exchanges);
        let mut entries = Vec::new();
        for (index, exchange) in exchanges.iter().enumerate() {
            // Tools are listed for every message to an agent, and one copy will do if they never change.
            let alike = |other: &&Exchange| same_fields(&other.call, &exchange.call);
            let is_repeated_listing = exchange.call.contains_key("tools")
                && exchanges[..index].iter().any(|other| alike(&other))
                && exchanges.iter().filter(alike).all(|other| same(&other.reply, &exchange.reply));
            if !is_repeated_listing {
                let (call, reply) = (secrets.mask(&exchange.call), secrets.mask(&exchange.reply));
                entries.push(RecordedCall { line: 0, call, reply });
            }
        }
        Self { file: String::new(), entries }
    }

    /// What comes back when this is written out and read again.
    pub fn through_text(&self) -> anyhow::Result<Self> {
        let (text, documents) = (to_text([("case", self)])?, Directory::new(Path::new("")));
        let read = documents.parse("recording", &text).and_then(|node| {
            let entries = documents.yaml(&node).get("recording")?.get("cases")?.get("case")?;
            Some(read(entries, "the new recording"))
        });
        if let Some(problem) = documents.finish().first() {
            bail!("{}", problem.message);
        }
        read.context("it is empty")
    }
}

pub fn to_text<'a>(cases: impl IntoIterator<Item = (&'a str, &'a Recording)>) -> anyhow::Result<String> {
    let entry = |entry: &RecordedCall| {
        let mut call = entry.call.clone();
        call.insert("reply".into(), entry.reply.clone());
        Value::Object(call)
    };
    let case = |(name, recording): (&str, &Recording)| {
        (name.to_owned(), recording.entries.iter().map(entry).collect())
    };
    let cases: Object = cases.into_iter().map(case).collect();
    yaml_text::write(&json!({"recording": {"version": VERSION, "cases": cases}}), FIELD_DEPTH)
}

pub fn read(entries: Yaml<'_>, file: &str) -> Recording {
    let entry = |yaml: Yaml<'_>| {
        let mut call = yaml.object();
        let reply = call.shift_remove("reply").filter(|_| recorded_target(&call).is_some());
        if reply.is_none() {
            yaml.error(
                "this is not a call with its `reply`",
                "undo the edit, or delete the recording and record again",
            );
        }
        Some(RecordedCall { line: yaml.location().line, call, reply: reply? })
    };
    Recording { file: file.to_owned(), entries: entries.items().filter_map(entry).collect() }
}
