//! The address bar, which holds the open design's link. The history entry's state names the design's place in
//! storage, so that a reload goes on with the same saved design and a link from elsewhere never does.

use leptos::prelude::window;
use wasm_bindgen::JsValue;

/// The page's address without its fragment.
pub fn page() -> String {
    let href = window().location().href().unwrap_or_default();
    href.split('#').next().unwrap_or_default().to_owned()
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// `None` where the address came from elsewhere, and empty where its design is not saved.
pub fn saved_id() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

pub fn show(fragment: &str, saved_id: &str) {
    if let Ok(history) = window().history() {
        _ = history.replace_state_with_url(&JsValue::from(saved_id), "", Some(&(page() + fragment)));
    }
}
