//! The strings inside a response: `{slot}` placeholders, or Jinja.

use std::collections::BTreeSet;

use serde_json::Value;

use super::jinja::convert;
use super::template::TextPiece;
use super::{MASK, Object, Scope, Template, TemplateError, payload, python_text};
use crate::values::Locale;

#[derive(Debug)]
pub enum Wording {
    Fixed(String),
    /// If any name is unknown, `source` is sent as it is.
    Placeholders {
        source: String,
        pieces: Vec<TextPiece>,
        is_payload: bool,
    },
    Jinja(Template),
}

/// What a response is filled in from. `variables` come before the slots.
#[derive(Clone, Copy)]
pub struct Filling<'a> {
    pub scope: Scope<'a>,
    pub variables: &'a Object,
    pub locale: Locale,
    /// People read it, so a placeholder prints for the locale. A program is sent the stored form.
    pub is_read: bool,
    /// The slots and variables that print as a mask.
    pub masked: &'a [&'a str],
}

impl Filling<'_> {
    /// Jinja also sees `shown`, which has each slot as a person would write it, and a choice by its title.
    fn variable(self, name: &str) -> Option<minijinja::Value> {
        let Self { scope, variables, locale, .. } = self;
        let shown = || {
            let set = scope.slots.iter().filter(|(_, value)| !value.is_null());
            minijinja::Value::from_pairs(
                set.map(|(slot, value)| (slot.name.as_str(), slot.show_by_title(value, scope, locale))),
            )
        };
        let own = variables.get(name).map(convert).or_else(|| scope.printing_variable(name, locale));
        own.or_else(|| (name == "shown").then(shown))
    }

    fn placeholder(self, name: &str, is_payload: bool) -> Option<String> {
        let value = self.variables.get(name).or_else(|| self.scope.slots.lookup(name))?;
        if self.masked.contains(&name) {
            return Some(MASK.into());
        }
        if is_payload {
            return Some(payload::escape_value(value));
        }
        let slot = self.scope.slots.declared.get(name).filter(|_| self.is_read);
        Some(slot.and_then(|slot| slot.kind.print(value, self.locale)).unwrap_or_else(|| python_text(value)))
    }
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
                _ => Self::Placeholders {
                    source: source.to_owned(),
                    pieces,
                    is_payload: payload::carries_values(source),
                },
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
                .filter_map(|path| {
                    path.strip_prefix("slots.")
                        .or(path.strip_prefix("shown."))
                        .unwrap_or(path)
                        .split('.')
                        .next()
                })
                .map(str::to_owned)
                .collect(),
        }
    }

    /// As [`Wording::names`], but with each field of `context` by itself.
    pub fn variables(&self) -> BTreeSet<String> {
        let mut variables = BTreeSet::from_iter(self.names());
        if let Self::Jinja(template) = self {
            variables.remove("context");
            variables.extend(template.context_fields().map(|field| format!("context.{field}")));
        }
        variables
    }

    pub(super) fn may_read(&self, name: &str) -> bool {
        match self {
            Self::Fixed(_) => false,
            Self::Placeholders { pieces, .. } => {
                pieces.iter().any(|piece| matches!(piece, TextPiece::Name(own) if own == name))
            }
            Self::Jinja(template) => template.may_read(name),
        }
    }

    /// Whether it spells out a `/SetSlots` itself, and does not leave that to what fills it.
    fn writes_set_slots(&self) -> bool {
        match self {
            Self::Fixed(source) | Self::Placeholders { source, .. } => source.contains(payload::SET_SLOTS),
            Self::Jinja(template) => template.source().contains(payload::SET_SLOTS),
        }
    }

    /// A button may set what a user may not, so a user's own text must not become one's `/SetSlots`.
    pub(super) fn fill(&self, filling: Filling<'_>) -> Result<String, TemplateError> {
        let text = self.fill_unchecked(filling)?;
        let is_users =
            |name: &String| filling.scope.slots.declared.get(name).is_none_or(|slot| !slot.is_controlled());
        let is_forged = text.trim_start().starts_with(payload::SET_SLOTS)
            && !self.writes_set_slots()
            && self.names().iter().any(|name| is_users(name) && !filling.variables.contains_key(name));
        Ok(if is_forged { text.trim_start()[1..].to_owned() } else { text })
    }

    fn fill_unchecked(&self, filling: Filling<'_>) -> Result<String, TemplateError> {
        match self {
            Self::Fixed(text) => Ok(text.clone()),
            Self::Jinja(template) => {
                let masking =
                    (!filling.masked.is_empty()).then(|| template.masking(filling.masked)).transpose()?;
                let template = masking.as_ref().unwrap_or(template);
                template.render_with(Some(filling.scope.context), |name| filling.variable(name))
            }
            Self::Placeholders { source, pieces, is_payload } => {
                let mut text = String::with_capacity(source.len() + 16);
                for piece in pieces {
                    match piece {
                        TextPiece::Text(piece) => text.push_str(piece),
                        TextPiece::Name(name) => match filling.placeholder(name, *is_payload) {
                            Some(value) => text.push_str(&value),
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
    pub(super) fn may_read(&self, name: &str) -> bool {
        match self {
            Self::Wording(wording) => wording.may_read(name),
            Self::List(items) => items.iter().any(|item| item.may_read(name)),
            Self::Map(entries) => entries.iter().any(|(_, content)| content.may_read(name)),
            Self::Other(_) => false,
        }
    }

    pub(super) fn fill(&self, filling: Filling<'_>) -> Result<Value, TemplateError> {
        match self {
            Self::Wording(wording) => wording.fill(filling).map(Value::String),
            Self::List(items) => items.iter().map(|item| item.fill(filling)).collect(),
            Self::Map(entries) => fill_entries(entries, filling).map(Value::Object),
            Self::Other(value) => Ok(value.clone()),
        }
    }
}

pub(super) fn fill_entries(
    entries: &[(String, Content)],
    filling: Filling<'_>,
) -> Result<Object, TemplateError> {
    entries.iter().map(|(key, content)| Ok((key.clone(), content.fill(filling)?))).collect()
}
