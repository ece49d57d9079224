//! Which slot each value in a message is for: the open question, an earlier answer, or a later one.

use serde_json::Value;

use super::refusal::undoes;
use super::target::{Evidence, TargetSlot};
use crate::conversation::{Command, Situation};
use crate::project::{Collect, Flow, SlotKind, python_text};
use crate::understanding::english::answer::quantity::{Quantity, Unit, quantities};
use crate::understanding::english::answer::{choice, polarity, text as short_text};
use crate::understanding::english::words::{
    Word, asks_for_information, contains_any, is_about, sole, subject_stems, unanimous, words,
};

const CORRECTING: &[&str] = &[
    "actually",
    "instead",
    "change",
    "changed",
    "meant",
    "i mean",
    "rather",
    "correction",
    "make it",
    "make that",
    "make the",
    "switch",
    "update",
    "oops",
    "what if",
    "how about",
    "what about",
    "should be",
];

pub struct FoundValues {
    pub commands: Vec<Command>,
    /// The user said that they change an earlier answer.
    pub are_corrections: bool,
}

/// The values for the flows under way. `None` if there is one whose slot is in doubt.
pub fn read(situation: Situation<'_>, text: &str, said: &[Word]) -> Option<FoundValues> {
    let asked = situation.open_question().and_then(|question| TargetSlot::asked(situation, question));
    let steps = situation.active_flow().into_iter().flat_map(|flow| situation.project.collects(flow));
    let targets = targets(situation, None, asked, steps);
    let asked = targets.first().filter(|target| target.is_asked);
    let is_confirming = asked.is_some_and(|target| matches!(target.slot.kind, SlotKind::Bool));
    let corrects =
        contains_any(said, CORRECTING) || (is_confirming && contains_any(said, &["no", "nope", "but"]));
    let finder = ValueFinder { text, said, targets: &targets, corrects };

    let mut found = Vec::new();
    let wants_text = asked.is_some_and(|target| matches!(target.slot.kind, SlotKind::Text | SlotKind::Any));
    if (corrects || !wants_text) && !asks_for_information(said) {
        found = finder.numbers()?;
        found.extend(finder.categories(|target| target.is_asked || (corrects && target.is_filled)));
        found.extend(finder.corrected_text());
    }
    let are_corrections = corrects && found.iter().any(|(target, _)| target.is_filled && !target.is_asked);
    if let Some(asked) = asked.filter(|_| found.is_empty()) {
        if wants_text && corrects && targets[1..].iter().any(|other| other.is_filled && is_text(other)) {
            return None;
        }
        found.extend(finder.answer(situation, asked).map(|value| (asked, value)));
    }
    Some(FoundValues {
        commands: found.into_iter().map(|(target, value)| target.set(value)).collect(),
        are_corrections,
    })
}

/// The values that come with a request to start `flow`, where the message leaves no doubt.
pub fn volunteered(situation: Situation<'_>, flow: &Flow, text: &str) -> Vec<Command> {
    let targets = targets(situation, Some(&flow.id), None, situation.project.collects(flow));
    let finder = ValueFinder { text, said: &words(text), targets: &targets, corrects: false };
    let mut found = finder.numbers().unwrap_or_default();
    found.extend(finder.categories(|_| true));
    found.into_iter().map(|(target, value)| target.set(value)).collect()
}

/// The slot being asked for comes first.
fn targets<'a>(
    situation: Situation<'a>,
    flow: Option<&str>,
    asked: Option<TargetSlot<'a>>,
    steps: impl Iterator<Item = &'a Collect>,
) -> Vec<TargetSlot<'a>> {
    let mut targets = Vec::from_iter(asked);
    for step in steps {
        if let Some(slot) = situation.project.slots.get(&step.slot)
            && targets.iter().all(|known| known.slot.name != slot.name)
        {
            targets.extend(TargetSlot::new(situation, flow, slot, step.description.as_deref()));
        }
    }
    targets
}

fn is_text(target: &TargetSlot<'_>) -> bool {
    matches!(target.slot.kind, SlotKind::Text)
}

struct ValueFinder<'a> {
    text: &'a str,
    said: &'a [Word],
    targets: &'a [TargetSlot<'a>],
    corrects: bool,
}

