//! Whether a message speaks of a slot by its name, as "my card is …" does of `card_number`.

use super::{Prose, is_term, uncovered};
use crate::values::locale::Locale;
use crate::values::tokens::Span;

/// A message that has a slot's name in it.
pub struct Named<'t> {
    /// The stems of its words, apart from those of the name.
    pub others: Vec<&'t str>,
    /// One of those is more than filler.
    pub says_more: bool,
    pub has_a_number: bool,
    /// What follows the name and an "is", a "to" or a colon.
    pub stated: Option<&'t str>,
}

impl Prose<'_> {
    pub fn naming<'t>(&'t self, name: &str) -> Option<Named<'t>> {
        let (own, all) = (&self.locale.words().naming, self.all());
        // Slots are mostly named in English, whatever their users speak.
        let kinds = [&own.kinds, &Locale::default().words().naming.kinds];
        let name = Prose::new(self.locale, name);
        let parts = Vec::from_iter(name.all().each().filter(|it| it.starts_with_word()));
        let head = parts.iter().rfind(|part| !kinds.iter().any(|it| it.is(**part))).or(parts.last())?;
        let after = |part: &Span<'_>, said: Span<'t>| {
            let meant =
                own.in_english.meaning(said).filter(|(names, _)| names.iter().any(|it| it == part.first()));
            let same = (self.stem(said) == self.stem(*part)).then(|| said.skip(1));
            meant.map(|(_, rest)| rest).or(same)
        };
        let after_name =
            |said| parts.iter().find_map(|part| after(part, said)).or_else(|| own.kinds.after(said));
        let start = all.tails().find(|tail| after(head, *tail).is_some())?;
        let end = std::iter::successors(Some(start), |rest| after_name(*rest)).last()?;
        let mark = |said: Span<'_>| usize::from([":", "：", "="].contains(&said.take(1).source()));
        let linked = own.stating.after(end).unwrap_or(end);
        let value = Some(linked.skip(mark(linked))).filter(|it| it.len() < end.len());
        let is_other = |word: Span<'t>| {
            !start.before(end).range().contains(&word.range().start) && after_name(word).is_none()
        };
        let others = Vec::from_iter(all.each().filter(|it| is_term(*it) && is_other(*it)));
        Some(Named {
            says_more: uncovered(&[&self.words.filler], all).any(is_other),
            has_a_number: others.iter().any(|word| self.is_number(*word)),
            others: others.into_iter().map(|word| self.stem(word)).collect(),
            stated: value.map(Span::source),
        })
    }
}
