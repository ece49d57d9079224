//! Cuts a short text, such as a city or a date, out of the sentence that it came in.

use regex::regex;

use super::quantity::{is_number, quantities};
use crate::understanding::english::words::{
    NEGATION, Vocabulary, Word, asks_for_information, covered, sole, words,
};

static DATE: Vocabulary = Vocabulary::new(
    "today tomorrow yesterday tonight monday tuesday wednesday thursday friday saturday sunday weekend week \
     month next january february march april may june july august september october november december jan \
     feb mar apr jun jul aug sep sept oct nov dec",
);

static TIME: Vocabulary =
    Vocabulary::new("am pm morning afternoon evening night noon midnight oclock half quarter past");

/// What people wrap an answer in, besides grammar and courtesy.
static FRAMING: Vocabulary = Vocabulary::new(
    "yes yeah yep no ok okay sure actually maybe probably say think guess prefer love hope plan planning \
     wish interested look looking find search searching check try use make go see show give take put send \
     something somewhere someone anything anywhere name named called call near around within nearby area \
     good great fine nice best perfect work works sounds only instead also too up out",
);

static PREPOSITION: Vocabulary = Vocabulary::new("in to from at near around for by with on is be");

/// What a slot's name and description say that it holds.
#[derive(PartialEq)]
enum Shape {
    Prose,
    Email,
    Date,
    Time,
    Amount,
    Code,
    Name,
}

/// The first word that tells decides: "the city to leave on that date" is a name.
fn shape(about: &[Word]) -> Shape {
    let told = about.iter().find_map(|word| match word.text.as_str() {
        "feedback" | "comment" | "comments" | "description" | "reason" | "message" | "note" | "notes"
        | "issue" | "problem" | "question" | "query" | "details" | "complaint" | "summary" | "review"
        | "instructions" => Some(Shape::Prose),
        "email" => Some(Shape::Email),
        "date" | "day" | "birthday" => Some(Shape::Date),
        "time" => Some(Shape::Time),
        "amount" | "price" | "budget" => Some(Shape::Amount),
        "number" | "code" | "id" | "zip" | "postcode" | "phone" | "pin" | "reference" => Some(Shape::Code),
        "name" | "city" | "location" | "address" | "place" => Some(Shape::Name),
        _ => None,
    });
    told.unwrap_or(Shape::Name)
}

/// `about` is the slot's name and description.
pub fn read<'s>(source: &'s str, said: &[Word], about: &[Word]) -> Option<&'s str> {
    let shape = shape(about);
    if shape == Shape::Prose {
        return Some(source.trim());
    }
    let declines = said.iter().any(|word| NEGATION.has(word) && !word.is_any(&["no", "nope"]));
    if declines || asks_for_information(said) {
        return None;
    }
    let bare = source.trim().trim_end_matches(['.', '!']);
    if !bare.contains(char::is_whitespace) {
        return Some(bare).filter(|bare| !bare.is_empty() && !bare.ends_with('?'));
    }
    let cut = match shape {
        Shape::Email => {
            return regex!(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+").find(source).map(|found| found.as_str());
        }
        Shape::Date | Shape::Time => moment(said),
        Shape::Amount => sole(quantities(source, said)).map(|amount| &said[amount.words]),
        Shape::Code => return code(source, said),
        Shape::Name | Shape::Prose => proper_name(said).or_else(|| unframed(said, about)),
    };
    cut.map(|words| covered(source, words))
}

/// The one name in the text that its capitals mark out.
pub fn name_in(source: &str) -> Option<&str> {
    proper_name(&words(source)).map(|name| covered(source, name))
}

/// A number, or a word for a date or a time.
pub fn is_value(word: &Word) -> bool {
    is_number(word) || DATE.has(word) || TIME.has(word)
}

fn is_framing(word: &Word) -> bool {
    word.is_filler() || FRAMING.has(word)
}

