//! Results, for people and as JUnit XML.

use std::fmt;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::json;

use super::assertion::describe_message;
use super::played::{Played, Problem, Verdict};
use super::private::PrivateValues;
use super::secrets::Secrets;
use crate::conversation::{Command, Event, FiredRejection, NearFlow, Outcome, Request, Understanding};
use crate::load::Diagnostic;
use crate::project::Project;
use crate::simulation::reasons;
use crate::understanding::Stray;

const NO_JUDGE: &str = "no model to judge it";

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    skipped: usize,
    replayed: usize,
    unjudged: usize,
    unchecked: usize,
}

impl Tally {
    pub fn of(results: &[Played<'_>]) -> Self {
        let mut tally = Self::default();
        for played in results {
            match played.verdict {
                Verdict::Passed => tally.passed += 1,
                Verdict::Skipped => tally.skipped += 1,
                Verdict::Failed(_) => tally.failed += 1,
            }
            tally.replayed += usize::from(played.replayed);
            tally.unjudged += played.unjudged.len();
            tally.unchecked += played.unchecked;
        }
        tally
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { passed, failed, skipped, replayed, unjudged, unchecked } = *self;
        let live = passed + failed + skipped - replayed;
        write!(f, "{passed} passed, {failed} failed, {skipped} skipped ({replayed} replayed, {live} live)")?;
        if unjudged > 0 {
            write!(f, "; {} skipped for want of a model", counted(unjudged, "assertion"))?;
        }
        if unchecked > 0 {
            write!(
                f,
                "; {} replayed unchecked for want of the embedding model",
                counted(unchecked, "message")
            )?;
        }
        Ok(())
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Advice, since each example was judged as if its flow did not have it.
pub fn describe_strays(strays: &[Stray]) -> Option<String> {
    let line =
        |Stray { flow, example, taken_by }: &Stray| format!("\n  {example:?} of {flow} goes to {taken_by}");
    let (count, lines) = (counted(strays.len(), "example"), String::from_iter(strays.iter().map(line)));
    (!strays.is_empty()).then(|| {
        format!("Messages like {count} may start another flow. Move each one, or add more that are like it:{lines}")
    })
}

/// One line for a case that passed, and the whole story of one that failed.
pub fn describe(project: &Project, played: &Played<'_>) -> String {
    let (case, file) = (played.case, &played.case.file);
    let label = match played.verdict {
        Verdict::Passed => "ok  ",
        Verdict::Skipped => "skip",
        Verdict::Failed(_) => "FAIL",
    };
    let mut lines = vec![format!("{label} {file}::{}", case.name)];
    lines.extend(played.unjudged.iter().map(|line| format!("     {file}:{line}: skipped, with {NO_JUDGE}")));
    lines.extend(remarks(project, played).map(|remark| format!("     {remark}")));
    if let Some(recording) = &case.recording {
        for line in &played.unused {
            lines.push(format!("     {}:{line}: this call is no longer made", recording.file));
        }
    }
    if let Verdict::Failed(problem) = &played.verdict {
        let story = story(project, played, problem);
        lines.extend(story.lines().map(|line| format!("     {line}").trim_end().to_owned()));
        lines.push(String::new());
    }
    // Users, models and servers wrote some of this, and a control character could drive the terminal.
    lines.join("\n").replace(|c: char| c.is_control() && c != '\n', " ")
}

fn remarks(project: &Project, played: &Played<'_>) -> impl Iterator<Item = String> {
    played.remarks.iter().map(move |(line, remark)| {
        format!("{}:{line}: {}", played.case.file, Secrets::credentials(project).mask_text(remark))
    })
}

fn story(project: &Project, played: &Played<'_>, problem: &Problem) -> String {
    let mut lines = Vec::new();
    let mut add =
        |label: &str, text: &str| lines.push(format!("{label:<6}{}", text.replace('\n', "\n      ")));
    for turn in &played.turns {
        turn.said.iter().for_each(|said| add("user", said));
        for event in &turn.events {
            match event {
                Event::UserUttered { understanding, .. } => {
                    describe_meaning(project, understanding).iter().for_each(|it| add("", &format!("· {it}")))
                }
                Event::BotUttered(reply) => {
                    if let Some(FiredRejection { slot, condition }) = reply.rejection.as_deref() {
                        let why = condition.as_ref().map(|it| format!(": `{it}` holds"));
                        add("", &format!("· rejected {slot}{}", why.unwrap_or_default()));
                    }
                    add("bot", &describe_message(&reply.message))
                }
                _ => describe_event(event).iter().for_each(|what| add("", &format!("· {what}"))),
            }
        }
    }
    lines.extend([String::new(), format!("{}:{}:", played.case.file, problem.line), problem.summary.clone()]);
    lines.extend(problem.details.iter().cloned());
    let secrets = Secrets::in_test(project, &played.case.source).and_fields_of(&played.calls);
    secrets.and(PrivateValues::of(played).values()).mask_text(&lines.join("\n"))
}

/// What a message was taken to mean, which flows it was like, and what was not obeyed.
fn describe_meaning(project: &Project, understanding: &Understanding) -> Vec<String> {
    let mut lines = vec![describe_commands(&understanding.commands)];
    if let Some(failure) = &understanding.model_failure {
        lines[0] += &format!(" (understood locally, because the model failed: {failure})");
    }
    // Beside a plain answer to a question they would be noise.
    let is_an_answer = understanding.commands.iter().all(|command| command.slot().is_some());
    for near in understanding.nearest.iter().filter(|near| !is_an_answer && near.score > 0) {
        let held = reasons::why_held_back(project, near).map(|why| format!("; held back: {why}"));
        let NearFlow { flow, score, example, .. } = near;
        lines.push(format!("near {flow}: {score}, like {example:?}{}", held.unwrap_or_default()));
    }
    let ignored = reasons::ignored(project, understanding, describe_command);
    lines.extend(ignored.into_iter().map(|(command, why)| format!("dropped {command}: {why}")));
    lines
}

pub(super) fn describe_commands(commands: &[Command]) -> String {
    let commands = Vec::from_iter(commands.iter().map(describe_command));
    if commands.is_empty() { "no commands".into() } else { commands.join("; ") }
}

/// What went on between the messages.
fn describe_event(event: &Event) -> Option<String> {
    Some(match event {
        Event::EffectStarted(effect) => match &effect.request {
            Request::RunAction { name, .. } => format!("action {name}"),
            Request::CallTool(call) => {
                format!("tool {}/{} {}", call.server, call.tool, json!(call.arguments))
            }
            Request::SendToAgent(message) => format!("agent {}", message.agent),
            _ => return None,
        },
        Event::EffectFinished { outcome: Outcome::Failed(failure), .. } => format!("failed: {failure}"),
        Event::StepFailed { at, reason } => format!("step {} of {} failed: {reason}", at.step, at.flow),
        _ => return None,
    })
}

fn describe_command(command: &Command) -> String {
    match command {
        Command::StartFlow(id) => format!("start flow {id}"),
        Command::SetSlot { name, value } => format!("set slot {name} {value}"),
        Command::ReadBack { name, values } => format!("read back {name} {}", json!(values)),
        Command::Clarify(ids) => format!("disambiguate flows {}", ids.join(" ")),
        other => {
            json!(other).as_str().map_or_else(|| json!(other).to_string(), |name| name.replace('_', " "))
        }
    }
}

/// A suite for each file. One that could not be read has a case with an error for each mistake.
pub fn junit(
    project: &Project,
    results: &[Played<'_>],
    diagnostics: &[Diagnostic],
) -> anyhow::Result<String> {
    let mut report = Report::new("baton");
    for results in results.chunk_by(|one, next| one.case.file == next.case.file) {
        let mut suite = TestSuite::new(&results[0].case.file);
        suite.add_test_cases(results.iter().map(|played| junit_case(project, played)));
        suite.set_time(results.iter().map(|played| played.took).sum());
        report.add_test_suite(suite);
    }
    for diagnostic in diagnostics.iter().filter(|diagnostic| diagnostic.is_error()) {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(&diagnostic.message).set_description(diagnostic.to_string());
        let mut suite = TestSuite::new(&diagnostic.file);
        suite.add_test_case(TestCase::new(&diagnostic.file, status));
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}

fn junit_case(project: &Project, played: &Played<'_>) -> TestCase {
    let mut status = match played.verdict {
        Verdict::Passed => TestCaseStatus::success(),
        Verdict::Skipped => TestCaseStatus::skipped(),
        Verdict::Failed(_) => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    match &played.verdict {
        Verdict::Passed => {}
        Verdict::Skipped => {
            status.set_message(NO_JUDGE);
        }
        Verdict::Failed(problem) => {
            let summary = Secrets::credentials(project).mask_text(&problem.summary);
            status.set_message(summary).set_description(story(project, played, problem));
        }
    }
    let mut case = TestCase::new(&played.case.key, status);
    case.set_classname(&played.case.file).set_time(played.took);
    if !played.remarks.is_empty() {
        case.set_system_out(Vec::from_iter(remarks(project, played)).join("\n"));
    }
    case.extra.insert("file".into(), played.case.file.as_str().into());
    case.extra.insert("line".into(), played.case.line.to_string().into());
    case
}
