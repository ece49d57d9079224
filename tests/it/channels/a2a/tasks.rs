//! How flows show as tasks.

use futures::StreamExt;
use serde_json::{Value, json};

use super::{PAID, at_confirmation};
use crate::support::Baton;
use crate::support::a2a_caller::{Caller, text};
use crate::support::model::Model;
use crate::support::payments::{Payments, YES};

const BOOKING: &str = r#"
intents: [book, hours, broken]
flows:
  book:
    description: Book a table.
    nlu_trigger: [{intent: book}]
    steps:
      - collect: guests
      - collect: card
      - action: utter_booked
        next: [{if: slots.watched, then: END}, {else: END}]
  hours:
    description: Tell the opening hours.
    nlu_trigger: [{intent: hours}]
    steps: [{action: utter_hours}]
  broken:
    description: Call an action that is down.
    nlu_trigger: [{intent: broken}]
    steps: [{action: look_up}]
actions: [look_up]
slots:
  guests: {type: float}
  card: {type: text, sensitive: true}
  table: {type: text, initial_value: window, mappings: [{type: controlled}]}
  watched: {type: bool, initial_value: true, mappings: [{type: controlled}]}
responses:
  utter_ask_guests: [{text: "How many?", buttons: [{title: Two, payload: /SetSlots(guests=2)}]}]
  utter_ask_card: [{text: "Which card?"}]
  utter_booked: [{text: "Booked by the {table}."}]
  utter_hours: [{text: Noon to ten.}]
  utter_flow_continue_interrupted: [{text: Back to it.}]
  utter_flow_cancelled_rasa: [{text: Stopped.}]
  utter_internal_error_rasa: [{text: Sorry.}]
"#;

async fn restaurant(args: &[&str]) -> Baton {
    let actions = crate::support::serve(axum::Router::new()).await;
    Baton::project(&[("flows/booking.yml", BOOKING)])
        .env("BATON_ACTIONS_URL", &actions)
        .args(args)
        .start()
        .await
}

fn data_of(holder: &Value) -> &Value {
    &holder["parts"].as_array().unwrap().last().unwrap()["data"]
}

#[tokio::test]
async fn a_task_asks_while_its_flow_waits_and_completes_with_the_answer_and_results() {
    // From 3.15 a flow is followed by a question, which must not keep the task open.
    let baton = restaurant(&["--rasa-version", "3.16"]).await;
    for caller in Caller::in_each_version(&baton) {
        let task = caller.start("/book").await;
        assert_eq!(caller.standing(&task), "input-required How many?");
        let buttons = json!([{"title": "Two", "payload": "/SetSlots(guests=2)"}]);
        assert_eq!(
            data_of(&task["status"]["message"]),
            &json!({"requestedSlot": "guests", "buttons": buttons})
        );
        assert_eq!(
            caller.standing(&caller.answer(&task, "four").await.unwrap()),
            "input-required Which card?"
        );

        let done = caller.answer(&task, "/SetSlots(card=4111-1111)").await.unwrap();
        assert_eq!((&done["id"], &done["contextId"]), (&task["id"], &task["contextId"]));
        assert_eq!(caller.standing(&done), "completed Booked by the window.");
        assert_eq!(data_of(&done["artifacts"][1]), &json!({"guests": 4.0, "table": "window"}));
        let history: Vec<_> = done["history"].as_array().unwrap().iter().map(text).collect();
        assert_eq!(history[..4], ["/book", "How many?", "four", "Which card?"]);
        assert!(!done.to_string().contains("4111-1111"), "{done}");

        let short = caller.call("get", json!({"id": task["id"], "historyLength": 2})).await.unwrap();
        assert_eq!(short["history"].as_array().unwrap()[..], done["history"].as_array().unwrap()[3..]);
    }
}

