//! A group of self-managed nodes as a launch template and a scaling group.

use std::collections::BTreeMap;

use super::options::{DRAIN_ON_TERMINATION, INSTANCE_REFRESH, SECURITY_GROUPS};
use super::{firewall, iam, machine, network};
use crate::cluster::Cluster;
use crate::design::Group;
use crate::targets::shared::rke2::bootstrap;
use crate::terraform::{Address, Block, Expr, call, ignore_changes, resource};

/// How long a worker has to move its pods.
pub const DRAIN_SECONDS: u64 = 300;

pub fn template_address(group: &Group) -> Address {
    resource("aws_launch_template", &group.id)
}

pub fn group_address(group: &Group) -> Address {
    resource("aws_autoscaling_group", &group.id)
}

pub fn security_groups(group: &Group) -> Expr {
    std::iter::once(firewall::NODES.id())
        .chain(group.options().texts(&SECURITY_GROUPS).into_iter().map(Expr::from))
        .collect()
}

/// `user_data` is the plain text, or `Expr::Null`.
pub fn launch_template(cluster: &Cluster, group: &Group, user_data: Expr) -> Block {
    let encoded = (!matches!(user_data, Expr::Null)).then(|| call("base64encode", [user_data]));
    let volume_tags = Block::new("tag_specifications").set("resource_type", "volume");
    template_address(group)
        .declare()
        .set("name", cluster.name(&group.id, 128))
        .set("image_id", machine::image_at_launch(cluster, group))
        .set("instance_type", group.machine.name())
        .set("vpc_security_group_ids", security_groups(group))
        .set("update_default_version", true)
        .gap()
        .set("user_data", encoded)
        .block(group.spot.then(|| Block::new("instance_market_options").set("market_type", "spot")))
        .blocks(machine::block_device_mappings(group, machine::volumes(group, machine::UBUNTU_ROOT_DEVICE)))
        .block(Block::new("iam_instance_profile").set("name", iam::profile_name(group.role.is_server())))
        .block(machine::metadata_options())
        .block(volume_tags.set("tags", machine::tags(cluster, group, &group.id)))
}

/// The block by which a scaling group or a node group follows the group's launch template.
pub fn latest_template(group: &Group) -> Block {
    Block::new("launch_template")
        .set("id", template_address(group).attribute("id"))
        .set("version", template_address(group).attribute("latest_version"))
}

/// `refresh` says whether a change may replace running nodes at all; `after` is what else must exist first.
pub fn scaling_group(cluster: &Cluster, group: &Group, refresh: bool, after: Vec<Expr>) -> Block {
    let mut tags = machine::tags(cluster, group, &group.id);
    let discovery = group.autoscaling.map(|_| autoscaler_tags(cluster, group)).unwrap_or_default();
    tags.retain(|key, _| !discovery.contains_key(key));
    let tag = |(key, value): (String, String), on_instances: bool| {
        Block::new("tag").set("key", key).set("value", value).set("propagate_at_launch", on_instances)
    };
    let even = group.autoscaling.is_some_and(|limits| limits.even);
    // Always written, since the provider would keep the last one.
    let distribution = if even { "balanced-only" } else { "balanced-best-effort" };
    let rolling = Block::new("instance_refresh").set("strategy", "Rolling").block(healthy_share("preferences", group));
    group_address(group)
        .declare()
        .set("name", cluster.name(&group.id, 255))
        .set("vpc_zone_identifier", network::private_subnet_ids(cluster, &group.zones))
        .gap()
        .set("min_size", group.min_nodes())
        .set("desired_capacity", group.nodes)
        .set("max_size", group.max_nodes())
        .set("default_instance_warmup", 300u64)
        .when(group.autoscaling.is_some() || group.role.is_server(), |block| {
            block
                .note("AWS would otherwise end running nodes to even out the zones.")
                .set("suspended_processes", ["AZRebalance"])
        })
        .block(latest_template(group))
        .block(Block::new("availability_zone_distribution").set("capacity_distribution_strategy", distribution))
        .note(format!(
            "{} extra and {} unavailable, as shares of {}.",
            group.max_surge,
            group.max_unavailable,
            group.nodes.max(1)
        ))
        .block(healthy_share("instance_maintenance_policy", group))
        .block((refresh && group.options().flag(&INSTANCE_REFRESH)).then_some(rolling))
        .blocks(tags.into_iter().map(|entry| tag(entry, true)))
        .blocks(discovery.into_iter().map(|entry| tag(entry, false)))
        .when(group.autoscaling.is_some(), |block| {
            block.note("The autoscaler owns the live count.").block(ignore_changes(&["desired_capacity"]))
        })
        .gap()
        .set_any("depends_on", network::egress(cluster, &group.zones).into_iter().chain(after).collect::<Expr>())
}

/// Holds a worker back while the termination handler, which sees the notice in the node's metadata, drains it.
pub fn drain_hook(cluster: &Cluster, group: &Group) -> Option<Block> {
    drains(cluster, group).then(|| {
        resource("aws_autoscaling_lifecycle_hook", &group.id)
            .declare()
            .described("A node that is to go waits this long, while the termination handler drains it.")
            .set("name", "drain")
            .set("autoscaling_group_name", group_address(group).attribute("name"))
            .set("lifecycle_transition", "autoscaling:EC2_INSTANCE_TERMINATING")
            .set("heartbeat_timeout", DRAIN_SECONDS)
            .set("default_result", "CONTINUE")
    })
}

pub fn drains(cluster: &Cluster, group: &Group) -> bool {
    !group.role.is_server() && cluster.design.options().flag(&DRAIN_ON_TERMINATION) && bootstrap::is_on(cluster)
}

/// AWS takes percentages, at most 100 apart. Each is rounded towards the cautious side.
fn healthy_share(block: &'static str, group: &Group) -> Block {
    let share = |count: u64| (100 * count / group.nodes.max(1)).clamp(count.min(1), 100);
    let down = share(group.max_unavailable);
    let extra = share(group.max_surge).min(100 - down);
    Block::new(block).set("min_healthy_percentage", 100 - down).set("max_healthy_percentage", 100 + extra)
}

/// Lets Cluster Autoscaler find the group, and know its nodes while it has none.
pub fn autoscaler_tags(cluster: &Cluster, group: &Group) -> BTreeMap<String, String> {
    let mut tags = BTreeMap::new();
    let mut add = |key: String, value: String| tags.insert(format!("k8s.io/cluster-autoscaler/{key}"), value);
    add("enabled".into(), "true".into());
    add(cluster.design.name.clone(), "owned".into());
    for (key, value) in &group.labels {
        add(format!("node-template/label/{key}"), value.clone());
    }
    for taint in &group.taints {
        add(format!("node-template/taint/{}", taint.key), format!("{}:{}", taint.value, taint.effect));
    }
    tags
}
