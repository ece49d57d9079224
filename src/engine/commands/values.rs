//! Checks the values that a message proposes: whether each slot is within its reach, and whether the
//! value fits. One that does not replaces nothing.

use serde_json::Value;

use crate::conversation::{Command, CommandSource, ReadBack, Situation, Understanding, UserMessage};
use crate::project::{Collect, Object, Pattern, Slot, Step, python_text};
use crate::understanding::{asking, payload};
use crate::values::{Problem, Reading};

#[derive(Debug, Default)]
pub struct PlannedValues {
    pub sets: Vec<(String, Value)>,
    pub corrections: Object,
    /// Each slot, what it was given, and why that will not do.
    pub refusals: Vec<(String, Value, Problem)>,
    pub read_back: Option<ReadBack>,
    /// It gave null for the slot that is being asked for.
    pub clears_the_asked: bool,
    /// It named a slot that is undeclared, or not for it to fill.
    pub is_ignored: bool,
    /// It answered a question that is no longer open.
    pub is_late: bool,
}

/// Who proposed a slot value, which decides the slots that it can reach.
#[derive(Clone, Copy, PartialEq)]
enum Proposer {
    Understanding,
    SetSlots,
    /// A mapping that the designer declared for an intent or an entity.
    Mapping,
}

struct Checker<'a> {
    situation: Situation<'a>,
    /// The collect steps of the flows that the message starts.
    starting: Vec<&'a Collect>,
    starts: &'a [String],
    cancels: bool,
    planned: PlannedValues,
}

pub fn check(
    situation: Situation<'_>,
    message: &UserMessage,
    understanding: &Understanding,
    commands: &[&Command],
    starts: &[String],
    cancel: bool,
) -> PlannedValues {
    let project = situation.project;
    let proposer = match (understanding.source, &understanding.intent) {
        (CommandSource::Payload, Some(_)) => Proposer::Mapping,
        (CommandSource::Payload, None) => Proposer::SetSlots,
        (CommandSource::Local | CommandSource::Model, _) => Proposer::Understanding,
    };
    let starting = starts
        .iter()
        .filter_map(|id| project.flows.get(id))
        .flat_map(|flow| project.collects(flow))
        .collect();
    let cancels = cancel && situation.active_root().is_some();
    let mut checker = Checker { situation, starting, starts, cancels, planned: PlannedValues::default() };
    // Callers may send more data than this project has slots for.
    let data = message.data.iter().filter(|(name, _)| project.slots.contains_key(*name));
    let data = Vec::from_iter(
        data.map(|(name, value)| Command::SetSlot { name: name.clone(), value: value.clone() }),
    );
    for (commands, proposer) in [(commands, proposer), (&Vec::from_iter(&data), Proposer::SetSlots)] {
        for command in commands {
            let Some(name) = command.slot() else { continue };
            let is_for_new_flow = checker.starting.iter().any(|step| step.slot == *name);
            // Stored, a late answer would skip its question next time.
            let is_late = (message.stale
                && !situation.stack.is_empty()
                && (!is_for_new_flow || checker.open_step(name).is_some()))
                || (proposer == Proposer::SetSlots
                    && !is_for_new_flow
                    && situation.is_late_answer(name, message.text.trim()));
            match project.slots.get(name) {
                Some(_) if is_late => checker.planned.is_late = true,
                Some(slot) if checker.may_fill(slot, proposer, commands) => {
                    checker.take(slot, command, proposer)
                }
                Some(_) | None => checker.planned.is_ignored = true,
            }
        }
    }
    let by_model = (understanding.source == CommandSource::Model).then_some(message.text.as_str());
    checker.withhold_doubtful_consent(by_model);
    checker.planned.is_late &=
        starts.is_empty() && checker.planned.sets.is_empty() && checker.planned.corrections.is_empty();
    checker.planned
}

