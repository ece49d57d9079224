//! An MCP server's elicitation as ordinary questions, one field at a time.

use super::form_field::{Field, button};
use crate::conversation::{Elicitation, FormReply};
use crate::engine::context::{Run, object};
use crate::engine::speech::Unsaid;
use crate::project::BotMessage;
use crate::understanding::answer;

const DECLINE: &str = "decline";

impl Run<'_> {
    pub fn form_question(
        &mut self,
        interview: &Elicitation,
        server: &str,
    ) -> Result<Vec<BotMessage>, Unsaid> {
        let Some(form) = interview.forms.first() else { return Ok(Vec::new()) };
        let variables = object([
            ("server", server.into()),
            ("message", form.message.as_str().into()),
            ("url", form.url.clone().into()),
        ]);
        let opening = if form.url.is_some() { "utter_tool_asks_to_open" } else { "utter_tool_asks" };
        let mut question = self.render(opening, &variables)?.reply.message;
        match Field::of(form, interview.field) {
            None => question.buttons.push(button(if form.url.is_some() { "Done" } else { "Yes" }, "yes")),
            Some(field) => {
                let asked = self
                    .render("utter_tool_asks_field", &object([("field", field.label().into())]))?
                    .reply
                    .message;
                // One message, so that the server's own words come back after a digression too.
                let opening = question.text.filter(|_| interview.field == 0);
                let text = opening.into_iter().chain(asked.text.clone()).collect::<Vec<_>>().join("\n");
                question = BotMessage { text: Some(text), buttons: field.buttons(), ..asked };
            }
        }
        question.buttons.push(button("Decline", DECLINE));
        Ok(vec![question])
    }

    /// Takes the latest user message as the answer. If it will not do, the field stays open.
    pub fn fill_form(&mut self, interview: &mut Elicitation, agent: Option<&str>) {
        let text = self.user_text().trim().to_owned();
        let Some(form) = interview.forms.first() else { return };
        let mut declined = text.eq_ignore_ascii_case(DECLINE);
        match Field::of(form, interview.field).filter(|_| !declined) {
            Some(field) => match field.read(&text) {
                Ok(value) => interview.values.extend(value.map(|value| (field.name.to_owned(), value))),
                Err(_) if answer::yes_or_no(&text) == Some(false) => declined = true,
                Err(expected) => {
                    let draft =
                        self.draft("utter_tool_answer_invalid", &object([("expected", expected.into())]));
                    return self.say(draft.reply.message, agent);
                }
            },
            None if declined => {}
            None => match answer::yes_or_no(&text).or(text.eq_ignore_ascii_case("done").then_some(true)) {
                Some(agreed) => declined = !agreed,
                None => return self.respond("utter_boolean_slot_rejection"),
            },
        }
        interview.field += 1;
        if declined || Field::of(form, interview.field).is_none() {
            let values = std::mem::take(&mut interview.values);
            let reply = match &form.url {
                _ if declined => FormReply::Decline,
                Some(_) => FormReply::Opened,
                None => FormReply::Accept(values),
            };
            interview.replies.insert(interview.forms.remove(0).key, reply);
            interview.field = 0;
        }
    }
}
