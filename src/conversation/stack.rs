//! The dialogue stack, and the only ways to add, move and remove its frames.

use serde::{Deserialize, Serialize};

use super::{Event, Frame, FrameId, Origin, Phase, RunningJob};
use crate::project::Pattern;

/// Reads as a slice of frames, lowest first. A method that takes an id panics if no frame has it.
///
/// A new frame's id is above every id in the conversation's log, so a stored id names one frame for good.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stack {
    #[serde(rename = "stack")]
    frames: Vec<Frame>,
    last_frame_id: FrameId,
}

impl std::ops::Deref for Stack {
    type Target = [Frame];

    fn deref(&self) -> &[Frame] {
        &self.frames
    }
}

impl Stack {
    /// The event that turns `before` into this stack, unless they are equal.
    pub fn into_change(mut self, before: &Self) -> Option<Event> {
        let kept = before.iter().zip(&self.frames).take_while(|(old, new)| old == new).count();
        let (dropped, frames) = (before.len() - kept, self.frames.split_off(kept));
        (dropped > 0 || !frames.is_empty()).then_some(Event::StackChanged { kept, dropped, frames })
    }

    pub(super) fn apply_change(&mut self, kept: usize, frames: &[Frame]) {
        self.count_ids();
        self.frames.truncate(kept);
        self.frames.extend_from_slice(frames);
        self.count_ids();
    }

    /// A copy for one decision to change.
    pub fn working_copy(&self) -> Self {
        let mut copy = self.clone();
        copy.count_ids();
        copy
    }

    /// A snapshot may have frames and no counter, so this comes before any frame leaves.
    fn count_ids(&mut self) {
        self.last_frame_id = self.iter().map(|frame| frame.id).fold(self.last_frame_id, FrameId::max);
    }

    fn position(&self, id: FrameId) -> usize {
        self.iter().rposition(|frame| frame.id == id).expect("the frame is on the stack")
    }

    pub fn frame(&self, id: FrameId) -> &Frame {
        &self.frames[self.position(id)]
    }

    /// That frame and all above it.
    pub fn starting_at(&self, id: FrameId) -> &[Frame] {
        &self.frames[self.position(id)..]
    }

    pub fn above(&self, id: FrameId) -> &[Frame] {
        &self.starting_at(id)[1..]
    }

    /// A flow's frame, those of the flows it has called, and the question that the last is asking.
    pub fn chain(&self, root: FrameId) -> &[Frame] {
        let frames = self.starting_at(root);
        let flows = 1 + frames[1..].iter().take_while(|frame| frame.origin == Origin::Call).count();
        let asks = frames.get(flows).is_some_and(|frame| frame.is(Pattern::CollectInformation));
        &frames[..flows + usize::from(asks)]
    }

    /// The flow or pattern whose chain the top frame belongs to.
    pub fn top_owner(&self) -> Option<&Frame> {
        self.iter().rfind(|frame| frame.origin != Origin::Call && !frame.is(Pattern::CollectInformation))
    }

    /// The user flows that were not called and are not ending, the active one first.
    pub fn open_roots(&self) -> impl DoubleEndedIterator<Item = &Frame> {
        self.iter().rev().filter(|frame| frame.is_root() && !frame.is_over())
    }

    pub fn frame_mut(&mut self, id: FrameId) -> &mut Frame {
        let position = self.position(id);
        &mut self.frames[position]
    }

    pub(super) fn frames_mut(&mut self) -> impl Iterator<Item = &mut Frame> {
        self.frames.iter_mut()
    }

    pub fn top_mut(&mut self) -> Option<&mut Frame> {
        self.frames.last_mut()
    }

    pub fn running_jobs_mut(&mut self) -> impl Iterator<Item = &mut RunningJob> {
        let phases = self.frames.iter_mut().map(|frame| &mut frame.phase);
        phases.filter_map(|phase| if let Phase::Busy(running) = phase { Some(&mut **running) } else { None })
    }

    fn insert(&mut self, position: usize, frame: Frame) -> FrameId {
        self.last_frame_id += 1;
        self.frames.insert(position, Frame { id: self.last_frame_id, ..frame });
        self.last_frame_id
    }

    pub fn push(&mut self, frame: Frame) {
        self.insert(self.len(), frame);
    }

    pub fn insert_below(&mut self, id: FrameId, frame: Frame) {
        self.insert(self.position(id), frame);
    }

    pub fn insert_above(&mut self, id: FrameId, frame: Frame) -> FrameId {
        self.insert(self.position(id) + 1, frame)
    }

    pub fn pop(&mut self) -> Option<Frame> {
        self.frames.pop()
    }

    pub fn remove_if(&mut self, is_chosen: impl Fn(&Frame) -> bool) -> Vec<Frame> {
        self.frames.extract_if(.., |frame| is_chosen(frame)).collect()
    }

    /// A flow's frame, with its calls and the patterns that belong to it.
    pub fn frames_of(&self, root: FrameId) -> &[Frame] {
        let own = self.above(root).iter().take_while(|frame| !frame.is_root()).count();
        &self.starting_at(root)[..=own]
    }

    /// Moves a flow's frames above all the others.
    pub fn bring_to_top(&mut self, root: FrameId) {
        let (position, length) = (self.position(root), self.frames_of(root).len());
        self.frames[position..].rotate_left(length);
    }

    /// Makes a change as if the top `count` frames were not there, and leaves them on top.
    pub fn beneath_top(&mut self, count: usize, change: impl FnOnce(&mut Self)) {
        let top = self.frames.split_off(self.len() - count);
        change(self);
        self.frames.extend(top);
    }
}
