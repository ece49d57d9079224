//! Who is using a channel, and which conversations they may use.

use axum::http::StatusCode;

use super::http::ApiError;
use crate::project::Object;

/// The default is anyone at all, whose sender id is trusted because no JWT key is configured.
#[derive(Clone, Default)]
pub struct Caller {
    /// Whether they gave a JWT or the operators' token.
    pub authenticated: bool,
    /// Their JWT's `sub`.
    pub subject: Option<String>,
    /// The slot values that their JWT vouches for.
    pub claims: Object,
}

impl Caller {
    pub fn may_use(&self, conversation: &str) -> Result<(), ApiError> {
        if self.subject.as_ref().is_some_and(|subject| subject != conversation) {
            let cause = "this token is for another conversation: the sender id must be the token's `sub`";
            return Err(ApiError::new(StatusCode::FORBIDDEN, cause));
        }
        Ok(())
    }
}
