//! A team's own rules, its budget, and the built-in rules that it raises.
//!
//! `read/` makes a [`Policy`] of YAML. The rest judges by one, and needs nothing of `read/`.

mod alternatives;
mod budget;
mod demand;
mod effective;
mod judge;
#[cfg(any(test, target_arch = "wasm32"))]
mod pickers;
mod read;
#[cfg(not(target_arch = "wasm32"))]
mod schema;
mod selector;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

#[cfg(not(target_arch = "wasm32"))]
pub use self::budget::BUDGET;
use self::budget::Budget;
use self::demand::Demand;
#[cfg(not(target_arch = "wasm32"))]
pub use self::read::is_policy;
#[cfg(not(target_arch = "wasm32"))]
pub use self::schema::schema;
use self::selector::Selector;
use super::doubts::Doubts;
use super::{Finding, Review, Rule, Severity};
use crate::cluster::Cluster;
use crate::design::Design;

const SOURCE: &str = "Your policy";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Policy {
    clauses: Vec<Clause>,
    budget: Option<Budget>,
    /// Codes of built-in rules, each with the least severity that its findings get.
    raised: Vec<(String, Severity)>,
}

/// One of a policy's `rules`.
#[derive(Clone, Debug, PartialEq)]
struct Clause {
    code: String,
    field: Selector,
    demand: Demand,
    /// May be empty.
    message: String,
    /// Those that it is for, and whose format has the field.
    targets: Vec<&'static str>,
}

impl Policy {
    /// The review with the raised rules raised, and with the breaches. `doubts` are an import's; a design needs none.
    pub fn apply(&self, cluster: &Cluster, doubts: &Doubts, review: Review) -> Review {
        let (taken_back, accepted): (Vec<_>, Vec<_>) =
            review.accepted.into_iter().partition(|(finding, _)| self.floor(finding).is_some());
        let mut open: Vec<_> = review.open.into_iter().map(|finding| self.raise(finding, false)).collect();
        open.extend(taken_back.into_iter().map(|(finding, _)| self.raise(finding, true)));
        let mut doubts = doubts.with_those_of(&cluster.design);
        doubts.unknown.extend(cluster.facts.launcher.iter().flat_map(|it| (it.decided_elsewhere)(&cluster.design)));
        open.extend(self.clauses_for(&cluster.design).flat_map(|clause| judge::findings(clause, cluster, &doubts)));
        open.extend(self.budget.as_ref().and_then(|budget| budget.finding(cluster, &doubts)));
        open.sort_by_key(|finding| Reverse(finding.severity));
        Review { open, accepted }
    }

    /// Whether a finding is of a rule that this policy has or raises, so that `accept` cannot silence it.
    pub fn enforces(&self, finding: &Finding) -> bool {
        finding.rule.is_of_policy() || self.floor(finding).is_some()
    }

    fn clauses_for(&self, design: &Design) -> impl Iterator<Item = &Clause> {
        self.clauses.iter().filter(|clause| clause.targets.contains(&design.dialect.target))
    }

    fn floor(&self, finding: &Finding) -> Option<Severity> {
        self.raised.iter().find(|(code, _)| code == finding.rule.code).map(|(_, severity)| *severity)
    }

    fn raise(&self, mut finding: Finding, was_accepted: bool) -> Finding {
        let Some(floor) = self.floor(&finding).filter(|floor| was_accepted || *floor > finding.severity) else {
            return finding;
        };
        let despite = if was_accepted { ", so the design cannot accept it" } else { "" };
        finding.severity = finding.severity.max(floor);
        finding.detail = format!("{} The policy sets this rule to {}{despite}.", finding.detail, floor.key());
        finding.detail = finding.detail.trim_start().into();
        finding
    }
}

impl Rule {
    /// Whether it is the budget's or one that a policy declares.
    pub fn is_of_policy(&self) -> bool {
        self.source == SOURCE
    }
}

impl Clause {
    /// Findings refer to their rule for good, so one is made for each code that ever fires, and kept.
    fn rule(&self) -> &'static Rule {
        static MADE: Mutex<Vec<&'static Rule>> = Mutex::new(Vec::new());
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        made.iter().copied().find(|rule| rule.code == self.code).unwrap_or_else(|| {
            let why = "A rule of the policy that the design is checked against.";
            let rule = Box::leak(Box::new(Rule::error(self.code.clone().leak(), SOURCE, |_, _| {}, why)));
            made.push(rule);
            rule
        })
    }
}
