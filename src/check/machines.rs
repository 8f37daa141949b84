//! The machines that a group could have instead of its own.

use std::fmt;

use super::kit::*;
use crate::design::field::fields_of;
use crate::design::{Machine, Shape};
use crate::figures::fit::Room;
use crate::figures::{capacity, cost};

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub machine: Machine,
    /// Attached, not built in.
    pub gpus: u64,
    /// What pods can have of one node.
    pub room: Room,
    /// Of one node with its disks, as far as those are priced; `None` where the machine is not.
    pub monthly: Option<f64>,
    /// The same without the spot discount, which ranks machines whose spot price is unknown.
    pub on_demand: Option<f64>,
    pub is_everyday: bool,
    /// The vCPUs and a quarter of the GiB that are paid for, with one more for the node's disks and own pods.
    pub bulk: u64,
}

impl Candidate {
    /// The group's own machine; `None` where the catalogue lacks it.
    pub fn own(cluster: &Cluster, group: &Group) -> Option<Self> {
        let capacity::Node { allocatable, hardware, .. } = capacity::node(cluster, group)?;
        let price = |group: &Group| {
            let cost = cost::of_nodes(cluster, group, [1; 3]);
            cost.items.first().and_then(cost::Item::unit_price).and(cost.total()[1])
        };
        let mut regular = group.clone();
        regular.spot = false;
        Some(Self {
            machine: group.machine.clone(),
            gpus: group.gpu_count(),
            room: Room {
                millicores: allocatable.millicores,
                memory_bytes: allocatable.memory_mib << 20,
                pods: allocatable.pods,
                gpus: allocatable.gpus.ceil() as u64,
            },
            monthly: price(group),
            on_demand: price(&regular),
            is_everyday: is_everyday(cluster, &group.machine),
            bulk: hardware.vcpu + hardware.memory_mib / 4096 + 1,
        })
    }

    pub fn has(&self, room: Room) -> bool {
        let parts = |room: Room| [room.millicores, room.memory_bytes, room.pods, room.gpus];
        parts(self.room).into_iter().zip(parts(room)).all(|(own, wanted)| own >= wanted)
    }

    /// Orders so many nodes by their price. Those without one follow: everyday families, then the least hardware.
    pub fn rank(&self, nodes: u64) -> Rank {
        let cents = |price: Option<f64>| price.map(|price| (price * nodes as f64 * 100.0).round() as u64);
        let price = cents(self.monthly).map(|it| (0, it)).or(cents(self.on_demand).map(|it| (1, it)));
        (price.unwrap_or((2, 0)), self.room.gpus * nodes, !self.is_everyday, self.bulk * nodes)
    }

    pub fn edits(&self, cluster: &Cluster, group: &Group) -> Vec<Edit> {
        let gpu = match self.gpus {
            gpus if gpus == group.gpu_count() => None,
            0 => Some(Edit::Remove(group.path("gpu"))),
            gpus => Some(Edit::set(group.path("gpu.count"), gpus)),
        };
        edits(cluster, group, &self.machine).into_iter().chain(gpu).collect()
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.gpus {
            0 => write!(f, "{}", self.machine),
            gpus => write!(f, "{}, {}", self.machine, counted(gpus, "GPU")),
        }
    }
}

pub type Rank = ((u8, u64), u64, bool, u64);

pub fn is_everyday(cluster: &Cluster, machine: &Machine) -> bool {
    cluster.catalog.cloud.choices.machines.iter().any(|family| machine.name().starts_with(family))
}

/// Sets the machine, and drops the options that belong to the old one.
pub fn edits(cluster: &Cluster, group: &Group, machine: &Machine) -> Vec<Edit> {
    let tied = fields_of(cluster.design.dialect.group_options).filter(|field| field.follows_machine);
    let dropped = tied.filter(|_| *machine != group.machine).map(|field| Edit::Remove(group.option_path(field)));
    [Edit::Set(group.path("machine"), machine.to_value())].into_iter().chain(dropped).collect()
}

/// The cheapest node first. A group with GPUs keeps their kind, which requests do not tell; one without gets them only
/// if they are wanted.
pub fn by_price(cluster: &Cluster, group: &Group, wants_gpus: bool) -> Vec<Candidate> {
    let kind = |machine: &Machine| match machine {
        Machine::Named(name) => cluster.catalog.machine(name).and_then(|known| known.gpu_type.clone()),
        Machine::Shaped(shape) => Some(shape.platform.clone()),
    };
    let has_gpus = cluster.placement(group).hardware.is_some_and(|has| has.gpus > 0.0);
    let mut trial = cluster.with(cluster.design.clone());
    let alike = sold(cluster, group).into_iter().filter(|it| !has_gpus || kind(&it.0) == kind(&group.machine));
    let tried = alike.filter_map(|(machine, gpus)| {
        let mut other = group.with_machine(machine, gpus);
        if other.machine.shape().is_none() {
            other.gpu = group.gpu.clone();
        }
        Candidate::own(trial.put(other.clone()), &other)
    });
    let mut found: Vec<_> = tried.filter(|it| (it.room.gpus > 0) == (has_gpus || wants_gpus)).collect();
    found.sort_by_key(|candidate| candidate.rank(1));
    found
}

/// What the group's zones sell, of its own architecture, that boots from its disk and has whole cores and GPUs to give.
pub fn sold(cluster: &Cluster, group: &Group) -> Vec<(Machine, u64)> {
    let (catalog, arm) = (&cluster.catalog, cluster.placement(group).hardware.is_some_and(|has| has.arm));
    let is_sold = |name: &str| group.zones.iter().all(|zone| catalog.sells(name, zone) != Some(false));
    let has_enough_zones = |name: &str| {
        catalog
            .offer(name)
            .is_none_or(|offer| offer.zones == 0 || offer.zones.count_ones() as usize >= group.zones.len())
    };
    let types = catalog.cloud.machines.iter().filter(|known| {
        let boots = catalog.boot_disks(&known.name).is_none_or(|kinds| kinds.contains(&group.boot_disk.kind));
        let is_usable =
            !(known.deprecated || known.shared_core || known.gpus.fract() != 0.0 || group.spot && known.no_spot);
        known.arm == arm && boots && is_usable && is_sold(&known.name) && has_enough_zones(&known.name)
    });
    let platforms = catalog.cloud.platforms.iter().filter(|platform| is_sold(&platform.id));
    let shapes = platforms.flat_map(|platform| {
        platform.sizes().filter(|size| size.core_fraction == 100).map(|size| {
            let (cores, core_fraction, memory_gb) = (size.cores, size.core_fraction, size.memory_gb);
            (Machine::Shaped(Shape { platform: platform.id.clone(), cores, memory_gb, core_fraction }), size.gpus)
        })
    });
    types.map(|known| (Machine::Named(known.name.clone()), 0)).chain(shapes).collect()
}
