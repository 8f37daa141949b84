//! Which nodes and subnets are in which zone. Everything else reads this, so that no two parts count differently.

mod subnets;

use std::collections::BTreeSet;

use ipnet::Ipv4Net;

pub use self::subnets::{Subnet, parse_range, range_size};
use crate::catalog::Catalog;
use crate::cluster::Facts;
use crate::design::{Design, Group, Machine};

#[derive(Debug)]
pub struct Layout {
    /// Every zone in use, sorted.
    pub zones: Vec<String>,
    /// For each of those zones, the positions of its groups.
    residents: Vec<Vec<usize>>,
    /// One for each group, in the design's order.
    pub groups: Vec<Placement>,
    /// Sorted by place.
    pub subnets: Vec<Subnet>,
    /// `None` where the design's text is no range, or the target has no such range.
    pub nodes_range: Option<Ipv4Net>,
    pub pods_range: Option<Ipv4Net>,
    pub services_range: Option<Ipv4Net>,
}

#[derive(Debug)]
pub struct Placement {
    /// In the group's own order of zones.
    pub cells: Vec<Cell>,
    /// The count does not divide, and the cloud chooses which zones get the odd nodes.
    pub cloud_picks_odd_zone: bool,
    /// `None` where the catalogue lacks the machine.
    pub hardware: Option<Hardware>,
    pub max_pods: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub zone: String,
    pub min: u64,
    pub now: u64,
    pub max: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hardware {
    pub vcpu: u64,
    pub memory_mib: u64,
    /// Built in or attached.
    pub gpus: f64,
    pub arm: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    pub min: u64,
    pub now: u64,
    pub max: u64,
}

/// The share of `total` that the zone at `position` gets: 4 over three zones is 2, 1, 1.
pub fn dealt(total: u64, zones: usize, position: usize) -> u64 {
    let (zones, position) = (zones.max(1) as u64, position as u64);
    total / zones + u64::from(position < total % zones)
}

impl Layout {
    pub fn of(design: &Design, facts: &Facts, catalog: &Catalog) -> Self {
        let of_masters = design.control_plane_zones.iter().filter(|_| facts.placed_control_plane().is_some());
        let in_use = design.groups.iter().flat_map(|group| &group.zones).chain(of_masters);
        let zones: Vec<String> = in_use.collect::<BTreeSet<_>>().into_iter().cloned().collect();
        let mut residents = vec![Vec::new(); zones.len()];
        for group in &design.groups {
            for position in group.zones.iter().filter_map(|zone| zones.binary_search(zone).ok()) {
                residents[position].push(group.index);
            }
        }
        Self {
            groups: design.groups.iter().map(|group| Placement::of(design, group, facts, catalog)).collect(),
            subnets: subnets::of(design, &facts.subnets, &zones),
            nodes_range: parse_range(&design.network.cidr),
            pods_range: design.network.pods.as_deref().filter(|_| (facts.has_pod_range)(design)).and_then(parse_range),
            services_range: parse_range(&design.network.services),
            zones,
            residents,
        }
    }

    /// The subnet that a zone's nodes are in.
    pub fn subnet(&self, zone: &str) -> Option<&Subnet> {
        let from = self.subnets.partition_point(|subnet| !subnet.regional && subnet.place.as_str() < zone);
        self.subnets.get(from).filter(|subnet| subnet.regional || subnet.place == zone)
    }

    /// The positions of the groups that list a zone, in the design's order.
    pub fn groups_in(&self, zone: &str) -> &[usize] {
        self.zones.binary_search_by(|other| other.as_str().cmp(zone)).map_or(&[], |position| &self.residents[position])
    }

    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn nodes_in(&self, zone: &str) -> Counts {
        sum(self.groups_in(zone).iter().filter_map(|group| self.groups[*group].cell(zone)))
    }

    pub fn nodes(&self) -> Counts {
        sum(self.groups.iter().flat_map(|placement| &placement.cells))
    }
}

pub fn sum<'a>(cells: impl Iterator<Item = &'a Cell>) -> Counts {
    cells.fold(Counts::default(), |sum, cell| Counts {
        min: sum.min + cell.min,
        now: sum.now + cell.now,
        max: sum.max + cell.max,
    })
}

impl Placement {
    pub fn of(design: &Design, group: &Group, facts: &Facts, catalog: &Catalog) -> Self {
        let zones = group.zones.len();
        let cell = |(position, zone): (usize, &String)| Cell {
            zone: zone.clone(),
            min: dealt(group.min_nodes(), zones, position),
            now: dealt(group.nodes, zones, position),
            max: dealt(group.max_nodes(), zones, position),
        };
        let by_name = || (facts.figures.sized_by_name)(group.machine.name());
        let hardware =
            hardware(group, catalog).or_else(|| Some(Hardware { gpus: group.gpu_count() as f64, ..by_name()? }));
        Self {
            cells: group.zones.iter().enumerate().map(cell).collect(),
            cloud_picks_odd_zone: (facts.cloud_deals)(group) && zones > 0 && !group.nodes.is_multiple_of(zones as u64),
            max_pods: group.max_pods.unwrap_or_else(|| (facts.default_max_pods)(design, group, catalog)),
            hardware,
        }
    }

    pub fn cell(&self, zone: &str) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.zone == zone)
    }

    /// The most of today's nodes that can be in a zone.
    pub fn at_worst_in(&self, zone: &str) -> u64 {
        match self.cell(zone) {
            // The first zone always holds the larger share.
            Some(_) if self.cloud_picks_odd_zone => self.cells[0].now,
            cell => cell.map_or(0, |cell| cell.now),
        }
    }
}

fn hardware(group: &Group, catalog: &Catalog) -> Option<Hardware> {
    let attached = group.gpu_count() as f64;
    Some(match &group.machine {
        Machine::Shaped(shape) => {
            Hardware { vcpu: shape.cores, memory_mib: (shape.memory_gb * 1024.0) as u64, gpus: attached, arm: false }
        }
        Machine::Named(name) => {
            let known = catalog.machine(name)?;
            let gpus = if known.gpus > 0.0 { known.gpus } else { attached };
            Hardware { vcpu: known.vcpu, memory_mib: known.memory_mib, gpus, arm: known.arm }
        }
    })
}
