//! What the platform puts on its nodes. The requests are those that users' dumps of 1.30 to 1.36 show.

use super::adopted::Adopted;
use super::{LOCAL_SSD_GB, is_windows, machine, options as o};
use crate::cluster::Cluster;
use crate::cluster::setup::{NodeSetup, Upgrade};
use crate::design::{Group, Taint};
use crate::targets::shared::setup::{self, CRITICAL_ONLY, GIB, OS, Pods, set, taint};
use crate::workloads::{GPU, Labels, NodeTerm, Requirement, Selector, Test, Workload};

const ACCELERATOR: &str = "cloud.google.com/gke-accelerator";
const ARCHITECTURE: &str = "kubernetes.io/arch";
const METADATA_SERVER: &str = "iam.gke.io/gke-metadata-server-enabled";
const SANDBOX: &str = "sandbox.gke.io/runtime";
const GPU_PLUGIN: &str = "nvidia-gpu-device-plugin";

pub static SETUP: NodeSetup = NodeSetup {
    label,
    taints,
    storage,
    system,
    is_same,
    tolerates_gpu_taint: true,
    grows: |_, _| true,
    grows_by_zone: |_, _| true,
    upgrade,
    caveats,
};

fn label(cluster: &Cluster, group: &Group, zone: &str, labels: &mut Labels) {
    let options = group.options();
    let is_preemptible = options.flag(&o::PREEMPTIBLE);
    let provisioning = match (group.spot, is_preemptible) {
        (true, _) => "spot",
        (_, true) => "preemptible",
        _ => "standard",
    };
    let image = options.text(&o::IMAGE_TYPE).unwrap_or_default().trim_end_matches("_CONTAINERD").to_ascii_lowercase();
    let max_pods = cluster.placement(group).max_pods.to_string();
    let of_google = [
        ("gke-nodepool", Some(Adopted::of(group).map_or(group.id.as_str(), |running| running.name))),
        ("machine-family", Some(machine::family(group))),
        ("gke-boot-disk", Some(&group.boot_disk.kind)),
        ("gke-container-runtime", Some("containerd")),
        ("gke-os-distribution", Some(&image)),
        ("gke-max-pods-per-node", Some(&max_pods)),
        ("gke-provisioning", Some(provisioning)),
        ("gke-spot", group.spot.then_some("true")),
        ("gke-preemptible", is_preemptible.then_some("true")),
        ("gke-accelerator", machine::gpus(cluster, group).and_then(|(kind, _)| kind).map(String::as_str)),
        ("gke-gpu-partition-size", options.text(&o::GPU_PARTITION)),
        ("gke-ephemeral-storage-local-ssd", (ephemeral_ssds(cluster, group) > 0).then_some("true")),
    ];
    let present = of_google.into_iter().filter_map(|(name, value)| Some((name, value?)));
    present.for_each(|(name, value)| set(labels, &format!("cloud.google.com/{name}"), value));
    set(labels, "topology.gke.io/zone", zone);
    if options.text(&o::WORKLOAD_METADATA) == Some("GKE_METADATA") {
        set(labels, METADATA_SERVER, true);
    }
    if options.flag(&o::GVISOR) {
        set(labels, SANDBOX, "gvisor");
    }
    if is_windows(group) {
        set(labels, OS, "windows");
    }
    setup::add_beta_labels(labels);
}

fn has_gpus(cluster: &Cluster, group: &Group) -> bool {
    cluster.placement(group).hardware.is_some_and(|has| has.gpus > 0.0)
}

fn taints(cluster: &Cluster, group: &Group) -> Vec<Taint> {
    let design = &cluster.design;
    // GKE leaves GPU nodes open where the system's pods have no others.
    let has_others = || design.existing_cluster.is_some() || design.groups.iter().any(|it| !has_gpus(cluster, it));
    let each = [
        (machine::is_arm(cluster, group), ARCHITECTURE, "arm64"),
        (has_gpus(cluster, group) && has_others(), GPU, "present"),
        (group.options().flag(&o::GVISOR), SANDBOX, "gvisor"),
        (is_windows(group), "node.kubernetes.io/os", "windows"),
    ];
    each.into_iter().filter(|(has, ..)| *has).map(|(_, key, value)| taint(key, value, "NoSchedule")).collect()
}

