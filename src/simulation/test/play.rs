//! Plays one case in a fresh conversation, checks each turn, and stops at the first failure.

use std::time::{Duration, Instant};

use futures::FutureExt;
use serde_json::json;
use uuid::Uuid;

use super::assertion::Assertion;
use super::call::{self, Exchange};
use super::case::{Case, Check, TestStep};
use super::judge::{self, Judgement, Score};
use super::live::LiveClients;
use super::played::{Played, PlayedTurn, Problem, Verdict};
use super::recording::Recording;
use super::replay::Replay;
use super::rereading::RecordedMeaning;
use super::secrets::Secrets;
use crate::conversation::{
    Cause, Change, CommandSource, Conversation, Effect, Event, Failure, FailureKind, Millis, Outcome,
    Request, Situation, Understanding, UserMessage,
};
use crate::engine::{Decision, ModelUse, Refusal, is_marked_as_a_change};
use crate::net::Progress;
use crate::project::{Object, Project};
use crate::runtime::EffectCall;
use crate::runtime::language::Language;
use crate::simulation::player::{Player, Script};
use crate::understanding::local;

/// The clock stands still on replay, at noon on the first day of 2025.
const REPLAY_TIME: Millis = 1_735_732_800_000;

/// What answers the calls that a case itself does not: its recording, or the project's real clients.
enum Backend<'a> {
    Recorded(Replay<'a>),
    Live { clients: &'a LiveClients, models: &'a Language, sender: &'a str },
}

struct CaseScript<'a, 'c> {
    project: &'a Project,
    backend: Backend<'a>,
    /// What reads a recording's messages afresh, unless they are all to be taken as recorded.
    rereader: Option<&'a LiveClients>,
    played: Played<'c>,
    /// `None` before the first message.
    step: Option<&'c TestStep>,
    /// The names under the step's `fail` that something has been sent to.
    failed: Vec<&'c str>,
    /// The live call whose outcome is on its way to the engine.
    performed: Option<Object>,
    /// The part of the turn spent on loading the embedding model, which is not the turn's cost.
    loading: Duration,
}

/// Takes every message as it was recorded, to see whether a new recording holds together.
pub fn replay<'c>(project: &Project, case: &'c Case, recording: &Recording) -> Played<'c> {
    let backend = Backend::Recorded(Replay::new(recording, Secrets::credentials(project)));
    play(project, backend, None, case).now_or_never().expect("a replay waits for nothing")
}

pub async fn replay_afresh<'c>(
    project: &Project,
    clients: &LiveClients,
    case: &'c Case,
    recording: &Recording,
) -> Played<'c> {
    let backend = Backend::Recorded(Replay::new(recording, Secrets::credentials(project)));
    play(project, backend, Some(clients), case).await
}

pub async fn live<'c>(project: &Project, clients: &LiveClients, case: &'c Case) -> Played<'c> {
    let sender = format!("test-{}", Uuid::new_v4());
    let played = match clients.models().await {
        Ok(models) => play(project, Backend::Live { clients, models, sender: &sender }, None, case).await,
        Err(cause) => Played {
            verdict: Verdict::Failed(Problem::new(case.line, cause)),
            ..Played::unstarted(case, false)
        },
    };
    clients.forget(&sender);
    played
}

async fn play<'c>(
    project: &Project,
    backend: Backend<'_>,
    rereader: Option<&LiveClients>,
    case: &'c Case,
) -> Played<'c> {
    let started = Instant::now();
    let played = Played::unstarted(case, matches!(backend, Backend::Recorded(_)));
    let mut script = CaseScript {
        project,
        backend,
        rereader,
        played,
        step: None,
        failed: Vec::new(),
        performed: None,
        loading: Duration::ZERO,
    };
    let result = script.play(case).await;
    let CaseScript { mut played, backend, .. } = script;
    let checks = case.opening.len() + case.steps.iter().map(|step| step.checks.len()).sum::<usize>();
    match (result, backend) {
        (Err(problem), _) => played.verdict = Verdict::Failed(problem),
        _ if checks > 0 && checks == played.unjudged.len() => played.verdict = Verdict::Skipped,
        (Ok(()), Backend::Recorded(replay)) => {
            played.unused = replay.unused().map(|entry| entry.line).collect()
        }
        (Ok(()), Backend::Live { .. }) => {}
    }
    Played { took: started.elapsed(), ..played }
}

