//! A step handed to an A2A agent, whose inner loop runs elsewhere.

use super::contract::{Handover, agent_result, outputs, sees_everything};
use crate::conversation::{AgentMessage, AgentReply, Event, FailureKind, Outcome, RemoteTask, Request};
use crate::engine::context::Run;
use crate::engine::flows::failure::Trouble;
use crate::engine::turn::jobs::Progress;
use crate::project::{Agent, BotMessage, Object};

pub fn new_task(agent: &Agent) -> RemoteTask {
    RemoteTask { agent: agent.name.clone(), ..RemoteTask::default() }
}

impl Run<'_> {
    pub fn send_to_remote(&mut self, remote: &RemoteTask) -> Progress {
        let Some(agent) = self.project.agents.get(&remote.agent) else { return Progress::Done };
        let mut data = self.shared_slots(agent);
        data.retain(|_, value| !value.is_null());
        self.request(Request::SendToAgent(AgentMessage {
            agent: agent.name.clone(),
            text: self.shared_message(agent),
            data,
            // The agent already has its own turns, under the context id.
            transcript: sees_everything(agent).then(|| self.shared_transcript(agent)),
            task: remote.task.clone(),
            context: self.conversation().agent_contexts.get(&agent.name).cloned(),
            seen: remote.seen.clone(),
        }));
        Progress::Working
    }

    pub fn remote_replied(
        &mut self,
        remote: &mut RemoteTask,
        sent: AgentMessage,
        outcome: Outcome,
    ) -> Progress {
        remote.task = sent.task;
        self.note_context(&remote.agent, sent.context);
        let failure = match outcome {
            Outcome::AgentReplied(reply) => return self.take_remote_reply(remote, reply),
            Outcome::Failed(failure) => failure,
            // It may be finishing the work, so it is left alone for an operator to look into.
            other => {
                remote.task = None;
                return Progress::Failed(other.into());
            }
        };
        // A task that has ended, or is forgotten, needs no cancelling.
        use FailureKind::{Cancelled, Failed, Gone, Rejected, Unreachable};
        if matches!(failure.kind, Cancelled | Failed | Gone | Rejected | Unreachable) {
            remote.task = None;
        }
        if failure.kind == Gone {
            self.record(Event::AgentContextOpened { agent: remote.agent.clone(), context: None });
            return Progress::Failed(Trouble::Explained { kind: "gone", response: "utter_task_lost" });
        }
        Progress::Failed(Trouble::Failed(failure))
    }

    fn note_context(&mut self, agent: &str, context: Option<String>) {
        if context.is_some() && context.as_ref() != self.conversation().agent_contexts.get(agent) {
            self.record(Event::AgentContextOpened { agent: agent.to_owned(), context });
        }
    }

    fn take_remote_reply(&mut self, remote: &mut RemoteTask, reply: AgentReply) -> Progress {
        let Some(agent) = self.project.agents.get(&remote.agent) else { return Progress::Done };
        remote.task = reply.task.filter(|_| !reply.completed);
        remote.seen = reply.seen;
        self.note_context(&agent.name, reply.context);
        let text = reply.texts.join("\n\n");
        let data = reply.data.or_else(|| serde_json::from_str(&text).ok());
        let handover = if reply.completed { Handover::Final } else { Handover::Interim };
        if let Err(trouble) =
            self.apply_outputs(outputs(agent), &agent_result(&text, data, &Object::new()), handover)
        {
            return Progress::Failed(trouble);
        }
        let asked = self.ask(reply.texts.into_iter().map(BotMessage::text).collect(), Some(&agent.name));
        if reply.completed { Progress::Done } else { asked }
    }
}
