//! One agent behind the bridge, and the bounded wait for its answer.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures::FutureExt;
use futures::future::{BoxFuture, Shared, WeakShared};
use lru::LruCache;
use parking_lot::Mutex;
use tokio::time::timeout;

use super::backend::Backend;
use super::results::TaskResult;
use crate::clients::a2a::Observer;
use crate::net::Progress;
use crate::wire::a2a::{Card, Message};

const CARD_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_STAND_INS: NonZeroUsize = NonZeroUsize::new(256).unwrap();

type SendFuture = BoxFuture<'static, Result<TaskResult, String>>;
/// A message on its way. It runs to its end whether or not anyone waits.
type PendingSend = Shared<SendFuture>;

pub struct BridgedAgent {
    pub id: String,
    /// For showing, so it has no password or query.
    pub url: String,
    backend: Arc<Backend>,
    wait: Duration,
    /// An agent may work for long without naming a task, or never name one. The caller then gets a
    /// stand-in for the id, so that the answer is not lost.
    stand_ins: Mutex<LruCache<String, PendingSend>>,
    /// By task, the answer on its way, until whose end the task may still show the question.
    answers: Mutex<HashMap<String, WeakShared<SendFuture>>>,
}

impl BridgedAgent {
    pub fn new(id: String, url: String, backend: Backend, wait: Duration) -> Self {
        let stand_ins = Mutex::new(LruCache::new(MAX_STAND_INS));
        Self { id, url, backend: Arc::new(backend), wait, stand_ins, answers: Mutex::default() }
    }

    pub async fn card(&self) -> Result<Card, String> {
        let card = timeout(CARD_TIMEOUT, self.backend.card()).await;
        card.unwrap_or_else(|_| Err(format!("{} gave no agent card within {CARD_TIMEOUT:?}", self.url)))
    }

    /// Fails early for an agent that is down. A project is not, and its card grows with its flows.
    async fn reach(&self) -> Result<(), String> {
        match *self.backend {
            Backend::Remote(_) => self.card().await.map(drop),
            Backend::Embedded(_) => Ok(()),
        }
    }

    pub async fn send(&self, mut message: Message, progress: Progress) -> Result<TaskResult, String> {
        self.reach().await?;
        message.task_id = message.task_id.map(|task| self.real_id(&task)).transpose()?;
        let named = Arc::new(AtomicBool::new(message.task_id.is_some()));
        let task = message.task_id.clone();
        let sending = self.start_sending(message, progress, named.clone());
        if let Some((task, sending)) = task.zip(sending.downgrade()) {
            let mut answers = self.answers.lock();
            answers.retain(|_, answer| answer.upgrade().is_some());
            answers.insert(task, sending);
        }
        match timeout(self.wait, sending.clone()).await {
            Ok(result) => result,
            // The back end stops waiting for a named task by itself, and knows its latest state.
            Err(_) if named.load(Ordering::Relaxed) => sending.await,
            Err(_) => {
                let stand_in = format!("pending-{}", uuid::Uuid::new_v4());
                self.stand_ins.lock().put(stand_in.clone(), sending);
                Ok(TaskResult::working(&stand_in))
            }
        }
    }

    fn start_sending(&self, message: Message, progress: Progress, named: Arc<AtomicBool>) -> PendingSend {
        let backend = self.backend.clone();
        let sending = tokio::spawn(async move {
            let on_task_opened = &|_: &str, _: Option<&str>| named.store(true, Ordering::Relaxed);
            let observer = Observer { progress: &progress, on_task_opened };
            backend.send(message, observer).await.map(TaskResult::from)
        });
        sending.map(|joined| joined.unwrap_or_else(|error| Err(error.to_string()))).boxed().shared()
    }

    pub async fn get(&self, task: &str, progress: Progress) -> Result<TaskResult, String> {
        let sending = self.stand_ins.lock().get(task).cloned();
        let task = match sending {
            None => task.to_owned(),
            Some(sending) => match sending.clone().now_or_never() {
                Some(Ok(result)) if !result.task_id.is_empty() => result.task_id,
                _ => return timeout(self.wait, sending).await.unwrap_or(Ok(TaskResult::working(task))),
            },
        };
        let answer = self.answers.lock().get(&task).and_then(WeakShared::upgrade);
        if let Some(answer) = answer {
            match timeout(self.wait, answer).await {
                Ok(Ok(result)) if !result.task_id.is_empty() => return Ok(result),
                Ok(_) => {}
                Err(_) => return Ok(TaskResult::working(&task)),
            }
        }
        self.reach().await?;
        self.backend.follow(&task, &progress).await.map(TaskResult::from)
    }

    pub async fn cancel(&self, task: &str) -> Result<TaskResult, String> {
        self.reach().await?;
        self.backend.cancel(&self.real_id(task)?).await.map(TaskResult::from)
    }

    fn real_id(&self, task: &str) -> Result<String, String> {
        let Some(sending) = self.stand_ins.lock().get(task).cloned() else { return Ok(task.to_owned()) };
        let real = sending.now_or_never().transpose()?.map(|result| result.task_id);
        real.filter(|id| !id.is_empty()).ok_or_else(|| {
            "the agent has opened no task for that message, so there is none to answer or cancel; \
             a2a_get_task gives its reply"
                .into()
        })
    }
}
