//! Mends a child's JSON on its way to rmcp, which reads only standard JSON, and only from a pipe.

use std::io;
#[cfg(unix)]
use std::os::fd::OwnedFd as PipeEnd;
#[cfg(windows)]
use std::os::windows::io::OwnedHandle as PipeEnd;

use rmcp::transport::child_process::process_wrap::tokio::{CommandWrap, CommandWrapper};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};

use crate::project::json;

/// Puts a pipe of our own in place of the child's standard output.
#[derive(Debug)]
pub struct JsonRelay {
    pub longest_line: usize,
}

impl CommandWrapper for JsonRelay {
    fn post_spawn(&mut self, _: &mut Command, child: &mut Child, _: &CommandWrap) -> io::Result<()> {
        let (reader, writer) = io::pipe()?;
        let writer = ChildStdin::from_std(PipeEnd::from(writer).into())?;
        if let Some(output) = child.stdout.replace(ChildStdout::from_std(PipeEnd::from(reader).into())?) {
            tokio::spawn(relay(output, writer, self.longest_line));
        }
        Ok(())
    }
}

/// Ends when either side closes, and then closes the other. A line that is too long goes through in
/// pieces, for rmcp to refuse.
async fn relay(from: ChildStdout, mut to: ChildStdin, longest_line: usize) -> io::Result<()> {
    let mut from = BufReader::new(from);
    loop {
        let mut line = Vec::new();
        if (&mut from).take(longest_line as u64).read_until(b'\n', &mut line).await? == 0 {
            return Ok(());
        }
        let mended = str::from_utf8(&line).map(json::mended);
        to.write_all(mended.as_deref().map_or(&line, str::as_bytes)).await?;
    }
}
