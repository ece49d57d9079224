//! Which models to use, whatever the project names.

use std::path::PathBuf;

use crate::clients::embedding::SharedEmbedder;

#[derive(Debug, Clone, Default)]
pub struct LanguageOptions {
    /// An OpenAI-compatible server. Like `model`, it replaces every chat model.
    pub model_url: Option<String>,
    pub model: Option<String>,
    pub no_model: bool,
    pub no_embeddings: bool,
    pub embeddings_dir: Option<PathBuf>,
    pub embedder: SharedEmbedder,
}
