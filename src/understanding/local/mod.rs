//! Understanding by rules and similarity, in the conversation's language. When in doubt it asks back or
//! does nothing.

mod private;
mod refusal;
mod request;

pub use refusal::wanted;

use crate::conversation::{Command, Situation, Understanding};
use crate::project::Flow;
use crate::understanding::answers;
use crate::understanding::filling::{self, Values};
use crate::understanding::flows::{Confidence, Ranking, is_running};
use crate::understanding::{asking, awaited, buttons, inputs, offering, payload, suggestion};
use crate::values::{Control, Prose};

/// Some rules compare every word with every other, so none of them reads a text past this length.
fn is_too_long(text: &str) -> bool {
    const MOST_CHARACTERS: usize = 1000;
    text.chars().nth(MOST_CHARACTERS).is_some()
}

/// What a message about the conversation itself asks for.
fn control(said: &Prose<'_>) -> Option<Command> {
    Some(match said.control()? {
        Control::Cancel => Command::CancelFlow,
        Control::Repeat => Command::RepeatMessages,
        Control::Skip => Command::SkipQuestion,
        Control::Handoff => Command::HumanHandoff,
    })
}

/// What a message means whichever flows it resembles, so that it need not be embedded.
pub fn without_ranking(situation: Situation<'_>, text: &str) -> Option<Understanding> {
    if is_too_long(text) {
        return Some(Understanding::local(too_long(situation, text)));
    }
    let command = || situation.active_root().and_then(|_| control(&Prose::new(situation.locale(), text)));
    (answers::plain(situation, text, false).or_else(|| offering::answer(situation, text)))
        .or_else(|| Some(Understanding::local(vec![command()?])))
}

/// The message as it is, if the slot being asked for is mapped `from_text` and the user is not leaving.
pub fn verbatim(situation: Situation<'_>, text: &str) -> Option<Understanding> {
    let stays =
        |_: &Understanding| is_too_long(text) || Prose::new(situation.locale(), text).control().is_none();
    let whole = payload::from_text(situation, text).filter(stays)?;
    answers::plain(situation, text, false)
        .or_else(|| payload::from_text(situation, buttons::as_pressed(situation, text)))
        .or(Some(whole))
}

pub fn is_question(situation: Situation<'_>, text: &str) -> bool {
    Prose::new(situation.locale(), text).asks_something()
}

/// `ranking` is that of the message's [`wanted`] part.
pub fn understand(situation: Situation<'_>, text: &str, ranking: &Ranking<'_>) -> Understanding {
    let said = Prose::new(situation.locale(), text);
    let wanted_text = said.wanted();
    let wanted = Prose::new(situation.locale(), &wanted_text);
    let message = RankedMessage { situation, text, said, ranking, wanted };
    let by_rules =
        || if situation.waiting_job().is_some() { message.for_agent() } else { message.for_flows() };
    let commands = private::stated(situation, text).map(|it| vec![it]).or_else(by_rules);
    let commands = commands.unwrap_or_else(|| vec![message.fallback()]);
    let commands = private::as_a_code(situation, text, &commands).map_or(commands, |it| vec![it]);
    let nearest = ranking.nearest(|flow| message.turns_down(flow));
    Understanding { nearest, ..Understanding::local(commands) }
}

