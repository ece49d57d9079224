//! What Google's Agent Development Kit puts in a part's metadata: its model's thoughts, and the calls
//! that it leaves for its client to answer.

use serde_json::{Value, json};

use crate::conversation::{AgentQuestion, AgentQuestionKind};
use crate::values::as_text;

const CONFIRMATION: &str = "adk_request_confirmation";
const INPUT: &str = "adk_request_input";
const CHOICE: &str = "get_user_choice";
/// How the hint starts when the agent's author wrote none. It goes on to address a programmer.
const STOCK_HINT: &str = "Please approve or reject the tool call";

/// Hosts that wrap ADK put their own prefix in place of `adk`.
pub(super) fn marks_a_thought(metadata: &Value) -> bool {
    let mut entries = metadata.as_object().into_iter().flatten();
    entries.any(|(key, value)| key.rsplit('_').next() == Some("thought") && value == true)
}

pub(super) fn marks_an_open_call(metadata: &Value) -> bool {
    metadata["adk_type"] == "function_call" && metadata["adk_is_long_running"] == true
}

pub(super) fn result_metadata() -> Value {
    json!({"adk_type": "function_response"})
}

/// The question that an open call puts to the user. Any other call waits for a result from somebody
/// else, such as a manager's approval, and the user's words must not pass for that.
pub(super) fn question(call: &Value) -> Option<AgentQuestion> {
    let arguments = &call["args"];
    let (kind, text) = match call["name"].as_str()? {
        CONFIRMATION => (AgentQuestionKind::Confirmation, to_be_confirmed(arguments)?),
        INPUT => (AgentQuestionKind::Input, arguments["message"].as_str().unwrap_or_default().to_owned()),
        CHOICE => {
            let options = arguments["options"].as_array()?.iter().map(as_text).collect();
            (AgentQuestionKind::Choice(options), String::new())
        }
        _ => return None,
    };
    Some(AgentQuestion { id: call["id"].as_str()?.to_owned(), kind, text: text.trim().into(), answer: None })
}

/// The agent's hint, and the call itself, as in `refund (amount: 5)`.
fn to_be_confirmed(request: &Value) -> Option<String> {
    let hint = request["toolConfirmation"]["hint"].as_str().map(str::trim);
    let hint = hint.filter(|hint| !hint.is_empty() && !hint.starts_with(STOCK_HINT));
    let call = &request["originalFunctionCall"];
    let described = call["name"].as_str().map(|name| {
        let arguments = call["args"].as_object().into_iter().flatten();
        let mut arguments = Vec::from_iter(
            arguments.map(|(name, value)| format!("{}: {}", name.replace('_', " "), as_text(value))),
        );
        // Protobuf does not keep the order of an object's keys.
        arguments.sort();
        let name = name.replace('_', " ");
        if arguments.is_empty() { name } else { format!("{name} ({})", arguments.join(", ")) }
    });
    hint.map(str::to_owned).into_iter().chain(described).reduce(|hint, call| format!("{hint}\n{call}"))
}

/// The result of the call that asked the question.
pub(super) fn result(question: &AgentQuestion) -> Value {
    let (name, key) = match question.kind {
        AgentQuestionKind::Confirmation => (CONFIRMATION, "confirmed"),
        AgentQuestionKind::Input => (INPUT, "result"),
        AgentQuestionKind::Choice(_) => (CHOICE, "result"),
    };
    json!({"id": question.id, "name": name, "response": {key: question.answer}})
}
