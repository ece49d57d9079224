//! Moves the top frame on by one step.

use std::borrow::Cow;

use serde_json::Value;

use crate::conversation::{COLLECT_PATTERN, Event, Origin, Phase, StepPath};
use crate::engine::context::{Run, object};
use crate::engine::flows::failure::Trouble;
use crate::engine::speech::Unsaid;
use crate::project::{ActionName, Collect, Flow, Next, Object, Scope, Step, StepKind, Target};

impl<'a> Run<'a> {
    pub fn take_step(&mut self) {
        let Some(top) = self.stack.last() else { return };
        let Some(flow) = self.current_flow(top).filter(|_| !top.is_over()) else {
            return self.end_flow();
        };
        let at = top.step.as_deref().and_then(|id| flow.step_index(id));
        let target = match (&top.phase, at) {
            (Phase::Busy(_), _) => return self.carry_on_work(),
            (Phase::Due, Some(index)) => Target::Step(index),
            (Phase::Done, Some(index)) => self.follow(&flow.steps[index].next, !flow.built_in),
            _ => {
                self.record(Event::FlowStarted { flow: flow.id.clone(), context: top.context.clone() });
                Target::Step(0)
            }
        };
        match target {
            Target::Step(index) if index < flow.steps.len() => self.enter(flow, index),
            _ => self.end_flow(),
        }
    }

    pub fn follow(&mut self, next: &Next, record_branch: bool) -> Target {
        if next.branches.is_empty() {
            return next.otherwise;
        }
        let context = self.context();
        let scope = Scope { slots: self.situation().slots(), context: &context };
        let taken = next.branches.iter().position(|branch| branch.when.holds(scope));
        if let Some(top) = self.stack.last().filter(|_| record_branch) {
            self.record(Event::BranchTaken {
                from: top.place(),
                branch: taken.unwrap_or(next.branches.len()),
            });
        }
        taken.map_or(next.otherwise, |index| next.branches[index].then)
    }

    /// What conditions and templates see as `context`: the top frame, over the one that it asks for.
    pub fn context(&self) -> Cow<'_, Object> {
        let Some((top, below)) = self.stack.split_last() else { return Cow::Owned(Object::new()) };
        let asker = below.last().filter(|asker| top.flow == COLLECT_PATTERN && !asker.context.is_empty());
        if asker.is_none() && self.current_flow(top).is_some_and(|flow| flow.built_in) {
            return Cow::Borrowed(&top.context);
        }
        let mut context = asker.map(|asker| asker.context.clone()).unwrap_or_default();
        context.extend(top.context.clone());
        let place = top.place();
        context.extend(object([("flow_id", place.flow.into()), ("step_id", place.step.into())]));
        Cow::Owned(context)
    }

    pub fn top_step(&self) -> Option<&'a Step> {
        let top = self.stack.last()?;
        let flow = self.current_flow(top)?;
        flow.steps.get(flow.step_index(top.step.as_deref()?)?)
    }

    /// The top frame's root, and the path from it to the step in hand. `None` within a pattern.
    pub fn top_path(&self) -> Option<(usize, StepPath)> {
        let root = self.stack.iter().rposition(|frame| frame.origin != Origin::Call)?;
        let path = self.stack[root..]
            .iter()
            .map(|frame| self.current_flow(frame)?.step_index(frame.step.as_deref()?));
        self.stack[root].is_root().then(|| Some((root, path.collect::<Option<StepPath>>()?)))?
    }

    /// Notes that the step in hand, if it is irreversible, has now been sent.
    pub fn seal_step(&mut self) {
        if self.top_step().is_some_and(|step| step.irreversible)
            && let Some((root, path)) = self.top_path()
            && !self.stack[root].sealed.contains(&path)
        {
            self.stack[root].sealed.push(path);
        }
    }

    fn enter(&mut self, flow: &'a Flow, index: usize) {
        let step = &flow.steps[index];
        let Some(top) = self.stack.last_mut() else { return };
        top.step.get_or_insert_default().clone_from(&step.id);
        top.phase = Phase::Done;
        if !flow.built_in {
            let place = top.place();
            self.record(Event::StepEntered(place));
        }
        if let Some((root, path)) = self.top_path()
            && !self.stack[root].trail.contains(&path)
        {
            self.stack[root].trail.push(path);
        }
        match &step.kind {
            StepKind::Action(name) => self.run_action_step(name),
            StepKind::Collect(collect) => self.start_collecting(collect),
            StepKind::SetSlots(values) => self.set_slots_in_step(values.clone()),
            StepKind::CallAgent(call) => self.call_agent(call),
            StepKind::CallTool(call) => self.call_tool(call),
            StepKind::CallFlow(id) => {
                self.seal_step();
                let called = self.project.flows.get(id).map(|flow| self.new_frame(flow, Origin::Call));
                self.stack.extend(called);
            }
            StepKind::Link(id) => match self.project.flows.get(id) {
                Some(target) => self.link_to(target),
                None => self.end_flow(),
            },
            StepKind::Noop => {}
        }
    }

    fn run_action_step(&mut self, name: &ActionName) {
        let name = match name {
            ActionName::Fixed(name) => Cow::Borrowed(name.as_str()),
            ActionName::Computed(template) => {
                template.render_context(&self.context()).unwrap_or_default().into()
            }
        };
        if self.project.responses.contains_key(&*name) {
            return self.run_response_step(&name);
        }
        self.run_action(&name);
        self.await_action(&name);
    }

    /// A flow must not go on as if the user had read what was never said, least of all a question.
    fn run_response_step(&mut self, name: &str) {
        let Some(top) = self.stack.last() else { return };
        let asks = top.asks_for_a_slot();
        let repairs = top.origin == Origin::Pattern;
        let draft = match self.render(name, &Object::new()) {
            Ok(draft) => draft,
            // A cancel or a correction has to go through, however it is worded.
            Err(unsaid) if repairs && !asks => self.apology_for(&unsaid),
            // As in Rasa.
            Err(unsaid @ Unsaid::NoVariation(_)) if !asks => self.apology_for(&unsaid),
            Err(unsaid) => return self.fail_step(unsaid.into()),
        };
        self.seal_step();
        self.record(Event::ActionRan(name.to_owned()));
        self.send(draft);
    }

    fn start_collecting(&mut self, collect: &Collect) {
        if collect.ask_before_filling && !self.slot(&collect.slot).is_null() {
            self.set_slots_in_step(vec![(collect.slot.clone(), Value::Null)]);
        }
        let collect_action = format!("action_ask_{}", collect.slot);
        let can_ask = self.project.responses.contains_key(&collect.utter)
            || self.project.actions.contains_key(&collect_action);
        let has_default =
            self.project.slots.get(&collect.slot).is_some_and(|slot| !slot.initial_value.is_null());
        if !can_ask && self.slot(&collect.slot).is_null() {
            if !has_default {
                self.fail_step(Trouble::broken(format!("nothing asks for `{}`", collect.slot)));
            }
            return;
        }
        let mut context = object([
            ("collect", collect.slot.as_str().into()),
            ("utter", collect.utter.as_str().into()),
            ("collect_action", collect_action.into()),
        ]);
        if !collect.rejections.is_empty() {
            context
                .insert("rejections".into(), crate::engine::flows::rejection::describe(&collect.rejections));
        }
        self.push_pattern(COLLECT_PATTERN, context);
    }
}
