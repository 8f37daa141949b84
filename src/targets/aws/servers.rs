//! Each server is one instance, known by its group, zone and ordinal.

use std::net::Ipv4Addr;

use super::options::PRIVATE_IPS;
use crate::cluster::Cluster;
use crate::design::Group;
use crate::targets::views::sorted_cells;

/// Each server is a resource of its own, so a group is bounded.
pub const MAX_IN_GROUP: u64 = 50;

pub struct Server<'a> {
    pub group: &'a Group,
    pub zone: &'a str,
    /// `masters-eu-west-1a-1`.
    pub key: String,
    pub address: Option<Ipv4Addr>,
}

/// Every server, etcd members first, in an order that reordering the design does not change.
pub fn all(cluster: &Cluster) -> Vec<Server<'_>> {
    let groups = cluster.design.groups_in_start_order().into_iter().filter(|group| group.role.is_server());
    groups.flat_map(|group| of(cluster, group)).collect()
}

pub fn of<'a>(cluster: &'a Cluster, group: &'a Group) -> Vec<Server<'a>> {
    let fixed: Vec<Ipv4Addr> =
        group.options().texts(&PRIVATE_IPS).iter().filter_map(|text| text.parse().ok()).collect();
    let mut servers = Vec::new();
    for cell in sorted_cells(cluster, group) {
        let range = cluster.layout.subnet(&cell.zone).and_then(|subnet| subnet.range);
        let mut addresses = fixed.iter().filter(|address| range.is_some_and(|range| range.contains(*address)));
        servers.extend((1..=cell.now.min(MAX_IN_GROUP)).map(|ordinal| Server {
            group,
            zone: &cell.zone,
            key: format!("{}-{}-{ordinal}", group.id, cell.zone),
            address: addresses.next().copied(),
        }));
    }
    servers
}
