//! The four MCP tools. Doc comments on their arguments go into the input schemas.

use std::sync::Arc;
use std::time::Duration;

use futures::future::join_all;
use rmcp::handler::server::common::schema_for_output;
use rmcp::handler::server::wrapper::Parameters;
use rmcp::model::{CallToolResult, ProgressNotificationParam};
use rmcp::service::RequestContext;
use rmcp::{RoleServer, ServerHandler, tool, tool_handler, tool_router};
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::sync::mpsc;

use super::agent::BridgedAgent;
use super::results::{AgentListing, TaskResult};
use crate::net::Progress;
use crate::project::Object;
use crate::wire::a2a::{Message, Part, Role};

/// Progress is sent at least this often, since clients may restart their timeout on it.
const HEARTBEAT: Duration = Duration::from_secs(5);
/// Progress past this many unsent reports is dropped.
const BACKLOG: usize = 64;

#[derive(Clone)]
pub struct BridgeTools {
    pub agents: Vec<Arc<BridgedAgent>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct SendArguments {
    /// Such as agent_001.
    agent_id: String,
    /// What to say to the agent.
    message: String,
    /// To answer a task whose status is input-required or auth-required. Leave it out to start a new task.
    task_id: Option<String>,
    /// From an earlier result, to carry on that conversation.
    context_id: Option<String>,
    /// Structured input to send with the message.
    data: Option<Object>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct TaskArguments {
    /// The agent that has the task.
    agent_id: String,
    /// From an earlier result.
    task_id: String,
}

#[tool_router]
impl BridgeTools {
    #[tool(
        description = "List the agents that work can be delegated to, with their ids and skills.",
        output_schema = schema_for_output::<AgentListing>(),
        annotations(read_only_hint = true)
    )]
    async fn a2a_list_agents(&self) -> CallToolResult {
        let cards = join_all(self.agents.iter().map(|agent| agent.card())).await;
        let mut listing = AgentListing::default();
        for (agent, card) in self.agents.iter().zip(cards) {
            listing.add(agent.id.clone(), agent.url.clone(), card);
        }
        listing.into()
    }

    #[tool(
        description = "Send a message to an agent. If the status is input-required, the response is the \
                       agent's question: send the answer with the same taskId. If it is working, call \
                       a2a_get_task, and do not send the message again. If it is auth-required, show \
                       the user the response, and call a2a_get_task once they have signed in.",
        output_schema = schema_for_output::<TaskResult>()
    )]
    async fn a2a_send_message(
        &self,
        Parameters(arguments): Parameters<SendArguments>,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResult, String> {
        let agent = self.agent(&arguments.agent_id)?;
        let data = arguments.data.filter(|data| !data.is_empty()).map(|data| Part::Data(data.into()));
        let parts = [Part::Text(arguments.message)].into_iter().chain(data).collect();
        // Callers pass back the empty id that a reply without a task has.
        let given = |id: Option<String>| id.filter(|id| !id.is_empty());
        let message = Message {
            task_id: given(arguments.task_id),
            context_id: given(arguments.context_id),
            ..Message::new(uuid::Uuid::new_v4(), Role::User, parts)
        };
        with_progress(&context, |progress| agent.send(message, progress)).await
    }

    #[tool(
        description = "Get a task's status and results. If it is still working, this waits a while for it.",
        output_schema = schema_for_output::<TaskResult>(),
        annotations(read_only_hint = true)
    )]
    async fn a2a_get_task(
        &self,
        Parameters(arguments): Parameters<TaskArguments>,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResult, String> {
        let agent = self.agent(&arguments.agent_id)?;
        with_progress(&context, |progress| agent.get(&arguments.task_id, progress)).await
    }

    #[tool(description = "Ask an agent to cancel a task.", output_schema = schema_for_output::<TaskResult>())]
    async fn a2a_cancel_task(
        &self,
        Parameters(arguments): Parameters<TaskArguments>,
    ) -> Result<CallToolResult, String> {
        self.agent(&arguments.agent_id)?.cancel(&arguments.task_id).await.map(Into::into)
    }
}

#[tool_handler(name = "baton")]
impl ServerHandler for BridgeTools {}

impl BridgeTools {
    fn agent(&self, id: &str) -> Result<&Arc<BridgedAgent>, String> {
        self.agents.iter().find(|agent| agent.id == id).ok_or_else(|| {
            let ids: Vec<_> = self.agents.iter().map(|agent| agent.id.as_str()).collect();
            format!("there is no agent `{id:.100}`; the ids are {}", ids.join(", "))
        })
    }
}

/// Passes on what the agent says while it works, if the caller asked for progress.
async fn with_progress<Work: Future<Output = Result<TaskResult, String>>>(
    context: &RequestContext<RoleServer>,
    work: impl FnOnce(Progress) -> Work,
) -> Result<CallToolResult, String> {
    let Some(token) = context.meta.get_progress_token() else {
        return work(Progress::default()).await.map(Into::into);
    };
    let (reporter, mut reports) = mpsc::channel(BACKLOG);
    let mut work = Box::pin(work(Progress::new(move |text| drop(reporter.try_send(text.to_owned())))));
    let mut notice = ProgressNotificationParam::new(token, 0.0).with_message("Working");
    loop {
        tokio::select! {
            biased;
            Some(text) = reports.recv() => notice.message = Some(text),
            result = &mut work => return result.map(Into::into),
            () = tokio::time::sleep(HEARTBEAT) => {}
        }
        notice.progress += 1.0;
        // A caller that has gone needs no progress, and its task carries on.
        let _ = context.peer.notify_progress(notice.clone()).await;
    }
}
