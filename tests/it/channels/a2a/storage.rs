//! What the store promises about tasks, on SQLite and on PostgreSQL.

use futures::StreamExt;
use reqwest::Method;
use serde_json::{Value, json};

use super::{PAID, at_confirmation};
use crate::support::a2a_caller::Caller;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::payments::{Payments, YES};

macro_rules! on_both_stores {
    ($($name:ident)*) => {
        mod sqlite {
            $(#[tokio::test]
            async fn $name() {
                super::$name(&super::Database::sqlite().await).await;
            })*
        }
        mod postgres {
            $(#[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn $name() {
                super::$name(&super::Database::postgres().await).await;
            })*

            #[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn a_task_is_answered_on_one_replica_and_followed_on_another() {
                super::across_replicas(&super::Database::postgres().await).await;
            }
        }
    };
}

on_both_stores! {
    a_task_carries_on_after_a_restart
    a_task_cut_short_by_a_crash_settles_and_resends_nothing
    a_repeated_message_gets_its_first_answer_and_runs_nothing
    of_two_answers_at_once_only_one_reaches_the_task
    tasks_are_listed_latest_first_by_page_state_and_time
    deletion_and_retention_remove_tasks
}

async fn a_task_carries_on_after_a_restart(database: &Database) {
    let payments = Payments::start().await;
    let mut baton = database.keeps(payments.project()).start().await;
    let task = at_confirmation(Caller::of(&baton)).await;
    baton.restart().await;

    let caller = Caller::of(&baton);
    assert_eq!(caller.get(&task).await.as_ref(), Ok(&task));
    let done = caller.answer(&task, YES).await.unwrap();
    assert_eq!(caller.standing(&done), PAID);
    baton.restart().await;
    assert_eq!(Caller::of(&baton).get(&task).await, Ok(done));
}

async fn a_task_cut_short_by_a_crash_settles_and_resends_nothing(database: &Database) {
    let payments = Payments::start().await;
    let mut baton = database.keeps(payments.project()).start().await;
    let caller = Caller::of(&baton);
    let task = at_confirmation(caller).await;
    payments.stall();
    caller.send_without_waiting(&caller.message(YES, json!({"taskId": task["id"]}))).await;
    payments.wait_for_calls(1).await;
    baton.restart().await;

    let caller = Caller::of(&baton);
    let standing = eventually("the task to settle", async || {
        Some(caller.standing(&caller.get(&task).await.unwrap())).filter(|standing| standing != "working")
    });
    assert_eq!(standing.await, "completed One moment.\n\nI cannot tell whether that went through.");
    assert_eq!(payments.calls().len(), 1);
}

async fn a_repeated_message_gets_its_first_answer_and_runs_nothing(database: &Database) {
    let payments = Payments::start().await;
    let mut baton = database.keeps(payments.project()).start().await;
    let caller = Caller::of(&baton);
    let task = at_confirmation(caller).await;
    // The second names no context, so only its id can lead to the first attempt.
    let messages = [caller.message(YES, json!({"taskId": task["id"]})), caller.message("/rates", json!({}))];
    let mut answers = Vec::new();
    for message in &messages {
        let (first, second) = tokio::join!(caller.send(message), caller.send(message));
        assert_eq!(first, second);
        answers.push(first.unwrap());
    }
    baton.restart().await;

    let caller = Caller::of(&baton);
    for (message, answer) in messages.iter().zip(answers) {
        assert_eq!(caller.send(message).await, Ok(answer));
    }
    let streamed: Vec<_> = caller.listen("stream", json!({"message": messages[1]})).await.collect().await;
    assert_eq!(streamed, ["task working", "artifact answer Rates are steady.", "status completed"]);
    let reused = caller.message("no", json!({"taskId": task["id"], "messageId": messages[0]["messageId"]}));
    assert_eq!(caller.send(&reused).await, Err(-32602));
    assert_eq!(payments.calls().len(), 2);
}

