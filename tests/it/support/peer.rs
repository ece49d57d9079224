//! Runs someone else's server as a child process.

use std::process::{Child, Command, Stdio};

use tempfile::NamedTempFile;

use super::eventually;

/// It is killed when dropped, and its output is shown if the test failed.
pub struct Peer {
    pub url: String,
    child: Child,
    log: NamedTempFile,
}

impl Peer {
    /// Starts a program that prints `Listening on URL` once it accepts connections.
    pub async fn start(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        command.stdin(Stdio::null()).stdout(log.as_file().try_clone().unwrap());
        let child = command.stderr(log.as_file().try_clone().unwrap()).spawn().unwrap();
        let mut peer = Self { url: String::new(), child, log };
        peer.url = eventually("the peer to listen", async || {
            assert!(peer.child.try_wait().unwrap().is_none(), "the peer did not start");
            Some(peer.log().split_once("Listening on ")?.1.split_once('\n')?.0.trim().to_owned())
        })
        .await;
        peer
    }

    /// Everything written to stdout and stderr.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.log.path()).unwrap()).into_owned()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if std::thread::panicking() {
            eprintln!("the peer's output:\n{}", self.log());
        }
    }
}
