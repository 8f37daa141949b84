//! The masters, and whether their flavor holds the nodes.

use super::super::cloud::Cloud;
use super::super::{adoption, flavor, nodes, options as o};
use super::SOURCE;
use crate::check::kit::*;
use crate::check::{Finding, sizes};

pub const MASTERS: Rule = Rule::error(
    "cce-masters",
    SOURCE,
    masters,
    "Each entry of control_plane.zones is a master, and a cluster has one or three.",
);
pub const FLAVOR: Rule =
    Rule::error("cce-flavor", SOURCE, exists, "The largest sizes need three masters, and not every cloud has them.");
pub const OUTGROWN: Rule = Rule::error(
    "cce-flavor-outgrown",
    SOURCE,
    outgrown,
    "A cluster's size caps its nodes. Changing it can replace the cluster, so it never follows the node count.",
);
pub const EMPTY_ZONE: Rule = Rule::warning(
    "cce-empty-zone",
    PRACTICE,
    empty_zone,
    "Each zone has a pool with its own share of the maximum, and a share of none never gets a node.",
);

fn masters(cluster: &Cluster, report: &mut Report) {
    let zones = &cluster.design.control_plane_zones;
    if matches!(zones.len(), 0 | 1 | 3) || !cluster.design.makes_cluster() {
        return;
    }
    let path = Path::of("control_plane.zones");
    let known = crate::text::distinct(zones.iter().chain(cluster.catalog.zones()));
    let three: Vec<_> = known.iter().cycle().take(3).map(|zone| zone.as_str()).collect();
    report
        .at(path.clone(), format!("CCE has no cluster with {} masters", zones.len()))
        .because("Each entry is one master, and a zone may repeat. Anything but 1 or 3 fails at apply.")
        .offer(format!("Use {}", listed(&three, "and")), [Edit::set(path, three)]);
}

/// Offers the smallest size that holds this many nodes, if there is one.
fn offer_size(design: &Design, finding: &mut Finding, needed: u64) {
    if let Some((size, nodes)) = flavor::sizes(design).iter().find(|(_, nodes)| *nodes >= needed) {
        let title = format!("Use size {size}, for {}", counted(*nodes, "node"));
        finding.offer(title, [Edit::set(Design::option_path(&o::CLUSTER_SIZE), *size)]);
    }
}

/// A group that is refused for its size says nothing about the flavor that is needed.
fn countable(design: &Design) -> impl Iterator<Item = &Group> {
    design.groups.iter().filter(|group| most(group) <= flavor::MOST_NODES)
}

fn most(group: &Group) -> u64 {
    if nodes::scales(group) { group.max_nodes().max(group.nodes) } else { group.nodes }
}

fn exists(cluster: &Cluster, report: &mut Report) {
    let design = &cluster.design;
    if flavor::node_limit(design).is_none() && design.makes_cluster() {
        let summary = format!("{} has no flavor {}", Cloud::of(design).label(), quoted(&flavor::name(design)));
        let finding = report.at(Design::option_path(&o::CLUSTER_SIZE), summary).because(format!(
            "With {} the size can be {}.",
            if flavor::has_one_master(design) { "one master" } else { "three masters" },
            listed(flavor::sizes(design).iter().map(|(size, _)| size), "or")
        ));
        let largest = flavor::sizes(design).last().map_or(0, |(_, nodes)| *nodes);
        offer_size(design, finding, largest.max(countable(design).map(most).sum()));
    }
}

fn outgrown(cluster: &Cluster, report: &mut Report) {
    let design = &cluster.design;
    let Some(limit) = flavor::node_limit(design) else { return };
    let (now, reach): (u64, u64) =
        (countable(design).map(|group| group.nodes).sum(), countable(design).map(most).sum());
    let Some(largest) = countable(design).max_by_key(|group| most(group)).filter(|_| reach > limit) else { return };
    let over = |group: &&Group| nodes::scales(group) && cluster.placement(group).cells.iter().any(|c| c.max > limit);
    let (path, fault, severity) = match countable(design).find(over) {
        _ if now > limit => {
            let fullest = countable(design).max_by_key(|group| group.nodes).unwrap_or(largest);
            (
                fullest.path("nodes"),
                format!("The cluster starts with {}, and the rest are refused", grouped(now)),
                Error,
            )
        }
        Some(group) => {
            let share = grouped(cluster.placement(group).cells[0].max);
            (group.size_path(), format!("One zone's pool gets a maximum of {share}, which is refused"), Error)
        }
        None => (largest.size_path(), format!("Autoscaling can reach {}, but stops there", grouped(reach)), Warning),
    };
    let advice = match Cloud::of(design) {
        _ if !design.makes_cluster() => "If the existing cluster is larger, give its size.",
        _ if flavor::sizes(design).iter().all(|(_, nodes)| *nodes < reach) => "No size with these masters holds them.",
        Cloud::Huawei => "A running cluster can grow to a larger size in place.",
        _ => "Terraform replaces a running cluster to change its size.",
    };
    let finding = report
        .at(path, format!("{} holds only {}", flavor::name(design), counted(limit, "node")))
        .because(format!("{fault}. {advice}"))
        .at_most(if design.makes_cluster() { severity } else { Warning });
    offer_size(design, finding, reach);
}

fn empty_zone(cluster: &Cluster, report: &mut Report) {
    for group in cluster.design.groups.iter().filter(|group| nodes::scales(group) && group.max_nodes() > 0) {
        let cells = &cluster.placement(group).cells;
        let empty: Vec<_> = cells.iter().filter(|cell| cell.max == 0).map(|cell| quoted(&cell.zone)).collect();
        if !empty.is_empty() && !adoption::is_random(group) {
            let finding = report.at(group.size_path(), format!("No node can ever run in {}", listed(empty, "or")));
            finding.because(format!(
                "A maximum of {} is dealt to {} pools, so the group cannot move there when another zone fails.",
                group.max_nodes(),
                cells.len()
            ));
            sizes::offer(cluster, group, finding, sizes::MAX, cells.len() as u64);
        }
    }
}
