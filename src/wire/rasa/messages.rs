//! One message from the assistant, as the items that each channel sends for it.

use serde_json::{Value, json};

use crate::project::{BotMessage, Button};

/// The items of the REST channel's reply.
pub fn rest_items(recipient: &str, message: &BotMessage) -> Vec<Value> {
    let with_buttons = |text: &str, buttons: &[Button]| {
        let mut item = json!({ "recipient_id": recipient });
        if !text.is_empty() {
            item["text"] = text.into();
        }
        if !buttons.is_empty() {
            item["buttons"] = json!(buttons);
        }
        item
    };
    let text = message.text.as_deref().unwrap_or_default();
    let buttons = choices(message);
    let mut items = if buttons.is_empty() {
        paragraphs(text).map(|paragraph| with_buttons(paragraph, &[])).collect()
    } else {
        vec![with_buttons(text, &buttons)]
    };
    for key in ["custom", "image", "attachment"] {
        items.extend(message.extras.get(key).map(|value| json!({ "recipient_id": recipient, key: value })));
    }
    // This channel has no cards, so each becomes a line with its buttons.
    for element in elements(message) {
        let line: Vec<_> = ["title", "subtitle"].iter().filter_map(|key| element[key].as_str()).collect();
        items.push(with_buttons(&line.join(" : "), &buttons_in(&element["buttons"])));
    }
    items
}

/// The payloads of the Socket.IO channel's `bot_uttered` events.
pub fn socket_items(message: &BotMessage) -> Vec<Value> {
    let text = message.text.as_deref().unwrap_or_default();
    let mut items: Vec<_> = paragraphs(text).map(|paragraph| json!({ "text": paragraph })).collect();
    let buttons = choices(message);
    if !buttons.is_empty() {
        let mut last = items.pop().unwrap_or_else(|| json!({ "text": "" }));
        last["quick_replies"] = buttons.into_iter().map(quick_reply).collect();
        items.push(last);
    }
    match message.extras.get("custom") {
        Some(Value::Object(custom)) if custom.len() == 1 && custom.contains_key("data") => {
            items.push(custom["data"].clone());
        }
        custom => items.extend(custom.cloned()),
    }
    if let Some(image) = message.extras.get("image") {
        items.push(json!({ "attachment": { "type": "image", "payload": { "src": image } } }));
    }
    items.extend(message.extras.get("attachment").map(|attachment| json!({ "attachment": attachment })));
    items.extend(elements(message).map(|element| {
        let payload = json!({ "template_type": "generic", "elements": element });
        json!({ "attachment": { "type": "template", "payload": payload } })
    }));
    items
}

fn quick_reply(button: Button) -> Value {
    let reply = json!({ "content_type": "text", "title": button.title, "payload": button.payload });
    super::with_fields(reply, button.extras)
}

fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    text.trim().split("\n\n").filter(|paragraph| !paragraph.trim().is_empty())
}

/// Neither channel tells quick replies from buttons.
fn choices(message: &BotMessage) -> Vec<Button> {
    let quick_replies = message.extras.get("quick_replies").map(buttons_in).unwrap_or_default();
    [message.buttons.clone(), quick_replies].concat()
}

fn buttons_in(list: &Value) -> Vec<Button> {
    list.as_array().into_iter().flatten().filter_map(Value::as_object).cloned().map(super::button).collect()
}

fn elements(message: &BotMessage) -> impl Iterator<Item = &Value> {
    message.extras.get("elements").and_then(Value::as_array).into_iter().flatten()
}
