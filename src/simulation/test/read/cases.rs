//! Reads a test file's cases.

use std::collections::HashMap;
use std::sync::Arc;

use super::assertions::{self, STEP_CHECKS};
use super::names::{check_name, only_keys};
use crate::conversation::{ActionReply, Command, Failure, Outcome};
use crate::load::Yaml;
use crate::project::{Object, Project};
use crate::simulation::test::case::{Case, TestStep};
use crate::simulation::test::recording::{self, VERSION};
use crate::understanding::commands;
use crate::wire::rasa::action_reply;

const USER_KEYS: &[&str] =
    &["user", "metadata", "assertions", "assertion_order_enabled", "commands", "fail", "stale"];

/// What a file's cases refer to by name.
struct FileScope<'a> {
    project: &'a Project,
    fixtures: HashMap<&'a str, Object>,
    metadata: HashMap<&'a str, Object>,
    stubs: Vec<(&'a str, ActionReply)>,
}

/// `conftests` come outermost first.
pub fn cases(project: &Project, path: &str, text: &str, file: Yaml<'_>, conftests: &[Yaml<'_>]) -> Vec<Case> {
    file.with_keys(&["test_cases", "fixtures", "metadata", "stub_custom_actions", "recording", "version"]);
    for judge in conftests.iter().filter_map(|conftest| conftest.get("llm_judge")) {
        judge
            .key()
            .warn("`llm_judge` is ignored", "the project's own model judges, or the one that --model names");
    }
    let named = |key| conftests.iter().chain([&file]).filter_map(move |file| file.get(key)).flat_map(pairs);
    let scope = FileScope {
        project,
        fixtures: named("fixtures").map(|slots| (slots.name(), fixture(project, slots))).collect(),
        metadata: named("metadata").map(|fields| (fields.name(), fields.object())).collect(),
        stubs: named("stub_custom_actions")
            .filter_map(|stub| Some((stub.name(), self::stub(stub)?)))
            .collect(),
    };
    let source: Arc<str> = text.into();
    let mut cases: Vec<Case> = Vec::new();
    let written = file.require("test_cases", "[{test_case: NAME, steps: [{user: hello}]}]");
    for yaml in written.into_iter().flat_map(Yaml::items) {
        let Some(mut case) = scope.case(yaml, path, &source) else { continue };
        for number in 2.. {
            if cases.iter().all(|earlier| earlier.key != case.key) {
                break;
            }
            case.key = format!("{} ({number})", case.name);
        }
        cases.push(case);
    }
    if let Some(recorded) = file.get("recording") {
        attach_recording(recorded, path, &mut cases);
    }
    cases
}

/// Gives each case what `yaml`, the value under `recording` in `file`, has for it.
pub fn attach_recording(yaml: Yaml<'_>, file: &str, cases: &mut [Case]) {
    yaml.require("version", "1");
    if let Some(written) =
        yaml.get("version").filter(|_| yaml.count_at("version").is_some_and(|it| it > VERSION))
    {
        return written.error(
            "this recording was made by a later baton",
            "upgrade baton, or delete it and record again",
        );
    }
    for recorded in yaml.with_keys(&["version", "cases"]).map("cases") {
        match cases.iter_mut().find(|case| case.key == recorded.name()) {
            Some(case) => case.recording = Some(recording::read(recorded, file)),
            None => recorded.key().warn(
                format!("no test case is named `{}` any more", recorded.name()),
                "if it was renamed, rename it here too; `baton test --record` drops it",
            ),
        }
    }
}

/// The entries of a map, or of each map in a list.
fn pairs(yaml: Yaml<'_>) -> impl Iterator<Item = Yaml<'_>> {
    yaml.one_or_more().into_iter().flat_map(Yaml::entries)
}

fn fixture(project: &Project, slots: Yaml<'_>) -> Object {
    let slot = |value: Yaml<'_>| {
        check_name(value.key(), "slot", value.name(), project.slots.keys());
        if value.name() == "mocked_datetime" && !value.node.is_null() {
            value.parsed("a date and time", "write one such as `2025-03-14T09:30:00+01:00`", |text| {
                let is_time =
                    text.parse::<jiff::civil::DateTime>().is_ok() || text.parse::<jiff::Timestamp>().is_ok();
                is_time.then_some(())
            });
        }
        (value.name().to_owned(), value.json())
    };
    pairs(slots).map(slot).collect()
}

fn stub(yaml: Yaml<'_>) -> Option<ActionReply> {
    let help = "write it as an action server's reply, with `events` and `responses`";
    action_reply(yaml.json())
        .map_err(|error| yaml.key().error(format!("this stub cannot be used: {error}"), help))
        .ok()
}

