//! Where outside data lies in each stored type. Names, ids and positions are not visited.

use serde_json::Value;

use super::undo::Undo;
use super::{
    ActionMessage, AgentLoop, AgentQuestion, AgentQuestionKind, AssistantMessage, Cause, Change, ChatMessage,
    Command, Conversation, Elicitation, Event, Field, Fields, Form, FormReply, Frame, Job, ModelCall,
    Outcome, Phase, ReadBack, Request, RunningJob, Source, ToolCall, ToolEnd, ToolResult, ToolStage, ToolUse,
    TranscriptLine, Understanding, UserMessage, Utterance,
};
use crate::project::{BotMessage, Object};

type Visitor<'v> = &'v mut dyn FnMut(Field<'_>);

impl Fields for String {
    fn visit(&mut self, visit: Visitor<'_>) {
        visit(Field::Text(self, Source::Outside));
    }
}

impl Fields for Value {
    fn visit(&mut self, visit: Visitor<'_>) {
        visit(Field::Json(self));
    }
}

impl Fields for Object {
    fn visit(&mut self, visit: Visitor<'_>) {
        visit(Field::Object(self));
    }
}

impl Fields for Utterance {
    fn visit(&mut self, visit: Visitor<'_>) {
        visit(Field::Reply(self));
    }
}

fn each<'a, T: Fields + 'a>(items: impl IntoIterator<Item = &'a mut T>, visit: Visitor<'_>) {
    items.into_iter().for_each(|item| item.visit(visit));
}

fn slots<'a>(slots: impl IntoIterator<Item = (&'a String, &'a mut Value)>, visit: Visitor<'_>) {
    slots.into_iter().for_each(|(name, value)| visit(Field::Slot(name, value)));
}

/// A frame's context holds the engine's own names and ids, but for a correction's values.
pub fn visit_context(context: &mut Object, visit: Visitor<'_>) {
    let Some(Value::Object(corrected)) = context.get_mut("corrected_slots") else { return };
    slots(&mut *corrected, visit);
    let values = corrected.values().cloned().collect();
    context.entry("new_slot_values").and_modify(|listed| *listed = values);
}

impl Fields for Event {
    fn visit(&mut self, visit: Visitor<'_>) {
        match self {
            Self::TurnStarted { cause, .. } => cause.visit(visit),
            Self::UserUttered { message, understanding, .. } => {
                message.visit(visit);
                understanding.visit(visit);
            }
            Self::ReplyDrafted(draft) => draft.reply.visit(visit),
            Self::BotUttered(reply) => reply.visit(visit),
            Self::SlotSet { name, value } => visit(Field::Slot(name, value)),
            Self::ValuesReadBack(read_back) => read_back.visit(visit),
            Self::SensitiveNoted(value) => visit(Field::Noted(value)),
            Self::SensitiveForgotten(values) => values.iter_mut().for_each(|it| visit(Field::Noted(it))),
            Self::StackChanged { frames, .. } => each(frames, visit),
            Self::FlowStarted { context, .. } => visit_context(context, visit),
            Self::StepFailed { reason, .. } => reason.visit(visit),
            Self::EffectStarted(effect) => effect.request.visit(visit),
            Self::EffectFinished { outcome, .. } => outcome.visit(visit),
            Self::CallListed(call) => call.reason.visit(visit),
            Self::EffectResolved { note, .. } => note.visit(visit),
            Self::TaskYielded(results) => slots(results, visit),
            Self::Noted(event) => event.visit(visit),
            Self::VersionChanged { .. }
            | Self::ChangesAccepted
            | Self::TurnEnded
            | Self::SlotsReset
            | Self::ReadBackClosed
            | Self::LocaleSet(_)
            | Self::TimeZoneSet(_)
            | Self::ActionRan(_)
            | Self::FollowupRequested(_)
            | Self::FollowupDropped(_)
            | Self::StepEntered(_)
            | Self::BranchTaken { .. }
            | Self::FlowInterrupted(_)
            | Self::FlowResumed(_)
            | Self::FlowRestarted(_)
            | Self::FlowCompleted(_)
            | Self::FlowCancelled { .. }
            | Self::QuestionGivenUp(_)
            | Self::UndoNoted(_)
            | Self::UndoWaived(_)
            | Self::UndoDue(_)
            | Self::UndoStarted
            | Self::UndoEnded { .. }
            | Self::AgentStarted(_)
            | Self::AgentAddressed(_)
            | Self::AgentContextOpened { .. }
            | Self::AgentInterrupted(_)
            | Self::AgentResumed(_)
            | Self::AgentCompleted(_)
            | Self::AgentCancelled { .. }
            | Self::TaskOpened { .. }
            | Self::TaskChanged { .. }
            | Self::SessionStarted
            | Self::SessionEnded
            | Self::Restarted
            | Self::Paused
            | Self::Resumed => {}
        }
    }
}

