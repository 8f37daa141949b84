//! A group's volumes, machine type and tags.

use super::super::{machine, scaling};
use super::{MAX_TAG_KEY, MAX_TAGS, SOURCE};
use crate::check::kit::*;
use crate::design::limits::MAX_COUNT;

pub const VOLUME: Rule = Rule::error(
    "ebs-volume",
    SOURCE,
    volumes,
    "Provisioned volumes need their IOPS stated, speed is tied to size, and not every type can boot.",
);
pub const OFFERING: Rule = Rule::warning(
    "ec2-offering",
    CATALOG,
    offering,
    "A machine type can be missing from some zones, or from the spot market. Zone letters differ between accounts.",
);
pub const TAGS: Rule = Rule::error(
    "aws-tag-budget",
    SOURCE,
    tag_budget,
    "A resource takes 50 tags with keys of 128 characters, and the autoscaler needs one for each label and taint.",
);

fn volumes(cluster: &Cluster, report: &mut Report) {
    for group in &cluster.design.groups {
        for (position, (path, disk)) in group.disks().enumerate() {
            let (kind, size) = (disk.kind.as_str(), disk.size_gb);
            let per_gb = match kind {
                "gp3" => 500,
                "io1" => 50,
                _ => MAX_COUNT,
            };
            let iops = disk.iops.unwrap_or(3000);
            if position == 0 && matches!(kind, "st1" | "sc1") {
                report
                    .at(path.key("type"), format!("{kind} is not a boot volume"))
                    .because("Machines are not known to start from it, so the launch would fail.")
                    .at_most(Warning)
                    .offer_value("gp3");
            } else if matches!(kind, "io1" | "io2") && disk.iops.is_none() {
                report
                    .at(path.key("iops"), format!("{kind} needs its IOPS"))
                    .because("It has no default, and a volume without them is refused.")
                    .offer_value((50 * size).clamp(100, 3000));
            } else if disk.iops.is_some() && iops > (per_gb * size).max(if kind == "gp3" { 3000 } else { 0 }) {
                report
                    .at(path.key("iops"), format!("{} IOPS are too many for {size} GB", grouped(iops)))
                    .because(format!("{kind} allows {per_gb} for each GB, so the volume is likely to be refused."))
                    .at_most(Warning)
                    .offer(
                        format!("Grow the disk to {} GB", iops.div_ceil(per_gb)),
                        [Edit::set(path.key("size_gb"), iops.div_ceil(per_gb))],
                    );
            } else if let Some(speed) = disk.throughput_mibps.filter(|speed| kind == "gp3" && 4 * speed > iops) {
                report
                    .at(path.key("throughput_mibps"), format!("{speed} MiB/s is too much for {} IOPS", grouped(iops)))
                    .because("gp3 allows 0.25 MiB/s for each IOPS, so the volume is likely to be refused.")
                    .at_most(Warning)
                    .offer_value((iops / 4).max(125));
            }
        }
    }
}

fn offering(cluster: &Cluster, report: &mut Report) {
    let catalog = &cluster.catalog;
    let known = catalog.offers.as_ref().map_or(0, |offers| offers.zones.len());
    for group in &cluster.design.groups {
        let name = group.machine.name();
        if group.spot && catalog.machine(name).is_some_and(|machine| machine.no_spot) {
            report
                .at(group.path("spot"), format!("{name} is not sold as spot"))
                .because("No node of the group could be launched.")
                .offer_removal("Use regular machines");
        }
        let selling = catalog.offer(name).map_or(0, |offer| offer.zones.count_ones() as usize);
        if selling == 0 || selling == known {
            continue;
        }
        let (used, path) = (group.zones.len(), group.path("machine"));
        let finding = report.at(path, format!("{name} is sold in only {selling} of the region's {known} zones"));
        match used > selling {
            true => finding.because(format!("The group uses {used}, so launches fail in at least one of them.")),
            // One zone in a large region lacks most types, and most accounts never pick it.
            false => finding
                .because(
                    "Zone letters differ between accounts; `aws ec2 describe-instance-type-offerings` shows yours.",
                )
                .at_most(if known - selling == 1 && known > 3 { Note } else { Warning }),
        };
    }
}

fn tag_budget(cluster: &Cluster, report: &mut Report) {
    for group in cluster.design.groups.iter().filter(|group| group.tags.len() <= MAX_TAGS) {
        let is_scaled = group.autoscaling.is_some() && group.pool().is_none();
        let ours = if is_scaled { scaling::autoscaler_tags(cluster, group) } else { Default::default() };
        let total = machine::tags(cluster, group, "").len() + ours.len();
        if total > MAX_TAGS {
            let counts = [("taints", group.taints.len()), ("labels", group.labels.len()), ("tags", group.tags.len())];
            let most = counts.into_iter().max_by_key(|(_, count)| *count).map_or("tags", |(field, _)| field);
            let field = if ours.is_empty() { "tags" } else { most };
            let path = if field == "tags" && group.own_tags.is_empty() { Path::of(field) } else { group.path(field) };
            report.at(path, format!("The group needs {total} tags")).because(format!(
                "{} are for Kubernetes and the autoscaler; more than {MAX_TAGS} are refused.",
                total - group.tags.len()
            ));
        }
        // The other keys are too long only if the cluster's name is.
        for key in ours.keys().filter(|key| key.len() > MAX_TAG_KEY && key.contains("/node-template/")) {
            let field = if key.contains("/node-template/taint/") { "taints" } else { "labels" };
            report.at(group.path(field), "A key is too long for the autoscaler's tag").because(format!(
                "The tag {} has {} characters, and more than {MAX_TAG_KEY} are refused.",
                quoted(key),
                key.len()
            ));
        }
    }
}
