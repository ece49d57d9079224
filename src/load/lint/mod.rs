pub mod conditions;
pub mod flows;
pub mod loops;
