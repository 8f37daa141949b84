//! What is left when one zone is lost. Where the cloud places the odd node, the worst case is taken.

use super::capacity::{self, Capacity};
use crate::cluster::Cluster;
use crate::design::Group;

#[derive(Clone, Debug, PartialEq)]
pub struct Outage {
    pub zone: String,
    pub control_plane_up: bool,
    /// Members left and members in all; `None` where the cloud runs etcd.
    pub etcd: Option<(u64, u64)>,
    pub workers_left: u64,
    pub nodes_left: u64,
}

pub fn quorum(members: u64) -> u64 {
    members / 2 + 1
}

pub fn without_zone(cluster: &Cluster, zone: &str) -> Outage {
    let left = |counts: fn(&Group) -> bool| -> u64 {
        let groups = cluster.design.groups.iter().filter(|group| counts(group) && !group.zones.is_empty());
        groups.map(|group| group.nodes - cluster.placement(group).at_worst_in(zone)).sum()
    };
    let (control_plane_up, etcd) = match cluster.target.managed() {
        Some(managed) => ((managed.survives)(&cluster.design.control_plane_zones, zone), None),
        None => {
            let (etcd_left, members) = (left(|group| group.role.runs_etcd()), cluster.etcd_members());
            (etcd_left >= quorum(members) && left(|group| group.role.runs_api()) > 0, Some((etcd_left, members)))
        }
    };
    Outage {
        zone: zone.to_owned(),
        control_plane_up,
        etcd,
        workers_left: left(|group| !group.role.is_server()),
        nodes_left: left(|_| true),
    }
}

/// One outage for each zone in use.
pub fn drill(cluster: &Cluster) -> Vec<Outage> {
    cluster.layout.zones.iter().map(|zone| without_zone(cluster, zone)).collect()
}

/// The loss that takes the API down, or else the one that leaves the fewest nodes.
pub fn worst(cluster: &Cluster) -> Option<Outage> {
    drill(cluster).into_iter().min_by_key(|outage| (outage.control_plane_up, outage.nodes_left))
}

/// What an outage means for workloads.
#[derive(Clone, Debug, PartialEq)]
pub struct Aftermath {
    pub left: Capacity,
    /// The positions of the groups that have nodes today and none left.
    pub vanished: Vec<usize>,
    /// Once autoscaling has done what it can in the other zones. It does nothing without the API or NAT.
    pub recovered: Capacity,
    pub workers_recovered: u64,
    /// The only NAT gateway was there, so no node can pull an image.
    pub loses_nat: bool,
}

pub fn aftermath(cluster: &Cluster, outage: &Outage) -> Aftermath {
    let left = |group: &Group| group.nodes - cluster.placement(group).at_worst_in(&outage.zone);
    let loses_nat = (cluster.target.figures.only_nat_zone)(cluster) == Some(&outage.zone);
    let reachable = |group: &Group| {
        let surviving = || cluster.placement(group).cells.iter().filter(|cell| cell.zone != outage.zone);
        let limit =
            match group.autoscaling.filter(|_| outage.control_plane_up && !loses_nat && surviving().next().is_some()) {
                None => 0,
                Some(limits) if limits.even || cluster.target.figures.pool_per_zone => {
                    surviving().map(|cell| cell.max).sum()
                }
                Some(limits) => limits.max,
            };
        limit.max(left(group))
    };
    let groups = || cluster.design.groups.iter().filter(|group| !group.zones.is_empty());
    Aftermath {
        left: capacity::with_nodes(cluster, &left),
        vanished: groups().filter(|group| group.nodes > 0 && left(group) == 0).map(|group| group.index).collect(),
        recovered: capacity::with_nodes(cluster, &reachable),
        workers_recovered: groups().filter(|group| !group.role.is_server()).map(reachable).sum(),
        loses_nat,
    }
}
