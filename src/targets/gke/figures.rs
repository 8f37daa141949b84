//! What GKE reserves and charges.

use super::options::{EPHEMERAL_SSDS, IMAGE_TYPE, LOCAL_SSDS};
use super::{LOCAL_SSD_GB, default_hyperdisk_iops, is_spot};
use crate::cluster::Cluster;
use crate::cluster::figures::{Charge, DiskBilling, Figures, Reserved, tiered_memory, usual_millicores};
use crate::cluster::layout::Hardware;
use crate::design::version::Version;
use crate::design::{Disk, Group};

pub static FIGURES: Figures = Figures {
    reserved,
    reservation_basis: "GKE's rules for a pool created at this version, from the machine's nominal memory. A running \
                        node shows 2 to 3% less, and image streaming reserves more.",
    sized_by_name: custom_machine,
    node_addresses: |_, _| Some(1),
    addressable_pods: |_, _| None,
    only_nat_zone: |_| None,
    is_spot,
    pool_per_zone: false,
    disks: DiskBilling::ByUnit(billed_speed),
    node_charges,
    cluster_charges: |cluster| match cluster.design.makes_cluster() {
        true => vec![Charge::control_plane(cluster), Charge::regional_nat(cluster)],
        false => Vec::new(),
    },
    not_counted: "traffic, balancers and volumes that workloads create, logs, image licences, KMS keys, the \
                  free-tier credit, commitments and tax",
};

/// Leaves out G2, whose name does not give its GPUs, and shared cores, whose reservation is not documented.
fn custom_machine(name: &str) -> Option<Hardware> {
    let is_whole = !name.starts_with("g2-") && !["micro", "small", "medium"].iter().any(|size| name.contains(size));
    let (vcpu, memory_mib) = super::machine::custom_size(name).filter(|_| is_whole)?;
    Some(Hardware { vcpu, memory_mib, gpus: 0.0, arm: name.starts_with("n4a-") })
}

fn reserved(cluster: &Cluster, group: &Group, hardware: Hardware) -> Reserved {
    let is_shared_core = cluster.catalog.machine(group.machine.name()).is_some_and(|known| known.shared_core);
    let written = group.kubernetes.as_deref().unwrap_or(&cluster.design.kubernetes);
    let (mut millicores, mut system_mib) = (usual_millicores(hardware.vcpu), tiered_memory(hardware.memory_mib));
    if Version::parse(written).is_some_and(|version| version.minor >= 37) {
        let base = if group.options().text(&IMAGE_TYPE) == Some("UBUNTU_CONTAINERD") { 700 } else { 500 };
        system_mib = system_mib.min(15 * cluster.placement(group).max_pods + base);
        millicores = millicores.min(1000);
    }
    if is_shared_core && group.machine.name().starts_with("e2-") {
        millicores = 1060;
    }
    Reserved { millicores, hidden_mib: 0, system_mib, eviction_mib: 100 }
}

/// Hyperdisk's default speed grows with its size, and only the baseline is free.
fn billed_speed(disk: &Disk) -> (u64, u64) {
    if disk.kind != "hyperdisk-balanced" {
        return (0, 0);
    }
    let iops = disk.iops.unwrap_or(default_hyperdisk_iops(disk));
    let mibps = disk.throughput_mibps.unwrap_or((140 + 3 * disk.size_gb / 2).min(2400));
    (iops.saturating_sub(3000), mibps.saturating_sub(140))
}

fn node_charges(cluster: &Cluster, group: &Group) -> Vec<Charge> {
    let (options, machine) = (group.options(), cluster.catalog.machine(group.machine.name()));
    let (market, rate) =
        if is_spot(group) { ("/spot", "disk/local-ssd/spot_gb_month") } else { ("", "disk/local-ssd/gb_month") };
    let mut charges = Vec::new();
    // A machine's price includes the GPUs and SSDs that are built into it.
    if machine.is_none_or(|known| known.local_ssd_gb == 0) {
        let disks: u64 = [&EPHEMERAL_SSDS, &LOCAL_SSDS].iter().filter_map(|field| options.count(field)).sum();
        charges.push(Charge {
            key: format!("disk/local-ssd{market}"),
            label: "Local SSD".into(),
            units: LOCAL_SSD_GB * disks,
            unit: "GB",
            listed: cluster.catalog.rate(rate),
        });
    }
    if let Some(gpu) = group.gpu.as_ref().filter(|_| machine.is_none_or(|known| known.gpus == 0.0)) {
        let kind = gpu.kind.as_deref().unwrap_or("GPU");
        let key = format!("gpu/{kind}{market}");
        charges.push(Charge { key, label: kind.into(), units: gpu.count, unit: "each", listed: None });
    }
    charges
}
