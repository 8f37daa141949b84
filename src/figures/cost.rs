//! The monthly cost, at minimum, present and maximum size. A missing price is unpriced, never 0.

use crate::catalog::Size;
use crate::cluster::Cluster;
use crate::cluster::figures::{Charge, DiskBilling};
use crate::design::{Disk, Group, Machine};
use crate::text::grouped;

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// The group's position; `None` for what the cluster pays for once.
    pub group: Option<usize>,
    pub charge: Charge,
    /// How many times it is paid, at minimum, present and maximum size.
    pub times: [u64; 3],
    /// The design's own price for one unit, which wins over the catalogue's.
    pub entered: Option<f64>,
}

/// At minimum, present and maximum size; `None` where nothing that is paid for has a price.
pub type Monthly = [Option<f64>; 3];

impl Item {
    pub fn unit_price(&self) -> Option<f64> {
        self.entered.or(self.charge.listed)
    }

    pub fn monthly(&self) -> Monthly {
        self.times.map(|times| Some(self.unit_price()? * (times * self.charge.units) as f64))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cost {
    pub items: Vec<Item>,
}

impl Cost {
    /// Leaves out what is unpriced, so show [`Self::unpriced`] beside it.
    pub fn total(&self) -> Monthly {
        sum(&mut self.items.iter())
    }

    pub fn of_group(&self, group: Option<usize>) -> Monthly {
        sum(&mut self.items.iter().filter(|item| item.group == group))
    }

    /// The charges without a price, each once.
    pub fn unpriced(&self) -> Vec<&Charge> {
        let mut charges: Vec<&Charge> = Vec::new();
        for item in self.items.iter().filter(|item| item.unit_price().is_none()) {
            if charges.iter().all(|charge| charge.key != item.charge.key) {
                charges.push(&item.charge);
            }
        }
        charges
    }
}

fn sum(items: &mut dyn Iterator<Item = &Item>) -> Monthly {
    let (mut priced, mut lacking) = ([0.0; 3], [false; 3]);
    for item in items {
        for (size, amount) in item.monthly().into_iter().enumerate() {
            priced[size] += amount.unwrap_or(0.0);
            lacking[size] |= amount.is_none() && item.times[size] > 0;
        }
    }
    [0, 1, 2].map(|size| (priced[size] > 0.0 || !lacking[size]).then_some(priced[size]))
}

pub fn of(cluster: &Cluster) -> Cost {
    let mut items = Vec::new();
    for group in cluster.design.groups.iter().filter(|group| !group.zones.is_empty()) {
        items.extend(of_nodes(cluster, group, [group.min_nodes(), group.nodes, group.max_nodes()]).items);
    }
    items.extend(priced(cluster, None, (cluster.facts.figures.cluster_charges)(cluster), [1; 3]));
    Cost { items }
}

/// What these numbers of a group's nodes cost. The machine is the first item.
pub fn of_nodes(cluster: &Cluster, group: &Group, nodes: [u64; 3]) -> Cost {
    let mut charges = vec![machine(cluster, group)];
    let carried = group.data_disks.iter().filter(|_| cluster.facts.supports("groups.*.data_disks"));
    charges.extend([&group.boot_disk].into_iter().chain(carried).flat_map(|each| disk(cluster, group, each)));
    charges.extend((cluster.facts.figures.node_charges)(cluster, group));
    Cost { items: priced(cluster, Some(group.index), charges, nodes) }
}

fn priced(cluster: &Cluster, group: Option<usize>, charges: Vec<Charge>, times: [u64; 3]) -> Vec<Item> {
    let paid = charges.into_iter().filter(|charge| charge.units > 0 && times != [0; 3]);
    paid.map(|charge| Item { group, entered: cluster.design.price(&charge.key), charge, times }).collect()
}

/// A month of one of the group's machines, at the design's own price if it has one.
pub fn machine_price(cluster: &Cluster, group: &Group) -> Option<f64> {
    priced(cluster, None, vec![machine(cluster, group)], [1; 3]).first()?.unit_price()
}

fn machine(cluster: &Cluster, group: &Group) -> Charge {
    let (catalog, is_spot) = (&cluster.catalog, (cluster.facts.figures.is_spot)(group));
    let (name, listed) = match &group.machine {
        Machine::Named(name) => (name.clone(), catalog.machine_month(name, is_spot)),
        Machine::Shaped(shape) => {
            let (cores, core_fraction, memory_gb) = (shape.cores, shape.core_fraction, shape.memory_gb);
            let listed = catalog.shape_month(
                &shape.platform,
                Size { cores, core_fraction, memory_gb, gpus: group.gpu_count() },
                is_spot,
            );
            (format!("{}/{cores}x{core_fraction}/{memory_gb}", shape.platform), listed)
        }
    };
    let (key, label) = if is_spot { ("/spot", ", spot") } else { ("", "") };
    Charge {
        key: format!("machine/{name}{key}"),
        label: format!("{}{label}", group.machine),
        units: 1,
        unit: "each",
        listed,
    }
}

fn disk(cluster: &Cluster, group: &Group, disk: &Disk) -> Vec<Charge> {
    let (iops, mibps) = match cluster.facts.figures.disks {
        DiskBilling::ByUnit(speed) => speed(disk),
        DiskBilling::Whole(charge) => return vec![charge(cluster, group, disk)],
    };
    let parts = [("gb", "", "GB", disk.size_gb), ("iops", "/iops", "IOPS", iops), ("mibps", "/mibps", "MiB/s", mibps)];
    let charges = parts.map(|(rate, key, unit, units)| Charge {
        key: format!("disk/{}{key}", disk.kind),
        label: format!("Disk {}, {} {unit} of {}", disk.name, grouped(units), disk.kind),
        listed: cluster.catalog.rate(&format!("disk/{}/{rate}_month", disk.kind)),
        units,
        unit,
    });
    charges.into()
}

/// "1,234.50", or "unpriced".
pub fn amount(monthly: Option<f64>) -> String {
    let cents = monthly.map(|amount| (amount * 100.0).round() as u64);
    cents.map_or("unpriced".into(), |cents| format!("{}.{:02}", grouped(cents / 100), cents % 100))
}

/// Where the prices come from and what they leave out, in whole sentences.
pub fn basis(cluster: &Cluster) -> String {
    let cloud = &cluster.catalog.cloud;
    let source = match cluster.catalog.offers.as_ref().and_then(|offers| offers.prices_as_of.as_ref()) {
        Some(date) => format!("List prices in {}, the machines' as of {date}", cloud.currency),
        None => format!("The catalogue has no prices here; enter yours in {}", cloud.currency),
    };
    let has_pools = cluster.design.has_pools();
    let pools =
        if has_pools { " A Karpenter pool counts as the one type that holds its workloads for least." } else { "" };
    format!(
        "{source}, for a month of {} hours.{pools} Not counted: {}.",
        cloud.hours_per_month, cluster.facts.figures.not_counted
    )
}
