//! Resolves flows and the jumps between their steps.

use std::collections::BTreeSet;

use super::lookup::Resolver;
use super::numbering::{JUMP_KEYS, Layout, is_branch_list};
use crate::load::yaml::reader::Yaml;
use crate::project::{Branch, Flow, Guard, Next, Step, StepKind, Target, Term, Trigger};

const FLOW_KEYS: &[&str] = &[
    "description",
    "steps",
    "name",
    "examples",
    "if",
    "nlu_trigger",
    "always_include_in_prompt",
    "persisted_slots",
    "run_pattern_completed",
    "translation",
];

/// Where a flow's parts are written, for the checks that come after resolving.
pub struct Written<'a> {
    pub flow: Yaml<'a>,
    /// In the order of [`Flow::steps`].
    pub steps: Vec<Yaml<'a>>,
    /// Whether its steps resolved without a mistake. If not, reasoning about them would mislead.
    pub is_whole: bool,
}

impl<'a> Resolver<'a> {
    pub fn resolve_flows(&mut self) -> Vec<Written<'a>> {
        let defined = self.defined;
        defined.flows.values().map(|yaml| self.flow(yaml.with_keys(FLOW_KEYS))).collect()
    }

    fn flow(&mut self, yaml: Yaml<'a>) -> Written<'a> {
        let id = yaml.name();
        if id.starts_with('-')
            || id.is_empty()
            || !id.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
        {
            yaml.key().error(
                format!("`{id}` cannot be a flow's id"),
                "use letters, digits, `_` and `-`, and put the rest in `name`",
            );
        }
        if id.starts_with("pattern_")
            && !self.defined.patterns.contains(&id)
            && let Some(meant) = yaml.report.closest(id, &self.defined.patterns)
        {
            yaml.key().warn(format!("`{id}` replaces no pattern"), format!("did you mean `{meant}`?"));
        }
        let description = yaml.string_at("description").unwrap_or_default();
        let is_blank = yaml
            .get("description")
            .is_none_or(|text| text.node.scalar().is_some_and(|text| text.trim().is_empty()));
        if is_blank && !id.starts_with("pattern_") {
            yaml.key().error(
                format!("the flow `{id}` has no description"),
                "add `description:`, which says when to start it",
            );
        }
        let mut layout = Layout::default();
        if let Some(steps) = yaml.get("steps") {
            layout.add_list(steps, Some(Target::End));
        } else {
            yaml.key().error(
                format!("the flow `{id}` has no steps"),
                "add `steps:`, with at least one step under it",
            );
        }
        let steps: Vec<_> = (0..layout.steps.len()).map(|index| self.step(id, &layout, index)).collect();
        let translated =
            |own: Yaml<'_>| Some((own.name().to_owned(), own.with_keys(&["name"]).string_at("name")?));
        let flow = Flow {
            id: id.to_owned(),
            name: yaml.string_at("name").unwrap_or_else(|| id.to_owned()),
            translations: yaml.map("translation").filter_map(translated).collect(),
            description,
            examples: yaml.strings_at("examples"),
            guard: yaml.get("if").map_or(Guard::Open, |guard| self.guard(guard)),
            triggers: yaml.list("nlu_trigger").filter_map(|trigger| self.trigger(trigger)).collect(),
            always_include_in_prompt: yaml.flag_at("always_include_in_prompt").unwrap_or(false),
            persisted_slots: self.persisted_slots(yaml, &layout.steps),
            run_pattern_completed: yaml.flag_at("run_pattern_completed").unwrap_or(true),
            steps,
            fingerprint: 0,
            built_in: yaml.is_built_in(),
        };
        self.project.flows.insert(id.to_owned(), flow);
        Written {
            flow: yaml,
            is_whole: !layout.has_bad_jump.get() && !layout.steps.is_empty(),
            steps: layout.steps,
        }
    }

    fn guard(&mut self, yaml: Yaml<'a>) -> Guard {
        let Some(condition) = self.condition(yaml) else { return Guard::Open };
        match condition.term() {
            Term::Literal(value) if *value == true => Guard::Open,
            Term::Literal(value) if *value == false => Guard::Closed,
            _ => Guard::When(condition),
        }
    }

    fn trigger(&mut self, yaml: Yaml<'a>) -> Option<Trigger> {
        let written = yaml.with_keys(&["intent"]).require("intent", "NAME")?;
        let name = if written.is_map() {
            written.with_keys(&["name", "confidence_threshold"]).require("name", "INTENT")?
        } else {
            written
        };
        let intent = name.string()?;
        if self.project.intents.insert(intent.clone())
            && let Some(meant) = name.report.closest(&intent, self.defined.intents.keys())
        {
            name.warn(
                format!("the intent `{intent}` is not listed under `intents:`"),
                format!("did you mean `{meant}`?"),
            );
        }
        let confidence_threshold = written.get("confidence_threshold").and_then(Yaml::number).unwrap_or(0.0);
        Some(Trigger { intent, confidence_threshold })
    }

    fn persisted_slots(&self, flow: Yaml<'a>, steps: &[Yaml<'a>]) -> Vec<String> {
        let mut slots: Vec<_> =
            flow.list("persisted_slots").filter_map(|name| self.slot_name(name)).collect();
        let has_list = !slots.is_empty();
        for step in steps.iter().filter(|step| step.flag_at("reset_after_flow_ends") == Some(false)) {
            if let Some(older) = step.get("reset_after_flow_ends").filter(|_| has_list) {
                let help = "remove it, and add the slot to `persisted_slots`";
                older.key().error(
                    "`reset_after_flow_ends` cannot be used in a flow that has `persisted_slots`",
                    help,
                );
            }
            slots.extend(step.string_at("collect"));
        }
        slots
    }

    fn step(&mut self, flow: &str, layout: &Layout<'a>, index: usize) -> Step {
        let yaml = layout.steps[index];
        let kind = self.step_kind(yaml);
        let is_link = yaml.entry("link").is_some();
        let [next, on_error, on_unknown] =
            JUMP_KEYS.map(|key| yaml.get(key).map(|jump| self.next(jump, layout)));
        if is_link && next.is_some() {
            yaml.error(
                "a `link` never comes back, so it cannot have a `next`",
                "remove `next`, or use `call`",
            );
        }
        if next.is_none() && !is_link && layout.following[index].is_none() {
            layout.bad_jump(
                yaml,
                "the last step of a branch must say where to go",
                "add `next: END`, or `next:` with a step's id",
            );
        }
        if next.is_none()
            && yaml.entry("noop").is_some()
            && layout.following[index].is_some()
            && layout.steps.len() > 1
        {
            yaml.warn("a `noop` step without `next` does nothing", "add `next`, or remove the step");
        }
        let otherwise = layout.following[index].filter(|_| !is_link).unwrap_or(Target::End);
        let mut step = Step {
            id: yaml.string_at("id").unwrap_or_else(|| format!("{flow}_{index}_{}", subject(kind.as_ref()))),
            kind: kind.unwrap_or(StepKind::Noop),
            next: next.unwrap_or(Next { branches: Vec::new(), otherwise }),
            on_error,
            on_unknown,
            irreversible: yaml.flag_at("irreversible").unwrap_or(false),
            slots: BTreeSet::new(),
        };
        step.slots = self.slots_of(&step);
        step
    }

    fn next(&mut self, yaml: Yaml<'a>, layout: &Layout<'a>) -> Next {
        if !is_branch_list(yaml) {
            return Next { branches: Vec::new(), otherwise: layout.target(yaml) };
        }
        let (mut branches, mut otherwise) = (Vec::<Branch>::new(), None);
        for item in yaml.items() {
            if otherwise.is_some() {
                layout.bad_jump(
                    item,
                    "this comes after `else`, so it is never tried",
                    "make `else` the last branch",
                );
            }
            if let Some(target) = item.entry("else").filter(|_| item.entry("if").is_none()) {
                match item.entry("next") {
                    Some(stray) => stray.key().warn(
                        "`next` beside `else` is ignored",
                        "remove it, or indent it under the branch's last step",
                    ),
                    None => _ = item.with_keys(&["else"]),
                }
                otherwise = otherwise.or(Some(layout.target(target)));
                continue;
            }
            let written = item.with_keys(&["if", "then"]).require("if", "CONDITION");
            let when = written.and_then(|when| self.condition(when));
            let then = item.require("then", "STEP_ID").map(|then| layout.target(then));
            let (Some(when), Some(then)) = (when, then) else {
                layout.has_bad_jump.set(true);
                continue;
            };
            if branches.iter().rev().take(32).any(|earlier| earlier.when.source() == when.source()) {
                item.warn(
                    "an earlier branch has the same condition, so this one is never taken",
                    "change or remove one",
                );
            }
            branches.push(Branch { when, then });
        }
        if otherwise.is_none() {
            layout.bad_jump(
                yaml.key(),
                "these branches have no `else`",
                "end the list with `- else:` and a step's id or `END`",
            );
        }
        Next { branches, otherwise: otherwise.unwrap_or(Target::End) }
    }
}

/// The end of the id that Rasa makes for a step without one. Tests can assert on those ids.
fn subject(kind: Option<&StepKind>) -> String {
    match kind {
        Some(StepKind::Action(name)) => name.source().to_owned(),
        Some(StepKind::Collect(collect)) => format!("collect_{}", collect.slot),
        Some(StepKind::SetSlots(_)) => "set_slots".to_owned(),
        Some(StepKind::CallFlow(flow)) => format!("call_{flow}"),
        Some(StepKind::CallAgent(call)) => format!("call_{}", call.agent),
        Some(StepKind::CallTool(call)) => format!("call_{}", call.tool),
        Some(StepKind::Link(flow)) => format!("link_{flow}"),
        Some(StepKind::Noop) | None => "noop".to_owned(),
    }
}
