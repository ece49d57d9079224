//! Jinja templates and expressions, compiled once and run with a limit on fuel.

use serde_json::Value;

use super::Object;

#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub struct TemplateError(String);

#[derive(Debug)]
pub struct Template {}

impl Template {
    pub fn compile(source: &str) -> Result<Self, TemplateError> {
        todo!()
    }

    pub fn render(&self, variables: &Object) -> Result<String, TemplateError> {
        todo!()
    }

    /// Renders with `context` as the only variable.
    pub fn render_context(&self, context: &Object) -> Result<String, TemplateError> {
        todo!()
    }

    /// Renders with `current_datetime` too, which has `strftime()` and `tzname()`.
    pub fn render_at(&self, variables: &Object, now: Option<&jiff::Zoned>) -> Result<String, TemplateError> {
        todo!()
    }

    pub fn source(&self) -> &str {
        todo!()
    }
}

#[derive(Debug)]
pub struct Expression {}

impl Expression {
    /// `None` is undefined, which is chainable.
    pub fn evaluate(&self, variables: &Object) -> Result<Option<Value>, TemplateError> {
        todo!()
    }

    pub fn source(&self) -> &str {
        todo!()
    }
}
