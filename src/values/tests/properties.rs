//! What holds of every answer, whatever is added to it.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::Value;

use super::table::{Question, foreign_questions, questions};
use crate::values::languages::FILES;
use crate::values::{Expecting, Locale, Prose, Reading, language_asked_for, language_written};

static QUESTIONS: LazyLock<Vec<Question>> =
    LazyLock::new(|| questions().into_values().chain(foreign_questions().into_values()).collect());
/// Every text in the table that is taken unasked, with its question and its value.
static ANSWERS: LazyLock<Vec<(&Question, &String, &Value)>> = LazyLock::new(|| {
    let of = |question: &'static Question| {
        question
            .is
            .iter()
            .flat_map(move |(value, texts)| texts.iter().map(move |text| (question, text, value)))
    };
    QUESTIONS.iter().flat_map(of).collect()
});

const SYMBOLS: &[&str] =
    &["%", "~", "+", "<", ">", "#", "*", "@", "&", "=", "/", "(", "^", "½", "²", "₿", "→", "🤔", "…", "五"];
/// Pieces of every kind of value, so that a text gets past the first check.
const PIECES: &[&str] = &[
    "0",
    "1",
    "12",
    "31",
    "99999999999999999999999999999",
    "1,000",
    "5/3",
    "2027",
    ".",
    ",",
    ":",
    "-",
    "−",
    "/",
    "$",
    "€",
    "%",
    "+",
    "(",
    ")",
    "@",
    "'",
    "?",
    " ",
    " ",
    " ",
    " ",
    "k",
    "th",
    "a ",
    "one ",
    "and ",
    "half ",
    "point ",
    "hundred ",
    "billion ",
    "first ",
    "in ",
    "years ",
    "days ",
    "ago ",
    "past ",
    "to ",
    "pm ",
    "next ",
    "Friday ",
    "May ",
    "not ",
    "no ",
    "yes ",
    "actually ",
    "the ",
    "my name is ",
    "please ",
    "Ada ",
    "İ",
    "é",
    "👍",
    "\u{200d}",
    "\n",
];
/// The same, for what is said beside values.
const REMARKS: &str = "pin /ist /is /: /nicht /don't /cancel /aber /Deutsch/ /, /?/ /\n/不/要/取消/。/ـ/İ/é/\u{301}/'/-/…/\"/4 ";

proptest! {
    #![proptest_config(ProptestConfig { cases: 6000, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_unknown_word_or_symbol_is_never_passed_over(
        answer: Index,
        added in prop_oneof!["[zZ][aeiou][xqv][aeiou][bz]", select(SYMBOLS).prop_map(String::from)],
        place: Index,
        is_apart: bool,
    ) {
        let (question, text, value) = *answer.get(&ANSWERS);
        let places = Vec::from_iter(text.match_indices(' ').map(|(at, _)| at).chain([0, text.len()]));
        let (before, after) = text.split_at(*place.get(&places));
        let space = if is_apart { " " } else { "" };
        let changed = if before.is_empty() { format!("{added}{space}{after}") } else { format!("{before}{space}{added}{after}") };
        if let Some(Reading::Sure(taken)) = question.read(&changed) {
            // A plus belongs to a phone number, and a hash to a position.
            let belongs = (question.kind == "phone" && ["+", "(", "/"].contains(&added.as_str())) || added == "#";
            prop_assert!(taken != *value || belongs, "{changed:?} still gave {value}");
            if question.kind == "text" {
                prop_assert!(taken.as_str().is_some_and(|it| it.contains(&added)) || belongs, "{changed:?} was cut to {taken}");
            }
        }
    }

    #[test]
    fn a_number_that_is_said_twice_is_not_taken_for_one(number in 1..100_u32, between in select(&[" ", ", ", " and "][..]), question: Index) {
        let question = question.get(&QUESTIONS);
        let (once, twice) = (question.read(&number.to_string()), question.read(&format!("{number}{between}{number}")));
        prop_assert!(once != twice || !matches!(once, Some(Reading::Sure(_))), "{number} twice gave {twice:?}");
    }

    #[test]
    fn any_remark_is_read_in_any_language_without_a_panic(
        file in 1..FILES.len(),
        pieces in prop::collection::vec(select(Vec::from_iter(REMARKS.split('/'))), 0..10),
    ) {
        let languages = [FILES[file].code, "de", "en"].map(|code| Locale::parse(code).unwrap());
        let text = pieces.concat();
        let said = Prose::new(languages[0], &text);
        _ = (said.control(), said.is_against(), said.is_question(), said.own_stems());
        language_asked_for(&languages, languages[0], Expecting::Nothing, &text);
        language_written(&languages, languages[0], Expecting::Nothing, &text);
        prop_assert!(said.wanted().len() <= 2 * text.len());
        prop_assert!(said.naming("pin").and_then(|it| it.stated).is_none_or(|stated| text.contains(stated)));
    }

    #[test]
    fn any_text_is_read_without_a_panic_and_a_no_is_never_a_yes(question: Index, pieces in prop::collection::vec(select(PIECES), 0..10)) {
        let (question, text) = (question.get(&QUESTIONS), pieces.concat());
        question.read(&text);
        prop_assert_ne!(question.read(&format!("No, {text}")), Some(Reading::Sure(true.into())));
    }
}
