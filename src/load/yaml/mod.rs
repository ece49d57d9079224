pub mod parse;
pub mod reader;
pub mod syntax;
pub mod variables;
