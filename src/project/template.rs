//! Jinja templates and expressions, compiled once and run with a limit on fuel.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};

use minijinja::Environment;
use regex::regex;
use serde_json::Value;

use super::datetime::DateTime;
use super::jinja::{self, JINJA, TemplateError, convert};
use super::{Object, ordering, payload, python_text};

const NAME: &str = "template";
/// What is shown in place of a sensitive value.
pub const MASK: &str = "••••";

#[derive(Debug, Clone)]
pub struct Template {
    source: String,
    body: TemplateBody,
}

#[derive(Debug, Clone)]
enum TemplateBody {
    /// Nothing but text and `{{ context.field }}`. Patterns render several of these in every turn.
    Plain(Vec<TextPiece>),
    /// With the only variables that are worth converting for a rendering.
    Jinja(Box<Environment<'static>>, Vec<String>),
}

/// A stretch of a template or of a response's text.
#[derive(Debug, Clone)]
pub enum TextPiece {
    Text(String),
    /// Stands for the value of this name.
    Name(String),
}

impl Template {
    pub fn compile(source: &str) -> Result<Self, TemplateError> {
        let is_payload = payload::carries_values(source);
        let body = match plain_pieces(source).filter(|_| !is_payload) {
            Some(pieces) => TemplateBody::Plain(pieces),
            None => {
                jinja::check_tags(source)?;
                let mut jinja = JINJA.clone();
                if is_payload {
                    jinja.set_formatter(print_in_payload);
                }
                // As written first, so that a mistake is described in the author's own terms.
                jinja.add_template_owned(NAME, source.to_owned())?;
                let rewritten = ordering::in_template(source, jinja::tags(source));
                if rewritten != source {
                    jinja.add_template_owned(NAME, rewritten)?;
                }
                TemplateBody::Jinja(Box::new(jinja), jinja::words_in_tags(source))
            }
        };
        Ok(Self { source: source.to_owned(), body })
    }

