//! What changes between two designs, and what each change does to a running cluster.

pub mod effect;
pub mod judge;
mod meaning;
pub mod pods;
mod tags;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
pub mod totals;

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::{Value, json};

use self::effect::{Case, Effect, Impacts, REPLACE_CLUSTER};
use self::meaning::Difference;
use crate::cluster::Cluster;
use crate::design::field::{Impact, Reach};
use crate::design::{Acceptance, CloudId, Design, Group, Path, variables};
use crate::figures::outage::quorum;
use crate::text::{counted, listed, quoted};

pub const CAVEAT: &str = "This is a prediction from the two designs. terraform plan is the authority.";

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// As users write it.
    pub path: String,
    /// The same field in the new design; `None` for a group that is gone.
    pub field: Option<Path>,
    pub from: Value,
    pub to: Value,
    pub impact: Impact,
    pub loses_data: bool,
    /// May be empty.
    pub note: &'static str,
    pub steps: &'static [&'static str],
    /// What must stand out.
    pub alerts: Vec<String>,
    /// The ids of the groups that it changes, or whose nodes it disturbs.
    pub groups: Vec<String>,
}

/// The gravest first, and otherwise in the design's order.
pub fn changes(old: &Cluster, new: &Cluster, impacts: &Impacts) -> Vec<Change> {
    let (mut changes, mut found) = (Vec::new(), Vec::new());
    if old.facts.id() != new.facts.id() {
        let target = Difference { path: Path::of("target"), from: old.facts.id().into(), to: new.facts.id().into() };
        return vec![describe(old, new, target, REPLACE_CLUSTER, old.design.groups.iter().collect(), 0)];
    }
    meaning::differences(Path::default(), &meaning::of_cluster(old, new), &meaning::of_cluster(new, old), &mut found);
    changes.extend(found.drain(..).filter_map(|difference| judged(old, new, impacts, None, difference)));

    let (earlier, gone) = pair_groups(old, new);
    for (group, before) in new.design.groups.iter().zip(earlier) {
        let path = Path::group(group.index);
        let Some(before) = before else {
            let added = Difference { path, from: Value::Null, to: outline(group) };
            let (effect, others) = membership(old, impacts, group, Effect::of(Impact::Add));
            let change = describe(old, new, added, effect, others, 0);
            changes.push(Change { groups: vec![group.id.clone()], ..change });
            continue;
        };
        let (from, to) = (meaning::of_group(old, before, group), meaning::of_group(new, group, before));
        meaning::differences(path, &from, &to, &mut found);
        changes.extend(
            found.drain(..).filter_map(|difference| judged(old, new, impacts, Some((before, group)), difference)),
        );
    }
    let may_be_renamed = changes.iter().any(|change| change.impact == Impact::Add);
    for group in gone {
        let removed = Difference { path: Path::group(group.index), from: outline(group), to: Value::Null };
        let note = if may_be_renamed { "To rename a group and keep its nodes, give it its old id." } else { "" };
        let (effect, others) = membership(old, impacts, group, Effect::of(Impact::Remove).note(note));
        let change = describe(old, old, removed, effect, [vec![group], others].concat(), group.nodes);
        changes.push(Change { field: None, ..change });
    }
    changes
        .into_iter()
        .sorted_by_key(|change| (change.alerts.is_empty(), std::cmp::Reverse(change.impact)))
        .collect_vec()
}

/// The acceptances that one design has and the other lacks. They reach no cloud, but they hide findings.
pub fn acceptances(old: &Design, new: &Design) -> Vec<String> {
    let only_in = |one: &Design, other: &Design, verb: &str| -> Vec<String> {
        let entries = one.accept.iter().filter(|entry| !other.accept.contains(entry));
        let line = |entry: &Acceptance| {
            let what = quoted(if entry.finding.is_empty() { &entry.code } else { &entry.finding });
            let place = if entry.path.is_empty() { "anywhere".into() } else { format!("at {}", quoted(&entry.path)) };
            format!("{verb} {what} {place}, with the reason {}.", quoted(&entry.reason))
        };
        entries.map(line).collect()
    };
    [only_in(new, old, "Now accepts"), only_in(old, new, "No longer accepts")].concat()
}

/// The effect of a group that comes or goes, and the other groups that it reaches.
fn membership<'a>(old: &'a Cluster, impacts: &Impacts, group: &Group, effect: Effect) -> (Effect, Vec<&'a Group>) {
    let effect = (impacts.membership)(old, group, effect.reaching(|_| false));
    (effect, old.design.groups.iter().filter(|other| other.id != group.id && (effect.reaches)(other)).collect())
}

