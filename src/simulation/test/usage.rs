//! What a live run cost.

use std::fmt;

use super::played::Played;
use super::report::counted;

pub struct Usage<'a>(&'a [Played<'a>]);

impl<'a> Usage<'a> {
    pub fn of(results: &'a [Played<'a>]) -> Self {
        Self(results)
    }
}

impl fmt::Display for Usage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let user_turns = self.0.iter().flat_map(|played| &played.turns).filter(|turn| turn.said.is_some());
        let mut latencies: Vec<_> = user_turns.map(|turn| turn.took.as_millis()).collect();
        latencies.sort();
        let replies: Vec<_> = self.0.iter().flat_map(Played::model_replies).collect();
        let prompt: u64 = replies.iter().map(|reply| u64::from(reply.prompt_tokens)).sum();
        let completion: u64 = replies.iter().map(|reply| u64::from(reply.completion_tokens)).sum();
        let (calls, turns) = (counted(replies.len(), "call"), counted(latencies.len(), "turn"));
        write!(f, "Model: {calls} in {turns}, {prompt} prompt and {completion} completion tokens")?;

        let failures = self.0.iter().flat_map(Played::model_failures).count();
        if failures > 0 {
            write!(f, "; it failed to read {}", counted(failures, "message"))?;
        }
        if !latencies.is_empty() {
            let percentile = |percent: usize| latencies[(latencies.len() * percent).div_ceil(100) - 1];
            let [median, p95, slowest] = [50, 95, 100].map(percentile);
            write!(f, "\nLatency of a turn: median {median} ms, p95 {p95} ms, slowest {slowest} ms")?;
        }
        Ok(())
    }
}
