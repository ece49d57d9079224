//! Plays the conversations in `../cases/`, whose format `../README.md` describes.

mod expectation;
mod format;
mod outside;
mod player;
mod project;
mod report;
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use self::expectation::all;
use self::format::{CaseFile, RuleCase};
use self::player::CasePlayer;

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/tests/cases");

/// `CASE` selects the cases that have it somewhere in `file.yml::name`.
#[test]
fn cases() {
    let filter = std::env::var("CASE").unwrap_or_default();
    match run_folder(Path::new(CASES), &filter) {
        Ok(passed) => println!("{passed} cases passed"),
        Err(failures) => panic!("\n{failures:#}\n"),
    }
}

/// The number of cases that passed, or else every failure. Whatever is in the folder must be a file of cases.
fn run_folder(folder: &Path, filter: &str) -> Result<usize> {
    let mut paths = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    let (mut passed, mut failures) = (0, Vec::new());
    for path in paths {
        let shown = path.strip_prefix(env!("CARGO_MANIFEST_DIR")).unwrap_or(&path).display().to_string();
        let file_name = path.file_name().unwrap_or_default().display();
        let file = match CaseFile::read(&path) {
            Ok(file) => file,
            Err(error) => {
                failures.push(format!("{shown}: {error:#}"));
                continue;
            }
        };
        for (name, case) in
            file.cases.iter().filter(|(name, _)| format!("{file_name}::{name}").contains(filter))
        {
            match run_case(&[&file.every_case, case]) {
                Ok(()) => passed += 1,
                Err(error) => failures.push(format!("{shown}::{name}\n{error:#}")),
            }
        }
    }
    ensure!(failures.is_empty(), "{}\n\n{} failed, {passed} passed", failures.join("\n\n"), failures.len());
    ensure!(passed > 0, "no case has `{filter}` in its file's name or its own");
    Ok(passed)
}

/// Each layer adds to the setup and the steps of those before it.
fn run_case(layers: &[&RuleCase]) -> Result<()> {
    let variants = &layers[layers.len() - 1].variants;
    if !variants.is_empty() {
        return all(variants.iter().map(|(name, variant)| {
            run_case(&[layers, &[variant]].concat()).with_context(|| format!("variant `{name}`"))
        }));
    }
    let steps: Vec<_> = layers.iter().flat_map(|layer| &layer.steps).collect();
    ensure!(steps.iter().any(|step| step.value.expects_something()), "it expects nothing");
    let play = || {
        let mut player = CasePlayer::new(layers)?;
        steps.iter().zip(1usize..).try_for_each(|(step, number)| player.play(step, &number.to_string()))
    };
    catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|_| Err(anyhow!("it panicked, as shown above")))
}
