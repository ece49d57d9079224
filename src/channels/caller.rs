//! Who is using a channel, and which conversations they may write to and read.

use axum::http::StatusCode;
use regex::regex;

use super::http::ApiError;
use crate::net::token::is_same_secret;
use crate::project::Object;
use crate::runtime::{ISSUED_PREFIX, Runtime};

/// The default has shown nothing, and its word is not taken.
#[derive(Clone, Default)]
pub struct Caller {
    /// Whether they gave a JWT, or are an operator.
    pub authenticated: bool,
    /// Their JWT's `sub`.
    pub subject: Option<String>,
    /// The slot values that their JWT vouches for.
    pub claims: Object,
    /// Whether their word is taken for who is sending.
    pub is_trusted: bool,
    /// What they gave as a conversation's key.
    pub key: Option<String>,
}

impl Caller {
    /// For a channel on which the caller chooses the ids.
    pub fn may_choose_ids(&self) -> Result<(), ApiError> {
        let cause = "beyond its own machine, this server does not take a caller's word for who they are: give it \
                     BATON_JWT_KEY, or --trust-senders if only your own back end can reach it";
        (self.authenticated || self.is_trusted)
            .then_some(())
            .ok_or_else(|| ApiError::new(StatusCode::FORBIDDEN, cause))
    }

    pub fn may_write(&self, runtime: &Runtime, conversation: &str) -> Result<(), ApiError> {
        self.check_subject(conversation)?;
        if self.was_issued(runtime, conversation) {
            return Ok(());
        }
        // A visitor to the page is not the one to tell about the server's settings.
        let is_a_visitor = self.key.is_some() && conversation.starts_with(ISSUED_PREFIX);
        let stale = || {
            ApiError::new(StatusCode::FORBIDDEN, "that is not this conversation's key, so start a new one")
        };
        self.may_choose_ids().map_err(|refusal| if is_a_visitor { stale() } else { refusal })
    }

    /// The refusal is the same whether or not there is such a conversation.
    pub async fn may_read(&self, runtime: &Runtime, conversation: &str) -> Result<(), ApiError> {
        self.check_subject(conversation)?;
        if self.owns_the_id(runtime, conversation) {
            return Ok(());
        }
        let cause = match &self.key {
            None => {
                "reading a conversation takes its key, as `Baton-Key` or `?key=`; the answer to its first message \
                 had that header"
            }
            Some(key) => match runtime.opener_key(conversation).await? {
                Some(own) if is_same_secret(key, &own) => return Ok(()),
                _ => "that is not this conversation's key",
            },
        };
        Err(ApiError::new(StatusCode::UNAUTHORIZED, cause))
    }

    /// Whether they may read any conversation with this id, and not only one that they opened. It is for
    /// after [`Self::may_read`].
    pub fn owns_the_id(&self, runtime: &Runtime, conversation: &str) -> bool {
        self.authenticated || self.was_issued(runtime, conversation)
    }

    /// Whether they are given the key of a conversation that they open. It would outlive a JWT.
    pub fn gets_a_key(&self) -> bool {
        self.subject.is_none()
    }

    fn was_issued(&self, runtime: &Runtime, conversation: &str) -> bool {
        self.key.as_ref().is_some_and(|key| is_same_secret(key, &runtime.keys().of_issued(conversation)))
    }

    fn check_subject(&self, conversation: &str) -> Result<(), ApiError> {
        if self.subject.as_ref().is_some_and(|subject| subject != conversation) {
            let cause = "this token is for another conversation: the sender id must be the token's `sub`";
            return Err(ApiError::new(StatusCode::FORBIDDEN, cause));
        }
        Ok(())
    }
}

/// Whether an id that a caller chose is one that nobody else would guess.
pub fn has_a_uuid(id: &str) -> bool {
    let found = regex!(r"(?i)[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}").find(id);
    // A counter may be padded to that length.
    found.is_some_and(|uuid| !uuid.as_str().contains("00000000"))
}
