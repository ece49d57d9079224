//! Jinja templates and expressions, compiled once and run with a limit on fuel.

use std::collections::{BTreeSet, HashSet};
use std::fmt;
use std::sync::LazyLock;

use minijinja::value::Serde;
use minijinja::{Environment, Error};
use regex::Regex;
use serde_json::Value;

use super::datetime::DateTime;
use super::jinja::{self, JINJA};
use super::python::push_python_text;
use super::{Object, Scope};

const NAME: &str = "template";

#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct TemplateError {
    message: String,
    /// In the template's own text, from 1.
    pub line: Option<usize>,
}

impl TemplateError {
    pub(super) fn at(line: usize, message: String) -> Self {
        Self { message, line: Some(line) }
    }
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

#[derive(Debug)]
pub struct Template {
    source: String,
    body: Body,
}

#[derive(Debug)]
enum Body {
    /// Nothing but text and `{{ context.field }}`. Patterns render several of these in every turn.
    Plain(Vec<Piece>),
    Jinja(Box<Compiled>),
}

#[derive(Debug)]
enum Piece {
    Text(String),
    Field(String),
}

#[derive(Debug)]
struct Compiled {
    jinja: Environment<'static>,
    /// Only these are converted for a rendering.
    variables: Vec<String>,
}

impl Template {
    pub fn compile(source: &str) -> Result<Self, TemplateError> {
        let body = match plain_pieces(source) {
            Some(pieces) => Body::Plain(pieces),
            None => {
                jinja::check_tags(source)?;
                let variables = jinja::words_in_tags(source);
                let mut jinja = JINJA.clone();
                jinja.add_template_owned(NAME, source.to_owned())?;
                Body::Jinja(Box::new(Compiled { jinja, variables }))
            }
        };
        Ok(Self { source: source.to_owned(), body })
    }

    /// Replaces the usual limit on the instructions for one rendering.
    pub fn with_fuel(mut self, fuel: Option<u64>) -> Self {
        if let (Body::Jinja(compiled), Some(_)) = (&mut self.body, fuel) {
            compiled.jinja.set_fuel(fuel);
        }
        self
    }

    pub fn render(&self, variables: &Object) -> Result<String, TemplateError> {
        self.render_at(variables, None)
    }

    /// Renders with `context` as the only variable.
    pub fn render_context(&self, context: &Object) -> Result<String, TemplateError> {
        self.render_with(Some(context), |name| (name == "context").then(|| convert(context)))
    }

    /// Renders with `current_datetime` too, which has `strftime()` and `tzname()`.
    pub fn render_at(
        &self,
        variables: &Object,
        now: Option<&jiff::ZonedDateTime>,
    ) -> Result<String, TemplateError> {
        self.render_with(variables.get("context").and_then(Value::as_object), |name| match now {
            Some(now) if name == "current_datetime" => {
                Some(minijinja::Value::from_object(DateTime(now.clone())))
            }
            _ => variables.get(name).map(convert),
        })
    }

    /// Renders with `variables`, `context`, `slots` and each slot by its bare name.
    pub(super) fn render_scope(&self, scope: Scope<'_>, variables: &Object) -> Result<String, TemplateError> {
        self.render_with(Some(scope.context), |name| {
            variables.get(name).map(convert).or_else(|| in_scope(scope, name))
        })
    }

    fn render_with(
        &self,
        context: Option<&Object>,
        lookup: impl Fn(&str) -> Option<minijinja::Value>,
    ) -> Result<String, TemplateError> {
        match &self.body {
            Body::Plain(pieces) => {
                let mut text = String::new();
                for piece in pieces {
                    match piece {
                        Piece::Text(piece) => text.push_str(piece),
                        Piece::Field(field) => {
                            if let Some(value) = context.and_then(|context| context.get(field)) {
                                push_python_text(&mut text, value);
                            }
                        }
                    }
                }
                Ok(text)
            }
            Body::Jinja(compiled) => {
                Ok(compiled.jinja.get_template(NAME)?.render(gather(&compiled.variables, lookup))?)
            }
        }
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// The dotted names that it reads, such as `slots.size`, sorted.
    pub fn reads(&self) -> Vec<String> {
        match &self.body {
            Body::Plain(_) => Vec::new(),
            Body::Jinja(_) => names_in(&self.source, |source| {
                Some(JINJA.template_from_str(source).ok()?.undeclared_variables(true))
            }),
        }
    }

    pub fn unknown_filters(&self) -> BTreeSet<String> {
        jinja::unknown_filters(&self.source)
    }
}

/// minijinja overlooks whatever is sliced, as in `card[-4:]`, so it is also shown the source without slices.
fn names_in(source: &str, find: impl Fn(&str) -> Option<HashSet<String>>) -> Vec<String> {
    static SLICE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\b\[[^\[\]]*:[^\[\]]*\]|([)\]])\[[^\[\]]*:[^\[\]]*\]").expect("the pattern is valid")
    });
    let unsliced = source.contains('[').then(|| SLICE.replace_all(source, "$1"));
    let names = [Some(source), unsliced.as_deref()].into_iter().flatten().filter_map(find).flatten();
    names.collect::<BTreeSet<_>>().into_iter().collect()
}

