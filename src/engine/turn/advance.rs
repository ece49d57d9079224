//! Takes up an input, and does whatever comes next until something has to be waited for.

use super::{action_results, actions, jobs, steps, task};
use crate::conversation::{
    Cause, Command, CommandSource, Event, FailureKind, Frame, Outcome, Request, Stack, Understanding,
    frame_ids,
};
use crate::engine::context::Context;
use crate::engine::flows::{ending, rewind, session, slots};
use crate::engine::{Awaiting, commands, speech};
use crate::project::DefaultAction;
use crate::understanding::{Literal, read_literally};

pub fn begin(cx: &mut Context, stack: &mut Stack, cause: Cause) {
    let needs_session = session::is_due(cx);
    let opening = cause.message().filter(|_| needs_session);
    let (metadata, claims) = opening.map(|it| (it.metadata.clone(), it.claims.clone())).unwrap_or_default();
    cx.record(Event::TurnStarted { at: cx.environment.now, cause });
    task::take_up(cx);
    session::note_locale(cx);
    if needs_session {
        ending::remove_without_reset(cx, stack, frame_ids(stack), "session expired");
        session::note_metadata(cx, metadata);
        slots::set(cx, stack, claims.into_iter().collect());
        actions::run(cx, stack, DefaultAction::SessionStart.name());
    }
}

pub fn take_outcome(cx: &mut Context, stack: &mut Stack, id: String, outcome: Outcome, millis: u32) {
    let effect = cx.conversation().pending().iter().find(|effect| effect.id == id).cloned();
    cx.record(Event::EffectFinished { id, outcome: outcome.clone(), millis });
    // The outcome of something that is not awaited is logged, and moves nothing.
    let Some(effect) = effect else { return };
    let unsent = matches!(&outcome, Outcome::Failed(failure) if failure.kind == FailureKind::Unreachable);
    let by_step = stack.last().and_then(Frame::running_job).is_some_and(|running| running.question.is_none());
    if effect.request.changes_the_world() && by_step && !unsent {
        rewind::note_step_sent(cx.project, stack);
    }
    match effect.request {
        Request::CancelTask { .. } | Request::DismissTool { .. } => {}
        Request::Rephrase { .. } => speech::publish_rephrased(cx, outcome),
        Request::Search { .. } => action_results::take_outcome(cx, stack, outcome),
        Request::RunAction { name, .. } => {
            cx.record(Event::ActionRan(name));
            action_results::take_outcome(cx, stack, outcome);
        }
        Request::ListTools { .. }
        | Request::CallTool(_)
        | Request::AskModel { .. }
        | Request::SendToAgent(_) => jobs::take_outcome(cx, stack, effect, outcome),
    }
}

pub fn advance(cx: &mut Context, stack: &mut Stack) -> Awaiting {
    let mut steps = 0;
    while let Some(turn) = &cx.conversation().turn {
        if !turn.pending.is_empty() {
            return Awaiting::Outcomes(cx.new_effects());
        }
        if let Some(draft) = turn.drafts.front().cloned() {
            speech::publish(cx, draft);
            continue;
        }
        let running = turn.running && !cx.conversation().paused && !cx.conversation().ended;
        let flows_run = running && !stack.is_empty();
        let followup = turn.followups.front().cloned();
        if flows_run || followup.is_some() {
            steps += 1;
            if steps.max(turn.effects_started) > cx.environment.limits.steps {
                break_endless_loop(cx, stack);
                continue;
            }
        }
        match (followup, &turn.cause) {
            (Some(action), _) => actions::run_followup(cx, stack, &action),
            (None, Some(Cause::Changes(changes))) => {
                let changes = changes.clone();
                cx.record(Event::ChangesAccepted);
                action_results::apply_changes(cx, stack, changes, slots::set);
            }
            (None, Some(Cause::Message(message))) => match known_understanding(cx, stack, &message.text) {
                Some(understanding) => commands::take_message(cx, stack, understanding),
                None => match read_literally(cx.situation(stack), message) {
                    Literal::Understood(understanding) => return Awaiting::Literal(understanding),
                    Literal::Text(text) => return Awaiting::Understanding(text.to_owned()),
                },
            },
            (None, None) if flows_run => steps::take_step(cx, stack),
            (None, None) if running => cx.listen(),
            (None, None) => break,
        }
    }
    Awaiting::User
}

/// What a message means while the conversation is paused, or if it is a button of a job's question.
fn known_understanding(cx: &Context, stack: &Stack, text: &str) -> Option<Understanding> {
    let text = text.trim();
    if cx.conversation().paused {
        return (text != "/restart").then(Understanding::default);
    }
    let question = cx.situation(stack).waiting_job()?.question.iter().flatten();
    let mut payloads = question.flat_map(|message| &message.buttons).flat_map(|button| &button.payload);
    let is_pressed = payloads.any(|it| it.eq_ignore_ascii_case(text)) && !text.starts_with('/');
    is_pressed.then(|| Understanding::new(vec![Command::ContinueAgent], CommandSource::Payload))
}

/// Ends a turn that has run past its limit. Patterns are not trusted here: they may be the loop.
fn break_endless_loop(cx: &mut Context, stack: &mut Stack) {
    if let Some(at) = stack.last().map(Frame::step_ref) {
        let reason = format!("the turn took more than {} steps", cx.environment.limits.steps);
        cx.warn(format!("{reason} in the flow `{}`", at.flow));
        cx.record(Event::StepFailed { at, reason });
    }
    ending::cancel_and_reset_all(cx, stack, "the turn was too long");
    while let Some(skipped) = cx.conversation().turn.as_ref().and_then(|turn| turn.followups.front()) {
        cx.record(Event::FollowupDropped(skipped.clone()));
    }
    speech::respond(cx, stack, speech::APOLOGY);
}
