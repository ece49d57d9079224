mod properties;
mod runner;
