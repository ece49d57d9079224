//! A conversation as the chat shows it, turn by turn.
//!
//! Like the messages route, this gives a caller only the assistant's side. The browser remembers
//! what its own user wrote.

use axum::Json;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::markdown;
use super::mask::Mask;
use crate::channels::http::{ApiError, Path, Query};
use crate::channels::{Caller, Outbound};
use crate::conversation::{Cause, Event, Millis};
use crate::project::Button;
use crate::runtime::{Cursor, Runtime};
use crate::store::LogEntry;

/// The page's message ids are this long, and it knows its own by their first [`TAG_LENGTH`] characters.
/// Whoever had a whole id could test guesses at the message by sending them as retries.
pub const ID_LENGTH: usize = 40;
pub const TAG_LENGTH: usize = 12;

#[derive(Deserialize)]
pub struct TurnsQuery {
    /// Where the first turn that is wanted starts.
    #[serde(default)]
    pub from: Cursor,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChatTurn {
    start: Cursor,
    /// Where it ends, so far.
    cursor: Cursor,
    at: Millis,
    tag: Option<String>,
    /// Whether the message gave a sensitive value.
    sensitive: bool,
    replies: Vec<ChatReply>,
    /// How long it took, once it is over.
    millis: Option<Millis>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ChatReply {
    html: Option<String>,
    #[cfg_attr(test, ts(type = "Array<{ title: string, payload?: string, url?: unknown }> | null"))]
    buttons: Option<Vec<Button>>,
    image: Option<String>,
    data: Option<Value>,
}

pub async fn conversation(
    runtime: Runtime,
    caller: Caller,
    Path(id): Path<String>,
    Query(TurnsQuery { from }): Query<TurnsQuery>,
) -> Result<Json<Vec<ChatTurn>>, ApiError> {
    caller.may_use(&id)?;
    let log = runtime.log_from(&id, from).await?;
    Ok(Json(by_turn(&log).filter_map(|entries| ChatTurn::new(entries, &Mask::default())).collect()))
}

pub fn by_turn(log: &[LogEntry]) -> impl Iterator<Item = &[LogEntry]> {
    log.chunk_by(|_, next| !matches!(next.event, Event::TurnStarted { .. }))
}

impl ChatTurn {
    /// `None` unless `entries` begin where a turn does.
    pub fn new(entries: &[LogEntry], mask: &Mask) -> Option<Self> {
        let LogEntry { seq, event: Event::TurnStarted { at, cause, .. }, .. } = entries.first()? else {
            return None;
        };
        let id = if let Cause::Message(message) = cause { message.id.as_deref() } else { None };
        let tag = id.filter(|id| id.len() == ID_LENGTH).and_then(|id| id.get(..TAG_LENGTH));
        let mut turn = Self { start: *seq, at: *at, tag: tag.map(str::to_owned), ..Self::default() };
        for entry in entries {
            turn.cursor = entry.seq;
            match &entry.event {
                Event::UserUttered { sensitive, .. } => turn.sensitive |= !sensitive.is_empty(),
                Event::BotUttered(reply) => {
                    turn.replies.extend(Outbound::parts(&reply.message).flat_map(|part| replies(part, mask)))
                }
                Event::TurnEnded => turn.millis = Some(entry.at - at),
                _ => {}
            }
        }
        Some(turn)
    }
}

/// Text is not split at blank lines, which can be inside a list or a code block.
fn replies(part: Outbound<'_>, mask: &Mask) -> Vec<ChatReply> {
    let reply = |text: &str, mut buttons: Vec<Button>| {
        // A payload is left whole, so that its button still works.
        buttons.iter_mut().for_each(|button| button.title = mask.text(&button.title));
        let html = (!text.is_empty()).then(|| markdown::html(&mask.text(text)));
        ChatReply { html, buttons: (!buttons.is_empty()).then_some(buttons), ..ChatReply::default() }
    };
    match part {
        Outbound::Text(text, buttons) if text.trim().is_empty() => vec![reply("", buttons)],
        Outbound::Text(text, buttons) if !buttons.is_empty() => {
            vec![reply(&text, Vec::new()), reply("", buttons)]
        }
        Outbound::Text(text, buttons) | Outbound::Card(_, text, buttons) => vec![reply(&text, buttons)],
        Outbound::Image(url) => {
            vec![ChatReply { image: url.as_str().map(|url| mask.text(url)), ..ChatReply::default() }]
        }
        Outbound::Custom(data) | Outbound::Attachment(data) => {
            vec![ChatReply { data: Some(mask.json(data.clone())), ..ChatReply::default() }]
        }
    }
}
