//! The bearer token that a server of ours asks of its callers.

use anyhow::ensure;
use reqwest::header::{AUTHORIZATION, HeaderMap};
use sha2::{Digest, Sha256};

/// Kept as a digest, because comparing digests takes a time that says nothing about the token.
#[derive(Clone, Copy)]
pub struct BearerToken([u8; 32]);

impl BearerToken {
    pub fn new(text: &str) -> anyhow::Result<Self> {
        // An unset variable that a script passes on as empty must not open anything.
        ensure!(!text.trim().is_empty(), "BATON_TOKEN is empty");
        Ok(Self(Sha256::digest(text.trim()).into()))
    }

    pub fn admits(self, given: Option<&str>) -> bool {
        given.is_some_and(|given| Sha256::digest(given) == self.0)
    }
}

/// Takes a time that says nothing about either.
pub fn is_same_secret(one: &str, other: &str) -> bool {
    Sha256::digest(one) == Sha256::digest(other)
}

pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}
