//! Views that follow signals. Each boxes its closures at once, so that Leptos's machinery is compiled only once.

use leptos::prelude::*;

/// A view that is redrawn in place when a signal that it reads changes.
pub fn live(draw: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    let draw: Box<dyn Fn() -> AnyView + Send> = Box::new(draw);
    draw.into_any()
}

/// A view that is redrawn in place only when the facts that it shows change. A redraw resets every attribute, so
/// whatever stays on screen from edit to edit goes through this.
pub fn steady(
    facts: impl Fn() -> Vec<String> + Send + Sync + 'static,
    draw: impl Fn(&[String]) -> AnyView + Send + 'static,
) -> AnyView {
    type Draw = Box<dyn Fn(&[String]) -> AnyView + Send>;
    fn concrete(facts: Callback<(), Vec<String>>, draw: Draw) -> AnyView {
        let facts = Memo::new(move |_| facts.run(()));
        live(move || draw(&facts.get()))
    }
    concrete(Callback::new(move |()| facts()), Box::new(draw))
}

/// Text that changes without a redraw of what holds it.
pub fn live_text(text: impl Fn() -> String + Send + Sync + 'static) -> AnyView {
    steady(move || vec![text()], |text| text[0].clone().into_any())
}

/// A view for each key, built when the key appears and kept while it stays.
pub fn each(keys: Callback<(), Vec<String>>, build: Callback<String, AnyView>) -> AnyView {
    let keys = Memo::new(move |_| keys.run(()));
    view! { <For each=move || keys.get() key=String::clone children=move |key| untrack(|| build.run(key)) /> }
        .into_any()
}

/// A view that is built afresh, with new state, only when `key` changes.
pub fn keyed(
    key: impl Fn() -> String + Send + Sync + 'static,
    build: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    each(Callback::new(move |()| vec![key()]), Callback::new(move |_| build()))
}

/// A view that is built when `is_shown` comes to hold, and kept while it does.
pub fn when(
    is_shown: impl Fn() -> bool + Send + Sync + 'static,
    build: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    each(Callback::new(move |()| vec![String::new(); is_shown().into()]), Callback::new(move |_| build()))
}
