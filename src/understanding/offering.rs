//! "Did you mean…?": which flows to offer when none is sure, and what the reply to that picks.

use super::flows::{Confidence, Ranking};
use crate::conversation::{Command, Situation, Understanding};
use crate::project::Flow;

/// The few flows to offer. A flow's own question would take the reply, so there are none while one is open.
pub(super) fn offer(
    situation: Situation<'_>,
    ranking: &Ranking<'_>,
    may_start: impl Fn(&Flow) -> bool,
) -> Option<Command> {
    let flows = ranking.contenders();
    let is_choice =
        !flows.is_empty() && situation.active_flow().is_none() && flows.iter().all(|flow| may_start(flow));
    is_choice.then(|| Command::Clarify(flows.iter().map(|flow| flow.id.clone()).collect()))
}

/// A yes to the one flow that was offered, or a no to them all.
pub(super) fn answer(situation: Situation<'_>, text: &str) -> Option<Understanding> {
    let flows =
        offered(situation).filter(|flows| !flows.is_empty() && situation.open_question().is_none())?;
    let command = match (situation.reader().yes_or_no("", text)?, &flows[..]) {
        (true, [only]) => Command::StartFlow(only.id.clone()),
        (true, _) => Command::Clarify(flows.iter().map(|flow| flow.id.clone()).collect()),
        (false, _) => Command::Clarify(Vec::new()),
    };
    Some(Understanding::local(vec![command]))
}

/// The flow picked from those that the last turn offered.
pub(super) fn picked<'a>(situation: Situation<'a>, text: &str, ranking: &Ranking<'a>) -> Option<&'a Flow> {
    let flows = offered(situation)?;
    let names = Vec::from_iter(flows.iter().map(|flow| flow.title_in(situation.language())));
    let named = situation.reader().choose(&Vec::from_iter(names.iter().map(String::as_str)), text);
    let nearest = || ranking.best_among(Confidence::Leaning, |flow| flows.iter().any(|it| it.id == flow.id));
    named.map(|index| flows[index]).or_else(nearest)
}

/// In the order that they were shown.
fn offered<'a>(situation: Situation<'a>) -> Option<Vec<&'a Flow>> {
    let conversation = situation.conversation;
    let (_, latest) = conversation.latest.as_ref()?;
    let ids = latest
        .commands
        .iter()
        .find_map(|command| if let Command::Clarify(ids) = command { Some(ids) } else { None })?;
    // A project may word the question as it likes.
    let shown: String =
        conversation.replies.iter().filter_map(|reply| reply.message.text.as_deref()).collect();
    let mut flows: Vec<_> = ids.iter().filter_map(|id| situation.project.flows.get(id)).collect();
    flows.sort_by_key(|flow| {
        shown
            .find(&flow.title_in(situation.language()))
            .or_else(|| shown.find(flow.name_in(situation.language())))
    });
    Some(flows)
}
