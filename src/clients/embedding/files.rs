//! The model's files: where they are kept, how they are fetched, and how they are checked.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use tokio::task::spawn_blocking;

use super::cache::{cache_dir, write_atomically};
use crate::project::sha256;

pub const MODEL: &str = "all-MiniLM-L6-v2";
const HUB: &str = "https://huggingface.co";
const REVISION: &str = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41";
/// Short, since start-up waits for it and word matching can take over.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);
const SILENCE_TIMEOUT: Duration = Duration::from_secs(10);

pub struct ModelFile {
    name: &'static str,
    bytes: usize,
    sha256: &'static str,
}

pub const CONFIG: ModelFile = ModelFile {
    name: "config.json",
    bytes: 612,
    sha256: "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
};
pub const TOKENIZER: ModelFile = ModelFile {
    name: "tokenizer.json",
    bytes: 466_247,
    sha256: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
};
pub const WEIGHTS: ModelFile = ModelFile {
    name: "model.safetensors",
    bytes: 90_868_376,
    sha256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
};

impl ModelFile {
    /// Reads it from `folder`, or else from the user's cache, fetching it the first time.
    pub async fn obtain(&'static self, folder: Option<&Path>) -> Result<Vec<u8>> {
        match folder {
            Some(folder) => self.read(folder).await,
            None => self.cached_or_fetched().await,
        }
    }

    async fn read(&'static self, folder: &Path) -> Result<Vec<u8>> {
        let path = folder.join(self.name);
        let checked = async { self.checked(tokio::fs::read(&path).await?).await };
        checked.await.with_context(|| format!("cannot use {}", path.display()))
    }

    async fn cached_or_fetched(&'static self) -> Result<Vec<u8>> {
        let folder = cache_dir().context("there is no cache directory to keep the model in")?.join(MODEL);
        if let Ok(bytes) = self.read(&folder).await {
            return Ok(bytes);
        }
        let hub = std::env::var("HF_ENDPOINT").ok().filter(|hub| !hub.is_empty());
        let hub = hub.as_deref().unwrap_or(HUB).trim_end_matches('/');
        let bytes = self.fetch(hub).await.with_context(|| format!("cannot fetch {}", self.name))?;
        let kept = spawn_blocking(move || {
            if let Err(error) = write_atomically(&folder, self.name, &bytes) {
                tracing::warn!("cannot keep {} in {}: {error}", self.name, folder.display());
            }
            bytes
        });
        Ok(kept.await?)
    }

    async fn fetch(&'static self, hub: &str) -> Result<Vec<u8>> {
        // Not the shared client, which would not follow the hub's redirect to its CDN.
        let client = reqwest::Client::builder()
            .connect_timeout(CONNECT_TIMEOUT)
            .read_timeout(SILENCE_TIMEOUT)
            .build()?;
        let url = format!("{hub}/sentence-transformers/{MODEL}/resolve/{REVISION}/{}", self.name);
        let mut response = client.get(url).send().await?.error_for_status()?;

        let style = ProgressStyle::with_template("Fetching {msg} {wide_bar} {bytes}/{total_bytes}")?;
        let bar = ProgressBar::new(self.bytes as u64).with_style(style).with_message(MODEL);
        let mut bytes = Vec::with_capacity(self.bytes);
        while let Some(chunk) = response.chunk().await? {
            ensure!(bytes.len() + chunk.len() <= self.bytes, "it is longer than {MODEL}'s");
            bytes.extend_from_slice(&chunk);
            bar.inc(chunk.len() as u64);
        }
        bar.finish_and_clear();
        self.checked(bytes).await
    }

    async fn checked(&'static self, bytes: Vec<u8>) -> Result<Vec<u8>> {
        let (hash, bytes) = spawn_blocking(|| (sha256(&bytes), bytes)).await?;
        ensure!(hash == self.sha256, "its SHA-256 is not that of {MODEL}'s");
        Ok(bytes)
    }
}
