//! Checks the values that a message proposes: whether each slot is within its reach, and whether the
//! value fits. One that does not replaces nothing.

use serde_json::Value;

use super::drops::Drops;
use super::inputs::Inputs;
use super::offered;
use crate::conversation::{
    Command, CommandSource, DropReason, ReadBack, Situation, Understanding, UserMessage,
};
use crate::engine::flows::answers::{belongings, belongings_of};
use crate::engine::flows::aside;
use crate::project::{Collect, Flow, Object, Pattern, Slot, Step, python_text};
use crate::understanding::asking;
use crate::values::{Problem, Reading, is_yes};

#[derive(Debug, Default)]
pub struct PlannedValues {
    pub sets: Vec<(String, Value)>,
    /// Each flow that the message starts, a slot that another flow is using too, and the value meant for it.
    pub for_started: Vec<(String, String, Value)>,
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
    inputs: Inputs<'a>,
    cancels: bool,
    planned: PlannedValues,
    /// The message gave a value that will not be set.
    drops_a_value: bool,
    drops: &'a mut Drops,
}

pub fn check(
    situation: Situation<'_>,
    message: &UserMessage,
    understanding: &Understanding,
    commands: &[&Command],
    starts: &[String],
    cancel: bool,
    drops: &mut Drops,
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
    let mut checker = Checker {
        situation,
        starting,
        starts,
        inputs: Inputs { situation, starts, cancels },
        cancels,
        planned: PlannedValues::default(),
        drops_a_value: false,
        drops,
    };
    // Callers may send more data than this project has slots for.
    let data = message.data.iter().filter(|(name, _)| project.slots.contains_key(*name));
    let data = Vec::from_iter(
        data.map(|(name, value)| Command::SetSlot { name: name.clone(), value: value.clone() }),
    );
    for (commands, proposer) in [(commands, proposer), (&Vec::from_iter(&data), Proposer::SetSlots)] {
        for command in commands {
            checker.consider(message, command, proposer, commands);
        }
    }
    let by_model = (understanding.source == CommandSource::Model).then_some(message.text.as_str());
    if let Some((slot, why)) = checker.withhold_doubtful_consent(message, by_model) {
        let given = commands.iter().copied().chain(&data).filter(|it| it.slot() == Some(&slot));
        checker.drops.note_all(given, &why);
    }
    checker.planned.is_late &=
        starts.is_empty() && checker.planned.sets.is_empty() && checker.planned.corrections.is_empty();
    checker.planned
}

impl<'a> Checker<'a> {
    fn consider(
        &mut self,
        message: &UserMessage,
        command: &Command,
        proposer: Proposer,
        commands: &[&Command],
    ) {
        let Some(name) = command.slot() else { return };
        let why = match self.situation.project.slots.get(name) {
            None => DropReason::UnknownSlot,
            Some(_) if self.is_late(message, name, proposer) => {
                self.planned.is_late = true;
                return self.drops.note(command, DropReason::Stale);
            }
            Some(slot) if !self.may_fill(slot, command, proposer, commands) => {
                if slot.is_controlled() {
                    DropReason::Controlled
                } else {
                    DropReason::Unmapped
                }
            }
            Some(_) if !self.is_wanted(name, proposer) => {
                let step = self.open_step(name).or(self.new_step(name));
                if step.is_some() { DropReason::NotAsked } else { DropReason::NotCollected }
            }
            Some(_) if proposer == Proposer::Understanding && self.may_be_for_either(command, commands) => {
                DropReason::ForEitherFlow
            }
            Some(slot) => return self.take(slot, command),
        };
        self.planned.is_ignored |=
            matches!(why, DropReason::UnknownSlot | DropReason::Controlled | DropReason::Unmapped);
        self.drops_a_value = true;
        self.drops.note(command, why);
    }

