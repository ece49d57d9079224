//! An agent's contract: what it is told, and what it may set.

use serde_json::Value;

use super::context::{JobContext, JobResult, JobStatus};
use crate::conversation::{AgentReply, Speaker, TranscriptLine, WITHHELD};
use crate::engine::context::object;
use crate::engine::flows::{StepError, slots};
use crate::project::{Agent, BotMessage, Expression, Object, Output, TranscriptScope, is_truthy};
use crate::values::{Reading, Wanted};

/// How strictly outputs are held to their slots and their `required`.
#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    /// An agent waits for the user, so more may come.
    Interim,
    Final,
    /// A direct tool call, whose values keep their types in the kinds of slot that Rasa has.
    Untyped,
}

pub fn sees_everything(agent: &Agent) -> bool {
    agent.contract.as_ref().is_none_or(|contract| contract.transcript == TranscriptScope::All)
}

pub fn shared_slots(cx: &JobContext, agent: &Agent) -> Object {
    let shared = cx.slots().iter().filter(|(slot, _)| match &agent.contract {
        Some(contract) => contract.slots.contains(&slot.name),
        None => !slot.sensitive && !slot.built_in,
    });
    shared.map(|(slot, value)| (slot.name.clone(), value.clone())).collect()
}

/// The lines that the agent may see, up to the latest user message and without it.
pub fn shared_history<'c>(cx: &'c JobContext, agent: &Agent) -> Vec<(Speaker, &'c str)> {
    let latest = cx.transcript().iter().rposition(|line| line.speaker == Speaker::User).unwrap_or(0);
    let sees = |line: &&TranscriptLine| sees_everything(agent) || line.agent.as_ref() == Some(&agent.name);
    let lines = cx.transcript().iter().take(latest).filter(sees);
    lines.map(|line| (line.speaker, if line.sensitive.is_empty() { &line.text } else { WITHHELD })).collect()
}

/// The history and the latest user message, as text.
pub fn shared_transcript(cx: &JobContext, agent: &Agent) -> String {
    let history = shared_history(cx, agent).into_iter().map(|(speaker, text)| speaker.says(text));
    history.chain([Speaker::User.says(&shared_message(cx, agent))]).collect::<Vec<_>>().join("\n")
}

/// The latest user message, unless it gave a sensitive value that the contract does not name.
pub fn shared_message(cx: &JobContext, agent: &Agent) -> String {
    let line = cx.transcript().iter().rfind(|line| line.speaker == Speaker::User);
    let named = |slot: &String| agent.contract.as_ref().is_some_and(|contract| contract.slots.contains(slot));
    let withheld = line.is_some_and(|line| !line.sensitive.iter().all(named));
    if withheld { WITHHELD } else { cx.user_text() }.to_owned()
}

/// Sets the contract's outputs from the reply and each tool's last result, and then shows the reply.
/// `given` names the outputs that this run of the agent has given, which a later reply need not repeat.
pub fn take_reply(
    cx: &mut JobContext,
    agent: &Agent,
    reply: AgentReply,
    tools: &Object,
    given: &mut Vec<String>,
) -> JobResult {
    let AgentReply { texts, data, completed, .. } = reply;
    let mut result = object([("text", texts.join("\n\n").into()), ("tools", tools.clone().into())]);
    // A `data` that is absent stays undefined.
    result.extend(data.map(|data| ("data".to_owned(), data)));
    let outputs = agent.contract.as_ref().map_or(&[][..], |contract| &contract.outputs);
    set_outputs(
        cx,
        outputs,
        &result,
        if completed { Strictness::Final } else { Strictness::Interim },
        given,
    )?;
    let asked = cx.ask(texts.into_iter().map(BotMessage::text).collect(), Some(&agent.name));
    Ok(if completed { JobStatus::Done } else { asked })
}

/// Sets every output's slot, or none if one of them breaks the contract. One that the final result lacks
/// is cleared, unless it is among those `given` so far.
pub fn set_outputs(
    cx: &mut JobContext,
    outputs: &[Output],
    from: &Object,
    how: Strictness,
    given: &mut Vec<String>,
) -> JobResult<()> {
    let (mut values, mut lacking) = (Vec::new(), Vec::new());
    for output in outputs {
        let broken = |problem| StepError::malformed(format!("the output for `{}` {problem}", output.slot));
        let evaluate = |expression: &Expression| {
            expression.evaluate(from).map_err(|error| broken(format!("cannot be worked out: {error}")))
        };
        if let Some(when) = &output.when
            && !evaluate(when)?.is_some_and(|value| is_truthy(&value))
        {
            continue;
        }
        let value = evaluate(&output.value)?;
        if output.required && how != Strictness::Interim && value.as_ref().is_none_or(Value::is_null) {
            return Err(broken(format!("is required, and `{}` is missing", output.value.source())));
        }
        let (Some(value), Some(slot)) = (value, cx.project.slots.get(&output.slot)) else {
            lacking.push(&output.slot);
            continue;
        };
        let value = match cx.reader().accept(Wanted::new(&slot.kind), &value) {
            _ if how == Strictness::Untyped && slot.kind.is_rasas() => value,
            Reading::Sure(value) => value,
            Reading::Unsure(_) => {
                return Err(broken(format!("can be read as more than one {}", slot.kind.name())));
            }
            Reading::Unfit(_, problem) => {
                return Err(broken(format!(
                    "does not fit its {} slot: {}",
                    slot.kind.name(),
                    <&str>::from(problem).replace('_', " ")
                )));
            }
        };
        values.push((output.slot.clone(), value));
    }
    let fresh = Vec::from_iter(values.iter().map(|(slot, _)| slot.clone()).filter(|it| !given.contains(it)));
    given.extend(fresh);
    values.extend(clearings(
        cx,
        lacking.into_iter().filter(|it| how != Strictness::Interim && !given.contains(it)),
    ));
    cx.set_slots(values);
    Ok(())
}

/// What keeps an earlier call's values in these slots from passing for this call's.
pub fn clearings<'s>(cx: &JobContext, names: impl Iterator<Item = &'s String>) -> Vec<(String, Value)> {
    let cleared = names.map(|name| (name.clone(), slots::initial(cx.project, name)));
    cleared.filter(|(name, initial)| cx.slots().get(name) != initial).collect()
}
