mod assertions;
mod cases;

pub use cases::cases;
