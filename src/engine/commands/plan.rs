//! Checks proposed commands against the project and the conversation. Understanding proposes; this
//! decides what is obeyed.

use serde_json::Value;

use crate::conversation::Command::*;
use crate::conversation::{Command, CommandSource, Situation, Understanding, UserMessage};
use crate::project::{Collect, Guard, Object, Pattern, Slot, Step, python_text};

pub const CLARIFICATION_CAP: &str = "max_clarification_options";

/// What one message is allowed to do.
#[derive(Debug, Default)]
pub struct Plan {
    pub cancel: bool,
    /// In the order that they are to run.
    pub starts: Vec<String>,
    pub sets: Vec<(String, Value)>,
    pub corrections: Object,
    /// Everything else, each once.
    pub others: Vec<Command>,
    pub for_agent: bool,
    /// It answered a question that has been replaced.
    pub is_late: bool,
}

impl Plan {
    /// Whether the message asks for something other than carrying on.
    pub fn changes_course(&self) -> bool {
        self.cancel || !self.starts.is_empty() || !self.corrections.is_empty() || !self.others.is_empty()
    }
}

/// Who proposed a slot value, which decides the slots that it can reach.
#[derive(Clone, Copy, PartialEq)]
enum Proposer {
    Understanding,
    SetSlots,
    /// A mapping that the designer declared for an intent or an entity.
    Mapping,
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
            StartFlow(_) | SetSlot { .. } => {}
            Search | ChitChat | HumanHandoff | SkipQuestion | RepeatMessages | RestartAgent(_)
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
        options.sort();
        options.dedup();
        match options.len() {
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

    if message.stale && plan.starts.is_empty() {
        plan.others.retain(|command| !matches!(command, CannotHandle | SkipQuestion));
        (plan.for_agent, plan.is_late) = (false, !plan.changes_course());
        return plan;
    }
    let proposer = match (understanding.source, &understanding.intent) {
        (CommandSource::Payload, Some(_)) => Proposer::Mapping,
        (CommandSource::Payload, None) => Proposer::SetSlots,
        (CommandSource::Local | CommandSource::Model, _) => Proposer::Understanding,
    };
    let mut refused = false;
    for command in &commands {
        if let SetSlot { name, value } = command {
            // Stored, a late answer would get no reply, and skip its question next time.
            let is_late =
                proposer == Proposer::SetSlots && situation.is_late_answer(name, message.text.trim());
            match settable(situation, &plan, name, proposer).filter(|_| !is_late) {
                Some(slot) => plan_slot(situation, &mut plan, slot, value, proposer),
                None => refused = true,
            }
        }
    }
    for (name, value) in &message.data {
        // Callers may send more data than this project has slots for.
        if let Some(slot) = situation.project.slots.get(name) {
            plan_slot(situation, &mut plan, slot, value, Proposer::SetSlots);
        }
    }

    let cannot_handle = refused || plan.others.contains(&CannotHandle);
    plan.others.retain(|command| *command != CannotHandle);
    let is_awaited = situation.waiting_job().is_some() || situation.takes_any_message();
    if cannot_handle && !plan.changes_course() && plan.sets.is_empty() && !is_awaited {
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
        SetSlot { name, .. } => *name == forced.slot,
        Error(_) | Restart | SessionStart | SessionEnd => true,
        StartFlow(_) | CancelFlow | Clarify(_) | Search | ChitChat | HumanHandoff | SkipQuestion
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

/// The slot, unless it is undeclared or not for this proposer to fill.
fn settable<'a>(situation: Situation<'a>, plan: &Plan, name: &str, proposer: Proposer) -> Option<&'a Slot> {
    let slot = situation.project.slots.get(name)?;
    let mut flows = situation.stack.iter().map(|frame| &frame.flow).chain(&plan.starts);
    let allowed = proposer != Proposer::Understanding
        || slot.fillable_by_understanding(None)
        || flows.any(|flow| slot.fillable_by_understanding(Some(flow)));
    allowed.then_some(slot)
}

fn plan_slot(situation: Situation<'_>, plan: &mut Plan, slot: &Slot, value: &Value, proposer: Proposer) {
    let (project, name) = (situation.project, slot.name.as_str());
    let starting = plan.starts.iter().filter_map(|id| project.flows.get(id));
    // A value that does not fit is stored as it is, for the collect cycle to reject out loud.
    let value = slot.kind.convert(value).unwrap_or_else(|| value.clone());
    let held = situation.slots().get(name);
    let collects_it = |step: &&Collect| step.slot == name;
    let in_new_flow = starting.flat_map(|flow| project.collects(flow)).find(collects_it);
    let cancelled = plan.cancel && situation.active_root().is_some();
    let is_unchanged = held.is_null() == value.is_null() && python_text(held) == python_text(&value);
    if is_unchanged && !(cancelled && in_new_flow.is_some()) {
        return;
    }
    if is_being_asked(situation, name) && !cancelled {
        return plan.sets.push((name.to_owned(), value));
    }
    let in_open_flow = situation.collects_on_stack().find(collects_it).filter(|_| !cancelled);
    let Some(step) = in_open_flow.or(in_new_flow) else {
        let startable =
            || situation.startable_flows().any(|flow| project.collects(flow).any(|it| collects_it(&it)));
        if proposer == Proposer::Mapping || (proposer == Proposer::SetSlots && startable()) {
            plan.sets.push((name.to_owned(), value));
        }
        return;
    };
    let answered = in_open_flow.is_some() && !held.is_null();
    if step.ask_before_filling && !(answered && was_asked(situation, name)) {
        // Nobody can confirm what they have not been asked.
    } else if answered {
        plan.corrections.insert(name.to_owned(), value);
    } else {
        plan.sets.push((name.to_owned(), value));
    }
}

/// Whether the active flow, or a pattern above it, has put the question and waits for the answer.
fn is_being_asked(situation: Situation<'_>, slot: &str) -> bool {
    let in_hand = &situation.stack[situation.active_root().unwrap_or(0)..];
    let mut collects =
        in_hand.iter().filter(|frame| frame.is(Pattern::CollectInformation) && !frame.is_over());
    situation.open_question().is_some_and(|question| question.slot.name == slot)
        || collects.any(|frame| frame.context.get("collect").is_some_and(|asked| asked == slot))
}

fn was_asked(situation: Situation<'_>, slot: &str) -> bool {
    let visited = situation.stack.iter().flat_map(|root| root.visited_steps(situation.project));
    visited.filter_map(Step::collect).any(|step| step.slot == slot)
}
