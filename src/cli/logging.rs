//! Logs go to standard error, as text or as one JSON object a line.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Context;
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder};
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, Layer, Registry};

/// rmcp logs session ids, URLs and servers' own text.
const DEFAULT_FILTER: &str = "warn,baton=info,rmcp=off,sqlx=error";
const WAITING_LINES: usize = 8192;

static FORMAT: OnceLock<LogFormat> = OnceLock::new();

#[derive(clap::Args)]
#[command(next_help_heading = "Logs")]
pub struct LogArgs {
    /// What to log, on top of the default: a filter such as baton=debug
    #[arg(long, env = "BATON_LOG", global = true, value_name = "FILTER")]
    log: Option<String>,
    /// How to write logs
    #[arg(long, env = "BATON_LOG_FORMAT", global = true, value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

impl LogArgs {
    /// Lines are written and spans are exported for as long as the result is kept.
    pub fn install(&self) -> anyhow::Result<impl Sized + use<>> {
        let filter = format!("{DEFAULT_FILTER},{}", self.log.as_deref().unwrap_or_default());
        let filter = EnvFilter::builder().parse(filter).context("--log is not a valid filter")?;
        // A reader that stalls costs lines, and holds up no turn.
        let (writer, flushing) =
            NonBlockingBuilder::default().buffered_lines_limit(WAITING_LINES).finish(io::stderr());
        tokio::spawn(report_lost_lines(writer.error_counter()));
        let lines = tracing_subscriber::fmt::layer().with_writer(writer).with_target(false);
        let lines = match FORMAT.get_or_init(|| self.log_format) {
            LogFormat::Text if io::stderr().is_terminal() => lines.boxed(),
            LogFormat::Text => lines.with_ansi(false).boxed(),
            LogFormat::Json => lines.json().flatten_event(true).with_current_span(false).boxed(),
        };
        let (exporter, spans) = exporter().context("cannot export traces")?;
        let layers = Vec::from_iter(spans.into_iter().chain([lines.with_filter(filter).boxed()]));
        tracing_subscriber::registry().with(layers).try_init()?;
        Ok((exporter, flushing))
    }
}

async fn report_lost_lines(counter: ErrorCounter) {
    let mut reported = 0;
    loop {
        tokio::time::sleep(Duration::from_secs(5)).await;
        let lost = counter.dropped_lines();
        if lost > std::mem::replace(&mut reported, lost) {
            // While nobody reads, this line is lost too, and so it is tried again.
            tracing::warn!("{lost} log lines have been lost so far, because nothing was reading them");
        }
    }
}

type Spans = Box<dyn Layer<Registry> + Send + Sync>;

#[cfg(feature = "otlp")]
fn exporter() -> anyhow::Result<(impl Sized, Option<Spans>)> {
    let exporter = super::otlp::Exporter::from_environment()?;
    let layer = exporter.as_ref().map(|exporter| exporter.layer().boxed());
    Ok((exporter, layer))
}

#[cfg(not(feature = "otlp"))]
fn exporter() -> anyhow::Result<(impl Sized, Option<Spans>)> {
    Ok(((), None))
}

/// A line for whoever started the server: plain on standard output, unless logs are JSON.
pub fn announce(line: &str) {
    if FORMAT.get() == Some(&LogFormat::Json) {
        // Logs are collected, and read by more people than operators.
        tracing::info!("{}", line.split("?token=").next().unwrap_or_default());
    } else {
        super::output::say(line);
    }
}