    /// Replaces the usual limit on the instructions for one rendering.
    pub fn with_fuel(mut self, fuel: Option<u64>) -> Self {
        if let (TemplateBody::Jinja(jinja, _), Some(_)) = (&mut self.body, fuel) {
            jinja.set_fuel(fuel);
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

    pub(super) fn render_with(
        &self,
        context: Option<&Object>,
        lookup: impl Fn(&str) -> Option<minijinja::Value>,
    ) -> Result<String, TemplateError> {
        match &self.body {
            TemplateBody::Plain(pieces) => {
                let mut text = String::new();
                for piece in pieces {
                    match piece {
                        TextPiece::Text(piece) => text.push_str(piece),
                        TextPiece::Name(field) => {
                            if let Some(value) = context.and_then(|context| context.get(field)) {
                                text.push_str(&python_text(value));
                            }
                        }
                    }
                }
                Ok(text)
            }
            TemplateBody::Jinja(jinja, variables) => {
                Ok(jinja.get_template(NAME)?.render(gather(variables, lookup))?)
            }
        }
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// The dotted names that it reads, such as `slots.size`, sorted.
    pub fn reads(&self) -> Vec<String> {
        match &self.body {
            TemplateBody::Plain(_) => Vec::new(),
            TemplateBody::Jinja(..) => names_in(&self.source, |source| {
                Some(JINJA.template_from_str(source).ok()?.undeclared_variables(true))
            }),
        }
    }

    /// The `x` of each `context.x` in its tags.
    pub(super) fn context_fields(&self) -> impl Iterator<Item = &str> {
        let found =
            jinja::tags(&self.source).flat_map(|tag| regex!(r"\bcontext\.(\w+)").captures_iter(tag.as_str()));
        found.filter_map(|found| Some(found.get(1)?.as_str()))
    }

    /// Whether it may read the variable or the slot.
    pub(super) fn may_read(&self, name: &str) -> bool {
        match &self.body {
            TemplateBody::Plain(_) => name == "context" && self.source.contains("{{"),
            TemplateBody::Jinja(..) => jinja::tags(&self.source).any(|tag| may_read(tag.as_str(), name)),
        }
    }

    /// The same, with a mask for each `{{ … }}` that may print one of these, whatever its filters do.
    pub(super) fn masking(&self, names: &[&str]) -> Result<Self, TemplateError> {
        let reads = |tag: &str| names.iter().any(|name| may_read(tag, name));
        let tags = Vec::from_iter(jinja::tags(&self.source));
        let binds = |tag: &str| regex!(r"^\{%[-+]?\s*(set|for|with|macro|call|filter)\b").is_match(tag);
        // Under another name it could be anywhere.
        let is_renamed = tags.iter().any(|tag| binds(tag.as_str()) && reads(tag.as_str()));
        let mut source = self.source.clone();
        for tag in tags.iter().rev().filter(|tag| tag.as_str().starts_with("{{")) {
            if is_renamed || reads(tag.as_str()) {
                let trims = [tag.as_str().starts_with("{{-"), tag.as_str().ends_with("-}}")];
                let [left, right] = trims.map(|trims| if trims { "-" } else { "" });
                source.replace_range(tag.range(), &format!("{{{{{left} '{MASK}' {right}}}}}"));
            }
        }
        Self::compile(&source)
    }

    pub fn unknown_filters(&self) -> BTreeSet<String> {
        jinja::unknown_filters(&self.source)
    }
}

fn may_read(tag: &str, name: &str) -> bool {
    let any_slot =
        || regex!(r#"\b(slots|shown)\b\s*([^.\[\s]|\[\s*[^'"\s]|\.(items|values)\b|\.get\([^'"])"#);
    let is_inside_a_word = |at: usize| {
        let joins = |c: char| c.is_alphanumeric() || c == '_';
        tag[..at].ends_with(joins) || tag[at + name.len()..].starts_with(joins)
    };
    tag.match_indices(name).any(|(at, _)| !is_inside_a_word(at)) || any_slot().is_match(tag)
}

/// What `tojson` and `safe` give is meant as it stands.
fn print_in_payload(
    out: &mut minijinja::Output<'_>,
    state: &mut minijinja::State<'_, '_>,
    value: &minijinja::Value,
) -> Result<(), minijinja::Error> {
    match serde_json::to_value(value) {
        Ok(json) if !value.is_safe() && !value.is_undefined() => {
            Ok(out.write_str(&payload::escape_value(&json))?)
        }
        Ok(_) | Err(_) => minijinja::escape_formatter(out, state, value),
    }
}

/// minijinja overlooks whatever is sliced, as in `card[-4:]`, so it is also shown the source without slices.
fn names_in(source: &str, find: impl Fn(&str) -> Option<HashSet<String>>) -> Vec<String> {
    let slice = || regex!(r"\b\[[^\[\]]*:[^\[\]]*\]|([)\]])\[[^\[\]]*:[^\[\]]*\]");
    let unsliced = source.contains('[').then(|| slice().replace_all(source, "$1"));
    let names = [Some(source), unsliced.as_deref()].into_iter().flatten().filter_map(find).flatten();
    names.collect::<BTreeSet<_>>().into_iter().collect()
}

fn plain_pieces(source: &str) -> Option<Vec<TextPiece>> {
    // Jinja drops a final line break.
    if source.contains("{%") || source.contains("{#") || source.ends_with('\n') {
        return None;
    }
    let (mut pieces, mut rest) = (Vec::new(), source);
    while let Some((text, tail)) = rest.split_once("{{") {
        let (inside, tail) = tail.split_once("}}")?;
        pieces.extend([TextPiece::Text(text.to_owned()), TextPiece::Name(context_field(inside)?.to_owned())]);
        rest = tail;
    }
    pieces.push(TextPiece::Text(rest.to_owned()));
    Some(pieces)
}

/// The `x` of an expression that is exactly `context.x`.
pub(super) fn context_field(expression: &str) -> Option<&str> {
    let field = expression.trim().strip_prefix("context.")?;
    (!field.is_empty() && field.chars().all(|c| c.is_alphanumeric() || c == '_')).then_some(field)
}

#[derive(Debug)]
pub struct Expression {
    source: String,
    compiled: Box<minijinja::Expression<'static, 'static>>,
    variables: Vec<String>,
}

impl Expression {
    pub fn compile(source: &str) -> Result<Self, TemplateError> {
        jinja::check_length(source.len(), || 1)?;
        let mut compiled = Box::new(JINJA.compile_expression_owned(source.to_owned())?);
        if let Cow::Owned(rewritten) = ordering::in_expression(source) {
            *compiled = JINJA.compile_expression_owned(rewritten)?;
        }
        let variables = jinja::words_in(source);
        Ok(Self { source: source.to_owned(), compiled, variables })
    }

    /// `None` is undefined, which is chainable.
    pub fn evaluate(&self, variables: &Object) -> Result<Option<Value>, TemplateError> {
        self.evaluate_with(|name| variables.get(name).map(convert))
    }

    pub(super) fn evaluate_with(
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

fn gather(names: &[String], lookup: impl Fn(&str) -> Option<minijinja::Value>) -> minijinja::Value {
    minijinja::Value::from_pairs(names.iter().filter_map(|name| Some((name.as_str(), lookup(name)?))))
}
