//! Keeping an edit from the views that it does not change.

use leptos::prelude::*;

/// A memo's value, for many readers. Leptos wakes each reader of a memo at every edit, to ask whether it changed; here
/// only one asks. The value follows in a microtask, so event handlers must not decide by it.
pub fn gated<T: Clone + PartialEq + Send + Sync + 'static>(source: Memo<T>) -> RwSignal<T> {
    let value = RwSignal::new(source.get_untracked());
    Effect::new(move || {
        if *source.read() != *value.read_untracked() {
            value.set(source.get());
        }
    });
    value
}
