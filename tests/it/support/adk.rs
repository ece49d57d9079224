//! Parts as Google's Agent Development Kit writes them, for the scripted A2A agent.

use serde_json::{Value, json};

use super::a2a_agent::Step;

pub const SECRET: &str = "The floor price is 38k.";

pub fn thought() -> Value {
    json!({"text": SECRET, "metadata": {"adk_thought": true}})
}

pub fn open_call(id: &str, name: &str, args: Value) -> Value {
    let metadata = json!({"adk_type": "function_call", "adk_is_long_running": true});
    json!({"data": {"id": id, "name": name, "args": args}, "metadata": metadata})
}

/// Asks to confirm a refund of each amount, under the id `c-AMOUNT`.
pub fn confirm_refunds(amounts: &[u32]) -> Step {
    let request = |amount: &u32| {
        let args = json!({
            "originalFunctionCall": {"id": "f", "name": "refund_order", "args": {"amount": f64::from(*amount)}},
            "toolConfirmation": {"hint": "Please approve or reject the tool call refund_order() by responding"},
        });
        open_call(&format!("c-{amount}"), "adk_request_confirmation", args)
    };
    Step::Parts("input-required", amounts.iter().map(request).collect())
}

/// The id and the response of each part of a message, which must all be results.
pub fn results(message: &Value) -> Value {
    let result = |part: &Value| {
        assert_eq!(part["metadata"]["adk_type"], "function_response", "{message}");
        json!([part["data"]["id"], part["data"]["response"]])
    };
    message["parts"].as_array().unwrap().iter().map(result).collect()
}
