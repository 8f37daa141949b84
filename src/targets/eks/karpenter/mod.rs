//! Karpenter pools: groups that have requirements and limits in place of a machine and counts.

mod estimate;
pub mod manifests;
mod packing;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
pub mod types;

use crate::cluster::launch::Launcher;
use crate::design::{Design, Group, Path};

pub const LAUNCHER: Launcher = Launcher { estimate: estimate::launches, allowed: types::launches, decided_elsewhere };

pub const VERSION: &str = "1.14.1";
/// The newest Kubernetes minor that this version's compatibility table lists.
pub const NEWEST_MINOR: u64 = 36;

pub const POOL_LABEL: &str = "karpenter.sh/nodepool";
pub const CAPACITY_LABEL: &str = "karpenter.sh/capacity-type";
pub const DISCOVERY_TAG: &str = "karpenter.sh/discovery";

/// Settings of a managed node group, for which a pool has nothing.
pub const OF_NODE_GROUPS: &str = "kubernetes upgrade options.ami_type options.alternative_machines options.auto_repair";
/// Settings that reach a pool through its `EC2NodeClass`.
pub const OF_THE_CLASS: &str = "boot_disk data_disks max_pods tags options.os options.image_version options.placement \
                                options.security_group_ids options.kms_key_id";

/// In the order of their ids, so that reordering groups changes no file.
pub fn pools(design: &Design) -> Vec<&Group> {
    design.groups_in_start_order().into_iter().filter(|group| group.pool().is_some()).collect()
}

/// Whether the export sets Karpenter up. An existing cluster must run it already.
pub fn is_installed(design: &Design) -> bool {
    design.makes_cluster() && design.has_pools()
}

/// What the pools take from a class that the export does not hold.
fn decided_elsewhere(design: &Design) -> Vec<Path> {
    let with_other_class = pools(design).into_iter().filter(|pool| pool.options().changes(&super::options::NODE_CLASS));
    with_other_class.flat_map(|pool| OF_THE_CLASS.split_whitespace().map(|keys| pool.path(keys))).collect()
}
