//! What the nodes of both Yandex targets have in common.

use serde_json::json;

use crate::import::Sheet;
use crate::import::nodes::Node;

/// Only the managed service's nodes have it.
pub const GROUP_ID: &str = "yandex.cloud/node-group-id";

/// A node shows its cores, and its memory less what the kernel keeps, but neither their fraction nor the platform.
pub fn describe_pool(nodes: &[&Node], sheet: &mut Sheet) {
    let (node, from) = (nodes[0], &nodes[0].value);
    let cores = node.cores.unwrap_or(2).clamp(1, 1024);
    let per_core = node.memory_kib.map_or(2, |kib| (kib as f64 / (cores << 20) as f64).round().clamp(1.0, 64.0) as u64);
    let platform = node.machine().unwrap_or("standard-v3");
    let shape = json!({"platform": platform, "cores": cores, "memory_gb": cores * per_core, "core_fraction": 100});
    sheet.placeholder("machine", shape, from);
}
