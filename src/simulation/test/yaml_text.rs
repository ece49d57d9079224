//! Writes YAML for people to read and diff, which the loader reads back unchanged.

use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_saphyr::{DoubleQuoted, FlowMap, FlowSeq, LitStr};

/// The longest collection, as JSON, that goes on one line.
const ONE_LINE: usize = 80;

/// Short collections go on one line, if they lie at least `inline_from` levels deep.
pub fn write(value: &Value, inline_from: usize) -> anyhow::Result<String> {
    let options = serde_saphyr::ser_options! { compact_list_indent: false, prefer_block_scalars: false };
    Ok(serde_saphyr::to_string_with_options(&Laid { value, inline_from }, options)?)
}

struct Laid<'a> {
    value: &'a Value,
    inline_from: usize,
}

/// The members of a collection, whichever way it is laid out.
struct Members<'a>(&'a Laid<'a>);

/// Text that stays on one line.
struct Line<'a>(&'a str);

impl Serialize for Laid<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let is_short = || {
            let json = self.value.to_string();
            self.inline_from == 0 && json.len() <= ONE_LINE && !json.contains("\\n")
        };
        // The library applies a wrapper within a wrapper to whichever collection comes next.
        let within = Laid { value: self.value, inline_from: usize::MAX };
        match self.value {
            Value::String(text)
                if text.contains('\n') && text.split('\n').all(is_tidy) && text == text.trim() =>
            {
                LitStr(text).serialize(out)
            }
            Value::String(text) => Line(text).serialize(out),
            Value::Array(_) if is_short() => FlowSeq(Members(&within)).serialize(out),
            Value::Object(_) if is_short() => FlowMap(Members(&within)).serialize(out),
            _ => Members(self).serialize(out),
        }
    }
}

impl Serialize for Members<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let member = |value| Laid { value, inline_from: self.0.inline_from.saturating_sub(1) };
        match self.0.value {
            Value::Array(items) => out.collect_seq(items.iter().map(member)),
            Value::Object(fields) => {
                out.collect_map(fields.iter().map(|(key, value)| (Line(key), member(value))))
            }
            scalar => scalar.serialize(out),
        }
    }
}

impl Serialize for Line<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        // The loader would take an unquoted `${NAME}` for a variable.
        if is_tidy(self.0) && !self.0.contains("${") {
            out.serialize_str(self.0)
        } else {
            DoubleQuoted(self.0).serialize(out)
        }
    }
}

/// Whether an editor that trims lines and normalises their ends would leave this alone.
fn is_tidy(line: &str) -> bool {
    !line.ends_with(' ')
        && !line.contains(|c: char| c != ' ' && (c.is_control() || c.is_whitespace() || c == '\u{feff}'))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::{Value, json};

    use crate::load::Documents;

    fn text() -> impl Strategy<Value = String> {
        let pieces = [
            "${PATH}", "\n", " ", ": ", " #", "- ", "'", "\"", "\\", "\r", "\t", "null", "True", "+1", "007",
            "1e3", "~", "a", "é", "{", ",", "\u{85}", "\u{feff}", "\0", "?", "---", "a\nb",
        ];
        prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..5).prop_map(|pieces| pieces.concat())
    }

    fn value() -> impl Strategy<Value = Value> {
        let numbers =
            prop_oneof![any::<i64>().prop_map(Value::from), prop::num::f64::NORMAL.prop_map(Value::from)];
        let scalar = prop_oneof![6 => text().prop_map(Value::from), 1 => numbers, 1 => any::<Option<bool>>().prop_map(Value::from)];
        scalar.prop_recursive(4, 24, 4, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
                prop::collection::vec((text(), inner), 0..4).prop_map(|fields| fields.into_iter().collect()),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn what_is_written_is_read_back(value in value(), inline_from in 1..5usize) {
            let value = json!({"top": value});
            let text = super::write(&value, inline_from).unwrap();
            let documents = Documents::new(std::path::Path::new(""));
            let read = documents.parse("file", &text).map(|node| documents.yaml(&node).json());
            prop_assert_eq!(read, Some(value), "{}", text);
        }
    }
}
