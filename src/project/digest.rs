//! Short, stable names for content.

use sha2::{Digest, Sha256};

/// The SHA-256 of `content`, in lower-case hex.
pub fn sha256(content: impl AsRef<[u8]>) -> String {
    Sha256::digest(content).iter().map(|byte| format!("{byte:02x}")).collect()
}
