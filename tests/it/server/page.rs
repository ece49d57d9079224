//! The routes behind the page at `/`, without a browser.

use reqwest::{Method, StatusCode};
use serde_json::{Value, json};

use crate::support::baton::{Baton, WEBHOOK, json_of};
use crate::support::mcp_server::{McpServer, NEW, ToolAnswer};
use crate::support::model::Model;
use crate::support::tab::Tab;

const ECHO: &str = r#"
intents: [echo]
flows:
  echo:
    description: Say it back.
    nlu_trigger: [{intent: echo}]
    run_pattern_completed: false
    steps: [{collect: words}, {action: utter_words}]
slots:
  words: {type: text}
  note: {type: text}
responses:
  utter_ask_words: [{text: Go on.}]
  utter_words: [{text: "{words}"}]
"#;

const WHY: &str = include_str!("browser/why.yml");

const INSPECTOR_ROUTES: [&str; 3] =
    ["/page/inspector/project", "/page/inspector/conversations", "/page/inspector/conversations/me"];

async fn status(baton: &Baton, path: &str) -> StatusCode {
    baton.get(path).send().await.unwrap().status()
}

/// The HTML that the page is given for a reply with this text.
async fn rendered(baton: &Baton, text: &str) -> String {
    let event = json!({"event": "bot", "text": text});
    json_of(baton.post("/conversations/me/tracker/events", &event)).await;
    let turns = json_of(baton.get("/page/conversations/me")).await;
    turns.as_array().unwrap().last().unwrap()["replies"][0]["html"].as_str().unwrap().to_owned()
}

fn happenings<'t>(turn: &'t Value, kind: &str) -> Vec<&'t Value> {
    turn["happenings"].as_array().unwrap().iter().filter(|happening| happening["kind"] == kind).collect()
}

#[tokio::test]
async fn the_page_is_built_in_and_may_load_nothing_from_another_host() {
    let baton = Baton::project(&[("flows/echo.yml", ECHO)]).start().await;
    let page = baton.get("/").send().await.unwrap();
    let policy = page.headers()["content-security-policy"].to_str().unwrap().to_owned();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{policy}");
    assert!(page.text().await.unwrap().contains("page/main.js"));
    assert_eq!(status(&baton, "/page/main.js").await, StatusCode::OK);
    assert_eq!(status(&baton, "/page/missing.js").await, StatusCode::NOT_FOUND);
}

