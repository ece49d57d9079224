//! Databases that earlier releases wrote, with a conversation waiting in every way that one can.
//! Never rewrite one. For a new format, run these tests with `BATON_TEST_KEEP_AS=v2` and list it below.

use std::path::Path;

use serde_json::json;

use crate::support::a2a_agent::{Agent, Dialect, ask, complete};
use crate::support::a2a_caller::Caller;
use crate::support::baton::{Setup, json_of, texts};
use crate::support::database::Database;
use crate::support::mcp_server::{Call, McpServer, NEW, ToolAnswer};
use crate::support::model::Model;
use crate::support::payments::{Payments, YES, reach_confirmation, with_id};
use crate::support::shop::add_agent;
use crate::support::{Baton, eventually};

const FORMATS: [&str; 1] = ["v1"];
const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/store/stored");

#[tokio::test]
async fn sqlite_files_of_every_format_open_and_carry_on() {
    for format in FORMATS {
        let far_ends = FarEnds::holding_conversations_with(&Database::sqlite().await).await;
        let old = Database::sqlite().await;
        std::fs::copy(format!("{HERE}/{format}.db"), &old.url["sqlite:".len()..]).unwrap();
        far_ends.carry_on(&old).await;
    }
}

#[tokio::test]
async fn a_flow_of_format_1_outlasts_a_deployment_that_follows_the_upgrade() {
    let far_ends = FarEnds::holding_conversations_with(&Database::sqlite().await).await;
    let old = Database::sqlite().await;
    std::fs::copy(format!("{HERE}/v1.db"), &old.url["sqlite:".len()..]).unwrap();
    let mut baton = far_ends.project(&old).start().await;
    // One conversation was cut short. Once it has been recovered, it holds no version.
    eventually("the recovery", async || json_of(baton.get("/unknown_outcomes")).await.get(0).cloned()).await;
    let edited = include_str!("project.yml").replace("recipient", "payee");
    baton.setup.write("flows/project.yml", edited);
    baton.restart().await;
    let stored = old.number("SELECT count(*) FROM conversations").await;
    assert_eq!(json_of(baton.get("/versions")).await[1]["conversations"], stored - 1);
    assert_eq!(baton.say("long", "4").await, ["Booked for 4.", "Back to it.", "Pay Ada?"]);
    assert_eq!(baton.say("long", YES).await, ["Paid Ada."]);
}

mod postgres {
    use super::*;

    #[tokio::test]
    #[ignore = "needs PostgreSQL"]
    async fn dumps_of_every_format_open_and_carry_on() {
        for format in FORMATS {
            let far_ends = FarEnds::holding_conversations_with(&Database::postgres().await).await;
            let old = Database::postgres().await;
            old.execute(&std::fs::read_to_string(format!("{HERE}/{format}.sql")).unwrap()).await;
            far_ends.carry_on(&old).await;
        }
    }
}

struct FarEnds {
    payments: Payments,
    hotel: McpServer,
    dealer: Agent,
    model: Model,
}

impl FarEnds {
    /// Plays the first half of each conversation, which leaves the far ends as the stored ones expect.
    async fn holding_conversations_with(database: &Database) -> Self {
        let (hotel, dealer) = (McpServer::start(NEW).await, Agent::start(Dialect::V10, true).await);
        hotel.tool("book_table", ask_for_size).returns("take_room", ToolAnswer::text("taken"));
        let this = Self { payments: Payments::start().await, hotel, dealer, model: Model::start().await };
        let mut baton = this.project(database).start().await;

        for _ in 0..20 {
            baton.say("long", "/ping").await;
        }
        baton.say("long", "/transfer").await;
        baton.send(with_id("long", "/SetSlots(recipient=Ada)", "m1")).await;
        baton.say("long", "/book").await;

        this.model.calls("take_room", json!({"number": 7}));
        baton.say("planning", "/plan").await;
        this.dealer.then([ask("Where?")]);
        baton.say("shopping", "/shop").await;
        let caller = Caller::of(&baton);
        caller.send(&caller.message("/transfer", json!({"contextId": "kept"}))).await.unwrap();

        reach_confirmation(&baton, "cut-short").await;
        this.payments.stall();
        baton.say_in_background("cut-short", YES);
        this.payments.wait_for_calls(1).await;
        baton.kill();
        this.payments.release();
        if let Ok(format) = std::env::var("BATON_TEST_KEEP_AS") {
            keep(database, &Path::new(HERE).join(format)).await;
        }
        this
    }

