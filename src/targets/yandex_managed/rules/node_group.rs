//! What a node group takes.

use super::super::{options as o, pods_per_node};
use super::SOURCE;
use crate::check::kit::*;
use crate::targets::shared::takeover::is_adopted;

pub const DISKS: Rule =
    Rule::error("yandex-managed-disk", SOURCE, disks, "A node has one disk, whose documented minimum is 64 GB.");
pub const SETTINGS: Rule = Rule::error(
    "yandex-managed-group",
    SOURCE,
    settings,
    "A node group limits its rollout, its labels and its security groups, and takes its pod limit from the cluster.",
);
pub const SUBNETS: Rule = Rule::error(
    "yandex-managed-subnet",
    SOURCE,
    subnets,
    "A new group of an existing cluster needs a subnet that exists in each of its zones.",
);
pub const ALL_SPOT: Rule = Rule::warning(
    "yandex-managed-all-preemptible",
    SOURCE,
    all_spot,
    "A preemptible VM is stopped within 24 hours, and is not drained first.",
);

const DOCUMENTED_GB: u64 = 64;

fn disks(cluster: &Cluster, report: &mut Report) {
    for group in &cluster.design.groups {
        if !group.data_disks.is_empty() {
            report
                .at(group.path("data_disks"), "A managed node cannot have data disks")
                .because("It would start without them. Use persistent volumes.")
                .offer_removal("Remove them");
        }
        if group.boot_disk.size_gb < DOCUMENTED_GB {
            let step = cluster.catalog.disk(&group.boot_disk.kind).and_then(|known| known.step_gb).unwrap_or(1);
            report
                .at(
                    group.path("boot_disk.size_gb"),
                    format!("{} GB is under the documented minimum", group.boot_disk.size_gb),
                )
                .because("That is 64 GB, though 32 has been reported to work.")
                .at_most(Warning)
                .offer_value(DOCUMENTED_GB.next_multiple_of(step));
        }
    }
}

fn settings(cluster: &Cluster, report: &mut Report) {
    let given = pods_per_node(&cluster.design);
    for group in &cluster.design.groups {
        for (key, count) in [("upgrade.max_surge", group.max_surge), ("upgrade.max_unavailable", group.max_unavailable)]
        {
            if count > 100 {
                let finding = report.at(group.path(key), format!("{count} nodes at once are too many"));
                finding.because("More than 100 are refused.").offer_value(1);
            }
        }
        if group.max_surge == 0 && group.max_unavailable > 0 && group.nodes == 1 {
            report
                .at(group.path("upgrade.max_surge"), "Every change takes the group down")
                .because("Its only node stops before a new one starts.")
                .at_most(Warning)
                .offer_value(1);
        }
        if let Some(pods) = group.max_pods.filter(|pods| *pods != given) {
            report
                .at(group.path("max_pods"), format!("A node cannot be set to {}", counted(pods, "pod")))
                .because(format!("The cluster's node_mask gives every node {given}."))
                .at_most(if pods > given { Error } else { Warning })
                .offer_removal("Remove it");
        }
        let has_capitals =
            |(key, value): &(&String, &String)| [key, value].iter().any(|it| it.contains(char::is_uppercase));
        for (key, _) in group.labels.iter().filter(has_capitals) {
            let finding = report.at(group.path("labels").key(key), format!("Label {} has capitals", quoted(key)));
            finding
                .because("The service's guide allows only lower case, and it may refuse the group.")
                .at_most(Warning);
        }
        let further = group.options().texts(&o::SECURITY_GROUPS).len();
        let own = if cluster.design.makes_cluster() { 2 } else { 0 };
        if own + further > 5 {
            report
                .at(group.option_path(&o::SECURITY_GROUPS), format!("{further} further security groups are too many"))
                .because(format!("An interface takes 5, and the export uses {own} of them."));
        }
    }
}

fn subnets(cluster: &Cluster, report: &mut Report) {
    let new = cluster.design.groups.iter().filter(|group| !is_adopted(group) && !cluster.design.makes_cluster());
    let lacks_id = |zone: &&String| cluster.layout.subnet(zone).is_none_or(|subnet| subnet.id.is_none());
    let zones = crate::text::distinct(new.flat_map(|group| &group.zones).filter(lacks_id));
    if !zones.is_empty() {
        let zones = listed(zones.into_iter().take(8).map(|zone| quoted(zone)), "or");
        report
            .at(Path::of("network.subnets"), format!("No existing subnet is named for {zones}"))
            .because("The export makes none. Give each zone's id, with network.existing.");
    }
}

fn all_spot(cluster: &Cluster, report: &mut Report) {
    let groups = &cluster.design.groups;
    if let Some(first) =
        groups.first().filter(|_| cluster.design.makes_cluster() && groups.iter().all(|group| group.spot))
    {
        report
            .at(Path::of("groups"), "Every node is preemptible")
            .because("All of them may stop at once, cluster DNS with them.")
            .offer(format!("Use regular machines for {}", quoted(&first.name)), [Edit::Remove(first.path("spot"))]);
    }
}
