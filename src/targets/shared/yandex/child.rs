//! The folder of a child module, whose provider block is the caller's. Zones settle the region.

use crate::cluster::Cluster;
use crate::export::Module;
use crate::terraform::{Block, input};

/// Every resource but a grant of a role and a node group has a `folder_id`, and `labels` too.
pub fn is_in_folder(resource: &Block) -> bool {
    let kind = resource.resource_type();
    kind.starts_with("yandex_") && !kind.ends_with("_iam_member") && !kind.ends_with("_node_group")
}

pub fn adapt(_: &Cluster, module: &mut Module) {
    for block in module.resources_mut().filter(|block| is_in_folder(block)) {
        block.supply("folder_id", input("folder_id", "").1);
    }
}
