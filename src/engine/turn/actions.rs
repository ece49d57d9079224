//! Runs an action by name, and the default actions that the patterns are made of.

use serde_json::Value;

use crate::conversation::{Draft, Event, Frame, Request};
use crate::engine::commands::plan::CLARIFICATION_CAP;
use crate::engine::context::Run;
use crate::engine::speech::either;
use crate::project::{DefaultAction, rasa};

impl Run<'_> {
    /// A name that matches nothing is skipped, because patterns name hooks that may not exist.
    pub fn run_action(&mut self, name: &str) {
        if self.project.responses.contains_key(name) {
            self.record(Event::ActionRan(name.to_owned()));
            self.respond(name);
        } else if let Some(action) = self.project.actions.get(name).filter(|_| name != "action_listen") {
            self.request(Request::RunAction { name: name.to_owned(), repeatable: action.repeatable });
        } else if DefaultAction::from_name(name).is_some() {
            self.record(Event::ActionRan(name.to_owned()));
            self.run_default_action(name);
        }
    }

    pub fn run_followup(&mut self, name: &str) {
        let project = self.project;
        if project.responses.contains_key(name)
            || project.actions.contains_key(name)
            || DefaultAction::from_name(name).is_some()
        {
            self.run_action(name);
        } else {
            self.warn(format!("the follow-up action `{name}` is not in the project"));
            self.record(Event::ActionRan(name.to_owned()));
        }
    }

    fn run_default_action(&mut self, name: &str) {
        match name {
            "action_run_slot_rejections" => self.run_slot_rejections(),
            "action_correct_flow_slot" => self.apply_correction(),
            "action_cancel_flow" => self.cancel_listed_frames("canceled_frames", "the user cancelled"),
            "action_clean_stack" => self.cancel_listed_frames("stale_frames", "the stack was cleaned"),
            "action_continue_interrupted_flow" => self.continue_interrupted_flow(),
            "action_cancel_interrupted_flows" => self.cancel_interrupted_flows(),
            "action_clarify_flows" => self.list_clarification_options(),
            "action_repeat_bot_messages" => self.repeat_messages(),
            "action_session_start" => self.start_session(),
            "action_hangup" => self.end_session(),
            "action_trigger_chitchat" => self.push_cannot_handle("cannot_handle_chitchat"),
            "action_trigger_search" => {
                drop(self.request(Request::Search { question: self.user_text().to_owned() }))
            }
            "action_reset_routing" => self.set_slots_in_step(rasa::routing_resets(self.situation().slots())),
            "action_default_fallback" => self.respond_if_defined("utter_default"),
            "action_restart" => {
                self.respond_if_defined("utter_restart");
                self.restart();
            }
            _ => {}
        }
    }

    fn respond_if_defined(&mut self, response: &str) {
        if self.project.responses.contains_key(response) {
            self.respond(response);
        }
    }

    /// Cancels the frames that the pattern's context lists. With no list, a pattern cancels all
    /// beneath it, and a user flow cancels itself as well.
    fn cancel_listed_frames(&mut self, key: &str, reason: &str) {
        let Some(top) = self.stack.last() else { return };
        let own = (!top.is_root()).then_some(top.id);
        let lowest = if key == "canceled_frames" { self.situation().active_root().unwrap_or(0) } else { 0 };
        let listed = top.context.get(key).and_then(Value::as_array).cloned();
        let chosen = |index, frame: &Frame| match &listed {
            Some(ids) => ids.contains(&frame.id.into()),
            None => index >= lowest && Some(frame.id) != own,
        };
        self.cancel_frames(chosen, reason);
    }

    fn list_clarification_options(&mut self) {
        let most = self.slot(CLARIFICATION_CAP).as_f64().map_or(usize::MAX, |most| most as usize);
        let Some(top) = self.stack.last_mut() else { return };
        let names = top.context.get("names").and_then(Value::as_array).into_iter().flatten();
        let names: Vec<_> = names.filter_map(Value::as_str).take(most).map(str::to_owned).collect();
        top.context.insert("clarification_options".into(), either(&names).into());
    }

    fn repeat_messages(&mut self) {
        let mut replies = self.conversation().earlier_replies.clone();
        let asks_again = self
            .stack
            .iter()
            .rev()
            .nth(1)
            .is_some_and(|below| below.asks_for_a_slot() || below.work().is_some());
        if asks_again {
            replies.pop();
        } else if replies.is_empty() {
            self.respond("utter_ask_rephrase");
        }
        for reply in replies {
            self.send(Draft { reply, rephrase: None });
        }
    }
}
