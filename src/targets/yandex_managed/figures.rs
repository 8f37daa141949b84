//! What the service reserves and charges.

use super::master_size;
use crate::cluster::Cluster;
use crate::cluster::figures::{Charge, Figures, Reserved, tiered_memory, usual_millicores};
use crate::targets::shared::yandex::figures as yandex;

pub static FIGURES: Figures = Figures {
    reserved: |_, _, hardware| Reserved {
        millicores: usual_millicores(hardware.vcpu),
        hidden_mib: 0,
        system_mib: tiered_memory(hardware.memory_mib),
        eviction_mib: 100,
    },
    reservation_basis: "The service's rules, from the machine's nominal memory, so a running node shows a little less. \
                        A core share under 100% is not taken off.",
    pool_per_zone: true,
    cluster_charges,
    not_counted: "traffic, balancers and volumes that workloads create, masters that the service grows, and \
                  commitments. Each master host is taken to be billed. VAT is included",
    ..yandex::FIGURES
};

fn cluster_charges(cluster: &Cluster) -> Vec<Charge> {
    let (design, catalog) = (&cluster.design, &cluster.catalog);
    if !design.makes_cluster() {
        return Vec::new();
    }
    let hour = master_size(design).and_then(|(cores, gb)| {
        Some(cores as f64 * catalog.rate("master_core_hour")? + gb as f64 * catalog.rate("master_gb_hour")?)
    });
    let masters = Charge {
        key: "control-plane".into(),
        label: "Master host".into(),
        units: design.control_plane_zones.len() as u64,
        unit: "each",
        listed: hour.map(|hour| hour * catalog.cloud.hours_per_month),
    };
    vec![masters, Charge::regional_nat(cluster), Charge::public_addresses(cluster, design.access.public_api.into())]
}
