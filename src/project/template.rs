//! Jinja templates and expressions, compiled once and run with a limit on fuel.

use std::collections::{BTreeSet, HashSet};
use std::fmt;
use std::sync::LazyLock;

use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, Error, UndefinedBehavior};
use regex::Regex;
use serde_json::Value;

use super::datetime::DateTime;
use super::python::push_python_text;
use super::{Object, Scope};

/// Instructions for one rendering: enough for a prompt that lists thousands of flows.
const FUEL: u64 = 1_000_000;
/// The compiler recurses along a chain of operators, so a longer expression could overflow the stack.
const MAX_EXPRESSION_BYTES: usize = 2_000;
const NAME: &str = "template";

static JINJA: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut jinja = Environment::new();
    minijinja_contrib::add_to_environment(&mut jinja);
    jinja.set_unknown_method_callback(minijinja_contrib::pycompat::unknown_method_callback);
    jinja.set_auto_escape_callback(|_| AutoEscape::None);
    jinja.set_undefined_behavior(UndefinedBehavior::Chainable);
    jinja.set_fuel(Some(FUEL));
    // Debug output would copy the variables, sensitive slots among them, into errors.
    jinja.set_debug(false);
    jinja.add_filter("to_json_escaped_string", to_json_escaped_string);
    jinja
});

#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct TemplateError {
    message: String,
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
                check_tags(source)?;
                let mut jinja = JINJA.clone();
                jinja.add_template_owned(NAME, source.to_owned())?;
                let variables = template_reads(source, false);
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
            Body::Jinja(_) => template_reads(&self.source, true),
        }
    }
}

fn template_reads(source: &str, dotted: bool) -> Vec<String> {
    names_in(source, |source| Some(JINJA.template_from_str(source).ok()?.undeclared_variables(dotted)))
}

fn expression_reads(source: &str, dotted: bool) -> Vec<String> {
    names_in(source, |source| {
        Some(JINJA.compile_expression_owned(source.to_owned()).ok()?.undeclared_variables(dotted))
    })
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

fn check_tags(source: &str) -> Result<(), TemplateError> {
    for (open, close) in [("{{", "}}"), ("{%", "%}")] {
        let (mut rest, mut line) = (source, 1);
        while let Some((before, tail)) = rest.split_once(open) {
            let (inside, after) = tail.split_once(close).unwrap_or((tail, ""));
            line += before.matches('\n').count();
            check_length(inside, line)?;
            line += inside.matches('\n').count();
            rest = after;
        }
    }
    Ok(())
}

fn check_length(expression: &str, line: usize) -> Result<(), TemplateError> {
    if expression.len() > MAX_EXPRESSION_BYTES {
        let message = format!("an expression is not closed within {MAX_EXPRESSION_BYTES} bytes");
        return Err(TemplateError { message, line: Some(line) });
    }
    Ok(())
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
        check_length(source, 1)?;
        let compiled = Box::new(JINJA.compile_expression_owned(source.to_owned())?);
        let variables = expression_reads(source, false);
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
        expression_reads(&self.source, true)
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

/// The value as a JSON string, quotes included.
fn to_json_escaped_string(value: minijinja::Value) -> String {
    Value::from(value.to_string()).to_string()
}
