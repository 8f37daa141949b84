//! The region, and the zones of groups and of a managed control plane.

use itertools::Itertools;

use crate::check::kit::*;
use crate::check::ranges::is_unknown;
use crate::design::Settings;

pub const REGION: Rule = Rule::error(
    "unknown-region",
    CATALOG,
    region,
    "A region that the catalogue lacks is a slip, or newer than the data, and its zones and machines go unchecked.",
);
pub const ZONE: Rule =
    Rule::error("invalid-zone", CATALOG, zones, "Nodes can be made only in open zones of the cluster's region.");
pub const CONTROL_PLANE: Rule = Rule::warning(
    "control-plane-zones",
    CLOUD,
    control_plane,
    "A managed control plane that depends on one zone takes the API down with that zone.",
);

fn regions_with<'a>(cluster: &'a Cluster, zone: &'a String) -> impl Iterator<Item = &'a str> {
    cluster.catalog.cloud.regions.iter().filter(|region| region.zones.contains(zone)).map(|region| region.id.as_str())
}

/// `None` also for a name, such as a number, that several regions use.
fn region_of<'a>(cluster: &'a Cluster, zone: &'a String) -> Option<&'a str> {
    regions_with(cluster, zone).exactly_one().ok()
}

/// Another region, if every zone of the design lies in it: then the region is at fault, not each zone.
fn meant_region(cluster: &Cluster) -> Option<&str> {
    let zones = &cluster.layout.zones;
    let region = region_of(cluster, zones.first()?).filter(|region| *region != cluster.design.region)?;
    zones.iter().all(|zone| region_of(cluster, zone) == Some(region)).then_some(region)
}

fn region(cluster: &Cluster, report: &mut Report) {
    let (path, name) = (Path::of("region"), &cluster.design.region);
    if let Some(meant) = meant_region(cluster) {
        report
            .at(path, format!("The zones are not in region {}", quoted(name)))
            .because(format!("They are all in {meant}, and a cluster cannot use another region's zones."))
            .offer_value(meant);
    } else if cluster.catalog.region.is_none() {
        report
            .at(path, format!("Region {} is not in the catalogue", quoted(name)))
            .because(
                "Unless it is newer than the data, nothing can be made there. Its zones and machines are not checked.",
            )
            .at_most(if crate::text::is_slug(name) { Warning } else { Error });
    }
}

fn zones(cluster: &Cluster, report: &mut Report) {
    if meant_region(cluster).is_some() {
        return;
    }
    for group in &cluster.design.groups {
        if !is_about_no_zone(cluster, report, group) {
            check_list(cluster, report, group.path("zones"), Some(group));
        }
    }
    let control_plane = Path::of("control_plane.zones");
    if cluster.facts.placed_control_plane().is_some() && !is_unknown(cluster, &control_plane) {
        check_list(cluster, report, control_plane, None);
    }
}

/// Judges a group that is in no zone, or in a region that has none.
fn is_about_no_zone(cluster: &Cluster, report: &mut Report, group: &Group) -> bool {
    let Some(none) = cluster.design.dialect.no_zone else { return false };
    let others: Vec<_> = group.zones.iter().filter(|zone| *zone != none).map(String::as_str).collect();
    let (summary, zones) = match () {
        _ if others.is_empty() => return true,
        _ if cluster.catalog.zones() == [none] => (format!("{} has no zones", cluster.design.region), Vec::new()),
        _ if others.len() < group.zones.len() => (format!("{none} cannot stand beside zones"), others),
        _ => return false,
    };
    report
        .at(group.path("zones"), summary)
        .because("The nodes would be refused. An empty list puts them in no zone.")
        .offer(
            if zones.is_empty() { "Use no zone" } else { "Keep the zones" },
            [Edit::set(group.path("zones"), zones)],
        );
    true
}

fn check_list(cluster: &Cluster, report: &mut Report, path: Path, group: Option<&Group>) {
    let (catalog, region) = (&cluster.catalog, &cluster.design.region);
    let zones = cluster.design.get(&path).map(|list| Settings(list).strings()).unwrap_or_default();
    let sells = |zone: &&String| group.is_none_or(|group| catalog.sells(group.machine.name(), zone) != Some(false));
    let mut spare = catalog.zones().iter().filter(|zone| !zones.contains(zone)).filter(sells);
    if zones.is_empty() {
        let whose = if group.is_some() { "The group" } else { "The control plane" };
        let finding = report.at(path.clone(), format!("{whose} has no zones")).because("It cannot be placed anywhere.");
        let chosen: Vec<_> = spare.by_ref().take(if group.is_some() { 1 } else { 3 }).cloned().collect();
        if !chosen.is_empty() {
            finding.offer(format!("Use {}", listed(&chosen, "and")), [Edit::set(path.clone(), chosen)]);
        }
    }
    for (position, zone) in zones.iter().enumerate() {
        let is_listed = catalog.zones().contains(zone);
        if zones[..position].contains(zone) && (is_listed || catalog.zones().is_empty()) {
            // A managed control plane may have one master for each entry.
            if group.is_some() {
                report
                    .at(path.index(position), format!("Zone {} is listed twice", quoted(zone)))
                    .because("It counts once, and gets no larger share of the nodes.")
                    .at_most(Warning)
                    .offer_removal("Remove the repeat")
                    .safely();
            }
            continue;
        }
        if is_listed {
            continue;
        }
        let (fault, severity) = match (catalog.cloud.closed_zones.get(zone), region_of(cluster, zone)) {
            (Some(reason), _) => (reason.clone(), Error),
            (_, Some(other)) => (format!("is in region {other}"), Error),
            _ if catalog.region.is_none() && regions_with(cluster, zone).next().is_some() => continue,
            _ if !zone.starts_with(region) || !crate::text::is_slug(zone) => ("is not in the region".into(), Error),
            _ if catalog.region.as_ref().is_some_and(|region| region.more_zones) => ("is not checked".into(), Note),
            _ if catalog.zones().is_empty() => continue,
            _ => ("is not in the catalogue".into(), cluster.facts.limits.unlisted_zone),
        };
        let open = match catalog.zones() {
            [] => format!("The zones of {} start with its name.", quoted(region)),
            zones => format!("Nodes in {region} can be made in {}.", listed(zones, "and")),
        };
        report
            .at(path.index(position), format!("Zone {} {fault}", quoted(zone)))
            .because(open)
            .at_most(severity)
            .offer_text(spare.next().map(String::as_str));
    }
}

fn control_plane(cluster: &Cluster, report: &mut Report) {
    let (Some(managed), zones) = (cluster.facts.placed_control_plane(), &cluster.design.control_plane_zones) else {
        return;
    };
    let path = Path::of("control_plane.zones");
    let Some(lost) = zones.iter().find(|zone| !(managed.survives)(zones, zone)) else { return };
    if report.refused(&path) {
        return;
    }
    let finding = report
        .at(path.clone(), format!("Losing {lost} takes the API down"))
        .because("Running pods carry on, but nothing is rescheduled, scaled or deployed until the zone returns.");
    if let Some(three) = cluster.catalog.zones().get(..3) {
        finding.offer("Use three zones", [Edit::set(path, three.to_vec())]);
    }
}
