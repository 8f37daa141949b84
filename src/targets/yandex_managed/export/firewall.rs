//! The security groups that the service needs, and those that filter the API and SSH.

use crate::cluster::Cluster;
use crate::targets::shared::yandex::network::{self, admit, every_port, rule, security_group};
use crate::terraform::{Address, Block};

/// Of the masters and the nodes.
pub const CLUSTER: Address = Address::resource("yandex_vpc_security_group", "cluster");
pub const API: Address = Address::resource("yandex_vpc_security_group", "api");
pub const NODES: Address = Address::resource("yandex_vpc_security_group", "nodes");

const PRIVATE: [&str; 3] = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"];
const ANYWHERE: [&str; 1] = ["0.0.0.0/0"];

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    let (design, clients) = (&cluster.design, network::api_clients(cluster));
    let pods = Vec::from_iter(&design.network.pods);
    let any = |direction, description| every_port(rule(direction, description, "ANY"));
    vec![
        security_group(cluster, &CLUSTER, "cluster")
            .block(
                every_port(rule("ingress", "Health checks", "TCP"))
                    .set("predefined_target", "loadbalancer_healthchecks"),
            )
            .block(any("ingress", "Between masters and nodes").set("predefined_target", "self_security_group"))
            .block(rule("ingress", "Pings", "ICMP").set("v4_cidr_blocks", PRIVATE))
            .block(any("egress", "Between masters and nodes").set("predefined_target", "self_security_group"))
            .block(any("egress", "Webhooks and metrics in pods").set("v4_cidr_blocks", &pods)),
        security_group(cluster, &API, "api")
            .described("The service has no list of allowed ranges, so this is the filter.")
            // Without any rule, the provider would keep the last ones.
            .block(any("ingress", "Between masters").set("predefined_target", "self_security_group"))
            .blocks([443, 6443].into_iter().flat_map(|port| admit("Kubernetes API", port, &clients)))
            .block(rule("egress", "Time", "UDP").set("port", 123u64).set("v4_cidr_blocks", ANYWHERE)),
        security_group(cluster, &NODES, "nodes")
            .block(
                any("ingress", "Pods and services")
                    .set("v4_cidr_blocks", [pods, vec![&design.network.services]].concat()),
            )
            .blocks(admit("SSH", 22, &design.access.ssh_cidrs))
            .block(any("egress", "Outbound").set("v4_cidr_blocks", ANYWHERE)),
    ]
}