impl Conversation {
    /// What flows go on to use, between turns. To mask any of it would change what they do.
    pub fn visit_live(&mut self, visit: Visitor<'_>) {
        slots(&mut self.slots, visit);
        each(&mut self.read_back, visit);
        self.stack.frames_mut().for_each(|frame| frame.visit(visit));
        let running = self.undos.running.iter_mut().flat_map(|it| [&mut it.undo.slots, &mut it.live_slots]);
        let waiting = self.undos.noted.iter_mut().chain(&mut self.undos.due).map(|Undo { slots, .. }| slots);
        running.chain(waiting).for_each(|copy| slots(copy, visit));
    }

    /// What is only remembered of earlier turns.
    pub fn visit_remembered(&mut self, visit: Visitor<'_>) {
        each(&mut self.transcript, visit);
        each(self.replies.iter_mut().chain(&mut self.earlier_replies), visit);
        each(self.offers.payloads_mut(), visit);
        if let Some((message, understanding)) = &mut self.latest {
            message.visit(visit);
            understanding.visit(visit);
        }
    }
}

impl Fields for TranscriptLine {
    fn visit(&mut self, visit: Visitor<'_>) {
        let source = self.source();
        visit(Field::Text(&mut self.text, source));
    }
}

impl Fields for ReadBack {
    fn visit(&mut self, visit: Visitor<'_>) {
        self.values.iter_mut().for_each(|value| visit(Field::Slot(&self.slot, value)));
    }
}

impl Fields for Cause {
    fn visit(&mut self, visit: Visitor<'_>) {
        match self {
            Self::Message(message) => message.visit(visit),
            Self::Changes(changes) => each(changes, visit),
        }
    }
}

impl Fields for UserMessage {
    fn visit(&mut self, visit: Visitor<'_>) {
        visit(Field::Said(&mut self.text));
        self.metadata.visit(visit);
        slots(self.data.iter_mut().chain(&mut self.claims), visit);
    }
}

impl Fields for Understanding {
    fn visit(&mut self, visit: Visitor<'_>) {
        for command in self.commands.iter_mut().chain(self.dropped.iter_mut().map(|it| &mut it.command)) {
            if let Command::SetSlot { name, value } = command {
                visit(Field::Slot(name, value));
            } else if let Command::ReadBack { name, values } = command {
                values.iter_mut().for_each(|value| visit(Field::Slot(name, value)));
            }
        }
        each(self.intent.iter_mut().map(|intent| &mut intent.entities), visit);
        each(self.model_call.as_deref_mut(), visit);
        each(self.model_failure.iter_mut().map(|failure| &mut failure.detail), visit);
    }
}

/// Only its last message has anything of the conversation.
impl Fields for ModelCall {
    fn visit(&mut self, visit: Visitor<'_>) {
        match self.request.messages.last_mut() {
            Some(ChatMessage::User(prompt)) => prompt.visit(visit),
            other => each(other, visit),
        }
        self.reply.message.visit(visit);
    }
}

impl Fields for ChatMessage {
    fn visit(&mut self, visit: Visitor<'_>) {
        match self {
            Self::User(text) => visit(Field::Said(text)),
            Self::System(text) | Self::Tool { text, .. } => text.visit(visit),
            Self::Assistant(message) => message.visit(visit),
        }
    }
}

impl Fields for AssistantMessage {
    fn visit(&mut self, visit: Visitor<'_>) {
        self.text.visit(visit);
        each(self.calls.iter_mut().map(|call| &mut call.arguments), visit);
        each(self.calls.iter_mut().map(|call| &mut call.extras).chain([&mut self.extras]), visit);
    }
}

impl Fields for BotMessage {
    fn visit(&mut self, visit: Visitor<'_>) {
        each(&mut self.text, visit);
        for button in &mut self.buttons {
            each(button.payload.iter_mut().chain([&mut button.title]), visit);
            button.extras.visit(visit);
        }
        self.extras.visit(visit);
    }
}

impl Fields for Change {
    fn visit(&mut self, visit: Visitor<'_>) {
        match self {
            Self::SetSlot { name, value } => visit(Field::Slot(name, value)),
            Self::Say(message) => message.visit(visit),
            Self::Other(event) => event.visit(visit),
            Self::Followup(_)
            | Self::NoteAction(_)
            | Self::ResetSlots
            | Self::Restart
            | Self::StartSession
            | Self::EndSession
            | Self::Pause
            | Self::Resume
            | Self::CancelTask(_) => {}
        }
    }
}

