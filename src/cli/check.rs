//! `baton check`: reports every problem in a project.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use crate::load::{self, Loaded, RasaVersion};

#[derive(clap::Args)]
pub struct CheckArgs {
    /// The project's directory.
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// How to write the report.
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// The Rasa version whose default patterns to use, from 3.7 to 3.16.
    #[arg(long, env = "BATON_RASA_VERSION", value_name = "X.Y")]
    rasa_version: Option<RasaVersion>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl CheckArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let loaded =
            load::load(&self.dir, &load::Options { rasa_version: self.rasa_version, ..Default::default() });
        // A reader that stops early, as `head` does, changes nothing about the verdict.
        match write_report(&mut io::BufWriter::new(io::stdout().lock()), &loaded, self.format) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(if loaded.project.is_some() { ExitCode::SUCCESS } else { ExitCode::FAILURE }),
        }
    }
}

fn write_report(out: &mut impl Write, loaded: &Loaded, format: Format) -> io::Result<()> {
    let errors = loaded.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let warnings = loaded.diagnostics.len() - errors;
    match format {
        Format::Json => {
            writeln!(
                out,
                "{:#}",
                json!({"errors": errors, "warnings": warnings, "diagnostics": loaded.diagnostics})
            )?;
        }
        Format::Text => {
            loaded.diagnostics.iter().try_for_each(|diagnostic| writeln!(out, "{diagnostic}\n"))?;
            if let Some(project) = &loaded.project {
                let flows = project.flows.values().filter(|flow| !flow.built_in).count();
                write!(out, "Checked {}: ", counted(flows, "flow"))?;
            }
            writeln!(out, "{}, {}", counted(errors, "error"), counted(warnings, "warning"))?;
        }
    }
    out.flush()
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
