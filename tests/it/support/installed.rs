//! baton against other people's software, which .ci/suites/interop.sh installs.

mod a2a;
mod bridge;
mod mcp;
mod rasa_sdk;
mod socketio;
mod tutorial;

use std::path::{Path, PathBuf};
use std::process::Command;

const NODE_MODULES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/node_modules");

fn python(environment: &str) -> Command {
    Command::new(installed(environment).join("bin/python"))
}

fn installed(variable: &str) -> PathBuf {
    let path = std::env::var_os(variable);
    path.unwrap_or_else(|| panic!("{variable} is not set: run .ci/suites/interop.sh")).into()
}

fn peer_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/interop/peers").join(name)
}

/// The standard output of a command that must succeed.
async fn output_of(command: Command) -> String {
    let output = tokio::process::Command::from(command).kill_on_drop(true).output();
    let output = tokio::time::timeout(crate::support::PATIENCE, output).await.unwrap().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(output.status.success(), "{stdout}{stderr}");
    stdout
}
