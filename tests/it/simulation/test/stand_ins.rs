//! The made-up values that recordings and saved tests have in place of sensitive ones.

use serde_json::json;

use super::run;
use crate::support::action_server::{ActionServer, slot_event};
use crate::support::baton::Baton;

const FLOWS: &str = r#"
intents: [pay]
actions: [action_accounts, action_pay]
flows:
  pay:
    description: Pay a bill.
    nlu_trigger: [{intent: pay}]
    steps:
      - collect: iban
        rejections: [{if: 'not slots.iban matches "^[A-Z]{2}[0-9]{6}$"', utter: utter_bad}]
      - collect: income
        next: [{if: slots.income < 700, then: accounts}, {else: END}]
      - id: accounts
        action: action_accounts
        next: [{if: slots.balance > 84000 and slots.balance < 85000, then: pick}, {else: END}]
      - id: pick
        collect: account
      - action: action_pay
      - action: utter_paid
slots:
  iban: {type: text, sensitive: true}
  income: {type: money, currency: USD, sensitive: true}
  balance: {type: float, sensitive: true, mappings: [{type: controlled}]}
  accounts: {type: list, sensitive: true, mappings: [{type: controlled}]}
  account: {type: text, choices: {from: slots.accounts, value: item.number, title: "{{ item.name }}"}}
responses:
  utter_ask_iban: [{text: IBAN?}]
  utter_bad: [{text: "{value} will not do."}]
  utter_ask_income: [{text: Income?}]
  utter_ask_account: [{text: "You have {balance}. From which account?"}]
  utter_paid: [{text: "Paid {iban} from {account}."}]
"#;

async fn bank() -> ActionServer {
    let actions = ActionServer::start().await;
    let accounts =
        json!([{"number": "70815522", "name": "Holiday"}, {"number": "70819943", "name": "Wages"}]);
    let events = json!([slot_event("balance", 84_250.75), slot_event("accounts", accounts)]);
    actions.returns("action_accounts", events, json!([{"text": "Your balance is $84,250.75."}]));
    actions.returns("action_pay", json!([]), json!([]));
    actions
}

#[track_caller]
fn assert_lacks(text: &str, values: &[&str]) {
    values.iter().for_each(|value| assert!(!text.contains(value), "{value} is in {text}"));
}

#[tokio::test]
async fn a_saved_test_has_stand_ins_that_take_the_same_path() {
    let actions = bank().await;
    let setup = Baton::project(&[("flows/pay.yml", FLOWS)]).args(&["--actions-url", &actions.url]);
    let baton = setup.start().await;
    for message in ["/pay", "QQ7319", "GB402918", "$650", "the second one"] {
        baton.say("u", message).await;
    }
    assert_eq!(actions.runs("action_pay")[0].body["tracker"]["slots"]["account"], "70819943");

    let saved = baton.get("/page/inspector/conversations/u/test").send().await.unwrap().text().await.unwrap();
    assert_lacks(&saved, &["7319", "402918", "650", "84250", "84,250", "7081", "Wages", "This ends after"]);
    assert!(saved.contains("utter_bad") && saved.contains("utter_paid"), "{saved}");
    baton.setup.write("tests/saved.yml", saved);
    run(&baton.setup, &[], 0, &["1 passed, 0 failed, 0 skipped (1 replayed, 0 live)"]).await;
}

#[tokio::test]
async fn a_recording_has_stand_ins_for_what_the_back_end_gave() {
    let case = "test_cases: [{test_case: pays, steps: [
        user: /pay, user: GB402918, user: $650, user: the second one, utter: utter_paid]}]";
    let (actions, setup) =
        (bank().await, Baton::project(&[("flows/pay.yml", FLOWS), ("tests/pay.yml", case)]));
    run(&setup, &["--record", "--actions-url", &actions.url], 0, &["Recorded"]).await;
    let recording = std::fs::read_to_string(setup.dir().join("tests/pay.recording.yml")).unwrap();
    assert_lacks(&recording, &["84250", "84,250", "7081", "Holiday", "Wages"]);
    assert!(recording.contains("GB402918"), "the test itself has that: {recording}");
    run(&setup, &[], 0, &["1 passed, 0 failed, 0 skipped (1 replayed, 0 live)"]).await;
}
