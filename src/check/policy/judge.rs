//! Holds a cluster to one rule.

use std::collections::BTreeSet;

use serde_json::Value;

use super::demand::Demand;
use super::effective::{self, Effective};
use super::selector::{is_glob, names_step};
use super::{Clause, alternatives};
use crate::check::doubts::{Doubt, Doubts};
use crate::check::{Finding, Severity};
use crate::cluster::Cluster;
use crate::cluster::launch::Launch;
use crate::cluster::layout::Placement;
use crate::design::field::{Field, Kind};
use crate::design::format::DESIGN;
use crate::design::{Path, Pattern, Step};
use crate::text::secret::secret_in;
use crate::text::{plain, quoted};

pub fn findings(clause: &Clause, cluster: &Cluster, doubts: &Doubts) -> Vec<Finding> {
    let mut judge = Judge { clause, cluster, doubts, findings: Vec::new(), seen: BTreeSet::new() };
    let selectors = match clause.demand {
        // A group can blank a tag of the design's. Any other overrider need not be set.
        Demand::Required if !matches!(&clause.field.0[..], [key, _] if key == "tags") => vec![clause.field.clone()],
        _ => clause.field.with_overriders(&cluster.design, clause.demand.autoscaling_key()),
    };
    for selector in selectors {
        judge.walk(&Path::default(), DESIGN, None, &selector.0);
    }
    judge.findings
}

struct Judge<'a> {
    clause: &'a Clause,
    cluster: &'a Cluster,
    doubts: &'a Doubts,
    findings: Vec<Finding>,
    /// Many groups can inherit one value, which is one fault.
    seen: BTreeSet<(Path, Severity)>,
}

