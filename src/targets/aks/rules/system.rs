//! The default pool, and the other pools that run AKS's own pods.

use serde_json::json;

use super::super::options::{self as o, MODE};
use super::super::pools;
use super::SOURCE;
use crate::check::Finding;
use crate::check::kit::*;
use crate::check::sizes;
use crate::cluster::split::unique_name;
use crate::design::Taint;
use crate::targets::shared::setup::CRITICAL_ONLY;

pub const DEFAULT_POOL: Rule = Rule::error(
    "aks-default-pool",
    SOURCE,
    default_pool,
    "A cluster is made with one system pool, which is a part of its resource. The design has to say which.",
);

pub const SYSTEM_POOL: Rule = Rule::error(
    "aks-system-pool",
    SOURCE,
    system_pools,
    "AKS's own pods need a system pool that always has a node, is large enough, and lets them in.",
);

const USUAL_SIZE: &str = "Standard_D4s_v5";

fn is_large_enough(cluster: &Cluster, group: &Group) -> bool {
    cluster.placement(group).hardware.is_none_or(|has| has.vcpu >= 2 && has.memory_mib >= 4096)
}

fn may_have(taint: &Taint, is_default: bool) -> bool {
    match is_default {
        true => *taint == pools::critical_taint(),
        false => taint.key == CRITICAL_ONLY || taint.effect == "PreferNoSchedule",
    }
}

/// The fewest nodes that any of the group's pools can have.
fn least(cluster: &Cluster, group: &Group) -> u64 {
    pools::of(cluster, group).iter().map(|pool| pool.sizes[0]).min().unwrap_or_default()
}

fn could_be_default(cluster: &Cluster, group: &Group) -> bool {
    !group.spot
        && least(cluster, group) > 0
        && least(cluster, group).saturating_mul(cluster.placement(group).max_pods) >= 30
        && group.max_surge > 0
        && group.max_unavailable == 0
        && is_large_enough(cluster, group)
        && group.taints.iter().all(|taint| may_have(taint, true))
}

fn default_pool(cluster: &Cluster, report: &mut Report) {
    let (design, path) = (&cluster.design, Design::option_path(&o::DEFAULT_POOL));
    let make_system = |group: &Group| Edit::set(group.option_path(&MODE), "system");
    let finding = match design.groups.iter().find(|group| pools::is_default(design, group)) {
        _ if !design.makes_cluster() => return,
        Some(group) if pools::is_system(group) => return,
        Some(group) => {
            let finding = report.at(group.option_path(&MODE), "The default pool is not a system pool");
            finding.because("AKS makes it one whatever the design says.");
            if could_be_default(cluster, group) {
                finding.offer_safe("Make it a system pool", [make_system(group)]);
                return;
            }
            finding
        }
        None => {
            let id = quoted(design.options().text(&o::DEFAULT_POOL).unwrap_or_default());
            report
                .at(path.clone(), format!("No group has the id {id}, which the default pool should have"))
                .because("The cluster cannot be made without one. Naming another later replaces the cluster.")
        }
    };
    let suitable = design.groups.iter().filter(|group| could_be_default(cluster, group));
    if let Some(group) = suitable.min_by_key(|group| !pools::is_system(group)) {
        finding.offer(format!("Use {}", quoted(&group.name)), [Edit::set(path, group.id.as_str()), make_system(group)]);
    } else {
        offer_new_pool(cluster, finding, path);
    }
}

fn offer_new_pool(cluster: &Cluster, finding: &mut Finding, path: Path) {
    let (name, zones) = (unique_name(&cluster.design, "system"), cluster.catalog.zones());
    let group = json!({
        "name": name, "role": "worker", "zones": zones, "nodes": zones.len().max(2), "machine": USUAL_SIZE,
        "max_pods": 30, "options": {"mode": "system"},
    });
    let edits = [Edit::Insert(Path::group(cluster.design.groups.len()), group), Edit::set(path, name)];
    finding.offer("Add a system pool", edits);
}

fn system_pools(cluster: &Cluster, report: &mut Report) {
    for group in &cluster.design.groups {
        let is_default = pools::is_default(&cluster.design, group);
        if !is_default && !pools::is_system(group) {
            continue;
        }
        if group.spot {
            report
                .at(group.path("spot"), "A system pool cannot be spot")
                .because("AKS takes spot only for user pools.")
                .offer_removal("Use regular machines");
        }
        if least(cluster, group) == 0 {
            let which = *sizes::written(group).start();
            let finding = report.at(group.path(sizes::KEYS[which]), "A system pool cannot be empty");
            finding.because("AKS refuses a count or a minimum of 0 for it.");
            sizes::offer(cluster, group, finding, which, group.zones.len().max(2) as u64);
        }
        for (position, taint) in group.taints.iter().enumerate().filter(|(_, taint)| !may_have(taint, is_default)) {
            report
                .at(
                    group.path("taints").index(position),
                    format!("A system pool cannot have {}", quoted(&taint.to_string())),
                )
                .because(match is_default {
                    true => "The default pool takes only CriticalAddonsOnly=true:NoSchedule.",
                    false => "It takes only CriticalAddonsOnly, and taints with the effect PreferNoSchedule.",
                })
                .offer_removal("Remove it");
        }
        size(cluster, report, group);
    }
}

fn size(cluster: &Cluster, report: &mut Report, group: &Group) {
    let (name, Some(has)) = (group.machine.name(), cluster.placement(group).hardware) else { return };
    if !is_large_enough(cluster, group) {
        report
            .at(group.path("machine"), format!("{name} is too small for a system pool"))
            .because("AKS refuses fewer than 2 vCPU or less than 4 GiB.")
            .offer(format!("Use {USUAL_SIZE}"), super::pool::usual_machine(group, USUAL_SIZE));
    } else if has.vcpu < 4 || cluster.catalog.machine(name).is_some_and(|known| known.shared_core) {
        report
            .at(group.path("machine"), format!("{name} is less than is advised for a system pool"))
            .because("Microsoft asks for 4 vCPU and no B series, though smaller sizes have been accepted.")
            .at_most(Warning);
    }
    if group.min_nodes() == 1 {
        report
            .at(group.path(sizes::KEYS[*sizes::written(group).start()]), "The system pool can have a single node")
            .because("Cluster DNS and the API's tunnel to the pods then go down with it.")
            .at_most(Warning);
    }
}
