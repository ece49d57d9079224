//! Resolves flows and the jumps between their steps.

use indexmap::IndexSet;

use super::lookup::Lookup;
use super::numbering::{JUMP_KEYS, StepNumbering, is_branch_list};
use super::steps;
use crate::load::keys;
use crate::load::lint::WrittenFlow;
use crate::load::yaml::Yaml;
use crate::project::{Branch, Flow, Guard, Input, Next, Pattern, Step, StepKind, Target, Term, Trigger};

const BUILT_IN_INTENTS: &[&str] = &["session_start", "restart", "session_end", "silence_timeout"];

/// Adds the flows and the intents to the project.
pub fn resolve<'a>(lookup: &mut Lookup<'a>) -> Vec<WrittenFlow<'a>> {
    let listed = lookup.defined.intents.keys().chain(BUILT_IN_INTENTS);
    let (mut intents, mut all) = (listed.map(|name| (*name).to_owned()).collect(), Vec::new());
    for (id, yaml) in &lookup.defined.flows {
        let (flow, written) = flow(lookup, yaml.with_table(keys::FLOW), &mut intents);
        lookup.project.flows.insert((*id).to_owned(), flow);
        all.push(written);
    }
    lookup.project.intents = intents;
    all
}

fn flow<'a>(lookup: &Lookup<'_>, yaml: Yaml<'a>, intents: &mut IndexSet<String>) -> (Flow, WrittenFlow<'a>) {
    let id = yaml.name();
    check_heading(yaml, &lookup.defined.patterns);
    let mut numbering = StepNumbering::default();
    numbering.add_list(yaml.at("steps"), Some(Target::End));
    let translated = |own: Yaml<'_>| own.with_table(keys::FLOW_TRANSLATION).string_at("name");
    let flow = Flow {
        id: id.to_owned(),
        steps: (0..numbering.steps.len()).map(|index| step(lookup, id, &numbering, index)).collect(),
        name: yaml.string_at("name").unwrap_or_else(|| id.to_owned()),
        translations: lookup.languages.translations(yaml, translated),
        description: yaml.string_at("description").unwrap_or_default(),
        examples: yaml.strings_at("examples"),
        not_examples: yaml.strings_at("not_examples"),
        asks_if_unsure: yaml.flag_at("ask_if_unsure").unwrap_or(true),
        inputs: yaml.list("inputs").filter_map(|own| input(lookup, own)).collect(),
        waits_for: yaml
            .at("waits_for")
            .one_or_more()
            .into_iter()
            .filter_map(|own| awaited(lookup, id, own))
            .collect(),
        guard: guard(lookup, yaml.at("if")),
        triggers: yaml.list("nlu_trigger").filter_map(|own| trigger(lookup, own, intents)).collect(),
        always_include_in_prompt: yaml.is_on("always_include_in_prompt"),
        persisted_slots: persisted_slots(lookup, yaml, &numbering.steps),
        run_pattern_completed: yaml.flag_at("run_pattern_completed").unwrap_or(true),
        fingerprint: 0,
        built_in: yaml.is_built_in(),
    };
    let is_whole = !numbering.has_bad_jump.get() && !numbering.steps.is_empty();
    (flow, WrittenFlow { flow: yaml, is_whole, steps: numbering.steps })
}

fn check_heading(flow: Yaml<'_>, patterns: &[&str]) {
    let (id, at) = (flow.name(), flow.key());
    if id.starts_with('-') || id.is_empty() || !id.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)) {
        let help = "use letters, digits, `_` and `-`, and put the rest in `name`";
        at.error(format!("`{id}` cannot be a flow's id"), help);
    }
    if id.starts_with(Pattern::PREFIX) {
        if !patterns.contains(&id)
            && let Some(help) = flow.report.did_you_mean(id, patterns)
        {
            at.warn(format!("`{id}` replaces no pattern"), help);
        }
    } else if flow.at("description").node.scalar().is_some_and(|text| text.trim().is_empty()) {
        at.error(
            format!("the flow `{id}` has no description"),
            "add `description:`, which says when to start it",
        );
    }
    if flow.get("steps").is_none() {
        at.error(format!("the flow `{id}` has no steps"), "add `steps:`, with at least one step under it");
    }
}

fn input(lookup: &Lookup<'_>, yaml: Yaml<'_>) -> Option<Input> {
    let name = if yaml.is_map() { yaml.with_table(keys::FLOW_INPUT).require("slot", "NAME")? } else { yaml };
    let slot = &lookup.project.slots[&lookup.slot_to_set(name)?];
    if slot.is_controlled() {
        let message = format!("`{}` is controlled, so no message can fill it", slot.name);
        name.error(message, "remove its `mappings`, or give it `choices` to limit what it takes");
    } else if slot.is_yes_or_no() {
        let message = "nobody can say yes to what they have not been asked, so this cannot be an input";
        name.error(message, "ask for it with `collect`");
    }
    let description = yaml.is_map().then(|| yaml.string_at("description")).flatten();
    Some(Input { slot: slot.name.clone(), description })
}

fn awaited(lookup: &Lookup<'_>, flow: &str, yaml: Yaml<'_>) -> Option<String> {
    let id = lookup.flow_name(yaml)?;
    if id == flow || id.starts_with(Pattern::PREFIX) {
        yaml.error(format!("a flow cannot wait for `{id}`"), "name another of your own flows");
    }
    Some(id)
}

