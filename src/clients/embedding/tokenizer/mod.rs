//! Turns a text into a model's tokens. Hugging Face's crate gives the same ones, but takes minutes to build,
//! and holds the multilingual vocabulary in more memory than all the rest of baton.

#[cfg(test)]
mod tests;
mod unigram;
mod vocabulary;
mod word_piece;

use anyhow::{Context, Result};

use unigram::Unigram;
use word_piece::WordPiece;

/// No piece is longer, so what lies further than this many bytes a token is not even looked at.
const MOST_BYTES_A_TOKEN: usize = 48;

pub struct Tokenizer {
    kind: Kind,
    /// Tokens that are not words. The first two open and close every text.
    markers: Vec<(&'static str, u32)>,
    most_tokens: usize,
}

enum Kind {
    WordPiece(WordPiece),
    Unigram(Unigram),
}

impl Tokenizer {
    pub fn word_piece(json: &[u8], most_tokens: usize) -> Result<Self> {
        let markers = ["[CLS]", "[SEP]", "[PAD]", "[UNK]", "[MASK]"];
        Self::new(Kind::WordPiece(WordPiece::new(json)?), &markers, most_tokens)
    }

    pub fn unigram(json: &[u8], most_tokens: usize) -> Result<Self> {
        let markers = ["<s>", "</s>", "<pad>", "<unk>", "<mask>"];
        Self::new(Kind::Unigram(Unigram::new(json)?), &markers, most_tokens)
    }

    fn new(kind: Kind, markers: &[&'static str], most_tokens: usize) -> Result<Self> {
        let vocabulary = match &kind {
            Kind::WordPiece(kind) => &kind.vocabulary,
            Kind::Unigram(kind) => &kind.vocabulary,
        };
        let id = |marker| vocabulary.id(marker).with_context(|| format!("the vocabulary has no {marker}"));
        let markers = markers.iter().map(|marker| Ok((*marker, id(marker)?))).collect::<Result<_>>()?;
        Ok(Self { kind, markers, most_tokens })
    }

    /// The tokens of as much of the text as the model reads.
    pub fn tokens(&self, text: &str) -> Vec<u32> {
        let mut rest = &text[..text.floor_char_boundary(self.most_tokens * MOST_BYTES_A_TOKEN)];
        let mut tokens = vec![self.markers[0].1];
        while !rest.is_empty() && tokens.len() < self.most_tokens {
            let (words, marker, after) = self.split_at_marker(rest);
            let words = match &self.kind {
                Kind::WordPiece(_) => WordPiece::normalise(words),
                Kind::Unigram(kind) => kind.normalise(words),
            };
            let pieces = words.split_whitespace().flat_map(|word| match &self.kind {
                Kind::WordPiece(kind) => kind.cut(word),
                Kind::Unigram(kind) => kind.cut(word),
            });
            tokens.extend(pieces.chain(marker).take(self.most_tokens - tokens.len()));
            rest = after;
        }
        tokens.truncate(self.most_tokens - 1);
        tokens.push(self.markers[1].1);
        tokens
    }

    fn split_at_marker<'a>(&self, text: &'a str) -> (&'a str, Option<u32>, &'a str) {
        let found = text.match_indices(['[', '<']).find_map(|(start, _)| {
            let (before, rest) = text.split_at(start);
            self.markers.iter().find_map(|(marker, id)| Some((before, Some(*id), rest.strip_prefix(marker)?)))
        });
        found.unwrap_or((text, None, ""))
    }
}
