//! The root module for AKS. It suits the provider's majors 4 and 5 alike.

mod cluster;
mod guide;
mod network;
pub mod pool;

use super::options::{ADMIN_GROUPS, RESOURCE_GROUP};
use super::pools;
use crate::cluster::Cluster;
use crate::design::{Design, Path};
use crate::export::Module;
use crate::targets::shared::takeover::steps;
use crate::terraform::{Address, Block, Expr, Provider, Variable, object, output, template};

const CLUSTER: Address = Address::resource("azurerm_kubernetes_cluster", "main");
const LOOKUP: Address = Address::data("azurerm_kubernetes_cluster", "main");
const GROUP: Address = Address::resource("azurerm_resource_group", "main");
const SUBSCRIPTION: Variable = Variable::text("subscription_id", "The subscription that holds the cluster.");
const GROUP_NAME: Variable = Variable::text("resource_group_name", "The resource group of the existing cluster.");

pub fn module(cluster: &Cluster) -> Module {
    let design = &cluster.design;
    let lacks_group = !design.makes_cluster() && !design.options().changes(&RESOURCE_GROUP);
    let module = Module {
        providers: vec![provider()],
        variables: Some(
            [SUBSCRIPTION].iter().chain(lacks_group.then_some(&GROUP_NAME)).map(Variable::declare).collect(),
        ),
        identity: Some(Vec::new()),
        pools: design.groups_in_start_order().into_iter().flat_map(|group| pool::blocks(cluster, group)).collect(),
        outputs: outputs(cluster),
        guide: guide::write(cluster),
        left_out: left_out(cluster),
        ..Module::default()
    };
    match &design.existing_cluster {
        None => Module {
            network: network::blocks(cluster),
            identity: Some(cluster::identity(cluster)),
            cluster: vec![cluster::block(cluster)],
            ..module
        },
        Some(name) => Module {
            cluster: vec![LOOKUP.declare().set("name", name).set("resource_group_name", resource_group(design))],
            imports: Some(steps::imports(cluster, |group| pool::address(&group.id))),
            ..module
        },
    }
}

/// From 5.0 the provider registers no service by itself.
fn provider() -> Provider {
    let services =
        ["Compute", "ContainerService", "ManagedIdentity", "Network"].map(|name| format!("Microsoft.{name}"));
    Provider::new("hashicorp/azurerm", ">= 4.74, < 6.0").configured(|block| {
        block
            .set("subscription_id", SUBSCRIPTION.value())
            .set("resource_provider_registrations", "none")
            .set("resource_providers_to_register", services)
            .block(Block::new("features"))
    })
}

/// The cluster's resource, or its lookup.
fn owner(design: &Design) -> Address {
    if design.makes_cluster() { CLUSTER } else { LOOKUP }
}

fn resource_group(design: &Design) -> Expr {
    match design.options().text(&RESOURCE_GROUP) {
        Some(name) => name.into(),
        None if design.makes_cluster() => GROUP.attribute("name"),
        None => GROUP_NAME.value(),
    }
}

/// A resource's block, with its name and its place.
fn placed(design: &Design, address: &Address, name: &str) -> Block {
    address
        .declare()
        .set("name", name)
        .set("location", &design.region)
        .set("resource_group_name", resource_group(design))
}

fn outputs(cluster: &Cluster) -> Vec<Block> {
    let (design, main) = (&cluster.design, owner(&cluster.design));
    let names = design
        .groups_in_start_order()
        .into_iter()
        .map(|group| (&group.id, pools::of(cluster, group).into_iter().map(|pool| pool.name).collect::<Expr>()));
    let host = main.attribute(if design.access.public_api { "fqdn" } else { "private_fqdn" });
    let command = template([
        "az aks get-credentials --name ".into(),
        main.attribute("name"),
        " --resource-group ".into(),
        main.attribute("resource_group_name"),
        if design.options().changes(&ADMIN_GROUPS) { " && kubelogin convert-kubeconfig -l azurecli" } else { "" }
            .into(),
    ]);
    let mut outputs = vec![
        output("api_endpoint", "The Kubernetes API.", template(["https://".into(), host])),
        output("cluster_id", "The cluster.", main.attribute("id")),
        output("cluster_name", "The cluster's name.", main.attribute("name")),
        output("resource_group_name", "The cluster's resource group.", main.attribute("resource_group_name")),
        output("oidc_issuer_url", "The issuer of service account tokens.", main.attribute("oidc_issuer_url")),
        output("node_pool_names", "The node pools, by group id.", object(names)),
        output("kubeconfig_command", "Adds the cluster to your kubeconfig.", command),
    ];
    if design.makes_cluster() {
        outputs.extend([
            output("network_id", "The cluster's virtual network.", network::network_id(design)),
            output(
                "subnet_ids",
                "The nodes' subnet, by region.",
                object([(&design.region, network::subnet_id(cluster))]),
            ),
        ]);
    }
    outputs
}

fn left_out(cluster: &Cluster) -> Vec<(Path, String)> {
    let design = &cluster.design;
    if !design.makes_cluster() {
        const OF_CLUSTER: &str = "network.existing network.cidr network.nat network.pods network.services network.dns \
            network.subnets.*.cidr access.api access.api_cidrs access.ssh_keys options.*";
        return crate::targets::shared::existing::left_out(design, OF_CLUSTER, &[&RESOURCE_GROUP]);
    }
    let (listed, admitted) = (design.access.api_cidrs.iter().enumerate(), cluster::public_ranges(design));
    let ranges =
        listed.filter(|(_, range)| !admitted.contains(range) && *range != super::NOBODY).map(|(position, _)| {
            (Path::of("access.api_cidrs").index(position), "AKS admits only public ranges, and only to a public API.")
        });
    let keys =
        (1..design.access.ssh_keys.len()).map(|at| (Path::of("access.ssh_keys").index(at), "AKS takes one key."));
    ranges.chain(keys).map(|(path, reason)| (path, reason.into())).collect()
}

/// Pools have the design's tags already, as part of their group's.
pub fn tag(cluster: &Cluster, module: &mut Module) {
    const TAGGED: [&str; 6] = [
        "kubernetes_cluster",
        "nat_gateway",
        "public_ip",
        "resource_group",
        "user_assigned_identity",
        "virtual_network",
    ];
    for block in module.resources_mut() {
        if TAGGED.contains(&block.resource_type().trim_start_matches("azurerm_")) {
            block.supply_entries("tags", &cluster.design.tags);
        }
    }
}
