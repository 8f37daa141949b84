//! The cheapest machines, counts and limits with which the workloads fit, survive each zone's loss and can be upgraded.

mod answer;
mod demand;
mod goal;
mod plan;
mod search;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use itertools::Itertools;

pub use self::answer::{Offer, Part, Sizing};
use self::goal::Goal;
use self::plan::Plan;
use self::search::{Choice, Sizer};
use super::Adviser;
use super::bench::Bench;
use super::wording::{several, shown};
use crate::check::Rules;
use crate::check::kit::*;
use crate::cluster::setup::NodeSetup;
use crate::figures::fit::{self, Effort, Fit};
use crate::workloads::Workload;

/// See [`Bench::new`].
const WORK: u64 = 3_000_000;

/// Sizes one group, or every group of workers that the workloads can use. Refuses in a whole sentence.
pub fn size(
    cluster: &Cluster,
    rules: Rules,
    setup: &NodeSetup,
    given: &[Workload],
    only: Option<usize>,
) -> Result<Sizing, String> {
    let fit = fit::run(cluster, setup, given, Effort::Whole)?;
    let bench = Bench::new(cluster, rules, setup, given, &fit, WORK);
    let (groups, mut notes) = chosen(&bench, only)?;
    let lavish = groups.iter().filter_map(|group| Plan::lavish(&bench, group)).collect_vec();
    let (at_best, best_fit) = plan::run(&bench, &lavish, Effort::Whole).ok_or(answer::TOO_LARGE)?;
    let sizer = Sizer { bench: &bench, goal: Goal::of(&at_best, &best_fit) };
    let found = match groups[..] {
        [group] => sizer.group(&[], group, Choice::Several).into_iter().map(|(plan, fit)| (vec![plan], fit)).collect(),
        _ => together(&sizer, &fit, lavish),
    };
    let (sized, left) = match found.first() {
        Some((plans, fit)) => (bench.edited(&plan::change(&bench, plans)).unwrap_or(at_best), fit),
        None => (at_best, &best_fit),
    };
    let findings = Adviser::new(&sized, rules, setup, given, left).findings();
    let left_out = super::entries::omissions(&cluster.design, &fit);
    let unmended = findings.iter().map(answer::unmended).chain(left_out.map(|finding| finding.message())).collect();
    notes.extend(answer::notes(&bench, &found));
    notes.extend(answer::assumed(left));
    let offers = found.iter().map(|(plans, after)| Offer::of(&bench, &fit, plans, after)).collect();
    Ok(Sizing { today: Offer::today(&bench, &fit, &groups), offers, unmended, notes })
}

/// The groups to size, the most specialised first, and a note on those that are left alone.
fn chosen<'a>(bench: &'a Bench, only: Option<usize>) -> Result<(Vec<&'a Group>, Vec<String>), String> {
    let asked = bench.cluster.design.groups.iter().filter(|group| only.is_none_or(|index| index == group.index));
    let workers = asked.filter(|group| !group.role.is_server() && group.pool().is_none()).collect_vec();
    if bench.given.is_empty() {
        return Err("There are no workloads to size for.".into());
    } else if workers.is_empty() {
        return Err("Only groups of workers are sized, and Karpenter sizes its pools itself.".into());
    } else if let Some(group) = workers.iter().find(|group| bench.cluster.placement(group).hardware.is_none()) {
        return Err(format!(
            "The size of {} is not known. Give {} a machine that is.",
            shown(group.machine.name()),
            shown(&group.name)
        ));
    }
    let users = demand::users(bench);
    let (used, idle): (Vec<_>, Vec<_>) = workers.into_iter().partition(|group| users[group.index] > 0);
    let idle = several(idle.iter().map(|group| shown(&group.name)));
    if used.is_empty() {
        return Err(format!("No workload can run on {idle}, given its labels and taints."));
    }
    let note = (!idle.is_empty()).then(|| format!("No workload can run on {idle}, so nothing changes there."));
    Ok((used.into_iter().sorted_by_key(|group| users[group.index]).collect(), note.into_iter().collect()))
}

/// The cheapest that is found, and the same with each group's own machine. Groups take turns, from a start that works.
fn together(sizer: &Sizer, today: &Fit, lavish: Vec<Plan>) -> Vec<(Vec<Plan>, Fit)> {
    let (bench, groups) = (sizer.bench, &sizer.bench.cluster.design.groups);
    // Pods go to the emptiest node, so huge neighbours would hide the pods that crowd a group once they have shrunk.
    let ample = lavish.iter().filter_map(|plan| Plan::ample(bench, &groups[plan.group])).collect_vec();
    let own = lavish.iter().filter_map(|plan| Plan::own(&bench.cluster, &groups[plan.group])).collect_vec();
    let start = match sizer.goal.is_met(&bench.cluster, today) {
        true => own,
        false if sizer.confirm(&ample).is_some() => ample,
        false => lavish,
    };
    let kept = sizer.in_turn(start.clone(), Choice::Own);
    let cheapest = sizer.in_turn(kept.as_ref().map_or(start, |(plans, _)| plans.clone()), Choice::Cheapest);
    cheapest.into_iter().chain(kept).dedup_by(|one, other| one.0 == other.0).collect()
}
