//! What the platform puts on its nodes.

use super::options::{ALTERNATIVES, EBS_CSI};
use super::{adopted, karpenter, name_prefix, needs_autoscaler};
use crate::cluster::Cluster;
use crate::cluster::setup::{NodeSetup, Upgrade};
use crate::design::Group;
use crate::targets::shared::amazon::setup as amazon;
use crate::targets::shared::setup::{self, CONTROL_PLANE, CRITICAL_ONLY, GIB, Pods, set};
use crate::workloads::{Labels, NodeTerm, Requirement, Selector, Spread, Test, Toleration, Workload, ZONE};

const POOL: &str = "eks.amazonaws.com/nodegroup";

pub static SETUP: NodeSetup = NodeSetup {
    label,
    taints: |_, _| Vec::new(),
    // The kubelet keeps back a tenth of the disk, and 1 GiB.
    storage: |_, group| (group.boot_disk.size_gb * GIB / 10 * 9).saturating_sub(GIB),
    system,
    is_same: amazon::is_same,
    tolerates_gpu_taint: true,
    grows: |_, _| true,
    // An adopted group is one node group in all its zones.
    grows_by_zone: |cluster, group| !adopted::is_adopted(group) || amazon::has_one_zone(cluster, group),
    upgrade,
    caveats,
};

fn label(cluster: &Cluster, group: &Group, zone: &str, labels: &mut Labels) {
    setup::add_beta_labels(labels);
    if group.pool().is_some() {
        labels.extend(karpenter::types::chosen_labels(&cluster.design, group));
        set(labels, karpenter::POOL_LABEL, &group.id);
        let machine = cluster.catalog.machine(group.machine.name());
        machine.into_iter().for_each(|machine| karpenter::types::describe(machine, |_| true, labels));
    } else {
        set(labels, POOL, adopted::name(group).map_or_else(|| name_prefix(group, zone) + "generated", str::to_owned));
        set(labels, "eks.amazonaws.com/capacityType", adopted::capacity_type(group));
    }
    if cluster.design.options().flag(&EBS_CSI) {
        amazon::label_for_volumes(zone, labels);
    }
}

fn system(cluster: &Cluster) -> Vec<Workload> {
    let design = &cluster.design;
    let mut dns = Pods::deployment("coredns", 2).labelled("kube-dns").asking(100, 70).rather_apart();
    dns.0.spread.push(Spread::over(ZONE, 1, false));
    let mut pods = vec![
        Pods::on_each_node("aws-node").asking(50, 0),
        Pods::on_each_node("kube-proxy").asking(100, 0),
        dns.tolerating(CRITICAL_ONLY, "").tolerating(CONTROL_PLANE, "NoSchedule"),
    ];
    if design.makes_cluster() {
        pods.push(Pods::on_each_node("eks-pod-identity-agent"));
        pods.extend(needs_autoscaler(design).then(amazon::autoscaler));
        pods.extend(karpenter::is_installed(design).then(controller));
    }
    if design.options().flag(&EBS_CSI) {
        let mut controller = amazon::volume_controller(2).tolerating(CRITICAL_ONLY, "");
        let for_a_while = Toleration { effect: "NoExecute".into(), seconds: Some(300), ..Toleration::default() };
        controller.0.tolerations.push(for_a_while);
        pods.extend([amazon::volume_node(), controller]);
    }
    setup::workloads(pods)
}

/// As the install command has it.
fn controller() -> Pods {
    let mut pods = Pods::deployment("karpenter", 2).asking(1000, 1024).one_on_a_node().evicted_one_by_one();
    let selector = Selector(vec![Requirement { key: karpenter::POOL_LABEL.into(), test: Test::Absent }]);
    pods.0.node_affinity.push(NodeTerm { selector, weight: None });
    pods.0.spread.push(Spread::over(ZONE, 1, true));
    pods.tolerating(CRITICAL_ONLY, "")
}

/// The zones' node groups take turns. With any surge at all, EKS starts a new node for each that it drains.
fn upgrade(cluster: &Cluster, group: &Group) -> Upgrade {
    if group.pool().is_some() {
        let when_blocked = "Karpenter leaves the node as it is until it expires, and then waits for the budget.";
        return Upgrade { drains: true, surge: 1, unavailable: 0, when_blocked };
    }
    let in_pool = if adopted::is_adopted(group) { group.max_nodes() } else { setup::largest_zone(cluster, group) };
    let together = group.max_unavailable.min(in_pool).max(1);
    let (surge, unavailable) = if group.max_surge > 0 { (together, 0) } else { (0, together) };
    let when_blocked = "EKS fails the update after 15 minutes, with PodEvictionFailure.";
    Upgrade { drains: true, surge, unavailable, when_blocked }
}

fn caveats(cluster: &Cluster, given: &[Workload]) -> Vec<String> {
    let groups = &cluster.design.groups;
    let names_pool = |workload: &Workload| {
        let mut required = workload.node_affinity.iter().flat_map(|term| &term.selector.0);
        workload.node_selector.contains_key(POOL) || required.any(|requirement| requirement.key == POOL)
    };
    setup::caveats([
        setup::existing_cluster(cluster),
        (
            given.iter().any(names_pool) && !groups.iter().all(adopted::is_adopted),
            "The export's node groups get names with a generated ending, which no selector on \
             eks.amazonaws.com/nodegroup can know. Select by a label of the group's own.",
        ),
        (
            groups.iter().any(|group| group.options().changes(&ALTERNATIVES)),
            "Every node is taken to be of its group's first machine type, not of an alternative.",
        ),
        (
            cluster.design.has_pools(),
            "Each Karpenter pool is taken to launch one machine type, and to replace one node at a time. Karpenter mixes \
             types, so it may place a pod that is pending here.",
        ),
        setup::gpu_plugin(given),
        setup::nominal_storage(given),
    ])
}
