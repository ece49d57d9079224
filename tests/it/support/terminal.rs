//! Runs `baton chat` on a pipe.

use std::process::Stdio;

use tokio::io::AsyncWriteExt;

use super::TIMEOUT;
use super::baton::Setup;

/// The exit code, standard output and standard error.
pub async fn chat(setup: &Setup, flags: &[&str], input: &[u8]) -> (Option<i32>, String, String) {
    let mut command = tokio::process::Command::from(setup.command(&[&["chat"], flags].concat()));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).await.unwrap();
    let output = tokio::time::timeout(TIMEOUT, child.wait_with_output()).await.unwrap().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}
