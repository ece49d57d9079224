//! A model's files: where they are kept, how they are fetched, and how they are checked. None is ever whole
//! in memory.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha256};
use tempfile::{tempfile, tempfile_in};
use tokio::io::AsyncWriteExt;
use tokio::task::spawn_blocking;

use super::cache::{cache_dir, write_atomically};
use super::model::{ModelFile, Source};

const HUB: &str = "https://huggingface.co";
/// Short, since start-up waits for it and word matching can take over.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);
const SILENCE_TIMEOUT: Duration = Duration::from_secs(10);

/// Opens a file in `folder`, or else in the user's cache, fetching it the first time.
pub async fn obtain(model: &'static Source, file: &'static ModelFile, folder: Option<&Path>) -> Result<File> {
    if let Some(folder) = folder {
        // One folder can hold both models, each under its name.
        let own = folder.join(model.name);
        let folder = if tokio::fs::try_exists(&own).await.unwrap_or(false) { &own } else { folder };
        return open(model, file, folder.join(file.name)).await;
    }
    let folder = cache_dir().context("there is no cache directory to keep the model in")?.join(model.name);
    match open(model, file, folder.join(file.name)).await {
        Ok(opened) => Ok(opened),
        Err(_) => fetch(model, file, folder).await.with_context(|| format!("cannot fetch {}", file.name)),
    }
}

async fn open(model: &'static Source, file: &'static ModelFile, path: PathBuf) -> Result<File> {
    let opening = spawn_blocking(move || {
        let opened = File::open(&path).map_err(Into::into).and_then(|opened| checked(model, file, opened));
        opened.with_context(|| format!("cannot use {}", path.display()))
    });
    opening.await?
}

async fn fetch(model: &'static Source, file: &'static ModelFile, folder: PathBuf) -> Result<File> {
    let hub = std::env::var("HF_ENDPOINT").ok().filter(|hub| !hub.is_empty());
    let hub = hub.as_deref().unwrap_or(HUB).trim_end_matches('/');
    let url = format!("{hub}/sentence-transformers/{}/resolve/{}/{}", model.name, model.revision, file.name);
    // Not the shared client, which would not follow the hub's redirect to its CDN.
    let client =
        reqwest::Client::builder().connect_timeout(CONNECT_TIMEOUT).read_timeout(SILENCE_TIMEOUT).build()?;
    let mut response = client.get(url).send().await?.error_for_status()?;

    // It has no name yet, so a download that is interrupted leaves nothing behind.
    let unnamed =
        std::fs::create_dir_all(&folder).and_then(|()| tempfile_in(&folder)).or_else(|_| tempfile())?;
    let mut writer = tokio::fs::File::from_std(unnamed);
    let style = ProgressStyle::with_template("Fetching {msg} {wide_bar} {bytes}/{total_bytes}")?;
    let bar = ProgressBar::new(file.bytes).with_style(style).with_message(model.name);
    while let Some(chunk) = response.chunk().await? {
        bar.inc(chunk.len() as u64);
        ensure!(bar.position() <= file.bytes, "it is longer than {}'s", model.name);
        writer.write_all(&chunk).await?;
    }
    writer.flush().await?;
    bar.finish_and_clear();

    let fetched = writer.into_std().await;
    let keeping = spawn_blocking(move || {
        let fetched = checked(model, file, fetched)?;
        let mut kept = write_atomically(&folder, file.name, &fetched).unwrap_or_else(|error| {
            tracing::warn!("cannot keep {} in {}: {error}", file.name, folder.display());
            fetched
        });
        kept.rewind()?;
        Ok(kept)
    });
    keeping.await?
}

fn checked(model: &Source, file: &ModelFile, mut opened: File) -> Result<File> {
    opened.rewind()?;
    let (mut reader, mut hasher) = (BufReader::with_capacity(1 << 16, &opened), Sha256::new());
    while let chunk @ [_, ..] = reader.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
    let hash: String = hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    ensure!(hash == file.sha256, "its SHA-256 is not that of {}'s", model.name);
    opened.rewind()?;
    Ok(opened)
}
