//! What the node group API takes.

use super::super::adopted::is_adopted;
use super::super::{node_groups, user_data};
use super::SOURCE;
use crate::check::kit::*;
use crate::targets::shared::amazon::rules::MAX_USER_DATA;

pub const LABELS: Rule = Rule::error(
    "eks-labels-and-taints",
    SOURCE,
    labels,
    "EKS is stricter than Kubernetes: a whole key has 63 characters, a label needs a value and has three prefixes barred, and a group has 50 taints.",
);
pub const UPGRADE: Rule = Rule::error(
    "eks-upgrade",
    SOURCE,
    upgrade,
    "EKS replaces up to 100 nodes at once. It can be told whether to add nodes first, but not how many.",
);
pub const USER_DATA: Rule =
    Rule::error("eks-user-data", SOURCE, user_data_size, "SSH keys and mounts travel in user data, which holds 16 KB.");
pub const ZONE_SHARE: Rule = Rule::warning(
    "eks-zone-share",
    SOURCE,
    zone_share,
    "Each zone of a group is a node group of its own with a share of the limits, which can be nothing or exceed a quota.",
);

const MAX_KEY: usize = 63;
/// Their subdomains, such as node.kubernetes.io, are not among them.
const RESERVED_PREFIXES: [&str; 3] = ["eks.amazonaws.com/", "kubernetes.io/", "k8s.io/"];
const MAX_TAINTS: usize = 50;
const MAX_UNAVAILABLE: u64 = 100;
const DEFAULT_GROUP_QUOTA: u64 = 450;

fn labels(cluster: &Cluster, report: &mut Report) {
    for group in node_groups(&cluster.design) {
        let label = |key: &str| group.path("labels").key(key);
        for key in group.labels.keys() {
            let Some(prefix) = RESERVED_PREFIXES.iter().find(|prefix| key.starts_with(**prefix)) else { continue };
            report
                .at(label(key), format!("Label {} is reserved", quoted(key)))
                .because(format!("EKS refuses a group with a label that starts with {prefix}."))
                .offer_removal("Remove it");
        }
        let label_keys = group.labels.keys().filter(|key| key.len() > MAX_KEY).map(|key| (label(key), key));
        let taints = group.taints.iter().enumerate().filter(|(_, taint)| taint.key.len() > MAX_KEY);
        let taint_keys = taints.map(|(position, taint)| (group.path("taints").index(position).key("key"), &taint.key));
        for (path, key) in label_keys.chain(taint_keys) {
            report.at(path, format!("Key {} is too long", quoted(key))).because(format!(
                "It has {} characters with its prefix, and EKS refuses more than {MAX_KEY}.",
                key.len()
            ));
        }
        for (key, _) in group.labels.iter().filter(|(_, value)| value.is_empty()) {
            report
                .at(label(key), format!("Label {} has no value", quoted(key)))
                .because("Kubernetes allows that, but EKS refuses the group.")
                .offer_value("true");
        }
        if group.taints.len() > MAX_TAINTS {
            report
                .at(group.path("taints"), format!("{} taints are too many", group.taints.len()))
                .because(format!("More than {MAX_TAINTS} are refused."));
        }
    }
}

fn upgrade(cluster: &Cluster, report: &mut Report) {
    for group in node_groups(&cluster.design) {
        if group.max_unavailable > MAX_UNAVAILABLE {
            report
                .at(
                    group.path("upgrade.max_unavailable"),
                    format!("{} nodes at once are too many", group.max_unavailable),
                )
                .because(format!("More than {MAX_UNAVAILABLE} are refused."))
                .offer_value(MAX_UNAVAILABLE);
        }
        if group.max_surge > 1 {
            report
                .at(group.path("upgrade.max_surge"), format!("EKS cannot be told to add {} nodes", group.max_surge))
                .because(
                    "It adds nodes first, but chooses how many. max_unavailable sets how many are replaced at once.",
                )
                .at_most(Note)
                .offer_value(1)
                .safely();
        }
    }
}

fn user_data_size(cluster: &Cluster, report: &mut Report) {
    // The keys are the same in every group, so the group with the most mounts decides.
    let mounts = |group: &&Group| group.data_disks.iter().flat_map(|disk| &disk.mount).map(String::len).sum::<usize>();
    let Some(group) = cluster.design.groups.iter().max_by_key(mounts) else { return };
    let size = user_data::text(&cluster.design, group).map_or(0, |text| text.len());
    if size > MAX_USER_DATA {
        let path = if cluster.design.access.ssh_keys.is_empty() {
            group.path("data_disks")
        } else {
            Path::of("access.ssh_keys")
        };
        report.at(path, "The nodes' user data is too large").because(format!(
            "SSH keys and mounts make it {} bytes, and more than 16,384 are refused.",
            grouped(size as u64)
        ));
    }
}

fn zone_share(cluster: &Cluster, report: &mut Report) {
    for group in node_groups(&cluster.design).filter(|group| group.max_nodes() > 0 && !is_adopted(group)) {
        let empty: Vec<_> = cluster.placement(group).cells.iter().filter(|cell| cell.max == 0).collect();
        if !empty.is_empty() {
            let zones = listed(empty.iter().map(|cell| quoted(&cell.zone)), "or");
            report
                .at(group.size_path(), format!("The group never has a node in {zones}"))
                .because(format!(
                    "Its limit of {} is dealt over {} zones. EKS needs a maximum of at least 1, so the export writes that there, and nothing scales to it.",
                    group.max_nodes(),
                    group.zones.len()
                ))
                .at_most(Note);
        } else if let Some(cell) = cluster.placement(group).cells.first().filter(|cell| cell.max > DEFAULT_GROUP_QUOTA)
        {
            report
                .at(group.size_path(), format!("One zone's node group can reach {}", counted(cell.max, "node")))
                .because(format!(
                    "The default quota is reported to be {DEFAULT_GROUP_QUOTA}. Have it raised before you apply."
                ))
                .at_most(Note);
        }
    }
}
