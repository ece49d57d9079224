//! A turn's updates as one run's events, in the order that the protocol demands.

use serde_json::{Value, json};

use super::input::RunAgentInput;
use crate::channels::Outbound;
use crate::channels::http::ApiError;
use crate::project::Button;
use crate::runtime::{Cursor, Delta, StoredReply, TurnError, TurnUpdate};

const PROTOCOL_VERSION: &str = "1.0";

pub struct Run {
    input: RunAgentInput,
    /// The id and text of each message that this run has sent whole.
    said: Vec<(String, String)>,
    /// The same for one that has been started.
    open: Option<(String, String)>,
    cursor: Option<Cursor>,
    has_failed: bool,
    unsent: Vec<Value>,
}

impl Run {
    /// If the client `was_answered` before, that answer is taken away, since it will be given again.
    pub fn start(input: RunAgentInput, was_answered: bool) -> Self {
        let started = json!({
            "type": "RUN_STARTED",
            "threadId": input.thread_id,
            "runId": input.run_id,
            "protocolVersion": PROTOCOL_VERSION,
        });
        let mut run = Self {
            input,
            said: Vec::new(),
            open: None,
            cursor: None,
            has_failed: false,
            unsent: vec![started],
        };
        if was_answered {
            run.send_snapshot();
        }
        run
    }

    /// `None` is the end of the turn.
    pub fn events_for(&mut self, update: Option<Result<TurnUpdate, TurnError>>) -> Vec<Value> {
        match update {
            Some(Ok(TurnUpdate::Delta(Delta { dropped: true, .. }))) => self.drop_draft(),
            Some(Ok(TurnUpdate::Delta(Delta { id, text, .. }))) => self.write(&id, &text),
            Some(Ok(TurnUpdate::Reply(said))) => self.reply(&said),
            Some(Ok(TurnUpdate::Progress(text))) => {
                self.unsent
                    .push(json!({"type": "CUSTOM", "name": "baton.progress", "value": {"text": text}}));
            }
            Some(Ok(TurnUpdate::Committed { after, .. })) => self.cursor = Some(after.seq),
            Some(Ok(TurnUpdate::Opened(_) | TurnUpdate::Typing(_))) => {}
            Some(Err(error)) => self.fail(error.into()),
            None if self.has_failed => {}
            None => self.finish(),
        }
        std::mem::take(&mut self.unsent)
    }

    fn reply(&mut self, said: &StoredReply) {
        self.cursor = self.cursor.max(Some(said.cursor));
        for (index, part) in Outbound::parts(&said.reply.message).enumerate() {
            // The time tells it from a deleted conversation's, which the client may still hold.
            let id = format!("{}-{}-{index}", said.at, said.cursor);
            match part {
                Outbound::Text(text, buttons) => {
                    self.say(&id, &text);
                    if !buttons.is_empty() {
                        self.show(&id, "buttons", buttons.iter().map(Button::to_json).collect());
                    }
                }
                Outbound::Custom(custom) => self.show(&id, "custom", custom.clone()),
                Outbound::Image(image) => self.show(&id, "image", image.clone()),
                Outbound::Attachment(attachment) => self.show(&id, "attachment", attachment.clone()),
                Outbound::Card(card, ..) => self.show(&id, "card", card.clone()),
            }
        }
    }

    /// Finishes the draft, if there is one.
    fn say(&mut self, id: &str, text: &str) {
        let rest = text.strip_prefix(self.open.as_ref().map_or("", |(_, written)| written));
        if rest.is_none() {
            self.drop_draft();
        }
        self.write(id, rest.unwrap_or(text));
        let message = self.close();
        self.said.extend(message);
    }

    /// `id` is for a message that has yet to start.
    fn write(&mut self, id: &str, more: &str) {
        if more.is_empty() {
            return;
        }
        let (id, written) = self.open.get_or_insert_with(|| {
            self.unsent.push(json!({"type": "TEXT_MESSAGE_START", "messageId": id, "role": "assistant"}));
            (id.to_owned(), String::new())
        });
        written.push_str(more);
        self.unsent.push(json!({"type": "TEXT_MESSAGE_CONTENT", "messageId": id, "delta": more}));
    }

    fn close(&mut self) -> Option<(String, String)> {
        self.open
            .take()
            .inspect(|(id, _)| self.unsent.push(json!({"type": "TEXT_MESSAGE_END", "messageId": id})))
    }

    fn show(&mut self, id: &str, kind: &str, value: Value) {
        self.unsent.push(json!({
            "type": "ACTIVITY_SNAPSHOT",
            "messageId": format!("{id}-{kind}"),
            "activityType": format!("baton.{kind}"),
            "content": {kind: value},
        }));
    }

    fn drop_draft(&mut self) {
        if self.close().is_some() {
            self.send_snapshot();
        }
    }

    /// The protocol's one way to take a message back is to list all the others.
    fn send_snapshot(&mut self) {
        let earlier = self.input.messages.iter().filter_map(|it| serde_json::from_str(it.get()).ok());
        // A client keeps its own activities only if the list has none.
        let earlier = earlier.filter(|message: &Value| message["role"] != "activity");
        let own = self.said.iter().map(|(id, text)| json!({"id": id, "role": "assistant", "content": text}));
        self.unsent
            .push(json!({"type": "MESSAGES_SNAPSHOT", "messages": Value::from_iter(earlier.chain(own))}));
    }

    fn fail(&mut self, error: ApiError) {
        self.drop_draft();
        self.has_failed = true;
        let code = error.status().as_str().to_owned();
        self.unsent.push(json!({"type": "RUN_ERROR", "message": error.to_string(), "code": code}));
    }

    /// A question is no interrupt, since the next run would then have to answer it.
    fn finish(&mut self) {
        self.drop_draft();
        let mut finished = json!({
            "type": "RUN_FINISHED",
            "threadId": self.input.thread_id,
            "runId": self.input.run_id,
            "outcome": {"type": "success"},
        });
        if let Some(cursor) = self.cursor {
            finished["result"] = json!({"cursor": cursor});
        }
        self.unsent.push(finished);
    }
}
