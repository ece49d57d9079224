//! Where the values of sensitive slots go, and for how long they are kept.

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::a2a_agent::{Agent, Dialect, Step, ask, complete};
use crate::support::a2a_caller::Caller;
use crate::support::action_server::{ActionServer, Script, slot_event};
use crate::support::baton::{Setup, WEBHOOK, texts};
use crate::support::database::Database;
use crate::support::feed::Feed;
use crate::support::http::refused;
use crate::support::mcp_server::{McpServer, NEW, ToolAnswer};
use crate::support::model::{Completion, Model};
use crate::support::payments::with_id;
use crate::support::shop::add_agent;
use crate::support::{Baton, eventually};

const FIRST: &str = "5105 7301 8842 6650";
const CARD: &str = "4111 2222 3333 4875";
const REJECTED: &str = "9377 1206 5584 0419";
const SPARE: &str = "6011 8450 2967 1733";
/// As the bank has them, and the card backwards and the balance rounded, as one reply shows them.
const MARKS: [&str; 7] = [
    "5105730188426650",
    "4111222233334875",
    "9377120655840419",
    "6011845029671733",
    "5784333322221114",
    "7384250",
    "7384251",
];

/// Whatever spaces, dashes or commas it has been given.
#[track_caller]
fn assert_clean(place: &str, text: &str) {
    let joined = text.replace([' ', '-', ','], "");
    for mark in MARKS {
        assert!(!joined.contains(mark), "{mark} is in {place}: {text}");
    }
}

struct Bank {
    actions: ActionServer,
    tools: McpServer,
    model: Model,
    adviser: Agent,
}

impl Bank {
    async fn start() -> Self {
        let (actions, tools, model, adviser) = tokio::join!(
            ActionServer::start(),
            McpServer::start(NEW),
            Model::start(),
            Agent::start(Dialect::V10, false)
        );
        let told = json!([{"text": "You have $7,384,250.75."}]);
        actions.returns("action_balance", json!([slot_event("balance", 7_384_250.75)]), told);
        actions.returns("action_hold", json!([]), json!([])).returns("action_release", json!([]), json!([]));
        actions.on("action_refund", |_| {
            Script::Raw(504, json!({"error": "no answer about 4111222233334875"}).to_string())
        });
        tools.returns("look_up", ToolAnswer::rpc_error(-32000, "no card 4111-2222-3333-4875"));
        tools.returns("history", ToolAnswer::data(json!({"card": "4111222233334875", "payments": 3})));
        Self { actions, tools, model, adviser }
    }

    fn project(&self) -> Setup {
        let endpoints = self.tools.endpoints("bank", "") + "\nnlg: {type: rephrase}";
        let researcher = "agent: {name: researcher, description: Looks into payments.}\n\
                          connections: {mcp_servers: [{name: bank}]}";
        let setup = Baton::project(&[
            ("flows/claim.yml", include_str!("private.yml")),
            ("config/endpoints.yml", &endpoints),
            ("config/agents/researcher.yml", researcher),
        ]);
        add_agent(&setup, "adviser", json!({"agent_card": self.adviser.url}), json!({"transcript": "all"}));
        let flags =
            ["--actions-url", &self.actions.url, "--model-url", self.model.url(), "--log", "baton=trace"];
        setup.args(&flags)
    }
}

async fn text_of(baton: &Baton, path: &str) -> String {
    baton.get(path).send().await.unwrap().error_for_status().unwrap().text().await.unwrap()
}

async fn assert_no_exit_has_a_mark(baton: &Baton, bank: &Bank, database: &Database) {
    for route in
        ["/page/inspector/conversations", "/page/inspector/conversations/u", "/unknown_outcomes", "/metrics"]
    {
        assert_clean(route, &text_of(baton, route).await);
    }
    assert_clean("the server's log", &baton.log());
    assert_clean("what the agent was sent", &Value::from(bank.adviser.messages()).to_string());
    // The first message went to the model before anything showed its number to be sensitive.
    bank.model.requests()[1..].iter().for_each(|request| assert_clean("a prompt", &request.body.to_string()));
    assert_clean("the stored log", &database.texts("SELECT events FROM log").await.concat());
}

