//! Carries out a message's commands: sets slots, and stacks up the flows and patterns that answer it.

use super::drops::Drops;
use super::language::Switch;
use super::plan::{self, Plan};
use crate::conversation::{
    Command, CommandSource, Draft, DropReason, Event, Phase, Stack, Understanding, frame_ids,
};
use crate::engine::context::{Context, object};
use crate::engine::flows::{
    answers, aside, correction, ending, interruption, patterns, prompting, question, recheck, rejection,
    session, slots, waiting,
};
use crate::engine::jobs::contract;
use crate::engine::speech;
use crate::project::{MASK, MappingKind, Object, Pattern};
use crate::understanding::{awaited, inputs, sensitive};

/// "Anything else?", from Rasa 3.15.
const CONTINUE_SLOT: &str = "continue_conversation";
const SILENCES_SLOT: &str = "consecutive_silence_timeouts";

/// Patterns whose question is moot once the user has asked for something new.
const BETWEEN_FLOWS: [Pattern; 4] =
    [Pattern::ContinueInterrupted, Pattern::Completed, Pattern::CustomerSatisfaction, Pattern::Clarification];

/// Takes up the turn's message, once its meaning is known.
pub fn take_message(cx: &mut Context, stack: &mut Stack, mut understanding: Understanding) {
    let Some(message) = cx.conversation().pending_message().cloned() else { return };
    let claims = message.claims.iter().filter(|(name, value)| cx.slot(name) != *value);
    slots::set(cx, stack, claims.map(|(name, value)| (name.clone(), value.clone())).collect());
    recheck::lapse_consent(cx, stack);

    inputs::complete(cx.situation(stack), &message.text, &mut understanding);
    let outdated = stack.iter().any(|frame| frame.current_flow(cx.project).is_none());
    let switch = Switch::of(cx.situation(stack), &understanding);
    let meant = switch.as_ref().map_or(&understanding, |it| &it.rest);
    let mut drops = Drops::default();
    // Answers to flows that have been edited since mean nothing any more.
    let mut plan = plan::check(cx.situation(if outdated { &[] } else { stack }), &message, meant, &mut drops);
    // The pattern for a code change explains why an answer came to nothing.
    plan.others.retain(|command| !outdated || *command != Command::CannotHandle);
    let sensitive = sensitive::slots_in(cx.situation(stack), &message, &understanding.commands);
    let is_kept_back = contract::waiting_agent_may_not_have(cx.situation(stack), &sensitive);
    if is_kept_back && plan.for_agent {
        drops.note(&Command::ContinueAgent, DropReason::KeptPrivate);
    }
    let only_acknowledges = aside::would_mislead_a_tool(cx.situation(stack), &message.text);
    if only_acknowledges && plan.for_agent {
        drops.note(&Command::ContinueAgent, DropReason::ConsentAfterAside);
    }
    let by_model = understanding.source == CommandSource::Model;
    let is_unclear = awaited::could_pass_for_a_yes(cx.situation(stack), &message.text, by_model);
    if is_unclear && plan.for_agent {
        drops.note(&Command::ContinueAgent, DropReason::ConsentNotSaid);
    }
    aside::leave_behind(stack, &plan.others);
    if outdated {
        drops.put_down_to_an_edit();
    }
    understanding.dropped = drops.0.into();
    if !sensitive.is_empty() {
        // A model's own words for a value, such as "true", cannot be searched for.
        understanding.model_call.iter_mut().for_each(|call| call.reply.message.text = MASK.into());
        // The examples that it is like would tell what the message said.
        understanding.nearest.clear();
    }
    let is_payload = understanding.source == CommandSource::Payload;
    let in_doubt = cx.conversation().read_back.as_ref().map_or(0, |it| it.values.len());
    let follows_read_back = in_doubt > 0;
    cx.record(Event::UserUttered { message, understanding, sensitive });
    if follows_read_back {
        cx.record(Event::ReadBackClosed);
    }

    if cx.conversation().paused {
        if !plan.others.contains(&Command::Restart) {
            return;
        }
        cx.record(Event::Resumed);
    }
    refresh_every_turn(cx, stack, &plan);
    if switch.is_some_and(|it| it.make(cx, stack)) && !outdated {
        return;
    }
    if plan.values.is_late && !outdated {
        return put_the_question_again(cx, stack);
    }
    if is_kept_back && !plan.changes_course() && !outdated {
        slots::set(cx, stack, plan.values.sets);
        stack.running_jobs_mut().for_each(|running| running.addressed = false);
        return speech::respond(cx, stack, "utter_kept_private");
    }
    plan.for_agent &= !is_kept_back;
    let sets_slots = !plan.values.sets.is_empty();
    address_or_interrupt_job(cx, stack, &plan, follows_read_back);
    if only_acknowledges || is_unclear {
        stack.running_jobs_mut().for_each(|running| running.addressed = false);
        plan.for_agent = false;
    }
    if is_unclear && !plan.changes_course() && !follows_read_back && !outdated {
        speech::respond(cx, stack, "utter_boolean_slot_rejection");
    }
    // Saying what was meant is part of the attempt that was read back.
    let narrows = plan.values.read_back.as_ref().map_or(0, |it| it.values.len()) < in_doubt;
    if !(narrows && plan.others.is_empty()) {
        count_attempt(cx, stack, &mut plan);
    }
    for (slot, given, problem) in std::mem::take(&mut plan.values.refusals) {
        rejection::note_passing_value(cx, &slot, &given);
        rejection::refuse(cx, stack, &slot, &given, problem);
    }
    if plan.skips && !outdated {
        question::skip(cx, stack);
    }
    withdraw_stale_questions(cx, stack, &plan);
    let waits = !plan.cancel && plan.others.is_empty() && plan.values.corrections.is_empty();
    let read_back = plan.values.read_back.take();
    carry_out(cx, stack, plan, outdated);
    if let Some(read_back) = read_back {
        prompting::read_back(cx, stack, read_back, waits && !outdated);
    }
    // Only a payload that filled a slot, or ended the session, may go unanswered.
    let is_settled = speech::has_replied(cx) || cx.conversation().ended || (is_payload && sets_slots);
    if stack.is_empty() && !is_settled {
        run_command(cx, stack, Command::CannotHandle);
    }
}

