//! A test file, as read.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;

use super::assertion::Assertion;
use super::recording::Recording;
use crate::conversation::{ActionReply, Command, Outcome};
use crate::project::Object;

pub struct TestFile {
    /// Relative to the project, unless it lies outside.
    pub path: String,
    pub cases: Vec<Case>,
}

pub struct Case {
    pub file: String,
    pub line: u32,
    pub name: String,
    /// What its recording is kept under: its name, with a number if an earlier case has that name too.
    pub key: String,
    /// Whether the command line asks for it.
    pub selected: bool,
    /// The text of its file.
    pub(super) source: Arc<str>,
    /// From its fixtures.
    pub(super) slots: Vec<(String, Value)>,
    pub(super) stubs: HashMap<String, ActionReply>,
    /// The checks before the first message, which see the session start.
    pub(super) opening: Vec<Check>,
    pub(super) steps: Vec<TestStep>,
    pub(super) recording: Option<Recording>,
}

/// A user's message, and what must come of it.
pub struct TestStep {
    pub line: u32,
    pub text: String,
    pub metadata: Object,
    /// Sent by someone who had not seen the open question.
    pub stale: bool,
    /// Given in place of understanding.
    pub commands: Option<Vec<Command>>,
    /// The actions, tools, servers and agents that are made to fail in this turn, and how.
    pub failures: Vec<(String, Outcome)>,
    pub checks: Vec<Check>,
    pub ordered: bool,
}

pub struct Check {
    pub line: u32,
    /// On one line, for the report.
    pub written: String,
    pub assertion: Assertion,
}
