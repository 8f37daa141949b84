//! What the platform puts on its nodes.

use super::options::{MODE, NETWORK_POLICY, OS_SKU};
use super::platform::POOL;
use super::{NONZONAL, SPOT_KEY, is_overlay, pools};
use crate::cluster::Cluster;
use crate::cluster::setup::{NodeSetup, Upgrade};
use crate::design::Group;
use crate::targets::shared::setup::{self, CRITICAL_ONLY, GIB, Pods, set};
use crate::workloads::{Labels, Workload, ZONE};

pub static SETUP: NodeSetup = NodeSetup {
    label,
    taints: |_, group| Vec::from_iter(group.spot.then(pools::spot_taint)),
    // The kubelet keeps a tenth of the disk free.
    storage: |_, group| group.boot_disk.size_gb * GIB / 10 * 9,
    system,
    is_same: setup::is_same,
    tolerates_gpu_taint: false,
    grows: |_, _| true,
    grows_by_zone: |_, group| group.zones.len() == 1 || pools::is_split(group),
    upgrade,
    caveats,
};

fn label(cluster: &Cluster, group: &Group, zone: &str, labels: &mut Labels) {
    set(labels, ZONE, if zone == NONZONAL { "0".into() } else { format!("{}-{zone}", cluster.design.region) });
    setup::add_beta_labels(labels);
    let pools = pools::of(cluster, group);
    let own = pools.iter().find(|pool| pool.zones.iter().any(|own| *own == zone)).or(pools.first());
    for key in [POOL, "agentpool"] {
        set(labels, key, own.map_or(&group.id, |pool| &pool.name));
    }
    set(labels, "kubernetes.azure.com/mode", group.options().text(&MODE).unwrap_or_default());
    set(labels, "kubernetes.azure.com/os-sku", group.options().text(&OS_SKU).unwrap_or_default());
    set(labels, "kubernetes.azure.com/priority", if group.spot { "spot" } else { "regular" });
    if group.spot {
        set(labels, SPOT_KEY, "spot");
    }
    if cluster.placement(group).hardware.is_some_and(|has| has.gpus > 0.0) && !group.machine.name().contains("MI300") {
        set(labels, "kubernetes.azure.com/accelerator", "nvidia");
    }
}

/// Where dumps differ, the larger request is taken.
fn system(cluster: &Cluster) -> Vec<Workload> {
    let critical = |name, replicas| Pods::deployment(name, replicas).tolerating(CRITICAL_ONLY, "");
    let mut pods = vec![
        Pods::on_each_node("cloud-node-manager").asking(50, 50),
        Pods::on_each_node("csi-azuredisk-node").asking(30, 60),
        Pods::on_each_node("csi-azurefile-node").asking(40, 80),
        Pods::on_each_node("azure-cns").asking(65, 300),
        critical("coredns", 2).labelled("kube-dns").asking(100, 70).rather_apart(),
        critical("coredns-autoscaler", 1).asking(20, 10),
        critical("konnectivity-agent", 2).asking(20, 20),
        critical("metrics-server", 2).asking(157, 150),
    ];
    pods.extend(is_overlay(&cluster.design).then(|| Pods::on_each_node("azure-ip-masq-agent").asking(100, 50)));
    let engine = cluster.design.options().text(&NETWORK_POLICY);
    pods.extend((engine != Some("cilium")).then(|| Pods::on_each_node("kube-proxy").asking(100, 0)));
    pods.extend(match engine {
        Some("cilium") => Some(Pods::on_each_node("cilium").of_unknown_size()),
        Some("calico") => Some(Pods::on_each_node("calico-node").within("calico-system").of_unknown_size()),
        Some("azure") => Some(Pods::on_each_node("azure-npm").asking(250, 300)),
        _ => None,
    });
    setup::workloads(pods)
}

fn upgrade(_: &Cluster, group: &Group) -> Upgrade {
    let (surge, unavailable) = if group.spot { (0, 1) } else { (group.max_surge, group.max_unavailable) };
    Upgrade { drains: true, surge, unavailable, when_blocked: "AKS stops the upgrade after 30 minutes." }
}

fn caveats(cluster: &Cluster, given: &[Workload]) -> Vec<String> {
    let groups = &cluster.design.groups;
    setup::caveats([
        setup::existing_cluster(cluster),
        (
            groups.iter().any(|group| group.zones == [NONZONAL]),
            "Nodes in no zone are taken to fail together, and apart from the zones. Any zone's outage may take some.",
        ),
        (
            groups.iter().filter(|group| group.autoscaling.is_some()).count() > 1,
            "Where several pools would help a pod, AKS grows one at random. The least wasteful is shown.",
        ),
        setup::gpu_plugin(given),
        setup::nominal_storage(given),
    ])
}
