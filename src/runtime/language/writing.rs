//! Knowledge answers and rephrasings. Neither can fail: each has a plainer form to fall back on.

use std::time::Duration;

use super::{Language, ask};
use crate::clients::llm::Client;
use crate::conversation::{GeneratedText, ModelCall, ModelRequest, Situation};
use crate::project::TemplateError;
use crate::understanding::prompt::writing;

/// A turn's deadline for these calls, in longest calls: one to understand, and as long again to write.
const CALLS_IN_A_TURN: u32 = 2;

impl Language {
    /// `spent` is how long the turn has taken so far.
    pub(super) async fn search(
        &self,
        situation: Situation<'_>,
        question: &str,
        spent: Duration,
    ) -> GeneratedText {
        let found = self.meaning.search(question).await;
        let request = || writing::search_request(situation, question, &found.passages);
        if let Some(model) = self.models.search().filter(|_| !found.passages.is_empty())
            && let Some(call) = ask_in_time(model, request(), spent).await
        {
            let text = writing::search_answer(&call.reply.message.text, &found.passages);
            return GeneratedText { text, model_call: Some(call) };
        }
        GeneratedText { text: found.quotable.map(writing::quotation), model_call: None }
    }

    pub(super) async fn rephrase(
        &self,
        situation: Situation<'_>,
        response: &str,
        variation: usize,
        written: &str,
        spent: Duration,
    ) -> GeneratedText {
        let Some(model) = self.models.rephrasing() else {
            return GeneratedText::default();
        };
        let variation =
            self.project.responses.get(response).and_then(|response| response.variations.get(variation));
        let own_prompt = variation.and_then(|variation| variation.rephrase_prompt.as_ref());
        let request = writing::rephrase_request(situation, own_prompt, written);
        let Some(call) = ask_in_time(model, request, spent).await else {
            return GeneratedText::default();
        };
        let text = &call.reply.message.text;
        let is_usable = writing::is_faithful(written, text, own_prompt.is_some());
        GeneratedText { text: is_usable.then(|| text.clone()), model_call: Some(call) }
    }
}

/// Makes no call once the turn is past its deadline, or while the model is timing out.
async fn ask_in_time(
    model: &Client,
    request: Result<ModelRequest, TemplateError>,
    spent: Duration,
) -> Option<Box<ModelCall>> {
    let left = model.longest_call().saturating_mul(CALLS_IN_A_TURN).checked_sub(spent);
    let left = left.filter(|_| !model.is_stalled())?;
    ask(model, request, Some(left)).await.ok()
}
