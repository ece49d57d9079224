//! Who can reach which tasks.

use jsonwebtoken::{EncodingKey, Header};
use serde_json::{Value, json};

use crate::support::a2a_caller::{CARD, Caller};
use crate::support::baton::{WEBHOOK, json_of};
use crate::support::payments::{Payments, YES, reach_confirmation};

const KEY: &str = "a shared secret that is long enough for HS256";

fn jwt(subject: &str) -> String {
    let claims = json!({"sub": subject, "exp": 4_000_000_000_u64, "account": format!("{subject}'s")});
    let key = EncodingKey::from_secret(KEY.as_bytes()).unwrap();
    jsonwebtoken::encode(&Header::default(), &claims, &key).unwrap()
}

async fn listed(caller: Caller<'_>, query: Value) -> Vec<Value> {
    let page = caller.call("ListTasks", query).await.unwrap();
    page["tasks"].as_array().unwrap().iter().map(|task| task["id"].clone()).collect()
}

#[tokio::test]
async fn a2a_and_rest_conversations_never_meet() {
    let payments = Payments::start().await;
    let baton = payments.project().start().await;
    reach_confirmation(&baton, "ada").await;
    let caller = Caller::of(&baton);
    caller.send(&caller.message(YES, json!({"contextId": "ada"}))).await.unwrap();
    assert!(payments.calls().is_empty());
    assert_eq!(baton.messages("ada").await, ["To whom?", "Pay Ada?"]);

    let intruder =
        baton.post(WEBHOOK, &json!({"sender": "a2a::ada", "message": "/ping"})).send().await.unwrap();
    assert_eq!(intruder.status(), 400);
    assert!(intruder.text().await.unwrap().contains("is for A2A callers only"));
}

#[tokio::test]
async fn only_an_authenticated_caller_can_list_without_naming_a_context() {
    let baton = Payments::start().await.project().env("BATON_TOKEN", "operator").start().await;
    let caller = Caller::of(&baton);
    let (mine, _theirs) = (caller.start("/ping").await, caller.start("/ping").await);
    assert_eq!(caller.call("ListTasks", json!({})).await, Err(-32602));
    assert_eq!(caller.with_token("a guess").call("ListTasks", json!({})).await, Err(-32602));
    assert_eq!(listed(caller, json!({"contextId": mine["contextId"]})).await, [mine["id"].clone()]);
    assert_eq!(listed(caller.with_token("operator"), json!({})).await.len(), 2);
}

#[tokio::test]
async fn with_a_jwt_key_each_subject_has_contexts_of_its_own() {
    let payments = Payments::start().await;
    let setup = payments.project().env("BATON_JWT_KEY", KEY).env("BATON_JWT_SLOTS", "customer=account");
    let baton = setup.start().await;
    assert_eq!(json_of(baton.get(CARD)).await["security"], json!([{"bearer": []}]));
    for stranger in [Caller::of(&baton), Caller::of(&baton).with_token("not a JWT")] {
        assert_eq!(stranger.request("ListTasks", json!({})).send().await.unwrap().status(), 401);
    }

    let tokens = ["ada", "ada:x", "ad"].map(jwt);
    let [ada, others @ ..] = tokens.each_ref().map(|token| Caller::of(&baton).with_token(token));
    let message = ada.message("/transfer", json!({"contextId": "x:y"}));
    let task = ada.send(&message).await.unwrap();
    for other in others {
        assert_eq!(other.get(&task).await, Err(-32001));
        assert_eq!(other.cancel(&task).await, Err(-32001));
        assert_eq!(other.answer(&task, "Eve").await, Err(-32001));
        assert_eq!(other.call("subscribe", json!({"id": task["id"]})).await, Err(-32001));
        for query in [json!({}), json!({"contextId": "y"}), json!({"contextId": "x:y"})] {
            assert!(listed(other, query).await.is_empty());
        }
        assert_ne!(other.send(&message).await.unwrap()["id"], task["id"]);
    }
    assert_eq!(listed(ada, json!({})).await, [task["id"].clone()]);

    ada.answer(&task, "/rates").await.unwrap();
    assert_eq!(payments.calls()[0].body["tracker"]["slots"]["customer"], "ada's");
}

#[tokio::test]
async fn callers_who_pick_the_same_message_id_never_share_a_task() {
    let baton = Payments::start().await.project().start().await;
    let caller = Caller::of(&baton);
    for id in ["1", "message-number-00001", "00000000-0000-0000-0000-000000000001"] {
        let counted = caller.message("/transfer", json!({"messageId": id}));
        caller.send(&counted).await.unwrap();
        assert_eq!(caller.send(&counted).await, Err(-32602));
        assert_eq!(caller.call("stream", json!({"message": counted})).await, Err(-32602));
    }

    // A random id can only be a retry, until its conversation has gone on.
    let random = caller.message("/transfer", json!({}));
    let task = caller.send(&random).await.unwrap();
    assert_eq!(caller.send(&random).await.unwrap(), task);
    caller.answer(&task, "Bo").await.unwrap();
    assert_eq!(caller.send(&random).await, Err(-32602));
}
