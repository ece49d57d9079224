//! Word of work under way, passed on as it happens and never stored.

use std::sync::Arc;

/// Where progress goes. The default drops it.
#[derive(Clone, Default)]
pub struct Progress {
    listener: Option<Arc<Listener>>,
    pen: Option<Pen>,
}

type Listener = dyn Fn(&str) + Send + Sync;

impl Progress {
    /// `listener` must not block.
    pub fn new(listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), pen: None }
    }

    pub fn with_pen(self, pen: Option<Pen>) -> Self {
        Self { pen, ..self }
    }

    pub fn report(&self, text: &str) {
        if let Some(listener) = &self.listener {
            listener(text);
        }
    }

    /// Present only if somebody may read the reply as it is written.
    pub fn pen(&self) -> Option<&Pen> {
        self.pen.as_ref()
    }
}

/// The next part of a reply that a model or an agent is still writing.
#[derive(Debug, Clone, Copy)]
pub enum Piece<'a> {
    /// More of its words for the user.
    More(&'a str),
    /// Nothing so far counts, as when the call is tried again.
    Withdrawn,
}

/// Takes a reply piece by piece.
#[derive(Clone)]
pub struct Pen(Arc<dyn Fn(Piece<'_>) + Send + Sync>);

impl Pen {
    /// `reader` must not block.
    pub fn new(reader: impl Fn(Piece<'_>) + Send + Sync + 'static) -> Self {
        Self(Arc::new(reader))
    }

    pub fn write(&self, piece: Piece<'_>) {
        (self.0)(piece);
    }
}
