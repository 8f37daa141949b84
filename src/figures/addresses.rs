//! The address ranges, how full they get, and how many nodes they allow.

use ipnet::Ipv4Net;

use crate::cluster::Cluster;
use crate::cluster::layout::{Subnet, range_size};
use crate::cluster::views::peak;
use crate::design::{Group, Path};

/// Thirds do not add up exactly.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub label: String,
    pub path: Path,
    pub range: Ipv4Net,
    /// Without the addresses that the cloud keeps.
    pub usable: u64,
    /// At every autoscaler's maximum, during an upgrade; `None` where that is unknown.
    pub peak: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ceiling {
    pub nodes: u64,
    /// Such as "the pod range, a /14".
    pub set_by: String,
}

/// The node range, then the subnets, the pod range and the service range. Those that are malformed are left out.
pub fn ranges(cluster: &Cluster) -> Vec<Range> {
    let layout = &cluster.layout;
    let whole = |label: &str, key, range: Option<Ipv4Net>, peak| {
        range.map(|range| Range { label: label.into(), path: Path::of(key), range, usable: range_size(range), peak })
    };
    let subnets = layout.subnets.iter().filter_map(|subnet| {
        let peak = groups_in(cluster, subnet)
            .map(|group| Some(peak_in(cluster, group, subnet) * node_addresses(cluster, group)?));
        let (label, path) = (format!("Subnet {}", subnet.place), subnet.path.clone());
        Some(Range { label, path, range: subnet.range?, usable: usable(cluster, subnet)?, peak: peak.sum() })
    });
    let blocks = active(cluster).map(|group| peak(group) * (cluster.facts.pod_block)(cluster, group)).sum();
    let nodes = layout.nodes_range.filter(|_| layout.subnets.iter().all(|subnet| subnet.range != layout.nodes_range));
    whole("Nodes", "network.cidr", nodes, None)
        .into_iter()
        .chain(subnets)
        .chain(whole("Pods", "network.pods", layout.pods_range, Some(blocks).filter(|blocks| *blocks > 0)))
        .chain(whole("Services", "network.services", layout.services_range, None))
        .collect()
}

/// The nodes that there is room for, each taken to need as much as the hungriest group's in its subnet.
///
/// `None` where any range or need is unknown, since that one may be the tightest.
pub fn ceiling(cluster: &Cluster) -> Option<Ceiling> {
    let Ceiling { nodes, set_by } = in_subnets(cluster)?;
    let block = active(cluster).map(|group| (cluster.facts.pod_block)(cluster, group)).max()?;
    if let Some(block) = std::num::NonZeroU64::new(block) {
        let range = cluster.layout.pods_range?;
        if range_size(range) / block <= nodes {
            return Some(Ceiling {
                nodes: range_size(range) / block,
                set_by: format!("the pod range, a /{}", range.prefix_len()),
            });
        }
    }
    Some(Ceiling { nodes, set_by })
}

/// The autoscaled groups, or else all, grow in step until a subnet is full. Room where none of them is does not count.
fn in_subnets(cluster: &Cluster) -> Option<Ceiling> {
    let has_headroom = |group: &Group| group.max_nodes() > group.nodes;
    let scales = active(cluster).any(has_headroom);
    let (mut subnets, mut fixed_nodes, mut growth, mut limits) = (0, 0, 0.0, Vec::new());
    for subnet in &cluster.layout.subnets {
        let needs: Option<Vec<_>> = groups_in(cluster, subnet).map(|group| node_addresses(cluster, group)).collect();
        let Some(each) = needs?.into_iter().max() else { continue };
        let (room, mut fixed, mut share) = (usable(cluster, subnet)? / each, 0, 0.0);
        for group in groups_in(cluster, subnet) {
            let zones = if subnet.regional { 1 } else { group.zones.len() };
            match cluster.placement(group).cell(&subnet.place).filter(|_| !subnet.regional) {
                _ if has_headroom(group) || !scales => share += group.max_nodes().max(1) as f64 / zones as f64,
                cell => fixed += cell.map_or(group.nodes, |cell| cell.now),
            }
        }
        (subnets, fixed_nodes, growth) = (subnets + 1, fixed_nodes + fixed.min(room), growth + share);
        limits.extend((share > 0.0).then(|| (room.saturating_sub(fixed) as f64 / share, &subnet.place)));
    }
    let (times, first_full) = *limits.iter().min_by(|one, other| one.0.total_cmp(&other.0))?;
    let set_by = match limits.iter().filter(|(other, _)| *other == times).count() {
        _ if subnets == 1 => "the subnet".into(),
        full if full == subnets => format!("the {subnets} subnets"),
        _ => format!("the subnet in {first_full}"),
    };
    Some(Ceiling { nodes: fixed_nodes + (times * growth + ROUNDING).floor() as u64, set_by })
}

fn active(cluster: &Cluster) -> impl Iterator<Item = &Group> {
    cluster.design.groups.iter().filter(|group| !group.zones.is_empty())
}

fn groups_in<'a>(cluster: &'a Cluster, subnet: &'a Subnet) -> impl Iterator<Item = &'a Group> {
    let all = subnet.regional.then(|| active(cluster)).into_iter().flatten();
    let positions = if subnet.regional { &[] } else { cluster.layout.groups_in(&subnet.place) };
    all.chain(positions.iter().map(|group| &cluster.design.groups[*group]))
}

/// The most nodes that a group has in a subnet at once.
pub fn peak_in(cluster: &Cluster, group: &Group, subnet: &Subnet) -> u64 {
    let placement = cluster.placement(group);
    match placement.cell(&subnet.place) {
        _ if subnet.regional || peak(group) == 0 => peak(group),
        Some(cell) => cell.max.max(placement.at_worst_in(&subnet.place)) + group.surge(cell.max),
        None => 0,
    }
}

fn node_addresses(cluster: &Cluster, group: &Group) -> Option<u64> {
    (cluster.facts.figures.node_addresses)(cluster, group).map(|addresses| addresses.max(1))
}

fn usable(cluster: &Cluster, subnet: &Subnet) -> Option<u64> {
    subnet.range.map(|range| range_size(range).saturating_sub(cluster.facts.subnets.reserved))
}
