//! A node group in each zone of a group. An autoscaled one can have only one zone, and a fixed one then keeps its address
//! when it is given limits.

use super::super::{minor, options as o};
use super::{firewall, owner};
use crate::cluster::Cluster;
use crate::cluster::views::{sorted_cells, sorted_zones};
use crate::design::Group;
use crate::targets::shared::takeover::is_adopted;
use crate::targets::shared::takeover::record::{self, Fixed};
use crate::targets::shared::yandex::{MAX_NAME, network};
use crate::terraform::{Address, Block, Expr, ignore_changes, object, resource};

pub const KIND: &str = "yandex_kubernetes_node_group";

/// A change to one of these replaces a node group, by the source of the provider, 0.181.
pub const FIXED: Fixed = &[("scale_policy.auto_scale", "autoscaling"), ("node_taints", "taints")];

/// What an adopted group keeps, since the design cannot hold all of it.
pub const KEPT: &[&str] = &[
    "allocation_policy",
    "allowed_unsafe_sysctls",
    "description",
    "instance_template[0].container_network",
    "instance_template[0].container_runtime",
    "instance_template[0].gpu_settings",
    "instance_template[0].metadata",
    "instance_template[0].name",
    "instance_template[0].nat",
    "instance_template[0].network_interface",
    "instance_template[0].placement_policy",
    "labels",
    "maintenance_policy",
];

fn address(group: &Group, zone: &str) -> Address {
    if is_adopted(group) { adopted_address(group) } else { resource(KIND, &format!("{}_{zone}", group.id)) }
}

pub fn adopted_address(group: &Group) -> Address {
    resource(KIND, &group.id)
}

pub fn ids(cluster: &Cluster, group: &Group) -> Expr {
    object(
        sorted_cells(cluster, group).into_iter().map(|cell| (&cell.zone, address(group, &cell.zone).attribute("id"))),
    )
}

pub fn blocks(cluster: &Cluster, group: &Group) -> Vec<Block> {
    if is_adopted(group) {
        let start = adopted_address(group).declare().set("name", record::name(group));
        let sizes = [group.min_nodes(), group.nodes, group.max_nodes()];
        let block = node_group(start, cluster, group, &sorted_zones(&group.zones), sizes).block(ignore_changes(KEPT));
        return vec![block.when(cluster.design.protect, Block::prevent_destroy)];
    }
    let mut before: Option<Address> = None;
    let in_zone = |cell: &crate::cluster::layout::Cell| {
        let own = address(group, &cell.zone);
        let start = own.declare().set("name", cluster.name(&format!("{}-{}", group.id, cell.zone), MAX_NAME));
        let block = node_group(start, cluster, group, &[&cell.zone], [cell.min, cell.now, cell.max]);
        match before.replace(own) {
            Some(before) => block
                .gap()
                .note("Zones are made, and upgraded, one after another.")
                .set("depends_on", [before.reference()]),
            None => block,
        }
    };
    sorted_cells(cluster, group).into_iter().map(in_zone).collect()
}

fn node_group(start: Block, cluster: &Cluster, group: &Group, zones: &[&String], [min, now, max]: [u64; 3]) -> Block {
    let options = group.options();
    let scale = match group.autoscaling {
        Some(_) => Block::new("auto_scale").set("min", min).set("initial", now.max(min).min(max)).set("max", max),
        None => Block::new("fixed_scale").set("size", now),
    };
    // The provider wants the equals sign even without a value.
    let taints = group.taints.iter().map(|taint| format!("{}={}:{}", taint.key, taint.value, taint.effect));
    start
        .set("cluster_id", owner(&cluster.design).attribute("id"))
        .set("version", minor(group.kubernetes.as_ref().unwrap_or(&cluster.design.kubernetes)))
        .set("labels", &group.tags)
        .set_any("node_labels", &group.labels)
        .set_any("node_taints", taints.collect::<Expr>())
        .block(instance_template(cluster, group, zones))
        .block(Block::new("scale_policy").block(scale))
        .block(
            Block::new("allocation_policy").blocks(zones.iter().map(|zone| Block::new("location").set("zone", *zone))),
        )
        .block(
            Block::new("deploy_policy")
                .set("max_expansion", group.max_surge)
                .set("max_unavailable", group.max_unavailable),
        )
        .block(
            Block::new("maintenance_policy")
                .set("auto_repair", options.flag(&o::AUTO_REPAIR))
                .set("auto_upgrade", options.flag(&o::NODE_UPGRADES)),
        )
}

/// The metadata is always written: the provider keeps the old value of what is not.
fn instance_template(cluster: &Cluster, group: &Group, zones: &[&String]) -> Block {
    let (options, shape) = (group.options(), group.machine.shape());
    let keys: Vec<_> = cluster.design.access.ssh_keys.iter().map(|key| format!("ubuntu:{}", key.trim())).collect();
    let resources = Block::new("resources")
        .set("cores", shape.map(|shape| shape.cores))
        .set("core_fraction", shape.map(|shape| shape.core_fraction))
        .set("memory", shape.map(|shape| shape.memory_gb))
        .set("gpus", group.gpu_count());
    Block::new("instance_template")
        .set("platform_id", group.machine.name())
        .set("network_acceleration_type", options.text(&o::NETWORK_TYPE).map(str::to_ascii_lowercase))
        .set("metadata", object([("ssh-keys", (!keys.is_empty()).then(|| keys.join("\n")))]))
        .set_any("labels", &group.tags)
        .block(resources)
        .block(Block::new("boot_disk").set("type", &group.boot_disk.kind).set("size", group.boot_disk.size_gb))
        .block(Block::new("scheduling_policy").set("preemptible", group.spot))
        .block(network_interface(cluster, group, zones))
}

fn network_interface(cluster: &Cluster, group: &Group, zones: &[&String]) -> Block {
    let is_ours = cluster.design.makes_cluster();
    let subnets =
        zones.iter().filter_map(|zone| cluster.layout.subnet(zone)).filter(|subnet| is_ours || subnet.id.is_some());
    let own = [firewall::CLUSTER, firewall::NODES].into_iter().filter(|_| is_ours).map(|it| it.attribute("id"));
    let further = group.options().texts(&o::SECURITY_GROUPS).into_iter().map(Expr::from);
    Block::new("network_interface")
        .set("subnet_ids", subnets.map(network::subnet_id).collect::<Expr>())
        .set_any("security_group_ids", own.chain(further).collect::<Expr>())
        .set("nat", group.options().flag(&o::PUBLIC_IP))
}
