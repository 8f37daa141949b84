//! What is left when one zone is lost. Where the cloud places the odd node, the worst case is taken.

use super::capacity::{self, Capacity, Share};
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

/// Nodes by what they run.
#[derive(Clone, Copy, Default)]
struct Tally {
    etcd: u64,
    api: u64,
    workers: u64,
    all: u64,
}

impl Tally {
    fn of_placed(cluster: &Cluster) -> Self {
        let mut tally = Self::default();
        for group in cluster.design.groups.iter().filter(|group| !group.zones.is_empty()) {
            tally.add(group, group.nodes);
        }
        tally
    }

    fn add(&mut self, group: &Group, nodes: u64) {
        self.etcd += nodes * u64::from(group.role.runs_etcd());
        self.api += nodes * u64::from(group.role.runs_api());
        self.workers += nodes * u64::from(!group.role.is_server());
        self.all += nodes;
    }

    fn without(self, cluster: &Cluster, members: u64, zone: &str) -> Outage {
        let mut lost = Self::default();
        for group in cluster.layout.groups_in(zone).iter().map(|group| &cluster.design.groups[*group]) {
            lost.add(group, cluster.placement(group).at_worst_in(zone));
        }
        let etcd_left = self.etcd - lost.etcd;
        let (control_plane_up, etcd) = match cluster.facts.managed() {
            Some(managed) => ((managed.survives)(&cluster.design.control_plane_zones, zone), None),
            None => (etcd_left >= quorum(members) && self.api > lost.api, Some((etcd_left, members))),
        };
        let (workers_left, nodes_left) = (self.workers - lost.workers, self.all - lost.all);
        Outage { zone: zone.to_owned(), control_plane_up, etcd, workers_left, nodes_left }
    }
}

pub fn without_zone(cluster: &Cluster, zone: &str) -> Outage {
    Tally::of_placed(cluster).without(cluster, cluster.etcd_members(), zone)
}

/// One outage for each zone in use.
pub fn drill(cluster: &Cluster) -> Vec<Outage> {
    let (today, members) = (Tally::of_placed(cluster), cluster.etcd_members());
    cluster.layout.zones.iter().map(|zone| today.without(cluster, members, zone)).collect()
}

/// What an outage means for workloads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Aftermath {
    pub left: Capacity,
    /// The positions of the groups that have nodes today and none left.
    pub vanished: Vec<usize>,
    /// Once autoscaling has done what it can in the other zones. It does nothing without the API or NAT.
    pub recovered: Capacity,
    pub workers_recovered: u64,
    /// For each group, the nodes that are left and the most that autoscaling can make of them.
    pub sizes: Vec<(u64, u64)>,
    /// The only NAT gateway was there, so no node can pull an image.
    pub loses_nat: bool,
}

/// What the aftermaths of a cluster's outages have in common, worked out once.
pub struct Workloads<'a> {
    cluster: &'a Cluster,
    shares: Vec<Share>,
    nat_zone: Option<&'a str>,
}

impl<'a> Workloads<'a> {
    pub fn of(cluster: &'a Cluster) -> Self {
        let shares = cluster.design.groups.iter().map(|group| capacity::share(cluster, group)).collect();
        Self { cluster, shares, nat_zone: (cluster.facts.figures.only_nat_zone)(cluster) }
    }

    pub fn after(&self, outage: &Outage) -> Aftermath {
        let (cluster, zone) = (self.cluster, outage.zone.as_str());
        let mut after = Aftermath { loses_nat: self.nat_zone == Some(zone), ..Aftermath::default() };
        after.sizes = vec![(0, 0); cluster.design.groups.len()];
        let can_scale = outage.control_plane_up && !after.loses_nat;
        let mut hit = cluster.layout.groups_in(zone).iter().peekable();
        for group in cluster.design.groups.iter().filter(|group| !group.zones.is_empty()) {
            let cell = hit.next_if_eq(&&group.index).and_then(|_| cluster.placement(group).cell(zone));
            let left = group.nodes - cell.map_or(0, |_| cluster.placement(group).at_worst_in(zone));
            let reachable = left.max(match (group.autoscaling.filter(|_| can_scale), cell) {
                (None, _) => 0,
                (_, Some(_)) if group.zones.len() == 1 => 0,
                (Some(limits), Some(cell)) if cluster.deals_limits(group) => limits.max - cell.max,
                (Some(limits), _) => limits.max,
            });
            after.sizes[group.index] = (left, reachable);
            after.left.add(&self.shares[group.index], left);
            after.recovered.add(&self.shares[group.index], reachable);
            if group.nodes > 0 && left == 0 {
                after.vanished.push(group.index);
            }
            if !group.role.is_server() {
                after.workers_recovered += reachable;
            }
        }
        after
    }
}
