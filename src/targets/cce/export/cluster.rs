//! The cluster, who may reach it, and the nodes' key pair.

use std::collections::BTreeMap;

use super::addresses::{CLUSTER, KEY_PAIR, lookup, named};
use super::{MAX_NAME, existing, network};
use crate::cluster::Cluster;
use crate::cluster::views::sorted_zones;
use crate::design::Design;
use crate::targets::cce::cloud::{Cloud, FIREWALL_RULE, VPC};
use crate::targets::cce::{adoption, flavor, nodes, options as o};
use crate::terraform::{Address, Block, EACH_KEY, Expr, call, ignore_changes};

pub const GENERATED_KEY: Address = Address::resource("tls_private_key", "nodes");

pub fn version(design: &Design) -> String {
    format!("v{}", design.kubernetes.trim_start_matches('v'))
}

pub fn extended_parameters(design: &Design) -> BTreeMap<String, String> {
    let mut parameters = design.options().pairs(&o::EXTEND_PARAM);
    if nodes::is_routed(design) {
        parameters.entry(nodes::POOL_MASK.into()).or_insert_with(|| nodes::block_prefix(design).to_string());
    }
    parameters
}

fn makes_key_pair(design: &Design) -> bool {
    let is_used = design.makes_cluster() || !design.groups.iter().all(adoption::is_adopted);
    is_used && !design.options().changes(&o::KEY_PAIR)
}

pub fn id(cluster: &Cluster) -> Expr {
    let is_new = cluster.design.makes_cluster();
    if is_new { CLUSTER.of(cluster) } else { existing::address(cluster) }.attribute("id")
}

pub fn generates_key(design: &Design) -> bool {
    makes_key_pair(design) && design.access.ssh_keys.is_empty()
}

pub fn key_pair(cluster: &Cluster) -> Expr {
    let existing = cluster.design.options().text(&o::KEY_PAIR);
    existing.map_or_else(|| KEY_PAIR.of(cluster).attribute("name"), Expr::from)
}

pub fn node_firewall(cluster: &Cluster) -> Expr {
    let key = Cloud::of(&cluster.design).pick(["security_group_node", "security_group_id", "security_group_id"]);
    CLUSTER.of(cluster).attribute(key)
}

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    let first = match &cluster.design.existing_cluster {
        Some(name) => vec![existing::address(cluster).declare().set("name", name)],
        None => with_rules(cluster),
    };
    [first, keys(cluster)].concat()
}

fn with_rules(cluster: &Cluster) -> Vec<Block> {
    let (design, access) = (&cluster.design, &cluster.design.access);
    let mut blocks = Vec::new();
    if Cloud::of(design) == Cloud::Telekom {
        let mut inside = vec![Expr::from(&design.network.cidr)];
        if let Some(id) = &design.network.existing {
            let existing = lookup(cluster, VPC, "existing");
            blocks.push(existing.declare().set("id", id));
            inside = vec![existing.attribute("cidr")];
        }
        let pods = design.network.pods.as_ref().filter(|_| !nodes::is_turbo(design));
        inside.extend(pods.map(Expr::from));
        blocks.push(main(cluster, Some(inside)));
        // A second rule for a trusted range would be refused.
        let outside = access.api_cidrs.iter().filter(|range| **range != design.network.cidr && Some(*range) != pods);
        let masters = CLUSTER.of(cluster).attribute("security_group_control");
        blocks.extend(admit(cluster, "api", masters, 5443, outside.collect()));
    } else {
        blocks.push(main(cluster, None));
    }
    blocks.extend(admit(cluster, "ssh", node_firewall(cluster), 22, access.ssh_cidrs.iter().collect()));
    blocks
}

fn keys(cluster: &Cluster) -> Vec<Block> {
    let (design, access, mut blocks) = (&cluster.design, &cluster.design.access, Vec::new());
    if generates_key(design) {
        blocks.push(
            GENERATED_KEY
                .declare()
                .described("CCE makes no node without a key pair. This key exists only in the state.")
                .set("algorithm", "RSA")
                .set("rsa_bits", 4096u64),
        );
    }
    if makes_key_pair(design) {
        // The module that made an existing cluster may hold the usual name.
        let name = if design.existing_cluster.is_some() { "pools" } else { "nodes" };
        let generated = || call("trimspace", [GENERATED_KEY.attribute("public_key_openssh")]);
        blocks.push(
            KEY_PAIR
                .of(cluster)
                .declare()
                .set("name", cluster.name(name, MAX_NAME))
                .set("public_key", access.ssh_keys.first().map_or_else(generated, |key| key.trim().into())),
        );
    }
    blocks
}

/// `trusted` are the ranges that may reach the API from the start, where the provider can say so.
fn main(cluster: &Cluster, trusted: Option<Vec<Expr>>) -> Block {
    let (design, options, cloud) = (&cluster.design, cluster.design.options(), Cloud::of(&cluster.design));
    let is_turbo = nodes::is_turbo(design);
    let masters = sorted_zones(&design.control_plane_zones);
    let lifecycle = if trusted.is_some() { ignore_changes(&["api_access_trustlist"]) } else { Block::new("lifecycle") };
    CLUSTER
        .of(cluster)
        .declare()
        .set("name", &design.name)
        .set("description", options.text(&o::DESCRIPTION))
        .set("cluster_type", options.text(&o::CLUSTER_TYPE))
        .set("cluster_version", version(design))
        .set("flavor_id", flavor::name(design))
        .set("authentication_mode", "rbac")
        .set_any("annotations", options.pairs(&o::ANNOTATIONS))
        .set_any("extend_param", extended_parameters(design))
        .gap()
        .set("vpc_id", network::vpc(cluster))
        .set("subnet_id", network::subnet(cluster))
        .set("highway_subnet_id", options.text(&o::HIGHWAY_SUBNET_ID))
        .set("container_network_type", nodes::network_type(design))
        .when(!is_turbo, |block| block.set("container_network_cidr", &design.network.pods))
        .when(is_turbo, |block| block.set("eni_subnet_id", network::pod_subnet(cluster)))
        .when(is_turbo && cloud == Cloud::Telekom, |block| block.set("eni_subnet_cidr", &design.network.pods))
        .set(
            cloud.pick(["kubernetes_svc_ip_range", "service_network_cidr", "service_network_cidr"]),
            &design.network.services,
        )
        .set("kube_proxy_mode", options.text(&o::PROXY_MODE))
        .when(design.access.public_api, |block| block.set("eip", network::api_address(cluster)))
        .when(trusted.is_some(), |block| {
            block
                .note("A change to this list would replace the cluster, so other ranges get rules of their own.")
                .set("api_access_trustlist", trusted)
        })
        .blocks(masters.into_iter().map(|zone| Block::new("masters").set("availability_zone", zone)))
        .block(lifecycle.set_any("prevent_destroy", design.protect).unless_empty())
}

fn admit(cluster: &Cluster, name: &str, firewall: Expr, port: u64, ranges: Vec<&String>) -> Option<Block> {
    (!ranges.is_empty()).then(|| {
        named(cluster, FIREWALL_RULE, name)
            .declare()
            .set("for_each", call("toset", [ranges.into()]))
            .gap()
            .set("security_group_id", firewall)
            .set("direction", "ingress")
            .set("ethertype", "IPv4")
            .set("protocol", "tcp")
            .set("port_range_min", port)
            .set("port_range_max", port)
            .set("remote_ip_prefix", EACH_KEY)
    })
}
