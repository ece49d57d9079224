//! Runs an action by name, and the default actions that the patterns are made of.

use serde_json::Value;

use crate::conversation::{Draft, Ending, FrameId, Request, Stack, frame_ids};
use crate::engine::context::Context;
use crate::engine::flows::{correction, ending, interruption, patterns, rejection, session, slots};
use crate::engine::{privacy, speech};
use crate::project::{DefaultAction, Pattern, rasa};

/// Says whether the action exists. Patterns name hooks that may not, and those are skipped.
pub fn run(cx: &mut Context, stack: &mut Stack, name: &str) -> bool {
    // A project's own version carries over whatever slots it is sent.
    if name == DefaultAction::SessionStart.name() {
        session::end_flows(cx, stack);
    }
    if cx.project.responses.contains_key(name) {
        cx.record_action(name);
        speech::respond(cx, stack, name);
    } else if let Some(custom) = cx.project.actions.get(name).filter(|_| name != DefaultAction::Listen.name())
    {
        let step = stack.last().and_then(|top| top.current_step(cx.project));
        let repeatable =
            custom.repeatable || step.is_some_and(|it| it.repeatable && it.action() == Some(name));
        cx.request(Request::RunAction { name: name.to_owned(), repeatable });
    } else if let Some(action) = DefaultAction::from_name(name) {
        cx.record_action(name);
        run_default(cx, stack, action);
    } else {
        return false;
    }
    true
}

pub fn run_followup(cx: &mut Context, stack: &mut Stack, name: &str) {
    if !run(cx, stack, name) {
        cx.warn(format!("the follow-up action `{name}` is not in the project"));
        cx.record_action(name);
    }
}

fn run_default(cx: &mut Context, stack: &mut Stack, action: DefaultAction) {
    match action {
        DefaultAction::RunSlotRejections => rejection::run(cx, stack),
        DefaultAction::CorrectFlowSlot => correction::apply(cx, stack),
        DefaultAction::CancelFlow => {
            let active = stack.open_roots().next().map_or(&stack[..], |root| stack.starting_at(root.id));
            cancel_listed(cx, stack, "canceled_frames", frame_ids(active), Ending::Cancelled);
        }
        DefaultAction::CleanStack => {
            let is_edited = stack.last().is_some_and(|top| top.is(Pattern::CodeChange));
            let why = if is_edited { Ending::Outdated } else { Ending::Cancelled };
            cancel_listed(cx, stack, "stale_frames", frame_ids(stack), why);
        }
        DefaultAction::ContinueInterruptedFlow => interruption::continue_interrupted_flow(cx, stack),
        DefaultAction::CancelInterruptedFlows => interruption::cancel_interrupted_flows(cx, stack),
        DefaultAction::ClarifyFlows => list_clarification_options(cx, stack),
        DefaultAction::RepeatBotMessages => repeat_messages(cx, stack),
        DefaultAction::SessionStart => session::start(cx, stack),
        DefaultAction::Hangup => session::end(cx, stack),
        DefaultAction::TriggerChitchat => patterns::push_cannot_handle(cx, stack, "cannot_handle_chitchat"),
        DefaultAction::TriggerSearch => {
            let question = privacy::without_values(cx, cx.user_text());
            cx.request(Request::Search { question });
        }
        DefaultAction::ResetRouting => slots::set_in_step(cx, stack, rasa::routing_resets(cx.slots())),
        DefaultAction::DefaultFallback => respond_if_defined(cx, stack, "utter_default"),
        DefaultAction::Restart => {
            respond_if_defined(cx, stack, "utter_restart");
            session::restart(cx, stack);
        }
        // Being recorded is all that these do.
        DefaultAction::Listen | DefaultAction::AgentRequestUserInput | DefaultAction::HandoffMetric => {}
    }
}

fn respond_if_defined(cx: &mut Context, stack: &Stack, response: &str) {
    if cx.project.responses.contains_key(response) {
        speech::respond(cx, stack, response);
    }
}

/// Cancels the frames that the top one's context lists. With no list it cancels `otherwise`, in which a
/// pattern spares itself and a user flow does not.
fn cancel_listed(cx: &mut Context, stack: &mut Stack, key: &str, otherwise: Vec<FrameId>, why: Ending) {
    let Some(top) = stack.last() else { return };
    let ids: Vec<_> = match top.context.get(key).and_then(Value::as_array) {
        Some(listed) => frame_ids(stack).into_iter().filter(|id| listed.contains(&(*id).into())).collect(),
        None => otherwise.into_iter().filter(|id| *id != top.id || top.is_root()).collect(),
    };
    ending::cut_short(cx, stack, &ids, why);
}

fn list_clarification_options(cx: &Context, stack: &mut Stack) {
    let most = cx.situation(&[]).most_offered();
    let Some(top) = stack.top_mut() else { return };
    let names = top.context.get("names").and_then(Value::as_array).into_iter().flatten();
    let names: Vec<_> = names.filter_map(Value::as_str).take(most).map(|it| it.replace('_', " ")).collect();
    top.context.insert("clarification_options".into(), cx.situation(&[]).locale().either(&names).into());
}

fn repeat_messages(cx: &mut Context, stack: &Stack) {
    let mut replies = cx.conversation().earlier_replies.clone();
    let asks_again =
        stack.iter().nth_back(1).is_some_and(|it| it.asks_for_a_slot() || it.running_job().is_some());
    if asks_again {
        replies.pop();
    } else if replies.is_empty() {
        speech::respond(cx, stack, "utter_ask_rephrase");
    }
    for reply in replies {
        speech::send(cx, Draft { reply, rephrase: None });
    }
}
