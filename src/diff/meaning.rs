//! What a design means: its settings with every default filled in, and where two such meanings differ.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::cluster::Cluster;
use crate::design::field::{Kind, Section, fields_of};
use crate::design::{Disk, Group, Nat, Path, Pool, Settings};
use crate::text::distinct;

pub struct Difference {
    pub path: Path,
    pub from: Value,
    pub to: Value,
}

fn record<const N: usize>(entries: [(&str, Value); N]) -> Value {
    entries.into_iter().collect()
}

fn pairs(pairs: &BTreeMap<String, String>) -> Value {
    pairs.clone().into_iter().collect()
}

/// A list whose order and repeats mean nothing.
fn set(items: &[String]) -> Value {
    let mut items = distinct(items.to_vec());
    items.sort();
    items.into()
}

fn options(given: Settings, sections: &'static [Section]) -> Value {
    let mut record = Map::new();
    for field in fields_of(sections) {
        let value = match field.kind {
            Kind::List(_) if field.ordered => given.texts(field).into(),
            Kind::List(_) => set(&given.texts(field)),
            Kind::Map(_) => pairs(&given.pairs(field)),
            _ if given.changes(field) => given.at(field.key).0.clone(),
            _ => field.default_value().into(),
        };
        record.insert(field.key.into(), value);
    }
    record.into()
}

/// `other` is the design that this one is compared with. What follows from another change is left out of both.
pub fn of_cluster(cluster: &Cluster, other: &Cluster) -> Value {
    let (design, network, access) = (&cluster.design, &cluster.design.network, &cluster.design.access);
    let same_region = design.region == other.design.region;
    let mut masters = design.control_plane_zones.clone();
    masters.sort();
    if !cluster.facts.managed().is_some_and(|managed| managed.master_per_entry) {
        masters.dedup();
    }
    let nat = match network.nat {
        Nat::PerZone => "per-zone",
        Nat::Single => "single",
        Nat::None => "none",
    };
    let names_dns = network.dns.is_some() || other.design.network.dns.is_some();
    let network = record([
        ("existing", network.existing.clone().into()),
        ("cidr", network.cidr.as_str().into()),
        ("subnets", same_region.then(|| subnets(cluster, other)).into()),
        ("nat", nat.into()),
        ("pods", network.pods.clone().into()),
        ("services", network.services.as_str().into()),
        ("dns", cluster.dns().filter(|_| names_dns).into()),
    ]);
    let access = record([
        ("api", if access.public_api { "public" } else { "private" }.into()),
        ("api_cidrs", set(&access.api_cidrs)),
        ("ssh_cidrs", set(&access.ssh_cidrs)),
        ("ssh_keys", access.ssh_keys.clone().into()),
    ]);
    record([
        ("name", design.name.as_str().into()),
        ("region", design.region.as_str().into()),
        ("kubernetes", design.kubernetes.trim_start_matches('v').into()),
        ("protect", design.protect.into()),
        ("existing_cluster", design.existing_cluster.clone().into()),
        ("tags", pairs(&design.tags)),
        ("network", network),
        ("access", access),
        ("control_plane", record([("zones", same_region.then_some(masters).into())])),
        ("options", options(design.options(), design.dialect.options)),
    ])
}

fn subnets(cluster: &Cluster, other: &Cluster) -> Value {
    let mut subnets = Map::new();
    for subnet in &cluster.layout.subnets {
        let twin = other.layout.subnet(&subnet.place);
        if twin.is_none() && cluster.layout.zones.binary_search(&subnet.place).is_ok() {
            continue;
        }
        let choice = cluster.design.network.subnets.get(&subnet.place).cloned().unwrap_or_default();
        let follows_range = subnet.carved && twin.is_some_and(|twin| twin.carved);
        let range = choice.cidr.or(subnet.range.filter(|_| !follows_range).map(|range| range.to_string()));
        let settings = record([
            ("cidr", range.into()),
            ("id", choice.id.into()),
            ("public_cidr", choice.public_cidr.into()),
            ("public_id", choice.public_id.into()),
        ]);
        subnets.insert(subnet.place.clone(), settings);
    }
    subnets.into()
}

fn disk(disk: &Disk) -> Value {
    record([
        ("name", disk.name.as_str().into()),
        ("type", disk.kind.as_str().into()),
        ("size_gb", disk.size_gb.into()),
        ("iops", disk.iops.into()),
        ("throughput_mibps", disk.throughput_mibps.into()),
        ("mount", disk.mount.clone().into()),
    ])
}

pub fn of_group(cluster: &Cluster, group: &Group, other: &Group) -> Value {
    let autoscaling = group
        .autoscaling
        .map(|limits| record([("min", limits.min.into()), ("max", limits.max.into()), ("even", limits.even.into())]));
    let gpu = group.gpu.as_ref().map(|gpu| record([("type", gpu.kind.clone().into()), ("count", gpu.count.into())]));
    let is_held = group.kubernetes.is_some() || other.kubernetes.is_some();
    let version = group.kubernetes.as_ref().unwrap_or(&cluster.design.kubernetes).trim_start_matches('v');
    let upgrade = record([("max_surge", group.max_surge.into()), ("max_unavailable", group.max_unavailable.into())]);
    let counted = |value| if group.pool().or(other.pool()).is_none() { value } else { Value::Null };
    let pool = |pool: &Pool| record([("requirements", set(&pool.requirements)), ("limits", pairs(&pool.limits))]);
    let same_role = group.role == other.role;
    // A tag that only the design gives is a change of the design's.
    let mut tags = group.tags.clone();
    tags.retain(|key, _| group.own_tags.contains_key(key) || other.own_tags.contains_key(key));
    record([
        ("name", group.name.as_str().into()),
        ("id", group.id.as_str().into()),
        ("role", group.role.key().into()),
        ("schedulable", same_role.then_some(group.schedulable).into()),
        ("zones", group.zones.clone().into()),
        ("nodes", counted(group.nodes.into())),
        ("autoscaling", counted(autoscaling.into())),
        ("machine", counted(group.machine.to_value())),
        ("karpenter", group.pool().map(pool).into()),
        ("gpu", gpu.into()),
        ("spot", group.spot.into()),
        ("boot_disk", disk(&group.boot_disk)),
        ("data_disks", group.data_disks.iter().map(disk).collect()),
        ("kubernetes", is_held.then_some(version).into()),
        ("max_pods", group.max_pods.into()),
        ("upgrade", same_role.then_some(upgrade).into()),
        ("labels", pairs(&group.labels)),
        ("taints", set(&group.taints.iter().map(ToString::to_string).collect::<Vec<_>>())),
        ("tags", pairs(&tags)),
        ("options", options(group.options(), cluster.design.dialect.group_options)),
    ])
}

/// Records are compared key by key and lists of records item by item. Anything else differs as a whole.
pub fn differences(path: Path, from: &Value, to: &Value, found: &mut Vec<Difference>) {
    match (from, to) {
        _ if from == to => {}
        (Value::Object(old), Value::Object(new)) => {
            for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                differences(path.key(key), &from[key], &to[key], found);
            }
        }
        (Value::Array(old), Value::Array(new)) if old.iter().chain(new).any(Value::is_object) => {
            (0..old.len().max(new.len())).for_each(|at| differences(path.index(at), &from[at], &to[at], found));
        }
        _ => found.push(Difference { path, from: without_nulls(from), to: without_nulls(to) }),
    }
}

fn without_nulls(value: &Value) -> Value {
    let mut value = value.clone();
    if let Value::Object(entries) = &mut value {
        entries.retain(|_, value| !value.is_null());
    }
    value
}
