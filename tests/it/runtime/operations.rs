//! What an operator relies on: draining, logs, traces and metrics.

use serde_json::{Value, json};

use crate::support::a2a_agent::{Agent, Dialect, complete};
use crate::support::baton::{WEBHOOK, json_of};
use crate::support::mcp_server::{McpServer, NEW, ToolAnswer};
use crate::support::model::Model;
use crate::support::payments::{PAID, Payments, YES, reach_confirmation};
use crate::support::shop::Shop;
use crate::support::{Baton, eventually};

const TRACE: &str = "0af7651916cd43dd8448eb211c80319c";
const CALLER: &str = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
const PIN: &str = "73019482";

const UNLOCK: &str = r#"
flows:
  unlock:
    description: Unlock a card.
    steps:
      - collect: pin
      - call: unlock
        mcp_server: cards
        mapping: {input: [{param: pin, slot: pin}]}
      - action: utter_unlocked
slots:
  pin: {type: text, sensitive: true}
responses:
  utter_ask_pin: [{text: PIN?}]
  utter_unlocked: [{text: Unlocked.}]
"#;

/// Has the model start a flow whose tool fails and repeats the sensitive value, within the caller's trace.
async fn fail_to_unlock(variables: &[(&str, &str)]) -> (Baton, Model, McpServer) {
    let (model, cards) = (Model::start().await, McpServer::start(NEW).await);
    model.says(&format!("start flow unlock\nset slot pin {PIN}"));
    cards.returns("unlock", ToolAnswer::rpc_error(-32000, &format!("{PIN} is not the PIN")));
    let files = [("flows/unlock.yml", UNLOCK), ("config/endpoints.yml", &cards.endpoints("cards", ""))];
    let setup = Baton::project(&files).args(&["--model-url", model.url()]);
    let baton = variables.iter().fold(setup, |setup, (name, value)| setup.env(name, value)).start().await;
    let message = json!({"sender": "u", "message": format!("Unlock my card with {PIN}")});
    json_of(baton.post(WEBHOOK, &message).header("traceparent", CALLER)).await;
    (baton, model, cards)
}

/// A header's trace and span.
fn ids(traceparent: &str) -> (&str, &str) {
    let [_, trace, span, _] = traceparent.split('-').collect::<Vec<_>>().try_into().unwrap();
    (trace, span)
}

#[tokio::test]
async fn sigterm_lets_the_turn_in_flight_finish() {
    let payments = Payments::start().await;
    let mut baton = payments.project().start().await;
    reach_confirmation(&baton, "u").await;
    payments.stall();
    let turn = baton.say_in_background("u", YES);
    payments.wait_for_calls(1).await;

    baton.signal("TERM");
    let is_ready = async || baton.get("/readyz").send().await.is_ok_and(|it| it.status().is_success());
    eventually("the server to stop being ready", async || (!is_ready().await).then_some(())).await;
    assert!(baton.say_in_background("other", "/ping").await.unwrap().is_err());
    payments.release();
    assert_eq!(turn.await.unwrap().unwrap(), PAID);
    assert!(baton.exited().await.success());
}

#[tokio::test]
async fn logs_are_json_with_the_trace_id_and_neither_they_nor_metrics_hold_a_sensitive_value() {
    let (baton, ..) = fail_to_unlock(&[("BATON_LOG_FORMAT", "json"), ("BATON_LOG", "baton=trace")]).await;
    let lines: Vec<Value> = baton
        .logs("is not the PIN")
        .await
        .lines()
        .map(|line| serde_json::from_str(line).expect(line))
        .collect();
    let warning = lines.iter().find(|line| line["level"] == "WARN").unwrap();
    assert!(warning["message"].as_str().unwrap().contains("•••• is not the PIN"), "{warning}");
    assert_eq!(warning["spans"][0]["trace_id"], TRACE);

    let metrics = baton.get("/metrics").send().await.unwrap().text().await.unwrap();
    for line in [
        r#"baton_turns_total{result="answered"} 1"#,
        r#"baton_turn_duration_seconds_count 1"#,
        r#"baton_model_tokens_total{kind="prompt"} 100"#,
        r#"baton_flows_total{flow="unlock",outcome="step_failed"} 1"#,
        r#"baton_effects_total{kind="tool",name="cards/unlock",outcome="failed"} 1"#,
    ] {
        assert!(metrics.lines().any(|shown| shown == line), "no {line} in {metrics}");
    }
    assert!(!baton.log().contains(PIN) && !metrics.contains(PIN));
}

#[tokio::test]
async fn the_callers_trace_goes_on_to_the_model_and_to_tools_under_spans_of_their_own() {
    let (_baton, model, cards) = fail_to_unlock(&[]).await;
    let (asked, called) = (model.last_request(), cards.received("tools/call").remove(0));
    let to_tool = called.headers["traceparent"].to_str().unwrap();
    assert_eq!(called.message["params"]["_meta"]["traceparent"], to_tool);

    let (to_model, to_tool) = (ids(asked.header("traceparent").unwrap()), ids(to_tool));
    assert_eq!([to_model.0, to_tool.0], [TRACE; 2]);
    assert!(to_model.1 != to_tool.1 && to_model.1 != ids(CALLER).1);
}

#[tokio::test]
async fn each_turn_without_a_valid_traceparent_starts_a_trace() {
    let agent = Agent::start(Dialect::V10, false).await;
    agent.then([complete("Done.")]);
    let shop = Shop::serve(Shop::project(json!({"agent_card": agent.url}), json!({"slots": []}))).await;
    shop.begin().await;
    let sent = agent.requests(&["send"]).remove(0);
    let first = ids(sent.headers["traceparent"].to_str().unwrap()).0;

    let payments = Payments::start().await;
    let baton = payments.project().start().await;
    let rates = baton.post(WEBHOOK, &json!({"sender": "u", "message": "/rates"}));
    json_of(rates.header("traceparent", format!("{CALLER}-extra"))).await;
    let call = payments.calls().remove(0);
    let second = ids(call.headers["traceparent"].to_str().unwrap()).0;
    assert!(first.len() == 32 && second.len() == 32 && first != second && second != TRACE);
}

#[cfg(feature = "otlp")]
#[tokio::test]
async fn spans_are_exported_over_otlp_under_the_ids_that_were_sent_on() {
    let (exports, mut exported) = tokio::sync::mpsc::unbounded_channel();
    let collect = async move |body: axum::body::Bytes| exports.send(body).unwrap();
    let collector =
        crate::support::serve(axum::Router::new().route("/v1/traces", axum::routing::post(collect))).await;
    let (mut baton, model, _) = fail_to_unlock(&[("OTEL_EXPORTER_OTLP_ENDPOINT", &collector)]).await;
    baton.signal("TERM");
    baton.exited().await;

    // Protobuf holds names and ids as they are.
    let sent: Vec<u8> = std::iter::from_fn(|| exported.try_recv().ok()).flatten().collect();
    let has = |bytes: &[u8]| sent.windows(bytes.len()).any(|window| window == bytes);
    let span = u64::from_str_radix(ids(model.last_request().header("traceparent").unwrap()).1, 16).unwrap();
    assert!(has(&u128::from_str_radix(TRACE, 16).unwrap().to_be_bytes()) && has(&span.to_be_bytes()));
    assert!(has(b"turn") && has(b"model") && has(b"tool cards/unlock") && !has(PIN.as_bytes()));
}
