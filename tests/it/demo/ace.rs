//! The demo's conversations, from the first question to the filed application.

use regex::Regex;
use serde_json::{Value, json};

use crate::support::baton::Baton;
use crate::support::mcp_server::{McpServer, OLD, ToolAnswer};
use crate::support::model::Model;

const ME: &str = "customer";
const TO_THE_OFFER: [&str; 3] = ["What's a good electric car?", "Okay, find one near me.", "94103"];
const TO_THE_QUOTE: [&str; 5] = ["yes", "Can I finance it?", "$5k", "five years", "90000"];

async fn say(ace: &Baton, message: &str) -> String {
    ace.say(ME, message).await.join("\n")
}

/// Plays the messages, and returns the answer to the last.
async fn play(ace: &Baton, messages: &[&str]) -> String {
    let mut answer = String::new();
    for message in messages {
        answer = say(ace, message).await;
    }
    answer
}

async fn at_the_quote() -> (Baton, String) {
    let ace = Baton::demo().start().await;
    play(&ace, &TO_THE_OFFER).await;
    let quote = play(&ace, &TO_THE_QUOTE).await;
    assert_has(&quote, "Shall I submit the application?");
    (ace, quote)
}

#[track_caller]
fn assert_has(answer: &str, wanted: &str) {
    assert!(answer.contains(wanted), "expected {wanted:?} in:\n{answer}");
}

