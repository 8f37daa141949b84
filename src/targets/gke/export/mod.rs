//! The root module for GKE.

mod cluster;
mod existing;
mod guide;
pub mod iam;
pub mod network;
pub mod pool;
pub mod secrets;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod tfvars;
mod version;

pub use self::tfvars::tfvars;
use super::adopted::Adopted;
use super::is_zonal;
use crate::cluster::Cluster;
use crate::export::Module;
use crate::targets::shared::takeover::steps;
use crate::terraform::{Address, Block, Provider, Variable, object, output, template};

const MAX_NAME: usize = 63;

const PROJECT: Variable = Variable::text("project_id", "The project that holds the cluster.");
const CLUSTER: Address = Address::resource("google_container_cluster", "main");

pub fn module(cluster: &Cluster) -> Module {
    let provider = Provider::new("hashicorp/google", "~> 7.33")
        .configured(|block| block.set("project", PROJECT.value()).set("region", &cluster.design.region));
    let pools = cluster.design.groups_in_start_order().into_iter().flat_map(|group| pool::blocks(cluster, group));
    let adopted = cluster.design.groups_in_start_order().into_iter().find_map(Adopted::of);
    let module = Module {
        providers: vec![provider],
        variables: Some(vec![PROJECT.declare().set("default", adopted.map(|pool| pool.project))]),
        identity: Some(iam::blocks(cluster)),
        pools: pools.collect(),
        imports: cluster.design.existing_cluster.as_ref().map(|_| steps::imports(cluster, pool::address)),
        outputs: outputs(cluster),
        guide: guide::guide(cluster),
        ..Module::default()
    };
    match cluster.design.makes_cluster() {
        true => Module {
            network: network::blocks(cluster),
            cluster: std::iter::once(cluster::cluster(cluster)).chain(secrets::blocks(cluster)).collect(),
            ..module
        },
        false => Module { cluster: vec![existing::lookup(cluster)], left_out: existing::left_out(cluster), ..module },
    }
}

/// The cluster's resource, or its lookup.
fn address(cluster: &Cluster) -> Address {
    if cluster.design.makes_cluster() { CLUSTER } else { existing::LOOKUP }
}

/// The zone of a zonal cluster, or the region.
pub fn location(cluster: &Cluster) -> &str {
    let zones = &cluster.design.control_plane_zones;
    if is_zonal(zones) { &zones[0] } else { &cluster.design.region }
}

fn outputs(cluster: &Cluster) -> Vec<Block> {
    let groups = cluster.design.groups_in_start_order();
    let pools = groups.iter().map(|group| (&group.id, pool::address(group).attribute("id")));
    let accounts = groups.iter().map(|group| (&group.id, iam::email(group)));
    let main = address(cluster);
    let (network, subnet) = match cluster.design.makes_cluster() {
        true => (network::network(cluster), network::subnet(cluster)),
        false => (main.attribute("network"), main.attribute("subnetwork")),
    };
    let command = template([
        "gcloud container clusters get-credentials ".into(),
        main.attribute("name"),
        " --location ".into(),
        main.attribute("location"),
        " --project ".into(),
        PROJECT.value(),
        if cluster.design.access.public_api { "" } else { " --internal-ip" }.into(),
    ]);
    vec![
        output("api_endpoint", "The Kubernetes API.", template(["https://".into(), main.attribute("endpoint")])),
        output("cluster_id", "The cluster.", main.attribute("id")),
        output("cluster_name", "The cluster's name.", main.attribute("name")),
        output("network_id", "The cluster's network.", network),
        output("subnet_ids", "The nodes' subnet, by region.", object([(&cluster.design.region, subnet)])),
        output("node_pool_ids", "The node pools, by group id.", object(pools)),
        output("node_service_accounts", "The nodes' accounts, by group id.", object(accounts)),
        output("kubeconfig_command", "Adds the cluster to your kubeconfig.", command),
    ]
}
