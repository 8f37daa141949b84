//! The design that was last exported under each name: a list in local storage, latest first.

use serde_json::Value;

use super::storage;
use crate::design::Design;

const KEY: &str = "zonewright-exports";
const KEPT: usize = 10;

fn documents() -> Vec<Value> {
    let saved = || serde_json::from_str::<Value>(&storage::get(KEY)?).ok()?.as_array().cloned();
    saved().unwrap_or_default()
}

pub fn last(name: &str) -> Option<Value> {
    documents().into_iter().find(|document| document["name"] == name)
}

pub fn remember(design: &Design) {
    let others = documents().into_iter().filter(|document| document["name"] != design.name);
    let kept: Value = std::iter::once(design.document().clone()).chain(others).take(KEPT).collect();
    if storage::set(KEY, &kept.to_string()).is_none() {
        // An earlier export must not pass for the last one.
        storage::remove(KEY);
    }
}
