//! What the assistant says: choosing a variation, rendering it, and having it rephrased in order.

use std::borrow::Cow;

use serde_json::Value;

use super::context::{Context, object};
use super::decision::ModelUse;
use super::{declined, privacy};
use crate::conversation::{Draft, Event, Frame, Outcome, Request, Source, Stack, Utterance, slot_read_by};
use crate::project::{BotMessage, Filling, Object, Pattern, Project, Scope, TemplateError, Variation};

pub const APOLOGY: &str = "utter_internal_error_rasa";

/// Why a response gives nothing to say.
#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    #[error("the response `{0}` has no variation that applies")]
    NoVariation(String),
    #[error("the response `{0}` cannot be rendered: {1}")]
    Template(String, TemplateError),
}

/// What templates and conditions see as `context`: the top frame, over the one that it asks for.
pub fn frame_context<'s>(project: &Project, stack: &'s Stack) -> Cow<'s, Object> {
    let Some((top, below)) = stack.split_last() else { return Cow::Owned(Object::new()) };
    let asker = below.last().filter(|asker| top.is(Pattern::CollectInformation) && !asker.context.is_empty());
    if asker.is_none() && top.current_flow(project).is_some_and(|flow| flow.built_in) {
        return Cow::Borrowed(&top.context);
    }
    let mut context = asker.map(|asker| asker.context.clone()).unwrap_or_default();
    context.extend(top.context.clone());
    let place = top.step_ref();
    context.extend(object([("flow_id", place.flow.into()), ("step_id", place.step.into())]));
    Cow::Owned(context)
}

/// Lets a response say that ending these flows takes nothing back, and keeps it from inviting a retry.
pub fn sent_context<'f>(frames: impl IntoIterator<Item = &'f Frame>) -> Option<(String, Value)> {
    const KEY: &str = "already_sent";
    // A flow that was linked to has it from the flow before.
    let has_sent =
        frames.into_iter().any(|frame| !frame.sealed.is_empty() || frame.context.contains_key(KEY));
    has_sent.then(|| (KEY.into(), true.into()))
}

pub fn respond(cx: &mut Context, stack: &Stack, response: &str) {
    let draft = draft(cx, stack, response, &Object::new());
    send(cx, draft);
}

/// A response that cannot be rendered becomes the apology, never silence.
pub fn draft(cx: &mut Context, stack: &Stack, response: &str, variables: &Object) -> Draft {
    render(cx, stack, response, variables).unwrap_or_else(|error| apology_for(cx, stack, &error))
}

pub fn apology_for(cx: &mut Context, stack: &Stack, error: &RenderError) -> Draft {
    cx.warn(error.to_string());
    render(cx, stack, APOLOGY, &Object::new())
        .unwrap_or(Draft { reply: Utterance::default(), rephrase: None })
}

pub fn render(cx: &mut Context, stack: &Stack, name: &str, variables: &Object) -> Result<Draft, RenderError> {
    let draw = cx.random();
    render_drawn(cx, stack, name, variables, draw)
}

/// The text of a response that is only a part of another, or a button's title.
pub fn phrase(cx: &Context, stack: &Stack, name: &str, variables: &Object) -> String {
    let text = render_drawn(cx, stack, name, variables, 0).ok().and_then(|draft| draft.reply.message.text);
    text.unwrap_or_default().trim().to_owned()
}

