//! The kinds of place in which a sensitive value can lie.

use serde_json::Value;

use super::search::Source;
use super::value::{SensitiveValue, SensitiveValues};
use crate::conversation::Utterance;
use crate::project::Object;

pub enum Field<'a> {
    Text(&'a mut String, Source),
    /// A user's whole message, or a copy of it.
    Said(&'a mut String),
    /// JSON from outside, like `Object`.
    Json(&'a mut Value),
    Object(&'a mut Object),
    /// A value for the slot of that name.
    Slot(&'a str, &'a mut Value),
    Reply(&'a mut Utterance),
    Noted(&'a mut SensitiveValue),
}

/// A type that holds outside data.
pub trait Fields {
    fn visit(&mut self, visit: &mut dyn FnMut(Field<'_>));
}

impl Fields for SensitiveValues {
    fn visit(&mut self, visit: &mut dyn FnMut(Field<'_>)) {
        self.each_mut().for_each(|value| visit(Field::Noted(value)));
    }
}
