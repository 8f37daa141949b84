//! What EKS takes and refuses.

mod addons;
mod adoption;
mod cluster;
mod controller;
mod host;
mod machines;
mod network;
mod node_group;
mod pools;

use super::adopted::is_adopted;
use crate::check::kit::*;
use crate::check::spelling::Pairs;
use crate::cluster::Scope;
use crate::cluster::limits::{Limits, Quota};
use crate::targets::shared::amazon::rules as amazon;

const SOURCE: &str = "The EKS user guide and API model";
const KARPENTER: &str = "Karpenter's definitions, source and documentation";

pub static ALL: &[&Rule] = &[
    &amazon::VOLUME,
    &amazon::OFFERING,
    &amazon::VPC,
    &amazon::SINGLE_NAT,
    &amazon::IDS,
    &adoption::REPLACED,
    &adoption::SETTINGS,
    &network::EXISTING_SUBNETS,
    &cluster::ZONES,
    &cluster::VERSION,
    &cluster::OPTIONS,
    &cluster::NO_ADMIN,
    &addons::ADDONS,
    &network::SERVICES,
    &network::POD_ADDRESSES,
    &machines::IMAGE,
    &machines::ALTERNATIVE,
    &machines::PODS,
    &node_group::LABELS,
    &node_group::UPGRADE,
    &node_group::USER_DATA,
    &node_group::ZONE_SHARE,
    &host::BOTTLEROCKET,
    &host::PLACEMENT_GROUP,
    &pools::REQUIREMENTS,
    &pools::LIMITS,
    &pools::SETTINGS,
    &controller::CONTROLLER,
];

pub static LIMITS: Limits = Limits {
    // The largest cluster that AWS offers. A group's own limit is a quota.
    group_nodes: (100_000, Scope::Region),
    // The size of the EKS images. An adopted group may run a smaller one, such as Bottlerocket.
    min_boot_gb: |cluster| {
        let adopted = cluster.design.groups.iter().filter(|group| is_adopted(group));
        adopted.map(|group| group.boot_disk.size_gb).fold(20, u64::min)
    },
    // A node takes 50, of which five are EKS's own and one is its name.
    tags: Pairs { max: 44, ..amazon::LIMITS.tags },
    overlap: Error,
    service_prefixes: (12, 24),
    quotas: &[
        amazon::VCPUS,
        amazon::SPOT_VCPUS,
        Quota {
            name: "node_groups",
            label: "node groups",
            default: Some(30),
            used: |_, group, _| match group.pool() {
                Some(_) => 0,
                None if is_adopted(group) => 1,
                None => group.zones.len() as u64,
            },
        },
    ],
    ..amazon::LIMITS
};
