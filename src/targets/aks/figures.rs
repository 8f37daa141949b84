//! What AKS reserves and charges.

use super::is_overlay;
use super::options::TIER;
use crate::cluster::Cluster;
use crate::cluster::figures::{Charge, DiskBilling, Figures, Reserved};
use crate::cluster::layout::Hardware;
use crate::design::{Disk, Group};

pub static FIGURES: Figures = Figures {
    reserved,
    reservation_basis: "AKS's rules from 1.29 on, from the machine's nominal memory. They reserve memory for each pod \
                        slot, so a lower max_pods leaves more. A running node shows a little less.",
    sized_by_name: |_| None,
    node_addresses,
    addressable_pods: |_, _| None,
    only_nat_zone: |_| None,
    is_spot: |group| group.spot,
    pool_per_zone: false,
    disks: DiskBilling::Whole(os_disk),
    node_charges: |_, _| Vec::new(),
    cluster_charges,
    not_counted: "traffic, volumes that workloads create, disk transactions, logs, reservations and tax. An ephemeral \
                  OS disk is taken to be free",
};

fn reserved(cluster: &Cluster, group: &Group, hardware: Hardware) -> Reserved {
    let millicores = match hardware.vcpu {
        0 => 0,
        vcpu @ 1..=4 => [60, 100, 120, 140][vcpu as usize - 1],
        vcpu => 140 + 10 * (vcpu - 4),
    };
    let system_mib = (20 * cluster.placement(group).max_pods + 50).min(hardware.memory_mib / 4);
    Reserved { millicores, hidden_mib: 0, system_mib, eviction_mib: 100 }
}

/// Without the overlay, a node takes an address for each pod slot as it starts.
pub fn node_addresses(cluster: &Cluster, group: &Group) -> Option<u64> {
    Some(1 + if is_overlay(&cluster.design) { 0 } else { cluster.placement(group).max_pods })
}

/// AKS chooses the class by the machine, and Azure bills the next size that is a power of two.
fn os_disk(cluster: &Cluster, group: &Group, disk: &Disk) -> Charge {
    let is_premium = cluster.catalog.machine(group.machine.name()).is_none_or(|known| !known.no_premium_disks);
    let (class, billed) =
        (if is_premium { "Premium_LRS" } else { "StandardSSD_LRS" }, disk.size_gb.next_power_of_two());
    Charge {
        key: format!("disk/{class}/{billed}"),
        label: format!("Disk {}, billed as {billed} GB of {class}", disk.name),
        units: (disk.kind != "Ephemeral").into(),
        unit: "each",
        listed: cluster.catalog.rate(&format!("disk/{class}/{billed}_month")),
    }
}

fn cluster_charges(cluster: &Cluster) -> Vec<Charge> {
    if !cluster.design.makes_cluster() {
        return Vec::new();
    }
    let tier = cluster.design.options().text(&TIER).unwrap_or_default();
    let nat = Charge::regional_nat(cluster);
    let balancer = Charge::hourly(cluster, "balancer", "Outbound balancer", "balancer_hour", 1 - nat.units);
    vec![
        Charge::hourly(cluster, "control-plane", "Control plane", &format!("{tier}_tier_hour"), 1),
        nat,
        balancer,
        Charge::public_addresses(cluster, 1),
    ]
}
