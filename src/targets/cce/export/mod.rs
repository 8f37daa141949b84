//! The root module for CCE on each of its clouds, and variables for Flexible Engine's own module.

mod addresses;
mod adopted;
pub mod autoscaler;
mod cluster;
pub mod existing;
mod groups;
mod guide;
mod network;
mod tfvars;

pub use self::tfvars::tfvars;
use super::cloud::Cloud;
use super::options as o;
use super::rules::idle;
use crate::cluster::Cluster;
use crate::design::{Design, Path};
use crate::export::Module;
use crate::terraform::{Block, Expr, Provider, call, object, output, template};

/// The longest name of a VPC, a subnet, a gateway or a key pair.
const MAX_NAME: usize = 64;

pub fn module(cluster: &Cluster) -> Module {
    let is_new = cluster.design.makes_cluster();
    Module {
        providers: vec![provider(cluster), Provider::new("hashicorp/tls", "~> 4.0")],
        variables: Some(autoscaler::variables(cluster).into_iter().chain(adopted::variables(cluster)).collect()),
        network: if is_new { network::blocks(cluster) } else { Vec::new() },
        cluster: cluster::blocks(cluster),
        pools: groups::blocks(cluster),
        addons: Some(autoscaler::blocks(cluster)),
        imports: cluster.design.existing_cluster.as_ref().map(|_| adopted::imports(cluster)),
        outputs: [if is_new { outputs(cluster) } else { existing::outputs(cluster) }, key_output(cluster)].concat(),
        guide: guide::guide(cluster),
        left_out: left_out(cluster),
        ..Module::default()
    }
}

/// Where Open Telekom Cloud's services are. The Swiss region has a domain of its own.
fn telekom_url(service: &str, region: &str) -> String {
    format!("https://{service}.{region}.{}otc.t-systems.com", if region == "eu-ch2" { "sc." } else { "" })
}

fn provider(cluster: &Cluster) -> Provider {
    let (cloud, region) = (Cloud::of(&cluster.design), &cluster.design.region);
    let source = cloud.pick([
        "opentelekomcloud/opentelekomcloud",
        "huaweicloud/huaweicloud",
        "FlexibleEngineCloud/flexibleengine",
    ]);
    // Huawei's earlier releases reset an autoscaled pool at each edit, and later ones differ in what a pool can change.
    let version = cloud.pick(["~> 1.37", "~> 1.78.5", "~> 1.38"]);
    let identity = if region == "eu-ch2" { "iam-pub" } else { "iam" };
    let auth_url = (cloud == Cloud::Telekom).then(|| telekom_url(identity, region) + "/v3");
    Provider::new(source, version).configured(|block| block.set("region", region).set("auth_url", auth_url))
}

fn outputs(cluster: &Cluster) -> Vec<Block> {
    let (design, cloud) = (&cluster.design, Cloud::of(&cluster.design));
    let main = addresses::CLUSTER.of(cluster);
    let endpoint = match design.access.public_api {
        true => template(["https://".into(), network::api_address(cluster), ":5443".into()]),
        false => main.attribute(cloud.pick(["internal", "certificate_clusters[0].server", "internal_endpoint"])),
    };
    let named = |key, value| [object([("name", Expr::from(&design.name)), (key, value)])].into();
    let server = object([
        ("server", endpoint.clone()),
        ("certificate-authority-data", main.attribute("certificate_clusters[0].certificate_authority_data")),
    ]);
    let user = object([
        ("client-certificate-data", main.attribute("certificate_users[0].client_certificate_data")),
        ("client-key-data", main.attribute("certificate_users[0].client_key_data")),
    ]);
    let kubeconfig = object([
        ("apiVersion", Expr::from("v1")),
        ("kind", "Config".into()),
        ("current-context", (&design.name).into()),
        ("clusters", named("cluster", server)),
        ("users", named("user", user)),
        ("contexts", named("context", object([("cluster", &design.name), ("user", &design.name)]))),
    ]);
    vec![
        output("api_endpoint", "The Kubernetes API.", endpoint),
        output("cluster_id", "The cluster.", main.attribute("id")),
        output("cluster_name", "The cluster's name.", main.attribute("name")),
        output("network_id", "The cluster's VPC.", network::vpc(cluster)),
        output("subnet_ids", "The nodes' subnet, by region.", object([(&design.region, network::subnet(cluster))])),
        output("node_security_group_id", "The group that CCE made for nodes.", cluster::node_firewall(cluster)),
        output("node_pool_ids", "The pools, by group id and zone.", groups::ids(cluster, false)),
        output("node_ids", "The standalone nodes, by group id and zone.", groups::ids(cluster, true)),
        output("kubeconfig", "An administrator's kubeconfig.", call("yamlencode", [kubeconfig])).set("sensitive", true),
        output("kubeconfig_command", "Writes the kubeconfig to a file.", guide::KUBECONFIG),
    ]
}

fn key_output(cluster: &Cluster) -> Vec<Block> {
    let key = cluster::GENERATED_KEY.attribute("private_key_pem");
    let key = output("ssh_private_key", "The key of the nodes' key pair.", key).set("sensitive", true);
    Vec::from_iter(cluster::generates_key(&cluster.design).then_some(key))
}

fn left_out(cluster: &Cluster) -> Vec<(Path, String)> {
    let design = &cluster.design;
    let mut lost: Vec<_> = idle::settings(design).into_iter().map(|(path, _, reason)| (path, reason)).collect();
    if design.existing_cluster.is_some() {
        lost.extend(existing::left_out(design));
    }
    if Cloud::of(design) != Cloud::Telekom && !design.access.api_cidrs.is_empty() {
        lost.push((Path::of("access.api_cidrs"), "This provider cannot limit who reaches the API."));
    }
    if Cloud::of(design) == Cloud::Flexible {
        const RUNTIME: &str = "Flexible Engine's provider 1.38 cannot choose a runtime, so CCE chooses.";
        lost.push((Design::option_path(&o::NODE_RUNTIME), RUNTIME));
        for group in &design.groups {
            let options = [
                (&o::RUNTIME, RUNTIME),
                (&o::DISK_KEY, "Flexible Engine's provider 1.38 encrypts the data disks, but not the boot disk."),
            ];
            let set = options.into_iter().filter(|(field, _)| group.options().changes(field));
            lost.extend(set.map(|(field, reason)| (group.option_path(field), reason)));
        }
    }
    lost.into_iter().map(|(path, reason)| (path, reason.to_owned())).collect()
}
