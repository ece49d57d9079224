//! The turn machine: all the rules of a turn, as two synchronous functions. The server and the
//! simulations both go through them, so a test cannot pass under rules that production does not have.

use super::advance::{advance, begin, change_version, fail_everything, take_outcome};
use super::{task, verdict};
use crate::conversation::{Cause, Conversation, Effect, Event, Outcome, Request, TaskStage};
use crate::engine::context::Context;
use crate::engine::{Awaiting, Decision, Environment, Input, Refusal, TurnLimits, commands, privacy};
use crate::project::{Project, Protocol};

/// The input that begins a turn, if the conversation takes one for this cause.
pub fn admit(limits: &TurnLimits, conversation: &Conversation, cause: Cause) -> Result<Input, Refusal> {
    limits.admit(&cause)?;
    if conversation.is_for_closed_task(&cause) {
        return Err(Refusal::TaskEnded);
    }
    Ok(Input::Begin(cause))
}

/// Takes one input, held to the limits, and runs until the world or the user is needed.
pub fn decide(
    project: &Project,
    conversation: &mut Conversation,
    input: Input,
    environment: Environment<'_>,
) -> Decision {
    let (limits, mut filler) = (environment.limits, None);
    // Steps change the copy freely, and one event records the difference at the end.
    let mut stack = conversation.stack.working_copy();
    let mut cx = Context::new(project, conversation, environment);
    let version = &cx.conversation().version;
    if !matches!(input, Input::Begin(_)) && version.as_ref() != Some(&project.version.id) {
        let from = version.clone();
        change_version(&mut cx, &mut stack, from);
    }
    match input {
        Input::Begin(cause) => begin(&mut cx, &mut stack, cause),
        Input::Understood(meaning) => {
            commands::take_message(&mut cx, &mut stack, limits.bounded_understanding(meaning))
        }
        Input::Finished { id, outcome, millis } => {
            filler = filler_in(&cx, &id, &outcome);
            take_outcome(&mut cx, &mut stack, id, outcome, millis);
        }
        Input::Resume => cx.note_sensitive_slots(),
    }
    let awaiting = advance(&mut cx, &mut stack);
    let ends = matches!(awaiting, Awaiting::User) && cx.conversation().turn.is_some();
    if ends {
        task::report_stage(&mut cx, &stack);
    }
    if let Some(change) = stack.into_change(&cx.conversation().stack) {
        cx.record(change);
    }
    if ends {
        end_turn(&mut cx);
    }
    let calls_a_tool = |effect: &Effect| matches!(effect.request, Request::CallTool(_));
    let progress = filler.filter(|_| cx.conversation().pending().iter().any(calls_a_tool));
    cx.into_decision(awaiting, progress)
}

/// Ends a turn on which [`decide`] panics, and its flows, so that a bug does not jam the conversation for good.
pub fn abandon(conversation: &mut Conversation, environment: Environment<'_>) -> Vec<Event> {
    const REASON: &str = "the turn was abandoned";
    // The project may be what the bug needs. Without it no flow knows its answers, so every slot is reset.
    let (project, mut stack) = (Project::default(), conversation.stack.working_copy());
    let mut cx = Context::new(&project, conversation, environment);
    fail_everything(&mut cx, &mut stack, REASON);
    for effect in cx.conversation().pending().to_vec() {
        let outcome = Outcome::Unknown(REASON.into());
        verdict::note(&mut cx, &mut stack, &effect, &outcome);
        cx.record(Event::EffectFinished { id: effect.id, outcome, millis: 0 });
    }
    cx.record(Event::SlotsReset);
    stack.into_change(&cx.conversation().stack).into_iter().for_each(|change| cx.record(change));
    if let Some(task) = cx.conversation().task.as_ref().map(|task| task.id.clone()) {
        cx.record(Event::TaskChanged { task, stage: TaskStage::Failed, asks: None });
    }
    end_turn(&mut cx);
    cx.into_decision(Awaiting::User, None).events
}

fn end_turn(cx: &mut Context) {
    privacy::forget_unheld(cx);
    cx.record(Event::TurnEnded);
}

/// What a model wrote beside its tool calls, if its agent shows that as progress.
fn filler_in(cx: &Context, effect: &str, outcome: &Outcome) -> Option<String> {
    let Outcome::ModelReplied(reply) = outcome else { return None };
    let effect = cx.conversation().pending().iter().find(|pending| pending.id == effect)?;
    let Request::AskModel { agent, .. } = &effect.request else { return None };
    let Protocol::Mcp(agent) = &cx.project.agents.get(agent)?.protocol else { return None };
    let text = reply.message.text.trim();
    (agent.filler_messages && !text.is_empty()).then(|| text.to_owned())
}
