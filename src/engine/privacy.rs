//! Which replies show a sensitive value, and when a conversation forgets one.

use std::collections::BTreeSet;

use super::context::Context;
use crate::conversation::{
    Command, Conversation, Event, Key, MaskedReply, ReadBack, Redactor, SensitiveKind, SensitiveValue,
    Source, Utterance, visit_context,
};
use crate::project::{BotMessage, Filling, MASK, Scope, SlotValues, Variation};
use crate::understanding::payload;
use crate::values::as_text;

/// A user's own words mark no reply: they are forgotten with their turn, and the value in them is not.
fn values_only(conversation: &Conversation) -> Redactor<'_> {
    Redactor::new(conversation.sensitive.iter().filter(|it| it.kind != SensitiveKind::Words))
}

/// `shown` without the sensitive values that its variation read, if it read any.
pub fn masked_rendering(
    cx: &Context,
    variation: &Variation,
    filling: Filling<'_>,
    shown: &BotMessage,
) -> Option<MaskedReply> {
    let conversation = Some(cx.conversation()).filter(|it| !it.sensitive.is_empty())?;
    let language = cx.situation(&[]).language();
    let (mut names, mut keys) = (Vec::new(), BTreeSet::new());
    let makes_a_difference = |slot: &String| {
        let mut set = conversation.slots.clone();
        set.insert(slot.clone(), MASK.into());
        let scope = Scope { slots: SlotValues { set: &set, ..filling.scope.slots }, ..filling.scope };
        variation.render(Filling { scope, ..filling }, language).ok().as_ref() != Some(shown)
    };
    for held in conversation.sensitive.iter().filter(|it| it.is(&it.slot, cx.slot(&it.slot))) {
        if variation.may_read(&held.slot) && makes_a_difference(&held.slot) {
            names.push(held.slot.as_str());
            keys.insert(held.key);
        }
    }
    let redactor = values_only(conversation);
    let mut note = |name, found: BTreeSet<Key>| {
        names.extend((!found.is_empty()).then_some(name));
        keys.extend(found);
    };
    for (name, value) in filling.variables.iter().filter(|(name, _)| variation.may_read(name)) {
        note(name.as_str(), redactor.hide(&mut serde_json::json!({name: value})));
    }
    if variation.may_read("context") {
        note("context", redactor.hide_each(|visit| visit_context(&mut filling.scope.context.clone(), visit)));
    }
    let masked =
        (!names.is_empty()).then(|| variation.render(Filling { masked: &names, ..filling }, language))?;
    Some(MaskedReply {
        message: masked.unwrap_or_else(|_| BotMessage::text(MASK)),
        keys: Vec::from_iter(keys),
    })
}

/// Notes the codes that the message's buttons would put into sensitive slots, pressed or not.
pub fn note_offers(cx: &mut Context, message: &BotMessage) {
    let situation = cx.situation(&[]);
    let offers = message.set_slots_payloads().into_iter().filter(|_| cx.project.has_sensitive_slots());
    let commands = Vec::from_iter(
        offers.filter_map(|it| payload::parse(situation, it, false)).flat_map(|it| it.commands),
    );
    for command in commands {
        if let Command::SetSlot { name, value } = command
            && cx
                .project
                .sensitive_slot(&name)
                .is_some_and(|slot| slot.kind.is_text() && slot.choices.is_none())
            && as_text(&value).contains(char::is_numeric)
        {
            cx.note_sensitive_in(&mut Event::SlotSet { name, value });
        }
    }
}

/// Masks whatever a search finds in the reply.
pub fn search(cx: &Context, reply: &mut Utterance, source: Source) {
    if cx.conversation().sensitive.is_empty() {
        return;
    }
    let mut message = reply.public_message().clone();
    let mut keys = values_only(cx.conversation()).hide_message(&mut message, source);
    if !keys.is_empty() {
        keys.extend(reply.masked.take().into_iter().flat_map(|earlier| earlier.keys));
        reply.masked = Some(Box::new(MaskedReply { message, keys: Vec::from_iter(keys) }));
    }
}

/// A user's text for a model, with a mask for each value in it that is known.
pub fn without_values(cx: &Context, text: &str) -> String {
    values_only(cx.conversation()).text(text, Source::User).into_owned()
}

/// Masks all of a reply that has nothing to say but these values, and the one that their slot has.
pub fn mask_whole(cx: &Context, reply: &mut Utterance, ReadBack { slot, values }: &ReadBack) {
    let is_shown =
        |it: &&SensitiveValue| values.iter().chain([cx.slot(slot)]).any(|value| it.is(slot, value));
    let values = cx.conversation().sensitive.iter().filter(is_shown);
    let message = BotMessage { response: reply.message.response.clone(), ..BotMessage::text(MASK) };
    reply.masked = Some(Box::new(MaskedReply { message, keys: values.map(|it| it.key).collect() }));
}

/// Forgets, at the end of a turn, each value that no slot, flow, undo or open question has.
pub fn forget_unheld(cx: &mut Context) {
    let conversation = cx.conversation();
    if conversation.sensitive.is_empty() {
        return;
    }
    let mut live = Conversation {
        slots: conversation.slots.clone(),
        stack: conversation.stack.clone(),
        undos: conversation.undos.clone(),
        read_back: conversation.read_back.clone(),
        ..Conversation::default()
    };
    let held = conversation.redactor().hide_each(|visit| live.visit_live(visit));
    let is_unheld = |value: &&SensitiveValue| {
        !held.contains(&value.key) && !awaits_more(cx, value) && !is_on_offer(cx, value)
    };
    let unheld = Vec::from_iter(conversation.sensitive.iter().filter(is_unheld).cloned());
    if !unheld.is_empty() {
        cx.record(Event::SensitiveForgotten(unheld));
    }
}

/// Until its flow ends, a button can still be pressed to correct the answer.
fn is_on_offer(cx: &Context, value: &SensitiveValue) -> bool {
    let offers = Vec::from_iter(cx.conversation().offers.open()).join("\n");
    value.kind != SensitiveKind::Words && !Redactor::new([value]).find(&offers, Source::Outside).is_empty()
}

/// The next message is read with this one, if this one was read back or was not taken for an answer.
fn awaits_more(cx: &Context, words: &SensitiveValue) -> bool {
    let is_read_back = cx.conversation().read_back.as_ref().is_some_and(|it| it.slot == words.slot);
    let is_asked =
        cx.situation(&cx.conversation().stack).open_question().is_some_and(|it| it.slot.name == words.slot);
    let was_taken = cx.latest_commands().iter().any(|command| command.slot().is_some());
    words.kind == SensitiveKind::Words
        && words.value == cx.user_text()
        && (is_read_back || (is_asked && !was_taken))
}
