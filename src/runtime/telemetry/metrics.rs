//! Counts for Prometheus. Labels are kinds and the project's own names, never anything a user sent.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

use super::logs;
use crate::conversation::{CommandSource, Event, ModelReply, Outcome, Request};
use crate::project::Project;
use crate::runtime::TurnError;

type OneLabel = [(&'static str, &'static str); 1];
type Labels<const N: usize> = [(&'static str, String); N];

pub struct Metrics {
    registry: Registry,
    turns: Family<OneLabel, Counter>,
    turn_seconds: Histogram,
    recovered: Counter,
    commits: Counter,
    flows: Family<Labels<2>, Counter>,
    effects: Family<Labels<3>, Counter>,
    effect_seconds: Family<OneLabel, Histogram, fn() -> Histogram>,
    messages: Family<OneLabel, Counter>,
    tokens: Family<OneLabel, Counter>,
    in_flight: Gauge,
    unknown_outcomes: Gauge,
}

/// From a millisecond to about a minute.
fn seconds() -> Histogram {
    Histogram::new(exponential_buckets(0.001, 2.0, 17))
}

impl Metrics {
    pub fn new() -> Self {
        fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("baton");
        let to = &mut registry;
        Self {
            turns: add(to, "turns", "Turns by result", Family::default()),
            turn_seconds: add(
                to,
                "turn_duration_seconds",
                "From accepting a turn to its last commit",
                seconds(),
            ),
            recovered: add(to, "recovered_turns", "Unfinished turns taken over", Counter::default()),
            commits: add(to, "commits", "Rows that turns appended to the log", Counter::default()),
            flows: add(to, "flows", "What happened to user flows", Family::default()),
            effects: add(to, "effects", "Calls to the outside by outcome", Family::default()),
            effect_seconds: add(
                to,
                "effect_duration_seconds",
                "The time that calls to the outside took",
                Family::new_with_constructor(seconds as fn() -> Histogram),
            ),
            messages: add(to, "messages", "Users' messages by what understood them", Family::default()),
            tokens: add(to, "model_tokens", "Tokens used by chat models", Family::default()),
            in_flight: add(to, "turns_in_flight", "Turns running or queued", Gauge::default()),
            unknown_outcomes: add(to, "unknown_outcomes", "Unresolved, over all replicas", Gauge::default()),
            registry,
        }
    }

    pub fn turn_finished<T>(&self, result: &Result<T, TurnError>, took: Duration) {
        self.count_turn(match result {
            Ok(_) => "answered",
            Err(TurnError::Store(_)) => "failed",
            Err(_) => "refused",
        });
        if result.is_ok() {
            self.turn_seconds.observe(took.as_secs_f64());
        }
    }

    pub fn count_turn(&self, result: &'static str) {
        self.turns.get_or_create(&[("result", result)]).inc();
    }

    pub fn turn_recovered(&self) {
        self.recovered.inc();
    }

    pub fn effect_finished(&self, request: &Request, outcome: &Outcome, took: Duration) {
        let (kind, name) = request.addressee();
        let labels = [("kind", kind.into()), ("name", name), ("outcome", logs::verdict(outcome).into())];
        self.effects.get_or_create(&labels).inc();
        self.effect_seconds.get_or_create(&[("kind", kind)]).observe(took.as_secs_f64());
        outcome.model_reply().into_iter().for_each(|reply| self.count_tokens(reply));
    }

    pub fn committed(&self, project: &Project, events: &[Event]) {
        self.commits.inc();
        for event in events {
            let (flow, outcome) = match event {
                Event::FlowStarted { flow, .. } => (flow, "started"),
                Event::FlowCompleted(place) => (&place.flow, "completed"),
                Event::FlowCancelled { at: place, .. } => (&place.flow, "cancelled"),
                Event::FlowInterrupted(place) => (&place.flow, "interrupted"),
                Event::StepFailed { at, .. } => (&at.flow, "step_failed"),
                Event::UserUttered { understanding, .. } => {
                    let by = match understanding.source {
                        _ if understanding.model_failure.is_some() => "fallback",
                        CommandSource::Payload => "payload",
                        CommandSource::Local => "local",
                        CommandSource::Model => "model",
                    };
                    self.messages.get_or_create(&[("understood_by", by)]).inc();
                    understanding.model_call.iter().for_each(|call| self.count_tokens(&call.reply));
                    continue;
                }
                _ => continue,
            };
            if project.flows.get(flow).is_some_and(|flow| !flow.is_pattern()) {
                self.flows.get_or_create(&[("flow", flow.clone()), ("outcome", outcome.into())]).inc();
            }
        }
    }

    fn count_tokens(&self, reply: &ModelReply) {
        self.tokens.get_or_create(&[("kind", "prompt")]).inc_by(reply.prompt_tokens.into());
        self.tokens.get_or_create(&[("kind", "completion")]).inc_by(reply.completion_tokens.into());
    }

    /// In the OpenMetrics text format. With no count of unknown outcomes, the last one stands.
    pub fn render(&self, in_flight: usize, unknown_outcomes: Option<i64>) -> String {
        self.in_flight.set(in_flight.try_into().unwrap_or(i64::MAX));
        self.unknown_outcomes.set(unknown_outcomes.unwrap_or(self.unknown_outcomes.get()));
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)
            .expect("a string takes any text");
        text
    }
}
