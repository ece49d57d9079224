//! Understanding by rules and similarity, in English. When in doubt it asks back or does nothing.

mod control;
mod plain;
mod refusal;
mod request;
mod slots;
mod target;

pub use plain::plain_answer;
pub use refusal::wanted;

use self::plain::understood;
use super::answer::{choice, yes_or_no};
use super::words::{COURTESY, Word, asks_for_information, is_too_long, words};
use crate::conversation::{Command, Situation, Understanding};
use crate::project::{Flow, SlotKind, python_text};
use crate::understanding::flows::{Confidence, Ranking, is_running};
use crate::understanding::payload;

/// What a message means whichever flows it resembles, so that it need not be embedded.
pub fn without_ranking(situation: Situation<'_>, text: &str) -> Option<Understanding> {
    if is_too_long(text) {
        return Some(understood(vec![too_long(situation, text)]));
    }
    if let Some(understanding) = plain_answer(situation, text).or_else(|| plain::button(situation, text)) {
        return Some(understanding);
    }
    let said = words(text);
    if plain::is_only_a_value(situation, text) {
        let values = slots::read(situation, text, &said).map(|values| values.commands);
        let values = values.filter(|values| !values.is_empty()).or_else(|| forced(situation, text));
        return Some(understood(values.unwrap_or(vec![Command::CannotHandle])));
    }
    let command = control::command(&said).filter(|_| situation.active_root().is_some())?;
    Some(understood(vec![command]))
}

/// The message as it is, if the slot being asked for is mapped `from_text` and the user is not leaving.
pub fn verbatim(situation: Situation<'_>, text: &str) -> Option<Understanding> {
    payload::from_text(situation, text).filter(|_| control::command(&words(text)).is_none())
}

/// `ranking` is that of the message's [`wanted`] part.
pub fn understand(situation: Situation<'_>, text: &str, ranking: &Ranking<'_>) -> Understanding {
    let said = words(text);
    let message = RankedMessage { situation, text, said: &said, ranking, wanted: wanted(text) };
    let commands = if situation.waiting_job().is_some() { message.for_agent() } else { message.for_flows() };
    understood(commands.unwrap_or_else(|| vec![message.fallback()]))
}

/// A message too long for the rules goes, whole, to whatever is waiting for text.
fn too_long(situation: Situation<'_>, text: &str) -> Command {
    match situation.open_question().map(|question| question.slot) {
        Some(slot) if matches!(slot.kind, SlotKind::Text | SlotKind::Any) => {
            Command::SetSlot { name: slot.name.clone(), value: text.into() }
        }
        _ if situation.waiting_job().is_some() => Command::ContinueAgent,
        _ => Command::CannotHandle,
    }
}

/// The whole message as the answer, if the open question has `force_slot_filling`.
fn forced(situation: Situation<'_>, text: &str) -> Option<Vec<Command>> {
    let step = situation.open_question()?.step.filter(|step| step.force_slot_filling)?;
    Some(vec![Command::SetSlot { name: step.slot.clone(), value: text.into() }])
}

/// A message, with the flows that it resembles.
struct RankedMessage<'a> {
    situation: Situation<'a>,
    text: &'a str,
    said: &'a [Word],
    ranking: &'a Ranking<'a>,
    wanted: String,
}

impl<'a> RankedMessage<'a> {
    fn for_agent(&self) -> Option<Vec<Command>> {
        let agrees = yes_or_no(self.text) == Some(true);
        // A question is no answer, so it needs no more than it would to start a flow at any other time.
        let asked = || self.other_flow(Confidence::Confident).filter(|_| request::is_question(self.said));
        let digression = || Some(self.start(self.digression().or_else(asked).filter(|_| !agrees)?));
        self.cancel().or_else(digression).or(Some(vec![Command::ContinueAgent]))
    }

    fn for_flows(&self) -> Option<Vec<Command>> {
        let Some(values) = slots::read(self.situation, self.text, self.said) else {
            // It gives a value for some slot, and which one is unclear.
            return self.digression().map(|flow| self.start(flow));
        };
        if let Some(whole) = forced(self.situation, self.text) {
            return Some(if values.commands.is_empty() { whole } else { values.commands });
        }
        if values.are_corrections {
            return Some(values.commands);
        }
        if let Some(commands) = self.cancel() {
            return Some(commands);
        }
        if values.commands.is_empty() {
            let flow = self.other_flow(Confidence::Confident).or_else(|| self.picked_option());
            return flow.map(|flow| self.start(flow)).or_else(|| self.clarification());
        }
        Some(self.digression().map_or(values.commands, |flow| self.start(flow)))
    }

