//! Cloud Container Engine, as Open Telekom Cloud, Huawei Cloud and Flexible Engine sell it.

mod adoption;
mod child;
mod cloud;
mod export;
mod figures;
mod flavor;
mod impact;
pub mod import;
mod nodes;
mod options;
pub mod platform;
mod rules;
pub mod setup;
mod tags;

use super::{Preset, Target, Template};
use crate::cluster::{ControlPlane, Facts, Managed, RangeOption, Scope, Subnets, Unsupported};
use crate::design::format::Dialect;
use crate::export::Exporter;
use crate::figures::outage::quorum;
use crate::text::{counted, distinct};

const NO_PUBLIC_SUBNETS: &str = "CCE has no separate public subnets.";
const FIXED_SPEED: &str = "A disk's speed follows from its type and size.";

const DIALECT: Dialect = Dialect {
    target: "cce",
    options: options::CLUSTER,
    group_options: options::GROUP,
    cidr: "192.168.0.0/16",
    pods: Some("172.16.0.0/16"),
    services: "10.247.0.0/16",
    disk_type: "SSD",
    boot_disk_gb: 50,
    no_zone: None,
    joiner: "-",
    second_set: None,
};
const SUBNETS: Subnets = Subnets { scope: Scope::Region, widest: 8, narrowest: 29, reserved: 5 };

static FACTS: Facts = Facts {
    control_plane: ControlPlane::Managed(Managed {
        operator: "CCE",
        describe: |zones| {
            format!("{} in {}", counted(zones.len() as u64, "master"), counted(distinct(zones).len() as u64, "zone"))
        },
        survives: |zones, lost| zones.iter().filter(|zone| *zone != lost).count() as u64 >= quorum(zones.len() as u64),
        master_per_entry: true,
    }),
    max_name: 128,
    max_group_id: 50,
    cloud_deals: adoption::is_random,
    default_max_pods: nodes::default_max_pods,
    pod_block: |cluster, _| nodes::pod_block(&cluster.design),
    range_options: &[RangeOption::of_cluster("pod range", "network.pods", Some("options.pod_subnet_id"))],
    unsupported: &[
        Unsupported { pattern: "groups.*.spot", reason: "The export makes pay-per-use nodes only." },
        Unsupported { pattern: "groups.*.gpu", reason: "GPUs come with the flavor, such as pi2.2xlarge.4." },
        Unsupported { pattern: "groups.*.kubernetes", reason: "New CCE nodes always get the cluster's version." },
        Unsupported { pattern: "groups.*.upgrade", reason: "The providers have no upgrade settings for a pool." },
        Unsupported { pattern: "groups.*.boot_disk.iops", reason: FIXED_SPEED },
        Unsupported { pattern: "groups.*.boot_disk.throughput_mibps", reason: FIXED_SPEED },
        Unsupported { pattern: "groups.*.data_disks.*.iops", reason: FIXED_SPEED },
        Unsupported { pattern: "groups.*.data_disks.*.throughput_mibps", reason: FIXED_SPEED },
        Unsupported {
            pattern: "groups.*.data_disks.*.mount",
            reason: "CCE takes the first data disk for the runtime. Mount others from a post-install script.",
        },
        Unsupported { pattern: "network.dns", reason: "CCE chooses the address of cluster DNS." },
        Unsupported { pattern: "network.subnets.*.public_cidr", reason: NO_PUBLIC_SUBNETS },
        Unsupported { pattern: "network.subnets.*.public_id", reason: NO_PUBLIC_SUBNETS },
    ],
    own_variables: &["autoscaler_version", "node_password"],
    ..Facts::new("Cloud Container Engine", DIALECT, "cce", SUBNETS, &rules::LIMITS, &figures::FIGURES)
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
            "Three masters and autoscaled workers in three zones, with room for 200 nodes.",
            include_str!("templates/production.json"),
        ),
        Template::development(
            "One master and two small workers in one zone.",
            include_str!("templates/development.json"),
        ),
        Template::batch(
            "Three masters, small system nodes, and a tainted pool for jobs that can scale to zero.",
            include_str!("templates/batch.json"),
        ),
    ],
    presets: &[
        Preset {
            label: "Workers",
            json: r#"{"name":"workers","role":"worker","nodes":1,"machine":"s3.xlarge.4","data_disks":[{"size_gb":100}]}"#,
        },
        Preset {
            label: "Standalone nodes",
            json: r#"{"name":"nodes","role":"worker","nodes":1,"machine":"s3.xlarge.4","data_disks":[{"size_gb":100}],"options":{"standalone":true}}"#,
        },
        Preset {
            label: "GPU",
            json: r#"{"name":"gpu","role":"worker","taints":[{"key":"nvidia.com/gpu","value":"true","effect":"NoSchedule"}],"nodes":1,"machine":"pi2.2xlarge.4","data_disks":[{"size_gb":200}]}"#,
        },
    ],
};
