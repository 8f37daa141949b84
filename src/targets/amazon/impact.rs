//! What changes do to a VPC, and to self-managed nodes in a scaling group.

use super::options::INSTANCE_REFRESH;
use super::subnets;
use crate::analysis::diff::effect::{Case, Effect, IN_PLACE, NEW_NODES_ONLY, REPLACE_GROUP, ROLLING};
use crate::cluster::Cluster;
use crate::design::Group;
use crate::design::field::Impact;

pub const PUBLIC_SUBNET: Effect = IN_PLACE
    .note("The public subnet is replaced with its NAT gateway, so nodes are cut off from the internet meanwhile.");
pub const UNUSED_NAME: Effect = IN_PLACE.note("AWS knows a disk by its position, so no resource changes.");
pub const REFRESH: Effect = ROLLING.rebuilding().note("Nodes are replaced without a drain.");

pub fn refreshes(group: &Group) -> bool {
    !group.role.is_server() && group.options().flag(&INSTANCE_REFRESH)
}

/// The effect of a new launch template version on a group of workers.
pub fn on_workers(group: &Group, effect: Effect) -> Effect {
    match effect.impact {
        Impact::Rolling if refreshes(group) => REFRESH,
        Impact::Rolling => NEW_NODES_ONLY.note("instance_refresh is off, so running nodes stay as they are."),
        _ => effect,
    }
}

/// Narrows the effect of a change to the VPC's or a subnet's range to what is in the subnets that move.
pub fn on_network(case: &Case, effect: Effect) -> Option<Effect> {
    let public = |cluster: &Cluster| {
        let own = subnets::public(cluster).into_iter().find(|subnet| Some(&*subnet.place) == case.place);
        own.map(|subnet| subnet.range)
    };
    if case.is("network.subnets.public_cidr") && public(case.old) == public(case.new) {
        return None;
    }
    let in_kept_vpc = case.is("network.cidr") && case.new.design.network.existing.is_some();
    if !in_kept_vpc && !case.is("network.subnets.cidr network.subnets.id") {
        return Some(effect);
    }
    let is_moved = |zone: &String| case.moved_subnets().any(|(subnet, _)| subnet.place == *zone);
    let groups = case.old.design.groups.iter().filter(|group| group.zones.iter().any(is_moved));
    Some(match groups.map(|group| group.role.is_server()).max() {
        None => IN_PLACE,
        Some(true) => effect,
        Some(false) => REPLACE_GROUP.note("AWS deletes a subnet only when it is empty, so first move what runs in it."),
    })
}
