//! Resolves flows, and flattens their nested steps so that every jump is an index.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexMap;

use super::resolver::{Resolver, report_unknown};
use super::yaml::Yaml;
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
const JUMP_KEYS: [&str; 3] = ["next", "on_error", "on_unknown"];

/// Where a flow's parts are written, for the checks that come after resolving.
pub struct Written<'a> {
    pub flow: Yaml<'a>,
    /// In the order of [`Flow::steps`].
    pub steps: Vec<Yaml<'a>>,
    /// Whether its steps resolved without a mistake. If not, reasoning about them would mislead.
    pub is_whole: bool,
}

/// Every step of one flow, numbered in the order written.
#[derive(Default)]
struct Layout<'a> {
    steps: Vec<Yaml<'a>>,
    /// Where each step leads when it has no `next`. The last of an inline list leads nowhere.
    following: Vec<Option<Target>>,
    by_id: IndexMap<&'a str, usize>,
    /// By address, since aliases make different steps that were written in one place.
    by_node: HashMap<*const super::parse::Node, usize>,
    has_bad_jump: std::cell::Cell<bool>,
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
                item.with_keys(&["else"]);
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

impl<'a> Layout<'a> {
    /// `after` is where the last step leads by itself.
    fn add_list(&mut self, list: Yaml<'a>, after: Option<Target>) {
        let mut previous = None;
        for step in list.items() {
            let index = self.steps.len();
            if let Some(previous) = previous.replace(index) {
                self.following[previous] = Some(Target::Step(index));
            }
            self.steps.push(step);
            self.following.push(after);
            self.by_node.insert(step.node, index);
            if let Some(id) = step.get("id") {
                self.name(id, index);
            }
            for jump in JUMP_KEYS.iter().filter_map(|key| step.get(key)) {
                let targets = match is_branch_list(jump) {
                    true => jump
                        .items()
                        .flat_map(|branch| [branch.get("then"), branch.get("else")])
                        .flatten()
                        .collect(),
                    false => vec![jump],
                };
                targets
                    .into_iter()
                    .filter(|target| target.is_list())
                    .for_each(|inline| self.add_list(inline, None));
            }
        }
        if previous.is_none() && list.is_list() {
            self.bad_jump(list, "this list of steps is empty", "add a step");
        }
    }

    fn name(&mut self, written: Yaml<'a>, index: usize) {
        let Some(id) = written.text() else { return };
        if matches!(id, "START" | "END") {
            self.bad_jump(
                written,
                &format!("`{id}` is reserved, and cannot be a step's id"),
                "choose another id",
            );
        } else if let Some(first) = self.by_id.get(id) {
            let help = format!("the first is on line {}; rename one", self.steps[*first].place().line);
            self.bad_jump(written, &format!("two steps have the id `{id}`"), &help);
        } else {
            self.by_id.insert(id, index);
        }
    }

    fn target(&self, yaml: Yaml<'a>) -> Target {
        let index = if yaml.is_list() {
            yaml.items().next().and_then(|first| self.by_node.get(&std::ptr::from_ref(first.node)).copied())
        } else if yaml.is_map() {
            yaml.error(
                format!("`{}` takes a step's id, `END` or a list", yaml.name()),
                "start each step or branch with `- `",
            );
            None
        } else {
            match yaml.text() {
                Some("END") => return Target::End,
                Some("START") => Some(0),
                Some(id) => self.by_id.get(id).copied().or_else(|| {
                    let known = self.by_id.keys().copied().chain(["END"]);
                    report_unknown(
                        "step",
                        id,
                        yaml,
                        known,
                        "give a step of this flow that `id`, or write `END`",
                    );
                    None
                }),
                None => None,
            }
        };
        self.has_bad_jump.set(self.has_bad_jump.get() || index.is_none());
        index.map_or(Target::End, Target::Step)
    }

    fn bad_jump(&self, at: Yaml<'_>, message: &str, help: &str) {
        at.error(message, help);
        self.has_bad_jump.set(true);
    }
}

fn is_branch_list(yaml: Yaml<'_>) -> bool {
    yaml.is_list()
        && yaml.items().any(|item| {
            item.entry("then").is_some()
                || item.entry("else").is_some()
                || item.entry("if").is_some() && item.entries().count() == 1
        })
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
