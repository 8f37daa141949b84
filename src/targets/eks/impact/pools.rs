//! What a change does to a Karpenter pool, which Terraform does not apply.

use super::super::karpenter::{OF_NODE_GROUPS, OF_THE_CLASS, is_installed};
use super::super::options::{NODE_CLASS, OF_POOLS};
use crate::cluster::Cluster;
use crate::design::field::Impact;
use crate::design::{Group, Step};
use crate::diff::effect::*;

pub const APPLIED: Effect = IN_PLACE.note("Apply karpenter_manifests again. No node is replaced for it.");
pub const DRIFT: Effect = ROLLING
    .rebuilding()
    .note("Apply karpenter_manifests again. Karpenter then replaces the nodes, at its budget's pace.");
pub const NARROWED: Effect = ROLLING
    .rebuilding()
    .note("Apply karpenter_manifests again. Karpenter then replaces the nodes that no longer match.");
const RENAMED: Effect = REPLACE_GROUP
    .note("Apply karpenter_manifests again, then delete the old NodePool and EC2NodeClass, which drains their nodes.");
const BECOMES_POOL: Effect = REPLACE_GROUP.note(
    "The apply deletes the node groups before the pool exists. To keep the pods running, add the pool as a new group first.",
);
const BECOMES_GROUP: Effect = REPLACE_GROUP
    .note("Delete the NodePool and wait for its nodes to go before you apply, while Karpenter has its role.");

const LEAVES_PLACEMENT: Effect = Effect::manual(&[
    "Apply. Deleting the old placement group fails while machines are in it.",
    "Apply karpenter_manifests again, and wait until Karpenter has replaced the nodes.",
    "Apply again.",
])
.rebuilding();

pub const UPGRADE: &str =
    "One apply upgrades the control plane, then the add-ons and the groups. Karpenter then replaces its pools' nodes.";
pub const NEW_KEYS: &str =
    "EKS replaces the node groups' nodes. The pools keep the old keys until you apply karpenter_manifests again.";

/// `None` where neither side is a pool and the setting is not one's; `Some(None)` where the export stays the same.
pub fn judge(case: &Case, effect: Effect) -> Option<Option<Effect>> {
    let (old, new) = case.groups?;
    let is_of_pools = matches!(case.path.local_steps(), [_, Step::Key(key), ..]
        if case.is("options") && OF_POOLS.iter().any(|field| field.key == key));
    let has_other_class = [old, new].iter().all(|group| group.options().changes(&NODE_CLASS));
    Some(match (old.pool(), new.pool()) {
        (None, _) | (_, None) if is_of_pools => None,
        (None, None) => return None,
        (None, Some(_)) if case.is("karpenter") => Some(BECOMES_POOL),
        (Some(_), None) if case.is("karpenter") => Some(BECOMES_GROUP),
        (None, Some(_)) | (Some(_), None) => Some(IN_PLACE.note("The group's new nodes have it.")),
        _ if case.is(OF_NODE_GROUPS) || case.is(OF_THE_CLASS) && has_other_class => None,
        _ if case.is("options.on_demand_fallback") && !new.spot => None,
        _ if case.is("zones") && old.zones.len() == new.zones.len() && !case.drops_a_zone() => None,
        _ if case.is("options.placement") && !case.from.is_null() => Some(LEAVES_PLACEMENT),
        _ if case.is("id") => Some(RENAMED),
        _ if case.is("zones") && !case.drops_a_zone() => Some(APPLIED),
        _ if case.is("zones spot") => Some(NARROWED),
        _ if case.is("name role schedulable data_disks.*.name karpenter") || is_of_pools => Some(effect),
        _ => Some(DRIFT),
    })
}

pub fn membership(old: &Cluster, group: &Group, effect: Effect) -> Effect {
    match effect.impact {
        _ if group.pool().is_none() => effect,
        Impact::Remove => effect.note(
            "Terraform does not remove it. Delete its NodePool and EC2NodeClass, and wait for the nodes to go before \
             you apply.",
        ),
        _ if is_installed(&old.design) || old.design.existing_cluster.is_some() => {
            effect.note("Apply karpenter_manifests again.")
        }
        _ => effect.note("After the apply, run karpenter_command and apply karpenter_manifests."),
    }
}
