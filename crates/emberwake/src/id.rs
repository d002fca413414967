//! Identities for the things that renderers keep copies of.

use std::sync::{
    Arc, Weak,
    atomic::{AtomicU64, Ordering},
};

/// A number that no other call in this program returns.
pub(crate) fn unique() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Tells whether a texture or a shader still exists, without keeping it.
#[derive(Clone, Debug)]
pub struct Watch(Weak<dyn Send + Sync>);

impl Watch {
    pub(crate) fn of<T: Send + Sync + 'static>(shared: &Arc<T>) -> Self {
        Self(Arc::<T>::downgrade(shared))
    }

    /// Whether it and all its clones have been dropped.
    pub fn is_gone(&self) -> bool {
        self.0.strong_count() == 0
    }
}
