//! What is left when one zone is lost. Where the cloud places the odd node, the worst case is taken.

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
