//! A group's operating system and its placement group.

use super::super::adopted::is_adopted;
use super::super::options::{AMI_TYPE, PLACEMENT};
use super::super::{image, user_data};
use super::SOURCE;
use crate::check::kit::*;

pub const BOTTLEROCKET: Rule = Rule::error(
    "eks-bottlerocket",
    SOURCE,
    bottlerocket,
    "Bottlerocket has images of its own, and neither an SSH server nor cloud-init.",
);
pub const PLACEMENT_GROUP: Rule = Rule::error(
    "eks-placement-group",
    "The EC2 user guide",
    placement,
    "A cluster placement group lies in one zone, and a spread one holds seven running machines in each.",
);

const SPREAD_PER_ZONE: u64 = 7;

fn bottlerocket(cluster: &Cluster, report: &mut Report) {
    for group in cluster.design.groups.iter().filter(|group| image::is_bottlerocket(group) && !is_adopted(group)) {
        if group.options().changes(&AMI_TYPE) && group.pool().is_none() {
            report
                .at(group.option_path(&AMI_TYPE), "The group has an Amazon Linux image and runs Bottlerocket")
                .because("It can have only one. Bottlerocket's image follows from the machine.")
                .offer_removal("Run Bottlerocket");
        }
    }
    for (path, reason) in user_data::left_out(&cluster.design) {
        report
            .at(path.clone(), format!("{} does not reach Bottlerocket", path.field()))
            .because(reason)
            .at_most(Warning);
    }
}

fn placement(cluster: &Cluster, report: &mut Report) {
    for group in cluster.design.groups.iter().filter(|group| !is_adopted(group)) {
        let path = group.option_path(&PLACEMENT);
        let fullest = cluster.placement(group).cells.iter().map(|cell| cell.max).max().unwrap_or_default();
        match group.options().text(&PLACEMENT) {
            Some("cluster") if group.zones.len() > 1 => {
                report
                    .at(path, format!("A cluster placement group cannot span {} zones", group.zones.len()))
                    .because("Launches fail in all but the first that gets a machine. Split the group by zone.")
                    .offer_removal("Use no placement group");
            }
            Some("spread") if fullest + group.max_surge.min(1) > SPREAD_PER_ZONE => {
                report
                    .at(path, format!("A spread placement group holds {SPREAD_PER_ZONE} machines in a zone"))
                    .because(format!(
                        "The group can have {fullest} there, and more in an upgrade. Further launches fail."
                    ))
                    .at_most(Warning)
                    .offer_value("partition");
            }
            _ => {}
        }
    }
}
