//! An MCP server's elicitation as ordinary questions, one field at a time.

use serde_json::Value;

use super::context::{JobContext, JobResult, YES};
use super::form_field::FormField;
use crate::conversation::{Elicitation, Form, FormReply};
use crate::engine::context::object;
use crate::project::{BotMessage, Button};
use crate::values::{Choice, Reading};

/// The payload of the button that refuses a form.
const DECLINE: &str = "decline";

/// Asks for the open field, or for a yes if the form has no fields.
pub fn ask(
    cx: &mut JobContext,
    form: &Form,
    state: &Elicitation,
    server: &str,
    agent: Option<&str>,
) -> JobResult {
    let field = FormField::of(form, state.field);
    if let Some(field) = field.as_ref().filter(|_| !state.read_back.is_empty()) {
        let is_single = state.read_back.len() == 1;
        let option = |it: Choice| Button::new(&it.title, if is_single { YES } else { &it.title });
        let question = cx.did_you_mean(
            options(cx, field, &state.read_back).into_iter().map(option).collect(),
            field.is_text(),
        );
        return Ok(cx.ask(vec![question], agent));
    }
    let (message, url) = (form.message.as_str().into(), form.url.clone().into());
    let opening = if form.url.is_some() { "utter_tool_asks_to_open" } else { "utter_tool_asks" };
    let variables = object([("server", server.into()), ("message", message), ("url", url)]);
    let mut question = cx.render(opening, &variables)?;
    match field {
        None => question.buttons.push(cx.button(if form.url.is_some() { "done" } else { "yes" }, YES)),
        Some(field) => {
            let asked = cx.render("utter_tool_asks_field", &object([("field", field.label().into())]))?;
            // One message, so that the server's own words come back after a digression too.
            let opening = question.text.filter(|_| state.field == 0);
            let text = opening.into_iter().chain(asked.text.clone()).collect::<Vec<_>>().join("\n");
            question = BotMessage { text: Some(text), buttons: field.buttons(cx), ..asked };
        }
    }
    question.buttons.push(cx.button("decline", DECLINE));
    Ok(cx.ask(vec![question], agent))
}

fn options(cx: &JobContext, field: &FormField<'_>, values: &[Value]) -> Vec<Choice> {
    values.iter().map(|value| Choice { value: value.clone(), title: field.shown(cx, value) }).collect()
}

/// Takes the latest user message as the answer. If it will not do, the field stays open.
pub fn take_answer(cx: &mut JobContext, elicitation: &mut Elicitation, agent: Option<&str>) {
    let (text, reader) = (cx.answer().to_owned(), cx.reader());
    let Some(form) = elicitation.forms.first() else { return };
    let mut declined = text.eq_ignore_ascii_case(DECLINE);
    let read_back = std::mem::take(&mut elicitation.read_back);
    match FormField::of(form, elicitation.field).filter(|_| !declined) {
        Some(field) if read_back.is_empty() && field.is_skipped_by(cx, &text) => {
            elicitation.values.extend(field.default().map(|value| (field.name.to_owned(), value.clone())));
        }
        Some(field) => {
            let confirmed = match (&read_back[..], cx.pressed_yes_or_no()) {
                ([], _) => None,
                (_, Some(false)) => Some(None),
                ([only], Some(true)) => Some(Some(Reading::Sure(only.clone()))),
                _ => reader.confirm(&options(cx, &field, &read_back), &text),
            };
            match confirmed.clone().unwrap_or_else(|| field.read(cx, &text)) {
                Some(Reading::Sure(value)) => _ = elicitation.values.insert(field.name.to_owned(), value),
                Some(Reading::Unsure(values)) => return elicitation.read_back = values,
                None if confirmed.is_some() => return,
                None if cx.agreement() == Some(false) => declined = true,
                None | Some(Reading::Unfit(..)) => {
                    let variables = object([("expected", field.expected(cx).into())]);
                    return cx.respond_as(agent, "utter_tool_answer_invalid", &variables);
                }
            }
        }
        None if declined => {}
        None => match cx.agreement() {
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
