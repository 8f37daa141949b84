//! Where an answer takes for granted what a real cluster does only late, or not at all.

use itertools::Itertools;

use super::loss::{stays_on_lost_node, unreachable};
use super::reason::some_of;
use super::{Answers, Node, Subject};
use crate::cluster::Cluster;
use crate::design::Taint;
use crate::workloads::{BARE_POD, HOSTNAME, Workload};

/// A pod waits half as long by default.
const LONG_WAIT_SECONDS: u64 = 600;
/// Beyond this, a machine's limit is worth looking up.
const FEW_VOLUMES: u64 = 15;

type Applies = fn(&Workload) -> bool;

/// What to say after the names of the workloads that each applies to.
const OF_WORKLOADS: [(Applies, &str); 5] = [
    (
        |it| it.kind == "StatefulSet" && it.volumes.is_empty(),
        "a StatefulSet's pods leave a lost zone only once its nodes are deleted, or marked out of service",
    ),
    (
        |it| it.pod_affinity.iter().any(|term| term.weight.is_none() && term.topology != HOSTNAME),
        "pods on lost nodes attract others until they are deleted, so this affinity may hold new pods back",
    ),
    (
        |it| {
            it.tolerations.iter().find(|each| each.covers(&unreachable())).and_then(|each| each.seconds)
                > Some(LONG_WAIT_SECONDS)
        },
        "the pods leave a lost node only when their toleration of it ends, after more than ten minutes",
    ),
    (
        |it| it.kind != BARE_POD && !stays_on_lost_node(it) && may_land_on_lost_node(it),
        "new pods tolerate a lost node, so they can be put on one, and wait there until they are evicted again",
    ),
    (|it| it.kind == BARE_POD, "an upgrade evicts a pod without a controller, and nothing makes it again"),
];

/// Only the `NoSchedule` taint keeps pods away, since every pod is given a toleration of the other.
fn may_land_on_lost_node(workload: &Workload) -> bool {
    let taint = Taint { effect: "NoSchedule".into(), ..unreachable() };
    workload.tolerations.iter().any(|it| it.covers(&taint))
}

/// Each is a whole sentence. `given` are the first of `subjects`.
pub fn of(cluster: &Cluster, given: &[Workload], subjects: &[Subject], loads: &[&Answers]) -> Vec<String> {
    let own =
        || given.iter().zip(subjects).filter(|(it, subject)| it.peak() > 0 && !it.is_daemon() && !subject.is_system);
    let said = OF_WORKLOADS.iter().filter_map(|(applies, text)| {
        let names = some_of(own().filter(|(it, _)| applies(it)).map(|(_, subject)| &subject.label), "and");
        (!names.is_empty()).then(|| format!("For {names}: {text}."))
    });
    said.chain(replaced_nodes(cluster, loads)).chain(volumes(given, loads)).collect()
}

fn replaced_nodes(cluster: &Cluster, loads: &[&Answers]) -> Option<String> {
    let groups = &cluster.design.groups;
    let outages = loads.iter().flat_map(|load| load.outages.iter().map(move |outage| (&load.scaled, outage)));
    let over = outages.flat_map(|(before, outage)| {
        let mut known = outage.scaled.sizes.clone();
        let lost = before.nodes.iter().filter(|node| groups[node.group].zones[node.zone] == outage.zone);
        lost.for_each(|node| known[node.group] += 1);
        let is_over = move |group: &usize| {
            known[*group]
                > groups[*group].max_nodes().max(before.sizes[*group])
                    + u64::from(cluster.layout.groups[*group].cloud_picks_odd_zone)
        };
        (0..groups.len()).filter(is_over)
    });
    let names = some_of(over.sorted().dedup().map(|group| &groups[group].name), "and");
    (!names.is_empty()).then(|| {
        format!(
            "Lost nodes count against the maximum of {names} until they are deleted, so the last new nodes come late."
        )
    })
}

fn volumes(given: &[Workload], loads: &[&Answers]) -> Option<String> {
    let attached = |node: &Node| -> u64 {
        let each = node.pods.iter().filter_map(|(workload, pods)| Some((given.get(*workload)?, pods)));
        each.flat_map(|(it, pods)| it.volumes.iter().map(|volume| if volume.shared { 1 } else { *pods })).sum()
    };
    let most = loads.iter().flat_map(|load| &load.scaled.nodes).map(attached).max()?;
    (most > FEW_VOLUMES)
        .then(|| format!("One node gets {most} volumes. How many its machine can attach is not modelled."))
}
