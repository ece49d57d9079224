//! Flows and their steps, flattened so that every jump is an index.

use std::collections::BTreeSet;

use serde_json::Value;

use super::language::Translations;
use super::{Condition, DefaultAction, Expression, Pattern, Rejection, Template};

#[derive(Debug)]
pub struct Flow {
    pub id: String,
    /// Shown to users. Defaults to the id.
    pub name: String,
    /// The name in other languages.
    pub translations: Translations<String>,
    pub description: String,
    pub examples: Vec<String>,
    /// Messages that look like requests for it, and are not.
    pub not_examples: Vec<String>,
    /// With no model, a doubtful request for it is asked back. Otherwise being the likeliest is enough.
    pub asks_if_unsure: bool,
    pub inputs: Vec<Input>,
    /// While one of these flows is open, it starts beneath that one.
    pub waits_for: Vec<String>,
    pub guard: Guard,
    pub triggers: Vec<Trigger>,
    pub always_include_in_prompt: bool,
    /// Includes the slots of steps with `reset_after_flow_ends: false`.
    pub persisted_slots: Vec<String>,
    pub run_pattern_completed: bool,
    /// Every step, inline ones too, in the order written. The flow starts at the first.
    pub steps: Vec<Step>,
    /// Changes when the steps or jumps of this flow, or of one that it calls, change, and not when
    /// a description does. Conversations store it, so its recipe must stay the same for good.
    pub fingerprint: u32,
    /// Whether baton supplied it.
    pub built_in: bool,
}

impl Flow {
    pub fn is_pattern(&self) -> bool {
        self.id.starts_with(Pattern::PREFIX)
    }

    pub fn step_index(&self, id: &str) -> Option<usize> {
        self.steps.iter().position(|step| step.id == id)
    }

    pub fn collects(&self) -> impl Iterator<Item = &Collect> {
        self.steps.iter().filter_map(Step::collect)
    }

    pub fn name_in(&self, language: Option<&str>) -> &str {
        self.translations.get(language).unwrap_or(&self.name)
    }

    /// Its name as an option to choose, where an id must read as words.
    pub fn title_in(&self, language: Option<&str>) -> String {
        self.name_in(language).replace('_', " ")
    }
}

/// A slot that the message which starts the flow may fill, and that is never asked for.
#[derive(Debug)]
pub struct Input {
    pub slot: String,
    pub description: Option<String>,
}

#[derive(Debug)]
pub enum Guard {
    Open,
    /// The literal `false`: a subroutine, which only `call`, `link` and an intent can start.
    Closed,
    When(Condition),
}

#[derive(Debug)]
pub struct Trigger {
    pub intent: String,
    pub confidence_threshold: f64,
}

#[derive(Debug)]
pub struct Step {
    /// As written, or made from the flow, the position and the subject.
    pub id: String,
    pub kind: StepKind,
    pub next: Next,
    pub on_error: Option<Next>,
    /// Defaults to `on_error`, unless the step is irreversible or has an undo.
    pub on_unknown: Option<Next>,
    /// Where a question goes when its attempts are used up.
    pub on_give_up: Option<Next>,
    /// Once this step has been sent, no correction rewinds past it.
    pub irreversible: bool,
    /// Its call is safe to send twice, whatever the action or the tool says.
    pub repeatable: bool,
    /// The action or flow that takes it back.
    pub undo: Option<String>,
    /// Every slot that the step reads or writes by name: in its conditions, its responses, its
    /// mapping or its agent's contract.
    pub slots: BTreeSet<String>,
}

impl Step {
    /// `next`, then whichever handlers it has.
    pub fn jumps(&self) -> impl Iterator<Item = &Next> {
        std::iter::once(&self.next).chain(&self.on_error).chain(&self.on_unknown).chain(&self.on_give_up)
    }

    pub fn targets(&self) -> impl Iterator<Item = Target> {
        self.jumps().flat_map(Next::targets)
    }

    pub fn collect(&self) -> Option<&Collect> {
        if let StepKind::Collect(collect) = &self.kind { Some(collect) } else { None }
    }