pub async fn a_sensitive_value_is_in_no_exit_and_then_in_no_row(database: &Database) {
    let bank = Bank::start().await;
    let mut baton = database.keeps(bank.project()).start().await;
    let model = &bank.model;
    model.otherwise(Completion::text("Reworded."));

    model.says("start flow claim");
    baton.say("u", &format!("I don't know a payment on {}", FIRST.replace(' ', "-"))).await;
    assert_eq!(baton.say("u", REJECTED).await[0], format!("{REJECTED} is not one of ours."));
    assert_eq!(
        baton.say("u", FIRST).await,
        ["You have $7,384,250.75.", "0566248810375015 has 7384251. What happened?"]
    );
    assert_eq!(model.requests().len(), 1, "answers are read locally, and such a reply is not rephrased");
    assert_no_exit_has_a_mark(&baton, &bank, database).await;

    // A correction, and a digression that uses the same slot.
    let corrected = baton.say("u", &format!("/SetSlots(card={CARD})")).await;
    assert!(corrected[0].contains(CARD), "{corrected:?}");
    baton.say("u", "/other_card").await;
    assert_eq!(baton.say("u", SPARE).await[0], format!("A spare for {SPARE} is coming."));
    let rows = database.everything().await.replace(' ', "");
    assert!(rows.contains(MARKS[1]) && ![0, 2, 3].iter().any(|gone| rows.contains(MARKS[*gone])), "{rows}");

    // A model that quotes its prompt in an error.
    model.queue(Completion::raw(422, json!({"detail": "bad input: 4111222233334875 has 7384250.75"})));
    baton.say("u", "hmm, what was that again?").await;
    baton.logs("bad input: •••• has ••••").await;

    // A failing tool, an MCP agent and an A2A agent, with the card copied into another slot.
    model.calls("history", json!({})).calls("history", json!({"card": "••••"}));
    model.calls("task_completed", json!({"message": "Three payments."}));
    bank.adviser.then([ask("Which shop?")]).then([Step::Hold]).then([complete("Noted.")]);
    let reason = format!("/SetSlots(reason=somebody used {CARD} abroad)");
    assert_eq!(baton.say("u", &reason).await.last().unwrap(), "Which shop?");
    assert_eq!(bank.tools.calls("look_up")[0]["arguments"], json!({"pan": CARD}));
    assert_eq!(bank.tools.calls("history").len(), 1, "the agent's copy of a mask is not sent");
    model.says("continue agent");
    let kept_back = baton.say("u", "the one that has 4111222233334875 on file").await;
    assert!(kept_back[0].contains("haven't passed it on") && kept_back[1] == "Which shop?", "{kept_back:?}");
    assert_no_exit_has_a_mark(&baton, &bank, database).await;

    // A crash in the middle of a call, after which the card is still known.
    model.says("continue agent");
    let turn = baton.say_in_background("u", "the bakery");
    bank.adviser.wait_for(&["send"], 2).await;
    assert_clean("the server's log", &baton.log());
    baton.kill();
    assert!(turn.await.unwrap().is_err());
    bank.adviser
        .set()
        .tasks
        .values_mut()
        .for_each(|task| task["status"] = json!({"state": "TASK_STATE_COMPLETED"}));
    baton.restart().await;
    let question = format!("Refund {CARD}?");
    eventually("recovery", async || baton.messages("u").await.contains(&question).then_some(())).await;

    // The flow ends with a call in doubt. Whoever is listening gets its last reply as it was said.
    let mut feed = Feed::open(baton.get("/conversations/u/messages?after=1000000")).await;
    let yes = with_id("u", "/SetSlots(sure=true)", "last");
    let done = format!("Done with {CARD}.");
    assert_eq!(texts(&baton.send(yes.clone()).await), ["Not known yet.", &done]);
    assert_eq!([feed.next_text().await, feed.next_text().await], ["Not known yet.", &done]);
    assert_eq!(bank.actions.runs("action_refund")[0].body["tracker"]["slots"]["card"], CARD);
    assert!(text_of(&baton, "/unknown_outcomes").await.contains("no answer about ••••"));

    assert_no_exit_has_a_mark(&baton, &bank, database).await;
    assert_eq!(texts(&baton.send(yes).await), ["Not known yet.", "Done with ••••."]);
    for route in [
        "/conversations/u/messages",
        "/conversations/u/tracker",
        "/page/conversations/u",
        "/page/inspector/conversations/u/test",
    ] {
        assert_clean(route, &text_of(&baton, route).await);
    }
    assert_clean("the store", &database.everything().await);
    eventually("the files to be cleared", async || (!database.files().contains(CARD)).then_some(())).await;
    assert_clean("the store's files", &database.files());
}

