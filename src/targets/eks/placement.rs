//! A group's EC2 placement group.

use super::options::PLACEMENT;
use crate::cluster::Cluster;
use crate::design::Group;
use crate::terraform::{Address, Block, resource};

/// A strategy cannot change, and a placement group with machines cannot go. So each strategy has its own.
fn key(group: &Group) -> Option<String> {
    Some(format!("{}-{}", group.id, group.options().text(&PLACEMENT)?))
}

pub fn name(cluster: &Cluster, group: &Group) -> Option<String> {
    Some(cluster.name(&key(group)?, 255))
}

pub fn address(group: &Group) -> Option<Address> {
    Some(resource("aws_placement_group", &key(group)?))
}

pub fn block(cluster: &Cluster, group: &Group) -> Option<Block> {
    Some(address(group)?.declare().set("name", name(cluster, group)).set("strategy", group.options().text(&PLACEMENT)))
}
