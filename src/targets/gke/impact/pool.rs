//! Changes to a pool that the table does not settle.
//!
//! The provider keeps an optional and computed setting that the export leaves out. Where writing its off value would
//! roll or replace pools that never had it on, the export leaves it out all the same, and the change is manual.

use super::super::export::pool::{accelerator, reservation_key, scopes, tunes_kubelet};
use super::super::{is_windows, machine, options as o};
use super::removes;
use crate::cluster::Cluster;
use crate::design::Group;
use crate::diff::effect::*;

const KUBELET: &str = "options.cpu_manager_policy options.cpu_cfs_quota options.cpu_cfs_quota_period";
const GPUS: &str = "machine gpu options.gpu_partition_size";

const NEW_POOL: Effect = Effect::manual(&[
    "Apply with -replace=google_container_node_pool.ID, where ID is the group's id. All its nodes go at once.",
    "Or, to keep pods running, add the changed group under a new id and apply, then remove the old one.",
])
.rebuilding();
const KEPT: Effect = NEW_POOL.note("An apply alone leaves the pool as it is: the provider keeps a removed value.");
const OTHER_HARDWARE: Effect =
    NEW_POOL.note("The provider would update the pool, but its GPUs, local SSDs, architecture or OS need a new one.");
const QUOTA_NOT_SENT: Effect =
    NEW_POOL.note("The provider sends cpu_cfs_quota: false only for a new pool. After an update, limits are enforced.");

const LAST_LABEL: Effect =
    Effect::manual(&["Run gcloud container node-pools update ID --cluster CLUSTER --node-labels=\"\"."])
        .note("The provider cannot remove a pool's last label.");
const LAST_TAG: Effect = Effect::manual(&[
    "Before the apply, run gcloud container node-pools update ID --cluster CLUSTER --labels=\"\". GKE makes the nodes \
     again.",
])
.note("The provider cannot remove a pool's last tag.")
.rebuilding();
const STREAMING_OFF: Effect = Effect::manual(&[
    "Run gcloud container node-pools update ID --cluster CLUSTER --no-enable-image-streaming. GKE makes the nodes \
     again.",
])
.note("An apply alone leaves image streaming on.")
.rebuilding();
const KUBELET_KEPT: Effect = Effect::manual(&[
    "Set the option cpu_manager_policy to none, and apply. That sends the defaults, and rolls the nodes.",
])
.note("An apply alone leaves the kubelet's settings as they are.")
.rebuilding();
const SPEED_KEPT: Effect = Effect::manual(&["Write the speed that you want in place of removing it, and apply."])
    .note("An apply alone leaves the disks at their speed, and at its price.");
const POLICY_KEPT: Effect =
    Effect::manual(&["Write the policy that you want: GKE's default is BALANCED, or ANY for spot."])
        .note("An apply alone leaves the policy as it is.");
const VERSION_KEPT: Effect = Effect::manual(&[
    "Run gcloud container clusters upgrade CLUSTER --node-pool ID, or wait for auto-upgrade if it is on.",
])
.note("An apply alone leaves the pool at its version.")
.rebuilding();

pub fn judge(case: &Case, old: &Group, new: &Group, effect: Effect) -> Option<Effect> {
    let is_idle = case.group_keeps("max_pods", |cluster, group| cluster.placement(group).max_pods)
        || case.group_keeps("options.oauth_scopes", |_, group| scopes(group))
        || case.group_keeps("options.reservation_key", |_, group| reservation_key(group).map(str::to_owned))
        || case.is("options.blue_green_batch options.blue_green_soak") && !new.upgrades_whole
        || case.is("upgrade") && new.upgrades_whole
        || case.is("options.location_policy") && new.autoscaling.is_none();
    (!is_idle).then(|| hardware(case, old, new).or_else(|| switched_off(case, new)).unwrap_or(effect))
}

fn hardware(case: &Case, old: &Group, new: &Group) -> Option<Effect> {
    let gpus = |cluster: &Cluster, group: &Group| {
        let partition = group.options().owned(&o::GPU_PARTITION);
        machine::gpus(cluster, group).map(|(kind, count)| (kind.cloned(), count, partition))
    };
    let build =
        |cluster: &Cluster, group: &Group| (machine::is_arm(cluster, group), machine::built_in_ssd_gb(cluster, group));
    let (ssds_before, ssds) = (machine::built_in_ssd_gb(case.old, old), machine::built_in_ssd_gb(case.new, new));
    Some(if case.is(GPUS) && gpus(case.old, old) != gpus(case.new, new) {
        if accelerator(case.new, new).is_some() { REPLACE_GROUP } else { OTHER_HARDWARE }
    } else if removes(case, "gpu options.gpu_partition_size") {
        IN_PLACE.note("The nodes keep the GPUs that they have, so an apply changes nothing.")
    } else if case.is("machine") && build(case.old, old) != build(case.new, new)
        || case.is("options.image_type") && is_windows(old) != is_windows(new)
    {
        OTHER_HARDWARE
    } else if case.is("options.ephemeral_ssd_count") && ssds.is_some() {
        match ssds_before == ssds {
            true => IN_PLACE.note("The machine's type fixes its local SSDs, so an apply changes nothing."),
            false => OTHER_HARDWARE,
        }
    } else {
        return None;
    })
}

fn switched_off(case: &Case, new: &Group) -> Option<Effect> {
    let options = new.options();
    Some(if case.is("labels") && new.labels.is_empty() {
        LAST_LABEL
    } else if case.is("tags") && new.tags.is_empty() {
        LAST_TAG
    } else if case.is("kubernetes") && new.kubernetes.is_none() {
        VERSION_KEPT
    } else if case.is("options.image_streaming") && !options.flag(&o::IMAGE_STREAMING) {
        STREAMING_OFF
    } else if case.is(KUBELET) && !options.flag(&o::CPU_CFS_QUOTA) {
        QUOTA_NOT_SENT
    } else if case.is(KUBELET) && !tunes_kubelet(new) {
        if *case.from == "none" {
            IN_PLACE.note("That is the default, so an apply changes nothing.")
        } else {
            KUBELET_KEPT
        }
    } else if removes(case, "boot_disk.iops boot_disk.throughput_mibps") {
        SPEED_KEPT
    } else if removes(case, "options.location_policy") {
        POLICY_KEPT
    } else if removes(case, "options.pod_range_cidr") && options.changes(&o::POD_RANGE_NAME) {
        REPLACE_GROUP
            .note("GKE deletes a range that it made along with its pool. The named range must exist afterwards.")
    } else if removes(case, "options.min_cpu_platform options.pod_range_name options.pod_range_cidr")
        || case.is("options.sysctls") && !options.changes(&o::SYSCTLS)
    {
        KEPT
    } else {
        return None;
    })
}