pub async fn a_short_code_and_an_unpressed_button_are_in_no_exit_and_no_row(database: &Database) {
    const CODE: &str = "k7w";
    let bank = Bank::start().await;
    let baton = database.keeps(bank.project()).start().await;
    let buttons =
        [CARD, SPARE].map(|card| json!({"title": "A card", "payload": format!("/SetSlots(spare={card})")}));
    bank.actions.returns("action_ask_spare", json!([]), json!([{"text": "Which?", "buttons": buttons}]));
    bank.model.says("start flow unlock").otherwise(Completion::text("cannot handle"));
    baton.say("u", &format!("let me in with {CODE}")).await;
    let answer = with_id("u", CODE, "m2");
    baton.send(answer.clone()).await;
    assert_eq!(baton.send(answer).await[0]["buttons"], json!(buttons));
    refused(baton.post(WEBHOOK, &with_id("u", "another", "m2")), 409, "different message").await;
    baton.say("u", &format!("/SetSlots(spare={CARD})")).await;
    baton.say("u", &format!("is {CODE} what you have for me?")).await;
    let done = baton.say("u", &format!("/SetSlots(why=I lost {CODE} today)")).await;
    assert_eq!(done, [format!("Unlocked, since I lost {CODE} today.")]);

    let prompts = Vec::from_iter(bank.model.requests()[1..].iter().map(|request| request.prompt()));
    let everything = prompts.concat()
        + &text_of(&baton, "/page/inspector/conversations/u").await
        + &database.everything().await;
    assert!(!prompts.is_empty() && !everything.contains(CODE), "{everything}");
    assert_clean("a prompt, the inspector or the store", &everything);
}

pub async fn an_undo_has_its_sensitive_values_until_it_has_run(database: &Database) {
    let bank = Bank::start().await;
    let mut baton = database.keeps(bank.project()).start().await;
    bank.model.calls("task_completed", json!({"message": "Nothing found."}));
    bank.adviser.then([ask("Which shop?")]);
    for message in ["/claim", CARD, "/SetSlots(reason=fraud)"] {
        baton.say("u", message).await;
    }
    baton.restart().await;
    baton.say("u", "/restart").await;
    assert_eq!(bank.actions.runs("action_release")[0].body["tracker"]["slots"]["card"], CARD);
    assert_clean("the store", &database.everything().await);
}

pub async fn an_a2a_caller_gets_the_last_reply_whole_and_finds_it_masked_later(database: &Database) {
    let bank = Bank::start().await;
    let baton = database.keeps(bank.project()).start().await;
    let caller = Caller::of(&baton);
    let task = caller.start("/other_card").await;
    let done = caller.answer(&task, SPARE).await.unwrap();
    assert_eq!(caller.standing(&done), format!("completed A spare for {SPARE} is coming."));
    assert_eq!(caller.standing(&caller.get(&task).await.unwrap()), "completed A spare for •••• is coming.");
    assert_clean("the store", &database.everything().await);
}

