//! Copying a group, and splitting one by zone, which is both a gesture and a fix.

use serde_json::Value;

use super::layout::dealt;
use crate::design::{Design, Edit, Group, Path};

/// A name that no group has as its name or id.
pub fn unique_name(design: &Design, wanted: &str) -> String {
    let taken = |name: &str| design.groups.iter().any(|group| group.name == name || group.id == name);
    let (mut name, mut number) = (wanted.to_owned(), 1);
    while taken(&name) {
        number += 1;
        name = format!("{wanted}{}{number}", design.dialect.joiner);
    }
    name
}

pub fn written(design: &Design, group: &Group) -> Value {
    design.get(&Path::group(group.index)).cloned().unwrap_or_default()
}

pub fn copy(design: &Design, group: &Group, name: &str, to: usize) -> Vec<Edit> {
    let path = Path::group(to);
    vec![
        Edit::Insert(path.clone(), written(design, group)),
        Edit::set(path.at("name"), unique_name(design, name)),
        Edit::Remove(path.at("id")),
    ]
}

/// One group for each zone, with the same totals. The first stays the original, so its nodes are kept.
pub fn split_by_zone(design: &Design, group: &Group) -> Vec<Edit> {
    let mut edits = Vec::new();
    // Each part of a pool would get the limits of the whole.
    for (position, zone) in group.zones.iter().enumerate().filter(|_| group.pool().is_none()) {
        let index = group.index + position;
        if position > 0 {
            edits.extend(copy(
                design,
                group,
                &[&group.name, short_name(zone, &design.region)].join(design.dialect.joiner),
                index,
            ));
        }
        edits.push(Edit::set(Path::group(index).at("zones"), vec![zone.as_str()]));
        for (key, total) in totals(group) {
            edits.push(Edit::set(Path::group(index).at(key), dealt(total, group.zones.len(), position)));
        }
    }
    edits
}

/// The fields that count nodes over all of a group's zones.
pub fn totals(group: &Group) -> Vec<(&'static str, u64)> {
    if group.pool().is_some() {
        return Vec::new();
    }
    let mut totals = vec![("nodes", group.nodes)];
    if let Some(limits) = group.autoscaling {
        totals.extend([("autoscaling.min", limits.min), ("autoscaling.max", limits.max)]);
    }
    totals
}

/// "b" for europe-west1-b.
pub fn short_name<'a>(zone: &'a str, region: &str) -> &'a str {
    zone.strip_prefix(region).map(|rest| rest.trim_start_matches('-')).filter(|rest| !rest.is_empty()).unwrap_or(zone)
}
