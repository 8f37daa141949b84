//! Findings, their fixes, and the engine that runs the rules.

#[cfg(not(target_arch = "wasm32"))]
pub mod connected;
pub mod doubts;
pub mod files;
pub mod kit;
pub mod machines;
pub mod policy;
pub mod ranges;
mod rules;
pub mod sizes;
pub mod spelling;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
pub mod workloads;

use std::collections::BTreeMap;

use itertools::{Either, Itertools};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::rules::labels::LABELS;
use crate::cluster::Cluster;
pub use crate::cluster::Severity;
use crate::design::{Edit, Path, Step};
use crate::text::counted;

#[derive(Debug)]
pub struct Rule {
    /// Stays the same in every release.
    pub code: &'static str,
    /// The worst that it reports.
    pub severity: Severity,
    pub why: &'static str,
    pub source: &'static str,
    pub check: fn(&Cluster, &mut Report),
}

type Check = fn(&Cluster, &mut Report);

impl Rule {
    pub const fn error(code: &'static str, source: &'static str, check: Check, why: &'static str) -> Self {
        Self { code, severity: Severity::Error, why, source, check }
    }

    pub const fn warning(code: &'static str, source: &'static str, check: Check, why: &'static str) -> Self {
        Self { code, severity: Severity::Warning, why, source, check }
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub path: Path,
    /// What is wrong, with the values: one sentence without its full stop.
    pub summary: String,
    /// The arithmetic and the consequence, in whole sentences.
    pub detail: String,
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Fix {
    pub title: String,
    /// It changes no cost and replaces no node, so it may be applied in bulk.
    pub safe: bool,
    pub edits: Vec<Edit>,
}

impl PartialEq for Finding {
    fn eq(&self, other: &Self) -> bool {
        (self.rule.code, self.severity, &self.path, &self.summary, &self.detail, &self.fixes)
            == (other.rule.code, other.severity, &other.path, &other.summary, &other.detail, &other.fixes)
    }
}

impl Finding {
    fn new(rule: &'static Rule, path: Path, summary: impl Into<String>) -> Self {
        Self { rule, severity: rule.severity, path, summary: summary.into(), detail: String::new(), fixes: Vec::new() }
    }

    pub fn message(&self) -> String {
        format!("{}. {}", self.summary, self.detail).trim_end().to_owned()
    }

    pub fn is_secret(&self) -> bool {
        self.rule.code == FIRST.code
    }

    /// Whether an export would take a stand-in for a real value, which exporting says in full.
    pub fn is_stand_in(&self) -> bool {
        [rules::stand_ins::PLACEHOLDER.code, rules::stand_ins::EXPRESSION.code].contains(&self.rule.code)
    }

    pub fn because(&mut self, detail: impl Into<String>) -> &mut Self {
        self.detail = detail.into();
        self
    }

    /// Lowers the severity, where this case is milder or less certain than the rule's worst.
    pub fn at_most(&mut self, severity: Severity) -> &mut Self {
        self.severity = self.severity.min(severity);
        self
    }

    pub fn offer(&mut self, title: impl Into<String>, edits: impl Into<Vec<Edit>>) -> &mut Self {
        self.fixes.push(Fix { title: title.into(), safe: false, edits: edits.into() });
        self
    }

    pub fn offer_safe(&mut self, title: impl Into<String>, edits: impl Into<Vec<Edit>>) -> &mut Self {
        self.fixes.push(Fix { title: title.into(), safe: true, edits: edits.into() });
        self
    }

    /// Offers another value for the field at fault.
    pub fn offer_value(&mut self, value: impl Into<Value>) -> &mut Self {
        let value = value.into();
        let text = crate::text::plain(&value);
        // A name or a range says what it is; a number or a flag needs its field.
        let is_bare = matches!(text.as_str(), "true" | "false") || crate::design::normalize::number(&text).is_some();
        let title = if is_bare { format!("Set {} to {text}", self.path.field()) } else { format!("Use {text}") };
        self.offer(title, [Edit::Set(self.path.clone(), value)])
    }

    /// Offers other text for the field at fault, if there is any.
    pub fn offer_text(&mut self, text: Option<&str>) -> &mut Self {
        match text {
            Some(text) => self.offer_value(text),
            None => self,
        }
    }

    /// Offers to remove the field at fault.
    pub fn offer_removal(&mut self, title: &str) -> &mut Self {
        self.offer(title, [Edit::Remove(self.path.clone())])
    }

    /// Marks the fix just offered as one that changes no cost and replaces no node.
    pub fn safely(&mut self) -> &mut Self {
        if let Some(fix) = self.fixes.last_mut() {
            fix.safe = true;
        }
        self
    }
}

/// A target's own rules, which run after the shared ones.
pub type Rules = &'static [&'static Rule];

pub struct Report {
    own_rules: Rules,
    rule: &'static Rule,
    findings: Vec<Finding>,
    /// The design has workloads, and their findings are not among these.
    awaits_workloads: bool,
}

impl Report {
    fn new(own_rules: Rules) -> Self {
        Self { own_rules, rule: FIRST, findings: Vec::new(), awaits_workloads: false }
    }

    pub fn at(&mut self, path: Path, summary: impl Into<String>) -> &mut Finding {
        self.findings.push(Finding::new(self.rule, path, summary));
        self.findings.last_mut().expect("one was just added")
    }

