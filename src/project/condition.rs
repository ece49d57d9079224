//! Conditions, in pypred's grammar.

use super::{Object, SlotValues};

/// What conditions and responses can read.
#[derive(Debug, Clone, Copy)]
pub struct Scope<'a> {
    pub slots: SlotValues<'a>,
    pub context: &'a Object,
}

#[derive(Debug)]
pub struct Condition {}

impl Condition {
    /// A condition that cannot be evaluated is false.
    pub fn holds(&self, scope: Scope<'_>) -> bool {
        todo!()
    }

    pub fn source(&self) -> &str {
        todo!()
    }

    /// The slots that it names, each once.
    pub fn slots(&self) -> &[String] {
        todo!()
    }
}

/// Python's truthiness.
pub fn is_truthy(value: &serde_json::Value) -> bool {
    todo!()
}
