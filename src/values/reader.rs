//! The one reader of values, for slots, forms and confirmations alike.

use serde_json::Value;

use super::assign::{Assignment, Candidate, Message, Role, Sign};
use super::find;
use super::kind::{Kind, Limits, Problem, as_text, is_same};
use super::locale::Locale;
use super::phrases::skip_any;
use super::reading::{Reading, Setting, Wanted};
use super::tokens::{Span, Tokens};
use super::topic::Reach;
use super::words::Words;
use super::{correction, polarity, text};

/// A longer text is not looked into.
const MOST_BYTES: usize = 1000;

#[derive(Debug, Clone, Copy, Default)]
pub struct Reader(pub Setting);

pub(super) fn tokens(text: &str) -> Option<Tokens<'_>> {
    (text.len() <= MOST_BYTES).then(|| Tokens::new(text))
}

impl Reader {
    pub(super) fn words(self) -> &'static Words {
        self.0.locale.words()
    }

    /// A user's answer to one question. `None` if it is no answer.
    pub fn answer(self, wanted: Wanted<'_>, text: &str) -> Option<Reading> {
        self.assign(&[Candidate { wanted, role: Role::Asked, is_latest: false }], text)
            .pop()
            .map(|it| it.reading)
    }

    /// The values that a message gives, each for one of the candidates. At most one may be asked for.
    pub fn assign(self, candidates: &[Candidate<'_>], text: &str) -> Vec<Assignment> {
        let asked = candidates.iter().position(|it| it.role == Role::Asked);
        let wanted = asked.map(|index| &candidates[index].wanted);
        let wants_text = wanted.is_some_and(Wanted::is_free_text);
        let answer = |reading| Some(vec![Assignment { index: asked?, reading }]);
        let Some(tokens) = tokens(text) else {
            let is_prose = wants_text && !text.trim_end().ends_with('?');
            return answer(Reading::Sure(text.trim().into())).filter(|_| is_prose).unwrap_or_default();
        };
        let (said, message) = (tokens.all(), Message::new(self.0, candidates, tokens.all()));
        let corrects = message.sign > Sign::None;
        let values = || message.values(|wanted, reading, said| self.fit(wanted, reading, said.source()));
        let free_text = || {
            let reading = text::read(self.0, &wanted.filter(|_| wants_text)?.topic, said)?;
            let is_a_phone = |it: &Candidate<'_>| {
                matches!(it.wanted.kind, Kind::Phone)
                    && matches!(self.answer(Wanted::new(it.wanted.kind), text), Some(Reading::Sure(_)))
            };
            // "3 guests" is a short text too, and more likely answers another question.
            let is_filled = |it: &Candidate<'_>| matches!(it.role, Role::Filled(_));
            let fits_another = if corrects { candidates.iter().any(is_filled) } else { values().is_some() };
            let is_a_later_number = |it: &Candidate<'_>| {
                it.role == Role::Empty
                    && it.wanted.kind.number_limits().is_some()
                    && matches!(self.bare(&it.wanted, said), Some(Reading::Sure(_) | Reading::Unsure(_)))
                    && !wanted.is_some_and(|asked| self.takes_figures(asked))
            };
            let may_be_for_another =
                fits_another || candidates.iter().any(|it| is_a_phone(it) || is_a_later_number(it));
            answer(if may_be_for_another { reading.doubted()? } else { reading })
        };
        let found = (wanted.and_then(|wanted| self.whole_answer(wanted, said)).and_then(answer))
            .or_else(|| (corrects || !wants_text).then(values)?)
            .or_else(|| {
                Some(vec![correction::by_contrast(&message, |wanted, said| self.bare(wanted, said))?])
            })
            .or_else(|| {
                Some(vec![correction::of_a_number(&message, |wanted, said| self.bare(wanted, said))?])
            })
            .or_else(|| Some(vec![correction::withdrawn(&message)?]))
            .or_else(|| Some(vec![corrects.then(|| correction::of_text(&message))??]))
            .or_else(free_text);
        let changes_nothing = |it: &Assignment| match (&it.reading, candidates[it.index].role) {
            (Reading::Unsure(values), Role::Filled(held)) => values.iter().all(|value| is_same(value, held)),
            _ => false,
        };
        found.into_iter().flatten().filter(|it| !changes_nothing(it)).collect()
    }

    /// A part of a message that is one value, but for a yes or a no.
    fn bare(self, wanted: &Wanted<'_>, said: Span<'_>) -> Option<Reading> {
        if wanted.is_free_text() {
            return text::read(self.0, &wanted.topic, said);
        }
        let typed = || {
            let mention =
                find::mentions(self.0, wanted, said).pop().filter(|_| self.is_bare(wanted, said))?;
            self.fit(wanted, mention.reading, mention.said.source())
        };
        // A position would be in a list that is no longer on show.
        let titled = || {
            let (choices, said) = (wanted.choices.as_ref()?, text::without_courtesy(self.words(), said));
            let choice =
                choices.iter().find(|it| Tokens::new(&it.title).all().spelling() == said.spelling())?;
            Some(Reading::Sure(choice.value.clone()))
        };
        titled().or_else(typed).filter(|_| !matches!(wanted.kind, Kind::Bool | Kind::List))
    }

    /// Whether a text question is for something like a code, which may well be a bare number.
    fn takes_figures(self, wanted: &Wanted<'_>) -> bool {
        // Slots are mostly named in English, whatever their users speak.
        [self.words(), Locale::default().words()].into_iter().any(|words| {
            wanted.topic.texts(words, Reach::Question).iter().any(|it| words.text.in_figures.within(*it))
        })
    }

    /// A yes or a no, or one of the choices.
    fn whole_answer(self, wanted: &Wanted<'_>, said: Span<'_>) -> Option<Reading> {
        let Some(choices) = &wanted.choices else {
            let (words, topic) = (self.words(), matches!(wanted.kind, Kind::Bool).then_some(&wanted.topic)?);
            let perhaps = || {
                polarity::repeats_the_undoing(words, topic, said).then(|| Reading::Unsure(vec![true.into()]))
            };
            return polarity::read(words, topic, said).map(|it| Reading::Sure(it.into())).or_else(perhaps);
        };
        if matches!(wanted.kind, Kind::List) {
            return self.several(choices, &wanted.topic, said);
        }
        let bare = text::without_courtesy(self.words(), said);
        let by_value = choices
            .iter()
            .find(|choice| choice.value.as_str() == Some(bare.source()) && !bare.starts_with_numeral());
        let by_title = || self.pick_from(choices, wanted, said);
        by_value.map(|choice| Reading::Sure(choice.value.clone())).or_else(by_title)
    }

    /// The stretches of the text that may spell this number, date or time, as "52k" does 52000.
    pub fn spellings_of(self, kind: &Kind, value: &Value, text: &str) -> Vec<String> {
        let Some(tokens) = tokens(text).filter(|_| !kind.is_text()) else { return Vec::new() };
        let is_it = |reading: &Reading| match reading {
            Reading::Sure(own) | Reading::Unfit(own, _) => is_same(own, value),
            Reading::Unsure(values) => values.iter().any(|own| is_same(own, value)),
        };
        let mentions = find::mentions(self.0, &Wanted::new(kind), tokens.all());
        mentions.iter().filter(|it| is_it(&it.reading)).map(|it| it.said.source().to_owned()).collect()
    }

    /// Whether the text is one value and nothing else but courtesy.
    pub fn is_only_a_value(self, wanted: &Wanted<'_>, text: &str) -> bool {
        tokens(text)
            .is_some_and(|it| self.is_bare(wanted, it.all()) || self.whole_answer(wanted, it.all()).is_some())
    }

    pub(super) fn is_bare(self, wanted: &Wanted<'_>, said: Span<'_>) -> bool {
        let around = [&self.words().courtesy, &self.words().position.before];
        match &find::mentions(self.0, wanted, said)[..] {
            [only] => [said.before(only.said), said.skip(only.said.range().end)]
                .iter()
                .all(|it| skip_any(&around, *it).is_empty()),
            _ => false,
        }
    }

    /// Holds a reading to the kind, its limits and the choices. What is left of a doubt stays one, unless the
    /// user could see the choices, or wrote that very value.
    pub(super) fn fit(self, wanted: &Wanted<'_>, reading: Reading, written: &str) -> Option<Reading> {
        match reading {
            Reading::Sure(value) => Some(
                self.stored(wanted, &value)
                    .map_or_else(|problem| Reading::Unfit(value, problem), Reading::Sure),
            ),
            Reading::Unsure(values) => {
                let fitting =
                    Vec::from_iter(values.iter().filter_map(|value| self.stored(wanted, value).ok()));
                let is_plain = |value: &Value| {
                    matches!(wanted.kind, Kind::Time(_)) && as_text(value).trim_start_matches('0') == written
                };
                let is_sure = values.len() > 1 && (wanted.choices.is_some() || fitting.iter().all(is_plain));
                let problem =
                    || Some(Reading::Unfit(written.into(), self.stored(wanted, values.first()?).err()?));
                Reading::of(fitting, is_sure).or_else(problem)
            }
            Reading::Unfit(..) => Some(reading),
        }
    }

    /// The stored form of a value that a program wrote, if the kind, its limits and the choices allow it.
    pub fn stored(self, wanted: &Wanted<'_>, value: &Value) -> Result<Value, Problem> {
        let stored = wanted.kind.fit(value)?;
        if let Some(text) = stored.as_str() {
            self.limits(wanted.kind).check(&text.to_owned())?;
        }
        let Some(choices) = wanted.choices.as_ref().filter(|_| !stored.is_null()) else { return Ok(stored) };
        let listed = |value: &Value| {
            let exact = choices.iter().find(|choice| choice.value == *value);
            exact
                .or_else(|| choices.iter().find(|choice| is_same(&choice.value, value)))
                .map(|it| it.value.clone())
                .ok_or(Problem::NotAChoice)
        };
        match stored.as_array().filter(|_| matches!(wanted.kind, Kind::List)) {
            Some(items) => items.iter().map(listed).collect(),
            None => listed(&stored),
        }
    }

    /// The limits of a date or a time as they stand today, in the stored form.
    pub fn limits(self, kind: &Kind) -> Limits<String> {
        let (Kind::Date(limits, _) | Kind::Time(limits)) = kind else { return Limits::default() };
        let english = Setting { locale: Locale::default(), ..self.0 };
        let resolve = |limit: &Option<String>| {
            let tokens = Tokens::new(limit.as_deref()?);
            let as_stored = kind.fit(&limit.as_deref().into()).ok();
            let whole = || {
                find::mentions(english, &Wanted::new(kind), tokens.all())
                    .pop()
                    .filter(|it| it.said.len() == tokens.all().len())
            };
            as_stored.or_else(|| whole()?.reading.sure()).map(|value| as_text(&value))
        };
        Limits { min: resolve(&limits.min), max: resolve(&limits.max) }
    }
}
