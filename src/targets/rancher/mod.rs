//! Rancher on AWS: a custom RKE2 cluster whose nodes register from scaling groups.

mod concurrency;
mod export;
mod impact;
pub mod import;
mod options;
mod rules;
mod tfvars;

use super::{ControlPlane, Target, Template, Unsupported, amazon};
use crate::design::format::Dialect;

pub static TARGET: Target = Target {
    dialect: Dialect {
        target: "rancher",
        options: options::CLUSTER,
        group_options: options::GROUP,
        cidr: "10.0.0.0/16",
        pods: Some("10.42.0.0/16"),
        services: "10.43.0.0/16",
        disk_type: "gp3",
        boot_disk_gb: 50,
    },
    label: "Rancher on AWS",
    catalog: "aws",
    control_plane: ControlPlane::SelfManaged,
    subnets: amazon::SUBNETS,
    max_name: 63,
    max_group_id: 63,
    cloud_deals: |_| true,
    counts_per_zone: false,
    default_max_pods: |_, _, _| 110,
    pod_block: |_, _| 256,
    unsupported: &[
        Unsupported { pattern: "control_plane", reason: "Here the master groups are the control plane." },
        Unsupported { pattern: "access.api", reason: "Clients reach the API through Rancher, and nodes stay private." },
        Unsupported { pattern: "groups.*.gpu", reason: "On AWS the machine type decides the GPUs." },
        Unsupported { pattern: "groups.*.kubernetes", reason: "Rancher keeps every node on the cluster's version." },
    ],
    pins: |_| Vec::new(),
    limits: &rules::LIMITS,
    figures: &amazon::figures::FIGURES,
    rules: rules::ALL,
    templates: &[
        Template {
            name: "production",
            title: "Production",
            summary: "Three masters and autoscaled workers, in three zones.",
            json: include_str!("templates/production.json"),
        },
        Template {
            name: "development",
            title: "Development",
            summary: "One master and two small workers in one zone.",
            json: include_str!("templates/development.json"),
        },
        Template {
            name: "batch",
            title: "Batch",
            summary: "Three masters, steady workers, and spot machines that scale from zero.",
            json: include_str!("templates/batch.json"),
        },
    ],
    presets: amazon::PRESETS,
    impacts: &impact::IMPACTS,
    module: export::module,
    tfvars: Some(tfvars::export),
    native: None,
};
