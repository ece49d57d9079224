//! Looks in what has been resolved for what its author cannot have meant. Nothing here changes it.

mod calls;
mod conditions;
mod examples;
mod flows;
mod guards;
mod loops;
mod responses;
mod slots;
mod translatable;
mod translations;
mod written;

pub use conditions::condition;
pub use flows::flows;
pub use guards::check_tool_names;
pub use responses::variation;
pub use slots::SlotUsage;
pub use translations::{WrittenTexts, translations};
pub use written::WrittenFlow;
