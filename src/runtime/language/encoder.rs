//! An embedding model, in this process or hosted, and the vectors that are kept from it.

use std::sync::Arc;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use tokio::task::spawn_blocking;

use crate::clients::embedding::{Embedder, VectorCache};
use crate::clients::llm::LlmClient;
use crate::understanding::Vector;

/// Texts in one request. The client sends fewer to a server that refuses this many.
const BATCH: usize = 32;

pub enum Encoder {
    Local(Arc<Embedder>),
    Hosted(LlmClient),
}

impl Encoder {
    /// A user's message. `None` leaves it to be matched by its words.
    pub async fn message(&self, text: &str) -> Option<Vector> {
        let embedded = match self {
            Self::Hosted(client) if client.is_stalled() => return None,
            Self::Hosted(_) => self.embed(&[text.to_owned()]).await,
            Self::Local(embedder) => embedder.embed(text).await.map(|vector| vec![vector]),
        };
        embedded
            .inspect_err(|error| tracing::warn!("matching by words, since embedding failed: {error:#}"))
            .ok()?
            .pop()
    }

    async fn embed(&self, texts: &[String]) -> Result<Vec<Vector>> {
        match self {
            Self::Local(embedder) => embedder.embed_all(texts).await,
            Self::Hosted(client) => Ok(client.embed(texts).await?),
        }
    }

    /// A project's own texts, whose vectors are kept between starts.
    pub async fn texts(&self, texts: &[String], progress: &ProgressBar) -> Result<Vec<Vector>> {
        let cache = match self {
            Self::Local(embedder) => embedder.cache(),
            Self::Hosted(client) => VectorCache::new(&client.identity()),
        };
        let mut vectors: Vec<Vector> = Vec::new();
        for batch in texts.chunks(BATCH) {
            let (reader, texts) = (cache.clone(), batch.to_vec());
            let kept: Vec<_> =
                spawn_blocking(move || texts.iter().map(|text| reader.get(text)).collect()).await?;
            let missing = batch.iter().zip(&kept).filter(|(_, kept)| kept.is_none());
            let missing: Vec<_> = missing.map(|(text, _)| text.clone()).collect();
            let fresh = if missing.is_empty() { Vec::new() } else { self.embed(&missing).await? };
            let writer = cache.clone();
            let stored = spawn_blocking(move || {
                missing.iter().zip(&fresh).for_each(|(text, vector)| writer.put(text, vector));
                fresh
            });
            let mut fresh = stored.await?.into_iter();
            vectors.extend(kept.into_iter().filter_map(|kept| kept.or_else(|| fresh.next())));
            progress.inc(batch.len() as u64);
        }
        ensure!(vectors.iter().all(|vector| vector.len() == vectors[0].len()), "its vectors differ in size");
        Ok(vectors)
    }
}
