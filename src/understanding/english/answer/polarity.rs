//! Yes and no. Taking a refusal for a yes is the one mistake that cannot be taken back, so a yes
//! may hold only words that are known to be harmless.

use super::text::is_value;
use crate::understanding::english::words::{
    COURTESY, NEGATION, Vocabulary, Word, contains_any, starts_with_any,
};

static YES: Vocabulary = Vocabulary::new(
    "yes y yeah yea yep yup ya yah aye sure ok okay alright correct true confirm confirmed affirmative \
     absolutely definitely certainly exactly indeed precisely agree agreed accept approve approved proceed",
);

static APPROVAL: Vocabulary = Vocabulary::new(
    "right good great fine perfect perfectly excellent ideal nice cool awesome wonderful fantastic lovely \
     brilliant works suits deal acceptable accurate terrific super happy",
);

const APPROVING_PHRASES: &[&str] = &[
    "go ahead",
    "go for it",
    "do it",
    "please do",
    "of course",
    "that it",
    "thats it",
    "that is it",
    "got it",
    "will do",
    "will work",
    "would work",
    "should work",
    "take it",
    "i do",
    "i think so",
    "i want",
    "i wanted",
    "that the one",
    "that is the one",
];

/// They hold a negation and mean yes.
const AGREEING_IDIOMS: &[&str] = &["no problem", "no worries", "why not"];

static HARMLESS: Vocabulary = Vocabulary::new(
    "a the that thats this it its i im me my we us you your is are am be was would will should can do does \
     did have has got all everything sounds sound looks seems to for with by so and of course go ahead \
     work what want wanted need like think take let lets quite totally completely details again \
     continue book reserve send submit file apply said believe",
);

/// Any of these means that something is to be different, or not yet.
static RESERVATION: Vocabulary = Vocabulary::new(
    "but however though although except unless if only actually instead rather change switch different \
     another other else wait hold later first before after maybe perhaps probably almost nearly sorry \
     cancel stop abort skip forget decline refuse reject pass wrong incorrect false mistake bad without \
     more less fewer add remove also make what how why when where which who bye goodbye enough nevermind \
     too anyway anyhow",
);

const HESITATING_PHRASES: &[&str] = &["let me", "think about", "think it over", "to think", "will think"];

/// These open a complaint as readily as a yes: "okay, that's steep".
static ACKNOWLEDGING: Vocabulary = Vocabulary::new("ok okay alright yeah yea ya yah sure");

static NO: Vocabulary = Vocabulary::new("no n nope nah nay negative false wrong incorrect decline never");

static DOUBT: Vocabulary = Vocabulary::new("know idea clue understand sure certain mind remember maybe");

/// `topic` is what the question is about: "yes, cancel it" agrees to a cancellation.
pub fn read(source: &str, words: &[Word], topic: &[Word]) -> Option<bool> {
    let first = words.iter().find(|word| !COURTESY.has(word))?;
    let idiom = AGREEING_IDIOMS.iter().find_map(|idiom| {
        (0..words.len()).find(|at| starts_with_any(&words[*at..], &[idiom]) && !words[at + 1].opens_clause)
    });
    let rest: Vec<Word> = (0..words.len())
        .filter(|at| idiom.is_none_or(|start| !(start..start + 2).contains(at)))
        .map(|at| words[at].clone())
        .filter(|word| {
            !(first.is("yes") && word.is_any(&["cancel", "stop", "remove"]) && word.is_among(topic))
        })
        .collect();
    if NEGATION.any_in(&rest) || NO.any_in(&rest) {
        return refuses(&rest).then_some(false);
    }
    let hesitates = (source.contains('?') && idiom.is_none()) || contains_any(words, HESITATING_PHRASES);
    (!hesitates && agrees(&rest, topic, idiom.is_some())).then_some(true)
}

/// The same, for a message that holds nothing else at all.
pub fn read_plain(source: &str, words: &[Word]) -> Option<bool> {
    static GLUE: Vocabulary = Vocabulary::new("that thats it its is you sounds looks go ahead do");
    let known = |word: &Word| [&YES, &NO, &APPROVAL, &GLUE, &COURTESY].iter().any(|list| list.has(word));
    let mixed = NO.any_in(words)
        && (YES.any_in(words) || APPROVAL.any_in(words) || contains_any(words, &["go", "do"]));
    (words.iter().all(known) && !mixed && !source.contains('?')).then(|| read(source, words, &[]))?
}

fn refuses(words: &[Word]) -> bool {
    static IN_REFUSALS: Vocabulary =
        Vocabulary::new("correct true ok okay agree yet today interested sorry actually");
    let mut said =
        words.iter().filter(|word| !COURTESY.has(word) && !word.is_any(&["actually", "wait", "sorry"]));
    let Some(first) = said.next() else { return false };
    let second = said.next();
    if NO.has(first) {
        return !second.is_some_and(|word| DOUBT.has(word) && !word.opens_clause);
    }
    let emphatic = YES.has(first) && second.is_some_and(|word| word.is("not") && !word.opens_clause);
    let known = |word: &Word| {
        [&HARMLESS, &APPROVAL, &NEGATION, &NO, &COURTESY, &IN_REFUSALS].iter().any(|list| list.has(word))
    };
    emphatic || (!YES.has(first) && words.iter().all(known))
}

fn agrees(words: &[Word], topic: &[Word], by_idiom: bool) -> bool {
    let mut unknown = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let follows = |earlier: &[&str]| at > 0 && !word.opens_clause && words[at - 1].is_any(earlier);
        let is_idiom = (word.is("one") && follows(&["the", "that", "this"]) && at + 1 == words.len())
            || (word.is("lot") && contains_any(words, &["thanks a lot"]))
            || (word.is("on") && follows(&["go", "carry", "spot"]))
            || (word.is("what") && follows(&["is", "that", "thats", "exactly", "just"]));
        if is_idiom {
            continue;
        }
        if RESERVATION.has(word) {
            return false;
        }
        if [&YES, &APPROVAL, &HARMLESS, &COURTESY].iter().any(|list| list.has(word)) {
            continue;
        }
        // "To Mary" and "for Friday" give a new value, however agreeably.
        if is_value(word) || (word.capitalised && !word.opens_sentence) || follows(&["to", "for", "with"]) {
            return false;
        }
        unknown.push(word);
    }
    // "I'm good" and "I'm fine, thanks" turn an offer down.
    let declines = contains_any(
        words,
        &["i good", "im good", "i am good", "i fine", "im fine", "i am fine", "i ok", "i okay", "we good"],
    ) && !contains_any(words, &["with", "yes"]);
    let openers: Vec<_> = words.iter().filter(|word| YES.has(word) && word.opens_clause).collect();
    let explicit = by_idiom || !openers.is_empty();
    let is_firm = by_idiom || openers.iter().any(|word| !ACKNOWLEDGING.has(word));
    let approving = YES.any_in(words) || APPROVAL.any_in(words) || contains_any(words, APPROVING_PHRASES);
    !declines
        && match unknown[..] {
            [] => explicit || approving,
            [word] => is_firm || (explicit && word.is_among(topic)),
            _ => false,
        }
}
