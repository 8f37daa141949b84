//! The registry of targets, and the capabilities that shared code asks of each.

mod amazon;
mod aws;
mod cce;
mod eks;
pub mod figures;
mod gke;
pub mod limits;
mod rancher;
mod registry;
mod rke2;
mod template;
mod views;
mod yandex;

pub use self::registry::*;
pub use self::template::Template;
use crate::analysis::diff::effect::Impacts;
use crate::catalog::Catalog;
use crate::check::Rule;
use crate::cluster::Cluster;
use crate::design::format::Dialect;
use crate::design::{Design, Edit, Group};
use crate::export::Partial;
use crate::terraform::Module;

// The first target's first template is what a new visitor sees.
register! {
    gke,
    aws,
    rancher,
    yandex,
    eks,
    cce,
}

#[derive(Debug)]
pub struct Target {
    pub dialect: Dialect,
    pub label: &'static str,
    /// A folder of `public/catalog/`.
    pub catalog: &'static str,
    pub control_plane: ControlPlane,
    pub subnets: Subnets,
    /// The longest names that the cloud takes. Both are lower-case letters, digits and hyphens.
    pub max_name: usize,
    pub max_group_id: usize,
    /// Whether the cloud, not the export, decides which zone gets a group's odd node.
    pub cloud_deals: fn(&Group) -> bool,
    /// Whether a group's node count must divide by its zones.
    pub counts_per_zone: bool,
    pub default_max_pods: fn(&Design, &Group, &Catalog) -> u64,
    /// Addresses of the cluster's pod range that one node takes; 0 if it takes none there.
    pub pod_block: fn(&Cluster, &Group) -> u64,
    /// Core fields that this target cannot express. Forms hide them, a rule reports them, exports name them.
    pub unsupported: &'static [Unsupported],
    /// Values that the export would otherwise derive, which the editor writes into the design.
    pub pins: fn(&Cluster) -> Vec<Edit>,
    /// What the shared rules hold a design to.
    pub limits: &'static limits::Limits,
    pub figures: &'static figures::Figures,
    pub rules: &'static [&'static Rule],
    /// The first is the default.
    pub templates: &'static [Template],
    /// New groups for the palette.
    pub presets: &'static [Preset],
    /// What a change to each field does to a running cluster.
    pub impacts: &'static Impacts,
    pub module: fn(&Cluster) -> Module,
    /// Variables for the public module that the target grew from.
    pub tfvars: Option<fn(&Cluster) -> Partial>,
    /// The input of the cloud's own tool.
    pub native: Option<fn(&Cluster) -> Partial>,
}

#[derive(Debug)]
pub enum ControlPlane {
    /// Master groups of the design's own.
    SelfManaged,
    Managed(Managed),
}

#[derive(Debug)]
pub struct Managed {
    /// Who runs it, as in "run by Google".
    pub operator: &'static str,
    /// What these zones amount to, for the canvas.
    pub describe: fn(&[String]) -> String,
    /// Whether the API outlives the loss of one zone.
    pub survives: fn(zones: &[String], lost: &str) -> bool,
    /// Whether each entry of the zones is one master, so that a zone may repeat.
    pub master_per_entry: bool,
}

#[derive(Debug)]
pub struct Subnets {
    pub scope: Scope,
    /// Prefix lengths that the cloud takes.
    pub widest: u8,
    pub narrowest: u8,
    /// Addresses in each subnet that nodes cannot have.
    pub reserved: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Scope {
    Zone,
    Region,
}

#[derive(Debug)]
pub struct Unsupported {
    /// Dotted keys; `*` stands for any group, entry or item.
    pub pattern: &'static str,
    pub reason: &'static str,
}

impl Unsupported {
    /// On every [`ControlPlane::SelfManaged`] target.
    const CONTROL_PLANE: Self =
        Self { pattern: "control_plane", reason: "Here the master groups are the control plane." };
}

#[derive(Debug)]
pub struct Preset {
    pub label: &'static str,
    /// A group, as JSON, without zones.
    pub json: &'static str,
}

impl Target {
    pub fn id(&self) -> &'static str {
        self.dialect.target
    }

    pub fn managed(&self) -> Option<&Managed> {
        match &self.control_plane {
            ControlPlane::Managed(managed) => Some(managed),
            ControlPlane::SelfManaged => None,
        }
    }

    /// Whether the target can express the field with this [`Unsupported::pattern`].
    pub fn supports(&self, pattern: &str) -> bool {
        self.unsupported.iter().all(|unsupported| unsupported.pattern != pattern)
    }
}
