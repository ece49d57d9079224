//! `baton check`: reports every problem in a project.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use super::output::print;
use crate::load::{self, Loaded, RasaVersion};
use crate::simulation::test::counted;

#[derive(clap::Args)]
pub struct CheckArgs {
    /// The project's directory.
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// How to write the report.
    #[arg(long, value_enum, default_value_t = ReportFormat::Text)]
    format: ReportFormat,
    /// The Rasa version whose default patterns to use, from 3.7 to 3.16.
    #[arg(long, env = "BATON_RASA_VERSION", value_name = "X.Y")]
    rasa_version: Option<RasaVersion>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ReportFormat {
    Text,
    Json,
}

impl CheckArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let loaded =
            load::load(&self.dir, &load::Options { rasa_version: self.rasa_version, ..Default::default() });
        print(&report(&loaded, self.format))?;
        Ok(if loaded.project.is_some() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn report(Loaded { project, diagnostics, .. }: &Loaded, format: ReportFormat) -> String {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let warnings = diagnostics.len() - errors;
    if let ReportFormat::Json = format {
        return format!(
            "{:#}\n",
            json!({"errors": errors, "warnings": warnings, "diagnostics": diagnostics})
        );
    }
    let mut text: String = diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n\n")).collect();
    if let Some(project) = project {
        let flows = project.flows.values().filter(|flow| !flow.built_in).count();
        text += &format!("Checked {}: ", counted(flows, "flow"));
    }
    format!("{text}{}, {}\n", counted(errors, "error"), counted(warnings, "warning"))
}
