//! Free text. A short one is kept whole, and is cut only from framing in which every word is known.

use serde_json::Value;

use super::find::{has_value_within, likeness};
use super::phrases::{after_any, skip_any};
use super::polarity;
use super::reading::{Reading, Setting};
use super::tokens::{Span, is_unspaced};
use super::topic::{Reach, Topic};
use super::words::Words;

/// How many words a text may have and be taken unasked: a name or an address, and anything else.
const LONGEST_NAME: usize = 10;
const LONGEST_PHRASE: usize = 3;
/// In tokens.
const LONGEST_LEAD_IN: usize = 16;

/// `None` for a question, a request or mere courtesy.
pub fn read(setting: Setting, topic: &Topic<'_>, all: Span<'_>) -> Option<Reading> {
    let words = setting.locale.words();
    let mut said = without_courtesy(words, all);
    if said.last().first() == "?" && words.proposal.starts(said) {
        said = without_courtesy(words, said.take(said.len() - 1));
    }
    let is_blank = words.courtesy.skip(said).is_empty() || !said.source().contains(char::is_alphanumeric);
    if is_blank || words.text.no_answer.is(said) || said.last().first() == "?" {
        return None;
    }
    let whole = value(words, said, all);
    let is_one_piece = !said.source().contains(|c: char| c.is_whitespace() || is_unspaced(c));
    let is_title =
        is_name(words, said) && said.each().filter(|it| it.starts_with_word()).all(Span::starts_with_capital);
    // A date is taken with all of its words, and anything else without any of its framing.
    let cuts = if is_one_piece { Vec::new() } else { cuts(words, topic, said) };
    if cuts.iter().any(|cut| topic.is_opposed_by(words, cut.lead_in)) && !is_title {
        return None;
    }
    let to_a_value = cuts.iter().filter(|cut| likeness(setting, cut.rest).is_some());
    if let Some(reading) =
        to_a_value.chain(cuts.iter().rev()).find_map(|cut| cut.read(setting, topic, &whole, all))
    {
        return Some(reading);
    }
    // A lone "yes" is seldom a text, and "/hlep" is more likely a slip of a command.
    let is_doubtful =
        polarity::read(words, &Topic::default(), said).is_some() || (said.first() == "/" && said.len() == 2);
    // "Bob, $50" and "Bob tomorrow" give something else as well.
    let has_more =
        !is_one_piece && said.len() <= 2 * LONGEST_NAME && has_value_within(setting, said, is_title);
    if (is_one_piece || is_title) && !is_doubtful && !has_more {
        return Some(Reading::Sure(whole));
    }
    if polarity::is_question(words, said)
        || (words.text.request.starts(said) && !is_name(words, said) && !is_doubtful)
    {
        return None;
    }
    let is_short = is_name(words, said) || is_phrase(words, said) || likeness(setting, said).is_some();
    Some(if is_short && !is_doubtful && !has_more {
        Reading::Sure(whole)
    } else {
        Reading::Unsure(vec![all.source().into()])
    })
}

/// An opening goes only if a pause sets it apart, so that "Hi Tech" and "Oh Sung" stay whole.
pub fn without_courtesy<'t>(words: &Words, mut said: Span<'t>) -> Span<'t> {
    let openings = [&words.courtesy, &words.opening];
    while let Some(rest) = after_any(&openings, said)
        .and_then(|rest| rest.after(","))
        .filter(|rest| !rest.is_empty() && !rest.is_attached())
    {
        said = rest;
    }
    loop {
        let is_closing = |tail: &Span<'_>| {
            let is_apart = !tail.starts_with_capital() || said.before(*tail).last().starts_with_pause();
            (tail.len() == 1 && tail.starts_with_pause()) || (is_apart && words.text.closing.is(*tail))
        };
        match said.skip(said.len().saturating_sub(LONGEST_LEAD_IN).max(1)).tails().find(is_closing) {
            Some(closing) => said = said.before(closing),
            None => return said,
        }
    }
}

/// The text as it was written, with the full stop of "Inc." or "D.C.".
fn value(words: &Words, said: Span<'_>, all: Span<'_>) -> Value {
    let next = all.skip(said.range().end - all.range().start).take(1);
    let is_initial = said.last().source().chars().count() == 1
        && said.last().starts_with_capital()
        && said.last().is_attached();
    let keeps_stop = next.source() == "." && (is_initial || words.text.abbreviations.is(said.last()));
    format!("{}{}", said.source(), if keeps_stop { "." } else { "" }).into()
}

#[derive(Clone, Copy)]
struct Cut<'t> {
    lead_in: Span<'t>,
    rest: Span<'t>,
    /// As in "my name is".
    names_the_slot: bool,
}

