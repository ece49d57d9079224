//! Rasa's JSON.
