//! Other people's software, which .ci/suites/interop.sh installs.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::peer::Peer;

pub const NODE_MODULES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/node_modules");

pub fn python(environment: &str) -> Command {
    Command::new(installed(environment).join("bin/python"))
}

pub fn installed(variable: &str) -> PathBuf {
    let path = std::env::var_os(variable);
    path.unwrap_or_else(|| panic!("{variable} is not set: run .ci/suites/interop.sh")).into()
}

pub fn peer_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/support/peers").join(name)
}

/// The standard output of a command that must succeed.
pub async fn output_of(command: Command) -> String {
    let output = tokio::process::Command::from(command).kill_on_drop(true).output();
    let output = tokio::time::timeout(super::TIMEOUT, output).await.unwrap().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(output.status.success(), "{stdout}{stderr}");
    stdout
}

pub const SDK_0_3: &str = "BATON_TEST_A2A_0_3";
pub const SDK_1: &str = "BATON_TEST_A2A_1";

pub async fn dealer(sdk: &str, mode: &str) -> Peer {
    Peer::start(python(sdk).arg(peer_file("a2a_dealer.py")).arg(mode)).await
}

/// Runs one of the MCP project's npm packages, with its servers kept to loopback.
pub fn node(package: &str) -> Command {
    let mut command = Command::new(installed("BATON_TEST_NODE"));
    command.arg("--require").arg(peer_file("loopback.cjs"));
    command.arg(format!("{NODE_MODULES}/@modelcontextprotocol/{package}/dist/index.js"));
    command
}
