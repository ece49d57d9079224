//! Checks proposed commands against the project and the conversation. Understanding proposes; this
//! decides what is obeyed.

use super::values::{self, PlannedValues};
use crate::conversation::Command::*;
use crate::conversation::{Command, CommandSource, Situation, Understanding, UserMessage};
use crate::project::Guard;
use crate::project::rasa::CLARIFICATION_CAP;

/// What one message is allowed to do.
#[derive(Debug, Default)]
pub struct Plan {
    pub cancel: bool,
    /// In the order that they are to run.
    pub starts: Vec<String>,
    pub values: PlannedValues,
    /// It leaves the open question, which is optional, unanswered.
    pub skips: bool,
    /// Everything else, each once.
    pub others: Vec<Command>,
    pub for_agent: bool,
}

impl Plan {
    /// Whether the message asks for something other than carrying on.
    pub fn changes_course(&self) -> bool {
        self.leaves_the_question()
            || !self.others.is_empty()
            || self.values.read_back.is_some()
            || !self.values.refusals.is_empty()
    }

    fn leaves_the_question(&self) -> bool {
        self.cancel || !self.starts.is_empty() || !self.values.corrections.is_empty()
    }

    /// Whether the message tried to answer the question about this slot, as a digression does not.
    pub fn is_attempt_at(&self, slot: &str) -> bool {
        let gives_another =
            !self.values.sets.is_empty() && self.values.sets.iter().all(|(name, _)| name != slot);
        !self.leaves_the_question()
            && !gives_another
            && self.others.iter().all(|it| matches!(it, CannotHandle | SkipQuestion | Finish))
    }
}

pub fn check(situation: Situation<'_>, message: &UserMessage, understanding: &Understanding) -> Plan {
    let commands = obeyed(situation, &understanding.commands);
    let mut plan = Plan::default();
    let may_start = |id: &str| may_start(situation, id, message, understanding.source);
    let mut options = None;
    for command in &commands {
        match command {
            StartFlow(id) if may_start(id) && !plan.starts.contains(id) => plan.starts.push(id.clone()),
            Clarify(ids) => options.get_or_insert_with(Vec::new).extend(ids),
            CancelFlow => plan.cancel = true,
            ContinueAgent => plan.for_agent = true,
            StartFlow(_) | SetSlot { .. } | ReadBack { .. } => {}
            Search | ChitChat | HumanHandoff | SkipQuestion | RepeatMessages | RestartAgent(_) | Finish
            | CannotHandle | Error(_) | SessionStart | SessionEnd | Restart | Silence => {
                if !plan.others.contains(command) {
                    plan.others.push((*command).clone());
                }
            }
        }
    }
    // Offering a choice is a last resort: any other command wins over it.
    if let Some(options) = options.filter(|_| commands.iter().all(|it| matches!(it, Clarify(_)))) {
        let mut options: Vec<_> = options.into_iter().filter(|id| may_start(id)).cloned().collect();
        // Local understanding offers flows because it is not sure, likeliest first.
        let is_models = understanding.source == CommandSource::Model;
        if is_models {
            options.sort();
            options.dedup();
        }
        match options.len() {
            _ if !is_models => plan.others.push(Clarify(options)),
            // The empty form came with the cap, so the built-in YAML turns both on at once.
            0 if situation.slots().get(CLARIFICATION_CAP).is_null() => plan.others.push(CannotHandle),
            1 => plan.starts = options,
            _ => plan.others.push(Clarify(options)),
        }
    }
    let chooses = situation.project.settings.generator.clarify_several_starts;
    if chooses && plan.starts.len() > 1 && situation.active_root().is_none() {
        plan.starts.sort();
        plan.others.push(Clarify(std::mem::take(&mut plan.starts)));
    }
    // Cancelling and starting the same flow is how a user starts it over.
    if !plan.cancel {
        let active = &situation.stack[situation.active_root().unwrap_or(situation.stack.len())..];
        plan.starts.retain(|id| active.iter().all(|frame| frame.flow != *id));
    }

    plan.values = values::check(situation, message, understanding, &commands, &plan.starts, plan.cancel);
    let step = situation.open_question().and_then(|question| question.step);
    if message.stale && !situation.stack.is_empty() {
        plan.others.retain(|command| !matches!(command, CannotHandle | SkipQuestion | Finish));
        plan.for_agent = false;
        plan.values.is_late = !plan.changes_course();
    } else if step.is_some_and(|step| step.optional) && !plan.cancel {
        plan.skips =
            plan.values.clears_the_asked || plan.others.iter().any(|it| matches!(it, SkipQuestion | Finish));
        plan.others.retain(|command| !matches!(command, SkipQuestion | Finish));
    }

    let cannot_handle = plan.values.is_ignored || plan.others.contains(&CannotHandle);
    plan.others.retain(|command| *command != CannotHandle);
    let is_awaited = situation.waiting_job().is_some() || situation.takes_any_message();
    let is_used = plan.changes_course() || !plan.values.sets.is_empty() || plan.skips || plan.values.is_late;
    if cannot_handle && !is_used && !is_awaited {
        plan.others.push(CannotHandle);
    }
    plan
}

/// Under `force_slot_filling`, only the wanted value gets through, and what is not the user's wish.
fn obeyed<'c>(situation: Situation<'_>, commands: &'c [Command]) -> Vec<&'c Command> {
    let forced =
        situation.open_question().and_then(|question| question.step).filter(|it| it.force_slot_filling);
    let Some(forced) = forced else { return commands.iter().collect() };
    let allowed = |command: &&Command| match command {
        SetSlot { name, .. } | ReadBack { name, .. } => *name == forced.slot,
        SkipQuestion => forced.optional,
        Error(_) | Restart | SessionStart | SessionEnd => true,
        StartFlow(_) | CancelFlow | Clarify(_) | Search | ChitChat | HumanHandoff | Finish
        | RepeatMessages | ContinueAgent | RestartAgent(_) | CannotHandle | Silence => false,
    };
    commands.iter().filter(allowed).collect()
}

fn may_start(situation: Situation<'_>, id: &str, message: &UserMessage, source: CommandSource) -> bool {
    situation.project.flows.get(id).is_some_and(|flow| match source {
        CommandSource::Payload => {
            message.from_operator || matches!(flow.guard, Guard::Closed) || situation.guard_holds(flow)
        }
        CommandSource::Local | CommandSource::Model => !flow.is_pattern() && situation.guard_holds(flow),
    })
}
