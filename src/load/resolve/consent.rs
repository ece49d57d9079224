//! Finds the yes-or-no questions that decide whether a call is made. Before an irreversible one they are
//! always asked. Before any other, the author is told that they can be answered in advance.

use std::collections::{BTreeMap, BTreeSet};

use crate::load::lint::WrittenFlow;
use crate::project::{Collect, DefaultAction, Project, Step, StepKind, Target};

/// The index of a flow, and of one of its steps.
type Node = (usize, usize);

/// After one of these, nothing more of the flow runs.
const STOPS: [DefaultAction; 4] =
    [DefaultAction::CancelFlow, DefaultAction::CleanStack, DefaultAction::Restart, DefaultAction::Hangup];

#[derive(Default)]
struct Uses {
    questions: Vec<Node>,
    /// The steps that branch on the slot.
    deciders: Vec<Node>,
}

struct Steps<'p> {
    project: &'p Project,
    /// For each flow, the steps that call it.
    callers: Vec<Vec<Node>>,
}

pub fn mark(project: &mut Project, written: &[WrittenFlow<'_>]) {
    let steps = Steps::new(project);
    let mut consents = Vec::new();
    for (slot, uses) in steps.uses_of_flags() {
        let calls = steps.guarded_calls(slot, &uses);
        let is_consent = calls.iter().any(|call| steps.at(*call).irreversible);
        for &(flow, index) in &uses.questions {
            let at = written[flow].steps[index];
            if is_consent {
                consents.push((flow, index));
            } else if let Some(call) =
                calls.first().filter(|_| at.entry("ask_before_filling").is_none() && !at.is_built_in())
            {
                let call = &steps.project.flows[call.0].outline().nodes[call.1].subject;
                let message =
                    format!("`{slot}` can be given in advance, and `{call}` then runs without this question");
                at.warn(
                    message,
                    "add `ask_before_filling: true` if it is a confirmation, or `false` if it is not",
                );
            }
        }
    }
    for (flow, index) in consents {
        if let StepKind::Collect(collect) = &mut project.flows[flow].steps[index].kind {
            (collect.is_consent, collect.ask_before_filling) = (true, true);
        }
    }
}

impl<'p> Steps<'p> {
    fn new(project: &'p Project) -> Self {
        let mut steps = Self { project, callers: vec![Vec::new(); project.flows.len()] };
        for (node, step) in Self::all(project) {
            if let Some(called) = step.called_flow().and_then(|id| project.flows.get_index_of(id)) {
                steps.callers[called].push(node);
            }
        }
        steps
    }

    fn all(project: &'p Project) -> impl Iterator<Item = (Node, &'p Step)> {
        let flows = project.flows.values().enumerate();
        flows.flat_map(|(flow, own)| {
            own.steps.iter().enumerate().map(move |(index, step)| ((flow, index), step))
        })
    }

    fn at(&self, (flow, index): Node) -> &'p Step {
        &self.project.flows[flow].steps[index]
    }

    /// Of each yes-or-no slot that has a question.
    fn uses_of_flags(&self) -> BTreeMap<&'p str, Uses> {
        let project = self.project;
        let is_flag = |name: &&'p String| project.slots.get(*name).is_some_and(|slot| slot.is_yes_or_no());
        let mut uses = BTreeMap::<_, Uses>::new();
        for (node, step) in Self::all(project) {
            let is_put = |it: &&Collect| {
                project.responses.contains_key(&it.utter)
                    || project.actions.contains_key(&format!("action_ask_{}", it.slot))
            };
            if let Some(slot) = step.collect().filter(is_put).map(|it| &it.slot).filter(is_flag) {
                uses.entry(slot.as_str()).or_default().questions.push(node);
            }
            let read = BTreeSet::from_iter(step.next.branches.iter().flat_map(|branch| branch.when.slots()));
            read.into_iter()
                .filter(is_flag)
                .for_each(|slot| uses.entry(slot.as_str()).or_default().deciders.push(node));
        }
        uses.retain(|_, uses| !uses.questions.is_empty());
        uses
    }

    /// The calls that one answer leads to and another does not. Where nothing branches on the slot, the
    /// call reads it by itself or a rejection insists on it, so they are those before the next question.
    fn guarded_calls(&self, slot: &str, uses: &Uses) -> BTreeSet<Node> {
        if uses.deciders.is_empty() {
            let after = |node: &Node| {
                let insists = self.at(*node).collect().is_some_and(|it| !it.rejections.is_empty());
                self.calls_from(node.0, self.at(*node).next.otherwise, |step| {
                    !insists && step.collect().is_some()
                })
            };
            return uses.questions.iter().flat_map(after).collect();
        }
        let mut guarded = BTreeSet::new();
        for &node in &uses.deciders {
            let next = &self.at(node).next;
            let asks_again = |step: &Step| step.collect().is_some_and(|it| it.slot == slot);
            let targets = next.targets();
            let reached = Vec::from_iter(targets.map(|target| self.calls_from(node.0, target, asks_again)));
            guarded.extend(
                reached.iter().flatten().filter(|call| !reached.iter().all(|calls| calls.contains(call))),
            );
        }
        guarded
    }

    /// The calls that change something, on every way from a target as far as a step that `stops` it.
    fn calls_from(&self, flow: usize, target: Target, stops: impl Fn(&Step) -> bool) -> BTreeSet<Node> {
        // A flow that was entered on the way returns to the step that called it, whose jumps are followed anyway.
        let (mut unvisited, mut seen, mut calls) =
            (vec![(flow, target, true)], BTreeSet::new(), BTreeSet::new());
        let jumps = |(flow, index): Node, returns: bool| {
            self.at((flow, index)).targets().map(move |target| (flow, target, returns))
        };
        while let Some((flow, target, returns)) = unvisited.pop() {
            let index = if let Target::Step(index) = target { Some(index) } else { None };
            if !seen.insert((flow, index, returns)) {
                continue;
            }
            let Some(index) = index.filter(|index| *index < self.project.flows[flow].steps.len()) else {
                unvisited.extend(
                    self.callers[flow].iter().filter(|_| returns).flat_map(|caller| jumps(*caller, true)),
                );
                continue;
            };
            let step = self.at((flow, index));
            if stops(step) || STOPS.iter().any(|action| step.action() == Some(action.name())) {
                continue;
            }
            calls.extend(self.changes_something(step).then_some((flow, index)));
            if let StepKind::CallFlow(id) | StepKind::Link(id) = &step.kind {
                unvisited.extend(
                    self.project.flows.get_index_of(id).map(|entered| (entered, Target::Step(0), false)),
                );
            }
            unvisited.extend(jumps((flow, index), returns));
        }
        calls
    }

    fn changes_something(&self, step: &Step) -> bool {
        let is_unrepeatable = match &step.kind {
            StepKind::Action(_) => {
                step.action().and_then(|name| self.project.actions.get(name)).is_some_and(|it| !it.repeatable)
            }
            StepKind::CallTool(call) => {
                let policy = self.project.tool_policy(&call.server, &call.tool);
                policy.is_none_or(|policy| !policy.repeatable && policy.confirm.is_none())
            }
            StepKind::CallAgent(_) => true,
            _ => false,
        };
        step.irreversible || (is_unrepeatable && !step.repeatable)
    }
}
