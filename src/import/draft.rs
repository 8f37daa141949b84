//! A design as an importer puts it together.

use serde_json::{Value as Json, json};

use super::sheet::{Absent, Note, NoteKind, Sheet};
use super::{Found, Imported, fold};
use crate::catalog::Catalog;
use crate::design::{Design, Path, Role, Step};
use crate::targets::Target;
use crate::terraform::eval::{Config, Failure, Resource, Value};
use crate::text::{distinct, slug};

pub struct Draft<'a> {
    pub catalog: &'a Catalog,
    pub region: String,
    pub cluster: Sheet,
    target: &'static Target,
    parts: Vec<Part>,
}

/// The nodes of one resource. Parts that differ only in zone and count are folded into one group.
#[derive(Clone, Debug)]
pub struct Part {
    /// The group's fields, without its name. `zones`, `nodes` and `machine` get placeholders if left unset.
    pub sheet: Sheet,
    pub(super) name: String,
    pub(super) has_exact_name: bool,
    /// The address and the block of each resource in it.
    pub(super) sources: Vec<(String, Value)>,
    unknown_count: Option<Value>,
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
        sheet.set("role", role.key(), &Value { place: value.place.clone(), ..Value::default() });
        Self {
            sheet,
            name: name.into(),
            has_exact_name: false,
            sources: vec![(source.into(), value.clone())],
            unknown_count: None,
        }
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
    pub(super) fn new(target: &'static Target, catalog: &'a Catalog, region: &str, found: &Found) -> Self {
        let mut cluster = Sheet { document: json!({"zonewright": 1, "target": target.id()}), ..Sheet::default() };
        cluster.text("region", &found.region, Absent::Placeholder(region.into()));
        let tidy = slug(&found.title(), target.max_name).unwrap_or_else(|| "imported".into());
        match found.name.text().filter(|name| !name.is_empty()) {
            Some(name) if name == tidy => cluster.set("name", name, &found.name),
            Some(_) => cluster.assume("name", tidy, &found.name, "a design's name is lower case, digits and hyphens"),
            None => cluster.placeholder("name", tidy, &found.name),
        }
        Self { catalog, region: region.into(), cluster, target, parts: Vec::new() }
    }

    /// The first zones of the region, for where the files name none.
    pub fn some_zones(&self, count: usize) -> Vec<String> {
        zones_to_assume(self.catalog, &self.region).into_iter().take(count).collect()
    }

    pub fn add(&mut self, mut part: Part) {
        let source = Value { place: part.sources[0].1.place.clone(), ..Value::default() };
        let example = self.target.templates[0].design().groups.pop().map(|group| group.machine.to_value());
        for (key, value) in
            [("zones", self.some_zones(1).into()), ("nodes", 1.into()), ("machine", example.unwrap_or_default())]
        {
            if part.sheet.get(key).is_none() {
                part.sheet.placeholder(key, value, &source);
            }
        }
        if let Some(count) = part.unknown_count.take() {
            let nodes = part.sheet.document["nodes"].clone();
            part.sheet.placeholder("nodes", nodes, &count);
        }
        self.parts.push(part);
    }

    pub(super) fn finish(mut self, config: &Config, found: &Found) -> Result<Imported, Failure> {
        let groups = fold::fold(std::mem::take(&mut self.parts), self.target, &self.cluster.document["name"]);
        self.fill_in(&groups, &Value { place: found.name.place.clone(), ..Value::default() });
        let Sheet { mut document, mut places, mut notes } = self.cluster;
        document["groups"] = groups.iter().map(|group| group.sheet.document.clone()).collect();
        for (index, Part { sheet, sources, .. }) in groups.into_iter().enumerate() {
            let under = |path: &Path| {
                path.steps().iter().fold(Path::group(index), |path, step| match step {
                    Step::Key(key) => path.key(key),
                    Step::Index(position) => path.index(*position),
                })
            };
            let addresses = distinct(
                sources
                    .iter()
                    .map(|(address, _)| address.trim_end_matches(|c: char| c.is_ascii_digit() || "[]".contains(c)))
                    .take(50),
            );
            let place = sources[0].1.place.clone();
            notes.push(Note {
                kind: NoteKind::Read,
                place: place.clone(),
                path: Some(Path::group(index)),
                text: addresses.join(", "),
            });
            places.extend(place.map(|place| (Path::group(index), place)));
            places.extend(sheet.places.iter().map(|(path, place)| (under(path), place.clone())));
            notes.extend(sheet.notes.into_iter().map(|note| Note { path: note.path.as_ref().map(under), ..note }));
        }
        let left_out = |(place, text): &(_, String)| Note {
            kind: NoteKind::LeftOut,
            place: Some(Clone::clone(place)),
            path: None,
            text: text.clone(),
        };
        notes.extend(config.remarks.iter().take(200).map(left_out));
        notes.extend(config.of_kind(&["module"]).take(200).map(|call| Note {
            kind: NoteKind::LeftOut,
            place: call.value.place.clone(),
            path: None,
            text: format!("{}: its code is not among the files", call.address),
        }));
        let notes = crate::order::sorted_by(distinct(notes.into_iter().take(2000)), |note| note.kind);

        let read = |document: &Json| {
            let unfit = |error| Failure { place: None, message: format!("The cluster does not fit a design. {error}") };
            Design::read(&document.into(), &self.target.dialect).map_err(unfit)
        };
        let design = read(&document)?;
        let open = notes.iter().filter(|note| note.kind == NoteKind::Placeholder).filter_map(|note| note.path.as_ref());
        let open = distinct(open.map(|path| path.spell(&design)));
        if !open.is_empty() {
            document["x-placeholders"] = open.into();
        }
        Ok(Imported { design: read(&document)?, notes, places })
    }

    /// Gives the cluster what a design must have.
    fn fill_in(&mut self, groups: &[Part], nowhere: &Value) {
        if self.cluster.get("kubernetes").is_none() {
            self.cluster.placeholder("kubernetes", self.target.templates[0].design().kubernetes, nowhere);
        }
        if self.target.managed().is_some() && self.cluster.get("control_plane.zones").is_none() {
            let used = distinct(groups.iter().flat_map(|group| fold::zones(&group.sheet)));
            let zones = distinct(used.into_iter().chain(self.some_zones(3))).into_iter().take(3).collect::<Vec<_>>();
            self.cluster.placeholder("control_plane.zones", zones, nowhere);
        }
    }
}
