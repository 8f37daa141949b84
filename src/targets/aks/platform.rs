//! The labels and taints that the platform puts on a node.

use itertools::Itertools;

use super::SPOT_KEY;
use super::options::{DEFAULT_POOL, MODE, OS_SKU};
use crate::design::Settings;
use crate::import::Sheet;
use crate::import::nodes::{Node, Platform};

pub const POOL: &str = "kubernetes.azure.com/agentpool";

pub static PLATFORM: Platform = Platform {
    pool_labels: &[POOL, "agentpool"],
    spot_labels: &[(SPOT_KEY, "spot"), ("kubernetes.azure.com/priority", "spot")],
    own_labels: "kubernetes.azure.com csi.azure.com agentpool storageprofile storagetier accelerator",
    is_own_taint: |_, taint| taint.key == SPOT_KEY,
    foreign: |node| node.name.starts_with("virtual-node-").then_some("of Container Instances, which is no pool"),
    describe_pool,
    describe_cluster: |draft, nowhere| {
        let system =
            draft.groups().find(|(_, sheet)| sheet.get("options.mode").is_some()).map(|(name, _)| name.to_owned());
        if let Some(name) = system {
            let keys = format!("options.{}", DEFAULT_POOL.key);
            draft.cluster.assume(
                &keys,
                name,
                nowhere,
                "it is the first system pool; nodes do not show which is the default",
            );
        }
    },
    ..Platform::new(|node| node.has_label_under("kubernetes.azure.com"))
};

fn describe_pool(nodes: &[&Node], sheet: &mut Sheet) {
    let (node, from) = (nodes[0], &nodes[0].value);
    // A zone's label reads like westeurope-1. A node in no zone has a bare number.
    let labels = sheet.get("zones").map(|zones| Settings(zones).strings()).unwrap_or_default();
    sheet.set("zones", labels.iter().filter_map(|label| Some(label.rsplit_once('-')?.1)).collect_vec(), from);
    for (field, key) in [(&MODE, "kubernetes.azure.com/mode"), (&OS_SKU, "kubernetes.azure.com/os-sku")] {
        node.label(key).into_iter().for_each(|value| sheet.option(field, &from.with_text(value)));
    }
    if node.label("kubernetes.azure.com/storageprofile") == Some("ephemeral") {
        sheet.set("boot_disk.type", "Ephemeral", from);
    }
    // A list of nodes leaves out a limit of 110, which is no default here.
    if let Ok(Some(pods)) = nodes.iter().map(|node| node.max_pods).all_equal_value() {
        sheet.set("max_pods", pods, from);
    }
}
