//! `action_run_slot_rejections`: refuses a value that does not fit its slot or its step.

use serde_json::Value;

use super::slots;
use crate::conversation::Stack;
use crate::engine::context::{Context, object};
use crate::engine::speech;
use crate::project::{Scope, SlotKind};

pub fn run(cx: &mut Context, stack: &mut Stack) {
    let Some(question) = cx.situation(stack).open_question() else { return };
    let (slot, value) = (question.slot, cx.slot(&question.slot.name));
    if value.is_null() {
        return;
    }
    let by_type = match slot.kind {
        SlotKind::Bool => Some("utter_boolean_slot_rejection"),
        SlotKind::Float { .. } => Some("utter_float_slot_rejection"),
        SlotKind::Categorical(_) => Some("utter_categorical_slot_rejection"),
        SlotKind::Text | SlotKind::List | SlotKind::Any => None,
    };
    let by_rule = || {
        let own = slot.validation.iter().flat_map(|validation| &validation.rejections);
        let mut rules = own.chain(question.step.iter().flat_map(|step| &step.rejections));
        let scope = Scope { slots: cx.slots(), context: &speech::frame_context(cx.project, stack) };
        rules.find(|rule| rule.when.holds(scope)).map(|rule| rule.utter.as_str())
    };
    let response = by_type.filter(|_| slot.kind.convert(value).is_none()).or_else(by_rule);
    let Some(response) = response.map(str::to_owned) else { return };
    let (name, variables) = (slot.name.clone(), object([("value", value.clone())]));
    // The slot is about to lose the value that the refusal may show.
    let sensitive = slot.sensitive.then(|| name.clone());
    slots::set_in_step(cx, stack, vec![(name, Value::Null)]);
    let mut draft = speech::draft(cx, stack, &response, &variables);
    draft.reply.sensitive.extend(sensitive);
    speech::send(cx, draft);
}
