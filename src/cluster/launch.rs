//! What a Karpenter pool would launch. Figures then treat it as an autoscaled group of one machine type.

use super::Cluster;
use super::layout::Placement;
use crate::design::{Autoscaling, Design, Group, Machine, Path};

/// The nodes that figures take for the maximum of a pool without limits.
pub const UNLIMITED: u64 = 100;

#[derive(Debug)]
pub struct Launcher {
    /// For each pool, by its group's position: what the design's workloads call for.
    pub estimate: fn(&Cluster) -> Vec<(usize, Launch)>,
    /// Every type that a pool may launch, each without nodes.
    pub allowed: fn(&Cluster, &Group) -> Vec<Launch>,
    /// The fields that something outside the design decides.
    pub decided_elsewhere: fn(&Design) -> Vec<Path>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Launch {
    /// Empty where no type meets the requirements.
    pub machine: String,
    pub nodes: u64,
    /// How many such nodes the limits allow; `None` where none binds them.
    pub most: Option<u64>,
}

impl Launch {
    pub fn of(&self, group: &Group) -> Group {
        let mut launched = group.clone();
        launched.machine = Machine::Named(self.machine.clone());
        launched.nodes = self.nodes;
        launched.autoscaling =
            Some(Autoscaling { min: 0, max: self.most.unwrap_or(UNLIMITED.max(self.nodes)), even: false });
        launched
    }
}

impl Cluster {
    pub(super) fn launch_pools(&mut self) {
        if let Some(launcher) = self.facts.launcher.as_ref().filter(|_| self.design.has_pools()) {
            for (index, launch) in (launcher.estimate)(self) {
                self.put(launch.of(&self.design.groups[index]));
            }
        }
    }

    /// Every type that a group may launch; none if it is no pool.
    pub fn launchable(&self, group: &Group) -> Vec<Launch> {
        let launcher = self.facts.launcher.as_ref().filter(|_| group.pool().is_some());
        launcher.map(|launcher| (launcher.allowed)(self, group)).unwrap_or_default()
    }

    /// Replaces a group for the figures. The document stays as it was.
    pub fn put(&mut self, group: Group) -> &Self {
        let index = group.index;
        self.layout.groups[index] = Placement::of(&self.design, &group, self.facts, &self.catalog);
        self.design.groups[index] = group;
        self
    }

    /// Whether each zone has a share of a group's limits, so that none can use another's headroom.
    pub fn deals_limits(&self, group: &Group) -> bool {
        group.autoscaling.is_some_and(|limits| limits.even)
            || self.facts.figures.pool_per_zone && group.pool().is_none()
    }
}
