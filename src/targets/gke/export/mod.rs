//! The root module for GKE.

mod cluster;
mod iam;
mod network;
mod pool;
mod tfvars;

pub use self::pool::scopes;
pub use self::tfvars::tfvars;
use super::is_zonal;
use super::options::BOOT_DISK_KEY;
use crate::cluster::Cluster;
use crate::targets::views::{any_group_sets, existing_subnet};
use crate::terraform::{Block, Guide, Module, code, object, output, reference, requirements, template, variable};

const MAX_NAME: usize = 63;

pub fn module(cluster: &Cluster) -> Module {
    let provider = Block::new("provider")
        .label("google")
        .set("project", code("var.project_id"))
        .set("region", &cluster.design.region);
    let pools = cluster.design.groups_in_start_order().into_iter().flat_map(|group| pool::blocks(cluster, group));
    Module {
        documents: vec![
            ("versions", vec![requirements(&[("hashicorp/google", "~> 7.33")]), provider]),
            ("variables", vec![variable("project_id", "string", "The project that holds the cluster.")]),
            ("network", network::blocks(cluster)),
            ("iam", iam::blocks(cluster)),
            ("cluster", vec![cluster::cluster(cluster)]),
            ("groups", pools.collect()),
            ("outputs", outputs(cluster)),
        ],
        assets: Vec::new(),
        guide: guide(cluster),
        left_out: Vec::new(),
    }
}

/// The zone of a zonal cluster, or the region.
pub fn location(cluster: &Cluster) -> &str {
    let zones = &cluster.design.control_plane_zones;
    if is_zonal(zones) { &zones[0] } else { &cluster.design.region }
}

fn outputs(cluster: &Cluster) -> Vec<Block> {
    let main = |attribute| reference("google_container_cluster", "main", attribute);
    let groups = cluster.design.groups_in_start_order();
    let pools = groups.iter().map(|group| (&group.id, reference(pool::POOL, &group.id, "id")));
    let accounts = groups.iter().map(|group| (&group.id, iam::email(group)));
    let command = template([
        "gcloud container clusters get-credentials ".into(),
        main("name"),
        " --location ".into(),
        main("location"),
        " --project ".into(),
        code("var.project_id"),
        if cluster.design.access.public_api { "" } else { " --internal-ip" }.into(),
    ]);
    vec![
        output("api_endpoint", "The Kubernetes API.", template(["https://".into(), main("endpoint")])),
        output("cluster_id", "The cluster.", main("id")),
        output("cluster_name", "The cluster's name.", main("name")),
        output("network_id", "The cluster's network.", network::network(cluster)),
        output(
            "subnet_ids",
            "The nodes' subnet, by region.",
            object([(&cluster.design.region, network::subnet(cluster))]),
        ),
        output("node_pool_ids", "The node pools, by group id.", object(pools)),
        output("node_service_accounts", "The nodes' accounts, by group id.", object(accounts)),
        output("kubeconfig_command", "Adds the cluster to your kubeconfig.", command),
    ]
}

fn guide(cluster: &Cluster) -> Guide {
    let mut needs = vec![
        "Credentials, for example from `gcloud auth application-default login`, that may enable services, grant \
         project roles, and create networks, service accounts and clusters."
            .to_owned(),
    ];
    if existing_subnet(cluster).is_some() {
        needs.push("Private Google Access and Cloud NAT on the existing subnet. The module does not change it.".into());
    }
    if any_group_sets(&cluster.design, &BOOT_DISK_KEY) {
        needs.push("Permission for the Compute Engine service agent to use each boot disk key.".into());
    }
    let route = match cluster.design.access.public_api {
        true => "The API is public, and admits only `access.api_cidrs`.",
        false => {
            "The API is private. Reach it from the nodes' subnet, or over a VPN or peering from a range in \
             `access.api_cidrs`."
        }
    };
    let access = format!("```sh\neval \"$(tofu output -raw kubeconfig_command)\"\n```\n\n{route}");
    Guide { needs, sections: vec![("Reaching the cluster", access), ("What to expect", EXPECT.into())] }
}

const EXPECT: &str = "\
- The version is a minimum: Google upgrades the control plane along its release channel, and then the pools.
- The autoscaler owns the size of an autoscaled pool. It does not grow a pool to its minimum until pods are waiting.
- Spot, GPUs, local SSDs, pods per node, metadata and the service account cannot change without replacing a pool.
  `access.ssh_keys` are metadata, so changing them replaces every pool at once.
- To destroy the cluster, first apply it with `protect: false`.
";
