//! The files in `locales/`, each read when its language is first spoken.

use std::sync::{LazyLock, OnceLock};

use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::phrases::Phrases;
use super::words::Words;

/// One language's file.
pub struct File {
    pub code: &'static str,
    text: &'static str,
    words: OnceLock<Words>,
}

macro_rules! files {
    ($($code:ident)*) => {
        [$(File {
            code: stringify!($code),
            text: include_str!(concat!("locales/", stringify!($code), ".yml")),
            words: OnceLock::new(),
        }),*]
    };
}

/// The first is for any language that is not among the rest.
pub static FILES: [File; 23] =
    files!(other en ar cs da de es fr hi id it ja ko nb nl pl pt ru sv tr uk vi zh);

/// What each language is called, by its code.
pub static NAMES: LazyLock<IndexMap<String, Phrases>> =
    LazyLock::new(|| parse(include_str!("locales/names.yml")));

impl File {
    pub fn of(code: &str) -> &'static Self {
        // Norwegian has a code of its own beside those of its two written forms.
        let code = if code == "no" { "nb" } else { code };
        FILES.iter().find(|file| file.code == code).unwrap_or(&FILES[0])
    }

    pub fn words(&self) -> &Words {
        self.words.get_or_init(|| serde_json::from_str(&self.expanded()).expect("a language's file is valid"))
    }

    /// As JSON, with what it includes and with each part written out.
    pub fn expanded(&self) -> String {
        let mut written: Value = parse(self.text);
        if written["with_common"] == true {
            add(&mut written, parse(include_str!("locales/common.yml")));
        }
        // Last first, since a part may use those above it.
        let parts = written["parts"].as_object().into_iter().flatten().rev();
        parts.fold(written.to_string(), |json, (name, part)| {
            json.replace(&format!("<{name}>"), &format!("({})", part.to_string().trim_matches('"')))
        })
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> T {
    serde_saphyr::from_str(text).expect("a language's file is valid")
}

/// Where both have a list of patterns, it gets those of both.
fn add(own: &mut Value, more: Value) {
    match (own, more) {
        (Value::Object(own), Value::Object(more)) => {
            more.into_iter().for_each(|(key, value)| add(own.entry(key).or_insert(Value::Null), value));
        }
        (Value::Array(own), more) => own.push(more),
        (own @ Value::String(_), more) => *own = Value::Array(vec![own.take(), more]),
        (own, more) => *own = more,
    }
}
