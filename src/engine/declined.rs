//! What the user has just turned down is not suggested to them in the same breath.

use serde_json::Value;

use crate::conversation::{Command, Frame, Situation, WAITED_FOR};
use crate::engine::context::Context;
use crate::project::{Object, Variation};
use crate::understanding::suggestion;
use crate::values::Kind;

/// In the `context` of `pattern_completed`.
const DECLINED: &str = "declined_flows";

/// The ended flow, any that it waited for and those that they call, if a no or a cancel ended it before it had
/// done its work.
pub fn context(cx: &Context, ended: &Frame) -> Option<(String, Value)> {
    let is_a_no = |command: &Command| {
        if let Command::SetSlot { name, value } = command {
            let is_bool = cx.project.slots.get(name).is_some_and(|slot| matches!(slot.kind, Kind::Bool));
            is_bool && Kind::Bool.fit(value) == Ok(false.into())
        } else if *command == Command::ContinueAgent {
            cx.situation(&[]).reader().yes_or_no("", cx.user_text()) == Some(false)
        } else {
            *command == Command::CancelFlow
        }
    };
    let is_declined = ended.sealed.is_empty() && cx.latest_commands().iter().any(is_a_no);
    is_declined.then(|| {
        let awaited = ended.context.get(WAITED_FOR).and_then(Value::as_str);
        let flows =
            [ended.flow.as_str()].into_iter().chain(awaited).filter_map(|id| cx.project.flows.get(id));
        (
            DECLINED.into(),
            flows.flat_map(|flow| cx.project.with_called(flow)).map(|flow| flow.id.as_str()).collect(),
        )
    })
}

pub fn is_suggested_by(situation: Situation<'_>, context: &Object, variation: &Variation) -> bool {
    let declined = context.get(DECLINED).and_then(Value::as_array);
    let flow = declined.and_then(|_| suggestion::flow_of(situation, variation.only_payload()?));
    declined.zip(flow).is_some_and(|(declined, flow)| declined.iter().any(|id| *id == *flow.id))
}
