//! Responses, and the messages that they render to.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::wording::fill_entries;
use super::{Condition, Content, Object, Scope, Template, TemplateError, Wording};

#[derive(Debug)]
pub struct Response {
    pub variations: Vec<Variation>,
}

#[derive(Debug, Default)]
pub struct Variation {
    pub when: Option<Eligibility>,
    pub channel: Option<String>,
    pub text: Translated,
    pub buttons: Vec<ButtonWording>,
    /// Becomes [`BotMessage::extras`].
    pub extras: Vec<(String, Content)>,
    /// `metadata.rephrase`.
    pub rephrase: Option<bool>,
    pub rephrase_prompt: Option<Template>,
}

#[derive(Debug)]
pub enum Eligibility {
    Condition(Condition),
    /// The older form: each slot has that value, of that type.
    SlotsEqual(Vec<(String, Value)>),
}

#[derive(Debug, Default)]
pub struct Translated {
    pub original: Option<Wording>,
    /// By language.
    pub translations: IndexMap<String, Wording>,
}

#[derive(Debug)]
pub struct ButtonWording {
    pub title: Translated,
    pub payload: Translated,
    pub extras: Vec<(String, Content)>,
}

impl Response {
    /// Only a payload with no placeholder can be recognised.
    pub fn has_button(&self, payload: &str) -> bool {
        let mut buttons = self.variations.iter().flat_map(|variation| &variation.buttons);
        buttons.any(|button| matches!(&button.payload.original, Some(Wording::Fixed(own)) if own == payload))
    }

    /// The index of a variation from the best group that is eligible; `draw` picks within it.
    pub fn choose(&self, scope: Scope<'_>, channel: &str, draw: u64) -> Option<usize> {
        if let [only] = self.variations.as_slice() {
            return only.rank(scope, channel).map(|_| 0);
        }
        let ranks: Vec<_> = self.variations.iter().map(|variation| variation.rank(scope, channel)).collect();
        let best = Some(*ranks.iter().flatten().max()?);
        let mut group = (0..ranks.len()).filter(|index| ranks[*index] == best);
        let size = group.clone().count() as u64;
        group.nth((draw % size) as usize)
    }
}

impl Variation {
    /// `None` if it is not eligible. A matching channel outranks a condition that holds.
    fn rank(&self, scope: Scope<'_>, channel: &str) -> Option<(bool, bool)> {
        let eligible = self.channel.as_deref().is_none_or(|own| same_channel(own, channel))
            && self.when.as_ref().is_none_or(|when| when.holds(scope));
        eligible.then_some((self.channel.is_some(), self.when.is_some()))
    }

    /// Fills placeholders from `variables` first, then from the slots.
    pub fn render(
        &self,
        scope: Scope<'_>,
        variables: &Object,
        language: Option<&str>,
    ) -> Result<BotMessage, TemplateError> {
        let fill =
            |text: &Translated| text.pick(language).map(|text| text.fill(scope, variables)).transpose();
        let button = |button: &ButtonWording| {
            Ok(Button {
                title: fill(&button.title)?.unwrap_or_default(),
                payload: fill(&button.payload)?,
                extras: fill_entries(&button.extras, scope, variables)?,
            })
        };
        Ok(BotMessage {
            text: fill(&self.text)?,
            buttons: self.buttons.iter().map(button).collect::<Result<_, TemplateError>>()?,
            extras: fill_entries(&self.extras, scope, variables)?,
            response: None,
        })
    }
}

/// Rasa calls the REST channel's output `collector`, and projects write either name.
fn same_channel(one: &str, other: &str) -> bool {
    let is_rest = |name| matches!(name, "rest" | "collector");
    one == other || (is_rest(one) && is_rest(other))
}

impl Eligibility {
    fn holds(&self, scope: Scope<'_>) -> bool {
        match self {
            Self::Condition(condition) => condition.holds(scope),
            Self::SlotsEqual(pairs) => {
                pairs.iter().all(|(slot, wanted)| match (scope.slots.get(slot), wanted) {
                    (Value::Number(held), Value::Number(wanted)) => held.as_f64() == wanted.as_f64(),
                    (held, wanted) => held == wanted,
                })
            }
        }
    }
}

impl Translated {
    fn pick(&self, language: Option<&str>) -> Option<&Wording> {
        language.and_then(|language| self.translations.get(language)).or(self.original.as_ref())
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
