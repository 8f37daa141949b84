//! Service, subnet and API addresses.

use itertools::Itertools;

use super::super::export::existing::unnamed_subnets;
use super::super::pods;
use super::SOURCE;
use crate::check::kit::*;
use crate::check::ranges::{is_private, offer_range, prefix_for, subnet_path};
use crate::check::sizes::ceiling;
use crate::cluster::layout::range_size;
use crate::design::limits::MAX_ZONES;

pub const SERVICES: Rule =
    Rule::error("eks-service-range", SOURCE, services, "EKS takes a service range only from RFC 1918 space.");
pub const POD_ADDRESSES: Rule = Rule::warning(
    "eks-pod-addresses",
    "The documentation of the Amazon VPC CNI",
    pod_addresses,
    "EKS has no pod range. Pods take addresses of their node's subnet, a whole interface's worth at a time.",
);

pub const EXISTING_SUBNETS: Rule = Rule::warning(
    "eks-existing-subnets",
    SOURCE,
    existing_subnets,
    "A new group of an existing cluster needs a subnet that exists, and the cluster's own may be too small or have no way out.",
);

fn existing_subnets(cluster: &Cluster, report: &mut Report) {
    let zones = if cluster.design.existing_cluster.is_some() { unnamed_subnets(cluster) } else { Vec::new() };
    if !zones.is_empty() {
        let zones = listed(zones.into_iter().take(MAX_ZONES).map(|zone| quoted(zone)), "or");
        report.at(Path::of("network.subnets"), format!("No existing subnet is named for {zones}")).because(
            "The export makes none, and takes the cluster's own private subnets there. Give each zone's id, with \
             network.existing, to choose others.",
        );
    }
}

fn services(cluster: &Cluster, report: &mut Report) {
    if let Some(range) = cluster.layout.services_range.filter(|range| !is_private(*range)) {
        let finding = report
            .at(Path::of("network.services"), format!("Service range {range} is not private"))
            .because("It is refused outside 10.0.0.0/8, 172.16.0.0/12 and 192.168.0.0/16.");
        offer_range(cluster, finding, range, range.prefix_len().clamp(16, 24));
    }
}

fn pod_addresses(cluster: &Cluster, report: &mut Report) {
    let facts = &cluster.facts.subnets;
    let mut short = Vec::new();
    for subnet in cluster.layout.subnets.iter().take(MAX_ZONES) {
        let is_made = !subnet.carved || cluster.design.makes_cluster();
        let Some(range) = subnet.range.filter(|_| is_made) else { continue };
        let (mut nodes, mut needed) = (0, 0);
        for group in cluster.design.groups.iter().filter(|group| group.max_nodes() <= ceiling(cluster, group)) {
            let Some(cell) = cluster.placement(group).cell(&subnet.place).filter(|cell| cell.max > 0) else { continue };
            nodes += cell.max + group.max_surge;
            needed += (cell.max + group.max_surge) * pods::addresses(cluster, group).unwrap_or(1);
        }
        let room = range_size(range).saturating_sub(facts.reserved);
        // A subnet without room for the nodes themselves has its finding already.
        if nodes <= room && needed > room {
            short.push((subnet, range, nodes, needed, room));
        }
    }
    // Carved subnets share one field, which gets the worst of them.
    let mut reported = Vec::new();
    for (subnet, range, nodes, needed, room) in short.into_iter().sorted_by_key(|short| u64::MAX - short.3) {
        if reported.contains(&&subnet.path) {
            continue;
        }
        reported.push(&subnet.path);
        let each = if needed.is_multiple_of(nodes) { format!(", {} each", needed / nodes) } else { String::new() };
        let finding = report
            .at(subnet_path(cluster, &subnet.path), format!("Pods can run out of addresses in {}", quoted(&subnet.place)))
            .because(format!(
                "{range} has {}. Autoscaling and upgrades can reach {} there, which when full take {}{each}. Further pods do not start.",
                grouped(room),
                counted(nodes, "node"),
                grouped(needed)
            ));
        let prefix = prefix_for(needed + facts.reserved).saturating_sub(4);
        if subnet.carved && prefix >= facts.widest && cluster.design.network.existing.is_none() {
            offer_range(cluster, finding, range, prefix);
        }
    }
}
