//! What any node pool takes.

use super::super::options::{FIPS, OS_SKU, SPOT_MAX_PRICE};
use super::super::{NONZONAL, SPOT_KEY, pools};
use super::SOURCE;
use crate::check::kit::*;
use crate::targets::shared::takeover::is_adopted;

pub const MACHINE: Rule = Rule::error(
    "aks-machine",
    SOURCE,
    machines,
    "AKS refuses some of Azure's sizes, and a region may sell a size in only some of its zones.",
);
pub const EPHEMERAL: Rule = Rule::error(
    "aks-ephemeral-disk",
    SOURCE,
    ephemeral,
    "An ephemeral OS disk lies on the machine's cache, temporary disk or NVMe disks, and has to fit there.",
);
pub const PODS: Rule =
    Rule::error("aks-pod-slots", SOURCE, pods, "A node has at least 10 pod slots, and a pool at least 30 in all.");
pub const UPGRADE: Rule = Rule::error(
    "aks-upgrade",
    SOURCE,
    upgrade,
    "A pool is upgraded with extra nodes or with unavailable ones. A system pool takes only the first, and a spot pool neither.",
);
pub const LABELS: Rule = Rule::error("aks-reserved-label", SOURCE, labels, "AKS keeps some labels for itself.");
pub const NAMES: Rule = Rule::error(
    "aks-pool-name",
    SOURCE,
    names,
    "A group with equal limits has a pool for each zone, whose name ends in the zone's number. Each must be short and unique.",
);
pub const NO_ZONE: Rule = Rule::warning(
    "aks-no-zone",
    SOURCE,
    no_zone,
    "Azure may put all the nodes of a pool without zones in one zone, and does not say which.",
);

/// A size without a local disk needs a managed OS disk.
pub fn usual_machine(group: &Group, name: &str) -> Vec<Edit> {
    let disk = (group.boot_disk.kind != "Managed").then(|| Edit::set(group.path("boot_disk.type"), "Managed"));
    [Edit::set(group.path("machine"), name)].into_iter().chain(disk).collect()
}

fn machines(cluster: &Cluster, report: &mut Report) {
    let catalog = &cluster.catalog;
    for group in &cluster.design.groups {
        let (name, path) = (group.machine.name(), group.path("machine"));
        let sold_in = catalog.offer(name).map_or(0, |offer| offer.zones.count_ones() as usize);
        if cluster.placement(group).hardware.is_some_and(|has| has.vcpu < 2 || has.memory_mib < 2048) {
            report
                .at(path, format!("{name} is too small for a node"))
                .because("AKS needs 2 vCPU and 2 GiB. A smaller node is refused, or never gets ready.")
                .offer("Use Standard_D2s_v5", usual_machine(group, "Standard_D2s_v5"));
        } else if name.starts_with("Standard_NV") && name.ends_with("_v4") {
            report
                .at(path, format!("AKS does not support {}", quoted(name)))
                .because("It has no driver for NVv4's GPUs.");
        } else if group.zones == [NONZONAL] {
            if catalog.zones().len() > 1 && catalog.machine(name).is_some() && catalog.lacks(name) {
                report
                    .at(path, format!("{name} is not sold in {}", cluster.design.region))
                    .because("The catalogue does not list it there.")
                    .at_most(Warning);
            }
        } else if (1..catalog.zones().len()).contains(&sold_in) {
            report
                .at(path, format!("{name} is sold in only {} of the region", counted(sold_in as u64, "zone")))
                .because("Their numbers differ between subscriptions. az vm list-skus --zone shows yours.")
                .at_most(Warning);
        }
        let is_ubuntu = group.options().text(&OS_SKU).is_some_and(|image| image.starts_with("Ubuntu"));
        if is_ubuntu && group.options().flag(&FIPS) && cluster.placement(group).hardware.is_some_and(|has| has.arm) {
            report
                .at(group.option_path(&FIPS), format!("{name} is Arm, for which Ubuntu has no FIPS image"))
                .because("AKS supports FIPS on Arm only with Azure Linux 3.")
                .at_most(Warning)
                .offer("Use AzureLinux3", [Edit::set(group.option_path(&OS_SKU), "AzureLinux3")]);
        }
        if !group.spot && group.options().changes(&SPOT_MAX_PRICE) {
            report.idle(group.option_path(&SPOT_MAX_PRICE), SPOT_MAX_PRICE.label, "The group is not spot.");
        }
    }
}

