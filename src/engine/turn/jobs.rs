//! The one way of waiting. A tool or an agent holds its place on its flow's frame: it is driven when
//! that frame is on top, hears the user when it has the floor, and asks again after a digression.

use crate::conversation::{AgentInFlow, Event, FailureKind, Job, Outcome, Phase, Request, Work};
use crate::engine::commands::plan::Plan;
use crate::engine::context::Run;
use crate::engine::flows::correction::RESTARTED_AGENT;
use crate::engine::flows::failure::Trouble;
use crate::project::{AgentCall, BotMessage, Protocol};

/// Where a job stands after it has been driven.
pub enum Progress {
    /// It waits for an effect, or wants to be driven again.
    Working,
    /// It has put this question to the user.
    Asked(Vec<BotMessage>),
    Done,
    Failed(Trouble),
}

impl Run<'_> {
    pub fn put_work(&mut self, work: Work) {
        if let Some(top) = self.stack.last_mut() {
            top.phase = Phase::Busy(Box::new(work));
        }
    }

    fn take_work(&mut self) -> Option<Work> {
        let top = self.stack.last_mut().filter(|top| top.work().is_some())?;
        match std::mem::take(&mut top.phase) {
            Phase::Busy(work) => Some(*work),
            _ => None,
        }
    }

    fn in_top_flow(&self, agent: &str) -> AgentInFlow {
        AgentInFlow {
            agent: agent.to_owned(),
            flow: self.stack.last().map(|top| top.flow.clone()).unwrap_or_default(),
        }
    }

    pub fn call_agent(&mut self, call: &AgentCall) {
        let Some(agent) = self.project.agents.get(&call.agent) else { return };
        let mut restarted = false;
        if let Some((root, path)) = self.top_path() {
            let root = &mut self.stack[root];
            restarted = root.context.shift_remove(RESTARTED_AGENT).is_some();
            if let Some(parked) = root.parked.take_if(|parked| parked.0 == path) {
                return self.put_work(parked.1);
            }
        }
        self.record(Event::AgentStarted(self.in_top_flow(&agent.name)));
        let job = match agent.protocol {
            Protocol::A2a(_) => Job::Remote(crate::engine::jobs::a2a_agent::new_task(agent)),
            Protocol::Mcp(_) => Job::Loop(self.new_loop(agent, call, restarted)),
        };
        self.put_work(Work { addressed: true, ..Work::new(job) });
    }

    /// Decides whether a new message is for the job that has the floor, or interrupts it.
    pub fn pass_or_take_floor(&mut self, plan: &Plan) {
        for frame in &mut self.stack {
            if let Phase::Busy(work) = &mut frame.phase {
                work.addressed = false;
            }
        }
        let Some(mut work) = self.take_work() else { return };
        work.addressed = plan.for_agent || !plan.changes_course();
        if !work.addressed && !plan.cancel && !std::mem::replace(&mut work.interrupted, true) {
            self.note_agent(&work.job, Event::AgentInterrupted);
        }
        self.put_work(work);
    }

    /// Drives the top frame's job, which has no effect pending.
    pub fn carry_on_work(&mut self) {
        let Some(mut work) = self.take_work() else { return };
        let hears = std::mem::take(&mut work.addressed);
        if std::mem::take(&mut work.interrupted) {
            self.note_agent(&work.job, Event::AgentResumed);
            if let Job::Loop(state) = &mut work.job {
                state.resumed = true;
            }
        }
        if let Some(agent) = work.job.agent().filter(|_| hears) {
            self.record(Event::AgentAddressed(agent.to_owned()));
        }
        let progress = match (work.question.take(), &mut work.job) {
            (Some(question), job) if !hears => self.ask(question, job.agent()),
            (_, Job::Action(_)) => Progress::Done,
            (_, Job::Tool(tool_use)) => self.drive_tool_step(tool_use, hears),
            (_, Job::Remote(task)) => self.send_to_remote(task),
            (_, Job::Loop(state)) => self.drive_loop(state, hears),
        };
        self.settle(work, progress);
    }

    /// Says the messages. The last is the question that a digression comes back to.
    pub fn ask(&mut self, mut messages: Vec<BotMessage>, agent: Option<&str>) -> Progress {
        for message in &messages {
            self.say(message.clone(), agent);
        }
        Progress::Asked(messages.split_off(messages.len().saturating_sub(1)))
    }

    pub fn take_outcome(&mut self, id: String, outcome: Outcome, millis: u32) {
        let pending = self.conversation().pending().iter().find(|effect| effect.id == id);
        let request = pending.map(|effect| effect.request.clone());
        self.record(Event::EffectFinished { id: id.clone(), outcome: outcome.clone(), millis });
        // The outcome of something that is no longer awaited is logged, and moves nothing.
        let Some(request) = request else { return };
        let unsent = matches!(&outcome, Outcome::Failed(failure) if failure.kind == FailureKind::Unreachable);
        let by_step =
            self.stack.last().and_then(|top| top.work()).is_some_and(|work| work.question.is_none());
        if request.changes_the_world() && by_step && !unsent {
            self.seal_step();
        }
        match request {
            Request::CancelTask { .. } | Request::DismissTool { .. } => {}
            Request::Rephrase { .. } => self.publish_rephrased(outcome),
            Request::Search { .. } => self.action_finished(outcome),
            Request::RunAction { name, .. } => {
                self.record(Event::ActionRan(name));
                self.action_finished(outcome);
            }
            request => {
                let Some(mut work) = self.take_work() else { return };
                let progress = match (&mut work.job, request) {
                    (Job::Remote(task), Request::SendToAgent(sent)) => {
                        self.remote_replied(task, sent, outcome)
                    }
                    (Job::Loop(state), request) => self.loop_took_outcome(state, &id, &request, outcome),
                    (Job::Tool(tool_use), _) => self.tool_answered(tool_use, outcome),
                    _ => Progress::Working,
                };
                self.settle(work, progress);
            }
        }
    }

    fn settle(&mut self, mut work: Work, progress: Progress) {
        match progress {
            Progress::Working => self.put_work(work),
            Progress::Asked(question) => {
                if work.job.agent().is_some() {
                    self.record(Event::ActionRan("action_agent_request_user_input".into()));
                }
                self.record(Event::ActionRan("action_listen".into()));
                work.question = Some(question);
                self.put_work(work);
            }
            Progress::Done => self.note_agent(&work.job, Event::AgentCompleted),
            Progress::Failed(trouble) => {
                let flow = self.stack.last().map(|top| top.flow.clone()).unwrap_or_default();
                self.abandon(&work, &flow, "it failed");
                self.fail_step(trouble);
            }
        }
    }

    /// Tells the far end, where there is one to tell, that the job will not be finished.
    pub fn abandon(&mut self, work: &Work, flow: &str, reason: &str) {
        match &work.job {
            Job::Action(_) => {}
            Job::Tool(tool_use) => self.dismiss_tool(tool_use),
            Job::Loop(state) => state.uses.iter().for_each(|tool_use| self.dismiss_tool(tool_use)),
            Job::Remote(remote) => {
                if let Some(task) = &remote.task {
                    self.request(Request::CancelTask { agent: remote.agent.clone(), task: task.clone() });
                }
            }
        }
        if let Some(agent) = work.job.agent() {
            let agent = AgentInFlow { agent: agent.to_owned(), flow: flow.to_owned() };
            self.record(Event::AgentCancelled { agent, reason: reason.to_owned() });
        }
    }

    fn note_agent(&mut self, job: &Job, event: fn(AgentInFlow) -> Event) {
        if let Some(agent) = job.agent() {
            self.record(event(self.in_top_flow(agent)));
        }
    }
}
