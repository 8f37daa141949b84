//! What Cluster Autoscaler needs. Installing it takes the Kubernetes API, so that is a command and not a resource.

use super::{CLUSTER, node_group};
use crate::cluster::Cluster;
use crate::cluster::layout::Cell;
use crate::design::Group;
use crate::targets::eks::{SCALES_TAG, needs_autoscaler};
use crate::targets::shared::amazon::autoscaler::{CHART_VERSION, REPOSITORY, release};
use crate::targets::shared::amazon::scaling::autoscaler_tags;
use crate::terraform::{Block, EACH_KEY, EACH_VALUE, Expr, object, resource, template};

pub const ACCOUNT: &str = "cluster-autoscaler";
/// A scaling group takes 50 tags, some of them EKS's own. The autoscaler reads any further labels from EKS.
const MAX_TEMPLATE_TAGS: usize = 40;

/// Tags on the scaling group that EKS makes. They also describe its nodes while it has none.
pub fn tags(cluster: &Cluster, group: &Group, cell: &Cell) -> Option<Block> {
    group.autoscaling?;
    let described = autoscaler_tags(cluster, group).into_iter().filter(|(key, _)| key.contains("/node-template/"));
    // The kubelet keeps back a tenth of the disk, and 1 GiB.
    let storage = format!("{}Gi", (group.boot_disk.size_gb * 9 / 10).saturating_sub(1));
    let own = [
        (SCALES_TAG.into(), (cell.max > 0).to_string()),
        ("k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage".into(), storage),
    ];
    let tag = Block::new("tag").set("key", EACH_KEY).set("value", EACH_VALUE);
    Some(
        resource("aws_autoscaling_group_tag", &node_group::key(group, &cell.zone))
            .declare()
            .set("for_each", object(own.into_iter().chain(described.take(MAX_TEMPLATE_TAGS))))
            .gap()
            .set(
                "autoscaling_group_name",
                node_group::address(group, &cell.zone).attribute("resources[0].autoscaling_groups[0].name"),
            )
            .block(tag.set("propagate_at_launch", false)),
    )
}

pub fn command(cluster: &Cluster) -> Expr {
    if !needs_autoscaler(&cluster.design) {
        return "echo 'No group is autoscaled.'".into();
    }
    let release = release(cluster);
    template([
        format!(
            "helm upgrade --install {ACCOUNT} cluster-autoscaler --repo {REPOSITORY} \
             --version {CHART_VERSION} --wait --namespace kube-system --kube-context "
        )
        .into(),
        CLUSTER.attribute("arn"),
        " --set awsRegion=".into(),
        CLUSTER.attribute("region"),
        format!(" --set image.tag={release} --set-string autoDiscovery.clusterName=").into(),
        CLUSTER.attribute("name"),
        " --set 'autoDiscovery.tags={k8s.io/cluster-autoscaler/".into(),
        CLUSTER.attribute("name"),
        format!(
            ",{SCALES_TAG}=true}}' --set rbac.serviceAccount.name={ACCOUNT} --set extraArgs.balance-similar-node-groups=true"
        )
        .into(),
    ])
}
