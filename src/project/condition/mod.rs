//! Conditions, in pypred's grammar.
//!
//! Rasa renders a condition as Jinja and parses the result. Here it is parsed once, with each
//! `{{ … }}` left as a hole, so that no value can change what a condition means.

mod evaluate;
mod lex;
mod parse;
mod term;

pub use parse::Condition;
pub use term::{Comparison, Connective, MatchPattern, Spliced, Term};
