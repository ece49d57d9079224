//! Crashes the real driver at every point of Ace's conversation, over SQLite and Ace's own back ends.
//!
//! The driver reads the clock just before each commit, and after one it next reads the clock, starts an
//! effect or answers. So a [`World`] that dies at its nth call reaches both sides of every commit and
//! every effect, and the driver needs no hooks. A dead process can commit nothing, since it has no clock.

use std::collections::BTreeSet;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use futures::FutureExt;
use futures::future::BoxFuture;
use tempfile::TempDir;

use crate::clients::actions::RustActions;
use crate::conversation::{Cause, Conversation, Event, Millis, Outcome, Understanding, UserMessage};
use crate::engine::ModelUse;
use crate::project::Project;
use crate::runtime::language::LanguageOptions;
use crate::runtime::{Clients, Deployment, EffectCall, Limits, Runtime, TurnReplies, World};
use crate::store::{Store, StoreAddress};
use crate::{demo, load};

const CUSTOMER: &str = "customer";
const TO_THE_QUOTE: [&str; 10] = [
    "What's a good electric car?",
    "Okay, find one near me.",
    "What's its safety rating?",
    "94103",
    "yes",
    "Can I finance it?",
    "$5k",
    "five years",
    "90000",
    "Actually, make it 48 months",
];

#[test]
fn no_crash_loses_a_turn_or_files_a_second_application() {
    let ace = Ace::start(|endpoints| endpoints);
    let undisturbed = ace.visit(usize::MAX);
    assert_eq!(undisturbed.applications, 1);

    let (mut stored_at_crashes, mut endings) = (BTreeSet::new(), BTreeSet::new());
    for point in 0..undisturbed.points {
        let visit = ace.visit(point);
        let in_doubt = visit.last_answer.contains("can't tell whether it was filed");
        let context = format!("after a crash at point {point}: {}", visit.last_answer);
        assert!(visit.applications <= 1, "two applications {context}");
        assert!(in_doubt || visit.last_answer.contains("application is filed"), "no verdict {context}");
        assert!(in_doubt || visit.applications == 1, "a false success {context}");
        assert_eq!(visit.lists_the_application, in_doubt, "the operator's list is wrong {context}");
        stored_at_crashes.extend(visit.stored_at_crash);
        endings.insert((in_doubt, visit.applications));
    }
    // A crash came before the first commit and after each, and on both sides of the application.
    assert_eq!(stored_at_crashes, (0..=undisturbed.commits).collect());
    assert_eq!(endings, [(false, 1), (true, 0), (true, 1)].into());
}

#[test]
fn the_simulation_catches_an_application_that_is_wrongly_called_repeatable() {
    let ace = Ace::start(|endpoints| format!("{endpoints}      submit_application: {{repeatable: true}}\n"));
    let points = ace.visit(usize::MAX).points;
    assert!((0..points).rev().any(|point| ace.visit(point).applications == 2));
}

/// The project, and the back ends, which outlive every crash.
struct Ace {
    dir: TempDir,
    project: Arc<Project>,
    _back_ends: tokio::runtime::Runtime,
}

/// What came of one customer's conversation.
#[derive(Default)]
struct Visit {
    points: usize,
    commits: usize,
    /// How many commits the store held when the process died.
    stored_at_crash: Option<usize>,
    last_answer: String,
    applications: usize,
    lists_the_application: bool,
}

impl Ace {
    fn start(edit_endpoints: impl FnOnce(String) -> String) -> Self {
        let (dir, back_ends) = (TempDir::new().unwrap(), tokio::runtime::Runtime::new().unwrap());
        demo::unpack(dir.path()).unwrap();
        let endpoints = dir.path().join("config/endpoints.yml");
        std::fs::write(&endpoints, edit_endpoints(std::fs::read_to_string(&endpoints).unwrap())).unwrap();
        let variables = back_ends.block_on(demo::start_back_ends(dir.path())).unwrap();
        let project = load::load(dir.path(), &load::Options { variables, ..Default::default() }).project;
        Self { dir, project: Arc::new(project.unwrap()), _back_ends: back_ends }
    }

