//! The module for a cluster that exists already: its groups, and what the new ones among them cannot do without.

use super::super::adopted::is_adopted;
use super::super::{node_groups, node_groups_in_order, options as o};
use super::{adoption, guide, iam, node_group};
use crate::cluster::Cluster;
use crate::cluster::unsupported::{self, Unsupported};
use crate::design::field::fields_of;
use crate::design::{Design, Group, Path};
use crate::export::Module;
use crate::targets::shared::amazon::options::ACCOUNT_ID;
use crate::targets::shared::amazon::{self, firewall};
use crate::terraform::{Address, Block, Expr, Item, data, object, output};
use crate::text::distinct;

pub const CLUSTER: Address = Address::data("aws_eks_cluster", "main");

const NOT_OURS: &str = "The cluster exists already, and this module does not change it.";
const NO_NEW_GROUP: &str = "It reaches only node groups that this module makes, and no adopted one or pool.";
/// The settings of the cluster itself and of its network.
pub const OF_THE_CLUSTER: &str = "control_plane.zones network.existing network.cidr network.nat network.services \
    network.subnets.*.cidr network.subnets.*.public_cidr network.subnets.*.public_id access.api access.api_cidrs";
const NOT_CARRIED: &[Unsupported] = &[Unsupported { pattern: OF_THE_CLUSTER, reason: NOT_OURS }];
const OF_NEW_GROUPS: &[Unsupported] =
    &[Unsupported { pattern: "access.ssh_keys access.ssh_cidrs options.node_policy_arns", reason: NO_NEW_GROUP }];

pub fn module(cluster: &Cluster, name: &str) -> Module {
    let design = &cluster.design;
    let groups: Vec<_> = node_groups_in_order(design).collect();
    let makes_groups = new_groups(design).next().is_some();
    let imports: Vec<_> = groups.iter().filter_map(|group| adoption::import(name, group)).collect();
    Module {
        providers: vec![amazon::provider(cluster)],
        network: unnamed_subnets(cluster).into_iter().map(subnet_lookup).collect(),
        firewall: Some(if makes_groups { security_group(cluster) } else { Vec::new() }),
        identity: Some(if makes_groups { iam::of_nodes(cluster, iam::NODES) } else { Vec::new() }),
        cluster: vec![CLUSTER.declare().set("name", name)],
        pools: groups.into_iter().flat_map(|group| node_group::blocks(cluster, group)).collect(),
        imports: Some(imports),
        outputs: outputs(cluster, makes_groups),
        guide: guide::for_existing(cluster),
        left_out: left_out(design),
        ..Module::default()
    }
}

pub fn new_groups(design: &Design) -> impl Iterator<Item = &Group> {
    node_groups(design).filter(|group| !is_adopted(group))
}

fn named_subnet<'a>(cluster: &'a Cluster, zone: &str) -> Option<&'a String> {
    cluster.layout.subnet(zone)?.id.as_ref()
}

/// The zones in which a new group needs a subnet that the design does not name.
pub fn unnamed_subnets(cluster: &Cluster) -> Vec<&String> {
    let mut zones = distinct(new_groups(&cluster.design).flat_map(|group| &group.zones));
    zones.retain(|zone| named_subnet(cluster, zone).is_none());
    zones.sort();
    zones
}

fn subnet_lookup(zone: &String) -> Block {
    let filter = |name, values: Expr| Block::new("filter").set("name", name).set("values", values);
    data("aws_subnets", zone)
        .declare()
        .described("The cluster's own private subnets in this zone.")
        .block(filter("subnet-id", CLUSTER.attribute("vpc_config[0].subnet_ids")))
        .block(filter("availability-zone", [zone].into()))
        .block(filter("map-public-ip-on-launch", ["false"].into()))
}

pub fn subnet_ids(cluster: &Cluster, zone: &str) -> Expr {
    named_subnet(cluster, zone).map_or_else(|| data("aws_subnets", zone).attribute("ids"), |id| [id].into())
}

fn security_group(cluster: &Cluster) -> Vec<Block> {
    let mut blocks = firewall::group(cluster, firewall::NODES, "Kubernetes nodes");
    for item in blocks.iter_mut().flat_map(|block| &mut block.items) {
        if let Item::Attribute(key, value) = item
            && key == "vpc_id"
        {
            *value = CLUSTER.attribute("vpc_config[0].vpc_id");
        }
    }
    blocks.extend(firewall::admit_ranges(firewall::NODES, 22, &cluster.design.access.ssh_cidrs));
    blocks
}

fn outputs(cluster: &Cluster, makes_groups: bool) -> Vec<Block> {
    let names = node_groups_in_order(&cluster.design);
    let names = object(names.map(|group| (&group.id, node_group::names(cluster, group))));
    let mut outputs = super::cluster_outputs(&CLUSTER, names);
    outputs.extend(super::node_outputs().into_iter().filter(|_| makes_groups));
    outputs.push(super::kubeconfig_output(&CLUSTER));
    outputs.push(output("network_id", "The cluster's VPC.", CLUSTER.attribute("vpc_config[0].vpc_id")));
    outputs
}

/// Whether a cluster option reaches the groups.
pub fn carries(key: &str) -> bool {
    [o::NODE_POLICIES.key, ACCOUNT_ID.key].contains(&key)
}

fn left_out(design: &Design) -> Vec<(Path, String)> {
    let mut found = unsupported::find(design, NOT_CARRIED);
    let options = fields_of(o::CLUSTER).filter(|field| !carries(field.key) && design.options().changes(field));
    found.extend(options.map(|field| (Design::option_path(field), NOT_OURS)));
    if design.groups.iter().any(|group| is_adopted(group) || group.pool().is_some()) {
        found.extend(unsupported::find(design, OF_NEW_GROUPS));
    }
    if design.protect && !design.groups.iter().any(is_adopted) {
        found.push((Path::of("protect"), NOT_OURS));
    }
    for group in design.groups.iter().filter(|group| is_adopted(group)) {
        found.extend(adoption::left_out(design, group));
    }
    found.into_iter().map(|(path, reason)| (path, reason.into())).collect()
}
