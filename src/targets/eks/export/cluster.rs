//! The cluster, who may use it, and its add-ons.

use super::super::{ADMIN_POLICY, cni_settings, minor, options as o, public_ranges};
use super::{iam, main, node_group};
use crate::cluster::Cluster;
use crate::targets::amazon::{firewall, network};
use crate::terraform::{Block, Expr, call, code, data, reference, resource};

const ADDON: &str = "aws_eks_addon";
/// These run on every node, and a node is not ready without the first.
const NODE_ADDONS: [&str; 3] = ["vpc-cni", "kube-proxy", "eks-pod-identity-agent"];

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    let design = &cluster.design;
    let mut blocks = vec![control_plane(cluster)];
    if design.options().changes(&o::ADMINS) {
        blocks.extend(admins(design.options().texts(&o::ADMINS)));
    }
    for name in NODE_ADDONS {
        let settings = cni_settings(design).filter(|_| name == "vpc-cni");
        blocks.extend([version(name), addon(name).set("configuration_values", settings)]);
    }
    let after_nodes = |addon: Block| {
        addon.gap().note("It is not healthy until it has nodes.").set_any("depends_on", node_group::all(cluster))
    };
    blocks.extend([version("coredns"), after_nodes(addon("coredns"))]);
    if design.options().flag(&o::EBS_CSI) {
        let name = "aws-ebs-csi-driver";
        let identity = Block::new("pod_identity_association")
            .set("role_arn", code("aws_iam_role.ebs-csi.arn"))
            .set("service_account", "ebs-csi-controller-sa");
        blocks.extend([version(name), after_nodes(addon(name).block(identity))]);
    }
    blocks
}

pub fn node_addons() -> Vec<Expr> {
    NODE_ADDONS.map(|name| reference(ADDON, name, "")).into()
}

fn control_plane(cluster: &Cluster) -> Block {
    let (design, options, public) = (&cluster.design, cluster.design.options(), public_ranges(&cluster.design));
    let encryption = options.text(&o::SECRETS_KEY).map(|key| {
        Block::new("encryption_config").set("resources", ["secrets"]).block(Block::new("provider").set("key_arn", key))
    });
    resource("aws_eks_cluster", "main")
        .set("name", &design.name)
        .set("version", minor(&design.kubernetes))
        .set("role_arn", code("aws_iam_role.cluster.arn"))
        .set("deletion_protection", design.protect)
        .set("bootstrap_self_managed_addons", false)
        .set_any("enabled_cluster_log_types", options.texts(&o::LOG_TYPES))
        .set_any("tags", options.pairs(&o::CLUSTER_TAGS))
        .block(
            Block::new("vpc_config")
                .set("subnet_ids", network::private_subnet_ids(cluster, &design.control_plane_zones))
                .set("security_group_ids", [firewall::id("api")])
                .set("endpoint_private_access", true)
                .set("endpoint_public_access", !public.is_empty())
                .set_any("public_access_cidrs", public),
        )
        .block(Block::new("kubernetes_network_config").set("service_ipv4_cidr", &design.network.services))
        .block(
            Block::new("access_config")
                .set("authentication_mode", "API")
                .set("bootstrap_cluster_creator_admin_permissions", options.flag(&o::CREATOR_ADMIN)),
        )
        .block(encryption)
        .gap()
        .set("depends_on", iam::cluster_permissions(cluster))
}

fn admins(arns: Vec<String>) -> [Block; 2] {
    let each = |kind| {
        resource(kind, "admins").set("for_each", call("toset", [(&arns).into()])).set("cluster_name", main("name"))
    };
    [
        each("aws_eks_access_entry").set("principal_arn", code("each.key")),
        each("aws_eks_access_policy_association")
            .set("principal_arn", code("aws_eks_access_entry.admins[each.key].principal_arn"))
            .set("policy_arn", ADMIN_POLICY)
            .block(Block::new("access_scope").set("type", "cluster")),
    ]
}

/// Without a version, an add-on would stay behind when the cluster is upgraded.
fn version(name: &str) -> Block {
    data("aws_eks_addon_version", name).set("addon_name", name).set("kubernetes_version", main("version"))
}

fn addon(name: &str) -> Block {
    resource(ADDON, name)
        .set("cluster_name", main("name"))
        .set("addon_name", name)
        .set("addon_version", reference("data.aws_eks_addon_version", name, "version"))
        .set("resolve_conflicts_on_update", "OVERWRITE")
}
