//! The cluster's flavor: its kind of masters, their number, and the nodes that they serve.

use super::cloud::Cloud;
use super::options::{CLUSTER_SIZE, CLUSTER_TYPE};
use crate::design::Design;

/// The nodes of the largest flavor.
pub const MOST_NODES: u64 = 2_000;

fn is_bare_metal(design: &Design) -> bool {
    design.options().text(&CLUSTER_TYPE) == Some("BareMetal")
}

pub fn has_one_master(design: &Design) -> bool {
    design.control_plane_zones.len() == 1
}

pub fn size(design: &Design) -> &str {
    design.options().text(&CLUSTER_SIZE).unwrap_or_default()
}

/// Such as `cce.s2.small`.
pub fn name(design: &Design) -> String {
    let family = if is_bare_metal(design) { 't' } else { 's' };
    format!("cce.{family}{}.{}", if has_one_master(design) { 1 } else { 2 }, size(design))
}

/// The sizes that the cloud sells with these masters, each with its nodes, smallest first.
pub fn sizes(design: &Design) -> &'static [(&'static str, u64)] {
    const VIRTUAL: &[(&str, u64)] = &[("small", 50), ("medium", 200), ("large", 1_000), ("xlarge", MOST_NODES)];
    match Cloud::of(design) {
        Cloud::Flexible if is_bare_metal(design) => &[("small", 10), ("medium", 100), ("large", 500)],
        Cloud::Flexible => &VIRTUAL[..3],
        _ if has_one_master(design) => &VIRTUAL[..2],
        _ => VIRTUAL,
    }
}

/// `None` where there is no such flavor.
pub fn node_limit(design: &Design) -> Option<u64> {
    sizes(design).iter().find(|(name, _)| *name == size(design)).map(|(_, nodes)| *nodes)
}