fn ephemeral(cluster: &Cluster, report: &mut Report) {
    for group in cluster.design.groups.iter().filter(|group| group.boot_disk.kind == "Ephemeral") {
        let (Some(known), size) = (cluster.catalog.machine(group.machine.name()), group.boot_disk.size_gb) else {
            continue;
        };
        let (name, room) = (&known.name, known.local_ssd_gb);
        if size <= room {
            continue;
        }
        let finding = match (room, known.local_ssd_in_doubt) {
            (0, false) => report
                .at(group.path("boot_disk.type"), format!("{name} cannot have an ephemeral OS disk"))
                .because("It has no local disk to hold one."),
            (_, false) => report
                .at(group.path("boot_disk.size_gb"), format!("{size} GB do not fit on the local disk of {name}"))
                .because(format!("Its cache, temporary disk or NVMe disks hold {room} GB at most.")),
            (_, true) => report
                .at(group.path("boot_disk.size_gb"), format!("{size} GB may not fit on the local disk of {name}"))
                .because(format!(
                    "{room} GB are known to fit, and the catalogue lacks the size of its cache or temporary disk."
                ))
                .at_most(Warning),
        };
        if room >= 30 {
            finding.offer_value(room.min(2048));
        }
        finding.offer("Use a managed disk", [Edit::set(group.path("boot_disk.type"), "Managed")]);
    }
}

fn pods(cluster: &Cluster, report: &mut Report) {
    for group in &cluster.design.groups {
        let pods = cluster.placement(group).max_pods;
        let nodes = pools::of(cluster, group).iter().map(|pool| pool.sizes[1]).min().unwrap_or_default();
        let (detail, severity) = match pods {
            ..10 => ("Fewer than 10 are refused.".into(), Error),
            ..30 if nodes * pods < 30 => (
                format!("A pool needs 30 in all, and {} have {}.", counted(nodes, "node"), nodes * pods),
                if pools::is_system(group) { Error } else { Warning },
            ),
            _ => continue,
        };
        let finding = report.at(group.path("max_pods"), format!("{pods} pod slots on a node are too few"));
        finding.because(detail).at_most(severity).offer_value(30);
    }
}

fn upgrade(cluster: &Cluster, report: &mut Report) {
    for group in cluster.design.groups.iter().filter(|group| !is_adopted(group)) {
        let path = group.path("upgrade");
        let asks = |key| cluster.design.get(&path.key(key)).is_some_and(|nodes| *nodes != 0);
        let (summary, detail) = match () {
            _ if group.spot && (asks("max_surge") || asks("max_unavailable")) => (
                "A spot pool takes no upgrade settings",
                "The provider refuses both extra and unavailable nodes for it.",
            ),
            _ if group.spot || group.max_unavailable == 0 => continue,
            _ if pools::is_system(group) => {
                ("A system pool cannot have unavailable nodes", "It is upgraded only with extra ones.")
            }
            _ if group.max_surge > 0 => {
                ("A pool takes extra nodes or unavailable ones, not both", "max_surge is 1 unless it is set to 0.")
            }
            _ => continue,
        };
        report.at(path, summary).because(detail).offer_removal("Use the default");
    }
}

fn labels(cluster: &Cluster, report: &mut Report) {
    const OWN: [&str; 4] = ["agentpool", "storageprofile", "storagetier", "accelerator"];
    const WELL_KNOWN: [&str; 4] =
        ["kubernetes.io/", "beta.kubernetes.io/", "topology.kubernetes.io/", "failure-domain.beta.kubernetes.io/"];
    for group in &cluster.design.groups {
        for (key, value) in &group.labels {
            let is_spots = group.spot && key == SPOT_KEY && value == "spot";
            let is_refused =
                key.starts_with("kubernetes.azure.com/") || WELL_KNOWN.iter().any(|start| key.starts_with(start));
            if is_refused && !is_spots || OWN.contains(&key.as_str()) {
                report
                    .at(group.path("labels").key(key), format!("Label {} is reserved", quoted(key)))
                    .because(if is_refused {
                        "AKS refuses a pool that sets it."
                    } else {
                        "AKS sets it too, and may refuse yours."
                    })
                    .at_most(if is_refused { Error } else { Warning })
                    .offer_removal("Remove it");
            }
        }
    }
}

fn names(cluster: &Cluster, report: &mut Report) {
    let (split, whole): (Vec<_>, Vec<_>) = cluster.design.groups.iter().partition(|group| pools::is_split(group));
    let mut taken: std::collections::BTreeSet<_> = whole.iter().map(|group| group.id.clone()).collect();
    for group in split.into_iter().filter(|group| group.id.len() <= pools::MAX_NAME) {
        let mut names = pools::of(cluster, group).into_iter().map(|pool| pool.name);
        if let Some(name) = names.find(|name| name.len() > pools::MAX_NAME || !taken.insert(name.clone())) {
            report
                .at(group.path("autoscaling.even"), format!("A zone's pool cannot be called {}", quoted(&name)))
                .because("A name has 12 characters at most, and no other pool may have it. Give the group another id.")
                .offer_removal("Use one pool for all zones");
        }
    }
}

fn no_zone(cluster: &Cluster, report: &mut Report) {
    let zones = cluster.catalog.zones();
    for group in cluster.design.groups.iter().filter(|group| group.zones == [NONZONAL] && zones.len() > 1) {
        let finding = report.at(group.path("zones"), "The group is in no zone");
        finding.because("The outage of any one zone may take all of its nodes, which the outage drill cannot show.");
        if !is_adopted(group) && group.autoscaling.is_none_or(|limits| !limits.even) {
            finding.offer(format!("Use {}", listed(zones, "and")), [Edit::set(group.path("zones"), zones)]);
        }
    }
}
