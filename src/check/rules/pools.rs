//! Karpenter pools, which have no machine and no count of their own.

use crate::check::Finding;
use crate::check::kit::*;
use crate::design::format::{CHOSEN, KARPENTER};

pub const RULE: Rule = Rule::error(
    "karpenter-pool",
    FORMAT,
    check,
    "A Karpenter pool has requirements and limits in place of a machine and counts. Not every target can run one.",
);

fn check(cluster: &Cluster, report: &mut Report) {
    for group in cluster.design.groups.iter().filter(|group| group.pool().is_some()) {
        let path = group.path(KARPENTER.key);
        let written: Vec<_> = CHOSEN.into_iter().filter(|key| cluster.design.get(&group.path(key)).is_some()).collect();
        if let Some(reason) = cluster.facts.refusal(&path) {
            report.at(path, "The group needs a machine and a count").because(reason);
        } else if !written.is_empty() {
            let edits: Vec<_> = written.iter().map(|key| Edit::Remove(group.path(key))).collect();
            report
                .at(path, format!("A pool takes no {}", listed(written, "or")))
                .because("Karpenter launches what pending pods need, so it has no minimum and no starting size.")
                .offer("Leave that to Karpenter", edits);
        }
    }
}

/// Other rules see a pool as what it would launch. That is nobody's choice, so they can neither fault nor fix it.
pub fn spare_estimates(design: &Design, findings: &mut Vec<Finding>) {
    findings.retain(|finding| finding.is_secret() || !design.is_chosen(&finding.path));
    findings.iter_mut().for_each(|finding| finding.fixes.retain(|fix| !design.overrules_karpenter(&fix.edits)));
}
