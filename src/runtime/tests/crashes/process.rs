//! A server that dies at a chosen point.

use std::panic::resume_unwind;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use futures::FutureExt;
use futures::future::BoxFuture;

use crate::clients::actions::RustActions;
use crate::conversation::{Cause, Conversation, Event, Millis, Outcome, Understanding, UserMessage};
use crate::engine::ModelUse;
use crate::project::Project;
use crate::runtime::language::LanguageOptions;
use crate::runtime::{Clients, Deployment, EffectCall, Limits, Runtime, TurnReplies, World};
use crate::store::{Masks, Store, StoreAddress, UnknownOutcome};

const CUSTOMER: &str = "customer";

pub fn message(text: &str, number: usize) -> UserMessage {
    UserMessage {
        text: text.into(),
        id: Some(number.to_string()),
        channel: "rest".into(),
        ..UserMessage::default()
    }
}

/// One life of the server. Dropping its executor is its death: no task gets to run again.
pub struct Process {
    life: Option<(Runtime, tokio::runtime::Runtime)>,
    plan: Arc<CrashPlan>,
}

impl Process {
    pub fn start(
        project: &Arc<Project>,
        root: &Path,
        actions: &RustActions,
        address: &StoreAddress,
        crash_at: usize,
        seed: u64,
    ) -> Self {
        let plan = Arc::new(CrashPlan { crash_at, points: AtomicUsize::new(0) });
        let executor = executor();
        let runtime = executor.block_on(async {
            let (project, limits) = (Arc::clone(project), Limits::default());
            let options = LanguageOptions { no_model: true, no_embeddings: true, ..Default::default() };
            let real = Clients::take_over(&project, root, &options, actions.clone(), Default::default())
                .await
                .unwrap();
            let world = CrashingWorld {
                real: Box::new(real),
                plan: Arc::clone(&plan),
                random: Mutex::new(fastrand::Rng::with_seed(seed)),
            };
            let store = Store::open(address, limits.lease).await.unwrap();
            let deployment = Deployment {
                project,
                world: Box::new(world),
                load_options: Default::default(),
                is_watched: false,
            };
            Runtime::start(deployment, store, limits, None).await.unwrap()
        });
        Self { life: Some((runtime, executor)), plan }
    }

    /// `None` if the process died before its answer left.
    pub fn send(&self, message: &UserMessage) -> Option<TurnReplies> {
        let (runtime, executor) = self.life.as_ref()?;
        let answer =
            executor.block_on(async { runtime.send(CUSTOMER, Cause::Message(message.clone()), None).await });
        self.plan.survives().then(|| answer.unwrap())
    }

    /// How many points it has come to.
    pub fn points(&self) -> usize {
        self.plan.points.load(Ordering::SeqCst)
    }

    /// The log, and the operators' list.
    pub fn read(&self) -> (Vec<Event>, Vec<UnknownOutcome>) {
        let (runtime, executor) = self.life.as_ref().unwrap();
        let (log, unknown) = executor
            .block_on(async {
                tokio::try_join!(runtime.turns_from(CUSTOMER, 0, Masks::Plain), runtime.unknown_outcomes())
            })
            .unwrap();
        (log.entries.into_iter().map(|entry| entry.event).collect(), unknown)
    }

    pub fn stop_and_count_commits(&mut self, address: &StoreAddress) -> usize {
        use sqlx::{ConnectOptions, Connection};

        if let Some((runtime, executor)) = self.life.take() {
            // A pool can be dropped only within an executor.
            executor.block_on(async { drop(runtime) });
        }
        let StoreAddress::Sqlite(path) = address else { unreachable!("the simulation keeps to SQLite") };
        executor().block_on(async {
            let mut file = sqlx::sqlite::SqliteConnectOptions::new().filename(path).connect().await.unwrap();
            let rows: u32 =
                sqlx::query_scalar("SELECT count(*) FROM log").fetch_one(&mut file).await.unwrap();
            file.close().await.unwrap();
            rows as usize
        })
    }
}

fn executor() -> tokio::runtime::Runtime {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap()
}

struct CrashPlan {
    crash_at: usize,
    points: AtomicUsize,
}

impl CrashPlan {
    fn survives(&self) -> bool {
        self.points.fetch_add(1, Ordering::SeqCst) < self.crash_at
    }

    fn pass(&self) {
        if !self.survives() {
            resume_unwind(Box::new("crashed"));
        }
    }
}

struct CrashingWorld {
    real: Box<dyn World>,
    plan: Arc<CrashPlan>,
    random: Mutex<fastrand::Rng>,
}

impl World for CrashingWorld {
    fn now(&self) -> Millis {
        self.plan.pass();
        self.real.now()
    }

    fn seed(&self) -> u64 {
        self.random.lock().unwrap().u64(..)
    }

    fn has_model(&self, purpose: ModelUse<'_>) -> bool {
        self.real.has_model(purpose)
    }

    fn understand<'a>(
        &'a self,
        conversation: &'a Conversation,
        text: &'a str,
    ) -> BoxFuture<'a, Understanding> {
        self.real.understand(conversation, text)
    }

    fn perform<'a>(&'a self, call: EffectCall<'a>) -> BoxFuture<'a, Outcome> {
        self.plan.pass();
        self.real.perform(call).inspect(|_| self.plan.pass()).boxed()
    }

    fn for_version(&self, project: Arc<Project>) -> BoxFuture<'_, anyhow::Result<Box<dyn World>>> {
        Box::pin(async move {
            let (real, plan) = (self.real.for_version(project).await?, Arc::clone(&self.plan));
            let random = Mutex::new(self.random.lock().unwrap().fork());
            Ok(Box::new(Self { real, plan, random }) as Box<dyn World>)
        })
    }

    fn forget(&self, sender: &str) {
        self.real.forget(sender);
    }
}
