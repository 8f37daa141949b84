//! The services to enable, the network, the subnet and the way out.

use super::{MAX_NAME, secrets};
use crate::cluster::Cluster;
use crate::cluster::views::{existing_subnet, makes_nat};
use crate::terraform::{Address, Block, EACH_KEY, Expr, call, resource};

const SERVICES: Address = Address::resource("google_project_service", "required");
const NETWORK: Address = Address::resource("google_compute_network", "main");
const SUBNET: Address = Address::resource("google_compute_subnetwork", "nodes");
const ROUTER: Address = Address::resource("google_compute_router", "nat");
pub const NAT: Address = Address::resource("google_compute_router_nat", "nat");

/// The last is needed only for a key.
pub const SERVICE_NAMES: [&str; 5] = [
    "cloudresourcemanager.googleapis.com",
    "compute.googleapis.com",
    "container.googleapis.com",
    "iam.googleapis.com",
    "cloudkms.googleapis.com",
];

pub fn network(cluster: &Cluster) -> Expr {
    cluster.design.network.existing.as_ref().map_or_else(|| NETWORK.attribute("id"), Expr::from)
}

pub fn subnet(cluster: &Cluster) -> Expr {
    existing_subnet(cluster).map_or_else(|| SUBNET.attribute("id"), Expr::from)
}

/// The tag by which the SSH rule selects nodes. Every node has it, so that opening SSH changes no pool.
pub fn node_tag(cluster: &Cluster) -> String {
    cluster.name("node", MAX_NAME)
}

/// Nothing for an existing cluster, whose project has them.
pub fn after_services(cluster: &Cluster) -> Option<Expr> {
    cluster.design.makes_cluster().then(|| [SERVICES.reference()].into())
}

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    let design = &cluster.design;
    let services = SERVICE_NAMES[..if secrets::makes_key(cluster) { 5 } else { 4 }].to_vec();
    let mut blocks = vec![
        SERVICES
            .declare()
            .set("for_each", call("toset", [services.into()]))
            .gap()
            .set("service", EACH_KEY)
            .set("disable_on_destroy", false),
    ];
    if design.network.existing.is_none() {
        blocks.push(
            NETWORK
                .declare()
                .set("name", &design.name)
                .set("auto_create_subnetworks", false)
                .gap()
                .set("depends_on", after_services(cluster)),
        );
    }
    if existing_subnet(cluster).is_none() {
        let range = cluster.layout.subnets.first().and_then(|subnet| subnet.range);
        blocks.push(
            SUBNET
                .declare()
                .described("GKE adds the pod and service ranges to this subnet itself.")
                .set("name", cluster.name("nodes", MAX_NAME))
                .set("region", &design.region)
                .set("network", network(cluster))
                .set("ip_cidr_range", range.map(|range| range.to_string()))
                .set("private_ip_google_access", true),
        );
    }
    if makes_nat(cluster) {
        blocks.extend(nat(cluster));
    }
    if !design.access.ssh_cidrs.is_empty() {
        blocks.push(
            resource("google_compute_firewall", "ssh")
                .declare()
                .set("name", cluster.name("ssh", MAX_NAME))
                .set("network", network(cluster))
                .set("source_ranges", &design.access.ssh_cidrs)
                .set("target_tags", [node_tag(cluster)])
                .block(Block::new("allow").set("protocol", "tcp").set("ports", ["22"])),
        );
    }
    blocks
}

fn nat(cluster: &Cluster) -> [Block; 2] {
    let named = |address: Address| {
        address.declare().set("name", cluster.name("nat", MAX_NAME)).set("region", &cluster.design.region)
    };
    [
        named(ROUTER).set("network", network(cluster)),
        named(NAT)
            .described("Cloud NAT is regional: this one serves every zone.")
            .set("router", ROUTER.attribute("name"))
            .set("nat_ip_allocate_option", "AUTO_ONLY")
            .set("source_subnetwork_ip_ranges_to_nat", "LIST_OF_SUBNETWORKS")
            .block(
                Block::new("subnetwork").set("name", subnet(cluster)).set("source_ip_ranges_to_nat", ["ALL_IP_RANGES"]),
            ),
    ]
}
