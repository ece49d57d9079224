//! What a call leaves open for the next.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::{Router, routing};
use futures::{StreamExt, stream};
use serde_json::json;
use tokio::sync::{Notify, mpsc};

use crate::support::serve;
use crate::support::shop::Shop;

/// SDKs end a stream a moment after its last event. To hang up in between would cost a connection each call.
#[tokio::test]
async fn a_stream_is_read_to_its_end_though_the_turn_does_not_wait_for_that() {
    let (may_end, (ended, mut has_ended)) = (Arc::new(Notify::new()), mpsc::unbounded_channel());
    let gate = may_end.clone();
    let answer = async move || {
        let said = json!({"messageId": "m", "role": "ROLE_AGENT", "parts": [{"text": "Which colour?"}]});
        let task = json!({"id": "t", "status": {"state": "TASK_STATE_INPUT_REQUIRED", "message": said}});
        let event = format!("data: {}\n\n", json!({"jsonrpc": "2.0", "id": 1, "result": {"task": task}}));
        // If the client hangs up, this is dropped and says nothing.
        let end = stream::once(async move {
            gate.notified().await;
            ended.send(()).unwrap();
            String::new()
        });
        let body = Body::from_stream(stream::iter([event]).chain(end).map(Ok::<_, Infallible>));
        ([(CONTENT_TYPE, "text/event-stream")], body)
    };
    let url = serve(Router::new().route("/", routing::post(answer))).await;
    let card = json!({"name": "Dealer", "capabilities": {"streaming": true},
        "supportedInterfaces": [{"url": url, "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}]});
    let setup = Shop::project(json!({"agent_card": "card.json"}), json!({}));
    setup.write("card.json", card.to_string());
    let shop = Shop::serve(setup).await;

    assert_eq!(shop.begin().await, ["Which colour?"]);
    may_end.notify_one();
    let ended = tokio::time::timeout(std::time::Duration::from_secs(10), has_ended.recv()).await;
    assert_eq!(ended, Ok(Some(())));
}
