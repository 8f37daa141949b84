//! Settings that only Yandex Cloud has.

use crate::design::field::Impact::{NewNodesOnly, ReplaceGroup, Rolling};
use crate::design::field::{Field, Reach, Section};
use crate::targets::shared::rke2::options as rke2;
pub use crate::targets::shared::yandex::options::{NETWORK_TYPE, PUBLIC_IP, SECURITY_GROUPS};

pub const CLUSTER: &[Section] = &[
    Section {
        title: "Kubernetes",
        fields: &[rke2::INSTALL, rke2::CNI, rke2::CLUSTER_DOMAIN, rke2::SNAPSHOT_HOURS, rke2::SNAPSHOTS_KEPT],
    },
    Section { title: "API balancer", fields: &[API_ADDRESS, rke2::API_NAMES] },
];

pub const API_ADDRESS: Field = Field::text("api_address", "Private API address")
    .help("The internal balancer's address. By default the last one of the masters' first subnet by name.");

pub const GROUP: &[Section] = &[
    Section {
        title: "Names and labels",
        fields: &[CLOUD_NAME, DESCRIPTION, GROUP_LABELS, VM_NAME, HOSTNAME, BOOT_DISK_NOTE, DATA_DISK_NOTE],
    },
    Section { title: "Image and metadata", fields: &[IMAGE_FAMILY, IMAGE_ID, rke2::CLOUD_INIT_FILE, METADATA] },
    Section { title: "Deploy policy", fields: &[MAX_CREATING, MAX_DELETING, STARTUP, STRATEGY] },
    Section {
        title: "Health check",
        fields: &[
            HEALTH_PORT,
            HEALTH_PATH,
            HEALTH_INTERVAL,
            HEALTH_TIMEOUT,
            HEALTHY_THRESHOLD,
            UNHEALTHY_THRESHOLD,
            HEALTH_DEADLINE,
        ],
    },
    Section {
        title: "Balancer target group",
        fields: &[TARGET_GROUP, TARGET_GROUP_NAME, TARGET_GROUP_NOTE, TRAFFIC_DEADLINE, IGNORE_BALANCER_HEALTH],
    },
    Section { title: "Autoscaler", fields: &[CPU_TARGET, MEASUREMENT, WARMUP, STABILIZATION] },
    Section { title: "Network", fields: &[PUBLIC_IP, NETWORK_TYPE, SECURITY_GROUPS] },
    Section {
        title: "Security",
        fields: &[DELETION_PROTECTION, SERVICE_ACCOUNT, GCE_ENDPOINT, GCE_TOKEN, AWS_ENDPOINT, AWS_TOKEN],
    },
];

pub const CLOUD_NAME: Field =
    Field::text("cloud_name", "Instance group name").help("By default the cluster's name and the group's id.");
pub const DESCRIPTION: Field = Field::text("description", "Description").help("Shown in the console.");
pub const GROUP_LABELS: Field =
    Field::pairs("group_labels", "Group labels").help("Cloud labels on the instance group; tags go on its VMs.");
pub const VM_NAME: Field = Field::text("vm_name", "VM name template")
    .help("Must hold {instance.index}, {instance.short_id}, or {instance.zone_id} with {instance.index_in_zone}.");
pub const HOSTNAME: Field = Field::text("hostname", "Host name template")
    .help("Like the VM name. Nodes find the masters by host name, so theirs must be predictable.");
pub const BOOT_DISK_NOTE: Field =
    Field::text("boot_disk_description", "Boot disk description").impact(Rolling).help("Shown in the console.");
pub const DATA_DISK_NOTE: Field =
    Field::text("data_disk_description", "Data disk description").help("Shown in the console.");

pub const IMAGE_FAMILY: Field = Field::text("image_family", "Image family")
    .or_text("ubuntu-2404-lts")
    .help("Its newest image is taken when the group is created, and then kept. Move on with an image id.");
pub const IMAGE_ID: Field =
    Field::text("image_id", "Image id").id(Reach::Region).help("One exact image, in place of the family.");
pub const METADATA: Field = Field::pairs("metadata", "VM metadata")
    .impact(Rolling)
    .help("Such as enable-oslogin or serial-port-enable. Cloud-init is named by file instead.");

pub const MAX_CREATING: Field =
    Field::ranged("max_creating", "Created at once", 0, 100).or_count(0).help("0 means no limit.");
pub const MAX_DELETING: Field =
    Field::ranged("max_deleting", "Deleted at once", 0, 100).help("0 means no limit. By default 0, and 1 for etcd.");
pub const STARTUP: Field = Field::ranged("startup_duration", "Start-up time", 0, 3600)
    .or_count(300)
    .unit("s")
    .help("How long a new or restarted VM gets before the rollout moves on.");
