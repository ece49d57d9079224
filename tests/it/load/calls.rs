//! What `check` says of calls that a correction could resend, of undos, and of ways past a guard.

use super::check;

/// The report's messages on a flow with these steps, beside the `others`.
async fn messages(steps: &str, others: &str) -> Vec<String> {
    let flows = format!(
        "
flows:
  main: {{description: Main., steps: {steps}}}
  {others}
slots: {{a: {{type: text}}, b: {{type: text}}, member: {{type: bool}}}}
actions: [pay, refund, look: {{repeatable: true}}]
responses: {{utter_ask_a: [text: A?], utter_ask_b: [text: B?], utter_sure: [text: Sure?]}}
"
    );
    let endpoints = "
action_endpoint: {url: 'http://127.0.0.1:1/'}
mcp_servers: [{name: bank, url: 'http://127.0.0.1:1/', tools: {rates: {repeatable: true}, wire: {confirm: utter_sure}}}]
";
    let report = check(&[("flows/main.yml", &flows), ("endpoints.yml", endpoints)]).await;
    let lines =
        report.lines().filter_map(|line| line.split_once(": warning: ").or(line.split_once(": error: ")));
    lines.map(|(_, message)| message.to_owned()).collect()
}

#[tokio::test]
async fn a_call_between_two_questions_needs_a_mark_and_is_named_once() {
    let inner = "inner: {description: Inner., steps: [action: pay]}";
    for (steps, call) in [
        ("[collect: a, action: pay, collect: b]", "pay"),
        ("[collect: a, action: pay, action: pay, collect: b, action: pay, action: action_listen]", "pay"),
        ("[collect: a, call: inner, collect: b]", "pay"),
        ("[collect: a, {call: send, mcp_server: bank}, collect: b]", "bank/send"),
        ("[collect: a, action: pay, {call: wire, mcp_server: bank}]", "pay"),
        ("[{id: again, collect: a, ask_before_filling: true}, {action: pay, on_error: again}]", "pay"),
    ] {
        let expected = format!("correcting an earlier answer would send `{call}` again");
        assert_eq!(messages(steps, inner).await, [expected], "{steps}");
    }
    for steps in [
        "[collect: a, collect: b, action: pay]",
        "[action: pay, collect: a, collect: b]",
        "[collect: a, action: look, {call: rates, mcp_server: bank}, collect: b]",
        "[collect: a, {action: pay, repeatable: true}, collect: b]",
        "[collect: a, {action: pay, undo: refund}, collect: b]",
        "[collect: a, action: refund, {action: pay, irreversible: true}, action: refund, collect: b]",
        "[collect: a, {call: inner, undo: refund}, collect: b]",
    ] {
        assert_eq!(messages(steps, inner).await, [""; 0], "{steps}");
    }
}

#[tokio::test]
async fn an_undo_must_exist_ask_nothing_and_have_something_to_undo() {
    let undone = "[{action: pay, undo: back}]";
    let back = |steps: &str| {
        format!(
            "back: {{description: Back., steps: {steps}}}\n  ask: {{description: Ask., steps: [collect: a]}}"
        )
    };
    assert_eq!(
        messages(undone, &back("[action: refund, action: utter_sure, {call: send, mcp_server: bank}]")).await,
        [""; 0]
    );
    for steps in [
        "[collect: a]",
        "[call: ask]",
        "[link: ask]",
        "[action: action_listen]",
        "[{call: wire, mcp_server: bank}]",
    ] {
        let found = messages(undone, &back(steps)).await;
        assert!(found.len() == 1 && found[0].starts_with("`back` cannot be an undo"), "{steps}: {found:?}");
    }
    for (steps, message) in [
        ("[{action: pay, undo: refnd}]", "unknown custom action or flow `refnd`"),
        ("[{action: pay, undo: refund, irreversible: true}]", "an irreversible step cannot be undone"),
        ("[{action: utter_sure, undo: refund}]", "this step calls nothing, so there is nothing to undo"),
    ] {
        assert_eq!(messages(steps, "").await, [message]);
    }
}

#[tokio::test]
async fn a_way_to_finish_with_a_hold_and_no_payment_is_pointed_out() {
    let steps = |otherwise: &str, on_error: &str| {
        format!(
            "[{{action: look, undo: refund, next: [{{if: slots.member, then: pay}}, {{else: {otherwise}}}]}},
             {{id: pay, action: pay, irreversible: true, on_error: {on_error}, on_unknown: END}}]"
        )
    };
    let cancel = "[{action: action_cancel_flow, next: END}]";
    for (otherwise, on_error) in [("END", cancel), (cancel, "END"), ("[link: pattern_human_handoff]", cancel)]
    {
        let expected = "this flow can finish without its irreversible step, and `refund` then does not run";
        assert_eq!(messages(&steps(otherwise, on_error), "").await, [expected], "{otherwise} {on_error}");
    }
    assert_eq!(messages(&steps(cancel, cancel), "").await, [""; 0]);
}

#[tokio::test]
async fn a_link_or_a_call_past_a_guard_is_pointed_out_unless_the_flow_has_looked() {
    let vault = "vault: {description: Vault., if: slots.member, steps: [action: utter_sure]}";
    for steps in ["[collect: a, link: vault]", "[call: vault]"] {
        let expected = "this step runs `vault` even when its guard, `slots.member`, is false";
        assert_eq!(messages(steps, vault).await, [expected]);
    }
    for steps in [
        "[{action: look, next: [{if: slots.member, then: [link: vault]}, {else: END}]}]",
        "[link: vault], if: slots.member",
    ] {
        assert_eq!(messages(steps, vault).await, [""; 0], "{steps}");
    }
}

#[tokio::test]
async fn settings_under_a_name_that_is_nearly_a_called_tools_are_pointed_out() {
    let expected = "no flow calls `wire`, and a tool with a name like it has no settings";
    assert_eq!(messages("[{call: wires, mcp_server: bank}]", "").await, [expected]);
}