/// Each new group's earlier self, by id or else by name, and the old groups that are left over.
pub fn pair_groups<'a>(old: &'a Cluster, new: &Cluster) -> (Vec<Option<&'a Group>>, Vec<&'a Group>) {
    let mut left: Vec<_> = old.design.groups.iter().collect();
    let mut earlier = vec![None; new.design.groups.len()];
    let keys: [fn(&Group) -> &String; 2] = [|group| &group.id, |group| &group.name];
    for key in keys {
        for (group, slot) in new.design.groups.iter().zip(&mut earlier).filter(|(_, slot)| slot.is_none()) {
            *slot = left.iter().position(|other| key(other) == key(group)).map(|at| left.remove(at));
        }
    }
    (earlier, left)
}

fn outline(group: &Group) -> Value {
    match group.pool() {
        Some(pool) => json!({"role": group.role.key(), "limits": pool.limits}),
        None => json!({"role": group.role.key(), "nodes": group.nodes, "machine": group.machine.to_value()}),
    }
}

fn judged(
    old: &Cluster,
    new: &Cluster,
    impacts: &Impacts,
    groups: Option<(&Group, &Group)>,
    difference: Difference,
) -> Option<Change> {
    let case = Case { old, new, groups, path: &difference.path, from: &difference.from, to: &difference.to };
    if let Some((effect, reached)) = tags::on_groups(old, &case, impacts) {
        return Some(describe(old, new, difference, effect, reached, 0));
    }
    let (effect, place) = (judge::effect(&case, impacts)?, case.place());
    let is_reached = |group: &&Group| {
        let now = new.design.groups.iter().find(|now| now.id == group.id);
        let is_there =
            place.is_none_or(|place| place == old.design.region || group.zones.iter().any(|zone| zone == place));
        match effect.impact {
            Impact::ReplaceCluster => true,
            Impact::Rolling | Impact::Manual | Impact::ReplaceGroup => is_there && now.is_some_and(effect.reaches),
            _ => false,
        }
    };
    let reached = groups.map_or_else(|| old.design.groups.iter().filter(is_reached).collect(), |(old, _)| vec![old]);
    let (lost, earlier) = (case.nodes_lost(), case.earlier_path());
    let mut change = describe(old, new, difference, effect, reached, lost);
    let before = show_variables(&old.design, &earlier, &mut change.from);
    let after = change.field.as_ref().is_some_and(|path| show_variables(&new.design, path, &mut change.to));
    if (before || after) && !change.from.is_null() && !change.to.is_null() && change.impact != Impact::InPlace {
        change
            .alerts
            .push("A variable's value is not known here. If the id stays the same, the cloud does too.".into());
    }
    if let Some((_, group)) = groups {
        change.groups = vec![group.id.clone()];
    }
    Some(change)
}

/// Spells a field's variables as the design does, and says whether it has any.
fn show_variables(design: &Design, field: &Path, value: &mut Value) -> bool {
    let mut names = design.variables().iter().filter(|(path, _)| path.starts_with(field)).peekable();
    let has_any = names.peek().is_some();
    for (_, name) in names {
        let ids = match value {
            Value::Array(items) => &mut items[..],
            _ => std::slice::from_mut(value),
        };
        ids.iter_mut().filter(|id| **id == variables::stand_in(name)).for_each(|id| *id = variables::named(name));
    }
    has_any
}

