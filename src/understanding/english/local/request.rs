//! Tells a request for a flow from an answer that only resembles one. A flow's examples hold sample
//! values, so "Leeds" is very like "book a train to Leeds".

use crate::project::Flow;
use crate::understanding::english::words::{Word, asks_for_information, is_about, starts_with_any, words};

/// An answer seldom has more words of its own than this, names and numbers aside.
const LONGEST_ANSWER: usize = 2;

/// Whether the message is a question, says too much to be a value, or names the flow.
pub fn asks_for(text: &str, flow: &Flow) -> bool {
    let said = words(text);
    // One word is an answer, even if it is "Bill" and the flow pays bills.
    if said.len() < 2 {
        return false;
    }
    let is_same = |own: &String| words(own).iter().map(Word::stem).eq(said.iter().map(Word::stem));
    let about = words(&format!("{} {} {}", flow.id, flow.name, flow.description));
    let subject = subject(text, &said);
    is_question(&said)
        || subject.len() > LONGEST_ANSWER
        || subject.iter().any(|word| is_about(&about, word.stem()))
        || flow.examples.iter().chain([&flow.name]).any(is_same)
}

/// "How about a Civic?" is not one.
pub fn is_question(said: &[Word]) -> bool {
    asks_for_information(said) || starts_with_any(said, &["is", "are", "does", "has"])
}

/// The words that are no grammar, number or name.
fn subject<'w>(text: &str, said: &'w [Word]) -> Vec<&'w Word> {
    let has_case = text.contains(char::is_lowercase);
    let is_name = |at: usize| {
        let is_capital = |word: &Word| has_case && word.capitalised && !word.is("i");
        is_capital(&said[at]) && (!said[at].opens_sentence || said.get(at + 1).is_some_and(is_capital))
    };
    let is_amount = |word: &Word| word.is_number() || !word.text.starts_with(char::is_alphabetic);
    let own =
        said.iter().enumerate().filter(|(at, word)| !(word.is_filler() || is_amount(word) || is_name(*at)));
    own.map(|(_, word)| word).collect()
}
