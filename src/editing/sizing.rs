//! The cheapest machines and counts that hold what a group must.

use std::cmp::Ordering;

use itertools::Itertools;

use crate::check::{Rules, Severity, check, machines, sizes};
use crate::cluster::Cluster;
use crate::design::{Edit, Group, Machine};
use crate::figures::capacity::{self, Amount, Node};
use crate::figures::cost;

/// How many choices are offered.
pub const CHOICES: usize = 8;
/// Each candidate that is tried runs every rule, so a design whose faults refuse them all must not try thousands.
const MOST_TRIED: usize = 400;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Need {
    /// Allocatable, as pods ask for them.
    pub millicores: u64,
    pub memory_mib: u64,
    pub gpus: u64,
    /// Whether the nodes that are left after losing any one zone must hold it.
    pub survive_zone_loss: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub machine: Machine,
    /// Attached to a shape; a machine type has its own.
    pub gpus: u64,
    pub nodes: u64,
    /// Of all its nodes.
    pub holds: Amount,
    /// With disks, as far as those are priced; `None` where the machine is not.
    pub monthly: Option<f64>,
    /// The same without the spot discount, which ranks machines whose spot price is unknown.
    pub on_demand: Option<f64>,
    /// The vCPUs and a quarter of the GiB that are paid for, with one more for each node's disks and own pods.
    pub bulk: u64,
}

/// The cheapest first. Those without any price follow: everyday families, then the least hardware. None adds an error.
pub fn choices(cluster: &Cluster, rules: Rules, group: &Group, need: Need) -> Vec<Choice> {
    let mut trial = cluster.with(cluster.design.clone());
    let sized = machines::sold(cluster, group).into_iter().filter_map(|(machine, gpus)| {
        let trial = trial.put(group.with_machine(machine, gpus));
        fewest(trial, &trial.design.groups[group.index], need)
    });
    let rank = |choice: &Choice| {
        let is_special = !machines::is_everyday(cluster, &choice.machine);
        let price = choice.monthly.or(choice.on_demand).unwrap_or(f64::MAX);
        (price, choice.holds.gpus, is_special, choice.bulk, choice.nodes)
    };
    let ranked = sized.sorted_by(|one, other| rank(one).partial_cmp(&rank(other)).unwrap_or(Ordering::Equal));
    let before = errors(cluster, rules);
    let is_valid = |choice: &Choice| {
        let design = cluster.design.edited(&edits(cluster, group, choice));
        design.is_ok_and(|design| errors(&cluster.with(design), rules).iter().all(|error| before.contains(error)))
    };
    ranked.take(MOST_TRIED).filter(is_valid).take(CHOICES).collect()
}

fn errors(cluster: &Cluster, rules: Rules) -> Vec<String> {
    let found = check(cluster, rules).into_iter().filter(|finding| finding.severity == Severity::Error);
    found.map(|finding| finding.message()).collect()
}

fn fewest(cluster: &Cluster, group: &Group, need: Need) -> Option<Choice> {
    let (Node { allocatable: node, hardware, .. }, zones) = (capacity::node(cluster, group)?, group.zones.len() as u64);
    let to_hold =
        |needed: u64, each: u64| if needed == 0 { Some(0) } else { (each > 0).then(|| needed.div_ceil(each)) };
    let for_gpus = to_hold(1000 * need.gpus, (1000.0 * node.gpus) as u64)?;
    let working =
        to_hold(need.millicores, node.millicores)?.max(to_hold(need.memory_mib, node.memory_mib)?).max(for_gpus).max(1);
    // The other zones hold what is needed, and the lost one as many as the fullest of them.
    let spare = if need.survive_zone_loss { to_hold(working, zones.checked_sub(1)?)? } else { 0 };
    let steps = sizes::steps(cluster, group);
    let floor = if group.autoscaling.is_some() && cluster.facts.limits.min_per_zone { zones } else { 1 };
    let nodes = (working + spare).max(floor).next_multiple_of(steps[sizes::NODES]);
    if nodes > sizes::ceiling(cluster, group) {
        return None;
    }
    let price = |group: &Group| {
        let cost = cost::of_nodes(cluster, group, [nodes; 3]);
        cost.items.first().and_then(cost::Item::unit_price).and(cost.total()[1])
    };
    let mut regular = group.clone();
    regular.spot = false;
    Some(Choice {
        machine: group.machine.clone(),
        gpus: group.gpu_count(),
        nodes,
        holds: node.times(nodes),
        monthly: price(group),
        on_demand: price(&regular),
        bulk: nodes * (hardware.vcpu + hardware.memory_mib / 4096 + 1),
    })
}

/// Gives the group a choice. Autoscaling limits move only as far as they must to take in the new size.
pub fn edits(cluster: &Cluster, group: &Group, choice: &Choice) -> Vec<Edit> {
    let mut edits = machines::edits(cluster, group, &choice.machine);
    edits.extend([Edit::Remove(group.path("gpu")), Edit::set(group.path("nodes"), choice.nodes)]);
    edits.extend((choice.gpus > 0).then(|| Edit::set(group.path("gpu.count"), choice.gpus)));
    if let Some(limits) = group.autoscaling {
        let steps = sizes::steps(cluster, group);
        let min = limits.min.min(choice.nodes / steps[sizes::MIN] * steps[sizes::MIN]);
        let max = limits.max.max(choice.nodes.next_multiple_of(steps[sizes::MAX]));
        edits.extend([Edit::set(group.path("autoscaling.min"), min), Edit::set(group.path("autoscaling.max"), max)]);
    }
    edits
}
