//! What RKE2 puts on its nodes. The requests are those of its static pods and of the charts that 1.36 pins.

use super::bootstrap;
use super::options::CNI;
use crate::cluster::Cluster;
use crate::cluster::setup::Upgrade;
use crate::design::Group;
use crate::targets::shared::setup::{CONTROL_PLANE, CRITICAL_ONLY, GIB, Pods, set};
use crate::workloads::Labels;

pub const ETCD: &str = "node-role.kubernetes.io/etcd";

/// As the export's README has it.
pub const DRAINED_BY_HAND: Upgrade =
    Upgrade { drains: true, surge: 0, unavailable: 1, when_blocked: "kubectl drain waits until the budget allows it." };

fn minor(cluster: &Cluster) -> u64 {
    cluster.version().map_or(u64::MAX, |version| version.minor)
}

pub fn label_roles(cluster: &Cluster, group: &Group, labels: &mut Labels) {
    let roles = [
        (CONTROL_PLANE, group.role.runs_api()),
        ("node-role.kubernetes.io/master", group.role.runs_api() && minor(cluster) < 34),
        (ETCD, group.role.runs_etcd()),
    ];
    roles.into_iter().filter(|(_, has)| *has).for_each(|(key, _)| set(labels, key, true));
}

/// RKE2's kubelet keeps a twentieth of the disk free.
pub fn storage(_: &Cluster, group: &Group) -> u64 {
    group.boot_disk.size_gb * GIB / 20 * 19
}

/// The controller that a new cluster of this version gets.
pub fn default_ingress(cluster: &Cluster) -> &'static str {
    if minor(cluster) >= 36 { "traefik" } else { "ingress-nginx" }
}

pub fn system(cluster: &Cluster, ingress: &str) -> Vec<Pods> {
    let on_servers = |pods: Pods| pods.tolerating(CONTROL_PLANE, "NoSchedule").tolerating(ETCD, "NoExecute");
    let dns = Pods::deployment("rke2-coredns-rke2-coredns", dns_replicas(cluster)).labelled("kube-dns");
    let mut pods = vec![
        Pods::on_each_node("kube-proxy").asking(250, 128),
        Pods::on_each_node("kube-apiserver").asking(250, 1024).on(CONTROL_PLANE, "true"),
        Pods::on_each_node("kube-controller-manager").asking(200, 256).on(CONTROL_PLANE, "true"),
        Pods::on_each_node("kube-scheduler").asking(100, 128).on(CONTROL_PLANE, "true"),
        Pods::on_each_node("etcd").asking(200, 512).on(ETCD, "true"),
        on_servers(dns.asking(100, 128).one_on_a_node().tolerating(CRITICAL_ONLY, "")),
        on_servers(Pods::deployment("rke2-coredns-rke2-coredns-autoscaler", 1).asking(25, 16)),
        Pods::deployment("rke2-metrics-server", 1).asking(100, 200),
        Pods::deployment("rke2-snapshot-controller", 1).of_unknown_size(),
    ];
    pods.extend(match cluster.design.options().text(&CNI) {
        Some("calico") => vec![
            Pods::on_each_node("calico-node").within("calico-system").of_unknown_size(),
            Pods::deployment("calico-kube-controllers", 1)
                .within("calico-system")
                .tolerating("", "NoSchedule")
                .of_unknown_size(),
        ],
        Some("cilium") => vec![
            Pods::on_each_node("cilium").of_unknown_size(),
            Pods::deployment("cilium-operator", 1).tolerating("", "NoSchedule").of_unknown_size(),
        ],
        _ => vec![Pods::on_each_node("rke2-canal").asking(250, 0)],
    });
    let controller = match ingress {
        "traefik" => Some(Pods::on_open_nodes("rke2-traefik")),
        "ingress-nginx" => Some(Pods::on_open_nodes("rke2-ingress-nginx-controller").asking(100, 90)),
        _ => None,
    };
    pods.extend(controller.map(|controller| controller.listening(&[80, 443])));
    pods
}

/// One for each 16 nodes or 256 cores, and two as soon as there are two nodes.
fn dns_replicas(cluster: &Cluster) -> u64 {
    let cores = |group: &Group| group.nodes * cluster.placement(group).hardware.map_or(0, |has| has.vcpu);
    let (nodes, cores) = (cluster.layout.nodes().now, cluster.design.groups.iter().map(cores).sum::<u64>());
    nodes.div_ceil(16).max(cores.div_ceil(256)).max(nodes.clamp(1, 2))
}

pub fn own_bootstrap(cluster: &Cluster) -> (bool, &'static str) {
    let sentence = "Nodes that you set up yourself are taken to run RKE2, with the design's labels and taints. They have a \
                    zone label only if the export supplies one.";
    (cluster.design.groups.iter().any(|group| !bootstrap::applies_to(cluster, group)), sentence)
}
