//! What the move itself broke is put right with the rules' own fixes: counts, sizes, ranges, names and tags.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::Draft;
use crate::check::{Finding, Severity};
use crate::cluster::Cluster;
use crate::design::{Edit, Path, Pattern, ReadError, edit};
use crate::targets::Target;

/// Where a refused setting has no fix, these may go back to their defaults.
const DISPENSABLE: Pattern =
    Pattern("network.* tags.* options.* groups.*.options.* groups.*.tags.* groups.*.upgrade groups.*.max_pods");

/// A fix can lead to another finding at the same field, such as a size that then has to divide.
const TRIES: usize = 2;

/// `earlier` are the findings from before the move, which are the user's to decide on.
pub fn mend(draft: &mut Draft, earlier: &[Finding]) -> Result<Cluster, ReadError> {
    let key = |cluster: &Cluster, finding: &Finding| (finding.rule.code, finding.path.spell(&cluster.design));
    let mut gravest = BTreeMap::new();
    for finding in earlier.iter().rev() {
        gravest.insert(key(draft.before, finding), finding.severity);
    }
    let (mut tried, mut mended_in_place) = (BTreeMap::new(), BTreeSet::new());
    loop {
        let cluster = draft.cluster()?;
        let is_due = |finding: &Finding| {
            let key = key(&cluster, finding);
            gravest.get(&key).is_none_or(|severity| *severity < finding.severity) && tried.get(&key) != Some(&TRIES)
        };
        let due = draft.target.check(&cluster).into_iter().filter(needs_mending).filter(is_due);
        let due = due.map(|finding| Job::new(finding, &mended_in_place)).filter(|job| !job.fixes.is_empty());
        // A check takes as long for one group as for all, so all are mended between two.
        let round = edit::independent(due, |job| job.fixes.iter().flatten().collect());
        if round.is_empty() {
            return Ok(cluster);
        }
        for (job, edits) in choose(draft.target, &cluster, &round) {
            mended_in_place.extend(stays_in_group(&job.finding, edits).then_some(job.finding.rule.code));
            *tried.entry(key(&cluster, &job.finding)).or_default() += 1;
            edits.iter().for_each(|edit| draft.apply(edit, &format!("{}.", job.finding.summary)));
        }
    }
}

struct Job {
    finding: Finding,
    fixes: Vec<Vec<Edit>>,
}

impl Job {
    /// A fix for the whole cluster is weighed once for a rule, and not again for each group.
    fn new(finding: Finding, mended_in_place: &BTreeSet<&str>) -> Self {
        let mut fixes: Vec<_> = finding.fixes.iter().map(|fix| fix.edits.clone()).collect();
        if fixes.is_empty() && finding.severity == Severity::Error && DISPENSABLE.covers(finding.path.steps()) {
            fixes.push(vec![Edit::Remove(finding.path.clone())]);
        }
        if mended_in_place.contains(finding.rule.code) && fixes.iter().any(|edits| stays_in_group(&finding, edits)) {
            fixes.retain(|edits| stays_in_group(&finding, edits));
        }
        Self { finding, fixes }
    }
}

fn stays_in_group(finding: &Finding, edits: &[Edit]) -> bool {
    finding.path.group_index().is_some_and(|at| edits.iter().all(|edit| edit.path().group_index() == Some(at)))
}

fn needs_mending(finding: &Finding) -> bool {
    match finding.severity {
        // The user chose it.
        _ if finding.path == Path::of("region") => false,
        Severity::Error => true,
        Severity::Warning => {
            Pattern("network.cidr network.pods network.services groups.*.max_pods").names(finding.path.steps())
        }
        Severity::Note => finding.path.starts_with(&Path::of("accept")),
    }
}

/// For each job, the first of its fixes that leave the fewest errors. The jobs' first fixes are tried together, then
/// their second ones, and so on.
fn choose<'a>(target: &Target, cluster: &Cluster, jobs: &'a [Job]) -> Vec<(&'a Job, &'a [Edit])> {
    let most = jobs.iter().map(|job| job.fixes.len()).max().unwrap_or_default();
    let groups: BTreeSet<_> = jobs.iter().filter_map(|job| job.finding.path.group_index()).collect();
    let errors_after = |nth: usize| {
        let edits = jobs.iter().flat_map(|job| job.fixes.get(nth).or(job.fixes.last())).flatten();
        let fixed = cluster.with(cluster.design.edited(&edits.cloned().collect_vec()).ok()?);
        let found = if most > 1 { target.check(&fixed) } else { Vec::new() };
        let errors = found.iter().filter(|finding| finding.severity == Severity::Error);
        Some(errors.counts_by(|error| error.path.group_index().filter(|group| groups.contains(group))))
    };
    let trials = (0..most).map(errors_after).collect_vec();
    if jobs.len() > 1 && trials.contains(&None) {
        return choose(target, cluster, &jobs[..jobs.len() / 2]);
    }
    let best = |job: &'a Job| {
        let own = [None, job.finding.path.group_index()].into_iter().dedup();
        let rated = job.fixes.iter().zip(&trials).filter_map(|(edits, errors)| {
            let errors = errors.as_ref()?;
            Some((own.clone().filter_map(|place| errors.get(&place)).sum::<usize>(), edits.as_slice()))
        });
        (job, rated.min_by_key(|(errors, _)| *errors).map(|(_, edits)| edits).unwrap_or_default())
    };
    jobs.iter().map(best).collect()
}