impl<'a> Checker<'a> {
    fn open_step(&self, slot: &str) -> Option<&'a Collect> {
        self.situation.collects_on_stack().find(|step| step.slot == slot).filter(|_| !self.cancels)
    }

    fn may_fill(&self, slot: &Slot, proposer: Proposer, commands: &[&Command]) -> bool {
        self.reaches(slot, proposer) || self.is_offered(slot, proposer, commands)
    }

    /// Whether the proposer may give the slot a value of its own choosing.
    fn reaches(&self, slot: &Slot, proposer: Proposer) -> bool {
        let mut flows = self.situation.stack.iter().map(|frame| &frame.flow).chain(self.starts);
        match proposer {
            Proposer::Mapping => true,
            Proposer::SetSlots => !slot.is_controlled(),
            Proposer::Understanding => {
                slot.fillable_by_understanding(None)
                    || flows.any(|flow| slot.fillable_by_understanding(Some(flow)))
            }
        }
    }

    /// Whether one button gives the slots that are out of the proposer's reach just what the message does.
    fn is_offered(&self, slot: &Slot, proposer: Proposer, commands: &[&Command]) -> bool {
        let (situation, reader) = (self.situation, self.situation.reader());
        let is_asked = is_being_asked(situation, &slot.name);
        let reserved = |commands: &mut dyn Iterator<Item = &Command>| -> Object {
            let pairs = commands.filter_map(|command| {
                let Command::SetSlot { name, value } = command else { return None };
                let slot = situation.project.slots.get(name).filter(|slot| !self.reaches(slot, proposer))?;
                Some((
                    name.clone(),
                    reader.stored(&situation.wanted(slot), value).unwrap_or_else(|_| value.clone()),
                ))
            });
            pairs.collect()
        };
        let of_button =
            |sent: &str| reserved(&mut payload::set_slots(situation.project, sent).iter().flatten());
        let on_show =
            situation.conversation.replies.iter().flat_map(|reply| reply.message.set_slots_payloads());
        let mut buttons =
            Vec::from_iter(on_show.map(of_button).filter(|button| button.contains_key(&slot.name)));
        // An earlier button may correct an answer, but a question that is put again withdraws its old ones.
        if proposer == Proposer::SetSlots && buttons.is_empty() {
            buttons.extend(situation.conversation.offers.open().map(of_button));
        }
        let given = reserved(&mut commands.iter().copied());
        // Choices are offered by their question, and a read-back only asks.
        (is_asked && (slot.choices.is_some() || !given.contains_key(&slot.name)))
            || (given.contains_key(&slot.name) && buttons.contains(&given))
    }

    fn take(&mut self, slot: &Slot, command: &Command, proposer: Proposer) {
        let (situation, name) = (self.situation, &slot.name);
        let is_asked = is_being_asked(situation, name) && !self.cancels;
        let (open, new) =
            (self.open_step(name), self.starting.iter().copied().find(|step| step.slot == *name));
        let held = situation.slots().get(name);
        let is_answered = open.is_some() && (!held.is_null() || was_skipped(situation, name));
        let is_in_reach = match open.or(new) {
            _ if is_asked => true,
            // Nobody can confirm what they have not been asked.
            Some(step) => !step.ask_before_filling || (is_answered && was_asked(situation, name)),
            None => {
                let mut startable =
                    situation.startable_flows().flat_map(|flow| situation.project.collects(flow));
                proposer == Proposer::Mapping
                    || (proposer == Proposer::SetSlots && startable.any(|step| step.slot == *name))
            }
        };
        if !is_in_reach {
            return;
        }
        let wanted = situation.wanted(slot);
        // Its list may come later in the flow, and its question will show it.
        let is_early = !is_asked && wanted.choices.as_ref().is_some_and(Vec::is_empty);
        let reading = if let Command::ReadBack { values, .. } = command {
            Reading::Unsure(values.clone())
        } else {
            let Command::SetSlot { value, .. } = command else { return };
            let in_words = |_| situation.reader().accept(asking::wanted(situation, slot, None), value);
            situation.reader().stored(&wanted, value).map_or_else(in_words, Reading::Sure)
        };
        let planned = &mut self.planned;
        match reading {
            Reading::Unfit(..) if is_early => {}
            Reading::Unfit(given, problem) => planned.refusals.push((name.clone(), given, problem)),
            Reading::Unsure(values) => {
                _ = planned.read_back.get_or_insert(ReadBack { slot: name.clone(), values })
            }
            Reading::Sure(value) => {
                planned.clears_the_asked |= is_asked && value.is_null();
                let is_unchanged =
                    held.is_null() == value.is_null() && python_text(held) == python_text(&value);
                match is_answered && !is_asked {
                    _ if is_unchanged && !(self.cancels && new.is_some()) => {}
                    true => _ = planned.corrections.insert(name.clone(), value),
                    false => planned.sets.push((name.clone(), value)),
                }
            }
        }
    }

    /// A yes to an irreversible step counts only as the plain answer to that very question. `by_model` is
    /// the message, if a model read it.
    fn withhold_doubtful_consent(&mut self, by_model: Option<&str>) {
        let (situation, planned) = (self.situation, &self.planned);
        let is_yes = |(name, value): &(String, Value)| {
            *value == true && self.open_step(name).is_some_and(|step| step.is_consent)
        };
        let Some(index) = planned.sets.iter().position(is_yes) else { return };
        let name = &planned.sets[index].0;
        let is_last_asked = match &situation.conversation.read_back {
            Some(read_back) => read_back.slot == *name || by_model.is_none(),
            None => situation.open_question().is_some_and(|question| question.slot.name == *name),
        };
        let changes_something =
            !planned.corrections.is_empty() || !planned.refusals.is_empty() || planned.read_back.is_some();
        if !is_last_asked
            || changes_something
            || by_model.is_some_and(|text| situation.reader().has_reservation(text))
        {
            self.planned.sets.remove(index);
            self.planned.is_ignored = true;
        }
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

fn was_skipped(situation: Situation<'_>, slot: &str) -> bool {
    let mut skipped = situation
        .stack
        .iter()
        .flat_map(|root| root.skipped.iter().map(move |path| root.step_at(situation.project, path)));
    skipped.any(|step| step.and_then(Step::collect).is_some_and(|step| step.slot == slot))
}
