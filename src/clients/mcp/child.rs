//! Starts a stdio server, with no more of our environment than it needs to start.

use std::path::Path;
use std::process::Stdio;

use indexmap::IndexMap;
use rmcp::transport::TokioChildProcess;
use rmcp::transport::child_process::process_wrap::tokio::CommandWrap;
use tokio::io::AsyncReadExt;
use tokio::process::{ChildStderr, Command};
use tokio::task::JoinHandle;

use super::error::McpError;
use super::relay::JsonRelay;
use super::reply::MESSAGE_BYTES;
use crate::net::reply_limit;
use crate::project::Secret;

/// Windows cannot open a socket without `SystemRoot`.
const INHERITED: &[&str] = if cfg!(windows) { &["PATH", "SystemRoot"] } else { &["PATH"] };
const STDERR_TAIL_BYTES: usize = 1024;

/// The process, and the end of what it wrote to stderr, which is ready once it has exited.
pub fn start(
    command: &str,
    args: &[String],
    env: &IndexMap<String, Secret>,
    root: &Path,
) -> Result<(TokioChildProcess, JoinHandle<String>), McpError> {
    let cannot_start = |error| McpError::not_sent(format!("cannot start `{command}`: {error}"));
    // Platforms differ on whether a relative program is found before the directory changes or after.
    let is_path = command.contains(std::path::is_separator);
    let program =
        if is_path { std::path::absolute(root.join(command)).map_err(cannot_start)? } else { command.into() };
    let mut process = Command::new(program);
    process
        .args(args)
        .current_dir(root)
        .kill_on_drop(true)
        .env_clear()
        .envs(INHERITED.iter().filter_map(|name| Some((name, std::env::var_os(name)?))))
        .envs(env.iter().map(|(name, value)| (name, value.reveal())));
    let (mut process, longest_line) = (CommandWrap::from(process), reply_limit(MESSAGE_BYTES));
    process.wrap(JsonRelay { longest_line });
    let builder = TokioChildProcess::builder(process).stderr(Stdio::piped()).max_line_length(longest_line);
    let (child, stderr) = builder.spawn().map_err(cannot_start)?;
    Ok((child, tokio::spawn(drain(stderr.expect("it is piped")))))
}

/// A child blocks on a pipe that nobody reads. What it writes may hold what users said, so it is
/// logged only at debug level.
async fn drain(mut stderr: ChildStderr) -> String {
    let (mut tail, mut chunk) = (Vec::new(), vec![0; 8192]);
    while let Ok(read @ 1..) = stderr.read(&mut chunk).await {
        tracing::debug!("an MCP server wrote: {}", String::from_utf8_lossy(&chunk[..read]).trim_end());
        tail.extend_from_slice(&chunk[..read]);
        tail.drain(..tail.len().saturating_sub(STDERR_TAIL_BYTES));
    }
    String::from_utf8_lossy(&tail).trim().to_owned()
}
