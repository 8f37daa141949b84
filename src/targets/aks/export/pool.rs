//! Node pools: the default one, and a resource for each other.

use super::super::pools::{self, Pool};
use super::super::{SPOT_KEY, options as o};
use super::{LOOKUP, network, owner};
use crate::cluster::Cluster;
use crate::cluster::views::existing_subnet;
use crate::design::Group;
use crate::targets::shared::takeover::is_adopted;
use crate::targets::shared::takeover::record::Fixed;
use crate::terraform::{Address, Block, Expr, call, ignore_changes, resource};
use crate::text::distinct;

/// A change to one of these replaces or rotates a pool, by the source of the provider, 4.74.
pub const FIXED: Fixed = &[
    ("vm_size", "machine"),
    ("zones", "zones"),
    ("max_pods", "max_pods"),
    ("os_disk_type", "boot_disk.type"),
    ("os_disk_size_gb", "boot_disk.size_gb"),
    ("priority", "spot"),
    ("spot_max_price", "options.spot_max_price"),
    ("host_encryption_enabled", "options.host_encryption"),
    ("fips_enabled", "options.fips"),
];

/// What an adopted pool keeps, since the design cannot hold all of it.
pub const KEPT: &[&str] = &[
    "capacity_reservation_group_id",
    "eviction_policy",
    "gpu_driver",
    "gpu_instance",
    "host_group_id",
    "kubelet_config",
    "kubelet_disk_type",
    "linux_os_config",
    "node_network_profile",
    "node_public_ip_enabled",
    "node_public_ip_prefix_id",
    "pod_subnet_id",
    "proximity_placement_group_id",
    "scale_down_mode",
    "snapshot_id",
    "ultra_ssd_enabled",
    "upgrade_settings",
    "vnet_subnet_id",
    "workload_runtime",
];

pub fn address(label: &str) -> Address {
    resource("azurerm_kubernetes_cluster_node_pool", label)
}

pub fn default_block(cluster: &Cluster, group: &Group) -> Option<Block> {
    let pool = pools::of(cluster, group).into_iter().next()?;
    let block = nodes(Block::new("default_node_pool").set("name", &pool.name), cluster, group, &pool);
    Some(
        block
            .set("only_critical_addons_enabled", group.taints.contains(&pools::critical_taint()))
            .block(Block::new("upgrade_settings").set("max_surge", group.max_surge.to_string())),
    )
}

pub fn blocks(cluster: &Cluster, group: &Group) -> Vec<Block> {
    let block = |pool: &Pool| {
        let start = address(pool.label.as_ref()?)
            .declare()
            .set("name", &pool.name)
            .set("kubernetes_cluster_id", owner(&cluster.design).attribute("id"))
            .set("mode", if pools::is_system(group) { "System" } else { "User" });
        let taints = group.taints.iter().cloned().chain(group.spot.then(pools::spot_taint));
        let kept = KEPT.iter().copied().filter(|_| is_adopted(group));
        let ignored: Vec<_> = group.autoscaling.map(|_| "node_count").into_iter().chain(kept).collect();
        let price = group.options().at(o::SPOT_MAX_PRICE.key).0.as_f64().filter(|_| group.spot);
        let block = nodes(start, cluster, group, pool)
            .set("node_taints", distinct(taints.map(|taint| format!("{}={}:{}", taint.key, taint.value, taint.effect))))
            .gap()
            .set("priority", if group.spot { "Spot" } else { "Regular" })
            .set("eviction_policy", group.spot.then_some("Delete"))
            .set("spot_max_price", price.or((group.spot || is_adopted(group)).then_some(-1.0)))
            .block(upgrade(group))
            .block((!ignored.is_empty()).then(|| ignore_changes(&ignored)));
        Some(block.when(cluster.design.protect && is_adopted(group), Block::prevent_destroy))
    };
    pools::of(cluster, group).iter().filter_map(block).collect()
}

/// What both kinds of pool have.
fn nodes(block: Block, cluster: &Cluster, group: &Group, pool: &Pool) -> Block {
    let (options, [min, now, max]) = (group.options(), pool.sizes);
    let version = group.kubernetes.as_ref().unwrap_or(&cluster.design.kubernetes);
    let mut labels = group.labels.clone();
    labels.extend(group.spot.then(|| (SPOT_KEY.into(), "spot".into())));
    block
        .set("orchestrator_version", version.trim_start_matches('v'))
        .set("os_sku", options.text(&o::OS_SKU))
        .gap()
        .set("node_count", now)
        .set("auto_scaling_enabled", group.autoscaling.is_some())
        .set("min_count", group.autoscaling.map(|_| min))
        .set("max_count", group.autoscaling.map(|_| max))
        .gap()
        .note("A change to one of these plans as an update, but deletes the pool and makes it again, with no drain.")
        .set("vm_size", group.machine.name())
        .set("zones", pool.zones.clone())
        .set("max_pods", cluster.placement(group).max_pods)
        .set("os_disk_type", &group.boot_disk.kind)
        .set("os_disk_size_gb", group.boot_disk.size_gb)
        .set("vnet_subnet_id", subnet(cluster))
        .set("host_encryption_enabled", options.flag(&o::HOST_ENCRYPTION))
        .set("fips_enabled", options.flag(&o::FIPS))
        .set("temporary_name_for_rotation", pool.temporary_name())
        .gap()
        .set("tags", &group.tags)
        .when(group.spot, |block| block.note("AKS adds spot's label and taint. Left out, each plan would remove them."))
        .set("node_labels", labels)
}

/// An existing cluster's first pool has none where AKS made the network.
fn subnet(cluster: &Cluster) -> Expr {
    match cluster.design.makes_cluster() || existing_subnet(cluster).is_some() {
        true => network::subnet_id(cluster),
        false => {
            call("try", [call("coalesce", [LOOKUP.attribute("agent_pool_profile[0].vnet_subnet_id")]), Expr::Null])
        }
    }
}

fn upgrade(group: &Group) -> Option<Block> {
    let (key, nodes) = match group.max_surge {
        0 => ("max_unavailable", group.max_unavailable),
        surge => ("max_surge", surge),
    };
    (!group.spot).then(|| Block::new("upgrade_settings").set(key, nodes.to_string()))
}
