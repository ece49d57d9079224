//! Reads typed values out of the tree. A value of the wrong shape is reported and read as absent,
//! so that loading goes on and finds the next problem.

use std::time::Duration;

use indexmap::IndexMap;
use serde_json::Value;

use super::node::{NodeValue, Style, YamlNode};
use super::safeguards;
use super::shape::{self, TableKey};
use super::syntax::{QUOTE_IT, UNQUOTED_BRACE, check_spaces};
use crate::load::diagnostic::Severity;
use crate::load::report::{Location, Reporter};
use crate::project::Object;

/// A day: longer than any wait makes sense, and safe to add to a clock.
const MAX_SECONDS: f64 = 86_400.0;

/// Keys that people guess at, which are spelt nothing like the one that they want.
const OTHER_NAMES: &[(&[&str], &str)] = &[
    (&["model", "model_name", "model_group", "provider", "temperature"], "llm"),
    (&["default", "default_value"], "initial_value"),
    (&["options", "enum"], "values"),
    (&["goto", "then"], "next"),
];

/// In no file, so nothing is ever reported about it.
static ABSENT: YamlNode = YamlNode {
    location: Location::new(None, 0, 0, 0),
    value: NodeValue::Scalar(String::new(), Style::Plain),
};

pub type ByName<'a> = IndexMap<&'a str, Yaml<'a>>;

#[derive(Clone, Copy)]
pub struct Yaml<'a> {
    pub node: &'a YamlNode,
    pub report: &'a Reporter,
    /// The nearest key above.
    key: Option<&'a YamlNode>,
    /// Whether the project cannot run without this value.
    needed: bool,
}

impl<'a> Yaml<'a> {
    pub fn new(node: &'a YamlNode, report: &'a Reporter) -> Self {
        Self { node, report, key: None, needed: true }
    }

    /// A value that was not written. It has no keys or items, and reads as `None`.
    pub fn absent(report: &'a Reporter) -> Self {
        Self::new(&ABSENT, report)
    }

    /// The same value, in which an unset variable is no more than a warning unless `needed`.
    pub fn needed_if(self, needed: bool) -> Self {
        Self { needed: self.needed && needed, ..self }
    }

