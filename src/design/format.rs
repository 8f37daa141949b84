//! The keys of format 1. Keys and defaults are frozen with the format version.

use super::field::{Field, Kind, Reach, Section, fields_of};
use super::limits::MAX_COUNT;
use super::workload_format::WORKLOADS;

pub const VERSION: u64 = 1;

/// What a target adds to the format.
#[derive(Debug)]
pub struct Dialect {
    pub target: &'static str,
    pub options: &'static [Section],
    pub group_options: &'static [Section],
    pub cidr: &'static str,
    pub pods: Option<&'static str>,
    pub services: &'static str,
    pub disk_type: &'static str,
    pub boot_disk_gb: u64,
    /// Where nodes may be in no zone: what stands for that, and what `zones: []` means.
    pub no_zone: Option<&'static str>,
    /// What may stand between the words of a group's id: a hyphen, or nothing.
    pub joiner: &'static str,
    /// A group's flag by which an upgrade first makes a whole second set of nodes.
    pub second_set: Option<&'static Field>,
}

impl Dialect {
    /// The keys that a record-like kind may hold.
    pub fn fields(&self, kind: Kind) -> Vec<&'static Field> {
        match kind {
            Kind::Record(fields) | Kind::TextOrRecord(fields) => fields.iter().collect(),
            Kind::ClusterOptions => fields_of(self.options).collect(),
            Kind::GroupOptions => fields_of(self.group_options).collect(),
            _ => Vec::new(),
        }
    }
}

/// Names the file that a design builds on. A merged design has no such key.
pub const EXTENDS: &str = "extends";

/// Where editors look for a JSON file's schema.
pub const SCHEMA_KEY: &str = "$schema";

/// Keys of the user's own tools, kept and ignored.
pub fn is_extension(key: &str, is_top_level: bool) -> bool {
    key.starts_with("x-") || is_top_level && key == SCHEMA_KEY
}

pub const DESIGN: Kind = Kind::Record(&[
    Field::count("zonewright", "Format version").required().help("The format version: 1."),
    Field::text("name", "Name").required().help("Prefixes every cloud name, so that clusters can share an account."),
    Field::text("target", "Target").required().help("The cloud, and the way Kubernetes runs on it."),
    Field::text("region", "Region").required().help("The cloud's region."),
    Field::text("kubernetes", "Kubernetes").required().help("A minor such as 1.36, or a full version."),
    PROTECT,
    EXISTING_CLUSTER,
    DESIGN_TAGS,
    Field::record("network", "Network", &[EXISTING, CIDR, SUBNETS, NAT, PODS, SERVICES, DNS]),
    Field::record("access", "Access", &[API, API_CIDRS, SSH_CIDRS, SSH_KEYS]),
    Field::record(
        "control_plane",
        "Control plane",
        &[Field::texts("zones", "Zones").help("Where the cloud runs the masters.")],
    ),
    Field::new("groups", "Groups", Kind::List(&GROUP)).required().help("The master and worker groups."),
    Field::new("options", "Options", Kind::ClusterOptions).help("Cluster settings that only this target has."),
    WORKLOADS,
    QUOTAS,
    PRICES,
    Field::new("accept", "Accepted findings", Kind::List(&ACCEPT)).help("Warnings and notes to silence."),
]);

pub const PROTECT: Field = Field::flag("protect", "Deletion protection", true)
    .help("Guards the cluster and its etcd members against deletion.");

pub const EXISTING_CLUSTER: Field = Field::text("existing_cluster", "Existing cluster")
    .id(Reach::Region)
    .help("The name of a cluster that the cloud runs already. The export then holds only the pools.");

pub const DESIGN_TAGS: Field =
    Field::pairs("tags", "Tags on everything").help("On every resource that takes tags or labels. A group's own win.");

pub const PRICES: Field = Field::new("prices", "Prices", Kind::Map(&Kind::Number))
    .help("Your own monthly prices for one unit, in the cloud's currency, by the keys that the report names.");

pub const QUOTAS: Field = Field::new("quotas", "Quotas", Kind::Map(&Kind::Count { min: 0, max: MAX_COUNT }))
    .help("Your account's quotas, by name. A design that can outgrow one gets a warning.");

