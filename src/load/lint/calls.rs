//! Checks what becomes of a flow's calls when it is corrected or cut short.

use std::collections::HashSet;

use super::written::WrittenFlow;
use crate::load::graph;
use crate::project::{DefaultAction, Flow, Next, Project, Step, StepKind, Target};

/// Each of these ends its flow short of finishing.
const ENDINGS: [DefaultAction; 5] = [
    DefaultAction::CancelFlow,
    DefaultAction::CleanStack,
    DefaultAction::Restart,
    DefaultAction::SessionStart,
    DefaultAction::Hangup,
];

/// Asks for a mark on each call that a correction could send again, once for each thing that is called.
pub fn check_resending(project: &Project, written: &[WrittenFlow<'_>]) {
    let ways = Ways::new(project);
    let nodes = |is_wanted: &dyn Fn(&Step) -> bool| {
        let chosen = ways.steps.iter().enumerate().filter(|(_, (flow, index))| {
            !project.flows[*flow].is_pattern() && is_wanted(&project.flows[*flow].steps[*index])
        });
        Vec::from_iter(chosen.map(|(step, _)| Ways::before(step)))
    };
    let reach = |edges, roots| HashSet::<usize>::from_iter(graph::search_from(edges, roots).finished);
    let backwards = graph::reversed(&ways.edges);
    let after_an_answer = reach(&ways.edges, nodes(&|step| step.collect().is_some()));
    let before_a_wait = reach(&backwards, nodes(&|step| asks(project, step)));
    let mut reported = HashSet::new();
    for (number, (flow, index)) in ways.steps.iter().copied().enumerate() {
        let step = &project.flows[flow].steps[index];
        if !step.irreversible
            && !project.may_resend(step)
            && after_an_answer.contains(&Ways::before(number))
            && before_a_wait.contains(&Ways::after(number))
            && let Some((name, place)) = callee(step)
            && reported.insert(name.clone())
        {
            let message = format!("correcting an earlier answer would send `{name}` again");
            let help = format!(
                "if that does no harm, write `repeatable: true` {place}; \
                 otherwise give this step `irreversible: true` or an `undo`"
            );
            written[flow].steps[index].warn(message, help);
        }
    }
}

/// What the step calls, and where that can be marked `repeatable`.
fn callee(step: &Step) -> Option<(String, &'static str)> {
    match &step.kind {
        StepKind::CallTool(call) => {
            Some((format!("{}/{}", call.server, call.tool), "under its server's `tools`"))
        }
        StepKind::CallAgent(call) => Some((call.agent.clone(), "on this step")),
        _ => Some((step.action()?.to_owned(), "beside its name under `actions`")),
    }
}

fn asks(project: &Project, step: &Step) -> bool {
    match &step.kind {
        StepKind::CallTool(call) => {
            project.tool_policy(&call.server, &call.tool).is_some_and(|policy| policy.confirm.is_some())
        }
        StepKind::Collect(_) | StepKind::CallAgent(_) => true,
        _ => step.action() == Some(DefaultAction::Listen.name()),
    }
}

/// The ways that a correction can rewind along. Each step has a node before it and one after it, and
/// each flow has one for its end.
struct Ways {
    /// The index of each step's flow, and its own within that.
    steps: Vec<(usize, usize)>,
    edges: Vec<Vec<usize>>,
}

impl Ways {
    fn before(step: usize) -> usize {
        2 * step
    }

    fn after(step: usize) -> usize {
        2 * step + 1
    }

    fn new(project: &Project) -> Self {
        let (mut steps, mut firsts) = (Vec::new(), Vec::new());
        for (flow, own) in project.flows.values().enumerate() {
            firsts.push(steps.len());
            steps.extend((0..own.steps.len()).map(|index| (flow, index)));
        }
        let end = |flow: usize| Self::before(steps.len()) + flow;
        let mut edges = vec![Vec::new(); end(project.flows.len())];
        for (number, (flow, index)) in steps.iter().copied().enumerate() {
            let step = &project.flows[flow].steps[index];
            // A mark on the step that calls a flow speaks for the calls within it.
            let called = step.called_flow().filter(|_| !step.repeatable && step.undo.is_none());
            match called.and_then(|id| project.flows.get_index_of(id)) {
                _ if step.irreversible || matches!(step.kind, StepKind::Link(_)) => {}
                Some(called) if !project.flows[called].steps.is_empty() => {
                    edges[Self::before(number)].push(Self::before(firsts[called]));
                    edges[end(called)].push(Self::after(number));
                }
                _ => edges[Self::before(number)].push(Self::after(number)),
            }
            edges[Self::after(number)].extend(step.targets().map(|target| match target {
                Target::Step(index) => Self::before(firsts[flow] + index),
                Target::End => end(flow),
            }));
        }
        Self { steps, edges }
    }
}

/// An undo runs when the user has moved on or gone, so it has to get by without them.
pub fn check_undos(project: &Project, written: &[WrittenFlow<'_>]) {
    let has_an_undo = |flow: &Flow| flow.steps.iter().any(|step| step.undo.is_some());
    let mut checked = HashSet::new();
    for (flow, written) in project.flows.values().zip(written).filter(|(flow, _)| has_an_undo(flow)) {
        warn_of_early_ends(flow, written);
        for (step, at) in flow.steps.iter().zip(&written.steps) {
            let Some(undo) = &step.undo else { continue };
            let at = at.at("undo");
            if step.irreversible {
                at.key().error("an irreversible step cannot be undone", "keep `irreversible` or `undo`");
            } else if step.action().is_some_and(|name| !project.actions.contains_key(name)) {
                let help = "move it to the step that calls the custom action, tool, agent or flow";
                at.key().error("this step calls nothing, so there is nothing to undo", help);
            } else if let Some(undoing) = project.flows.get(undo).filter(|_| checked.insert(undo))
                && let Some((flow, step)) = unfit_for_an_undo(project, undoing)
            {
                let message =
                    format!("`{undo}` cannot be an undo, because of the step `{}` in `{}`", step.id, flow.id);
                let help = "an undo asks nothing, so it has no `collect`, agent, confirmed tool, `link`, \
                            default action or `undo` of its own";
                at.error(message, help);
            }
        }
    }
}

/// A step that is taken ahead of an irreversible one is seldom meant to stand without it.
fn warn_of_early_ends(flow: &Flow, written: &WrittenFlow<'_>) {
    let end = flow.steps.len();
    let node = |target| if let Target::Step(index) = target { index } else { end };
    let onward = |step: &Step| match &step.kind {
        StepKind::Link(_) => vec![end],
        _ if step.irreversible => step.on_error.iter().flat_map(Next::targets).map(node).collect(),
        _ if step.action().is_some_and(|name| ENDINGS.iter().any(|it| it.name() == name)) => Vec::new(),
        _ => step.targets().map(node).collect(),
    };
    let backwards = graph::reversed(&Vec::from_iter(flow.steps.iter().map(onward).chain([Vec::new()])));
    let leading_to =
        |roots: Vec<usize>| HashSet::<usize>::from_iter(graph::search_from(&backwards, roots).finished);
    let irreversible = leading_to((0..end).filter(|index| flow.steps[*index].irreversible).collect());
    let ending = leading_to(vec![end]);
    for (step, at) in flow.steps.iter().zip(&written.steps) {
        let leads = |steps: &HashSet<usize>| step.next.targets().any(|it| steps.contains(&node(it)));
        if let Some(undo) = step.undo.as_ref().filter(|_| leads(&irreversible) && leads(&ending)) {
            let message =
                format!("this flow can finish without its irreversible step, and `{undo}` then does not run");
            at.at("undo").warn(message, "end each branch that gives up with `action: action_cancel_flow`");
        }
    }
}

fn unfit_for_an_undo<'p>(project: &'p Project, undoing: &'p Flow) -> Option<(&'p Flow, &'p Step)> {
    let is_own = |name: &str| project.actions.contains_key(name) || project.responses.contains_key(name);
    let is_unfit = |step: &&Step| match &step.kind {
        StepKind::Link(_) => true,
        StepKind::Action(_) if !step.action().is_some_and(is_own) => true,
        _ => asks(project, step) || step.undo.is_some(),
    };
    project.with_called(undoing).into_iter().find_map(|flow| Some((flow, flow.steps.iter().find(is_unfit)?)))
}
