//! What CCE takes and refuses.

mod adopted;
mod cluster;
pub mod idle;
mod labels;
mod network;
mod node;
mod size;

use super::cloud::Cloud;
use super::{adoption, flavor, nodes};
use crate::check::Severity;
use crate::check::kit::*;
use crate::check::spelling::{Pairs, Spelling};
use crate::cluster::Scope;
use crate::cluster::limits::{Limits, Quota};

const SOURCE: &str = "Open Telekom Cloud's CCE documentation and API reference, and the three Terraform providers";

pub static ALL: &[&Rule] = &[
    &adopted::REPLACED,
    &adopted::RESIZED,
    &cluster::CLOUD,
    &cluster::RETIRED,
    &cluster::NAME,
    &cluster::VERSION,
    &cluster::NOT_OFFERED,
    &size::MASTERS,
    &size::FLAVOR,
    &size::OUTGROWN,
    &size::EMPTY_ZONE,
    &network::VPC,
    &network::PODS,
    &network::OPTIONS,
    &network::DNS,
    &network::OPEN_API,
    &node::SIZE,
    &node::DISKS,
    &node::OS,
    &labels::RULE,
    &node::SCRIPT,
    &node::GPU,
    &idle::RULE,
];

/// For a limit that only Open Telekom Cloud's documentation gives.
fn proven(design: &Design) -> Severity {
    if Cloud::of(design) == Cloud::Telekom { Error } else { Warning }
}

/// Those that the export makes. What CCE refuses of a new group or cluster says nothing of one that runs.
fn new_groups(design: &Design) -> impl Iterator<Item = &Group> {
    design.groups.iter().filter(|group| !adoption::is_adopted(group))
}

fn is_tag(text: &str) -> bool {
    text.chars().all(|letter| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_' | '@' | '一'..='龥'))
}

const TAG_LETTERS: &str = "letters, digits, Chinese characters, -, _ and @";

pub static LIMITS: Limits = Limits {
    unlisted_zone: Error,
    unsold_machine: Warning,
    is_custom_machine: |_| false,
    group_nodes: (flavor::MOST_NODES, Scope::Region),
    min_per_zone: false,
    start_below_min: Warning,
    stalled_upgrade: Note,
    no_workers: Warning,
    node_skew: 3,
    max_pods: 256,
    block_pods: |cluster, _| nodes::routed_pods(&cluster.design),
    pods_in_network: |cluster| nodes::is_turbo(&cluster.design),
    min_boot_gb: |_| 40,
    data_disks: usize::MAX,
    tags: Pairs {
        max: 20,
        key: Spelling { max: 36, fits: |key| !key.is_empty() && is_tag(key), takes: TAG_LETTERS },
        value: Spelling { max: 43, fits: is_tag, takes: TAG_LETTERS },
    },
    own_taint: |_, _| None,
    has_public_address: |_| false,
    network_has_range: true,
    private_subnets: true,
    overlap: Error,
    // CCE's own limits are not published; these are the API server's.
    service_prefixes: (0, 29),
    // The defaults are Open Telekom Cloud's.
    quotas: &[
        Quota {
            name: "vcpus",
            label: "vCPUs",
            default: Some(8_000),
            used: |cluster, group, count| count * nodes::size(&cluster.catalog, group).map_or(0, |(vcpu, _)| vcpu),
        },
        Quota {
            name: "memory_gb",
            label: "GB of memory",
            default: Some(16_000),
            used: |cluster, group, count| count * nodes::size(&cluster.catalog, group).map_or(0, |(_, gib)| gib),
        },
        Quota {
            name: "routes",
            label: "VPC routes",
            default: Some(100),
            used: |cluster, _, count| if nodes::is_routed(&cluster.design) { count } else { 0 },
        },
        Quota {
            name: "pods",
            label: "pods",
            default: Some(100_000),
            used: |cluster, group, count| count * cluster.placement(group).max_pods,
        },
    ],
};
