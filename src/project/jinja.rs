//! Our dialect of Jinja: its filters, its limits, and what can be told from a template's source.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use minijinja::value::{Kwargs, Rest, Serde};
use minijinja::{AutoEscape, Environment, Error, State, UndefinedBehavior, Value, context};
use regex::Regex;

use super::filters::{FORMATS, PRINTING_FILTERS};

/// Instructions for one rendering: enough for a prompt that lists thousands of flows.
const FUEL: u64 = 1_000_000;
/// The compiler recurses along a chain of operators or of `elif`s, so more could overflow the stack.
const MAX_EXPRESSION_BYTES: usize = 2_000;
const MAX_ELIFS: usize = 300;
/// How deeply maps may nest in a `{{ … }}` for its end to be found.
const MAX_MAP_DEPTH: usize = 4;

const QUOTED: &str = r#""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"#;

#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct TemplateError {
    pub(super) message: String,
    /// In the template's own text, from 1.
    pub line: Option<usize>,
}

impl From<Error> for TemplateError {
    fn from(error: Error) -> Self {
        let message = match error.detail() {
            Some(detail) => format!("{}: {detail}", error.kind()),
            None => error.kind().to_string(),
        };
        Self { message, line: error.line() }
    }
}

pub static JINJA: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut jinja = Environment::new();
    minijinja_contrib::add_to_environment(&mut jinja);
    jinja.set_unknown_method_callback(minijinja_contrib::pycompat::unknown_method_callback);
    jinja.set_auto_escape_callback(|_| AutoEscape::None);
    jinja.set_undefined_behavior(UndefinedBehavior::Chainable);
    jinja.set_fuel(Some(FUEL));
    // Debug output would copy the variables, sensitive slots among them, into errors.
    jinja.set_debug(false);
    jinja.add_filter("to_json_escaped_string", to_json_escaped_string);
    jinja.add_filter("truncate", truncate);
    jinja.add_filter("wordcount", |text: &str| WORD.find_iter(text).count());
    super::filters::add_to(&mut jinja);
    super::ordering::add_to(&mut jinja);
    jinja
});

static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"\w+"));

pub fn convert(value: &impl serde::Serialize) -> Value {
    Serde(value).into()
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// The value as a JSON string, quotes included.
fn to_json_escaped_string(value: Value) -> String {
    serde_json::Value::from(value.to_string()).to_string()
}

/// minijinja's own takes its arguments only by name.
fn truncate(state: &mut State, text: &Value, unnamed: Rest<Value>, named: Kwargs) -> Result<Value, Error> {
    let mut arguments: Vec<_> = ["length", "killwords", "end", "leeway"].into_iter().zip(unnamed.0).collect();
    for name in named.args() {
        arguments.push((name, named.get(name)?));
    }
    minijinja_contrib::filters::truncate(state, text, Kwargs::from_iter(arguments))
}

/// Each `{{ … }}` and `{% … %}`, with where it starts. One that is not closed runs to the end.
pub fn tags(source: &str) -> impl Iterator<Item = regex::Match<'_>> {
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        let comment_or_raw = r"\{#.*?#\}|\{%[-+]?\s*raw\s*[-+]?%\}.*?\{%[-+]?\s*endraw";
        let inside = format!("(?:{QUOTED}|.)*?");
        // The braces that close a map do not close its tag.
        let map = (0..MAX_MAP_DEPTH)
            .fold(QUOTED.into(), |inner, _| format!(r"{QUOTED}|\{{(?:{inner}|[^{{}}])*\}}"));
        pattern(&format!(r"(?s){comment_or_raw}|(\{{\{{(?:{map}|.)*?(?:\}}\}}|$)|\{{%{inside}(?:%\}}|$))"))
    });
    TAG.captures_iter(source).filter_map(|found| found.get(1))
}

/// Every word in the source, as the names that it may read. minijinja's own list leaves some out.
pub fn words_in(source: &str) -> Vec<String> {
    let words: BTreeSet<_> = WORD.find_iter(source).map(|word| word.as_str()).collect();
    let formats = PRINTING_FILTERS.iter().any(|filter| words.contains(filter)).then_some(FORMATS);
    words.into_iter().chain(formats).map(str::to_owned).collect()
}

pub fn words_in_tags(source: &str) -> Vec<String> {
    words_in(&tags(source).map(|tag| tag.as_str()).collect::<String>())
}

/// minijinja would notice only when it came to use one.
pub fn unknown_filters(source: &str) -> BTreeSet<String> {
    static FILTER: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"{QUOTED}|\|\s*(\w+)")));
    let exists = |name: &&str| {
        let test = JINJA.compile_expression("name is filter");
        test.and_then(|test| test.eval(context! { name => *name })).is_ok_and(|found| found.is_true())
    };
    let used = tags(source).flat_map(|tag| FILTER.captures_iter(tag.as_str()));
    used.filter_map(|found| Some(found.get(1)?.as_str()))
        .filter(|name| !exists(name))
        .map(Into::into)
        .collect()
}

pub fn check_tags(source: &str) -> Result<(), TemplateError> {
    let mut elifs = 0;
    for tag in tags(source) {
        let line = || 1 + source[..tag.start()].matches('\n').count();
        check_length(tag.len().saturating_sub("{{}}".len()), line)?;
        elifs += usize::from(WORD.find(tag.as_str()).is_some_and(|word| word.as_str() == "elif"));
        if elifs > MAX_ELIFS {
            let message = format!("a template may have only {MAX_ELIFS} `elif`s");
            return Err(TemplateError { message, line: Some(line()) });
        }
    }
    Ok(())
}

pub fn check_length(bytes: usize, line: impl Fn() -> usize) -> Result<(), TemplateError> {
    if bytes > MAX_EXPRESSION_BYTES {
        let message = format!("an expression is not closed within {MAX_EXPRESSION_BYTES} bytes");
        return Err(TemplateError { message, line: Some(line()) });
    }
    Ok(())
}
