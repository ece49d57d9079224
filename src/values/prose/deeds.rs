//! Opposites, which similarity cannot see: "open an account" is very like "close an account".

use super::Prose;
use crate::values::tokens::Span;
use crate::values::words::Deed;

const OPPOSITES: [(Deed, Deed); 9] = [
    (Deed::Open, Deed::Close),
    (Deed::Block, Deed::Unblock),
    (Deed::Activate, Deed::Deactivate),
    (Deed::Raise, Deed::Lower),
    (Deed::Add, Deed::Remove),
    (Deed::Book, Deed::Cancel),
    (Deed::Deposit, Deed::Withdraw),
    (Deed::Buy, Deed::Sell),
    (Deed::Subscribe, Deed::Unsubscribe),
];

impl Deed {
    pub fn has_opposite_in(self, others: &[Self]) -> bool {
        others.iter().any(|other| OPPOSITES.contains(&(self, *other)) || OPPOSITES.contains(&(*other, self)))
    }
}

impl Prose<'_> {
    /// What it asks for or describes, apart from what it refuses.
    pub fn deeds(&self) -> Vec<Deed> {
        self.deeds_where(false)
    }

    pub fn refused_deeds(&self) -> Vec<Deed> {
        self.deeds_where(true)
    }

    fn deeds_where(&self, is_refused: bool) -> Vec<Deed> {
        // Most messages have none, and need not be cut into clauses.
        let is_deed = |tail| self.words.deeds.meaning(tail).is_some_and(|(deeds, _)| !deeds.is_empty());
        if !self.all().tails().any(is_deed) {
            return Vec::new();
        }
        let clauses = self.clauses(self.all()).into_iter().filter(|it| self.is_refusal(*it) == is_refused);
        clauses.flat_map(|clause| self.deeds_in(clause)).collect()
    }

    fn deeds_in(&self, mut rest: Span<'_>) -> Vec<Deed> {
        let mut found = Vec::new();
        while !rest.is_empty() {
            let meaning = self.words.deeds.meaning(rest);
            found.extend(meaning.into_iter().flat_map(|(deeds, _)| deeds));
            rest = meaning.map_or(rest.skip(1), |(_, after)| after);
        }
        found
    }
}
