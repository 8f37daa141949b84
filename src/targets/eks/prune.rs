//! Tidies a document that was written with every key.

use serde_json::Value;

/// Removes the keys that hold nothing, and says whether anything is left.
pub fn prune(value: &mut Value) -> bool {
    match value {
        Value::Object(entries) => {
            entries.retain(|_, inner| prune(inner));
            !entries.is_empty()
        }
        Value::Array(items) => {
            items.retain_mut(prune);
            !items.is_empty()
        }
        _ => !value.is_null(),
    }
}
