//! What a running pool had when it was adopted, and whether an export still says the same.

use itertools::Itertools;

use super::{ADOPTED_POOL, ADOPTED_SETTINGS, ADOPTION, is_adopted, resource_of};
use crate::check::kit::*;
use crate::diff::effect::Effect;
use crate::import::Sheet;
use crate::terraform::eval::{Config, Data, Resource, Value};
use crate::terraform::{Block, Expr, Item, hcl::inline};

pub const REPLACED_WHY: &str = "Some settings of a running pool cannot change. An apply would delete the pool with all its nodes, and make another.";
pub const EDITED: Effect = Effect::manual(&["Make sure that the running pool has these values, or put them back."])
    .note("This is a record of the pool. If it is wrong, check misses a change that replaces the pool.");

const CLUSTER: &str = "cluster";
const NAME: &str = "name";
/// How the record says that a block is there.
const PRESENT: &str = "set";

/// The attributes whose change replaces a pool, each with its field in the design.
pub type Fixed = &'static [(&'static str, &'static str)];

pub fn had<'a>(group: &'a Group, attribute: &str) -> Option<&'a str> {
    group.options().at(ADOPTED_SETTINGS.key).at(attribute).0.as_str().filter(|_| is_adopted(group))
}

/// The running pool's name in the cloud.
pub fn name(group: &Group) -> Option<&str> {
    had(group, NAME)
}

/// The parts in order, or nothing where that is the same as leaving the attribute out.
fn spelled(parts: Vec<String>) -> Option<String> {
    Some(parts.into_iter().sorted().join(" ")).filter(|text| !matches!(&**text, "" | "0" | "false"))
}

/// `cluster` is what the design has as `existing_cluster`.
pub fn write(config: &Config, pool: &Resource, cluster: &Value, fixed: Fixed, sheet: &mut Sheet) {
    let (here, block) = (pool.value.absent(), resource_of(&pool.address));
    let instances = config.of_kind(&[&pool.kind]).filter(|other| resource_of(&other.address) == block).count();
    match pool.value.get("id").text() {
        Some(id) => sheet.set("options.adopted_pool", id, &here),
        None => sheet.placeholder("options.adopted_pool", "your-pool-id", &here),
    }
    sheet.set("options.adopted_from", format!("{} ({})", pool.address, counted(instances as u64, "instance")), &here);
    let attributes = fixed.iter().map(|(attribute, _)| *attribute).chain([NAME]);
    let settings = attributes.filter_map(|attribute| {
        let parts = pool.value.get(attribute).items().into_iter().map(|part| match part.data {
            Data::Unknown => "hidden in the state; write its value here".into(),
            _ => part.text().unwrap_or_else(|| PRESENT.into()),
        });
        Some((attribute.to_owned(), here.with_text(&spelled(parts.collect())?)))
    });
    sheet.pairs("options.adopted_settings", settings.chain([(CLUSTER.into(), cluster.clone())]).collect(), |_| true);
}

/// Says so, for the pool of an existing cluster, since an export of it may have held a record.
pub fn not_written(pool: &Value, sheet: &mut Sheet) {
    let state =
        Value { doubt: Some("the running pool; import its state with --adopt".into()), ..pool.with(Data::Unknown) };
    ADOPTION.iter().for_each(|field| sheet.option(field, &state));
}

/// Compares the record of each adopted pool with the block that `export` writes for it.
pub fn check(cluster: &Cluster, report: &mut Report, fixed: Fixed, export: fn(&Cluster, &Group) -> Vec<Block>) {
    for group in cluster.design.groups.iter().filter(|group| is_adopted(group)) {
        let summary = format!("Pool {} would be replaced", quoted(name(group).unwrap_or(&group.name)));
        let (path, home) = (group.option_path(&ADOPTED_POOL), had(group, CLUSTER));
        if name(group).is_none() || home.is_none() || cluster.design.existing_cluster.as_deref() != home {
            report.at(path, summary).because(
                "adopted_settings has to give its name, and the same cluster as existing_cluster. Import the state again.",
            );
            continue;
        }
        let Some(block) = export(cluster, group).pop() else { continue };
        for (attribute, field) in fixed {
            let written = item(&block, attribute).and_then(|found| match found {
                Item::Attribute(_, value) => spelled(parts(value)),
                _ => Some(PRESENT.into()),
            });
            let [had, written] = [had(group, attribute), written.as_deref()];
            if had.map(str::to_ascii_lowercase) != written.map(str::to_ascii_lowercase) {
                let [had, written] = [had, written].map(|value| value.map_or("none".into(), quoted));
                report.at(group.path(field), &summary).because(format!(
                    "Its {attribute} is {had}, and the export has {written}. All its nodes would go at once. Put the \
                     setting back, or make the change in a new group."
                ));
            }
        }
    }
    adopted_twice(cluster, report);
}

pub fn adopted_twice(cluster: &Cluster, report: &mut Report) {
    let ids = cluster.design.groups.iter().filter_map(|group| Some((group.options().owned(&ADOPTED_POOL)?, group)));
    for (_, group) in repeats(ids) {
        let record = ADOPTION.iter().map(|field| Edit::Remove(group.option_path(field))).collect_vec();
        report
            .at(group.option_path(&ADOPTED_POOL), "Another group adopts the same pool")
            .because("Each would undo the other's changes, and removing either would delete the pool.")
            .offer("Make this a new pool", record);
    }
}

/// What a block has at these dotted names.
pub fn item<'a>(block: &'a Block, names: &str) -> Option<&'a Item> {
    let (first, rest) = names.split_once('.').unwrap_or((names, ""));
    block.items.iter().find_map(|found| match found {
        Item::Block(inner) if inner.kind == first && !rest.is_empty() => item(inner, rest),
        Item::Block(inner) if inner.kind == first => Some(found),
        Item::Attribute(name, _) if name == names => Some(found),
        _ => None,
    })
}

pub fn parts(value: &Expr) -> Vec<String> {
    match value {
        Expr::Text(text) => vec![text.clone()],
        Expr::List(items) => items.iter().flat_map(parts).collect(),
        Expr::Object(entries) => {
            entries.iter().map(|(key, value)| format!("{key}={}", parts(value).concat())).collect()
        }
        other => vec![inline(other)],
    }
}
