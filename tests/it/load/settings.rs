//! Configuration: variables, secrets, agents, and the parts of Rasa that are not run.

use insta::assert_snapshot;

use super::{GREET, check};
use crate::support::Baton;

#[tokio::test]
async fn each_thing_that_is_not_run_gets_one_warning() {
    let config = "
pipeline:
  - name: WhitespaceTokenizer
  - name: DIETClassifier
  - name: NLUCommandAdapter
  - name: addons.spelling.Corrector
  - name: CompactLLMCommandGenerator
    llm: {model_group: main}
    prompt_template: prompts/lost.jinja2
policies: [{name: FlowPolicy}, {name: RulePolicy}, {name: TEDPolicy}]
";
    let endpoints = "
action_endpoint: {url: 'grpc://localhost:5055'}
model_groups:
  - {id: main, models: [{provider: bedrock, model: large}]}
  - {id: unused, models: [{provider: bedrock, model: small}]}
tracker_store: {type: redis}
mcp_server: []
";
    let report = check(&[
        ("data/flows.yml", GREET),
        ("data/nlu.yml", "nlu: [{intent: hi, examples: '- hi'}]\n"),
        ("data/more_nlu.yml", "nlu: [{intent: bye, examples: '- bye'}]\n"),
        ("data/rules.yml", "rules: [{rule: r, steps: []}]\nstories: []\n"),
        ("config.yml", config),
        ("endpoints.yml", endpoints),
        ("credentials.yml", "rest:\nrasa: {url: x}\nslack: {slack_token: xoxb-1}\n"),
    ])
    .await;
    assert_snapshot!(report);
}

#[tokio::test]
async fn mistakes_in_agents_and_servers_are_found() {
    let finder = "
agent: {name: finder, description: Finds parts.}
configuration:
  module: custom.Finder
  limits: {rounds: 0}
  without_model: {tool: find, arguments: {part: slots.part}}
connections:
  mcp_servers: [{name: stok}, {name: stock, include_tools: [a], exclude_tools: [b]}]
contract:
  returns: {price: {type: flaot}}
  outputs:
    - {slot: part, value: '{{ data.part }}'}
    - {slot: part, value: date.part}
";
    let dealer = "
agent: {name: dealer, protocol: A2A, description: Sells.}
configuration: {agent_card: agent_cards/dealer.json}
";
    let endpoints = "
mcp_servers:
  - {name: stock, url: 'localhost:8000', tools: {order: {confirm: utter_sure}}}
  - {name: stock, command: stock}
  - {name: nowhere}
";
    let report = check(&[
        ("flows/main.yml", "slots: {part: {type: text}}\n"),
        ("sub_agents/finder/config.yml", finder),
        ("config/agents/dealer.yml", dealer),
        ("agent_cards/dealer.json", "{\n  \"name\": \"Dealer\",\n}\n"),
        ("config/endpoints.yml", endpoints),
    ])
    .await;
    assert_snapshot!(report);
}

const NEEDS_A_URL: &str = "
mcp_servers:
  - name: stock
    url: ${STOCK_URL}
tracker_store:
  password: ${NEVER_READ}
";

#[tokio::test]
async fn an_unset_variable_warns_in_check_and_stops_run() {
    let project = Baton::project(&[("flows/main.yml", GREET), ("endpoints.yml", NEEDS_A_URL)]);
    let checked = project.output(&["check"]).await;
    assert!(checked.stdout.contains("endpoints.yml:4:10: warning: the variable `STOCK_URL` is not set"));
    assert_eq!(checked.code, Some(0));

    let run = project.output(&["run", "--port", "0"]).await;
    assert!(run.stderr.contains("endpoints.yml:4:10: error: the variable `STOCK_URL` is not set"), "{run:?}");
    assert!(!run.stderr.contains("NEVER_READ"));
    assert_eq!(run.code, Some(1));
}

#[tokio::test]
async fn a_secret_that_is_written_out_is_never_quoted() {
    let endpoints = "mcp_servers:\n  - {name: a, url: 'http://localhost/', token: hunter2, typo: 1}\n";
    let report = check(&[("flows/main.yml", GREET), ("endpoints.yml", endpoints)]).await;
    assert!(report.contains("a secret is written out") && report.contains("unknown key `typo`"));
    assert!(!report.contains("hunter2"), "{report}");
}

#[tokio::test]
async fn a_rasa_version_keeps_its_trailing_zero_and_its_range() {
    let with = async |version| {
        check(&[("flows/main.yml", GREET), ("config.yml", &format!("rasa_version: {version}"))]).await
    };
    assert_eq!(with("3.10").await, "Checked 1 flow: 0 errors, 0 warnings\n");
    assert!(with("3.1").await.contains("write one from 3.7 to 3.16"));
}

#[tokio::test]
async fn a_guessed_key_and_a_missing_question_are_each_named_once() {
    let flows = "
flows:
  a: {description: A., steps: [{collect: size}]}
  b: {description: B., steps: [{collect: size}]}
slots: {size: {type: text, default: small}}
";
    let config = "pipeline: [{name: CompactLLMCommandGenerator, model: small}]";
    let report = check(&[("flows/main.yml", flows), ("config.yml", config)]).await;
    for expected in ["put it under `llm:`", "did you mean `initial_value`?", "1 error, 2 warnings"] {
        assert!(report.contains(expected), "{report}");
    }
}