/// A question or a job asks again by itself. A flow that waits for any message must not take this one.
fn put_the_question_again(cx: &mut Context, stack: &mut Stack) {
    stack.running_jobs_mut().for_each(|running| running.addressed = false);
    speech::respond(cx, stack, "utter_question_closed");
    if cx.situation(stack).takes_any_message() {
        let mut asked = cx.conversation().earlier_replies.clone();
        asked.retain(|reply| reply.message.response.as_deref() != Some("utter_question_closed"));
        asked.into_iter().for_each(|reply| speech::send(cx, Draft { reply, rephrase: None }));
        cx.listen();
    }
}

fn count_attempt(cx: &Context, stack: &mut Stack, plan: &mut Plan) {
    let step = cx.situation(stack).open_question().and_then(|question| question.step);
    let most = step.filter(|step| plan.is_attempt_at(&step.slot)).and_then(|step| step.max_attempts);
    let Some((most, question)) = most.zip(stack.top_mut()) else { return };
    question.attempts += 1;
    // Nothing may invite another try that will not be had.
    if question.attempts >= most {
        plan.others.clear();
        plan.values.read_back.take_if(|_| question.attempts > most);
    }
}

/// Decides whether the message is for the job that waits on top, or interrupts it.
fn address_or_interrupt_job(cx: &mut Context, stack: &mut Stack, plan: &Plan, follows_read_back: bool) {
    stack.running_jobs_mut().for_each(|running| running.addressed = false);
    let Some(top) = stack.top_mut() else { return };
    let Phase::Busy(running) = &mut top.phase else { return };
    running.addressed = plan.for_agent || !(plan.changes_course() || follows_read_back);
    if !running.addressed && !plan.cancel && !std::mem::replace(&mut running.interrupted, true) {
        cx.record_for_agent(&running.job, &top.flow, Event::AgentInterrupted);
    }
}

