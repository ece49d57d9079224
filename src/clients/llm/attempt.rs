//! One attempt to have one model reply, in whichever way it turns out to need.

use std::time::Duration;

use futures::TryStreamExt;
use serde_json::Value;
use tokio::time::{Instant, timeout};

use super::error::{self, AttemptError};
use super::habits::Manner;
use super::reply::{self, Assembly};
use super::transport::{self, Streamed};
use super::words::Words;
use super::{completions, responses};
use crate::conversation::{FailureKind, ModelReply};
use crate::net::{CallError, Pen};
use crate::project::ModelApi;

pub async fn chat(
    manner: &mut Manner<'_>,
    allowed: Duration,
    pen: Option<&Pen>,
) -> Result<ModelReply, AttemptError> {
    let started = Instant::now();
    loop {
        let mut words = Words::new(pen, manner.request, manner.habits.starts_in_reasoning);
        let reply = timeout(allowed.saturating_sub(started.elapsed()), ask(manner, &mut words)).await;
        words.settle(reply.as_ref().ok().and_then(|reply| Some(&reply.as_ref().ok()?.message)));
        match reply.map_err(|_| CallError::TimedOut(allowed))? {
            Err(error) if manner.adapt(&error) => {}
            reply => return reply,
        }
    }
}

async fn ask(manner: &mut Manner<'_>, words: &mut Words<'_>) -> Result<ModelReply, AttemptError> {
    let (endpoint, api) = (manner.endpoint, manner.api());
    let (request, assembly): (_, Box<dyn Assembly>) = match api {
        ModelApi::ChatCompletions => (completions::request(manner), Box::<completions::Chunks>::default()),
        ModelApi::Responses => (responses::request(manner), Box::<responses::Events>::default()),
    };
    let body = if manner.streams {
        assemble(transport::streamed(endpoint, api, &request).await?, assembly, words).await?
    } else {
        transport::whole(endpoint, api, &request).await?
    };
    let raw = match api {
        ModelApi::ChatCompletions => completions::read(endpoint, &body),
        ModelApi::Responses => responses::read(endpoint, &body),
    };
    let tokens = |keys: [&str; 2]| keys.iter().find_map(|key| body["usage"][key].as_u64()?.try_into().ok());
    Ok(ModelReply {
        message: reply::message(raw?, manner)?,
        model: body["model"].as_str().unwrap_or(&endpoint.model).to_owned(),
        prompt_tokens: tokens(["prompt_tokens", "input_tokens"]).unwrap_or(0),
        completion_tokens: tokens(["completion_tokens", "output_tokens"]).unwrap_or(0),
    })
}

async fn assemble(
    mut items: impl TryStreamExt<Ok = Streamed, Error = AttemptError> + Unpin,
    mut assembly: Box<dyn Assembly>,
    words: &mut Words<'_>,
) -> Result<Value, AttemptError> {
    let is_done = loop {
        match items.try_next().await? {
            Some(Streamed::Event(event)) => {
                error::check_event(&event)?;
                if let Some(body) = assembly.take(event, words) {
                    return Ok(body);
                }
            }
            Some(Streamed::Whole(body)) => return Ok(body),
            // The next attempt asks for the reply whole, which may also be within the limit of size.
            Some(Streamed::Broken(failure)) => {
                return Err(AttemptError::transient(failure.kind, failure.detail));
            }
            Some(Streamed::Done) => break true,
            None => break false,
        }
    };
    assembly
        .end(is_done)
        .ok_or_else(|| AttemptError::transient(FailureKind::Failed, "the stream ended early"))
}
