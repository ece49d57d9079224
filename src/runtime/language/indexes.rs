//! The indexes of flows and documents, and the embedding models that give them meaning. Whenever an
//! embedding cannot be had, they answer by words.

use std::sync::Arc;

use anyhow::{Result, ensure};
use futures::FutureExt;
use futures::future::{BoxFuture, Shared};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tokio::task::spawn_blocking;
use tokio_util::task::AbortOnDropHandle;

use super::encoder::Encoder;
use super::models::endpoints;
use super::options::LanguageOptions;
use crate::clients::embedding::Model;
use crate::clients::llm::LlmClient;
use crate::conversation::Situation;
use crate::project::{Flow, Project};
use crate::understanding::{Findings, FlowChooser, FlowRetriever, Library, Query, Ranking, Vector};

/// Start-up waits for this many passages to be embedded, and for no more.
const FEW_PASSAGES: usize = 24;

pub struct Indexes {
    pub chooser: FlowChooser,
    retriever: Option<FlowRetriever>,
    library: Arc<Library>,
    /// Ends when the library has been embedded. Dropping it stops that work.
    pub ready: Shared<BoxFuture<'static, ()>>,
    /// What `local` is, or would be if it could be had.
    model: Model,
    local: Option<Arc<Encoder>>,
    /// The project's own embedding model, which serves retrieval.
    hosted: Option<Encoder>,
    /// Why there is no local model.
    pub why_by_words: Option<String>,
    pub description: Vec<String>,
}

impl Indexes {
    /// A reload runs this beside live turns, so whatever grows with the project is done off the runtime.
    /// For a stored version, `current` is the current project's.
    pub async fn start(
        project: Arc<Project>,
        options: &LanguageOptions,
        has_model: bool,
        current: Option<&Self>,
    ) -> Result<Self> {
        let model = local_model(&project, current.map(|it| it.model));
        // Vectors of two models do not compare.
        let shared = current.filter(|it| it.model == model).map(|it| Arc::clone(&it.library));
        let has_own_library = shared.is_none();
        let (local, vectors, why_by_words) = match embed_flows(&project, model, options).await {
            Ok((encoder, vectors)) => (Some(Arc::new(encoder)), Some(vectors), None),
            Err(error) => (None, None, Some(format!("{error:#}"))),
        };
        let matching = match &why_by_words {
            None => format!("Matching: by meaning, with {}", model.name()),
            Some(reason) => format!("Matching: by words, because {reason}"),
        };
        let indexed = project.clone();
        let indexing = spawn_blocking(move || Self {
            chooser: FlowChooser::new(&indexed, vectors),
            retriever: FlowRetriever::new(&indexed).filter(|_| has_model),
            library: shared.unwrap_or_else(|| Arc::new(Library::new(&indexed))),
            ready: async {}.boxed().shared(),
            model,
            local,
            hosted: None,
            why_by_words,
            description: vec![matching],
        });
        let mut indexes = indexing.await?;
        if !options.no_embeddings {
            indexes.embed_for_retrieval(&project).await?;
            if has_own_library {
                indexes.embed_library().await?;
            }
        }
        Ok(indexes)
    }

    async fn embed_for_retrieval(&mut self, project: &Project) -> Result<()> {
        if let Err(error) = self.embed_hosted(project).await {
            self.description.push(format!("The project's embedding model is not in use: {error:#}"));
        }
        if let (Some(retriever), Some(local), None) = (&self.retriever, &self.local, &self.hosted) {
            retriever.index.embed(&local.texts(&retriever.index.texts(), &ProgressBar::hidden()).await?);
        }
        Ok(())
    }

    async fn embed_hosted(&mut self, project: &Project) -> Result<()> {
        let group = &project.settings.generator.retrieval.embeddings;
        let (Some(retriever), Some(group)) = (&self.retriever, group) else { return Ok(()) };
        let (mut usable, unusable) = endpoints(group);
        // Only copies of one model can stand in for each other, since vectors of two do not compare.
        let model = usable.first().map(|endpoint| endpoint.identity());
        usable.retain(|endpoint| Some(endpoint.identity()) == model);
        let Some(encoder) = LlmClient::new(usable).map(Encoder::Hosted) else {
            return unusable.into_iter().next().map_or(Ok(()), |reason| Err(reason.into()));
        };
        retriever.index.embed(&encoder.texts(&retriever.index.texts(), &ProgressBar::hidden()).await?);
        self.hosted = Some(encoder);
        Ok(())
    }

