//! What Yandex Cloud charges. A self-managed node reserves nothing unless its kubelet is told to.

use super::options::{NETWORK_TYPE, PUBLIC_IP};
use crate::cluster::figures::{Charge, DiskBilling, Figures, Reserved};

/// Of VMs that run their own API, behind a balancer.
pub const FIGURES: Figures = Figures {
    reserved: |_, _, _| Reserved::default(),
    reservation_basis: "The export tells the kubelet to reserve nothing, so this is the machine's nominal size. The \
                        system needs some of it, and a core share under 100% is not taken off.",
    sized_by_name: |_| None,
    node_addresses: |_, _| Some(1),
    addressable_pods: |_, _| None,
    only_nat_zone: |_| None,
    is_spot: |group| group.spot,
    pool_per_zone: false,
    disks: DiskBilling::ByUnit(|_| (0, 0)),
    node_charges: |cluster, group| {
        let (options, key) = (group.options(), "accelerated-network");
        vec![
            Charge::public_addresses(cluster, options.flag(&PUBLIC_IP).into()),
            Charge::hourly(cluster, key, "Accelerated network", key, options.changes(&NETWORK_TYPE).into()),
        ]
    },
    cluster_charges: |cluster| {
        let public = Charge::public_addresses(cluster, cluster.design.access.public_api.into());
        vec![Charge::regional_nat(cluster), Charge::balancers(cluster, 1), public]
    },
    not_counted: "traffic, balancers and volumes that workloads create, and commitments. VAT is included",
};
