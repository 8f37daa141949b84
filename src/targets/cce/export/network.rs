//! The VPC, its subnets, the way out and the API's public address.

use std::net::Ipv4Addr;

use ipnet::Ipv4Net;

use super::MAX_NAME;
use super::addresses::{API_ADDRESS, NAT, NAT_ADDRESS, NODE_SUBNET, POD_SUBNET, Resource, VPC};
use crate::cluster::Cluster;
use crate::cluster::views::{existing_subnet, makes_nat};
use crate::targets::cce::cloud::{Cloud, SNAT};
use crate::targets::cce::nodes::is_turbo;
use crate::targets::cce::options as o;
use crate::terraform::{Address, Block, Expr};

pub fn vpc(cluster: &Cluster) -> Expr {
    cluster.design.network.existing.as_ref().map_or_else(|| VPC.of(cluster).attribute("id"), Expr::from)
}

/// The id by which CCE and NAT know a subnet: that of its network.
fn network_id(cluster: &Cluster, subnet: Resource) -> Expr {
    subnet.of(cluster).attribute(Cloud::of(&cluster.design).pick(["network_id", "id", "id"]))
}

pub fn subnet(cluster: &Cluster) -> Expr {
    existing_subnet(cluster).map_or_else(|| network_id(cluster, NODE_SUBNET), Expr::from)
}

pub fn pod_subnet(cluster: &Cluster) -> Expr {
    let key = Cloud::of(&cluster.design).pick(["subnet_id", "ipv4_subnet_id", "ipv4_subnet_id"]);
    cluster.design.options().text(&o::POD_SUBNET_ID).map_or_else(|| POD_SUBNET.of(cluster).attribute(key), Expr::from)
}

pub fn api_address(cluster: &Cluster) -> Expr {
    let key = Cloud::of(&cluster.design).pick(["publicip[0].ip_address", "address", "address"]);
    cluster.design.options().text(&o::EIP).map_or_else(|| API_ADDRESS.of(cluster).attribute(key), Expr::from)
}

/// The subnets that the module makes.
fn planned_subnets(cluster: &Cluster) -> Vec<(Resource, Option<Ipv4Net>)> {
    let (design, layout) = (&cluster.design, &cluster.layout);
    let nodes = existing_subnet(cluster).is_none().then(|| (NODE_SUBNET, layout.subnets.first().and_then(|s| s.range)));
    let pods = is_turbo(design) && !design.options().changes(&o::POD_SUBNET_ID);
    nodes.into_iter().chain(pods.then_some((POD_SUBNET, layout.pods_range))).collect()
}

fn nat_rule(cluster: &Cluster, subnet: Resource) -> Address {
    Resource(SNAT, subnet.name()).of(cluster)
}

/// What nodes wait for, so that their scripts and first pods can reach the internet.
pub fn way_out(cluster: &Cluster) -> Expr {
    let subnets = planned_subnets(cluster).into_iter().filter(|_| makes_nat(cluster) && cluster.design.makes_cluster());
    subnets.map(|(subnet, _)| nat_rule(cluster, subnet).reference()).collect()
}

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    let design = &cluster.design;
    let mut blocks = Vec::new();
    if design.network.existing.is_none() {
        let name = cluster.name("vpc", MAX_NAME);
        blocks.push(VPC.of(cluster).declare().set("name", name).set("cidr", &design.network.cidr));
    }
    blocks.extend(planned_subnets(cluster).into_iter().map(|(subnet, range)| new_subnet(cluster, subnet, range)));
    if makes_nat(cluster) {
        blocks.extend(nat(cluster));
    }
    if design.access.public_api && !design.options().changes(&o::EIP) {
        blocks.push(address(cluster, API_ADDRESS, 10));
    }
    blocks
}

fn new_subnet(cluster: &Cluster, subnet: Resource, range: Option<Ipv4Net>) -> Block {
    let mut servers = cluster.design.options().texts(&o::DNS_SERVERS);
    if servers.is_empty() && Cloud::of(&cluster.design) == Cloud::Flexible {
        servers = Cloud::FLEXIBLE_DNS.map(String::from).into();
    }
    let gateway = range.map(|range| Ipv4Addr::from(u32::from(range.network()).saturating_add(1)));
    subnet
        .of(cluster)
        .declare()
        .set("name", cluster.name(subnet.name(), MAX_NAME))
        .set("vpc_id", vpc(cluster))
        .set("cidr", range.map(|range| range.to_string()))
        .set("gateway_ip", gateway.map(|address| address.to_string()))
        .set("primary_dns", servers.first())
        .set("secondary_dns", servers.get(1))
}

fn address(cluster: &Cluster, address: Resource, mbit: u64) -> Block {
    address.of(cluster).declare().block(Block::new("publicip").set("type", "5_bgp")).block(
        Block::new("bandwidth")
            .set("name", cluster.name(address.name(), MAX_NAME))
            .set("share_type", "PER")
            .set("charge_mode", "traffic")
            .set("size", mbit),
    )
}

fn nat(cluster: &Cluster) -> Vec<Block> {
    let cloud = Cloud::of(&cluster.design);
    let gateway = NAT
        .of(cluster)
        .declare()
        .described("One small gateway serves every zone.")
        .set("name", cluster.name("nat", MAX_NAME))
        .set("spec", "1")
        .set(cloud.pick(["router_id", "vpc_id", "vpc_id"]), vpc(cluster))
        .set(cloud.pick(["internal_network_id", "subnet_id", "subnet_id"]), subnet(cluster));
    let rules = planned_subnets(cluster).into_iter().map(|(subnet, _)| {
        nat_rule(cluster, subnet)
            .declare()
            .set("nat_gateway_id", NAT.of(cluster).attribute("id"))
            .set("floating_ip_id", NAT_ADDRESS.of(cluster).attribute("id"))
            .set(cloud.pick(["network_id", "subnet_id", "subnet_id"]), network_id(cluster, subnet))
    });
    [address(cluster, NAT_ADDRESS, 100), gateway].into_iter().chain(rules).collect()
}
