//! Reads languages.yml, and checks that each language's file is sound.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::table::read;
use crate::values::languages::{FILES, NAMES};
use crate::values::phrases::is_valid;
use crate::values::tokens::Tokens;
use crate::values::{Control, Expecting, Kind, Locale, Prose, Reader, Setting, Topic, Wanted};
use crate::values::{language_asked_for, language_written};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    words: IndexMap<String, IndexMap<String, Vec<String>>>,
    switches: Vec<Switches>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Switches {
    languages: Vec<String>,
    asks: Option<String>,
    #[serde(default)]
    asked_for: IndexMap<String, Vec<String>>,
    #[serde(default)]
    written_in: IndexMap<String, Vec<String>>,
    #[serde(default)]
    stays: Vec<String>,
}

fn locale(code: &str) -> Locale {
    Locale::parse(code).expect(code)
}

fn holds(locale: Locale, meaning: &str, text: &str) -> bool {
    let (reader, said) = (Reader(Setting { locale, ..Setting::default() }), Prose::new(locale, text));
    let answer = reader.answer(Wanted::new(&Kind::Bool), text).and_then(|it| it.sure()?.as_bool());
    let (agrees, cancels) = (reader.yes_or_no("", text), said.control() == Some(Control::Cancel));
    match meaning {
        "agrees" => answer == Some(true) && !cancels && reader.may_be_a_yes(&Topic::default(), text),
        "declines" => answer == Some(false) && !cancels,
        "unclear" => agrees.is_none() && !cancels && !said.has_cancel_clause(),
        "cancels" => cancels && agrees != Some(true),
        "repeats" => said.control() == Some(Control::Repeat),
        "skips" => said.control() == Some(Control::Skip),
        "hands_over" => said.control() == Some(Control::Handoff),
        "refuses" => said.is_against() && !cancels,
        "requests" => !said.is_against() && said.control().is_none(),
        "asks" => said.is_question(),
        other => panic!("`{other}` is no meaning"),
    }
}

#[test]
fn each_language_is_read_by_its_own_words() {
    let (table, mut wrong) = (read::<Table>("languages"), Vec::new());
    for (code, meanings) in &table.words {
        for (meaning, texts) in meanings {
            let failing = texts.iter().filter(|text| !holds(locale(code), meaning, text));
            wrong.extend(failing.map(|text| format!("{code}: {text:?} is not under `{meaning}`")));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
    for file in &FILES[1..] {
        assert!(
            table.words.contains_key(file.code) && NAMES.contains_key(file.code),
            "{} is not listed",
            file.code
        );
    }
}

#[test]
fn a_message_switches_language_only_if_it_clearly_asks_to_or_is_written_in_another() {
    let mut wrong = Vec::new();
    for case in read::<Table>("languages").switches {
        let languages = Vec::from_iter(case.languages.iter().map(|code| locale(code)));
        let topic = Topic::new("", "", case.asks.as_deref().unwrap_or_default());
        let expecting = if case.asks.is_some() { Expecting::Text(&topic) } else { Expecting::Nothing };
        let outcome = |text: &str| {
            let found = |how, index: usize| format!("{how} {}", case.languages[index]);
            let asked = language_asked_for(&languages, languages[0], expecting, text)
                .map(|it| found("asked for", it));
            asked.or_else(|| {
                Some(found("written in", language_written(&languages, languages[0], expecting, text)?))
            })
        };
        let listed = [("asked for", &case.asked_for), ("written in", &case.written_in)].into_iter().flat_map(
            |(how, texts)| {
                texts.iter().flat_map(move |(code, texts)| {
                    texts.iter().map(move |text| (text, Some(format!("{how} {code}"))))
                })
            },
        );
        for (text, wanted) in listed.chain(case.stays.iter().map(|text| (text, None))) {
            if outcome(text) != wanted {
                wrong.push(format!(
                    "{:?}: {text:?} gave {:?}, not {wanted:?}",
                    case.languages,
                    outcome(text)
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

/// Patterns are compiled when they are first needed, which is too late to find a slip.
#[test]
fn every_pattern_compiles_and_has_its_parts() {
    fn texts(value: &Value) -> Vec<&str> {
        match value {
            Value::String(text) => vec![text],
            Value::Array(items) => items.iter().flat_map(texts).collect(),
            Value::Object(fields) => {
                fields.iter().flat_map(|(key, it)| [vec![key.as_str()], texts(it)].concat()).collect()
            }
            _ => Vec::new(),
        }
    }
    let word = Tokens::new("word");
    for file in &FILES {
        file.words();
        for pattern in texts(&serde_json::from_str(&file.expanded()).unwrap()) {
            assert!(!pattern.contains('<'), "{} lacks a part of {pattern:?}", file.code);
            assert!(is_valid(pattern), "{} has the slip {pattern:?}", file.code);
        }
    }
    assert!(NAMES.values().all(|name| !name.starts(word.all())));
}

#[test]
fn a_list_is_joined_in_its_language() {
    let items = |last: &str| ["uno".to_owned(), last.to_owned()];
    assert_eq!(locale("de").either(&items("otro")), "uno oder otro");
    assert_eq!(locale("es").either(&items("dos")), "uno o dos");
    assert_eq!(locale("es").either(&items("otro")), "uno u otro");
    assert_eq!(locale("es").both(&items("Inés")), "uno e Inés");
    assert_eq!(locale("es").both(&items("hielo")), "uno y hielo");
}