#[tokio::test]
async fn markdown_formats_a_reply_and_can_do_nothing_else() {
    let baton = Baton::project(&[("flows/echo.yml", ECHO)]).start().await;
    let html = rendered(&baton, "**Two** cars:\n\n1. one\n\n2. `two`").await;
    assert!(html.contains("<strong>Two</strong>") && html.matches("<ol>").count() == 1, "{html}");

    for markup in ["<script>alert(1)</script>", "a <img src=x onerror=alert(1)> b", "<!-- aside -->"] {
        let html = rendered(&baton, markup).await;
        assert_eq!(html.trim(), format!("<p>{}</p>", markup.replace('<', "&lt;").replace('>', "&gt;")));
    }
    for link in ["[go](javascript:alert(1))", "[go](data:text/html,x)", "[go](/metrics)", "![go](//a.test/b)"]
    {
        let html = rendered(&baton, link).await;
        assert!(html.contains("go") && !html.contains("href") && !html.contains("src"), "{html}");
    }
    let image = rendered(&baton, "![a car](https://cars.test/a.png)").await;
    assert!(image.contains(r#"href="https://cars.test/a.png""#) && !image.contains("<img"), "{image}");

    let deep = rendered(&baton, &format!("{} deep", ">".repeat(30_000))).await;
    assert!(deep.contains("deep") && deep.len() < 1000, "{} bytes", deep.len());
}

#[tokio::test]
async fn the_inspector_needs_the_token_and_the_chat_does_not() {
    let baton = Baton::project(&[("flows/echo.yml", ECHO)]).env("BATON_TOKEN", "sesame").start().await;
    let id = "0123456789abcdef0123456789abcdef01234567";
    let first = baton.post(WEBHOOK, &json!({"sender": "me", "message": "/echo", "message_id": id}));
    let key = first.send().await.unwrap().headers()["baton-key"].clone();
    for route in INSPECTOR_ROUTES {
        assert_eq!(status(&baton, route).await, StatusCode::UNAUTHORIZED, "{route}");
        assert_eq!(status(&baton, &format!("{route}?token=sesame")).await, StatusCode::OK, "{route}");
    }
    assert_eq!(json_of(baton.get("/page/session")).await["inspector"], false);
    assert_eq!(json_of(baton.get("/page/session").bearer_auth("sesame")).await["inspector"], true);

    let chat = json_of(baton.get("/page/conversations/me").header("baton-key", key)).await.to_string();
    assert!(chat.contains("Go on.") && !chat.contains("echo") && !chat.contains(id), "{chat}");
}

#[tokio::test]
async fn a_visitor_reads_back_their_own_messages_but_for_the_sensitive_ones() {
    let baton = Baton::project(&[("flows/cafe.yml", include_str!("browser/cafe.yml"))]).start().await;
    let issued = json_of(baton.post("/page/conversations", &json!({}))).await;
    let (id, key) = (issued["id"].as_str().unwrap(), issued["key"].as_str().unwrap());
    let read = || baton.get(&format!("/page/conversations/{id}")).header("baton-key", key);
    let column = async |name: &str| {
        Value::from_iter(json_of(read()).await.as_array().unwrap().iter().map(|turn| turn[name].clone()))
    };
    json_of(baton.post(&format!("/conversations/{id}/trigger_intent"), &json!({"name": "order"}))).await;
    assert_eq!(column("asks_secret").await, json!([false]));
    baton.say(id, "/SetSlots(size=<i>)").await;
    assert_eq!(column("asks_secret").await, json!([false, true]));
    baton.say(id, "4111 1111").await;
    assert_eq!(column("said").await, json!([null, "/SetSlots(size=<i>)", "••••"]));
    let body = read().send().await.unwrap().text().await.unwrap();
    assert!(!body.contains("4111 1111") && !body.contains("<i>"), "{body}");
}

#[tokio::test]
async fn the_chat_can_ask_for_only_the_latest_turns_however_long_they_are() {
    let baton = Baton::project(&[("flows/echo.yml", ECHO)]).start().await;
    let read = async |query: &str| json_of(baton.get(&format!("/page/conversations/me?{query}"))).await;
    assert_eq!(read("last=3").await, json!([]));
    for _ in 0..10 {
        baton.say("me", "/echo").await;
    }
    let events = Value::from_iter((0..300).map(|number| json!({"event": "bot", "text": number.to_string()})));
    json_of(baton.post("/conversations/me/tracker/events?include_events=NONE", &events)).await;

    let whole = read("from=0").await;
    let turns = whole.as_array().unwrap();
    assert_eq!((turns.len(), &turns[0]["start"]), (11, &json!(1)));
    for count in [0, 1, 3, 11, u32::MAX as usize] {
        let expected = &turns[turns.len().saturating_sub(count)..];
        assert_eq!(read(&format!("last={count}")).await, json!(expected), "{count}");
    }
}

#[tokio::test]
async fn the_inspector_is_off_behind_a_proxy_without_a_token() {
    let baton = Baton::project(&[("flows/echo.yml", ECHO)]).start().await;
    let forwarded = |route| baton.get(route).header("x-forwarded-for", "192.0.2.1");
    for route in INSPECTOR_ROUTES {
        assert_eq!(forwarded(route).send().await.unwrap().status(), StatusCode::UNAUTHORIZED, "{route}");
    }
    assert_eq!(json_of(forwarded("/page/session")).await["inspector"], false);
}

#[tokio::test]
async fn conversations_are_listed_latest_first_and_found_by_part_of_their_id() {
    let baton = Baton::project(&[("flows/echo.yml", ECHO)]).start().await;
    for sender in ["Carol", "bob_1", "ann"] {
        baton.say(sender, "/echo").await;
    }
    let ids = async |search: &str| {
        let listed = json_of(baton.get("/page/inspector/conversations").query(&[("search", search)])).await;
        listed.as_array().unwrap().iter().map(|entry| entry["id"].clone()).collect::<Value>()
    };
    assert_eq!(ids("").await, json!(["ann", "bob_1", "Carol"]));
    assert_eq!(ids("car").await, json!(["Carol"]));
    assert_eq!(ids("_").await, json!(["bob_1"]));
    assert_eq!(ids("%").await, json!([]));
}

#[tokio::test]
async fn the_end_of_a_long_conversation_is_the_same_however_it_is_reached() {
    const PAGE: &str = "/page/inspector/conversations/me";
    let baton = Baton::project(&[("flows/echo.yml", ECHO)]).start().await;
    // The second time, another conversation has taken the id.
    for name in ["first", "second"] {
        let note = json!({"event": "slot", "name": "note", "value": name});
        json_of(baton.post("/conversations/me/tracker/events", &note)).await;
        for round in 0..120 {
            baton.say("me", "/echo").await;
            baton.say("me", &format!("/SetSlots(words={name} {round})")).await;
        }
        let whole = json_of(baton.get(PAGE)).await;
        let turns = whole.as_array().unwrap();
        assert!(turns[230]["start"].as_u64() > Some(2500) && turns[230]["slots"]["note"] == name);
        for first in [230, 231, 240, 3, 235] {
            let tail = json_of(baton.get(&format!("{PAGE}?from={}", turns[first]["start"]))).await;
            assert_eq!(tail, json!(turns[first..]), "{name} from {first}");
        }
        baton
            .request(Method::DELETE, "/conversations/me/tracker")
            .send()
            .await
            .unwrap()
            .error_for_status()
            .unwrap();
    }
}

#[tokio::test]
async fn a_stale_message_is_saved_as_one_and_replays() {
    let baton = Baton::project(&[("flows/echo.yml", ECHO)]).start().await;
    baton.say("me", "/echo").await;
    let mut tab = Tab { sender: "me", seen: 0 };
    tab.say(&baton, "/SetSlots(words=early)").await;
    assert_eq!(tab.say(&baton, "/SetSlots(words=now)").await, ["now"]);

    let saved =
        baton.get("/page/inspector/conversations/me/test").send().await.unwrap().text().await.unwrap();
    assert_eq!(saved.matches("stale: true").count(), 1, "{saved}");
    assert!(saved.contains("utter_question_closed") && saved.contains("utter_words"), "{saved}");
    baton.setup.write("tests/saved.yml", saved);
    let run = baton.setup.output(&["test"]).await;
    assert!(run.stdout.contains("1 passed, 0 failed"), "{run:?}");
}

#[tokio::test]
async fn operators_alone_are_told_why_and_never_a_sensitive_value() {
    let model = Model::start().await;
    model.says("start flow refund\nI hope that helps!").says("start flow unlock\nset slot spare 900800700");
    let baton = Baton::project(&[("flows/why.yml", WHY)]).args(&["--model-url", model.url()]).start().await;
    for message in ["I want my money back", "let me in, my spare is 900800700", "/SetSlots(code=111222333)"] {
        baton.say("me", message).await;
    }
    let turns = json_of(baton.get("/page/inspector/conversations/me")).await;
    let dropped = |turn| {
        Value::from_iter(happenings(turn, "dropped").iter().map(|it| json!([it["command"], it["reason"]])))
    };
    let first = json!([
        ["start flow refund", "its guard `slots.member` does not hold"],
        ["I hope that helps!", "the model wrote this, and it is no command"],
    ]);
    assert_eq!(dropped(&turns[0]), first);
    assert_eq!(dropped(&turns[1]), json!([["set slot spare ••••", "no open flow collects this slot"]]));
    assert_eq!(happenings(&turns[2], "rejection")[0]["condition"], Value::Null);

    let files = std::fs::read_dir(baton.setup.dir().join(".baton")).unwrap().flatten();
    let stored = String::from_iter(
        files.flat_map(|it| std::fs::read(it.path())).map(|it| String::from_utf8_lossy(&it).into_owned()),
    );
    assert!(stored.contains("not_collected") && !stored.contains("900800700"));
    assert!(!turns.to_string().contains("900800700") && !turns.to_string().contains("111222333"), "{turns}");
    for route in ["/page/conversations/me", "/conversations/me/messages"] {
        let shown = json_of(baton.get(route)).await.to_string();
        assert!(
            shown.contains("Too simple") && !shown.contains("slots.") && !shown.contains("dropped"),
            "{shown}"
        );
    }
}

#[tokio::test]
async fn the_nearest_flows_are_shown_unless_the_message_is_sensitive() {
    let baton = Baton::project(&[("flows/why.yml", WHY)]).start().await;
    for message in ["unlock my account", "to unlock my account the code is 555666777"] {
        baton.say("me", message).await;
    }
    let turns = json_of(baton.get("/page/inspector/conversations/me")).await;
    let nearest = &happenings(&turns[0], "nearest")[0]["flows"][0];
    assert!(nearest["flow"] == "unlock" && nearest["score"].as_u64() > Some(30), "{nearest}");
    assert!(turns[1]["sensitive"] == true && happenings(&turns[1], "nearest").is_empty(), "{turns}");
}

#[tokio::test]
async fn a_turn_shows_its_calls_in_full_but_no_sensitive_value_in_any_form() {
    const LOAN: &str = r#"
flows:
  loan:
    description: Apply for a loan.
    steps:
      - collect: income
      - collect: password
      - call: rate
        mcp_server: bank
        mapping:
          input: [{param: earns, slot: income}, {param: word, slot: password}]
          output: [{slot: rate, value: result.structuredContent.rate}]
      - action: utter_rate
slots:
  income: {type: float, sensitive: true}
  password: {type: text, sensitive: true}
  rate: {type: float, mappings: [{type: controlled}]}
responses:
  utter_ask_income: [{text: Income?}]
  utter_ask_password: [{text: Password?}]
  utter_rate: [{text: "On {income} the rate is {rate}."}]
"#;
    let (model, bank) = (Model::start().await, McpServer::start(NEW).await);
    bank.returns(
        "rate",
        ToolAnswer::data(json!({"rate": 4.5, "note": "earns $87,650.00, says OPEN SESAME"})),
    );
    model.says("start flow loan").says("set slot income 87650");
    let files = [("flows/loan.yml", LOAN), ("config/endpoints.yml", &bank.endpoints("bank", ""))];
    let baton = Baton::project(&files).args(&["--model-url", model.url()]).start().await;
    for message in ["I need a loan", "they pay me a tidy sum of late", "open sesame", "yes"] {
        baton.say("me", message).await;
    }
    assert_eq!(bank.calls("rate")[0]["arguments"], json!({"earns": 87650, "word": "open sesame"}));

    assert_eq!(model.requests().len(), 2);

    let turns = json_of(baton.get("/page/inspector/conversations/me")).await;
    let listed = json_of(baton.get("/page/inspector/conversations")).await;
    let shown = format!("{turns}{listed}").to_lowercase();
    for secret in ["87650.0", " 87650", "87,650", "sesame", "tidy sum"] {
        assert!(!shown.contains(secret), "{secret} is in {shown}");
    }

    assert_eq!(turns[0]["source"], "model");
    assert_eq!(happenings(&turns[0], "understood")[0]["commands"], json!(["start flow loan"]));
    let asked = happenings(&turns[0], "call")[0];
    assert!(asked["sent"].to_string().contains("I need a loan") && asked["tokens"][0].as_u64() > Some(0));
    assert_eq!(turns[1]["before"], json!({"income": null}));

    let call = *happenings(&turns[3], "call").last().unwrap();
    assert_eq!(call["sent"]["arguments"], json!({"earns": "••••", "word": "••••"}));
    assert_eq!(call["received"]["structured"], json!({"rate": 4.5, "note": "earns $••••.00, says ••••"}));
    assert_eq!(happenings(&turns[3], "reply")[0]["text"], "On •••• the rate is 4.5.");

    let from_the_last = format!("/page/inspector/conversations/me?from={}", turns[3]["start"]);
    assert_eq!(json_of(baton.get(&from_the_last)).await, json!([turns[3]]));
}
