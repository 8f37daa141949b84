//! How many pods a node runs, and the subnet addresses that they take.

use super::machines;
use super::options::PREFIX_DELEGATION;
use crate::catalog::{Catalog, MachineType};
use crate::cluster::Cluster;
use crate::design::{Design, Group};

/// The kubelet's own limit.
pub const USUAL: u64 = 110;
/// The CNI and kube-proxy use the node's own address.
const HOST_PODS: u64 = 2;
const PREFIX: u64 = 16;

fn uses_prefixes(design: &Design, machine: &MachineType) -> bool {
    design.options().flag(&PREFIX_DELEGATION) && !machine.xen
}

/// The pods that a machine has addresses for. Each interface keeps one address for itself.
pub fn addressable(design: &Design, machine: &MachineType) -> Option<u64> {
    let (interfaces, each) = machine.interfaces?;
    Some(interfaces * each.saturating_sub(1) * if uses_prefixes(design, machine) { PREFIX } else { 1 } + HOST_PODS)
}

/// The same without prefixes, which is what the image reserves for and what Karpenter allows.
pub fn on_interfaces(machine: &MachineType) -> Option<u64> {
    machine.interfaces.map(|(interfaces, each)| interfaces * each.saturating_sub(1) + HOST_PODS)
}

fn known_machines<'a>(group: &Group, catalog: &'a Catalog) -> impl Iterator<Item = &'a MachineType> {
    machines(group).into_iter().filter_map(|name| catalog.machine(name))
}

/// The group's machine that has addresses for the fewest pods, with that number.
pub fn tightest<'a>(design: &Design, group: &Group, catalog: &'a Catalog) -> Option<(&'a MachineType, u64)> {
    let known = known_machines(group, catalog);
    known.filter_map(|machine| Some((machine, addressable(design, machine)?))).min_by_key(|(_, pods)| *pods)
}

/// The limit that EKS would give a group of only this machine.
pub fn limit(design: &Design, machine: &MachineType) -> Option<u64> {
    Some(addressable(design, machine)?.min(if machine.vcpu < 30 { USUAL } else { 250 }))
}

/// EKS gives every node of a group the lowest limit among the group's machines.
pub fn default_max(design: &Design, group: &Group, catalog: &Catalog) -> u64 {
    let limit = |machine| if group.pool().is_some() { on_interfaces(machine) } else { limit(design, machine) };
    known_machines(group, catalog).filter_map(limit).min().unwrap_or(USUAL)
}

/// What a full node takes of its subnet, on the group's machine that takes the most.
pub fn addresses(cluster: &Cluster, group: &Group) -> Option<u64> {
    let pods = cluster.placement(group).max_pods.saturating_sub(HOST_PODS);
    known_machines(group, &cluster.catalog).filter_map(|machine| taken(&cluster.design, machine, pods)).max()
}

/// The addresses for so many pods, with the spare interface or prefix that the CNI keeps.
fn taken(design: &Design, machine: &MachineType, pods: u64) -> Option<u64> {
    let (interfaces, each) = machine.interfaces?;
    let slots = each.max(2) - 1;
    Some(if uses_prefixes(design, machine) {
        let prefixes = (pods.div_ceil(PREFIX) + 1).min(interfaces * slots);
        prefixes * PREFIX + prefixes.div_ceil(slots)
    } else {
        (pods.div_ceil(slots) + 1).min(interfaces) * each
    })
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::design::{Edit, Path};

    #[test]
    fn pods_and_addresses_follow_the_interfaces() {
        let figures = |machine: &str, prefixes: bool| {
            let edits = [
                Edit::set(Path::group(0).at("machine"), machine),
                Edit::set(Design::option_path(&PREFIX_DELEGATION), prefixes),
            ];
            let cluster = crate::testing::cluster(&super::super::TARGET.example().edited(&edits).unwrap());
            (cluster.layout.groups[0].max_pods, addresses(&cluster, &cluster.design.groups[0]).unwrap())
        };
        assert_eq!(figures("t3.micro", false), (4, 4));
        assert_eq!(figures("m5.large", false), (29, 30));
        assert_eq!(figures("m5.4xlarge", false), (110, 150));
        assert_eq!(figures("m5.24xlarge", false), (250, 350));
        assert_eq!(figures("m5.large", true), (110, 129));
        assert_eq!(figures("m4.large", true), (20, 20));
    }

    #[test]
    fn a_group_gets_the_lowest_limit_among_its_machines() {
        let max_pods = |machine: &str, other: &str| {
            let edits = [
                Edit::set(Path::group(0).at("machine"), machine),
                Edit::set(Path::group(0).at("options.alternative_machines"), vec![other]),
            ];
            let design = super::super::TARGET.example().edited(&edits).unwrap();
            crate::testing::cluster(&design).layout.groups[0].max_pods
        };
        assert_eq!(max_pods("m6i.xlarge", "d3en.xlarge"), 10);
        // Both have addresses for 234, but the second has fewer than 30 vCPU.
        assert_eq!(max_pods("m5.8xlarge", "m5.4xlarge"), 110);
    }

    #[test]
    fn the_largest_storage_machines_have_the_pods_of_the_cnis_table() {
        let cluster = crate::testing::cluster(&super::super::TARGET.example());
        let pods = |name| addressable(&cluster.design, cluster.catalog.machine(name).unwrap()).unwrap();
        let names = ["i7ie.48xlarge", "i7ie.metal-48xl", "i8ge.48xlarge", "i8ge.metal-48xl"];
        assert_eq!(names.map(pods), [737, 737, 1178, 1178]);
    }
}