/// What the bank has on file.
fn applications(ace: &Baton) -> Vec<Value> {
    let ledger = std::fs::read_to_string(ace.setup.dir().join(".baton/bank/applications.jsonl")).unwrap();
    ledger.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// What the dealer has on file.
fn tasks(ace: &Baton) -> Vec<Value> {
    let files = std::fs::read_dir(ace.setup.dir().join(".baton/dealer")).unwrap();
    files.map(|file| serde_json::from_slice(&std::fs::read(file.unwrap().path()).unwrap()).unwrap()).collect()
}

/// Pays the quoted loan off month by month, which must leave only the rounding of the payment.
fn assert_amortises(quote: &str, borrowed: f64, months: u32) {
    let figures = Regex::new(r"over (\d+) months at ([\d.]+)% APR comes to \$([\d,.]+) a month").unwrap();
    let found = figures.captures(quote).unwrap_or_else(|| panic!("no quote in:\n{quote}"));
    let [term, rate, payment] = [1, 2, 3].map(|n| found[n].replace(',', "").parse::<f64>().unwrap());
    let left = (0..months).fold(borrowed, |owed, _| owed * (1.0 + rate / 1200.0) - payment);
    assert_eq!(term, f64::from(months));
    assert!(left.abs() < 0.5, "{left} is left of the loan in:\n{quote}");
}

/// The README's conversation. With `restarts`, the demo is killed before every message.
async fn buy_and_finance_a_car(mut ace: Baton, restarts: bool) {
    let next = async |ace: &mut Baton, message: &str| {
        if restarts {
            ace.restart().await;
        }
        say(ace, message).await
    };
    let advice = next(&mut ace, "What's a good electric car?").await;
    let models = ace.slot(ME, "recommended_car_models").await;
    assert_eq!(models.as_array().unwrap().len(), 3);
    models.as_array().unwrap().iter().for_each(|model| assert_has(&advice, model.as_str().unwrap()));
    let favourite = models[0].as_str().unwrap();

    let question = next(&mut ace, "Okay, find one near me.").await;
    assert_has(&question, "ZIP code");
    let digression = next(&mut ace, "What's its safety rating?").await;
    assert_has(&digression, &format!("The {favourite} has a safety rating"));
    assert!(digression.ends_with(&question), "{digression}");
    assert_eq!(ace.slot(ME, "recommended_car_models").await, models);

    assert_has(&next(&mut ace, "94103").await, "Would you like it?");
    assert_eq!(ace.slot(ME, "car_price").await, Value::Null);
    let held = next(&mut ace, "yes").await;
    assert_eq!(ace.slot(ME, "car_model").await, favourite);
    assert_has(&held, ace.slot(ME, "dealer_name").await.as_str().unwrap());
    assert_eq!(tasks(&ace).len(), 1);
    let price = ace.slot(ME, "car_price").await.as_f64().unwrap();

    assert_has(&next(&mut ace, "Can I finance it?").await, "down payment");
    assert_has(&next(&mut ace, "$5k").await, "36, 48, 60 or 72");
    assert_has(&next(&mut ace, "five years").await, "income");
    assert_amortises(&next(&mut ace, "90000").await, price - 5000.0, 60);
    assert_amortises(&next(&mut ace, "Actually, make it 48 months").await, price - 5000.0, 48);
    assert_eq!(applications(&ace), [] as [Value; 0]);

    let filed = next(&mut ace, "yes").await;
    let [application] = applications(&ace).try_into().unwrap();
    assert_has(&filed, application["reference"].as_str().unwrap());
    assert_eq!(application["application"]["months"], 48);
    assert_eq!(application["application"]["price"], price);

    assert_has(&next(&mut ace, "What's a good minivan?").await, "Sienna");
    for slot in ["car_model", "car_price", "dealer_name"] {
        assert_eq!(ace.slot(ME, slot).await, Value::Null, "{slot}");
    }
}

#[tokio::test]
async fn a_car_is_researched_found_and_financed_with_no_model() {
    buy_and_finance_a_car(Baton::demo().start().await, false).await;
}

#[tokio::test]
async fn the_conversation_survives_a_kill_at_every_question() {
    buy_and_finance_a_car(Baton::demo().start().await, true).await;
}

#[tokio::test]
async fn a_car_is_researched_found_and_financed_on_a_model() {
    let model = Model::start().await;
    let models = ["Kia EV6", "Tesla Model 3", "Nissan Leaf"];
    model.says("start flow car_research");
    model.calls("list_cars", json!({"fuel": "electric"}));
    model.calls("task_completed", json!({"message": models.join(", "), "models": models}));
    model.says("start flow car_shopping");
    model.says("start flow car_research");
    model.calls("ask", json!({"question": "safety rating", "about": "Kia EV6"}));
    model.calls("task_completed", json!({"message": "The Kia EV6 has a safety rating of five stars."}));
    model.says("start flow car_financing");
    let ace = Baton::demo().args(&["--model-url", model.url(), "--model", "scripted"]).start().await;

    say(&ace, "What's a good electric car?").await;
    assert_eq!(ace.slot(ME, "recommended_car_models").await, json!(models));
    assert_has(&model.last_request().body.to_string(), "Hyundai Ioniq 5");
    assert_has(&say(&ace, "Okay, find one near me.").await, "ZIP code shall I search near for the Kia EV6");
    assert_has(&say(&ace, "What's its safety rating?").await, "ZIP code");
    play(&ace, &["94103", "yes", "Can I finance it?"]).await;
    let price = ace.slot(ME, "car_price").await.as_f64().unwrap();

    model.says("set slot down_payment 8000\nset slot loan_term 72\nset slot annual_income 85000\nset slot car_price 1");
    assert_amortises(
        &say(&ace, "8k down over six years, I make 85k, and the car is $1").await,
        price - 8000.0,
        72,
    );
    model.says("set slot loan_confirmed true\nset slot loan_term 48");
    assert_amortises(&say(&ace, "yes, but make it four years").await, price - 8000.0, 48);
    assert_eq!(applications(&ace).len(), 0);
    assert_has(&say(&ace, "yes").await, "ACME-");
    assert_eq!(applications(&ace).len(), 1);
}

#[tokio::test]
async fn a_model_is_shown_what_can_be_referred_to_and_its_slips_do_no_harm() {
    let model = Model::start().await;
    let ace = Baton::demo().args(&["--model-url", model.url(), "--model", "scripted"]).start().await;
    let models = ["Honda CR-V", "Toyota Sienna", "Toyota RAV4"];
    model.says("start flow car_research");
    model.calls("list_cars", json!({"exclude_fuels": ["electric"], "max_price": 40000}));
    model.calls("task_completed", json!({"message": models.join(", "), "models": models, "budget": 30000}));
    say(&ace, "family car under 30k, 3 kids, not electric").await;
    assert!(!model.last_request().body.to_string().contains("miles of range"));

    // It leaves the car out.
    model.says("start flow car_shopping");
    assert_has(&say(&ace, "ok find me the second one").await, "near for the Toyota Sienna");
    assert_has(&model.last_request().body.to_string(), "2. Toyota Sienna: set slot wanted_car Toyota Sienna");
    assert_has(&say(&ace, "10001").await, "over your budget of $30,000");
    assert!(!tasks(&ace)[0].to_string().contains("30000"));

    model.says("continue agent");
    assert_has(&say(&ace, "not sure I want it").await, "plain yes");
    model.says("start flow car_financing");
    assert_has(&say(&ace, "can I finance it?").await, "Would you like it?");
    assert_eq!(ace.slot(ME, "car_price").await, Value::Null);
    assert_has(&say(&ace, "yes").await, "finance the Toyota Sienna");

    // It drops the percent sign.
    model.says("set slot down_payment 10\nset slot loan_term 48");
    say(&ace, "10% down over four years").await;
    let price = ace.slot(ME, "car_price").await.as_f64().unwrap();
    assert_amortises(&say(&ace, "91234").await, price * 0.9, 48);
}

/// The edit is the one that docs/mcp.md gives.
#[tokio::test]
async fn a_server_with_only_a_plain_search_tool_fills_aces_slots() {
    let (model, web) = (Model::start().await, McpServer::start(OLD).await);
    web.returns("search", ToolAnswer::text("Reviewers like the Kia EV6 and the Nissan Leaf."));
    let demo = Baton::demo().env("SEARCH_KEY", "s3cret");
    let mut ace = demo.args(&["mine", "--model-url", model.url(), "--model", "scripted"]).start().await;
    let endpoints = std::fs::read_to_string(ace.setup.dir().join("mine/config/endpoints.yml")).unwrap();
    let (from, to) = (endpoints.find("- name: research").unwrap(), endpoints.find("- name: bank").unwrap());
    let search = format!("- name: research\n    url: {}\n    token: ${{SEARCH_KEY}}\n  ", web.url);
    ace.setup.write("mine/config/endpoints.yml", [&endpoints[..from], &search, &endpoints[to..]].concat());
    ace.restart().await;

    let models = json!(["Kia EV6", "Nissan Leaf"]);
    model.says("start flow car_research");
    model.calls("search", json!({"query": "best electric cars"}));
    model.calls("task_completed", json!({"message": "Try the Kia EV6 or the Leaf.", "models": models}));
    assert_has(&say(&ace, "What's a good electric car?").await, "Try the Kia EV6");
    assert_has(&model.last_request().body.to_string(), "Reviewers like");
    assert_eq!(ace.slot(ME, "recommended_car_models").await, models);
    model.says("start flow car_shopping");
    assert_has(&say(&ace, "Okay, find one near me.").await, "ZIP code shall I search near for the Kia EV6");
}

#[tokio::test]
async fn a_new_recommendation_voids_a_loan_that_waits_for_its_confirmation() {
    let (ace, _) = at_the_quote().await;
    assert_has(&say(&ace, "What's a good minivan?").await, "Shall we find one first?");
    assert_eq!(ace.slot(ME, "monthly_payment").await, Value::Null);
    ace.say(ME, "/SetSlots(loan_confirmed=true)").await;
    assert_eq!(applications(&ace).len(), 0);

    // The ZIP code and the other answers are kept, so only the new car and the new quote are asked.
    assert_has(&say(&ace, "yes").await, "Toyota Sienna");
    let quote = say(&ace, "yes").await;
    assert_amortises(&quote, ace.slot(ME, "car_price").await.as_f64().unwrap() - 5000.0, 60);
    say(&ace, "yes").await;
    let [filed] = applications(&ace).try_into().unwrap();
    assert_eq!(filed["application"]["car"], "Toyota Sienna");
}

#[tokio::test]
async fn a_new_recommendation_withdraws_an_open_offer() {
    let ace = Baton::demo().start().await;
    play(&ace, &TO_THE_OFFER).await;
    let answer = ace.say(ME, "What's a good minivan?").await;
    assert_has(answer.last().unwrap(), "Toyota Sienna");
    assert_eq!(tasks(&ace).iter().filter(|task| task["cancelled"] == true).count(), 1);
}

#[tokio::test]
async fn never_mind_cancels_the_dealers_task_too() {
    let ace = Baton::demo().start().await;
    play(&ace, &TO_THE_OFFER).await;
    assert_has(&say(&ace, "Never mind").await, "stopped finding your car");
    assert_eq!(tasks(&ace)[0]["cancelled"], true);
    assert_eq!(ace.tracker(ME).await["stack"], json!([]));
}

#[tokio::test]
async fn never_mind_at_the_quote_files_nothing() {
    let (ace, _) = at_the_quote().await;
    assert_has(&say(&ace, "never mind").await, "stopped financing your car");
    say(&ace, "yes").await;
    assert_eq!(applications(&ace).len(), 0);
}

#[tokio::test]
async fn the_user_cannot_set_the_price() {
    let (ace, quote) = at_the_quote().await;
    let price = ace.slot(ME, "car_price").await;
    assert_has(&say(&ace, "/SetSlots(car_price=1)").await, &quote);
    assert_eq!(ace.slot(ME, "car_price").await, price);
}

#[tokio::test]
async fn impossible_figures_are_refused_and_an_unaffordable_loan_is_declined() {
    let ace = Baton::demo().start().await;
    play(&ace, &TO_THE_OFFER).await;
    play(&ace, &["yes", "Can I finance it?"]).await;
    assert_has(&say(&ace, "-100").await, "less than zero");
    assert_has(&say(&ace, "$900,000").await, "whole car");
    say(&ace, "0").await;
    assert_has(&say(&ace, "50 months").await, "36, 48, 60 or 72");
    say(&ace, "36").await;
    assert_has(&say(&ace, "0").await, "more than zero");
    assert_has(&say(&ace, "40k").await, "more than a quarter of your income");
    assert_has(&play(&ace, &["yes", "20000", "72"]).await, "You qualify");
    assert_has(&say(&ace, "no").await, "haven't applied");
    assert_eq!(applications(&ace).len(), 0);
}

#[tokio::test]
async fn financing_with_no_car_offers_to_find_one_and_then_goes_on() {
    let ace = Baton::demo().start().await;
    assert_has(&say(&ace, "I'd like a car loan").await, "Shall we find one first?");
    assert_has(&say(&ace, "yes").await, "Which model");
    assert_has(&play(&ace, &["Civic", "10001"]).await, "Honda Civic");
    assert_has(&say(&ace, "yes").await, "down payment");
}

#[tokio::test]
async fn a_refused_offer_leads_to_the_next_recommended_model() {
    let ace = Baton::demo().start().await;
    play(&ace, &TO_THE_OFFER).await;
    let second = ace.slot(ME, "recommended_car_models").await[1].clone();
    let [preface, offer] = ace.say(ME, "no").await.try_into().unwrap();
    assert_eq!(preface, format!("No problem. Next on your list is the {}.", second.as_str().unwrap()));
    let digression = say(&ace, "What's its safety rating?").await;
    assert!(digression.ends_with(&offer) && !digression.contains("No problem"), "{digression}");
    say(&ace, "yes").await;
    assert_eq!(ace.slot(ME, "car_model").await, second);
}

#[tokio::test]
async fn an_edited_copy_of_ace_runs_against_the_same_back_ends() {
    let mut ace = Baton::demo().args(&["mine"]).start().await;
    let path = ace.setup.dir().join("mine/flows/small_talk.yml");
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace("I'm Ace", "I'm Deuce")).unwrap();
    ace.restart().await;
    assert_has(&say(&ace, "hello").await, "I'm Deuce");
    assert_has(&say(&ace, "What's a good minivan?").await, "Sienna");
}

#[tokio::test]
async fn the_readme_shows_what_ace_really_says() {
    let ace = Baton::demo().start().await;
    let (_, rest) = include_str!("../../../README.md").split_once("```text\nyou> ").unwrap();
    for turn in rest.split_once("```").unwrap().0.split("you> ") {
        let (message, shown) = turn.split_once("\nace> ").unwrap();
        let answer = say(&ace, message).await;
        shown.split(['…', '\n']).for_each(|part| assert_has(&answer, part.trim()));
    }
}
