//! Settings that only the managed service has.

use crate::design::field::Impact::ReplaceCluster;
use crate::design::field::{Field, Reach, Section};
use crate::targets::shared::takeover::ADOPTION;
pub use crate::targets::shared::yandex::options::{NETWORK_TYPE, PUBLIC_IP, SECURITY_GROUPS};

pub const CLUSTER: &[Section] = &[
    Section { title: "Masters", fields: &[CHANNEL, MASTER_UPGRADES, MASTER_SIZE, SECRETS_KEY] },
    Section { title: "Pod network", fields: &[POD_NETWORK, NODE_MASK] },
];

pub const CHANNEL: Field = Field::choice("release_channel", "Release channel", &["REGULAR", "STABLE", "RAPID"])
    .or_text("REGULAR")
    .impact(ReplaceCluster)
    .help("Which versions are offered, and how early.");
pub const MASTER_UPGRADES: Field =
    Field::flag("auto_upgrade", "Auto-upgrade", true).help("Lets the service update the masters within their minor.");
pub const MASTER_SIZE: Field = Field::text("master_size", "Smallest master")
    .or_text("s-c2-m8")
    .help("A resource preset, here 2 vCPU and 8 GB. The service may grow the masters beyond it.");
pub const SECRETS_KEY: Field = Field::text("kms_key_id", "Secrets key")
    .id(Reach::Region)
    .impact(ReplaceCluster)
    .help("The id of a KMS key in the cluster's folder, which encrypts its secrets.");
pub const POD_NETWORK: Field = Field::choice("pod_network", "Network plug-in", &["routes", "calico", "cilium"])
    .or_text("routes")
    .impact(ReplaceCluster)
    .help("Plain routes enforce no network policies. Cilium uses tunnels.");
pub const NODE_MASK: Field = Field::ranged("node_mask", "Pod block of a node", 24, 28)
    .or_count(24)
    .impact(ReplaceCluster)
    .help("The prefix length that each node takes of the pod range. It sets the pods on every node.");

pub const GROUP: &[Section] = &[
    Section { title: "Maintenance", fields: &[AUTO_REPAIR, NODE_UPGRADES] },
    Section { title: "Network", fields: &[PUBLIC_IP, NETWORK_TYPE, SECURITY_GROUPS] },
    Section { title: "Running pool", fields: ADOPTION },
];

pub const AUTO_REPAIR: Field =
    Field::flag("auto_repair", "Auto-repair", true).help("Lets the service mend a failed node.");
pub const NODE_UPGRADES: Field = Field::flag("auto_upgrade", "Auto-upgrade", true)
    .help("Lets the service roll the nodes to new revisions of their minor.");