pub async fn a_message_is_masked_in_the_log_until_it_has_been_understood(database: &Database) {
    let bank = Bank::start().await;
    let setup = database.keeps(bank.project());
    setup.write("flows/start.yml", "actions: [action_session_start]");
    bank.actions.on("action_session_start", |_| Script::Hang);
    let mut baton = setup.start().await;
    let message = with_id("u", &format!("/SetSlots(card={CARD})"), "m1");
    let turn = tokio::spawn(baton.post(WEBHOOK, &message).send());
    eventually("the action", async || bank.actions.runs("action_session_start").pop()).await;
    assert_clean("the stored log", &database.texts("SELECT events FROM log").await.concat());
    baton.restart().await;
    assert!(turn.await.unwrap().is_err());
    baton.send(message).await;
    assert_eq!(baton.events("u", "user").await.len(), 1);
}

pub async fn marking_a_slot_masks_what_it_already_holds(database: &Database) {
    let bank = Bank::start().await;
    let setup = database.keeps(bank.project());
    let flows = include_str!("private.yml");
    setup.write("flows/claim.yml", flows.replace("text, sensitive: true", "text"));
    let mut baton = setup.start().await;
    for message in ["/claim", &format!("/SetSlots(card={CARD})")] {
        baton.say("u", message).await;
    }
    baton.setup.write("flows/claim.yml", flows);
    baton.restart().await;
    for route in ["/page/inspector/conversations", "/page/inspector/conversations/u"] {
        assert!(!text_of(&baton, route).await.contains(CARD), "{route}");
    }
    baton.say("u", "/restart").await;
    assert!(!database.everything().await.contains(CARD));
}

#[tokio::test]
async fn a_deletion_beside_a_backup_leaves_the_files_once_the_backup_is_over() {
    use sqlx::Connection;

    let (bank, database) = (Bank::start().await, Database::sqlite().await);
    let baton = database.keeps(bank.project()).start().await;
    baton.say("Rumpelstiltskin", "/claim").await;
    let mut backup = sqlx::SqliteConnection::connect(&database.url).await.unwrap();
    sqlx::raw_sql("BEGIN; SELECT count(*) FROM log").execute(&mut backup).await.unwrap();
    let deleted =
        baton.request(Method::DELETE, "/conversations/Rumpelstiltskin/tracker").send().await.unwrap();
    assert_eq!(deleted.status(), 204);
    assert_eq!(baton.say("other", "/claim").await, ["Which card number?"]);
    assert!(database.files().contains("Rumpel"));

    backup.close().await.unwrap();
    eventually("the files to be cleared", async || (!database.files().contains("Rumpel")).then_some(()))
        .await;
}

#[tokio::test]
async fn no_copy_of_a_deleted_row_is_left_in_a_pages_free_space() {
    let (bank, database) = (Bank::start().await, Database::sqlite().await);
    let baton = database.keeps(bank.project()).start().await;
    // The second deletion comes during the rest that follows a rebuild.
    for id in ["Rumpelstiltskin", "Rapunzel"] {
        baton.say(id, "/claim").await;
        // SQLite leaves such a copy only now and then, so this makes one.
        let copy = format!(
            "INSERT INTO past_versions VALUES ('{id}', 'any version'); DELETE FROM past_versions WHERE conversation = '{id}'"
        );
        database.execute(&format!("PRAGMA secure_delete = OFF; {copy}")).await;
        baton.request(Method::DELETE, &format!("/conversations/{id}/tracker")).send().await.unwrap();
        eventually("the files to be cleared", async || (!database.files().contains(id)).then_some(())).await;
    }

    baton.say("u", "/claim").await;
    baton.say("u", CARD).await;
    let place = database.number(&format!("SELECT max(instr(state, '{CARD}')) FROM snapshots")).await;
    assert!(place > database.number("SELECT * FROM pragma_page_size").await, "it is not in an overflow page");
}
