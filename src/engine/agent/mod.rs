pub mod drive;
pub mod results;
pub mod round;
pub mod tools;
pub mod without_model;
