//! `baton test`: runs conversation tests.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use futures::{StreamExt, stream};

use super::output::say;
use crate::app::flags::ProjectFlags;
use crate::app::{self, Config};
use crate::demo;
use crate::load::Diagnostic;
use crate::simulation::test::{self, Coverage, Mode, Selection, Suite, Tally, Usage, is_project};

#[derive(clap::Args)]
pub struct TestArgs {
    /// The project's directory
    #[arg(default_value = ".")]
    dir: String,
    /// Test files, directories of them, or FILE::CASE [default: tests/, e2e_tests/ and e2e/]
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// Run only the cases with this in their name
    #[arg(short = 'k', long, value_name = "TEXT")]
    filter: Option<String>,
    /// Run live, and save the calls of each case that passes beside its file
    #[arg(long, conflicts_with = "live")]
    record: bool,
    /// Ignore the recordings, and report the pass rate, model calls, tokens and latency
    #[arg(long)]
    live: bool,
    /// List the steps and branches that no test reached, and misplaced examples
    #[arg(long)]
    coverage: bool,
    /// Write the results to this file too, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// How many cases to run at a time
    #[arg(short, long, value_name = "N", default_value = "8")]
    jobs: NonZeroUsize,
    /// Start Ace's back ends for this run, as `baton demo` does
    #[arg(long)]
    demo: bool,
    #[command(flatten)]
    flags: ProjectFlags,
}

impl TestArgs {
    pub async fn run(mut self) -> anyhow::Result<ExitCode> {
        // As in `baton test tests/pay.yml`.
        if !is_project(Path::new(&self.dir)) && is_project(Path::new(".")) {
            self.paths.insert(0, std::mem::replace(&mut self.dir, ".".into()));
        }
        let root = Path::new(&self.dir);
        let mode = match (self.record, self.live) {
            (true, _) => Mode::Record,
            (_, true) => Mode::Live,
            _ => Mode::Replay,
        };
        let state =
            self.demo.then(tempfile::tempdir).transpose().context("cannot make a temporary directory")?;
        let variables = match &state {
            Some(state) => {
                demo::start_back_ends(state.path()).await.context("cannot start Ace's back ends")?
            }
            None => Vec::new(),
        };
        let config = Config { variables, ..self.flags.config(root.to_owned()) };
        let (project, clients) = app::load_for_tests(config, mode)?;
        let suite = Suite::find(root, &project, &Selection { paths: self.paths, filter: self.filter }, mode);
        suite.diagnostics.iter().for_each(|diagnostic| say(format!("{diagnostic}\n")));

        let runs = stream::iter(suite.selected()).map(|case| test::run_case(&project, &clients, case, mode));
        let shown = runs.buffered(self.jobs.get()).inspect(|played| say(test::describe(&project, played)));
        let results: Vec<_> = shown.collect().await;

        say("");
        for file in &suite.files {
            if let Some(path) = test::keep_recordings(root, file, &results)? {
                say(format!("Recorded {path}"));
            }
        }
        test::describe_strays(&clients.strays(self.coverage).await).into_iter().for_each(say);
        clients.describe().into_iter().for_each(say);
        let tally = Tally::of(&results);
        let ran = tally.passed + tally.failed;
        if mode == Mode::Live && ran > 0 {
            say(format!("Pass rate: {:.1}% of {ran}", 100.0 * tally.passed as f64 / ran as f64));
            say(Usage::of(&results));
        }
        if self.coverage {
            say(Coverage::of(&project, &results));
        }
        say(&tally);
        if let Some(path) = &self.junit {
            let xml = test::junit(&project, &results, &suite.diagnostics)?;
            std::fs::create_dir_all(path.parent().unwrap_or(Path::new("")))
                .and_then(|()| std::fs::write(path, xml))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }

        anyhow::ensure!(
            !suite.diagnostics.iter().any(Diagnostic::is_error),
            "some tests did not run, because of the errors above"
        );
        anyhow::ensure!(
            !results.is_empty(),
            "no test case was found; they go under `test_cases:` in YAML files in tests/, and must match any filter"
        );
        anyhow::ensure!(ran > 0, "nothing was checked, since every assertion needs a model");
        Ok(if tally.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
