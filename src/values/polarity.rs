//! Yes and no, and what tells a question or a request from an answer.

use super::phrases::{after_any, skip_any};
use super::tokens::Span;
use super::topic::{Reach, Topic};
use super::words::Words;

/// `None` unless the whole message agrees, or the whole of it declines.
pub fn read(words: &Words, topic: &Topic<'_>, said: Span<'_>) -> Option<bool> {
    let own = &words.polarity;
    if own.neither.is(said) || is_question(words, said) {
        return None;
    }
    [true, false].into_iter().find(|agrees| {
        let (answer, beside) = if *agrees { (&own.yes, &own.with_yes) } else { (&own.no, &own.with_no) };
        let (mut rest, mut is_given) = (said, false);
        while !rest.is_empty() {
            let after = after_any(&[answer, beside, &words.courtesy], rest);
            // On a tie, "that's okay" and "good morning" are no answer, and "okay" alone is one.
            is_given |=
                answer.after(rest).zip(after).is_some_and(|(own, longest)| own.len() == longest.len());
            let named = (*agrees && is_given).then(|| after_naming_the_deed(words, topic, rest)).flatten();
            match [after, named].into_iter().flatten().min_by_key(|rest| rest.len()) {
                Some(after) => rest = after,
                None => return false,
            }
        }
        is_given
    })
}

/// "Cancel the order" or "send the money", where that is what was proposed.
fn after_naming_the_deed<'t>(words: &Words, topic: &Topic<'_>, said: Span<'t>) -> Option<Span<'t>> {
    let verb = words.polarity.undoing.after(said).filter(|_| topic.is_what_is_done(words, said));
    let verb = verb.or_else(|| words.polarity.with_yes.after(said))?;
    let object = words.polarity.object.skip(verb);
    let is_noun = |word: &Span<'_>| {
        !words.polarity.undoing.starts(*word) && topic.vocabulary(words, Reach::Flow).has_own(*word)
    };
    let nouns = object.tails().take_while(is_noun);
    Some(if object.len() < verb.len() { object.skip(nouns.count()) } else { verb })
}

/// A no that goes on with a sentence, which gives a reason or asks for something else.
pub fn objects(words: &Words, said: Span<'_>) -> bool {
    let (own, text) = (&words.polarity, &words.text);
    let idle = [&words.courtesy, &own.with_no];
    let Some(rest) = own.objecting.after(skip_any(&idle, said)).map(|rest| skip_any(&idle, rest)) else {
        return false;
    };
    let is_sentence =
        text.request.starts(rest) || [&text.sentence, &text.lead_in].iter().any(|it| it.within(rest));
    is_sentence && rest.len() > 1 && !own.neither.within(said) && !is_question(words, rest)
}

/// Whether it asks for something. "How about 3?" does not.
pub fn is_question(words: &Words, said: Span<'_>) -> bool {
    said.clauses().any(|clause| {
        let clause = skip_any(&[&words.courtesy, &words.opening, &words.correction.weak], clause);
        // "Why not" and "do it" only start like questions.
        words.question.starts(clause) && !words.proposal.starts(clause) && !is_assent(words, clause)
    })
}

fn is_assent(words: &Words, clause: Span<'_>) -> bool {
    skip_any(&[&words.polarity.yes, &words.polarity.with_yes, &words.courtesy], clause).is_empty()
}
