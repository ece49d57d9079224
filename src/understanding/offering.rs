//! "Did you mean…?": which flows to offer when none is sure, and what the reply to that picks.

use super::flows::{Confidence, Ranking};
use crate::conversation::{Command, Situation, Understanding};
use crate::project::Flow;
use crate::values::Choice;

/// In words. A longer reply is a request of its own.
const LONGEST_PICK: usize = 4;

/// The few flows to offer. A flow's own question would take the reply, so there are none while one is open.
pub(super) fn offer(
    situation: Situation<'_>,
    ranking: &Ranking<'_>,
    may_start: impl Fn(&Flow) -> bool,
) -> Option<Command> {
    let flows = ranking.contenders();
    // Whoever turns down the likeliest flow is not asking for the next.
    let is_choice = flows.first().is_some_and(|flow| may_start(flow)) && situation.active_flow().is_none();
    let ids = flows.iter().filter(|flow| may_start(flow)).map(|flow| flow.id.clone());
    is_choice.then(|| Command::Clarify(ids.collect()))
}

/// A yes to the one flow that was offered, or a no to them all.
pub(super) fn answer(situation: Situation<'_>, text: &str) -> Option<Understanding> {
    let flows =
        offered(situation).filter(|flows| !flows.is_empty() && situation.open_question().is_none())?;
    let (reader, names) =
        (situation.reader(), Vec::from_iter(flows.iter().map(|it| it.title_in(situation.language()))));
    let options = Choice::numbered(names.iter().map(String::as_str));
    let declines = || matches!(reader.confirm(&options, text), Some(None)).then_some(false);
    let command = match (reader.yes_or_no("", text).or_else(declines)?, &flows[..]) {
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
    // The same doubtful request again is no yes to the one flow that it was offered.
    let is_an_option = |flow: &&Flow| flows.len() > 1 && flows.iter().any(|it| it.id == flow.id);
    let is_short = text.split_whitespace().count() <= LONGEST_PICK;
    let nearest = || ranking.best(Confidence::Leaning).filter(|flow| is_short && is_an_option(flow));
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
