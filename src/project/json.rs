//! Reads JSON as Python and JavaScript write it. `NaN` and the infinities become null, and half of a
//! surrogate pair becomes U+FFFD.
//!
//! It mends the text instead of parsing it, because rmcp does its own parsing.

use std::borrow::Cow;

use regex::{Captures, regex};
use serde::de::DeserializeOwned;

/// Standard JSON is parsed once, and never searched.
pub fn parse<T: DeserializeOwned>(json: &[u8]) -> serde_json::Result<T> {
    serde_json::from_slice(json).or_else(|error| match str::from_utf8(json).map(mended) {
        Ok(Cow::Owned(mended)) => serde_json::from_str(&mended),
        _ => Err(error),
    })
}

/// The same document in standard JSON.
pub fn mended(json: &str) -> Cow<'_, str> {
    if !regex!(r"NaN|Inf|\\u[dD]").is_match(json) {
        return json.into();
    }
    let string_or_non_number = regex!(r#""(?:[^"\\]|\\.)*"|NaN|-?Inf(?:inity)?"#);
    string_or_non_number.replace_all(json, |token: &Captures| {
        if token[0].starts_with('"') { without_halves(&token[0]) } else { "null".into() }
    })
}

fn without_halves(string: &str) -> String {
    let mend = |escape: &Captures| if escape.get(1).is_some() { r"\ufffd" } else { &escape[0] }.to_owned();
    // An escaped backslash and a whole pair are matched so that neither is taken for a half.
    let escape =
        regex!(r"\\\\|\\u(?i:d[89ab][0-9a-f]{2})\\u(?i:d[c-f][0-9a-f]{2})|(\\u(?i:d[89a-f][0-9a-f]{2}))");
    escape.replace_all(string, mend).into_owned()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn only_what_standard_json_lacks_is_replaced() {
        for (written, read) in [
            ("[NaN,Infinity, -Infinity, -Inf, -1]", json!([null, null, null, null, -1])),
            (r#"{"NaN": "\"Infinity\\", "a": NaN}"#, json!({"NaN": "\"Infinity\\", "a": null})),
            (
                r#"["Paid \ud83d", "\uDE00!", "é\ud83d\n"]"#,
                json!(["Paid \u{fffd}", "\u{fffd}!", "é\u{fffd}\n"]),
            ),
            (r#""\ud83d\ud83d\ude00\ude00\ud7ff""#, json!("\u{fffd}😀\u{fffd}\u{d7ff}")),
            (r#"["\\ud83d", "\\\ud83d"]"#, json!(["\\ud83d", "\\\u{fffd}"])),
        ] {
            assert_eq!(parse::<Value>(written.as_bytes()).unwrap(), read, "{written}");
        }
        for broken in [&b"[NaN"[..], b"Information", b"\"\\ud8", b"[\"\xff\", NaN]"] {
            assert!(parse::<Value>(broken).is_err());
        }
    }

    proptest! {
        #[test]
        fn standard_json_is_left_as_it_is(texts in prop::collection::vec(r#"(NaN|-Inf|ud83d|["\\\n😀])*"#, 0..4)) {
            let json = json!(texts).to_string();
            prop_assert_eq!(mended(&json), json.as_str());
        }
    }
}
