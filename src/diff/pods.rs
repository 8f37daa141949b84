//! What a change does to the pods: which it makes pending, and which it finds a node for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::cluster::Cluster;
use crate::design::workload_format::{KIND, NAME, NAMESPACE, WORKLOADS};
use crate::design::{Design, Edit, Path, Settings};
use crate::figures::fit::{Fit, Stage, Verdict};
use crate::text::{counted, grouped, listed, quoted};

const NAMED: usize = 5;

/// In all but the first, the autoscaler has done what it can.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum When {
    Now,
    Scaled,
    Outage,
    Peak,
}

/// The little of a [`Fit`] that is compared, in the order of [`When`].
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Standing([Backlog; 4]);

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct Backlog {
    verdict: Verdict,
    /// By id: a workload's label, and the most of its pods that are pending at once.
    pods: BTreeMap<String, (String, u64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Shift {
    pub when: When,
    pub worse: bool,
    /// By id, how many more or fewer are pending. Empty where only a fit's tightness changes.
    pub pods: BTreeMap<String, u64>,
    pub message: String,
}

impl Standing {
    pub fn of(fit: &Fit) -> Self {
        let (present, peak) = (&fit.present, fit.peak.as_ref().unwrap_or(&fit.present));
        let outages = present.outages.iter().map(|outage| &outage.scaled).collect();
        let stages = [vec![&present.now], vec![&present.scaled], outages, vec![&peak.scaled]];
        Self(stages.map(|stages| Backlog::of(fit, &stages)))
    }
}

impl Backlog {
    fn of(fit: &Fit, stages: &[&Stage]) -> Self {
        let mut pods = BTreeMap::new();
        for pending in stages.iter().flat_map(|stage| &stage.pending) {
            let subject = &fit.workloads[pending.workload];
            let (_, most) = pods.entry(subject.id.clone()).or_insert((subject.label.clone(), 0));
            *most = pending.pods.max(*most);
        }
        Self { verdict: stages.iter().map(|stage| stage.verdict).max().unwrap_or(Verdict::Fits), pods }
    }

    /// The pods that are pending here and not there.
    fn beyond(&self, other: &Self) -> BTreeMap<String, u64> {
        let there = |id| other.pods.get(id).map_or(0, |(_, pods)| *pods);
        let more = self.pods.iter().map(|(id, (_, pods))| (id.clone(), pods.saturating_sub(there(id))));
        more.filter(|(_, pods)| *pods > 0).collect()
    }
}

/// For the worse first. What holds after scaling with every zone up is not said again of the other moments.
pub fn shifts(old: &Standing, new: &Standing) -> Vec<Shift> {
    let mut shifts = Vec::new();
    for (worse, from, to) in [(true, old, new), (false, new, old)] {
        let at = |when: When| shift(when, worse, &from.0[when as usize], &to.0[when as usize]);
        let scaled = at(When::Scaled);
        let is_news = |other: &Shift| scaled.as_ref().is_none_or(|scaled| scaled.pods != other.pods);
        let others: Vec<_> = [When::Now, When::Outage, When::Peak].into_iter().filter_map(at).filter(is_news).collect();
        shifts.extend(scaled.into_iter().chain(others));
    }
    shifts
}

/// What `heavier` has that `lighter` has not.
fn shift(when: When, worse: bool, lighter: &Backlog, heavier: &Backlog) -> Option<Shift> {
    let moment = match when {
        When::Now => "before any scaling",
        When::Scaled => "after scaling",
        When::Outage => "when a zone is lost",
        When::Peak => "at the peak",
    };
    let pods = heavier.beyond(lighter);
    let message = match (pods.values().sum::<u64>(), worse) {
        (0, _) if (lighter.verdict, heavier.verdict) != (Verdict::Fits, Verdict::Tight) => return None,
        (0, true) => format!("Makes the fit tight {moment}."),
        (0, false) => format!("The fit is no longer tight {moment}."),
        (count, _) => {
            let rest = pods.len().checked_sub(NAMED).filter(|rest| *rest > 0).map(|rest| format!("{rest} more"));
            let names = listed(pods.keys().take(NAMED).map(|id| quoted(&heavier.pods[id].0)).chain(rest), "and");
            let doubt = if heavier.verdict == Verdict::Tight { " in some orders" } else { "" };
            match worse {
                true => format!("Makes {} of {names} pending{doubt} {moment}.", counted(count, "pod")),
                false => format!("Leaves {} of {names} no longer pending {moment}.", counted(count, "pod")),
            }
        }
    };
    Some(Shift { when, worse, pods, message })
}

fn entries(design: &Design) -> impl Iterator<Item = Settings<'_>> {
    Settings(design.document()).at(WORKLOADS.key).items()
}

pub fn has_workloads(design: &Design) -> bool {
    entries(design).next().is_some()
}

/// Whether placing the pods of both could show anything.
pub fn may_differ(old: &Design, new: &Design) -> bool {
    (has_workloads(old) || has_workloads(new)) && old != new
}

/// One sentence for all edits to the workloads themselves, which change no node.
pub fn edits(old: &Design, new: &Design) -> Option<String> {
    fn by_id(design: &Design) -> BTreeMap<[Option<&str>; 3], &Value> {
        entries(design).map(|entry| ([&NAMESPACE, &KIND, &NAME].map(|field| entry.text(field)), entry.0)).collect()
    }
    let effect = if new.has_pools() { "Karpenter's pools follow them." } else { "That changes no node." };
    let (old, new) = (by_id(old), by_id(new));
    let counts = [
        (new.keys().filter(|id| !old.contains_key(*id)).count(), "added"),
        (new.iter().filter(|(id, now)| old.get(*id).is_some_and(|was| was != *now)).count(), "changed"),
        (old.keys().filter(|id| !new.contains_key(*id)).count(), "removed"),
    ];
    let parts = counts.iter().filter(|(count, _)| *count > 0);
    let parts = listed(parts.map(|(count, verb)| format!("{} {verb}", grouped(*count as u64))), "and");
    (!parts.is_empty()).then(|| format!("Workloads: {parts}. {effect}"))
}

/// A state or a list of nodes shows no workloads, so it is tried with those of the design that it is compared with.
pub fn with_workloads_of(running: &Cluster, design: &Design) -> Option<Cluster> {
    let path = Path::of(WORKLOADS.key);
    running.edited(&[Edit::Set(path.clone(), design.get(&path)?.clone())]).ok()
}
