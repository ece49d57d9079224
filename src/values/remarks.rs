//! What a message says other than a value: that it agrees, holds back, skips or has finished.

use super::kind::{Kind, Limits};
use super::phrases::{after_any, skip_any};
use super::reader::{Reader, tokens};
use super::reading::Wanted;
use super::tokens::Span;
use super::topic::{Reach, Topic};
use super::{find, polarity};

impl Reader {
    /// `true` only for a yes with nothing held back. A no may go on to give its reason.
    pub fn yes_or_no(self, question: &str, text: &str) -> Option<bool> {
        let tokens = tokens(text)?;
        let objects = || polarity::objects(self.words(), tokens.all()).then_some(false);
        polarity::read(self.words(), &Topic::new("", "", question), tokens.all()).or_else(objects)
    }

    /// The same, for a message that says nothing more.
    pub fn plain_yes_or_no(self, question: &str, text: &str) -> Option<bool> {
        polarity::read(self.words(), &Topic::new("", "", question), tokens(text)?.all())
    }

    /// Which way a longer message leans, if one clause of it is a yes or a no and the rest holds nothing back.
    pub fn leaning(self, topic: &Topic<'_>, text: &str) -> Option<bool> {
        let (words, tokens) = (self.words(), tokens(text)?);
        let (said, own) = (tokens.all(), &words.polarity);
        let mut answers = said.clauses().filter_map(|clause| polarity::read(words, topic, clause));
        let agrees = answers.next().filter(|first| answers.all(|it| it == *first))?;
        let holds_back = said.tails().any(|word| {
            word.first() == "?" || (agrees && (own.reservation.starts(word) || own.undoing.starts(word)))
        }) || own.neither.within(said)
            || polarity::is_question(words, said);
        // "Yeah, that's steep" has a yes too.
        let last = said.clauses().filter(|it| !words.courtesy.skip(*it).is_empty()).last()?;
        let is_final = polarity::read(words, topic, last).is_some()
            && (self.has_outright_yes(text) || own.wanting.within(last));
        (!holds_back && !self.may_correct(text) && (!agrees || is_final)).then_some(agrees)
    }

    /// Whether it opens with an outright yes, and goes on to nothing that holds back.
    pub fn opens_with_a_yes(self, text: &str) -> bool {
        let own = &self.words().polarity;
        tokens(text).is_some_and(|it| {
            let first = it.all().clauses().next().filter(|first| own.outright.starts(*first));
            first.is_some_and(|it| polarity::read(self.words(), &Topic::default(), it) == Some(true))
                && !(own.reservation.is_empty() || own.reservation.within(it.all()))
        })
    }

