//! How many like nodes a set of pods needs, by requests alone.

use crate::workloads::{CPU, GPU, HOSTNAME, MEMORY, Workload};

/// Pod slots, millicores, bytes of memory, and GPUs.
#[derive(Clone, Copy)]
pub struct Room(pub [u64; 4]);

impl Room {
    pub fn asked_by(workload: &Workload) -> Self {
        Self([1, workload.request(CPU), workload.request(MEMORY), workload.request(GPU)])
    }

    pub fn less(self, asks: Self, times: u64) -> Self {
        Self(std::array::from_fn(|at| self.0[at].saturating_sub(asks.0[at].saturating_mul(times))))
    }
}

/// The pods of one workload that have no node yet.
pub struct Waiting<'a> {
    pub workload: &'a Workload,
    pub pods: u64,
    asks: Room,
    most_on_a_node: u64,
}

impl<'a> Waiting<'a> {
    pub fn new(workload: &'a Workload) -> Self {
        let shuns_itself = workload.pod_anti_affinity.iter().any(|term| {
            term.weight.is_none() && term.selector.as_ref().is_none_or(|selector| selector.matches(&workload.labels))
        });
        let most_on_a_node = if shuns_itself || !workload.host_ports.is_empty() { 1 } else { u64::MAX };
        Self { workload, pods: workload.replicas, asks: Room::asked_by(workload), most_on_a_node }
    }

    /// Karpenter also starts with the largest.
    pub fn size(&self) -> [u64; 4] {
        self.asks.0
    }

    /// How many of them a node with this room takes.
    pub fn fitting(&self, room: Room) -> u64 {
        let each = room.0.into_iter().zip(self.asks.0).filter_map(|(has, asks)| has.checked_div(asks));
        each.fold(self.most_on_a_node, u64::min)
    }
}

/// Karpenter honours a spread over zones, so the nodes are then a multiple of this.
pub fn zones_used<'a>(waiting: impl Iterator<Item = &'a Waiting<'a>>, zones: u64) -> u64 {
    let spreading = waiting.filter(|it| it.workload.spread.iter().any(|spread| spread.topology != HOSTNAME));
    spreading.map(|it| it.pods.min(zones)).fold(1, u64::max)
}

/// A lower bound that is quick enough to rank every type by. Each of `waiting` must fit the room.
pub fn at_least(waiting: &[&Waiting], room: Room) -> u64 {
    let for_resource = |at: usize| {
        let asked = waiting.iter().fold(0_u64, |sum, it| sum.saturating_add(it.asks.0[at].saturating_mul(it.pods)));
        asked.div_ceil(room.0[at].max(1))
    };
    let for_each = waiting.iter().map(|it| it.pods.div_ceil(it.fitting(room)));
    (0..room.0.len()).map(for_resource).chain(for_each).max().unwrap_or_default()
}

/// Fills at most so many nodes, each with the first pods that fit, and says how many it took.
pub fn fill(waiting: &mut [&mut Waiting], room: Room, most: u64) -> u64 {
    let mut nodes = 0;
    while nodes < most {
        let mut free = room;
        let take = |it: &&mut Waiting| {
            let pods = it.fitting(free).min(it.pods);
            free = free.less(it.asks, pods);
            pods
        };
        let load: Vec<_> = waiting.iter().map(take).collect();
        // The next nodes get the same load, for as long as the pods last.
        let alike = waiting.iter().zip(&load).filter_map(|(it, pods)| it.pods.checked_div(*pods)).min();
        let Some(alike) = alike.map(|alike| alike.min(most - nodes)) else { break };
        waiting.iter_mut().zip(load).for_each(|(it, pods)| it.pods -= pods * alike);
        nodes += alike;
    }
    nodes
}
