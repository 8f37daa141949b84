//! Autosave: `{"version": 1, "designs": [{"design": …}]}` in local storage. The first entry is the open design; the
//! others are those that opening another replaced.

use leptos::prelude::window;
use serde_json::{Value, json};
use web_sys::Storage;

use crate::design::Design;
use crate::targets;

pub const KEY: &str = "zonewright";
/// Where text that this release cannot read is moved, so that autosave does not overwrite it.
pub const UNREADABLE_KEY: &str = "zonewright-unreadable";
const VERSION: u64 = 1;
const KEPT: usize = 10;

pub(super) fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

fn stored() -> Option<String> {
    storage()?.get_item(KEY).ok()?
}

fn entries_in(text: &str) -> Option<Vec<Value>> {
    let saved: Value = serde_json::from_str(text).ok()?;
    saved["designs"].as_array().filter(|_| saved["version"] == VERSION).cloned()
}

fn entries() -> Vec<Value> {
    stored().and_then(|text| entries_in(&text)).unwrap_or_default()
}

fn write(entries: Vec<Value>) -> Option<()> {
    let mut saved = json!({ "version": VERSION });
    saved["designs"] = Value::Array(entries);
    storage()?.set_item(KEY, &saved.to_string()).ok()
}

fn design_in(entry: &Value) -> Result<Design, String> {
    targets::read(&(&entry["design"]).into()).map_err(|error| error.to_string())
}

/// Comes before [`restore`], which would take a design of a target that is not loaded for a damaged one.
pub async fn load_target() -> Result<(), String> {
    match entries().first() {
        Some(entry) => targets::load_for(&(&entry["design"]).into()).await,
        None => Ok(()),
    }
}

pub fn restore() -> Result<Option<Design>, String> {
    let Some(text) = stored() else { return Ok(None) };
    let entries = entries_in(&text).ok_or_else(|| "It is damaged, or from a newer release.".to_owned());
    entries.and_then(|entries| entries.first().map(design_in).transpose()).map_err(|cause| {
        _ = storage().map(|storage| storage.set_item(UNREADABLE_KEY, &text));
        format!("The saved design could not be read. {cause} It is kept in local storage as {UNREADABLE_KEY}.")
    })
}

pub fn save(design: &Design) -> Result<(), String> {
    let mut entry = Value::Null;
    entry["design"] = design.document().clone();
    let mut entries = entries();
    entries.splice(..entries.len().min(1), [entry]);
    write(entries).ok_or_else(|| "This browser's storage is full or blocked. Export the design to keep it.".into())
}

/// Keeps a copy of the saved design before another takes its place.
pub fn set_aside() {
    let mut entries = entries();
    if let Some(open) = entries.first().cloned() {
        entries.retain(|entry| *entry != open);
        entries.splice(..0, [open.clone(), open]);
        entries.truncate(KEPT + 1);
        write(entries);
    }
}

/// The designs that were set aside, latest first, of the targets that are loaded.
pub fn earlier() -> Vec<Design> {
    entries().iter().skip(1).filter_map(|entry| design_in(entry).ok()).collect()
}
