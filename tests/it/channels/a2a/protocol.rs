//! The card, versions and bad requests.

use reqwest::Method;
use serde_json::json;

use crate::support::a2a_caller::{CARD, Caller};
use crate::support::baton::json_of;
use crate::support::payments::Payments;

#[tokio::test]
async fn the_card_offers_the_flows_that_a_user_can_start_in_both_versions() {
    let baton = Payments::start().await.project().start().await;
    let card = json_of(baton.get(CARD)).await;
    let skills: Vec<_> = card["skills"].as_array().unwrap().iter().map(|skill| &skill["id"]).collect();
    assert_eq!(skills, ["transfer", "rates", "ping", "profile", "nested"]);
    assert_eq!(card["skills"][0]["description"], "Send money to someone.");

    let url = format!("{}/a2a", baton.url);
    let interface = |version| json!({"url": url, "protocolBinding": "JSONRPC", "protocolVersion": version});
    assert_eq!(card["supportedInterfaces"], json!([interface("1.0"), interface("0.3")]));
    assert_eq!((&card["url"], &card["protocolVersion"]), (&json!(url), &json!("0.3.0")));
    assert_eq!(json_of(baton.get(CARD).header("A2A-Version", "1.0")).await.get("url"), None);
}

#[tokio::test]
async fn the_card_gives_the_configured_public_address_whose_name_is_let_in() {
    let setup = Payments::start().await.project();
    let refused = setup.output(&["run", "--public-url", "pay.test"]).await;
    assert!(refused.stderr.contains("expected an address such as https://"), "{refused:?}");

    let baton = setup.env("BATON_PUBLIC_URL", "https://pay.test/assistant/").start().await;
    for request in [baton.get(CARD), baton.get(CARD).header("host", "pay.test")] {
        let card = json_of(request).await;
        assert_eq!(card["url"], "https://pay.test/assistant/a2a");
        assert_eq!(card["supportedInterfaces"][0]["url"], card["url"]);
    }
}

#[tokio::test]
async fn a_request_with_no_version_is_0_3() {
    let baton = Payments::start().await.project().start().await;
    let [old, new] = Caller::in_each_version(&baton);
    let params = json!({"message": new.message("/ping", json!({}))});
    assert_eq!(old.start("/ping").await["status"]["state"], "completed");
    assert_eq!(old.call("SendMessage", params.clone()).await, Err(-32009));
    assert_eq!(new.call("message/send", params.clone()).await, Err(-32601));

    let in_query =
        |version| json_of(old.request("SendMessage", params.clone()).query(&[("A2A-Version", version)]));
    assert_eq!(in_query("1.0").await["result"]["task"]["status"]["state"], "TASK_STATE_COMPLETED");
    assert_eq!(in_query("2.0").await["error"]["data"][0]["reason"], "VERSION_NOT_SUPPORTED");
}

#[tokio::test]
async fn a_bad_request_gets_its_own_error_and_leaves_the_task_as_it_was() {
    let baton = Payments::start().await.project().start().await;
    let caller = Caller::of(&baton);
    let task = caller.start("/transfer").await;
    let (id, context) = (&task["id"], task["contextId"].as_str().unwrap());
    let nested = (0..100).fold(json!(1), |inner, _| json!([inner]));
    for (more, code) in [
        (json!({"taskId": format!("{context}.0")}), -32001),
        (json!({"taskId": "a\0b.c\0"}), -32001),
        (json!({"taskId": id, "contextId": "another"}), -32602),
        (json!({"contextId": "x".repeat(129)}), -32602),
        (json!({"contextId": "a\0b"}), -32602),
        (json!({"taskId": id, "messageId": ""}), -32602),
        (json!({"taskId": id, "messageId": "a\0b"}), -32602),
        (json!({"taskId": id, "role": "ROLE_AGENT"}), -32602),
        (json!({"taskId": id, "parts": []}), -32602),
        (json!({"taskId": id, "parts": [{"text": "x".repeat(70_000)}]}), -32602),
        (json!({"taskId": id, "parts": [{"data": {"recipient": nested}}]}), -32602),
        (
            json!({"taskId": id, "parts": [{"text": "Ada"}, {"raw": "AAAA", "mediaType": "image/png"}]}),
            -32005,
        ),
        (json!({"taskId": id, "parts": [{"data": ["Ada"]}]}), -32005),
    ] {
        for method in ["send", "stream"] {
            let params = json!({"message": caller.message("Ada", more.clone())});
            assert_eq!(caller.call(method, params).await, Err(code), "{method} {:.200}", more.to_string());
        }
    }
    let push = json!({"taskPushNotificationConfig": {"url": baton.url}});
    let params = json!({"message": caller.message("Ada", json!({"taskId": id})), "configuration": push});
    assert_eq!(caller.call("send", params).await, Err(-32003));
    for (key, value) in
        [("pageSize", json!(0)), ("pageToken", json!("x")), ("statusTimestampAfter", json!("noon"))]
    {
        assert_eq!(caller.call("ListTasks", json!({"contextId": context, key: value})).await, Err(-32602));
    }
    let garbled = json_of(baton.request(Method::POST, "/a2a").body("{\"jsonrpc\"")).await;
    assert_eq!(garbled["error"]["code"], -32700);
    assert_eq!(caller.get(&task).await, Ok(task));
}

#[tokio::test]
async fn a_trailing_slash_and_fields_named_as_in_the_proto_file_are_taken() {
    let baton = Payments::start().await.project().start().await;
    let message =
        json!({"role": "ROLE_USER", "message_id": "m", "context_id": "c", "parts": [{"text": "/transfer"}]});
    let params = json!({"message": message, "configuration": {"history_length": 1}});
    let request = json!({"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": params});

    let answer = json_of(baton.post("/a2a/", &request).header("A2A-Version", "1.0")).await;
    assert_eq!(answer["result"]["task"]["contextId"], "c");
    assert_eq!(answer["result"]["task"]["history"].as_array().unwrap().len(), 1);
}
