//! The folder of a child module, whose provider block is the caller's. Zones settle the region.

use crate::cluster::Cluster;
use crate::export::Module;
use crate::terraform::{Block, input};

/// Every resource but a grant of a role has a `folder_id`, and `labels` too.
pub fn is_in_folder(resource: &Block) -> bool {
    resource.resource_type().starts_with("yandex_") && !resource.resource_type().ends_with("_iam_member")
}

pub fn adapt(_: &Cluster, module: &mut Module) {
    for block in module.resources_mut().filter(|block| is_in_folder(block)) {
        block.supply("folder_id", input("folder_id", "").1);
    }
}
