//! The steps and branches of a project's own flows that no test reached.

use std::collections::{HashMap, HashSet};
use std::fmt;

use super::played::Played;
use crate::conversation::Event;
use crate::project::{Flow, Project, Step};

/// Something to reach at a step.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Goal {
    Enter,
    /// An index into the step's branches, or their number for `else`.
    Branch(usize),
    OnError,
    OnUnknown,
    OnGiveUp,
}

pub struct Coverage<'a> {
    project: &'a Project,
    /// By flow and step.
    reached: HashSet<(&'a str, &'a str, Goal)>,
}

impl<'a> Coverage<'a> {
    pub fn of(project: &'a Project, results: &'a [Played<'_>]) -> Self {
        let mut coverage = Self { project, reached: HashSet::new() };
        for played in results {
            // For each called flow, the step that called it last.
            let mut callers = HashMap::new();
            for event in played.events() {
                match event {
                    Event::StepEntered(at) => {
                        coverage.reached.insert((&at.flow, &at.step, Goal::Enter));
                        if let Some(called) = coverage.step(&at.flow, &at.step).and_then(Step::called_flow) {
                            callers.insert(called, (at.flow.as_str(), at.step.as_str()));
                        }
                    }
                    Event::FlowCompleted(at) | Event::FlowCancelled { at, .. } => {
                        callers.retain(|called, (caller, _)| *called != at.flow && *caller != at.flow);
                    }
                    Event::BranchTaken { from, branch } => {
                        coverage.reached.insert((&from.flow, &from.step, Goal::Branch(*branch)));
                    }
                    Event::QuestionGivenUp(at) => {
                        _ = coverage.reached.insert((&at.flow, &at.step, Goal::OnGiveUp))
                    }
                    Event::StepFailed { at, reason } => {
                        let failed = (at.flow.as_str(), at.step.as_str());
                        let outwards =
                            std::iter::successors(Some(failed), |(flow, _)| callers.get(flow).copied());
                        let handler = outwards.take(callers.len() + 1).find_map(|(flow, id)| {
                            let step = coverage.step(flow, id)?;
                            if step.on_unknown.is_some() && reason.starts_with("unknown") {
                                return Some((flow, id, Goal::OnUnknown));
                            }
                            step.on_error.is_some().then_some((flow, id, Goal::OnError))
                        });
                        coverage.reached.extend(handler);
                    }
                    _ => {}
                }
            }
        }
        coverage
    }

    fn step(&self, flow: &str, id: &str) -> Option<&'a Step> {
        let flow = self.project.flows.get(flow)?;
        flow.steps.get(flow.step_index(id)?)
    }

    fn goals(&self) -> impl Iterator<Item = (&'a Flow, &'a Step, Goal)> {
        let flows = self.project.flows.values().filter(|flow| !flow.built_in);
        flows.flat_map(|flow| flow.steps.iter().map(move |step| (flow, step))).flat_map(|(flow, step)| {
            let conditions = step.next.branches.len();
            let branches = (0..=conditions).filter(move |_| conditions > 0).map(Goal::Branch);
            let goals = std::iter::once(Goal::Enter)
                .chain(branches)
                .chain(step.on_error.as_ref().map(|_| Goal::OnError))
                .chain(step.on_unknown.as_ref().map(|_| Goal::OnUnknown))
                .chain(step.on_give_up.as_ref().map(|_| Goal::OnGiveUp));
            goals.map(move |goal| (flow, step, goal))
        })
    }

    fn has_reached(&self, (flow, step, goal): (&Flow, &Step, Goal)) -> bool {
        self.reached.contains(&(flow.id.as_str(), step.id.as_str(), goal))
    }
}

impl fmt::Display for Coverage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |steps: bool| {
            let goals: Vec<_> = self.goals().filter(|(.., goal)| (*goal == Goal::Enter) == steps).collect();
            format!("{} of {}", goals.iter().filter(|goal| self.has_reached(**goal)).count(), goals.len())
        };
        write!(f, "Coverage: {} steps, {} branches", share(true), share(false))?;
        for (flow, step, goal) in self.goals().filter(|goal| !self.has_reached(*goal)) {
            let branch = match goal {
                Goal::Enter => String::new(),
                // The step is listed itself, which says it all.
                _ if !self.has_reached((flow, step, Goal::Enter)) => continue,
                Goal::Branch(index) => match step.next.branches.get(index) {
                    Some(branch) => format!(", if: {}", branch.when.source()),
                    None => ", else".into(),
                },
                Goal::OnError => ", on_error".into(),
                Goal::OnUnknown => ", on_unknown".into(),
                Goal::OnGiveUp => ", on_give_up".into(),
            };
            write!(f, "\n  not reached: flow {}, step {}{branch}", flow.id, step.id)?;
        }
        Ok(())
    }
}
