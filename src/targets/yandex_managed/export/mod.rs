//! The root module for the managed service.

mod cluster;
mod firewall;
mod guide;
pub mod node_group;

use std::collections::BTreeMap;

use super::pods_per_node;
use crate::cluster::Cluster;
use crate::design::{Design, Path};
use crate::export::Module;
use crate::targets::shared::existing;
use crate::targets::shared::takeover::steps;
use crate::targets::shared::yandex::child::is_in_folder;
use crate::targets::shared::yandex::{FOLDER, network, provider};
use crate::terraform::{Address, Block, object, output, template};

const CLUSTER: Address = Address::resource("yandex_kubernetes_cluster", "main");
const LOOKUP: Address = Address::data("yandex_kubernetes_cluster", "main");

pub fn module(cluster: &Cluster) -> Module {
    let design = &cluster.design;
    let module = Module {
        providers: vec![provider(cluster)],
        variables: Some(vec![FOLDER.declare()]),
        identity: Some(Vec::new()),
        pools: design
            .groups_in_start_order()
            .into_iter()
            .flat_map(|group| node_group::blocks(cluster, group))
            .collect(),
        outputs: outputs(cluster),
        guide: guide::write(cluster),
        left_out: left_out(design),
        ..Module::default()
    };
    match &design.existing_cluster {
        None => Module {
            network: [network::blocks(cluster), firewall::blocks(cluster)].concat(),
            identity: Some(cluster::identity(cluster)),
            cluster: vec![cluster::block(cluster)],
            ..module
        },
        Some(name) => Module {
            cluster: vec![
                LOOKUP
                    .declare()
                    .set(if is_id(name) { "cluster_id" } else { "name" }, name)
                    .set("folder_id", FOLDER.value()),
            ],
            imports: Some(steps::imports(cluster, node_group::adopted_address)),
            ..module
        },
    }
}

/// Node groups know their cluster only by its id, so a design may give that in place of the name.
fn is_id(text: &str) -> bool {
    text.len() == 20 && text.starts_with("cat") && crate::text::is_lower(text, "")
}

/// The cluster's resource, or its lookup.
fn owner(design: &Design) -> Address {
    if design.makes_cluster() { CLUSTER } else { LOOKUP }
}

fn outputs(cluster: &Cluster) -> Vec<Block> {
    let (design, main) = (&cluster.design, owner(&cluster.design));
    let ids = design.groups_in_start_order().into_iter().map(|group| (&group.id, node_group::ids(cluster, group)));
    let (endpoint, flag) = match design.access.public_api {
        true => (main.attribute("master[0].external_v4_endpoint"), " --external"),
        false => (main.attribute("master[0].internal_v4_endpoint"), " --internal"),
    };
    let command =
        template(["yc managed-kubernetes cluster get-credentials --id ".into(), main.attribute("id"), flag.into()]);
    let mut outputs = vec![
        output("api_endpoint", "The Kubernetes API.", endpoint),
        output("cluster_id", "The cluster.", main.attribute("id")),
        output("cluster_name", "The cluster's name.", main.attribute("name")),
        output("network_id", "The cluster's network.", main.attribute("network_id")),
        output("node_group_ids", "The node groups, by group id and zone.", object(ids)),
        output("kubeconfig_command", "Adds the cluster to your kubeconfig.", command),
    ];
    if design.makes_cluster() {
        let subnets: BTreeMap<_, _> =
            cluster.layout.subnets.iter().map(|it| (it.place.clone(), network::subnet_id(it))).collect();
        outputs.extend([
            output("subnet_ids", "The subnets, by zone.", subnets),
            output(
                "node_security_group_id",
                "A security group of every node, for your own rules.",
                firewall::NODES.attribute("id"),
            ),
        ]);
    }
    outputs
}

fn left_out(design: &Design) -> Vec<(Path, String)> {
    const OF_CLUSTER: &str = "control_plane.zones network.existing network.cidr network.nat network.pods network.services \
        network.subnets.*.cidr access.api access.api_cidrs access.ssh_cidrs options.*";
    let pods = design.groups.iter().filter(|group| group.max_pods.is_some_and(|pods| pods != pods_per_node(design)));
    let mut found: Vec<_> =
        pods.map(|group| (group.path("max_pods"), "options.node_mask sets it for all nodes.".into())).collect();
    if !design.makes_cluster() {
        found.extend(existing::left_out(design, OF_CLUSTER, &[]));
    }
    found
}

/// Node groups and their VMs have the design's tags already, as part of their group's.
pub fn tag(cluster: &Cluster, module: &mut Module) {
    for block in module.resources_mut().filter(|block| is_in_folder(block)) {
        block.supply_entries("labels", &cluster.design.tags);
    }
}
