//! The marks in a model's knowledge answer, and how much of an unfinished one can be shown.

use std::collections::BTreeSet;

use regex::{Captures, regex};

/// What a search prompt tells the model to write when the passages do not answer the question.
pub const NO_ANSWER: &str = "NO_RAG_ANSWER";
/// An opening that is longer than this is no apology.
const LONGEST_APOLOGY: usize = 300;

/// The text without its citations, and the index of each passage that they name.
pub fn without_citations(text: &str, passages: usize) -> (String, BTreeSet<usize>) {
    let mut cited = BTreeSet::new();
    let text = regex!(r" ?\[([1-9][0-9]{0,3})\]").replace_all(text, |mark: &Captures<'_>| {
        let number = mark[1].parse::<usize>().ok().filter(|number| *number <= passages);
        cited.extend(number.map(|number| number - 1));
        if number.is_some() { String::new() } else { mark[0].to_owned() }
    });
    (text.into_owned(), cited)
}

/// An answer that is being written. A model often apologises before it writes [`NO_ANSWER`], so nothing
/// is shown until it cites a passage or starts a second sentence.
pub struct AnswerSoFar {
    passages: usize,
    held: String,
    is_shown: bool,
    is_over: bool,
}

impl AnswerSoFar {
    pub fn new(passages: usize) -> Self {
        Self { passages, held: String::new(), is_shown: false, is_over: false }
    }

    /// Takes the model's next words, and gives those that can now be shown.
    pub fn push(&mut self, more: &str) -> String {
        if self.is_over {
            return String::new();
        }
        self.held.push_str(more);
        self.is_over = self.held.contains(NO_ANSWER);
        let unfinished_mark = regex!(r" ?(\[[0-9]{0,4}|\[?N[A-Z_]{0,12})?$").find(&self.held);
        let sure = &self.held[..unfinished_mark.map_or(0, |mark| mark.start())];
        let (words, cited) = without_citations(sure, self.passages);
        let has_begun = !cited.is_empty()
            || sure.len() > LONGEST_APOLOGY
            || regex!(r"([.!?]\s|[。！？\n])\s*\w").is_match(sure);
        if self.is_over || !(self.is_shown || (has_begun && words.contains(char::is_alphanumeric))) {
            return String::new();
        }
        self.held.drain(..sure.len());
        self.is_shown = true;
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is shown of the reply when it comes in pieces of each size.
    fn readings(reply: &str) -> impl Iterator<Item = String> {
        let letters = Vec::from_iter(reply.chars());
        (1..=letters.len()).map(move |size| {
            let mut answer = AnswerSoFar::new(2);
            letters.chunks(size).map(|piece| answer.push(&String::from_iter(piece))).collect()
        })
    }

    #[test]
    fn an_answer_is_shown_without_its_citations_however_it_is_cut() {
        for (reply, words) in [
            ("Yes [1][2], in aisle [7]. No fee [2].", "Yes, in aisle [7]. No fee."),
            ("We open at 9. NOT on Sundays.", "We open at 9. NOT on Sundays."),
            ("九点开门。周日休息[1]。", "九点开门。周日休息。"),
        ] {
            readings(reply).for_each(|reading| assert_eq!(reading, words));
        }
    }

    #[test]
    fn nothing_is_shown_of_a_reply_that_has_no_answer() {
        for reply in [
            "[NO_RAG_ANSWER]",
            "NO_RAG_ANSWER. They do not say. Sorry [1].",
            "The passages do not say. [NO_RAG_ANSWER]",
            "Sorry.\n\nNO_RAG_ANSWER",
            "[1] **[NO_RAG_ANSWER]**",
        ] {
            readings(reply).for_each(|reading| assert!(reading.is_empty(), "{reading:?}"));
        }
    }
}
