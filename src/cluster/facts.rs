//! The plain data that describes a target. Shared code asks this for a capability, never for a name.

use super::figures::Figures;
use super::launch::Launcher;
use super::limits::Limits;
use super::{Cluster, Unsupported};
use crate::catalog::Catalog;
use crate::design::field::Field;
use crate::design::format::{DESIGN, Dialect};
use crate::design::{Design, Edit, Group, Path, Pattern};
use crate::text::Pairs;

#[derive(Debug)]
pub struct Facts {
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
    /// Whether pods take their addresses from the pod range, where the dialect has one.
    pub has_pod_range: fn(&Design) -> bool,
    /// Whether an upgrade of a group may be told to add nodes, and to stop some.
    pub upgrade_ways: fn(&Group) -> [bool; 2],
    /// `None` where Karpenter cannot run.
    pub launcher: Option<Launcher>,
    /// Core fields that this target cannot express. Forms hide them, a rule reports them, exports name them.
    pub unsupported: &'static [Unsupported],
    /// Values that the export would otherwise derive, which the editor writes into the design.
    #[cfg_attr(not(any(test, target_arch = "wasm32")), expect(dead_code, reason = "only the page reads it"))]
    pub pins: fn(&Cluster) -> Vec<Edit>,
    /// The variables that its exports may declare for themselves.
    pub own_variables: &'static [&'static str],
    /// The limits of the design's own tags, where they reach resources that are stricter than machines.
    pub design_tags: Option<&'static Pairs>,
    /// Options whose tags join the design's on one resource.
    pub tag_options: &'static [&'static Field],
    /// Options that give a range, or name one that exists.
    pub range_options: &'static [RangeOption],
    /// A service range of the cloud's own, which any number of connected clusters may have.
    pub reusable_range: Option<&'static str>,
    /// What the shared rules hold a design to.
    pub limits: &'static Limits,
    pub figures: &'static Figures,
}

/// Its fields are dotted keys, from the design or from each group.
#[derive(Debug)]
pub struct RangeOption {
    pub noun: &'static str,
    pub is_of_group: bool,
    pub addresses: &'static str,
    /// Names the range, which then exists already.
    pub existing: Option<&'static str>,
}

impl RangeOption {
    pub const fn of_cluster(noun: &'static str, addresses: &'static str, existing: Option<&'static str>) -> Self {
        Self { noun, is_of_group: false, addresses, existing }
    }

    pub const fn of_group(noun: &'static str, addresses: &'static str, existing: Option<&'static str>) -> Self {
        Self { noun, is_of_group: true, addresses, existing }
    }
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
    #[cfg_attr(not(any(test, target_arch = "wasm32")), expect(dead_code, reason = "only the page reads it"))]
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

impl Facts {
    /// What every target must state. The rest starts as it is for a cluster that runs its own masters.
    pub const fn new(
        label: &'static str,
        dialect: Dialect,
        catalog: &'static str,
        subnets: Subnets,
        limits: &'static Limits,
        figures: &'static Figures,
    ) -> Self {
        Self {
            dialect,
            label,
            catalog,
            subnets,
            limits,
            figures,
            control_plane: ControlPlane::SelfManaged,
            // Longer derived names are cut and given a hash.
            max_name: 63,
            max_group_id: 63,
            cloud_deals: |_| false,
            counts_per_zone: false,
            // Kubernetes' own defaults.
            default_max_pods: |_, _, _| 110,
            pod_block: |_, _| 256,
            has_pod_range: |_| true,
            upgrade_ways: |_| [true; 2],
            launcher: None,
            unsupported: &[],
            own_variables: &[],
            design_tags: None,
            tag_options: &[],
            range_options: &[],
            reusable_range: None,
            pins: |_| Vec::new(),
        }
    }

    pub const fn id(&self) -> &'static str {
        self.dialect.target
    }

    pub fn managed(&self) -> Option<&Managed> {
        match &self.control_plane {
            ControlPlane::Managed(managed) => Some(managed),
            ControlPlane::SelfManaged => None,
        }
    }

    /// A cloud-run control plane whose zones the design chooses.
    pub fn placed_control_plane(&self) -> Option<&Managed> {
        self.managed().filter(|_| self.supports("control_plane"))
    }

    /// Why the target cannot express a field, or one that holds it, if it cannot.
    pub fn refusal(&self, path: &Path) -> Option<&'static str> {
        let fields = self.unsupported.iter().chain(self.launcher.is_none().then_some(&Unsupported::KARPENTER));
        fields.into_iter().find(|field| Pattern(field.pattern).covers(path.steps())).map(|field| field.reason)
    }

    /// Whether the target can express the field with this [`Unsupported::pattern`].
    pub fn supports(&self, pattern: &str) -> bool {
        debug_assert!(Pattern(pattern).fits_fields(DESIGN, &self.dialect), "{pattern} names no field");
        self.unsupported.iter().all(|unsupported| unsupported.pattern != pattern)
    }
}
