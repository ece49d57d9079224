//! What came of playing one case.

use std::time::Duration;

use super::call::Exchange;
use super::case::Case;
use super::recording::Recording;
use crate::conversation::{Event, Failure, ModelReply, Understanding};

pub struct Played<'a> {
    pub case: &'a Case,
    pub verdict: Verdict,
    pub replayed: bool,
    pub took: Duration,
    pub(super) turns: Vec<PlayedTurn>,
    /// The lines of the assertions that had no model to judge them.
    pub(super) unjudged: Vec<u32>,
    /// What is to be said of how the messages on these lines were read.
    pub(super) remarks: Vec<(u32, String)>,
    /// How many messages were replayed only because the embedding model is not in use.
    pub(super) unchecked: usize,
    pub(super) judge_replies: Vec<ModelReply>,
    /// The lines, in its recording, of the calls that were not made.
    pub(super) unused: Vec<u32>,
    /// What it exchanged with the real world.
    pub(super) calls: Vec<Exchange>,
    /// Those calls, if they are to be kept.
    pub(super) recording: Option<Recording>,
}

pub enum Verdict {
    Passed,
    /// Nothing was checked, since every assertion needs a model.
    Skipped,
    Failed(Problem),
}

#[derive(Clone)]
pub struct Problem {
    /// In the test's file.
    pub line: u32,
    pub summary: String,
    pub details: Vec<String>,
}

#[derive(Default)]
pub(super) struct PlayedTurn {
    /// `None` for the start of the session.
    pub said: Option<String>,
    pub events: Vec<Event>,
    pub took: Duration,
}

impl Problem {
    pub fn new(line: u32, summary: impl Into<String>) -> Self {
        Self { line, summary: summary.into(), details: Vec::new() }
    }
}

impl<'a> Played<'a> {
    pub(super) fn unstarted(case: &'a Case, replayed: bool) -> Self {
        Self {
            case,
            verdict: Verdict::Passed,
            replayed,
            took: Duration::ZERO,
            turns: Vec::new(),
            unjudged: Vec::new(),
            remarks: Vec::new(),
            unchecked: 0,
            judge_replies: Vec::new(),
            unused: Vec::new(),
            calls: Vec::new(),
            recording: None,
        }
    }

    pub(super) fn events(&self) -> impl Iterator<Item = &Event> {
        self.turns.iter().flat_map(|turn| &turn.events)
    }

    pub(super) fn understandings(&self) -> impl Iterator<Item = &Understanding> {
        self.events().filter_map(|event| match event {
            Event::UserUttered { understanding, .. } => Some(understanding),
            _ => None,
        })
    }

    pub(super) fn model_replies(&self) -> impl Iterator<Item = &ModelReply> {
        let understood = self.understandings().flat_map(|it| &it.model_call).map(|call| &call.reply);
        let performed = self.events().filter_map(|event| event.outcome()?.model_reply());
        understood.chain(performed).chain(&self.judge_replies)
    }

    /// Why messages were understood locally although there is a model.
    pub(super) fn model_failures(&self) -> impl Iterator<Item = &Failure> {
        self.understandings().flat_map(|it| &it.model_failure)
    }
}
