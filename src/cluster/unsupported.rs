//! Finds the settings of a design that a target or an export format cannot express.

use serde_json::Value;

use crate::design::format::DESIGN;
use crate::design::{Design, Path, Pattern};

#[derive(Debug)]
pub struct Unsupported {
    /// A [`Pattern`] from the top of the design.
    pub pattern: &'static str,
    pub reason: &'static str,
}

impl Unsupported {
    /// On every target whose masters are groups.
    pub const EXISTING_CLUSTER: Self = Self {
        pattern: "existing_cluster",
        reason: "Only a cluster whose control plane the cloud runs takes further pools.",
    };
    pub const KARPENTER: Self = Self { pattern: "groups.*.karpenter", reason: "This target has no Karpenter pools." };
    pub const CONTROL_PLANE: Self =
        Self { pattern: "control_plane", reason: "Here the master groups are the control plane." };
}

/// Each field that is set and matches one of the patterns, with the reason.
pub fn find(design: &Design, patterns: &'static [Unsupported]) -> Vec<(Path, &'static str)> {
    let mut found = Vec::new();
    for Unsupported { pattern, reason } in patterns {
        debug_assert!(Pattern(pattern).fits_fields(DESIGN, design.dialect), "{pattern} names no field");
        let asked = Pattern(pattern).find(design.document()).into_iter().filter(|(_, value)| asks_for_something(value));
        found.extend(asked.map(|(path, _)| (path, *reason)));
    }
    // Like `false`, a private API asks for nothing.
    found.retain(|(path, _)| design.access.public_api || *path != Path::of("access.api"));
    found
}

fn asks_for_something(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::Array(items) => !items.is_empty(),
        Value::Object(entries) => !entries.is_empty(),
        _ => true,
    }
}