    /// The flow that takes the message away from a question that it might answer.
    fn digression(&self) -> Option<&'a Flow> {
        self.other_flow(Confidence::Sure).filter(|flow| request::asks_for(&self.wanted, flow))
    }

    /// "Never mind, show my balance", or "I don't want a loan after all".
    fn cancel(&self) -> Option<Vec<Command>> {
        let active = self.situation.active_flow()?;
        if control::has_cancel_clause(self.said) {
            let next = self.other_flow(Confidence::Confident).map(|flow| self.start(flow));
            return Some([Command::CancelFlow].into_iter().chain(next.into_iter().flatten()).collect());
        }
        let calls_off = refusal::calls_off(self.said);
        let about_this = self.ranking.best(Confidence::Confident).is_some_and(|flow| flow.id == active.id)
            || (calls_off && refusal::is_only_about(self.said, active));
        // An agent's offer is for the agent to hear refused: "I don't want that car".
        let refuses_less = !calls_off && (self.situation.waiting_job().is_some() || self.names_an_option());
        (about_this && !refuses_less && refusal::turns_down(&self.wanted, active))
            .then(|| vec![Command::CancelFlow])
    }

    /// "No latte" rules out one answer to the question, and not the whole order.
    fn names_an_option(&self) -> bool {
        let kind = self.situation.open_question().map(|question| &question.slot.kind);
        let Some(SlotKind::Categorical(values)) = kind else { return false };
        values.iter().any(|value| words(&python_text(value)).iter().all(|own| own.is_among(self.said)))
    }

    fn other_flow(&self, confidence: Confidence) -> Option<&'a Flow> {
        self.ranking.best(confidence).filter(|flow| self.may_start(flow))
    }

    fn may_start(&self, flow: &Flow) -> bool {
        !is_running(self.situation, flow) && !refusal::turns_down(&self.wanted, flow)
    }

    fn start(&self, flow: &Flow) -> Vec<Command> {
        let mut commands = vec![Command::StartFlow(flow.id.clone())];
        commands.extend(slots::volunteered(self.situation, flow, &self.wanted));
        commands
    }

    /// The flow picked from those that the last turn offered.
    fn picked_option(&self) -> Option<&'a Flow> {
        let conversation = self.situation.conversation;
        let (_, latest) = conversation.latest.as_ref()?;
        let offered = latest
            .commands
            .iter()
            .find_map(|command| if let Command::Clarify(ids) = command { Some(ids) } else { None })?;
        let name = |flow: &'a Flow| flow.name_in(self.situation.language());
        // Their order is not stored, and a project may word the question as it likes.
        let shown: String =
            conversation.replies.iter().filter_map(|reply| reply.message.text.as_deref()).collect();
        let mut flows: Vec<_> =
            offered.iter().filter_map(|id| self.situation.project.flows.get(id)).collect();
        flows
            .sort_by_key(|flow| shown.find(name(flow)).or_else(|| shown.find(&name(flow).replace('_', " "))));
        let named = choice(self.text, &flows.iter().map(|flow| name(flow)).collect::<Vec<_>>());
        let nearest = || self.ranking.best_among(Confidence::Leaning, |flow| offered.contains(&flow.id));
        named.map(|index| flows[index]).or_else(nearest).filter(|flow| self.may_start(flow))
    }

    fn clarification(&self) -> Option<Vec<Command>> {
        let flows = self.ranking.contenders();
        // A single option would be started without asking, and a flow's own question would take the answer.
        let is_choice = flows.len() > 1
            && self.situation.active_flow().is_none()
            && control::command(self.said).is_none()
            && flows.iter().all(|flow| self.may_start(flow));
        is_choice.then(|| vec![Command::Clarify(flows.iter().map(|flow| flow.id.clone()).collect())])
    }

    fn fallback(&self) -> Command {
        let settings = &self.situation.project.settings;
        let is_question = self.text.contains('?') || asks_for_information(self.said);
        let is_pleasantry = COURTESY.any_in(self.said) && self.said.iter().all(Word::is_filler);
        match control::command(self.said) {
            Some(command) => command,
            None if is_pleasantry && settings.generator.offers_chitchat => Command::ChitChat,
            None if is_question && !settings.search.documents.is_empty() => Command::Search,
            None => Command::CannotHandle,
        }
    }
}
