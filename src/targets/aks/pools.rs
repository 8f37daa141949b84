//! The pools that a group becomes.

use super::options::{DEFAULT_POOL, MODE};
use super::{NONZONAL, SPOT_KEY};
use crate::cluster::Cluster;
use crate::cluster::views::{sorted_cells, sorted_zones};
use crate::design::{Design, Group, Taint};
use crate::targets::shared::setup::{CRITICAL_ONLY, taint};
use crate::targets::shared::takeover::{is_adopted, record};
use crate::text::sha256;

pub const MAX_NAME: usize = 12;

pub struct Pool<'a> {
    pub name: String,
    /// Of its resource. `None` for the default pool, which is a part of the cluster's.
    pub label: Option<String>,
    /// Empty for no zone.
    pub zones: Vec<&'a String>,
    /// The minimum, the starting size and the maximum.
    pub sizes: [u64; 3],
}

pub fn is_system(group: &Group) -> bool {
    group.options().text(&MODE) == Some("system")
}

pub fn is_default(design: &Design, group: &Group) -> bool {
    design.makes_cluster() && design.options().text(&DEFAULT_POOL) == Some(&group.id)
}

/// The autoscaler knows nothing of zones, so equal limits take a pool for each.
pub fn is_split(group: &Group) -> bool {
    group.autoscaling.is_some_and(|limits| limits.even) && group.zones.len() > 1 && !is_adopted(group)
}

pub fn of<'a>(cluster: &'a Cluster, group: &'a Group) -> Vec<Pool<'a>> {
    let is_default = is_default(&cluster.design, group);
    if !is_split(group) {
        return vec![Pool {
            name: record::name(group).unwrap_or(&group.id).into(),
            label: (!is_default).then(|| group.id.clone()),
            zones: sorted_zones(&group.zones).into_iter().filter(|zone| *zone != NONZONAL).collect(),
            sizes: [group.min_nodes(), group.nodes, group.max_nodes()],
        }];
    }
    let pools = sorted_cells(cluster, group).into_iter().enumerate().map(|(position, cell)| {
        // Another name for the default pool would replace the cluster.
        let is_inside = is_default && position == 0;
        Pool {
            name: if is_inside { group.id.clone() } else { format!("{}{}", group.id, cell.zone) },
            label: (!is_inside).then(|| format!("{}_{}", group.id, cell.zone)),
            zones: vec![&cell.zone],
            sizes: [cell.min, cell.now, cell.max],
        }
    });
    pools.collect()
}

impl Pool<'_> {
    /// The pool that holds the pods while this one is made again.
    pub fn temporary_name(&self) -> String {
        format!("{}t{}", self.name.chars().take(MAX_NAME - 5).collect::<String>(), &sha256(&self.name)[..4])
    }
}

pub fn spot_taint() -> Taint {
    taint(SPOT_KEY, "spot", "NoSchedule")
}

/// The only taint that the default pool can have.
pub fn critical_taint() -> Taint {
    taint(CRITICAL_ONLY, "true", "NoSchedule")
}
