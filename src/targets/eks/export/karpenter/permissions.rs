//! What Karpenter's controller may do. It can start and end only machines that bear the cluster's and a pool's tags.

use std::collections::BTreeMap;

use super::super::super::karpenter::POOL_LABEL;
use super::super::CLUSTER;
use super::{NODES, interruptions};
use crate::cluster::Cluster;
use crate::targets::shared::amazon::cluster_tag;
use crate::targets::shared::amazon::iam::allow;
use crate::terraform::{Expr, object};

const LAUNCH: [&str; 2] = ["ec2:CreateFleet", "ec2:RunInstances"];
const MADE: [&str; 6] =
    ["fleet", "instance", "launch-template", "network-interface", "spot-instances-request", "volume"];
const READ: [&str; 13] = [
    "ec2:DescribeCapacityReservations",
    "ec2:DescribeImages",
    "ec2:DescribeInstanceStatus",
    "ec2:DescribeInstanceTypeOfferings",
    "ec2:DescribeInstanceTypes",
    "ec2:DescribeInstances",
    "ec2:DescribeLaunchTemplates",
    "ec2:DescribePlacementGroups",
    "ec2:DescribeSecurityGroups",
    "ec2:DescribeSpotPriceHistory",
    "ec2:DescribeSubnets",
    "iam:ListInstanceProfiles",
    "pricing:GetProducts",
];

/// An operator, a key and its value.
pub type Test = (&'static str, String, Expr);

pub fn condition(tests: impl IntoIterator<Item = Test>) -> Expr {
    let mut by_operator = BTreeMap::<_, Vec<_>>::new();
    tests.into_iter().for_each(|(operator, key, value)| by_operator.entry(operator).or_default().push((key, value)));
    object(by_operator.into_iter().map(|(operator, entries)| (operator, object(entries))))
}

/// The nodes' instance profile is Terraform's, so the controller gets no right to make one.
pub fn statements(cluster: &Cluster) -> Vec<Expr> {
    let region = &cluster.design.region;
    let arns = |kinds: &[&str]| kinds.iter().map(|kind| format!("arn:aws:ec2:{region}:*:{kind}/*")).collect::<Expr>();
    let ours = |scope: &str, more: Option<Test>| {
        let owned = ("StringEquals", format!("aws:{scope}/{}", cluster_tag(cluster)), "owned".into());
        let pooled = ("StringLike", format!("aws:{scope}/{POOL_LABEL}"), "*".into());
        Some(condition([owned, pooled].into_iter().chain(more)))
    };
    let creations = ["CreateFleet", "CreateLaunchTemplate", "RunInstances"];
    let at_creation = ("StringEquals", "ec2:CreateAction".into(), creations.into());
    let own_keys = ["Name", "eks:eks-cluster-name", "karpenter.sh/nodeclaim"];
    let only_own_keys = ("ForAllValues:StringEquals", "aws:TagKeys".into(), own_keys.into());
    let for_ec2 = condition([("StringEquals", "iam:PassedToService".into(), "ec2.amazonaws.com".into())]);
    let receive = ["sqs:DeleteMessage", "sqs:GetQueueUrl", "sqs:ReceiveMessage"];
    let end = ["ec2:DeleteLaunchTemplate", "ec2:TerminateInstances"];
    vec![
        allow(&LAUNCH, ["image", "snapshot"].map(|kind| format!("arn:aws:ec2:{region}::{kind}/*")), None),
        allow(&LAUNCH, arns(&["capacity-reservation", "placement-group", "security-group", "subnet"]), None),
        allow(&LAUNCH, arns(&["launch-template"]), ours("ResourceTag", None)),
        allow(&[LAUNCH[0], "ec2:CreateLaunchTemplate", LAUNCH[1]], arns(&MADE), ours("RequestTag", None)),
        allow(&["ec2:CreateTags"], arns(&MADE), ours("RequestTag", Some(at_creation))),
        allow(&["ec2:CreateTags"], arns(&["instance"]), ours("ResourceTag", Some(only_own_keys))),
        allow(&end, arns(&["instance", "launch-template"]), ours("ResourceTag", None)),
        allow(&READ, "*", None),
        allow(&["ssm:GetParameter"], format!("arn:aws:ssm:{region}::parameter/aws/service/*"), None),
        allow(&["iam:GetInstanceProfile"], "arn:aws:iam::*:instance-profile/*", None),
        allow(&["iam:PassRole"], NODES.address().attribute("arn"), Some(for_ec2)),
        allow(&["eks:DescribeCluster"], CLUSTER.attribute("arn"), None),
        allow(&receive, interruptions::QUEUE.attribute("arn"), None),
    ]
}
