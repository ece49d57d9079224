//! `baton chat`: one fresh conversation in the terminal, or from a pipe.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use futures::StreamExt;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use serde_json::Value;
use tokio::sync::oneshot;

use crate::app::flags::ProjectFlags;
use crate::app::{self, Config, StartedProject};
use crate::channels::{Inbound, Outbound};
use crate::project::Button;
use crate::runtime::{Runtime, TurnUpdate};
use crate::wire::rasa::as_text;

const SENDER: &str = "terminal";
/// The name that Rasa's shell has in a response's `channel`.
const CHANNEL: &str = "cmdline";
const PROMPT: &str = "you> ";
const BOT: &str = "bot> ";
const REDRAW: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub struct ChatArgs {
    /// The project's directory
    #[arg(default_value = ".")]
    dir: PathBuf,
    #[command(flatten)]
    flags: ProjectFlags,
}

impl ChatArgs {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        // A store of its own, so that it can run beside `baton run`.
        let scratch = tempfile::tempdir().context("cannot make a temporary directory")?;
        let config = Config { state_dir: scratch.path().to_owned(), ..self.flags.config(self.dir) };
        let StartedProject { runtime, models, .. } = app::start(&config, app::load(&config)?.project).await?;
        models.iter().for_each(|line| eprintln!("{line}"));
        let mut chat = TerminalChat { runtime: &runtime, buttons: Vec::new(), has_failed: false };
        tokio::select! {
            ended = chat.converse() => match ended {
                Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error).context("the chat stopped"),
                _ => {}
            },
            _ = tokio::signal::ctrl_c() => return Ok(ExitCode::from(130)),
        }
        runtime.drain().await;
        Ok(if chat.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

struct TerminalChat<'a> {
    runtime: &'a Runtime,
    /// Those of the latest turn, in the order shown.
    buttons: Vec<Button>,
    has_failed: bool,
}

impl TerminalChat<'_> {
    async fn converse(&mut self) -> io::Result<()> {
        let mut editor = None;
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            eprintln!("Type a message, or a button's number. /restart starts over, and Ctrl-D leaves.\n");
            editor = Some(DefaultEditor::new().map_err(io::Error::other)?);
        }
        // As a chat widget does, so that the project can greet.
        self.send("/session_start".to_owned()).await?;
        while let Some(line) = next_line(&mut editor).await? {
            let line = line.trim_start_matches('\u{feff}').trim();
            if line.is_empty() {
                continue;
            }
            if editor.is_none() {
                show(PROMPT, line)?;
            }
            self.send(self.meant_by(line)).await?;
        }
        Ok(())
    }

    /// A number presses a button. With the titles 2, 4 and 6, it is the title that counts.
    fn meant_by(&self, line: &str) -> String {
        let pressed = line.parse::<usize>().ok().and_then(|number| {
            let titled = self.buttons.iter().find(|button| button.title == line);
            titled.or_else(|| self.buttons.get(number.checked_sub(1)?))
        });
        pressed.map_or(line, |button| button.payload.as_ref().unwrap_or(&button.title)).to_owned()
    }

    async fn send(&mut self, text: String) -> io::Result<()> {
        // A pipe cannot take words back.
        let inbound =
            Inbound { wants_deltas: io::stdout().is_terminal(), ..Inbound::trusted(CHANNEL, SENDER, text) };
        let mut updates = Box::pin(inbound.stream(self.runtime));
        let (mut buttons, mut draft) = (Vec::new(), None::<ShownDraft>);
        while let Some(update) = updates.next().await {
            match update {
                Ok(TurnUpdate::Delta(delta)) if delta.dropped => draft = None,
                Ok(TurnUpdate::Delta(delta)) => draft.get_or_insert_with(ShownDraft::new).add(&delta.text),
                Ok(TurnUpdate::Reply(said)) => {
                    draft = None;
                    for part in Outbound::parts_by_paragraph(&said.reply.message) {
                        show_part(part, &mut buttons)?;
                    }
                }
                Ok(TurnUpdate::Progress(text)) => {
                    let report = || eprintln!("     ({})", printable(&text));
                    draft.as_ref().map_or_else(report, |draft| draft.lines.suspend(report));
                }
                Ok(TurnUpdate::Opened(_) | TurnUpdate::Committed { .. } | TurnUpdate::Typing(_)) => {}
                Err(error) => {
                    eprintln!("error: {error}");
                    self.has_failed = true;
                    return Ok(());
                }
            }
        }
        self.buttons = buttons;
        Ok(())
    }
}

/// A reply that is being written. It is wiped from the screen when it is dropped.
struct ShownDraft {
    text: String,
    lines: ProgressBar,
}

impl ShownDraft {
    fn new() -> Self {
        let style = ProgressStyle::with_template("{msg}").expect("the template is valid");
        let lines = ProgressBar::with_draw_target(None, ProgressDrawTarget::stdout());
        let lines = lines.with_style(style);
        lines.enable_steady_tick(REDRAW);
        Self { text: BOT.to_owned(), lines }
    }

    fn add(&mut self, more: &str) {
        self.text.push_str(&indented(more));
        self.lines.set_message(self.text.clone());
    }
}

impl Drop for ShownDraft {
    fn drop(&mut self) {
        self.lines.finish_and_clear();
    }
}

/// Reads on a thread of its own, which Ctrl-C does not have to wait for.
async fn next_line(editor: &mut Option<DefaultEditor>) -> io::Result<Option<String>> {
    let (mut lent, (done, read)) = (editor.take(), oneshot::channel());
    std::thread::spawn(move || {
        let line = match &mut lent {
            None => io::stdin().lines().next().transpose(),
            Some(editor) => match editor.readline(PROMPT) {
                Ok(line) => editor.add_history_entry(&line).map(|_| Some(line)).map_err(io::Error::other),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                Err(error) => Err(io::Error::other(error)),
            },
        };
        let _ = done.send((lent, line));
    });
    let (returned, line) = read.await.map_err(io::Error::other)?;
    *editor = returned;
    line
}

fn show_part(part: Outbound<'_>, buttons: &mut Vec<Button>) -> io::Result<()> {
    let labelled = |label: &str, value: &Value| format!("[{label}] {}", as_text(value.clone()));
    let (text, offered) = match part {
        Outbound::Text(text, offered) | Outbound::Card(_, text, offered) => (text, offered),
        Outbound::Custom(custom) => (labelled("custom", custom), Vec::new()),
        Outbound::Image(image) => (labelled("image", image), Vec::new()),
        Outbound::Attachment(attachment) => (labelled("attachment", attachment), Vec::new()),
    };
    if !text.is_empty() {
        show(BOT, &text)?;
    }
    for button in offered {
        match button.extras.get("url").and_then(Value::as_str).filter(|_| button.payload.is_none()) {
            Some(url) => show("     ", &format!("{}: {url}", button.title))?,
            // With a number, it would take that number away from the question's answers.
            None if button.payload.as_deref().is_some_and(|sent| sent.ends_with("=None)")) => {
                show("     ", &format!("- {}", button.title))?;
            }
            None => {
                show("     ", &format!("{}. {}", buttons.len() + 1, button.title))?;
                buttons.push(button);
            }
        }
    }
    Ok(())
}

fn show(margin: &str, text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{margin}{}", indented(text.trim_end()))
}

fn indented(text: &str) -> String {
    printable(text).replace('\n', "\n     ")
}

/// An agent's text must not drive the terminal.
fn printable(text: &str) -> String {
    text.chars().filter(|c| !c.is_control() || matches!(c, '\n' | '\t')).collect()
}