impl<'c> CaseScript<'_, 'c> {
    async fn play(&mut self, case: &'c Case) -> Result<(), Problem> {
        let mut player = Player::default();
        if !case.slots.is_empty() || !case.opening.is_empty() {
            let changes = case.slots.iter().cloned().map(|(name, value)| Change::SetSlot { name, value });
            let events = self.turn(&mut player, Cause::Changes(changes.collect())).await?;
            self.check(&case.opening, &events).await?;
        }
        for step in &case.steps {
            self.step = Some(step);
            let (text, metadata) = (step.text.clone(), step.metadata.clone());
            let message = UserMessage {
                text,
                metadata,
                stale: step.stale,
                channel: "rest".into(),
                ..UserMessage::default()
            };
            let events = self.turn(&mut player, Cause::Message(message)).await?;
            let failed = std::mem::take(&mut self.failed);
            if let Some((name, _)) = step.failures.iter().find(|(name, _)| !failed.contains(&name.as_str())) {
                let summary = format!("`fail` names `{name}`, which this turn did not call");
                return Err(Problem::new(step.line, summary));
            }
            // The start of a session is no part of the turn that brought it about.
            let heard = events.iter().position(|event| matches!(event, Event::UserUttered { .. }));
            self.check(&step.checks, &events[heard.unwrap_or(0)..]).await?;
        }
        Ok(())
    }

    async fn turn(&mut self, player: &mut Player, cause: Cause) -> Result<Vec<Event>, Problem> {
        let said = self.step.map(|step| step.text.clone());
        self.played.turns.push(PlayedTurn { said, ..PlayedTurn::default() });
        let started = Instant::now();
        let events = player.turn(self.project, cause, self).await;
        let loading = std::mem::take(&mut self.loading);
        self.current_turn().took = started.elapsed().saturating_sub(loading);
        // A message that was refused is no turn.
        self.played.turns.pop_if(|turn| turn.events.is_empty());
        events
    }

    /// Holds a turn's events to the checks of its step.
    async fn check(&mut self, checks: &[Check], events: &[Event]) -> Result<(), Problem> {
        let (said, ordered) = self.step.map_or(("", false), |step| (&step.text, step.ordered));
        let mut from = 0;
        for Check { line, written, assertion } in checks {
            let actual = match assertion {
                Assertion::Judged(judgement) => self.judge(judgement, *line, said, events).await?,
                _ => match assertion.find(self.project, &events[from..]) {
                    Some(used) => {
                        from += if ordered { used } else { 0 };
                        continue;
                    }
                    None => assertion.actual(events),
                },
            };
            if actual.is_empty() {
                continue;
            }
            let order = if from > 0 { ", after the assertion above it" } else { "" };
            let labels = std::iter::once("actual  ").chain(std::iter::repeat("        "));
            let details = labels.zip(actual).map(|(label, line)| format!("{label} {line}")).collect();
            return Err(Problem { line: *line, summary: format!("expected {written}{order}"), details });
        }
        Ok(())
    }

    /// The scores that fell short, or nothing if one did not or there is no model to ask.
    async fn judge(
        &mut self,
        judgement: &Judgement,
        line: u32,
        said: &str,
        events: &[Event],
    ) -> Result<Vec<String>, Problem> {
        let has_judge = match &self.backend {
            Backend::Recorded(replay) => replay.has("judge", None),
            Backend::Live { models, .. } => models.judge().is_some(),
        };
        if !has_judge {
            self.played.unjudged.push(line);
            return Ok(Vec::new());
        }
        let mut short = Vec::new();
        for answer in judgement.answers(events) {
            let call = judgement.call(said, answer);
            let score: Score = match &mut self.backend {
                Backend::Recorded(replay) => replay.answer(&call, line)?,
                Backend::Live { models, .. } => {
                    let problem = |cause: String| Problem::new(line, cause);
                    let request = judgement.request(said, answer, events).map_err(problem)?;
                    let Some(model) = models.judge() else { continue };
                    let reply = model.chat(&request, None, &Default::default(), None).await;
                    let reply = reply.map_err(|failure| problem(format!("the judge failed: {failure}")))?;
                    let score = judge::score(&reply).map_err(problem)?;
                    self.played.judge_replies.push(reply);
                    self.played.calls.push(Exchange { call, reply: json!(score) });
                    score
                }
            };
            if score.score >= judgement.threshold {
                return Ok(Vec::new());
            }
            short.push(format!("{} for {answer:?}: {}", score.score, score.reason));
        }
        Ok(if short.is_empty() { vec!["there was no such message".into()] } else { short })
    }

    fn line(&self) -> u32 {
        self.step.map_or(self.played.case.line, |step| step.line)
    }

    fn current_turn(&mut self) -> &mut PlayedTurn {
        self.played.turns.last_mut().expect("a turn has begun")
    }

    /// From the step's `fail`, or from a stub.
    fn given_outcome(&mut self, request: &Request) -> Result<Option<Outcome>, Problem> {
        let goes_to = |name: &String| match request {
            Request::RunAction { name: action, .. } => action == name,
            Request::ListTools { servers } => servers.contains(name),
            Request::CallTool(call) => call.server == *name || call.tool == *name,
            Request::SendToAgent(message) => message.agent == *name,
            _ => false,
        };
        if let Some((name, outcome)) =
            self.step.into_iter().flat_map(|step| &step.failures).find(|(name, _)| goes_to(name))
        {
            self.failed.push(name);
            return Ok(Some(outcome.clone()));
        }
        let (Request::RunAction { name, .. }, stubs) = (request, &self.played.case.stubs) else {
            return Ok(None);
        };
        match stubs.get(name) {
            Some(reply) => Ok(Some(Outcome::ActionReturned(reply.clone()))),
            None if stubs.is_empty() || name.starts_with("validate_") => Ok(None),
            None => Err(Problem::new(
                self.line(),
                format!("`{name}` has no stub; a case that stubs one action has to stub all that it runs"),
            )),
        }
    }
}

