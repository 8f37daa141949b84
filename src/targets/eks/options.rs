//! Settings that only EKS has.

use super::image;
use crate::design::field::Impact::{ReplaceCluster, ReplaceGroup, Rolling};
use crate::design::field::{Field, Reach, Section};
use crate::targets::shared::amazon::options::{ACCOUNT_ID, DISK_KEY, INTERNET_GATEWAY, SECURITY_GROUPS};

pub const CLUSTER: &[Section] = &[
    Section { title: "Cluster", fields: &[LOG_TYPES, CLUSTER_TAGS, SECRETS_KEY] },
    Section { title: "Identity", fields: &[CREATOR_ADMIN, ADMINS, NODE_POLICIES] },
    Section {
        title: "Add-ons",
        fields: &[EBS_CSI, STORAGE_CLASS, PREFIX_DELEGATION, NETWORK_POLICY, HOLD_ADDONS, ADDON_VERSIONS],
    },
    Section { title: "Account", fields: &[ACCOUNT_ID, INTERNET_GATEWAY] },
];

pub const ALL_LOG_TYPES: [&str; 5] = ["api", "audit", "authenticator", "controllerManager", "scheduler"];
pub const LOG_TYPES: Field = Field::texts("log_types", "Control plane logs")
    .help("Sent to CloudWatch, at its prices: api, audit, authenticator, controllerManager, scheduler.");
pub const CLUSTER_TAGS: Field = Field::pairs("tags", "Cluster tags").help("AWS tags on the cluster.");
pub const SECRETS_KEY: Field = Field::text("secrets_kms_key", "Secrets key")
    .id(Reach::Region)
    .impact(ReplaceCluster)
    .help("The ARN of a KMS key for the cluster's secrets. It can be added later, but not changed or removed.");

pub const CREATOR_ADMIN: Field = Field::flag("creator_admin", "Creator is an administrator", true)
    .impact(ReplaceCluster)
    .help("Gives whoever first applies the module full access to the cluster.");
pub const ADMINS: Field = Field::texts("admin_arns", "Administrators")
    .id(Reach::Account)
    .help("ARNs of IAM roles or users with full access. Leave out the creator, who already has an entry.");
pub const NODE_POLICIES: Field = Field::texts("node_policy_arns", "Further node policies")
    .id(Reach::Account)
    .help("ARNs of IAM policies for the nodes' role, such as the one for Session Manager.");

pub const EBS_CSI: Field = Field::flag("ebs_csi", "EBS volumes", false)
    .help("Installs the EBS CSI driver with a role of its own, for persistent volumes.");
pub const STORAGE_CLASS: Field = Field::flag("default_storage_class", "Default storage class", false)
    .help("Has the EBS driver serve claims that name no class, with gp3 volumes. EKS itself has no default class.");
pub const PREFIX_DELEGATION: Field = Field::flag("prefix_delegation", "Prefix delegation", false)
    .help("Gives nodes addresses 16 at a time, so that small ones run more pods. Older groups have to be replaced.");
pub const NETWORK_POLICY: Field =
    Field::flag("network_policy", "Network policies", false).help("Makes the VPC CNI enforce them.");
pub const HOLD_ADDONS: Field = Field::flag("hold_addons", "Hold add-on versions", false)
    .help("Keeps each add-on at its version until Kubernetes is upgraded. Otherwise it follows EKS's default.");
pub const ADDON_VERSIONS: Field = Field::pairs("addon_versions", "Add-on versions")
    .help("Exact versions by add-on, such as coredns. They stay when Kubernetes is upgraded.");

pub const GROUP: &[Section] = &[
    Section { title: "Node group", fields: &[AMI_TYPE, ALTERNATIVES, AUTO_REPAIR] },
    Section { title: "System and placement", fields: &[OS, PLACEMENT] },
    Section { title: "Karpenter", fields: OF_POOLS },
    Section { title: "Security", fields: &[SECURITY_GROUPS, DISK_KEY] },
    Section { title: "Adoption", fields: ADOPTION },
];

pub const AMI_TYPE: Field = Field::choice("ami_type", "Image", image::TYPES)
    .help("By default the one for the machine's architecture and accelerators.");
pub const ALTERNATIVES: Field = Field::texts("alternative_machines", "Alternative machines")
    .ordered()
    .follows_machine()
    .help("Further types of the same size, so that a spot group finds capacity when one type runs out.");
pub const AUTO_REPAIR: Field =
    Field::flag("auto_repair", "Auto-repair", false).help("Replaces nodes that stay not ready.");

pub const OS: Field = Field::choice("os", "Operating system", &["al2023", image::BOTTLEROCKET])
    .or_text("al2023")
    .help("On Bottlerocket the boot disk is the volume for containers, beside one of 4 GB for the system.");
