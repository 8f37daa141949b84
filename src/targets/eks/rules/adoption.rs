//! Adopted groups, which must stay what they were.

use super::super::adopted::{self, has_template, is_adopted, recorded};
use super::super::{machines, options as o};
use crate::check::kit::*;
use crate::design::variables;

const SOURCE: &str = "The AWS provider's source for aws_eks_node_group";

pub const REPLACED: Rule = Rule::error(
    "adopted-pool-replaced",
    SOURCE,
    replaced,
    "A node group cannot change its cluster, role, subnets, machines, image, capacity type or disk size. An adopted one would be deleted first, and made again.",
);
pub const SETTINGS: Rule = Rule::warning(
    "eks-adopted-setting",
    SOURCE,
    settings,
    "The export does not manage an adopted group's launch template, and adopts only a group that it has the name of.",
);

const INSTEAD: &str = "Add a new group instead, drain this one, and remove it.";

fn replaced(cluster: &Cluster, report: &mut Report) {
    let design = &cluster.design;
    let names = design.groups.iter().filter_map(|group| Some((adopted::name(group)?.to_owned(), group)));
    for (name, group) in repeats(names) {
        report
            .at(group.option_path(&o::ADOPTED_NAME), format!("Two groups adopt {}", quoted(&name)))
            .because("Only one can. To make this a new group, take its adopted options away.");
    }
    for group in design.groups.iter().filter(|group| is_adopted(group)) {
        let running = recorded(group, adopted::CLUSTER);
        if design.makes_cluster() || change(group, adopted::CLUSTER, design.existing_cluster.clone()).is_some() {
            report.at(group.option_path(&o::ADOPTED_NAME), "The adopted group is not in the design's cluster").because(
                format!(
                    "It would be made anew. Set existing_cluster to {}.",
                    running.map_or("the cluster that it runs in".into(), quoted)
                ),
            );
            continue;
        }
        let needed =
            [Some(o::ADOPTED_ROLE), Some(o::ADOPTED_SUBNETS), has_template(group).then_some(o::TEMPLATE_VERSION)];
        for field in needed.iter().flatten().filter(|field| !group.options().changes(field)) {
            report
                .at(group.option_path(field), format!("The adopted group lacks {}", field.key))
                .because("It cannot be kept as it is without that. `aws eks describe-nodegroup` shows the value.");
        }
        for (keys, key, now) in fixed(group) {
            let Some((was, now)) = change(group, key, now) else { continue };
            report
                .at(
                    group.path(keys),
                    format!("{} in place of {} would replace the adopted group", quoted(&now), quoted(was)),
                )
                .because(format!("A node group cannot change its {key}, so all its nodes would go at once. {INSTEAD}"));
        }
    }
}

/// The recorded value and the design's, if both are known and differ.
fn change<'a>(group: &'a Group, key: &str, now: Option<String>) -> Option<(&'a str, String)> {
    let is_known = |text: &str| variables::spelled_in(text).is_none();
    recorded(group, key).zip(now).filter(|(was, now)| was != now && is_known(was) && is_known(now))
}

/// What a node group cannot change: the field, the record's key, and the design's value.
fn fixed(group: &Group) -> [(&'static str, &'static str, Option<String>); 5] {
    let keeps_first =
        recorded(group, adopted::MACHINES).and_then(|all| all.split(' ').next()) == Some(group.machine.name());
    [
        ("zones", adopted::ZONES, Some(adopted::spell_zones(&group.zones))),
        (
            if keeps_first { "options.alternative_machines" } else { "machine" },
            adopted::MACHINES,
            Some(machines(group).join(" ")),
        ),
        ("spot", adopted::CAPACITY, Some(adopted::capacity_type(group).into())),
        ("options.ami_type", adopted::IMAGE, group.options().owned(&o::AMI_TYPE)),
        ("boot_disk.size_gb", adopted::DISK_SIZE, Some(group.boot_disk.size_gb.to_string())),
    ]
}

fn settings(cluster: &Cluster, report: &mut Report) {
    for group in &cluster.design.groups {
        if !is_adopted(group) {
            for field in o::ADOPTION.iter().filter(|field| group.options().changes(field)) {
                report.idle(group.option_path(field), field.key, "Without adopted_name, the group is a new one.");
            }
        } else if !group.options().changes(&o::ADOPTED_AS) {
            report
                .at(group.option_path(&o::ADOPTED_AS), "Nothing records what the adopted group runs")
                .because("So only the plan can tell whether it would be replaced. `import --adopt` records it.");
        }
        let disks = adopted::spell_disks(group.disks().map(|(_, disk)| (disk.kind.as_str(), disk.size_gb)));
        let is_resized =
            recorded(group, adopted::DISK_SIZE).is_some_and(|size| size != group.boot_disk.size_gb.to_string());
        let beyond = [
            ("machine", adopted::TEMPLATE_MACHINE, Some(machines(group).join(" "))),
            ("boot_disk", adopted::DISKS, (!is_resized).then_some(disks)),
        ];
        for (keys, key, now) in beyond {
            let Some((was, now)) = change(group, key, now) else { continue };
            let advice = match has_template(group) {
                true => format!("Change its launch template, then adopted_template_version and adopted_as.{key}."),
                false => format!("It has no launch template to say so. {INSTEAD}"),
            };
            report
                .at(group.path(keys), format!("{} does not reach the adopted group", quoted(&now)))
                .because(format!("It keeps {}. {advice}", quoted(was)));
        }
    }
}
