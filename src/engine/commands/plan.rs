//! Checks proposed commands against the project and the conversation. Understanding proposes; this
//! decides what is obeyed.

use super::drops::Drops;
use super::values::{self, PlannedValues};
use crate::conversation::Command::*;
use crate::conversation::{Command, CommandSource, DropReason, Frame, Situation, Understanding, UserMessage};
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

pub fn check(
    situation: Situation<'_>,
    message: &UserMessage,
    understanding: &Understanding,
    drops: &mut Drops,
) -> Plan {
    let commands = obeyed(situation, &understanding.commands, drops);
    let mut plan = Plan::default();
    let may_start = |id: &str, drops: &mut Drops| {
        let obstacle = obstacle(situation, id, message, understanding.source);
        obstacle.map(|why| drops.note(&StartFlow(id.to_owned()), why)).is_none()
    };
    let mut options = None;
    for command in &commands {
        match command {
            StartFlow(id) if may_start(id, drops) && !plan.starts.contains(id) => {
                plan.starts.push(id.clone())
            }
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
    let offers = || commands.iter().copied().filter(|it| matches!(it, Clarify(_)));
    if offers().count() < commands.len() {
        drops.note_all(offers(), &DropReason::LastResort);
    } else if let Some(options) = options {
        let mut options: Vec<_> = options.into_iter().filter(|id| may_start(id, drops)).cloned().collect();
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
        for id in plan.starts.extract_if(.., |id| active.iter().any(|frame| frame.flow == *id)) {
            drops.note(&StartFlow(id), DropReason::AlreadyRunning);
        }
    }

    plan.values =
        values::check(situation, message, understanding, &commands, &plan.starts, plan.cancel, drops);
    let step = situation.open_question().and_then(|question| question.step);
    if message.stale && !situation.stack.is_empty() {
        let is_an_answer = |it: &Command| matches!(it, CannotHandle | SkipQuestion | Finish | ContinueAgent);
        drops.note_all(commands.iter().copied().filter(|it| is_an_answer(it)), &DropReason::Stale);
        plan.others.retain(|command| !is_an_answer(command));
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
    for command in commands {
        futility(situation, command).into_iter().for_each(|why| drops.note(command, why));
    }
    plan
}

/// Why a command that is let through will find nothing to act on.
fn futility(situation: Situation<'_>, command: &Command) -> Option<DropReason> {
    if let RestartAgent(agent) = command {
        let has_finished = situation.completed_agents().contains(&agent.as_str());
        (!has_finished).then_some(DropReason::AgentNotFinished)
    } else if *command == ContinueAgent {
        let job = situation.stack.last().and_then(Frame::running_job);
        job.is_none().then_some(DropReason::NoWaitingAgent)
    } else {
        (*command == CancelFlow && situation.active_root().is_none()).then_some(DropReason::NothingToCancel)
    }
}

/// Under `force_slot_filling`, only the wanted value gets through, and what is not the user's wish.
fn obeyed<'c>(situation: Situation<'_>, commands: &'c [Command], drops: &mut Drops) -> Vec<&'c Command> {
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
    drops.note_all(commands.iter().filter(|it| !allowed(it)), &DropReason::Forced(forced.slot.clone()));
    commands.iter().filter(allowed).collect()
}

/// Why the message may not start the flow.
fn obstacle(
    situation: Situation<'_>,
    id: &str,
    message: &UserMessage,
    source: CommandSource,
) -> Option<DropReason> {
    let Some(flow) = situation.project.flows.get(id) else { return Some(DropReason::UnknownFlow) };
    match source {
        CommandSource::Payload if message.from_operator || matches!(flow.guard, Guard::Closed) => None,
        CommandSource::Local | CommandSource::Model if flow.is_pattern() => Some(DropReason::Pattern),
        CommandSource::Payload | CommandSource::Local | CommandSource::Model => {
            (!situation.guard_holds(flow)).then_some(DropReason::Guard)
        }
    }
}
