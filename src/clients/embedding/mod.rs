//! Sentence embeddings from all-MiniLM-L6-v2, computed in this process and off the async runtime.

mod cache;
mod files;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Error, Result};
use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::bert::BertModel;
use tokenizers::{Tokenizer, TruncationParams};
use tokio::sync::{OnceCell, Semaphore};
use tokio::task::spawn_blocking;

pub use cache::VectorCache;
pub use files::MODEL;

/// The model was trained on no more.
const MOST_TOKENS: usize = 256;

pub struct Embedder {
    tokenizer: Tokenizer,
    bert: BertModel,
    /// One computation a core, so that a burst of messages queues without taking every blocking thread.
    cores: Semaphore,
}

/// Loads the model once, or fails to once, however often a project is reloaded.
#[derive(Clone, Default)]
pub struct SharedEmbedder(Arc<OnceCell<Result<Arc<Embedder>, String>>>);

impl SharedEmbedder {
    pub async fn get(&self, folder: Option<&Path>) -> Result<Arc<Embedder>> {
        let load = async || Embedder::load(folder).await.map(Arc::new).map_err(|error| format!("{error:#}"));
        self.0.get_or_init(load).await.clone().map_err(Error::msg)
    }
}

impl std::fmt::Debug for SharedEmbedder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SharedEmbedder").finish_non_exhaustive()
    }
}

impl Embedder {
    async fn load(folder: Option<&Path>) -> Result<Self> {
        let config = files::CONFIG.obtain(folder).await?;
        let tokenizer = files::TOKENIZER.obtain(folder).await?;
        let weights = files::WEIGHTS.obtain(folder).await?;
        spawn_blocking(move || Self::new(&config, &tokenizer, weights)).await?
    }

    fn new(config: &[u8], tokenizer: &[u8], weights: Vec<u8>) -> Result<Self> {
        let mut tokenizer = Tokenizer::from_bytes(tokenizer).map_err(Error::from_boxed)?;
        let truncation = TruncationParams { max_length: MOST_TOKENS, ..TruncationParams::default() };
        tokenizer.with_padding(None).with_truncation(Some(truncation)).map_err(Error::from_boxed)?;
        let weights = VarBuilder::from_buffered_safetensors(weights, DType::F32, &Device::Cpu)?;
        let bert = BertModel::load(weights, &serde_json::from_slice(config)?)?;
        let cores = Semaphore::new(std::thread::available_parallelism().map_or(1, usize::from));
        Ok(Self { tokenizer, bert, cores })
    }

    /// One vector of length one for each text.
    pub async fn embed(self: &Arc<Self>, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        let _core = self.cores.acquire().await?;
        let (embedder, texts) = (self.clone(), texts.to_vec());
        // From outside candle's pool, each multiplication would be handed over and waited for.
        let embed = move || texts.iter().map(|text| embedder.embed_one(text)).collect();
        spawn_blocking(|| candle_core::utils::with_threadpool(embed)).await?
    }

    fn embed_one(&self, text: &str) -> Result<Vec<f32>> {
        let encoding = self.tokenizer.encode_fast(text, true).map_err(Error::from_boxed)?;
        let tokens = Tensor::new(encoding.get_ids(), &Device::Cpu)?.unsqueeze(0)?;
        let mean = self.bert.forward(&tokens, &tokens.zeros_like()?, None)?.squeeze(0)?.mean(0)?;
        Ok(mean.broadcast_div(&mean.sqr()?.sum_all()?.sqrt()?)?.to_vec1()?)
    }
}
