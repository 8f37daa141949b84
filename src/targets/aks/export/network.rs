//! The resource group, the network with its one subnet, and the way out.

use super::super::options::RESOURCE_GROUP;
use super::{GROUP, placed, resource_group};
use crate::cluster::Cluster;
use crate::cluster::views::{existing_subnet, makes_nat, new_subnets};
use crate::design::{Design, Nat};
use crate::terraform::{Address, Block, Expr, call, ignore_changes};

const NETWORK: Address = Address::resource("azurerm_virtual_network", "main");
const SUBNET: Address = Address::resource("azurerm_subnet", "nodes");
const GATEWAY: Address = Address::resource("azurerm_nat_gateway", "main");
pub const NAT_ADDRESS: Address = Address::resource("azurerm_public_ip", "nat");
pub const NAT_LINKS: [Address; 2] = [
    Address::resource("azurerm_nat_gateway_public_ip_association", "main"),
    Address::resource("azurerm_subnet_nat_gateway_association", "nodes"),
];
const MAX_NAME: usize = 63;

pub fn network_id(design: &Design) -> Expr {
    design.network.existing.as_ref().map_or_else(|| NETWORK.attribute("id"), Expr::from)
}

pub fn subnet_id(cluster: &Cluster) -> Expr {
    existing_subnet(cluster).map_or_else(|| SUBNET.attribute("id"), Expr::from)
}

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    let (design, mut blocks) = (&cluster.design, Vec::new());
    if !design.options().changes(&RESOURCE_GROUP) {
        blocks.push(GROUP.declare().set("name", &design.name).set("location", &design.region));
    }
    let (group, network) = match &design.network.existing {
        Some(id) => {
            let part = |position: u64| call("element", [call("split", ["/".into(), id.into()]), position.into()]);
            (part(4), part(8))
        }
        None => {
            blocks.push(placed(design, &NETWORK, &design.name).set("address_space", [&design.network.cidr]));
            (resource_group(design), NETWORK.attribute("name"))
        }
    };
    blocks.extend(new_subnets(cluster).map(|subnet| {
        SUBNET
            .declare()
            .set("name", cluster.name("nodes", MAX_NAME))
            .set("resource_group_name", &group)
            .set("virtual_network_name", &network)
            .set("address_prefixes", Vec::from_iter(subnet.range.map(|range| range.to_string())))
    }));
    if makes_nat(cluster) {
        blocks.extend(nat(cluster));
    }
    blocks
}

fn nat(cluster: &Cluster) -> [Block; 4] {
    let (design, name) = (&cluster.design, cluster.name("nat", MAX_NAME));
    let (sku, about) = match design.network.nat {
        Nat::Single => ("Standard", "Azure puts this gateway in one zone, and does not say which."),
        _ => ("StandardV2", "This one gateway spans every zone."),
    };
    let [of_address, of_subnet] = NAT_LINKS.map(|link| link.declare().set("nat_gateway_id", GATEWAY.attribute("id")));
    [
        placed(design, &NAT_ADDRESS, &name)
            .set("allocation_method", "Static")
            .set("sku", sku)
            .note("Azure may fill in the zones, and a change to them would replace the address.")
            .block(ignore_changes(&["zones"])),
        placed(design, &GATEWAY, &name).described(about).set("sku_name", sku),
        of_address.set("public_ip_address_id", NAT_ADDRESS.attribute("id")),
        of_subnet.set("subnet_id", subnet_id(cluster)),
    ]
}
