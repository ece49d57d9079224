//! What a project may contain.

mod conditions;