    async fn embed_library(&mut self) -> Result<()> {
        let Some(encoder) = self.local.clone() else { return Ok(()) };
        let (library, texts) = (self.library.clone(), self.library.index.texts());
        if texts.len() <= FEW_PASSAGES {
            library.index.embed(&encoder.texts(&texts, &ProgressBar::hidden()).await?);
            return Ok(());
        }
        let count = texts.len();
        self.description
            .push(format!("Documents: {count} passages, matched by words until they are embedded"));
        let style = ProgressStyle::with_template("Embedding documents {wide_bar} {pos}/{len}")?;
        let bar = ProgressBar::new(count as u64).with_style(style).with_finish(ProgressFinish::AndClear);
        let embedding = tokio::spawn(async move {
            let embedded = encoder.texts(&texts, &bar).await;
            drop(bar);
            match embedded {
                Ok(vectors) => {
                    library.index.embed(&vectors);
                    tracing::info!("the documents' {count} passages are now matched by meaning");
                }
                Err(error) => tracing::warn!("the documents cannot be embedded: {error:#}"),
            }
        });
        self.ready = AbortOnDropHandle::new(embedding).map(drop).boxed().shared();
        Ok(())
    }

    pub fn retrieves(&self) -> bool {
        self.retriever.is_some()
    }

    pub async fn rank<'p>(&self, situation: Situation<'p>, text: &str, is_question: bool) -> Ranking<'p> {
        let vector = embed(self.local.as_deref(), text).await;
        let findings = self.library.search(text, vector.as_ref());
        self.chooser.rank(situation, Query { text, vector, is_question, findings: &findings })
    }

    /// `None` if the prompt has room for every flow.
    pub async fn retrieve<'p>(&self, situation: Situation<'p>, text: &str) -> Option<Vec<&'p Flow>> {
        let retriever = self.retriever.as_ref()?;
        let text = FlowRetriever::query(situation, text);
        let vector = embed(self.hosted.as_ref().or(self.local.as_deref()), &text).await;
        Some(retriever.retrieve(situation, &text, vector.as_ref()))
    }

    pub async fn search(&self, question: &str) -> Findings<'_> {
        let vector =
            embed(self.local.as_deref().filter(|_| self.library.index.is_embedded()), question).await;
        self.library.search(question, vector.as_ref())
    }
}

async fn embed(encoder: Option<&Encoder>, text: &str) -> Option<Vector> {
    encoder?.message(text).await
}

async fn embed_flows(
    project: &Project,
    model: Model,
    options: &LanguageOptions,
) -> Result<(Encoder, Vec<Vector>)> {
    ensure!(!options.no_embeddings, "--no-embeddings was given");
    let embedded = async {
        let encoder = Encoder::Local(options.embedder.get(model, options.embeddings_dir.as_deref()).await?);
        let vectors = encoder.texts(&FlowChooser::texts(project), &ProgressBar::hidden()).await?;
        anyhow::Ok((encoder, vectors))
    };
    embedded.await.map_err(|error| error.context(format!("{} is not available", model.name())))
}

/// A stored version uses the current project's, unless that cannot read its languages.
fn local_model(project: &Project, current: Option<Model>) -> Model {
    if project.is_only_in_english() { current.unwrap_or(Model::English) } else { Model::Multilingual }
}

#[cfg(test)]
mod tests {
    use crate::runtime::language::indexes::*;

    async fn indexes(config: &str, current: Option<&Indexes>) -> Indexes {
        let root = tempfile::tempdir().unwrap();
        std::fs::write(root.path().join("config.yml"), config).unwrap();
        std::fs::write(root.path().join("domain.yml"), "responses: {}").unwrap();
        let project = crate::load::load(root.path(), &Default::default()).project.unwrap();
        let options = LanguageOptions { no_embeddings: true, ..Default::default() };
        Indexes::start(Arc::new(project), &options, false, current).await.unwrap()
    }

    #[tokio::test]
    async fn a_stored_version_shares_a_library_only_with_its_model() {
        let (english, several) = ("language: en", "{language: en, additional_languages: [de]}");
        for (stored, current, model, is_shared) in [
            (english, english, Model::English, true),
            (english, several, Model::Multilingual, true),
            (several, english, Model::Multilingual, false),
        ] {
            let current = indexes(current, None).await;
            let stored = indexes(stored, Some(&current)).await;
            assert_eq!((stored.model, Arc::ptr_eq(&stored.library, &current.library)), (model, is_shared));
        }
    }
}
