//! Everything that a turn learns from outside the store: time, chance, meaning and outcomes.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures::future::BoxFuture;

use super::language::{Language, LanguageOptions};
use crate::clients::a2a::A2aClients;
use crate::clients::actions::{ActionRun, Actions, PythonServer, RustActions};
use crate::clients::mcp::McpClients;
use crate::conversation::{Conversation, Effect, Event, Millis, Outcome, Request, Understanding};
use crate::engine::ModelUse;
use crate::net::Progress;
use crate::project::Project;

/// The driver's only way out. The crash simulation wraps it.
pub trait World: Send + Sync {
    fn now(&self) -> Millis;

    /// A fresh random number.
    fn seed(&self) -> u64;

    fn has_model(&self, purpose: ModelUse<'_>) -> bool;

    /// The meaning of the pending message's text.
    fn understand<'a>(
        &'a self,
        conversation: &'a Conversation,
        text: &'a str,
    ) -> BoxFuture<'a, Understanding>;

    /// Makes one attempt, within the effect's own deadline.
    fn perform<'a>(&'a self, call: EffectCall<'a>) -> BoxFuture<'a, Outcome>;

    /// The conversation was deleted or has started afresh, so anything held open for it can go.
    fn forget(&self, sender: &str);

    /// The same world, for another version of the project.
    fn for_version(&self, project: Arc<Project>) -> BoxFuture<'_, anyhow::Result<Box<dyn World>>>;

    fn servers(&self) -> Servers {
        Servers::default()
    }
}

/// The processes and sessions that one deployment can hand on to the next.
#[derive(Default)]
pub struct Servers {
    python: Option<Arc<PythonServer>>,
    mcp: Option<McpClients>,
}

/// An effect, with what performing it takes.
#[derive(Clone, Copy)]
pub struct EffectCall<'a> {
    pub sender: &'a str,
    pub effect: &'a Effect,
    /// The message may have reached the agent already: ask how its task stands instead of sending it.
    pub only_inspect: bool,
    pub conversation: &'a Conversation,
    /// The tail of the log, for a custom action.
    pub recent: &'a [(Millis, Event)],
    pub progress: &'a Progress,
    /// To be called with a new task's id and context as soon as an agent names them.
    pub task_opened: &'a (dyn Fn(&str, Option<&str>) + Send + Sync),
}

/// The real world.
pub struct Clients {
    pub language: Language,
    actions: Actions,
    mcp: McpClients,
    a2a: A2aClients,
    /// What they were started with, which another version's clients are too.
    setup: (PathBuf, LanguageOptions, RustActions),
}

impl Clients {
    /// Starts only what is not among `servers`.
    pub async fn take_over(
        project: &Arc<Project>,
        root: &Path,
        language: &LanguageOptions,
        actions: RustActions,
        servers: Servers,
    ) -> anyhow::Result<Self> {
        Self::start_beside(project, root, language, actions, servers, None).await
    }

    async fn start_beside(
        project: &Arc<Project>,
        root: &Path,
        language: &LanguageOptions,
        actions: RustActions,
        servers: Servers,
        current: Option<&Language>,
    ) -> anyhow::Result<Self> {
        let setup = (root.to_owned(), language.clone(), actions.clone());
        let starting = Language::start_beside(Arc::clone(project), language, current);
        let (language, actions) = tokio::try_join!(starting, async {
            Ok(Actions::start(Arc::clone(project), root, actions, servers.python).await?)
        })?;
        let mcp = servers.mcp.unwrap_or_else(|| McpClients::new(project, root));
        Ok(Self { language, actions, mcp, a2a: A2aClients::new(project), setup })
    }
}

impl World for Clients {
    fn now(&self) -> Millis {
        jiff::Timestamp::now().as_millisecond()
    }

    fn seed(&self) -> u64 {
        // Effect ids come from this and serve as idempotency keys, so replicas must never agree on one.
        // Each of these has a key of its own, from the system's random source.
        RandomState::new().hash_one(())
    }

    fn has_model(&self, purpose: ModelUse<'_>) -> bool {
        self.language.has_model(purpose)
    }

    fn understand<'a>(
        &'a self,
        conversation: &'a Conversation,
        text: &'a str,
    ) -> BoxFuture<'a, Understanding> {
        Box::pin(self.language.understand(conversation, text, self.now()))
    }

    fn perform<'a>(&'a self, call: EffectCall<'a>) -> BoxFuture<'a, Outcome> {
        let EffectCall { sender, effect: Effect { id, request }, conversation, recent, progress, .. } = call;
        match request {
            Request::RunAction { name, .. } => {
                Box::pin(self.actions.run(ActionRun { name, effect_id: id, sender, conversation, recent }))
            }
            Request::ListTools { servers } => Box::pin(self.mcp.list_tools(sender, servers)),
            Request::CallTool(call) => Box::pin(self.mcp.call(sender, id, call, progress)),
            Request::DismissTool { server, pause } => Box::pin(self.mcp.dismiss(sender, server, pause)),
            Request::SendToAgent(message) if call.only_inspect => {
                Box::pin(self.a2a.inspect(message, progress))
            }
            Request::SendToAgent(message) => Box::pin(self.a2a.send(id, message, progress, call.task_opened)),
            Request::CancelTask { agent, task } => Box::pin(self.a2a.cancel(agent, task)),
            Request::AskModel { .. } | Request::Search { .. } | Request::Rephrase { .. } => {
                Box::pin(self.language.perform(conversation, request, self.now(), progress.pen()))
            }
        }
    }

    fn forget(&self, sender: &str) {
        self.mcp.forget(sender);
    }

    fn for_version(&self, project: Arc<Project>) -> BoxFuture<'_, anyhow::Result<Box<dyn World>>> {
        Box::pin(async move {
            let (root, language, actions) = &self.setup;
            let (servers, current) = (self.servers(), Some(&self.language));
            let clients =
                Self::start_beside(&project, root, language, actions.clone(), servers, current).await?;
            Ok(Box::new(clients) as Box<dyn World>)
        })
    }

    fn servers(&self) -> Servers {
        Servers { python: self.actions.python(), mcp: Some(self.mcp.clone()) }
    }
}
