//! Sentence embeddings, computed in this process and off the async runtime.

mod bert;
mod cache;
mod files;
mod hub;
mod lanes;
mod model;
#[cfg(test)]
mod tests;
mod tokenizer;

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Error, Result};
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;

use bert::Bert;
pub use cache::VectorCache;
use hub::Hub;
use lanes::Lanes;
pub use model::Model;
use model::Source;

/// In each lane. More would outrun the store, and each holds a few megabytes while it works.
const MOST_THREADS: usize = 16;
/// Its vector changes whenever the model or the arithmetic does.
const PROBE: &str = "Où is my Café's card № 42?";

pub struct Embedder {
    lanes: Lanes,
    hub: Hub,
    cache: VectorCache,
}

/// Loads each model once, or fails to once, however often a project is reloaded.
#[derive(Clone, Default)]
pub struct SharedEmbedder(Arc<[OnceCell<Loaded>; 2]>);

type Loaded = Result<Arc<Embedder>, String>;

impl SharedEmbedder {
    pub async fn get(&self, model: Model, folder: Option<&Path>) -> Result<Arc<Embedder>> {
        let load = async || {
            Embedder::load(model.source(), folder).await.map(Arc::new).map_err(|error| format!("{error:#}"))
        };
        self.0[model as usize].get_or_init(load).await.clone().map_err(Error::msg)
    }
}

impl std::fmt::Debug for SharedEmbedder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SharedEmbedder").finish_non_exhaustive()
    }
}

impl Embedder {
    async fn load(model: &'static Source, folder: Option<&Path>) -> Result<Self> {
        let [config, tokenizer, weights] =
            model.files.each_ref().map(|file| files::obtain(model, file, folder));
        let (config, tokenizer, weights) = (config.await?, tokenizer.await?, weights.await?);
        spawn_blocking(move || Self::new(model, config, tokenizer, weights)).await?
    }

    fn new(model: &Source, config: File, mut tokenizer: File, weights: File) -> Result<Self> {
        let tokenizer = {
            let mut json = Vec::new();
            tokenizer.read_to_end(&mut json)?;
            (model.tokenizer)(&json, model.most_tokens)?
        };
        let bert = Bert::load(serde_json::from_reader(BufReader::new(config))?, weights, model.most_tokens)?;
        let work = move |texts: &[String]| {
            bert.encode(&texts.iter().map(|text| tokenizer.tokens(text)).collect::<Vec<_>>())
        };
        let hub = if model.has_hub { Hub::of(&work(&hub::texts())?) } else { Hub::default() };
        let cache = VectorCache::new(&format!("{:?}{hub:?}", work(&[PROBE.into()])?));
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Ok(Self { lanes: Lanes::new(Arc::new(work), cores.min(MOST_THREADS)), hub, cache })
    }

    /// The vector of a message that somebody is waiting on. It has length one.
    pub async fn embed(&self, text: &str) -> Result<Vec<f32>> {
        Ok(self.hub.remove_from(self.lanes.message(text).await?))
    }

    /// The same vectors as `embed` gives, for work that can stand aside for messages.
    pub async fn embed_all(&self, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        Ok(self.lanes.bulk(texts).await?.into_iter().map(|vector| self.hub.remove_from(vector)).collect())
    }

    /// Holds only vectors that this embedder would give.
    pub fn cache(&self) -> VectorCache {
        self.cache.clone()
    }
}
