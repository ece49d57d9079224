//! Knowledge answers and rephrasings. Neither can fail: each has a plainer form to fall back on.

use super::{Language, ask};
use crate::conversation::{Situation, Writing};
use crate::understanding::prompt::writing;

impl Language {
    pub(super) async fn search(&self, situation: Situation<'_>, question: &str) -> Writing {
        let found = self.meaning.search(question).await;
        let model = self.models.search().filter(|model| !found.passages.is_empty() && !model.is_stalled());
        if let Some(model) = model
            && let Ok(call) = ask(model, writing::search_request(situation, question, &found.passages)).await
        {
            let text = writing::search_answer(&call.reply.message.text, &found.passages);
            return Writing { text, model_call: Some(call) };
        }
        Writing { text: found.quotable.map(writing::quotation), model_call: None }
    }

    pub(super) async fn rephrase(
        &self,
        situation: Situation<'_>,
        response: &str,
        variation: usize,
        written: &str,
    ) -> Writing {
        let Some(model) = self.models.rephrasing().filter(|model| !model.is_stalled()) else {
            return Writing::default();
        };
        let variation =
            self.project.responses.get(response).and_then(|response| response.variations.get(variation));
        let own_prompt = variation.and_then(|variation| variation.rephrase_prompt.as_ref());
        let Ok(call) = ask(model, writing::rephrase_request(situation, own_prompt, written)).await else {
            return Writing::default();
        };
        let text = &call.reply.message.text;
        let is_usable = !text.is_empty() && writing::keeps_numbers(written, text, own_prompt.is_some());
        Writing { text: is_usable.then(|| text.clone()), model_call: Some(call) }
    }
}
