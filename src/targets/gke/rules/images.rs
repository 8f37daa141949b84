//! What Windows, Ubuntu and gVisor nodes need and cannot have.

use super::super::machine::{family, generation, gpus, is_arm};
use super::super::{is_windows, options as o, runs_system_pods};
use super::SOURCE;
use crate::check::kit::*;

pub const SYSTEM_POOL: Rule = Rule::error(
    "gke-system-pool",
    SOURCE,
    system_pool,
    "GKE's own pods run on neither Windows nor gVisor nodes, so such pools need a plain Linux pool beside them.",
);
pub const WINDOWS: Rule = Rule::error(
    "gke-windows",
    SOURCE,
    windows,
    "Windows pools run on only some machines, and without the settings that belong to Linux.",
);
pub const SECURE_BOOT: Rule = Rule::warning(
    "gke-secure-boot",
    SOURCE,
    secure_boot,
    "Secure boot loads only signed kernel modules, and on Ubuntu the NVIDIA driver is built on the node.",
);

fn system_pool(cluster: &Cluster, report: &mut Report) {
    let (plain, special): (Vec<_>, Vec<_>) = cluster.design.groups.iter().partition(|group| runs_system_pods(group));
    let Some(first) = special.first() else { return };
    let kind = if is_windows(first) { "Windows" } else { "gVisor" };
    if plain.is_empty() && cluster.design.makes_cluster() {
        report.at(Path::of("groups"), format!("A {kind} pool needs a plain Linux pool")).because(format!(
            "The export deletes GKE's default pool, so {} is refused. Add a Linux group without gVisor.",
            quoted(&first.name)
        ));
    }
}

fn windows(cluster: &Cluster, report: &mut Report) {
    let pools = || cluster.design.groups.iter().filter(|group| is_windows(group));
    for group in pools() {
        let is_impossible = is_arm(cluster, group) || ["f1", "g1"].contains(&family(group));
        if is_impossible || family(group) == "z3" || generation(group) > Some(3) {
            report
                .at(
                    group.option_path(&o::IMAGE_TYPE),
                    format!("Windows does not run on {}", quoted(group.machine.name())),
                )
                .because(
                    "GKE supports it on x86 machines up to the third generation, except Z3, f1-micro and g1-small.",
                )
                .at_most(if is_impossible { Error } else { Warning })
                .offer_removal("Use Container-Optimized OS");
        }
        if let Some(pods) = group.max_pods.filter(|pods| *pods > 110) {
            report
                .at(group.path("max_pods"), format!("A Windows node cannot hold {pods} pods"))
                .because("GKE supports no more than 110 there.")
                .offer_value(110);
        }
        let of_linux = [&o::EPHEMERAL_SSDS, &o::SYSCTLS, &o::CPU_MANAGER_POLICY, &o::CPU_CFS_QUOTA, &o::CPU_CFS_PERIOD];
        for field in of_linux.into_iter().chain([&o::GVNIC]).filter(|field| group.options().changes(field)) {
            report
                .at(group.option_path(field), format!("{} does not go with Windows", field.label))
                .because("It is a setting for Linux nodes, so GKE may refuse the pool.")
                .at_most(Warning)
                .offer_removal("Remove it");
        }
    }
    if pools().next().is_some() && cluster.design.makes_cluster() && cluster.design.options().flag(&o::DATAPLANE_V2) {
        report
            .at(Design::option_path(&o::DATAPLANE_V2), "Windows nodes get only part of Dataplane V2")
            .because("It enforces network policies there. Its other features, policy logging among them, are missing.")
            .at_most(Note);
    }
}

fn secure_boot(cluster: &Cluster, report: &mut Report) {
    for group in cluster.design.groups.iter().filter(|group| group.options().flag(&o::SECURE_BOOT)) {
        if group.options().text(&o::IMAGE_TYPE) == Some("UBUNTU_CONTAINERD") && gpus(cluster, group).is_some() {
            report
                .at(group.option_path(&o::SECURE_BOOT), "Secure boot may keep the GPU driver from loading")
                .because("On Ubuntu the driver is not signed, so the nodes can come up without usable GPUs.")
                .offer("Use Container-Optimized OS", [Edit::Remove(group.option_path(&o::IMAGE_TYPE))])
                .offer_removal("Switch secure boot off");
        }
    }
}
