//! A reference to one of some choices within a longer message: "find me the second one", "I'll take the Kia".

use serde_json::Value;

use super::find::{self, Mention, ordinal, whole};
use super::kind::Kind;
use super::phrases::{after_any, skip_any};
use super::pick::{By, Pick, Titles};
use super::reader::{Reader, tokens};
use super::reading::{Choice, Reading, Wanted, sole};
use super::tokens::Span;
use super::topic::{Reach, Topic, Vocabulary};
use super::words::Words;

/// In tokens.
const LONGEST_REFERENCE: usize = 8;
const LONGEST_MESSAGE: usize = 80;

#[derive(Debug, PartialEq)]
pub struct Reference {
    pub reading: Reading,
    /// The message without it.
    pub rest: String,
    /// It goes by a place in the list, which means something only while that list is the one in mind.
    pub is_by_position: bool,
}

struct Found<'t> {
    said: Span<'t>,
    indexes: Vec<usize>,
    by: By,
}

impl Reader {
    /// The choice that the text points to, or for a list each one. `kinds` has the words for what all the
    /// choices are, such as "model", which therefore tell none apart.
    pub fn reference(self, wanted: &Wanted<'_>, kinds: &Topic<'_>, text: &str) -> Option<Reference> {
        if wanted.choices.is_none() {
            return self.code_within(wanted, text);
        }
        let choices = wanted.choices.as_deref().filter(|it| !it.is_empty())?;
        let tokens = tokens(text).filter(|it| it.all().len() <= LONGEST_MESSAGE)?;
        let all = tokens.all();
        let (words, titles) = (self.words(), Titles::new(self.0, choices));
        let (topic, kinds) =
            (wanted.topic.vocabulary(words, Reach::Flow), kinds.vocabulary(words, Reach::Flow));
        let search = Search { words, titles, topic, kinds, all };
        let found = search.everything();

        let (mut rest, mut unread) = (Vec::new(), all);
        for Found { said, .. } in &found {
            rest.push(unread.before(*said).source());
            unread = all.skip(said.range().end);
        }
        rest.push(unread.source());
        Some(Reference {
            reading: reading(wanted.kind, choices, &found)?,
            rest: rest.join(" ").trim().to_owned(),
            is_by_position: found.iter().any(|it| matches!(it.by, By::Position | By::Number)),
        })
    }

    /// A code of letters and figures can be nothing else, wherever it stands.
    fn code_within(self, wanted: &Wanted<'_>, text: &str) -> Option<Reference> {
        let tokens = tokens(text).filter(|_| matches!(wanted.kind, Kind::Code(_)))?;
        let (all, mentions) = (tokens.all(), find::mentions(self.0, wanted, tokens.all()));
        let Mention { said, reading, .. } = sole(mentions.into_iter().filter(|it| it.is_marked))?;
        let rest =
            [all.before(said).source(), all.skip(said.range().end).source()].join(" ").trim().to_owned();
        let reading = if self.words().negation.within(all) { reading.doubted()? } else { reading };
        Some(Reference { reading, rest, is_by_position: false })
    }

    /// Whether nothing but courtesy, agreement and framing is left, as of "yes, I'll take the Kia".
    pub fn is_only_framing(self, rest: &str) -> bool {
        let words = self.words();
        let known = [&words.courtesy, &words.opening, &words.framing.any, &words.position.favouring];
        tokens(rest).is_some_and(|it| skip_any(&known, it.all()).is_empty())
            || self.yes_or_no("", rest) == Some(true)
    }

    /// The same, where the framing may also propose or correct: "what about", "no, instead".
    pub fn only_proposes(self, rest: &str) -> bool {
        let (words, own) = (self.words(), &self.words().correction);
        let known = [
            &words.courtesy,
            &words.opening,
            &words.framing.any,
            &words.position.favouring,
            &words.proposal,
            &own.clear,
            &own.weak,
            &own.joining,
        ];
        tokens(rest).is_some_and(|it| matches!(skip_any(&known, it.all()).source(), "" | "?"))
    }
}

