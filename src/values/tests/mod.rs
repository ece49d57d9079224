//! The answers in answers.yml and answers/, each read as the reply to one question, and what holds of any answer.

mod languages;
mod properties;
mod references;
mod table;