    fn applications(&self) -> usize {
        std::fs::read_to_string(self.dir.path().join("bank/applications.jsonl")).unwrap().lines().count()
    }

    /// A customer who retries a message that got no answer, and starts over if the dealer is lost.
    fn visit(&self, crash_at: usize) -> Visit {
        let (state, earlier) = (TempDir::new().unwrap(), self.applications());
        let address = StoreAddress::Sqlite(state.path().join("baton.db"));
        let mut process = Process::start(self, &address, crash_at, crash_at as u64);
        let (mut visit, mut heard, mut sent) = (Visit::default(), Vec::new(), 0);
        let mut say = |text: &str| {
            sent += 1;
            let (text, id) = (text.to_owned(), Some(sent.to_string()));
            let message = UserMessage { text, id, channel: "rest".into(), ..UserMessage::default() };
            let answer = process.send(&message).unwrap_or_else(|| {
                visit.stored_at_crash = Some(process.stop_and_count_commits(&address));
                process = Process::start(self, &address, usize::MAX, !(crash_at as u64));
                process.send(&message).expect("the new process answers")
            });
            let texts: Vec<_> = answer.replies.into_iter().filter_map(|it| it.reply.message.text).collect();
            heard.extend(texts.clone());
            texts.join("\n")
        };
        let reaches_the_quote = |say: &mut dyn FnMut(&str) -> String| {
            TO_THE_QUOTE.map(&mut *say)[TO_THE_QUOTE.len() - 1].contains("over 48 months")
        };
        if !reaches_the_quote(&mut say) {
            say("/restart");
            assert!(
                reaches_the_quote(&mut say),
                "the conversation is stuck after a crash at point {crash_at}"
            );
        }
        let last_answer = say("yes");

        let (log, unknown) = process.read();
        let turns = log.iter().filter(|event| matches!(event, Event::UserUttered { .. })).count();
        let replies = log.into_iter().filter_map(|event| match event {
            Event::BotUttered(reply) => reply.message.text,
            _ => None,
        });
        assert_eq!((turns, replies.collect()), (sent, heard), "the log after a crash at point {crash_at}");
        Visit {
            points: process.plan.points.load(Ordering::SeqCst),
            commits: process.stop_and_count_commits(&address),
            last_answer,
            applications: self.applications() - earlier,
            lists_the_application: unknown.iter().any(|target| target.ends_with("submit_application")),
            ..visit
        }
    }
}

/// One life of the server. Dropping its executor is its death: no task gets to run again.
struct Process {
    life: Option<(Runtime, tokio::runtime::Runtime)>,
    plan: Arc<CrashPlan>,
}

impl Process {
    fn start(ace: &Ace, address: &StoreAddress, crash_at: usize, seed: u64) -> Self {
        let plan = Arc::new(CrashPlan { crash_at, points: AtomicUsize::new(0) });
        let executor = executor();
        let runtime = executor.block_on(async {
            let (project, limits) = (Arc::clone(&ace.project), Limits::default());
            let options = LanguageOptions { no_model: true, no_embeddings: true, ..Default::default() };
            let real = Clients::take_over(
                &project,
                ace.dir.path(),
                &options,
                RustActions::default(),
                Default::default(),
            )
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
    fn send(&self, message: &UserMessage) -> Option<TurnReplies> {
        let (runtime, executor) = self.life.as_ref()?;
        let answer =
            executor.block_on(async { runtime.send(CUSTOMER, Cause::Message(message.clone()), None).await });
        self.plan.survives().then(|| answer.unwrap())
    }

    /// The log, and the targets of the effects whose outcome is unknown.
    fn read(&self) -> (Vec<Event>, Vec<String>) {
        let (runtime, executor) = self.life.as_ref().unwrap();
        let (log, unknown) = executor
            .block_on(async { tokio::try_join!(runtime.log_from(CUSTOMER, 0), runtime.unknown_outcomes()) })
            .unwrap();
        (
            log.into_iter().map(|entry| entry.event).collect(),
            unknown.into_iter().map(|it| it.target).collect(),
        )
    }

    fn stop_and_count_commits(&mut self, address: &StoreAddress) -> usize {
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