/// `reached` are groups of the old design, and `lost` is how many of their nodes go for good.
fn describe(old: &Cluster, new: &Cluster, what: Difference, effect: Effect, reached: Vec<&Group>, lost: u64) -> Change {
    let impact = effect.impact;
    let lost = if impact == Impact::Refused { 0 } else { lost };
    let is_replaced = matches!(impact, Impact::ReplaceGroup | Impact::ReplaceCluster);
    let members: u64 = reached.iter().filter(|group| group.role.runs_etcd()).map(|group| group.nodes).sum();
    let members_lost = if is_replaced { members } else { lost.min(members) };
    let with_disks = || reached.iter().filter(|group| !group.data_disks.is_empty() && group.max_nodes() > 0);
    let loses_disks = (is_replaced || effect.rebuilds || lost > 0) && with_disks().next().is_some();
    let in_parallel = reached.iter().any(|group| group.role.runs_etcd() && group.max_unavailable > 1);

    let mut alerts = Vec::new();
    let several = counted(members, "etcd member");
    if impact == Impact::ReplaceCluster {
        alerts.push("Replaces the cluster. Everything in it is lost.".into());
    } else {
        if is_replaced {
            let names = listed(reached.iter().map(|group| quoted(&group.name)), "and");
            alerts.extend((!reached.is_empty()).then(|| format!("Replaces every node of {names}.")));
        }
        if loses_disks {
            let names = listed(with_disks().map(|group| quoted(&group.name)), "and");
            alerts.push(format!("Data disks of {names} are deleted with their nodes."));
        }
        if members_lost > 0 {
            let all = old.etcd_members();
            let outcome =
                if all - members_lost < quorum(all) { " If they go at once, etcd loses its quorum." } else { "" };
            alerts.push(format!("Takes away {members_lost} of {}.{outcome}", counted(all, "etcd member")));
        } else if members > 1 && impact == Impact::Rolling && in_parallel {
            alerts.push(format!("Reaches {several}, and upgrade.max_unavailable lets several stop at once."));
        } else if members > 1 && matches!(impact, Impact::Rolling | Impact::Manual) {
            alerts.push(format!("Reaches {several}. Only one may be down at a time."));
        }
    }
    if effect.erases && impact != Impact::ReplaceCluster {
        alerts.push("Erases the cluster's state, unless you restore it from a snapshot.".into());
    }
    let is_guarded = old.design.protect && old.design.makes_cluster();
    if is_guarded && (impact == Impact::ReplaceCluster || members_lost > 0 && impact != Impact::Manual) {
        alerts.push("Deletion protection is on. First apply the old design with protect: false.".into());
    }
    if what.path == Path::of("protect") && !new.design.protect {
        alerts.push("Switches off deletion protection.".into());
    }
    if what.path == Path::of("region") {
        alerts.extend(left_behind(old, new));
    }
    Change {
        path: what.path.spell(&new.design),
        field: Some(what.path),
        from: what.from,
        to: what.to,
        impact,
        loses_data: impact == Impact::ReplaceCluster || effect.erases || loses_disks || members_lost > 0,
        note: effect.note,
        steps: effect.steps,
        alerts,
        groups: reached.iter().map(|group| group.id.clone()).collect(),
    }
}

/// What a design that has moved still holds of its old region.
fn left_behind(old: &Cluster, new: &Cluster) -> Option<String> {
    let is_regional = |id: &CloudId| {
        id.reach == Reach::Region
            || id.path == Path::of("network.existing") && !new.catalog.cloud.choices.global_networks
    };
    let before: BTreeSet<_> = old.design.cloud_ids().into_iter().map(|id| id.text).collect();
    let ids = new.design.cloud_ids().into_iter().filter(|id| is_regional(id) && before.contains(&id.text));
    let prices = Path::of("prices");
    let has_old_prices = new.design.get(&prices).is_some_and(|now| Some(now) == old.design.get(&prices));
    let kept = ids.map(|id| id.path).chain(has_old_prices.then_some(prices));
    let kept: Vec<_> = kept.map(|path| quoted(&path.spell(&new.design))).collect();
    (!kept.is_empty()).then(|| format!("Still as they were for the old region: {}.", listed(kept, "and")))
}

impl Change {
    /// "4 → 6", on one line.
    pub fn values(&self) -> String {
        match (&self.from, &self.to) {
            (Value::Null, only) | (only, Value::Null) if matches!(self.impact, Impact::Add | Impact::Remove) => {
                shown(only)
            }
            (from, to) => format!("{} → {}", shown(from), shown(to)),
        }
    }
}

fn shown(value: &Value) -> String {
    match value {
        Value::Null => "not set".into(),
        Value::String(text) if !text.is_empty() && crate::text::is_alphanumeric(text, "-_./:=+") => text.clone(),
        Value::String(text) => quoted(text),
        Value::Array(items) => format!("[{}]", items.iter().map(shown).collect::<Vec<_>>().join(", ")),
        Value::Object(entries) => {
            let entries: Vec<_> = entries.iter().map(|(key, value)| format!("{key}: {}", shown(value))).collect();
            format!("{{{}}}", entries.join(", "))
        }
        other => other.to_string(),
    }
}

/// "3 changes: 1 replace-group and 2 in-place."
pub fn summary(changes: &[Change]) -> String {
    let impacts = crate::text::distinct(changes.iter().map(|change| change.impact));
    let tally = |impact: Impact| {
        format!("{} {}", changes.iter().filter(|change| change.impact == impact).count(), impact.key())
    };
    match changes.len() as u64 {
        0 => "No changes.".into(),
        count => format!("{}: {}.", counted(count, "change"), listed(impacts.into_iter().map(tally), "and")),
    }
}
