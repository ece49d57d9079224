//! Turns a user's message into proposed commands: from a payload, from a model's reply, or by local
//! rules. It builds prompts and ranks flows, and never calls a model itself.

#![cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
#![cfg_attr(not(test), deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants))]

pub mod answers;
pub mod asking;
pub mod awaited;
mod buttons;
mod chooser;
mod classifier;
pub mod commands;
mod filling;
mod flows;
mod index;
pub mod inputs;
pub mod local;
mod naming;
mod offering;
mod outgoing;
mod passages;
pub mod payload;
pub mod prompt;
mod retriever;
mod ridge;
pub mod sensitive;
mod spelling;
pub mod suggestion;
pub mod switching;
#[cfg(test)]
mod tests;

pub use buttons::as_pressed;
pub use chooser::{FlowChooser, Query, Stray};
pub use flows::Ranking;
pub use index::Index;
pub use outgoing::OutgoingMessage;
pub use passages::{Findings, Library, Passage, has_passages};
pub use payload::Literal;
pub use retriever::FlowRetriever;
pub use ridge::Vector;

use crate::conversation::{Situation, UserMessage};

/// Reads a message as far as takes no model and no ranking.
pub fn read_literally<'m>(situation: Situation<'_>, message: &'m UserMessage) -> Literal<'m> {
    match payload::read(situation, message) {
        Literal::Text(text) => {
            let literal = switching::asked_for(situation, text)
                .or_else(|| answers::to_read_back(situation, text))
                .or_else(|| local::verbatim(situation, text));
            literal.map_or(Literal::Text(text), Literal::Understood)
        }
        understood @ Literal::Understood(_) => understood,
    }
}
