//! What the platform puts on its nodes.

use super::{adoption, nodes};
use crate::cluster::Cluster;
use crate::cluster::setup::{NodeSetup, Upgrade};
use crate::design::Group;
use crate::targets::shared::setup::{self, GIB, Pods, set};
use crate::workloads::{GPU, Labels, Workload};

const ADVISED: &str = "The requests are the size that CCE advises, since the installed one is not known.";

pub static SETUP: NodeSetup = NodeSetup {
    label,
    taints: |_, _| Vec::new(),
    // The kubelet gets a tenth of the first data disk, and keeps a tenth of that free.
    storage: |_, group| group.data_disks.first().map_or(0, |disk| disk.size_gb * GIB / 100 * 9),
    system,
    is_same: setup::is_same,
    tolerates_gpu_taint: false,
    grows: |_, group| nodes::scales(group),
    grows_by_zone: |_, group| !adoption::is_random(group),
    upgrade: |_, _| Upgrade::IN_PLACE,
    caveats,
};

fn label(cluster: &Cluster, group: &Group, zone: &str, labels: &mut Labels) {
    setup::add_beta_labels(labels);
    if !nodes::is_standalone(group) {
        set(labels, "cce.cloud.com/cce-nodepool", nodes::pool_name(cluster, group, zone));
    }
    let is_arm = cluster.placement(group).hardware.is_some_and(|has| has.arm);
    set(labels, "os.architecture", if is_arm { "arm64" } else { "amd64" });
    set(labels, "node.kubernetes.io/container-engine", nodes::runtime(&cluster.design, group));
    let model = cluster.catalog.machine(group.machine.name()).and_then(|known| known.gpu_type.as_ref());
    if let Some(series) = model.and_then(|model| model.split([' ', '-']).next()) {
        set(labels, "accelerator", format!("nvidia-{}", series.to_lowercase()));
    }
}

fn system(cluster: &Cluster) -> Vec<Workload> {
    let design = &cluster.design;
    let scale = if cluster.layout.nodes().now > 50 { 2 } else { 1 };
    let mut pods = vec![
        Pods::on_each_node("everest-csi-driver").asking(300, 300).noting(ADVISED),
        Pods::on_each_node("icagent").of_unknown_size(),
        Pods::deployment("everest-csi-controller", 2).asking(250, 600).rather_apart().noting(ADVISED),
        Pods::deployment("coredns", 2).asking(500 * scale, 512 * scale).rather_apart().noting(ADVISED),
    ];
    if design.makes_cluster() && design.groups.iter().any(nodes::scales) {
        pods.push(Pods::deployment("cluster-autoscaler", 1).of_unknown_size());
    }
    setup::workloads(pods)
}

fn caveats(cluster: &Cluster, given: &[Workload]) -> Vec<String> {
    setup::caveats([
        setup::existing_cluster(cluster),
        (
            given.iter().any(|workload| workload.request(GPU) > 0),
            "Nodes offer their GPUs only once you install CCE's GPU add-on. That is assumed.",
        ),
        setup::nominal_storage(given),
    ])
}
