//! Stands in for models, actions, tools and agents: answers from the case, and notes what was sent.

use std::collections::VecDeque;

use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::format::{CaseStep, RuleCase, ScriptedAgent, ScriptedRound, ScriptedTool};
use crate::conversation::{
    AgentMessage, AgentReply, AssistantMessage, ChatMessage, CommandSource, Event, Failure, Form,
    GeneratedText, Millis, ModelReply, ModelRequest, Outcome, Request, RequestedCall, Situation, ToolPause,
    ToolResult, ToolSpec, Understanding,
};
use crate::project::Object;
use crate::understanding::prompt::{CommandPrompt, writing};
use crate::understanding::{self, FlowChooser, Library, answers, as_pressed, commands, local};
use crate::wire::rasa;

pub const SENDER: &str = "ada";

#[derive(Clone, Default)]
pub struct ScriptedOutside {
    pub has_model: bool,
    pub sent: SentSoFar,
    actions: IndexMap<String, Value>,
    tools: IndexMap<String, ScriptedTool>,
    model: Option<String>,
    agent_model: VecDeque<ScriptedRound>,
    agent: Option<ScriptedAgent>,
}

#[derive(Clone, Default, Serialize)]
pub struct SentSoFar {
    model: Vec<Value>,
    actions: IndexMap<String, Vec<Value>>,
    tools: IndexMap<String, Vec<Object>>,
    agent: Vec<Value>,
    cancelled_tasks: Vec<String>,
}

impl ScriptedOutside {
    pub fn new(layers: &[&RuleCase]) -> Self {
        let mut outside = Self { has_model: !layers.iter().any(|layer| layer.no_model), ..Self::default() };
        for layer in layers {
            outside.actions.extend(layer.actions.clone());
            outside.tools.extend(layer.tools.clone());
        }
        outside.sent.tools = outside.tools.keys().map(|name| (name.clone(), Vec::new())).collect();
        outside
    }

    pub fn script(&mut self, step: &CaseStep) {
        self.actions.extend(step.actions.clone());
        self.tools.extend(step.tools.clone());
        self.model = step.model.as_ref().map(|reply| reply.text());
        self.agent_model = step.agent_model.clone().into();
        self.agent.clone_from(&step.agent);
    }

    /// A reply that nothing asked for means that the case is not testing what its author thinks.
    pub fn check_script_was_used(&self) -> Result<()> {
        ensure!(self.model.is_none(), "the model was not asked");
        ensure!(self.agent_model.is_empty(), "the agent's model was not asked for all of its replies");
        ensure!(self.agent.is_none(), "the agent was sent nothing");
        Ok(())
    }

    /// Tries each way of understanding in the order that the runtime does.
    pub fn understand(&mut self, situation: Situation<'_>, text: &str, now: Millis) -> Result<Understanding> {
        let project = situation.project;
        if !self.has_model {
            return Ok(local::without_ranking(situation, text).unwrap_or_else(|| {
                let text = as_pressed(situation, text);
                let (wanted, library) = (local::wanted(situation, text), Library::new(project));
                let (findings, is_question) =
                    (library.search(&wanted, None), local::is_question(situation, text));
                let request =
                    understanding::Query { text: &wanted, vector: None, is_question, findings: &findings };
                let ranking = FlowChooser::new(project, None).rank(situation, request);
                local::understand(situation, text, &ranking)
            }));
        }
        if project.settings.generator.local_answers
            && let Some(understanding) = answers::plain(situation, text, true)
        {
            return Ok(understanding);
        }
        let text = as_pressed(situation, text);
        self.note_model_request(&CommandPrompt::new(project, false)?.request(situation, text, None, now)?)?;
        let reply = self.model.take().context("the model was asked, and the step has no `model`")?;
        let commands = commands::understand(situation, text, &reply);
        Ok(Understanding { commands, source: CommandSource::Model, ..Understanding::default() })
    }

