//! The HTTP channels and operator routes.