impl Judge<'_> {
    fn is_required(&self) -> bool {
        self.clause.demand == Demand::Required
    }

    /// Follows the format, not the document, so as to reach what the design leaves out.
    fn walk(&mut self, path: &Path, kind: Kind, field: Option<&Field>, words: &[String]) {
        let design = &self.cluster.design;
        match (kind, words) {
            (_, []) if design.is_chosen(path) || self.follows_launch(path) => self.compare_launches(path),
            (_, []) if self.is_required() => self.require(path, kind, field),
            (Kind::List(item), []) => self.spread(path, *item, "*", &[]),
            // Such a record goes by its first field: a machine by its platform, and a subnet by its range.
            (Kind::TextOrRecord([first, ..]), []) if !design.get(path).is_some_and(Value::is_string) => {
                self.compare(&path.key(first.key), Some(first));
            }
            (_, []) => {
                self.compare(path, field);
                self.compare_alternatives(path);
            }
            (Kind::Map(item), [word, rest @ ..]) if !is_glob(word) => self.walk(&path.key(word), *item, None, rest),
            (Kind::List(item) | Kind::Map(item), [word, rest @ ..]) => self.spread(path, *item, word, rest),
            (_, [word, rest @ ..]) => {
                if let Some(field) = design.dialect.fields(kind).into_iter().find(|field| field.key == word) {
                    self.walk(&path.key(word), field.kind, Some(field), rest);
                }
            }
        }
    }

    /// Walks each item or entry that `word` names.
    fn spread(&mut self, path: &Path, item: Kind, word: &str, rest: &[String]) {
        let design = &self.cluster.design;
        let doubt = self.doubts.about(design, path).filter(|doubt| *doubt != Doubt::Assumed);
        if let Some(doubt) = doubt {
            self.doubt(path, doubt);
        }
        let mut steps: BTreeSet<_> = effective::steps(self.cluster, path).into_iter().collect();
        steps.extend(self.doubts.steps_under(path).cloned());
        steps.retain(|step| names_step(word, design, path, step));
        if steps.is_empty() && rest.is_empty() && self.is_required() {
            self.breach(path, format!("{} has no entry that is {}", path.field(), quoted(word)));
        }
        for step in steps {
            let inner = path.join(&[step]);
            // What stands in for an unknown list is not to blame, but what a group is known to inherit may be.
            if doubt.is_none() || effective::origin(design, &inner) != inner {
                self.walk(&inner, item, None, rest);
            }
        }
    }

    fn doubt_about(&self, path: &Path, origin: &Path) -> Option<(Doubt, Path)> {
        let design = &self.cluster.design;
        let basis = effective::basis(path).filter(|_| design.get(origin).is_none());
        // A subnet that is written as its bare range has not left `cidr` out.
        let own = (!path.starts_with(origin)).then_some(path);
        let paths = own.into_iter().chain([origin]).chain(&basis);
        paths.filter_map(|path| Some((self.doubts.about(design, path)?, path.clone()))).min()
    }

    /// A default does not count, or the rule could never fail. A flag has to be on.
    fn require(&mut self, path: &Path, kind: Kind, field: Option<&Field>) {
        let design = &self.cluster.design;
        let is_inherited = Pattern("groups.*.tags.* network.subnets.*.cidr").names(path.steps());
        let origin = if is_inherited { effective::origin(design, path) } else { path.clone() };
        let is_flag = matches!(kind, Kind::Flag);
        let refusal = self.cluster.facts.refusal(path).filter(|_| !is_flag);
        let is_set = |value: &Value| Demand::Required.is_met(path, value) == Some(true);
        let is_met = match effective::value(self.cluster, path, field) {
            Effective::Is(value) if is_flag => is_set(&value),
            _ if Pattern("groups.*.tags").names(path.steps()) => !effective::steps(self.cluster, path).is_empty(),
            _ => refusal.is_none() && design.get(&origin).is_some_and(is_set),
        };
        let inner = || self.doubts.steps_under(path).next().filter(|_| !is_met).map(|_| Doubt::Unsettled);
        match self.doubts.about(design, &origin).filter(|doubt| *doubt != Doubt::Variable).or_else(inner) {
            Some(doubt) if is_met || doubt != Doubt::Assumed => self.doubt(&origin, doubt),
            _ if is_met => {}
            _ => {
                let fault = match refusal {
                    Some(_) => format!("cannot be set on {}", self.cluster.facts.label),
                    None => if is_flag { "is off" } else { "is not set" }.into(),
                };
                self.breach(&origin, format!("{} {fault}", name(&origin)));
            }
        }
    }

    fn compare(&mut self, path: &Path, field: Option<&Field>) {
        let (design, demand) = (&self.cluster.design, &self.clause.demand);
        let origin = effective::origin(design, path);
        let doubt = self.doubt_about(path, &origin);
        if let Some((doubt, at)) = doubt.as_ref().filter(|(doubt, _)| *doubt != Doubt::Assumed) {
            return self.doubt(at, *doubt);
        }
        let provisioned = match effective::value(self.cluster, path, field) {
            Effective::Is(value) => Some(value),
            Effective::Absent => None,
            Effective::Uncatalogued => return self.doubt(path, Doubt::Uncatalogued),
        };
        // The export leaves it out, but the design still asks for it.
        let refused = effective::written(design, path, field).filter(|_| self.cluster.facts.refusal(path).is_some());
        let mut is_met = true;
        for value in provisioned.iter().chain(refused) {
            let is_written = design.get(&origin) == Some(value);
            let stated = format!("{} is {}{}", name(&origin), shown(value), if is_written { "" } else { " in effect" });
            let verdict = demand.is_met(path, value);
            is_met &= verdict == Some(true);
            match verdict {
                Some(true) => {}
                Some(false) => self.breach(&origin, stated),
                None => self.report(&origin, format!("{stated}, which cannot be compared"), Severity::Error, ""),
            }
        }
        if let Some((doubt, at)) = doubt.filter(|_| is_met) {
            self.doubt(&at, doubt);
        }
    }

    /// A rule on what a machine has holds for each that may stand in for it.
    fn compare_alternatives(&mut self, path: &Path) {
        let Cluster { design, catalog, .. } = self.cluster;
        let is_of_machine =
            Pattern("groups.*.machine.cores groups.*.machine.memory_gb groups.*.gpu.*").names(path.steps());
        let Some(group) = path.group_index().and_then(|index| design.groups.get(index)).filter(|_| is_of_machine)
        else {
            return;
        };
        for (place, name) in alternatives::of(design, group) {
            let Some(machine) = catalog.machine(&name) else {
                self.doubt(&place, Doubt::Uncatalogued);
                continue;
            };
            let Some(value) = alternatives::fact(machine, &path.field()) else { continue };
            if self.clause.demand.is_met(path, &value) != Some(true) {
                self.breach(&place, format!("{} is {} with {}", path.field(), shown(&value), quoted(&name)));
            }
        }
    }

    fn follows_launch(&self, path: &Path) -> bool {
        let design = &self.cluster.design;
        let is_of_pool = path.group_index().is_some_and(|at| design.is_chosen(&Path::group(at).at("machine")));
        let is = |pattern| Pattern(pattern).names(path.steps());
        let is_by_type = || design.get(path).is_none() && self.doubts.about(design, path).is_none();
        is_of_pool && !self.is_required() && (is("groups.*.gpu.*") || is("groups.*.max_pods") && is_by_type())
    }

    /// A rule on a machine or a count holds for whatever a Karpenter pool may launch.
    fn compare_launches(&mut self, path: &Path) {
        let Some(group) = path.group_index().filter(|_| !self.is_required()).map(|at| &self.cluster.design.groups[at])
        else {
            return;
        };
        let (field, place) = (path.field(), group.path("karpenter"));
        if let Some(doubt) =
            ["requirements", "limits"].iter().find_map(|key| self.doubts.about(&self.cluster.design, &place.key(key)))
        {
            self.doubt(&place, doubt);
        }
        let Cluster { design, facts, catalog, .. } = self.cluster;
        for launch in self.cluster.launchable(group) {
            let Launch { machine, most, .. } = launch.clone();
            let values = match (field.as_str(), most) {
                ("nodes" | "autoscaling.max", None) => return self.breach(&place, format!("Nothing limits {field}")),
                ("nodes", Some(most)) => vec![0.into(), most.into()],
                ("autoscaling.max", Some(most)) => vec![most.into()],
                ("autoscaling.min", _) => vec![0.into()],
                ("max_pods", _) => vec![Placement::of(design, &launch.of(group), facts, catalog).max_pods.into()],
                ("machine" | "machine.platform", _) => vec![machine.as_str().into()],
                _ => {
                    Vec::from_iter(self.cluster.catalog.machine(&machine).and_then(|it| alternatives::fact(it, &field)))
                }
            };
            if let Some(value) = values.iter().find(|value| self.clause.demand.is_met(path, value) != Some(true)) {
                let is_by_type = value.is_number() && *value != 0 || field == "gpu.type";
                let cause = if is_by_type { format!(" with {}", quoted(&machine)) } else { String::new() };
                return self.breach(&place, format!("{field} can be {}{cause}", shown(value)));
            }
        }
    }

    fn breach(&mut self, path: &Path, summary: String) {
        self.report(path, summary, Severity::Error, "");
    }

    fn doubt(&mut self, path: &Path, doubt: Doubt) {
        let verdict = if doubt == Doubt::Assumed { "meets the policy on an assumption" } else { "cannot be judged" };
        self.report(path, format!("{} {verdict}", name(path)), doubt.severity(), doubt.why());
    }

    fn report(&mut self, path: &Path, summary: String, severity: Severity, cause: &str) {
        // A path spells out names and keys. One that is a secret has an error of its own.
        if secret_in(&path.spell(&self.cluster.design)).is_some() || !self.seen.insert((path.clone(), severity)) {
            return;
        }
        let parts = [cause, &self.clause.demand.describe(), &self.clause.message];
        let mut finding = Finding::new(self.clause.rule(), path.clone(), summary);
        finding.because(parts.join(" ").trim()).at_most(severity);
        self.findings.push(finding);
    }
}

/// An item of a list goes by the list's name.
fn name(path: &Path) -> String {
    match (path.steps().last(), path.parent()) {
        (Some(Step::Index(_)), Some(list)) => format!("An entry of {}", list.field()),
        _ => path.field(),
    }
}

fn shown(value: &Value) -> String {
    match value {
        Value::String(text) if secret_in(text).is_some() => "a secret".into(),
        Value::String(text) => quoted(text),
        _ => plain(value),
    }
}
