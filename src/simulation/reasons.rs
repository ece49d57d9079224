//! Says in words why a message came to what it did, for the inspector and for a failed test alike.

use crate::conversation::{Command, Doubt, DropReason, Dropped, HeldBack, NearFlow, Understanding};
use crate::project::{Guard, MASK, Project};
use crate::understanding::commands;

const MOST_UNREAD_LINES: usize = 5;

/// What was proposed and not obeyed, each with its reason. `show` writes a command.
pub fn ignored(
    project: &Project,
    understanding: &Understanding,
    show: impl Fn(&Command) -> String,
) -> Vec<(String, String)> {
    let dropped = understanding.dropped.iter().map(|it| (show(&it.command), why_dropped(project, it)));
    let lines = understanding.model_call.iter().flat_map(|call| call.reply.message.text.lines());
    // A code fence is no attempt at a command, and a masked line may have been one.
    let is_unread = |line: &&str| {
        line.contains(char::is_alphanumeric)
            && !line.starts_with("```")
            && !line.contains(MASK)
            && commands::parse(project, line) == [Command::CannotHandle]
    };
    let unread = lines.map(str::trim).filter(is_unread).take(MOST_UNREAD_LINES);
    dropped
        .chain(unread.map(|line| (line.into(), "the model wrote this, and it is no command".into())))
        .collect()
}

pub fn why_held_back(project: &Project, near: &NearFlow) -> Option<String> {
    Some(match near.held_back.as_ref()? {
        HeldBack::Guard => guard(project, &near.flow),
        HeldBack::NotExample(text) => format!("the message is nearer to \"{text}\", in its `not_examples`"),
        HeldBack::Document(path) => format!("the document `{path}` fits the message better"),
        HeldBack::Refused => "the message turns it down".into(),
        HeldBack::Doubt(Doubt::NotExample(text)) => {
            format!(
                "it can only be offered, as the message is about as near to \"{text}\", in its `not_examples`"
            )
        }
        HeldBack::Doubt(Doubt::Document(path)) => {
            format!("it can only be offered, as the document `{path}` fits the message better")
        }
        HeldBack::Doubt(Doubt::Wording) => {
            "it can only be offered, as the next flow has the same words".into()
        }
    })
}

fn guard(project: &Project, flow: &str) -> String {
    match project.flows.get(flow).map(|flow| &flow.guard) {
        Some(Guard::When(condition)) => format!("its guard `{}` does not hold", condition.source().trim()),
        Some(Guard::Closed) => "it has `if: false`, so only a step or an intent can start it".into(),
        // The version that ran the turn is not to be had.
        Some(Guard::Open) | None => "its guard did not hold".into(),
    }
}

fn why_dropped(project: &Project, Dropped { command, why }: &Dropped) -> String {
    let fixed = match why {
        DropReason::Guard => {
            return guard(project, if let Command::StartFlow(flow) = command { flow } else { "" });
        }
        DropReason::Forced(slot) => return format!("the question about `{slot}` has `force_slot_filling`"),
        DropReason::Unfit(problem) => {
            return format!("the value does not fit the slot: {}", problem.replace('_', " "));
        }
        DropReason::UnknownFlow => "the project has no such flow",
        DropReason::Pattern => "a message cannot start a pattern",
        DropReason::AlreadyRunning => "that flow is running already",
        DropReason::LastResort => "flows are offered only if the message has no other command",
        DropReason::NothingToCancel => "no flow is open",
        DropReason::NoWaitingAgent => "no agent or tool is waiting for a message",
        DropReason::AgentNotFinished => "the active flow has not finished with such an agent",
        DropReason::KeptPrivate => "the message has a sensitive value that the agent may not have",
        DropReason::Stale => "it answers a question that has been closed or replaced",
        DropReason::Outdated => "the open flows have been edited since they started",
        DropReason::UnknownSlot => "the project has no such slot",
        DropReason::Controlled => "the slot is `controlled`, and no button offered this value",
        DropReason::Unmapped => "the slot has no `from_llm` mapping that applies in this flow",
        DropReason::NotCollected => "no open flow collects this slot",
        DropReason::NotAsked => "its step has `ask_before_filling`, and has not asked yet",
        DropReason::ForEitherFlow => "it may be for the open flow or for the new one, so both will ask",
        DropReason::NoChoicesYet => "the slot's choices are not known yet",
        DropReason::Unchanged => "the slot has this value already",
        DropReason::SecondReadBack => "another of the message's values is being read back",
        DropReason::ConsentOutOfTurn => "an irreversible step takes a yes only right after its question",
        DropReason::ConsentWithChange => "an irreversible step takes no yes that comes with a change",
        DropReason::ConsentAfterAside => "it may only acknowledge the reply that came before the question",
        DropReason::ConsentNotSaid => {
            "an irreversible step needs a yes, and the message does not read as one"
        }
    };
    fixed.into()
}
