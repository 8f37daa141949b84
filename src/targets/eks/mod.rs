//! Amazon EKS with managed node groups.

mod addons;
mod adopted;
mod child;
mod eksctl;
mod export;
mod figures;
mod image;
mod impact;
pub mod import;
mod karpenter;
mod options;
mod placement;
pub mod platform;
mod pods;
mod prune;
mod rules;
pub mod setup;
mod tags;
mod user_data;

use self::prune::prune;
use super::shared::amazon;
use super::{Preset, Target, Template};
use crate::check::ranges::is_private;
use crate::cluster::layout::{Cell, parse_range};
use crate::cluster::{ControlPlane, Facts, Managed, Unsupported};
use crate::design::format::Dialect;
use crate::design::version::minor;
use crate::design::{Design, Group};
use crate::export::Exporter;
use crate::text::distinct;

const DIALECT: Dialect = Dialect {
    target: "eks",
    options: options::CLUSTER,
    group_options: options::GROUP,
    cidr: "10.0.0.0/16",
    pods: None,
    services: "172.20.0.0/16",
    disk_type: "gp3",
    boot_disk_gb: 80,
    no_zone: None,
    joiner: "-",
    second_set: None,
};

static FACTS: Facts = Facts {
    control_plane: ControlPlane::Managed(Managed {
        operator: "AWS",
        describe: |_| "Regional, reached through these zones".into(),
        survives: |zones, lost| zones.iter().any(|zone| zone != lost),
        master_per_entry: false,
    }),
    max_name: 100,
    default_max_pods: pods::default_max,
    pod_block: |_, _| 0,
    launcher: Some(karpenter::LAUNCHER),
    unsupported: &[
        Unsupported { pattern: "network.pods", reason: "EKS has no pod range: pods take addresses of their subnet." },
        Unsupported { pattern: "network.dns", reason: "EKS always puts cluster DNS at the tenth service address." },
        Unsupported { pattern: "groups.*.gpu", reason: "On AWS, GPUs come with the machine type." },
    ],
    design_tags: Some(&tags::LIMITS),
    tag_options: &[&options::CLUSTER_TAGS],
    ..Facts::new("Amazon EKS", DIALECT, "eks", amazon::SUBNETS, &rules::LIMITS, &figures::FIGURES)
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
        native: Some(eksctl::config),
    },
    templates: &[
        Template::production(
            "Autoscaled workers in three zones, spot nodes for batch jobs, EBS volumes and audit logs.",
            include_str!("templates/production.json"),
        ),
        Template::development(
            "One small autoscaled group in two zones, behind one NAT gateway.",
            include_str!("templates/development.json"),
        ),
        Template::gpu(
            "Three system nodes, and a group of L4 GPUs that can scale to zero.",
            include_str!("templates/gpu.json"),
        ),
        Template {
            name: "karpenter",
            title: "Karpenter",
            summary: "Three system nodes, and a pool that launches whatever machines its pods need.",
            json: include_str!("templates/karpenter.json"),
        },
    ],
    presets: &[
        Preset { label: "Workers", json: r#"{"name":"workers","role":"worker","nodes":1,"machine":"m6i.xlarge"}"# },
        Preset {
            label: "Spot workers",
            json: r#"{"name":"spot","role":"worker","nodes":1,"autoscaling":{"min":0,"max":6},"machine":"m6i.xlarge","spot":true,"options":{"alternative_machines":["m5.xlarge","m5d.xlarge"]}}"#,
        },
        Preset {
            label: "GPU",
            json: r#"{"name":"gpu","role":"worker","taints":[{"key":"nvidia.com/gpu","value":"true","effect":"NoSchedule"}],"nodes":1,"machine":"g4dn.xlarge"}"#,
        },
        Preset {
            label: "Karpenter pool",
            json: r#"{"name":"pool","role":"worker","karpenter":{"requirements":["kubernetes.io/arch=amd64","karpenter.k8s.aws/instance-category in (c,m,r)","karpenter.k8s.aws/instance-generation>4"],"limits":{"cpu":"96"}}}"#,
        },
    ],
};

/// EKS tags every group for discovery. This tag narrows that to those which the design lets scale.
const SCALES_TAG: &str = "zonewright/autoscaled";
const ADMIN_POLICY: &str = "arn:aws:eks::aws:cluster-access-policy/AmazonEKSClusterAdminPolicy";

/// The groups that are no Karpenter pools.
fn node_groups(design: &Design) -> impl Iterator<Item = &Group> {
    design.groups.iter().filter(|group| group.pool().is_none())
}

/// The same, in the order of the export's blocks.
fn node_groups_in_order(design: &Design) -> impl Iterator<Item = &Group> {
    design.groups_in_start_order().into_iter().filter(|group| group.pool().is_none())
}

fn needs_autoscaler(design: &Design) -> bool {
    node_groups(design).any(|group| group.autoscaling.is_some())
}

/// The group's own machine type, then its alternatives.
fn machines(group: &Group) -> Vec<&str> {
    let written = group.options().at(options::ALTERNATIVES.key).items().filter(|_| group.pool().is_none());
    let alternatives = written.filter_map(|name| name.0.as_str());
    distinct(std::iter::once(group.machine.name()).chain(alternatives))
}

/// What a node group's name starts with. Of its 63 characters, the provider's suffix takes 26 and our hyphen one.
fn name_prefix(group: &Group, zone: &str) -> String {
    crate::text::fit(&format!("{}-{zone}", group.id), 36) + "-"
}

/// What the public endpoint admits. EKS refuses private ranges there and reads an empty list as everyone, so without
/// any the endpoint stays off.
fn public_ranges(design: &Design) -> Vec<&String> {
    let is_public = |text: &&String| design.access.public_api && !parse_range(text).is_some_and(is_private);
    distinct(design.access.api_cidrs.iter().filter(is_public))
}

/// Whether the autoscaler owns the running size of a group's node group in one zone.
fn autoscales(group: &Group, cell: &Cell) -> bool {
    group.autoscaling.is_some() && cell.max > 0
}
