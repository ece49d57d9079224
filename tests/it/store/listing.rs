//! The inspector's list of conversations, on either database.

use serde_json::{Value, json};

use crate::support::baton::{Baton, json_of};
use crate::support::database::Database;

const LIST: &str = "/page/inspector/conversations";
const SURVEY: &str = "
intents: [survey]
flows:
  survey:
    description: Takes remarks.
    nlu_trigger: [{intent: survey}]
    steps: [{id: ask, collect: remark, ask_before_filling: true, next: ask}]
slots: {remark: {type: text}}
responses: {utter_ask_remark: [{text: Go on.}]}
";

/// Every page of a search.
async fn pages(baton: &Baton, search: &str) -> Vec<Vec<Value>> {
    let (mut pages, mut after) = (Vec::new(), Vec::new());
    loop {
        let page = json_of(baton.get(LIST).query(&[("search", search)]).query(&after)).await;
        pages.push(page.as_array().unwrap().clone());
        let Some(last) = pages[pages.len() - 1].last().filter(|last| last["more"] == true) else {
            return pages;
        };
        after =
            vec![("after_at", last["at"].to_string()), ("after_id", last["id"].as_str().unwrap().to_owned())];
    }
}

async fn each_is_listed_once_with_its_latest_message(database: Database) {
    let baton = database.keeps(Baton::project(&[("flows/survey.yml", SURVEY)])).start().await;
    let ids = Vec::from_iter((0..40).map(|n| format!("guest {n:02}")));
    for id in ids.iter().map(String::as_str).chain(["regular"]) {
        baton.say(id, "/survey").await;
    }
    // It is read from its log, then from a snapshot, and then from both.
    for round in 0..20 {
        let remark = format!("/SetSlots(remark=number {round})");
        baton.say("regular", &remark).await;
        let listed = &pages(&baton, "regular").await[0][0];
        assert_eq!([&listed["flow"], &listed["text"]], [&json!("survey"), &json!(remark)]);
    }
    // Pages end in the middle of conversations that have the same time.
    database.execute("UPDATE conversations SET active_at = CASE WHEN id < 'guest 25' THEN 2 ELSE 1 END WHERE id <> 'regular'").await;
    database.execute("UPDATE log SET events = '[' WHERE conversation = 'guest 07'").await;

    let all = pages(&baton, "").await;
    assert_eq!(Vec::from_iter(all.iter().map(Vec::len)), [20, 20, 1]);
    let guests = pages(&baton, "GUEST").await;
    assert_eq!(Vec::from_iter(guests.iter().map(Vec::len)), [20, 20]);
    let expected = ids.iter().map(|id| json!([id, (id != "guest 07").then_some("/survey")]));
    let shown = |listed: &[Value]| Value::from_iter(listed.iter().map(|it| json!([it["id"], it["text"]])));
    assert_eq!(shown(&guests.concat()), Value::from_iter(expected));
    assert_eq!(shown(&all.concat()[1..]), shown(&guests.concat()));

    let refused = baton.get(&format!("{LIST}?after_at=2&after_id=a%00b")).send().await.unwrap();
    assert_eq!(refused.status(), 400);
}

#[tokio::test]
async fn on_sqlite() {
    each_is_listed_once_with_its_latest_message(Database::sqlite().await).await;
}

mod postgres {
    use super::*;

    #[tokio::test]
    #[ignore = "needs PostgreSQL"]
    async fn on_postgres() {
        each_is_listed_once_with_its_latest_message(Database::postgres().await).await;
    }
}
