//! Responses, and the messages that they render to.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Object, Scope, Template, TemplateError};

#[derive(Debug, Default)]
pub struct Response {
    pub variations: Vec<Variation>,
}

#[derive(Debug, Default)]
pub struct Variation {
    /// `metadata.rephrase`.
    pub rephrase: Option<bool>,
    pub rephrase_prompt: Option<Template>,
}

impl Response {
    /// The index of a variation from the best group that is eligible; `draw` picks within it.
    pub fn choose(&self, scope: Scope<'_>, channel: &str, draw: u64) -> Option<usize> {
        todo!()
    }
}

impl Variation {
    /// Fills placeholders from `variables` first, then from the slots.
    pub fn render(
        &self,
        scope: Scope<'_>,
        variables: &Object,
        language: Option<&str>,
    ) -> Result<BotMessage, TemplateError> {
        todo!()
    }
}

/// One message from the assistant. It is stored, so its serialised form is a format.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BotMessage {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub buttons: Vec<Button>,
    /// Any of `image`, `attachment`, `custom`, `elements` and `quick_replies`.
    #[serde(skip_serializing_if = "Object::is_empty")]
    pub extras: Object,
    /// The response that it was rendered from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub response: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Button {
    #[serde(default)]
    pub title: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub payload: Option<String>,
    /// Keys that only the front end understands, such as `url`.
    #[serde(flatten)]
    pub extras: Object,
}

impl BotMessage {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.text.as_deref().is_none_or(|text| text.trim().is_empty())
            && self.buttons.is_empty()
            && self.extras.is_empty()
    }
}

/// A value as Python prints it, which is what placeholders show.
pub fn python_text(value: &Value) -> String {
    todo!()
}
