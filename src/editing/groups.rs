//! Adding, naming, ordering and sizing groups.

use serde_json::Value;

use crate::cluster::Cluster;
use crate::cluster::split::{copy, written};
pub use crate::cluster::split::{split_by_zone, totals, unique_name};
use crate::design::limits::MAX_COUNT;
use crate::design::{Design, Edit, Group, Path};
use crate::targets::Preset;

/// Appends a group with the preset's count in each of `zones`.
pub fn add(design: &Design, preset: &Preset, zones: &[String]) -> Vec<Edit> {
    let mut group: Value = serde_json::from_str(preset.json).expect("presets are JSON");
    let nodes = group["nodes"].as_u64().unwrap_or(1) * zones.len().max(1) as u64;
    group["name"] = unique_name(design, group["name"].as_str().unwrap_or_default()).into();
    group["zones"] = zones.into();
    group.get_mut("nodes").into_iter().for_each(|count| *count = nodes.into());
    vec![Edit::Insert(Path::group(design.groups.len()), group)]
}

pub fn duplicate(design: &Design, group: &Group) -> Vec<Edit> {
    copy(design, group, &group.name, group.index + 1)
}

/// What follows the group in an accepted path, if the path is that group's.
fn within<'a>(design: &Design, index: usize, accepted: &'a str) -> Option<&'a str> {
    accepted.strip_prefix(&Path::group(index).spell(design)).filter(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Also drops what was accepted for the group, so that a later one of that name is checked afresh.
pub fn delete(design: &Design, group: &Group) -> Vec<Edit> {
    let mut edits = vec![Edit::Remove(Path::group(group.index))];
    for (position, accepted) in design.accept.iter().enumerate().rev() {
        if within(design, group.index, &accepted.path).is_some() {
            edits.push(Edit::Remove(Path::of("accept").index(position)));
        }
    }
    edits.extend(
        design.respell_placeholders(|entry| within(design, group.index, entry).is_none().then(|| entry.into())),
    );
    edits
}

/// Writes out the old id, so that no node is replaced.
pub fn rename(design: &Design, group: &Group, name: &str) -> Vec<Edit> {
    rename_with_id(design, group, name, &group.id)
}

/// For a group that is not running. Its cloud names follow its name, unless it has an id written out or another group
/// holds that one.
pub fn rename_unbuilt(design: &Design, group: &Group, name: &str) -> Vec<Edit> {
    let is_held =
        design.groups.iter().any(|other| other.id == name && other.name != name && other.index != group.index);
    match design.get(&group.path("id")) {
        Some(_) => rename(design, group, name),
        None if is_held => rename_with_id(design, group, name, &unique_name(design, name)),
        None => rename_with_id(design, group, name, name),
    }
}

/// Keeps accepted findings and stand-ins with their groups.
fn rename_with_id(design: &Design, group: &Group, name: &str, id: &str) -> Vec<Edit> {
    let write_id = if id == name { Edit::Remove(group.path("id")) } else { Edit::set(group.path("id"), id) };
    let mut edits = vec![Edit::set(group.path("name"), name), write_id];
    if design.accept.is_empty() && design.placeholders().is_empty() {
        return edits;
    }
    let Ok(renamed) = design.edited(&edits) else { return edits };
    // A clash of names changes how the other group is spelled too.
    let affected = || design.groups.iter().filter(|other| other.name == group.name || other.name == name);
    let respelled = |path: &str| {
        let mut indices = affected().map(|other| other.index);
        indices.find_map(|index| within(design, index, path).map(|rest| Path::group(index).spell(&renamed) + rest))
    };
    for (position, accepted) in design.accept.iter().enumerate() {
        let entry = Path::of("accept").index(position).at("path");
        edits.extend(respelled(&accepted.path).map(|path| Edit::set(entry, path)));
    }
    edits.extend(design.respell_placeholders(|entry| respelled(entry).or_else(|| Some(entry.into()))));
    edits
}

pub fn reorder(design: &Design, group: &Group, to: usize) -> Vec<Edit> {
    vec![Edit::Remove(Path::group(group.index)), Edit::Insert(Path::group(to), written(design, group))]
}

/// The next count up or down that the target can express.
pub fn step(cluster: &Cluster, group: &Group, up: bool) -> Vec<Edit> {
    let step = if cluster.facts.counts_per_zone { group.zones.len().max(1) as u64 } else { 1 };
    let steps = if up { group.nodes / step + 1 } else { group.nodes.saturating_sub(1) / step };
    vec![Edit::set(group.path("nodes"), (steps * step).min(MAX_COUNT))]
}

/// Switching on gives limits that hold today's count and divide by the zones.
pub fn autoscale(group: &Group, on: bool) -> Vec<Edit> {
    if !on {
        return vec![Edit::Remove(group.path("autoscaling"))];
    }
    let zones = group.zones.len().max(1) as u64;
    let max = (2 * group.nodes.max(1).next_multiple_of(zones)).min(MAX_COUNT);
    vec![
        Edit::set(group.path("autoscaling.min"), group.nodes / zones * zones),
        Edit::set(group.path("autoscaling.max"), max),
    ]
}
