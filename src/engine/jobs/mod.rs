pub mod a2a_agent;
pub mod contract;
pub mod form;
pub mod form_field;
pub mod tool_step;
pub mod tool_use;
