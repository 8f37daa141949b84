//! A design as an importer puts it together.

use serde_json::json;

use super::Importer;
use super::sheet::{Absent, Sheet};
use super::{Found, Imported, fold};
use crate::catalog::Catalog;
use crate::design::Role;
use crate::terraform::eval::{Config, Failure, Resource, Value};
use crate::text::{distinct, slug};

pub struct Draft<'a> {
    pub catalog: &'a Catalog,
    pub region: String,
    pub cluster: Sheet,
    /// Whether to record what an export needs to take the running pools over.
    pub adopts: bool,
    importer: &'static Importer,
    parts: Vec<Part>,
}

/// The nodes of one resource. Parts that differ only in zone and count are folded into one group.
#[derive(Clone, Debug)]
pub struct Part {
    /// The group's fields, without its name. `zones`, `nodes` and `machine` get placeholders if left unset.
    pub sheet: Sheet,
    pub(super) name: String,
    pub(super) has_exact_name: bool,
    pub(super) stays_apart: bool,
    /// The address and the block of each resource in it.
    pub(super) sources: Vec<(String, Value)>,
    pub(super) unknown_count: Option<Value>,
}

impl Part {
    /// `name` may end in a zone or a number; parts fold only if their names agree without that.
    pub fn new(name: &str, role: Role, resource: &Resource) -> Self {
        Self {
            unknown_count: resource.unknown_count.clone(),
            ..Self::from_value(name, role, &resource.address, &resource.value)
        }
    }

    /// For a group that is no resource, such as an entry of a variable. `source` says where it is from.
    pub fn from_value(name: &str, role: Role, source: &str, value: &Value) -> Self {
        let mut sheet = Sheet::default();
        value.consume();
        sheet.set("role", role.key(), &value.absent());
        Self {
            sheet,
            name: name.into(),
            has_exact_name: false,
            stays_apart: false,
            sources: vec![(source.into(), value.clone())],
            unknown_count: None,
        }
    }

    /// Makes it a group of its own, whatever others are like it.
    pub fn keep_apart(&mut self) {
        self.stays_apart = true;
    }

    /// Gives it its group's very name, from which no zone or number is then taken off.
    pub fn name_exactly(&mut self, name: &str) {
        (self.name, self.has_exact_name) = (name.into(), true);
    }
}

/// The catalogue's zones, or the usual letters where it has none.
pub(super) fn zones_to_assume(catalog: &Catalog, region: &str) -> Vec<String> {
    match catalog.zones() {
        [] => ["a", "b", "c"].map(|letter| format!("{region}{letter}")).into(),
        zones => zones.to_vec(),
    }
}

impl<'a> Draft<'a> {
    pub(super) fn new(importer: &'static Importer, catalog: &'a Catalog, region: &str, found: &Found) -> Self {
        let facts = importer.facts;
        let mut cluster = Sheet { document: json!({"zonewright": 1, "target": facts.id()}), ..Sheet::default() };
        cluster.text("region", &found.region, Absent::Placeholder(region.into()));
        let tidy = slug(&found.title(), facts.max_name).unwrap_or_else(|| "imported".into());
        match found.name.text().filter(|name| !name.is_empty()) {
            Some(name) if name == tidy => cluster.set("name", name, &found.name),
            Some(_) => cluster.assume("name", tidy, &found.name, "a design's name is lower case, digits and hyphens"),
            None => cluster.placeholder("name", tidy, &found.name),
        }
        Self { catalog, region: region.into(), cluster, adopts: false, importer, parts: Vec::new() }
    }

    /// The first zones of the region, for where the files name none.
    pub fn some_zones(&self, count: usize) -> Vec<String> {
        zones_to_assume(self.catalog, &self.region).into_iter().take(count).collect()
    }

    /// The name and the fields of each part that was added.
    pub fn groups(&self) -> impl Iterator<Item = (&str, &Sheet)> {
        self.parts.iter().map(|part| (part.name.as_str(), &part.sheet))
    }

    pub fn add(&mut self, mut part: Part) {
        let source = part.sources[0].1.absent();
        if part.sheet.get("zones").is_none() {
            part.sheet.placeholder("zones", self.some_zones(1), &source);
        }
        let is_counted = part.sheet.get("karpenter").is_none();
        if is_counted && part.sheet.get("nodes").is_none() {
            part.sheet.placeholder("nodes", 1, &source);
        }
        if is_counted && part.sheet.get("machine").is_none() {
            let example = (self.importer.example)().groups.pop().map(|group| group.machine.to_value());
            part.sheet.placeholder("machine", example, &source);
        }
        if let Some(count) = part.unknown_count.take().filter(|_| is_counted) {
            let nodes = part.sheet.document["nodes"].clone();
            part.sheet.placeholder("nodes", nodes, &count);
        }
        self.parts.push(part);
    }

    pub(super) fn finish(mut self, config: &Config, found: &Found) -> Result<Imported, Failure> {
        let name = self.cluster.document["name"].as_str().unwrap_or_default();
        let groups = fold::fold(std::mem::take(&mut self.parts), self.importer.facts, name);
        found.anchor.iter().for_each(|anchor| config.resources[*anchor].value.consume());
        self.fill_in(&groups, &found.name.absent());
        Imported::assemble(self.cluster, groups, config, &self.importer.facts.dialect)
    }

    /// Gives the cluster what a design must have.
    fn fill_in(&mut self, groups: &[Part], nowhere: &Value) {
        if self.cluster.get("kubernetes").is_none() {
            self.cluster.placeholder("kubernetes", (self.importer.example)().kubernetes, nowhere);
        }
        if self.importer.facts.placed_control_plane().is_some() && self.cluster.get("control_plane.zones").is_none() {
            let used = distinct(groups.iter().flat_map(|group| fold::zones(&group.sheet)));
            let zones = distinct(used.into_iter().chain(self.some_zones(3))).into_iter().take(3).collect::<Vec<_>>();
            self.cluster.placeholder("control_plane.zones", zones, nowhere);
        }
    }
}
