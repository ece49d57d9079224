//! A reply in the shapes that Rasa's Socket.IO clients draw.

use serde_json::{Value, json};

use crate::channels::Outbound;
use crate::channels::outbound::paragraphs;
use crate::project::{BotMessage, Button};
use crate::wire::rasa;

/// One for each `bot_uttered` event.
pub fn payloads(message: &BotMessage) -> Vec<Value> {
    let typed = |kind: &str, payload: Value| json!({ "attachment": { "type": kind, "payload": payload } });
    let payloads = Outbound::parts(message).flat_map(|part| match part {
        Outbound::Text(text, buttons) => text_payloads(&text, buttons),
        Outbound::Custom(Value::Object(custom)) if custom.keys().eq(["data"]) => vec![custom["data"].clone()],
        Outbound::Custom(custom) => vec![custom.clone()],
        Outbound::Image(image) => vec![typed("image", json!({ "src": image }))],
        Outbound::Attachment(attachment) => vec![json!({ "attachment": attachment })],
        Outbound::Card(card, ..) => {
            vec![typed("template", json!({ "template_type": "generic", "elements": card }))]
        }
    });
    payloads.collect()
}

fn text_payloads(text: &str, buttons: Vec<Button>) -> Vec<Value> {
    let quick_reply = |button: Button| {
        let payload = button.to_json()["payload"].take();
        let Button { title, extras, .. } = button;
        rasa::with_fields(json!({ "content_type": "text", "title": title, "payload": payload }), extras)
    };
    let mut payloads: Vec<_> = paragraphs(text).map(|paragraph| json!({ "text": paragraph })).collect();
    if !buttons.is_empty() {
        let mut last = payloads.pop().unwrap_or_else(|| json!({ "text": "" }));
        last["quick_replies"] = buttons.into_iter().map(quick_reply).collect();
        payloads.push(last);
    }
    payloads
}