impl Cut<'_> {
    /// `None` if what is left is no short text.
    fn read(&self, setting: Setting, topic: &Topic<'_>, whole: &Value, all: Span<'_>) -> Option<Reading> {
        let (words, Self { lead_in, rest, names_the_slot }) = (setting.locale.words(), *self);
        let (is_value, is_name) = (likeness(setting, rest).is_some(), is_name(words, rest));
        // The "for" of "thanks for helping" is not the question's.
        let is_thanks = words.text.closing.is(lead_in.before(lead_in.last()));
        let is_as_asked = topic.leads_in_with(words, lead_in.last()) && !is_thanks;
        let is_led_in = (is_as_asked || words.text.lead_in.is(lead_in.last())) && !words.grammar.starts(rest);
        if !(is_value || is_name || (is_led_in && is_phrase(words, rest))) {
            return None;
        }
        // "To Lam", "Right to Play" and "in progress" may be whole.
        let is_sentence = words.text.sentence.within(lead_in) || words.text.request.starts(lead_in);
        // And so may "Im Yoona" and "Pay Pal", which only an apostrophe would tell from framing.
        let is_one_word =
            lead_in.len() == 1 && lead_in.starts_with_capital() && !lead_in.source().contains(['\'', '’']);
        let is_expected = !is_sentence && topic.vocabulary(words, Reach::Flow).after(lead_in).is_some();
        let is_framing =
            if is_one_word { is_expected } else { is_sentence || !lead_in.starts_with_capital() };
        let is_framing = is_framing && !words.text.name_openings.is(lead_in);
        let part = value(words, rest, all);
        Some(match is_value || names_the_slot || is_as_asked || (is_name && is_framing) {
            true => Reading::Sure(part),
            false if is_sentence && !is_one_word => Reading::Unsure(vec![part]),
            false => Reading::Unsure(vec![part, whole.clone()]),
        })
    }
}

/// Each run of known words that leads in to something, shortest first.
fn cuts<'t>(words: &Words, topic: &Topic<'_>, said: Span<'t>) -> Vec<Cut<'t>> {
    let vocabulary = topic.vocabulary(words, Reach::Flow);
    let framing =
        [&words.framing.any, &words.courtesy, &words.opening, &words.proposal, &words.correction.joining];
    let (mut rest, mut found) = (said, Vec::new());
    let step = |rest: Span<'t>| {
        let as_asked = topic.leads_in_with(words, rest).then(|| rest.skip(1));
        [after_any(&framing, rest), vocabulary.after(rest), as_asked]
            .into_iter()
            .flatten()
            .min_by_key(|it| it.len())
    };
    while let Some(after) = step(rest) {
        // A capital inside a sentence belongs to a name, as in "It Ends With Us".
        let is_named = |token: Span<'_>| {
            let opens = said.before(token).last();
            token.starts_with_capital()
                && !opens.is_empty()
                && !opens.starts_with_pause()
                && !words.text.always_capital.starts(token)
        };
        if after.is_empty()
            || said.before(after).len() > LONGEST_LEAD_IN
            || rest.before(after).each().any(is_named)
        {
            break;
        }
        let lead_in = said.before(after);
        let is_filler = words.courtesy.skip(lead_in).is_empty() && !lead_in.starts_with_capital();
        let is_clause =
            words.text.request.starts(lead_in) || (lead_in.len() > 1 && words.text.sentence.within(lead_in));
        let is_lead_in = words.text.lead_in.is(lead_in.last()) || topic.leads_in_with(words, lead_in.last());
        if is_lead_in || is_clause || is_filler {
            let names_the_slot = words.text.naming.is(lead_in.last())
                && lead_in.tails().any(|it| topic.vocabulary(words, Reach::Slot).has_own(it));
            found.push(Cut { lead_in, rest: after, names_the_slot });
        }
        rest = after;
    }
    found
}

/// Whether its capitals say that it is a name, which may have small words such as "de la" inside it.
pub fn is_name(words: &Words, said: Span<'_>) -> bool {
    let own = Vec::from_iter(said.each().filter(|token| token.starts_with_word() && !token.is_attached()));
    let (Some(first), Some(last)) = (own.first(), own.last()) else { return false };
    let (capitals, small): (Vec<Span<'_>>, Vec<_>) = own.iter().partition(|word| word.starts_with_capital());
    // "Will" and "My" are names too, but "I" is always a capital, and so is the "Call" of "Call the Bank".
    let of_a_sentence = Vec::from_iter(capitals.iter().filter(|word| words.text.sentence.starts(**word)));
    let is_sentence = of_a_sentence.len() > 1
        || (words.text.has_capital_nouns
            && own.len() > 1
            && (!of_a_sentence.is_empty() || words.text.request.starts(said)))
        || of_a_sentence
            .iter()
            .any(|word| words.negation.starts(**word) || words.text.always_capital.starts(**word))
        || (words.text.request.starts(said) && !small.is_empty())
        || polarity::is_question(words, said);
    let is_shouted = own.len() > 2 && !said.source().contains(char::is_lowercase);
    own.len() <= LONGEST_NAME
        && first.starts_with_capital()
        && last.starts_with_capital()
        && small.iter().all(|word| words.text.particles.starts(*word))
        && !(is_sentence || is_shouted || words.text.no_answer.is(said))
        && said.each().all(|token| !["?", "!"].contains(&token.source()))
}

/// A few words with nothing of a sentence about them. Numbers do not count, since addresses have many.
fn is_phrase(words: &Words, said: Span<'_>) -> bool {
    let count = said.each().filter(|token| token.starts_with_word() && !token.is_attached()).count();
    count <= LONGEST_PHRASE
        && said.len() <= 2 * LONGEST_NAME
        && !words.text.sentence.within(said)
        && !words.negation.within(said)
        && !words.text.request.starts(said)
        && !words.text.no_answer.is(said)
        && !skip_any(&[&words.courtesy, &words.opening, &words.grammar], said).is_empty()
        && said.each().all(|token| token.first() != "?")
}