impl FileScope<'_> {
    fn case(&self, yaml: Yaml<'_>, path: &str, source: &Arc<str>) -> Option<Case> {
        only_keys(yaml, &["test_case", "steps", "fixtures", "metadata"]);
        let name = yaml.require("test_case", "NAME")?.string()?;
        let fixtures = yaml.get("fixtures").into_iter().flat_map(Yaml::one_or_more);
        let slots = fixtures.filter_map(|name| look_up(&self.fixtures, "fixtures", name)).flatten().collect();
        let for_all =
            self.stubs.iter().filter(|(key, _)| !key.contains("::")).map(|(key, reply)| (*key, reply));
        let prefix = format!("{name}::");
        let own = self.stubs.iter().filter_map(|(key, reply)| Some((key.strip_prefix(&prefix)?, reply)));
        let stubs = for_all.chain(own).map(|(action, reply)| (action.to_owned(), reply.clone())).collect();

        let metadata = self.metadata(yaml);
        let (mut opening, mut steps, mut asserts) = (Vec::new(), Vec::<TestStep>::new(), false);
        let written = yaml.require("steps", "[{user: hello}]")?;
        if written.is_list() && written.items().next().is_none() {
            written.error("this case has no steps", "add `- user: hello`");
        }
        for step in written.items() {
            if let Some(user) = step.entry("user") {
                asserts = step.get("assertions").is_some();
                steps.push(self.step(only_keys(step, USER_KEYS), user, &metadata));
                continue;
            }
            only_keys(step, &[STEP_CHECKS, &["user"]].concat());
            if asserts {
                step.warn(
                    "this is ignored, as in Rasa, because the message above has `assertions`",
                    "make it one of them",
                );
            } else {
                let checks = steps.last_mut().map_or(&mut opening, |step| &mut step.checks);
                checks.extend(step.entries().flat_map(|check| assertions::step_style(self.project, check)));
            }
        }
        Some(Case {
            file: path.to_owned(),
            line: yaml.location().line,
            key: name.clone(),
            name,
            selected: true,
            source: Arc::clone(source),
            slots,
            stubs,
            opening,
            steps,
            recording: None,
        })
    }

    fn metadata(&self, owner: Yaml<'_>) -> Object {
        match owner.get("metadata") {
            Some(fields) if fields.is_map() => fields.object(),
            name => name.and_then(|name| look_up(&self.metadata, "metadata", name)).unwrap_or_default(),
        }
    }

    fn step(&self, yaml: Yaml<'_>, user: Yaml<'_>, case_metadata: &Object) -> TestStep {
        let written = yaml.list("assertions").flat_map(Yaml::entries);
        let commands =
            |all: Yaml<'_>| all.one_or_more().into_iter().flat_map(|one| self.commands(one)).collect();
        TestStep {
            line: yaml.location().line,
            text: user.string().unwrap_or_default(),
            metadata: case_metadata.clone().into_iter().chain(self.metadata(yaml)).collect(),
            stale: yaml.is_on("stale"),
            commands: yaml.get("commands").map(commands),
            failures: yaml.map("fail").filter_map(|how| Some((how.name().into(), failure(how)?))).collect(),
            checks: written.flat_map(|check| assertions::assertion_style(self.project, check)).collect(),
            ordered: yaml.flag_at("assertion_order_enabled").unwrap_or(false),
        }
    }

    fn commands(&self, yaml: Yaml<'_>) -> Vec<Command> {
        let lines = yaml.text().unwrap_or_default().lines().map(str::trim).filter(|line| !line.is_empty());
        let mut all = Vec::new();
        for line in lines {
            let parsed = commands::parse(self.project, line);
            if parsed == [Command::CannotHandle] && !matches!(line, "cannot handle" | "CannotHandle()") {
                let help = "write it as a model would, such as `start flow NAME`, `set slot NAME VALUE` or `cancel flow`";
                yaml.error(format!("`{line}` is not a command"), help);
            }
            all.extend(parsed);
        }
        for command in &all {
            match command {
                Command::StartFlow(id) => check_name(yaml, "flow", id, self.project.flows.keys()),
                Command::SetSlot { name, .. } => check_name(yaml, "slot", name, self.project.slots.keys()),
                _ => {}
            }
        }
        all
    }
}

fn look_up(defined: &HashMap<&str, Object>, key: &str, name: Yaml<'_>) -> Option<Object> {
    let text = name.text()?;
    let found = defined.get(text).cloned();
    if found.is_none() {
        let otherwise =
            format!("define it under `{key}:` at the top of this file, or in a conftest.yml above it");
        name.error(
            format!("`{text}` is not defined under `{key}`"),
            name.report.suggest(text, defined.keys(), otherwise),
        );
    }
    found
}

fn failure(how: Yaml<'_>) -> Option<Outcome> {
    let detail = format!("the test makes `{}` fail", how.name());
    let help = "use `failed`, `unreachable`, `unknown`, or another `error_kind`";
    how.parsed("a kind of failure", help, |kind| match kind {
        "unknown" => Some(Outcome::Unknown(detail.clone())),
        _ => Some(Outcome::Failed(Failure::new(serde_json::from_value(kind.into()).ok()?, &detail))),
    })
}