impl Fields for Request {
    fn visit(&mut self, visit: Visitor<'_>) {
        match self {
            Self::CallTool(call) => call.visit(visit),
            Self::AskModel { request, .. } => each(&mut request.messages, visit),
            Self::SendToAgent(message) => {
                visit(Field::Said(&mut message.text));
                slots(&mut message.data, visit);
                each(&mut message.transcript, visit);
                each(&mut message.answers, visit);
            }
            Self::Search { question } => visit(Field::Said(question)),
            Self::Rephrase { text, .. } => visit(Field::Text(text, Source::Accounted)),
            Self::DismissTool { pause, .. } => each(pause.state_mut(), visit),
            Self::RunAction { .. } | Self::ListTools { .. } | Self::CancelTask { .. } => {}
        }
    }
}

impl Fields for AgentQuestion {
    fn visit(&mut self, visit: Visitor<'_>) {
        self.text.visit(visit);
        if let AgentQuestionKind::Choice(options) = &mut self.kind {
            each(options, visit);
        }
        if let Some(Value::String(text)) = &mut self.answer {
            visit(Field::Said(text));
        }
    }
}

impl Fields for ToolCall {
    fn visit(&mut self, visit: Visitor<'_>) {
        each([&mut self.arguments, &mut self.meta], visit);
        if let Some(resume) = &mut self.resume {
            each(resume.pause.state_mut(), visit);
            each(resume.replies.values_mut(), visit);
        }
    }
}

impl Fields for FormReply {
    fn visit(&mut self, visit: Visitor<'_>) {
        match self {
            Self::Accept(values) => values.visit(visit),
            Self::Opened | Self::Decline => {}
        }
    }
}

impl Fields for Form {
    fn visit(&mut self, visit: Visitor<'_>) {
        each(self.url.iter_mut().chain([&mut self.message]), visit);
        self.schema.visit(visit);
    }
}

impl Fields for Outcome {
    fn visit(&mut self, visit: Visitor<'_>) {
        match self {
            Self::ActionReturned(reply) => {
                for ActionMessage { message, variables } in &mut reply.messages {
                    message.visit(visit);
                    variables.visit(visit);
                }
                each(&mut reply.changes, visit);
            }
            Self::ToolReturned(result) => result.visit(visit),
            Self::ToolAsked { forms, pause } => {
                each(forms, visit);
                each(pause.state_mut(), visit);
            }
            Self::ModelReplied(reply) => reply.message.visit(visit),
            Self::AgentReplied(reply) => {
                each(&mut reply.texts, visit);
                each(&mut reply.data, visit);
                each(&mut reply.questions, visit);
            }
            Self::Written(written) => {
                each(&mut written.text, visit);
                each(written.model_call.as_deref_mut(), visit);
            }
            Self::Failed(failure) => failure.detail.visit(visit),
            Self::Unknown(reason) => reason.visit(visit),
            Self::ToolsListed(_) | Self::Dismissed { .. } => {}
        }
    }
}

impl Fields for ToolResult {
    fn visit(&mut self, visit: Visitor<'_>) {
        each(self.content.iter_mut().chain(&mut self.structured), visit);
    }
}

impl Fields for Frame {
    fn visit(&mut self, visit: Visitor<'_>) {
        visit_context(&mut self.context, visit);
        slots(&mut self.set_aside, visit);
        if let Phase::Busy(running) = &mut self.phase {
            running.visit(visit);
        }
        each(self.suspended_agent.iter_mut().map(|suspended| &mut suspended.1), visit);
    }
}

impl Fields for RunningJob {
    fn visit(&mut self, visit: Visitor<'_>) {
        each(self.question.iter_mut().flatten(), visit);
        match &mut self.job {
            Job::Action(_) => {}
            Job::A2aAgent(task) => each(&mut task.questions, visit),
            Job::Tool(tool_use) => tool_use.visit(visit),
            Job::McpAgent(AgentLoop { messages, uses, results, lost, expired, .. }) => {
                each(messages, visit);
                each(uses, visit);
                results.visit(visit);
                each(lost.iter_mut().chain(expired), visit);
            }
        }
    }
}

impl Fields for ToolUse {
    fn visit(&mut self, visit: Visitor<'_>) {
        self.call.visit(visit);
        match &mut self.stage {
            ToolStage::Asking(Elicitation { forms, values, read_back, replies, pause, .. }) => {
                each(forms, visit);
                values.visit(visit);
                each(read_back, visit);
                each(replies.values_mut(), visit);
                each(pause.state_mut(), visit);
            }
            ToolStage::Ended(ToolEnd::Returned(result)) => result.visit(visit),
            ToolStage::Ended(ToolEnd::Failed(failure)) => failure.detail.visit(visit),
            ToolStage::Ended(ToolEnd::Unknown(reason)) => reason.visit(visit),
            ToolStage::Ended(ToolEnd::Declined | ToolEnd::Expired)
            | ToolStage::Unconfirmed
            | ToolStage::Ready
            | ToolStage::Sent(_) => {}
        }
    }
}