pub const EXISTING: Field = Field::text("existing", "Existing network")
    .id(Reach::Account)
    .help("The id of a network to use. Without it, one is created.");
pub const CIDR: Field = Field::text("cidr", "Node range").help("The addresses of nodes. Subnets are carved from it.");
pub const SUBNETS: Field =
    Field::new("subnets", "Subnets", Kind::Map(&Kind::TextOrRecord(&[SUBNET_CIDR, SUBNET_ID, PUBLIC_CIDR, PUBLIC_ID])))
        .help("By zone, or by region where the cloud has one subnet: a range, or a record.");
pub const SUBNET_CIDR: Field = Field::text("cidr", "Range").help("The subnet's addresses.");
pub const SUBNET_ID: Field =
    Field::text("id", "Existing id").id(Reach::Region).help("A subnet to use in place of a new one.");
pub const PUBLIC_CIDR: Field = Field::text("public_cidr", "Public range").help("For NAT and public balancers.");
pub const PUBLIC_ID: Field =
    Field::text("public_id", "Existing public id").id(Reach::Region).help("A public subnet to use.");
pub const NAT: Field = Field::choice("nat", "NAT", &["per-zone", "single", "none"])
    .or_text("per-zone")
    .help("How private nodes reach the internet.");
pub const PODS: Field = Field::text("pods", "Pod range").help("The addresses of pods.");
pub const SERVICES: Field = Field::text("services", "Service range").help("The addresses of services.");
pub const DNS: Field = Field::text("dns", "Cluster DNS").help("By default the tenth service address.");

pub const API: Field = Field::choice("api", "API endpoint", &["private", "public"])
    .or_text("private")
    .help("Whether the Kubernetes API has an internet address.");
pub const API_CIDRS: Field =
    Field::texts("api_cidrs", "API allowed from").help("Ranges outside the cluster that may reach the API.");
pub const SSH_CIDRS: Field = Field::texts("ssh_cidrs", "SSH allowed from").help("Ranges that may reach port 22.");
pub const SSH_KEYS: Field = Field::texts("ssh_keys", "SSH public keys").help("Authorised on every node.");

pub const GROUP: Kind = Kind::Record(&[
    GROUP_NAME,
    Field::text("id", "Id")
        .help("Names the cloud resources. By default the name; renaming a group that may be running writes it out."),
    ROLE,
    SCHEDULABLE,
    Field::texts("zones", "Zones").required().help("Nodes are dealt to these zones in order."),
    NODES,
    Field::record("autoscaling", "Autoscaling", &[MIN, MAX, EVEN]),
    Field::new("machine", "Machine", Kind::TextOrRecord(&[PLATFORM, CORES, MEMORY, CORE_FRACTION]))
        .required()
        .help("A machine type, or a shape where the cloud sells cores and memory."),
    KARPENTER,
    Field::record("gpu", "GPU", &[GPU_TYPE, GPU_COUNT]),
    SPOT,
    Field::record("boot_disk", "Boot disk", &[DISK_TYPE, DISK_SIZE, IOPS, THROUGHPUT]),
    Field::new(
        "data_disks",
        "Data disks",
        Kind::List(&Kind::Record(&[DISK_NAME, DISK_TYPE, DISK_SIZE.required(), IOPS, THROUGHPUT, MOUNT])),
    )
    .help("Further disks. They are deleted with their node."),
    GROUP_VERSION,
    MAX_PODS,
    Field::record("upgrade", "Upgrades", &[MAX_SURGE, MAX_UNAVAILABLE]),
    LABELS,
    Field::new("taints", "Taints", Kind::List(&Kind::Record(&[TAINT_KEY, TAINT_VALUE, TAINT_EFFECT])))
        .help("Kubernetes node taints."),
    TAGS,
    Field::new("options", "Options", Kind::GroupOptions).help("Group settings that only this target has."),
]);

pub const GROUP_NAME: Field = Field::text("name", "Group name").required().help("Unique in the design.");
pub const ROLE: Field = Field::choice("role", "Role", &["worker", "master", "control-plane", "etcd"])
    .required()
    .help("A master runs both the control plane and etcd.");
pub const SCHEDULABLE: Field =
    Field::flag("schedulable", "Runs ordinary pods", false).help("For roles other than worker.");
