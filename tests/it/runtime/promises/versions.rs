//! A deployment strands nobody.

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::Baton;
use crate::support::baton::json_of;
use crate::support::database::Database;
use crate::support::http::refused;
use crate::support::mcp_server::{McpServer, NEW, ToolAnswer};
use crate::support::payments::{FLOWS, PAID, Payments, YES, reach_confirmation};

const FILE: &str = "flows/payments.yml";

/// The transfer has another first step, and the slot for its recipient has another name.
fn edited(flows: &str) -> String {
    flows
        .replace("      - collect: recipient\n", "      - action: utter_pong\n      - collect: recipient\n")
        .replace("recipient", "payee")
}

async fn deploy(baton: &mut Baton, flows: &str) {
    baton.setup.write(FILE, flows);
    baton.restart().await;
}

/// Newest first.
async fn versions(baton: &Baton, field: &str) -> Value {
    json_of(baton.get("/versions")).await.as_array().unwrap().iter().map(|it| it[field].clone()).collect()
}

pub async fn an_open_flow_finishes_on_its_own_version_and_the_next_starts_on_the_new(database: &Database) {
    let payments = Payments::start().await;
    let mut baton = database.keeps(payments.project()).start().await;
    baton.say("u", "/transfer").await;
    deploy(&mut baton, &edited(FLOWS).replace("ping", "echo")).await;
    assert_eq!(versions(&baton, "conversations").await, json!([0, 1]));
    assert_eq!(versions(&baton, "current").await, json!([true, false]));

    assert_eq!(baton.say("new", "/transfer").await, ["pong", "To whom?"]);
    assert_eq!(baton.say("u", "Ada").await, ["Pay Ada?"]);
    assert_eq!(baton.slot("u", "recipient").await, "Ada");
    refused(baton.post("/conversations/u/trigger_intent", &json!({"name": "echo"})), 409, "finishing").await;
    assert_eq!(baton.say("u", YES).await, PAID);
    assert_eq!(payments.calls()[0].body["tracker"]["slots"]["recipient"], "Ada");
    assert_eq!(baton.say("u", "/transfer").await, ["pong", "To whom?"]);
    assert_eq!(versions(&baton, "conversations").await, json!([2, 0]));

    // A rollback is a deployment like any other.
    deploy(&mut baton, FLOWS).await;
    assert_eq!(versions(&baton, "current").await, json!([false, true]));
    assert_eq!(baton.say("u", "/SetSlots(payee=Bo)").await, ["Pay Bo?"]);
}

pub async fn an_expired_session_is_undone_on_its_old_version_and_answered_on_the_new(database: &Database) {
    let payments = Payments::start().await;
    let setup = database.keeps(payments.project());
    let hold = "      - collect: recipient\n      - {action: fetch_rates, undo: rates}\n";
    setup.write(FILE, FLOWS.replace("      - collect: recipient\n", hold));
    let mut baton = setup.start().await;
    reach_confirmation(&baton, "u").await;
    baton.kill();
    database.age(120).await;
    deploy(&mut baton, &edited(FLOWS).replace("steady", "rising")).await;
    assert_eq!(baton.say("u", "/transfer").await, ["Rates are steady.", "pong", "To whom?"]);
    assert_eq!(versions(&baton, "conversations").await, json!([1, 0]));
}

pub async fn a_question_between_flows_holds_nobody_on_an_old_version(database: &Database) {
    let flows = FLOWS.replace("run_pattern_completed: false", "run_pattern_completed: true");
    let setup = database.keeps(Payments::start().await.project()).args(&["--rasa-version", "3.15"]);
    setup.write(FILE, &flows);
    let mut baton = setup.start().await;
    assert_eq!(baton.say("u", "/ping").await, ["pong", "Is there anything else you need?"]);
    deploy(&mut baton, &edited(&flows)).await;
    assert_eq!(baton.say("u", "/transfer").await, ["pong", "To whom?"]);

    // An edited question is answered on its own version, and a new request is not.
    for sender in ["done", "more"] {
        baton.say(sender, "/ping").await;
    }
    let pattern = "flows:\n  pattern_completed: {description: Done., steps: [action: utter_pong]}\n";
    deploy(&mut baton, &flows.replace("\nflows:\n", &format!("\n{pattern}"))).await;
    let farewell = baton.say("done", "/SetSlots(continue_conversation=false)").await;
    assert_eq!(farewell, ["All right. Thanks for getting in touch."]);
    assert_eq!(baton.say("more", "/transfer").await, ["To whom?"]);
}

