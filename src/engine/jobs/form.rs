//! An MCP server's elicitation as ordinary questions, one field at a time.

use super::context::{JobContext, JobResult};
use super::form_field::{FormField, button};
use crate::conversation::{Elicitation, Form, FormReply};
use crate::engine::context::object;
use crate::project::BotMessage;
use crate::understanding::answer;

const DECLINE: &str = "decline";

/// Asks for the field at `index`, or for a yes if the form has no fields.
pub fn ask(cx: &mut JobContext, form: &Form, index: usize, server: &str, agent: Option<&str>) -> JobResult {
    let (message, url) = (form.message.as_str().into(), form.url.clone().into());
    let opening = if form.url.is_some() { "utter_tool_asks_to_open" } else { "utter_tool_asks" };
    let variables = object([("server", server.into()), ("message", message), ("url", url)]);
    let mut question = cx.render(opening, &variables)?;
    match FormField::of(form, index) {
        None => question.buttons.push(button(if form.url.is_some() { "Done" } else { "Yes" }, "yes")),
        Some(field) => {
            let asked = cx.render("utter_tool_asks_field", &object([("field", field.label().into())]))?;
            // One message, so that the server's own words come back after a digression too.
            let opening = question.text.filter(|_| index == 0);
            let text = opening.into_iter().chain(asked.text.clone()).collect::<Vec<_>>().join("\n");
            question = BotMessage { text: Some(text), buttons: field.buttons(), ..asked };
        }
    }
    question.buttons.push(button("Decline", DECLINE));
    Ok(cx.ask(vec![question], agent))
}

/// Takes the latest user message as the answer. If it will not do, the field stays open.
pub fn take_answer(cx: &mut JobContext, elicitation: &mut Elicitation, agent: Option<&str>) {
    let text = cx.user_text().trim().to_owned();
    let Some(form) = elicitation.forms.first() else { return };
    let mut declined = text.eq_ignore_ascii_case(DECLINE);
    match FormField::of(form, elicitation.field).filter(|_| !declined) {
        Some(field) => match field.read(&text) {
            Ok(value) => elicitation.values.extend(value.map(|value| (field.name.to_owned(), value))),
            Err(_) if answer::yes_or_no(&text) == Some(false) => declined = true,
            Err(expected) => {
                let variables = object([("expected", expected.into())]);
                return cx.respond_as(agent, "utter_tool_answer_invalid", &variables);
            }
        },
        None if declined => {}
        None => match answer::yes_or_no(&text).or(text.eq_ignore_ascii_case("done").then_some(true)) {
            Some(agreed) => declined = !agreed,
            None => return cx.respond("utter_boolean_slot_rejection"),
        },
    }
    elicitation.field += 1;
    if declined || FormField::of(form, elicitation.field).is_none() {
        let values = std::mem::take(&mut elicitation.values);
        let reply = match &form.url {
            _ if declined => FormReply::Decline,
            Some(_) => FormReply::Opened,
            None => FormReply::Accept(values),
        };
        elicitation.replies.insert(elicitation.forms.remove(0).key, reply);
        elicitation.field = 0;
    }
}
