//! The sample catalogue that research and the dealer share. Its figures are illustrative.

mod car;
mod criteria;
mod figures;
mod mentions;
mod names;
mod thing;
mod words;

pub use car::{BodyStyle, Car, Fuel, dollars};
pub use criteria::{Choice, Criteria};
pub use figures::zip_code;
pub use mentions::{Mention, mentions, named_in, without_menu_pick};
pub use names::{COLOURS, TOWNS};
pub use thing::Thing;
pub use words::Words;
