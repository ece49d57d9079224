//! Text about work under way, passed on as it happens and never stored.

use std::sync::Arc;

/// Where progress goes. The default drops it.
#[derive(Clone, Default)]
pub struct Progress(Option<Arc<Listener>>);

type Listener = dyn Fn(&str) + Send + Sync;

impl Progress {
    /// `listener` must not block.
    pub fn new(listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(listener)))
    }

    pub fn report(&self, text: &str) {
        if let Some(listener) = &self.0 {
            listener(text);
        }
    }
}
