//! An agent's contract: what it is told, and what it may set.

use serde_json::Value;

use crate::conversation::{Speaker, TranscriptLine, WITHHELD};
use crate::engine::context::Run;
use crate::engine::flows::failure::Trouble;
use crate::project::{Agent, Object, Output, TranscriptScope, is_truthy};

/// How strictly outputs are held to their slots and their `required`.
#[derive(Clone, Copy, PartialEq)]
pub enum Handover {
    /// An agent waits for the user, so more may come.
    Interim,
    Final,
    /// A direct tool call, whose values keep their types as in Rasa.
    Untyped,
}

impl Run<'_> {
    pub fn shared_slots(&self, agent: &Agent) -> Object {
        let shared = self.situation().slots().iter().filter(|(slot, _)| match &agent.contract {
            Some(contract) => contract.slots.contains(&slot.name),
            None => !slot.sensitive && !slot.built_in,
        });
        shared.map(|(slot, value)| (slot.name.clone(), value.clone())).collect()
    }

    /// The lines that the agent may see, up to the latest user message and without it.
    pub fn shared_history(&self, agent: &Agent) -> Vec<(Speaker, &str)> {
        let transcript = &self.conversation().transcript;
        let latest = transcript.iter().rposition(|line| line.speaker == Speaker::User).unwrap_or(0);
        let sees =
            |line: &&TranscriptLine| sees_everything(agent) || line.agent.as_ref() == Some(&agent.name);
        let lines = transcript.iter().take(latest).filter(sees);
        lines
            .map(|line| (line.speaker, if line.sensitive.is_empty() { &line.text } else { WITHHELD }))
            .collect()
    }

    /// The history and the latest user message, as text.
    pub fn shared_transcript(&self, agent: &Agent) -> String {
        let history = self.shared_history(agent).into_iter().map(|(speaker, text)| speaker.says(text));
        history.chain([Speaker::User.says(&self.shared_message(agent))]).collect::<Vec<_>>().join("\n")
    }

    /// The latest user message, unless it gave a sensitive value that the contract does not name.
    pub fn shared_message(&self, agent: &Agent) -> String {
        let line = self.conversation().transcript.iter().rfind(|line| line.speaker == Speaker::User);
        let named =
            |slot: &String| agent.contract.as_ref().is_some_and(|contract| contract.slots.contains(slot));
        let withheld = line.is_some_and(|line| !line.sensitive.iter().all(named));
        if withheld { WITHHELD } else { self.user_text() }.to_owned()
    }

    /// Sets every output's slot, or none if one of them breaks the contract.
    pub fn apply_outputs(
        &mut self,
        outputs: &[Output],
        result: &Object,
        handover: Handover,
    ) -> Result<(), Trouble> {
        let mut values = Vec::new();
        for output in outputs {
            let broken =
                |problem: String| Trouble::broken(format!("the output for `{}` {problem}", output.slot));
            let evaluate = |expression: &crate::project::Expression| {
                expression.evaluate(result).map_err(|error| broken(format!("cannot be worked out: {error}")))
            };
            if let Some(when) = &output.when
                && !evaluate(when)?.is_some_and(|value| is_truthy(&value))
            {
                continue;
            }
            let value = evaluate(&output.value)?;
            if output.required && handover != Handover::Interim && value.as_ref().is_none_or(Value::is_null) {
                return Err(broken(format!("is required, and `{}` is missing", output.value.source())));
            }
            let (Some(value), Some(slot)) = (value, self.project.slots.get(&output.slot)) else { continue };
            let value = match handover {
                Handover::Untyped => value,
                _ => slot
                    .kind
                    .convert(&value)
                    .ok_or_else(|| broken(format!("is not a {}", slot.kind.name())))?,
            };
            values.push((output.slot.clone(), value));
        }
        self.set_slots_in_step(values);
        Ok(())
    }
}

pub fn sees_everything(agent: &Agent) -> bool {
    agent.contract.as_ref().is_none_or(|contract| contract.transcript == TranscriptScope::All)
}

pub fn outputs(agent: &Agent) -> &[Output] {
    agent.contract.as_ref().map_or(&[], |contract| &contract.outputs)
}

/// What an agent's outputs can read. A `data` that is absent stays undefined.
pub fn agent_result(text: &str, data: Option<Value>, tools: &Object) -> Object {
    let mut result = crate::engine::context::object([("text", text.into()), ("tools", tools.clone().into())]);
    result.extend(data.map(|data| ("data".to_owned(), data)));
    result
}
