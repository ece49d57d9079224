//! Answers calls from a recording, and explains a call that it has no answer for.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use similar::TextDiff;

use super::call::{recorded_target, same_fields};
use super::played::Problem;
use super::recording::{RecordedCall, Recording};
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
        let mut targets = self.recording.entries.iter().filter_map(|entry| recorded_target(&entry.call));
        targets.any(|(own, to)| own == kind && name.is_none_or(|name| to == name))
    }

    /// The reply to the first such call that has not been replayed yet. `line` is the test's.
    pub fn answer<T: DeserializeOwned>(&mut self, call: &Object, line: u32) -> Result<T, Problem> {
        let (masked, entries) = (self.secrets.mask(call), &self.recording.entries);
        let fits =
            |index: &usize| [call, &masked].iter().any(|call| same_fields(&entries[*index].call, call));
        let fresh = (0..entries.len()).filter(fits).find(|index| !self.used[*index]);
        let listed_before = || (0..entries.len()).rfind(fits).filter(|_| call.contains_key("tools"));
        let reply = match (fresh.or_else(listed_before), call.get("rephrase").and_then(Value::as_str)) {
            (Some(index), _) => {
                self.used[index] = true;
                entries[index].reply.clone()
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
    pub fn unused(&self) -> impl Iterator<Item = &'a RecordedCall> + Clone {
        self.recording.entries.iter().zip(&self.used).filter(|(_, used)| !**used).map(|(entry, _)| entry)
    }

    fn miss(&self, call: &Object, line: u32) -> Problem {
        let kind = |call: &Object| recorded_target(call).map(|(kind, _)| kind);
        let nearest = (self.unused().find(|entry| recorded_target(&entry.call) == recorded_target(call)))
            .or_else(|| self.unused().find(|entry| kind(&entry.call) == kind(call)));
        let text = |call: &Object| yaml_text::write(&call.clone().into(), usize::MAX).unwrap_or_default();
        let (recorded, made) = (nearest.map(|entry| text(&entry.call)).unwrap_or_default(), text(call));
        let mut details = vec![match nearest {
            Some(entry) => format!("- recorded at {}:{}, + made now", self.recording.file, entry.line),
            None => format!("{} has no call of this kind left", self.recording.file),
        }];
        let diff = TextDiff::from_lines(&recorded, &made);
        details.extend(
            diff.iter_all_changes().map(|line| format!("{} {}", line.tag(), line.value().trim_end())),
        );
        details.push("If the change is intended, run `baton test --record`.".into());
        Problem { line, summary: "this call is not in the recording".into(), details }
    }
}
