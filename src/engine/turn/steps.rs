//! Moves the top frame on by one step.

use std::borrow::Cow;

use serde_json::Value;

use super::{actions, jobs};
use crate::conversation::{Ending, Event, Frame, Job, Origin, Phase, RunningJob, Stack, frame_ids};
use crate::engine::context::{Context, object};
use crate::engine::flows::{
    StepError, answers, ending, fail_step, patterns, prompting, question, recheck, rewind, slots, trail,
    transitions,
};
use crate::engine::jobs::{JobContext, tool_step};
use crate::engine::speech::{self, RenderError};
use crate::project::{ActionName, Collect, DefaultAction, Flow, Object, Pattern, Step, StepKind, Target};

pub fn take_step(cx: &mut Context, stack: &mut Stack) {
    if recheck::run(cx, stack) {
        return;
    }
    let Some(top) = stack.last() else { return };
    let Some(flow) = top.current_flow(cx.project) else { return leave_edited_flow(cx, stack) };
    let target = match (&top.phase, top.step.as_deref().and_then(|id| flow.step_index(id))) {
        (Phase::Ending | Phase::Cancelled, _) => Target::End,
        (Phase::Busy(_), _) => return jobs::drive(cx, stack),
        (Phase::Due, Some(index)) => Target::Step(index),
        (Phase::Done, Some(index)) => {
            let (target, branch) = transitions::follow(cx, stack, &flow.steps[index].next);
            if let Some(branch) = branch.filter(|_| !flow.built_in) {
                cx.record(Event::BranchTaken { from: top.step_ref(), branch });
            }
            target
        }
        (Phase::Due | Phase::Done, None) => {
            cx.record(Event::FlowStarted { flow: flow.id.clone(), context: top.context.clone() });
            if !flow.built_in {
                answers::hand_over(cx, stack);
            }
            Target::Step(0)
        }
    };
    match target {
        Target::Step(index) if index < flow.steps.len() => enter(cx, stack, flow, &flow.steps[index]),
        Target::Step(_) | Target::End => transitions::end_flow(cx, stack),
    }
}

/// The top flow is not what it was when its turn began, as after a crash and an edit. It has not finished.
fn leave_edited_flow(cx: &mut Context, stack: &mut Stack) {
    if stack.last().is_some_and(|top| top.phase == Phase::Cancelled) {
        transitions::end_flow(cx, stack);
    } else if cx.conversation().undos.running.is_some() {
        fail_step(cx, stack, StepError::malformed("its flow was edited while it ran"));
    } else {
        let stale = frame_ids(stack);
        // The pattern is the project's to replace, and may not end them.
        ending::cut_short(cx, stack, &stale, Ending::Outdated);
        patterns::push_code_change(cx, stack, stale);
    }
}

fn enter(cx: &mut Context, stack: &mut Stack, flow: &Flow, step: &Step) {
    let Some(top) = stack.top_mut() else { return };
    top.step.get_or_insert_default().clone_from(&step.id);
    top.phase = Phase::Done;
    if !flow.built_in {
        cx.record(Event::StepEntered(top.step_ref()));
    }
    let is_answered = step.collect().is_some_and(|it| !it.ask_before_filling && !cx.slot(&it.slot).is_null());
    let is_new = trail::note_step_entered(cx.project, stack, is_answered);
    match &step.kind {
        StepKind::Action(name) => run_action_step(cx, stack, name),
        StepKind::Collect(collect)
            if collect.optional && question::stays_skipped(cx, stack, &collect.slot, is_new) => {}
        StepKind::Collect(collect) => start_collecting(cx, stack, collect),
        StepKind::SetSlots(values) => slots::set_in_step(cx, stack, values.clone()),
        StepKind::CallAgent(call) => jobs::start_agent(cx, stack, &flow.id, call),
        StepKind::CallTool(call) => {
            let job = tool_step::start(&JobContext::new(cx, stack), call);
            jobs::start(stack, RunningJob::new(job));
        }
        StepKind::CallFlow(id) => {
            if let Some(called) = cx.project.flows.get(id) {
                stack.push(Frame::new(called, Origin::Call));
            }
        }
        StepKind::Link(id) => match cx.project.flows.get(id) {
            Some(target) => transitions::link_to(cx, stack, target),
            None => transitions::end_flow(cx, stack),
        },
        StepKind::Noop => {}
    }
}