pub async fn an_old_version_gets_the_current_endpoints_and_is_stored_without_them(database: &Database) {
    const LOOKUP: &str = "
flows:
  look:
    description: Look up.
    nlu_trigger: [intent: look]
    run_pattern_completed: false
    steps: [collect: name, {call: find, mcp_server: bank}, action: utter_found]
slots: {name: {type: text}}
responses:
  utter_ask_name: [text: Name?]
  utter_sure: [text: Sure?]
  utter_found:
    - text: ${WORD}
";
    const AGENT: &str = "
agent: {name: helper, protocol: a2a, description: Helps.}
configuration: {agent_card: 'http://user:hush-card@127.0.0.1:1/', auth: {token: hush-agent}}
contract: {slots: [name]}
";
    let (old, new) = (McpServer::start(NEW).await, McpServer::start(NEW).await);
    new.returns("find", ToolAnswer::text("found"));
    let settings =
        "token: hush-old, meta_map: {static: {key: hush-meta}}, tools: {find: {confirm: utter_sure}}";
    let config = "pipeline: [{name: CompactLLMCommandGenerator, llm: {model: m, api_key: hush-model}}]";
    let setup = Baton::project(&[
        (FILE, LOOKUP),
        ("endpoints.yml", &old.endpoints("bank", settings)),
        ("config.yml", config),
        ("flows/backend.yml", "password: hush-stray"),
        ("credentials.yml", "slack: {slack_token: hush-slack}"),
        ("config/agents/helper.yml", AGENT),
    ]);
    let mut baton = database.keeps(setup).env("WORD", "hush-word").args(&["--no-model"]).start().await;
    assert_eq!(baton.say("u", "/look").await, ["Name?"]);

    baton.setup.write("endpoints.yml", new.endpoints("bank", &settings.replace("hush-old", "hush-new")));
    baton.restart().await;
    assert_eq!(versions(&baton, "conversations").await, json!([1]), "an address or a token makes no version");

    deploy(&mut baton, &LOOKUP.replace("[collect: name, ", "[")).await;
    assert_eq!(baton.say("u", "Ada").await, ["Sure?"]);
    baton
        .setup
        .write("endpoints.yml", new.endpoints("bank", "token: hush-new, meta_map: {static: {key: hush-2}}"));
    baton.restart().await;
    assert_eq!(baton.say("u", "yes").await, ["hush-word"]);
    assert_eq!((old.calls("find").len(), new.calls("find").len()), (0, 1));
    assert_eq!(new.calls("find")[0]["_meta"]["key"], "hush-2");
    assert!(!baton.tracker("u").await.to_string().contains("hush-meta"));
    let stored = database.texts("SELECT source FROM versions").await.concat();
    assert!(
        stored.contains("${WORD}") && !stored.contains("hush") && !stored.contains("127.0.0.1"),
        "{stored}"
    );

    deploy(&mut baton, LOOKUP).await;
    assert_eq!(baton.say("waiting", "/look").await, ["Name?"]);
    baton.setup.write("endpoints.yml", new.endpoints("vault", ""));
    deploy(&mut baton, &LOOKUP.replace("bank", "vault")).await;
    baton.logs("cannot call `bank`").await;
}

