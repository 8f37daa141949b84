//! The root module for Yandex Cloud.

mod balancer;
mod guide;
mod iam;
pub mod instance_group;
mod native;
mod network;
mod user_data;

use std::collections::BTreeMap;

pub use self::native::native;
use super::has_target_group;
use crate::cluster::Cluster;
use crate::design::Group;
use crate::export::Module;
use crate::targets::shared::rke2::bootstrap;
use crate::targets::shared::yandex::{FOLDER, MAX_NAME, provider};
use crate::terraform::{Block, Expr, call, object, output, template};

pub fn module(cluster: &Cluster) -> Module {
    Module {
        providers: vec![provider(cluster), bootstrap::PROVIDER],
        variables: Some(std::iter::once(FOLDER.declare()).chain(bootstrap::ssh_key_variable(cluster)).collect()),
        network: network::blocks(cluster),
        identity: Some(iam::blocks(cluster)),
        cluster: [balancer::blocks(cluster), user_data::shared(cluster)].concat(),
        pools: instance_group::blocks(cluster),
        outputs: outputs(cluster),
        assets: bootstrap::ASSETS.into(),
        guide: guide::guide(cluster),
        ..Module::default()
    }
}

fn target_group_id(group: &Group) -> Expr {
    instance_group::address(group).attribute("load_balancer[0].target_group_id")
}

fn outputs(cluster: &Cluster) -> Vec<Block> {
    let groups = cluster.design.groups_in_start_order();
    let ids = groups.iter().map(|group| (&group.id, instance_group::address(group).attribute("id")));
    let target_groups = groups.iter().filter(|group| has_target_group(group)).map(|g| (&g.id, target_group_id(g)));
    let subnets: BTreeMap<_, _> =
        cluster.layout.subnets.iter().map(|s| (s.place.clone(), network::subnet_id(s))).collect();
    let endpoint = template(["https://".into(), balancer::API_ADDRESS.value(), ":6443".into()]);
    let server = groups.iter().find(|group| group.role.runs_api() && group.nodes > 0).map(|group| {
        let field = if group.options().flag(&super::options::PUBLIC_IP) { "nat_ip_address" } else { "ip_address" };
        let interface = instance_group::address(group).attribute("instances[0].network_interface[0]");
        call("try", [interface.attribute(field), "SERVER".into()])
    });
    let kubeconfig = server.filter(|_| bootstrap::is_on(cluster)).map(|server| {
        let command = bootstrap::kubeconfig_command(Vec::new(), server, balancer::API_ADDRESS.value());
        output("kubeconfig_command", "Fetches the admin kubeconfig over SSH.", command)
    });
    [
        output("api_endpoint", "The Kubernetes API, behind its balancer.", endpoint),
        output("network_id", "The cluster's network.", network::network_id(cluster)),
        output("subnet_ids", "The subnets, by zone.", subnets),
        output("node_security_group_id", "The security group of every node.", network::NODE_FIREWALL.attribute("id")),
        output("instance_group_ids", "The instance groups, by group id.", object(ids)),
        output("target_group_ids", "The balancer target groups, by group id.", object(target_groups)),
    ]
    .into_iter()
    .chain(kubeconfig)
    .collect()
}
