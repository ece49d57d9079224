//! One stretch of a message that could be a value.

use crate::values::reading::Reading;
use crate::values::tokens::Span;

pub struct Mention<'t> {
    pub said: Span<'t>,
    pub reading: Reading,
    /// It says what it is, as "$50", "two years" and "5 March" do, and a bare "50" does not.
    pub is_marked: bool,
}
