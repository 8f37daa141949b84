//! A design together with what is known about it. Rules, figures and exports all start from this.

mod facts;
pub mod figures;
pub mod launch;
pub mod layout;
pub mod limits;
pub mod marks;
pub mod setup;
mod severity;
pub mod split;
pub mod unsupported;
pub mod views;

use std::net::Ipv4Addr;
use std::sync::Arc;

pub use self::facts::{ControlPlane, Facts, Managed, RangeOption, Scope, Subnets};
use self::layout::{Layout, Placement, range_size};
use self::marks::{Marks, Part};
pub use self::severity::Severity;
pub use self::unsupported::Unsupported;
use crate::catalog::Catalog;
use crate::design::version::Version;
use crate::design::{Design, Edit, Group, ReadError};
use crate::terraform::identifier;

#[derive(Debug)]
pub struct Cluster {
    pub design: Design,
    pub facts: &'static Facts,
    pub catalog: Arc<Catalog>,
    pub layout: Layout,
    /// While a child module is written: the marks that stand for its name, and the name that it has by default.
    name_input: Option<(Marks, String)>,
    has_marks: bool,
}

impl Cluster {
    /// `facts` and `catalog` are those of the design's target and region.
    pub fn new(design: Design, facts: &'static Facts, catalog: Arc<Catalog>) -> Self {
        let mut cluster = Self {
            layout: Layout::of(&design, facts, &catalog),
            design,
            facts,
            catalog,
            name_input: None,
            has_marks: false,
        };
        cluster.launch_pools();
        cluster
    }

    /// Whether the design has this cluster's target and region, and so its catalogue.
    #[cfg(target_arch = "wasm32")]
    pub fn is_where(&self, design: &Design) -> bool {
        design.dialect.target == self.design.dialect.target && design.region == self.design.region
    }

    /// Another design on the same target and in the same region.
    pub fn with(&self, design: Design) -> Self {
        Self::new(design, self.facts, self.catalog.clone())
    }

    pub fn edited(&self, edits: &[Edit]) -> Result<Self, ReadError> {
        Ok(self.with(self.design.edited(edits)?))
    }

    pub fn placement(&self, group: &Group) -> &Placement {
        &self.layout.groups[group.index]
    }

    /// Whether the region has this zone, or could have it where the catalogue's list is not whole.
    #[cfg(target_arch = "wasm32")]
    pub fn may_have_zone(&self, zone: &String) -> bool {
        let is_plausible = zone.starts_with(&self.design.region) && crate::text::is_slug(zone);
        self.catalog.zones().contains(zone) || self.catalog.has_more_zones() && is_plausible
    }

    pub fn version(&self) -> Option<Version<'_>> {
        Version::parse(&self.design.kubernetes)
    }

    pub fn etcd_groups(&self) -> impl Iterator<Item = &Group> {
        self.design.groups.iter().filter(|group| group.role.runs_etcd())
    }

    pub fn etcd_members(&self) -> u64 {
        self.etcd_groups().map(|group| group.nodes).sum()
    }

    /// The tenth service address, where cluster DNS is unless the design says otherwise.
    pub fn default_dns(&self) -> Option<Ipv4Addr> {
        let services = self.layout.services_range.filter(|range| range_size(*range) > 11)?;
        Some((u32::from(services.network()) + 10).into())
    }

    pub fn dns(&self) -> Option<String> {
        self.design.network.dns.clone().or_else(|| self.default_dns().map(|address| address.to_string()))
    }

    /// A cloud name: the cluster's name, then `part`, within `max` characters.
    pub fn name(&self, part: &str, max: usize) -> String {
        self.prefixed_name("", part, max)
    }

    pub fn prefixed_name(&self, prefix: &str, part: &str, max: usize) -> String {
        match &self.name_input {
            Some((marks, _)) => marks.of(Part::Fitted { prefix, part, max }),
            None => crate::text::fit(&format!("{prefix}{}-{part}", self.design.name), max),
        }
    }

    /// The name to decide by. `design.name` may be a mark, which is good only for putting into text.
    pub fn default_name(&self) -> &str {
        self.name_input.as_ref().map_or(&self.design.name, |(_, name)| name)
    }

    /// Whether text made from it may hold what only Terraform will know.
    pub fn has_inputs(&self) -> bool {
        self.has_marks
    }

    /// The same cluster, with marks in place of its variables.
    pub fn with_variables_as(&self, marks: &Marks) -> Self {
        let design = self.design.with_variables_as(&|name| marks.of(Part::Variable(&identifier(name))));
        Self { has_marks: true, ..self.with(design) }
    }

    /// The same cluster, with marks in place of its name and of what is made from that.
    pub fn with_name_as(mut self, marks: &Marks) -> Self {
        let name = std::mem::replace(&mut self.design.name, marks.of(Part::Name));
        Self { name_input: Some((marks.clone(), name)), ..self }
    }
}
