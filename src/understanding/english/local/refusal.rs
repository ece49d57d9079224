//! Negation, which similarity cannot see: "I don't want a loan" is very like "I want a loan".

use super::control;
use crate::project::Flow;
use crate::understanding::english::words::{
    COURTESY, NEGATION, Vocabulary, Word, clauses, contains_any, covered, is_about, starts_with_any,
    subject_stems, words,
};

static WISH: Vocabulary = Vocabulary::new("want wanna need wish interested looking require planning ready");

static UNDOING: Vocabulary = Vocabulary::new(
    "cancel cancels cancelling canceling cancellation stop stops abort remove removes delete deletes block \
     blocks freeze disable unsubscribe close closes return returns refund pause off",
);

/// The message without the clauses that turn something down, unless nothing else is left.
pub fn wanted(text: &str) -> String {
    let said = words(text);
    let (dropped, kept): (Vec<_>, Vec<_>) =
        clauses(&said).partition(|clause| refuses(clause) || control::has_cancel_clause(clause));
    let says_more = |clause: &&[Word]| {
        clause
            .iter()
            .any(|word| !word.is_filler() && !word.is_any(&["no", "actually", "sorry", "ok", "okay"]))
    };
    if dropped.is_empty() || !kept.iter().any(says_more) {
        return text.to_owned();
    }
    kept.iter().map(|clause| covered(text, clause)).collect::<Vec<_>>().join(", ")
}

/// Whether the message is against what the flow does. It is not if the flow itself undoes something
/// (unless the undoing is what is refused), or has a refusal of the same thing among its examples.
pub fn turns_down(text: &str, flow: &Flow) -> bool {
    let is_against = |said: &[Word]| clauses(said).any(refuses) || calls_off(said);
    let said = words(text);
    let is_like = |example: &String| {
        let example = words(example);
        let subject: Vec<_> = example.iter().filter(|word| !NEGATION.has(word)).cloned().collect();
        is_against(&example) && subject_stems(&subject).any(|stem| is_about(&said, stem))
    };
    if undoes(flow) {
        return clauses(&said).any(|clause| refuses(clause) && UNDOING.any_in(clause));
    }
    is_against(&said) && !flow.examples.iter().any(is_like)
}

pub fn undoes(flow: &Flow) -> bool {
    [&flow.id, &flow.description].iter().any(|text| UNDOING.any_in(&words(text)))
}

/// "Cancel the transfer", "I want to stop my payment".
pub fn calls_off(said: &[Word]) -> bool {
    clauses(said).any(|clause| {
        let opening =
            clause.iter().find(|word| !word.is_filler() && !word.is_any(&["actually", "no", "ok", "okay"]));
        let is_noun = contains_any(clause, &["a stop", "the stop"]);
        opening.is_some_and(|word| word.is_any(&["cancel", "stop", "abort"])) && !is_noun
    })
}

/// Whether all that the message would undo is named by the flow: "cancel the rental".
pub fn is_only_about(said: &[Word], flow: &Flow) -> bool {
    let own: Vec<_> =
        [&flow.name, &flow.description].into_iter().chain(&flow.examples).flat_map(|it| words(it)).collect();
    let subject: Vec<_> = said.iter().filter(|word| !UNDOING.has(word)).cloned().collect();
    subject_stems(&subject).all(|stem| is_about(&own, stem))
}

fn refuses(clause: &[Word]) -> bool {
    let clause = &clause[clause.iter().take_while(|word| COURTESY.has(word)).count()..];
    // "No don't" is two clauses with the comma left out.
    let clause =
        &clause[usize::from(matches!(clause, [no, next, ..] if no.is("no") && NEGATION.has(next)))..];
    let negates_wish = clause.iter().enumerate().any(|(at, word)| {
        let mut rest = clause[at + 1..]
            .iter()
            .skip_while(|word| word.is_any(&["really", "longer", "even", "actually", "think", "i"]));
        let reaches = !word.is("no") || starts_with_any(&clause[at..], &["no need", "no longer"]);
        NEGATION.has(word) && reaches && rest.next().is_some_and(|next| WISH.has(next))
    });
    let forbids = starts_with_any(clause, &["dont", "do not", "never", "let not", "i rather not"])
        && !contains_any(clause, &["forget", "know", "remember", "have", "mind"]);
    let none_of = matches!(clause, [no, thing, rest @ ..] if no.is("no") && !thing.is_filler() && rest.iter().all(Word::is_filler));
    negates_wish || forbids || none_of
}
