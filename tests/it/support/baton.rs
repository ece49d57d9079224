//! Runs the real binary in a temporary directory, and talks to it over HTTP.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;

use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use tempfile::{NamedTempFile, TempDir};
use tokio::task::JoinHandle;

use super::eventually;

pub const WEBHOOK: &str = "/webhooks/rest/webhook";

/// The binary under test: the one that `BATON_TEST_BINARY` names, or else this checkout's.
pub fn binary() -> PathBuf {
    let Some(path) = std::env::var_os("BATON_TEST_BINARY") else { return env!("CARGO_BIN_EXE_baton").into() };
    // Each test runs it in a directory of its own, where a relative path would lead elsewhere.
    std::fs::canonicalize(&path)
        .unwrap_or_else(|error| panic!("BATON_TEST_BINARY={}: {error}", path.display()))
}

/// A working directory, and how to start baton in it. Clones share the directory.
#[derive(Clone)]
pub struct Setup {
    dir: Arc<TempDir>,
    subcommand: &'static str,
    args: Vec<String>,
    env: Vec<(String, String)>,
    /// The soft limit that baton inherits.
    pub open_files: Option<u32>,
}

/// What a command that ran to its end left behind.
#[derive(Debug)]
pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Setup {
    fn new(subcommand: &'static str) -> Self {
        let setup = Self {
            dir: Arc::new(TempDir::new().unwrap()),
            subcommand,
            args: Vec::new(),
            env: Vec::new(),
            open_files: None,
        };
        setup.env("BATON_NO_EMBEDDINGS", "true").env("BATON_ENABLE_API", "true")
    }

    pub fn dir(&self) -> &Path {
        self.dir.path()
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.dir().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    /// Adds arguments for [`Self::start`].
    pub fn args(mut self, args: &[&str]) -> Self {
        self.args.extend(args.iter().map(|arg| (*arg).to_owned()));
        self
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.env.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Without `--enable-api`, by which other tests read what they have stored.
    pub fn closed(mut self) -> Self {
        self.env.retain(|(name, _)| name != "BATON_ENABLE_API");
        self
    }

    pub fn with_embeddings(mut self) -> Self {
        self.env.retain(|(name, _)| name != "BATON_NO_EMBEDDINGS");
        self
    }

    /// The binary with exactly these arguments, in the directory, with a scrubbed environment.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(binary());
        if let Some(most) = self.open_files {
            command = Command::new("sh");
            command.args(["-c", &format!(r#"ulimit -Sn {most} && exec "$0" "$@""#)]).arg(binary());
        }
        command.args(args).current_dir(self.dir()).stdin(Stdio::null()).env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap_or_default()).env("HOME", self.dir());
        command.env("NO_COLOR", "1").envs(self.env.iter().cloned());
        command
    }

    /// Runs a command that ends by itself, such as `check`.
    pub async fn output(&self, args: &[&str]) -> Finished {
        let output = tokio::process::Command::from(self.command(args)).kill_on_drop(true).output();
        let output = tokio::time::timeout(super::TIMEOUT, output).await.expect("baton did not exit").unwrap();
        Finished {
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    /// Starts the server on a free port, and waits until it listens.
    pub async fn start(self) -> Baton {
        self.start_on("0").await
    }

    pub async fn start_on(self, port: &str) -> Baton {
        let log = NamedTempFile::new().unwrap();
        let mut command = self.command(&[self.subcommand, "--port", port]);
        command.args(&self.args).stdout(log.as_file().try_clone().unwrap());
        let child = command.stderr(log.as_file().try_clone().unwrap()).spawn().unwrap();
        let client = reqwest::Client::builder().no_proxy().timeout(super::TIMEOUT).build().unwrap();
        let mut baton = Baton { url: String::new(), setup: self, child, log, client };
        let port = eventually("baton to listen", async || {
            let (exit, log) = (baton.child.try_wait().unwrap(), baton.log());
            assert!(exit.is_none(), "baton did not start:\n{log}");
            let (address, _) = log.split_once("Listening on http://")?.1.split_once(['\n', '"'])?;
            Some(address.rsplit_once(':')?.1.trim().to_owned())
        })
        .await;
        baton.url = format!("http://127.0.0.1:{port}");
        baton
    }
}

/// A running server. It is killed when dropped, and its log is shown if the test failed.
pub struct Baton {
    /// Such as `http://127.0.0.1:41234`. It changes on a restart.
    pub url: String,
    pub setup: Setup,
    child: Child,
    log: NamedTempFile,
    client: reqwest::Client,
}

impl Baton {
    /// `baton run` on a project made of these files.
    pub fn project(files: &[(&str, &str)]) -> Setup {
        let setup = Setup::new("run");
        files.iter().for_each(|(path, text)| setup.write(path, text));
        setup
    }

    /// `baton demo` in an empty directory.
    pub fn demo() -> Setup {
        Setup::new("demo")
    }

    /// Everything written to stdout and stderr since the latest start.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.log.path()).unwrap()).into_owned()
    }

    /// Waits for the text, since no turn waits for its lines to be written. Gives the log.
    pub async fn logs(&self, text: &str) -> String {
        eventually(text, async || Some(self.log()).filter(|log| log.contains(text))).await
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, format!("{}{path}", self.url))
    }

    pub fn get(&self, path: &str) -> RequestBuilder {
        self.request(Method::GET, path)
    }

    pub fn post(&self, path: &str, body: &Value) -> RequestBuilder {
        self.request(Method::POST, path).json(body)
    }

    /// Posts a body to the REST channel, and returns the items of its answer.
    pub async fn send(&self, body: Value) -> Vec<Value> {
        serde_json::from_value(json_of(self.post(WEBHOOK, &body)).await).unwrap()
    }

    /// Sends a message, and returns the text of each reply that has one.
    pub async fn say(&self, sender: &str, message: &str) -> Vec<String> {
        texts(&self.send(json!({"sender": sender, "message": message})).await)
    }

    /// Like [`Self::say`], in a task of its own. It gives an error if the server goes away or refuses.
    pub fn say_in_background(&self, sender: &str, message: &str) -> JoinHandle<reqwest::Result<Vec<String>>> {
        let request = self.post(WEBHOOK, &json!({"sender": sender, "message": message}));
        tokio::spawn(
            async move { Ok(texts(&request.send().await?.error_for_status()?.json::<Vec<_>>().await?)) },
        )
    }

    /// Waits until `/metrics` has exactly this line.
    pub async fn wait_for_metric(&self, line: &str) {
        eventually(line, async || {
            let metrics = self.get("/metrics").send().await.unwrap().text().await.unwrap();
            metrics.lines().any(|shown| shown == line).then_some(())
        })
        .await;
    }

    /// The tracker, with every event.
    pub async fn tracker(&self, sender: &str) -> Value {
        json_of(self.get(&format!("/conversations/{sender}/tracker?include_events=ALL"))).await
    }

    pub async fn slot(&self, sender: &str, name: &str) -> Value {
        self.tracker(sender).await["slots"][name].take()
    }

    /// The tracker's events of one kind, such as `bot` or `flow_started`.
    pub async fn events(&self, sender: &str, kind: &str) -> Vec<Value> {
        let tracker = self.tracker(sender).await;
        tracker["events"].as_array().unwrap().iter().filter(|event| event["event"] == kind).cloned().collect()
    }

    /// The text of every stored reply.
    pub async fn messages(&self, sender: &str) -> Vec<String> {
        let page = json_of(self.get(&format!("/conversations/{sender}/messages"))).await;
        texts(page["messages"].as_array().unwrap())
    }

    /// Like `kill -9`.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    /// Sends a signal, such as `TERM` or `STOP`.
    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    pub async fn exited(&mut self) -> ExitStatus {
        eventually("baton to exit", async || self.child.try_wait().unwrap()).await
    }

    /// Kills the server if it still runs, and starts it again on the same files and another port.
    pub async fn restart(&mut self) {
        self.kill();
        *self = self.setup.clone().start().await;
    }
}

impl Drop for Baton {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if std::thread::panicking() {
            eprintln!("baton's log:\n{}", self.log());
        }
    }
}

/// Sends a request that must succeed, and returns its JSON.
pub async fn json_of(request: RequestBuilder) -> Value {
    let response = request.send().await.unwrap();
    let (status, body) = (response.status(), response.text().await.unwrap());
    assert!(status.is_success(), "{status}: {body}");
    serde_json::from_str(&body).unwrap()
}

pub fn texts(items: &[Value]) -> Vec<String> {
    items.iter().filter_map(|item| item["text"].as_str().map(str::to_owned)).collect()
}