    /// Reports an option that is set and does nothing.
    pub fn idle(&mut self, path: Path, label: &str, reason: &str) {
        // A core field, such as autoscaling or an SSH key, counts towards the estimate or is worth keeping.
        let is_option = path.steps().contains(&Step::Key("options".into()));
        let finding = self.at(path, format!("{label} has no effect"));
        finding.because(reason).at_most(Severity::Warning).offer_removal("Remove it");
        if is_option {
            finding.safely();
        }
    }

    /// Whether an earlier rule refused this field. It reads every finding, so do not call it for each group.
    pub fn refused(&self, path: &Path) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error && finding.path.starts_with(path))
    }

    /// Whether an edit makes the target's own rules refuse a field that they took before.
    pub fn upsets_target(&self, cluster: &Cluster, edit: Edit) -> bool {
        let refused = |cluster: &Cluster| -> Vec<Path> {
            let mut report = Self::new(self.own_rules);
            self.own_rules.iter().for_each(|rule| report.run(rule, cluster));
            report
                .findings
                .into_iter()
                .filter(|found| found.severity == Severity::Error)
                .map(|found| found.path)
                .collect()
        };
        let Ok(design) = cluster.design.edited(&[edit]) else { return true };
        let before = refused(cluster);
        refused(&cluster.with(design)).iter().any(|path| !before.contains(path))
    }

    fn run(&mut self, rule: &'static Rule, cluster: &Cluster) {
        self.rule = rule;
        (rule.check)(cluster, self);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    /// The worst first.
    pub open: Vec<Finding>,
    /// Those that the design silences, each with the position of its entry.
    pub accepted: Vec<(Finding, usize)>,
}

impl Review {
    #[cfg(target_arch = "wasm32")]
    pub fn is_empty(&self) -> bool {
        self.open.is_empty() && self.accepted.is_empty()
    }
}

/// Every finding that the design does not accept, worst first, without placing its workloads.
pub fn check(cluster: &Cluster, own_rules: Rules) -> Vec<Finding> {
    review(cluster, own_rules, None).open
}

/// `of_workloads` are those of [`workloads::findings`] for this design and any others found elsewhere, or `None` while they are not in.
pub fn review(cluster: &Cluster, own_rules: Rules, of_workloads: Option<&[Finding]>) -> Review {
    let mut report = Report::new(own_rules);
    report.run(FIRST, cluster);
    let (written, redacted) = (&cluster.design, rules::secrets::redacted(cluster, &report.findings));
    let cluster = redacted.as_ref().unwrap_or(cluster);
    for rule in rules::SHARED.iter().chain(own_rules) {
        report.run(rule, cluster);
    }
    // They were found in the design as written, and so might quote a secret.
    match of_workloads.filter(|_| redacted.is_none()) {
        Some(findings) => report.findings.extend_from_slice(findings),
        None => report.awaits_workloads = written.get(&Path::workload(0)).is_some(),
    }
    report.run(LAST, cluster);
    let mut findings = report.findings;
    findings.retain(|finding| !rules::variables::faults_a_stand_in(&cluster.design, finding));
    rules::pools::spare_estimates(&cluster.design, &mut findings);
    // A path spells out its group's name, which may be the secret.
    let name_kept = |index: usize| written.groups[index].name == cluster.design.groups[index].name;
    findings.retain(|finding| finding.path.group_index().is_none_or(name_kept));
    let (mut findings, accepted): (Vec<_>, Vec<_>) = findings.into_iter().partition_map(|finding| {
        let entry = rules::accept::covering(&cluster.design, &finding).next();
        match entry {
            Some(entry) => Either::Right((finding, entry)),
            None => Either::Left(finding),
        }
    });
    // A field that is refused gets its first error and nothing more: the rest follows from it.
    let together = Path::of("groups");
    let mut refused = BTreeMap::new();
    for (position, finding) in findings.iter().enumerate().rev() {
        if finding.severity == Severity::Error && finding.path != together {
            refused.insert(finding.path.clone(), position);
        }
    }
    let mut positions = 0..;
    findings.retain(|finding| {
        let position = positions.next();
        refused.get(&finding.path).is_none_or(|first| Some(*first) == position)
    });
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    Review { open: findings, accepted }
}

/// "2 errors", "1 note": the worst first.
pub fn tally<'a>(findings: impl Iterator<Item = &'a Finding> + Clone) -> Vec<String> {
    let count = |severity: Severity| {
        let count = findings.clone().filter(|finding| finding.severity == severity).count() as u64;
        (count > 0).then(|| counted(count, severity.key()))
    };
    [Severity::Error, Severity::Warning, Severity::Note].into_iter().filter_map(count).collect()
}

/// Runs before the others, which then see a design without the secrets and so cannot quote them.
const FIRST: &Rule = &rules::secrets::RULE;
/// Runs after the others, whose findings it reads.
const LAST: &Rule = &rules::accept::RULE;

/// The rules that run on every target.
#[cfg(not(target_arch = "wasm32"))]
pub fn shared_rules() -> impl Iterator<Item = &'static Rule> {
    rules::SHARED.iter().copied().chain([FIRST, LAST]).chain(workloads::rules::ALL)
}

/// The rules that run only when they are asked for.
#[cfg(not(target_arch = "wasm32"))]
pub const ON_REQUEST: [&Rule; 3] = [&connected::OVERLAP, &connected::UNKNOWN, &policy::BUDGET];
