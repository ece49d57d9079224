//! Ace's conversation, over Ace's own back ends.

use std::collections::BTreeSet;
use std::sync::Arc;

use tempfile::TempDir;

use super::process::{Process, message};
use crate::clients::actions::RustActions;
use crate::conversation::Event;
use crate::project::Project;
use crate::store::StoreAddress;
use crate::{demo, load};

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
        // An answer that a crash kept from leaving is waited for this long.
        let dealer = dir.path().join("config/agents/car_shopping.yml");
        let settings = std::fs::read_to_string(&dealer).unwrap();
        std::fs::write(&dealer, settings.replace("  url:", "  max_polling_time: 1\n  url:")).unwrap();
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
        let start = |crash_at, seed| {
            Process::start(&self.project, self.dir.path(), &RustActions::default(), &address, crash_at, seed)
        };
        let mut process = start(crash_at, crash_at as u64);
        let (mut visit, mut heard, mut sent) = (Visit::default(), Vec::new(), 0);
        let mut say = |text: &str| {
            sent += 1;
            let message = message(text, sent);
            let answer = process.send(&message).unwrap_or_else(|| {
                visit.stored_at_crash = Some(process.stop_and_count_commits(&address));
                process = start(usize::MAX, !(crash_at as u64));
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
            points: process.points(),
            commits: process.stop_and_count_commits(&address),
            last_answer,
            applications: self.applications() - earlier,
            lists_the_application: unknown.iter().any(|call| call.target.ends_with("submit_application")),
            ..visit
        }
    }
}
