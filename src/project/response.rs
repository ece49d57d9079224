//! Responses, and the messages that they render to.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::language::Translations;
use super::payload::SET_SLOTS;
use super::wording::fill_entries;
use super::{Condition, Content, Filling, Object, Scope, Template, TemplateError, Wording};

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
    pub translations: Translations<Wording>,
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
        let buttons = self.variations.iter().flat_map(|variation| &variation.buttons);
        let mut payloads = buttons.flat_map(|button| button.payload.wordings());
        payloads.any(|wording| matches!(wording, Wording::Fixed(own) if own == payload))
    }

    /// A front end's own format may hold them too.
    pub fn may_have_buttons(&self) -> bool {
        self.variations.iter().any(|variation| !variation.buttons.is_empty() || !variation.extras.is_empty())
    }

    /// Its text alone, as a part of a message that is written outside a turn's channel.
    pub fn phrase(&self, filling: Filling<'_>, language: Option<&str>) -> Option<String> {
        self.variations[self.choose(filling.scope, "", 0, |_| true)?].render(filling, language).ok()?.text
    }

    /// The index of a variation from the best group that is eligible and `fits`; `draw` picks within it.
    pub fn choose(
        &self,
        scope: Scope<'_>,
        channel: &str,
        draw: u64,
        fits: impl Fn(&Variation) -> bool,
    ) -> Option<usize> {
        let rank = |variation: &Variation| variation.rank(scope, channel).filter(|_| fits(variation));
        if let [only] = self.variations.as_slice() {
            return rank(only).map(|_| 0);
        }
        let ranks: Vec<_> = self.variations.iter().map(rank).collect();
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

    /// What its button sends, if it has just one, with no placeholder.
    pub fn only_payload(&self) -> Option<&str> {
        let [ButtonWording { payload, .. }] = &self.buttons[..] else { return None };
        if let Wording::Fixed(sent) = payload.original.as_ref()? { Some(sent) } else { None }
    }

    /// Whether any part of it may read the slot or the variable.
    pub fn may_read(&self, name: &str) -> bool {
        let texts =
            self.buttons.iter().flat_map(|button| [&button.title, &button.payload]).chain([&self.text]);
        let mut wordings = texts.flat_map(Translated::wordings);
        let mut extras = self.buttons.iter().flat_map(|button| &button.extras).chain(&self.extras);
        wordings.any(|wording| wording.may_read(name)) || extras.any(|(_, content)| content.may_read(name))
    }

    pub fn render(&self, filling: Filling<'_>, language: Option<&str>) -> Result<BotMessage, TemplateError> {
        let for_programs = Filling { is_read: false, ..filling };
        let fill = |text: &Translated| text.pick(language).map(|text| text.fill(filling)).transpose();
        let button = |button: &ButtonWording| {
            Ok(Button {
                title: fill(&button.title)?.unwrap_or_default(),
                payload: fill(&button.payload)?,
                payload_is_json: false,
                extras: fill_entries(&button.extras, for_programs)?,
            })
        };
        let extra = |(key, content): &(String, Content)| {
            let is_read = ["elements", "quick_replies"].contains(&key.as_str());
            Ok((key.clone(), content.fill(if is_read { filling } else { for_programs })?))
        };
        Ok(BotMessage {
            text: fill(&self.text)?,
            buttons: self.buttons.iter().map(button).collect::<Result<_, TemplateError>>()?,
            extras: self.extras.iter().map(extra).collect::<Result<_, TemplateError>>()?,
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
        self.translations.get(language).or(self.original.as_ref())
    }

    fn wordings(&self) -> impl Iterator<Item = &Wording> {
        self.original.iter().chain(self.translations.values())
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
    /// The payload was given as an object or a list. It is held as JSON, which is what a press sends.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub payload_is_json: bool,
    /// Keys that only the front end understands, such as `url`.
    #[serde(flatten)]
    pub extras: Object,
}

impl Button {
    pub fn new(title: impl Into<String>, payload: impl Into<String>) -> Self {
        Self { title: title.into(), payload: Some(payload.into()), ..Self::default() }
    }

    /// As a front end gets it.
    pub fn to_json(&self) -> Value {
        let payload = self.payload.as_deref().map(|text| {
            let given = self.payload_is_json.then(|| serde_json::from_str(text).ok()).flatten();
            ("payload".to_owned(), given.unwrap_or_else(|| Value::from(text)))
        });
        let title = ("title".to_owned(), self.title.as_str().into());
        [title].into_iter().chain(payload).chain(self.extras.clone()).collect()
    }
}

impl BotMessage {
    /// The title and the payload of each button, quick reply and card's button, in the order shown.
    pub fn pressable(&self) -> impl Iterator<Item = (&str, &str)> {
        fn items(list: Option<&Value>) -> impl Iterator<Item = &Value> {
            list.and_then(Value::as_array).into_iter().flatten()
        }
        let own = self
            .buttons
            .iter()
            .filter_map(|button| Some((button.title.as_str(), button.payload.as_deref()?)));
        let on_cards = items(self.extras.get("elements")).flat_map(|card| items(card.get("buttons")));
        let others = items(self.extras.get("quick_replies")).chain(on_cards);
        own.chain(others.filter_map(|button| button["title"].as_str().zip(button["payload"].as_str())))
    }

    /// Every `/SetSlots` that it offers, those in a front end's own format too.
    pub fn set_slots_payloads(&self) -> Vec<&str> {
        let mut found = Vec::from_iter(self.buttons.iter().filter_map(|button| button.payload.as_deref()));
        let mut unread =
            Vec::from_iter(self.extras.values().chain(self.buttons.iter().flat_map(|it| it.extras.values())));
        while let Some(value) = unread.pop() {
            found.extend(value.as_str());
            unread.extend(
                value
                    .as_array()
                    .into_iter()
                    .flatten()
                    .chain(value.as_object().into_iter().flat_map(Object::values)),
            );
        }
        found.into_iter().map(str::trim).filter(|payload| payload.starts_with(SET_SLOTS)).collect()
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.text.as_deref().is_none_or(|text| text.trim().is_empty())
            && self.buttons.is_empty()
            && self.extras.is_empty()
    }
}
