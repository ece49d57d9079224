//! The project's documents as passages, and the ones that bear on a question.

use super::{Index, Vector};
use crate::project::{Document, Project};

/// In bytes. About what the local embedding model reads.
const LONGEST: usize = 900;
/// A paragraph this short, such as a question in a list of answers, belongs with the next.
const LEAD_IN: usize = 100;
const MOST_PASSAGES: usize = 4;

pub struct Passage {
    pub source: String,
    /// The Markdown heading that it is under, or nothing.
    pub heading: String,
    pub text: String,
}

pub struct Library {
    passages: Vec<Passage>,
    pub index: Index,
}

pub struct Findings<'l> {
    /// Worth a model's look, best first.
    pub passages: Vec<&'l Passage>,
    /// Close enough to show with no model to judge it.
    pub quotable: Option<&'l Passage>,
    /// How the best passage fits, to be set against a flow.
    pub(super) fit: Fit,
}

pub(super) enum Fit {
    Cosine(f32),
    /// The stems that it shares with the question.
    Words(Vec<String>),
}

impl Library {
    pub fn new(project: &Project) -> Self {
        let passages: Vec<_> = project.settings.search.documents.iter().flat_map(split).collect();
        let index = Index::new(
            project.own_language(),
            passages.iter().map(|passage| vec![passage.with_heading()]).collect(),
        );
        Self { passages, index }
    }

    pub fn search(&self, question: &str, vector: Option<&Vector>) -> Findings<'_> {
        if self.passages.is_empty() {
            return Findings { passages: Vec::new(), quotable: None, fit: Fit::Words(Vec::new()) };
        }
        let scores = self.index.scores(question, vector);
        let (possible, likely) = if scores.by_meaning { (0.2, 0.42) } else { (0.05, 0.3) };
        let above = |threshold: f32| {
            let close = scores.ranked.iter().take_while(move |(_, score)| *score >= threshold);
            close.map(|(at, _)| &self.passages[*at])
        };
        let best = scores.ranked.first().map_or(0, |(best, _)| *best);
        let cosine = vector.and_then(|vector| self.index.cosine(best, vector));
        let fit = cosine.map_or_else(|| Fit::Words(self.index.shared_stems(best, question)), Fit::Cosine);
        Findings {
            passages: above(possible).take(MOST_PASSAGES).collect(),
            quotable: above(likely).next(),
            fit,
        }
    }
}

impl Passage {
    pub fn with_heading(&self) -> String {
        format!("{}\n{}", self.heading, self.text).trim_start().to_owned()
    }
}

pub fn has_passages(document: &Document) -> bool {
    !split(document).is_empty()
}

fn split(document: &Document) -> Vec<Passage> {
    let mut passages = Vec::new();
    let (mut heading, mut text) = ("", String::new());
    let mut close = |heading: &str, text: &mut String| {
        let mut rest = text.trim();
        while !rest.is_empty() {
            let (piece, tail) = rest.split_at(cut(rest));
            let source = document.path.clone();
            passages.push(Passage { source, heading: heading.into(), text: piece.trim().into() });
            rest = tail.trim_start();
        }
        text.clear();
    };
    for line in document.text.lines().map(str::trim) {
        if let Some(title) =
            line.strip_prefix('#').and_then(|rest| rest.trim_start_matches('#').strip_prefix(' '))
        {
            close(heading, &mut text);
            heading = title.trim();
        } else if !line.is_empty() {
            text.extend([line, "\n"]);
        } else if text.len() > LEAD_IN || text.ends_with(".\n") {
            close(heading, &mut text);
        }
    }
    close(heading, &mut text);
    passages
}

/// Where the first passage of a long paragraph ends: after a sentence if there is one.
fn cut(text: &str) -> usize {
    if text.len() <= LONGEST {
        return text.len();
    }
    let head = &text[..text.floor_char_boundary(LONGEST)];
    [". ", "\n", " "].iter().find_map(|end| head.rfind(end)).map_or(head.len(), |at| at + 1)
}
