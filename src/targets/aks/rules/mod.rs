//! What AKS takes and refuses.

mod cluster;
mod network;
mod pool;
mod system;

use super::export::pool::{FIXED, blocks};
use crate::check::kit::*;
use crate::check::spelling::{Pairs, Spelling};
use crate::cluster::Scope;
use crate::cluster::limits::{Limits, Quota, all_but_two};
use crate::targets::shared::takeover::record;

const SOURCE: &str = "The AKS documentation, and the source of the azurerm provider";

const ADOPTED: Rule = Rule::error(
    "adopted-pool-replaced",
    SOURCE,
    |cluster, report| record::check(cluster, report, FIXED, blocks),
    record::REPLACED_WHY,
);

pub static ALL: &[&Rule] = &[
    &ADOPTED,
    &system::DEFAULT_POOL,
    &system::SYSTEM_POOL,
    &pool::MACHINE,
    &pool::EPHEMERAL,
    &pool::PODS,
    &pool::UPGRADE,
    &pool::LABELS,
    &pool::NAMES,
    &pool::NO_ZONE,
    &cluster::TIER,
    &cluster::VERSION,
    &cluster::ACCESS,
    &cluster::CLASH,
    &network::RANGES,
    &network::ADDRESSES,
    &network::IDS,
    &network::NAT,
];

fn vcpus(cluster: &Cluster, group: &Group, nodes: u64) -> u64 {
    nodes * cluster.placement(group).hardware.map_or(0, |has| has.vcpu)
}

pub static LIMITS: Limits = Limits {
    unlisted_zone: Error,
    // The catalogue is one subscription's view.
    unsold_machine: Warning,
    is_custom_machine: |_| false,
    group_nodes: (1_000, Scope::Region),
    min_per_zone: false,
    start_below_min: Error,
    stalled_upgrade: Error,
    no_workers: Warning,
    node_skew: 3,
    max_pods: 250,
    block_pods: all_but_two,
    pods_in_network: |_| false,
    min_boot_gb: |_| 30,
    data_disks: 0,
    tags: Pairs {
        max: 50,
        key: Spelling {
            max: 512,
            fits: |key| !key.is_empty() && !key.contains(['<', '>', '%', '&', '\\', '?', '/']),
            takes: "any text without < > % & \\ ? /",
        },
        value: Spelling::any(256),
    },
    own_taint: |_, group| group.spot.then_some("AKS's own taint for spot nodes"),
    // Without NAT, AKS's balancer carries the traffic.
    has_public_address: |_| true,
    network_has_range: true,
    private_subnets: false,
    overlap: Error,
    // A /28 is the least that holds the tenth address, for DNS.
    service_prefixes: (13, 28),
    // Azure's defaults differ from subscription to subscription.
    quotas: &[
        Quota {
            name: "vcpus",
            label: "vCPUs",
            default: None,
            used: |cluster, group, nodes| if group.spot { 0 } else { vcpus(cluster, group, nodes) },
        },
        Quota {
            name: "spot_vcpus",
            label: "spot vCPUs",
            default: None,
            used: |cluster, group, nodes| if group.spot { vcpus(cluster, group, nodes) } else { 0 },
        },
    ],
};
