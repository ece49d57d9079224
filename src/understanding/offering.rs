//! "Did you mean…?": which flows to offer when none is sure, and what the reply to that picks.

use super::flows::{Confidence, Ranking};
use crate::conversation::{Command, CommandSource, Situation, Understanding};
use crate::project::Flow;
use crate::project::payload::START_FLOW;
use crate::values::Prose;

/// In words. A longer reply is a request of its own.
const LONGEST_PICK: usize = 4;
/// In words that are more than grammar, as "no, not that" has two.
const LONGEST_NO: usize = 2;

/// The few flows to offer. A flow's own question would take the reply, so there are none while one is open.
pub(super) fn offer(
    situation: Situation<'_>,
    ranking: &Ranking<'_>,
    may_start: impl Fn(&Flow) -> bool,
) -> Option<Command> {
    let flows = ranking.contenders();
    // Whoever turns down the likeliest flow is not asking for the next.
    let is_choice = flows.first().is_some_and(|flow| may_start(flow)) && situation.active_flow().is_none();
    let ids = flows.iter().filter(|flow| may_start(flow) && flow.asks_if_unsure).map(|flow| flow.id.clone());
    is_choice.then(|| Command::Clarify(ids.collect()))
}

/// A yes to the one flow that was offered, or a no to them all. "No, order a card" is a request.
pub(super) fn answer(situation: Situation<'_>, text: &str) -> Option<Understanding> {
    let flows =
        offered(situation).filter(|flows| !flows.is_empty() && situation.open_question().is_none())?;
    let (reader, said) = (situation.reader(), Prose::new(situation.locale(), text));
    let declines = || matches!(reader.confirm(&[], text), Some(None)).then_some(false);
    let agrees = || (flows.len() == 1 && reader.opens_with_a_yes(text)).then_some(true);
    let command = match (reader.yes_or_no("", text).or_else(declines).or_else(agrees)?, &flows[..]) {
        (true, [only]) => Command::StartFlow(only.id.clone()),
        (true, _) => Command::Clarify(flows.iter().map(|flow| flow.id.clone()).collect()),
        (false, _) if said.subject_stems().len() > LONGEST_NO => return None,
        (false, _) => Command::Clarify(Vec::new()),
    };
    Some(Understanding::local(vec![command]))
}

/// The flow picked from those that the last turn offered.
pub(super) fn picked<'a>(situation: Situation<'a>, text: &str, ranking: &Ranking<'a>) -> Option<&'a Flow> {
    let flows = offered(situation)?;
    let names = Vec::from_iter(flows.iter().map(|flow| flow.title_in(situation.language())));
    // The same doubtful request again is no yes to the one flow that it was offered.
    let is_an_option = |flow: &&Flow| flows.len() > 1 && flows.iter().any(|it| it.id == flow.id);
    let is_a_pick = || {
        let said = Prose::new(situation.locale(), text);
        text.split_whitespace().count() <= LONGEST_PICK && said.refused_stems() == said.subject_stems()
    };
    let nearest = || ranking.best(Confidence::Leaning).filter(|flow| is_an_option(flow) && is_a_pick());
    situation.reader().choose(&names, text).map(|index| flows[index]).or_else(nearest)
}

/// Those that were shown, in that order.
fn offered<'a>(situation: Situation<'a>) -> Option<Vec<&'a Flow>> {
    let (_, latest) = situation.conversation.latest.as_ref()?;
    let mut ids = (latest.commands.iter())
        .find_map(|command| if let Command::Clarify(ids) = command { Some(ids.clone()) } else { None })?;
    if latest.source == CommandSource::Model {
        ids.sort();
        ids.dedup();
    }
    let flows = ids.iter().filter_map(|id| situation.project.flows.get(id));
    let mut flows =
        Vec::from_iter(flows.filter(|it| situation.guard_holds(it)).take(situation.most_offered()));
    // A project may word the question as it likes, but a flow that it does not name has no position.
    let shown =
        String::from_iter(situation.conversation.replies.iter().filter_map(|it| it.message.text.as_deref()));
    let place = |flow: &Flow| {
        shown
            .find(&flow.title_in(situation.language()))
            .or_else(|| shown.find(flow.name_in(situation.language())))
    };
    let has_buttons = situation
        .messages_with_buttons()
        .flat_map(|it| it.pressable())
        .any(|(_, sent)| sent.starts_with(START_FLOW));
    if !has_buttons {
        flows.retain(|flow| place(flow).is_some());
        flows.sort_by_key(|flow| place(flow));
    }
    Some(flows)
}
