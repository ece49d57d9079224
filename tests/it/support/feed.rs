//! A client of a conversation's live stream.

use futures::StreamExt;
use futures::stream::BoxStream;
use serde_json::Value;
use sse_stream::{Sse, SseStream};

pub struct Feed {
    events: BoxStream<'static, Result<Sse, sse_stream::Error>>,
    pub last_id: Option<String>,
}

impl Feed {
    pub async fn open(request: reqwest::RequestBuilder) -> Self {
        let response = request.header("accept", "text/event-stream").send().await.unwrap();
        assert_eq!(response.status(), 200);
        Self { events: SseStream::from_bytes_stream(response.bytes_stream()).boxed(), last_id: None }
    }

    /// The next event's name and data, or `None` once the server has ended the stream.
    pub async fn next(&mut self) -> Option<(String, Value)> {
        loop {
            let event = self.events.next().await?.unwrap();
            self.last_id = event.id.or(self.last_id.take());
            if let (Some(name), Some(data)) = (event.event, event.data) {
                return Some((name, serde_json::from_str(&data).unwrap()));
            }
        }
    }

    /// The data of the next event with that name.
    pub async fn next_of(&mut self, wanted: &str) -> Value {
        loop {
            let (name, data) = self.next().await.expect("the stream ended");
            if name == wanted {
                return data;
            }
        }
    }

    pub async fn next_text(&mut self) -> Value {
        self.next_of("message").await["text"].take()
    }
}
