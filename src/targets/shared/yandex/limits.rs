//! What Compute takes and refuses, whoever makes the VMs.

use super::options::PUBLIC_IP;
use crate::check::kit::*;
use crate::check::spelling::{Pairs, Spelling};
use crate::cluster::Scope;
use crate::cluster::limits::{Limits, Quota};
use crate::text::{is_lower, starts_lower};

pub const LABELS: Pairs = Pairs {
    max: 64,
    key: Spelling {
        max: 63,
        fits: |key| starts_lower(key) && is_lower(key, "-_./\\@"),
        takes: "lower-case letters, digits and - _ . / \\ @, starting with a letter",
    },
    value: Spelling {
        max: 63,
        fits: |value| is_lower(value, "-_./\\@"),
        takes: "lower-case letters, digits and - _ . / \\ @",
    },
};

/// Of instance groups.
pub const LIMITS: Limits = Limits {
    unlisted_zone: Error,
    unsold_machine: Error,
    is_custom_machine: |_| false,
    group_nodes: (100, Scope::Region),
    min_per_zone: true,
    start_below_min: Error,
    stalled_upgrade: Error,
    no_workers: Warning,
    node_skew: 3,
    max_pods: u64::MAX,
    block_pods: crate::cluster::limits::all_but_two,
    pods_in_network: |_| false,
    // An image's own minimum is not published, so a rule of this target warns instead.
    min_boot_gb: |_| 1,
    data_disks: 3,
    tags: LABELS,
    own_taint: |_, _| None,
    has_public_address: |group| group.options().flag(&PUBLIC_IP),
    network_has_range: false,
    private_subnets: true,
    overlap: Warning,
    // A /28 is the least that holds the tenth address, for DNS.
    service_prefixes: (0, 28),
    quotas: &[
        VMS,
        quota("instance_groups", "instance groups", 10, |_, _, _| 1),
        VCPUS,
        MEMORY,
        GPUS,
        quota("disks", "disks", 32, |_, group, nodes| nodes * (1 + group.data_disks.len() as u64)),
        HDD,
        SSD,
        quota("nonreplicated_ssd_gb", "GB of non-replicated SSD", 558, |_, group, nodes| {
            nodes * disk_gb(group, "network-ssd-nonreplicated")
        }),
        quota("io_m3_ssd_gb", "GB of io-m3 SSD", 186, |_, group, nodes| nodes * disk_gb(group, "network-ssd-io-m3")),
        PUBLIC_ADDRESSES,
    ],
};

pub const VMS: Quota = quota("vms", "VMs", 12, |_, _, nodes| nodes);
pub const VCPUS: Quota = quota("vcpus", "vCPUs", 32, |cluster, group, nodes| {
    nodes * cluster.placement(group).hardware.map_or(0, |has| has.vcpu)
});
pub const MEMORY: Quota = quota("memory_gb", "GB of memory", 128, |cluster, group, nodes| {
    (nodes * cluster.placement(group).hardware.map_or(0, |has| has.memory_mib)).div_ceil(1024)
});
pub const GPUS: Quota = quota("gpus", "GPUs", 0, |_, group, nodes| nodes * group.gpu_count());
pub const HDD: Quota = quota("hdd_gb", "GB of HDD", 500, |_, group, nodes| nodes * disk_gb(group, "network-hdd"));
pub const SSD: Quota = quota("ssd_gb", "GB of SSD", 200, |_, group, nodes| nodes * disk_gb(group, "network-ssd"));
pub const PUBLIC_ADDRESSES: Quota = quota("public_addresses", "public addresses", 8, |_, group, nodes| {
    nodes * u64::from(group.options().flag(&PUBLIC_IP))
});

pub const fn quota(
    name: &'static str,
    label: &'static str,
    default: u64,
    used: fn(&Cluster, &Group, u64) -> u64,
) -> Quota {
    Quota { name, label, default: Some(default), used }
}

fn disk_gb(group: &Group, kind: &str) -> u64 {
    group.data_disks.iter().chain([&group.boot_disk]).filter(|disk| disk.kind == kind).map(|disk| disk.size_gb).sum()
}
