//! Google Kubernetes Engine, Standard mode.

mod adopted;
mod child;
mod exclusion;
mod export;
mod figures;
mod impact;
pub mod import;
mod machine;
mod options;
pub mod platform;
mod rules;
pub mod setup;
mod tags;

use super::{Preset, Target, Template};
use crate::cluster::{Cluster, ControlPlane, Facts, Managed, RangeOption, Scope, Subnets, Unsupported};
use crate::design::format::Dialect;
use crate::design::{Disk, Group};
use crate::export::Exporter;

const LOCAL_SSD_GB: u64 = 375;
/// The services of a cluster that names no range for them. It is Google's, and not part of the subnet.
const MANAGED_SERVICES: &str = "34.118.224.0/20";
const NO_PUBLIC_SUBNETS: &str = "Google Cloud has no separate public subnets.";

const DIALECT: Dialect = Dialect {
    target: "gke",
    options: options::CLUSTER,
    group_options: options::GROUP,
    cidr: "10.0.0.0/20",
    pods: Some("10.64.0.0/14"),
    services: "10.43.0.0/20",
    disk_type: "pd-balanced",
    boot_disk_gb: 100,
    no_zone: None,
    joiner: "-",
    second_set: Some(&options::BLUE_GREEN),
};
/// Four addresses of the subnet's own, and the API's private endpoint.
const SUBNETS: Subnets = Subnets { scope: Scope::Region, widest: 9, narrowest: 29, reserved: 5 };

static FACTS: Facts = Facts {
    control_plane: ControlPlane::Managed(Managed {
        operator: "Google",
        describe: |zones| {
            if is_zonal(zones) { "Zonal, one instance" } else { "Regional, replicated across zones" }.into()
        },
        survives: |zones, lost| zones.iter().any(|zone| zone != lost),
        master_per_entry: false,
    }),
    max_name: 40,
    max_group_id: 39,
    counts_per_zone: true,
    upgrade_ways: |group| [!group.upgrades_whole; 2],
    pod_block: |cluster, group| if has_own_pod_range(group) { 0 } else { pod_block(cluster, group) },
    unsupported: &[
        Unsupported {
            pattern: "groups.*.data_disks",
            reason: "A GKE node pool has only a boot disk and local SSDs. Use persistent volumes for data.",
        },
        Unsupported { pattern: "network.dns", reason: "GKE always puts cluster DNS at the tenth service address." },
        Unsupported { pattern: "network.subnets.*.public_cidr", reason: NO_PUBLIC_SUBNETS },
        Unsupported { pattern: "network.subnets.*.public_id", reason: NO_PUBLIC_SUBNETS },
    ],
    range_options: &[
        RangeOption::of_cluster("pod range", "network.pods", Some("options.pods_range_name")),
        RangeOption::of_cluster("service range", "network.services", Some("options.services_range_name")),
        RangeOption::of_cluster("control plane's range", "options.master_cidr", None),
        RangeOption::of_group("pool's pod range", "options.pod_range_cidr", Some("options.pod_range_name")),
    ],
    reusable_range: Some(MANAGED_SERVICES),
    own_variables: &["project_id"],
    tag_options: &[&options::CLUSTER_LABELS],
    ..Facts::new("Google GKE", DIALECT, "gcp", SUBNETS, &rules::LIMITS, &figures::FIGURES)
};

pub static TARGET: Target = Target {
    facts: &FACTS,
    rules: rules::ALL,
    impacts: &impact::IMPACTS,
    exporter: Exporter {
        module: export::module,
        tag: tags::apply,
        child: child::adapt,
        tfvars: Some(export::tfvars),
        native: None,
    },
    templates: &[
        Template::production(
            "A regional cluster with autoscaled workers in three zones, and spot nodes for batch jobs.",
            include_str!("templates/production.json"),
        ),
        Template::development(
            "A zonal cluster with one small autoscaled pool.",
            include_str!("templates/development.json"),
        ),
        Template::gpu(
            "A regional cluster with a pool of L4 GPUs that can scale to zero.",
            include_str!("templates/gpu.json"),
        ),
    ],
    presets: &[
        Preset { label: "Workers", json: r#"{"name":"workers","role":"worker","nodes":1,"machine":"e2-standard-4"}"# },
        Preset {
            label: "Spot workers",
            json: r#"{"name":"spot","role":"worker","nodes":1,"autoscaling":{"min":0,"max":6},"machine":"e2-standard-4","spot":true}"#,
        },
        Preset {
            label: "GPU",
            json: r#"{"name":"gpu","role":"worker","taints":[{"key":"nvidia.com/gpu","value":"present","effect":"NoSchedule"}],"nodes":1,"machine":"g2-standard-8"}"#,
        },
    ],
};

fn is_zonal(control_plane_zones: &[String]) -> bool {
    control_plane_zones.first().is_some_and(|first| control_plane_zones.iter().all(|zone| zone == first))
}

fn is_spot(group: &Group) -> bool {
    group.spot || group.options().flag(&options::PREEMPTIBLE)
}

fn is_windows(group: &Group) -> bool {
    group.options().text(&options::IMAGE_TYPE) == Some("WINDOWS_LTSC_CONTAINERD")
}

/// GKE takes a Windows or gVisor pool only in a cluster that has one of these.
fn runs_system_pods(group: &Group) -> bool {
    !is_windows(group) && !group.options().flag(&options::GVISOR)
}

fn default_hyperdisk_iops(disk: &Disk) -> u64 {
    (3_000 + 6 * disk.size_gb).min(160_000)
}

fn has_own_pod_range(group: &Group) -> bool {
    [&options::POD_RANGE_NAME, &options::POD_RANGE_CIDR].iter().any(|field| group.options().changes(field))
}

/// Each node takes the smallest block that holds twice its pods.
fn pod_block(cluster: &Cluster, group: &Group) -> u64 {
    2 * cluster.placement(group).max_pods.max(8).next_power_of_two()
}
