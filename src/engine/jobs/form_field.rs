//! One field of an MCP server's form: how to ask for it, and how to read an answer.

use serde_json::Value;

use super::context::JobContext;
use crate::conversation::Form;
use crate::engine::context::object;
use crate::project::{Button, Object, python_text};
use crate::values::{Choice, Kind, Limits, Prefer, Problem, Reading, Topic, Wanted, decimal, without_point};

/// The payload of the button that leaves a field out.
const SKIP: &str = "skip";

pub struct FormField<'f> {
    pub name: &'f str,
    schema: &'f Value,
    /// The part of the schema that gives the type: the whole, unless the field is nullable.
    shape: &'f Value,
    required: bool,
    kind: Kind,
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
        Some(Self { name, schema, shape, required, kind: kind(shape) })
    }

    pub fn label(&self) -> String {
        let title = self.schema["title"].as_str().map_or_else(|| self.name.replace('_', " "), str::to_owned);
        let label = match self.schema["description"].as_str() {
            Some(description) => format!("{title}: {description}"),
            None => title,
        };
        // `utter_tool_asks_field` adds the marks of a question.
        label.trim_start_matches('¿').trim_end_matches(['.', '?', '。', '？', ' ']).to_owned()
    }

    /// The values on offer, each with its title.
    fn choices(&self) -> Vec<Choice> {
        let schema = self.shape.get("items").unwrap_or(self.shape);
        let choice = |value: &Value, title: &Value| Choice {
            value: value.clone(),
            title: title.as_str().map_or_else(|| python_text(value), str::to_owned),
        };
        if let Some(values) = schema["enum"].as_array() {
            return values
                .iter()
                .enumerate()
                .map(|(n, value)| choice(value, &schema["enumNames"][n]))
                .collect();
        }
        let titled = schema["oneOf"].as_array().or(schema["anyOf"].as_array()).into_iter().flatten();
        titled.filter_map(|it| Some(choice(it.get("const")?, &it["title"]))).collect()
    }

    fn wanted(&self) -> Wanted<'_> {
        let text = |key| self.schema[key].as_str().unwrap_or_default();
        let topic = Topic::new(self.name, text("description"), text("title"));
        Wanted {
            whole: None,
            kind: &self.kind,
            choices: Some(self.choices()).filter(|choices| !choices.is_empty()),
            topic,
        }
    }

    pub fn default(&self) -> Option<&'f Value> {
        self.schema.get("default").filter(|default| !default.is_null())
    }

    /// A bare no is a value, or else declines the whole form.
    pub fn is_skipped_by(&self, cx: &JobContext, text: &str) -> bool {
        let (reader, wanted) = (cx.reader(), self.wanted());
        let in_words = || {
            reader.is_skipping(&wanted.topic, text)
                && reader.yes_or_no("", text).is_none()
                && !reader.is_only_a_value(&wanted, text)
        };
        (self.default().is_some() || !self.required) && (text.eq_ignore_ascii_case(SKIP) || in_words())
    }

    pub fn is_text(&self) -> bool {
        self.kind.is_text()
    }

    /// A value in the words that the user would pick it by.
    pub fn shown(&self, cx: &JobContext, value: &Value) -> String {
        let locale = cx.reader().0.locale;
        let titled =
            self.choices().into_iter().find(|choice| choice.value == *value).map(|choice| choice.title);
        titled.or_else(|| self.kind.print(value, locale)).unwrap_or_else(|| match value {
            Value::Bool(agreed) => cx.yes_or_no(*agreed),
            Value::Number(_) => {
                decimal(value).map_or_else(|| value.to_string(), |number| locale.number(number))
            }
            Value::Array(items) => {
                items.iter().map(|item| self.shown(cx, item)).collect::<Vec<_>>().join(", ")
            }
            Value::Null | Value::String(_) | Value::Object(_) => python_text(value),
        })
    }

    pub fn buttons(&self, cx: &JobContext) -> Vec<Button> {
        let mut buttons: Vec<_> = self.choices().iter().map(|it| Button::new(&it.title, &it.title)).collect();
        if matches!(self.kind, Kind::Bool) {
            buttons = cx.yes_and_no_buttons();
        }
        match self.default() {
            Some(default) => {
                let title =
                    cx.phrase("utter_button_keep", &object([("value", self.shown(cx, default).into())]));
                buttons.push(Button::new(title, SKIP));
            }
            None if !self.required => buttons.push(cx.button("skip", SKIP)),
            None => {}
        }
        buttons
    }

    /// `None` if the text is no answer.
    pub fn read(&self, cx: &JobContext, text: &str) -> Option<Reading> {
        let wanted = self.wanted();
        let is_free = wanted.choices.is_none() && (self.is_text() || matches!(self.kind, Kind::List));
        let whole = || match self.is_text() {
            true => Value::from(text),
            false => text.split([',', ';']).map(str::trim).filter(|part| !part.is_empty()).collect(),
        };
        let pressed = cx.pressed_yes_or_no().filter(|_| matches!(self.kind, Kind::Bool));
        let pressed = pressed.map(|agreed| Reading::Sure(agreed.into()));
        let mut reading = match pressed.or_else(|| cx.reader().answer(wanted, text)) {
            _ if text.eq_ignore_ascii_case(SKIP) => return None,
            Some(sure @ Reading::Sure(_)) => sure,
            _ if is_free && cx.is_answer_by_model() => Reading::Sure(whole()),
            None if is_free => Reading::Unsure(vec![whole()]),
            other => other?,
        };
        let validator = jsonschema::options().should_validate_formats(true).build(self.schema).ok();
        let is_valid = |value: &mut Value| {
            without_point(value);
            validator.as_ref().is_none_or(|validator| validator.is_valid(value))
        };
        let fits = match &mut reading {
            Reading::Sure(value) => is_valid(value),
            Reading::Unsure(values) => {
                values.retain_mut(is_valid);
                !values.is_empty()
            }
            Reading::Unfit(..) => true,
        };
        // A no that is not a value declines the form.
        Some(reading)
            .filter(|_| fits)
            .or_else(|| cx.agreement().is_none().then(|| Reading::Unfit(text.into(), Problem::Unreadable)))
    }

    pub fn expected(&self, cx: &JobContext) -> String {
        let mut variables: Object = cx.expectation(&self.wanted());
        for (counted, min, max) in
            [("characters", "minLength", "maxLength"), ("items", "minItems", "maxItems")]
        {
            if [min, max].iter().any(|key| self.shape[key].is_number()) {
                let [min, max] =
                    [min, max].map(|key| self.shape[key].as_u64().map(|it| it.to_string()).into());
                variables.extend(object([("counted", counted.into()), ("minimum", min), ("maximum", max)]));
            }
        }
        let format = if matches!(self.kind, Kind::List) {
            "list"
        } else {
            self.shape["format"].as_str().unwrap_or("text")
        };
        variables.insert("format".into(), format.into());
        cx.phrase("utter_expected", &variables)
    }
}

fn kind(shape: &Value) -> Kind {
    let limits = Limits { min: shape["minimum"].as_f64(), max: shape["maximum"].as_f64() };
    match (shape["type"].as_str(), shape["format"].as_str()) {
        (Some("array"), _) => Kind::List,
        (Some("boolean"), _) => Kind::Bool,
        (Some("number"), _) => Kind::Float(limits),
        (Some("integer"), _) => Kind::Integer(limits),
        (_, Some("email")) => Kind::Email,
        (_, Some("date")) => Kind::Date(Limits::default(), Prefer::Future),
        _ => Kind::Any,
    }
}
