//! What AWS reserves and charges, on every target that runs there.

use super::reserved;
use crate::cluster::Cluster;
use crate::cluster::figures::{Charge, DiskBilling, Figures};
use crate::cluster::layout::Hardware;
use crate::cluster::views::new_subnets;
use crate::design::{Disk, Nat};
use crate::targets::shared::rke2::bootstrap::applies_to;

/// Self-managed nodes, with nothing but NAT beside them.
pub const FIGURES: Figures = Figures {
    reserved: |cluster, group, hardware| {
        let flags = applies_to(cluster, group).then(|| reserved::flags(cluster, group));
        reserved::by(&flags.unwrap_or_default(), hardware)
    },
    reservation_basis: "The kubelet's flags in the export. By default it reserves nothing, though the system needs \
                        some room: see the option reserve_resources. 7.5% of the memory is taken to be hidden by the \
                        VM, which is Karpenter's cautious estimate.",
    sized_by_name: |_| None,
    node_addresses: |_, _| Some(1),
    addressable_pods: |_, _| None,
    only_nat_zone,
    is_spot: |group| group.spot,
    pool_per_zone: false,
    disks: DiskBilling::ByUnit(billed_speed),
    node_charges: |_, _| Vec::new(),
    cluster_charges: nat,
    not_counted: "traffic, NAT and balancer usage, snapshots, logs, balancers and volumes that workloads create, \
                  savings plans and tax",
};

pub fn hidden_mib(hardware: Hardware) -> u64 {
    let set_aside = if hardware.arm { 64 } else { 0 };
    set_aside + (hardware.memory_mib.saturating_sub(set_aside) * 75).div_ceil(1000)
}

fn billed_speed(disk: &Disk) -> (u64, u64) {
    let (iops, mibps) = (disk.iops.unwrap_or(0), disk.throughput_mibps.unwrap_or(0));
    match disk.kind.as_str() {
        "gp3" => (iops.saturating_sub(3000), mibps.saturating_sub(125)),
        "io1" | "io2" => (iops, 0),
        _ => (0, 0),
    }
}

/// The gateways that the export creates, each with its address.
pub fn nat(cluster: &Cluster) -> Vec<Charge> {
    let subnets = new_subnets(cluster).count() as u64;
    let gateways = match cluster.design.network.nat {
        Nat::PerZone => subnets,
        Nat::Single => subnets.min(1),
        Nat::None => 0,
    };
    vec![Charge::nat(cluster, gateways), Charge::public_addresses(cluster, gateways)]
}

fn only_nat_zone(cluster: &Cluster) -> Option<&str> {
    let first = new_subnets(cluster).next()?;
    (cluster.design.network.nat == Nat::Single).then_some(&first.place)
}