/// The runs of words that `inside` accepts, each cut down to start and end on a word that `edge` does.
fn runs(said: &[Word], inside: impl Fn(&Word) -> bool, edge: impl Fn(&Word) -> bool) -> Vec<&[Word]> {
    let runs =
        said.chunk_by(|a, b| inside(a) && inside(b) && !b.opens_sentence).filter(|run| inside(&run[0]));
    runs.filter_map(|run| Some(&run[run.iter().position(&edge)?..=run.iter().rposition(&edge)?])).collect()
}

/// A date, a time of day, or both.
fn moment(said: &[Word]) -> Option<&[Word]> {
    static ORDINAL: Vocabulary =
        Vocabulary::new("first second third fourth fifth sixth seventh eighth ninth tenth");
    let tells = |word: &Word| is_value(word) || ORDINAL.has(word);
    let edge = |word: &Word| {
        tells(word) || word.is_any(&["this", "day", "days", "weeks", "later", "last", "coming"])
    };
    let inside =
        |word: &Word| edge(word) || word.is_any(&["of", "the", "in", "to", "after", "at", "o", "clock"]);
    // "I am" and "may I" tell no time.
    let is_moment = |run: &&[Word]| run.iter().any(|word| tells(word) && !word.is_any(&["am", "may", "one"]));
    sole(runs(said, inside, edge).into_iter().filter(is_moment))
}

fn code<'s>(source: &'s str, said: &[Word]) -> Option<&'s str> {
    let inside =
        |word: &Word| word.has_digit() || (word.capitalised && !is_framing(word) && word.text.len() <= 4);
    let run = sole(runs(said, inside, inside).into_iter().filter(|run| run.iter().any(Word::has_digit)))?;
    // Whatever touches it belongs to it, as in "+44" and "ab-12".
    let start = source[..run[0].span.start].trim_end_matches(|c: char| !c.is_whitespace()).len();
    let tail = source[run[run.len() - 1].span.end..].trim_start_matches(|c: char| !c.is_whitespace());
    Some(source[start..source.len() - tail.len()].trim_end_matches(['.', ',', '!', '?']))
}

fn proper_name(said: &[Word]) -> Option<&[Word]> {
    let is_name = |word: &Word| {
        let is_capitalised_anyway = word.is("i") || DATE.has(word) || (word.opens_clause && is_framing(word));
        word.capitalised && !is_capitalised_anyway
    };
    let edge = |word: &Word| is_name(word) || word.has_digit();
    let inside = |word: &Word| edge(word) || word.is_any(&["of", "the", "and", "de", "van", "von"]);
    let mut found = runs(said, inside, edge);
    found.retain(|run| run.iter().any(is_name));
    // Any word has a capital when it opens a sentence, so it is a name only if a verb follows.
    let after = |run: &[Word]| said.iter().find(|word| word.span.start > run[run.len() - 1].span.start);
    found.retain(|run| {
        run.len() > 1
            || !run[0].opens_sentence
            || after(run).is_some_and(|next| next.is_any(&["is", "would", "will"]))
    });
    sole(found)
}

/// What is left without the framing, if that is one short phrase, or else the phrase that ends the
/// sentence after a preposition.
fn unframed<'w>(said: &'w [Word], about: &[Word]) -> Option<&'w [Word]> {
    const LONGEST: usize = 4;
    let tells = |word: &Word| !is_framing(word) && !word.is_among(about);
    let inside = |word: &Word| tells(word) || word.is_any(&["of", "the", "and"]);
    let found = runs(said, inside, tells);
    let last = *found.last()?;
    let before =
        said.iter().rfind(|word| word.span.start < last[0].span.start && !word.is_any(&["the", "a", "my"]));
    let stands_out = found.len() == 1 || before.is_some_and(|word| PREPOSITION.has(word));
    let is_whole = last.len() == said.len();
    (stands_out && (last.len() <= LONGEST || is_whole)).then_some(last)
}
