//! Cluster Autoscaler: adds nodes to the groups that help pending pods, the least wasteful first.

use itertools::Itertools;

use super::Cause;
use super::amounts::{Amounts, CPU, MEMORY, OTHER};
use super::filter::Filter;
use super::pools::Pool;
use super::state::State;
use super::tallies::Topology;
use crate::cluster::Cluster;
use crate::cluster::setup::NodeSetup;

/// No node is added for a pod of lower priority.
pub const EXPENDABLE_BELOW: i64 = -10;

/// An autoscaled group.
pub struct Grower {
    /// Its pools, each with the most nodes that it may have.
    pools: Vec<(usize, u64)>,
    most: u64,
    by_zone: bool,
}

pub fn growers(cluster: &Cluster, setup: &NodeSetup, pools: &[Pool]) -> Vec<Grower> {
    let by_group = pools.iter().enumerate().chunk_by(|(_, pool)| pool.group);
    let growers = by_group.into_iter().filter_map(|(group, pools)| {
        let group = &cluster.design.groups[group];
        let limits = group.autoscaling.filter(|_| (setup.grows)(cluster, group))?;
        let is_dealt = cluster.deals_limits(group);
        let most = |pool: &Pool| if is_dealt { cluster.placement(group).cells[pool.position].max } else { limits.max };
        let pools = pools.map(|(position, pool)| (position, most(pool))).collect();
        Some(Grower { pools, most: limits.max, by_zone: (setup.grows_by_zone)(cluster, group) })
    });
    growers.collect()
}

impl Grower {
    pub fn has(&self, pool: usize) -> bool {
        self.pools.iter().any(|(own, most)| *own == pool && *most > 0)
    }

    fn less(&self, down: &[usize]) -> Self {
        let down_in = |pool: usize| down.iter().filter(|other| **other == pool).count() as u64;
        Self {
            pools: self.pools.iter().map(|(pool, most)| (*pool, most.saturating_sub(down_in(*pool)))).collect(),
            most: self.most.saturating_sub(self.pools.iter().map(|(pool, _)| down_in(*pool)).sum()),
            by_zone: self.by_zone,
        }
    }
}

struct Plan {
    /// Where the nodes may go, with those pools' limits.
    pools: Vec<(usize, u64)>,
    nodes: u64,
    /// The shares of CPU and of memory that would stay idle, together.
    waste: f64,
}

