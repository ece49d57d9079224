//! Starting, restarting and ending a session, each of which clears the stack.

use super::{ending, slots};
use crate::conversation::{Ending, Event, Stack, frame_ids};
use crate::engine::context::Context;
use crate::project::{DefaultAction, Object, Pattern, rasa};
use crate::values::{Locale, time_zone};

const METADATA_SLOT: &str = "session_started_metadata";
const LONGEST_TAG: usize = 64;

/// Whether a turn that starts at this moment must start a session first.
pub fn is_due(cx: &Context) -> bool {
    let settings = &cx.project.settings.session;
    cx.conversation().ended
        || cx.conversation().last_active.is_none_or(|last| {
            let idle = u128::try_from(cx.environment.now.saturating_sub(last)).unwrap_or(0);
            settings.start_after_expiry
                && settings.expires_after.is_some_and(|limit| idle > limit.as_millis())
        })
}

pub fn note_metadata(cx: &mut Context, metadata: Object) {
    if !metadata.is_empty() {
        cx.record(Event::SlotSet { name: METADATA_SLOT.into(), value: metadata.into() });
    }
}

/// Takes a `locale` and a `timezone` from the metadata of the turn's message. Front ends send all sorts
/// there, so one that cannot be read refuses no message.
pub fn note_locale(cx: &mut Context) {
    let conversation = cx.conversation();
    let given = |key, known: &Option<String>| {
        let value = conversation.pending_message()?.metadata.get(key).filter(|it| !it.is_null())?;
        Some(value.as_str().unwrap_or_default().to_owned()).filter(|it| Some(it) != known.as_ref())
    };
    let (locale, zone) = (given("locale", &conversation.locale), given("timezone", &conversation.timezone));
    match locale {
        Some(tag) if tag.len() <= LONGEST_TAG && Locale::parse(&tag).is_some() => {
            cx.record(Event::LocaleSet(tag))
        }
        Some(_) => {
            cx.warn("a message's `metadata.locale` is not a tag such as `en-GB`, and is ignored".into())
        }
        None => {}
    }
    match zone {
        Some(name) if time_zone(&name).is_some() => cx.record(Event::TimeZoneSet(name)),
        Some(_) => cx.warn(
            "a message's `metadata.timezone` is not a zone such as `Europe/London`, and is ignored".into(),
        ),
        None => {}
    }
}

/// The default `action_session_start`. The flows have ended, so their answers are not among the slots.
pub fn start(cx: &mut Context, stack: &mut Stack) {
    let carry_all = cx.project.settings.session.carry_over_slots;
    let mut carried = cx.conversation().slots.clone();
    carried.retain(|name, _| carry_all || name == METADATA_SLOT);
    clear(cx, stack, Event::SessionStarted);
    carried.into_iter().for_each(|(name, value)| cx.record(Event::SlotSet { name, value }));
    // Readers of Rasa's tracker expect one here. It is only noted, so that the turn keeps running.
    cx.record(Event::Noted(rasa::action_event(DefaultAction::Listen.name())));
}

/// Forgets the flows, the transcript and all slots but the caller's own, then starts a session as a
/// new conversation would.
pub fn restart(cx: &mut Context, stack: &mut Stack) {
    let metadata = cx.slot(METADATA_SLOT).as_object().cloned().unwrap_or_default();
    clear(cx, stack, Event::Restarted);
    note_metadata(cx, metadata);
    cx.record(Event::FollowupRequested(DefaultAction::SessionStart.name().into()));
}

/// The pattern that asked for a new session stays, so that it can go on to greet.
pub fn end_flows(cx: &mut Context, stack: &mut Stack) {
    let mut frames = frame_ids(stack);
    if is_running(cx)
        && stack.last().is_some_and(|top| top.is(Pattern::SessionStart) || top.is(Pattern::Restart))
    {
        frames.pop();
    }
    ending::remove(cx, stack, &frames, Ending::Restarted);
}

fn is_running(cx: &Context) -> bool {
    cx.conversation().turn.as_ref().is_some_and(|turn| turn.running)
}

/// Clears slots and flows.
pub fn clear(cx: &mut Context, stack: &mut Stack, event: Event) {
    end_flows(cx, stack);
    cx.record(event);
    let claims =
        cx.conversation().latest.as_ref().filter(|_| is_running(cx)).map(|(it, _)| it.claims.clone());
    slots::set(cx, stack, claims.into_iter().flatten().collect());
}

pub fn end(cx: &mut Context, stack: &mut Stack) {
    ending::remove(cx, stack, &frame_ids(stack), Ending::SessionEnded);
    cx.record(Event::SessionEnded);
}
