//! What a custom action returned, and the changes that it or an operator asks for.

use crate::conversation::{ActionMessage, Change, Event, Job, Outcome, Phase, Work};
use crate::engine::context::Run;
use crate::engine::flows::failure::Trouble;
use crate::engine::speech::Unsaid;
use crate::project::BotMessage;

impl Run<'_> {
    /// Makes the step in hand wait, if running its action started an effect of its own.
    pub fn await_action(&mut self, name: &str) {
        let waits = self.project.actions.contains_key(name) || name == "action_trigger_search";
        if waits && !self.conversation().pending().is_empty() {
            self.put_work(Work::new(Job::Action(name.to_owned())));
        }
    }

    /// The action was the top step's, or else a follow-up or the start of a session.
    pub fn action_finished(&mut self, outcome: Outcome) {
        let job = self.stack.last().and_then(|top| top.work()).map(|work| &work.job);
        let in_step = matches!(job, Some(Job::Action(_)));
        let asks = matches!(job, Some(Job::Action(name)) if name.starts_with("action_ask_"));
        if let Some(top) = self.stack.last_mut().filter(|_| in_step) {
            top.phase = Phase::Done;
        }
        match outcome {
            Outcome::ActionReturned(reply) => {
                // Messages first, as in Rasa: a placeholder does not see a slot set by the same action.
                let mut unasked = None;
                for message in reply.messages {
                    unasked = self.say_for_action(message, asks).err().or(unasked);
                }
                self.apply_changes(reply.changes, in_step);
                if let Some(unsaid) = unasked {
                    self.fail_step(unsaid.into());
                }
            }
            Outcome::Written(writing) => match writing.text {
                Some(answer) => self.say(BotMessage::text(answer), None),
                None => self.push_cannot_handle("cannot_handle_no_relevant_answer"),
            },
            other if in_step => self.fail_step(Trouble::from(other)),
            other => self.respond(Trouble::from(other).response()),
        }
    }

    /// It fails only for a question, in whose place an apology will not do.
    fn say_for_action(
        &mut self,
        ActionMessage { message, variables }: ActionMessage,
        asks: bool,
    ) -> Result<(), Unsaid> {
        let Some(response) =
            message.response.as_ref().filter(|name| self.project.responses.contains_key(*name))
        else {
            if let Some(name) = &message.response {
                self.warn(format!(
                    "a custom action asked for the response `{name}`, which is not in the project"
                ));
            }
            self.say(BotMessage { response: None, ..message }, None);
            return Ok(());
        };
        let mut draft =
            if asks { self.render(response, &variables)? } else { self.draft(response, &variables) };
        let rendered = &mut draft.reply.message;
        rendered.text = message.text.filter(|text| !text.is_empty()).or(rendered.text.take());
        rendered.buttons.extend(message.buttons);
        rendered.extras.extend(message.extras);
        self.send(draft);
        Ok(())
    }

    pub fn accept_changes(&mut self, changes: Vec<Change>) {
        self.record(Event::ChangesAccepted);
        self.apply_changes(changes, false);
    }

    fn apply_changes(&mut self, changes: Vec<Change>, in_step: bool) {
        // Slots are written together, so that none discards another that was derived from it.
        let mut values = Vec::new();
        let write = |run: &mut Self, values| {
            if in_step { run.set_slots_in_step(values) } else { run.set_slots(values) }
        };
        for change in changes {
            if matches!(change, Change::ResetSlots | Change::Restart | Change::StartSession | Change::Say(_))
            {
                write(self, std::mem::take(&mut values));
            }
            match change {
                Change::SetSlot { name, value } if self.project.slots.contains_key(&name) => {
                    values.push((name, value))
                }
                Change::SetSlot { name, .. } => {
                    self.warn(format!("the slot `{name}` is not in the project, so it was not set"))
                }
                Change::Say(message) => self.say(message, None),
                Change::Followup(action) => self.record(Event::FollowupRequested(action)),
                Change::NoteAction(action) => self.note_action(&action),
                Change::ResetSlots => self.record(Event::SlotsReset),
                Change::Restart => self.restart(),
                Change::StartSession => self.wipe(Event::SessionStarted),
                Change::EndSession => self.end_session(),
                Change::Pause => self.record(Event::Paused),
                Change::Resume => self.record(Event::Resumed),
                Change::CancelTask(task) => self.cancel_task(task),
                Change::Other(event) => {
                    let kind = event.get("event").and_then(|kind| kind.as_str());
                    if let Some(kind @ ("reminder" | "rewind" | "undo")) = kind {
                        self.warn(format!("a `{kind}` event is kept in the log, and does nothing"));
                    }
                    self.record(Event::Noted(event));
                }
            }
        }
        write(self, values);
    }
}
