//! The start of a turn, and the sessions that turns belong to.

use crate::conversation::{Cause, Command, CommandSource, Event, Understanding};
use crate::engine::context::Run;
use crate::project::rasa;

const METADATA_SLOT: &str = "session_started_metadata";

impl Run<'_> {
    pub fn begin(&mut self, cause: Cause) {
        let (settings, now) = (&self.project.settings.session, self.environment.now);
        let needs_session = self.conversation().last_active.is_none_or(|last| {
            let idle = u128::try_from(now.saturating_sub(last)).unwrap_or(0);
            settings.start_after_expiry
                && settings.expires_after.is_some_and(|limit| idle > limit.as_millis())
        });
        let (metadata, claims) = match &cause {
            Cause::Message(message) if needs_session => (message.metadata.clone(), message.claims.clone()),
            _ => Default::default(),
        };
        self.record(Event::TurnStarted { at: now, cause });
        self.take_up_task();
        if needs_session {
            self.drop_frames(0..self.stack.len(), "session expired");
            self.note_session_metadata(metadata);
            self.set_slots(claims.into_iter().collect());
            self.run_action("action_session_start");
        }
    }

    pub fn note_session_metadata(&mut self, metadata: crate::project::Object) {
        if !metadata.is_empty() {
            self.record(Event::SlotSet { name: METADATA_SLOT.into(), value: metadata.into() });
        }
    }

    /// The meaning of the unheard message, when it needs no understanding.
    pub fn plain_meaning(&self) -> Option<Understanding> {
        let text = self.conversation().pending_message()?.text.trim();
        if self.conversation().paused {
            return (text != "/restart").then(Understanding::default);
        }
        let mut buttons =
            self.situation().waiting_work()?.question.iter().flatten().flat_map(|message| &message.buttons);
        let pressed =
            buttons.any(|button| button.payload.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(text)));
        (pressed && !text.starts_with('/')).then(|| Understanding {
            commands: vec![Command::ContinueAgent],
            source: CommandSource::Payload,
            ..Understanding::default()
        })
    }

    /// The default `action_session_start`.
    pub fn start_session(&mut self) {
        let carry_all = self.project.settings.session.carry_over_slots;
        let carried: Vec<_> = (self.conversation().slots.iter())
            .filter(|(name, _)| carry_all || *name == METADATA_SLOT)
            .map(|(name, value)| Event::SlotSet { name: name.clone(), value: value.clone() })
            .collect();
        self.wipe(Event::SessionStarted);
        carried.into_iter().for_each(|event| self.record(event));
        self.note_action("action_listen");
    }

    /// Forgets the flows, the transcript and all slots but the caller's own, then starts a session as a
    /// new conversation would.
    pub fn restart(&mut self) {
        let metadata = self.slot(METADATA_SLOT).as_object().cloned().unwrap_or_default();
        self.wipe(Event::Restarted);
        self.note_session_metadata(metadata);
        self.record(Event::FollowupRequested("action_session_start".into()));
    }

    /// Clears slots and flows. The pattern that asked for it stays, so that it can go on to greet.
    pub fn wipe(&mut self, event: Event) {
        let running = self.conversation().turn.as_ref().is_some_and(|turn| turn.running);
        let asker = self.stack.last().is_some_and(|top| {
            running && matches!(top.flow.as_str(), "pattern_session_start" | "pattern_restart")
        });
        self.drop_frames(0..self.stack.len() - usize::from(asker), "conversation restarted");
        self.record(event);
        let claims =
            self.conversation().latest.as_ref().filter(|_| running).map(|(message, _)| &message.claims);
        self.set_slots(claims.cloned().unwrap_or_default().into_iter().collect());
    }

    /// Logs an action as Rasa's clients expect to see it, without its having any effect on the turn.
    pub fn note_action(&mut self, name: &str) {
        self.record(Event::Noted(rasa::action_event(name)));
    }
}
