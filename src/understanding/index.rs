//! Scores a text against entries, each made of a few texts: by shared words, and by meaning too
//! once the entries have been embedded.

use std::collections::{BTreeSet, HashMap};
use std::sync::OnceLock;

use super::ridge::{self, Vector};
use crate::values::{Locale, Prose};

/// How much shared words add to a score by meaning.
const WORDS_BESIDE_MEANING: f32 = 0.15;
/// What a word that no entry has counts against every match, where the rarest known word counts one.
const UNKNOWN_WORD: f32 = 0.5;

pub struct Index {
    /// The language of the entries.
    locale: Locale,
    entries: Vec<Vec<String>>,
    /// For each stem, the entries that have it, and in how many of their texts.
    postings: HashMap<String, Vec<(usize, f32)>>,
    /// One for each entry. They may arrive while the index is in use.
    directions: OnceLock<Vec<Vector>>,
}

pub struct Scores {
    /// Entries and their scores, best first.
    pub ranked: Vec<(usize, f32)>,
    /// Whether embeddings took part, which changes the scale.
    pub by_meaning: bool,
}

impl Index {
    pub(super) fn new(locale: Locale, entries: Vec<Vec<String>>) -> Self {
        let mut postings: HashMap<String, Vec<(usize, f32)>> = HashMap::new();
        for (entry, texts) in entries.iter().enumerate() {
            for text in texts {
                for stem in stems(&Prose::new(locale, text)) {
                    let found = postings.entry(stem.to_owned()).or_default();
                    match found.last_mut() {
                        Some((last, count)) if *last == entry => *count += 1.0,
                        _ => found.push((entry, 1.0)),
                    }
                }
            }
        }
        Self { locale, entries, postings, directions: OnceLock::new() }
    }

    /// What to embed, in order.
    pub fn texts(&self) -> Vec<String> {
        self.entries.concat()
    }

    pub fn is_embedded(&self) -> bool {
        self.directions.get().is_some_and(|it| !it.is_empty())
    }

    /// Takes the vectors of [`Self::texts`]. Each entry points to the mean of its own.
    pub fn embed(&self, mut vectors: &[Vector]) {
        let own = self.entries.iter().map(|texts| vectors.split_off(..texts.len()).unwrap_or_default());
        self.directions.get_or_init(|| own.map(mean_direction).collect());
    }

    pub(super) fn scores(&self, text: &str, vector: Option<&Vector>) -> Scores {
        let mut values = self.word_scores(text);
        let directions = self.directions.get().map_or(&[][..], Vec::as_slice);
        let vector = vector.filter(|vector| directions.first().is_some_and(|own| own.len() == vector.len()));
        if let Some(vector) = vector {
            for (value, direction) in values.iter_mut().zip(directions) {
                *value = ridge::dot(vector, direction) + WORDS_BESIDE_MEANING * *value;
            }
        }
        let mut ranked: Vec<_> = values.into_iter().enumerate().collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        Scores { ranked, by_meaning: vector.is_some() }
    }

    /// Its score without what shared words add, if it is by meaning.
    pub(super) fn cosine(&self, entry: usize, vector: &Vector) -> Option<f32> {
        Some(ridge::dot(self.directions.get()?.get(entry)?, vector))
    }

    pub(super) fn shared_stems(&self, entry: usize, text: &str) -> Vec<String> {
        let has =
            |stem: &&str| self.postings.get(*stem).is_some_and(|found| found.iter().any(|it| it.0 == entry));
        stems(&Prose::new(self.locale, text)).into_iter().filter(has).map(str::to_owned).collect()
    }

    /// The share of the text that each entry covers, with rare words counting most.
    fn word_scores(&self, text: &str) -> Vec<f32> {
        let count = self.entries.len() as f32;
        let mut scores = vec![0.0; self.entries.len()];
        let mut total = 0.0;
        for stem in stems(&Prose::new(self.locale, text)) {
            let Some(found) = self.postings.get(stem) else {
                total += UNKNOWN_WORD;
                continue;
            };
            let rarity = (count / found.len() as f32).ln_1p() / count.ln_1p();
            total += rarity;
            for (entry, texts) in found {
                scores[*entry] += rarity * texts / (texts + 0.5);
            }
        }
        scores.iter().map(|score| if total > 0.0 { score / total } else { 0.0 }).collect()
    }
}

/// A text with no subject, such as "hello there", is known by the words that it does have.
fn stems<'p>(text: &'p Prose<'_>) -> BTreeSet<&'p str> {
    let subject = text.subject_stems();
    BTreeSet::from_iter(if subject.is_empty() { text.stems() } else { subject })
}

fn mean_direction(vectors: &[Vector]) -> Vector {
    let size = vectors.first().map_or(0, Vec::len);
    let sum: Vector = (0..size).map(|at| vectors.iter().map(|vector| vector[at]).sum()).collect();
    let length = ridge::dot(&sum, &sum).sqrt().max(f32::EPSILON);
    sum.into_iter().map(|part| part / length).collect()
}
