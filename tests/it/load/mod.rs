//! `baton check` on small projects, each with its own kind of mistake.

mod calls;
mod files;
mod flows;
mod safeguards;
mod settings;
mod translations;

use serde_json::{Value, json};

use crate::support::Baton;

const GREET: &str = "
flows:
  greet:
    description: Says hello.
    steps:
      - action: utter_hello
responses:
  utter_hello: [{text: Hello}]
";

/// The report, after asserting that the exit code agrees with it.
async fn check(files: &[(&str, &str)]) -> String {
    let finished = Baton::project(files).output(&["check"]).await;
    assert_eq!(finished.code, Some(i32::from(finished.stdout.contains(": error: "))), "{finished:?}");
    finished.stdout
}

async fn check_flows(text: &str) -> String {
    check(&[("flows/main.yml", text)]).await
}

#[tokio::test]
async fn a_sound_project_gets_one_line() {
    assert_eq!(check_flows(GREET).await, "Checked 1 flow: 0 errors, 0 warnings\n");
}

#[tokio::test]
async fn the_report_comes_as_json_too() {
    let project =
        Baton::project(&[("flows/main.yml", &GREET.replace("action: utter_hello", "action: utter_helo"))]);
    let finished = project.output(&["check", "--format", "json"]).await;
    let problem = json!({
        "file": "flows/main.yml", "line": 6, "column": 17, "severity": "error",
        "message": "unknown response `utter_helo`", "help": "did you mean `utter_hello`?",
        "source": "      - action: utter_helo",
    });
    let report: Value = serde_json::from_str(&finished.stdout).unwrap();
    assert_eq!(report, json!({"errors": 1, "warnings": 0, "diagnostics": [problem]}));
    assert_eq!(finished.code, Some(1));
}

#[tokio::test]
async fn a_directory_without_a_project_is_an_error() {
    assert!(check(&[("notes.yml", GREET)]).await.contains("there is no project here"));
}

/// Built-in files are never reported on, so a mistake in one shows only when it is a project's own.
#[tokio::test]
async fn the_built_in_patterns_have_no_mistakes() {
    let directory = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/load/builtin");
    for entry in std::fs::read_dir(directory).unwrap() {
        let path = entry.unwrap().path();
        let project = Baton::project(&[("flows/patterns.yml", &std::fs::read_to_string(&path).unwrap())]);
        let report = project.output(&["check", "--rasa-version", "3.16"]).await.stdout;
        assert!(report.ends_with("0 errors, 0 warnings\n"), "{}:\n{report}", path.display());
    }
}

#[tokio::test]
async fn a_chain_of_five_thousand_calls_loads() {
    let flow = |n: usize| format!("  f{n}: {{description: Flow {n}., steps: [{{call: f{}}}]}}\n", n + 1);
    let last = "  f5000: {description: Last., steps: [{action: utter_cannot_handle}]}\n";
    let text = format!("flows:\n{}{last}", (1..5000).map(flow).collect::<String>());
    assert_eq!(check_flows(&text).await, "Checked 5000 flows: 0 errors, 0 warnings\n");
}

#[tokio::test]
async fn the_flow_reference_opens_with_a_sound_project() {
    let (_, from_example) = include_str!("../../../docs/flows.md").split_once("```yaml").unwrap();
    let (example, _) = from_example.split_once("```").unwrap();
    assert_eq!(check_flows(example).await, "Checked 1 flow: 0 errors, 0 warnings\n");
}
