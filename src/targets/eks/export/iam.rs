//! The roles of the cluster, its nodes and its system pods.

use super::super::options as o;
use super::{CLUSTER, autoscaler};
use crate::cluster::Cluster;
use crate::targets::shared::amazon::iam::{Policy, Role, allow, attach, autoscaler_statements, policy, role};
use crate::terraform::{Block, EACH_KEY, Expr, call, resource, template};

pub const CONTROL_PLANE: Role = Role("cluster");
pub const NODES: Role = Role("nodes");
pub const EBS_CSI: Role = Role("ebs-csi");
pub const AUTOSCALER: Role = Role("autoscaler");

const SECRETS_POLICY: Policy = Policy(CONTROL_PLANE, "secrets");
const CLUSTER_POLICY: &str = "AmazonEKSClusterPolicy";
pub const NODE_POLICIES: [&str; 3] =
    ["AmazonEKSWorkerNodePolicy", "AmazonEKS_CNI_Policy", "AmazonEC2ContainerRegistryPullOnly"];

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    let options = cluster.design.options();
    let mut blocks = vec![
        role(cluster, CONTROL_PLANE, "eks.amazonaws.com", &["sts:AssumeRole"]),
        attach(CONTROL_PLANE, CLUSTER_POLICY),
    ];
    blocks.extend(options.text(&o::SECRETS_KEY).map(|key| {
        let actions = ["kms:Decrypt", "kms:DescribeKey", "kms:Encrypt", "kms:ListGrants"];
        policy(SECRETS_POLICY, vec![allow(&actions, key, None)])
    }));
    blocks.extend(of_nodes(cluster, NODES));
    if options.flag(&o::EBS_CSI) {
        blocks.extend([pod_role(cluster, EBS_CSI), attach(EBS_CSI, "service-role/AmazonEBSCSIDriverPolicy")]);
    }
    if super::super::needs_autoscaler(&cluster.design) {
        let own_groups = template([
            call("replace", [CLUSTER.attribute("arn"), ":cluster/".into(), ":nodegroup/".into()]),
            "/*".into(),
        ]);
        let mut statements = autoscaler_statements(cluster);
        statements.push(allow(&["eks:DescribeNodegroup"], own_groups, None));
        blocks.extend([
            pod_role(cluster, AUTOSCALER),
            policy(Policy(AUTOSCALER, "scaling"), statements),
            pod_identity(AUTOSCALER, autoscaler::ACCOUNT),
        ]);
    }
    blocks
}

pub fn of_nodes(cluster: &Cluster, nodes: Role) -> Vec<Block> {
    let options = cluster.design.options();
    let mut blocks = vec![role(cluster, nodes, "ec2.amazonaws.com", &["sts:AssumeRole"])];
    blocks.extend(NODE_POLICIES.map(|name| attach(nodes, name)));
    blocks.extend(options.changes(&o::NODE_POLICIES).then(|| {
        resource("aws_iam_role_policy_attachment", nodes.0)
            .declare()
            .set("for_each", call("toset", [options.texts(&o::NODE_POLICIES).into()]))
            .set("role", nodes.address().attribute("name"))
            .set("policy_arn", EACH_KEY)
    }));
    blocks
}

pub fn pod_identity(pods: Role, account: &str) -> Block {
    resource("aws_eks_pod_identity_association", pods.0)
        .declare()
        .set("cluster_name", CLUSTER.attribute("name"))
        .set("namespace", "kube-system")
        .set("service_account", account)
        .set("role_arn", pods.address().attribute("arn"))
}

pub fn pod_role(cluster: &Cluster, pods: Role) -> Block {
    role(cluster, pods, "pods.eks.amazonaws.com", &["sts:AssumeRole", "sts:TagSession"])
}

/// EKS needs these for as long as the cluster exists, its deletion included.
pub fn cluster_permissions(cluster: &Cluster) -> Vec<Expr> {
    let secrets = cluster.design.options().changes(&o::SECRETS_KEY).then(|| SECRETS_POLICY.address().reference());
    [CONTROL_PLANE.attachment(CLUSTER_POLICY).reference()].into_iter().chain(secrets).collect()
}

pub fn node_permissions() -> Vec<Expr> {
    NODE_POLICIES.map(|name| NODES.attachment(name).reference()).into()
}
