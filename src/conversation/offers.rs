//! The `/SetSlots` buttons that a conversation has been shown, which a typed payload is checked against.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::project::{BotMessage, MASK};

const MOST: usize = 100;
const LONGEST: usize = 500;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Offers {
    /// Oldest first, each once.
    payloads: VecDeque<String>,
    /// How many of them were shown before a flow or a session last ended.
    lapsed: usize,
}

impl Offers {
    pub(super) fn note(&mut self, message: &BotMessage) {
        for payload in message.set_slots_payloads().into_iter().filter(|payload| payload.len() <= LONGEST) {
            let known = self.payloads.iter().position(|own| own == payload);
            if let Some(index) = known.or((self.payloads.len() == MOST).then_some(0)) {
                self.payloads.remove(index);
                self.lapsed -= usize::from(index < self.lapsed);
            }
            self.payloads.push_back(payload.to_owned());
        }
    }

    pub(super) fn lapse(&mut self) {
        self.lapsed = self.payloads.len();
    }

    pub(super) fn payloads_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.payloads.iter_mut()
    }

    /// One whose sensitive value has been forgotten may have held any value.
    pub fn was_made(&self, payload: &str) -> bool {
        self.payloads.iter().any(|own| match own.split_once(MASK).zip(own.rsplit_once(MASK)) {
            Some(((start, _), (_, end))) => payload.starts_with(start) && payload.ends_with(end),
            None => own == payload,
        })
    }

    pub fn open(&self) -> impl Iterator<Item = &str> {
        self.payloads.iter().skip(self.lapsed).map(String::as_str).filter(|payload| !payload.contains(MASK))
    }
}
