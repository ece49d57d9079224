//! Checks proposed commands against the project and the conversation. Understanding proposes; this
//! decides what is obeyed.

use serde_json::Value;

use crate::conversation::{COLLECT_PATTERN, Command, CommandSource, Situation, Understanding, UserMessage};
use crate::project::{Collect, Flow, Guard, Object, Slot, python_text};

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
    pub asides: Vec<Command>,
    pub for_agent: bool,
}

impl Plan {
    /// Whether the message asks for something other than carrying on.
    pub fn changes_course(&self) -> bool {
        self.cancel || !self.starts.is_empty() || !self.corrections.is_empty() || !self.asides.is_empty()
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

pub fn clean(situation: Situation<'_>, message: &UserMessage, understanding: &Understanding) -> Plan {
    let commands = obeyed(situation, &understanding.commands);
    let mut plan = Plan {
        cancel: commands.contains(&&Command::CancelFlow),
        for_agent: commands.contains(&&Command::ContinueAgent),
        ..Plan::default()
    };
    let may_start = |id: &str| may_start(situation, id, message, understanding.source);
    let mut options = None;
    for command in &commands {
        match command {
            Command::StartFlow(id) if may_start(id) && !plan.starts.contains(id) => {
                plan.starts.push(id.clone())
            }
            Command::Clarify(ids) => options.get_or_insert_with(Vec::new).extend(ids),
            Command::StartFlow(_)
            | Command::SetSlot { .. }
            | Command::CancelFlow
            | Command::ContinueAgent => {}
            aside if !plan.asides.contains(aside) => plan.asides.push((*aside).clone()),
            _ => {}
        }
    }
    // Offering a choice is a last resort: any other command wins over it.
    if let Some(options) = options.filter(|_| commands.iter().all(|it| matches!(it, Command::Clarify(_)))) {
        let mut options: Vec<_> = options.into_iter().filter(|id| may_start(id)).cloned().collect();
        options.sort();
        options.dedup();
        match options.len() {
            // The empty form came with the cap, so the built-in YAML turns both on at once.
            0 if situation.slots().get(CLARIFICATION_CAP).is_null() => {
                plan.asides.push(Command::CannotHandle)
            }
            1 => plan.starts = options,
            _ => plan.asides.push(Command::Clarify(options)),
        }
    }
    let chooses = situation.project.settings.generator.clarify_several_starts;
    if chooses && plan.starts.len() > 1 && situation.active_root().is_none() {
        plan.starts.sort();
        plan.asides.push(Command::Clarify(std::mem::take(&mut plan.starts)));
    }
    // Cancelling and starting the same flow is how a user starts it over.
    if !plan.cancel {
        let active = &situation.stack[situation.active_root().unwrap_or(situation.stack.len())..];
        plan.starts.retain(|id| active.iter().all(|frame| frame.flow != *id));
    }

    let proposer = match (understanding.source, &understanding.intent) {
        (CommandSource::Payload, Some(_)) => Proposer::Mapping,
        (CommandSource::Payload, None) => Proposer::SetSlots,
        _ => Proposer::Understanding,
    };
    let mut refused = false;
    for command in &commands {
        if let Command::SetSlot { name, value } = command {
            // Stored, a late answer would get no reply now and skip its question next time.
            let is_late =
                proposer == Proposer::SetSlots && situation.is_late_answer(name, message.text.trim());
            refused |= is_late || plan_slot(situation, &mut plan, name, value, proposer).is_err();
        }
    }
    for (name, value) in &message.data {
        // Callers may send more data than this project has slots for.
        let _ = plan_slot(situation, &mut plan, name, value, Proposer::SetSlots);
    }

    let cannot_handle = refused || plan.asides.contains(&Command::CannotHandle);
    plan.asides.retain(|aside| *aside != Command::CannotHandle);
    let has_taker = situation.waiting_work().is_some() || situation.takes_any_message();
    if cannot_handle && !plan.changes_course() && plan.sets.is_empty() && !has_taker {
        plan.asides.push(Command::CannotHandle);
    }
    plan
}

/// Under `force_slot_filling`, only the wanted value gets through, and what is not the user's wish.
fn obeyed<'c>(situation: Situation<'_>, commands: &'c [Command]) -> Vec<&'c Command> {
    let forced =
        situation.open_question().and_then(|question| question.step).filter(|it| it.force_slot_filling);
    let allowed = |command: &&Command| match (forced, command) {
        (None, _)
        | (_, Command::Error(_) | Command::Restart | Command::SessionStart | Command::SessionEnd) => true,
        (Some(step), Command::SetSlot { name, .. }) => *name == step.slot,
        _ => false,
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

/// The slot is undeclared, or not for this proposer to fill.
struct Refused;

fn plan_slot(
    situation: Situation<'_>,
    plan: &mut Plan,
    name: &str,
    value: &Value,
    proposer: Proposer,
) -> Result<(), Refused> {
    let project = situation.project;
    let slot = project.slots.get(name).ok_or(Refused)?;
    let starting: Vec<&Flow> = plan.starts.iter().filter_map(|id| project.flows.get(id)).collect();
    if proposer == Proposer::Understanding && !understanding_may_fill(situation, slot, &starting) {
        return Err(Refused);
    }
    // A value that does not fit is stored as it is, for the collect cycle to reject out loud.
    let value = slot.kind.convert(value).unwrap_or_else(|| value.clone());
    let held = situation.slots().get(name);
    let collects_it = |step: &&Collect| step.slot == name;
    let in_new_flow = starting.iter().flat_map(|flow| project.collects(flow)).find(collects_it);
    let cancelled = plan.cancel && situation.active_root().is_some();
    let is_unchanged = held.is_null() == value.is_null() && python_text(held) == python_text(&value);
    if is_unchanged && !(cancelled && in_new_flow.is_some()) {
        return Ok(());
    }
    if is_being_asked(situation, name) && !cancelled {
        plan.sets.push((name.to_owned(), value));
        return Ok(());
    }
    let in_open_flow = situation.collects_on_stack().find(collects_it).filter(|_| !cancelled);
    let Some(step) = in_open_flow.or(in_new_flow) else {
        let startable =
            || situation.startable_flows().any(|flow| project.collects(flow).any(|it| collects_it(&it)));
        if proposer == Proposer::Mapping || (proposer == Proposer::SetSlots && startable()) {
            plan.sets.push((name.to_owned(), value));
        }
        return Ok(());
    };
    let answered = in_open_flow.is_some() && !held.is_null();
    if step.ask_before_filling && !(answered && was_asked(situation, name)) {
        // Nobody can confirm what they have not been asked.
    } else if answered {
        plan.corrections.insert(name.to_owned(), value);
    } else {
        plan.sets.push((name.to_owned(), value));
    }
    Ok(())
}

fn understanding_may_fill(situation: Situation<'_>, slot: &Slot, starting: &[&Flow]) -> bool {
    let open = situation.stack.iter().map(|frame| frame.flow.as_str());
    let mut flows = open.chain(starting.iter().map(|flow| flow.id.as_str()));
    slot.fillable_by_understanding(None) || flows.any(|flow| slot.fillable_by_understanding(Some(flow)))
}

/// Whether the active flow, or a pattern above it, has put the question and waits for the answer.
fn is_being_asked(situation: Situation<'_>, slot: &str) -> bool {
    let in_hand = &situation.stack[situation.active_root().unwrap_or(0)..];
    let collects = in_hand.iter().filter(|frame| frame.flow == COLLECT_PATTERN && !frame.is_over());
    situation.open_question().is_some_and(|question| question.slot.name == slot)
        || collects.into_iter().any(|frame| frame.context.get("collect").is_some_and(|asked| asked == slot))
}

fn was_asked(situation: Situation<'_>, slot: &str) -> bool {
    situation.stack.iter().any(|root| {
        let mut steps = root.trail.iter().filter_map(|path| situation.step_at(root, path)?.collect());
        steps.any(|step| step.slot == slot)
    })
}
