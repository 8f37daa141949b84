//! Whether the export takes a running pool over as it is. The pool's exported block is compared with the record.

use super::super::adopted::{Adopted, REPLACING, name_of, spelled};
use super::super::export::{location, pool};
use super::super::options as o;
use super::SOURCE;
use crate::check::kit::*;
use crate::targets::shared::takeover::record::{REPLACED_WHY, adopted_twice, item, parts};
use crate::terraform::{Expr, Item};

pub const REPLACED: Rule = Rule::error("adopted-pool-replaced", SOURCE, replaced, REPLACED_WHY);
pub const KEPT: Rule = Rule::warning(
    "gke-adopted-setting-kept",
    SOURCE,
    kept,
    "What a running pool has and a design cannot hold is ignored by the export, so that the pool stays as it is.",
);

fn replaced(cluster: &Cluster, report: &mut Report) {
    for group in &cluster.design.groups {
        let path = group.option_path(&o::ADOPTED_POOL);
        let Some(running) = Adopted::of(group) else {
            if group.options().changes(&o::ADOPTED_POOL) {
                report
                    .at(path, "This is not the id of a pool, so a new pool would be made")
                    .because("It has the form projects/PROJECT/locations/LOCATION/clusters/CLUSTER/nodePools/NAME.");
            }
            continue;
        };
        if cluster.design.existing_cluster.as_deref() != Some(running.cluster) || location(cluster) != running.location
        {
            report.at(path, format!("Pool {} would be replaced", quoted(running.name))).because(format!(
                "It runs in cluster {} in {}. existing_cluster and control_plane.zones have to say so.",
                quoted(running.cluster),
                quoted(running.location)
            ));
        }
        settings(cluster, report, group, &running);
    }
    adopted_twice(cluster, report);
}

fn settings(cluster: &Cluster, report: &mut Report, group: &Group, running: &Adopted) {
    let (block, ignored) = (pool::pool(cluster, group, Expr::Null), pool::ignored(cluster, group));
    let find = |attribute| item(&block, attribute).or_else(|| item(&block, &format!("node_config.{attribute}")));
    for &(attribute, field, stays_without) in REPLACING {
        let is_ignored = ignored.iter().any(|ignored| attribute.split('.').next() == Some(name_of(ignored)));
        if is_ignored || stays_without.is_some_and(|holder| find(holder).is_none()) {
            continue;
        }
        let written = match find(attribute) {
            Some(Item::Attribute(_, value)) => spelled(attribute, parts(value)),
            _ => None,
        };
        let (had, written) = (running.had(attribute), written.as_deref());
        if had != written {
            let [had, written] = [had, written].map(|value| value.map_or("none".into(), quoted));
            report.at(group.path(field), format!("Pool {} would be replaced", quoted(running.name))).because(format!(
                "Its {attribute} is {had}, and the export has {written}. All its nodes would go at once. Put the \
                 setting back, or make the change in a new group."
            ));
        }
    }
}

fn kept(cluster: &Cluster, report: &mut Report) {
    for (group, running) in cluster.design.groups.iter().filter_map(|group| Some((group, Adopted::of(group)?))) {
        for name in running.kept().into_iter().map(name_of) {
            report
                .at(
                    group.option_path(&o::ADOPTED_SETTINGS).key(name),
                    format!("The design cannot hold this pool's {name}"),
                )
                .because(
                    "The pool would be replaced or changed for it, so the export lists it under ignore_changes. Edits \
                     to it have no effect, and a pool that is ever made again has only what the design says.",
                );
        }
    }
}
