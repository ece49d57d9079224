//! The indexes of flows and documents, and the embedding models that give them meaning. Whenever an
//! embedding cannot be had, the same index answers by words.

use std::sync::Arc;

use anyhow::{Result, ensure};
use tokio::task::spawn_blocking;

use super::models::endpoints;
use super::options::LanguageOptions;
use crate::clients::embedding::{Embedder, MODEL, VectorCache};
use crate::clients::llm::LlmClient;
use crate::conversation::Situation;
use crate::project::{Flow, Project};
use crate::understanding::{Findings, FlowChooser, FlowRetriever, Index, Library, Ranking, Vector};

/// Texts in one request. Every provider takes this many.
const BATCH: usize = 64;

pub struct Indexes {
    chooser: FlowChooser,
    retriever: Option<FlowRetriever>,
    pub library: Arc<Library>,
    local: Option<Encoder>,
    /// The project's own embedding model, which serves retrieval.
    hosted: Option<Encoder>,
    pub description: Vec<String>,
}

enum Encoder {
    Local(Arc<Embedder>),
    Hosted(LlmClient),
}

impl Indexes {
    /// A reload runs this beside live turns, so whatever grows with the project is done off the runtime.
    pub async fn start(project: Arc<Project>, options: &LanguageOptions, has_model: bool) -> Result<Self> {
        let indexed = project.clone();
        let indexing = spawn_blocking(move || Self {
            chooser: FlowChooser::new(&indexed),
            retriever: FlowRetriever::new(&indexed).filter(|_| has_model),
            library: Arc::new(Library::new(&indexed.settings.search.documents)),
            local: None,
            hosted: None,
            description: Vec::new(),
        });
        let mut indexes = indexing.await?;
        if options.no_embeddings {
            indexes.description.push("Matching: by words, because --no-embeddings was given".into());
            return Ok(indexes);
        }
        let unused = indexes.embed_hosted(&project).await.err();
        let matching = match indexes.embed_locally(options).await {
            Ok(()) => format!("Matching: by meaning, with {MODEL}"),
            Err(error) => format!("Matching: by words, because {MODEL} is not available: {error:#}"),
        };
        let unused = unused.map(|error| format!("The project's embedding model is not in use: {error:#}"));
        indexes.description = [matching].into_iter().chain(unused).collect();
        Ok(indexes)
    }

    async fn embed_hosted(&mut self, project: &Project) -> Result<()> {
        let group = &project.settings.generator.retrieval.embeddings;
        let (Some(retriever), Some(group)) = (&mut self.retriever, group) else { return Ok(()) };
        let (mut usable, unusable) = endpoints(group);
        // Only copies of one model can stand in for each other, since vectors of two do not compare.
        let model = usable.first().map(|endpoint| endpoint.identity());
        usable.retain(|endpoint| Some(endpoint.identity()) == model);
        let Some(encoder) = LlmClient::new(usable).map(Encoder::Hosted) else {
            return unusable.into_iter().next().map_or(Ok(()), |reason| Err(reason.into()));
        };
        retriever.index.embed(&encoder.embed_cached(&retriever.index).await?);
        self.hosted = Some(encoder);
        Ok(())
    }

    async fn embed_locally(&mut self, options: &LanguageOptions) -> Result<()> {
        let encoder = Encoder::Local(options.embedder.get(options.embeddings_dir.as_deref()).await?);
        let vectors = encoder.embed_cached(&self.chooser.index).await?;
        let mut index = self.chooser.index.clone();
        let fitting = spawn_blocking(move || {
            index.embed_contrasted(&vectors);
            index
        });
        self.chooser.index = fitting.await?;
        let vectors = encoder.embed_cached(&self.library.index).await?;
        Arc::get_mut(&mut self.library).expect("it is shared only once started").index.embed(&vectors);
        if let Some(retriever) = self.retriever.as_mut().filter(|_| self.hosted.is_none()) {
            retriever.index.embed(&encoder.embed_cached(&retriever.index).await?);
        }
        self.local = Some(encoder);
        Ok(())
    }

    pub fn retrieves(&self) -> bool {
        self.retriever.is_some()
    }

    pub async fn rank<'p>(&self, situation: Situation<'p>, text: &str) -> Ranking<'p> {
        let vector = query(self.local.as_ref(), &self.chooser.index, text).await;
        self.chooser.rank(situation, text, vector.as_ref())
    }

    /// `None` if the prompt has room for every flow.
    pub async fn retrieve<'p>(&self, situation: Situation<'p>, text: &str) -> Option<Vec<&'p Flow>> {
        let retriever = self.retriever.as_ref()?;
        let text = FlowRetriever::query(situation, text);
        let vector = query(self.hosted.as_ref().or(self.local.as_ref()), &retriever.index, &text).await;
        Some(retriever.retrieve(situation, &text, vector.as_ref()))
    }

    pub async fn search(&self, question: &str) -> Findings<'_> {
        let vector = query(self.local.as_ref(), &self.library.index, question).await;
        self.library.search(question, vector.as_ref())
    }
}

async fn query(encoder: Option<&Encoder>, index: &Index, text: &str) -> Option<Vector> {
    let is_ready = |encoder: &&Encoder| !matches!(encoder, Encoder::Hosted(client) if client.is_stalled());
    let embedded = encoder.filter(is_ready).filter(|_| index.is_embedded())?.embed(&[text.to_owned()]).await;
    embedded
        .inspect_err(|error| tracing::warn!("matching by words, since embedding failed: {error:#}"))
        .ok()?
        .pop()
}

impl Encoder {
    async fn embed(&self, texts: &[String]) -> Result<Vec<Vector>> {
        match self {
            Self::Local(embedder) => embedder.embed(texts).await,
            Self::Hosted(client) => Ok(client.embed(texts).await?),
        }
    }

    async fn embed_cached(&self, index: &Index) -> Result<Vec<Vector>> {
        let cache = match self {
            Self::Local(_) => VectorCache::new(MODEL),
            Self::Hosted(client) => VectorCache::new(&client.identity()),
        };
        let mut vectors: Vec<Vector> = Vec::new();
        for batch in index.texts().chunks(BATCH) {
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
        }
        ensure!(vectors.iter().all(|vector| vector.len() == vectors[0].len()), "its vectors differ in size");
        Ok(vectors)
    }
}
