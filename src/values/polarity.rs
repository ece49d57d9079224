//! Yes and no, and what tells a question or a request from an answer.

use super::phrases::{after_any, skip_any};
use super::tokens::{Span, Tokens};
use super::topic::{Reach, Topic};
use super::words::Words;

/// `None` unless the whole message agrees, or the whole of it declines.
pub fn read(words: &Words, topic: &Topic<'_>, said: Span<'_>) -> Option<bool> {
    let is_neither =
        |said| words.polarity.neither.after(said).is_some_and(|it| words.courtesy.skip(it).is_empty());
    if is_neither(said) || is_neither(words.courtesy.skip(said)) || is_question(words, said) {
        return None;
    }
    let answer = [true, false].into_iter().find(|agrees| is_wholly(words, topic, said, *agrees));
    answer.filter(|agrees| !(*agrees && hedges(words, said)))
}

/// "Na ja" and "ya vale" are made of words that agree, and do not. "Yes, and" is not finished.
pub fn hedges(words: &Words, said: Span<'_>) -> bool {
    let last = said.each().rfind(|token| token.starts_with_word());
    last.is_some_and(|word| word.first() == words.and && !word.starts_unspaced())
        || words.polarity.hedging.within(Tokens::new(&format!("{},", said.source())).all())
}

fn is_wholly(words: &Words, topic: &Topic<'_>, said: Span<'_>, agrees: bool) -> bool {
    let own = &words.polarity;
    let (answer, by_wish, beside) = if agrees {
        (&own.yes, &own.wanting, &own.with_yes)
    } else {
        (&own.no, &own.unwanting, &own.with_no)
    };
    let (mut rest, mut is_given) = (said, false);
    while !rest.is_empty() {
        // To "Cancel your appointment?", "I need it" is no yes, and "I don't want it" is no no.
        let may_wish = |_: &Span<'_>| {
            !own.undoing.within(topic.question()) || (agrees && topic.is_what_is_done(words, rest))
        };
        let given = longest([
            answer.after(rest),
            by_wish.after(rest).filter(may_wish),
            after_having(words, topic, rest, agrees),
            after_echo(words, topic, rest, agrees),
        ]);
        let deed = (agrees && is_given).then(|| after_naming_the_deed(words, topic, rest)).flatten();
        let Some(after) = longest([given, deed, after_any(&[beside, &words.courtesy], rest)]) else {
            return false;
        };
        // The "good" of "good morning" gives nothing.
        is_given |= given.is_some_and(|given| given.len() == after.len());
        rest = after;
    }
    is_given
}

fn longest<'t>(rests: impl IntoIterator<Item = Option<Span<'t>>>) -> Option<Span<'t>> {
    rests.into_iter().flatten().min_by_key(|rest| rest.len())
}

/// "I have insurance", or "I don't have any", to "Do you have insurance?".
fn after_having<'t>(words: &Words, topic: &Topic<'_>, said: Span<'t>, agrees: bool) -> Option<Span<'t>> {
    let rest = if agrees { &words.polarity.having } else { &words.polarity.not_having }.after(said)?;
    let asked = topic.question().tails().find_map(|tail| words.polarity.asking_if_had.after(tail))?;
    let things = Vec::from_iter(asked.each().filter(|it| !words.position.glue.starts(*it)).map(Span::first));
    Some(rest.skip(rest.each().zip(things).take_while(|(own, thing)| own.first() == *thing).count()))
}

/// "I did", to "Did you report it?".
fn after_echo<'t>(words: &Words, topic: &Topic<'_>, said: Span<'t>, agrees: bool) -> Option<Span<'t>> {
    words.polarity.echoes.iter().find_map(|echo| {
        let rest = if agrees { &echo.yes } else { &echo.no }.after(said)?;
        echo.asks.starts(topic.asked()?).then_some(rest)
    })
}

/// "Cancel it", to "Cancel the order?", may agree, and may call the whole thing off. A bare "cancel" does that.
pub fn repeats_the_undoing(words: &Words, topic: &Topic<'_>, said: Span<'_>) -> bool {
    let said = words.courtesy.skip(said);
    words.polarity.undoing.after(said).is_some_and(|object| !words.courtesy.skip(object).is_empty())
        && topic.is_what_is_done(words, said)
        && after_naming_the_deed(words, topic, said).is_some_and(|rest| words.courtesy.skip(rest).is_empty())
}

/// "Cancel the order" or "send $50 to Ann", where that is what was proposed.
fn after_naming_the_deed<'t>(words: &Words, topic: &Topic<'_>, said: Span<'t>) -> Option<Span<'t>> {
    let own = &words.polarity;
    let is_proposed = topic.is_what_is_done(words, said);
    let doing = own.doing.after(said).filter(|_| is_proposed || !own.undoing.within(topic.question()));
    let verb = doing.or(own.undoing.after(said).filter(|_| is_proposed))?;
    let object = own.object.skip(verb);
    let is_noun =
        |word: &Span<'_>| !own.undoing.starts(*word) && topic.vocabulary(words, Reach::Flow).has_own(*word);
    let named = if object.len() < verb.len() {
        object.skip(object.tails().take_while(is_noun).count())
    } else {
        verb
    };
    let is_same = |(own, asked): &(Span<'_>, Span<'_>)| {
        own.first().trim_end_matches(".00") == asked.first().trim_end_matches(".00") && own.first() != "?"
    };
    let echo =
        topic.question().tails().map(|tail| said.each().zip(tail.each()).take_while(is_same).count()).max();
    longest([Some(named), echo.map(|length| said.skip(length))])
}

/// A no that goes on with a sentence, which gives a reason or asks for something else.
pub fn objects(words: &Words, said: Span<'_>) -> bool {
    let (own, text) = (&words.polarity, &words.text);
    let idle = [&words.courtesy, &own.with_no];
    let Some(after) = own.objecting.after(skip_any(&idle, said)) else { return false };
    let rest = skip_any(&idle, after);
    // The "no" of "no objections from me" belongs to its noun.
    let opening = if rest.len() < after.len() { rest } else { rest.take(1) };
    let is_sentence =
        text.request.starts(rest) || [&text.sentence, &text.lead_in].iter().any(|it| it.within(opening));
    is_sentence && rest.len() > 1 && !own.neither.within(said) && !is_question(words, rest)
}

/// Whether it asks for something. "How about 3?" does not.
pub fn is_question(words: &Words, said: Span<'_>) -> bool {
    said.clauses().any(|clause| {
        let clause = skip_any(&[&words.courtesy, &words.opening, &words.correction.weak], clause);
        // "Why not", "do it" and "que no" only start like questions.
        words.question.starts(clause)
            && !words.proposal.starts(clause)
            && !is_assent(words, clause)
            && !words.polarity.no.is(clause)
    })
}

fn is_assent(words: &Words, clause: Span<'_>) -> bool {
    skip_any(
        &[&words.polarity.yes, &words.polarity.wanting, &words.polarity.with_yes, &words.courtesy],
        clause,
    )
    .is_empty()
}