    fn open_step(&self, slot: &str) -> Option<&'a Collect> {
        self.situation.collects_on_stack().find(|step| step.slot == slot).filter(|_| !self.cancels)
    }

    fn new_step(&self, slot: &str) -> Option<&'a Collect> {
        self.starting.iter().copied().find(|step| step.slot == slot)
    }

    fn is_only_an_input(&self, slot: &str) -> bool {
        self.open_step(slot).or(self.new_step(slot)).is_none() && self.inputs.has(slot)
    }

    fn is_asked(&self, slot: &str) -> bool {
        !self.cancels && is_being_asked(self.situation, slot)
    }

    fn is_answered(&self, slot: &str) -> bool {
        self.open_step(slot).is_some()
            && (!self.situation.slots().get(slot).is_null() || was_skipped(self.situation, slot))
    }

    /// Stored, a late answer would skip its question next time.
    fn is_late(&self, message: &UserMessage, slot: &str, proposer: Proposer) -> bool {
        let is_for_new_flow =
            (self.new_step(slot).is_some() || self.inputs.is_new(slot)) && self.open_step(slot).is_none();
        let is_stale = message.stale && !self.situation.stack.is_empty();
        !is_for_new_flow
            && (is_stale
                || (proposer == Proposer::SetSlots
                    && self.situation.is_late_answer(slot, message.text.trim())))
    }

    fn may_fill(&self, slot: &Slot, command: &Command, proposer: Proposer, commands: &[&Command]) -> bool {
        let is_reserved = |slot: &Slot| !self.reaches(slot, proposer);
        // Choices are offered by their question, with buttons or without.
        !is_reserved(slot)
            || (slot.choices.is_some() && self.is_asked(&slot.name))
            || offered::by_a_button(
                self.situation,
                command,
                commands,
                proposer == Proposer::SetSlots,
                &is_reserved,
            )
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

    /// Whether any flow has a use for a value just now.
    fn is_wanted(&self, name: &str, proposer: Proposer) -> bool {
        let situation = self.situation;
        match self.open_step(name).or(self.new_step(name)) {
            _ if self.is_asked(name) => true,
            None if self.is_only_an_input(name) => true,
            // Nobody can confirm what they have not been asked.
            Some(step) => !step.ask_before_filling || (self.is_answered(name) && was_asked(situation, name)),
            None => {
                let mut startable =
                    situation.startable_flows().flat_map(|flow| situation.project.collects(flow));
                proposer == Proposer::Mapping
                    || (proposer == Proposer::SetSlots
                        && startable.any(|step| step.slot == name && !step.ask_before_filling))
            }
        }
    }

    fn take(&mut self, slot: &Slot, command: &Command) {
        let (situation, name) = (self.situation, &slot.name);
        let wanted = situation.wanted(slot);
        let reading = if let Command::ReadBack { values, .. } = command {
            Reading::Unsure(values.clone())
        } else {
            let Command::SetSlot { value, .. } = command else { return };
            let in_words = |_| situation.reader().accept(asking::wanted(situation, slot, None), value);
            situation.reader().stored(&wanted, value).map_or_else(in_words, Reading::Sure)
        };
        match reading {
            // Its list may come later in the flow, and its question will show it.
            Reading::Unfit(..)
                if !self.is_asked(name) && wanted.choices.as_ref().is_some_and(Vec::is_empty) =>
            {
                self.drops_a_value = true;
                self.drops.note(command, DropReason::NoChoicesYet);
            }
            // The request is about something else, which the flow may still make sense of.
            Reading::Unfit(_, problem) if wanted.choices.is_some() && self.is_only_an_input(name) => {
                self.drops_a_value = true;
                self.drops.note(command, DropReason::Unfit(<&str>::from(problem).into()));
            }
            Reading::Unfit(given, problem) => {
                self.planned.refusals.push((name.clone(), given, problem));
                self.drops.note(command, DropReason::Unfit(<&str>::from(problem).into()));
            }
            Reading::Unsure(_) if self.planned.read_back.is_some() => {
                self.drops.note(command, DropReason::SecondReadBack)
            }
            Reading::Unsure(values) => self.planned.read_back = Some(ReadBack { slot: name.clone(), values }),
            Reading::Sure(value) => self.set(command, name, value),
        }
    }

    /// The flow that the message starts and that would take the slot, if another flow has a claim on it too.
    fn contested_by(&self, name: &String) -> Option<&'a Flow> {
        let Situation { project, stack, .. } = self.situation;
        let mut started = self.starts.iter().filter_map(|id| project.flows.get(id));
        let takes_it = |flow: &&Flow| {
            project.collects(flow).any(|it| it.slot == *name && !it.ask_before_filling)
                || project.has_input(flow, name)
        };
        let flow = started.find(takes_it)?;
        let ending = self.situation.active_root().filter(|_| self.cancels).unwrap_or(stack.len());
        let (staying, ending) = stack.split_at(ending);
        let has_it = |frame| belongings_of(project, frame).contains(name);
        let is_contested = match staying.iter().find(|frame| frame.flow == flow.id && frame.is_root()) {
            Some(buried) => buried.set_aside.contains_key(name),
            None if ending.iter().any(has_it) => true,
            None => {
                belongings(project, flow).contains(name)
                    && (staying.iter().any(has_it)
                        || started.any(|it| belongings(project, it).contains(name)))
            }
        };
        is_contested.then_some(flow)
    }

    /// "50, and then pay the bill" may give the amount of either flow. Both will ask.
    fn may_be_for_either(&self, command: &Command, commands: &[&Command]) -> bool {
        let Some((name, flow)) = command.slot().and_then(|it| Some((it, self.contested_by(it)?))) else {
            return false;
        };
        let mut earlier = commands.iter().take_while(|own| **own != command);
        (self.is_asked(name) || self.is_answered(name))
            && !earlier.any(|own| matches!(own, Command::StartFlow(id) if *id == flow.id))
    }

    fn set(&mut self, command: &Command, name: &String, value: Value) {
        if let Some(flow) = self.contested_by(name) {
            let buried = self.situation.stack.iter().find(|frame| frame.flow == flow.id);
            match buried.and_then(|frame| frame.set_aside.get(name)) {
                Some(held) if *held == value => self.drops.note(command, DropReason::Unchanged),
                Some(held) if !held.is_null() => _ = self.planned.corrections.insert(name.clone(), value),
                Some(_) | None => self.planned.for_started.push((flow.id.clone(), name.clone(), value)),
            }
            return;
        }
        self.planned.clears_the_asked |= self.is_asked(name) && value.is_null();
        let held = self.situation.slots().get(name);
        let is_unchanged = held.is_null() == value.is_null() && python_text(held) == python_text(&value);
        if is_unchanged {
            // A null for the slot that is being asked for is a skip.
            if !(self.is_asked(name) && value.is_null()) {
                self.drops.note(command, DropReason::Unchanged);
            }
            return;
        }
        if (self.is_answered(name) || self.inputs.was_relied_on(name)) && !self.is_asked(name) {
            self.planned.corrections.insert(name.to_owned(), value);
        } else {
            self.planned.sets.push((name.to_owned(), value));
        }
    }

    /// A yes to an irreversible step counts only as the plain answer to that very question. `by_model` is
    /// the message, if a model read it. Gives the slot whose yes it withheld, and why.
    fn withhold_doubtful_consent(
        &mut self,
        message: &UserMessage,
        by_model: Option<&str>,
    ) -> Option<(String, DropReason)> {
        let (situation, planned) = (self.situation, &self.planned);
        let consents = |(name, value): &(String, Value)| {
            is_yes(value) && self.open_step(name).is_some_and(|step| step.is_consent)
        };
        let index = planned.sets.iter().position(consents)?;
        let slot = &situation.project.slots[&planned.sets[index].0];
        // Its own button can be pressed while something else is being read back.
        let last_asked = if by_model.is_some() {
            asking::asked(situation)
        } else {
            situation.open_question().map(|it| it.slot)
        };
        let wants_a_change = self.drops_a_value
            || !planned.corrections.is_empty()
            || !planned.refusals.is_empty()
            || planned.read_back.is_some();
        let is_believed =
            |text| situation.reader().may_be_a_yes(&asking::wanted(situation, slot, None).topic, text);
        let why = if last_asked.is_none_or(|asked| asked.name != slot.name) {
            DropReason::ConsentOutOfTurn
        } else if wants_a_change {
            DropReason::ConsentWithChange
        } else if !message.data.contains_key(&slot.name)
            && aside::may_be_acknowledged_by(situation, &message.text)
        {
            DropReason::ConsentAfterAside
        } else {
            (!by_model.is_none_or(is_believed)).then_some(DropReason::ConsentNotSaid)?
        };
        // An acknowledgement was understood, so the question comes again with no apology.
        self.planned.is_ignored |= why != DropReason::ConsentAfterAside;
        Some((self.planned.sets.remove(index).0, why))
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
