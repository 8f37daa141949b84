//! The network, with the firewall of nodes that run their own API.

use super::balancer;
use crate::cluster::Cluster;
use crate::targets::shared::yandex::network::{self, admit, every_port, rule, security_group};
pub use crate::targets::shared::yandex::network::{network_id, subnet_id};
use crate::terraform::{Address, Block};

pub const NODE_FIREWALL: Address = Address::resource("yandex_vpc_security_group", "nodes");
pub const API_FIREWALL: Address = Address::resource("yandex_vpc_security_group", "api");

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    [network::blocks(cluster), vec![node_firewall(cluster), api_firewall(cluster)]].concat()
}

fn node_firewall(cluster: &Cluster) -> Block {
    security_group(cluster, &NODE_FIREWALL, "nodes")
        .block(every_port(rule("ingress", "Between nodes", "ANY")).set("predefined_target", "self_security_group"))
        .block(
            every_port(rule("ingress", "Health checks", "TCP")).set("predefined_target", "loadbalancer_healthchecks"),
        )
        .blocks(admit("SSH", 22, &cluster.design.access.ssh_cidrs))
        .block(every_port(rule("egress", "Outbound", "ANY")).set("v4_cidr_blocks", ["0.0.0.0/0"]))
}

fn api_firewall(cluster: &Cluster) -> Block {
    let (access, network) = (&cluster.design.access, network::ranges(cluster));
    let needs_ssh = access.ssh_cidrs.is_empty() && crate::targets::shared::rke2::bootstrap::is_on(cluster);
    let port = balancer::target_port(cluster);
    let mut rules = admit("Kubernetes API", port, &network::api_clients(cluster));
    if needs_ssh {
        rules.extend(admit("SSH from the network, to fetch the kubeconfig", 22, &network));
    }
    if rules.is_empty() {
        let checks = rule("ingress", "Health checks", "TCP").set("port", port);
        rules.push(
            checks
                .described("Without any rule here, the provider would keep the earlier ones.")
                .set("predefined_target", "loadbalancer_healthchecks"),
        );
    }
    security_group(cluster, &API_FIREWALL, "api")
        .described("The balancer keeps each client's address, so clients are admitted here.")
        .blocks(rules)
}
