//! Master groups become a control plane that the cloud runs, and back.

use serde_json::Value;

use super::{Draft, machines, places};
use crate::cluster::Cluster;
use crate::design::{Edit, Group, Path, ReadError};
use crate::targets::Target;
use crate::text::counted;

/// Servers go where the cloud runs the masters, unless pods run on them or they are all there is.
pub fn keeps(before: &Cluster, target: &Target, group: &Group) -> bool {
    let has_room_for_pods = before.design.groups.iter().any(|group| group.schedulable);
    !hands_over(before, target) || group.schedulable || !has_room_for_pods
}

fn hands_over(before: &Cluster, target: &Target) -> bool {
    before.facts.managed().is_none() && target.facts.managed().is_some()
}

pub fn map(draft: &mut Draft) -> Result<(), ReadError> {
    let (before, path) = (draft.before, Path::of("control_plane.zones"));
    let (zones, is_placed) = (&before.design.control_plane_zones, draft.target.facts.supports("control_plane"));
    match (before.facts.managed(), draft.target.facts.managed()) {
        (Some(_), Some(_)) if !is_placed => {}
        (Some(_), Some(_)) if draft.changes_target() => draft.set(path, spread(draft, zones, masters(before)), ""),
        (Some(_), Some(_)) if !zones.is_empty() => {
            // An entry can stand for one master, so a repeated zone stays repeated.
            let each: Vec<_> = zones.iter().map(|zone| places::map_zone(draft, zone)).collect();
            let has_repeats = crate::text::distinct(zones).len() < zones.len();
            draft.set(path, if has_repeats { each } else { places::map_zones(draft, zones) }, "");
        }
        (Some(_), None) => add_masters(draft)?,
        (None, Some(managed)) => {
            let why = format!("{} runs the control plane.", managed.operator);
            let servers = || before.design.groups.iter().filter(|group| group.role.is_server());
            let zones: Vec<_> = servers().flat_map(|group| group.zones.iter().cloned()).collect();
            if is_placed {
                draft.set(path, spread(draft, &zones, before.etcd_members()), &why);
            }
            for group in servers().rev() {
                if keeps(before, draft.target, group) {
                    draft.set(group.path("role"), "worker", &why);
                    draft.remove(group.path("schedulable"), "Workers run pods.");
                } else {
                    remove_group(draft, group, &why);
                }
            }
        }
        _ => {}
    }
    Ok(())
}

/// A control plane that the cloud places by itself counts as a redundant one.
fn masters(before: &Cluster) -> u64 {
    before.facts.placed_control_plane().map_or(3, |_| before.design.control_plane_zones.len() as u64)
}

/// One zone for a single master and three for more, which is what a quorum needs.
fn spread(draft: &Draft, zones: &[String], masters: u64) -> Vec<String> {
    places::filled(draft, places::map_zones(draft, zones), if masters > 1 { 3 } else { 1 })
}

fn remove_group(draft: &mut Draft, group: &Group, why: &str) {
    let path = Path::group(group.index);
    let described = format!("{} of {}", counted(group.nodes, &format!("{} node", group.role.key())), group.machine);
    draft.remove(path.clone(), why);
    draft.collapse(&path.spell_with(Some(&group.name)), Some(described), None);
}

/// The masters of the target's first template.
fn add_masters(draft: &mut Draft) -> Result<(), ReadError> {
    let before = &draft.before.design;
    let why = "Here the masters are a group of your own.";
    let zones = spread(draft, &before.control_plane_zones, masters(draft.before));
    let nodes = if masters(draft.before) > 1 { 3 } else { 1 };
    draft.remove(Path::of("control_plane"), why);

    let template = Cluster::new(draft.target.example(), draft.target.facts, draft.catalog.clone());
    let Some(model) = template.design.groups.iter().find(|group| group.role.is_server()) else { return Ok(()) };
    let name = crate::cluster::split::unique_name(before, "masters");
    let written = |key| template.design.get(&model.path(key)).cloned().unwrap_or(Value::Null);
    let group = serde_json::json!({
        "name": name, "role": "master", "zones": zones, "nodes": nodes, "machine": written("machine"),
        "boot_disk": {"type": model.boot_disk.kind, "size_gb": model.boot_disk.size_gb},
    });
    draft.apply(&Edit::Insert(Path::group(0), group), why);
    let added = draft.cluster()?;
    let machine = machines::place(draft, &added, &added.design.groups[0], zones);
    let described = format!("{} of {machine}", counted(nodes, "master node"));
    draft.collapse(&Path::group(0).spell_with(Some(&name)), None, Some(described));
    Ok(())
}