pub const PLACEMENT: Field = Field::choice("placement", "Placement group", &["cluster", "partition", "spread"])
    .help("cluster puts the machines close together, in one zone. The others keep them on different racks.");

/// What only a Karpenter pool has.
pub const OF_POOLS: &[Field] = &[
    WEIGHT,
    ON_DEMAND_FALLBACK,
    IMAGE_VERSION,
    CONSOLIDATION,
    CONSOLIDATE_AFTER,
    DISRUPTION_BUDGET,
    EXPIRE_AFTER,
    TERMINATION_GRACE,
    NODE_CLASS,
];
pub const WEIGHT: Field =
    Field::ranged("weight", "Weight", 1, 100).help("Of the pools that suit a pod, the heaviest is tried first.");
pub const ON_DEMAND_FALLBACK: Field = Field::flag("on_demand_fallback", "Fall back to on-demand", false)
    .help("Lets a spot pool launch on-demand machines when spot ones run out.");
pub const IMAGE_VERSION: Field = Field::text("image_version", "Image release")
    .or_text("latest")
    .help("Such as v20240807. With latest, each new release replaces the pool's nodes.");
pub const CONSOLIDATION: Field =
    Field::choice("consolidation", "Consolidation", &["WhenEmptyOrUnderutilized", "WhenEmpty", "Balanced"])
        .or_text("WhenEmptyOrUnderutilized")
        .help("Which nodes Karpenter removes or swaps to save money.");
pub const CONSOLIDATE_AFTER: Field = Field::text("consolidate_after", "Consolidate after")
    .or_text("0s")
    .help("How long a node's pods must have stayed the same, or Never.");
pub const DISRUPTION_BUDGET: Field = Field::text("disruption_budget", "Disruption budget")
    .or_text("10%")
    .help("The number or share of nodes that Karpenter may replace at once. It does not hold back expiry.");
pub const EXPIRE_AFTER: Field =
    Field::text("expire_after", "Expire after").or_text("720h").help("The age at which a node is drained, or Never.");
pub const TERMINATION_GRACE: Field = Field::text("termination_grace", "Longest drain")
    .help("Such as 1h. A node then goes whatever its pods' budgets say.");
pub const NODE_CLASS: Field = Field::text("node_class", "Existing node class")
    .help("An EC2NodeClass of your own, in place of the export's. It then decides image, disks and tags.");

/// What `import --adopt` records. All count as ids, so that none follows a design to another region.
pub const ADOPTION: &[Field] = &[
    ADOPTED_NAME,
    ADOPTED_ROLE,
    ADOPTED_SUBNETS,
    ADOPTED_TEMPLATE,
    TEMPLATE_VERSION,
    ADOPTED_SSH_KEY,
    ADOPTED_SSH_SOURCES,
    ADOPTED_FROM,
    ADOPTED_AS,
];

const fn fixed(field: Field) -> Field {
    field.id(Reach::Region).impact(ReplaceGroup)
}

pub const ADOPTED_NAME: Field = fixed(Field::text("adopted_name", "Running node group"))
    .help("The name of a node group of existing_cluster. The export imports it, as one group in all its zones.");
pub const ADOPTED_ROLE: Field = fixed(Field::text("adopted_role", "Its role")).help("The ARN of its nodes' IAM role.");
pub const ADOPTED_SUBNETS: Field =
    fixed(Field::texts("adopted_subnets", "Its subnets")).help("The ids of all its subnets.");
pub const ADOPTED_TEMPLATE: Field = fixed(Field::text("adopted_template", "Its launch template"))
    .help("The template's id, if it has one. The export uses it, and does not manage it.");
pub const TEMPLATE_VERSION: Field = Field::text("adopted_template_version", "Its template's version")
    .id(Reach::Region)
    .impact(Rolling)
    .help("Raise it after you change the template, to roll the nodes.");
pub const ADOPTED_SSH_KEY: Field = fixed(Field::text("adopted_key_pair", "Its EC2 key pair"))
    .help("The key pair of its remote access, if it has that.");
pub const ADOPTED_SSH_SOURCES: Field = fixed(Field::texts("adopted_ssh_sources", "Its SSH sources"))
    .help("The security groups that its remote access admits.");
pub const ADOPTED_FROM: Field = Field::text("adopted_from", "Its old address")
    .id(Reach::Region)
    .help("The word resource, then its address in the old configuration, for the README's steps.");
pub const ADOPTED_AS: Field = Field::pairs("adopted_as", "As adopted")
    .id(Reach::Region)
    .help("What it had when it was adopted, by which an edit that would replace it is found. Leave it as it is.");
