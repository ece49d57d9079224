//! The dealer's back end: an A2A agent whose tasks are kept on disk, one file each.

mod request;
mod sale;
mod shortlist;
mod stock;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::routing::post;
use axum::{Json, Router};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use crate::wire::a2a::{
    Artifact, Call, Event, Message, Part, Responder, Role, RpcError, Status, Task, TaskState, VERSION_HEADER,
    read_request,
};
use sale::{DealerReply, Sale};

pub fn routes(directory: &Path) -> io::Result<Router> {
    std::fs::create_dir_all(directory)?;
    let dealer = Dealer { directory: directory.to_owned() };
    Ok(Router::new().route("/", post(serve)).with_state(Arc::new(Mutex::new(dealer))))
}

async fn serve(State(dealer): State<Arc<Mutex<Dealer>>>, headers: HeaderMap, body: Bytes) -> Json<Value> {
    let (responder, call) =
        read_request(&body, headers.get(VERSION_HEADER).and_then(|value| value.to_str().ok()));
    let fallback = responder.error(&RpcError::new(RpcError::INTERNAL, "the dealer failed"));
    let answer = tokio::task::spawn_blocking(move || {
        let dealer = dealer.lock();
        call.and_then(|call| dealer.answer(call, &responder)).unwrap_or_else(|error| responder.error(&error))
    });
    Json(answer.await.unwrap_or(fallback))
}

struct Dealer {
    directory: PathBuf,
}

#[derive(Default, Serialize, Deserialize)]
struct Record {
    id: String,
    context: String,
    sale: Sale,
    /// The id and text of each message taken so far. One that comes again changes nothing.
    messages: Vec<(String, String)>,
    /// Each is an artifact of its own, so that a caller who asks a question again leaves it out.
    #[serde(default)]
    prefaces: Vec<String>,
    reply: DealerReply,
    cancelled: bool,
}

impl Dealer {
    fn answer(&self, call: Call, responder: &Responder) -> Result<Value, RpcError> {
        match call {
            Call::Send(submission) => {
                Ok(responder.event(&Event::Task(self.receive(submission.message)?.task())))
            }
            Call::Get(task) => Ok(responder.task(&self.load(&task.id)?.task())),
            Call::Cancel(task) => Ok(responder.task(&self.cancel(&task.id)?.task())),
            _ => {
                Err(RpcError::new(RpcError::UNSUPPORTED_OPERATION, "The dealer only sends, gets and cancels"))
            }
        }
    }

    fn receive(&self, message: Message) -> Result<Record, RpcError> {
        let mut record = match &message.task_id {
            Some(id) => self.load(id)?,
            None => Record::new(message.context_id.clone()),
        };
        if record.messages.iter().any(|(id, _)| *id == message.id) {
            return Ok(record);
        }
        if record.state().is_terminal() {
            return Err(RpcError::new(RpcError::UNSUPPORTED_OPERATION, "The task has ended"));
        }
        record.reply = record.sale.reply_to(&message.text(), &message.data().unwrap_or_default());
        record.prefaces.extend(Some(record.reply.preface.clone()).filter(|text| !text.is_empty()));
        record.messages.push((message.id.clone(), message.text()));
        self.save(record)
    }

    fn cancel(&self, id: &str) -> Result<Record, RpcError> {
        let record = self.load(id)?;
        if record.state() == TaskState::Completed {
            return Err(RpcError::new(RpcError::NOT_CANCELABLE, "The task has ended"));
        }
        self.save(Record { cancelled: true, ..record })
    }

    fn load(&self, id: &str) -> Result<Record, RpcError> {
        // Parsed first, so that an id cannot name some other file.
        let name = Uuid::parse_str(id).map_err(|_| RpcError::task_not_found(id))?;
        let file = self.directory.join(format!("{name}.json"));
        let bytes = std::fs::read(file).map_err(|_| RpcError::task_not_found(id))?;
        serde_json::from_slice(&bytes).map_err(|error| RpcError::new(RpcError::INTERNAL, error.to_string()))
    }

    fn save(&self, record: Record) -> Result<Record, RpcError> {
        let write = || -> io::Result<()> {
            let mut file = tempfile::NamedTempFile::new_in(&self.directory)?;
            file.write_all(&serde_json::to_vec(&record)?)?;
            file.as_file().sync_data()?;
            file.persist(self.directory.join(format!("{}.json", record.id)))?;
            Ok(())
        };
        write().map_err(|error| RpcError::new(RpcError::INTERNAL, error.to_string()))?;
        Ok(record)
    }
}

impl Record {
    fn new(context: Option<String>) -> Self {
        let new_id = || Uuid::new_v4().to_string();
        Self { id: new_id(), context: context.unwrap_or_else(new_id), ..Self::default() }
    }

    fn state(&self) -> TaskState {
        match (self.cancelled, self.reply.is_final) {
            (true, _) => TaskState::Canceled,
            (false, true) => TaskState::Completed,
            (false, false) => TaskState::InputRequired,
        }
    }

    fn task(&self) -> Task {
        let parts = vec![Part::Text(self.reply.text.clone()), Part::Data(self.reply.data.clone())];
        let received =
            |(id, text): &(String, String)| Message::new(id, Role::User, vec![Part::Text(text.clone())]);
        let preface = |(at, text): (usize, &String)| Artifact {
            id: format!("preface-{at}"),
            name: None,
            parts: vec![Part::Text(text.clone())],
        };
        let mut task = Task {
            id: self.id.clone(),
            context_id: Some(self.context.clone()),
            status: Status { state: self.state(), ..Status::default() },
            artifacts: self.prefaces.iter().enumerate().map(preface).collect(),
            // From this, a caller that has crashed can tell whether its last message arrived.
            history: self.messages.iter().map(received).collect(),
        };
        if task.status.state == TaskState::Completed {
            task.artifacts.push(Artifact { id: "result".into(), name: None, parts });
        } else if task.status.state == TaskState::InputRequired {
            let id = format!("{}-{}", self.id, self.messages.len());
            task.status.message = Some(Message::new(id, Role::Agent, parts));
        }
        task
    }
}
