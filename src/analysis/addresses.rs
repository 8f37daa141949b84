//! The address ranges, how full they get, and how many nodes they allow.

use ipnet::Ipv4Net;

use crate::check::kit::peak;
use crate::cluster::Cluster;
use crate::design::{Group, Path};
use crate::layout::{Subnet, range_size};

#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub label: String,
    pub path: Path,
    pub range: Ipv4Net,
    /// Without the addresses that the cloud keeps.
    pub usable: u64,
    /// At every autoscaler's maximum, during an upgrade; `None` where the design does not decide it.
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
        let peak =
            groups_in(cluster, subnet).map(|group| peak_in(cluster, group, subnet) * node_addresses(cluster, group));
        let (label, path) = (format!("Subnet {}", subnet.place), subnet.path.clone());
        Some(Range { label, path, range: subnet.range?, usable: usable(cluster, subnet)?, peak: Some(peak.sum()) })
    });
    let blocks = active(cluster).map(|group| peak(group) * (cluster.target.pod_block)(cluster, group)).sum();
    let nodes = layout.nodes_range.filter(|_| layout.subnets.iter().all(|subnet| subnet.range != layout.nodes_range));
    whole("Nodes", "network.cidr", nodes, None)
        .into_iter()
        .chain(subnets)
        .chain(whole("Pods", "network.pods", layout.pods_range, Some(blocks).filter(|blocks| *blocks > 0)))
        .chain(whole("Services", "network.services", layout.services_range, None))
        .collect()
}

/// The nodes that the tightest range holds, each taken to need as much as the hungriest group's.
pub fn ceiling(cluster: &Cluster) -> Option<Ceiling> {
    let block =
        active(cluster).map(|group| (cluster.target.pod_block)(cluster, group)).max().filter(|block| *block > 0);
    let by_pods = cluster.layout.pods_range.zip(block).map(|(range, block)| Ceiling {
        nodes: range_size(range) / block,
        set_by: format!("the pod range, a /{}", range.prefix_len()),
    });
    let held = cluster.layout.subnets.iter().filter_map(|subnet| {
        let each = groups_in(cluster, subnet).map(|group| node_addresses(cluster, group)).max()?;
        Some(usable(cluster, subnet).map(|usable| usable / each))
    });
    let held: Option<Vec<u64>> = held.collect();
    let by_subnets = held.filter(|held| !held.is_empty()).map(|held| Ceiling {
        nodes: held.iter().sum(),
        set_by: if held.len() == 1 { "the subnet".into() } else { format!("the {} subnets", held.len()) },
    });
    by_pods.into_iter().chain(by_subnets).min_by_key(|ceiling| ceiling.nodes)
}

fn active(cluster: &Cluster) -> impl Iterator<Item = &Group> {
    cluster.design.groups.iter().filter(|group| !group.zones.is_empty())
}

fn groups_in<'a>(cluster: &'a Cluster, subnet: &'a Subnet) -> impl Iterator<Item = &'a Group> {
    active(cluster).filter(|group| subnet.regional || group.zones.contains(&subnet.place))
}

/// The most nodes that a group has in a subnet at once.
pub fn peak_in(cluster: &Cluster, group: &Group, subnet: &Subnet) -> u64 {
    let placement = cluster.placement(group);
    match placement.cell(&subnet.place) {
        _ if subnet.regional || peak(group) == 0 => peak(group),
        Some(cell) => cell.max.max(placement.at_worst_in(&subnet.place)) + group.max_surge,
        None => 0,
    }
}

fn node_addresses(cluster: &Cluster, group: &Group) -> u64 {
    (cluster.target.figures.node_addresses)(cluster, group).max(1)
}

fn usable(cluster: &Cluster, subnet: &Subnet) -> Option<u64> {
    subnet.range.map(|range| range_size(range).saturating_sub(cluster.target.subnets.reserved))
}
