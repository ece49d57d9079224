//! YAML that remembers where it was written, and a reader that reports mistakes at those positions.

mod node;
mod parse;
mod reader;
mod safeguards;
pub mod shape;
mod syntax;

pub use node::{NodeValue, Style, YamlNode};
pub use parse::{expand, parse};
pub use reader::{ByName, Yaml};
