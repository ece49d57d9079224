//! Slips that would switch off a safeguard.

use super::check;
use crate::support::Baton;

const FLOWS: &str = "
session_config: {carry_over_slots_to_new_session: false}
flows:
  pay:
    description: Pay someone.
    if: slots.amount is null
    #flow
    steps:
      - collect: amount
        rejections: [{if: slots.amount > 90, utter: utter_no}]
        force_slot_filling: true
      - collect: sure
        ask_before_filling: true
        #collect
        next: [{if: slots.sure, then: send}, {else: END}]
      - id: send
        call: send
        mcp_server: bank
        mapping: {output: [{slot: kind, value: result.kind, required: true}]}
        irreversible: true
        on_unknown: END
        #call
slots:
  amount:
    type: float
    sensitive: true
    min_value: 1
    max_value: 99
    validation: {rejections: [{if: slots.amount = 13, utter: utter_no}]}
    #slot
  sure:
    type: bool
    derived_from: amount
    mappings:
      - type: from_llm
        conditions: [{active_flow: pay}]
        #mapping
  kind: {type: categorical, values: [a, b]}
responses:
  utter_ask_amount: [{text: How much?}]
  utter_ask_sure: [{text: Sure?}]
  utter_no: [{text: Not that., condition: slots.sure}, {text: No.}]
";
const ENDPOINTS: &str = "
mcp_servers:
  - name: bank
    url: http://127.0.0.1:9/mcp
    api_key: ${KEY}
    #server
    tools:
      send:
        confirm: utter_ask_sure
        #tool
";
const AGENT: &str = "
agent:
  name: teller
  description: Helps.
  #heading
#agent
contract: {slots: [kind], returns: {note: text}}
connections:
  mcp_servers: [{name: bank, exclude_tools: [send]}]
";
const CREDENTIALS: &str = "socketio: {jwt_key: '${KEY}'}";

/// The report on the project above, with the first `from` in each file replaced.
async fn check_with(from: &str, to: &str) -> String {
    let texts = [FLOWS, ENDPOINTS, AGENT, CREDENTIALS].map(|text| text.replacen(from, to, 1));
    let paths = ["flows/main.yml", "endpoints.yml", "sub_agents/teller/config.yml", "credentials.yml"];
    check(&Vec::from_iter(paths.into_iter().zip(texts.iter().map(String::as_str)))).await
}

#[tokio::test]
async fn a_near_miss_is_an_error_that_names_both_keys() {
    for (meant, written) in [
        ("sensitive", "sensitve"),
        ("sensitive", "Sensitive"),
        ("sensitive", "is_sensitive"),
        ("ask_before_filling", "ask_before_filing"),
        ("ask_before_filling", "askBeforeFilling"),
        ("force_slot_filling", "force-slot-filling"),
        ("if", "iff"),
        ("if", "when"),
        ("next", "nxet"),
        ("rejections", "rejection"),
        ("validation", "validations"),
        ("min_value", "min"),
        ("max_value", "MAX VALUE"),
        ("values", "value"),
        ("derived_from", "derives_from"),
        ("mappings", "mapping"),
        ("conditions", "condition"),
        ("active_flow", "active_flows"),
        ("condition", "conditions"),
        ("required", "requierd"),
        ("irreversible", "irreversable"),
        ("on_unknown", "on_unkown"),
        ("carry_over_slots_to_new_session", "carryover_slot_to_new_session"),
        ("api_key", "apiKey"),
        ("tools", "tool"),
        ("confirm", "confrim"),
        ("contract", "contracts"),
        ("returns", "return"),
        ("exclude_tools", "excluded_tools"),
        ("jwt_key", "jwt-key"),
    ] {
        let report = check_with(&format!("{meant}:"), &format!("{written}:")).await;
        assert!(report.contains(&format!("error: `{written}` is not `{meant}`")), "{written}:\n{report}");
    }
}

#[tokio::test]
async fn a_safeguard_in_the_wrong_place_is_an_error_that_says_where_it_goes() {
    for (place, line, help) in [
        ("#collect", "sensitive: true", "on the slot"),
        ("#collect", "sensitve: true", "on the slot"),
        ("#collect", "choices: [a, b]", "on the slot"),
        ("#collect", "currency: USD", "on the slot"),
        ("#collect", "irreversible: true", "on the `action` or `call` step"),
        ("#flow", "irreversible: true", "on the `action` or `call` step"),
        ("#call", "confirm: utter_ask_sure", "its server's `tools`"),
        ("#call", "when: slots.sure", "on a branch"),
        ("#slot", "ask_before_filling: true", "on the `collect` step"),
        ("#slot", "rejections: [{if: slots.sure, utter: utter_no}]", "under the slot's `validation`"),
        ("#mapping", "sensitive: true", "on the slot"),
        ("#mapping", "active_flow: pay", "in a mapping's `conditions`"),
        ("#server", "exclude_tools: [send]", "in the agent's file"),
        ("#server", "if: false", "under a tool's name"),
        ("#tool", "irreversible: true", "on the `action` or `call` step"),
        ("#heading", "contract: {slots: []}", "at the top level"),
        ("#agent", "auth: {token: x}", "under `auth` in its `configuration`"),
    ] {
        let report = check_with(place, line).await;
        let error = format!("error: `{}`", line.split(':').next().unwrap());
        assert!(report.contains(&error) && report.contains(help), "{line} at {place}:\n{report}");
    }
}

#[tokio::test]
async fn a_stray_key_that_loses_no_safeguard_is_still_a_warning() {
    for (place, line) in [
        ("#collect", "text: Sure?"),
        ("#collect", "sensitive: false"),
        ("#collect", "descripton: Whether to pay."),
        ("#flow", "id: pay"),
        ("#slot", "value: 5"),
        ("#slot", "rejections: []"),
        ("#call", "mappings: {input: []}"),
        ("#tool", "repeatible: true"),
    ] {
        let report = check_with(place, line).await;
        let warning = format!("warning: unknown key `{}`", line.split(':').next().unwrap());
        assert!(report.contains(&warning) && report.contains(" 0 errors"), "{line} at {place}:\n{report}");
    }
}

#[tokio::test]
async fn the_server_does_not_start_and_names_each_slip() {
    let flows = FLOWS.replace("sensitive", "sensitve").replace("before_filling", "before_filing");
    let project = Baton::project(&[("flows/main.yml", &flows), ("endpoints.yml", ENDPOINTS)]);
    let run = project.env("KEY", "k").output(&["run", "--port", "0"]).await;
    assert_eq!(run.code, Some(1), "{run:?}");
    for slip in ["`sensitve` is not `sensitive`", "`ask_before_filing` is not `ask_before_filling`"] {
        assert!(run.stderr.contains(slip), "{run:?}");
    }
}
