//! The runner can fail, and says where.

use anyhow::Result;

use super::run_folder;

fn run(files: &[(&str, &str)], filter: &str) -> Result<usize> {
    let folder = tempfile::tempdir()?;
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text)?;
    }
    run_folder(folder.path(), filter)
}

#[track_caller]
fn assert_fails(result: Result<usize>, parts: &[&str]) {
    let failure = format!("{:#}", result.expect_err("it passed"));
    for part in parts {
        assert!(failure.contains(part), "no {part:?} in:\n{failure}");
    }
}

/// A file whose one case has these steps.
fn file(steps: &str) -> String {
    format!("cases:\n  only:\n    include: [pizzeria]\n    steps: [{steps}]\n")
}

/// An order with its size given is interrupted by the opening hours, and resumed.
const RIGHT_AND_WRONG: [(&str, &str, &str); 31] = [
    ("replies", "[utter_hours, utter_flow_continue_interrupted, utter_ask_quantity]", "[utter_hours]"),
    ("replies.0", "utter_hours", "utter_ask_quantity"),
    ("replies.last", "utter_ask_quantity", "utter_hours"),
    ("replies", "{has: [utter_ask_quantity, utter_hours]}", "{has: [utter_hours, utter_booked]}"),
    ("replies", "{lacks: utter_booked}", "{lacks: [utter_booked, utter_hours]}"),
    ("replies", "{count: 3}", "{count: 2}"),
    (
        "replies",
        "{in_order: [utter_hours, utter_ask_quantity]}",
        "{in_order: [utter_ask_quantity, utter_hours]}",
    ),
    ("replies", "{in_order: [utter_hours]}", "{in_order: [utter_booked, utter_hours]}"),
    ("texts.0", "{starts: utter, ends: hours}", "{starts: hours, ends: hours}"),
    ("texts.0", "{ends: hours}", "{ends: utter}"),
    ("texts.1", "{has: order a pizza}", "{has: book a table}"),
    ("rest.0", "{recipient_id: ada, text: utter_hours}", "{text: utter_hours}"),
    ("commands", "[set slot size small, start flow hours]", "[start flow hours]"),
    ("slots.size", "Small", "small"),
    ("set.size", "[Small]", "[]"),
    ("stack", "[order, pattern_collect_information]", "[order]"),
    ("started", "[hours]", "[order, hours]"),
    ("interrupted", "[order]", "[]"),
    ("resumed", "[order]", "[hours]"),
    ("completed", "[hours]", "[order]"),
    ("cancelled", "[]", "[order]"),
    ("context.pattern_continue_interrupted.previous_flow_name", "order a pizza", "order"),
    ("ran", "{has: action_listen}", "{has: action_restart}"),
    ("events", "{has: {event: slot, name: size}}", "{has: {event: slot, name: guests}}"),
    ("events.bot", "{count: 3}", "{count: 4}"),
    ("events.user.*.input_channel", "[rest]", "[rest, rest]"),
    ("tracker.events.user", "{count: 2}", "{count: 1}"),
    ("tracker.slots", "{lacks: Large}", "{lacks: Small}"),
    ("patched_stack", "{same_as: tracker.stack}", "{same_as: stack}"),
    ("sent.model.last.prompt", "{has: order}", "{has: juggle}"),
    ("holds", "[slots.size]", "[slots.guests]"),
];

#[test]
fn each_kind_of_expectation_takes_the_right_value_and_rejects_a_wrong_one() {
    let play = |lines: Vec<String>| {
        let each =
            lines.iter().map(|line| format!("{{model: [set slot size small, start flow hours], {line}}}"));
        let steps = format!("{{model: start flow order, each: [{}]}}", Vec::from_iter(each).join(", "));
        run(&[("a.yml", &file(&steps))], "")
    };
    play(RIGHT_AND_WRONG.iter().map(|(key, right, _)| format!("{key}: {right}")).collect()).unwrap();

    let wrong = play(RIGHT_AND_WRONG.iter().map(|(key, _, wrong)| format!("{key}: {wrong}")).collect());
    let steps: Vec<_> = (1..=RIGHT_AND_WRONG.len()).map(|index| format!("step 1.{index},")).collect();
    assert_fails(wrong, &Vec::from_iter(steps.iter().map(String::as_str)));
}

