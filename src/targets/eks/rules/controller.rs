//! What Karpenter's own pods need, which cannot run on its pools.

use super::super::karpenter::{NEWEST_MINOR, VERSION, is_installed, pools};
use super::KARPENTER;
use crate::check::kit::*;
use crate::design::Nat;
use crate::targets::shared::setup::CRITICAL_ONLY;
use crate::text::distinct;

pub const CONTROLLER: Rule = Rule::error(
    "karpenter-controller",
    KARPENTER,
    check,
    "Karpenter runs as two pods on a node group's nodes, tolerates only CriticalAddonsOnly, and has to reach AWS's APIs.",
);

fn check(cluster: &Cluster, report: &mut Report) {
    let design = &cluster.design;
    if !is_installed(design) {
        return;
    }
    homes(cluster, report);
    if let Some(version) = cluster.version().filter(|version| version.minor > NEWEST_MINOR) {
        report
            .at(Path::of("kubernetes"), format!("Karpenter {VERSION} is not known to run on 1.{}", version.minor))
            .because(format!("Its table ends at 1.{NEWEST_MINOR}. Look for a later release before you install it."))
            .at_most(Warning);
    }
    if design.network.nat == Nat::None && design.network.existing.is_none() {
        report
            .at(Path::of("network.nat"), "Karpenter cannot reach AWS without NAT")
            .because("It then needs settings.isolatedVPC, and endpoints for EC2, ECR, S3, STS, SSM, SQS and EKS.")
            .at_most(Warning);
    }
}

fn homes(cluster: &Cluster, report: &mut Report) {
    let takes_it = |group: &&Group| group.taints.iter().all(|taint| !taint.repels_pods() || taint.key == CRITICAL_ONLY);
    let groups = super::super::node_groups(&cluster.design).filter(takes_it);
    let homes: Vec<_> = groups.filter(|group| group.min_nodes() > 0).collect();
    let cells = homes.iter().flat_map(|group| &cluster.placement(group).cells);
    let zones = distinct(cells.filter(|cell| cell.min > 0).map(|cell| &cell.zone));
    let Some(first) = homes.first() else {
        let zones: Vec<_> = pools(&cluster.design)[0].zones.iter().take(2).collect();
        let name = crate::cluster::split::unique_name(&cluster.design, "system");
        let system =
            serde_json::json!({"name": name, "role": "worker", "zones": zones, "nodes": 2, "machine": "m6i.large"});
        report
            .at(Path::of("groups"), "Karpenter has no node to run on")
            .because(format!(
                "It needs a node group that always has nodes, with no taint but {CRITICAL_ONLY}. No pool would launch."
            ))
            .offer("Add a system group", [Edit::Insert(Path::group(cluster.design.groups.len()), system)]);
        return;
    };
    let (path, summary, detail) = match () {
        _ if homes.iter().map(|group| group.min_nodes()).sum::<u64>() < 2 => (
            first.path(if first.autoscaling.is_some() { "autoscaling.min" } else { "nodes" }),
            "Only one node can run Karpenter",
            "Its two pods need a node each, so one stays pending and the install command times out.",
        ),
        _ if zones.len() < 2 => {
            (first.path("zones"), "Karpenter runs in one zone", "If that fails, nothing launches nodes in the others.")
        }
        _ if homes.iter().all(|group| group.spot) => {
            (first.path("spot"), "Karpenter runs only on spot nodes", "When AWS takes them back, no pool can grow.")
        }
        _ => return,
    };
    report.at(path, summary).because(detail).at_most(Warning);
}
