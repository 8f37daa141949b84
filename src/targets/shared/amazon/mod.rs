//! What the three AWS targets share.

pub mod addons;
pub mod autoscaler;
pub mod boot;
pub mod child;
pub mod figures;
pub mod firewall;
pub mod iam;
pub mod impact;
pub mod import;
pub mod machine;
pub mod network;
pub mod options;
pub mod platform;
pub mod reserved;
pub mod rules;
pub mod scaling;
pub mod setup;
pub mod snapshots;
mod subnets;
pub mod tags;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use crate::cluster::figures::Figures;
use crate::cluster::limits::Limits;
use crate::cluster::{Cluster, Facts, Scope, Subnets, Unsupported};
use crate::design::field::Section;
use crate::design::format::Dialect;
use crate::targets::{Preset, Template};
use crate::terraform::{Expr, Provider, object};

pub const SUBNETS: Subnets = Subnets { scope: Scope::Zone, widest: 16, narrowest: 28, reserved: 5 };
pub const CREDENTIALS: &str = "AWS credentials that may create networks, machines and IAM roles.";

pub const GPU_FIELD: Unsupported =
    Unsupported { pattern: "groups.*.gpu", reason: "On AWS the machine type decides the GPUs." };

/// The format of a self-managed cluster, with its target's own options.
pub const fn dialect(target: &'static str, options: &'static [Section], group_options: &'static [Section]) -> Dialect {
    let (cidr, pods, services) = ("10.0.0.0/16", Some("10.42.0.0/16"), "10.43.0.0/16");
    Dialect {
        target,
        options,
        group_options,
        cidr,
        pods,
        services,
        disk_type: "gp3",
        boot_disk_gb: 50,
        no_zone: None,
        joiner: "-",
        second_set: None,
    }
}

pub const fn self_managed(
    label: &'static str,
    dialect: Dialect,
    limits: &'static Limits,
    figures: &'static Figures,
) -> Facts {
    Facts { design_tags: Some(&tags::LIMITS), ..Facts::new(label, dialect, "aws", SUBNETS, limits, figures) }
}

/// The templates of a self-managed cluster, from their JSON.
pub const fn templates(production: &'static str, development: &'static str, batch: &'static str) -> [Template; 3] {
    [
        Template::production("Three masters and autoscaled workers, in three zones.", production),
        Template::development("One master and two small workers in one zone.", development),
        Template::batch("Three masters, steady workers, and spot machines that scale from zero.", batch),
    ]
}

/// New groups for a self-managed cluster.
pub const PRESETS: &[Preset] = &[
    Preset { label: "Workers", json: r#"{"name":"workers","role":"worker","nodes":1,"machine":"m6a.xlarge"}"# },
    Preset { label: "Masters", json: r#"{"name":"masters","role":"master","nodes":1,"machine":"m6a.xlarge"}"# },
    Preset {
        label: "Spot workers",
        json: r#"{"name":"spot","role":"worker","nodes":1,"autoscaling":{"min":0,"max":6},"machine":"m6a.xlarge","spot":true}"#,
    },
    Preset {
        label: "GPU",
        json: r#"{"name":"gpu","role":"worker","taints":[{"key":"nvidia.com/gpu","value":"true","effect":"NoSchedule"}],"nodes":1,"machine":"g4dn.xlarge","boot_disk":{"size_gb":100}}"#,
    },
];

pub fn provider(cluster: &Cluster) -> Provider {
    let account = cluster.design.options().text(&options::ACCOUNT_ID);
    Provider::new("hashicorp/aws", "~> 6.46").configured(|block| {
        block.set("region", &cluster.design.region).set("allowed_account_ids", account.map(|id| [id]))
    })
}

/// The tag by which Kubernetes finds what belongs to the cluster.
pub fn cluster_tag(cluster: &Cluster) -> String {
    format!("kubernetes.io/cluster/{}", cluster.design.name)
}

/// Tags that hold only a `Name`.
pub fn named(cluster: &Cluster, part: &str) -> Expr {
    object([("Name", cluster.name(part, 255))])
}
