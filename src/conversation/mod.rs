//! A conversation's events and effects, and the state that the events fold into.
//!
//! Everything here is stored, so serialised names are a format. Folding decides nothing and needs
//! no project: editing a flow or a prompt cannot alter history.

#![cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
#![cfg_attr(not(test), deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants))]

mod agent_question;
mod chat;
mod command;
mod dropped;
mod effect;
mod event;
mod fields;
mod frame;
mod job;
mod listed;
mod nearest;
mod offers;
mod seen;
mod sensitive;
mod setting;
mod situation;
mod stack;
mod state;
mod stored;
mod summary;
mod task;
#[cfg(test)]
mod tests;
mod transcript;
mod undo;
mod weight;

pub use agent_question::{AgentQuestion, AgentQuestionKind};
pub use chat::{
    ASK_TOOL, AssistantMessage, COMPLETE_TOOL, ChatMessage, ModelCall, ModelReply, ModelRequest, OfferedTool,
    RequestedCall, spoken_arguments,
};
pub use command::{Command, CommandSource, Dropped, Intent, MessageError, Understanding, UserMessage};
pub use dropped::{DropReason, FiredRejection};
pub use effect::{
    ActionMessage, ActionReply, AgentMessage, AgentReply, Change, Effect, Failure, FailureKind, Form,
    FormReply, GeneratedText, Outcome, Recovery, Request, ToolCall, ToolPause, ToolResult, ToolResume,
    ToolSpec,
};
pub use event::{AgentInFlow, Cause, Draft, Ending, Event, MaskedReply, ReadBack, Utterance};
pub use fields::visit_context;
pub use frame::{Frame, FrameId, Origin, Phase, StepPath, StepRef, UndoMark, WAITED_FOR, frame_ids};
pub use job::{A2aTask, AgentLoop, Elicitation, Job, RunningJob, ToolEnd, ToolStage, ToolUse};
pub use listed::{ListedCall, ListedKind};
pub use nearest::{Doubt, HeldBack, NearFlow};
pub use offers::Offers;
pub use seen::is_question_replaced;
pub use sensitive::{
    ClearValues, Field, Fields, Key, Mask, Redactor, SensitiveKind, SensitiveValue, SensitiveValues, Source,
    excerpt, is_equal, news_in, news_in_slots, slot_read_by, with_keys_replaced, without_keys,
};
pub use setting::LANGUAGE_SLOT;
pub use situation::{Question, Situation};
pub use stack::Stack;
pub use state::Conversation;
pub use stored::Millis;
use stored::is_default;
pub use summary::Summary;
pub use task::{ForTask, OpenTask, TaskStage};
pub use transcript::{Speaker, TRANSCRIPT_LINES, TranscriptLine, WITHHELD, one_line};
pub use undo::{RunningUndo, UndoableStep};
pub use weight::weight;
