//! The answers in answers.yml, each read as the reply to one question, and what holds of any answer.

mod properties;
mod table;