#[tokio::test]
async fn data_parts_fill_only_the_slots_that_set_slots_could() {
    let baton = restaurant(&[]).await;
    let caller = Caller::of(&baton);
    let parts = json!([{"text": "/book"}, {"data": {"guests": "3", "table": "kitchen", "unheard_of": 1}}]);
    let task = caller.send(&caller.message("", json!({"parts": parts}))).await.unwrap();
    assert_eq!(caller.standing(&task), "input-required Which card?");

    let only_data = json!({"taskId": task["id"], "parts": [{"data": {"card": "4111-1111"}}]});
    let done = caller.send(&caller.message("", only_data)).await.unwrap();
    assert_eq!(data_of(&done["artifacts"][1]), &json!({"guests": 3.0, "table": "window"}));
    assert!(!done.to_string().contains("4111-1111"), "{done}");
}

#[tokio::test]
async fn a_context_is_one_conversation_with_one_open_task() {
    let baton = Payments::start().await.project().start().await;
    let caller = Caller::of(&baton);
    let in_context =
        async |text| caller.send(&caller.message(text, json!({"contextId": "a.b/c"}))).await.unwrap();
    let first = in_context("/profile").await;
    let joined = in_context("/SetSlots(nickname=Al)").await;
    assert_eq!((&joined["id"], caller.standing(&joined)), (&first["id"], "completed Hello, Al.".into()));

    let second = in_context("/profile").await;
    assert_ne!(second["id"], first["id"]);
    assert_eq!(
        (&second["contextId"], caller.standing(&second)),
        (&json!("a.b/c"), "completed Hello, Al.".into())
    );
    assert_eq!(caller.get(&first).await, Ok(joined));
    assert_eq!(caller.standing(&caller.start("/profile").await), "input-required What shall I call you?");
}

#[tokio::test]
async fn a_digression_stays_within_the_task() {
    let baton = restaurant(&[]).await;
    let caller = Caller::of(&baton);
    let task = caller.answer(&caller.start("/book").await, "/hours").await.unwrap();
    assert_eq!(caller.standing(&task), "input-required Noon to ten.\n\nBack to it.\n\nHow many?");
}

#[tokio::test]
async fn a_task_that_does_not_complete_says_how_it_ended() {
    let model = Model::start().await;
    let baton = restaurant(&["--model-url", model.url(), "--model", "scripted"]).await;
    let caller = Caller::of(&baton);
    assert_eq!(caller.standing(&caller.start("/broken").await), "failed Sorry.");

    let task = caller.start("/book").await;
    model.says("cancel flow");
    let cancelled = caller.answer(&task, "I have changed my mind").await.unwrap();
    assert_eq!((caller.standing(&cancelled), cancelled.get("artifacts")), ("canceled Stopped.".into(), None));

    model.says("offtopic reply");
    assert!(caller.standing(&caller.start("Tell me a joke").await).starts_with("rejected Sorry"));

    model.says("disambiguate flows book hours");
    let unsure = caller.start("Dinner").await;
    assert!(caller.standing(&unsure).starts_with("input-required Did you mean"), "{unsure}");
    assert_eq!(caller.standing(&caller.answer(&unsure, "/hours").await.unwrap()), "completed Noon to ten.");
}

#[tokio::test]
async fn a_message_for_a_finished_task_is_refused_and_runs_nothing() {
    let payments = Payments::start().await;
    let baton = payments.project().start().await;
    for caller in Caller::in_each_version(&baton) {
        let finished = caller.start("/ping").await;
        assert_eq!(caller.answer(&finished, "/rates").await, Err(-32004));
        let open =
            caller.send(&caller.message("/transfer", json!({"contextId": finished["contextId"]}))).await;
        let late = json!({"message": caller.message("/rates", json!({"taskId": finished["id"]}))});
        assert_eq!(caller.call("stream", late).await, Err(-32004));
        assert_eq!(caller.call("subscribe", json!({"id": finished["id"]})).await, Err(-32004));
        assert_eq!(caller.cancel(&finished).await, Err(-32002));
        assert_eq!(caller.get(open.as_ref().unwrap()).await, open);
    }
    assert!(payments.calls().is_empty());
}