fn ephemeral_ssds(cluster: &Cluster, group: &Group) -> u64 {
    let built_in = machine::built_in_ssd_gb(cluster, group).unwrap_or_default() / LOCAL_SSD_GB;
    group.options().count(&o::EPHEMERAL_SSDS).unwrap_or_default().max(built_in)
}

/// Google's "About GKE node sizing" gives the reservations, and Cluster Autoscaler's estimates what formatting takes.
fn storage(cluster: &Cluster, group: &Group) -> u64 {
    let (formatted, reserved) = match ephemeral_ssds(cluster, group) {
        0 => {
            let disk = group.boot_disk.size_gb * GIB;
            let formatted = disk.saturating_sub(disk / 64 + 4_350 * (GIB >> 10));
            (formatted, (disk / 2).min(6 * GIB + disk / 100 * 35).min(100 * GIB))
        }
        disks => (disks * (LOCAL_SSD_GB - 7) * GIB, (25 + 25 * disks.min(3)) * GIB),
    };
    (formatted / 10 * 9).saturating_sub(reserved)
}

fn system(cluster: &Cluster) -> Vec<Workload> {
    let managed = |name, replicas| {
        Pods::deployment(name, replicas)
            .tolerating(CRITICAL_ONLY, "")
            .tolerating("components.gke.io/gke-managed-components", "")
            .tolerating(ARCHITECTURE, "NoSchedule")
    };
    let mut pods = vec![
        match cluster.design.options().flag(&o::DATAPLANE_V2) {
            true => Pods::on_each_node("anetd").of_unknown_size(),
            false => Pods::on_each_node("kube-proxy").asking(100, 0),
        },
        Pods::on_each_node("fluentbit-gke").asking(105, 230),
        Pods::on_each_node("gke-metrics-agent").asking(21, 145),
        Pods::on_each_node("pdcsi-node").asking(10, 20),
        Pods::on_each_node("netd").asking(8, 65),
        Pods::on_each_node("gke-metadata-server").asking(100, 100).on(METADATA_SERVER, "true"),
        Pods::on_each_node("collector").within("gmp-system").of_unknown_size(),
        managed("kube-dns", cluster.layout.nodes().now.clamp(1, 2)).asking(265, 140).rather_apart(),
        managed("kube-dns-autoscaler", 1).asking(20, 10),
        managed("metrics-server", 1).asking(43, 55),
        managed("l7-default-backend", 1).asking(10, 20),
    ];
    if cluster.design.groups.iter().any(|group| has_gpus(cluster, group)) {
        let mut plugin = Pods::on_each_node(GPU_PLUGIN).of_unknown_size();
        let selector = Selector(vec![Requirement { key: ACCELERATOR.into(), test: Test::Exists }]);
        plugin.0.node_affinity.push(NodeTerm { selector, weight: None });
        pods.push(plugin);
    }
    setup::workloads(pods)
}

/// The GPU plugin has a daemon set for each image and size of machine.
fn is_same(system: &Workload, given: &Workload) -> bool {
    let is_plugin = system.name == GPU_PLUGIN && given.name.starts_with(GPU_PLUGIN);
    is_plugin && setup::is_alike(system, given) || setup::is_same(system, given)
}

/// A surge upgrade takes one zone at a time.
fn upgrade(cluster: &Cluster, group: &Group) -> Upgrade {
    let in_zone = setup::largest_zone(cluster, group);
    if group.upgrades_whole {
        let when_blocked = "GKE deletes the old nodes when their time is up, whatever the budget says.";
        return Upgrade { drains: true, surge: in_zone, unavailable: 0, when_blocked };
    }
    let surge = group.max_surge.min(in_zone);
    let when_blocked = "GKE waits up to an hour for each node, and then evicts anyway.";
    Upgrade { drains: true, surge, unavailable: group.max_unavailable.min(in_zone - surge), when_blocked }
}

fn caveats(cluster: &Cluster, given: &[Workload]) -> Vec<String> {
    let groups = &cluster.design.groups;
    let is_split = groups.iter().any(|group| group.options().changes(&o::GPU_PARTITION));
    setup::caveats([
        setup::existing_cluster(cluster),
        (
            given.iter().all(|workload| workload.name != "konnectivity-agent"),
            "GKE runs further small pods that vary by version, such as konnectivity-agent and node-local-dns. A dump of \
             the cluster gives them.",
        ),
        (is_split, "A partitioned GPU is counted as one, though its node offers each part."),
        (groups.iter().any(is_windows), "GKE's own pods on Windows nodes are not counted."),
    ])
}
