//! Self-managed RKE2 on AWS: servers as instances, workers as scaling groups.

mod export;
mod figures;
mod impact;
pub mod import;
mod options;
mod rules;
mod servers;
mod tack;

use super::{ControlPlane, Target, Unsupported, amazon};
use crate::design::format::Dialect;

pub static TARGET: Target = Target {
    dialect: Dialect {
        target: "aws",
        options: options::CLUSTER,
        group_options: options::GROUP,
        cidr: "10.0.0.0/16",
        pods: Some("10.42.0.0/16"),
        services: "10.43.0.0/16",
        disk_type: "gp3",
        boot_disk_gb: 50,
    },
    label: "AWS, self-managed",
    catalog: "aws",
    control_plane: ControlPlane::SelfManaged,
    subnets: amazon::SUBNETS,
    // Longer derived names are cut and given a hash.
    max_name: 63,
    max_group_id: 63,
    cloud_deals: |group| !group.role.is_server(),
    counts_per_zone: false,
    default_max_pods: |_, _, _| 110,
    pod_block: |_, _| 256,
    unsupported: &[amazon::GPU_FIELD, Unsupported::CONTROL_PLANE],
    pins: |_| Vec::new(),
    limits: &amazon::rules::LIMITS,
    figures: &figures::FIGURES,
    rules: rules::ALL,
    templates: &amazon::templates(
        include_str!("templates/production.json"),
        include_str!("templates/development.json"),
        include_str!("templates/batch.json"),
    ),
    presets: amazon::PRESETS,
    impacts: &impact::IMPACTS,
    module: export::module,
    tfvars: Some(tack::tfvars),
    native: None,
};
