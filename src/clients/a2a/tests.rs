//! The transitions of an exchange, with no agent and no clock.

use serde_json::{Value, json};

use super::answer::question_marks;
use super::state::Arrival::{Answer, First, Later};
use super::state::ExchangeStage::{Answered, Remarked, Stopped, Unchanged, Unnamed, Working};
use super::state::ExchangeState;
use crate::wire::a2a::{Event, Task, TaskState};

fn message(role: &str, text: &str) -> Value {
    json!({"kind": "message", "messageId": text, "role": role, "parts": [{"text": text}]})
}

fn remark(text: &str) -> Event {
    Event::from_json(message("agent", text)).unwrap()
}

fn status(task: &str, state: &str) -> Event {
    Event::from_json(json!({"kind": "status-update", "taskId": task, "status": {"state": state}})).unwrap()
}

fn chunk(text: &str, append: bool) -> Event {
    let artifact = json!({"artifactId": "a", "parts": [{"text": text}]});
    let update = json!({"taskId": "t", "contextId": "theirs", "artifact": artifact, "append": append});
    Event::from_json(json!({"artifactUpdate": update})).unwrap()
}

/// A task that waits on `question`, after a history of roles and texts.
fn asking(question: &str, history: &[(&str, &str)]) -> Task {
    let history: Vec<_> = history.iter().map(|(role, text)| message(role, text)).collect();
    let status = json!({"state": "input-required", "message": message("agent", question)});
    serde_json::from_value(json!({"id": "t", "status": status, "history": history})).unwrap()
}

fn opening() -> ExchangeState<'static> {
    ExchangeState::new(None, Some("ours".into()), &[])
}

fn continuing(seen: &[String]) -> ExchangeState<'_> {
    ExchangeState::new(Some("t"), None, seen)
}

#[test]
fn a_new_task_is_named_then_worked_on_until_it_stops() {
    let mut state = opening();
    assert_eq!((&state.stage, state.has_task()), (&Unnamed, false));

    state.advance(status("t", "submitted"), First);
    assert_eq!((&state.stage, state.has_task()), (&Working, true));
    assert_eq!((state.task.id.as_str(), state.task.context_id.as_deref()), ("t", Some("ours")));

    state.advance(chunk("Hel", false), Later);
    state.advance(chunk("lo", true), Later);
    assert_eq!((&state.stage, state.task.artifacts[0].parts.len()), (&Working, 2));

    state.advance(status("t", "completed"), Later);
    assert_eq!((state.stage, state.task.context_id.as_deref()), (Stopped, Some("theirs")));
}

#[test]
fn only_an_active_state_keeps_an_exchange_going() {
    for name in ["input-required", "auth-required", "completed", "failed", "canceled", "rejected", "unknown"]
    {
        let mut state = continuing(&[]);
        state.advance(status("t", name), First);
        assert_eq!(state.stage, Stopped, "{name}");
    }
}

#[test]
fn an_empty_id_names_no_task() {
    let mut state = opening();
    state.advance(status("", "working"), First);
    assert_eq!(state.stage, Unnamed);
}

#[test]
fn a_message_with_no_task_is_the_reply() {
    let mut state = opening();
    state.advance(remark("Hello"), First);
    assert!(matches!(&state.stage, Answered(message) if message.text() == "Hello"));
    assert!(!state.has_task());
}

#[test]
fn a_message_beside_a_task_goes_to_its_history_when_something_follows() {
    let mut state = continuing(&[]);
    state.advance(remark("One moment"), First);
    state.advance(remark("Found it"), Later);
    assert!(matches!(&state.stage, Remarked(message) if message.text() == "Found it"));

    state.advance(status("t", "completed"), Later);
    let history: Vec<_> = state.task.history.iter().map(|message| message.text()).collect();
    assert_eq!(state.stage, Stopped);
    assert_eq!(history, ["One moment", "Found it"]);
}

#[test]
fn a_question_that_opens_the_stream_is_the_old_one_only_on_a_continued_task() {
    let question = || Event::Task(asking("Which city?", &[]));
    let mut state = continuing(&[]);
    state.advance(question(), First);
    assert_eq!((state.stage, state.task.status.state), (Unchanged(&[]), TaskState::Working));
    assert_eq!(state.task.status.message, None);

    let mut state = opening();
    state.advance(question(), First);
    assert_eq!(state.stage, Stopped);
}

#[test]
fn the_answer_to_our_message_may_repeat_the_question() {
    let task = asking("Which city?", &[]);
    let seen = question_marks(&task);
    let mut state = continuing(&seen);
    state.advance(Event::Task(task), Answer);
    assert_eq!(state.stage, Stopped);
}

#[test]
fn with_no_history_a_question_is_old_until_the_agent_has_moved_on() {
    let task = asking("Which city?", &[]);
    let seen = question_marks(&task);
    let mut state = continuing(&seen);
    for arrival in [First, Later, Later] {
        state.advance(Event::Task(task.clone()), arrival);
        assert_eq!(state.stage, Unchanged(&seen));
    }
    state.advance(status("t", "working"), Later);
    state.advance(Event::Task(task), Later);
    assert_eq!(state.stage, Stopped);

    let mut state = continuing(&seen);
    state.advance(Event::Task(asking("Which day?", &[])), Later);
    assert_eq!(state.stage, Stopped);
}

#[test]
fn a_history_tells_whether_the_question_came_before_our_message() {
    let (asked, answered) = (("agent", "Which city?"), ("user", "Leeds"));
    for (task, stage) in [
        (asking("Which city?", &[asked, answered]), Unchanged(&[])),
        (asking("Which day?", &[asked, answered]), Stopped),
        (asking("Which city?", &[asked, answered, asked]), Stopped),
    ] {
        let mut state = continuing(&[]);
        state.advance(Event::Task(task), Later);
        assert_eq!(state.stage, stage);
    }
}

#[test]
fn a_question_is_old_while_the_history_still_lacks_our_message() {
    let (opened, asked) = (("user", "Book"), ("agent", "Which city?"));
    for task in [asking("Which city?", &[opened]), asking("Which city?", &[opened, asked])] {
        let seen = question_marks(&task);
        let mut state = continuing(&seen);
        state.advance(Event::Task(task), Later);
        assert_eq!(state.stage, Unchanged(&seen));
    }
}

#[test]
fn a_new_artifact_does_not_make_a_question_new() {
    let seen = question_marks(&asking("Which city?", &[]));
    let mut state = continuing(&seen);
    state.advance(chunk("Draft", false), First);
    let task = Task { artifacts: state.task.artifacts.clone(), ..asking("Which city?", &[]) };
    state.advance(Event::Task(task), Later);
    assert_eq!(state.stage, Unchanged(&seen));
}

#[test]
fn an_agent_that_answers_without_waiting_may_still_show_the_old_question() {
    let mut state = continuing(&[]);
    state.advance(Event::Task(asking("Which city?", &[("agent", "Which city?"), ("user", "Leeds")])), Answer);
    assert_eq!(state.stage, Unchanged(&[]));
}
