//! Lists whose items keep their elements. Leptos compiles a list anew for each closure, at several kilobytes of
//! download, so those of the first screen share one for each type of key.

use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use leptos::prelude::*;

type Draw<K> = Arc<dyn Fn(K) -> AnyView + Send + Sync>;

fn list<K, Keys>(keys: Box<dyn Fn() -> Keys + Send>, draw: Draw<K>) -> AnyView
where
    K: Clone + Eq + Hash + Send + Sync + 'static,
    Keys: IntoIterator<Item = K> + Send + 'static,
{
    view! { <For each=keys key=K::clone children=move |key| draw(key) /> }.into_any()
}

/// A view for each position.
pub fn by_position<V: IntoView + 'static>(
    positions: impl Fn() -> Range<usize> + Send + 'static,
    draw: impl Fn(usize) -> V + Send + Sync + 'static,
) -> AnyView {
    list(Box::new(positions), Arc::new(move |position| draw(position).into_any()))
}

/// A view for each name.
pub fn by_name<V: IntoView + 'static>(
    names: Memo<Vec<String>>,
    draw: impl Fn(String) -> V + Send + Sync + 'static,
) -> AnyView {
    list(Box::new(move || names.get()), Arc::new(move |name| draw(name).into_any()))
}

/// Builds its children afresh, with new elements and state, when the key changes. A closure would reuse the elements.
#[component]
pub fn Keyed<K, F, V>(by: Memo<K>, children: F) -> impl IntoView
where
    K: Clone + Send + Sync + 'static,
    F: Fn(K) -> V + Send + Sync + 'static,
    V: IntoView + 'static,
{
    let changes = Memo::new(move |before: Option<&usize>| by.with(|_| before.map_or(0, |before| before + 1)));
    by_position(move || changes.get()..changes.get() + 1, move |_| children(by.get_untracked()))
}
