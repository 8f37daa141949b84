//! What the pools would launch for the design's workloads: for each, the one type that holds its pods for least.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use itertools::Itertools;

use super::super::options::WEIGHT;
use super::super::setup::SETUP;
use super::super::{figures, pods};
use super::packing::{Room, Waiting, at_least, fill, zones_used};
use super::types;
use crate::catalog::MachineType;
use crate::cluster::Cluster;
use crate::cluster::launch::Launch;
use crate::design::{Group, Taint};
use crate::figures::cost;
use crate::figures::fit::{Roster, pools};
use crate::workloads::{self, CPU, GPU, Labels, MEMORY, Workload, ZONE};

/// The size that stands for a pool which no pod needs.
const USUAL_VCPU: u64 = 4;

/// Pods go to the node groups' nodes first, then to the heaviest pool that takes them.
pub fn launches(cluster: &Cluster) -> Vec<(usize, Launch)> {
    let all = Roster::new(cluster, &SETUP, &workloads::of(&cluster.design)).workloads;
    let (daemons, others): (Vec<_>, Vec<_>) = all.iter().partition(|workload| workload.is_daemon());
    let mut waiting = others.into_iter().map(Waiting::new).sorted_by_key(|it| Reverse(it.size())).collect_vec();
    for nodes in pools::of(cluster, &SETUP).iter().filter(|it| cluster.design.groups[it.group].pool().is_none()) {
        let has = [pools::PODS, CPU, MEMORY, GPU].map(|key| nodes.allocatable.get(key).copied().unwrap_or(0));
        let admits = |workload: &Workload| tolerates(workload, &nodes.taints) && workload.selects(&nodes.labels);
        let mut guests = waiting.iter_mut().filter(|it| admits(it.workload)).collect_vec();
        fill(&mut guests, beside(&daemons, Room(has), admits), nodes.nodes);
    }
    let by_weight = super::pools(&cluster.design).into_iter().sorted_by_key(|it| (it.options().count(&WEIGHT), &it.id));
    by_weight.rev().map(|group| (group.index, launch(cluster, group, &daemons, &mut waiting))).collect()
}

fn tolerates(workload: &Workload, taints: &[Taint]) -> bool {
    taints.iter().all(|taint| !taint.repels_pods() || workload.tolerates(taint))
}

/// What the daemon sets leave of a node.
fn beside(daemons: &[&Workload], whole: Room, admits: impl Fn(&Workload) -> bool) -> Room {
    daemons.iter().filter(|daemon| admits(daemon)).fold(whole, |room, daemon| room.less(Room::asked_by(daemon), 1))
}

fn launch(cluster: &Cluster, group: &Group, daemons: &[&Workload], waiting: &mut [Waiting]) -> Launch {
    let mut waiting =
        waiting.iter_mut().filter(|it| it.pods > 0 && tolerates(it.workload, &group.taints)).collect_vec();
    let mut trial = Trial::new(cluster, group, daemons.iter().copied().chain(waiting.iter().map(|it| it.workload)));
    let (zones, disks) = (group.zones.len() as u64, price_of_disks(cluster, group));
    let rank = |(machine, most): &(&MachineType, Option<u64>)| {
        let room = trial.room_of(machine, daemons);
        let served = waiting.iter().map(|it| &**it).filter(|it| it.fitting(room) > 0 && trial.admits(it.workload));
        let served = served.collect_vec();
        let nodes = at_least(&served, room).next_multiple_of(zones_used(served.iter().copied(), zones));
        let pods: u64 = served.iter().map(|it| it.pods).sum();
        let pods = most.filter(|most| *most < nodes).map_or(pods, |most| pods.saturating_mul(most) / nodes);
        // Spot is unpriced, so on-demand prices rank it too. Without any, the least hardware does.
        let price = cluster.design.price(&format!("machine/{}", machine.name));
        let price = price.or(cluster.catalog.machine_month(&machine.name, false));
        let each = price.map_or(machine.vcpu + machine.memory_mib / 4096 + 1, |price| ((price + disks) * 100.0) as u64);
        let is_exotic = types::is_metal(machine) || machine.gpus > 0.0;
        let is_usual = cluster.catalog.cloud.choices.machines.iter().any(|family| machine.name.starts_with(family));
        let when_idle = (!is_usual, machine.vcpu < USUAL_VCPU, each);
        (Reverse(pods), is_exotic, price.is_none(), each.saturating_mul(nodes), when_idle)
    };
    let Some((machine, most)) = types::allowed(cluster, group).into_iter().min_by_key(rank) else {
        return Launch { machine: String::new(), nodes: 0, most: Some(0) };
    };
    let room = trial.room_of(machine, daemons);
    waiting.retain(|it| it.fitting(room) > 0 && trial.admits(it.workload));
    let zones = zones_used(waiting.iter().map(|it| &**it), zones);
    let ceiling = most.unwrap_or(crate::design::limits::MAX_COUNT);
    let nodes = fill(&mut waiting, room, ceiling).next_multiple_of(zones).min(ceiling);
    Launch { machine: machine.name.clone(), nodes, most }
}

fn price_of_disks(cluster: &Cluster, group: &Group) -> f64 {
    cost::of_nodes(cluster, group, [1; 3]).items.iter().skip(1).filter_map(|item| item.monthly()[0]).sum()
}

/// A node of the pool, on one type after another.
struct Trial<'a> {
    cluster: &'a Cluster,
    group: &'a Group,
    /// Those of each zone.
    labels: Vec<Labels>,
    /// The keys by which any pod chooses nodes. Only these are worth working out for every type.
    asked_for: BTreeSet<&'a str>,
}

impl<'a> Trial<'a> {
    fn new(cluster: &'a Cluster, group: &'a Group, workloads: impl Iterator<Item = &'a Workload>) -> Self {
        let keys = |workload: &'a Workload| {
            let required = workload.node_affinity.iter().flat_map(|term| &term.selector.0);
            workload.node_selector.keys().chain(required.map(|requirement| &requirement.key))
        };
        let in_zone = |zone: &String| {
            let mut labels = group.labels.clone();
            labels.insert(ZONE.into(), zone.clone());
            labels.insert(crate::targets::shared::setup::REGION.into(), cluster.design.region.clone());
            (SETUP.label)(cluster, group, zone, &mut labels);
            labels
        };
        let (labels, asked_for) = (group.zones.iter().map(in_zone), workloads.flat_map(keys).map(String::as_str));
        Self { cluster, group, labels: labels.collect(), asked_for: asked_for.collect() }
    }

    /// Moves to a type, and gives what pods can have of it.
    fn room_of(&mut self, machine: &MachineType, daemons: &[&Workload]) -> Room {
        for labels in &mut self.labels {
            types::describe(machine, |key| self.asked_for.contains(key), labels);
        }
        let slots = self.group.max_pods.or(pods::on_interfaces(machine)).unwrap_or(pods::USUAL);
        let kept = figures::reserved_on(self.group, Some(machine), slots, types::hardware(machine));
        let memory_mib = machine.memory_mib.saturating_sub(kept.hidden_mib + kept.system_mib + kept.eviction_mib);
        let millicores = (machine.vcpu * 1000).saturating_sub(kept.millicores);
        let slots = slots.min(pods::addressable(&self.cluster.design, machine).unwrap_or(slots));
        let admits = |daemon: &Workload| tolerates(daemon, &self.group.taints) && self.admits(daemon);
        beside(daemons, Room([slots, millicores, memory_mib << 20, types::gpus(machine)]), admits)
    }

    fn admits(&self, workload: &Workload) -> bool {
        self.labels.iter().any(|labels| workload.selects(labels))
    }
}