    pub fn perform(
        &mut self,
        request: &Request,
        situation: Situation<'_>,
        log: &[(Millis, Event)],
    ) -> Result<Outcome> {
        let project = situation.project;
        Ok(match request {
            Request::RunAction { name, .. } => {
                let tracker = rasa::tracker(
                    SENDER,
                    project,
                    situation.conversation,
                    Some(rasa::action_events(log, usize::MAX)),
                );
                self.sent.actions.entry(name.clone()).or_default().push(tracker);
                let reply = self.actions.get(name).with_context(|| format!("`actions` has no `{name}`"))?;
                match reply.as_str() {
                    Some("unknown") => Outcome::Unknown("lost".into()),
                    Some(_) => {
                        Outcome::Failed(Failure::new(serde_json::from_value(reply.clone())?, "scripted"))
                    }
                    None => Outcome::ActionReturned(
                        rasa::action_reply(reply.clone()).map_err(anyhow::Error::msg)?,
                    ),
                }
            }
            Request::ListTools { servers } => {
                let spec = |name: &String| ToolSpec {
                    server: servers[0].clone(),
                    name: name.clone(),
                    description: String::new(),
                    input: Object::from_iter([("type".into(), "object".into())]),
                };
                Outcome::ToolsListed(self.tools.keys().map(spec).collect())
            }
            Request::CallTool(call) => {
                let tool =
                    self.tools.get(&call.tool).with_context(|| format!("`tools` has no `{}`", call.tool))?;
                self.sent.tools[&call.tool].push(call.arguments.clone());
                let content = tool.text.iter().map(|text| json!({"type": "text", "text": text})).collect();
                let (structured, is_error, structured_lost) =
                    (tool.data.clone(), tool.is_error, tool.too_large);
                match tool.asks.clone() {
                    Some(message) => {
                        let schema =
                            Object::from_iter(tool.fields.clone().map(|it| ("properties".into(), it)));
                        let form = Form { key: "question".into(), message, schema, url: None };
                        Outcome::ToolAsked { forms: vec![form], pause: ToolPause::State(None) }
                    }
                    None => {
                        Outcome::ToolReturned(ToolResult { content, structured, is_error, structured_lost })
                    }
                }
            }
            Request::AskModel { request, .. } => Outcome::ModelReplied(self.ask_agents_model(request)?),
            Request::SendToAgent(message) => Outcome::AgentReplied(self.send_to_agent(message)?),
            Request::Search { question } => {
                let library = Library::new(project);
                let text =
                    library.search(question, None).quotable.map(|it| writing::quotation(situation, it));
                Outcome::Written(GeneratedText { text, model_call: None })
            }
            Request::CancelTask { task, .. } => {
                self.sent.cancelled_tasks.push(task.clone());
                Outcome::Dismissed { confirmed: true }
            }
            Request::DismissTool { .. } | Request::Rephrase { .. } => {
                bail!("a case cannot answer {request:?}")
            }
        })
    }

    fn ask_agents_model(&mut self, request: &ModelRequest) -> Result<ModelReply> {
        self.note_model_request(request)?;
        let ScriptedRound { says, calls, with } =
            self.agent_model.pop_front().context("`agent_model` has run out")?;
        let call =
            |name| RequestedCall { id: "call_0".into(), name, arguments: with.into(), extras: Object::new() };
        let message =
            AssistantMessage { text: says, calls: Vec::from_iter(calls.map(call)), extras: Object::new() };
        Ok(ModelReply { message, ..ModelReply::default() })
    }

    fn send_to_agent(&mut self, message: &AgentMessage) -> Result<AgentReply> {
        self.sent.agent.push(json!(message));
        let ScriptedAgent { says, asks, data } =
            self.agent.take().context("the step has no `agent` to answer")?;
        let fresh = |kind| format!("{kind}-{}", self.sent.agent.len());
        Ok(AgentReply {
            completed: asks.is_none(),
            texts: says.into_iter().chain(asks).collect(),
            data,
            task: Some(message.task.clone().unwrap_or_else(|| fresh("task"))),
            context: Some(message.context.clone().unwrap_or_else(|| fresh("context"))),
            ..AgentReply::default()
        })
    }

    /// Refuses what a provider would: an empty message, or a call that is not followed by its one result.
    fn note_model_request(&mut self, request: &ModelRequest) -> Result<()> {
        let (mut texts, mut results, mut open) = (Vec::new(), Vec::new(), Vec::new());
        for message in &request.messages {
            let (text, calls) = match message {
                ChatMessage::Tool { call, text } => {
                    open.remove(open.iter().position(|id| *id == call).context("a result answers no call")?);
                    results.push(text);
                    (text, &[][..])
                }
                _ if !open.is_empty() => break,
                ChatMessage::System(text) | ChatMessage::User(text) => (text, &[][..]),
                ChatMessage::Assistant(message) => (&message.text, &message.calls[..]),
            };
            ensure!(!text.is_empty() || !calls.is_empty(), "the model was sent an empty message");
            open.extend(calls.iter().map(|call| &call.id));
            texts.extend(Some(text.as_str()).filter(|text| !text.is_empty()));
        }
        ensure!(open.is_empty(), "the model was sent a call with no result");
        let tools: Vec<_> = request.tools.iter().map(|tool| &tool.name).collect();
        self.sent.model.push(json!({"prompt": texts.join("\n"), "tools": tools, "results": results}));
        Ok(())
    }
}
