//! Whether a pick among choices, buttons or read-back values is sure enough to act on.

use super::kind::Kind;
use super::pick::{By, Pick, Titles};
use super::polarity;
use super::reader::{Reader, tokens};
use super::reading::{Choice, Reading, Wanted, sole};
use super::tokens::Span;
use super::topic::Topic;

impl Reader {
    /// For a list: "ham and olives".
    pub(super) fn several(self, choices: &[Choice], topic: &Topic<'_>, said: Span<'_>) -> Option<Reading> {
        let titles = Titles::new(self.0, choices);
        let one = |said: Span<'_>| match titles.pick(topic, said)? {
            Pick { indexes, by } if indexes.len() == 1 && by != By::Guess => {
                Some(choices[indexes[0]].value.clone())
            }
            _ => None,
        };
        let pair = |clause: Span<'_>| {
            let and = clause.tails().find(|tail| tail.first() == self.words().and)?;
            let parts = [clause.before(and), and.skip(1)].into_iter().filter(|part| !part.is_empty());
            parts.map(one).collect::<Option<Vec<_>>>()
        };
        let clauses = said.clauses().filter(|clause| !self.words().courtesy.skip(*clause).is_empty());
        let each = || {
            clauses
                .map(|it| one(it).map(|value| vec![value]).or_else(|| pair(it)))
                .collect::<Option<Vec<_>>>()
        };
        let values = one(said).map(|value| vec![value]).or_else(|| Some(each()?.concat()))?;
        (!values.is_empty()).then(|| Reading::Sure(values.into()))
    }

    /// One of some titles, each of which stands for a value. `wanted` is what the question takes besides.
    pub fn pick(self, options: &[Choice], wanted: &Wanted<'_>, text: &str) -> Option<Reading> {
        self.pick_from(options, wanted, tokens(text)?.all())
    }

    /// The one title that the text surely means.
    pub fn choose(self, titles: &[impl AsRef<str>], text: &str) -> Option<usize> {
        let options = Choice::numbered(titles.iter().map(AsRef::as_ref));
        self.pick(&options, &Wanted::closed(), text)?.sure()?.as_u64()?.try_into().ok()
    }

    pub(super) fn pick_from(
        self,
        options: &[Choice],
        wanted: &Wanted<'_>,
        said: Span<'_>,
    ) -> Option<Reading> {
        let titles = Titles::new(self.0, options);
        let Pick { indexes, by } = titles.pick(&wanted.topic, said)?;
        let is_open = wanted.choices.is_none();
        let is_sure = match by {
            By::Title => true,
            // Where any number will do, "3" is three, and where any date will, "the 3rd" is one.
            By::Number if is_open && wanted.kind.number_limits().is_some() => return None,
            By::Position
                if matches!(wanted.kind, Kind::Date(..)) && self.is_bare(wanted, said) && is_open =>
            {
                return None;
            }
            // Among terms of 36, 48 and 60 months, "3" may be years.
            By::Number => !titles.has_numbers(),
            By::Part if is_open && self.is_bare(wanted, said) => return None,
            // Where any text will do, "York" may be a place other than New York.
            By::Part => !is_open,
            By::Position => true,
            By::Guess => false,
        };
        Reading::of(indexes.into_iter().map(|index| options[index].value.clone()).collect(), is_sure)
    }

    /// The reply to "Did you mean…?": the value, `Some(None)` for a no, or `None` for anything else.
    pub fn confirm(self, options: &[Choice], text: &str) -> Option<Option<Reading>> {
        let tokens = tokens(text)?;
        let values = Vec::from_iter(options.iter().map(|option| option.value.clone()));
        let closed = Wanted::closed();
        match polarity::read(self.words(), &closed.topic, tokens.all()) {
            Some(agrees) => Some(Reading::of(values, true).filter(|_| agrees)),
            None if self.words().neither.is(self.words().courtesy.skip(tokens.all())) => Some(None),
            None if options.len() == 1 => None,
            // A bare "2" may as well be a new value.
            None if text.trim().parse::<u8>().is_ok() => {
                Some(self.pick_from(options, &closed, tokens.all())?.doubted())
            }
            None => self.pick_from(options, &closed, tokens.all()).map(Some),
        }
    }

    /// The option whose whole title the text is, or that is the yes or the no that it gives.
    pub fn pick_by_title<'o>(
        self,
        options: &'o [Choice],
        topic: &Topic<'_>,
        text: &str,
    ) -> Option<&'o Choice> {
        self.pick_by(By::Title, options, topic, text)
    }

    /// The option that the text is a telling part of.
    pub fn pick_by_part<'o>(self, options: &'o [Choice], text: &str) -> Option<&'o Choice> {
        self.pick_by(By::Part, options, &Topic::default(), text)
    }

    pub fn pick_by_position<'o>(self, options: &'o [Choice], text: &str) -> Option<&'o Choice> {
        self.pick_by(By::Position, options, &Topic::default(), text)
    }

    fn pick_by<'o>(
        self,
        how: By,
        options: &'o [Choice],
        topic: &Topic<'_>,
        text: &str,
    ) -> Option<&'o Choice> {
        let pick =
            Titles::new(self.0, options).pick(topic, tokens(text).filter(|_| !options.is_empty())?.all())?;
        options.get(sole(pick.indexes).filter(|_| pick.by == how)?)
    }
}
