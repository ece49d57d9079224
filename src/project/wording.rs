//! The strings inside a response: `{slot}` placeholders, or Jinja.

use serde_json::Value;

use super::python::push_python_text;
use super::{Object, Scope, Template, TemplateError};

#[derive(Debug)]
pub enum Wording {
    Fixed(String),
    /// If any name is unknown, `source` is sent as it is.
    Placeholders {
        source: String,
        parts: Vec<Part>,
    },
    Jinja(Template),
}

#[derive(Debug)]
pub enum Part {
    Text(String),
    Name(String),
}

/// JSON whose strings are filled in.
#[derive(Debug)]
pub enum Content {
    Wording(Wording),
    List(Vec<Content>),
    Map(Vec<(String, Content)>),
    Other(Value),
}

impl Wording {
    /// Reads `source` as Python's `str.format` does: doubled braces are literal, and text with a
    /// stray brace is left alone.
    pub fn with_placeholders(source: &str) -> Self {
        match split(source) {
            None => Self::Fixed(source.to_owned()),
            Some(parts) => match parts.as_slice() {
                [Part::Text(text)] => Self::Fixed(text.clone()),
                _ => Self::Placeholders { source: source.to_owned(), parts },
            },
        }
    }

    /// The names that it reads, which may be slots.
    pub fn names(&self) -> Vec<String> {
        match self {
            Self::Fixed(_) => Vec::new(),
            Self::Placeholders { parts, .. } => parts
                .iter()
                .filter_map(|part| if let Part::Name(name) = part { Some(name.clone()) } else { None })
                .collect(),
            Self::Jinja(template) => template
                .reads()
                .iter()
                .filter_map(|path| path.strip_prefix("slots.").unwrap_or(path).split('.').next())
                .map(str::to_owned)
                .collect(),
        }
    }

    pub(super) fn fill(&self, scope: Scope<'_>, variables: &Object) -> Result<String, TemplateError> {
        match self {
            Self::Fixed(text) => Ok(text.clone()),
            Self::Jinja(template) => template.render_scope(scope, variables),
            Self::Placeholders { source, parts } => {
                let mut text = String::with_capacity(source.len() + 16);
                for part in parts {
                    match part {
                        Part::Text(part) => text.push_str(part),
                        Part::Name(name) => match variables.get(name).or_else(|| scope.slots.lookup(name)) {
                            Some(value) => push_python_text(&mut text, value),
                            None => return Ok(source.clone()),
                        },
                    }
                }
                Ok(text)
            }
        }
    }
}

fn split(source: &str) -> Option<Vec<Part>> {
    let (mut parts, mut text, mut rest) = (Vec::new(), String::new(), source);
    while let Some(at) = rest.find(['{', '}']) {
        let (before, tail) = rest.split_at(at);
        text.push_str(before);
        if tail.starts_with("{{") || tail.starts_with("}}") {
            text.push_str(&tail[..1]);
            rest = &tail[2..];
            continue;
        }
        let (name, after) = tail.strip_prefix('{')?.split_once('}')?;
        if name.is_empty() || name.contains(['{', '\n']) {
            return None;
        }
        parts.extend([Part::Text(std::mem::take(&mut text)), Part::Name(name.to_owned())]);
        rest = after;
    }
    parts.push(Part::Text(text + rest));
    Some(parts)
}

impl Content {
    pub(super) fn fill(&self, scope: Scope<'_>, variables: &Object) -> Result<Value, TemplateError> {
        match self {
            Self::Wording(wording) => wording.fill(scope, variables).map(Value::String),
            Self::List(items) => items.iter().map(|item| item.fill(scope, variables)).collect(),
            Self::Map(entries) => fill_entries(entries, scope, variables).map(Value::Object),
            Self::Other(value) => Ok(value.clone()),
        }
    }
}

pub(super) fn fill_entries(
    entries: &[(String, Content)],
    scope: Scope<'_>,
    variables: &Object,
) -> Result<Object, TemplateError> {
    entries.iter().map(|(key, content)| Ok((key.clone(), content.fill(scope, variables)?))).collect()
}
