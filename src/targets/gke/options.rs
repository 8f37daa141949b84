//! Settings that only GKE has.

use crate::design::field::Impact::{ReplaceCluster, ReplaceGroup};
use crate::design::field::{Field, Reach, Section};
pub use crate::targets::shared::takeover::{ADOPTED_FROM, ADOPTED_POOL, ADOPTED_SETTINGS, ADOPTION};

pub const CLUSTER: &[Section] = &[
    Section {
        title: "Cluster",
        fields: &[RELEASE_CHANNEL, DESCRIPTION, CLUSTER_LABELS, MAINTENANCE_START, MAINTENANCE_EXCLUSIONS],
    },
    Section { title: "Secrets", fields: &[ENCRYPT_SECRETS, SECRETS_KEY] },
    Section { title: "Cluster network", fields: &[DATAPLANE_V2, PODS_RANGE_NAME, SERVICES_RANGE_NAME, MASTER_CIDR] },
];

pub const RELEASE_CHANNEL: Field =
    Field::choice("release_channel", "Release channel", &["RAPID", "REGULAR", "STABLE", "EXTENDED"])
        .or_text("REGULAR")
        .help("How soon Google upgrades the cluster. New customers cannot run without a channel.");
pub const DESCRIPTION: Field =
    Field::text("description", "Description").impact(ReplaceCluster).help("Shown in the console.");
pub const CLUSTER_LABELS: Field = Field::pairs("labels", "Cluster labels").help("Google Cloud labels on the cluster.");
pub const MAINTENANCE_START: Field =
    Field::text("maintenance_start", "Daily maintenance").help("When the daily window opens, as HH:MM in UTC.");
pub const MAINTENANCE_EXCLUSIONS: Field = Field::pairs("maintenance_exclusions", "Maintenance exclusions").help(
    "Times without upgrades, by name, as 2026-11-20/2026-12-05 in UTC. Add a space and NO_MINOR_UPGRADES or \
     NO_MINOR_OR_NODE_UPGRADES to stop only those; the end may then be end-of-support.",
);
pub const ENCRYPT_SECRETS: Field = Field::flag("encrypt_secrets", "Encrypt Secrets", false)
    .help("Creates a Cloud KMS key, with which GKE encrypts Secrets before it stores them.");
pub const SECRETS_KEY: Field = Field::text("secrets_kms_key", "Existing key for Secrets")
    .id(Reach::Region)
    .help("The name of a Cloud KMS key in the cluster's region. Secrets are encrypted with it, and no key is created.");
pub const DATAPLANE_V2: Field = Field::flag("dataplane_v2", "Dataplane V2", true)
    .impact(ReplaceCluster)
    .help("The eBPF network, which enforces network policies.");
pub const PODS_RANGE_NAME: Field = Field::text("pods_range_name", "Existing pod range")
    .id(Reach::Region)
    .impact(ReplaceCluster)
    .help("A secondary range of an existing subnet. Give its addresses as the pod range, so that they are checked.");
pub const SERVICES_RANGE_NAME: Field = Field::text("services_range_name", "Existing service range")
    .id(Reach::Region)
    .impact(ReplaceCluster)
    .help("A secondary range of an existing subnet. Give its addresses as the service range too.");
pub const MASTER_CIDR: Field = Field::text("master_cidr", "Control plane range")
    .impact(ReplaceCluster)
    .help("A /28 for the API's private address. Without it, the address is in the nodes' subnet.");

