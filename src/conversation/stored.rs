//! What all the stored types share.

/// Milliseconds since 1970.
pub type Millis = i64;

/// Keeps stored JSON small.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
