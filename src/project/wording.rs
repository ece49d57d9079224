//! The strings inside a response: `{slot}` placeholders, or Jinja.

use serde_json::Value;

use super::jinja::convert;
use super::template::TextPiece;
use super::{Object, Scope, Template, TemplateError, python_text};

#[derive(Debug)]
pub enum Wording {
    Fixed(String),
    /// If any name is unknown, `source` is sent as it is.
    Placeholders {
        source: String,
        pieces: Vec<TextPiece>,
    },
    Jinja(Template),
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
            Some(pieces) => match pieces.as_slice() {
                [TextPiece::Text(text)] => Self::Fixed(text.clone()),
                _ => Self::Placeholders { source: source.to_owned(), pieces },
            },
        }
    }

    /// The names that it reads, which may be slots.
    pub fn names(&self) -> Vec<String> {
        match self {
            Self::Fixed(_) => Vec::new(),
            Self::Placeholders { pieces, .. } => pieces
                .iter()
                .filter_map(|piece| if let TextPiece::Name(name) = piece { Some(name.clone()) } else { None })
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
            Self::Jinja(template) => template.render_with(Some(scope.context), |name| {
                variables.get(name).map(convert).or_else(|| scope.variable(name))
            }),
            Self::Placeholders { source, pieces } => {
                let value_of = |name: &str| variables.get(name).or_else(|| scope.slots.lookup(name));
                let mut text = String::with_capacity(source.len() + 16);
                for piece in pieces {
                    match piece {
                        TextPiece::Text(piece) => text.push_str(piece),
                        TextPiece::Name(name) => match value_of(name) {
                            Some(value) => text.push_str(&python_text(value)),
                            None => return Ok(source.clone()),
                        },
                    }
                }
                Ok(text)
            }
        }
    }
}

fn split(source: &str) -> Option<Vec<TextPiece>> {
    let (mut pieces, mut text, mut rest) = (Vec::new(), String::new(), source);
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
        pieces.extend([TextPiece::Text(std::mem::take(&mut text)), TextPiece::Name(name.to_owned())]);
        rest = after;
    }
    pieces.push(TextPiece::Text(text + rest));
    Some(pieces)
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
