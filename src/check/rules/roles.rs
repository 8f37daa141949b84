//! Whether the groups together make a cluster that runs pods.

use crate::check::kit::*;
use crate::design::Role;

pub const MANAGED: Rule = Rule::error(
    "managed-control-plane",
    CLOUD,
    managed,
    "Where the cloud runs the masters, every group is a worker group.",
);
pub const MISSING: Rule =
    Rule::error("missing-role", KUBERNETES, missing, "A cluster starts only with an etcd member and an API server.");
pub const NO_WORKERS: Rule =
    Rule::error("no-workers", KUBERNETES, no_workers, "Ordinary pods, cluster DNS among them, need a node to run on.");
pub const ALL_TAINTED: Rule = Rule::warning(
    "all-workers-tainted",
    KUBERNETES,
    all_tainted,
    "Add-ons such as cluster DNS do not tolerate your taints, so they need one untainted node.",
);
pub const OPEN_GROUP_EMPTY: Rule = Rule::warning(
    "untainted-group-empty",
    KUBERNETES,
    open_group_empty,
    "Cluster DNS needs an untainted node from the start. An autoscaler that waits for DNS cannot add the first one.",
);

fn managed(cluster: &Cluster, report: &mut Report) {
    let Some(managed) = cluster.facts.managed() else { return };
    let zones = cluster.facts.placed_control_plane().map_or("", |_| " Choose its zones under control_plane.");
    for group in cluster.design.groups.iter().filter(|group| group.role.is_server()) {
        report
            .at(group.path("role"), format!("A group cannot have the role {} here", group.role.key()))
            .because(format!("{} runs the control plane.{zones}", managed.operator))
            .offer_value("worker");
    }
}

fn missing(cluster: &Cluster, report: &mut Report) {
    let groups = &cluster.design.groups;
    let has = |role: fn(Role) -> bool| groups.iter().any(|group| role(group.role) && group.nodes > 0);
    let lacking = match (has(Role::runs_etcd), has(Role::runs_api)) {
        _ if cluster.facts.managed().is_some() => return,
        (true, true) => return,
        (false, false) => "etcd or the API server",
        (false, true) => "etcd",
        (true, false) => "the API server",
    };
    // A misspelt role has its own finding.
    if groups.iter().any(|group| cluster.design.get(&group.path("role")).is_some_and(|role| role != group.role.key())) {
        return;
    }
    let finding = report
        .at(Path::of("groups"), format!("No node runs {lacking}"))
        .because("The cluster cannot start. A master group runs both etcd and the API server.");
    if let Some(group) = groups.iter().find(|group| group.role.is_server() && group.nodes > 0) {
        finding
            .offer(format!("Make {} a master group", quoted(&group.name)), [Edit::set(group.path("role"), "master")]);
    }
}

fn workers(cluster: &Cluster) -> impl Iterator<Item = &Group> {
    let managed = cluster.facts.managed().is_some();
    cluster.design.groups.iter().filter(move |group| (managed || group.schedulable) && peak(group) > 0)
}

/// An autoscaled worker group with a maximum of 0 has its own finding, which is the one to mend.
fn has_shut_group(cluster: &Cluster) -> bool {
    cluster.design.groups.iter().any(|group| group.schedulable && group.autoscaling.is_some() && peak(group) == 0)
}

/// The design does not list an existing cluster's other pools, which may well run its add-ons.
fn may_have_other_nodes(cluster: &Cluster) -> bool {
    cluster.design.existing_cluster.is_some()
}

fn no_workers(cluster: &Cluster, report: &mut Report) {
    if workers(cluster).any(|group| group.nodes > 0) || has_shut_group(cluster) || may_have_other_nodes(cluster) {
        return;
    }
    let severity = cluster.facts.limits.no_workers;
    let detail = match severity {
        Error => "Here the cluster does not start until a worker has joined.",
        _ => "The cluster starts without workers, so cluster DNS and your own pods stay pending.",
    };
    let finding = report.at(Path::of("groups"), "No node runs ordinary pods").because(detail).at_most(severity);
    if let Some(group) = cluster.design.groups.iter().find(|group| group.role.runs_api() && group.nodes > 0) {
        finding.offer(format!("Run pods on {}", quoted(&group.name)), [Edit::set(group.path("schedulable"), true)]);
    }
}

/// What keeps ordinary pods off a group's nodes, in words.
fn repellent(cluster: &Cluster, group: &Group) -> Option<String> {
    match group.taints.iter().find(|taint| taint.repels_pods()) {
        Some(taint) => Some(quoted(&taint.to_string())),
        None => (cluster.facts.limits.own_taint)(cluster, group).map(str::to_owned),
    }
}

fn open_group_empty(cluster: &Cluster, report: &mut Report) {
    let open = || workers(cluster).filter(|group| repellent(cluster, group).is_none());
    // Without any node, or without any open group, another rule says so.
    let Some(first) = open().next().filter(|_| workers(cluster).any(|group| group.nodes > 0)) else { return };
    if open().any(|group| group.nodes > 0) || may_have_other_nodes(cluster) {
        return;
    }
    let finding = report.at(first.path("nodes"), "No untainted node runs at the start").because(format!(
        "{} starts at 0 nodes, and every group with nodes is tainted. Cluster DNS stays pending until an autoscaler \
         adds a node, and an apply that waits for it times out.",
        quoted(&first.name)
    ));
    let nodes = first.zones.len() as u64;
    if nodes <= first.max_nodes() {
        let edits = [Edit::set(first.path("nodes"), nodes), Edit::set(first.path("autoscaling.min"), nodes)];
        finding.offer(format!("Keep {} running", counted(nodes, "node")), edits);
    }
}

fn all_tainted(cluster: &Cluster, report: &mut Report) {
    let cause = |group: &Group| repellent(cluster, group);
    let Some(first) = workers(cluster).next().filter(|_| !has_shut_group(cluster) && !may_have_other_nodes(cluster))
    else {
        return;
    };
    if let (Some(taint), true) = (cause(first), workers(cluster).all(|group| cause(group).is_some())) {
        let finding = report.at(Path::of("groups"), "Every worker is tainted").because(format!(
            "{} has {taint}, and no other group is open. Cluster DNS and other pods without a toleration stay pending.",
            quoted(&first.name)
        ));
        if (cluster.facts.limits.own_taint)(cluster, first).is_none() {
            finding
                .offer(format!("Remove the taints of {}", quoted(&first.name)), [Edit::Remove(first.path("taints"))]);
        }
    }
}