fn reading(kind: &Kind, choices: &[Choice], found: &[Found<'_>]) -> Option<Reading> {
    let mut values = Vec::<Value>::new();
    for index in found.iter().flat_map(|it| &it.indexes) {
        if !values.contains(&choices[*index].value) {
            values.push(choices[*index].value.clone());
        }
    }
    let is_sure = found.iter().all(|it| it.by != By::Guess);
    if matches!(kind, Kind::List) {
        return (is_sure && !values.is_empty()).then(|| Reading::Sure(values.into()));
    }
    Reading::of(values, is_sure)
}

/// Some words that may be a reference.
struct Phrase<'t> {
    said: Span<'t>,
    /// Without its "the".
    core: Span<'t>,
    next: Span<'t>,
    /// What follows its "one" or its "phone", if one comes next.
    after_noun: Option<Span<'t>>,
}

struct Search<'a, 't> {
    words: &'static Words,
    titles: Titles<'a>,
    topic: Vocabulary<'a>,
    kinds: Vocabulary<'a>,
    all: Span<'t>,
}

impl<'t> Search<'_, 't> {
    fn everything(&self) -> Vec<Found<'t>> {
        let titled = Vec::from_iter(self.titles.mentions(self.all).iter().map(|(_, it)| it.range().start));
        let (mut found, mut rest) = (Vec::new(), self.all);
        while !rest.is_empty() {
            let may_start = titled.contains(&rest.range().start) || self.may_start(rest);
            let next = may_start.then(|| self.at(rest)).flatten();
            rest = rest.skip(next.as_ref().map_or(1, |it| it.said.len()));
            found.extend(next);
        }
        let all = Vec::from_iter(found.iter().map(|it| it.said));
        found.retain(|it| !self.is_set_aside(it.said));
        let (mut meant, mut spoken_of): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|it| self.is_accounted_for(it.said, &all));
        if meant.is_empty() {
            spoken_of.iter_mut().for_each(|it| it.by = By::Guess);
            meant = spoken_of;
        }
        meant
    }

    /// Whether each other word of its clause is known. "I hate the Kia" points to it too.
    fn is_accounted_for(&self, said: Span<'t>, references: &[Span<'t>]) -> bool {
        let (words, own) = (self.words, &self.words.position);
        let known = [
            &words.grammar,
            &words.courtesy,
            &words.opening,
            &words.framing.any,
            &words.proposal,
            &words.correction.clear,
            &words.text.prepositions,
            &own.favouring,
        ];
        let step = |rest: &Span<'t>| {
            let reference = references.iter().find(|it| it.range().start == rest.range().start);
            let word = (!rest.starts_with_word() || self.topic.has_own(*rest)).then(|| rest.skip(1));
            let after = reference.map(|it| rest.skip(it.len())).or_else(|| after_any(&known, *rest)).or(word);
            after.filter(|_| !rest.is_empty())
        };
        std::iter::successors(Some(self.clause_of(said)), step).any(Span::is_empty)
    }

    fn clause_of(&self, said: Span<'t>) -> Span<'t> {
        let rest = self.all.skip(said.range().start - self.clause_before(said).len());
        rest.clauses().next().unwrap_or(said)
    }

    fn clause_before(&self, rest: Span<'t>) -> Span<'t> {
        let before = self.all.before(rest);
        before.skip(before.len() - before.each().rev().take_while(|it| !it.starts_with_pause()).count())
    }

    /// "The Kia" is one that the user has in mind, and "a Kia" need not be.
    fn may_start(&self, rest: Span<'t>) -> bool {
        let (words, before) = (self.words, self.clause_before(rest));
        let opens = || {
            let idle = [&words.courtesy, &words.opening, &words.framing.any, &words.proposal];
            skip_any(&idle, before).is_empty()
                && !words.number.one.starts(before.last())
                && after_any(&idle, rest).is_none()
        };
        !rest.starts_with_pause()
            && !words.polarity.no.is(rest.take(1))
            && (self.after_determiner(rest).is_some() || opens())
    }

    /// "Not the Kia", or "cheaper than the Kia".
    fn is_set_aside(&self, said: Span<'t>) -> bool {
        let (before, after) = (self.clause_before(said), self.all.skip(said.range().end));
        // In "the Kia and not the Tesla", the negation is the Tesla's.
        let is_own = |word: &Span<'t>| {
            !word.starts_with_pause()
                && word.first() != self.words.and
                && !self.words.request.but.starts(*word)
        };
        let after = after.take(after.each().take_while(is_own).count());
        self.words.negation.within(before)
            || (self.words.negation.within(after) && !self.words.negation.starts(after))
            || before.tails().any(|tail| self.words.position.comparing.is(tail))
    }

    /// The shortest reference that `rest` starts with and that ends where a phrase may.
    fn at(&self, rest: Span<'t>) -> Option<Found<'t>> {
        let most = rest.each().take(LONGEST_REFERENCE).take_while(|it| !it.starts_with_pause()).count();
        (1..=most).find_map(|length| {
            let (said, next) = (rest.take(length), rest.skip(length));
            let (own, words) = (&self.words.position, self.words);
            let core = Some(own.before.skip(self.after_determiner(said).unwrap_or(said)))
                .filter(|it| !it.is_empty())?;
            let after_noun = own.after.after(next).or_else(|| self.is_a_kind(next).then(|| next.skip(1)));
            let is_a_place = ordinal(words, core).is_some_and(|(_, rest)| rest.is_empty())
                || [&own.top, &own.middle, &own.last, &own.other].iter().any(|it| it.is(core));
            let phrase = Phrase { said, core, next, after_noun };
            let Pick { indexes, by } =
                if is_a_place { self.by_place(&phrase)? } else { self.by_name(&phrase)? };
            Some(Found { said: rest.before(after_noun.unwrap_or(next)), indexes, by })
        })
    }

    /// "The second one", or "the last".
    fn by_place(&self, phrase: &Phrase<'t>) -> Option<Pick> {
        let (&Phrase { said, core, next, after_noun }, date) = (phrase, &self.words.date);
        if after_noun.is_some() {
            // "The fourth one" of three is no reason to go on as if nothing had been pointed to.
            return self.pick(phrase).or_else(|| self.titles.any().filter(|_| self.is_definite(said)));
        }
        // "The first payment", "at last" and "the 2nd of May" count nothing off, and "for the 2nd" may not.
        let counts = self.is_definite(said)
            && self.may_end_before(next, false)
            && !date.months.starts(date.glue.skip(next));
        let may_be_a_day = core.starts_with_numeral() && said.len() < self.all.len();
        let pick = self.pick(phrase).filter(|_| counts)?;
        Some(if may_be_a_day { Pick { by: By::Guess, ..pick } } else { pick })
    }

    /// A title, a part of one, or a number.
    fn by_name(&self, phrase: &Phrase<'t>) -> Option<Pick> {
        let &Phrase { said, core, next, after_noun } = phrase;
        // "My Kia" is one that the user has already.
        let may_name = !self.words.position.owning.starts(said)
            && !core.each().all(|it| self.is_a_kind(it))
            && self.may_end_before(after_noun.unwrap_or(next), true);
        may_name.then(|| self.pick(phrase))?.filter(|pick| match pick.by {
            By::Number => said.len() == self.all.len(),
            By::Position => whole(self.words, core).is_some_and(|(_, rest)| rest.is_empty()),
            By::Title | By::Part | By::Guess => true,
        })
    }

    fn pick(&self, &Phrase { said, next, .. }: &Phrase<'t>) -> Option<Pick> {
        let own = &self.words.position;
        let said = own.after.after(next).map_or(said, |end| self.all.skip(said.range().start).before(end));
        self.titles.pick(&Topic::default(), after_any(&[&own.pointing, &own.owning], said).unwrap_or(said))
    }

    fn is_definite(&self, said: Span<'t>) -> bool {
        self.after_determiner(said).is_some() || said.len() == self.all.len()
    }

    fn after_determiner(&self, said: Span<'t>) -> Option<Span<'t>> {
        let own = &self.words.position;
        after_any(&[&own.before, &own.pointing, &own.owning], said)
    }

    fn is_a_kind(&self, word: Span<'t>) -> bool {
        self.kinds.has_own(word.take(1))
    }

    /// An unknown word may be the rest of another name, as in "the Kia Sorento".
    fn may_end_before(&self, next: Span<'t>, takes_topic: bool) -> bool {
        let words = self.words;
        let known = [&words.grammar, &words.courtesy, &words.text.prepositions, &words.correction.clear];
        let is_in_topic =
            || words.framing.any.starts(next) || (!next.starts_with_capital() && self.topic.has_own(next));
        !(next.starts_with_word() || next.starts_with_numeral())
            || words.position.favouring.starts(next)
            || after_any(&known, next).is_some()
            || (takes_topic && is_in_topic())
    }
}
