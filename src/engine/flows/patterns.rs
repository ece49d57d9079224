//! Starts patterns, and builds the contexts that more than one place gives them.

use serde_json::{Value, json};

use crate::conversation::{Frame, FrameId, MessageError, Origin, Stack};
use crate::engine::context::{Context, object};
use crate::engine::speech;
use crate::project::{Object, Pattern, Rejection};

/// `None` for a pattern that this Rasa version does not have.
pub fn frame(cx: &Context, pattern: Pattern, context: Object) -> Option<Frame> {
    Some(Frame { context, ..Frame::new(cx.project.flows.get(pattern.id())?, Origin::Pattern) })
}

pub fn push(cx: &Context, stack: &mut Stack, pattern: Pattern, context: Object) {
    if let Some(frame) = frame(cx, pattern, context) {
        stack.push(frame);
    }
}

pub fn push_cannot_handle(cx: &Context, stack: &mut Stack, reason: &str) {
    push(cx, stack, Pattern::CannotHandle, object([("reason", reason.into())]));
}

/// Has the slot's own `validation`, if any, check a value that no open question will.
pub fn validation(cx: &Context, slot: &str) -> Option<Frame> {
    let validation = cx.project.slots.get(slot)?.validation.as_ref()?;
    let context = object([
        ("validate", slot.into()),
        ("refill_utter", validation.refill_utter.as_str().into()),
        ("refill_action", format!("action_ask_{slot}").into()),
        ("rejections", describe_rejections(&validation.rejections)),
    ]);
    frame(cx, Pattern::ValidateSlot, context)
}

pub fn describe_rejections(rejections: &[Rejection]) -> Value {
    rejections.iter().map(|it| json!({"if": it.when.source(), "utter": it.utter})).collect()
}

pub fn flow_name(cx: &Context, id: &str) -> String {
    cx.project.flows.get(id).map_or(id, |flow| flow.name_in(cx.situation(&[]).language())).to_owned()
}

pub fn resume_context(cx: &Context, stack: &Stack) -> Object {
    let ids: Vec<_> = stack.open_roots().map(|root| root.flow.as_str()).collect();
    let names: Vec<_> = ids.iter().map(|id| flow_name(cx, id)).collect();
    object([
        ("previous_flow_name", names.first().cloned().into()),
        ("multiple_flows_interrupted", (ids.len() > 1).into()),
        ("interrupted_flow_options", cx.situation(stack).locale().either(&names).into()),
        ("interrupted_flow_names", names.into()),
        ("interrupted_flow_ids", ids.into()),
    ])
}

/// For frames whose flows have been edited, which the pattern ends.
pub fn push_code_change(cx: &Context, stack: &mut Stack, stale: Vec<FrameId>) {
    let sent = speech::sent_context(stale.iter().map(|id| stack.frame(*id)));
    let mut context = object([("stale_frames", stale.into())]);
    context.extend(sent);
    push(cx, stack, Pattern::CodeChange, context);
}

pub fn error_context(cx: &Context, error: MessageError) -> Object {
    let max_characters = cx.project.settings.generator.max_characters;
    let (suffix, info) = match error {
        MessageError::Empty => ("user_input_empty", json!({})),
        MessageError::TooLong => ("user_input_too_long", json!({"max_characters": max_characters})),
        MessageError::Internal => ("default", json!({})),
    };
    object([("error_type", format!("rasa_internal_error_{suffix}").into()), ("info", info)])
}