    /// "Goodbye", or "I'm done for today".
    pub fn takes_leave(self, text: &str) -> bool {
        let words = self.words();
        let is_leaving = |clause: Span<'_>| {
            words.leaving.within(clause)
                && skip_any(&[&words.leaving, &words.courtesy, &words.opening], clause).is_empty()
        };
        tokens(text).is_some_and(|it| it.all().clauses().any(is_leaving)) && !self.has_outright_yes(text)
    }

    /// Whether a yes says so in words that would not do to acknowledge a remark, as "ok" and "great" would.
    pub fn has_outright_yes(self, text: &str) -> bool {
        let own = &self.words().polarity;
        let is_outright = |said: Span<'_>| own.outright.starts(said) && !own.acknowledging.starts(said);
        tokens(text).is_some_and(|it| it.all().tails().any(is_outright))
    }

    /// Whether the text opens with a yes, or has a clause that ends in one. The "Y" of a name is none.
    pub fn has_words_of_a_yes(self, text: &str) -> bool {
        let (words, own) = (self.words(), &self.words().polarity);
        let is_one = |said: Span<'_>| {
            let Some(rest) = after_any(&[&own.yes, &own.wanting], said) else { return false };
            let is_a_letter = said.before(rest).source().len() == 1 && said.range().start > 0;
            let opens = said.range().start == 0 && said.before(rest).len() == 1;
            !is_a_letter
                && (opens
                    || own.outright.starts(said)
                    || !rest.starts_with_word()
                    || words.courtesy.starts(rest))
        };
        tokens(text).is_none_or(|it| it.all().tails().any(is_one))
    }

    pub fn gives_thanks(self, text: &str) -> bool {
        let words = self.words();
        // A language that lists no thanks has them among its courtesies.
        let is_thanks = |word: Span<'_>| match words.thanking.is_empty() {
            true => word.starts_with_word() && words.courtesy.starts(word),
            false => words.thanking.starts(word),
        };
        tokens(text).is_some_and(|it| it.all().tails().any(is_thanks))
    }

    /// "Ok, thanks".
    pub fn only_acknowledges(self, text: &str) -> bool {
        !self.words().thanking.is_empty() && self.gives_thanks(text) && self.is_only_framing(text)
    }

    /// Whether it puts a value forward in the form of a question, as "how about 3?" does.
    pub fn proposes(self, text: &str) -> bool {
        tokens(text).is_some_and(|it| self.words().proposal.within(it.all()))
    }

    /// Whether a model may be believed that the text is a yes: it starts with one, and goes on to no question,
    /// condition or other value. In a language with no words here, only its marks and figures can be judged.
    pub fn may_be_a_yes(self, topic: &Topic<'_>, text: &str) -> bool {
        let (words, Some(tokens)) = (self.words(), tokens(text)) else { return false };
        let (said, own) = (tokens.all(), &words.polarity);
        let opening = words.courtesy.skip(said);
        let starts_with_yes = own.yes.starts(opening) || own.reservation.is_empty();
        let holds_back = said.each().any(|token| token.first() == "?")
            || [&own.reservation, &own.neither].iter().any(|list| list.within(said))
            || said.tails().any(|word| own.undoing.starts(word) && !topic.is_what_is_done(words, word))
            || polarity::hedges(words, said)
            || polarity::is_question(words, said);
        let says_more = if own.reservation.is_empty() {
            own.no.starts(opening) || self.has_value(said)
        } else {
            self.may_correct(text)
        };
        polarity::read(words, topic, said).unwrap_or(starts_with_yes && !holds_back && !says_more)
    }

    /// Whether the text wants something other than what was proposed, without saying no.
    pub fn asks_for_change(self, text: &str) -> bool {
        let (words, own, text) = (self.words(), &self.words().correction, format!("{text},"));
        tokens(&text).is_some_and(|it| {
            let said = it.all();
            let agrees =
                |clause| polarity::read(words, &Topic::default(), own.clear.skip(clause)) == Some(true);
            let opens = own
                .opening
                .after(said)
                .is_some_and(|rest| words.text.sentence.within(rest) && !polarity::is_question(words, rest));
            let wants =
                own.of_heart.within(said) || opens || (own.of_value.within(said) && self.has_value(said));
            wants && !words.polarity.neither.within(said) && !said.clauses().any(agrees)
        })
    }

    fn has_value(self, said: Span<'_>) -> bool {
        let kinds = [Kind::Float(Limits::default()), Kind::Date(Limits::default(), Default::default())];
        said.each().any(Span::starts_with_numeral)
            || kinds.iter().any(|kind| !find::mentions(self.0, &Wanted::new(kind), said).is_empty())
    }

    /// Whether the text may hold a new value for something: a sign of a correction, a number, a date or a name.
    pub fn may_correct(self, text: &str) -> bool {
        tokens(text).is_none_or(|it| {
            let said = it.all();
            let is_name =
                |token: Span<'_>| token.starts_with_capital() && !self.words().text.sentence.starts(token);
            self.words().correction.clear.within(said)
                || self.words().correction.faulting.within(said.skip(1))
                || said.clauses().any(|clause| clause.skip(1).each().any(is_name))
                || self.has_value(said)
        })
    }

    /// Whether the text has a clear sign of a correction, such as "make it".
    pub fn signals_a_correction(self, text: &str) -> bool {
        tokens(text).is_some_and(|it| self.words().correction.clear.within(it.all()))
    }

    /// "Skip" or "I don't have one".
    pub fn is_skipping(self, topic: &Topic<'_>, text: &str) -> bool {
        let words = self.words();
        tokens(text).is_some_and(|it| {
            let said = skip_any(&[&words.courtesy, &words.correction.clear], it.all());
            let rest = skip_any(&[&words.skipping, &words.courtesy], said);
            // "No email" and "I don't have an email" name what is left out.
            let named = || {
                let vocabulary = topic.vocabulary(words, Reach::Slot);
                let object = words.framing.any.skip(words.lacking.after(said)?);
                Some(
                    !object.is_empty()
                        && object.tails().all(|it| {
                            vocabulary.has_own(it)
                                || words.framing.contact.starts(it)
                                || words.courtesy.starts(it)
                        }),
                )
            };
            (rest.is_empty() && !said.is_empty()) || named() == Some(true)
        })
    }

    /// "Thanks", "fine", "no idea" or "bye".
    pub fn is_only_a_remark(self, text: &str) -> bool {
        let words = self.words();
        let remarks = [&words.courtesy, &words.skipping, &words.finishing, &words.text.no_answer];
        tokens(text).is_some_and(|it| skip_any(&remarks, it.all()).is_empty())
            || self.yes_or_no("", text).is_some_and(|_| text.split_whitespace().count() <= 2)
    }

    /// "No, that's all".
    pub fn is_finishing(self, text: &str) -> bool {
        let words = self.words();
        tokens(text).is_some_and(|it| {
            words.finishing.within(it.all())
                && skip_any(&[&words.finishing, &words.courtesy, &words.opening], it.all()).is_empty()
        })
    }

    /// Whether a description says how to work a value out, which takes a model.
    pub fn has_instructions(self, topic: &Topic<'_>) -> bool {
        let words = &self.words().unit;
        words.instruction.within(topic.description()) || words.scaled.within(topic.description())
    }
}
