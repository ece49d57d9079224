//! Serves a project's `actions_module` with rasa-sdk, in a child process that is kept alive.
//!
//! The child ends itself when its standard input closes. That is the only way in which it is
//! stopped, so it works just the same when baton is killed.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};

use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, ChildStdin, Command};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::output::Output;

const LAUNCHER: &str = include_str!("launcher.py");
/// Actions may import heavy libraries.
const START_TIMEOUT: Duration = Duration::from_secs(120);
/// How long an action waits for a server that is being restarted.
const RESTART_WAIT: Duration = Duration::from_secs(30);
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(
        "`actions_module` needs Python, and `{python}` could not be run: {cause}\n\
         Make a virtual environment at .venv in the project, or serve the actions yourself and pass --actions-url."
    )]
    NoPython { python: String, cause: std::io::Error },
    #[error("`actions_module` needs rasa-sdk. Install it with:\n\n    {python} -m pip install rasa-sdk\n")]
    NoSdk { python: String },
    #[error("the Python actions in `{module}` did not start: {cause}")]
    Failed { module: String, cause: String },
}

pub struct PythonServer {
    /// `None` while it is down.
    port: watch::Receiver<Option<u16>>,
    pub(super) output: Output,
    _supervisor: AbortOnDropHandle<()>,
}

impl PythonServer {
    pub(super) async fn start(root: &Path, module: &str) -> Result<Self, StartError> {
        let root = std::path::absolute(root).unwrap_or_else(|_| root.to_owned());
        let (output, module) = (Output::default(), module.to_owned());
        let launcher = PythonLauncher { python: project_python(&root), root, module, output: output.clone() };
        let running = launcher.spawn().await?;
        let (sender, port) = watch::channel(Some(running.port));
        let supervisor = tokio::spawn(launcher.supervise(running, sender));
        Ok(Self { port, output, _supervisor: AbortOnDropHandle::new(supervisor) })
    }

    /// Waits a while for a server that is down.
    pub(super) async fn url(&self) -> Option<String> {
        let mut port = self.port.clone();
        let port = (*timeout(RESTART_WAIT, port.wait_for(Option::is_some)).await.ok()?.ok()?)?;
        Some(format!("http://127.0.0.1:{port}/webhook"))
    }
}

/// The project's own virtual environment, or else the Python on the path.
fn project_python(root: &Path) -> PathBuf {
    let (inside, on_path) =
        if cfg!(windows) { ("Scripts/python.exe", "python") } else { ("bin/python", "python3") };
    let environments = [".venv", "venv"].map(|name| root.join(name).join(inside));
    environments.into_iter().find(|python| python.is_file()).unwrap_or_else(|| on_path.into())
}

struct PythonLauncher {
    python: PathBuf,
    root: PathBuf,
    module: String,
    output: Output,
}

struct PythonChild {
    child: Child,
    port: u16,
    /// Held apart from `child`, which would close it on being waited for.
    _stdin: Option<ChildStdin>,
}

impl PythonLauncher {
    async fn spawn(&self) -> Result<PythonChild, StartError> {
        let failed =
            |cause: &str| StartError::Failed { module: self.module.clone(), cause: cause.to_owned() };
        let (stderr, relayed) = self.output.relay().map_err(|cause| failed(&cause.to_string()))?;
        let mut child = Command::new(&self.python)
            .args(["-u", "-c", LAUNCHER, &self.module])
            .current_dir(&self.root)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(stderr)
            .spawn()
            .map_err(|cause| StartError::NoPython { python: self.python.display().to_string(), cause })?;
        let mut lines = BufReader::new(child.stdout.take().expect("it is piped")).lines();
        let report =
            timeout(START_TIMEOUT, lines.next_line()).await.map_err(|_| failed("it took too long"))?;
        match report.ok().flatten().as_deref().and_then(|line| line.split_once(' ')) {
            Some(("port", port)) => {
                let port = port.parse().map_err(|_| failed("it named no port"))?;
                Ok(PythonChild { _stdin: child.stdin.take(), child, port })
            }
            Some(("no-sdk", python)) => Err(StartError::NoSdk { python: python.to_owned() }),
            _ => {
                let _ = timeout(RESTART_WAIT, relayed).await;
                Err(failed("see Python's error above"))
            }
        }
    }

    async fn supervise(self, mut running: PythonChild, port: watch::Sender<Option<u16>>) {
        let mut pause = FIRST_PAUSE;
        loop {
            let started = Instant::now();
            let status =
                running.child.wait().await.map_or_else(|error| error.to_string(), |end| end.to_string());
            port.send_replace(None);
            tracing::warn!(%status, "the Python action server stopped; starting it again");
            if started.elapsed() > LONGEST_PAUSE {
                pause = FIRST_PAUSE;
            }
            running = loop {
                sleep(pause).await;
                pause = LONGEST_PAUSE.min(pause * 2);
                match self.spawn().await {
                    Ok(running) => break running,
                    Err(error) => tracing::error!("{error}"),
                }
            };
            port.send_replace(Some(running.port));
            tracing::info!("the Python action server is back");
        }
    }
}