pub const STRATEGY: Field = Field::choice("strategy", "Strategy", &["proactive", "opportunistic"])
    .help("proactive stops VMs to update them. opportunistic, the default for etcd, waits until you stop each one.");

pub const HEALTH_PORT: Field = Field::ranged("health_port", "Health check port", 1, 65535)
    .help("Switches the check on. The group restarts a VM that fails it.");
pub const HEALTH_PATH: Field = Field::text("health_path", "HTTP path").help("Without it, the check is a TCP connect.");
pub const HEALTH_INTERVAL: Field = Field::ranged("health_interval", "Interval", 1, 300)
    .or_count(15)
    .unit("s")
    .help("At least a second longer than the timeout.");
pub const HEALTH_TIMEOUT: Field =
    Field::ranged("health_timeout", "Timeout", 1, 60).or_count(10).unit("s").help("How long to wait for an answer.");
pub const HEALTHY_THRESHOLD: Field =
    Field::ranged("healthy_threshold", "Passes to be healthy", 2, 10).or_count(2).help("Checks in a row.");
pub const UNHEALTHY_THRESHOLD: Field =
    Field::ranged("unhealthy_threshold", "Failures to be unhealthy", 2, 10).or_count(5).help("Checks in a row.");
pub const HEALTH_DEADLINE: Field = Field::count("max_checking_health_duration", "Time to become healthy")
    .unit("s")
    .help("A new VM that takes longer is restarted. 0 means no limit.");

pub const TARGET_GROUP: Field = Field::flag("target_group", "Target group", false)
    .impact(ReplaceGroup)
    .help("For a network balancer of your own. Groups that run the API always have one.");
pub const TARGET_GROUP_NAME: Field = Field::text("target_group_name", "Target group name")
    .impact(ReplaceGroup)
    .help("By default the cluster's name and the group's id.");
pub const TARGET_GROUP_NOTE: Field = Field::text("target_group_description", "Target group description")
    .impact(ReplaceGroup)
    .help("Shown in the console.");
pub const TRAFFIC_DEADLINE: Field =
    Field::ranged("max_opening_traffic_duration", "Time to take traffic", 1, crate::design::limits::MAX_COUNT)
        .unit("s")
        .impact(ReplaceGroup)
        .help("How long a new VM may take to pass the balancer's check.");
pub const IGNORE_BALANCER_HEALTH: Field = Field::flag("ignore_health_checks", "Ignore the balancer's checks", false)
    .help("Rollouts then move on without waiting for the balancer to find a VM healthy.");

pub const CPU_TARGET: Field = Field::ranged("cpu_target", "CPU target", 10, 100)
    .or_count(70)
    .unit("%")
    .help("The autoscaler watches VM load. It knows nothing of pending pods.");
pub const MEASUREMENT: Field = Field::ranged("measurement_duration", "Measured over", 60, 600)
    .or_count(60)
    .unit("s")
    .help("The period over which load is averaged.");
pub const WARMUP: Field = Field::ranged("warmup_duration", "Warm-up", 0, 600)
    .or_count(300)
    .unit("s")
    .help("A new VM's load is ignored so long.");
pub const STABILIZATION: Field = Field::ranged("stabilization_duration", "Stabilisation", 60, 1800)
    .or_count(600)
    .unit("s")
    .help("After growing, the group does not shrink for this long.");

pub const DELETION_PROTECTION: Field = Field::flag("deletion_protection", "Deletion protection", false)
    .help("Protects this group. The cluster's own setting covers the groups that run etcd.");
pub const SERVICE_ACCOUNT: Field = Field::text("service_account_id", "VM service account")
    .id(Reach::Region)
    .help("The id of an existing account. Without it, VMs share one that has no roles.");
pub const GCE_ENDPOINT: Field = Field::flag("gce_http_endpoint", "Metadata in GCE format", true)
    .impact(NewNodesOnly)
    .help("Cloud-init reads the VM's metadata through one of the two formats.");
pub const GCE_TOKEN: Field = Field::flag("gce_http_token", "Token in GCE format", true)
    .impact(NewNodesOnly)
    .help("Lets software on the VM act as its service account.");
pub const AWS_ENDPOINT: Field =
    Field::flag("aws_v1_http_endpoint", "Metadata in AWS format", true).impact(NewNodesOnly).help("The IMDSv1 format.");
pub const AWS_TOKEN: Field = Field::flag("aws_v1_http_token", "Token in AWS format", false)
    .impact(NewNodesOnly)
    .help("Hands out the account's token to any plain request, so it is off.");
/// Their keys are also those of the cloud's `metadata_options`.
pub const METADATA_SWITCHES: [&Field; 4] = [&GCE_ENDPOINT, &GCE_TOKEN, &AWS_ENDPOINT, &AWS_TOKEN];
