//! `baton test`.

mod assertions;
mod recordings;

use crate::support::Baton;
use crate::support::baton::{Finished, Setup};

const REPAIRS: &str = include_str!("repairs.yml");

fn project(tests: &str) -> Setup {
    Baton::project(&[("flows/repairs.yml", REPAIRS), ("tests/cases.yml", tests)])
}

/// Runs `baton test`, which must end with that code and print each of those texts.
async fn run(setup: &Setup, args: &[&str], code: i32, printed: &[&str]) -> Finished {
    let run = setup.output(&[&["test"], args].concat()).await;
    let output = format!("{}{}", run.stdout, run.stderr);
    assert_eq!(run.code, Some(code), "{output}");
    printed.iter().for_each(|text| assert!(output.contains(text), "no {text:?} in:\n{output}"));
    run
}

#[tokio::test]
async fn aces_tests_pass_from_their_recordings_and_reach_every_step_and_branch() {
    let ace = env!("CARGO_MANIFEST_DIR");
    let replayed = run(&Baton::project(&[]), &[ace, "--coverage"], 0, &[" 0 live)", "Coverage: "]).await;
    assert!(
        !replayed.stdout.contains("not reached") && !replayed.stdout.contains("no longer made"),
        "{replayed:?}"
    );
}
