//! A conversation as the chat shows it, turn by turn.
//!
//! Like the messages route, this gives a caller only the assistant's side. The browser remembers
//! what its own user wrote.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::markdown;
use super::mask::Mask;
use crate::channels::http::extract::{Path, Query};
use crate::conversation::{Cause, Event, Millis};
use crate::project::BotMessage;
use crate::runtime::Cursor;
use crate::server::{ApiError, App, Caller};
use crate::store::LogEntry;
use crate::wire::rasa::rest_items;

/// The page's message ids are this long, and it knows its own by their first [`TAG`] characters.
/// Whoever had a whole id could test guesses at the message by sending them as retries.
const MESSAGE_ID: usize = 40;
const TAG: usize = 12;

#[derive(Deserialize)]
pub struct Since {
    /// Where the first turn that is wanted starts.
    #[serde(default)]
    pub from: Cursor,
}

#[derive(Serialize)]
pub struct Turn {
    pub start: Cursor,
    at: Millis,
    tag: Option<String>,
    /// Whether the message gave a sensitive value.
    sensitive: bool,
    /// The REST channel's items, with `html` in place of `text`.
    replies: Vec<Value>,
    /// How long it took, once it is over.
    millis: Option<Millis>,
}

pub async fn conversation(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<String>,
    Query(Since { from }): Query<Since>,
) -> Result<Json<Vec<Turn>>, ApiError> {
    caller.may_use(&id)?;
    let log = app.runtime.log_from(&id, from).await?;
    Ok(Json(by_turn(&log).filter_map(|entries| Turn::new(entries, &Mask::default())).collect()))
}

pub fn by_turn(log: &[LogEntry]) -> impl Iterator<Item = &[LogEntry]> {
    log.chunk_by(|_, next| !matches!(next.event, Event::TurnStarted { .. }))
}

impl Turn {
    /// `None` unless `entries` begin where a turn does.
    pub fn new(entries: &[LogEntry], mask: &Mask) -> Option<Self> {
        let LogEntry { seq, event: Event::TurnStarted { at, cause }, .. } = entries.first()? else {
            return None;
        };
        let id = if let Cause::Message(message) = cause { message.id.as_deref() } else { None };
        let tag = id.filter(|id| id.len() == MESSAGE_ID).and_then(|id| id.get(..TAG)).map(str::to_owned);
        let mut turn =
            Self { start: *seq, at: *at, tag, sensitive: false, replies: Vec::new(), millis: None };
        for entry in entries {
            match &entry.event {
                Event::UserUttered { sensitive, .. } => turn.sensitive |= !sensitive.is_empty(),
                Event::BotUttered(reply) => turn.replies.extend(items(&reply.message, mask)),
                Event::TurnEnded => turn.millis = Some(entry.at - at),
                _ => {}
            }
        }
        Some(turn)
    }
}

fn items(message: &BotMessage, mask: &Mask) -> impl Iterator<Item = Value> {
    // The channel would split the text at blank lines, which can be inside a list or a code block.
    let text = message.text.iter().filter(|text| !text.trim().is_empty()).map(|text| json!({"text": text}));
    let others = rest_items("", &BotMessage { text: None, ..message.clone() });
    text.chain(others).map(|mut item| {
        let mut buttons = item["buttons"].take();
        // A payload is left whole, so that its button still works.
        for button in buttons.as_array_mut().into_iter().flatten() {
            button["title"] = mask.text(button["title"].as_str().unwrap_or_default()).into();
        }
        json!({
            "html": item["text"].as_str().map(|text| markdown::html(&mask.text(text))),
            "buttons": buttons,
            "image": item["image"].as_str().map(|url| mask.text(url)),
            "data": item.get("custom").or(item.get("attachment")).map(|data| mask.json(data.clone())),
        })
    })
}
