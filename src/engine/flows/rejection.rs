//! `action_run_slot_rejections`: refuses a value that does not fit its slot or its step.

use serde_json::{Value, json};

use crate::engine::context::{Run, object};
use crate::project::{Rejection, Scope, SlotKind};

/// The rejections as a pattern's context shows them.
pub fn describe(rejections: &[Rejection]) -> Value {
    rejections
        .iter()
        .map(|rejection| json!({"if": rejection.when.source(), "utter": rejection.utter}))
        .collect()
}

impl Run<'_> {
    pub fn run_slot_rejections(&mut self) {
        let situation = self.situation();
        let Some(question) = situation.open_question() else { return };
        let (slot, value) = (question.slot, self.slot(&question.slot.name));
        if value.is_null() {
            return;
        }
        let fits = || slot.kind.convert(value).is_some();
        let by_type = match slot.kind {
            SlotKind::Bool if !fits() => Some("utter_boolean_slot_rejection"),
            SlotKind::Float { .. } if !fits() => Some("utter_float_slot_rejection"),
            SlotKind::Categorical(_) if !fits() => Some("utter_categorical_slot_rejection"),
            _ => None,
        };
        let by_rule = || {
            let own = slot.validation.iter().flat_map(|validation| &validation.rejections);
            let mut rules = own.chain(question.step.iter().flat_map(|step| &step.rejections));
            let context = self.context();
            let scope = Scope { slots: situation.slots(), context: &context };
            rules.find(|rule| rule.when.holds(scope)).map(|rule| rule.utter.as_str())
        };
        let Some(response) = by_type.or_else(by_rule).map(str::to_owned) else { return };
        let (name, variables) = (slot.name.clone(), object([("value", value.clone())]));
        // The slot will no longer hold the value that the refusal may show.
        let sensitive = slot.sensitive.then(|| name.clone());
        self.set_slots_in_step(vec![(name, Value::Null)]);
        let mut draft = self.draft(&response, &variables);
        draft.reply.sensitive.extend(sensitive);
        self.send(draft);
    }
}