pub const NODES: Field =
    Field::count("nodes", "Nodes").required().help("The total over its zones; the starting size when autoscaled.");
/// A group that has it needs none of [`CHOSEN`].
pub const KARPENTER: Field = Field::record("karpenter", "Karpenter pool", &[REQUIREMENTS, POOL_LIMITS]);
/// What Karpenter decides for a pool.
pub const CHOSEN: [&str; 3] = ["nodes", "machine", "autoscaling"];
pub const REQUIREMENTS: Field = Field::texts("requirements", "Requirements")
    .help("Label selectors for machines, such as kubernetes.io/arch=arm64.");
pub const POOL_LIMITS: Field = Field::pairs("limits", "Limits").help("On all its nodes together, such as cpu=200.");
pub const MIN: Field = Field::count("min", "Minimum").required().help("The fewest nodes, over all zones.");
pub const MAX: Field = Field::count("max", "Maximum").required().help("The most nodes, over all zones.");
pub const EVEN: Field =
    Field::flag("even", "Same limits in each zone", false).help("Each zone gets an equal share of both limits.");
const PLATFORM: Field = Field::text("platform", "Platform").required().help("The hardware generation.");
const CORES: Field = Field::count("cores", "Cores").required().help("Virtual CPUs.");
const MEMORY: Field = Field::new("memory_gb", "Memory", Kind::Number).required().unit("GB").help("Memory.");
pub const CORE_FRACTION: Field =
    Field::count("core_fraction", "Core share").or_count(100).unit("%").help("The guaranteed share of each core.");
pub const GPU_TYPE: Field = Field::text("type", "GPU type").help("Where the cloud attaches GPUs by type.");
pub const GPU_COUNT: Field = Field::count("count", "GPUs").or_count(1).help("GPUs on each node.");
pub const SPOT: Field = Field::flag("spot", "Spot", false).help("Cheaper machines that the cloud can take back.");
pub const DISK_NAME: Field = Field::text("name", "Disk name").help("By default data0, data1 and so on.");
pub const DISK_TYPE: Field = Field::text("type", "Disk type").help("The cloud's disk type.");
pub const DISK_SIZE: Field = Field::count("size_gb", "Size").unit("GB").help("In units of 2^30 bytes.");
pub const IOPS: Field = Field::count("iops", "IOPS").help("Where the disk type lets you choose.");
pub const THROUGHPUT: Field =
    Field::count("throughput_mibps", "Throughput").unit("MiB/s").help("Where the disk type lets you choose.");
pub const MOUNT: Field = Field::text("mount", "Mount at").help("Formats the disk as ext4 and mounts it here.");
pub const GROUP_VERSION: Field =
    Field::text("kubernetes", "Hold at version").help("Keeps this group behind the cluster.");
pub const MAX_PODS: Field = Field::count("max_pods", "Pods per node").help("The most pods on one node.");
pub const MAX_SURGE: Field = Field::count("max_surge", "Extra nodes")
    .help("Nodes added during an upgrade. By default 1 for workers and 0 for other roles.");
pub const MAX_UNAVAILABLE: Field = Field::count("max_unavailable", "Unavailable")
    .help("Nodes that may be down at once. By default 0 for workers and 1 for other roles.");
pub const LABELS: Field = Field::pairs("labels", "Node labels").help("Kubernetes node labels.");
pub const TAINT_KEY: Field = Field::text("key", "Taint key").required().help("Like a label key.");
pub const TAINT_VALUE: Field = Field::text("value", "Taint value").help("Like a label value; may be empty.");
pub const TAINT_EFFECT: Field = Field::choice("effect", "Effect", &["NoSchedule", "PreferNoSchedule", "NoExecute"])
    .help("Spelled as Kubernetes does, on every target.");
pub const TAGS: Field = Field::pairs("tags", "Cloud tags").help("The cloud's own labels or tags on each VM.");

const ACCEPT: Kind = Kind::Record(&[
    Field::text("code", "Rule").required().help("The rule's code."),
    Field::text("path", "Path").help("Findings at or under this path. Without it, all of that rule."),
    Field::text("finding", "Only while it says")
        .help("The finding's first sentence, without its full stop. Without it, whatever the rule finds there."),
    Field::text("reason", "Reason").help("Why this is fine here."),
]);