type Found<'a> = (&'a TargetSlot<'a>, Value);

#[derive(Clone, Copy)]
struct Claim<'a> {
    target: &'a TargetSlot<'a>,
    value: f64,
    evidence: Evidence,
}

impl<'a> ValueFinder<'a> {
    fn numbers(&self) -> Option<Vec<Found<'a>>> {
        let all = quantities(self.text, self.said);
        let mut settled = Vec::new();
        for quantity in &all {
            let around = self.around(quantity, &all);
            let per =
                quantity.per.or_else(|| (0..around.len()).find_map(|at| Unit::period(&around[at..at + 1])));
            let quantity = Quantity { per, ..quantity.clone() };
            let claims = self.targets.iter().filter_map(|target| self.claim(target, &quantity, around));
            let strongest = strongest(claims.collect());
            let asked = strongest.iter().find(|claim| claim.target.is_asked && !self.corrects);
            match (asked, strongest.as_slice()) {
                (Some(claim), _) | (None, [claim]) => settled.push(*claim),
                (None, []) => {}
                (None, _) => return None,
            }
        }
        let found = self.targets.iter().filter_map(|target| {
            let own = strongest(
                settled.iter().filter(|claim| std::ptr::eq(claim.target, target)).copied().collect(),
            );
            let value = unanimous(own.iter().map(|claim| claim.value))?;
            Some((target, number(value)))
        });
        Some(found.collect())
    }

    fn claim(&self, target: &'a TargetSlot<'a>, quantity: &Quantity, around: &[Word]) -> Option<Claim<'a>> {
        let (value, mut evidence) = target.measure(quantity)?;
        if let Some(allowed) = target.allowed_numbers() {
            // A near miss is passed on to be rejected in so many words. A far one is for another slot.
            let is_near = allowed.iter().any(|own| (own / 2.0..=own * 2.0).contains(&value));
            if !is_near && (self.corrects || !target.is_asked) {
                return None;
            }
            if allowed.contains(&value) {
                evidence = evidence.max(Evidence::Hinted);
            }
        }
        // The "years" of "two years" does not name a slot such as `yearly_income`.
        let is_own_unit =
            |word: &&Word| quantity.unit.is_some_and(Unit::is_time) && Unit::named(word) == quantity.unit;
        let around: Vec<_> = around.iter().filter(|word| !is_own_unit(word)).cloned().collect();
        let evidence = evidence.max(self.mention(target, &around));
        let is_only_amount = matches!(quantity.unit, Some(Unit::Money(_)))
            && self.targets.iter().all(|other| {
                std::ptr::eq(other, target) || (other.measure(quantity).is_none() && !other.is_money())
            });
        let counts = target.is_asked
            || evidence >= Evidence::SameUnit
            || if target.is_filled { self.corrects } else { is_only_amount };
        counts.then_some(Claim { target, value, evidence })
    }

    /// The words of the quantity's clause that are nearer to it than to any other.
    fn around(&self, quantity: &Quantity, all: &[Quantity]) -> &'a [Word] {
        let own = &quantity.words;
        let breaks = |word: &Word| word.opens_clause || word.is_any(&["and", "but"]);
        let mut start = self.said[..=own.start].iter().rposition(breaks).unwrap_or(0);
        let mut end = self.said[own.end..].iter().position(breaks).map_or(self.said.len(), |at| own.end + at);
        for other in all.iter().map(|other| &other.words) {
            if (start + 1..=own.start).contains(&other.end) {
                start = (other.end + own.start).div_ceil(2);
            } else if (own.end..end).contains(&other.start) {
                end = (own.end + other.start).div_ceil(2);
            }
        }
        &self.said[start..end]
    }

    /// Only a word that no other slot shares can point to this one.
    fn mention(&self, target: &TargetSlot<'_>, around: &[Word]) -> Evidence {
        let others = || self.targets.iter().filter(|other| !std::ptr::eq(*other, target));
        let by_word = subject_stems(around).map(|stem| {
            if others().any(|other| is_about(&other.name, stem)) {
                Evidence::Fits
            } else if is_about(&target.name, stem) {
                Evidence::Named
            } else if is_about(&target.description, stem)
                && !others().any(|other| is_about(&other.description, stem))
            {
                Evidence::Hinted
            } else {
                Evidence::Fits
            }
        });
        by_word.max().unwrap_or(Evidence::Fits)
    }

    /// Allowed values that the message names, each for the one eligible slot that allows it.
    fn categories(&self, is_eligible: impl Fn(&TargetSlot<'_>) -> bool) -> Vec<Found<'a>> {
        let eligible = self.targets.iter().filter(|target| is_eligible(target) && !target.is_numeric());
        let named = eligible.filter_map(|target| {
            let SlotKind::Categorical(values) = &target.slot.kind else { return None };
            let options: Vec<_> = values.iter().map(|value| words(&python_text(value))).collect();
            let index = choice::named(self.said, &options)?;
            // "No" and "a" turn up in any sentence.
            let is_telling =
                options[index].iter().any(|word| !word.is_filler() && !word.is_any(&["yes", "no"]));
            is_telling.then(|| (target, values[index].clone()))
        });
        let named: Vec<_> = named.collect();
        let is_unique =
            |(_, value): &&Found<'a>| named.iter().filter(|(_, other)| other == value).count() == 1;
        named.iter().filter(is_unique).cloned().collect()
    }

    /// "Change the city to Leeds", or "I meant Mary" when only one text has been given.
    fn corrected_text(&self) -> Option<Found<'a>> {
        let texts =
            || self.targets.iter().filter(|target| is_text(target) && (target.is_filled || target.is_asked));
        let link = self.said.iter().rposition(|word| word.is_any(&["to", "is", "be", "meant", "mean", "it"]));
        let link = link.filter(|_| self.corrects)?;
        let rest = &self.text[self.said.get(link + 1)?.span.start..];
        let mut named = texts().filter(|target| self.mention(target, &self.said[..link]) == Evidence::Named);
        let (target, value) = match (named.next(), named.next()) {
            (Some(target), None) => (target, short_text::read(rest, &words(rest), &target.about())?),
            (None, _) => {
                (sole(texts())?, short_text::name_in(self.text).filter(|name| rest.starts_with(name))?)
            }
            (Some(_), Some(_)) => return None,
        };
        Some((target, value.into()))
    }

    /// An answer that neither a number nor an allowed value gave away.
    fn answer(&self, situation: Situation<'_>, asked: &TargetSlot<'_>) -> Option<Value> {
        let topic = situation
            .active_flow()
            .filter(|flow| undoes(flow))
            .map(|flow| words(&format!("{} {}", flow.id, flow.description)));
        let agrees = || polarity::read(self.text, self.said, topic.as_deref().unwrap_or_default());
        match &asked.slot.kind {
            SlotKind::Bool => agrees().map(Value::from),
            SlotKind::Float { .. } => {
                let means_zero =
                    contains_any(self.said, &["none", "nothing"]) && subject_stems(self.said).count() <= 2;
                means_zero.then(|| number(0.0))
            }
            SlotKind::Categorical(values) => {
                let options: Vec<_> = values.iter().map(python_text).collect();
                let options: Vec<_> = options.iter().map(String::as_str).collect();
                let by_polarity = || {
                    let wanted = if agrees()? { ["yes", "true"] } else { ["no", "false"] };
                    options.iter().position(|option| wanted.contains(&option.to_lowercase().as_str()))
                };
                let is_yes_or_no = options.iter().any(|option| option.eq_ignore_ascii_case("yes"));
                let index = by_polarity().or_else(|| {
                    let is_polar = |index: &usize| {
                        is_yes_or_no && ["yes", "no"].contains(&options[*index].to_lowercase().as_str())
                    };
                    choice::choice(self.text, &options).filter(|index| !is_polar(index))
                });
                index.map(|index| values[index].clone())
            }
            SlotKind::Text | SlotKind::Any => {
                short_text::read(self.text, self.said, &asked.about()).map(Value::from)
            }
            SlotKind::List => None,
        }
    }
}

fn strongest(claims: Vec<Claim<'_>>) -> Vec<Claim<'_>> {
    let best = claims.iter().map(|claim| claim.evidence).max();
    claims.into_iter().filter(|claim| Some(claim.evidence) == best).collect()
}

/// A whole number stays whole, since a rejection may quote it.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}
