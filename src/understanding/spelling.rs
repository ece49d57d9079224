//! Texts as sets of short runs of letters. These survive a typo, an ending or a compound, and know a
//! product's name that no model does.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Padded with NUL where it is shorter.
type Gram = [char; 4];

/// The grams of a project's texts. One that few texts have counts for more.
pub struct Grams {
    ids: HashMap<Gram, u32>,
    weights: Vec<f32>,
    /// The weight of a gram that no text has.
    unknown: f32,
}

pub struct Spelling {
    known: Vec<u32>,
    /// Makes its likeness to itself one.
    scale: f32,
}

/// A spelling, laid out to be compared with many.
pub struct Marked<'g> {
    grams: &'g Grams,
    has: Vec<bool>,
    scale: f32,
}

impl Grams {
    pub fn new(texts: &[String]) -> Self {
        let (mut ids, mut counts) = (HashMap::new(), Vec::new());
        for gram in texts.iter().flat_map(|text| grams(text)) {
            let id = *ids.entry(gram).or_insert_with(|| {
                counts.push(0);
                counts.len() as u32 - 1
            });
            counts[id as usize] += 1;
        }
        let weight = |count: u32| (((1 + texts.len()) as f32 / (1 + count) as f32).ln() + 1.0).powi(2);
        Self { ids, weights: counts.into_iter().map(weight).collect(), unknown: weight(0) }
    }

    pub fn spell(&self, text: &str) -> Spelling {
        let all = grams(text);
        let known: Vec<_> = all.iter().filter_map(|gram| self.ids.get(gram).copied()).collect();
        let total = known.iter().map(|id| self.weights[*id as usize]).sum::<f32>()
            + (all.len() - known.len()) as f32 * self.unknown;
        Spelling { known, scale: total.max(1.0).sqrt().recip() }
    }

    pub fn mark(&self, spelling: &Spelling) -> Marked<'_> {
        let mut has = vec![false; self.weights.len()];
        spelling.known.iter().for_each(|id| has[*id as usize] = true);
        Marked { grams: self, has, scale: spelling.scale }
    }
}

impl Marked<'_> {
    /// From zero to one.
    pub fn likeness(&self, other: &Spelling) -> f32 {
        self.shared(other).map(|id| self.grams.weights[id as usize]).sum::<f32>() * self.scale * other.scale
    }

    /// Its grams that any of these have.
    pub fn found_in<'s>(&self, others: impl Iterator<Item = &'s Spelling>) -> BTreeSet<u32> {
        others.flat_map(|other| self.shared(other)).collect()
    }

    fn shared(&self, other: &Spelling) -> impl Iterator<Item = u32> {
        other.known.iter().copied().filter(|id| self.has[*id as usize])
    }
}

/// Each once. Case and accents are dropped, and all numbers are the same.
fn grams(text: &str) -> Vec<Gram> {
    let mut letters = vec![' '];
    for c in text.nfkd().filter(|c| !is_combining_mark(*c) && !matches!(c, '\'' | '’')) {
        match if c.is_numeric() {
            '0'
        } else if c.is_alphabetic() {
            c
        } else {
            ' '
        } {
            plain @ ('0' | ' ') if letters.last() == Some(&plain) => {}
            letter => letters.extend(letter.to_lowercase()),
        }
    }
    letters.push(' ');
    let mut grams = Vec::new();
    for (at, first) in letters.iter().enumerate() {
        match letters[at..] {
            [_, second, ..] if is_a_syllable(*first) => {
                grams.push([*first, '\0', '\0', '\0']);
                grams.extend(is_a_syllable(second).then_some([*first, second, '\0', '\0']));
            }
            [a, b, c, d, ..] if [b, c].iter().all(|it| *it != ' ' && !is_a_syllable(*it)) => {
                grams.push([a, b, c, d])
            }
            _ => {}
        }
    }
    grams.sort_unstable();
    grams.dedup();
    grams
}

/// Chinese and Japanese have no spaces, and a word in one or two characters.
fn is_a_syllable(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn likeness(example: &str, message: &str) -> f32 {
        let grams = Grams::new(&[example.to_owned()]);
        grams.mark(&grams.spell(message)).likeness(&grams.spell(example))
    }

    #[test]
    fn case_accents_and_figures_make_no_difference() {
        assert!((likeness("Überweise 50 Euro!", "uberweise 1200 EURO") - 1.0).abs() < 1e-5);
    }

    #[test]
    fn a_typo_a_compound_or_a_text_with_no_spaces_is_partly_alike() {
        for (example, message) in
            [("mattress", "matress"), ("Karte", "Kreditkarte"), ("我要转账", "怎么转账")]
        {
            assert!((0.1..0.9).contains(&likeness(example, message)), "{message}");
        }
        assert_eq!(likeness("mattress", "pillow"), 0.0);
        assert_eq!(likeness("mattress", ""), 0.0);
    }
}
