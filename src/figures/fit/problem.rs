//! Workloads and pools, worked into the form that placing many pods needs.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::amounts::Amounts;
use super::pools::Pool;
use super::relations::{self, Relations};
use super::tallies::{Distinct, Tallies, Tally, Topology};
use crate::workloads::{Workload, ZONE};

pub struct Problem<'a> {
    pub workloads: &'a [Workload],
    pub pools: &'a [Pool],
    /// For each pool.
    pub allocatable: Vec<Amounts>,
    /// For each pool, a position in `zones`.
    pub zone_of: Vec<usize>,
    /// Those of the pools and of existing volumes.
    pub zones: Vec<&'a str>,
    /// For each workload.
    pub specs: Vec<Spec>,
    /// For each distinct way of choosing nodes, what each pool is to it.
    pub reaches: Vec<Vec<Welcome>>,
    pub topologies: Vec<Topology>,
    pub tallies: Vec<Tally>,
    pub scopes: Vec<Vec<bool>>,
    /// For each shared volume, the zone that it is in from the start.
    pub claims: Vec<Option<usize>>,
    /// The daemon sets, the most important first.
    pub daemons: Vec<usize>,
    pub lowest_priority: i64,
}

pub struct Spec {
    pub asks: Amounts,
    /// A position in [`Problem::reaches`].
    pub reach: usize,
    pub relations: Relations,
    /// Where each pod has a volume of its own: the zones of those that exist, by ordinal.
    pub own_volumes: Option<Vec<Option<usize>>>,
    /// Positions in [`Problem::claims`].
    pub claims: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Welcome {
    pub selected: bool,
    pub tolerated: bool,
    /// The weights of the preferred node terms that match.
    pub preference: i64,
    /// The `PreferNoSchedule` taints that are not tolerated.
    pub frowns: i64,
}

impl Welcome {
    fn of(workload: &Workload, pool: &Pool) -> Self {
        let untolerated = || pool.taints.iter().filter(|taint| !workload.tolerates(taint));
        let matching = workload.node_affinity.iter().filter(|term| term.selector.matches(&pool.labels));
        Self {
            selected: workload.selects(&pool.labels),
            tolerated: !untolerated().any(|taint| taint.repels_pods()),
            preference: matching.filter_map(|term| term.weight).sum::<u64>() as i64,
            frowns: untolerated().filter(|taint| !taint.repels_pods()).count() as i64,
        }
    }

    pub fn admits(&self) -> bool {
        self.selected && self.tolerated
    }
}

impl<'a> Problem<'a> {
    pub fn new(workloads: &'a [Workload], pools: &'a [Pool]) -> Self {
        let (mut reaches, mut known) = (Vec::new(), FxHashMap::default());
        let reach_of = workloads.iter().map(|workload| {
            let choice = (&workload.node_selector, &workload.node_affinity, &workload.tolerations);
            *known.entry(choice).or_insert_with(|| {
                reaches.push(pools.iter().map(|pool| Welcome::of(workload, pool)).collect_vec());
                reaches.len() - 1
            })
        });
        let reach_of = reach_of.collect_vec();
        let mut tallies = Tallies::new(pools, workloads);
        let relations = relations::of(workloads, &reach_of, &reaches, &mut tallies);
        let mut volumes = Volumes { pools, zones: Distinct::new(), names: Distinct::new(), claims: Vec::new() };
        let zone_of = pools.iter().map(|pool| volumes.zones.position(&pool.zone)).collect();
        let specs = itertools::izip!(workloads, reach_of, relations).map(|(workload, reach, relations)| Spec {
            asks: Amounts::asked_by(workload),
            reach,
            relations,
            own_volumes: volumes.own(workload),
            claims: volumes.shared(workload),
        });
        let daemons = workloads.iter().positions(Workload::is_daemon);
        Self {
            workloads,
            pools,
            allocatable: pools.iter().map(Amounts::offered_by).collect(),
            zone_of,
            specs: specs.collect(),
            zones: volumes.zones.values,
            reaches,
            topologies: tallies.topologies,
            tallies: tallies.all.values,
            scopes: tallies.scopes.values,
            claims: volumes.claims,
            daemons: daemons.sorted_by_key(|daemon| Reverse(workloads[*daemon].priority)).collect(),
            lowest_priority: workloads
                .iter()
                .filter(|it| it.peak() > 0)
                .map(|it| it.priority)
                .min()
                .unwrap_or_default(),
        }
    }

    pub fn welcome(&self, workload: usize, pool: usize) -> &Welcome {
        &self.reaches[self.specs[workload].reach][pool]
    }

    pub fn topology(&self, tally: usize) -> &Topology {
        &self.topologies[self.tallies[tally].topology]
    }

    /// Whether a tally counts the pods on a pool's nodes.
    pub fn in_scope(&self, tally: usize, pool: usize) -> bool {
        self.tallies[tally].scope.is_none_or(|scope| self.scopes[scope][pool])
    }
}

struct Volumes<'a> {
    pools: &'a [Pool],
    zones: Distinct<&'a str>,
    /// Namespace and claim.
    names: Distinct<(&'a str, &'a str)>,
    claims: Vec<Option<usize>>,
}

impl<'a> Volumes<'a> {
    fn zone(&mut self, name: &'a str) -> Option<usize> {
        // A dump names a zone as the nodes' label does, which may not be as the design does.
        let labelled = self.pools.iter().find(|pool| pool.labels.get(ZONE).is_some_and(|label| label == name));
        let name = labelled.map_or(name, |pool| &pool.zone);
        (!name.is_empty()).then(|| self.zones.position(name))
    }

    /// A pod's volumes are made together, so one of them tells the zone of all.
    fn own(&mut self, workload: &'a Workload) -> Option<Vec<Option<usize>>> {
        let volume = workload.volumes.iter().filter(|volume| !volume.shared).max_by_key(|it| it.bound_in.len())?;
        Some(volume.bound_in.iter().map(|name| self.zone(name)).collect())
    }

    fn shared(&mut self, workload: &'a Workload) -> Vec<usize> {
        let claims = workload.volumes.iter().filter(|volume| volume.shared).map(|volume| {
            let claim = self.names.position((&workload.namespace, &volume.claim));
            self.claims.resize(self.names.values.len(), None);
            self.claims[claim] = self.claims[claim].or(volume.bound_in.first().and_then(|name| self.zone(name)));
            claim
        });
        claims.collect()
    }
}