fn render_drawn(
    cx: &Context,
    stack: &Stack,
    name: &str,
    variables: &Object,
    draw: u64,
) -> Result<Draft, RenderError> {
    let mut context = frame_context(cx.project, stack);
    if name == APOLOGY {
        context.to_mut().extend(sent_context(stack.iter().rfind(|frame| frame.is_root())));
    }
    let scope = Scope { slots: cx.slots(), context: &context };
    let latest = cx.conversation().latest.as_ref().map(|(message, _)| message);
    let channel = cx.conversation().pending_message().or(latest).map_or("", |message| &message.channel);
    let choose = |fits: &dyn Fn(&Variation) -> bool| {
        let response = cx.project.responses.get(name)?;
        let index = response.choose(scope, channel, draw, fits)?;
        Some((index, response.variations.get(index)?))
    };
    let Some((index, variation)) =
        choose(&|it| !declined::is_suggested_by(cx.situation(stack), &context, it))
    else {
        // If all that it has to say is what the user has just declined, it says nothing.
        let silence = choose(&|_| true).map(|_| Draft { reply: Utterance::default(), rephrase: None });
        return silence.ok_or_else(|| RenderError::NoVariation(name.to_owned()));
    };
    let filling =
        Filling { scope, variables, locale: cx.situation(stack).locale(), is_read: true, masked: &[] };
    let message = (variation.render(filling, cx.situation(stack).language()))
        .map_err(|error| RenderError::Template(name.to_owned(), error))?;
    let rephrased = cx.project.settings.rephraser.as_ref().is_some_and(|rephraser| {
        message.text.is_some()
            && variation.rephrase.unwrap_or(rephraser.rephrase_all)
            && (cx.environment.has_model)(ModelUse::Rephrasing)
    });
    let masked = privacy::masked_rendering(cx, variation, filling, &message).map(|mut masked| {
        masked.message.response = Some(name.to_owned());
        Box::new(masked)
    });
    let message = BotMessage { response: Some(name.to_owned()), ..message };
    Ok(Draft {
        reply: Utterance { message, masked, ..Utterance::default() },
        rephrase: rephrased.then_some(index),
    })
}

/// Sends a message as it stands, in the name of an agent if one wrote it.
pub fn say(cx: &mut Context, message: BotMessage, agent: Option<&str>) {
    let mut reply = Utterance { message, agent: agent.map(str::to_owned), ..Utterance::default() };
    // A job keeps its question as a bare message, so which parts came from slots is no longer known.
    reply.sensitive.extend(slot_read_by(cx.project, &reply.message, &cx.conversation().sensitive));
    privacy::search(cx, &mut reply, Source::Outside);
    send(cx, Draft { reply, rephrase: None });
}

pub fn send(cx: &mut Context, mut draft: Draft) {
    if draft.reply.message.is_empty() && draft.reply.message.response.is_none() {
        return;
    }
    privacy::note_offers(cx, &draft.reply.message);
    let source = draft.reply.source();
    privacy::search(cx, &mut draft.reply, source);
    // The rephraser would be sent the value.
    draft.rephrase =
        draft.rephrase.filter(|_| draft.reply.sensitive.is_empty() && draft.reply.masked.is_none());
    let waits = draft.rephrase.is_some() || oldest_draft(cx).is_some();
    cx.record(if waits { Event::ReplyDrafted(draft) } else { Event::BotUttered(draft.reply) });
}

fn oldest_draft<'c>(cx: &'c Context) -> Option<&'c Draft> {
    cx.conversation().turn.as_ref()?.drafts.front()
}

pub fn has_replied(cx: &Context) -> bool {
    !cx.conversation().replies.is_empty() || oldest_draft(cx).is_some()
}

pub fn has_just_said(cx: &Context, response: &str) -> bool {
    let last = cx.conversation().replies.last();
    last.is_some_and(|reply| reply.message.response.as_deref() == Some(response))
}

/// Sends the oldest draft, or asks for its rephrasing.
pub fn publish(cx: &mut Context, draft: Draft) {
    match (draft.rephrase, &draft.reply.message) {
        (Some(variation), BotMessage { response: Some(response), text: Some(text), .. }) => {
            cx.request(Request::Rephrase { response: response.clone(), variation, text: text.clone() });
        }
        _ => cx.record(Event::BotUttered(draft.reply)),
    }
}

pub fn publish_rephrased(cx: &mut Context, outcome: Outcome) {
    let Some(mut reply) = oldest_draft(cx).map(|draft| draft.reply.clone()) else { return };
    if let Outcome::Written(written) = outcome {
        reply.message.text = written.text.or(reply.message.text);
    }
    cx.record(Event::BotUttered(reply));
}
