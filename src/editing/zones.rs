//! Putting rows into zones and taking them out. A zone brings or takes its share of a group's counts.

use super::groups::totals;
use crate::cluster::layout::dealt;
use crate::cluster::{Cluster, Facts};
use crate::design::{Design, Edit, Group, Path};

/// Something that is laid out across zones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Row {
    ControlPlane,
    Group(usize),
}

impl Row {
    pub fn path(self) -> Path {
        match self {
            Self::ControlPlane => Path::of("control_plane"),
            Self::Group(index) => Path::group(index),
        }
    }

    pub fn group(self, design: &Design) -> Option<&Group> {
        match self {
            Self::ControlPlane => None,
            Self::Group(index) => design.groups.get(index),
        }
    }

    pub fn zones(self, design: &Design) -> &[String] {
        match self {
            Self::ControlPlane => &design.control_plane_zones,
            Self::Group(_) => self.group(design).map_or(&[], |group| &group.zones),
        }
    }

    /// Whether each entry of its zones is one master, so that a zone may repeat.
    fn repeats(self, facts: &Facts) -> bool {
        self == Self::ControlPlane && facts.managed().is_some_and(|it| it.master_per_entry)
    }

    fn place(self, zones: Vec<String>) -> Edit {
        Edit::set(self.path().at("zones"), zones)
    }
}

pub(super) fn rows(design: &Design) -> impl Iterator<Item = Row> {
    std::iter::once(Row::ControlPlane).chain((0..design.groups.len()).map(Row::Group))
}

pub fn extend(cluster: &Cluster, row: Row, zone: &str) -> Vec<Edit> {
    let design = &cluster.design;
    let zones = row.zones(design);
    if zones.iter().any(|known| known == zone) {
        return Vec::new();
    }
    // A master that shares a zone moves, which keeps their number.
    if let Some(shared) = (1..zones.len()).find(|at| zones[..*at].contains(&zones[*at]) && row.repeats(cluster.facts)) {
        return move_cell(cluster, row, &zones[shared], zone);
    }
    // A zone takes the place of none, and none that of all zones.
    if design.dialect.no_zone.is_some_and(|none| zone == none || zones == [none]) {
        return vec![row.place(vec![zone.to_owned()])];
    }
    let mut edits = vec![row.place([zones, &[zone.to_owned()]].concat())];
    if let Some(group) = row.group(design).filter(|_| !zones.is_empty()) {
        let grown = |(key, total): (&str, u64)| Edit::set(group.path(key), total + total / zones.len() as u64);
        edits.extend(totals(group).into_iter().map(grown));
    }
    edits
}

/// A group that loses its last zone keeps its counts, ready for another.
pub fn withdraw(design: &Design, row: Row, zone: &str) -> Vec<Edit> {
    let zones = row.zones(design);
    let Some(position) = zones.iter().position(|known| known == zone) else { return Vec::new() };
    let mut edits = vec![row.place(zones.iter().filter(|known| *known != zone).cloned().collect())];
    if let Some(group) = row.group(design).filter(|_| zones.len() > 1) {
        let shrunk =
            |(key, total): (&str, u64)| Edit::set(group.path(key), total - dealt(total, zones.len(), position));
        edits.extend(totals(group).into_iter().map(shrunk));
    }
    edits
}

/// Keeps the totals. Moving onto a zone that the row is already in merges the two, unless each entry is a master.
pub fn move_cell(cluster: &Cluster, row: Row, from: &str, to: &str) -> Vec<Edit> {
    let design = &cluster.design;
    let mut zones = row.zones(design).to_vec();
    let Some(position) = zones.iter().position(|zone| zone == from).filter(|_| from != to) else { return Vec::new() };
    if zones.iter().any(|zone| zone == to) && !row.repeats(cluster.facts) {
        zones.remove(position);
    } else {
        zones[position] = to.to_owned();
    }
    vec![row.place(zones)]
}

pub fn remove_zone(design: &Design, zone: &str) -> Vec<Edit> {
    rows(design).flat_map(|row| withdraw(design, row, zone)).collect()
}
