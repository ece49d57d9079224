//! `baton test`.

mod assertions;
mod recordings;
mod routing;
mod stand_ins;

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
