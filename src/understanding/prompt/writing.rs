//! Prompts whose replies the user reads, and the checks on those replies.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::json;

use super::answer::{NO_ANSWER, without_citations};
use super::variables::object;
use super::{built_in, history};
use crate::conversation::{ChatMessage, ModelRequest, Situation, Speaker};
use crate::project::{Filling, Object, Template, TemplateError};
use crate::understanding::Passage;
use crate::values::{Locale, numbers_in};

static SEARCH: LazyLock<Template> = LazyLock::new(|| built_in(include_str!("search.jinja2")));
static REPHRASE: LazyLock<Template> = LazyLock::new(|| built_in(include_str!("rephrase.jinja2")));

const SOURCES: &str = "utter_knowledge_sources";

pub fn search_request(
    situation: Situation<'_>,
    question: &str,
    passages: &[&Passage],
) -> Result<ModelRequest, TemplateError> {
    let docs = passages
        .iter()
        .map(|passage| json!({"text": passage.with_heading(), "metadata": {"source": passage.source}}));
    let slots = situation.slots().iter().filter(|(slot, value)| !slot.sensitive && !value.is_null());
    let redactor = situation.conversation.redactor();
    let slots =
        slots.map(|(slot, value)| json!({"name": slot.name, "value": redactor.slot(&slot.name, value), "type": slot.kind.name()}));
    let variables = object(json!({
        "docs": docs.collect::<Vec<_>>(),
        "slots": slots.collect::<Vec<_>>(),
        "current_conversation": history::recent(situation, None),
        "question": Speaker::User.says(question),
    }));
    request(situation.project.settings.search.prompt.as_ref().unwrap_or(&SEARCH), &variables)
}

/// The model's answer with its sources: the passages that it cites by number, or else all it was shown.
pub fn search_answer(situation: Situation<'_>, reply: &str, passages: &[&Passage]) -> Option<String> {
    let (text, cited) = without_citations(reply, passages.len());
    let used = passages.iter().enumerate().filter(|(index, _)| cited.is_empty() || cited.contains(index));
    let is_answer = !text.trim().is_empty() && !text.contains(NO_ANSWER);
    is_answer.then(|| with_sources(situation, text.trim(), used.map(|(_, passage)| *passage)))
}

pub fn quotation(situation: Situation<'_>, passage: &Passage) -> String {
    with_sources(situation, &passage.text, [passage].into_iter())
}

fn with_sources<'p>(
    situation: Situation<'_>,
    text: &str,
    passages: impl Iterator<Item = &'p Passage>,
) -> String {
    let sources: BTreeSet<_> = passages.map(|passage| passage.source.as_str()).collect();
    let (scope, variables) = (situation.scope(), &object(json!({"sources": sources})));
    let filling = Filling { scope, variables, locale: situation.locale(), is_read: true, masked: &[] };
    let line =
        situation.project.responses.get(SOURCES).and_then(|it| it.phrase(filling, situation.language()));
    format!("{text}\n{}", line.unwrap_or_default()).trim_end().to_owned()
}

/// `own_prompt` is the variation's `rephrase_prompt`.
pub fn rephrase_request(
    situation: Situation<'_>,
    own_prompt: Option<&Template>,
    written: &str,
) -> Result<ModelRequest, TemplateError> {
    let said = situation.conversation.transcript.iter().rfind(|line| line.speaker == Speaker::User);
    let variables = object(json!({
        "history": history::recent(situation, None),
        "current_input": said.map(|line| history::masked(line, &situation.conversation.redactor())).unwrap_or_default(),
        "suggested_response": written,
        "language": situation.language().unwrap_or("en"),
    }));
    let shared = situation.project.settings.rephraser.as_ref().and_then(|settings| settings.prompt.as_ref());
    request(own_prompt.or(shared).unwrap_or(&REPHRASE), &variables)
}

/// Whether the rephrasing is of a likely length, and has the numbers of the written text and no others.
/// A variation with a prompt of its own and no numbers, as small talk is, may bring in its own.
pub fn is_faithful(locale: Locale, written: &str, rephrased: &str, has_own_prompt: bool) -> bool {
    const MOST_BYTES_ADDED: usize = 2000;
    if rephrased.is_empty() || rephrased.len() > written.len() + MOST_BYTES_ADDED {
        return false;
    }
    let before = numbers_in(locale, written);
    (has_own_prompt && before.is_empty()) || before == numbers_in(locale, rephrased)
}

fn request(template: &Template, variables: &Object) -> Result<ModelRequest, TemplateError> {
    Ok(ModelRequest { messages: vec![ChatMessage::User(template.render(variables)?)], tools: Vec::new() })
}
