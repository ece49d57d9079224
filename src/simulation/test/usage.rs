//! What a live run cost.

use std::fmt;
use std::time::Duration;

use super::played::Played;
use super::report::counted;
use crate::conversation::{Event, Failure, ModelReply, Outcome};

#[derive(Default)]
pub struct Usage {
    calls: usize,
    failures: usize,
    prompt_tokens: u64,
    completion_tokens: u64,
    /// Of each user's turn, in rising order.
    latencies: Vec<Duration>,
}

impl Usage {
    pub fn of(results: &[Played<'_>]) -> Self {
        let mut usage = Self::default();
        for played in results {
            for reply in played.events().filter_map(model_reply).chain(&played.judge_replies) {
                usage.calls += 1;
                usage.prompt_tokens += u64::from(reply.prompt_tokens);
                usage.completion_tokens += u64::from(reply.completion_tokens);
            }
            usage.failures += played.events().filter_map(model_failure).count();
            usage
                .latencies
                .extend(played.turns.iter().filter(|turn| turn.said.is_some()).map(|turn| turn.took));
        }
        usage.latencies.sort();
        usage
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turns = counted(self.latencies.len(), "turn");
        write!(f, "Model: {} in {turns}", counted(self.calls, "call"))?;
        write!(f, ", {} prompt and {} completion tokens", self.prompt_tokens, self.completion_tokens)?;
        if self.failures > 0 {
            write!(f, "; it failed to read {}", counted(self.failures, "message"))?;
        }
        if !self.latencies.is_empty() {
            let at = |percent: usize| {
                self.latencies[(self.latencies.len() * percent).div_ceil(100) - 1].as_millis()
            };
            write!(
                f,
                "\nLatency of a turn: median {} ms, p95 {} ms, slowest {} ms",
                at(50),
                at(95),
                at(100)
            )?;
        }
        Ok(())
    }
}

fn model_reply(event: &Event) -> Option<&ModelReply> {
    match event {
        Event::UserUttered { understanding, .. } => Some(&understanding.model_call.as_ref()?.reply),
        Event::EffectFinished { outcome: Outcome::Written(writing), .. } => {
            Some(&writing.model_call.as_ref()?.reply)
        }
        Event::EffectFinished { outcome: Outcome::ModelReplied(reply), .. } => Some(reply),
        _ => None,
    }
}

/// Why a message was understood locally although there is a model.
pub fn model_failure(event: &Event) -> Option<&Failure> {
    if let Event::UserUttered { understanding, .. } = event {
        understanding.model_failure.as_ref()
    } else {
        None
    }
}