/// A message too long for the rules goes, whole, to whatever is waiting for text.
fn too_long(situation: Situation<'_>, text: &str) -> Vec<Command> {
    let values = forced(situation, text).unwrap_or_else(|| filling::read(situation, text).commands);
    match values[..] {
        [] if situation.waiting_job().is_some() => vec![Command::ContinueAgent],
        [] => vec![Command::CannotHandle],
        _ => values,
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
    said: Prose<'a>,
    ranking: &'a Ranking<'a>,
    wanted: Prose<'a>,
}

impl<'a> RankedMessage<'a> {
    fn for_agent(&self) -> Option<Vec<Command>> {
        let (situation, text) = (self.situation, self.text);
        let agrees = situation.reader().yes_or_no("", text) == Some(true);
        let digression = || Some(self.start(self.digression().or_else(|| self.instead_of_an_answer())?));
        let search = || self.ranking.is_for_documents() && self.is_no_answer() && self.said.asks_something();
        (self.cancel().or_else(|| digression().filter(|_| !agrees)))
            .or_else(|| private::correction(situation, text))
            .or_else(|| Some(vec![if search() { Command::Search } else { Command::ContinueAgent }]))
    }

    /// What is no answer needs no more to start a flow than it would at any other time. If it is a question, the
    /// likeliest flow will do, since the agent has said that it wants something else.
    fn instead_of_an_answer(&self) -> Option<&'a Flow> {
        match self.is_no_answer() {
            true if self.said.asks_something() => {
                self.other_flow(Confidence::Leaning).or_else(|| self.likeliest())
            }
            // At an offer, a remark is mostly a wish for another.
            true if !awaited::is_yes_or_no(self.situation) => self.other_flow(Confidence::Confident),
            true | false => self.other_flow(Confidence::Confident).filter(|_| self.said.is_question()),
        }
    }

    /// Whether the agent awaits something that this is not. It may still want to hear of a change.
    fn is_no_answer(&self) -> bool {
        let (situation, text, reader) = (self.situation, self.text, self.situation.reader());
        awaited::kind(situation).is_some()
            && awaited::answer(situation, text).is_none()
            && !reader.proposes(text)
            && !reader.signals_a_correction(text)
    }

    fn for_flows(&self) -> Option<Vec<Command>> {
        let (situation, text) = (self.situation, self.text);
        let Values { commands, are_sure, corrects } = filling::read(situation, text);
        if let Some(whole) = forced(situation, text) {
            let wants_text = asking::asked(situation).is_some_and(|slot| slot.kind.is_text());
            return Some(if are_sure || !(commands.is_empty() || wants_text) { commands } else { whole });
        }
        if are_sure && corrects {
            return Some(commands);
        }
        if let Some(change) = inputs::changed(situation, text).filter(|_| !are_sure) {
            return Some(change);
        }
        // The remarks around a yes may resemble any flow.
        let agrees = |it: &Command| matches!(it, Command::ReadBack { values, .. } if values[..] == [true]);
        let leaning = commands.is_empty().then(|| answers::leaning(situation, text)).flatten();
        if let Some(yes) = leaning.as_ref().filter(|it| agrees(it) && self.digression().is_none()) {
            return Some(vec![yes.clone()]);
        }
        let flow = || match commands[..] {
            // "Make it 4" is very like "make a claim".
            [] if situation.open_question().is_some() && situation.reader().signals_a_correction(text) => {
                self.other_flow(Confidence::Confident)
                    .filter(|flow| request::asks_for(situation, &self.wanted, flow))
            }
            [] => self.other_flow(Confidence::Confident).or_else(|| self.picked_option()),
            _ => self.digression(),
        };
        let doubted = || {
            (answers::objection(situation, text).or_else(|| answers::insisted(situation, text)))
                .or(leaning)
                .or_else(|| answers::in_one_sentence(situation, text))
        };
        (self.cancel().or_else(|| Some(self.start(flow()?))))
            .or_else(|| Some(commands).filter(|commands| !commands.is_empty()))
            .or_else(|| Some(vec![doubted()?]))
            .or_else(|| Some(self.start(self.likeliest()?)))
            .or_else(|| self.asked_for_again())
            .or_else(|| self.clarification())
    }

    /// The flow that takes the message away from a question that it might answer.
    fn digression(&self) -> Option<&'a Flow> {
        self.other_flow(Confidence::Sure).filter(|flow| request::asks_for(self.situation, &self.wanted, flow))
    }

    /// "Never mind, show my balance", or "I don't want a loan after all".
    fn cancel(&self) -> Option<Vec<Command>> {
        let active = self.situation.active_flow()?;
        let leaves_an_agent =
            || self.situation.waiting_job().is_some() && self.situation.reader().takes_leave(self.text);
        if self.said.has_cancel_clause() || leaves_an_agent() {
            let next = self.other_flow(Confidence::Confident).map(|flow| self.start(flow));
            return Some([Command::CancelFlow].into_iter().chain(next.into_iter().flatten()).collect());
        }
        let calls_off = self.said.calls_off();
        let about_this = self.ranking.best(Confidence::Confident).is_some_and(|flow| flow.id == active.id)
            || (calls_off && refusal::is_only_about(self.situation, &self.said, active));
        // An agent's offer is for the agent to hear refused: "I don't want that car".
        let refuses_less = !calls_off && (self.situation.waiting_job().is_some() || self.names_an_option());
        // "Don't cancel the transfer" is for the transfer.
        let is_for_it = || self.wanted.refuses_an_undoing() && !refusal::undoes(self.situation, active);
        let is_refused = || refusal::refuses(self.situation, &self.wanted, active);
        (about_this && !refuses_less && is_refused() && !is_for_it()).then(|| vec![Command::CancelFlow])
    }

    /// "No latte" rules out one answer to the question, and not the whole order.
    fn names_an_option(&self) -> bool {
        let choices =
            self.situation.open_question().and_then(|question| self.situation.wanted(question.slot).choices);
        let (locale, said) = (self.situation.locale(), self.said.stems());
        let is_said = |title| Prose::new(locale, title).stems().iter().all(|own| said.contains(own));
        choices.iter().flatten().any(|choice| is_said(&choice.title))
    }

    fn turns_down(&self, flow: &Flow) -> bool {
        refusal::turns_down(self.situation, &self.wanted, flow)
    }

    fn other_flow(&self, confidence: Confidence) -> Option<&'a Flow> {
        self.ranking.best(confidence).filter(|flow| self.may_start(flow))
    }

    fn may_start(&self, flow: &Flow) -> bool {
        !is_running(self.situation, flow)
            && !self.turns_down(flow)
            && !request::is_idle_for(self.situation, &self.said, flow)
    }

    fn start(&self, flow: &'a Flow) -> Vec<Command> {
        let mut commands = vec![Command::StartFlow(flow.id.clone())];
        commands.extend(filling::volunteered(self.situation, flow, self.wanted.text()));
        commands
    }

    /// The likeliest flow, if it need not be asked about: it says so itself, or it has just been suggested.
    fn likeliest(&self) -> Option<&'a Flow> {
        let flow = *self.ranking.contenders().first().filter(|flow| self.may_start(flow))?;
        let is_suggested = || {
            suggestion::harmless_flow(self.situation).is_some_and(|it| it.id == flow.id)
                && self.situation.reader().yes_or_no("", self.text) != Some(false)
        };
        // While a flow is asking, a remark may be a try at the answer, so it needs a clear lead.
        let is_free = self.situation.active_flow().is_none()
            || self.said.asks_something()
            || self.ranking.best(Confidence::Leaning).is_some();
        (self.said.control().is_none() && is_free && (!flow.asks_if_unsure || is_suggested())).then_some(flow)
    }

    /// A question that the flow in hand is there to answer was understood, so its own question comes
    /// again with no apology.
    fn asked_for_again(&self) -> Option<Vec<Command>> {
        let flow = self.ranking.best(Confidence::Sure).filter(|flow| is_running(self.situation, flow))?;
        let is_a_request = self.said.control().is_none() && !self.situation.reader().may_correct(self.text);
        (is_a_request && self.said.asks_for_information()).then(|| vec![Command::StartFlow(flow.id.clone())])
    }

    fn picked_option(&self) -> Option<&'a Flow> {
        offering::picked(self.situation, self.text, self.ranking).filter(|flow| self.may_start(flow))
    }

    fn clarification(&self) -> Option<Vec<Command>> {
        let offer = offering::offer(self.situation, self.ranking, |flow| self.may_start(flow))?;
        (self.said.control().is_none() && !self.situation.reader().is_finishing(self.text))
            .then(|| vec![offer])
    }

    fn fallback(&self) -> Command {
        let settings = &self.situation.project.settings;
        let is_question = self.said.has_question_mark() || self.said.asks_for_information();
        let is_pleasantry = self.situation.open_question().is_none() && self.said.is_pleasantry();
        match control(&self.said) {
            Some(command) => command,
            None if self.situation.stack.is_empty() && self.situation.reader().is_finishing(self.text) => {
                Command::Finish
            }
            None if is_pleasantry && settings.generator.offers_chitchat => Command::ChitChat,
            None if self.situation.stack.is_empty()
                && self.situation.reader().only_acknowledges(self.text) =>
            {
                Command::Finish
            }
            None if self.ranking.is_for_documents() => Command::Search,
            None if is_question && !settings.search.documents.is_empty() => Command::Search,
            None => Command::CannotHandle,
        }
    }
}