pub async fn a_retired_version_ends_only_the_flows_that_have_changed(database: &Database) {
    let flows = FLOWS
        .replace("      - action: utter_sent\n", "        irreversible: true\n      - collect: nickname\n");
    let payments = Payments::start().await;
    let setup = database.keeps(payments.project());
    setup.write(FILE, &flows);
    let mut baton = setup.start().await;
    baton.say("same", "/profile").await;
    reach_confirmation(&baton, "unpaid").await;
    reach_confirmation(&baton, "paid").await;
    baton.say("paid", YES).await;
    deploy(&mut baton, &edited(&flows).replace("Hello,", "Hi,")).await;

    let ids = versions(&baton, "id").await;
    let retire = |id: &str| baton.request(Method::POST, &format!("/versions/{id}/retire"));
    refused(retire(ids[0].as_str().unwrap()), 409, "current").await;
    refused(retire("a%00b"), 404, "no such version").await;
    assert_eq!(retire(ids[1].as_str().unwrap()).send().await.unwrap().status(), 204);
    assert_eq!(versions(&baton, "retired").await, json!([false, true]));

    assert_eq!(baton.say("same", "/SetSlots(nickname=Al)").await, ["Hi, Al."]);
    assert!(baton.say("unpaid", YES).await[0].contains("can't carry on"));
    assert!(baton.say("paid", "/SetSlots(nickname=Al)").await[0].contains("please don't repeat it"));
    assert_eq!((payments.calls().len(), versions(&baton, "conversations").await), (1, json!([0, 0])));
}

pub async fn only_versions_that_nothing_has_used_are_swept(database: &Database) {
    let mut baton = database.keeps(Payments::start().await.project()).start().await;
    for (word, sender) in [
        ("past", Some("moved")),
        ("unused", None),
        ("erased", Some("gone")),
        ("latest", Some("moved")),
        ("current", None),
    ] {
        deploy(&mut baton, &FLOWS.replace("text: pong", &format!("text: pong-{word}"))).await;
        if let Some(sender) = sender {
            baton.say(sender, "/ping").await;
        }
    }
    baton.request(Method::DELETE, "/conversations/gone/tracker").send().await.unwrap();
    assert_eq!(database.number("SELECT count(*) FROM versions").await, 6);
    baton.kill();
    database.execute("UPDATE versions SET served_at = served_at - 2 * 86400000").await;
    baton.restart().await;
    baton.logs("deleted versions").await;
    let kept = database.texts("SELECT source FROM versions ORDER BY deployed_at").await;
    let words = kept.iter().map(|source| source.split_once("pong-").unwrap().1.split_once('}').unwrap().0);
    assert_eq!(Vec::from_iter(words), ["past", "latest", "current"]);
}

pub async fn the_inspector_shows_a_turn_against_the_version_that_ran_it(database: &Database) {
    let branching = |condition: &str| {
        let next = format!("[{{if: {condition}, then: [{{action: utter_pong, next: END}}]}}, {{else: END}}]");
        FLOWS.replace("steps: [{action: utter_pong}]", &format!("steps: [{{noop: true, next: {next}}}]"))
    };
    let setup = database.keeps(Payments::start().await.project());
    setup.write(FILE, branching("not slots.topic"));
    let mut baton = setup.start().await;
    baton.say("u", "/ping").await;
    deploy(&mut baton, &branching("not slots.customer")).await;
    baton.say("u", "/ping").await;

    let turns = json_of(baton.get("/page/inspector/conversations/u")).await;
    for (turn, condition) in [(&turns[0], "not slots.topic"), (&turns[1], "not slots.customer")] {
        let happenings = turn["happenings"].as_array().unwrap();
        assert_eq!(happenings.iter().find(|it| it["kind"] == "branch").unwrap()["condition"], condition);
        let route = format!("/page/inspector/flows/ping?version={}", turn["version"].as_str().unwrap());
        let drawing = json_of(baton.get(&route)).await;
        assert!(drawing.to_string().contains(condition));
        assert_eq!(drawing["fingerprint"], turn["fingerprints"]["ping"]);
    }
    refused(baton.get("/page/inspector/flows/ping?version=a%00b"), 404, "cannot be loaded").await;
}

pub async fn a_store_that_a_later_release_has_added_to_still_opens(database: &Database) {
    let mut baton = database.keeps(Payments::start().await.project()).start().await;
    reach_confirmation(&baton, "u").await;
    baton.kill();
    let later = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                 SELECT 99, description, success, checksum, 0 FROM _sqlx_migrations WHERE version = 1";
    database.execute(later).await;
    for table in database.tables().await {
        database
            .execute(&format!("ALTER TABLE {table} ADD COLUMN later TEXT NOT NULL DEFAULT 'unset'"))
            .await;
    }
    database.execute("UPDATE conversations SET later = 'set'").await;
    baton.restart().await;
    assert_eq!(baton.say("u", YES).await, PAID);
    assert_eq!(database.texts("SELECT later FROM conversations").await, ["set"]);
}
