//! What EKS reserves and charges.

use super::{image, pods};
use crate::catalog::MachineType;
use crate::cluster::Cluster;
use crate::cluster::figures::{Charge, Figures, Reserved, usual_millicores};
use crate::cluster::layout::Hardware;
use crate::design::Group;
use crate::targets::shared::amazon::figures as amazon;

pub static FIGURES: Figures = Figures {
    reserved,
    reservation_basis: "The EKS image's rules. 7.5% of the memory is taken to be hidden by the VM, which is \
                        Karpenter's cautious estimate.",
    node_addresses: pods::addresses,
    addressable_pods: |cluster, group| pods::tightest(&cluster.design, group, &cluster.catalog).map(|(_, pods)| pods),
    pool_per_zone: true,
    node_charges: system_volume,
    cluster_charges: |cluster| match cluster.design.existing_cluster {
        Some(_) => Vec::new(),
        None => [vec![Charge::control_plane(cluster)], amazon::nat(cluster)].concat(),
    },
    ..amazon::FIGURES
};

fn system_volume(cluster: &Cluster, group: &Group) -> Vec<Charge> {
    Vec::from_iter(image::is_bottlerocket(group).then(|| Charge {
        key: "disk/gp3".into(),
        label: format!("Disk system, {} GB of gp3", image::BOTTLEROCKET_SYSTEM_GB),
        units: image::BOTTLEROCKET_SYSTEM_GB,
        unit: "GB",
        listed: cluster.catalog.rate("disk/gp3/gb_month"),
    }))
}

fn reserved(cluster: &Cluster, group: &Group, hardware: Hardware) -> Reserved {
    reserved_on(group, cluster.catalog.machine(group.machine.name()), cluster.placement(group).max_pods, hardware)
}

/// Amazon Linux reserves for the pods that the interfaces could hold, and Bottlerocket for the node's own limit.
pub fn reserved_on(group: &Group, machine: Option<&MachineType>, max_pods: u64, hardware: Hardware) -> Reserved {
    let pods = machine.and_then(pods::on_interfaces).filter(|_| !image::is_bottlerocket(group)).unwrap_or(max_pods);
    Reserved {
        millicores: usual_millicores(hardware.vcpu),
        hidden_mib: amazon::hidden_mib(hardware),
        system_mib: 255 + 11 * pods,
        eviction_mib: 100,
    }
}
