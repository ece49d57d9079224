//! SentencePiece's tokenizer: each word is cut into the pieces that are likeliest together.

use std::borrow::Cow;

use anyhow::Result;
use serde::Deserialize;
use spm_precompiled::Precompiled;

use super::vocabulary::Vocabulary;

/// Marks a piece that starts a word.
const START: char = '▁';
/// How much less likely an unknown character is than the rarest piece.
const UNKNOWN_PENALTY: f64 = 10.0;

pub struct Unigram {
    pub vocabulary: Vocabulary,
    normaliser: Precompiled,
    /// The logarithm of each piece's probability.
    scores: Vec<f64>,
    unknown: u32,
    unknown_score: f64,
}

#[derive(Deserialize)]
struct File<'a> {
    normalizer: Precompiled,
    #[serde(borrow)]
    model: Model<'a>,
}

#[derive(Deserialize)]
struct Model<'a> {
    unk_id: u32,
    #[serde(borrow)]
    vocab: Vec<Piece<'a>>,
}

#[derive(Deserialize)]
struct Piece<'a>(#[serde(borrow)] Cow<'a, str>, f64);

/// The last piece of the best way to cut a word up to some place.
#[derive(Clone, Copy)]
struct Best {
    total: f64,
    start: usize,
    id: u32,
}

impl Unigram {
    pub fn new(json: &[u8]) -> Result<Self> {
        let File { normalizer, model } = serde_json::from_slice(json)?;
        let scores: Vec<_> = model.vocab.iter().map(|piece| piece.1).collect();
        Ok(Self {
            vocabulary: Vocabulary::new(model.vocab.iter().map(|piece| &*piece.0)),
            normaliser: normalizer,
            unknown: model.unk_id,
            unknown_score: scores.iter().copied().fold(0.0, f64::min) - UNKNOWN_PENALTY,
            scores,
        })
    }

    pub fn normalise(&self, text: &str) -> String {
        self.normaliser.normalize_string(text)
    }

    pub fn cut(&self, word: &str) -> Vec<u32> {
        let word = format!("{START}{word}");
        let mut best = vec![Best { total: f64::NEG_INFINITY, start: 0, id: self.unknown }; word.len() + 1];
        best[0].total = 0.0;
        for (start, _) in word.char_indices() {
            for (offset, last) in word[start..].char_indices().take(self.vocabulary.longest) {
                let end = start + offset + last.len_utf8();
                let (id, score) = match self.vocabulary.id(&word[start..end]) {
                    Some(id) => (id, self.scores[id as usize]),
                    None if offset == 0 => (self.unknown, self.unknown_score),
                    None => continue,
                };
                let total = best[start].total + score;
                if total > best[end].total {
                    best[end] = Best { total, start, id };
                }
            }
        }
        let backwards =
            std::iter::successors(best.last(), |last| (last.start > 0).then(|| &best[last.start]));
        let mut ids: Vec<_> = backwards.map(|piece| piece.id).collect();
        ids.reverse();
        ids.dedup_by(|one, other| *one == self.unknown && *other == self.unknown);
        ids
    }
}
