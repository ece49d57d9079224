//! A flow as nodes and edges, for whatever draws it.

use serde::Serialize;

use super::{Flow, Next, Step, StepKind, Target};

#[derive(Debug, Serialize)]
pub struct Outline {
    /// The flow's steps under their own indexes, then the start, then the end if anything leads there.
    pub nodes: Vec<OutlineNode>,
    pub edges: Vec<OutlineEdge>,
}

#[derive(Debug, Serialize)]
pub struct OutlineNode {
    pub kind: NodeKind,
    /// What the step names: its action, slots, flow, agent or tool.
    pub subject: String,
    /// Such as `irreversible`, or `undo with release_seat`. The start has the flow's own, such as `inputs day, hour`.
    pub marks: Vec<String>,
    /// The step's id. The start and the end have none.
    pub step: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum NodeKind {
    Start,
    End,
    Action,
    Collect,
    SetSlots,
    Call,
    Agent,
    Tool,
    Link,
    Noop,
}

#[derive(Debug, Serialize)]
pub struct OutlineEdge {
    /// An index into [`Outline::nodes`], like `to`.
    pub from: usize,
    pub to: usize,
    pub kind: EdgeKind,
    /// Its place among the jump's branches, where `else` is the last. `None` if there is no choice.
    pub branch: Option<usize>,
    /// Such as `(1) if slots.age > 17`, `(2) else` or `on error`. Empty for a plain `next`.
    pub label: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum EdgeKind {
    Next,
    OnError,
    OnUnknown,
    OnGiveUp,
}

impl Flow {
    pub fn outline(&self) -> Outline {
        let (start, end) = (self.steps.len(), self.steps.len() + 1);
        let (kind, label) = (EdgeKind::Next, String::new());
        let mut edges = vec![OutlineEdge { from: start, to: 0, kind, branch: None, label }];
        // A link never comes back, so nothing leads on from it.
        let onward =
            self.steps.iter().enumerate().filter(|(_, step)| !matches!(step.kind, StepKind::Link(_)));
        for (from, step) in onward {
            for (kind, prefix, jump) in [
                (EdgeKind::Next, None, Some(&step.next)),
                (EdgeKind::OnError, Some("on error"), step.on_error.as_ref()),
                (EdgeKind::OnUnknown, Some("on unknown"), step.on_unknown.as_ref()),
                (EdgeKind::OnGiveUp, Some("on give up"), step.on_give_up.as_ref()),
            ] {
                for (index, (choice, target)) in jump.into_iter().flat_map(choices).enumerate() {
                    // Branches are tried in this order. Mermaid would take `1.` for a list.
                    let choice = choice.map(|choice| format!("({}) {choice}", index + 1));
                    let label = Vec::from_iter(prefix.into_iter().chain(choice.as_deref())).join(", ");
                    let to = if let Target::Step(step) = target { step } else { end };
                    edges.push(OutlineEdge { from, to, kind, branch: choice.map(|_| index), label });
                }
            }
        }
        let terminal = |kind, marks| OutlineNode { kind, subject: String::new(), marks, step: None };
        let mut nodes: Vec<_> =
            self.steps.iter().map(node).chain([terminal(NodeKind::Start, self.marks())]).collect();
        nodes.extend(edges.iter().any(|edge| edge.to == end).then(|| terminal(NodeKind::End, Vec::new())));
        Outline { nodes, edges }
    }

    fn marks(&self) -> Vec<String> {
        let inputs = Vec::from_iter(self.inputs.iter().map(|input| input.slot.as_str()));
        let lists = [("inputs", inputs.join(", ")), ("waits for", self.waits_for.join(", "))];
        lists.iter().filter(|(_, list)| !list.is_empty()).map(|(key, list)| format!("{key} {list}")).collect()
    }
}

fn choices(jump: &Next) -> impl Iterator<Item = (Option<String>, Target)> {
    let branches =
        jump.branches.iter().map(|branch| (Some(format!("if {}", branch.when.source().trim())), branch.then));
    branches.chain([((!jump.branches.is_empty()).then(|| "else".to_owned()), jump.otherwise)])
}

fn node(step: &Step) -> OutlineNode {
    let (kind, subject) = match &step.kind {
        StepKind::Action(name) => (NodeKind::Action, name.source().to_owned()),
        StepKind::Collect(collect) => (NodeKind::Collect, collect.slot.clone()),
        StepKind::SetSlots(values) => {
            let assignments: Vec<_> =
                values.iter().map(|(slot, value)| format!("{slot} = {value}")).collect();
            (NodeKind::SetSlots, assignments.join(", "))
        }
        StepKind::CallFlow(flow) => (NodeKind::Call, flow.clone()),
        StepKind::CallAgent(call) => (NodeKind::Agent, call.agent.clone()),
        StepKind::CallTool(call) => (NodeKind::Tool, format!("{}/{}", call.server, call.tool)),
        StepKind::Link(flow) => (NodeKind::Link, flow.clone()),
        StepKind::Noop => (NodeKind::Noop, String::new()),
    };
    let flags = [(step.irreversible, "irreversible"), (step.repeatable, "repeatable")];
    let flags = flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, name)| name.to_owned());
    let marks = flags.chain(step.undo.iter().map(|undo| format!("undo with {undo}"))).collect();
    OutlineNode { kind, subject, marks, step: Some(step.id.clone()) }
}
