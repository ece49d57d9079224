//! The promises that the stored types keep by themselves.

use serde_json::{Value, json};

use super::*;

#[test]
fn after_a_crash_only_what_is_safe_to_repeat_is_sent_again() {
    use Recovery::{GiveUp, Inspect, Repeat, Retry};
    let action = |repeatable| Request::RunAction { name: "pay".into(), repeatable };
    let tool = |repeatable| Request::CallTool(ToolCall { repeatable, ..ToolCall::default() });
    let message =
        |task| Request::SendToAgent(AgentMessage { agent: "dealer".into(), task, ..Default::default() });
    let cases = [
        (action(false), GiveUp),
        (action(true), Repeat),
        (tool(false), GiveUp),
        (tool(true), Repeat),
        (message(None), GiveUp),
        (message(Some("t1".into())), Inspect),
        (Request::ListTools { servers: vec!["bank".into()] }, Retry),
        (Request::DismissTool { server: "bank".into(), pause: ToolPause::Live("p1".into()) }, Retry),
        (
            Request::AskModel { agent: "planner".into(), request: Default::default(), timeout_millis: 1 },
            Retry,
        ),
        (Request::CancelTask { agent: "dealer".into(), task: "t1".into() }, Retry),
        (Request::Search { question: "When?".into() }, Retry),
        (Request::Rephrase { response: "utter_hi".into(), variation: 0, text: "Hi".into() }, Retry),
    ];
    for (request, recovery) in &cases {
        assert_eq!(request.recovery(), *recovery, "{request:?}");
    }

    // serde's complaint names every kind, so a new one fails here until it has a case.
    let complaint = serde_json::from_value::<Request>("?".into()).unwrap_err().to_string();
    let kinds: Vec<_> = complaint.split('`').skip(3).step_by(2).collect();
    assert!(kinds.contains(&"run_action"), "{complaint}");
    for kind in kinds {
        assert!(cases.iter().any(|(request, _)| json!(request).get(kind).is_some()), "no case for {kind}");
    }
}

fn snapshot_without_a_counter() -> Conversation {
    let frames = json!([{"id": 7, "flow": "order", "sealed": [[0]]}, {"id": 2, "flow": "browse"}]);
    serde_json::from_value(json!({"stack": frames})).unwrap()
}

/// Changes the stack as a decision would, then stores the conversation and loads it again.
fn change_stack(conversation: &mut Conversation, change: impl FnOnce(&mut Stack)) {
    let mut stack = conversation.stack.working_copy();
    change(&mut stack);
    conversation.apply(&stack.into_change(&conversation.stack).unwrap());
    *conversation = serde_json::from_str(&json!(conversation).to_string()).unwrap();
}

#[test]
fn a_snapshot_without_a_counter_never_reuses_the_ids_that_it_holds() {
    let clear = |stack: &mut Stack| drop(stack.remove_if(|_| true));

    let mut at_once = snapshot_without_a_counter();
    change_stack(&mut at_once, |stack| {
        clear(stack);
        stack.push(Frame::default());
    });
    assert_eq!(frame_ids(&at_once.stack), [8]);

    let mut later = snapshot_without_a_counter();
    change_stack(&mut later, clear);
    change_stack(&mut later, |stack| stack.push(Frame::default()));
    assert_eq!(frame_ids(&later.stack), [8]);
}

#[test]
fn the_stack_is_stored_as_an_array_with_its_counter_beside_it() {
    let mut conversation = snapshot_without_a_counter();
    change_stack(&mut conversation, |stack| drop(stack.pop()));
    let stored: Value = json!(conversation);
    let frame = json!({"id": 7, "flow": "order", "version": 0, "origin": "regular", "sealed": [[0]]});
    assert_eq!((&stored["stack"], &stored["last_frame_id"]), (&json!([frame]), &json!(7)));
}
