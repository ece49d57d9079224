//! `baton run --watch`.

use std::fs;

use crate::support::mcp_server::{McpServer, OLD, ToolAnswer};
use crate::support::{Baton, eventually};

const GREET: &str = "
flows:
  greet:
    description: Greets.
    nlu_trigger: [{intent: greet}]
    run_pattern_completed: false
    steps: [{action: utter_hello}]
responses: {utter_hello: [{text: Hello}]}
";
const ORDER: &str = "
flows:
  order:
    description: Orders.
    nlu_trigger: [{intent: order}]
    run_pattern_completed: false
    steps: [{collect: size}, {action: utter_ordered}]
slots: {size: {type: text}}
responses: {utter_ask_size: [{text: Which size?}], utter_ordered: [{text: 'Ordered {size}'}]}
";

async fn watched(files: &[(&str, &str)]) -> Baton {
    Baton::project(files).args(&["--watch"]).start().await
}

/// Waits until a new conversation is answered so.
async fn answers(baton: &Baton, message: &str, answer: &str) {
    eventually(answer, async || {
        let said = baton.say(&uuid::Uuid::new_v4().to_string(), message).await;
        said.iter().any(|text| text.contains(answer)).then_some(())
    })
    .await;
}

#[tokio::test]
async fn only_conversations_whose_open_flow_changed_start_again() {
    let baton = watched(&[("flows/greet.yml", GREET), ("flows/order.yml", ORDER)]).await;
    for sender in ["ann", "bob"] {
        assert_eq!(baton.say(sender, "/order").await, ["Which size?"]);
    }
    let reworded = ORDER.replace("Ordered", "Coming up:").replace("Orders.", "Places an order.");
    baton.setup.write("flows/order.yml", &reworded);
    baton.setup.write("flows/greet.yml", GREET.replace("steps: [", "steps: [{action: utter_ask_size}, "));
    answers(&baton, "/greet", "Which size?").await;
    assert_eq!(baton.say("ann", "/SetSlots(size=S)").await, ["Coming up: S"]);

    baton.setup.write("flows/order.yml", reworded.replace("steps: [", "steps: [{action: utter_hello}, "));
    answers(&baton, "/order", "Hello").await;
    let said = baton.say("bob", "/SetSlots(size=S)").await;
    assert!(said[0].contains("updated"), "{said:?}");
}

#[tokio::test]
async fn a_broken_edit_is_shown_and_the_last_good_project_goes_on() {
    let baton = watched(&[("flows/greet.yml", GREET)]).await;
    // The warning comes with the broken edit, and is shown once the edit is taken.
    let doubtful = GREET.replace("text: Hello", "text: Hi, colour: red");
    baton.setup.write("flows/greet.yml", doubtful.replace("action: utter_hello", "action: utter_helo"));
    baton.logs("Not reloaded after a change to flows/greet.yml").await;
    baton.logs("flows/greet.yml:7:22: error: unknown response `utter_helo`").await;
    assert_eq!(baton.say("ann", "/greet").await, ["Hello"]);

    baton.setup.write("flows/greet.yml", doubtful);
    answers(&baton, "/greet", "Hi").await;
    baton.logs("warning: unknown key `colour`").await;
}

#[tokio::test]
async fn new_renamed_and_replaced_files_and_folders_are_noticed() {
    let baton = watched(&[("flows/greet.yml", GREET)]).await;
    let at = |path: &str| baton.setup.dir().join(path);
    baton.setup.write("data/deep/er/order.yml", ORDER);
    answers(&baton, "/order", "Which size?").await;
    baton.setup.write("data/deep/er/order.yml", ORDER.replace("Which size?", "How big?"));
    answers(&baton, "/order", "How big?").await;

    // As editors save.
    baton.setup.write("flows/.greet.yml.tmp", GREET.replace("Hello", "Renamed"));
    fs::rename(at("flows/.greet.yml.tmp"), at("flows/greet.yml")).unwrap();
    answers(&baton, "/greet", "Renamed").await;

    // As git changes branch.
    fs::remove_dir_all(at("flows")).unwrap();
    for text in ["Replaced", "Edited after that"] {
        baton.setup.write("flows/greet.yml", GREET.replace("Hello", text));
        answers(&baton, "/greet", text).await;
    }

    fs::remove_file(at("data/deep/er/order.yml")).unwrap();
    eventually("the flow to go", async || {
        (baton.say(&uuid::Uuid::new_v4().to_string(), "/order").await != ["How big?"]).then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_prompt_is_watched_before_it_exists() {
    let config = "pipeline: [{name: CompactLLMCommandGenerator, prompt_template: my/own/prompt.j2}]";
    let baton = watched(&[("flows/greet.yml", GREET), ("config.yml", config)]).await;
    baton.setup.write("my/own/prompt.j2", "{% if %}");
    baton.logs("my/own/prompt.j2:1:1: error: this is not valid Jinja").await;
}

#[tokio::test]
async fn an_mcp_session_lasts_until_its_endpoint_is_edited() {
    let server = McpServer::start(OLD).await;
    server.returns("ping", ToolAnswer::text("pong"));
    let flow = GREET.replace("steps: [", "steps: [{call: ping, mcp_server: s}, ");
    let baton = watched(&[("flows/greet.yml", &flow), ("endpoints.yml", &server.endpoints("s", ""))]).await;
    assert_eq!(baton.say("ann", "/greet").await, ["Hello"]);
    let handshakes = server.received("initialize").len();

    baton.setup.write("flows/greet.yml", flow.replace("Hello", "Hi"));
    baton.logs("Reloaded after a change to flows/greet.yml").await;
    assert_eq!(baton.say("ann", "/greet").await, ["Hi"]);
    assert_eq!(server.received("initialize").len(), handshakes);

    let other = McpServer::start(OLD).await;
    other.returns("ping", ToolAnswer::text("pong"));
    baton.setup.write("endpoints.yml", other.endpoints("s", ""));
    baton.logs("Reloaded after a change to endpoints.yml").await;
    baton.say("ann", "/greet").await;
    assert_eq!((server.calls("ping").len(), other.calls("ping").len()), (2, 1));
}

#[tokio::test]
async fn the_demo_watches_its_copy() {
    let refused = Baton::demo().output(&["demo", "--watch", "--port", "0"]).await;
    assert!(refused.code == Some(1) && refused.stderr.contains("baton demo ace --watch"), "{refused:?}");

    let ace = Baton::demo().args(&["ace", "--watch"]).start().await;
    ace.setup.write("ace/flows/order.yml", ORDER);
    answers(&ace, "/order", "Which size?").await;
    assert!(ace.say("ann", "What's a good electric car?").await.concat().contains('$'));
}