fn withdraw_stale_questions(cx: &mut Context, stack: &mut Stack, plan: &Plan) {
    let active = cx.situation(stack).active_flow();
    let answers_the_flow = active.into_iter().flat_map(|flow| cx.project.collects(flow)).any(|step| {
        plan.values.corrections.contains_key(&step.slot)
            || plan.values.sets.iter().any(|(name, _)| *name == step.slot)
    });
    // A flow that is active, though its resume question is open, was dropped from `starts`.
    let goes_on = answers_the_flow || names_a_flow(cx.latest_commands());
    // "Anything else?" would take the yes that is meant for "Did you mean…?".
    let offers = plan.others.iter().any(|it| matches!(it, Command::Clarify(flows) if !flows.is_empty()));
    while let Some(owner) = stack.top_owner() {
        let resumes = goes_on && owner.is(Pattern::ContinueInterrupted);
        let is_moot = (!plan.starts.is_empty() && BETWEEN_FLOWS.into_iter().any(|pattern| owner.is(pattern)))
            || (offers && (owner.is(Pattern::Completed) || owner.is(Pattern::CustomerSatisfaction)));
        if !resumes && !is_moot {
            break;
        }
        ending::withdraw_pattern(cx, stack, owner.id);
        if resumes && plan.starts.is_empty() {
            interruption::note_resumption(cx, stack);
        }
    }
}

fn carry_out(cx: &mut Context, stack: &mut Stack, plan: Plan, outdated: bool) {
    let open_slot = cx.situation(stack).open_question().map(|question| &question.slot.name);
    let answers_the_question = plan.values.sets.iter().any(|(name, _)| Some(name) == open_slot);
    let validations: Vec<_> = (plan.values.sets.iter())
        .filter(|(name, value)| Some(name) != open_slot && !value.is_null())
        .filter_map(|(name, _)| patterns::validation(cx, name))
        .collect();
    slots::set(cx, stack, plan.values.sets);

    // New flows go underneath those that are about to end, so that they start on a clean slate.
    let ending = if outdated { stack.first() } else { stack.open_roots().next().filter(|_| plan.cancel) };
    let lowest =
        ending.and_then(|ending| if outdated { Some(ending.id) } else { waiting::lowest_to_cancel(stack) });
    let to_end = lowest.map_or(Vec::new(), |lowest| frame_ids(stack.starting_at(lowest)));
    let name = ending.map(|ending| patterns::flow_name(cx, &ending.flow));
    let carries_on = plan.for_agent || answers_the_question;
    stack.beneath_top(to_end.len(), |stack| {
        interruption::start_flows(cx, stack, &plan.starts, carries_on);
        for (flow, slot, value) in plan.values.for_started {
            if let Some(id) = stack.iter().rfind(|frame| frame.flow == flow).map(|frame| frame.id) {
                stack.frame_mut(id).set_aside.insert(slot, value);
            }
        }
    });
    answers::hand_over(cx, stack);

    validations.into_iter().for_each(|frame| stack.push(frame));
    if !plan.values.corrections.is_empty() {
        correction::propose(cx, stack, plan.values.corrections);
    }
    match name {
        Some(_) if outdated => patterns::push_code_change(cx, stack, to_end),
        Some(name) => {
            if let Some(pattern) = ending::cancel_pattern(cx, stack, to_end, name) {
                stack.push(pattern);
            }
        }
        None if plan.cancel && stack.is_empty() && plan.others.is_empty() => {
            speech::respond(cx, stack, "utter_nothing_to_cancel");
        }
        None => {}
    }
    for command in plan.others.into_iter().rev() {
        run_command(cx, stack, command);
    }
}