pub const GROUP: &[Section] = &[
    Section {
        title: "Image and runtime",
        fields: &[IMAGE_TYPE, IMAGE_STREAMING, GVISOR, GVNIC, MIN_CPU_PLATFORM, METADATA],
    },
    Section { title: "Local SSDs and GPUs", fields: &[EPHEMERAL_SSDS, LOCAL_SSDS, GPU_PARTITION] },
    Section { title: "Repair and scaling", fields: &[AUTO_REPAIR, AUTO_UPGRADE, LOCATION_POLICY, PREEMPTIBLE] },
    Section { title: "Blue-green upgrades", fields: &[BLUE_GREEN, BLUE_GREEN_BATCH, BLUE_GREEN_SOAK] },
    Section {
        title: "Security",
        fields: &[
            SECURE_BOOT,
            INTEGRITY_MONITORING,
            BOOT_DISK_KEY,
            WORKLOAD_METADATA,
            SERVICE_ACCOUNT,
            OWN_SERVICE_ACCOUNT,
            OAUTH_SCOPES,
        ],
    },
    Section { title: "Kubelet and kernel", fields: &[CPU_MANAGER_POLICY, CPU_CFS_QUOTA, CPU_CFS_PERIOD, SYSCTLS] },
    Section { title: "Network", fields: &[NETWORK_TAGS, POD_RANGE_NAME, POD_RANGE_CIDR] },
    Section { title: "Reservations", fields: &[RESERVATION, RESERVATION_KEY, RESERVATION_VALUES, SOLE_TENANT_GROUP] },
    Section { title: "Running pool", fields: ADOPTION },
];

pub const IMAGE_TYPE: Field =
    Field::choice("image_type", "Image", &["COS_CONTAINERD", "UBUNTU_CONTAINERD", "WINDOWS_LTSC_CONTAINERD"])
        .or_text("COS_CONTAINERD")
        .help("The node's operating system.");
pub const IMAGE_STREAMING: Field = Field::flag("image_streaming", "Image streaming", false)
    .help("Starts containers before their image is fully pulled (GCFS).");
pub const GVISOR: Field =
    Field::flag("gvisor", "gVisor sandbox", false).impact(ReplaceGroup).help("Runs pods in GKE Sandbox.");
pub const GVNIC: Field = Field::flag("gvnic", "gVNIC", false).help("Google's faster virtual network interface.");
pub const MIN_CPU_PLATFORM: Field =
    Field::text("min_cpu_platform", "Oldest CPU platform").impact(ReplaceGroup).help("For example Intel Ice Lake.");
pub const METADATA: Field =
    Field::pairs("metadata", "VM metadata").impact(ReplaceGroup).help("Compute Engine metadata on each node.");

pub const EPHEMERAL_SSDS: Field = Field::count("ephemeral_ssd_count", "Local SSDs for pods")
    .or_count(0)
    .impact(ReplaceGroup)
    .help("375 GiB each, backing emptyDir, images and logs.");
pub const LOCAL_SSDS: Field = Field::count("local_ssd_count", "Plain local SSDs")
    .or_count(0)
    .impact(ReplaceGroup)
    .help("375 GiB each, attached for workloads to mount.");
pub const GPU_PARTITION: Field = Field::text("gpu_partition_size", "GPU partition")
    .impact(ReplaceGroup)
    .help("Splits each GPU into instances of this size, such as 1g.5gb.");

pub const AUTO_REPAIR: Field = Field::flag("auto_repair", "Auto-repair", true).help("Recreates unhealthy nodes.");
pub const AUTO_UPGRADE: Field =
    Field::flag("auto_upgrade", "Auto-upgrade", true).help("Keeps nodes at the control plane's version.");
pub const BLUE_GREEN: Field = Field::flag("blue_green", "Blue-green", false)
    .help("An upgrade makes a whole second set of nodes, and keeps the old ones for a while to roll back to.");
pub const BLUE_GREEN_BATCH: Field =
    Field::ranged("blue_green_batch", "Nodes drained at once", 1, 1000).or_count(1).help("Of the old set.");
pub const BLUE_GREEN_SOAK: Field = Field::ranged("blue_green_soak", "Old nodes stay", 0, 604_800)
    .or_count(3600)
    .unit("s")
    .help("After the last is drained. Both sets are billed meanwhile.");
pub const LOCATION_POLICY: Field = Field::choice("location_policy", "Scale-up policy", &["BALANCED", "ANY"])
    .help("Where the autoscaler adds nodes. GKE's default is BALANCED, and ANY for spot.");
