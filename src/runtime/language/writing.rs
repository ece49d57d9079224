//! Knowledge answers and rephrasings. Neither can fail: each has a plainer form to fall back on.

use std::time::Duration;

use parking_lot::Mutex;

use super::models::ask;
use crate::clients::llm::LlmClient;
use crate::conversation::{GeneratedText, ModelCall, ModelRequest, Situation};
use crate::net::{Pen, Piece};
use crate::project::{Template, TemplateError};
use crate::understanding::Findings;
use crate::understanding::prompt::answer::AnswerSoFar;
use crate::understanding::prompt::writing;

/// A turn's deadline for these calls, in longest calls: one to understand, and as long again to write.
const CALLS_IN_A_TURN: u32 = 2;

pub struct TextWriter<'a> {
    pub model: Option<&'a LlmClient>,
    pub situation: Situation<'a>,
    /// How long the turn has taken so far.
    pub spent: Duration,
}

impl TextWriter<'_> {
    pub async fn answer(&self, question: &str, found: Findings<'_>, pen: Option<&Pen>) -> GeneratedText {
        let request = || writing::search_request(self.situation, question, &found.passages);
        let passages = found.passages.len();
        let pen = pen.cloned().map(|pen| {
            let so_far = Mutex::new(AnswerSoFar::new(passages));
            Pen::new(move |piece| match piece {
                Piece::More(more) => pen.write(Piece::More(&so_far.lock().push(more))),
                Piece::Withdrawn => {
                    *so_far.lock() = AnswerSoFar::new(passages);
                    pen.write(piece);
                }
            })
        });
        if !found.passages.is_empty()
            && let Some(call) = self.ask(request, pen.as_ref()).await
        {
            let text = writing::search_answer(self.situation, &call.reply.message.text, &found.passages);
            return GeneratedText { text, model_call: Some(call) };
        }
        let text = found.quotable.map(|passage| writing::quotation(self.situation, passage));
        GeneratedText { text, model_call: None }
    }

    pub async fn rephrase(&self, written: &str, own_prompt: Option<&Template>) -> GeneratedText {
        let call = self.ask(|| writing::rephrase_request(self.situation, own_prompt, written), None).await;
        let text = call.as_ref().map(|call| call.reply.message.text.clone());
        let text = text.filter(|text| {
            writing::is_faithful(self.situation.locale(), written, text, own_prompt.is_some())
        });
        GeneratedText { text, model_call: call }
    }

    /// Makes no call once the turn is past its deadline, or while the model is timing out.
    async fn ask(
        &self,
        request: impl Fn() -> Result<ModelRequest, TemplateError>,
        pen: Option<&Pen>,
    ) -> Option<Box<ModelCall>> {
        let model = self.model.filter(|model| !model.is_stalled())?;
        let left = model.longest_call().saturating_mul(CALLS_IN_A_TURN).checked_sub(self.spent)?;
        ask(model, request(), Some(left), &self.situation.conversation.redactor(), pen).await.ok()
    }
}
