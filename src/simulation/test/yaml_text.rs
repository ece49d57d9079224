//! Writes YAML for people to read and diff, which the loader reads back unchanged.

use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_saphyr::{DoubleQuoted, FlowMap, FlowSeq, LitStr};

/// The longest collection, as JSON, that goes on one line.
const ONE_LINE: usize = 80;

/// Short collections go on one line, if they lie at least `inline_from` levels deep.
pub fn write(value: &Value, inline_from: usize) -> anyhow::Result<String> {
    let options = serde_saphyr::ser_options! { compact_list_indent: false, prefer_block_scalars: false };
    Ok(serde_saphyr::to_string_with_options(&Styled { value, inline_from }, options)?)
}

struct Styled<'a> {
    value: &'a Value,
    inline_from: usize,
}

/// The members of a collection, whichever way it is laid out.
struct Members<'a>(&'a Styled<'a>);

/// Text that stays on one line.
struct OneLine<'a>(&'a str);

impl Serialize for Styled<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let is_short = || {
            let json = self.value.to_string();
            self.inline_from == 0 && json.len() <= ONE_LINE && !json.contains("\\n")
        };
        // The library applies a wrapper within a wrapper to whichever collection comes next.
        let within = Styled { value: self.value, inline_from: usize::MAX };
        match self.value {
            Value::String(text)
                if text.contains('\n') && text.split('\n').all(is_tidy) && text == text.trim() =>
            {
                LitStr(text).serialize(out)
            }
            Value::String(text) => OneLine(text).serialize(out),
            Value::Array(_) if is_short() => FlowSeq(Members(&within)).serialize(out),
            Value::Object(_) if is_short() => FlowMap(Members(&within)).serialize(out),
            _ => Members(self).serialize(out),
        }
    }
}

impl Serialize for Members<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let member = |value| Styled { value, inline_from: self.0.inline_from.saturating_sub(1) };
        match self.0.value {
            Value::Array(items) => out.collect_seq(items.iter().map(member)),
            Value::Object(fields) => {
                out.collect_map(fields.iter().map(|(key, value)| (OneLine(key), member(value))))
            }
            scalar => scalar.serialize(out),
        }
    }
}

impl Serialize for OneLine<'_> {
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
