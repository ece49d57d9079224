//! Other people's JSON shapes, which clients and servers share. They go no lower than this.

pub mod a2a;
pub mod rasa;
