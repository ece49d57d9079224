//! Writes to standard output.

use std::io::{self, Write};
use std::process::ExitCode;

/// A command's whole output. A reader that stops early, as `head` does, is no failure.
pub fn print(text: &str) -> anyhow::Result<ExitCode> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(ExitCode::SUCCESS),
    }
}

/// One line of many. A closed pipe is no reason to stop serving, and changes no test's verdict.
pub fn say(line: impl std::fmt::Display) {
    let _ = writeln!(io::stdout(), "{line}");
}
