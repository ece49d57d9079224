//! Uncased BERT's tokenizer: each word is cut into the longest known pieces, from the left.

use std::collections::HashMap;

use anyhow::{Context, Result};
use serde::Deserialize;
use unicode_general_category::{GeneralCategory as Category, get_general_category as category};
use unicode_normalization::UnicodeNormalization;

use super::vocabulary::Vocabulary;

/// A word of more characters is unknown.
const LONGEST_WORD: usize = 100;

pub struct WordPiece {
    pub vocabulary: Vocabulary,
    unknown: u32,
}

#[derive(Deserialize)]
struct File {
    model: Model,
}

#[derive(Deserialize)]
struct Model {
    vocab: HashMap<String, u32>,
}

impl WordPiece {
    pub fn new(json: &[u8]) -> Result<Self> {
        let mut pieces = Vec::from_iter(serde_json::from_slice::<File>(json)?.model.vocab);
        pieces.sort_unstable_by_key(|(_, id)| *id);
        let vocabulary = Vocabulary::new(pieces.iter().map(|(piece, _)| piece.as_str()));
        Ok(Self { unknown: vocabulary.id("[UNK]").context("the vocabulary has no [UNK]")?, vocabulary })
    }

    /// In lower case and without accents, with spaces around each ideograph and mark of punctuation.
    pub fn normalise(text: &str) -> String {
        let is_visible = |c: &char| match category(*c) {
            Category::Control => matches!(c, '\t' | '\n' | '\r'),
            Category::Format | Category::PrivateUse => false,
            _ => *c != char::REPLACEMENT_CHARACTER,
        };
        let bare = text.chars().filter(is_visible).nfd().filter(|c| category(*c) != Category::NonspacingMark);
        let mut spaced = String::with_capacity(text.len());
        for c in bare.flat_map(char::to_lowercase) {
            if stands_alone(c) { spaced.extend([' ', c, ' ']) } else { spaced.push(c) }
        }
        spaced
    }

    pub fn cut(&self, word: &str) -> Vec<u32> {
        self.pieces(word).unwrap_or_else(|| vec![self.unknown])
    }

    fn pieces(&self, word: &str) -> Option<Vec<u32>> {
        if word.chars().nth(LONGEST_WORD).is_some() {
            return None;
        }
        let (mut ids, mut rest, mut prefix) = (Vec::new(), word, "");
        while !rest.is_empty() {
            let mut piece = String::from(prefix);
            piece.extend(rest.chars().take(self.vocabulary.longest));
            ids.push(loop {
                if let Some(id) = self.vocabulary.id(&piece) {
                    break id;
                }
                piece.pop().filter(|_| piece.len() > prefix.len())?;
            });
            (rest, prefix) = (&rest[piece.len() - prefix.len()..], "##");
        }
        Some(ids)
    }
}

fn stands_alone(c: char) -> bool {
    // BERT's own list, which leaves out a few of Unicode's ideographs.
    let is_ideograph = matches!(
        u32::from(c),
        0x3400..=0x4DBF
            | 0x4E00..=0x9FFF
            | 0xF900..=0xFAFF
            | 0x20000..=0x2A6DF
            | 0x2A700..=0x2B81F
            | 0x2B920..=0x2CEAF
            | 0x2F800..=0x2FA1F
    );
    is_ideograph || c.is_ascii_punctuation() || category(c).abbreviation().starts_with('P')
}
