//! Answers calls from a recording, and explains a call that it has no answer for.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use similar::algorithms::{Capture, Replace, lcs};

use super::call::{addressee, same_fields};
use super::played::Problem;
use super::recording::{Entry, Recording};
use super::secrets::Secrets;
use super::yaml_text;
use crate::project::Object;

pub struct Replay<'a> {
    recording: &'a Recording,
    used: Vec<bool>,
    secrets: Secrets,
}

impl<'a> Replay<'a> {
    pub fn new(recording: &'a Recording, secrets: Secrets) -> Self {
        Self { recording, used: vec![false; recording.entries.len()], secrets }
    }

    /// Whether any call of that kind was recorded, to that name if one is given.
    pub fn has(&self, kind: &str, name: Option<&str>) -> bool {
        let mut addressees =
            self.recording.entries.iter().filter_map(|entry| addressee(&entry.exchange.call));
        addressees.any(|(own, to)| own == kind && name.is_none_or(|name| to == name))
    }

    /// The reply to the first such call that has not been replayed yet. `line` is the test's.
    pub fn answer<T: DeserializeOwned>(&mut self, call: &Object, line: u32) -> Result<T, Problem> {
        let (masked, entries) = (self.secrets.mask_fields(call), &self.recording.entries);
        let fits = |index: &usize| {
            [call, &masked].iter().any(|call| same_fields(&entries[*index].exchange.call, call))
        };
        let fresh = (0..entries.len()).filter(fits).find(|index| !self.used[*index]);
        let listed_before = || (0..entries.len()).rfind(fits).filter(|_| call.contains_key("tools"));
        let reply = match (fresh.or_else(listed_before), call.get("rephrase").and_then(Value::as_str)) {
            (Some(index), _) => {
                self.used[index] = true;
                entries[index].exchange.reply.clone()
            }
            // The response has been reworded since, so it goes out as it is now written.
            (None, Some(response)) if self.has("rephrase", Some(response)) => json!({"written": {}}),
            (None, _) => return Err(self.miss(&masked, line)),
        };
        serde_json::from_value(reply).map_err(|error| {
            let at = fresh.map_or(0, |index| entries[index].line);
            Problem::new(line, format!("the reply at {}:{at} cannot be read: {error}", self.recording.file))
        })
    }

    /// The recorded calls that were not made.
    pub fn unused(&self) -> impl Iterator<Item = &'a Entry> + Clone {
        self.recording.entries.iter().zip(&self.used).filter(|(_, used)| !**used).map(|(entry, _)| entry)
    }

    fn miss(&self, call: &Object, line: u32) -> Problem {
        let kind = |call: &Object| addressee(call).map(|(kind, _)| kind);
        let nearest = (self.unused().find(|entry| addressee(&entry.exchange.call) == addressee(call)))
            .or_else(|| self.unused().find(|entry| kind(&entry.exchange.call) == kind(call)));
        let text = |call: &Object| yaml_text::write(&call.clone().into(), usize::MAX).unwrap_or_default();
        let (recorded, made) =
            (nearest.map(|entry| text(&entry.exchange.call)).unwrap_or_default(), text(call));
        let mut details = vec![match nearest {
            Some(entry) => format!("- recorded at {}:{}, + made now", self.recording.file, entry.line),
            None => format!("{} has no call of this kind left", self.recording.file),
        }];
        details.extend(diff(&recorded, &made));
        details.push("If the change is intended, run `baton test --record`.".into());
        Problem { line, summary: "this call is not in the recording".into(), details }
    }
}

/// `similar::TextDiff` would compile every algorithm that the crate has, for the sake of a few lines.
fn diff(old: &str, new: &str) -> Vec<String> {
    let [old, new] = [old, new].map(|text| text.lines().collect::<Vec<_>>());
    let mut edits = Replace::new(Capture::new());
    let Ok(()) = lcs::diff_deadline_raw(&mut edits, &old, 0..old.len(), &new, 0..new.len(), None);
    let edits = edits.into_inner().into_ops();
    let changes = edits.iter().flat_map(|edit| edit.iter_changes(&old, &new));
    changes.map(|change| format!("{} {}", change.tag(), change.value().trim_end())).collect()
}
