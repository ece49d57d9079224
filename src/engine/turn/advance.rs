//! Takes up an input, and does whatever comes next until something has to be waited for.

use super::{action_results, actions, jobs, steps, task, verdict};
use crate::conversation::{
    Cause, Command, CommandSource, Ending, Event, Frame, Origin, Outcome, Request, Stack, Understanding,
    frame_ids,
};
use crate::engine::context::Context;
use crate::engine::flows::{ending, recheck, session, slots, undoing};
use crate::engine::{Awaiting, commands, speech};
use crate::project::{DefaultAction, Object};
use crate::understanding::{Literal, read_literally};

pub fn begin(cx: &mut Context, stack: &mut Stack, cause: Cause) {
    let (needs_session, had_ended) = (session::is_due(cx), cx.conversation().ended);
    let opening = cause.message().filter(|_| needs_session);
    let (metadata, claims) = opening.map(|it| (it.metadata.clone(), it.claims.clone())).unwrap_or_default();
    let (at, seed, version) = (cx.environment.now, cx.environment.seed, &cx.project.version.id);
    let earlier = cx.conversation().version.as_ref().filter(|earlier| *earlier != version).cloned();
    cx.record(Event::TurnStarted { at, cause, version: Some(version.clone()), seed });
    cx.note_sensitive_slots();
    if earlier.is_some() {
        change_version(cx, stack, earlier);
    }
    task::take_up(cx);
    session::note_locale(cx);
    if needs_session {
        ending::remove(cx, stack, &frame_ids(stack), Ending::Expired);
        // Whoever ends a session may mean to sign out.
        if had_ended {
            cx.record(Event::SlotsReset);
        }
        session::note_metadata(cx, metadata);
        slots::set(cx, stack, claims.into_iter().collect());
        actions::run(cx, stack, DefaultAction::SessionStart.name());
    }
}

/// What was answered under another version has to pass this one's rules.
pub fn change_version(cx: &mut Context, stack: &mut Stack, from: Option<String>) {
    cx.record(Event::VersionChanged { from, to: cx.project.version.id.clone() });
    recheck::everything(cx, stack);
    // Nobody needs an apology for an "Anything else?" that has been edited.
    if stack.iter().all(|frame| frame.origin == Origin::Pattern)
        && stack.iter().any(|frame| frame.current_flow(cx.project).is_none())
    {
        ending::remove(cx, stack, &frame_ids(stack), Ending::Outdated);
    }
}

pub fn take_outcome(cx: &mut Context, stack: &mut Stack, id: String, outcome: Outcome, millis: u32) {
    let effect = cx.conversation().pending().iter().find(|effect| effect.id == id).cloned();
    let Some(effect) = effect else { return };
    let outcome = verdict::judge(cx, stack, &effect.request, outcome);
    cx.record(Event::EffectFinished { id, outcome: outcome.clone(), millis });
    verdict::note(cx, stack, &effect, &outcome);
    match effect.request {
        Request::CancelTask { .. } if matches!(outcome, Outcome::Unknown(_)) => {
            speech::respond(cx, stack, "utter_too_late_to_stop");
        }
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
        let undos = &cx.conversation().undos;
        let is_undoing = undos.running.is_some();
        if is_undoing && stack.iter().all(|frame| frame.origin != Origin::Undo) {
            undoing::finish(cx, stack);
            continue;
        }
        if !is_undoing && !undos.due.is_empty() {
            undoing::start(cx, stack);
            continue;
        }
        let running = turn.running && !cx.conversation().paused && !cx.conversation().ended;
        let flows_run = is_undoing || (running && !stack.is_empty());
        let followup = turn.followups.front().filter(|_| !is_undoing).cloned();
        if flows_run || followup.is_some() {
            steps += 1;
            if steps.max(turn.effects_started) > cx.environment.limits.steps {
                break_endless_loop(cx, stack);
                continue;
            }
        }
        if followup.is_none()
            && !is_undoing
            && let Some(code) = commands::language_to_follow(cx, stack)
        {
            commands::set_language(cx, stack, code);
            continue;
        }
        match (followup, turn.cause.as_ref().filter(|_| !is_undoing)) {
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
    let reason = format!("the turn took more than {} steps", cx.environment.limits.steps);
    if let Some(at) = stack.last().map(Frame::step_ref) {
        cx.warn(format!("{reason} in the flow `{}`", at.flow));
        cx.record(Event::StepFailed { at, reason: reason.clone() });
    }
    let apology = speech::draft(cx, stack, speech::APOLOGY, &Object::new());
    fail_everything(cx, stack, &reason);
    while let Some(skipped) = cx.conversation().turn.as_ref().and_then(|turn| turn.followups.front()) {
        cx.record(Event::FollowupDropped(skipped.clone()));
    }
    speech::send(cx, apology);
}

/// Ends every flow when nothing more can be run, so each undo is left to an operator.
pub fn fail_everything(cx: &mut Context, stack: &mut Stack, reason: &str) {
    // First, so that the flows reset the conversation's own slots and not the undo's copy.
    undoing::fail(cx, stack, reason);
    ending::remove(cx, stack, &frame_ids(stack), Ending::Failed);
    while !cx.conversation().undos.due.is_empty() {
        cx.record(Event::UndoStarted);
        undoing::fail(cx, stack, reason);
    }
}