impl State<'_> {
    /// Whether it added any node. `down` has the pool of each node that takes no pods and still counts against a limit.
    pub fn grow(&mut self, growers: &[Grower], down: &[usize]) -> bool {
        let (mut is_spent, mut has_grown) = (vec![false; growers.len()], false);
        loop {
            let waiting = self.waiting();
            let open = growers.iter().enumerate().filter(|(position, _)| !is_spent[*position] && !waiting.is_empty());
            let plans =
                open.filter_map(|(position, grower)| Some((position, self.plan(&grower.less(down), &waiting)?)));
            let mut plans = plans.min_set_by(|one, other| one.1.waste.total_cmp(&other.1.waste));
            if plans.is_empty() {
                return has_grown;
            }
            let (position, plan) = plans.swap_remove(self.order.pick(plans.len()));
            if self.carry_out(&plan) {
                is_spent.fill(false);
                has_grown = true;
            } else {
                is_spent[position] = true;
            }
        }
    }

    /// One pending pod of each likeness that is worth a node, and how many are like it.
    fn waiting(&self) -> Vec<(usize, u64)> {
        let is_worth_it = |pod: &usize| {
            let pod = &self.pods[*pod];
            pod.home.is_none() && self.problem.workloads[pod.workload].priority >= EXPENDABLE_BELOW
        };
        let alike = |one: &usize, other: &usize| self.pods[*one].likeness() == self.pods[*other].likeness();
        let pods = self.pending.iter().copied().filter(is_worth_it).sorted_by_key(|pod| self.pods[*pod].likeness());
        pods.dedup_by_with_count(alike).map(|(count, pod)| (pod, count as u64)).collect()
    }

    fn plan(&mut self, grower: &Grower, waiting: &[(usize, u64)]) -> Option<Plan> {
        let headroom = grower.most.saturating_sub(grower.pools.iter().map(|(pool, _)| self.open[*pool]).sum());
        let can_grow = |(pool, most): &(usize, u64)| {
            headroom > 0 && self.open[*pool] < *most && self.lost_zone != Some(self.problem.zone_of[*pool])
        };
        let open = grower.pools.iter().copied().filter(can_grow).collect_vec();
        // For a group that spans zones, the autoscaler tries a node in any one of them, and the cloud picks the real one's.
        let is_blind = !grower.by_zone && !self.order.is_shown() && !open.is_empty();
        let tried = if is_blind { vec![open[self.order.template(open.len())]] } else { open.clone() };
        let (mut helpful, mut pools_for, mut free) = (Vec::new(), vec![0; waiting.len()], Amounts::default());
        for (pool, most) in tried {
            let suits = |state: &State, pod: usize| state.problem.welcome(state.pods[pod].workload, pool).admits();
            if waiting.iter().any(|(pod, _)| suits(self, *pod)) {
                let (helped, room) = self.with_new_node(pool, |state, node| {
                    let fits = |(pod, _): &(usize, u64)| suits(state, *pod) && Filter::new(state, *pod).takes(node);
                    (waiting.iter().positions(fits).collect_vec(), state.nodes[node].free)
                });
                if !helped.is_empty() {
                    helpful.push((pool, most));
                    free = Amounts(std::array::from_fn(|at| free.0[at].max(room.0[at])));
                }
                helped.into_iter().for_each(|position| pools_for[position] += 1);
            }
        }
        let has = self.problem.allocatable[helpful.first()?.0];
        let pools = if is_blind { open } else { helpful };
        let (asks, needed) = self.demand(waiting, &pools_for, &free);
        let nodes = needed.min(headroom).min(pools.iter().map(|(pool, most)| most - self.open[*pool]).sum());
        let idle = |resource: usize| 1.0 - asks.0[resource] as f64 / (needed as f64 * has.0[resource].max(1) as f64);
        Some(Plan { pools, nodes, waste: idle(CPU) + idle(MEMORY) })
    }

    /// What the helped pods ask for, and the fewest nodes that could hold it. Later rounds make up what that lacks.
    fn demand(&self, waiting: &[(usize, u64)], pools_for: &[u64], free: &Amounts) -> (Amounts, u64) {
        let (mut asks, mut nodes) = (Amounts::default(), 1);
        for ((pod, count), pools) in waiting.iter().zip(pools_for).filter(|(_, pools)| **pools > 0) {
            let workload = self.pods[*pod].workload;
            let (spec, mut count) = (&self.problem.specs[workload], *count);
            let mut on_a_node = free.times(&spec.asks).0;
            for avoided in spec.relations.avoids.iter().filter(|avoided| avoided.example == workload) {
                match self.problem.topology(avoided.tally) {
                    Topology::Host => on_a_node = 1,
                    Topology::Pools(_) => count = count.min(if avoided.cause == Cause::Volume { 1 } else { *pools }),
                }
            }
            // A strict spread lets pods in only as its other domains fill.
            if !spec.relations.strict_spread.is_empty() {
                count = count.min(on_a_node * pools);
            }
            asks.add(&spec.asks, count);
            nodes = nodes.max(count.div_ceil(on_a_node));
        }
        (asks, (0..OTHER).map(|resource| asks.0[resource].div_ceil(free.0[resource].max(1))).fold(nodes, u64::max))
    }

    /// Adds the nodes to the smallest pools, and takes back those that get no pod. Whether any stayed.
    fn carry_out(&mut self, plan: &Plan) -> bool {
        let first = self.nodes.len();
        for _ in 0..plan.nodes {
            let open = plan.pools.iter().filter(|(pool, most)| self.open[*pool] < *most);
            if let Some((pool, _)) = open.min_by_key(|(pool, _)| self.open[*pool]) {
                self.add_node(*pool, true);
            }
        }
        self.settle();
        let idle = (first..self.nodes.len()).filter(|node| self.guests(*node).is_empty()).collect_vec();
        idle.iter().for_each(|node| self.remove_node(*node));
        idle.len() < self.nodes.len() - first
    }
}
