//! Options, ranges and versions, where the target changes.

use super::{Change, Draft};
use crate::catalog::Release;
use crate::cluster::unsupported;
use crate::cluster::{Cluster, Facts};
use crate::design::field::{Field, Reach, Section, fields_of};
use crate::design::version::Version;
use crate::design::{Group, Path, ReadError, Step};
use crate::editing::words;

/// An option stays only where both targets share it: a like name can mean something else on another cloud.
pub fn drop_options(draft: &mut Draft) {
    let (design, new) = (&draft.before.design, &draft.target.facts.dialect);
    let mut drop = |holder: Path, old: &'static [Section], new: &'static [Section]| {
        let is_shared = |field: &Field| fields_of(new).any(|other| (other.key, other.help) == (field.key, field.help));
        for field in fields_of(old).filter(|field| !is_shared(field)) {
            draft.remove(holder.key(field.key), "The new target has no such option.");
        }
    };
    drop(Path::of("options"), design.dialect.options, new.options);
    for group in &design.groups {
        drop(group.path("options"), design.dialect.group_options, new.group_options);
    }
    if draft.changes_cloud() && design.get(&Path::of("prices")).is_some() {
        draft.remove(Path::of("prices"), "They are prices of the old cloud.");
    }
    for (name, _) in &design.quotas {
        if draft.changes_cloud() || draft.target.facts.limits.quotas.iter().all(|quota| quota.name != name) {
            draft.remove(Path::of("quotas").key(name), "It is a quota of the old target.");
        }
    }
}

/// Options that name something in the old region, and the prices that were entered for it.
pub fn drop_regional(draft: &mut Draft) {
    let ids = draft.before.design.cloud_ids().into_iter().filter(|id| id.reach == Reach::Region);
    // Subnets move with the network.
    for id in ids.filter(|id| !id.path.starts_with(&Path::of("network"))) {
        let is_item = matches!(id.path.steps().last(), Some(Step::Index(_)));
        let field = id.path.parent().filter(|_| is_item).unwrap_or(id.path);
        draft.remove(field, "It is in the old region. Give the new region's own.");
    }
    draft.remove(Path::of("prices"), "They are prices of the old region.");
}

pub fn drop_unsupported(draft: &mut Draft) -> Result<(), ReadError> {
    // Last first, so that positions in lists hold.
    for (path, why) in unsupported::find(&draft.cluster()?.design, draft.target.facts.unsupported).into_iter().rev() {
        draft.remove(path, why);
    }
    Ok(())
}

/// Ranges that were the old target's defaults would otherwise change unseen.
pub fn keep_ranges(draft: &mut Draft) {
    let (network, new) = (&draft.before.design.network, &draft.target.facts.dialect);
    let has_pod_range = (draft.before.facts.has_pod_range)(&draft.before.design);
    let ranges = [
        ("network.cidr", Some(&network.cidr), Some(new.cidr)),
        ("network.pods", network.pods.as_ref().filter(|_| has_pod_range), new.pods),
        ("network.services", Some(&network.services), Some(new.services)),
    ];
    for (keys, old, default) in ranges {
        match (old, default) {
            (Some(old), Some(default)) if old != default => {
                draft.set(Path::of(keys), old.as_str(), "Written out, since the default differs.");
            }
            (None, Some(default)) => draft.set(Path::of(keys), default, "Pods need a range of their own here."),
            (_, None) => draft.remove(Path::of(keys), "Pods take addresses from the subnets here."),
            _ => {}
        }
    }
}

pub fn map_versions(draft: &mut Draft) {
    let (design, catalog) = (&draft.before.design, draft.catalog.clone());
    let Some(old) = draft.before.version() else { return };
    let installs_itself = |facts: &Facts| facts.managed().is_none();
    let is_same_distribution = installs_itself(draft.before.facts) && installs_itself(draft.target.facts);
    let pins = catalog.cloud.versions.iter().any(|release| release.pinned.is_some());
    let is_offered =
        |release: &&Release| catalog.support_ended(release).is_none() && (!pins || release.pinned.is_some());
    let offered = || catalog.cloud.versions.iter().filter(is_offered).map(|release| release.minor);
    let Some(minor) = offered().min_by_key(|minor| minor.abs_diff(old.minor)) else { return };
    if is_same_distribution && (minor == old.minor || old.patch.is_some()) {
        return;
    }
    let why = "The nearest supported version.";
    draft.set(Path::of("kubernetes"), format!("1.{minor}"), why);
    for group in &design.groups {
        let Some(held) = group.kubernetes.as_deref().and_then(Version::parse) else { continue };
        match held.minor < minor && offered().any(|minor| minor == held.minor) {
            true => draft.set(group.path("kubernetes"), format!("1.{}", held.minor), why),
            false => draft.remove(group.path("kubernetes"), "The group follows the cluster's version."),
        }
    }
}

/// Lists what the design does not write, and yet is different now.
pub fn note_new_defaults(draft: &mut Draft, after: &Cluster) {
    for group in after.design.groups.iter().filter(|group| group.max_pods.is_none()) {
        let Some(old) = draft.before.design.groups.iter().find(|old| old.name == group.name) else { continue };
        let (from, to) = (draft.before.placement(old).max_pods, after.placement(group).max_pods);
        if from != to && old.max_pods.is_none() {
            draft.list(Change {
                path: group.path("max_pods").spell(&after.design),
                setting: words::place(&after.design, &group.path("max_pods")),
                from: Some(from.to_string()),
                to: Some(to.to_string()),
                why: "The default for this machine.".into(),
            });
        }
    }
}

/// Some clouds taint Arm and GPU nodes by themselves, so the design's own taints do not show this change.
pub fn note_taints(draft: &mut Draft, after: &Cluster) {
    let own = |cluster: &Cluster, group: &Group| (cluster.facts.limits.own_taint)(cluster, group);
    for group in &after.design.groups {
        let Some(old) = draft.before.design.groups.iter().find(|old| old.name == group.name) else { continue };
        let (from, to) = (own(draft.before, old), own(after, group));
        let why = match to {
            Some(_) => "The cloud adds this taint, so only pods that tolerate it run there.",
            None => "The old cloud added this taint. Add it yourself to keep other pods off.",
        };
        if from != to {
            draft.list(Change {
                path: group.path("taints").spell(&after.design),
                setting: words::place(&after.design, &group.path("taints")),
                from: from.map(str::to_owned),
                to: to.map(str::to_owned),
                why: why.into(),
            });
        }
    }
}
