//! Readings of a cluster that several targets need.

use itertools::Itertools;

use crate::cluster::Cluster;
use crate::cluster::layout::{Cell, Subnet};
use crate::design::field::Field;
use crate::design::{Design, Group, Nat};

/// In the order of their names, so that reordering a design's zones changes no export.
pub fn sorted_zones(zones: &[String]) -> Vec<&String> {
    zones.iter().sorted().collect_vec()
}

/// A group's cells, in the order of [`sorted_zones`].
pub fn sorted_cells<'a>(cluster: &'a Cluster, group: &Group) -> Vec<&'a Cell> {
    cluster.placement(group).cells.iter().sorted_by_key(|&cell| &cell.zone).collect_vec()
}

/// Whether any group gives this option a value other than its default.
pub fn any_group_sets(design: &Design, option: &Field) -> bool {
    design.groups.iter().any(|group| group.options().changes(option))
}

/// The id of the first subnet that exists already, which is the only one where subnets are regional.
pub fn existing_subnet(cluster: &Cluster) -> Option<&String> {
    cluster.layout.subnets.iter().find_map(|subnet| subnet.id.as_ref())
}

/// The subnets that the export creates.
pub fn new_subnets(cluster: &Cluster) -> impl Iterator<Item = &Subnet> {
    cluster.layout.subnets.iter().filter(|subnet| subnet.id.is_none())
}

/// Whether the export creates NAT, which it does only for subnets of its own.
pub fn makes_nat(cluster: &Cluster) -> bool {
    cluster.design.network.nat != Nat::None && new_subnets(cluster).next().is_some()
}

/// The most nodes that a group has at once: its maximum, during an upgrade.
pub fn peak(group: &Group) -> u64 {
    match group.max_nodes().max(group.nodes) {
        0 => 0,
        nodes => nodes + group.surge(nodes),
    }
}
