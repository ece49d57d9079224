//! Which flows a message is about: one to start without a model, or a few to show to a model.

use super::{Index, Vector};
use crate::conversation::{HeldBack, NearFlow, Situation, Speaker};
use crate::project::{Flow, Guard, Project};

#[derive(Clone, Copy)]
pub(super) enum Confidence {
    /// Enough to choose between flows that the user was offered.
    Leaning,
    /// Enough to start a flow.
    Confident,
    /// Enough to take a message away from a question that it might answer.
    Sure,
}

impl Confidence {
    /// The score that a match has to reach, and by how much it has to beat the next.
    fn threshold(self, by_meaning: bool) -> (f32, f32) {
        match (self, by_meaning) {
            (Self::Leaning, true) => (0.35, 0.05),
            (Self::Confident, true) => (0.47, 0.13),
            (Self::Sure, true) => (0.54, 0.16),
            (Self::Leaning, false) => (0.25, 0.05),
            (Self::Confident, false) => (0.35, 0.14),
            (Self::Sure, false) => (0.44, 0.2),
        }
    }
}

pub struct FlowChooser {
    pub index: Index,
}

/// The flows that may be started, best match first.
pub struct Ranking<'p> {
    flows: Vec<(&'p Flow, f32)>,
    /// The best score among the flows that their guards hold back.
    best_guarded: f32,
    by_meaning: bool,
}

impl FlowChooser {
    pub fn new(project: &Project) -> Self {
        Self { index: Index::new(offered(project).map(texts).collect()) }
    }

    pub fn rank<'p>(&self, situation: Situation<'p>, text: &str, vector: Option<&Vector>) -> Ranking<'p> {
        let scores = self.index.scores(text, vector);
        let all: Vec<_> = offered(situation.project).collect();
        let ranked = scores.ranked.into_iter().map(|(entry, score)| (all[entry], score));
        let (flows, guarded): (Vec<_>, Vec<_>) =
            ranked.partition(|(flow, _)| is_running(situation, flow) || situation.guard_holds(flow));
        let best_guarded = guarded.first().map_or(0.0, |(_, score)| *score);
        Ranking { flows, best_guarded, by_meaning: scores.by_meaning }
    }
}

impl<'p> Ranking<'p> {
    pub(super) fn best(&self, confidence: Confidence) -> Option<&'p Flow> {
        self.best_among(confidence, |_| true)
    }

    pub(super) fn best_among(
        &self,
        confidence: Confidence,
        counts: impl Fn(&Flow) -> bool,
    ) -> Option<&'p Flow> {
        let (least, lead) = confidence.threshold(self.by_meaning);
        let mut flows = self.flows.iter().filter(|(flow, _)| counts(flow));
        let (best, score) = flows.next()?;
        let runner_up = flows.next().map_or(0.0, |(_, score)| *score);
        // A request for a flow that its guard holds back must not start the next best.
        // Two that differ only in their guards tie.
        (*score >= least && score - runner_up >= lead && self.best_guarded - score < lead).then_some(best)
    }

    /// Whether the documents fit the message better than any flow. They are not ranked yet.
    pub(super) fn is_for_documents(&self) -> bool {
        false
    }

    /// What the inspector shows of the ranking.
    pub(super) fn nearest(&self, is_refused: impl Fn(&Flow) -> bool) -> Vec<NearFlow> {
        let near = |(flow, score): &(&Flow, f32)| NearFlow {
            flow: flow.id.clone(),
            score: (score * 100.0) as u8,
            example: flow.description.clone(),
            held_back: is_refused(flow).then_some(HeldBack::Refused),
        };
        self.flows.iter().take(3).map(near).collect()
    }

    /// The few flows that fit about equally well.
    pub(super) fn contenders(&self) -> Vec<&'p Flow> {
        const MOST: usize = 3;
        let (least, _) = Confidence::Leaning.threshold(self.by_meaning);
        let (_, lead) = Confidence::Confident.threshold(self.by_meaning);
        let top = self.flows.first().map(|(_, score)| *score);
        let top = top.filter(|top| *top >= least && self.best_guarded - top < lead);
        let close = self.flows.iter().take_while(|(_, score)| top.is_some_and(|top| top - score < lead));
        close.take(MOST).map(|(flow, _)| *flow).collect()
    }
}

/// Picks the flows for a prompt, in a project with too many to show them all.
pub struct FlowRetriever {
    pub index: Index,
}

impl FlowRetriever {
    /// `None` if every flow fits in the prompt.
    pub fn new(project: &Project) -> Option<Self> {
        let settings = &project.settings.generator.retrieval;
        let entries = offered(project).map(|flow| {
            let mut texts = texts(flow);
            let slots = project.collects(flow).map(|step| step.description.as_deref().unwrap_or(&step.slot));
            let slots = slots.collect::<Vec<_>>().join(", ");
            texts.extend(Some(slots).filter(|slots| settings.embed_slots && !slots.is_empty()));
            texts
        });
        let is_needed = settings.active && offered(project).count() > settings.num_flows;
        is_needed.then(|| Self { index: Index::new(entries.collect()) })
    }

    /// The message, after as many of the user's earlier ones as the project asks for.
    pub fn query(situation: Situation<'_>, text: &str) -> String {
        let earlier = situation.project.settings.generator.retrieval.turns_to_embed.saturating_sub(1);
        let lines = situation.conversation.transcript.iter().rev();
        let redactor = situation.conversation.redactor();
        let own = lines.filter(|line| line.speaker == Speaker::User).filter_map(|line| line.shown(&redactor));
        let mut turns: Vec<_> = own.take(earlier).collect();
        turns.reverse();
        turns.push(text.into());
        turns.join("\n")
    }

    pub fn retrieve<'p>(
        &self,
        situation: Situation<'p>,
        query: &str,
        vector: Option<&Vector>,
    ) -> Vec<&'p Flow> {
        let all: Vec<_> = offered(situation.project).collect();
        let ranked = self.index.scores(query, vector).ranked.into_iter().map(|(entry, _)| all[entry]);
        let startable = ranked.filter(|flow| situation.guard_holds(flow));
        startable.take(situation.project.settings.generator.retrieval.num_flows).collect()
    }
}

/// Whether the flow is the active one, or one that it has called.
pub(super) fn is_running(situation: Situation<'_>, flow: &Flow) -> bool {
    situation
        .active_root()
        .is_some_and(|root| situation.stack[root..].iter().any(|frame| frame.flow == flow.id))
}

/// The flows that a message could ever start.
fn offered(project: &Project) -> impl Iterator<Item = &Flow> {
    project.user_flows().filter(|flow| !matches!(flow.guard, Guard::Closed))
}

fn texts(flow: &Flow) -> Vec<String> {
    let mut texts = vec![flow.name.replace(['_', '-'], " ")];
    for text in [&flow.description].into_iter().chain(&flow.examples) {
        if !text.trim().is_empty() && !texts.contains(text) {
            texts.push(text.clone());
        }
    }
    texts
}
