//! Settings that only Rancher has.

use crate::design::field::Impact::{InPlace, Rolling};
use crate::design::field::{Field, Reach, Section};
use crate::targets::shared::amazon::options as amazon;
use crate::targets::shared::amazon::snapshots::{BUCKET, TO_S3};
use crate::targets::shared::rke2::options as rke2;

pub const CLUSTER: &[Section] = &[
    Section { title: "Rancher", fields: &[URL, PRIVATE_CA, DESCRIPTION, DEPLOY_USER, DEPLOY_ENABLED, DEPLOY_ROLE] },
    Section { title: "Kubernetes", fields: &[INGRESS, rke2::CNI, rke2::CLUSTER_DOMAIN] },
    Section {
        title: "Nodes and add-ons",
        fields: &[VOLUME_DRIVER, DRAIN_ON_TERMINATION, amazon::RESERVE, BOOT_LOOKUPS],
    },
    Section {
        title: "Backups",
        fields: &[SNAPSHOT_HOURS, SNAPSHOTS_KEPT, TO_S3.impact(Rolling), BUCKET.impact(Rolling)],
    },
    Section {
        title: "Upgrades",
        fields: &[WORKER_CONCURRENCY, SERVER_CONCURRENCY, DRAIN, DRAIN_LOCAL_DATA, DRAIN_FORCE, DRAIN_TIMEOUT],
    },
    Section { title: "Component arguments", fields: &[API_ARGS, CONTROLLER_ARGS, SCHEDULER_ARGS, KUBELET_ARGS] },
    Section { title: "AWS", fields: &[amazon::ACCOUNT_ID, amazon::INTERNET_GATEWAY] },
    Section { title: "RKE1 (retired)", fields: &[RKE1_VERSION, RKE1_CLOUD_PROVIDER] },
];

pub const GROUP: &[Section] = &[Section {
    title: "Machines",
    fields: &[amazon::IMAGE_ID, amazon::SECURITY_GROUPS, amazon::DISK_KEY, amazon::INSTANCE_REFRESH],
}];

pub const URL: Field = Field::text("rancher_url", "Rancher URL")
    .help("The address of your Rancher server. Without it, the export asks for it as a variable.");
pub const PRIVATE_CA: Field = Field::flag("private_ca", "Private certificate authority", false)
    .help("The export then asks for the certificate that signed Rancher's, and nodes trust it.");
pub const DESCRIPTION: Field = Field::text("description", "Description").help("Shown in Rancher.");
pub const DEPLOY_USER: Field = Field::text("deploy_user", "Deploy user")
    .id(Reach::Account)
    .help("The id of a Rancher user, such as u-abc12, who gets a role here.");
pub const DEPLOY_ENABLED: Field = Field::flag("deploy_user_enabled", "Grant the role", true)
    .help("Switch off to take the role away and keep the user's id.");
pub const DEPLOY_ROLE: Field = Field::text("deploy_role", "Deploy user's role")
    .or_text("cluster-owner")
    .help("The id of a cluster role template, such as cluster-member.");

pub const INGRESS: Field = Field::choice("ingress", "Ingress controller", &["traefik", "ingress-nginx", "none"])
    .or_text("traefik")
    .help("It listens on the nodes' ports 80 and 443. Admit traffic with a security group of your own.");

pub const VOLUME_DRIVER: Field = amazon::VOLUME_DRIVER.impact(InPlace);
pub const DRAIN_ON_TERMINATION: Field = amazon::DRAIN_ON_TERMINATION.impact(InPlace);
pub const BOOT_LOOKUPS: Field = amazon::BOOT_LOOKUPS.help(
    "Groups with data disks or their own image also read their EC2 id and the current registration command at boot.",
);

pub const SNAPSHOT_HOURS: Field = rke2::SNAPSHOT_HOURS.impact(Rolling);
pub const SNAPSHOTS_KEPT: Field = rke2::SNAPSHOTS_KEPT.impact(Rolling);

pub const WORKER_CONCURRENCY: Field = Field::text("worker_concurrency", "Workers at once")
    .or_text("10%")
    .help("How many Rancher upgrades together: a count, or a percentage such as 10%.");
pub const SERVER_CONCURRENCY: Field = Field::text("control_plane_concurrency", "API servers at once")
    .or_text("1")
    .help("The same for nodes that run the API.");
pub const DRAIN: Field =
    Field::flag("drain", "Drain nodes", false).help("Rancher moves a node's pods away before it upgrades the node.");
pub const DRAIN_LOCAL_DATA: Field = Field::flag("drain_delete_local_data", "Evict pods with local data", true)
    .help("Their emptyDir volumes are lost. Otherwise such a pod stops the drain.");
pub const DRAIN_FORCE: Field =
    Field::flag("drain_force", "Evict pods without a controller", false).help("Nothing starts them again.");
pub const DRAIN_TIMEOUT: Field = Field::ranged("drain_timeout", "Drain timeout", 1, 10_800)
    .or_count(120)
    .unit("s")
    .help("How long one attempt to drain a node may take.");

const fn arguments(key: &'static str, label: &'static str) -> Field {
    Field::pairs(key, label).impact(Rolling).help("Flags without their leading hyphens, each with its value.")
}

pub const API_ARGS: Field = arguments("kube_apiserver_args", "API server");
pub const CONTROLLER_ARGS: Field = arguments("kube_controller_manager_args", "Controller manager");
pub const SCHEDULER_ARGS: Field = arguments("kube_scheduler_args", "Scheduler");
pub const KUBELET_ARGS: Field = arguments("kubelet_args", "Kubelet");

/// Each component's option, its key in RKE2's configuration, and its variable in the RKE1 module.
pub const COMPONENTS: [(&Field, &str, &str); 4] = [
    (&API_ARGS, "kube-apiserver-arg", "kube_api_extra_args"),
    (&CONTROLLER_ARGS, "kube-controller-manager-arg", "kube_controller_extra_args"),
    (&SCHEDULER_ARGS, "kube-scheduler-arg", "scheduler_extra_args"),
    (&KUBELET_ARGS, "kubelet-arg", "kubelet_extra_args"),
];

pub const RKE1_VERSION: Field = Field::text("rke1_version", "RKE1 version")
    .retired()
    .help("Only for the tfvars export, such as v1.20.8-rancher1-2. RKE2 follows the cluster's version.");
pub const RKE1_CLOUD_PROVIDER: Field = Field::text("rke1_cloud_provider", "RKE1 cloud provider")
    .retired()
    .or_text("aws")
    .help("Only for the tfvars export. RKE2 runs the external AWS cloud controller.");
