//! The rules that know English: its words, its answers to a question, and understanding without a model.

pub mod answer;
pub mod local;
pub mod words;