pub const PREEMPTIBLE: Field = Field::flag("preemptible", "Preemptible", false)
    .impact(ReplaceGroup)
    .help("The forerunner of spot: each VM lasts 24 hours at most.");

pub const SECURE_BOOT: Field = Field::flag("secure_boot", "Secure boot", false)
    .impact(ReplaceGroup)
    .help("Refuses unsigned kernel modules, which some drivers are.");
pub const INTEGRITY_MONITORING: Field = Field::flag("integrity_monitoring", "Integrity monitoring", true)
    .impact(ReplaceGroup)
    .help("Compares each boot with a known good one.");
pub const BOOT_DISK_KEY: Field = Field::text("boot_disk_kms_key", "Boot disk key")
    .id(Reach::Region)
    .impact(ReplaceGroup)
    .help("The name of a Cloud KMS key. Without it, Google's own key encrypts the disk.");
pub const WORKLOAD_METADATA: Field =
    Field::choice("workload_metadata", "Metadata seen by pods", &["GKE_METADATA", "GCE_METADATA"])
        .or_text("GKE_METADATA")
        .help("GKE_METADATA gives Workload Identity; GCE_METADATA lets pods use the node's account.");
pub const SERVICE_ACCOUNT: Field = Field::text("service_account", "Service account")
    .id(Reach::Account)
    .impact(ReplaceGroup)
    .help("The email of an existing account. Without it, pools share one that the export creates.");
pub const OWN_SERVICE_ACCOUNT: Field = Field::flag("create_service_account", "Account of its own", false)
    .impact(ReplaceGroup)
    .help("Creates an account for this pool alone.");
pub const OAUTH_SCOPES: Field = Field::texts("oauth_scopes", "OAuth scopes")
    .impact(ReplaceGroup)
    .help("By default cloud-platform, which leaves access to the account's roles.");

pub const CPU_MANAGER_POLICY: Field = Field::choice("cpu_manager_policy", "CPU manager", &["none", "static"])
    .help("static gives guaranteed pods cores of their own.");
pub const CPU_CFS_QUOTA: Field =
    Field::flag("cpu_cfs_quota", "Enforce CPU limits", true).help("Throttles containers at their CPU limit.");
pub const CPU_CFS_PERIOD: Field =
    Field::text("cpu_cfs_quota_period", "CPU limit period").help("A duration, such as 100ms.");
pub const SYSCTLS: Field = Field::pairs("sysctls", "Kernel settings").help("Sysctls on each node.");

pub const NETWORK_TAGS: Field =
    Field::texts("network_tags", "Network tags").help("Tags for firewall rules to select the nodes by.");
pub const POD_RANGE_NAME: Field = Field::text("pod_range_name", "Own pod range name")
    .impact(ReplaceGroup)
    .help("A secondary range for this pool alone. It must exist, unless its addresses are given too.");
pub const POD_RANGE_CIDR: Field = Field::text("pod_range_cidr", "Own pod range")
    .impact(ReplaceGroup)
    .help("Creates a pod range for this pool alone, with these addresses.");

pub const RESERVATION: Field =
    Field::choice("reservation", "Reservation", &["NO_RESERVATION", "ANY_RESERVATION", "SPECIFIC_RESERVATION"])
        .impact(ReplaceGroup)
        .help("Which reserved capacity the nodes use.");
pub const RESERVATION_KEY: Field = Field::text("reservation_key", "Reservation key")
    .impact(ReplaceGroup)
    .help("For a specific reservation; by default compute.googleapis.com/reservation-name.");
pub const RESERVATION_VALUES: Field = Field::texts("reservation_values", "Reservation names")
    .id(Reach::Region)
    .impact(ReplaceGroup)
    .help("The specific reservations to use.");
pub const SOLE_TENANT_GROUP: Field = Field::text("sole_tenant_group", "Sole-tenant node group")
    .id(Reach::Region)
    .impact(ReplaceGroup)
    .help("Runs the nodes on hosts that are yours alone.");
