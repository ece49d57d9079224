//! The names of the patterns and default actions. Flows and the log spell them as Rasa does.

use strum::{IntoStaticStr, VariantArray};

/// A built-in flow. A project may replace any of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case", prefix = "pattern_")]
pub enum Pattern {
    AfterSearch,
    CancelFlow,
    CannotHandle,
    Chitchat,
    Clarification,
    CodeChange,
    CollectInformation,
    Completed,
    ContinueInterrupted,
    Correction,
    CustomerSatisfaction,
    HumanHandoff,
    InternalError,
    RepeatBotMessages,
    Restart,
    Search,
    SessionStart,
    SkipQuestion,
    TooLate,
    Undo,
    UserSilence,
    ValidateSlot,
}

impl Pattern {
    /// How the id of every pattern starts, a project's own included.
    pub const PREFIX: &str = "pattern_";

    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// An action that the engine runs by itself, unless a custom action has its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case", prefix = "action_")]
pub enum DefaultAction {
    AgentRequestUserInput,
    CancelFlow,
    CancelInterruptedFlows,
    ClarifyFlows,
    CleanStack,
    ContinueInterruptedFlow,
    CorrectFlowSlot,
    DefaultFallback,
    HandoffMetric,
    Hangup,
    Listen,
    RepeatBotMessages,
    ResetRouting,
    Restart,
    RunSlotRejections,
    SessionStart,
    TriggerChitchat,
    TriggerSearch,
}

impl DefaultAction {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|action| action.name() == name)
    }
}
