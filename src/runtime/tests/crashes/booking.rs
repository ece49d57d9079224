//! A booking whose hold is undone by a correction and by a cancel, with a deployment in mid-flow. Every
//! crash brings the new version, so one lands at each point of the turns before it too.

use std::collections::BTreeSet;
use std::error::Error;
use std::sync::{Arc, Mutex};

use tempfile::TempDir;

use super::process::{Process, message};
use crate::clients::actions::{Action, ActionContext, RustActions};
use crate::conversation::Event;
use crate::load;
use crate::project::Project;
use crate::store::StoreAddress;

const FIRST: &str = r#"
flows:
  book:
    description: Book a table.
    nlu_trigger: [intent: book]
    run_pattern_completed: false
    steps:
      - collect: day
      - {action: hold, undo: give_back}
      - collect: sure
      - {action: pay, irreversible: true}
      - action: utter_booked
  give_back: {description: Release the table., if: false, steps: [action: release, action: utter_released]}
slots: {day: {type: text}, sure: {type: bool}}
actions: [hold, release, pay]
responses:
  utter_ask_day: [text: "first: Day?"]
  utter_ask_sure: [text: "first: {day}?"]
  utter_booked: [text: "first: Booked {day}."]
  utter_released: [text: "first: Released {day}."]
"#;
const SCRIPT: [&str; 7] = [
    "/book",
    "/SetSlots(day=Mon)",
    "/SetSlots(day=Tue)",
    "/SetSlots(sure=true)",
    "/book",
    "/SetSlots(day=Fri)",
    "/restart",
];
/// The messages after these many go to the second version's process.
const BEFORE_DEPLOYMENT: usize = 2;

#[test]
fn no_crash_or_deployment_loses_an_undo_doubles_one_or_strands_a_flow() {
    let versions = versions(FIRST);
    let undisturbed = visit(&versions, usize::MAX);
    assert_eq!(
        undisturbed.calls,
        ["hold Mon", "release Mon", "hold Tue", "pay Tue", "hold Fri", "release Fri"]
    );
    assert_eq!(undisturbed.heard[4..6], ["first: Tue?", "first: Booked Tue."]);
    assert_eq!(undisturbed.heard.last().unwrap(), "second: Released Fri.");

    let mut doubts = BTreeSet::new();
    for point in 0..undisturbed.points {
        let Visit { calls, heard, listed, .. } = visit(&versions, point);
        let context = format!("after a crash at point {point}: {calls:?} {heard:?} {listed:?}");
        assert_eq!(BTreeSet::from_iter(&calls).len(), calls.len(), "a call was doubled {context}");
        let count = |name: &str| calls.iter().filter(|call| call.starts_with(name)).count();
        let outstanding = count("hold").checked_sub(count("release") + count("pay"));
        assert!(outstanding.is_some_and(|held| held <= listed.len()), "a hold is unaccounted for {context}");
        let is_owned_up_to =
            |text: &String| text.contains("can't tell") || text.contains("couldn't take back");
        assert_eq!(heard.iter().filter(|text| is_owned_up_to(text)).count(), listed.len(), "{context}");

        assert!(heard.iter().all(|text| !text.contains("been updated")), "a flow was stranded {context}");
        doubts.extend(listed.into_iter().map(|(kind, target)| (kind, target, calls.len())));
    }
    // Crashes fell on both sides of an undo's call.
    let undos = doubts.iter().filter(|(kind, ..)| kind == "undo_failed").map(|(.., calls)| *calls);
    assert!(BTreeSet::from_iter(undos).is_superset(&[5, 6].into()), "{doubts:?}");
}

#[test]
fn an_undo_that_is_repeatable_is_finished_after_any_crash() {
    let versions = versions(&FIRST.replace("[hold, release,", "[hold, release: {repeatable: true},"));
    let mut repeats = 0;
    for point in 0..visit(&versions, usize::MAX).points {
        let Visit { calls, listed, .. } = visit(&versions, point);
        assert!(
            listed.iter().all(|(kind, _)| kind == "unknown"),
            "after a crash at point {point}: {listed:?}"
        );
        repeats += calls.len() - BTreeSet::from_iter(&calls).len();
    }
    assert!(repeats > 0, "no crash fell between an undo and its answer");
}

/// The second has other words, and a step that moves all the others.
fn versions(first: &str) -> [Arc<Project>; 2] {
    let second = first
        .replace("first:", "second:")
        .replace("- collect: day", "- set_slots: [sure: null]\n      - collect: day");
    [first, &second].map(|flows| {
        let dir = TempDir::new().unwrap();
        std::fs::create_dir(dir.path().join("flows")).unwrap();
        std::fs::write(dir.path().join("flows/book.yml"), flows).unwrap();
        Arc::new(load::load(dir.path(), &load::Options::default()).project.unwrap())
    })
}

/// Notes each call, and outlives every crash.
struct BackEnd(&'static str, Arc<Mutex<Vec<String>>>);

impl Action for BackEnd {
    async fn run(&self, context: &mut ActionContext) -> Result<(), Box<dyn Error + Send + Sync>> {
        self.1.lock().unwrap().push(format!("{} {}", self.0, context.slot("day").as_str().unwrap()));
        Ok(())
    }
}

struct Visit {
    points: usize,
    calls: Vec<String>,
    heard: Vec<String>,
    /// Each kind and target.
    listed: Vec<(String, String)>,
}

fn visit([first, second]: &[Arc<Project>; 2], mut crash_at: usize) -> Visit {
    let (state, calls) = (TempDir::new().unwrap(), Arc::<Mutex<Vec<String>>>::default());
    let (address, mut actions) =
        (StoreAddress::Sqlite(state.path().join("baton.db")), RustActions::default());
    ["hold", "release", "pay"]
        .into_iter()
        .for_each(|name| actions.insert(name, BackEnd(name, Arc::clone(&calls))));
    let start =
        |project, crash_at, seed| Process::start(project, state.path(), &actions, &address, crash_at, seed);
    let (mut process, mut points, mut heard) = (start(first, crash_at, 1), 0, Vec::new());
    for (number, text) in SCRIPT.into_iter().enumerate() {
        if number == BEFORE_DEPLOYMENT {
            points = process.points();
            process.stop_and_count_commits(&address);
            process = start(second, crash_at - points, 2);
        }
        let answer = process.send(&message(text, number)).unwrap_or_else(|| {
            process.stop_and_count_commits(&address);
            (crash_at, process) = (usize::MAX, start(second, usize::MAX, 3));
            process.send(&message(text, number)).expect("the new process answers")
        });
        heard.extend(answer.replies.into_iter().filter_map(|it| it.reply.message.text));
    }
    let (log, listed) = process.read();
    let stored = Vec::from_iter(log.iter().filter_map(Event::reply).filter_map(|it| it.message.text.clone()));
    assert_eq!(stored, heard);
    for run in log.split(|event| matches!(event, Event::FlowStarted { flow, .. } if flow == "book")) {
        let texts = run.iter().filter_map(|event| event.reply()?.message.text.as_ref());
        let versions = BTreeSet::from_iter(texts.filter_map(|text| Some(text.split_once(": ")?.0)));
        assert!(versions.len() <= 1, "one flow ran on two versions: {heard:?}");
    }
    points += process.points();
    process.stop_and_count_commits(&address);
    let calls = calls.lock().unwrap().clone();
    Visit { points, calls, heard, listed: listed.into_iter().map(|it| (it.kind, it.target)).collect() }
}
