//! Holds a turn's events to the checks of its step.

use serde_json::json;

use super::assertion::Assertion;
use super::backend::Backend;
use super::call::Exchange;
use super::case::Check;
use super::judge::{self, Judgement, Score};
use super::played::{Played, Problem};
use crate::conversation::Event;
use crate::project::Project;

pub struct Checker<'s, 'a, 'c> {
    pub project: &'a Project,
    pub backend: &'s mut Backend<'a>,
    pub played: &'s mut Played<'c>,
}

impl Checker<'_, '_, '_> {
    pub async fn check(
        &mut self,
        said: &str,
        checks: &[Check],
        ordered: bool,
        events: &[Event],
    ) -> Result<(), Problem> {
        let mut from = 0;
        for Check { line, written, assertion } in checks {
            let actual = match assertion {
                Assertion::Judged(judgement) => self.judge(judgement, *line, said, events).await?,
                _ => match assertion.find(self.project, &events[from..]) {
                    Some(used) => {
                        from += if ordered { used } else { 0 };
                        continue;
                    }
                    None => assertion.actual(events),
                },
            };
            if actual.is_empty() {
                continue;
            }
            let order = if from > 0 { ", after the assertion above it" } else { "" };
            let labels = std::iter::once("actual  ").chain(std::iter::repeat("        "));
            let details = labels.zip(actual).map(|(label, line)| format!("{label} {line}")).collect();
            return Err(Problem { line: *line, summary: format!("expected {written}{order}"), details });
        }
        Ok(())
    }

    /// The scores that fell short, or nothing if one did not or there is no model to ask.
    async fn judge(
        &mut self,
        judgement: &Judgement,
        line: u32,
        said: &str,
        events: &[Event],
    ) -> Result<Vec<String>, Problem> {
        let has_judge = match &self.backend {
            Backend::Recorded(replay) => replay.has("judge", None),
            Backend::Live { models, .. } => models.judge().is_some(),
        };
        if !has_judge {
            self.played.unjudged.push(line);
            return Ok(Vec::new());
        }
        let mut short = Vec::new();
        for answer in judgement.answers(events) {
            let call = judgement.call(said, answer);
            let score: Score = match self.backend {
                Backend::Recorded(replay) => replay.answer(&call, line)?,
                Backend::Live { models, .. } => {
                    let problem = |cause: String| Problem::new(line, cause);
                    let request = judgement.request(said, answer, events).map_err(problem)?;
                    let Some(model) = models.judge() else { continue };
                    let reply = model.chat(&request, None).await;
                    let reply = reply.map_err(|failure| problem(format!("the judge failed: {failure}")))?;
                    let score = judge::score(&reply).map_err(problem)?;
                    self.played.judge_replies.push(reply);
                    self.played.calls.push(Exchange { call, reply: json!(score) });
                    score
                }
            };
            if score.score >= judgement.threshold {
                return Ok(Vec::new());
            }
            short.push(format!("{} for {answer:?}: {}", score.score, score.reason));
        }
        Ok(if short.is_empty() { vec!["there was no such message".into()] } else { short })
    }
}
