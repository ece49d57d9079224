pub mod correction;
pub mod ending;
pub mod failure;
pub mod interruption;
pub mod rejection;
pub mod session;
pub mod slots;