fn guard(lookup: &Lookup<'_>, yaml: Yaml<'_>) -> Guard {
    let Some(condition) = lookup.condition(yaml) else { return Guard::Open };
    match condition.term() {
        Term::Literal(value) if *value == true => Guard::Open,
        Term::Literal(value) if *value == false => Guard::Closed,
        _ => Guard::When(condition),
    }
}

fn trigger(lookup: &Lookup<'_>, yaml: Yaml<'_>, intents: &mut IndexSet<String>) -> Option<Trigger> {
    let own = yaml.with_table(keys::TRIGGER).require("intent", "NAME")?;
    let name = if own.is_map() { own.with_table(keys::INTENT).require("name", "INTENT")? } else { own };
    let intent = name.string()?;
    if intents.insert(intent.clone())
        && let Some(help) = name.report.did_you_mean(&intent, lookup.defined.intents.keys())
    {
        name.warn(format!("the intent `{intent}` is not listed under `intents:`"), help);
    }
    Some(Trigger { intent, confidence_threshold: own.at("confidence_threshold").number().unwrap_or(0.0) })
}

fn persisted_slots(lookup: &Lookup<'_>, flow: Yaml<'_>, steps: &[Yaml<'_>]) -> Vec<String> {
    let mut slots: Vec<_> = flow.list("persisted_slots").filter_map(|name| lookup.slot_name(name)).collect();
    let has_list = !slots.is_empty();
    for step in steps.iter().filter(|step| step.flag_at("reset_after_flow_ends") == Some(false)) {
        if has_list {
            let message = "`reset_after_flow_ends` cannot be used in a flow that has `persisted_slots`";
            let help = "remove it, and add the slot to `persisted_slots`";
            step.at("reset_after_flow_ends").key().error(message, help);
        }
        slots.extend(step.string_at("collect"));
    }
    slots
}

fn step(lookup: &Lookup<'_>, flow: &str, numbering: &StepNumbering<'_>, index: usize) -> Step {
    let (yaml, following) = (numbering.steps[index], numbering.following[index]);
    // A step with a mistake keeps its place, so that the rest of the flow can be checked.
    let kind = steps::kind(lookup, yaml).unwrap_or(StepKind::Noop);
    let is_link = yaml.entry("link").is_some();
    let [next, on_error, on_unknown, on_give_up] =
        JUMP_KEYS.map(|key| Some(jump(lookup, yaml.get(key)?, numbering)));
    if is_link && next.is_some() {
        yaml.error("a `link` never comes back, so it cannot have a `next`", "remove `next`, or use `call`");
    }
    if next.is_none() && !is_link && following.is_none() {
        let help = "add `next: END`, or `next:` with a step's id";
        numbering.bad_jump(yaml, "the last step of a branch must say where to go", help);
    }
    if next.is_none() && yaml.entry("noop").is_some() && following.is_some() && numbering.steps.len() > 1 {
        yaml.warn("a `noop` step without `next` does nothing", "add `next`, or remove the step");
    }
    let otherwise = following.filter(|_| !is_link).unwrap_or(Target::End);
    let step = Step {
        id: yaml.string_at("id").unwrap_or_else(|| format!("{flow}_{index}_{}", steps::subject(&kind))),
        kind,
        next: next.unwrap_or(Next { branches: Vec::new(), otherwise }),
        on_error,
        on_unknown,
        on_give_up,
        irreversible: yaml.is_on("irreversible"),
        repeatable: yaml.is_on("repeatable"),
        undo: lookup.undo_name(yaml.at("undo")),
        slots: Default::default(),
    };
    Step { slots: steps::slots_of(lookup, &step), ..step }
}

fn jump(lookup: &Lookup<'_>, yaml: Yaml<'_>, numbering: &StepNumbering<'_>) -> Next {
    if !is_branch_list(yaml) {
        return Next { branches: Vec::new(), otherwise: numbering.target(yaml) };
    }
    let (mut branches, mut otherwise) = (Vec::<Branch>::new(), None);
    for item in yaml.items() {
        if otherwise.is_some() {
            let help = "make `else` the last branch";
            numbering.bad_jump(item, "this comes after `else`, so it is never tried", help);
        }
        if let Some(target) = item.entry("else").filter(|_| item.entry("if").is_none()) {
            let help = "remove it, or indent it under the branch's last step";
            match item.entry("next") {
                Some(stray) => stray.key().warn("`next` beside `else` is ignored", help),
                None => _ = item.with_table(keys::ELSE),
            }
            otherwise = otherwise.or(Some(numbering.target(target)));
            continue;
        }
        let when =
            item.with_table(keys::BRANCH).require("if", "CONDITION").and_then(|at| lookup.condition(at));
        let then = item.require("then", "STEP_ID").map(|then| numbering.target(then));
        let (Some(when), Some(then)) = (when, then) else {
            numbering.has_bad_jump.set(true);
            continue;
        };
        if branches.iter().rev().take(32).any(|earlier| earlier.when.source() == when.source()) {
            let message = "an earlier branch has the same condition, so this one is never taken";
            item.warn(message, "change or remove one");
        }
        branches.push(Branch { when, then });
    }
    if otherwise.is_none() {
        let help = "end the list with `- else:` and a step's id or `END`";
        numbering.bad_jump(yaml.key(), "these branches have no `else`", help);
    }
    Next { branches, otherwise: otherwise.unwrap_or(Target::End) }
}
