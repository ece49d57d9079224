//! What the assistant says: choosing a variation, rendering it, and having it rephrased in order.

use serde_json::Value;

use super::ModelUse;
use super::context::Run;
use crate::conversation::{Draft, Event, Outcome, Request, Utterance};
use crate::project::{BotMessage, Object, Scope, TemplateError, python_text};

pub const APOLOGY: &str = "utter_internal_error_rasa";

/// Why a response gives nothing to say.
#[derive(Debug, thiserror::Error)]
pub enum Unsaid {
    #[error("the response `{0}` has no variation that applies")]
    NoVariation(String),
    #[error("the response `{0}` cannot be rendered: {1}")]
    Broken(String, TemplateError),
}

impl Run<'_> {
    pub fn respond(&mut self, response: &str) {
        let draft = self.draft(response, &Object::new());
        self.send(draft);
    }

    /// A response that cannot be rendered becomes the apology, never silence.
    pub fn draft(&mut self, response: &str, variables: &Object) -> Draft {
        self.render(response, variables).unwrap_or_else(|unsaid| self.apology_for(&unsaid))
    }

    pub fn apology_for(&mut self, unsaid: &Unsaid) -> Draft {
        self.warn(format!("{unsaid}"));
        self.render(APOLOGY, &Object::new()).unwrap_or(Draft { reply: Utterance::default(), rephrase: None })
    }

    pub fn render(&mut self, name: &str, variables: &Object) -> Result<Draft, Unsaid> {
        let draw = self.roll();
        let (situation, context) = (self.situation(), self.context());
        let scope = Scope { slots: situation.slots(), context: &context };
        let latest = self.conversation().latest.as_ref().map(|(message, _)| message);
        let channel = self.conversation().pending_message().or(latest).map_or("", |message| &message.channel);
        let chosen = self.project.responses.get(name).and_then(|response| {
            let index = response.choose(scope, channel, draw)?;
            Some((index, response.variations.get(index)?))
        });
        let (index, variation) = chosen.ok_or_else(|| Unsaid::NoVariation(name.to_owned()))?;
        let message = (variation.render(scope, variables, situation.language()))
            .map_err(|error| Unsaid::Broken(name.to_owned(), error))?;
        let rephrased = self.project.settings.rephraser.as_ref().is_some_and(|rephraser| {
            message.text.is_some()
                && variation.rephrase.unwrap_or(rephraser.rephrase_all)
                && (self.environment.has_model)(ModelUse::Rephrasing)
        });
        let message = BotMessage { response: Some(name.to_owned()), ..message };
        Ok(Draft {
            reply: Utterance { message, ..Utterance::default() },
            rephrase: rephrased.then_some(index),
        })
    }

    /// Sends a message as it stands, in the name of an agent if one wrote it.
    pub fn say(&mut self, message: BotMessage, agent: Option<&str>) {
        let reply = Utterance { message, agent: agent.map(str::to_owned), ..Utterance::default() };
        self.send(Draft { reply, rephrase: None });
    }

    pub fn send(&mut self, mut draft: Draft) {
        if draft.reply.message.is_empty() && draft.reply.message.response.is_none() {
            return;
        }
        let shown = self.sensitive_slots_shown(draft.reply.message.text.as_deref().unwrap_or(""));
        draft.reply.sensitive.retain(|slot| !shown.contains(slot));
        draft.reply.sensitive.extend(shown);
        // The rephraser would be sent the value.
        draft.rephrase = draft.rephrase.filter(|_| draft.reply.sensitive.is_empty());
        let queued = self.conversation().turn.as_ref().is_some_and(|turn| !turn.drafts.is_empty());
        match draft.rephrase {
            None if !queued => self.record(Event::BotUttered(draft.reply)),
            _ => self.record(Event::ReplyDrafted(draft)),
        }
    }

    pub fn has_replied(&self) -> bool {
        let conversation = self.conversation();
        !conversation.replies.is_empty()
            || conversation.turn.as_ref().is_some_and(|turn| !turn.drafts.is_empty())
    }

    /// Sends the oldest draft, or asks for its rephrasing.
    pub fn publish(&mut self, draft: Draft) {
        match (draft.rephrase, &draft.reply.message) {
            (Some(variation), BotMessage { response: Some(response), text: Some(text), .. }) => {
                self.request(Request::Rephrase { response: response.clone(), variation, text: text.clone() });
            }
            _ => self.record(Event::BotUttered(draft.reply)),
        }
    }

    pub fn publish_rephrased(&mut self, outcome: Outcome) {
        let Some(draft) = self.conversation().turn.as_ref().and_then(|turn| turn.drafts.front()) else {
            return;
        };
        let mut reply = draft.reply.clone();
        if let Outcome::Written(writing) = outcome {
            reply.message.text = writing.text.or(reply.message.text);
        }
        self.record(Event::BotUttered(reply));
    }

    fn sensitive_slots_shown(&self, text: &str) -> Vec<String> {
        let shows = |value: &Value| match value {
            Value::Null | Value::Bool(_) => false,
            Value::String(own) if own.is_empty() => false,
            // However it is formatted, an amount shows its whole part.
            Value::Number(amount) => {
                let whole = amount.as_f64().unwrap_or_default().trunc().to_string();
                text.replace(',', "").contains(&whole)
            }
            other => text.contains(&python_text(other)),
        };
        let sensitive =
            self.project.slots.values().filter(|slot| slot.sensitive && shows(self.slot(&slot.name)));
        sensitive.map(|slot| slot.name.clone()).collect()
    }
}

/// "a", "a or b", "a, b or c".
pub fn either(options: &[String]) -> String {
    match options.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => options.concat(),
    }
}
