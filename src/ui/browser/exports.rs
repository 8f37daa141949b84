//! The design that was last exported under each name: a list in local storage, latest first.

use serde_json::Value;

use super::storage::storage;
use crate::design::Design;

const KEY: &str = "zonewright-exports";
const KEPT: usize = 10;

fn documents() -> Vec<Value> {
    let saved = || serde_json::from_str::<Value>(&storage()?.get_item(KEY).ok()??).ok()?.as_array().cloned();
    saved().unwrap_or_default()
}

pub fn last(name: &str) -> Option<Value> {
    documents().into_iter().find(|document| document["name"] == name)
}

pub fn remember(design: &Design) {
    let Some(storage) = storage() else { return };
    let others = documents().into_iter().filter(|document| document["name"] != design.name);
    let kept: Value = std::iter::once(design.document().clone()).chain(others).take(KEPT).collect();
    if storage.set_item(KEY, &kept.to_string()).is_err() {
        // An earlier export must not pass for the last one.
        _ = storage.remove_item(KEY);
    }
}
