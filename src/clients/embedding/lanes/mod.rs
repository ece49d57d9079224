//! Decides when each text is embedded, and with which others.
//!
//! Short messages, long messages and bulk work each have a lane with threads of its own. So none queues
//! behind another, and none starves: the operating system shares the cores among them.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Error, Result};
use futures::{StreamExt, TryStreamExt};
use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;

const SHORT_BYTES: usize = 160;
/// About 100 tokens, which is enough to make up for reading the weights from memory.
const BATCH_BYTES: usize = 400;
/// What the tokens that open and close a text count for.
const MARKER_BYTES: usize = 8;
/// Bulk texts that one caller queues for each thread. Few, so that two callers take turns.
const BULK_AHEAD: usize = 16;
/// How long bulk work stands aside before each batch, while messages are being embedded.
const BULK_PAUSE: Duration = Duration::from_millis(50);

type Vector = Vec<f32>;
/// Gives a vector for each text. It blocks.
pub type Work = Arc<dyn Fn(&[String]) -> Result<Vec<Vector>> + Send + Sync>;

pub struct Lanes {
    short: Arc<Lane>,
    long: Arc<Lane>,
    bulk: Arc<Lane>,
}

struct Lane {
    work: Work,
    most_threads: usize,
    /// The lanes that this one stands aside for.
    betters: Vec<Arc<Lane>>,
    queue: Mutex<Queue>,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<(String, Answer)>,
    threads: usize,
}

type Answer = oneshot::Sender<Result<Vector>>;

impl Lanes {
    pub fn new(work: Work, most_threads: usize) -> Self {
        let lane =
            |betters| Arc::new(Lane { work: work.clone(), most_threads, betters, queue: Mutex::default() });
        let (short, long) = (lane(Vec::new()), lane(Vec::new()));
        Self { bulk: lane(vec![short.clone(), long.clone()]), short, long }
    }

    pub async fn message(&self, text: &str) -> Result<Vector> {
        let lane = if text.len() <= SHORT_BYTES { &self.short } else { &self.long };
        lane.embed(text).await
    }

    pub async fn bulk(&self, texts: &[String]) -> Result<Vec<Vector>> {
        let vectors = futures::stream::iter(0..texts.len()).map(|nth| self.bulk.embed(&texts[nth]));
        vectors.buffered(BULK_AHEAD * self.bulk.most_threads).try_collect().await
    }
}

impl Lane {
    async fn embed(self: &Arc<Self>, text: &str) -> Result<Vector> {
        let (answer, answered) = oneshot::channel();
        let needs_thread = {
            let mut queue = self.queue.lock();
            queue.waiting.push_back((text.to_owned(), answer));
            let needs_thread = queue.threads < self.most_threads;
            queue.threads += usize::from(needs_thread);
            needs_thread
        };
        if needs_thread {
            let lane = self.clone();
            spawn_blocking(move || lane.drain());
        }
        answered.await.context("the embedding was given up")?
    }

    fn drain(&self) {
        while let Some((texts, answers)) = self.next_batch() {
            if self.betters.iter().any(|lane| lane.queue.lock().threads > 0) {
                std::thread::sleep(BULK_PAUSE);
            }
            // A panic would otherwise cost the lane this thread for good.
            match catch_unwind(AssertUnwindSafe(|| (self.work)(&texts))) {
                Ok(Ok(vectors)) => answers.into_iter().zip(vectors).for_each(|(to, it)| _ = to.send(Ok(it))),
                Ok(Err(error)) => {
                    answers.into_iter().for_each(|to| _ = to.send(Err(Error::msg(format!("{error:#}")))));
                }
                Err(_) => {}
            }
        }
    }

    /// Takes what is waiting, and never waits for more. After `None`, the thread is no longer counted.
    fn next_batch(&self) -> Option<(Vec<String>, Vec<Answer>)> {
        let mut queue = self.queue.lock();
        let (mut texts, mut answers, mut bytes) = (Vec::new(), Vec::new(), 0);
        let size = |text: &String| text.len() + MARKER_BYTES;
        while let Some((text, answer)) =
            queue.waiting.pop_front_if(|(text, _)| bytes == 0 || bytes + size(text) <= BATCH_BYTES)
        {
            if !answer.is_closed() {
                bytes += size(&text);
                texts.push(text);
                answers.push(answer);
            }
        }
        queue.threads -= usize::from(texts.is_empty());
        (!texts.is_empty()).then_some((texts, answers))
    }
}
