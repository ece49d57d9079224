//! Collects the commands that a message's checks turn down.

use crate::conversation::{Command, DropReason, Dropped};

/// A payload can name any number of slots, and each of these is stored.
const MOST: usize = 32;

#[derive(Debug, Default)]
pub struct Drops(pub Vec<Dropped>);

impl Drops {
    /// The first reason for a command stands.
    pub fn note(&mut self, command: &Command, why: DropReason) {
        let asks_nothing = *command == Command::CannotHandle;
        if !asks_nothing && self.0.len() < MOST && self.0.iter().all(|it| it.command != *command) {
            self.0.push(Dropped { command: command.clone(), why });
        }
    }

    pub fn note_all<'c>(&mut self, commands: impl IntoIterator<Item = &'c Command>, why: &DropReason) {
        commands.into_iter().for_each(|command| self.note(command, why.clone()));
    }

    /// After an edit a message is checked as if no flow were open, so that is not the cause to give.
    pub fn put_down_to_an_edit(&mut self) {
        use DropReason::{AgentNotFinished, NoWaitingAgent, NotCollected, NothingToCancel, Stale};
        for Dropped { why, .. } in &mut self.0 {
            if matches!(why, NotCollected | NothingToCancel | NoWaitingAgent | AgentNotFinished | Stale) {
                *why = DropReason::Outdated;
            }
        }
    }
}
