//! The root module for EKS.

mod addons;
pub mod adoption;
mod autoscaler;
mod cluster;
pub mod existing;
mod guide;
mod handover;
pub mod iam;
pub mod karpenter;
mod node_group;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use super::{node_groups_in_order, user_data};
use crate::cluster::Cluster;
use crate::export::Module;
use crate::targets::shared::amazon::{self, firewall, network};
use crate::terraform::{Address, Block, Expr, object, output, template};

const CLUSTER: Address = Address::resource("aws_eks_cluster", "main");
const API_FIREWALL: firewall::SecurityGroup = firewall::SecurityGroup("api");

pub fn module(cluster: &Cluster) -> Module {
    let design = &cluster.design;
    let mut module =
        design.existing_cluster.as_ref().map_or_else(|| whole(cluster), |name| existing::module(cluster, name));
    module.left_out.extend(user_data::left_out(design).into_iter().map(|(path, reason)| (path, reason.into())));
    karpenter::add(cluster, &mut module);
    module
}

fn whole(cluster: &Cluster) -> Module {
    Module {
        providers: vec![amazon::provider(cluster)],
        network: network::blocks(cluster),
        firewall: Some(security_groups(cluster)),
        identity: Some(iam::blocks(cluster)),
        cluster: [cluster::blocks(cluster), addons::blocks(cluster)].concat(),
        pools: node_groups_in_order(&cluster.design).flat_map(|group| node_group::blocks(cluster, group)).collect(),
        outputs: outputs(cluster),
        guide: guide::write(cluster),
        ..Module::default()
    }
}

/// EKS makes a third group, which joins the nodes to each other and to the API.
fn security_groups(cluster: &Cluster) -> Vec<Block> {
    let design = &cluster.design;
    let mut blocks = firewall::group(cluster, API_FIREWALL, "The private endpoint of the Kubernetes API");
    blocks.push(firewall::admit(API_FIREWALL, 443, "vpc").set("cidr_ipv4", network::vpc_range(cluster)));
    let others = design.access.api_cidrs.iter().filter(|range| **range != design.network.cidr);
    blocks.extend(firewall::admit_ranges(API_FIREWALL, 443, others));
    blocks.extend(firewall::group(cluster, firewall::NODES, "Kubernetes nodes"));
    blocks.extend(firewall::admit_ranges(firewall::NODES, 22, &design.access.ssh_cidrs));
    blocks
}

fn outputs(cluster: &Cluster) -> Vec<Block> {
    let groups = node_groups_in_order(&cluster.design);
    let names = object(groups.map(|group| (&group.id, node_group::names(cluster, group))));
    let mut outputs = cluster_outputs(&CLUSTER, names);
    outputs.extend(node_outputs());
    outputs.push(kubeconfig_output(&CLUSTER));
    outputs.push(output(
        "autoscaler_command",
        "Installs or upgrades Cluster Autoscaler.",
        autoscaler::command(cluster),
    ));
    outputs.extend(network::outputs(cluster));
    outputs
}

/// `at` is the cluster's resource, or its lookup.
fn cluster_outputs(at: &Address, group_names: Expr) -> Vec<Block> {
    vec![
        output("api_endpoint", "The Kubernetes API.", at.attribute("endpoint")),
        output("cluster_id", "The cluster's ARN.", at.attribute("arn")),
        output("cluster_name", "The cluster's name.", at.attribute("name")),
        output(
            "cluster_ca_certificate",
            "The API's CA certificate, in base64.",
            at.attribute("certificate_authority[0].data"),
        ),
        output("oidc_issuer_url", "The issuer of service account tokens.", at.attribute("identity[0].oidc[0].issuer")),
        output("node_group_names", "The node groups, by group id and zone.", group_names),
    ]
}

fn node_outputs() -> [Block; 2] {
    [
        output("node_role_name", "The nodes' IAM role.", iam::NODES.address().attribute("name")),
        output("node_security_group_id", "A security group of every node, for your own rules.", firewall::NODES.id()),
    ]
}

fn kubeconfig_output(at: &Address) -> Block {
    let command =
        ["aws eks update-kubeconfig --name ".into(), at.attribute("name"), " --region ".into(), at.attribute("region")];
    output("kubeconfig_command", "Adds the cluster to your kubeconfig.", template(command))
}
