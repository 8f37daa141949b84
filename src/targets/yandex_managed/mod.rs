//! Yandex Managed Service for Kubernetes.

mod export;
mod figures;
mod impact;
pub mod import;
mod options;
pub mod platform;
mod rules;
pub mod setup;

use super::shared::takeover::is_adopted;
use super::shared::yandex::{self, SUBNETS, child};
use super::{Preset, Target, Template};
use crate::cluster::{ControlPlane, Facts, Managed, Unsupported};
use crate::design::Design;
use crate::design::format::Dialect;
use crate::design::version::minor;
use crate::export::Exporter;

const DIALECT: Dialect = Dialect {
    target: "yandex-managed",
    options: options::CLUSTER,
    group_options: options::GROUP,
    cidr: yandex::USUAL_RANGE,
    pods: Some("10.112.0.0/16"),
    services: "10.96.0.0/16",
    disk_type: "network-ssd",
    boot_disk_gb: 96,
    no_zone: None,
    joiner: "-",
    second_set: None,
};

static FACTS: Facts = Facts {
    control_plane: ControlPlane::Managed(Managed {
        operator: "Yandex",
        describe: |zones| crate::text::counted(zones.len() as u64, "master host"),
        survives: |zones, lost| 2 * zones.iter().filter(|zone| *zone != lost).count() > zones.len(),
        master_per_entry: true,
    }),
    cloud_deals: is_adopted,
    default_max_pods: |design, _, _| pods_per_node(design),
    pod_block: |cluster, _| pod_block(&cluster.design),
    unsupported: &[
        yandex::GPU_TYPE,
        yandex::IOPS,
        yandex::THROUGHPUT,
        yandex::PUBLIC_CIDR,
        yandex::PUBLIC_ID,
        Unsupported {
            pattern: "groups.*.data_disks",
            reason: "A managed node has only a boot disk. Use persistent volumes for data.",
        },
        Unsupported { pattern: "network.dns", reason: "The service chooses the address of cluster DNS." },
    ],
    own_variables: &["folder_id"],
    ..Facts::new("Yandex Managed Kubernetes", DIALECT, "yandex-managed", SUBNETS, &rules::LIMITS, &figures::FIGURES)
};

pub static TARGET: Target = Target {
    facts: &FACTS,
    rules: rules::ALL,
    impacts: &impact::IMPACTS,
    exporter: Exporter { module: export::module, tag: export::tag, child: child::adapt, tfvars: None, native: None },
    templates: &[
        Template::production(
            "Three master hosts and autoscaled workers, in three zones.",
            include_str!("templates/production.json"),
        ),
        Template::development(
            "One master host and two small workers in one zone.",
            include_str!("templates/development.json"),
        ),
        Template::batch(
            "Steady workers, and preemptible machines that scale from zero.",
            include_str!("templates/batch.json"),
        ),
    ],
    presets: &[
        Preset {
            label: "Workers",
            json: r#"{"name":"workers","role":"worker","nodes":1,"machine":{"platform":"standard-v3","cores":4,"memory_gb":16,"core_fraction":100}}"#,
        },
        Preset {
            label: "Spot workers",
            json: r#"{"name":"spot","role":"worker","nodes":1,"autoscaling":{"min":0,"max":6},"machine":{"platform":"standard-v3","cores":4,"memory_gb":16,"core_fraction":100},"spot":true}"#,
        },
        Preset {
            label: "GPU",
            json: r#"{"name":"gpu","role":"worker","taints":[{"key":"nvidia.com/gpu","value":"true","effect":"NoSchedule"}],"nodes":1,"machine":{"platform":"standard-v3-t4i","cores":8,"memory_gb":32,"core_fraction":100},"gpu":{"count":1}}"#,
        },
    ],
};

fn pod_block(design: &Design) -> u64 {
    1 << (32 - design.options().count(&options::NODE_MASK).unwrap_or(24).clamp(24, 28))
}

/// Half a node's block, up to the service's ceiling.
fn pods_per_node(design: &Design) -> u64 {
    (pod_block(design) / 2).min(110)
}

fn has_tunnels(design: &Design) -> bool {
    design.options().text(&options::POD_NETWORK) == Some("cilium")
}

/// The vCPUs and gigabytes in a name such as `s-c2-m8`.
fn master_size(design: &Design) -> Option<(u64, u64)> {
    let (_, size) = design.options().text(&options::MASTER_SIZE)?.split_once("-c")?;
    let (cores, memory) = size.split_once("-m")?;
    Some((cores.parse::<u16>().ok()?.into(), memory.parse::<u16>().ok()?.into()))
}
