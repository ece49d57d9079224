//! Which flows to show a model.

use super::flows::{requestable, texts};
use super::{Index, Vector};
use crate::conversation::{Situation, Speaker};
use crate::project::{Flow, Project};

/// Picks the flows for a prompt, in a project with too many to show them all.
pub struct FlowRetriever {
    pub index: Index,
}

impl FlowRetriever {
    /// `None` if every flow fits in the prompt.
    pub fn new(project: &Project) -> Option<Self> {
        let settings = &project.settings.generator.retrieval;
        let entries = requestable(project).map(|flow| {
            let mut texts = texts(flow);
            let slots = project.collects(flow).map(|step| step.description.as_deref().unwrap_or(&step.slot));
            let slots = slots.collect::<Vec<_>>().join(", ");
            texts.extend(Some(slots).filter(|slots| settings.embed_slots && !slots.is_empty()));
            texts
        });
        let is_needed = settings.active && requestable(project).count() > settings.num_flows;
        is_needed.then(|| Self { index: Index::new(project.own_language(), entries.collect()) })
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
        let all: Vec<_> = requestable(situation.project).collect();
        let ranked = self.index.scores(query, vector).ranked.into_iter().map(|(entry, _)| all[entry]);
        let startable = ranked.filter(|flow| situation.guard_holds(flow));
        startable.take(situation.project.settings.generator.retrieval.num_flows).collect()
    }
}
