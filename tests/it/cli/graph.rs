//! `baton graph`.

use insta::assert_snapshot;

use crate::support::Baton;

const FLOWS: &str = "
flows:
  pay:
    description: Pays.
    inputs: [payee, day]
    waits_for: [end]
    steps:
      - {id: ask, collect: amount, ask_before_filling: true}
      - noop: true
        next:
          - {if: slots.amount > 100, then: [{set_slots: [{amount: null}], next: ask}]}
          - else: send
      - id: send
        call: transfer
        mcp_server: bank
        on_error: [{link: pattern_human_handoff}]
        on_unknown: END
        irreversible: true
      - {call: end, undo: end}
  end:
    description: Thanks the user.
    steps: [{action: utter_thanks}]
slots: {amount: {type: float}, payee: {type: text}, day: {type: date}}
responses: {utter_ask_amount: [{text: How much?}], utter_thanks: [{text: Thanks.}]}
";
const ENDPOINTS: &str = "mcp_servers:\n  - name: bank\n    url: http://127.0.0.1:1/\n";

#[tokio::test]
async fn every_step_and_jump_is_drawn() {
    let project = Baton::project(&[("flows/pay.yml", FLOWS), ("endpoints.yml", ENDPOINTS)]);
    assert_snapshot!(project.output(&["graph"]).await.stdout);
}

#[tokio::test]
async fn flows_are_chosen_by_id() {
    let project = Baton::project(&[("flows/pay.yml", FLOWS), ("endpoints.yml", ENDPOINTS)]);
    let chart = project.output(&["graph", ".", "end"]).await.stdout;
    assert!(chart.contains("utter_thanks") && !chart.contains("amount"), "{chart}");
    assert_eq!(project.output(&["graph", "end"]).await.stdout, chart);
    assert!(project.output(&["graph", "pattern_cancel_flow"]).await.stdout.contains("action_cancel_flow"));

    let finished = project.output(&["graph", "pya"]).await;
    assert_eq!((finished.code, finished.stdout.as_str()), (Some(1), ""));
    assert!(finished.stderr.contains("no flow `pya`; the closest is `pay`"), "{finished:?}");
}

#[tokio::test]
async fn a_broken_project_gives_its_errors_and_no_chart() {
    let finished = Baton::project(&[("flows/pay.yml", FLOWS)]).output(&["graph"]).await;
    assert_eq!((finished.code, finished.stdout.as_str()), (Some(1), ""));
    assert!(finished.stderr.contains("unknown MCP server `bank`"), "{finished:?}");
}

#[tokio::test]
async fn a_projects_text_stays_text() {
    let flows = r#"
flows:
  f:
    description: F.
    steps:
      - noop: true
        next:
          - {if: "slots.a = '\"|<b>&amp; `*_x_*` #35; %%\n direction LR 東京'", then: END}
          - else: END
slots: {a: {type: text}}
"#;
    let chart = Baton::project(&[("flows/f.yml", flows)]).output(&["graph"]).await.stdout;
    let label = "(1) if slots.a = '#34;#124;#60;b>#38;amp#59; #96;#42;#95;x#95;#42;#96; #35;35#59; #37;#37;  \
        direction#32;LR 東京'";
    assert!(chart.contains(&format!("f0_0 -->|\"{label}\"| f0_2\n")), "{chart}");
}
