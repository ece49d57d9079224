//! Conversation tests in Rasa's end-to-end format, and the recordings that let them run offline.
//!
//! A case drives the engine directly, with no store. Whatever the engine wants from outside comes
//! from the case itself, from its recording, or else from the project's real clients.

mod assertion;
mod call;
mod candidates;
mod case;
mod coverage;
mod discovery;
mod forgotten;
mod judge;
mod live;
mod play;
mod played;
mod private;
mod read;
mod recording;
mod replay;
mod report;
mod rereading;
mod save;
mod secrets;
mod stand_ins;
#[cfg(test)]
mod tests;
mod usage;
mod yaml_text;

use std::path::Path;

use anyhow::Context;

pub use case::{Case, TestFile};
pub use coverage::Coverage;
pub use discovery::{Selection, Suite, is_project};
pub use live::LiveClients;
pub use played::{Played, Verdict};
pub use report::{Tally, counted, describe, describe_strays, junit};
pub use save::save_as_test;
pub use usage::Usage;

use crate::project::Project;
use played::Problem;
use private::PrivateValues;
use recording::Recording;
use secrets::Secrets;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Replays each case that has a recording, but for local understanding, and runs the others live.
    Replay,
    Live,
    /// Runs live, and keeps the calls of each case that passes.
    Record,
}

pub async fn run_case<'a>(
    project: &Project,
    clients: &LiveClients,
    case: &'a Case,
    mode: Mode,
) -> Played<'a> {
    if let Some(recording) = case.recording.as_ref().filter(|_| mode == Mode::Replay) {
        return play::replay_afresh(project, clients, case, recording).await;
    }
    let mut played = play::live(project, clients, case).await;
    if mode != Mode::Replay && !matches!(played.verdict, Verdict::Failed(_)) {
        match vet_live_run(project, &played, mode) {
            Ok(recording) => played.recording = recording,
            Err(problem) => played.verdict = Verdict::Failed(problem),
        }
    }
    played
}

/// Checks that a live run which did not fail counts. When recording, it gives the run's calls with their
/// secrets masked, once the case is seen to pass from them as written.
fn vet_live_run(project: &Project, played: &Played<'_>, mode: Mode) -> Result<Option<Recording>, Problem> {
    let case = played.case;
    // Local understanding has stood in, so the case says nothing about the model.
    if let Some(failure) = played.model_failures().next() {
        return Err(Problem::new(case.line, format!("the model failed: {failure}")));
    }
    if mode != Mode::Record {
        return Ok(None);
    }
    let (private, secrets) = (PrivateValues::of(played), Secrets::in_test(project, &case.source));
    let masked = private.masked(&played.calls);
    let attempt = |stand_ins: &stand_ins::StandIns| {
        let mut calls = masked.clone();
        calls.iter_mut().for_each(|exchange| stand_ins.fill(exchange));
        let recording = Recording::of(&calls, &secrets).through_text()?;
        Ok(match play::replay(project, case, &recording).verdict {
            Verdict::Failed(problem) => (Err(problem.clone()), Some(problem.line)),
            Verdict::Passed | Verdict::Skipped => (Ok(Some(recording)), None),
        })
    };
    let (_, result, _) = stand_ins::search(&private.blanks(project), attempt).map_err(|cause| {
        Problem::new(case.line, format!("not recorded, because it could not be read back: {cause}"))
    })?;
    result.map_err(|mut problem| {
        problem.summary.insert_str(0, "passes live but not from its recording, which has no secrets: ");
        problem
    })
}

/// Writes the new recordings of a file's cases beside it, and keeps the old ones of its other cases.
/// Returns the path if there was anything to write.
pub fn keep_recordings(
    root: &Path,
    file: &TestFile,
    results: &[Played<'_>],
) -> anyhow::Result<Option<String>> {
    let fresh =
        |case: &Case| results.iter().find(|played| std::ptr::eq(played.case, case))?.recording.as_ref();
    if file.cases.iter().all(|case| fresh(case).is_none()) {
        return Ok(None);
    }
    let path = recording::path_beside(&file.path);
    let recordings = file.cases.iter().filter_map(|case| {
        let old = case.recording.as_ref().filter(|old| old.file == path);
        Some((case.key.as_str(), fresh(case).or(old)?))
    });
    let text = format!("{}{}", recording::HEADING, recording::to_text(recordings)?);
    // Renamed into place, so that an interrupted run cannot leave half a file.
    let (draft, target) = (root.join(format!("{path}.tmp")), root.join(&path));
    std::fs::write(&draft, text)
        .and_then(|()| std::fs::rename(&draft, target))
        .with_context(|| format!("cannot write {path}"))?;
    Ok(Some(path))
}
