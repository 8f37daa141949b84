//! What an RKE2 cluster runs in order to work with AWS. RKE2 installs these charts itself, so apply needs no API access.

use crate::cluster::Cluster;
use crate::terraform::{Block, Expr, call, object};

/// Keys of RKE2's `config.yaml` that hand every node over to the AWS cloud controller.
pub fn node_config() -> Vec<(&'static str, Expr)> {
    vec![("cloud-provider-name", "external".into()), ("node-name-from-cloud-provider-metadata", true.into())]
}

/// Defines `local.aws_addons`, the manifests of the cloud controller and the autoscaler.
pub fn manifests(cluster: &Cluster) -> Block {
    // Tolerating everything would keep the autoscaler's one pod bound to a server that is lost.
    let roles = ["CriticalAddonsOnly", "node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/etcd"];
    let servers = cluster.design.groups_in_start_order().into_iter().filter(|group| group.role.runs_api());
    let own = servers.flat_map(|group| &group.taints).map(|taint| taint.key.as_str());
    let tolerated = crate::text::distinct(roles.into_iter().chain(own)).into_iter().map(Some).collect();
    let on_servers = |taints: Vec<Option<&str>>| {
        [
            ("nodeSelector", object([("node-role.kubernetes.io/control-plane", "true")])),
            (
                "tolerations",
                taints.into_iter().map(|key| object([("key", key), ("operator", Some("Exists"))])).collect(),
            ),
        ]
    };
    let arguments = ["--cloud-provider=aws", "--configure-cloud-routes=false"].map(str::to_owned);
    let arguments = arguments.into_iter().chain([format!("--cluster-name={}", cluster.design.name)]);
    let controller = [("hostNetworking", true.into()), ("args", arguments.collect())];
    let autoscaler = [
        ("awsRegion", Expr::from(&cluster.design.region)),
        ("autoDiscovery", object([("clusterName", &cluster.design.name)])),
        ("image", cluster.version().map(|version| object([("tag", format!("v1.{}.0", version.minor))])).into()),
        ("hostNetwork", true.into()),
    ];
    let charts = [
        chart(
            "aws-cloud-controller-manager",
            "cloud-provider-aws",
            true,
            object(controller.into_iter().chain(on_servers(vec![None]))),
        ),
        chart("cluster-autoscaler", "autoscaler", false, object(autoscaler.into_iter().chain(on_servers(tolerated)))),
    ];
    Block::new("locals")
        .note(
            "Both use the servers' role through the host network. The autoscaler is always there, so that switching \
             autoscaling on later needs no change on the servers.",
        )
        .set("aws_addons", call("join", ["---\n".into(), charts.into()]))
}

fn chart(name: &str, repository: &str, before_nodes_are_ready: bool, values: Expr) -> Expr {
    let spec = object([
        ("chart", name.into()),
        ("repo", format!("https://kubernetes.github.io/{repository}").into()),
        ("targetNamespace", "kube-system".into()),
        ("bootstrap", Expr::from(before_nodes_are_ready).or_null()),
        ("valuesContent", call("yamlencode", [values])),
    ]);
    let metadata = object([("name", name), ("namespace", "kube-system")]);
    let manifest = [
        ("apiVersion", "helm.cattle.io/v1".into()),
        ("kind", "HelmChart".into()),
        ("metadata", metadata),
        ("spec", spec),
    ];
    call("yamlencode", [object(manifest)])
}
