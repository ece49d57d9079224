//! A slot that a message might fill, and what its name and description say about its values.

use serde_json::Value;

use crate::conversation::{Command, Question, Situation};
use crate::project::{Slot, SlotKind, python_text};
use crate::understanding::english::answer::quantity::{Quantity, Unit};
use crate::understanding::english::words::{Vocabulary, Word, words};

static MONEY: Vocabulary =
    Vocabulary::new("money price payment income salary earnings cost budget fee balance deposit rent");

/// A description with one of these does more than say what the slot is.
static INSTRUCTION: Vocabulary = Vocabulary::new(
    "if unless only otherwise true false not never always must convert converted format multiply divide \
     round rounded plus minus including excluding means treat set map",
);

/// Units that the rules know of and cannot convert.
static OTHER_UNIT: Vocabulary = Vocabulary::new(
    "cents pence hundreds thousands millions seconds km kilometers kilometres miles meters metres cm mm feet \
     inches kg kilograms grams pounds lbs ounces liters litres gallons celsius fahrenheit degrees fraction \
     decimal unit units",
);

pub struct TargetSlot<'a> {
    pub slot: &'a Slot,
    pub name: Vec<Word>,
    pub description: Vec<Word>,
    pub is_asked: bool,
    pub is_filled: bool,
    unit: Option<Unit>,
    /// The period, if the slot holds a rate.
    per: Option<Unit>,
}

/// How plainly a message points to one slot, weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// The value is of the right type.
    Fits,
    /// It is money, an allowed value, or beside a word of the description.
    Hinted,
    SameUnit,
    Named,
}

impl<'a> TargetSlot<'a> {
    /// `None` if understanding may not fill the slot.
    pub fn new(
        situation: Situation<'a>,
        flow: Option<&str>,
        slot: &'a Slot,
        description: Option<&str>,
    ) -> Option<Self> {
        let mut flows = situation.stack.iter().map(|frame| Some(frame.flow.as_str())).chain([flow]);
        if !flows.any(|flow| slot.fillable_by_understanding(flow)) {
            return None;
        }
        let (name, description) = (words(&slot.name), words(description.unwrap_or_default()));
        let (mut unit, mut per) = (None, None);
        for about in [&name, &description] {
            for at in 0..about.len() {
                let is_period = at > 0 && Unit::period(&about[at - 1..]).is_some();
                unit = unit.or(Unit::named(&about[at]).filter(|named| !(is_period && named.is_time())));
                per = per.or(Unit::period(&about[at..]));
            }
        }
        let held = situation.slots().get(&slot.name);
        let is_filled = !held.is_null() && *held != slot.initial_value;
        Some(Self { slot, name, description, is_asked: false, is_filled, unit, per })
    }

    pub fn asked(situation: Situation<'a>, question: Question<'a>) -> Option<Self> {
        let step = question
            .step
            .or_else(|| situation.collects_on_stack().find(|step| step.slot == question.slot.name));
        let description = step.and_then(|step| step.description.as_deref());
        Self::new(situation, None, question.slot, description).map(|target| Self { is_asked: true, ..target })
    }

    pub fn set(&self, value: impl Into<Value>) -> Command {
        Command::SetSlot { name: self.slot.name.clone(), value: value.into() }
    }

    pub fn about(&self) -> Vec<Word> {
        [self.name.as_slice(), &self.description].concat()
    }

    pub fn has_instructions(&self) -> bool {
        INSTRUCTION.any_in(&self.description)
    }

    /// Whether the number surely means what it says: both sides name the same unit, or the description
    /// names none but a currency, which a bare number is in anyway.
    pub fn takes_as_written(&self, quantity: &Quantity) -> bool {
        let is_same_unit = match (quantity.unit, self.unit) {
            (None, Some(Unit::Money(_))) | (None | Some(Unit::Money(_)), None) => {
                !self.description.iter().any(Word::has_digit)
            }
            (given, own) => given == own,
        };
        is_same_unit && quantity.per.is_none() && !self.has_other_unit()
    }

    /// The allowed values, if they are all numbers.
    pub fn allowed_numbers(&self) -> Option<Vec<f64>> {
        let SlotKind::Categorical(values) = &self.slot.kind else { return None };
        values.iter().map(|value| python_text(value).parse().ok()).collect()
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.slot.kind, SlotKind::Float { .. }) || self.allowed_numbers().is_some()
    }

    pub fn is_money(&self) -> bool {
        self.is_numeric()
            && (matches!(self.unit, Some(Unit::Money(_)))
                || MONEY.any_in(&self.name)
                || MONEY.any_in(&self.description))
    }

    /// The quantity in this slot's unit, if it could be meant for the slot.
    pub fn measure(&self, quantity: &Quantity) -> Option<(f64, Evidence)> {
        let is_money = self.is_money();
        let (value, evidence) = match (quantity.unit, self.unit) {
            _ if !self.is_numeric() => return None,
            (Some(_), _) if self.has_other_unit() => return None,
            (None, _) => (quantity.value, Evidence::Fits),
            (Some(given @ Unit::Money(_)), Some(own)) => {
                (given.convert(quantity.value, own)?, Evidence::Hinted)
            }
            (Some(given), Some(own)) => (given.convert(quantity.value, own)?, Evidence::SameUnit),
            (Some(Unit::Money(_)), None) if is_money => (quantity.value, Evidence::Hinted),
            (Some(_), None) if is_money => return None,
            (Some(_), None) => (quantity.value, Evidence::Fits),
        };
        match (quantity.per, self.per) {
            (Some(given), Some(own)) => Some((own.convert(value, given)?, Evidence::SameUnit)),
            (Some(_), None) => None,
            (None, _) => Some((value, evidence)),
        }
    }

    fn has_other_unit(&self) -> bool {
        OTHER_UNIT.any_in(&self.name) || OTHER_UNIT.any_in(&self.description)
    }
}