fn run_action_step(cx: &mut Context, stack: &mut Stack, name: &ActionName) {
    let name = match name {
        ActionName::Fixed(name) => Cow::Borrowed(name.as_str()),
        ActionName::Computed(template) => {
            template.render_context(&speech::frame_context(cx.project, stack)).unwrap_or_default().into()
        }
    };
    let keys = ["utter", "collect_action", "refill_utter", "refill_action"];
    let asker = stack.last().filter(|top| top.asks_for_a_slot());
    let is_question =
        asker.is_some_and(|top| keys.iter().any(|key| top.context.get(*key).is_some_and(|it| *it == *name)));
    let is_response = cx.project.responses.contains_key(&*name);
    if is_question
        && (is_response || cx.project.actions.contains_key(&*name))
        && question::ends_unasked(cx, stack)
    {
        return;
    }
    if is_response {
        return run_response_step(cx, stack, &name, is_question);
    }
    actions::run(cx, stack, &name);
    // The step waits only for an effect of the action's own, and not for the cancelling of an agent.
    let may_wait = cx.project.actions.contains_key(&*name) || name == DefaultAction::TriggerSearch.name();
    if may_wait && !cx.conversation().pending().is_empty() {
        jobs::start(stack, RunningJob::new(Job::Action(name.into_owned())));
    }
}

/// A flow must not go on as if the user had read what was never said, least of all a question.
fn run_response_step(cx: &mut Context, stack: &mut Stack, name: &str, is_question: bool) {
    let Some(top) = stack.last() else { return };
    let (asks, repairs) = (top.asks_for_a_slot(), top.origin == Origin::Pattern);
    let mut draft = match speech::render(cx, stack, name, &Object::new()) {
        Ok(draft) => draft,
        // A cancel or a correction has to go through, however it is worded.
        Err(error) if repairs && !asks => speech::apology_for(cx, stack, &error),
        // As in Rasa.
        Err(error @ RenderError::NoVariation(_)) if !asks => speech::apology_for(cx, stack, &error),
        Err(error) => return fail_step(cx, stack, error.into()),
    };
    if is_question {
        prompting::add_buttons(cx, stack, &mut draft);
    }
    prompting::add_flow_buttons(cx, stack, &mut draft);
    rewind::note_step_done(cx, stack);
    cx.record_action(name);
    speech::send(cx, draft);
}

fn start_collecting(cx: &mut Context, stack: &mut Stack, collect: &Collect) {
    let (project, slot) = (cx.project, &collect.slot);
    if collect.ask_before_filling && !cx.slot(slot).is_null() {
        slots::set_in_step(cx, stack, vec![(slot.clone(), Value::Null)]);
    }
    let action = format!("action_ask_{slot}");
    let can_ask = project.responses.contains_key(&collect.utter) || project.actions.contains_key(&action);
    if !can_ask && cx.slot(slot).is_null() {
        if project.slots.get(slot).is_none_or(|slot| slot.initial_value.is_null()) {
            fail_step(cx, stack, StepError::malformed(format!("nothing asks for `{slot}`")));
        }
        return;
    }
    let mut context = object([
        ("collect", slot.as_str().into()),
        ("utter", collect.utter.as_str().into()),
        ("collect_action", action.into()),
    ]);
    if !collect.rejections.is_empty() {
        context.insert("rejections".into(), patterns::describe_rejections(&collect.rejections));
    }
    patterns::push(cx, stack, Pattern::CollectInformation, context);
}
