//! How a cloud reserves, charges and hands out addresses, for the figures that every target shares.

use crate::cluster::Cluster;
use crate::cluster::layout::Hardware;
use crate::cluster::views::makes_nat;
use crate::design::{Disk, Group};

#[derive(Debug)]
pub struct Figures {
    pub reserved: fn(&Cluster, &Group, Hardware) -> Reserved,
    /// Whose rules those are, and what they leave out.
    pub reservation_basis: &'static str,
    /// A machine that no catalogue lists, but whose name gives its size.
    pub sized_by_name: fn(&str) -> Option<Hardware>,
    /// The subnet addresses that a full node takes; `None` where that follows from an unknown machine.
    pub node_addresses: fn(&Cluster, &Group) -> Option<u64>,
    /// The pods that a node has addresses for, where that is not a matter of its block of the pod range.
    pub addressable_pods: fn(&Cluster, &Group) -> Option<u64>,
    /// The zone that every node's way to the internet runs through, if there is one.
    pub only_nat_zone: fn(&Cluster) -> Option<&str>,
    /// Whether each zone has a pool and limits of its own, so that no zone can use another's headroom.
    pub pool_per_zone: bool,
    /// Whether a group pays the spot price.
    pub is_spot: fn(&Group) -> bool,
    pub disks: DiskBilling,
    /// What a node costs besides its machine and disks.
    pub node_charges: fn(&Cluster, &Group) -> Vec<Charge>,
    /// What the cluster costs besides its nodes.
    pub cluster_charges: fn(&Cluster) -> Vec<Charge>,
    pub not_counted: &'static str,
}

#[derive(Debug)]
pub enum DiskBilling {
    /// By the gigabyte, and for the IOPS and MiB/s that this gives.
    ByUnit(fn(&Disk) -> (u64, u64)),
    Whole(fn(&Cluster, &Group, &Disk) -> Charge),
}

/// What pods do not get of a node.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reserved {
    pub millicores: u64,
    /// Memory that the operating system never sees.
    pub hidden_mib: u64,
    pub system_mib: u64,
    pub eviction_mib: u64,
}

/// Something that is paid for by the month.
#[derive(Clone, Debug, PartialEq)]
pub struct Charge {
    /// Its key under the design's `prices`.
    pub key: String,
    pub label: String,
    pub units: u64,
    /// What one unit is, such as "GB".
    pub unit: &'static str,
    /// The catalogue's price for one unit.
    pub listed: Option<f64>,
}

impl Charge {
    /// A service at the catalogue's hourly `rate`.
    pub fn hourly(cluster: &Cluster, key: &str, label: &str, rate: &str, units: u64) -> Self {
        let listed = cluster.catalog.rate(rate).map(|hour| hour * cluster.catalog.cloud.hours_per_month);
        Self { key: key.into(), label: label.into(), units, unit: "each", listed }
    }

    /// A cloud-run control plane, which costs more once its version is past standard support.
    pub fn control_plane(cluster: &Cluster) -> Self {
        let (catalog, minor) = (&cluster.catalog, cluster.version().map(|version| version.minor));
        let charge = |label, rate| Self::hourly(cluster, "control-plane", label, rate, 1);
        let oldest = catalog.cloud.versions.last().map(|known| known.minor);
        match minor.and_then(|minor| catalog.support_ended(catalog.release(minor)?)) {
            Some(_) => charge("Control plane, extended support", "extended_cluster_hour"),
            // The cloud no longer offers it, so neither fee is its price.
            None if minor.is_some() && minor < oldest => {
                Self { listed: None, ..charge("Control plane", "cluster_hour") }
            }
            None => charge("Control plane", "cluster_hour"),
        }
    }

    pub fn nat(cluster: &Cluster, gateways: u64) -> Self {
        Self::hourly(cluster, "nat", "NAT gateway", "nat_hour", gateways)
    }

    pub fn balancers(cluster: &Cluster, count: u64) -> Self {
        Self::hourly(cluster, "balancer", "API balancer", "balancer_hour", count)
    }

    pub fn public_addresses(cluster: &Cluster, count: u64) -> Self {
        Self::hourly(cluster, "public-address", "Public address", "public_ip_hour", count)
    }

    /// One for a cloud whose NAT is regional, if the export creates it.
    pub fn regional_nat(cluster: &Cluster) -> Self {
        Self::nat(cluster, makes_nat(cluster).into())
    }
}

/// The CPU that managed services keep: 60m of the first core, 10m of the second, 5m of the next two, 2.5m of the rest.
pub fn usual_millicores(vcpu: u64) -> u64 {
    match vcpu {
        0 => 0,
        1..=4 => [60, 70, 75, 80][vcpu as usize - 1],
        _ => 80 + (vcpu - 4) * 5 / 2,
    }
}

/// The memory that GKE and its like keep: a share of each band that falls as the bands rise.
pub fn tiered_memory(mib: u64) -> u64 {
    const TIERS: [(u64, u64, u64); 5] = [(0, 4, 25), (4, 8, 20), (8, 16, 10), (16, 128, 6), (128, u64::MAX >> 10, 2)];
    let percent_mib = TIERS.iter().map(|(from, to, percent)| mib.min(to << 10).saturating_sub(from << 10) * percent);
    if mib < 1024 { 255 } else { percent_mib.sum::<u64>().div_ceil(100) }
}
