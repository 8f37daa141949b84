//! What the managed service takes and refuses.

mod cluster;
mod node_group;

use super::export::node_group::{FIXED, blocks};
use crate::check::kit::*;
use crate::check::spelling::Pairs;
use crate::cluster::Scope;
use crate::cluster::limits::Limits;
use crate::targets::shared::takeover::{is_adopted, record};
use crate::targets::shared::yandex::limits::{self as compute, quota};

const SOURCE: &str = "The documentation of Yandex Managed Service for Kubernetes, its API and its provider";

const ADOPTED: Rule = Rule::error(
    "adopted-pool-replaced",
    SOURCE,
    |cluster, report| record::check(cluster, report, FIXED, blocks),
    record::REPLACED_WHY,
);

pub static ALL: &[&Rule] = &[
    &ADOPTED,
    &cluster::MASTERS,
    &cluster::CHANNEL,
    &cluster::RANGES,
    &node_group::DISKS,
    &node_group::SETTINGS,
    &node_group::SUBNETS,
    &node_group::ALL_SPOT,
];

pub static LIMITS: Limits = Limits {
    // The real limits are quotas, which can be raised.
    group_nodes: (5_000, Scope::Zone),
    min_per_zone: false,
    node_skew: 2,
    max_pods: 110,
    min_boot_gb: |_| 17,
    data_disks: 0,
    tags: Pairs { max: 32, ..compute::LABELS },
    overlap: Error,
    service_prefixes: (12, 28),
    quotas: &[
        quota(
            "node_groups",
            "node groups",
            32,
            |_, group, _| if is_adopted(group) { 1 } else { group.zones.len() as u64 },
        ),
        quota("nodes", "Kubernetes nodes", 160, |_, _, nodes| nodes),
        compute::VMS,
        compute::VCPUS,
        compute::MEMORY,
        compute::GPUS,
        compute::HDD,
        compute::SSD,
        compute::PUBLIC_ADDRESSES,
    ],
    ..compute::LIMITS
};
