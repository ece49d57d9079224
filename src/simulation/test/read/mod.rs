//! Reads test files. A key that is not understood is an error here, since a check that is quietly
//! ignored would pass for ever.

mod assertions;
mod cases;
mod names;

pub use cases::{attach_recording, cases};