#[test]
fn a_mistake_in_a_step_is_an_error() {
    for (step, cause) in [
        ("{user: /restart, replys: []}", "unknown key `replys`"),
        ("{user: /restart, slots.sise: null}", "unknown key `sise`"),
        ("{user: /restart, replies.3: null}", "has no item 3"),
        ("{user: /restart, events.restrat: []}", "no `restrat` event"),
        ("{user: /restart, replies: {hass: a}}", "expected {\"hass\""),
        ("{user: /restart, replies: {lacks: []}}", "`lacks` is empty"),
        ("{user: /restart, slots.size: {lacks: a}}", "cannot be looked for in null"),
        ("{user: /restart}", "it expects nothing"),
        ("{user: /restart, model: cancel flow, replies: []}", "the model was not asked"),
        ("{user: /restart, agent_model: [says: Hi], replies: []}", "was not asked for all"),
        ("{user: /restart, agent: {says: Hi}, replies: []}", "the agent was sent nothing"),
        ("{user: /restart, agent: {say: Hi}, replies: []}", "unknown field `say`"),
        ("{user: a table please, replies: []}", "the step has no `model`"),
        ("{channel: kiosk, replies: []}", "need a message"),
        ("{does_not_hold: [not slots.size]}", "`not slots.size` is true"),
        ("{edit: {file: flows/pizzeria.yml, replace: sushi, with: rice}, stack: []}", "has no \"sushi\""),
        (
            "{edit: {file: flows/pizzeria.yml, replace: 'steps:', with: 'stairs:'}, stack: []}",
            "does not load",
        ),
    ] {
        assert_fails(run(&[("a.yml", &file(step))], ""), &[cause]);
    }
}

#[test]
fn a_mistake_in_a_file_is_an_error() {
    let sound = file("{user: /restart, replies: []}");
    for (text, cause) in [
        (sound.replace("include", "includes"), "unknown field `includes`"),
        (format!("case: {{}}\n{sound}"), "unknown field `case`"),
        (format!("{sound}  only: {{}}\n"), "duplicate"),
        ("cases: {}".into(), "it has no cases"),
    ] {
        assert_fails(run(&[("a.yml", &sound), ("b.yaml", &text)], ""), &["b.yaml", cause]);
    }
}

#[test]
fn every_failure_is_reported_with_its_file_case_step_and_transcript() {
    let first = file("{model: start flow book}, {model: set slot guests 2, replies: []}");
    let second = "
cases:
  other:
    include: [pizzeria]
    steps: [{model: start flow hours}]
    variants:
      old: {rasa_version: '3.7', steps: [stack: []]}
      new: {rasa_version: '3.15', steps: [stack: []]}";
    let parts = [
        "a.yml::only\nstep 2, on line 4",
        "[start flow book]\n    bot:  utter_ask_guests",
        "b.yml::other\nvariant `new`: step 2, on line 8",
        "2 failed, 0 passed",
    ];
    assert_fails(run(&[("a.yml", &first), ("b.yml", second)], ""), &parts);
}

#[test]
fn a_filter_selects_by_file_or_name_and_must_select_something() {
    let (sound, failing) = (file("{user: /restart, replies: []}"), file("{user: /restart, replies: [a]}"));
    let (renamed, failing) = (sound.replace("only", "other"), failing.replace("only", "bad"));
    let files = [("a.yml", &*sound), ("b.yml", &*renamed), ("c.yml", &*failing)];
    assert_eq!(run(&files, "a.yml").unwrap(), 1);
    assert_eq!(run(&files, "::o").unwrap(), 2);
    assert_fails(run(&files, "missing"), &["no case has `missing`"]);
}

#[test]
fn the_examples_in_the_readme_pass() {
    let readme = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/tests/README.md"));
    let readme = readme.unwrap();
    let examples: Vec<_> =
        readme.split("```yaml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        run(&[("example.yml", example)], "").unwrap();
    }
}
