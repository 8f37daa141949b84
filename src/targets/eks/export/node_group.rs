//! For each group, one launch template, and a managed node group in each zone.

use super::super::{adopted, autoscales, image, machines, minor, name_prefix, options as o, placement, user_data};
use super::{CLUSTER, addons, adoption, autoscaler, existing, iam};
use crate::cluster::Cluster;
use crate::cluster::layout::Cell;
use crate::cluster::views::sorted_cells;
use crate::design::Group;
use crate::targets::shared::amazon::{machine, network, scaling};
use crate::terraform::{Address, Block, Expr, call, ignore_changes, object, resource};

pub fn key(group: &Group, zone: &str) -> String {
    format!("{}_{zone}", group.id)
}

pub fn address(group: &Group, zone: &str) -> Address {
    resource("aws_eks_node_group", &key(group, zone))
}

/// The last node group of each group, which follows its others.
pub fn all(cluster: &Cluster) -> Vec<Expr> {
    let last = |group: &Group| Some(address(group, group.zones.iter().max()?).reference());
    super::node_groups_in_order(&cluster.design).filter_map(last).collect()
}

/// The cluster's resource, or its lookup.
fn owner(cluster: &Cluster) -> Address {
    if cluster.design.existing_cluster.is_some() { existing::CLUSTER } else { CLUSTER }
}

/// Only a cluster that exists has groups to take over.
fn adopted_name<'a>(cluster: &Cluster, group: &'a Group) -> Option<&'a str> {
    cluster.design.existing_cluster.as_ref().and(adopted::name(group))
}

/// The name of the group's node group in each zone.
pub fn names(cluster: &Cluster, group: &Group) -> Expr {
    let at = |zone| adopted_name(cluster, group).map_or_else(|| address(group, zone), adoption::address);
    object(
        sorted_cells(cluster, group).into_iter().map(|cell| (&cell.zone, at(&cell.zone).attribute("node_group_name"))),
    )
}

pub fn blocks(cluster: &Cluster, group: &Group) -> Vec<Block> {
    if let Some(name) = adopted_name(cluster, group) {
        return vec![adoption::block(&cluster.design, group, name)];
    }
    let is_own = cluster.design.makes_cluster();
    let mut blocks = Vec::from_iter(placement::block(cluster, group));
    blocks.push(launch_template(cluster, group));
    let mut after = iam::node_permissions();
    after.extend(addons::before_nodes().into_iter().filter(|_| is_own));
    for cell in sorted_cells(cluster, group) {
        after.extend(network::egress(cluster, std::slice::from_ref(&cell.zone)).into_iter().filter(|_| is_own));
        blocks.push(
            node_group(cluster, group, cell)
                .gap()
                .note("Zones are made, and upgraded, one after another.")
                .set("depends_on", after),
        );
        blocks.extend(autoscaler::tags(cluster, group, cell));
        after = vec![address(group, &cell.zone).reference()];
    }
    blocks
}

fn launch_template(cluster: &Cluster, group: &Group) -> Block {
    let mut tags = group.tags.clone();
    tags.entry("Name".into()).or_insert_with(|| cluster.name(&group.id, 255));
    let tagged = |kind| Block::new("tag_specifications").set("resource_type", kind).set("tags", &tags);
    let user_data = user_data::text(&cluster.design, group)
        .map(|text| call("base64encode", [call("join", ["\n".into(), text.split('\n').collect()])]));
    let security_groups =
        [[owner(cluster).attribute("vpc_config[0].cluster_security_group_id")].into(), scaling::security_groups(group)];
    scaling::template_address(group)
        .declare()
        .set("name", cluster.name(&group.id, 128))
        .set("update_default_version", true)
        .set("vpc_security_group_ids", call("concat", security_groups))
        .gap()
        .set("user_data", user_data)
        .blocks(machine::block_device_mappings(group, image::volumes(group)))
        .block(placement::address(group).map(|at| Block::new("placement").set("group_name", at.attribute("name"))))
        .block(machine::metadata_options())
        .blocks(["instance", "volume"].map(tagged))
}

fn node_group(cluster: &Cluster, group: &Group, cell: &Cell) -> Block {
    let subnets = match cluster.design.existing_cluster {
        Some(_) => existing::subnet_ids(cluster, &cell.zone),
        None => [network::private_subnet_id(cluster, &cell.zone)].into(),
    };
    let held =
        group.kubernetes.as_ref().or(cluster.design.existing_cluster.as_ref().map(|_| &cluster.design.kubernetes));
    let lifecycle = match autoscales(group, cell) {
        true => ignore_changes(&["scaling_config[0].desired_size"]),
        false => Block::new("lifecycle"),
    };
    address(group, &cell.zone)
        .declare()
        .set("cluster_name", owner(cluster).attribute("name"))
        .set("node_group_name_prefix", name_prefix(group, &cell.zone))
        .set("node_role_arn", iam::NODES.address().attribute("arn"))
        .set("subnet_ids", subnets)
        .set("version", held.map_or_else(|| CLUSTER.attribute("version"), |held| minor(held).into()))
        .gap()
        .set("instance_types", machines(group))
        .set("ami_type", image::of(&cluster.catalog, group))
        .set("capacity_type", if group.spot { "SPOT" } else { "ON_DEMAND" })
        .set_any("labels", &group.labels)
        .set_any("tags", &group.tags)
        .block(
            Block::new("scaling_config")
                .set("min_size", cell.min)
                .set("desired_size", cell.now)
                .when(cell.max == 0, |sizes| sizes.note("EKS refuses 0. The autoscaler does not see this group."))
                .set("max_size", cell.max.max(1)),
        )
        .block(scaling::latest_template(group))
        .blocks(behaviour(group))
        .block(lifecycle.set("create_before_destroy", true))
}

/// Its taints, and how it is upgraded and repaired.
pub fn behaviour(group: &Group) -> Vec<Block> {
    let taints = group.taints.iter().map(|taint| {
        let value = Some(&taint.value).filter(|value| !value.is_empty());
        Block::new("taint").set("key", &taint.key).set("value", value).set("effect", taint.effect_in_capitals())
    });
    let updates = Block::new("update_config")
        .set("max_unavailable", group.max_unavailable.max(1))
        .set("update_strategy", if group.max_surge > 0 { "DEFAULT" } else { "MINIMAL" });
    let repairs = Block::new("node_repair_config").set("enabled", group.options().flag(&o::AUTO_REPAIR));
    taints.chain([updates, repairs]).collect()
}
