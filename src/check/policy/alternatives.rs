//! The machines that a group may get in place of its own.

use serde_json::Value;

use crate::catalog::MachineType;
use crate::cluster::Cluster;
use crate::design::field::{Field, Kind, fields_of};
use crate::design::{Design, Edit, Group, Machine, Path};
use crate::figures::cost;
use crate::yaml::number_value;

/// A list that goes with the machine holds the types to fall back on.
pub fn lists(design: &Design) -> impl Iterator<Item = &'static Field> {
    fields_of(design.dialect.group_options).filter(|field| field.follows_machine && matches!(field.kind, Kind::List(_)))
}

/// Each with the place where it is written.
pub fn of(design: &Design, group: &Group) -> Vec<(Path, String)> {
    let listed = |field: &'static Field| {
        let names = group.options().texts(field).into_iter().enumerate();
        names.map(move |(index, name)| (group.option_path(field).index(index), name))
    };
    lists(design).flat_map(listed).collect()
}

/// What a machine type gives one of a group's fields.
pub fn fact(machine: &MachineType, field: &str) -> Option<Value> {
    match field {
        "machine.cores" => Some(machine.vcpu.into()),
        "machine.memory_gb" => Some(number_value(machine.memory_mib as f64 / 1024.0)),
        "gpu.count" if machine.gpus > 0.0 => Some(number_value(machine.gpus)),
        "gpu.type" => machine.gpu_type.clone().map(Value::from),
        _ => None,
    }
}

/// The cluster if each group got its dearest machine, or one without a price. `None` if that changes nothing.
pub fn at_their_dearest(cluster: &Cluster) -> Option<Cluster> {
    let dearer = |group: &Group| {
        let price = |name: &str| {
            let mut on_it = group.clone();
            on_it.machine = Machine::Named(name.into());
            cost::machine_price(cluster, &on_it).unwrap_or(f64::INFINITY)
        };
        let names = of(&cluster.design, group).into_iter().map(|(_, name)| name);
        let dearest = names.max_by(|one, other| price(one).total_cmp(&price(other)))?;
        (price(&dearest) > price(group.machine.name())).then(|| Edit::set(group.path("machine"), dearest))
    };
    let edits: Vec<_> =
        cluster.design.groups.iter().filter(|group| group.pool().is_none()).filter_map(dearer).collect();
    let pools: Vec<_> = cluster.design.groups.iter().filter_map(|group| dearest_launch(cluster, group)).collect();
    if edits.is_empty() && pools.is_empty() {
        return None;
    }
    let mut dearest = cluster.edited(&edits).ok()?;
    pools.into_iter().for_each(|pool| _ = dearest.put(pool));
    Some(dearest)
}

/// A pool, filled to its limits with the type that makes that dearest.
fn dearest_launch(cluster: &Cluster, group: &Group) -> Option<Group> {
    let price = |pool: &Group| {
        let cost = cost::of_nodes(cluster, pool, [pool.max_nodes(); 3]);
        cost::machine_price(cluster, pool).and(cost.total()[2]).unwrap_or(f64::INFINITY)
    };
    let priced = cluster.launchable(group).into_iter().map(|launch| launch.of(group)).map(|pool| (price(&pool), pool));
    priced.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, pool)| pool)
}
