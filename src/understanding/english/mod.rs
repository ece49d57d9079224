//! The rules that know English: its words, and understanding without a model.

pub mod local;
pub mod naming;
pub mod words;
