//! What the platform puts on its nodes.

use super::options::POD_NETWORK;
use super::platform::PREEMPTIBLE;
use crate::cluster::Cluster;
use crate::cluster::setup::{NodeSetup, Upgrade};
use crate::design::Group;
use crate::targets::shared::setup::{self, GIB, Pods, REGION, set};
use crate::targets::shared::yandex::platform::GROUP_ID;
use crate::workloads::{Labels, Workload};

pub static SETUP: NodeSetup = NodeSetup {
    label,
    taints: |_, _| Vec::new(),
    // The kubelet keeps a tenth of the disk free.
    storage: |_, group| group.boot_disk.size_gb * GIB / 10 * 9,
    system,
    is_same: setup::is_same,
    tolerates_gpu_taint: false,
    grows: |_, _| true,
    grows_by_zone: |_, _| true,
    upgrade,
    caveats,
};

fn label(_: &Cluster, group: &Group, zone: &str, labels: &mut Labels) {
    labels.remove(REGION);
    setup::add_beta_labels(labels);
    set(labels, GROUP_ID, format!("generated-{}-{}", group.index, zone.rsplit('-').next().unwrap_or_default()));
    set(labels, PREEMPTIBLE, group.spot);
}

fn system(cluster: &Cluster) -> Vec<Workload> {
    let mut daemons = vec!["ip-masq-agent", "npd", "yc-disk-csi-node-v2"];
    daemons.extend(match cluster.design.options().text(&POD_NETWORK) {
        Some("cilium") => &["cilium"][..],
        Some("calico") => &["kube-proxy", "calico-node"],
        _ => &["kube-proxy"],
    });
    let others =
        [("coredns", cluster.layout.nodes().now.clamp(1, 2)), ("kube-dns-autoscaler", 1), ("metrics-server", 1)];
    let others = others.map(|(name, replicas)| Pods::deployment(name, replicas).tolerating("", "NoSchedule"));
    setup::workloads(daemons.into_iter().map(Pods::on_each_node).chain(others).map(Pods::of_unknown_size).collect())
}

/// The zones' node groups take turns.
fn upgrade(cluster: &Cluster, group: &Group) -> Upgrade {
    let in_zone = setup::largest_zone(cluster, group);
    let surge = group.max_surge.min(in_zone);
    let when_blocked = "The service waits 7 minutes, and then stops the node anyway.";
    Upgrade { drains: true, surge, unavailable: group.max_unavailable.min(in_zone - surge), when_blocked }
}

fn caveats(cluster: &Cluster, given: &[Workload]) -> Vec<String> {
    setup::caveats([
        setup::existing_cluster(cluster),
        (
            given.iter().any(|workload| workload.node_selector.contains_key(GROUP_ID)),
            "A node group's id is the cloud's choice, which no selector can know. Select by a label of the group's own.",
        ),
        setup::nominal_storage(given),
    ])
}
