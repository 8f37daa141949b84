//! Settings that only AKS has.

use crate::design::field::Impact::{ReplaceCluster, ReplaceGroup};
use crate::design::field::{Field, Kind, Reach, Section};
use crate::targets::shared::takeover::ADOPTION;

pub const CLUSTER: &[Section] = &[
    Section { title: "Cluster", fields: &[DEFAULT_POOL, TIER, LTS, NODE_IMAGES, RESOURCE_GROUP, CLUSTER_TAGS] },
    Section { title: "Pod network", fields: &[POD_NETWORK, NETWORK_POLICY] },
    Section { title: "Identity", fields: &[ADMIN_GROUPS, WORKLOAD_IDENTITY] },
];

pub const DEFAULT_POOL: Field = Field::text("default_pool", "Default pool")
    .or_text("system")
    .impact(ReplaceCluster)
    .help("The id of the system group that is made with the cluster, and is a part of its resource.");
pub const TIER: Field = Field::choice("tier", "Tier", &["free", "standard", "premium"])
    .or_text("standard")
    .help("The free tier has no SLA. Long-term support needs premium.");
pub const LTS: Field = Field::flag("lts", "Long-term support", false).help("A second year for each Kubernetes minor.");
pub const NODE_IMAGES: Field =
    Field::choice("node_os_upgrades", "Node OS upgrades", &["NodeImage", "SecurityPatch", "Unmanaged", "None"])
        .or_text("NodeImage")
        .help("How AKS keeps the nodes' system up to date. A new image rolls the nodes.");
pub const RESOURCE_GROUP: Field = Field::text("resource_group", "Existing resource group")
    .id(Reach::Account)
    .impact(ReplaceCluster)
    .help("The name of a group to put everything in, or of the one that holds existing_cluster.");
pub const CLUSTER_TAGS: Field = Field::pairs("tags", "Cluster tags").help("Azure tags on the cluster.");
pub const POD_NETWORK: Field = Field::choice("pod_network", "Pod addresses", &["overlay", "node-subnet"])
    .or_text("overlay")
    .help("From the pod range, a /24 for each node; or from the nodes' subnet, one for each pod slot.");
pub const NETWORK_POLICY: Field =
    Field::choice("network_policy", "Network policies", &["cilium", "calico", "azure", "none"])
        .or_text("cilium")
        .help("What enforces them. Cilium also takes the place of kube-proxy.");
pub const ADMIN_GROUPS: Field = Field::texts("admin_group_ids", "Administrators")
    .id(Reach::Account)
    .help("Object ids of Entra groups. With any, people sign in through Entra and the shared admin account is off.");
pub const WORKLOAD_IDENTITY: Field =
    Field::flag("workload_identity", "Workload identity", true).help("Lets pods act as managed identities.");

pub const GROUP: &[Section] = &[
    Section { title: "Node pool", fields: &[MODE, OS_SKU, SPOT_MAX_PRICE] },
    Section { title: "Security", fields: &[HOST_ENCRYPTION, FIPS] },
    Section { title: "Running pool", fields: ADOPTION },
];

pub const MODE: Field = Field::choice("mode", "Mode", &["user", "system"])
    .or_text("user")
    .help("AKS's own pods prefer system pools, which cannot be spot or empty.");
pub const OS_SKU: Field =
    Field::choice("os_sku", "Image", &["Ubuntu", "AzureLinux", "Ubuntu2204", "Ubuntu2404", "AzureLinux3"])
        .or_text("Ubuntu")
        .help("Without a number, the release follows the Kubernetes version.");
pub const SPOT_MAX_PRICE: Field = Field::new("spot_max_price", "Highest spot price", Kind::Number)
    .unit("USD/h")
    .impact(ReplaceGroup)
    .help("Above it, nodes are evicted. Without it, you pay up to the on-demand price.");
pub const HOST_ENCRYPTION: Field = Field::flag("host_encryption", "Encryption at host", false)
    .help("Also encrypts temporary disks and caches. The subscription must have the feature registered.");
pub const FIPS: Field = Field::flag("fips", "FIPS image", false).help("An image with FIPS 140 validated cryptography.");