impl Script for CaseScript<'_, '_> {
    type Error = Problem;

    fn now(&self) -> Millis {
        match self.backend {
            Backend::Recorded(_) => REPLAY_TIME,
            Backend::Live { .. } => jiff::Timestamp::now().as_millisecond(),
        }
    }

    fn has_model(&self, purpose: ModelUse<'_>) -> bool {
        match (&self.backend, purpose) {
            (Backend::Live { models, .. }, _) => models.has_model(purpose),
            (Backend::Recorded(replay), ModelUse::Agent(name)) => replay.has("model", Some(name)),
            (Backend::Recorded(replay), ModelUse::Rephrasing) => replay.has("rephrase", None),
        }
    }

    fn dictated(&self) -> Option<Understanding> {
        Some(Understanding::new(self.step?.commands.clone()?, CommandSource::Model))
    }

    async fn understand(
        &mut self,
        conversation: &Conversation,
        text: &str,
    ) -> Result<Understanding, Problem> {
        let typed = conversation.pending_message().map_or(text, |message| &message.text);
        let situation = Situation::new(self.project, conversation);
        let (call, line) = (call::of_message(situation, typed), self.line());
        let started = Instant::now();
        let language = match &mut self.backend {
            Backend::Recorded(replay) => {
                let recorded: RecordedMeaning = replay.answer(&call, line)?;
                let Some(clients) = self.rereader else { return Ok(recorded.meaning) };
                let reread = recorded.reread(clients, situation, text, self.now(), line).await?;
                self.played.remarks.extend(reread.remark.map(|remark| (line, remark)));
                self.played.unchecked += usize::from(reread.is_unchecked);
                return Ok(reread.meaning);
            }
            Backend::Live { clients, .. } => {
                clients.language().await.map_err(|cause| Problem::new(line, cause))?
            }
        };
        self.loading += started.elapsed();
        let understanding = language.understand(conversation, text, self.now()).await;
        let by_meaning =
            language.why_by_words().is_none() && local::without_ranking(situation, text).is_none();
        let reply = json!(RecordedMeaning::new(self.project, &understanding, by_meaning));
        self.played.calls.push(Exchange { call, reply });
        Ok(understanding)
    }

    async fn perform(&mut self, conversation: &Conversation, effect: &Effect) -> Result<Outcome, Problem> {
        let request = &effect.request;
        if let Some(outcome) = self.given_outcome(request)? {
            return Ok(match outcome {
                // A real call that ended so would not count as failed.
                Outcome::Failed(Failure { kind: FailureKind::TimedOut | FailureKind::Malformed, detail })
                    if request.changes_the_world()
                        && is_marked_as_a_change(self.project, &conversation.stack) =>
                {
                    Outcome::Unknown(detail)
                }
                other => other,
            });
        }
        let call = call::of_request(self.project, conversation, request);
        let (now, line) = (self.now(), self.line());
        let (clients, sender) = match &mut self.backend {
            Backend::Recorded(replay) => return replay.answer(&call, line),
            Backend::Live { clients, sender, .. } => (*clients, *sender),
        };
        let recent: Vec<_> = self.played.events().map(|event| (now, event.clone())).collect();
        let effect_call = EffectCall {
            sender,
            // Servers take the id for an idempotency key, and the seeded one is the same in every case.
            effect: &Effect { id: Uuid::new_v4().to_string(), request: request.clone() },
            only_inspect: false,
            conversation,
            recent: &recent,
            progress: &Progress::default(),
            task_opened: &|_, _| {},
        };
        let outcome = clients.perform(effect_call, now).await.map_err(|cause| Problem {
            line,
            summary: "this case has no recording, and cannot run live".into(),
            details: cause.lines().map(str::to_owned).collect(),
        })?;
        self.performed = Some(call);
        Ok(outcome)
    }

    fn observe(&mut self, decision: &Decision) {
        decision.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        if let (true, Backend::Live { clients, sender, .. }) = (decision.restarted(), &self.backend) {
            clients.forget(sender);
        }
        // What is recorded is the outcome as the engine let it in.
        if let (Some(call), Some(Event::EffectFinished { outcome, .. })) =
            (self.performed.take(), decision.events.first())
        {
            self.played.calls.push(Exchange { call, reply: call::reply(outcome) });
        }
        self.current_turn().events.extend_from_slice(&decision.events);
    }

    fn refused(&self, refusal: Refusal) -> Problem {
        Problem::new(self.line(), refusal.to_string())
    }
}
