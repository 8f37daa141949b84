//! Whether the export can take a running pool over as it is.

use std::collections::BTreeMap;

use super::super::adoption::{self, Adopted, CLOUD as CLOUD_KEY, CLUSTER, CLUSTER_ID, RANDOM};
use super::super::cloud::Cloud;
use super::super::{nodes, options as o};
use crate::check::Finding;
use crate::check::kit::*;
use crate::text::plain;

const PROVIDERS: &str = "The source of the three Terraform providers";

pub const REPLACED: Rule = Rule::error(
    "adopted-pool-replaced",
    PROVIDERS,
    replaced,
    "A running pool cannot change its flavor, zone, disks or system. Only a new pool can have others.",
);
pub const RESIZED: Rule = Rule::warning(
    "cce-adopted-pool-resized",
    PROVIDERS,
    resized,
    "Two providers do not read a pool's size when they import it, and send the design's with the first update.",
);

const NEW_GROUP: &str = "To change it, add a new group, drain this one, then remove it.";

fn replaced(cluster: &Cluster, report: &mut Report) {
    let design = &cluster.design;
    for group in design.groups.iter().filter(|group| group.options().changes(&o::POOL_ID)) {
        let Some(pool) = Adopted::of(group) else {
            would_replace(report, group, group.option_path(&o::STANDALONE), "Making its nodes standalone")
                .offer_removal("Keep the pool");
            continue;
        };
        if pool.get(CLUSTER_ID).is_none() {
            report
                .at(group.option_path(&o::POOL_ID), "Nothing is recorded of this pool")
                .because("The export would make a new one. Import its state with --adopt.")
                .offer_removal("Make a new pool");
            continue;
        }
        home(design, group, &pool, report);
        zones(cluster, group, &pool, report);
        adoption::fixed_fields(Cloud::of(design)).for_each(|field| fixed(group, &pool, field, report));
        unheld(design, group, &pool, report);
    }
    let ids = design.groups.iter().filter_map(|group| Some((group.options().owned(&o::POOL_ID)?, group)));
    for (_, group) in repeats(ids) {
        let options = [&o::POOL_ID, &o::ADOPTED, &o::CLOUD_NAME];
        report
            .at(group.option_path(&o::POOL_ID), "Another group adopts the same pool")
            .because("Each would undo the other's changes, and removing either would delete the pool.")
            .offer("Make a new pool", options.map(|field| Edit::Remove(group.option_path(field))));
    }
}

fn would_replace<'a>(report: &'a mut Report, group: &Group, path: Path, what: &str) -> &'a mut Finding {
    report.at(path, format!("{what} would replace the adopted pool {}", quoted(&group.name))).because(NEW_GROUP)
}

fn home(design: &Design, group: &Group, pool: &Adopted, report: &mut Report) {
    let (name, cloud) = (pool.get(CLUSTER), pool.get(CLOUD_KEY));
    if design.existing_cluster.as_deref().is_none_or(|now| name.is_some_and(|name| name != now)) {
        would_replace(report, group, Path::of("existing_cluster"), "Another cluster").offer_text(name);
    }
    if cloud != Some(Cloud::of(design).key()) {
        would_replace(report, group, Design::option_path(&o::CLOUD), "Another cloud").offer_text(cloud);
    }
}

fn zones(cluster: &Cluster, group: &Group, pool: &Adopted, report: &mut Report) {
    let had = match pool.get("zones") {
        Some(RANDOM) => cluster.catalog.zones().to_vec(),
        zone => Vec::from_iter(zone.map(str::to_owned)),
    };
    if !had.is_empty() && (had.len() != group.zones.len() || had.iter().any(|zone| !group.zones.contains(zone))) {
        would_replace(report, group, group.path("zones"), "A change of zones")
            .offer(format!("Use {}", listed(&had, "and")), [Edit::set(group.path("zones"), had)]);
    }
}