    /// The key that it is written under.
    pub fn name(self) -> &'a str {
        self.key.and_then(YamlNode::scalar).unwrap_or_default()
    }

    pub fn key(self) -> Self {
        Self { node: self.key.unwrap_or(self.node), ..self }
    }

    /// A collection is marked at its first word, and a missing value at its key.
    pub fn location(self) -> Location {
        match &self.node.value {
            NodeValue::Map(entries) if !entries.is_empty() => entries[0].0.location,
            NodeValue::Scalar(..) if self.node.location.width == 0 => self.key().node.location,
            _ => self.node.location,
        }
    }

    pub fn is_built_in(self) -> bool {
        self.node.location.file.is_none()
    }

    pub fn error(self, message: impl Into<String>, help: impl Into<String>) {
        self.report.add(Severity::Error, self.location(), message, help);
    }

    pub fn warn(self, message: impl Into<String>, help: impl Into<String>) {
        self.report.add(Severity::Warning, self.location(), message, help);
    }

    pub fn is_map(self) -> bool {
        matches!(self.node.value, NodeValue::Map(_))
    }

    pub fn is_list(self) -> bool {
        matches!(self.node.value, NodeValue::List(_))
    }

    fn pairs(self) -> impl Iterator<Item = Self> {
        let entries = if let NodeValue::Map(entries) = &self.node.value { entries.as_slice() } else { &[] };
        entries.iter().map(move |(key, node)| Self { node, key: Some(key), ..self })
    }

    /// The value under `key`, even if it is null.
    pub fn entry(self, key: &str) -> Option<Self> {
        self.pairs().find(|value| value.name() == key)
    }

    /// The value under `key`, unless it is null.
    pub fn get(self, key: &str) -> Option<Self> {
        self.entry(key).filter(|value| !value.node.is_null())
    }

    /// The value under `key`, or else an [absent](Self::absent) one.
    pub fn at(self, key: &str) -> Self {
        self.get(key).unwrap_or(Self::absent(self.report))
    }

    /// The value under the first of these spellings that is there.
    pub fn get_any(self, keys: &[&str]) -> Option<Self> {
        keys.iter().find_map(|key| self.get(key))
    }

    /// `example` shows a value for the key.
    pub fn require(self, key: &str, example: &str) -> Option<Self> {
        let value = self.get(key);
        if value.is_none() && (self.is_map() || self.node.is_null()) {
            let at = self.entry(key).unwrap_or(self);
            at.error(format!("`{key}` is missing"), format!("add `{key}: {example}`"));
        }
        value
    }

    pub fn expect_map(self) -> Self {
        if !self.is_map() && !self.node.is_null() {
            self.mismatch("a map", "write `name: value` lines under it, without dashes");
        }
        self
    }

    /// A map's values, each of which knows its [`name`](Self::name).
    pub fn entries(self) -> impl Iterator<Item = Self> {
        self.expect_map().pairs().filter(|value| value.key().text().is_some())
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        if !self.is_list() && !self.node.is_null() {
            self.mismatch("a list", "start each item on its own line with `- `");
        }
        let items = if let NodeValue::List(items) = &self.node.value { items.as_slice() } else { &[] };
        items.iter().map(move |node| Self { node, ..self })
    }

    /// The items of the list under `key`, if there is one.
    pub fn list(self, key: &str) -> impl Iterator<Item = Self> {
        self.at(key).items()
    }

    /// The entries of the map under `key`, if there is one.
    pub fn map(self, key: &str) -> impl Iterator<Item = Self> {
        self.at(key).entries()
    }

    /// The items of a list, or else the value alone.
    pub fn one_or_more(self) -> Vec<Self> {
        if self.is_list() { self.items().collect() } else { vec![self] }
    }

    /// Checks that this is a map, and warns of each key that is not `known`.
    pub fn with_keys(self, known: &[&str]) -> Self {
        self.with_keys_besides(known, &[])
    }

    pub fn with_table(self, table: &[TableKey]) -> Self {
        self.with_keys(&shape::names(table))
    }

    /// The same, where the caller has a warning of its own for each of the `explained` keys.
    pub fn with_keys_besides(self, known: &[&str], explained: &[&str]) -> Self {
        let is_stray = |value: &Self| !known.contains(&value.name()) && !explained.contains(&value.name());
        for value in self.entries().filter(is_stray) {
            value.warn_of_unknown_key(known, &format!("remove it, or use one of: {}", known.join(", ")));
        }
        self
    }

    /// It is an error instead if the key was meant for a safeguard.
    pub fn warn_of_unknown_key(self, known: &[&str], otherwise: &str) {
        if let Some((message, help)) = safeguards::slip(self.name(), self.node, known) {
            return self.key().error(message, help);
        }
        let meant =
            OTHER_NAMES.iter().find(|(names, own)| names.contains(&self.name()) && known.contains(own));
        let help = match meant {
            Some((_, "llm")) => "put it under `llm:`".to_owned(),
            Some((_, own)) => format!("did you mean `{own}`?"),
            None => self.report.suggest(self.name(), known, otherwise),
        };
        self.key().warn(format!("unknown key `{}`, which is ignored", self.name()), help);
    }

    /// Warns that `name`, written here, is not `known`, unless a file that was not read may define it.
    pub fn warn_of_unknown(
        self,
        name: &str,
        known: impl IntoIterator<Item: AsRef<str>>,
        message: String,
        otherwise: &str,
    ) {
        if !self.report.may_be_unread(name) {
            self.warn(message, self.report.suggest(name, known, otherwise));
        }
    }

    pub fn text(self) -> Option<&'a str> {
        match &self.node.value {
            NodeValue::Scalar(..) if self.node.is_null() => self.mismatch("text", "give it a value"),
            NodeValue::Scalar(text, _) => {
                self.report_unset();
                return Some(text);
            }
            NodeValue::Map(entries) if matches!(entries.as_slice(), [(_, value)] if value.is_null() && self.node.location.width > 0) =>
            {
                self.report.add(Severity::Error, self.node.location, UNQUOTED_BRACE, QUOTE_IT);
            }
            NodeValue::Map(_) => self.mismatch("text", "put text that holds `: ` or braces in quotes"),
            NodeValue::List(_) => {
                self.mismatch("text", "give one value, in quotes if it starts with `[` or `-`")
            }
        }
        None
    }

    pub fn string(self) -> Option<String> {
        self.text().map(str::to_owned)
    }

    /// The text under `key`, if there is any.
    pub fn string_at(self, key: &str) -> Option<String> {
        self.get(key)?.string()
    }

    /// One name or a list of them, under `key`.
    pub fn strings_at(self, key: &str) -> Vec<String> {
        self.at(key).one_or_more().into_iter().filter_map(Self::string).collect()
    }

    pub fn flag_at(self, key: &str) -> Option<bool> {
        self.get(key)?.parsed("`true` or `false`", "`yes`, `no`, `on` and `off` are only words here", boolean)
    }

    /// A flag that is off by default.
    pub fn is_on(self, key: &str) -> bool {
        self.flag_at(key) == Some(true)
    }

    pub fn number(self) -> Option<f64> {
        self.parsed("a number", "write digits only, such as `2.5`", |text| {
            text.parse().ok().filter(|number: &f64| number.is_finite())
        })
    }

    pub fn count_at(self, key: &str) -> Option<usize> {
        self.get(key)?.parsed("a whole number", "write one from 1 up", |text| {
            text.parse::<u32>().ok().filter(|count| *count > 0).map(|count| count as usize)
        })
    }

    pub fn seconds(self) -> Option<Duration> {
        self.parsed("a number of seconds", "write one above 0 and up to 86400, such as `30`", |text| {
            text.parse().ok().filter(|time| *time > 0.0 && *time <= MAX_SECONDS).map(Duration::from_secs_f64)
        })
    }

    /// An `http` or `https` address. It is never quoted, as it may hold a secret.
    pub fn url(self) -> Option<String> {
        let help = "write it in full, such as `http://localhost:8000/path`";
        self.parsed("an http or https address", help, |text| {
            matches!(url::Url::parse(text).ok()?.scheme(), "http" | "https").then(|| text.to_owned())
        })
    }

    /// Which of the words is written here, in any case.
    pub fn word<'w>(self, words: &[&'w str]) -> Option<&'w str> {
        let text = self.text()?;
        let chosen = words.iter().copied().find(|word| word.eq_ignore_ascii_case(text));
        if chosen.is_none() && self.unset_variable().is_none() {
            let help = self.report.suggest(text, words, format!("use one of: {}", words.join(", ")));
            self.error(format!("unknown `{}`: `{text}`", self.name()), help);
        }
        chosen
    }

    /// The value that goes with the word written here.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        let chosen = self.word(&choices.iter().map(|(word, _)| *word).collect::<Vec<_>>())?;
        choices.iter().find(|(word, _)| *word == chosen).map(|(_, value)| *value)
    }

    pub fn parsed<T>(self, wanted: &str, help: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        if self.report_unset() {
            return None;
        }
        let value = self.node.scalar().and_then(|text| parse(text.trim()));
        if value.is_none() {
            self.mismatch(wanted, help);
        }
        value
    }

    /// Scalars are typed by YAML 1.2's core schema, but numbers with leading zeros stay text.
    pub fn json(self) -> Value {
        match &self.node.value {
            NodeValue::Scalar(..) if self.node.is_null() => Value::Null,
            NodeValue::Scalar(text, Style::Plain) => {
                let number = || text.strip_prefix('+').unwrap_or(text).parse().ok().map(Value::Number);
                boolean(text).map(Value::Bool).or_else(number).unwrap_or_else(|| text.as_str().into())
            }
            NodeValue::Scalar(..) => self.text().into(),
            NodeValue::List(_) => self.items().map(Self::json).collect(),
            NodeValue::Map(_) => Value::Object(self.object()),
        }
    }

    pub fn object(self) -> Object {
        self.entries().map(|value| (value.name().to_owned(), value.json())).collect()
    }

    pub fn unset_variable(self) -> Option<&'a str> {
        if let NodeValue::Scalar(_, Style::Unset(name)) = &self.node.value { Some(name) } else { None }
    }

    fn report_unset(self) -> bool {
        self.unset_variable().inspect(|name| self.report_unset_variable(name)).is_some()
    }

    pub fn report_unset_variable(self, name: &str) {
        let help = if name.contains(":-") {
            "there is no syntax for a default; write `${NAME}` and set the variable".to_owned()
        } else if name.chars().any(char::is_lowercase) {
            format!("set it, or put the text in quotes if this is a dollar sign before the slot `{name}`")
        } else {
            "set it in the environment before `baton run`".to_owned()
        };
        let severity = if self.needed && self.report.options.unset_is_error {
            Severity::Error
        } else {
            Severity::Warning
        };
        self.report.add(severity, self.location(), format!("the variable `{name}` is not set"), help);
    }

    fn mismatch(self, wanted: &str, help: &str) {
        if check_spaces(self.node, self.report) {
            return;
        }
        match self.name() {
            "" => self.error(format!("expected {wanted} here"), help),
            name => self.error(format!("expected {wanted} under `{name}`"), help),
        }
    }
}

fn boolean(text: &str) -> Option<bool> {
    match text {
        "true" | "True" | "TRUE" => Some(true),
        "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}
