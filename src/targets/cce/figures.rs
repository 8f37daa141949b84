//! What CCE reserves. No prices are known for any of its clouds.

use super::{flavor, nodes};
use crate::cluster::Cluster;
use crate::cluster::figures::{Charge, DiskBilling, Figures, Reserved, usual_millicores};
use crate::cluster::layout::Hardware;
use crate::design::Group;

pub static FIGURES: Figures = Figures {
    reserved,
    reservation_basis: "Open Telekom Cloud's rules, from the flavor's nominal memory. A running node shows a little less.",
    sized_by_name: |_| None,
    node_addresses: |_, _| Some(1),
    addressable_pods: |_, _| None,
    only_nat_zone: |_| None,
    is_spot: |_| false,
    pool_per_zone: true,
    disks: DiskBilling::ByUnit(|_| (0, 0)),
    node_charges: |_, _| Vec::new(),
    cluster_charges: |cluster| {
        if cluster.design.existing_cluster.is_some() {
            return Vec::new();
        }
        let (flavor, nat) = (flavor::name(&cluster.design), Charge::regional_nat(cluster));
        let masters =
            Charge { key: format!("control-plane/{flavor}"), label: flavor, ..Charge::control_plane(cluster) };
        let has_own_address =
            cluster.design.access.public_api && !cluster.design.options().changes(&super::options::EIP);
        vec![masters, Charge::public_addresses(cluster, nat.units + u64::from(has_own_address)), nat]
    },
    not_counted: "traffic, balancers and volumes that workloads create, and tax",
};

fn reserved(cluster: &Cluster, group: &Group, hardware: Hardware) -> Reserved {
    let runtime = nodes::runtime(&cluster.design, group);
    let (gib, per_pod) = (hardware.memory_mib / 1024, if runtime == "docker" { 20 } else { 5 });
    let system_mib = 400 + 25 * gib + 500 + per_pod * nodes::pods_by_memory(Some(gib));
    Reserved { millicores: usual_millicores(hardware.vcpu), hidden_mib: 0, system_mib, eviction_mib: 100 }
}
