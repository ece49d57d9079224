//! Looks in what has been resolved for what its author cannot have meant. Nothing here changes it.

mod conditions;
mod flows;
mod loops;
mod responses;
mod slots;

pub use conditions::condition;
pub use flows::{WrittenFlow, flows};
pub use responses::variation;
pub use slots::SlotUsage;
