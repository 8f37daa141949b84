//! Yandex Cloud: Compute instance groups, with RKE2 installed by cloud-init.

mod api;
mod export;
mod hostnames;
mod impact;
pub mod import;
mod options;
pub mod platform;
mod rules;
pub mod setup;
mod tags;

use super::shared::yandex::{self, SPEED_FOLLOWS_SIZE, SUBNETS, child, figures};
use super::{Preset, Target, Template};
use crate::cluster::{Facts, Unsupported};
use crate::design::Group;
use crate::design::format::Dialect;
use crate::export::Exporter;

const DIALECT: Dialect = Dialect {
    target: "yandex",
    options: options::CLUSTER,
    group_options: options::GROUP,
    cidr: yandex::USUAL_RANGE,
    pods: Some("10.42.0.0/16"),
    services: "10.43.0.0/16",
    disk_type: "network-ssd",
    boot_disk_gb: 40,
    no_zone: None,
    joiner: "-",
    second_set: None,
};
static FACTS: Facts = Facts {
    // The provider sends zones as a set, so their written order decides nothing.
    cloud_deals: |_| true,
    unsupported: &[
        yandex::GPU_TYPE,
        yandex::IOPS,
        yandex::THROUGHPUT,
        Unsupported { pattern: "groups.*.data_disks.*.iops", reason: SPEED_FOLLOWS_SIZE },
        Unsupported { pattern: "groups.*.data_disks.*.throughput_mibps", reason: SPEED_FOLLOWS_SIZE },
        Unsupported::EXISTING_CLUSTER,
        Unsupported::CONTROL_PLANE,
        yandex::PUBLIC_CIDR,
        yandex::PUBLIC_ID,
    ],
    pins: api::pins,
    own_variables: &["folder_id", "ssh_public_key"],
    tag_options: &[&options::GROUP_LABELS],
    ..Facts::new("Yandex Cloud", DIALECT, "yandex", SUBNETS, &rules::LIMITS, &figures::FIGURES)
};

pub static TARGET: Target = Target {
    facts: &FACTS,
    rules: rules::ALL,
    impacts: &impact::IMPACTS,
    exporter: Exporter {
        module: export::module,
        tag: tags::apply,
        child: child::adapt,
        tfvars: None,
        native: Some(export::native),
    },
    templates: &[
        Template::production(
            "Three masters and autoscaled workers, in three zones.",
            include_str!("templates/production.json"),
        ),
        Template::development(
            "One master and two small workers in one zone.",
            include_str!("templates/development.json"),
        ),
        Template::batch(
            "Three masters, steady workers, and preemptible machines for jobs.",
            include_str!("templates/batch.json"),
        ),
    ],
    presets: &[
        Preset {
            label: "Workers",
            json: r#"{"name":"workers","role":"worker","nodes":1,"machine":{"platform":"standard-v3","cores":4,"memory_gb":16,"core_fraction":100}}"#,
        },
        Preset {
            label: "Masters",
            json: r#"{"name":"masters","role":"master","nodes":1,"machine":{"platform":"standard-v3","cores":4,"memory_gb":8,"core_fraction":100}}"#,
        },
        Preset {
            label: "Spot workers",
            json: r#"{"name":"spot","role":"worker","nodes":1,"machine":{"platform":"standard-v3","cores":4,"memory_gb":16,"core_fraction":100},"spot":true}"#,
        },
        Preset {
            label: "GPU",
            json: r#"{"name":"gpu","role":"worker","taints":[{"key":"nvidia.com/gpu","value":"true","effect":"NoSchedule"}],"nodes":1,"machine":{"platform":"standard-v3-t4i","cores":8,"memory_gb":32,"core_fraction":100},"gpu":{"count":1},"boot_disk":{"size_gb":100},"options":{"image_family":"ubuntu-2204-lts-cuda-12-2"}}"#,
        },
    ],
};

/// Groups that run the API stand behind its balancer.
fn has_target_group(group: &Group) -> bool {
    group.role.runs_api() || group.options().flag(&options::TARGET_GROUP)
}
