//! The mock's two ways in: streamable HTTP, and lines over a socket that a shell relays as stdio.

use std::convert::Infallible;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;

use super::{McpServer, NEW, Received};
use crate::support::action_server::as_python_writes;

const SESSION: &str = "mcp-session-id";

pub async fn listen(revision: &'static str) -> McpServer {
    let http = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let stdio = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let server = McpServer {
        url: format!("http://{}/mcp", http.local_addr().unwrap()),
        stdio_port: stdio.local_addr().unwrap().port(),
        revision,
        state: Default::default(),
    };
    let app = Router::new().route("/mcp", post(on_post).delete(on_delete)).with_state(server.clone());
    tokio::spawn(async move { axum::serve(http, app).await });
    let relayed = server.clone();
    tokio::spawn(async move {
        while let Ok((socket, _)) = stdio.accept().await {
            tokio::spawn(on_lines(relayed.clone(), socket));
        }
    });
    server
}

async fn on_post(
    State(server): State<McpServer>,
    headers: HeaderMap,
    Json(message): Json<Value>,
) -> Response {
    let header = |name| headers.get(name).map(|value| value.to_str().unwrap().to_owned());
    let opens_session = server.revision != NEW && message["method"] == "initialize";
    {
        let mut state = server.state();
        state.received.push(Received { message: message.clone(), headers: headers.clone() });
        if state.down {
            return StatusCode::SERVICE_UNAVAILABLE.into_response();
        }
        if state.authorization.is_some() && state.authorization != header("authorization") {
            return StatusCode::UNAUTHORIZED.into_response();
        }
        if message["method"] == "tools/call"
            && let Some((status, body)) = state.plain_answers.pop_front()
        {
            let body = body.replace("$ID", &message["id"].to_string());
            return (StatusCode::from_u16(status).unwrap(), [("content-type", "application/json")], body)
                .into_response();
        }
        match header(SESSION) {
            Some(session) if !state.sessions.contains(&session) => {
                return StatusCode::NOT_FOUND.into_response();
            }
            None if server.revision != NEW && !opens_session => {
                let error = json!({"code": -32600, "message": "no session"});
                let refusal = json!({"jsonrpc": "2.0", "id": null, "error": error});
                return (StatusCode::BAD_REQUEST, Json(refusal)).into_response();
            }
            _ => {}
        }
    }
    let session = if opens_session { server.open_session() } else { header(SESSION).unwrap_or_default() };
    let is_request = message.get("method").is_some() && message.get("id").is_some();
    let (outbox, sent) = mpsc::unbounded_channel();
    tokio::spawn(server.handle(message, session.clone(), outbox));
    if !is_request {
        return StatusCode::ACCEPTED.into_response();
    }
    let events = Sse::new(futures::stream::unfold(sent, async |mut sent| {
        let event = Event::default().data(as_python_writes(&sent.recv().await??));
        Some((Ok::<_, Infallible>(event), sent))
    }));
    if opens_session { ([(SESSION, session)], events).into_response() } else { events.into_response() }
}

async fn on_delete(State(server): State<McpServer>, headers: HeaderMap) {
    server.state().sessions.retain(|session| headers[SESSION] != *session);
}

async fn on_lines(server: McpServer, socket: TcpStream) {
    let session = server.open_session();
    let (reader, mut writer) = socket.into_split();
    let mut lines = BufReader::new(reader).lines();
    let (outbox, mut sent) = mpsc::unbounded_channel();
    let read = async {
        while let Ok(Some(line)) = lines.next_line().await {
            let message: Value = serde_json::from_str(&line).unwrap();
            server.state().received.push(Received { message: message.clone(), headers: HeaderMap::new() });
            tokio::spawn(server.clone().handle(message, session.clone(), outbox.clone()));
        }
    };
    let write = async {
        while let Some(Some(message)) = sent.recv().await {
            let _ = writer.write_all((as_python_writes(&message) + "\n").as_bytes()).await;
        }
    };
    tokio::select! {
        () = read => {}
        () = write => {}
    }
    server.state().sessions.retain(|open| *open != session);
}
