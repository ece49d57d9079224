//! A reply on its way out, as parts that belong to no channel.

use serde_json::Value;

use crate::project::{BotMessage, Button};
use crate::wire::rasa;

pub enum Outbound<'m> {
    /// With the text, the buttons, or both. Quick replies count as buttons.
    Text(String, Vec<Button>),
    Custom(&'m Value),
    Image(&'m Value),
    Attachment(&'m Value),
    /// One of a response's `elements`, then the line and buttons for a channel that has no cards.
    Card(&'m Value, String, Vec<Button>),
}

impl<'m> Outbound<'m> {
    /// In the order that they are shown.
    pub fn parts(message: &'m BotMessage) -> impl Iterator<Item = Self> {
        let extra = |key| message.extras.get(key);
        let text = message.text.clone().unwrap_or_default();
        let buttons =
            Vec::from_iter(message.buttons.iter().cloned().chain(buttons_in(extra("quick_replies"))));
        let text = (!text.trim().is_empty() || !buttons.is_empty()).then_some(Self::Text(text, buttons));
        let (custom, image) = (extra("custom").map(Self::Custom), extra("image").map(Self::Image));
        let cards = items_of(extra("elements")).map(|element| {
            let line: Vec<_> = ["title", "subtitle"].iter().filter_map(|key| element[key].as_str()).collect();
            Self::Card(element, line.join(" : "), buttons_in(element.get("buttons")))
        });
        [text, custom, image, extra("attachment").map(Self::Attachment)].into_iter().flatten().chain(cards)
    }

    /// Like [`Self::parts`], but text with no buttons makes a part of each paragraph, as in Rasa.
    pub fn parts_by_paragraph(message: &'m BotMessage) -> impl Iterator<Item = Self> {
        Self::parts(message).flat_map(|part| match part {
            Self::Text(text, buttons) if buttons.is_empty() => {
                paragraphs(&text).map(|paragraph| Self::Text(paragraph.to_owned(), Vec::new())).collect()
            }
            other => vec![other],
        })
    }
}

pub fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    text.trim().split("\n\n").filter(|paragraph| !paragraph.trim().is_empty())
}

fn buttons_in(list: Option<&Value>) -> Vec<Button> {
    items_of(list).filter_map(Value::as_object).cloned().map(rasa::button).collect()
}

fn items_of(list: Option<&Value>) -> impl Iterator<Item = &Value> {
    list.and_then(Value::as_array).into_iter().flatten()
}
