//! What a ranking of flows says: one to start, a few to offer, or none.

use crate::conversation::{HeldBack, NearFlow, Situation};
use crate::project::{Flow, Guard, Project};

/// How much of the runner-up's score counts against the best flow.
const RIVAL_SHARE: f32 = 0.6;
/// The score from which the best flow is worth offering.
const WORTH_OFFERING: f32 = 0.56;
/// Beside it, those with this share of its score are offered too.
const WORTH_ADDING: f32 = 0.35;
const MOST_OFFERED: usize = 3;
/// A score of one as the inspector shows it.
const SHOWN_SCALE: f32 = 50.0;

#[derive(Clone, Copy)]
pub(super) enum Confidence {
    /// Enough to choose between flows that the user was offered.
    Leaning,
    /// Enough to start a flow.
    Confident,
    /// Enough to take a message away from a question that it might answer.
    Sure,
}

pub(super) struct Match<'p> {
    pub flow: &'p Flow,
    /// With no rival, a score of one starts the flow.
    pub score: f32,
    pub example: String,
    pub held_back: Option<HeldBack>,
}

impl Match<'_> {
    /// Whether it may be offered.
    pub fn is_candidate(&self) -> bool {
        matches!(self.held_back, None | Some(HeldBack::Doubt(_)))
    }
}

pub struct Ranking<'p> {
    /// Best first.
    pub(super) matches: Vec<Match<'p>>,
    /// The message asks for a flow that its guard holds back, and must not get the next best.
    pub(super) is_for_guarded: bool,
    pub(super) is_for_documents: bool,
}

pub(super) fn lead(score: f32, runner_up: f32) -> f32 {
    score - RIVAL_SHARE * runner_up
}

impl<'p> Ranking<'p> {
    fn candidates(&self) -> impl Iterator<Item = &Match<'p>> {
        self.matches.iter().filter(|it| it.is_candidate() && !self.is_for_guarded && !self.is_for_documents)
    }

    pub(super) fn best(&self, confidence: Confidence) -> Option<&'p Flow> {
        let needed = match confidence {
            Confidence::Leaning => 0.5,
            Confidence::Confident => 1.0,
            Confidence::Sure => 1.25,
        };
        let mut candidates = self.candidates();
        let (best, runner_up) = (candidates.next()?, candidates.next().map_or(0.0, |it| it.score));
        (lead(best.score, runner_up) >= needed && best.held_back.is_none()).then_some(best.flow)
    }

    /// The flows worth offering, likeliest first.
    pub(super) fn contenders(&self) -> Vec<&'p Flow> {
        let top = self.candidates().next().map(|it| it.score).filter(|top| *top >= WORTH_OFFERING);
        let close = self.candidates().take_while(|it| top.is_some_and(|top| it.score >= WORTH_ADDING * top));
        close.take(MOST_OFFERED).map(|it| it.flow).collect()
    }

    /// Whether the message is a question that the documents fit better than any flow does.
    pub(super) fn is_for_documents(&self) -> bool {
        self.is_for_documents
    }

    /// What the inspector shows of the ranking.
    pub(super) fn nearest(&self, is_refused: impl Fn(&Flow) -> bool) -> Vec<NearFlow> {
        let near = |it: &Match<'_>| NearFlow {
            flow: it.flow.id.clone(),
            score: (it.score * SHOWN_SCALE) as u8,
            example: it.example.clone(),
            held_back: if it.is_candidate() && is_refused(it.flow) {
                Some(HeldBack::Refused)
            } else {
                it.held_back.clone()
            },
        };
        self.matches.iter().take(MOST_OFFERED).map(near).filter(|it| it.score > 0).collect()
    }
}

/// Whether the flow is the active one, or one that it has called.
pub(super) fn is_running(situation: Situation<'_>, flow: &Flow) -> bool {
    situation
        .active_root()
        .is_some_and(|root| situation.stack[root..].iter().any(|frame| frame.flow == flow.id))
}

/// The flows that a message could ever start.
pub(super) fn requestable(project: &Project) -> impl Iterator<Item = &Flow> {
    project.user_flows().filter(|flow| !matches!(flow.guard, Guard::Closed))
}

/// What a message is compared with.
pub(super) fn texts(flow: &Flow) -> Vec<String> {
    let mut texts = vec![flow.name.replace(['_', '-'], " ")];
    for text in [&flow.description].into_iter().chain(flow.translations.values()).chain(&flow.examples) {
        if !text.trim().is_empty() && !texts.contains(text) {
            texts.push(text.clone());
        }
    }
    texts
}
