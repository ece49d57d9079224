//! The Embeddings API.

use serde::Deserialize;
use serde_json::Value;

use super::error::AttemptError;
use super::habits::Habits;
use super::{Endpoint, transport};
use crate::conversation::FailureKind;

/// Servers differ in how many texts they take at once, so a batch that is refused is halved.
pub async fn embed(
    endpoint: &Endpoint,
    habits: &mut Habits,
    texts: &[String],
) -> Result<Vec<Vec<f32>>, AttemptError> {
    let mut vectors = Vec::with_capacity(texts.len());
    while let Some(batch) = texts[vectors.len()..].chunks(habits.most_texts.unwrap_or(usize::MAX)).next() {
        let mut body = Value::from(endpoint.body());
        body["input"] = batch.into();
        match transport::embeddings(endpoint, &body).await {
            Ok(reply) => vectors.extend(read(batch.len(), &reply)?),
            Err(error) if error.objection.is_some() && batch.len() > 1 => {
                habits.most_texts = Some(batch.len().div_ceil(2));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(vectors)
}

fn read(count: usize, body: &Value) -> Result<Vec<Vec<f32>>, AttemptError> {
    #[derive(Deserialize)]
    struct EmbeddingItem {
        #[serde(default)]
        index: usize,
        embedding: Vec<f32>,
    }
    let mut items = Vec::<EmbeddingItem>::deserialize(&body["data"]).unwrap_or_default();
    items.sort_by_key(|item| item.index);
    let scaled = items.iter().filter_map(|item| {
        let length = item.embedding.iter().map(|part| part * part).sum::<f32>().sqrt();
        length.is_normal().then(|| item.embedding.iter().map(|part| part / length).collect())
    });
    let vectors: Vec<_> = scaled.collect();
    let malformed = || {
        AttemptError::permanent(FailureKind::Malformed, "the reply does not hold one embedding for each text")
    };
    if vectors.len() == count { Ok(vectors) } else { Err(malformed()) }
}
