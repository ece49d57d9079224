//! An agent's contract: what it is told, and what it may set.

use serde_json::Value;

use super::awaiting;
use super::context::{JobContext, JobResult, JobStatus};
use crate::conversation::{
    AgentReply, Redactor, SensitiveValue, Situation, Speaker, TranscriptLine, WITHHELD,
};
use crate::engine::context::object;
use crate::engine::flows::{StepError, slots};
use crate::project::{
    Agent, BotMessage, Expression, Object, Output, Step, StepKind, TranscriptScope, is_truthy,
};
use crate::understanding::sensitive;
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

/// An agent may have the sensitive slots that its contract names, and those that it is there to fill.
fn may_have(agent: &Agent, step: Option<&Step>, slot: &str) -> bool {
    let named =
        agent.contract.iter().flat_map(|it| it.slots.iter().chain(it.outputs.iter().map(|it| &it.slot)));
    let call =
        step.and_then(|step| if let StepKind::CallAgent(call) = &step.kind { Some(call) } else { None });
    named
        .chain(call.into_iter().flat_map(|call| &call.exit_if).flat_map(|it| it.slots()))
        .any(|own| own == slot)
}

/// Whether an agent waits for a message, and one about these sensitive slots is not for it.
pub fn waiting_agent_may_not_have(situation: Situation<'_>, slots: &[String]) -> bool {
    let step = situation.stack.last().and_then(|top| situation.step_of(top));
    let agent =
        situation.waiting_job().and_then(|running| situation.project.agents.get(running.job.agent()?));
    agent.is_some_and(|agent| !slots.iter().all(|slot| may_have(agent, step, slot)))
}

/// The values that the agent may not have.
pub fn withheld<'c>(cx: &'c JobContext, agent: &Agent) -> impl Iterator<Item = &'c SensitiveValue> {
    cx.situation().conversation.sensitive.iter().filter(|it| !may_have(agent, cx.step(), &it.slot))
}

pub fn redactor<'c>(cx: &'c JobContext, agent: &Agent) -> Redactor<'c> {
    Redactor::new(withheld(cx, agent))
}

pub fn shared_slots(cx: &JobContext, agent: &Agent) -> Object {
    let shared = cx.slots().iter().filter(|(slot, _)| match &agent.contract {
        Some(contract) => contract.slots.contains(&slot.name),
        None => !slot.sensitive && !slot.built_in,
    });
    let redactor = redactor(cx, agent);
    shared.map(|(slot, value)| (slot.name.clone(), redactor.slot(&slot.name, value))).collect()
}

fn names_what_it_may_not_have(cx: &JobContext, agent: &Agent, text: &str) -> bool {
    sensitive::named_in(cx.situation(), text).any(|slot| !may_have(agent, cx.step(), &slot.name))
}

/// The lines that the agent may see, up to the latest user message and without it.
pub fn shared_history(cx: &JobContext, agent: &Agent) -> Vec<(Speaker, String)> {
    let latest = cx.transcript().iter().rposition(|line| line.speaker == Speaker::User).unwrap_or(0);
    let sees = |line: &&TranscriptLine| sees_everything(agent) || line.agent.as_ref() == Some(&agent.name);
    let redactor = redactor(cx, agent);
    let shared = |line: &TranscriptLine| {
        let is_free =
            line.speaker == Speaker::Assistant || !names_what_it_may_not_have(cx, agent, &line.text);
        (line.speaker, line.shown(&redactor).filter(|_| is_free).map_or(WITHHELD.into(), String::from))
    };
    cx.transcript().iter().take(latest).filter(sees).map(shared).collect()
}

/// The history and the latest user message, as text.
pub fn shared_transcript(cx: &JobContext, agent: &Agent) -> String {
    let history = shared_history(cx, agent).into_iter().map(|(speaker, text)| speaker.says(&text));
    history.chain([Speaker::User.says(&shared_message(cx, agent))]).collect::<Vec<_>>().join("\n")
}

/// The latest user message, unless it may hold a sensitive value that the agent may not have. After
/// "Did you mean…?", the request comes with it.
pub fn shared_message(cx: &JobContext, agent: &Agent) -> String {
    if let Some(payload) = &cx.pressed {
        return payload.clone();
    }
    let shared = |line: &TranscriptLine, text: &str| {
        let is_free = line.sensitive.iter().all(|slot| may_have(agent, cx.step(), slot))
            && !names_what_it_may_not_have(cx, agent, text);
        // An action may have put a value from it into a slot since.
        if is_free { redactor(cx, agent).text(text, line.source()).into_owned() } else { WITHHELD.into() }
    };
    let mut lines = cx.transcript().iter().rev().filter(|line| line.speaker == Speaker::User);
    let Some(latest) = lines.next().map(|line| shared(line, cx.user_text())) else {
        return cx.user_text().to_owned();
    };
    match lines.next().filter(|_| cx.follows_request()).map(|line| shared(line, &line.text)) {
        Some(request) if latest.trim_start().starts_with('/') => request,
        Some(request) => format!("{request}\n{latest}"),
        None => latest,
    }
}

/// Takes the reply's outputs, and then shows it.
pub fn take_reply(
    cx: &mut JobContext,
    agent: &Agent,
    reply: AgentReply,
    tools: &Object,
    given: &mut Vec<String>,
) -> JobResult {
    let result = take_outputs(cx, agent, &reply, tools, given)?;
    let mut messages = Vec::from_iter(reply.texts.into_iter().map(BotMessage::text));
    if reply.completed {
        cx.ask(messages, Some(&agent.name));
        return Ok(JobStatus::Done);
    }
    if messages.is_empty() {
        messages.push(wordless_question(cx)?);
    }
    awaiting::ask(cx, agent, messages, &result)
}

/// What is asked for an agent that waits and has said nothing.
pub fn wordless_question(cx: &mut JobContext) -> JobResult<BotMessage> {
    Ok(cx.render("utter_agent_waits", &Object::new())?)
}

/// Sets the contract's outputs from the reply and each tool's last result, and gives what they read.
/// `given` names the outputs that this run of the agent has given, which a later reply need not repeat.
pub fn take_outputs(
    cx: &mut JobContext,
    agent: &Agent,
    reply: &AgentReply,
    tools: &Object,
    given: &mut Vec<String>,
) -> JobResult<Object> {
    let AgentReply { texts, data, completed, .. } = reply;
    let mut result = object([("text", texts.join("\n\n").into()), ("tools", tools.clone().into())]);
    // A `data` that is absent stays undefined.
    result.extend(data.clone().map(|data| ("data".to_owned(), data)));
    let outputs = agent.contract.as_ref().map_or(&[][..], |contract| &contract.outputs);
    set_outputs(
        cx,
        outputs,
        &result,
        if *completed { Strictness::Final } else { Strictness::Interim },
        given,
    )?;
    Ok(result)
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
