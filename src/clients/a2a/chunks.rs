//! Passes on the text of a task's first new artifact as the agent writes it. Only a message's own stream
//! is read, since a later subscription may have missed a chunk.

use super::answer::was_shown;
use crate::net::{Pen, Piece};
use crate::wire::a2a::{Artifact, Event, Part};

pub struct ArtifactChunks<'a> {
    pen: &'a Pen,
    /// The marks of the task's last reply.
    seen: &'a [String],
    /// The artifact's id, and its text so far.
    followed: Option<(String, String)>,
    /// Some text came in another way, so the chunks are not the whole of the reply's start.
    has_gap: bool,
}

impl<'a> ArtifactChunks<'a> {
    pub fn new(pen: &'a Pen, seen: &'a [String]) -> Self {
        Self { pen, seen, followed: None, has_gap: false }
    }

    pub fn take(&mut self, event: &Event) {
        match event {
            Event::Task(task) => self.has_gap |= task.artifacts.iter().any(|it| self.is_new_text(it)),
            Event::Artifact(update) if !self.has_gap => self.write(&update.artifact, update.append),
            Event::Artifact(_) | Event::Status(_) | Event::Message(_) => {}
        }
    }

    fn is_new_text(&self, artifact: &Artifact) -> bool {
        artifact.parts.iter().any(|part| part.text().is_some()) && !was_shown(artifact, self.seen)
    }

    fn write(&mut self, artifact: &Artifact, append: bool) {
        if self.followed.is_none() && self.is_new_text(artifact) {
            self.followed = Some((artifact.id.clone(), String::new()));
        }
        let Some((_, written)) = self.followed.as_mut().filter(|(id, _)| *id == artifact.id) else { return };
        let text = String::from_iter(artifact.parts.iter().filter_map(Part::text));
        // Many agents end by replacing the chunks with their sum.
        let more = if append { Some(text.as_str()) } else { text.strip_prefix(written.as_str()) };
        if more.is_none() {
            self.pen.write(Piece::Withdrawn);
            written.clear();
        }
        let more = more.unwrap_or(&text);
        self.pen.write(Piece::More(more));
        written.push_str(more);
    }
}
