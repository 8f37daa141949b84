//! The cluster's add-ons, each with where its version comes from.

use super::super::addons::{self, EBS, ON_EVERY_NODE};
use super::super::options::HOLD_ADDONS;
use super::{CLUSTER, iam, node_group};
use crate::cluster::Cluster;
use crate::design::Design;
use crate::terraform::{Address, Block, Expr, call, data, ignore_changes, resource};

fn address(name: &str) -> Address {
    resource("aws_eks_addon", name)
}

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    let mut blocks = Vec::new();
    for name in addons::installed(&cluster.design) {
        let (sources, version) = version(&cluster.design, name);
        blocks.extend(sources);
        blocks.push(addon(cluster, name, version));
    }
    blocks
}

pub fn before_nodes() -> Vec<Expr> {
    ON_EVERY_NODE.map(|name| address(name).reference()).into()
}

/// An add-on's version, and the blocks that find it. Without one, it would stay behind when the cluster is upgraded.
fn version(design: &Design, name: &str) -> (Vec<Block>, Expr) {
    if let Some(pinned) = addons::pinned(design, name) {
        return (Vec::new(), pinned.into());
    }
    let source = data("aws_eks_addon_version", name);
    let lookup = source.declare().set("addon_name", name).set("kubernetes_version", CLUSTER.attribute("version"));
    let default = source.attribute("version");
    if !design.options().flag(&HOLD_ADDONS) {
        return (vec![lookup], default);
    }
    let holder = resource("terraform_data", &format!("{name}-version"));
    let held = holder
        .declare()
        .described("Keeps the version that was EKS's default when the cluster reached its minor.")
        .set("input", default)
        .set("triggers_replace", CLUSTER.attribute("version"))
        .block(ignore_changes(&["input"]));
    (vec![lookup, held], holder.attribute("output"))
}

fn addon(cluster: &Cluster, name: &str, version: Expr) -> Block {
    let configuration = addons::configuration(&cluster.design, name);
    let identity = (name == EBS).then(|| {
        Block::new("pod_identity_association")
            .set("role_arn", iam::EBS_CSI.address().attribute("arn"))
            .set("service_account", "ebs-csi-controller-sa")
    });
    address(name)
        .declare()
        .set("cluster_name", CLUSTER.attribute("name"))
        .set("addon_name", name)
        .set("addon_version", version)
        .set("resolve_conflicts_on_update", "OVERWRITE")
        .set("configuration_values", configuration.map(|values| call("jsonencode", [values.into()])))
        .block(identity)
        .when(!ON_EVERY_NODE.contains(&name), |addon| {
            addon.gap().note("It is not healthy until it has nodes.").set_any("depends_on", node_group::all(cluster))
        })
}
