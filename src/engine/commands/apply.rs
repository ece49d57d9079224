//! Carries out a message's commands: sets slots, and stacks up the flows and patterns that answer it.

use serde_json::{Value, json};

use super::plan::{Plan, clean};
use crate::conversation::{
    Command, CommandSource, Event, MessageError, Understanding, UserMessage, VALIDATE_PATTERN,
};
use crate::engine::context::{Run, object};
use crate::project::{MappingKind, Object};

const SILENCES_SLOT: &str = "consecutive_silence_timeouts";

impl Run<'_> {
    /// Takes up the turn's message, now that its meaning is known.
    pub fn hear(&mut self, understanding: Understanding) {
        let Some(message) = self.conversation().pending_message().cloned() else { return };
        let claims = message.claims.iter().filter(|(name, value)| self.slot(name) != *value);
        self.set_slots(claims.map(|(name, value)| (name.clone(), value.clone())).collect());

        let outdated = self.stack.iter().any(|frame| self.current_flow(frame).is_none());
        let mut situation = self.situation();
        if outdated {
            // Answers to flows that have been edited since mean nothing any more.
            situation.stack = &[];
        }
        let mut plan = clean(situation, &message, &understanding);
        // The pattern for a code change explains why an answer came to nothing.
        plan.asides.retain(|aside| !outdated || *aside != Command::CannotHandle);
        let sensitive = self.sensitive_slots_in(&message, &understanding);
        let is_payload = understanding.source == CommandSource::Payload;
        self.record(Event::UserUttered { message, understanding, sensitive });

        if self.conversation().paused {
            if !plan.asides.contains(&Command::Restart) {
                return;
            }
            self.record(Event::Resumed);
        }
        self.refresh_every_turn(&plan);
        let sets_slots = !plan.sets.is_empty();
        self.carry_out(plan, outdated);
        // Only a payload that filled a slot, or ended the session, may go unanswered.
        let is_settled = self.has_replied() || self.conversation().ended || (is_payload && sets_slots);
        if self.stack.is_empty() && !is_settled {
            self.push_aside(Command::CannotHandle);
        }
    }

    fn carry_out(&mut self, plan: Plan, outdated: bool) {
        self.pass_or_take_floor(&plan);
        self.dismiss_stale_questions(&plan);
        let open_slot = self.situation().open_question().map(|question| question.slot.name.clone());
        let given_early: Vec<_> = (plan.sets.iter())
            .filter(|(name, value)| Some(name) != open_slot.as_ref() && !value.is_null())
            .map(|(name, _)| name.clone())
            .collect();
        self.set_slots(plan.sets);

        // New flows go underneath those that are about to end, so that they start on a clean slate.
        let doomed_from =
            if outdated { Some(0) } else { self.situation().active_root().filter(|_| plan.cancel) };
        let doomed = doomed_from.map_or(Vec::new(), |from| self.stack.split_off(from));
        let spare_ids = doomed.iter().map(|frame| frame.id).max().unwrap_or(0);
        self.start_flows(&plan.starts, spare_ids);
        self.stack.extend(doomed.iter().cloned());

        for slot in &given_early {
            self.insert_validation(slot, self.stack.len());
        }
        if !plan.corrections.is_empty() {
            self.propose_correction(plan.corrections);
        }
        let doomed_ids = || doomed.iter().map(|frame| frame.id).collect::<Value>();
        match doomed.first() {
            Some(_) if outdated => {
                self.push_pattern("pattern_code_change", object([("stale_frames", doomed_ids())]))
            }
            Some(root) => {
                self.record(Event::FlowCancelled(root.place()));
                let name = self.flow_name(&root.flow);
                let context = object([("canceled_name", name.into()), ("canceled_frames", doomed_ids())]);
                self.push_pattern("pattern_cancel_flow", context);
            }
            None if plan.cancel && self.stack.is_empty() && plan.asides.is_empty() => {
                self.respond("utter_nothing_to_cancel");
            }
            None => {}
        }
        for aside in plan.asides.into_iter().rev() {
            self.push_aside(aside);
        }
    }

    fn push_aside(&mut self, command: Command) {
        let (pattern, context) = match command {
            Command::Clarify(ids) => {
                let names = ids.iter().map(|id| self.flow_name(id)).collect();
                ("pattern_clarification", object([("names", names), ("flow_ids", ids.into())]))
            }
            Command::Search => {
                if self.situation().active_root().is_some() {
                    self.push_pattern("pattern_after_search", self.resume_context());
                }
                ("pattern_search", Object::new())
            }
            Command::ChitChat => ("pattern_chitchat", Object::new()),
            Command::HumanHandoff => ("pattern_human_handoff", Object::new()),
            Command::SkipQuestion => ("pattern_skip_question", Object::new()),
            Command::RepeatMessages => ("pattern_repeat_bot_messages", Object::new()),
            Command::CannotHandle => return self.push_cannot_handle("cannot_handle_default"),
            Command::Error(error) => ("pattern_internal_error", self.error_context(error)),
            Command::SessionStart => {
                let metadata =
                    self.conversation().latest.as_ref().map(|(message, _)| message.metadata.clone());
                self.note_session_metadata(metadata.unwrap_or_default());
                ("pattern_session_start", Object::new())
            }
            Command::Restart => ("pattern_restart", Object::new()),
            Command::Silence => ("pattern_user_silence", Object::new()),
            Command::SessionEnd => return self.end_session(),
            Command::RestartAgent(agent) => return self.restart_agent(&agent),
            Command::StartFlow(_)
            | Command::SetSlot { .. }
            | Command::CancelFlow
            | Command::ContinueAgent => return,
        };
        // An intent can both mean a command and trigger that command's pattern.
        self.stack.retain(|frame| frame.flow != pattern || frame.step.is_some());
        self.push_pattern(pattern, context);
    }

    pub fn push_cannot_handle(&mut self, reason: &str) {
        self.push_pattern("pattern_cannot_handle", object([("reason", reason.into())]));
    }

    pub fn end_session(&mut self) {
        self.drop_frames(0..self.stack.len(), "session ended");
        self.record(Event::SessionEnded);
    }

    pub fn error_context(&self, error: MessageError) -> Object {
        let (suffix, info) = match error {
            MessageError::Empty => ("user_input_empty", json!({})),
            MessageError::TooLong => (
                "user_input_too_long",
                json!({"max_characters": self.project.settings.generator.max_characters}),
            ),
            MessageError::Internal => ("default", json!({})),
        };
        object([("error_type", format!("rasa_internal_error_{suffix}").into()), ("info", info)])
    }

    /// Has the slot's own `validation`, if any, check a value that no open question will.
    pub fn insert_validation(&mut self, slot: &str, at: usize) {
        let Some(validation) = self.project.slots.get(slot).and_then(|slot| slot.validation.as_ref()) else {
            return;
        };
        let context = object([
            ("validate", slot.into()),
            ("refill_utter", validation.refill_utter.as_str().into()),
            ("refill_action", format!("action_ask_{slot}").into()),
            ("rejections", crate::engine::flows::rejection::describe(&validation.rejections)),
        ]);
        if let Some(frame) = self.pattern_frame(VALIDATE_PATTERN, context) {
            self.stack.insert(at, frame);
        }
    }

    fn refresh_every_turn(&mut self, plan: &Plan) {
        let silences = self.slot(SILENCES_SLOT).as_f64().unwrap_or(0.0);
        let now = if plan.asides.contains(&Command::Silence) { silences + 1.0 } else { 0.0 };
        if now != silences {
            self.record(Event::SlotSet { name: SILENCES_SLOT.into(), value: now.into() });
        }
        let mut requested = Vec::new();
        for mapping in self.project.slots.values().flat_map(|slot| &slot.mappings) {
            if let MappingKind::Controlled { run_action_every_turn: Some(action) } = &mapping.kind
                && mapping.applies_in(self.situation().active_flow().map(|flow| flow.id.as_str()))
                && !requested.contains(&action)
            {
                requested.push(action);
                self.record(Event::FollowupRequested(action.clone()));
            }
        }
    }

    /// Whatever answers a sensitive question counts, even if it was not understood.
    fn sensitive_slots_in(&self, message: &UserMessage, understanding: &Understanding) -> Vec<String> {
        let set = understanding.commands.iter().filter_map(|command| match command {
            Command::SetSlot { name, .. } => Some(name),
            _ => None,
        });
        let digresses = understanding.commands.iter().any(|command| matches!(command, Command::StartFlow(_)));
        let asked =
            self.situation().open_question().filter(|_| !digresses).map(|question| &question.slot.name);
        let mut names: Vec<_> = (set.chain(message.data.keys()).chain(asked))
            .filter(|name| self.project.slots.get(*name).is_some_and(|slot| slot.sensitive))
            .cloned()
            .collect();
        names.sort();
        names.dedup();
        names
    }
}