#[tokio::test]
async fn cancelling_ends_every_flow_and_clears_its_answers() {
    let baton = Payments::start().await.project().start().await;
    for caller in Caller::in_each_version(&baton) {
        let task = at_confirmation(caller).await;
        caller.answer(&task, "/profile").await.unwrap();
        let cancelled = caller.cancel(&task).await.unwrap();
        assert_eq!(caller.standing(&cancelled), "canceled");
        assert_eq!(caller.cancel(&task).await, Ok(cancelled));
        assert_eq!(caller.answer(&task, YES).await, Err(-32004));

        let again = caller.send(&caller.message("/transfer", json!({"contextId": task["contextId"]}))).await;
        assert_eq!(caller.standing(&again.unwrap()), "input-required To whom?");
    }
}

#[tokio::test]
async fn a_cancel_that_comes_while_the_work_is_being_done_does_not_claim_to_have_stopped_it() {
    let payments = Payments::start().await;
    let baton = payments.project().start().await;
    let caller = Caller::of(&baton);
    payments.stall();
    let task = caller.send_without_waiting(&caller.message("/rates", json!({}))).await;
    let release = async {
        baton.wait_for_metric("baton_turns_in_flight 2").await;
        payments.release();
    };
    assert_eq!(tokio::join!(caller.cancel(&task), release).0, Err(-32002));
}

#[tokio::test]
async fn slow_work_can_be_streamed_polled_and_resubscribed_and_outlives_its_listeners() {
    let payments = Payments::start().await;
    let baton = payments.project().start().await;
    for caller in Caller::in_each_version(&baton) {
        let task = at_confirmation(caller).await;
        payments.stall();
        let yes = json!({"message": caller.message(YES, json!({"taskId": task["id"]}))});
        assert_eq!(caller.listen("stream", yes).await.next().await.unwrap(), "task working");
        assert_eq!(caller.standing(&caller.get(&task).await.unwrap()), "working");

        let events = caller.listen("subscribe", json!({"id": task["id"]})).await;
        payments.release();
        let answer = "artifact answer One moment.\n\nPaid Ada.";
        assert_eq!(
            events.collect::<Vec<_>>().await,
            ["task working", answer, "artifact results", "status completed"]
        );
        assert_eq!(caller.standing(&caller.get(&task).await.unwrap()), PAID);
    }
}

#[tokio::test]
async fn a_subscription_to_a_question_ends_at_once_in_0_3_and_at_the_next_stop_in_1_0() {
    let baton = Payments::start().await.project().start().await;
    let [old, new] = Caller::in_each_version(&baton);
    let task = new.start("/transfer").await;
    let events: Vec<_> = old.listen("subscribe", json!({"id": task["id"]})).await.collect().await;
    assert_eq!(events, ["task input-required To whom?", "status input-required To whom?"]);

    let events = new.listen("subscribe", json!({"id": task["id"]})).await;
    old.answer(&task, "/SetSlots(recipient=Ada)").await.unwrap();
    assert_eq!(events.collect::<Vec<_>>().await.last().unwrap(), "status input-required Pay Ada?");
}

#[tokio::test]
async fn a_turn_that_waits_for_nothing_is_one_commit() {
    let baton = Baton::project(&[("flows/booking.yml", BOOKING)]).start().await;
    let caller = Caller::of(&baton);
    let task = caller.start("/book").await;
    let task = caller.answer(&task, "/SetSlots(guests=2)").await.unwrap();
    assert_eq!(text(&task["status"]["message"]), "Which card?");
    assert_eq!(caller.get(&task).await.unwrap()["status"], task["status"]);
    baton.wait_for_metric("baton_commits_total 2").await;
}
