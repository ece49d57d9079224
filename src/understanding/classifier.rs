//! Scores a text against classes of examples, by meaning and by spelling.
//!
//! A class's score mixes two views. One is the text's likeness to the class as a whole. The other is a ridge
//! regression over the examples nearest to the text, which sees what tells close classes apart. Nothing is
//! trained, so a text costs time in proportion to the number of examples, and any of them can be left out.

use std::ops::Range;

use super::ridge::{self, Vector};
use super::spelling::{Grams, Marked, Spelling};

const NEIGHBOURS: usize = 32;
/// Keeps the regression from leaning on any one example.
const PENALTY: f32 = 0.25;
const REGRESSION_SHARE: f32 = 0.6;
/// How many examples of a class are enough to tell how alike they are.
const SAMPLE: usize = 24;
/// Up to this many examples, the likeness of every pair is worked out once.
const MOST_TABLED: usize = 1000;

pub struct Point {
    spelling: Spelling,
    /// Empty if there is no embedding model.
    vector: Vector,
}

pub struct Classifier {
    grams: Grams,
    /// How much of a likeness is spelling. The rest is meaning.
    spelling_share: f32,
    examples: Vec<Point>,
    class_of: Vec<usize>,
    classes: Vec<Class>,
    /// [`Self::between`] all the examples, or empty if there are too many.
    table: Vec<Vec<f32>>,
}

struct Class {
    examples: Range<usize>,
    /// The mean likeness between two of its examples.
    cohesion: f32,
}

/// A point that is being compared with others.
pub struct Probe<'c> {
    marked: Marked<'c>,
    vector: &'c [f32],
    spelling_share: f32,
}

impl Probe<'_> {
    /// From zero to one. Squaring the cosine leaves little of what any two requests have in common.
    pub fn likeness(&self, other: &Point) -> f32 {
        let meaning = self.cosine(other).max(0.0).powi(2);
        (1.0 - self.spelling_share) * meaning + self.spelling_share * self.marked.likeness(&other.spelling)
    }

    pub fn cosine(&self, other: &Point) -> f32 {
        ridge::dot(self.vector, &other.vector)
    }
}

impl Classifier {
    /// `vectors` are those of the examples, in order.
    pub fn new(
        classes: &[Vec<String>],
        vectors: impl IntoIterator<Item = Vector>,
        spelling_share: f32,
    ) -> Self {
        let texts = classes.concat();
        let (grams, mut vectors) = (Grams::new(&texts), vectors.into_iter());
        let point =
            |text: &String| Point { spelling: grams.spell(text), vector: vectors.next().unwrap_or_default() };
        let examples = texts.iter().map(point).collect();
        let mut classifier = Self {
            grams,
            spelling_share,
            examples,
            class_of: Vec::new(),
            classes: Vec::new(),
            table: Vec::new(),
        };
        if texts.len() <= MOST_TABLED {
            classifier.table = classifier.between(&Vec::from_iter(0..texts.len()));
        }
        for (class, texts) in classes.iter().enumerate() {
            let examples = classifier.class_of.len()..classifier.class_of.len() + texts.len();
            classifier.class_of.resize(examples.end, class);
            classifier.classes.push(Class { cohesion: classifier.cohesion(examples.clone()), examples });
        }
        classifier
    }

    fn cohesion(&self, examples: Range<usize>) -> f32 {
        let pairs = self.between(&Vec::from_iter(spread(examples, SAMPLE)));
        let others = Vec::from_iter(pairs.iter().flat_map(|row| &row[..row.len() - 1]).copied());
        others.iter().sum::<f32>() / others.len().max(1) as f32
    }

    /// The likeness of each of these examples to those before it, and to itself.
    fn between(&self, examples: &[usize]) -> Vec<Vec<f32>> {
        let row = |(at, example): (usize, &usize)| {
            if !self.table.is_empty() {
                return examples[..=at]
                    .iter()
                    .map(|other| self.table[*example.max(other)][*example.min(other)])
                    .collect();
            }
            let probe = self.probe(&self.examples[*example]);
            examples[..at].iter().map(|other| probe.likeness(&self.examples[*other])).chain([1.0]).collect()
        };
        examples.iter().enumerate().map(row).collect()
    }

    pub fn point(&self, text: &str, vector: Vector) -> Point {
        Point { spelling: self.grams.spell(text), vector }
    }

    pub fn probe<'c>(&'c self, point: &'c Point) -> Probe<'c> {
        Probe {
            marked: self.grams.mark(&point.spelling),
            vector: &point.vector,
            spelling_share: self.spelling_share,
        }
    }

    pub fn examples(&self) -> &[Point] {
        &self.examples
    }

    pub fn class_of(&self, example: usize) -> usize {
        self.class_of[example]
    }

    pub fn examples_of(&self, class: usize) -> Range<usize> {
        self.classes[class].examples.clone()
    }

    pub fn likenesses(&self, probe: &Probe<'_>) -> Vec<f32> {
        self.examples.iter().map(|example| probe.likeness(example)).collect()
    }

    /// Whether the rival's examples have all the spelling that the text shares with the class's.
    pub fn is_spelt_like_both(&self, probe: &Probe<'_>, class: usize, rival: usize) -> bool {
        let found = |class| {
            probe.marked.found_in(self.examples[self.examples_of(class)].iter().map(|it| &it.spelling))
        };
        let own = found(class);
        !own.is_empty() && own.is_subset(&found(rival))
    }

    /// A score for each class, from a text's [`Self::likenesses`] to the examples that count.
    pub fn scores(&self, likenesses: &[f32], counts: impl Fn(usize) -> bool) -> Vec<f32> {
        let as_a_whole = |class: &Class| {
            let counted = class.examples.clone().filter(|example| counts(*example));
            let (count, sum) =
                counted.fold((0.0, 0.0), |(count, sum), it| (count + 1.0, sum + likenesses[it]));
            sum / f32::max(count + count * (count - 1.0) * class.cohesion, 1.0).sqrt()
        };
        let mut scores =
            Vec::from_iter(self.classes.iter().map(|it| (1.0 - REGRESSION_SHARE) * as_a_whole(it)));

        let mut nearest =
            Vec::from_iter((0..likenesses.len()).filter(|it| counts(*it) && likenesses[*it] > 0.0));
        if nearest.len() > NEIGHBOURS {
            nearest.select_nth_unstable_by(NEIGHBOURS, |a, b| {
                likenesses[*b].total_cmp(&likenesses[*a]).then(a.cmp(b))
            });
            nearest.truncate(NEIGHBOURS);
        }
        let target = nearest.iter().map(|example| likenesses[*example]).collect();
        for (example, weight) in nearest.iter().zip(ridge::solve(self.between(&nearest), PENALTY, target)) {
            scores[self.class_of[*example]] += REGRESSION_SHARE * weight;
        }
        scores
    }

    /// The scores that an example would get if it were a message, and no example.
    pub fn scores_without(&self, example: usize) -> Vec<f32> {
        self.scores(&self.likenesses(&self.probe(&self.examples[example])), |other| other != example)
    }
}

/// At most this many, evenly spaced.
pub fn spread(range: Range<usize>, most: usize) -> impl Iterator<Item = usize> {
    let step = range.len().div_ceil(most).max(1);
    range.step_by(step)
}
