//! Findings, their fixes, and the engine that runs the rules.

mod rules;
pub mod unsupported;

use crate::cluster::Cluster;
use crate::design::{Edit, Path};
use crate::targets::TARGETS;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// Worth knowing, such as a default quota that needs raising.
    Note,
    /// The cluster comes up and will hurt, or the fact behind the check is uncertain.
    Warning,
    /// The cloud refuses it, or the cluster does not come up.
    Error,
}

impl Severity {
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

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

#[derive(Clone, Debug, PartialEq)]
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
    pub fn message(&self) -> String {
        format!("{}. {}", self.summary, self.detail).trim_end().to_owned()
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
}

pub struct Report {
    rule: &'static Rule,
    findings: Vec<Finding>,
}

impl Report {
    pub fn at(&mut self, path: Path, summary: impl Into<String>) -> &mut Finding {
        let (rule, summary) = (self.rule, summary.into());
        let finding =
            Finding { rule, severity: rule.severity, path, summary, detail: String::new(), fixes: Vec::new() };
        self.findings.push(finding);
        self.findings.last_mut().expect("one was just added")
    }
}

/// Every finding that the design does not accept, worst first.
pub fn check(cluster: &Cluster) -> Vec<Finding> {
    let mut findings = Vec::new();
    for rule in rules::SHARED.iter().chain(cluster.target.rules) {
        let mut report = Report { rule, findings };
        (rule.check)(cluster, &mut report);
        findings = report.findings;
    }
    findings.retain(|finding| !is_accepted(cluster, finding));
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    findings
}

fn is_accepted(cluster: &Cluster, finding: &Finding) -> bool {
    let covers = |accepted: &str| {
        let path = finding.path.spell(&cluster.design);
        accepted.is_empty() || path.strip_prefix(accepted).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    finding.severity != Severity::Error
        && cluster.design.accept.iter().any(|accepted| accepted.code == finding.rule.code && covers(&accepted.path))
}

/// Every rule of every target, each once.
pub fn all_rules() -> Vec<&'static Rule> {
    let mut all: Vec<_> = rules::SHARED.iter().chain(TARGETS.iter().flat_map(|target| target.rules)).copied().collect();
    all.sort_by_key(|rule| rule.code);
    all.dedup_by_key(|rule| rule.code);
    all
}
