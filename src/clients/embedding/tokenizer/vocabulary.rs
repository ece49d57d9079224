//! The pieces that a tokenizer knows, in one string, since there may be a quarter of a million.

use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;

pub struct Vocabulary {
    text: String,
    /// Where each piece starts, and where the last ends.
    bounds: Vec<u32>,
    ids: HashTable<u32>,
    hasher: RandomState,
    /// Characters in the longest piece.
    pub longest: usize,
}

impl Vocabulary {
    /// A piece's id is its place among `pieces`.
    pub fn new<'a>(pieces: impl ExactSizeIterator<Item = &'a str>) -> Self {
        let (mut text, mut bounds, mut longest) = (String::new(), vec![0], 0);
        let (mut ids, hasher) = (HashTable::with_capacity(pieces.len()), RandomState::new());
        for (id, piece) in (0..).zip(pieces) {
            text.push_str(piece);
            bounds.push(text.len() as u32);
            longest = piece.chars().count().max(longest);
            ids.insert_unique(hasher.hash_one(piece), id, |id| hasher.hash_one(cut(&text, &bounds, *id)));
        }
        Self { text, bounds, ids, hasher, longest }
    }

    pub fn id(&self, piece: &str) -> Option<u32> {
        self.ids.find(self.hasher.hash_one(piece), |id| cut(&self.text, &self.bounds, *id) == piece).copied()
    }
}

fn cut<'a>(text: &'a str, bounds: &[u32], id: u32) -> &'a str {
    &text[bounds[id as usize] as usize..bounds[id as usize + 1] as usize]
}