/// A field's values by their keys in the record.
fn values(group: &Group, field: &str) -> BTreeMap<String, String> {
    let disk = |keys: String, disk: &crate::design::Disk| {
        [(format!("{keys}.type"), disk.kind.clone()), (format!("{keys}.size_gb"), disk.size_gb.to_string())]
    };
    let single = |value: Option<String>| value.map(|value| (field.to_owned(), value)).into_iter().collect();
    match field {
        "machine" => single(Some(group.machine.name().into())),
        "max_pods" => single(group.max_pods.map(|pods| pods.to_string())),
        "boot_disk" => disk(field.into(), &group.boot_disk).into(),
        "data_disks" => {
            group.data_disks.iter().enumerate().flat_map(|(at, each)| disk(format!("{field}.{at}"), each)).collect()
        }
        "tags" => group.own_tags.iter().map(|(key, value)| (format!("{field}.{key}"), value.clone())).collect(),
        _ => {
            let option = crate::design::field::fields_of(o::GROUP)
                .find(|option| field.strip_prefix("options.") == Some(option.key) && group.options().changes(option));
            single(option.map(|option| plain(group.options().at(option.key).0)))
        }
    }
}

fn fixed(group: &Group, pool: &Adopted, field: &str, report: &mut Report) {
    let (had, has) = (pool.under(field), values(group, field));
    if field == "data_disks" && had.len() != has.len() {
        would_replace(report, group, group.path(field), "Another number of data disks");
        return;
    }
    let added = has.keys().filter(|key| !had.contains_key(*key));
    for key in had.keys().chain(added).filter(|key| had.get(*key) != has.get(*key)) {
        let path = key.strip_prefix("tags.").map_or_else(|| group.path(key), |tag| group.path(field).key(tag));
        let finding = would_replace(report, group, path, &format!("A change of {}", quoted(key)));
        let is_count = matches!(key.rsplit('.').next(), Some("size_gb" | "max_pods")) && field != "tags";
        match had.get(key).map(|text| (text, text.parse::<u64>())) {
            Some((_, Ok(count))) if is_count => finding.offer_value(count),
            Some((text, _)) => finding.offer_value(text.as_str()),
            None if key == "machine" => finding,
            None => finding.offer_removal("Remove it"),
        };
    }
}

/// What differs from the start, and the export therefore ignores.
fn unheld(design: &Design, group: &Group, pool: &Adopted, report: &mut Report) {
    let (cleared, lacks): (Vec<_>, Vec<_>) =
        pool.lacks().into_iter().partition(|name| adoption::CLEARED.contains(name));
    let path = group.option_path(&o::ADOPTED);
    if !lacks.is_empty() {
        would_replace(report, group, path.clone(), &format!("Leaving out its {}", listed(lacks, "and")))
            .because("A design cannot hold that, so the export ignores it and the pool stays. A pool made anew would lack it.")
            .at_most(Warning);
    }
    if !cleared.is_empty() {
        report
            .at(path, format!("The design does not hold the pool's {}", listed(cleared, "and")))
            .because(
                "The export ignores it, so it stays. The figures leave it out, and a pool made anew would lack it.",
            )
            .at_most(Warning);
    }
    for key in
        design.tags.keys().filter(|key| Cloud::of(design) == Cloud::Telekom && !group.own_tags.contains_key(*key))
    {
        would_replace(report, group, Path::of("tags").key(key), &format!("The tag {}", quoted(key)))
            .because("The export ignores an adopted pool's tags, so its nodes do not get this one.")
            .at_most(Warning);
    }
}

fn resized(cluster: &Cluster, report: &mut Report) {
    let design = &cluster.design;
    let at_risk = |group: &&Group| adoption::is_adopted(group) && nodes::scales(group);
    for group in design.groups.iter().filter(at_risk).filter(|_| Cloud::of(design) != Cloud::Huawei) {
        report
            .at(group.path("nodes"), format!("Each update sets the adopted pool to {}", counted(group.nodes, "node")))
            .because("The first apply is one, and it deletes any nodes beyond that. Give the number that run now.");
    }
}
