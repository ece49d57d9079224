//! An MCP server's elicitation as ordinary questions, one field at a time.

use serde_json::Value;

use super::run::{Run, object};
use super::speech::either;
use crate::conversation::{Form, FormReply, Interview};
use crate::project::{BotMessage, Button, python_text};
use crate::understanding::answer;

const DECLINE: &str = "decline";
const SKIP: &str = "skip";

pub fn button(title: &str, payload: &str) -> Button {
    Button { title: title.to_owned(), payload: Some(payload.to_owned()), ..Button::default() }
}

impl Run<'_> {
    pub fn form_question(&mut self, interview: &Interview, server: &str) -> Vec<BotMessage> {
        let Some(form) = interview.forms.first() else { return Vec::new() };
        let variables = object([
            ("server", server.into()),
            ("message", form.message.as_str().into()),
            ("url", form.url.clone().into()),
        ]);
        let opening = if form.url.is_some() { "utter_tool_asks_to_open" } else { "utter_tool_asks" };
        let mut question = self.draft(opening, &variables).reply.message;
        match Field::of(form, interview.field) {
            None => question.buttons.push(button(if form.url.is_some() { "Done" } else { "Yes" }, "yes")),
            Some(field) => {
                let asked = self
                    .draft("utter_tool_asks_field", &object([("field", field.label().into())]))
                    .reply
                    .message;
                // One message, so that the server's own words come back after a digression too.
                let opening = question.text.filter(|_| interview.field == 0);
                let text = opening.into_iter().chain(asked.text.clone()).collect::<Vec<_>>().join("\n");
                question = BotMessage { text: Some(text), buttons: field.buttons(), ..asked };
            }
        }
        question.buttons.push(button("Decline", DECLINE));
        vec![question]
    }

    /// Takes the latest user message as the answer. If it will not do, the field stays open.
    pub fn fill_form(&mut self, interview: &mut Interview, agent: Option<&str>) {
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
            let reply = if declined { FormReply::Decline } else { FormReply::Accept(values) };
            interview.replies.insert(interview.forms.remove(0).key, reply);
            interview.field = 0;
        }
    }
}

struct Field<'f> {
    name: &'f str,
    schema: &'f Value,
    required: bool,
}

impl<'f> Field<'f> {
    fn of(form: &'f Form, index: usize) -> Option<Self> {
        let (name, schema) = form.schema.get("properties")?.as_object()?.iter().nth(index)?;
        let required = form.schema.get("required").and_then(Value::as_array);
        Some(Self { name, schema, required: required.is_some_and(|names| names.iter().any(|it| it == name)) })
    }

    fn label(&self) -> String {
        let title = self.schema["title"].as_str().map_or_else(|| self.name.replace('_', " "), str::to_owned);
        let label = match self.schema["description"].as_str() {
            Some(description) => format!("{title}: {description}"),
            None => title,
        };
        label.trim_end_matches(['.', '?']).to_owned()
    }

    /// The values on offer, each with its title.
    fn choices(&self) -> Vec<(&'f Value, String)> {
        let schema = self.schema.get("items").unwrap_or(self.schema);
        let title =
            |value: &Value, title: &Value| title.as_str().map_or_else(|| python_text(value), str::to_owned);
        if let Some(values) = schema["enum"].as_array() {
            return values
                .iter()
                .enumerate()
                .map(|(n, value)| (value, title(value, &schema["enumNames"][n])))
                .collect();
        }
        let titled = schema["oneOf"].as_array().or(schema["anyOf"].as_array()).into_iter().flatten();
        titled.filter_map(|it| Some((it.get("const")?, title(&it["const"], &it["title"])))).collect()
    }

    fn buttons(&self) -> Vec<Button> {
        let mut buttons: Vec<_> = self.choices().iter().map(|(_, title)| button(title, title)).collect();
        if self.schema["type"] == "boolean" {
            buttons = vec![button("Yes", "yes"), button("No", "no")];
        }
        match self.schema.get("default") {
            Some(default) => buttons.push(button(&format!("Keep {}", python_text(default)), SKIP)),
            None if !self.required => buttons.push(button("Skip", SKIP)),
            None => {}
        }
        buttons
    }

    /// The value, `None` if the field is skipped, or what was expected.
    fn read(&self, text: &str) -> Result<Option<Value>, String> {
        if text.eq_ignore_ascii_case(SKIP) {
            let default = self.schema.get("default").cloned();
            return if default.is_none() && self.required { Err("filled in".into()) } else { Ok(default) };
        }
        let value = match self.schema["type"].as_str() {
            Some("array") => {
                let parts = text.split([',', ';']).flat_map(|part| part.split(" and "));
                parts.filter(|part| !part.trim().is_empty()).map(|part| self.choose(part.trim())).collect()
            }
            _ if !self.choices().is_empty() => self.choose(text),
            Some("boolean") => answer::yes_or_no(text).map(Value::from),
            Some("number") => answer::number(text).map(Value::from),
            Some("integer") => {
                answer::number(text).filter(|n| n.fract() == 0.0).map(|n| Value::from(n as i64))
            }
            _ => Some(text.into()),
        };
        let validator = jsonschema::options().should_validate_formats(true).build(self.schema).ok();
        let valid = |value: &Value| validator.as_ref().is_none_or(|validator| validator.is_valid(value));
        value.filter(valid).map(Some).ok_or_else(|| self.expectation())
    }

    fn choose(&self, text: &str) -> Option<Value> {
        let choices = self.choices();
        let exact = choices.iter().position(|(value, title)| {
            title.eq_ignore_ascii_case(text) || python_text(value).eq_ignore_ascii_case(text)
        });
        let titles: Vec<_> = choices.iter().map(|(_, title)| title.as_str()).collect();
        exact.or_else(|| answer::choice(text, &titles)).map(|index| choices[index].0.clone())
    }

    fn expectation(&self) -> String {
        let titles: Vec<_> = self.choices().into_iter().map(|(_, title)| title).collect();
        let what = match (self.schema["type"].as_str(), self.schema["format"].as_str()) {
            (Some("array"), _) => format!("a list of {}", either(&titles)),
            _ if !titles.is_empty() => either(&titles),
            (Some("boolean"), _) => "yes or no".into(),
            (Some("number"), _) => "a number".into(),
            (Some("integer"), _) => "a whole number".into(),
            (_, Some("email")) => "an email address".into(),
            (_, Some("uri")) => "a web address".into(),
            (_, Some("date")) => "a date such as 2030-01-31".into(),
            (_, Some("date-time")) => "a date and time such as 2030-01-31T09:00:00Z".into(),
            _ => "text".into(),
        };
        let limits = [
            ("minimum", "at least", ""),
            ("maximum", "at most", ""),
            ("minLength", "at least", " characters"),
            ("maxLength", "at most", " characters"),
            ("minItems", "at least", " of them"),
            ("maxItems", "at most", " of them"),
        ];
        let stated = limits
            .iter()
            .filter_map(|(key, bound, unit)| Some(format!(", {bound} {}{unit}", self.schema[key].as_f64()?)));
        what + &stated.collect::<String>()
    }
}
