//! AG-UI 1.0. A thread is a conversation, and a run is the turn for its latest user message.

mod input;
mod run;

use axum::response::sse::Event;
use axum::response::{IntoResponse, Response};
use futures::{StreamExt, stream};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Caller;
use super::http::{ApiError, ErrorBody, HttpState, JsonBody, KEY, event_stream};
use crate::runtime::{Runtime, TurnUpdate};
use input::RunAgentInput;
use run::Run;

pub fn routes() -> OpenApiRouter<HttpState> {
    OpenApiRouter::new().routes(routes!(run_agent))
}

/// Take a thread's latest user message, and stream the replies as AG-UI events.
#[utoipa::path(
    post, path = "/ag-ui", tag = "Channels", security((), ("user_jwt" = [])), request_body = RunAgentInput,
    responses(
        (status = 200, content((String = "text/event-stream")),
         description = "AG-UI 1.0 events, from `RUN_STARTED` to `RUN_FINISHED` or `RUN_ERROR`.",
         headers(("Baton-Key" = String, description = "Only for a conversation's first message. It reads the messages route."))),
        (status = 409, body = ErrorBody, description = "The message's id was used for another text."),
        (status = 503, body = ErrorBody, description = "Try again with the same messages."),
        ApiError,
    ),
)]
async fn run_agent(
    runtime: Runtime,
    caller: Caller,
    JsonBody(mut input): JsonBody<RunAgentInput>,
) -> Result<Response, ApiError> {
    let gets_key = caller.gets_a_key();
    let (inbound, was_answered) = input.take_message(&runtime, caller)?;
    let mut updates = inbound.stream(&runtime).fuse().boxed();
    // Until something has been written, a failure can still have its own status.
    let first = updates.next().await.transpose()?;
    let key = match first {
        Some(TurnUpdate::Opened(incarnation)) if gets_key => {
            Some([(KEY, runtime.keys().of_opener(&input.thread_id, incarnation))])
        }
        _ => None,
    };
    let mut run = Run::start(input, was_answered);
    let updates = stream::iter(first).map(Ok).chain(updates).map(Some).chain(stream::iter([None]));
    let events = updates.flat_map(move |update| stream::iter(run.events_for(update)));
    Ok((key, event_stream(events.map(|event| Event::default().data(event.to_string())))).into_response())
}
