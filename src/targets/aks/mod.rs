//! Azure Kubernetes Service, with Linux scale-set pools.

mod export;
mod figures;
mod impact;
pub mod import;
mod options;
pub mod platform;
mod pools;
mod rules;
pub mod setup;

use super::{Preset, Target, Template};
use crate::cluster::{ControlPlane, Facts, Managed, Scope, Subnets, Unsupported};
use crate::design::Design;
use crate::design::format::Dialect;
use crate::export::Exporter;

const NONZONAL: &str = "nonzonal";
const SPOT_KEY: &str = "kubernetes.azure.com/scalesetpriority";
/// As the only authorized range, it admits nobody from outside.
const NOBODY: &str = "0.0.0.0/32";

const DIALECT: Dialect = Dialect {
    target: "aks",
    options: options::CLUSTER,
    group_options: options::GROUP,
    cidr: "10.0.0.0/16",
    pods: Some("10.244.0.0/16"),
    services: "10.43.0.0/20",
    disk_type: "Managed",
    boot_disk_gb: 128,
    no_zone: Some(NONZONAL),
    joiner: "",
    second_set: None,
};

const SUBNETS: Subnets = Subnets { scope: Scope::Region, widest: 2, narrowest: 29, reserved: 5 };
const NO_PUBLIC_SUBNETS: &str = "Azure has no separate public subnets.";
const NO_SPEED: &str = "An OS disk's speed follows from its size and the machine's.";

static FACTS: Facts = Facts {
    control_plane: ControlPlane::Managed(Managed {
        operator: "Microsoft",
        describe: |_| String::new(),
        survives: |_, _| true,
        master_per_entry: false,
    }),
    // That of the DNS prefix.
    max_name: 54,
    max_group_id: pools::MAX_NAME,
    cloud_deals: |group| !pools::is_split(group),
    default_max_pods: |design, _, _| if is_overlay(design) { 250 } else { 30 },
    pod_block: |cluster, _| if is_overlay(&cluster.design) { 256 } else { 0 },
    has_pod_range: is_overlay,
    upgrade_ways: |group| [!group.spot, !group.spot && !pools::is_system(group)],
    unsupported: &[
        Unsupported { pattern: "control_plane", reason: "Microsoft places the control plane." },
        Unsupported { pattern: "groups.*.gpu", reason: "On Azure, GPUs come with the machine's size." },
        Unsupported {
            pattern: "groups.*.data_disks",
            reason: "An AKS pool has only an OS disk. Use persistent volumes for data.",
        },
        Unsupported { pattern: "groups.*.boot_disk.iops", reason: NO_SPEED },
        Unsupported { pattern: "groups.*.boot_disk.throughput_mibps", reason: NO_SPEED },
        Unsupported { pattern: "network.subnets.*.public_cidr", reason: NO_PUBLIC_SUBNETS },
        Unsupported { pattern: "network.subnets.*.public_id", reason: NO_PUBLIC_SUBNETS },
        Unsupported {
            pattern: "access.ssh_cidrs",
            reason: "AKS manages the nodes' security group, which admits the virtual network.",
        },
    ],
    own_variables: &["subscription_id", "resource_group_name"],
    tag_options: &[&options::CLUSTER_TAGS],
    ..Facts::new("Azure AKS", DIALECT, "azure", SUBNETS, &rules::LIMITS, &figures::FIGURES)
};

pub static TARGET: Target = Target {
    facts: &FACTS,
    rules: rules::ALL,
    impacts: &impact::IMPACTS,
    // Every resource names its location and its resource group, so a child module needs nothing more.
    exporter: Exporter { module: export::module, tag: export::tag, child: |_, _| {}, tfvars: None, native: None },
    templates: &[
        Template::production(
            "A system pool and autoscaled workers in three zones, and spot nodes for batch jobs.",
            include_str!("templates/production.json"),
        ),
        Template::development(
            "One small pool for everything, on the free tier.",
            include_str!("templates/development.json"),
        ),
        Template::gpu(
            "A system pool, and a pool of T4 GPUs that can scale to zero.",
            include_str!("templates/gpu.json"),
        ),
    ],
    presets: &[
        Preset {
            label: "Workers",
            json: r#"{"name":"workers","role":"worker","nodes":1,"machine":"Standard_D4s_v5","max_pods":110}"#,
        },
        Preset {
            label: "Spot workers",
            json: r#"{"name":"spot","role":"worker","nodes":1,"autoscaling":{"min":0,"max":6},"machine":"Standard_D4s_v5","max_pods":110,"spot":true}"#,
        },
        Preset {
            label: "GPU",
            json: r#"{"name":"gpu","role":"worker","taints":[{"key":"sku","value":"gpu","effect":"NoSchedule"}],"nodes":1,"machine":"Standard_NC4as_T4_v3","max_pods":110}"#,
        },
    ],
};

fn is_overlay(design: &Design) -> bool {
    design.options().text(&options::POD_NETWORK) != Some("node-subnet")
}

fn node_resource_group(cluster: &crate::cluster::Cluster) -> String {
    cluster.name("nodes", 80)
}
