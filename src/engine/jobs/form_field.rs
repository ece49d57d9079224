//! One field of an MCP server's form: how to ask for it, and how to read an answer.

use serde_json::Value;

use crate::conversation::Form;
use crate::engine::speech::either;
use crate::project::{Button, python_text};
use crate::understanding::answer;

const SKIP: &str = "skip";
/// From here on, a float may not be the whole number that was written.
const EXACT_BELOW: f64 = 9e15;

pub fn button(title: &str, payload: &str) -> Button {
    Button { title: title.to_owned(), payload: Some(payload.to_owned()), ..Button::default() }
}

pub fn yes_and_no() -> Vec<Button> {
    vec![button("Yes", "yes"), button("No", "no")]
}

pub struct FormField<'f> {
    pub name: &'f str,
    schema: &'f Value,
    /// The part of the schema that gives the type: the whole, unless the field is nullable.
    shape: &'f Value,
    required: bool,
}

impl<'f> FormField<'f> {
    pub fn of(form: &'f Form, index: usize) -> Option<Self> {
        let (name, schema) = form.schema.get("properties")?.as_object()?.iter().nth(index)?;
        let required = form.schema.get("required").and_then(Value::as_array);
        // Outside the specification, but what Python's SDK writes for an optional value.
        let nullable =
            schema["anyOf"].as_array().filter(|options| options.iter().any(|it| it["type"] == "null"));
        let shape =
            nullable.and_then(|options| options.iter().find(|it| it["type"] != "null")).unwrap_or(schema);
        let required = required.is_some_and(|names| names.iter().any(|it| it == name));
        Some(Self { name, schema, shape, required })
    }

    pub fn label(&self) -> String {
        let title = self.schema["title"].as_str().map_or_else(|| self.name.replace('_', " "), str::to_owned);
        let label = match self.schema["description"].as_str() {
            Some(description) => format!("{title}: {description}"),
            None => title,
        };
        label.trim_end_matches(['.', '?']).to_owned()
    }

    /// The values on offer, each with its title.
    fn choices(&self) -> Vec<(&'f Value, String)> {
        let schema = self.shape.get("items").unwrap_or(self.shape);
        let title =
            |value: &Value, title: &Value| title.as_str().map_or_else(|| python_text(value), str::to_owned);
        if let Some(values) = schema["enum"].as_array() {
            let names = &schema["enumNames"];
            return values.iter().enumerate().map(|(n, value)| (value, title(value, &names[n]))).collect();
        }
        let titled = schema["oneOf"].as_array().or(schema["anyOf"].as_array()).into_iter().flatten();
        titled.filter_map(|it| Some((it.get("const")?, title(&it["const"], &it["title"])))).collect()
    }

    fn default(&self) -> Option<&'f Value> {
        self.schema.get("default").filter(|default| !default.is_null())
    }

    /// A value in the words that the user would pick it by.
    fn shown(&self, value: &Value) -> String {
        match value {
            Value::Bool(agreed) => if *agreed { "yes" } else { "no" }.into(),
            Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
            Value::Array(items) => items.iter().map(|item| self.shown(item)).collect::<Vec<_>>().join(", "),
            Value::Null | Value::String(_) | Value::Object(_) => {
                let choice = self.choices().into_iter().find(|(choice, _)| *choice == value);
                choice.map_or_else(|| python_text(value), |(_, title)| title)
            }
        }
    }

    pub fn buttons(&self) -> Vec<Button> {
        let mut buttons: Vec<_> = self.choices().iter().map(|(_, title)| button(title, title)).collect();
        if self.shape["type"] == "boolean" {
            buttons = yes_and_no();
        }
        match self.default() {
            Some(default) => buttons.push(button(&format!("Keep {}", self.shown(default)), SKIP)),
            None if !self.required => buttons.push(button("Skip", SKIP)),
            None => {}
        }
        buttons
    }

    /// The value, `None` if the field is skipped, or what was expected.
    pub fn read(&self, text: &str) -> Result<Option<Value>, String> {
        if text.eq_ignore_ascii_case(SKIP) {
            let default = self.default().cloned();
            return if default.is_none() && self.required { Err("filled in".into()) } else { Ok(default) };
        }
        let value = match self.shape["type"].as_str() {
            Some("array") => self.choose_several(text),
            _ if !self.choices().is_empty() => self.choose(text),
            Some("boolean") => answer::yes_or_no(text).map(Value::from),
            Some("number") => answer::number(text).map(Value::from),
            Some("integer") => {
                let spoken = || answer::number(text).filter(|n| n.fract() == 0.0 && n.abs() < EXACT_BELOW);
                text.parse::<i64>().ok().or_else(|| spoken().map(|n| n as i64)).map(Value::from)
            }
            _ => Some(text.into()),
        };
        let validator = jsonschema::options().should_validate_formats(true).build(self.schema).ok();
        let valid = |value: &Value| validator.as_ref().is_none_or(|validator| validator.is_valid(value));
        value.filter(valid).map(Some).ok_or_else(|| self.expectation())
    }

    fn choose_several(&self, text: &str) -> Option<Value> {
        let choices = self.choices();
        let is_title = |part: &str| choices.iter().any(|(_, title)| title.eq_ignore_ascii_case(part.trim()));
        let parts = if is_title(text) { vec![text] } else { text.split([',', ';']).collect() };
        let parts = parts
            .into_iter()
            .flat_map(|it| if is_title(it) { vec![it] } else { it.split(" and ").collect() });
        let read = |part: &str| if choices.is_empty() { Some(part.into()) } else { self.choose(part) };
        parts.map(str::trim).filter(|part| !part.is_empty()).map(read).collect()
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
        let what = match (self.shape["type"].as_str(), self.shape["format"].as_str()) {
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
            .filter_map(|(key, bound, unit)| Some(format!(", {bound} {}{unit}", self.shape[key].as_f64()?)));
        what + &stated.collect::<String>()
    }
}