    fn project(&self, database: &Database) -> Setup {
        let planner = json!({
            "agent": {"name": "planner", "protocol": "mcp", "description": "Plans holidays."},
            "connections": {"mcp_servers": [{"name": "hotel"}]},
        });
        let endpoints = self.hotel.endpoints("hotel", "tools: {take_room: {confirm: utter_confirm_room}}");
        let setup = Baton::project(&[
            ("flows/project.yml", include_str!("project.yml")),
            ("endpoints.yml", &endpoints),
            ("config/agents/planner.yml", &planner.to_string()),
        ]);
        add_agent(&setup, "dealer", json!({"agent_card": self.dealer.url}), json!({}));
        database.keeps(setup).args(&["--model-url", self.model.url(), "--actions-url", &self.payments.url])
    }

    async fn carry_on(&self, database: &Database) {
        let baton = self.project(database).start().await;

        let unknown = eventually("the recovery", async || {
            json_of(baton.get("/unknown_outcomes")).await.get(0).cloned()
        });
        assert_eq!(unknown.await["target"], "action send_money");
        assert_eq!(baton.messages("cut-short").await[..3], ["To whom?", "Pay Ada?", "Unknown."]);
        assert_eq!(self.payments.calls().len(), 1);

        assert_eq!(baton.events("long", "user").await.len(), 23);
        assert_eq!(texts(&baton.send(with_id("long", "/SetSlots(recipient=Ada)", "m1")).await), ["Pay Ada?"]);
        assert_eq!(baton.say("long", "4").await, ["Booked for 4.", "Back to it.", "Pay Ada?"]);
        assert_eq!(baton.say("long", YES).await, ["Paid Ada."]);

        self.model.calls("task_completed", json!({"message": "It is yours."}));
        assert_eq!(baton.say("planning", "yes").await, ["It is yours."]);
        assert_eq!(self.hotel.calls("take_room").len(), 1);

        self.dealer.then([complete("Sold.")]);
        assert_eq!(baton.say("shopping", "94103").await, ["Sold."]);
        assert_eq!(self.dealer.messages()[1]["taskId"], "task-2");

        let caller = Caller::of(&baton);
        let listed = caller.call("ListTasks", json!({"contextId": "kept"})).await.unwrap();
        let answered = caller.answer(&listed["tasks"][0], "/SetSlots(recipient=Bo)").await.unwrap();
        assert_eq!(caller.standing(&answered), "input-required Pay Bo?");
    }
}

async fn ask_for_size(call: Call) -> ToolAnswer {
    let schema = json!({"type": "object", "properties": {"size": {"type": "integer"}}, "required": ["size"]});
    let answer = call.ask(json!({"message": "How many?", "requestedSchema": schema})).await;
    answer.map_or_else(|interim| interim, |answer| ToolAnswer::text(answer["content"]["size"].to_string()))
}

async fn keep(database: &Database, stem: &Path) {
    if database.dir.is_some() {
        return database.execute(&format!("VACUUM INTO '{}.db'", stem.display())).await;
    }
    let dump =
        std::process::Command::new("pg_dump").args(["--inserts", "--no-owner", &database.url]).output();
    let dump = String::from_utf8(dump.unwrap().stdout).unwrap();
    // Comments, and commands that only psql takes.
    let statements = dump.lines().filter(|line| !line.is_empty() && !line.starts_with(['-', '\\']));
    std::fs::write(stem.with_extension("sql"), statements.collect::<Vec<_>>().join("\n")).unwrap();
}