    pub fn called_flow(&self) -> Option<&str> {
        if let StepKind::CallFlow(id) = &self.kind { Some(id) } else { None }
    }

    /// The response or action that it names, unless the name is computed.
    pub fn action(&self) -> Option<&str> {
        if let StepKind::Action(ActionName::Fixed(name)) = &self.kind { Some(name) } else { None }
    }

    pub fn may_wait_for_user(&self) -> bool {
        match &self.kind {
            StepKind::Action(_) => self.action().is_none_or(|name| name == DefaultAction::Listen.name()),
            StepKind::Collect(_) | StepKind::CallFlow(_) | StepKind::CallAgent(_) => true,
            StepKind::SetSlots(_) | StepKind::CallTool(_) | StepKind::Link(_) | StepKind::Noop => false,
        }
    }

    /// The slots that it says it fills. `None` if it leaves that to another flow or an agent.
    pub fn fills(&self) -> Option<Vec<&String>> {
        match &self.kind {
            StepKind::Collect(collect) => Some(vec![&collect.slot]),
            StepKind::SetSlots(values) => Some(values.iter().map(|(slot, _)| slot).collect()),
            StepKind::CallTool(call) => Some(call.outputs.iter().map(|output| &output.slot).collect()),
            StepKind::Action(_) | StepKind::Link(_) | StepKind::Noop => Some(Vec::new()),
            StepKind::CallFlow(_) | StepKind::CallAgent(_) => None,
        }
    }
}

#[derive(Debug)]
pub enum StepKind {
    Action(ActionName),
    Collect(Collect),
    SetSlots(Vec<(String, Value)>),
    CallFlow(String),
    /// From `call`, or from an `action` that names an agent.
    CallAgent(AgentCall),
    CallTool(ToolStep),
    Link(String),
    Noop,
}

#[derive(Debug)]
pub enum ActionName {
    Fixed(String),
    /// A template over `context`.
    Computed(Template),
}

impl ActionName {
    pub fn source(&self) -> &str {
        match self {
            Self::Fixed(name) => name,
            Self::Computed(template) => template.source(),
        }
    }
}

#[derive(Debug)]
pub struct Collect {
    pub slot: String,
    pub description: Option<String>,
    pub ask_before_filling: bool,
    /// The response that asks. Defaults to `utter_ask_<slot>`, which need not exist.
    pub utter: String,
    pub rejections: Vec<Rejection>,
    pub force_slot_filling: bool,
    /// The user may leave it unanswered.
    pub optional: bool,
    /// How many messages may fail to answer it.
    pub max_attempts: Option<usize>,
    /// Its yes or no decides whether an irreversible step is sent.
    pub is_consent: bool,
}

#[derive(Debug)]
pub struct AgentCall {
    pub agent: String,
    /// The agent is done once all of these hold. Empty for an agent that decides by itself.
    pub exit_if: Vec<Condition>,
}

#[derive(Debug)]
pub struct ToolStep {
    pub server: String,
    pub tool: String,
    pub inputs: Vec<SlotParam>,
    /// Each sees `result`, in MCP's shape.
    pub outputs: Vec<Output>,
}

#[derive(Debug)]
pub struct SlotParam {
    pub param: String,
    pub slot: String,
}

/// Takes a value from what a tool or an agent returned and puts it in a slot.
#[derive(Debug)]
pub struct Output {
    pub slot: String,
    pub value: Expression,
    pub when: Option<Expression>,
    pub required: bool,
}

/// Where control goes: the first branch that holds, or else `otherwise`.
#[derive(Debug)]
pub struct Next {
    pub branches: Vec<Branch>,
    pub otherwise: Target,
}

impl Next {
    pub fn targets(&self) -> impl Iterator<Item = Target> {
        self.branches.iter().map(|branch| branch.then).chain([self.otherwise])
    }
}

#[derive(Debug)]
pub struct Branch {
    pub when: Condition,
    pub then: Target,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// An index into [`Flow::steps`].
    Step(usize),
    End,
}
