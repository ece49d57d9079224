//! Finds the version of the project that a conversation runs on, and loads earlier ones from the store.

use std::num::NonZeroUsize;
use std::sync::Arc;

use lru::LruCache;
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use super::Deployment;
use crate::conversation::Conversation;
use crate::load;
use crate::project::Project;
use crate::store::{Store, StoreError};

pub const LOADED_VERSIONS: NonZeroUsize = NonZeroUsize::new(32).unwrap();

/// The deployment that the process was given, and the other versions that are loaded over its connections.
pub struct Versions {
    pub current: Arc<Deployment>,
    others: Mutex<LruCache<String, Arc<OtherVersion>>>,
}

/// `None` in a cell is for a version that cannot be loaded. The inspector needs only the project.
#[derive(Default)]
struct OtherVersion {
    project: OnceCell<Option<Arc<Project>>>,
    deployment: OnceCell<Option<Arc<Deployment>>>,
}

impl Versions {
    pub fn new(current: Deployment) -> Arc<Self> {
        Arc::new(Self { current: Arc::new(current), others: Mutex::new(LruCache::new(LOADED_VERSIONS)) })
    }

    /// The version that the conversation has to stay on, if it is not the current one.
    pub fn kept_by<'c>(&self, conversation: &'c Conversation) -> Option<&'c str> {
        let project = &self.current.project;
        // A slot that tokens no longer fill would go on vouching for the user.
        let mut claimed = conversation.latest.iter().flat_map(|(message, _)| message.claims.keys());
        conversation.version_to_keep(project).filter(|_| {
            !self.current.is_watched
                && (conversation.turn.is_some() || claimed.all(|slot| project.slots.contains_key(slot)))
        })
    }

    /// What runs the conversation's next turn, or the rest of this one.
    pub async fn deployment_for(
        &self,
        store: &Store,
        conversation: &Conversation,
    ) -> Result<Arc<Deployment>, StoreError> {
        let Deployment { project, is_watched, .. } = &*self.current;
        let is_edited = || conversation.stack.iter().any(|frame| frame.current_flow(project).is_none());
        // Boxed, because these are rare and would add to the size of every turn's future.
        let first = match conversation.version {
            None if !is_watched && is_edited() => Box::pin(store.first_version()).await?,
            _ => None,
        };
        let other =
            match self.kept_by(conversation).or(first.as_deref().filter(|id| *id != project.version.id)) {
                Some(id) => Box::pin(self.deployment(store, id, conversation.turn.is_some())).await?,
                None => None,
            };
        Ok(other.unwrap_or_else(|| Arc::clone(&self.current)))
    }

    async fn deployment(
        &self,
        store: &Store,
        id: &str,
        is_in_turn: bool,
    ) -> Result<Option<Arc<Deployment>>, StoreError> {
        // Asked every time, so that all replicas obey at once. A call that has been sent still gets its answer.
        if !is_in_turn && store.is_retired(id).await? {
            return Ok(None);
        }
        let Some(project) = self.project(store, id).await? else { return Ok(None) };
        let start = async || match self.current.world.for_version(Arc::clone(&project)).await {
            Ok(world) => {
                let load_options = self.current.load_options.clone();
                Some(Arc::new(Deployment { project, world, load_options, is_watched: false }))
            }
            Err(error) => {
                log_unusable(id, &format!("{error:#}"));
                None
            }
        };
        Ok(self.other(id).deployment.get_or_init(start).await.clone())
    }

    /// `None` if the store does not have it, or it does not load.
    pub async fn project(&self, store: &Store, id: &str) -> Result<Option<Arc<Project>>, StoreError> {
        if id == self.current.project.version.id {
            return Ok(Some(Arc::clone(&self.current.project)));
        }
        let load = async || {
            // A missing version is not remembered, since another replica may yet deploy it.
            let version = store.version(id).await.map_err(Some)?.ok_or(None)?;
            let current = Arc::clone(&self.current);
            let loading = move || load::load_version(version, &current.project, &current.load_options);
            let loaded = tokio::task::spawn_blocking(loading).await.unwrap_or_else(|it| Err(it.to_string()));
            let project = loaded.inspect_err(|cause| log_unusable(id, cause)).ok();
            project.iter().for_each(|project| warn_of_removed(project, &self.current.project));
            Ok(project.map(Arc::new))
        };
        match self.other(id).project.get_or_try_init(load).await {
            Ok(project) => Ok(project.clone()),
            Err(None) => Ok(None),
            Err(Some(error)) => Err(error),
        }
    }

    fn other(&self, id: &str) -> Arc<OtherVersion> {
        Arc::clone(self.others.lock().get_or_insert_ref(id, Arc::default))
    }
}

fn warn_of_removed(old: &Project, current: &Project) {
    let servers = old.mcp_servers.keys().filter(|name| !current.mcp_servers.contains_key(*name));
    for name in servers.chain(old.agents.keys().filter(|name| !current.agents.contains_key(*name))) {
        let id = &old.version.id;
        tracing::warn!(
            "version {id} cannot call `{name}`, since the project no longer has a server or an agent of that name"
        );
    }
}

fn log_unusable(id: &str, cause: &str) {
    tracing::error!("version {id} cannot be loaded, so its conversations move to the current one: {cause}");
}
