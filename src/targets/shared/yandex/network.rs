//! The network, its subnets, the way out, and the parts of security groups.

use super::MAX_NAME;
use crate::cluster::Cluster;
use crate::cluster::layout::Subnet;
use crate::cluster::views::{makes_nat, new_subnets};
use crate::terraform::{Address, Block, Expr, resource};

const NETWORK: Address = Address::resource("yandex_vpc_network", "main");
const GATEWAY: Address = Address::resource("yandex_vpc_gateway", "nat");
const ROUTES: Address = Address::resource("yandex_vpc_route_table", "egress");
const CIDRS_PER_RULE: usize = 50;

pub fn network_id(cluster: &Cluster) -> Expr {
    cluster.design.network.existing.as_ref().map_or_else(|| NETWORK.attribute("id"), Expr::from)
}

fn subnet_address(subnet: &Subnet) -> Address {
    resource("yandex_vpc_subnet", &subnet.place)
}

pub fn subnet_id(subnet: &Subnet) -> Expr {
    subnet.id.as_ref().map_or_else(|| subnet_address(subnet).attribute("id"), Expr::from)
}

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    let design = &cluster.design;
    let has_nat = makes_nat(cluster);
    let mut blocks = Vec::new();
    if design.network.existing.is_none() {
        blocks.push(NETWORK.declare().set("name", &design.name));
    }
    if has_nat {
        blocks.extend(egress(cluster));
    }
    blocks.extend(new_subnets(cluster).map(|subnet| {
        subnet_address(subnet)
            .declare()
            .set("name", cluster.name(&subnet.place, MAX_NAME))
            .set("zone", &subnet.place)
            .set("network_id", network_id(cluster))
            .set("v4_cidr_blocks", Vec::from_iter(subnet.range.map(|range| range.to_string())))
            .set("route_table_id", has_nat.then(|| ROUTES.attribute("id")))
    }));
    blocks
}

fn egress(cluster: &Cluster) -> [Block; 2] {
    let route =
        Block::new("static_route").set("destination_prefix", "0.0.0.0/0").set("gateway_id", GATEWAY.attribute("id"));
    [
        GATEWAY
            .declare()
            .described("A NAT gateway is regional: this one serves every zone.")
            .set("name", cluster.name("nat", MAX_NAME))
            .block(Block::new("shared_egress_gateway")),
        ROUTES
            .declare()
            .set("name", cluster.name("egress", MAX_NAME))
            .set("network_id", network_id(cluster))
            .block(route),
    ]
}

pub fn security_group(cluster: &Cluster, address: &Address, name: &str) -> Block {
    address.declare().set("name", cluster.name(name, MAX_NAME)).set("network_id", network_id(cluster))
}

pub fn rule(direction: &'static str, description: &str, protocol: &str) -> Block {
    Block::new(direction).set("description", description).set("protocol", protocol)
}

pub fn every_port(rule: Block) -> Block {
    rule.set("from_port", 0u64).set("to_port", 65535u64)
}

pub fn admit(description: &str, port: u64, cidrs: &[String]) -> Vec<Block> {
    let ingress =
        |cidrs: &[String]| rule("ingress", description, "TCP").set("port", port).set("v4_cidr_blocks", cidrs.to_vec());
    cidrs.chunks(CIDRS_PER_RULE).map(ingress).collect()
}

/// The node range, and the subnets outside it.
pub fn ranges(cluster: &Cluster) -> Vec<String> {
    let layout = &cluster.layout;
    let outside = |range: &ipnet::Ipv4Net| layout.nodes_range.is_none_or(|whole| !whole.contains(range));
    let subnets = layout.subnets.iter().filter_map(|subnet| subnet.range).filter(outside);
    layout.nodes_range.into_iter().chain(subnets).map(|range| range.to_string()).collect()
}

/// A private API also admits its own network.
pub fn api_clients(cluster: &Cluster) -> Vec<String> {
    let access = &cluster.design.access;
    let own = ranges(cluster).into_iter().filter(|_| !access.public_api);
    crate::text::distinct(access.api_cidrs.iter().cloned().chain(own))
}