fn plain_pieces(source: &str) -> Option<Vec<Piece>> {
    // Jinja drops a final line break.
    if source.contains("{%") || source.contains("{#") || source.ends_with('\n') {
        return None;
    }
    let (mut pieces, mut rest) = (Vec::new(), source);
    while let Some((text, tail)) = rest.split_once("{{") {
        let (inside, tail) = tail.split_once("}}")?;
        pieces.extend([Piece::Text(text.to_owned()), Piece::Field(context_field(inside)?.to_owned())]);
        rest = tail;
    }
    pieces.push(Piece::Text(rest.to_owned()));
    Some(pieces)
}

/// The `x` of an expression that is exactly `context.x`.
pub(super) fn context_field(expression: &str) -> Option<&str> {
    let field = expression.trim().strip_prefix("context.")?;
    (!field.is_empty() && field.chars().all(|c| c.is_alphanumeric() || c == '_')).then_some(field)
}

pub struct Expression {
    source: String,
    compiled: Box<minijinja::Expression<'static, 'static>>,
    variables: Vec<String>,
}

impl Expression {
    pub fn compile(source: &str) -> Result<Self, TemplateError> {
        jinja::check_length(source.len(), || 1)?;
        let compiled = Box::new(JINJA.compile_expression_owned(source.to_owned())?);
        let variables = jinja::words_in(source);
        Ok(Self { source: source.to_owned(), compiled, variables })
    }

    /// `None` is undefined, which is chainable.
    pub fn evaluate(&self, variables: &Object) -> Result<Option<Value>, TemplateError> {
        self.evaluate_with(|name| variables.get(name).map(convert))
    }

    pub(super) fn evaluate_scope(&self, scope: Scope<'_>) -> Result<Option<Value>, TemplateError> {
        self.evaluate_with(|name| in_scope(scope, name))
    }

    fn evaluate_with(
        &self,
        lookup: impl Fn(&str) -> Option<minijinja::Value>,
    ) -> Result<Option<Value>, TemplateError> {
        let value = self.compiled.eval(gather(&self.variables, lookup))?;
        if value.is_undefined() {
            return Ok(None);
        }
        let json = serde_json::to_value(&value);
        json.map(Some).map_err(|error| TemplateError { message: error.to_string(), line: None })
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// The dotted names that it reads, such as `data.price`, sorted.
    pub fn reads(&self) -> Vec<String> {
        names_in(&self.source, |source| {
            Some(JINJA.compile_expression_owned(source.to_owned()).ok()?.undeclared_variables(true))
        })
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Expression").field(&self.source).finish()
    }
}

fn convert(value: &impl serde::Serialize) -> minijinja::Value {
    Serde(value).into()
}

fn gather(names: &[String], lookup: impl Fn(&str) -> Option<minijinja::Value>) -> minijinja::Value {
    minijinja::Value::from_pairs(names.iter().filter_map(|name| Some((name.as_str(), lookup(name)?))))
}

fn in_scope(scope: Scope<'_>, name: &str) -> Option<minijinja::Value> {
    match name {
        "context" => Some(convert(scope.context)),
        "slots" => Some(minijinja::Value::from_pairs(
            scope.slots.iter().map(|(slot, value)| (slot.name.as_str(), convert(value))),
        )),
        _ => scope.slots.lookup(name).map(convert),
    }
}