async fn of_two_answers_at_once_only_one_reaches_the_task(database: &Database) {
    let payments = Payments::start().await;
    let baton = database.keeps(payments.project()).start().await;
    let caller = Caller::of(&baton);
    let task = at_confirmation(caller).await;
    payments.stall();
    caller.send_without_waiting(&caller.message(YES, json!({"taskId": task["id"]}))).await;
    let release = async {
        baton.wait_for_metric("baton_turns_in_flight 2").await;
        payments.release();
    };

    assert_eq!(tokio::join!(caller.answer(&task, "/rates"), release).0, Err(-32004));
    assert_eq!(caller.standing(&caller.get(&task).await.unwrap()), PAID);
    assert_eq!(payments.calls().len(), 1);
}

async fn tasks_are_listed_latest_first_by_page_state_and_time(database: &Database) {
    let baton = database.keeps(Payments::start().await.project()).start().await;
    let caller = Caller::of(&baton);
    caller.start("/ping").await;
    let mut tasks = Vec::new();
    for text in ["/ping", "/ping", "/profile"] {
        tasks.insert(0, caller.send(&caller.message(text, json!({"contextId": "mine"}))).await.unwrap());
        // Tasks that change within one millisecond have no order.
        tokio::time::sleep(std::time::Duration::from_millis(2)).await;
    }
    let list = async |mut query: Value| {
        query["contextId"] = "mine".into();
        caller.call("ListTasks", query).await.unwrap()
    };
    let ids = |tasks: &[Value]| tasks.iter().map(|task| task["id"].clone()).collect::<Vec<_>>();
    let listed = |page: &Value| ids(page["tasks"].as_array().unwrap());

    let first = list(json!({"pageSize": 2, "historyLength": 0})).await;
    assert_eq!((listed(&first), &first["totalSize"]), (ids(&tasks[..2]), &json!(3)));
    assert_eq!((first["tasks"][1].get("artifacts"), first["tasks"][1].get("history")), (None, None));
    let last = list(json!({"pageToken": first["nextPageToken"], "includeArtifacts": true})).await;
    assert_eq!((&last["tasks"], &last["nextPageToken"]), (&json!([tasks[2]]), &json!("")));

    assert_eq!(listed(&list(json!({"status": "TASK_STATE_COMPLETED"})).await), ids(&tasks[1..]));
    assert_eq!(list(json!({"status": "TASK_STATE_AUTH_REQUIRED"})).await["totalSize"], 0);
    let recent = list(json!({"statusTimestampAfter": tasks[1]["status"]["timestamp"]})).await;
    assert_eq!(listed(&recent), ids(&tasks[..2]));
}

async fn deletion_and_retention_remove_tasks(database: &Database) {
    let payments = Payments::start().await;
    let mut baton = database.keeps(payments.project()).args(&["--retention", "1h"]).start().await;
    let caller = Caller::of(&baton);
    let (deleted, expired) = (at_confirmation(caller).await, caller.start("/ping").await);
    let tracker = format!("/conversations/a2a::{}/tracker", deleted["contextId"].as_str().unwrap());
    baton.request(Method::DELETE, &tracker).send().await.unwrap().error_for_status().unwrap();
    assert_eq!(caller.get(&deleted).await, Err(-32001));
    assert_eq!(caller.answer(&deleted, YES).await, Err(-32001));
    assert_eq!(database.texts("SELECT id FROM tasks").await, [expired["id"].as_str().unwrap()]);

    baton.kill();
    database.age(61).await;
    baton.restart().await;
    eventually("the task to expire", async || Caller::of(&baton).get(&expired).await.err()).await;
    assert_eq!(database.number("SELECT count(*) FROM tasks").await, 0);
}

async fn across_replicas(database: &Database) {
    let payments = Payments::start().await;
    let setup = database.keeps(payments.project());
    let (one, other) = (setup.clone().start().await, setup.start().await);
    let (sender, follower) = (Caller::of(&one), Caller::of(&other));
    let task = at_confirmation(follower).await;
    let mut events = follower.listen("subscribe", json!({"id": task["id"]})).await;
    assert_eq!(events.next().await.unwrap(), "task input-required Pay Ada?");

    payments.stall();
    sender.send_without_waiting(&sender.message(YES, json!({"taskId": task["id"]}))).await;
    assert_eq!(events.next().await.unwrap(), "status working");
    payments.release();
    assert_eq!(events.collect::<Vec<_>>().await.last().unwrap(), "status completed");
    assert_eq!(follower.answer(&task, YES).await, Err(-32004));
}