/// Runs one of [`Plan::others`]. Most of them start a pattern.
fn run_command(cx: &mut Context, stack: &mut Stack, command: Command) {
    let (pattern, context) = match command {
        Command::Clarify(ids) => {
            let names = ids.iter().map(|id| patterns::flow_name(cx, id)).collect();
            (Pattern::Clarification, object([("names", names), ("flow_ids", ids.into())]))
        }
        Command::Search => {
            if stack.open_roots().next().is_some() {
                patterns::push(cx, stack, Pattern::AfterSearch, patterns::resume_context(cx, stack));
            }
            (Pattern::Search, Object::new())
        }
        Command::ChitChat => (Pattern::Chitchat, Object::new()),
        Command::HumanHandoff => (Pattern::HumanHandoff, Object::new()),
        Command::SkipQuestion => (Pattern::SkipQuestion, Object::new()),
        Command::RepeatMessages => (Pattern::RepeatBotMessages, Object::new()),
        Command::Finish if stack.is_empty() => return speech::respond(cx, stack, "utter_closing_words"),
        Command::Finish
            if cx.situation(stack).open_question().is_some_and(|it| it.slot.name == CONTINUE_SLOT) =>
        {
            return slots::set(cx, stack, vec![(CONTINUE_SLOT.into(), false.into())]);
        }
        Command::CannotHandle | Command::Finish => {
            let expected =
                cx.situation(stack).open_question().map(|it| prompting::expected_for(cx, stack, it.slot));
            let mut context = object([("reason", "cannot_handle_default".into())]);
            context.extend(expected.filter(|it| !it.is_empty()).map(|it| ("expected".into(), it.into())));
            (Pattern::CannotHandle, context)
        }
        Command::Error(error) => (Pattern::InternalError, patterns::error_context(cx, error)),
        Command::SessionStart => {
            let metadata = cx.conversation().latest.as_ref().map(|(message, _)| message.metadata.clone());
            session::note_metadata(cx, metadata.unwrap_or_default());
            (Pattern::SessionStart, Object::new())
        }
        Command::Restart => (Pattern::Restart, Object::new()),
        Command::Silence => (Pattern::UserSilence, Object::new()),
        Command::SessionEnd => return session::end(cx, stack),
        Command::RestartAgent(agent) => return correction::restart_agent(cx, stack, &agent),
        Command::StartFlow(_)
        | Command::SetSlot { .. }
        | Command::ReadBack { .. }
        | Command::CancelFlow
        | Command::ContinueAgent => {
            return;
        }
    };
    // An intent can both mean a command and trigger that command's pattern.
    stack.remove_if(|frame| frame.is(pattern) && frame.step.is_none());
    patterns::push(cx, stack, pattern, context);
}

fn refresh_every_turn(cx: &mut Context, stack: &Stack, plan: &Plan) {
    let before = cx.slot(SILENCES_SLOT).as_f64().unwrap_or(0.0);
    let silences = if plan.others.contains(&Command::Silence) { before + 1.0 } else { 0.0 };
    if silences != before {
        cx.record(Event::SlotSet { name: SILENCES_SLOT.into(), value: silences.into() });
    }
    let mut requested = Vec::new();
    for mapping in cx.project.slots.values().flat_map(|slot| &slot.mappings) {
        if let MappingKind::Controlled { run_action_every_turn: Some(action) } = &mapping.kind
            && mapping.applies_in(cx.situation(stack).active_flow().map(|flow| flow.id.as_str()))
            && !requested.contains(&action)
        {
            requested.push(action);
            cx.record(Event::FollowupRequested(action.clone()));
        }
    }
}

fn names_a_flow(commands: &[Command]) -> bool {
    commands.iter().any(|command| matches!(command, Command::StartFlow(_)))
}
