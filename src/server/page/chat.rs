//! A conversation as the chat shows it, turn by turn.

use axum::Json;
use serde::{Deserialize, Serialize, Serializer, ser};
use serde_json::Value;
use serde_json::value::RawValue;

use super::markdown;
use crate::channels::http::{ApiError, JsonBody, Path, Query};
use crate::channels::rest::Incoming;
use crate::channels::{Caller, Outbound};
use crate::conversation::{Cause, Event, Millis, Situation};
use crate::project::{BotMessage, Button, MASK};
use crate::runtime::{Cursor, Runtime};
use crate::store::{LogEntry, Masks};

/// The page's message ids are this long, and it knows its own by their first [`TAG_LENGTH`] characters.
/// Whoever had a whole id could test guesses at the message by sending them as retries.
pub const ID_LENGTH: usize = 40;
pub const TAG_LENGTH: usize = 12;

/// A first guess at how far back to read for each turn that is wanted.
const EVENTS_PER_TURN: Cursor = 16;

#[derive(Deserialize)]
pub struct TurnsQuery {
    /// Where the first turn that is wanted starts.
    #[serde(default)]
    pub from: Cursor,
}

#[derive(Deserialize)]
pub struct TailQuery {
    /// How many of the latest turns are wanted, in place of those from a cursor.
    last: Option<u32>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChatTurn {
    start: Cursor,
    /// Where it ends, so far.
    cursor: Cursor,
    at: Millis,
    tag: Option<String>,
    /// The user's message, or a mask if it is sensitive. `None` for an operator's, and until it is understood.
    #[serde(serialize_with = "without_tags")]
    said: Option<String>,
    /// Whether the message gave a sensitive value.
    sensitive: bool,
    replies: Vec<ChatReply>,
    /// How long it took, once it is over.
    millis: Option<Millis>,
    /// It ends a page, and more turns follow.
    more: bool,
    /// It is the latest, and the open question is for a sensitive value, which the browser must not keep.
    asks_secret: bool,
}

/// Writes `<` as JSON's escape, so that a user's text is no markup even to a reader that mistakes the type.
fn without_tags<S: Serializer>(text: &Option<String>, serializer: S) -> Result<S::Ok, S::Error> {
    let escaped =
        serde_json::to_string(text).and_then(|json| RawValue::from_string(json.replace('<', "\\u003c")));
    escaped.map_err(ser::Error::custom)?.serialize(serializer)
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChatReply {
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
    Query(TailQuery { last }): Query<TailQuery>,
) -> Result<Json<Vec<ChatTurn>>, ApiError> {
    caller.may_read(&runtime, &id).await?;
    let mut turns = match last {
        Some(count) => latest_turns(&runtime, &id, count).await?,
        None => turns_from(&runtime, &id, from).await?,
    };
    // Whoever opened a conversation under an id of their choice need not be the one who went on with it.
    if !caller.owns_the_id(&runtime, &id) {
        turns.iter_mut().for_each(|turn| turn.said = None);
    }
    Ok(Json(turns))
}

async fn turns_from(runtime: &Runtime, id: &str, from: Cursor) -> Result<Vec<ChatTurn>, ApiError> {
    let page = runtime.turns_from(id, from, Masks::Lifted).await?;
    let mut turns = Vec::from_iter(by_turn(&page.entries).filter_map(ChatTurn::new));
    if let Some(last) = turns.last_mut() {
        last.end_page(runtime, id, page.more).await?;
    }
    Ok(turns)
}

/// Reads further and further back until it has that many. Heavy ones still come a page at a time.
async fn latest_turns(runtime: &Runtime, id: &str, count: u32) -> Result<Vec<ChatTurn>, ApiError> {
    let (_, head) = runtime.conversation(id).await?;
    let mut reach = Cursor::from(count.max(1)) * EVENTS_PER_TURN;
    loop {
        let mut turns = turns_from(runtime, id, head - reach).await?;
        let surplus = turns.len().checked_sub(count as usize);
        if surplus.is_some() || reach >= head || turns.last().is_some_and(|last| last.more) {
            return Ok(turns.split_off(surplus.unwrap_or(0)));
        }
        reach *= 4;
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct IssuedConversation {
    id: String,
    key: String,
}

/// Stores nothing until the first message.
pub async fn issue(runtime: Runtime, _: Caller) -> Json<IssuedConversation> {
    let (id, key) = runtime.keys().issue();
    Json(IssuedConversation { id, key })
}

/// Takes what the webhook does, and gives the replies as they were said. The history may have them masked.
pub async fn send(
    runtime: Runtime,
    caller: Caller,
    JsonBody(body): JsonBody<Incoming>,
) -> Result<Json<Vec<ChatReply>>, ApiError> {
    let turn = body.inbound(&runtime, caller)?.send(&runtime).await?;
    Ok(Json(turn.replies.iter().flat_map(|said| ChatReply::all(&said.reply.message)).collect()))
}

pub fn by_turn(log: &[LogEntry]) -> impl Iterator<Item = &[LogEntry]> {
    log.chunk_by(|_, next| !matches!(next.event, Event::TurnStarted { .. }))
}

impl ChatTurn {
    /// `None` unless `entries` begin where a turn does.
    pub fn new(entries: &[LogEntry]) -> Option<Self> {
        let LogEntry { seq, event: Event::TurnStarted { at, cause, .. }, .. } = entries.first()? else {
            return None;
        };
        let id = if let Cause::Message(message) = cause { message.id.as_deref() } else { None };
        let tag = id.filter(|id| id.len() == ID_LENGTH).and_then(|id| id.get(..TAG_LENGTH));
        let mut turn = Self { start: *seq, at: *at, tag: tag.map(str::to_owned), ..Self::default() };
        for entry in entries {
            turn.cursor = entry.seq;
            match &entry.event {
                Event::UserUttered { message, sensitive, .. } => {
                    turn.sensitive |= !sensitive.is_empty();
                    let text = if turn.sensitive { MASK } else { &message.text };
                    turn.said = (!message.from_operator).then(|| text.to_owned());
                }
                Event::BotUttered(reply) => turn.replies.extend(ChatReply::all(&reply.message)),
                Event::TurnEnded => turn.millis = Some(entry.at - at),
                _ => {}
            }
        }
        Some(turn)
    }

    /// Adds what only the last turn of a page says.
    pub async fn end_page(&mut self, runtime: &Runtime, id: &str, more: bool) -> Result<(), ApiError> {
        self.more = more;
        if !more && runtime.project().has_sensitive_slots() {
            let (conversation, _) = runtime.conversation(id).await?;
            let project = runtime.project_of(&conversation).await?;
            let question = Situation::new(&project, &conversation).open_question();
            self.asks_secret = question.is_some_and(|question| question.slot.sensitive);
        }
        Ok(())
    }
}

impl ChatReply {
    fn all(message: &BotMessage) -> impl Iterator<Item = Self> {
        Outbound::parts(message).flat_map(replies)
    }
}

/// Text is not split at blank lines, which can be inside a list or a code block.
fn replies(part: Outbound<'_>) -> Vec<ChatReply> {
    let reply = |text: &str, mut buttons: Vec<Button>| {
        // Pressing it would send the mask for a value.
        buttons.retain(|button| !button.payload.as_ref().unwrap_or(&button.title).contains(MASK));
        let html = (!text.is_empty()).then(|| markdown::html(text));
        ChatReply { html, buttons: (!buttons.is_empty()).then_some(buttons), ..ChatReply::default() }
    };
    match part {
        Outbound::Text(text, buttons) if text.trim().is_empty() => vec![reply("", buttons)],
        Outbound::Text(text, buttons) if !buttons.is_empty() => {
            vec![reply(&text, Vec::new()), reply("", buttons)]
        }
        Outbound::Text(text, buttons) | Outbound::Card(_, text, buttons) => vec![reply(&text, buttons)],
        Outbound::Image(url) => {
            vec![ChatReply { image: url.as_str().map(str::to_owned), ..ChatReply::default() }]
        }
        Outbound::Custom(data) | Outbound::Attachment(data) => {
            vec![ChatReply { data: Some(data.clone()), ..ChatReply::default() }]
        }
    }
}
