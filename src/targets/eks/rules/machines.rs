//! A group's machines, their image, and the pods that they have addresses for.

use super::super::adopted::is_adopted;
use super::super::options::{ALTERNATIVES, AMI_TYPE, PREFIX_DELEGATION};
use super::super::{image, machines, node_groups, pods};
use super::SOURCE;
use crate::catalog::Catalog;
use crate::check::Severity;
use crate::check::kit::*;

pub const IMAGE: Rule = Rule::error(
    "eks-image",
    SOURCE,
    image_type,
    "An image runs on one architecture, and only an accelerated one has the drivers for GPUs.",
);
pub const ALTERNATIVE: Rule = Rule::error(
    "eks-alternative-machines",
    SOURCE,
    alternatives,
    "A group takes up to 20 machine types. They share one image and the lowest pod limit, and the autoscaler assumes that they are of one size.",
);
pub const PODS: Rule = Rule::warning(
    "eks-pods-per-node",
    SOURCE,
    pods_per_node,
    "Each pod needs an address on one of its node's interfaces, and a small machine has few.",
);

const MAX_TYPES: usize = 20;
/// The CNI, kube-proxy, the identity agent and two of CoreDNS leave little or nothing below this.
const FEW_PODS: u64 = 8;

fn image_type(cluster: &Cluster, report: &mut Report) {
    for group in node_groups(&cluster.design).filter(|group| !is_adopted(group) && !image::is_bottlerocket(group)) {
        let (name, path) = (group.machine.name(), || group.option_path(&AMI_TYPE));
        let (needed, is_known) = (image::for_machine(&cluster.catalog, name), cluster.catalog.machine(name).is_some());
        let Some(chosen) = group.options().text(&AMI_TYPE) else {
            if !is_known {
                report
                    .at(path(), format!("The image is a guess from the name {}", quoted(name)))
                    .because(format!(
                        "It is {needed}. Write it down: a later catalogue that chose another would replace the group."
                    ))
                    .at_most(Note)
                    .offer_value(needed)
                    .safely();
            }
            continue;
        };
        let (detail, severity) = match () {
            _ if !is_known || chosen == needed => continue,
            _ if image::is_arm(chosen) != image::is_arm(needed) => {
                ("It is for another architecture, so no node can start.", Error)
            }
            _ if image::has_drivers(needed) => {
                ("It lacks the drivers for the machine's accelerators, a pairing that EKS does not support.", Error)
            }
            _ => ("It has drivers for accelerators that the machine lacks, and EKS may refuse it.", Warning),
        };
        report
            .at(path(), format!("{chosen} does not suit {name}"))
            .because(detail)
            .at_most(severity)
            .offer_removal("Follow the machine");
    }
}

fn alternatives(cluster: &Cluster, report: &mut Report) {
    for group in node_groups(&cluster.design) {
        let (path, types) = (|| group.option_path(&ALTERNATIVES), machines(group).len());
        if types > MAX_TYPES {
            report
                .at(path(), format!("{types} machine types are too many"))
                .because(format!("With the group's own, more than {MAX_TYPES} are refused."));
            continue;
        }
        if types == 1 && group.spot {
            report
                .at(path(), "The spot group has one machine type")
                .because("When AWS runs short of it, every node goes at once. Add others of the same size.")
                .at_most(Note);
        }
        for (position, name) in group.options().texts(&ALTERNATIVES).iter().enumerate() {
            let found = mismatch(&cluster.catalog, group, name).or_else(|| fewer_pods(cluster, group, name));
            let Some((fault, detail, severity)) = found else { continue };
            report
                .at(path().index(position), format!("{} {fault}", quoted(name)))
                .because(detail)
                .at_most(severity)
                .offer_removal("Remove it");
        }
    }
}

/// What is wrong with `name` as an alternative to the group's machine, with the consequence.
fn mismatch(catalog: &Catalog, group: &Group, name: &str) -> Option<(&'static str, String, Severity)> {
    let first = group.machine.name();
    let (needed, used) = (image::for_machine(catalog, name), image::for_machine(catalog, first));
    Some(match (catalog.machine(name), catalog.machine(first)) {
        (None, _) => (
            "is not in the catalogue",
            format!("Unless it is newer than the data of {}, the group is refused.", catalog.cloud.as_of),
            if !name.is_empty() && crate::text::is_lower(name, "-.") { Warning } else { Error },
        ),
        (_, None) => return None,
        _ if needed != used => (
            "needs another image",
            format!("A group has one image: {first} needs {used}, and this needs {needed}."),
            if image::is_arm(needed) == image::is_arm(used) { Warning } else { Error },
        ),
        _ if catalog.lacks(name) => ("is not sold in this region", "EKS may refuse the group for it.".into(), Warning),
        (Some(other), Some(own))
            if group.autoscaling.is_some()
                && (other.vcpu != own.vcpu || other.memory_mib.abs_diff(own.memory_mib) * 10 > own.memory_mib) =>
        {
            let detail = format!(
                "It has {} vCPU and {} MiB, and {first} has {} and {}. The autoscaler plans with one size, so it adds too few nodes or too many.",
                other.vcpu,
                grouped(other.memory_mib),
                own.vcpu,
                grouped(own.memory_mib)
            );
            ("is of another size", detail, Warning)
        }
        _ => return None,
    })
}

/// A `max_pods` of the group's own replaces EKS's limit, and has its own rule.
fn fewer_pods(cluster: &Cluster, group: &Group, name: &str) -> Option<(&'static str, String, Severity)> {
    let limit = |name| pods::limit(&cluster.design, cluster.catalog.machine(name)?);
    let first = group.machine.name();
    let (other, own) = (limit(name)?, limit(first)?);
    (other < own && group.max_pods.is_none()).then(|| {
        let detail = format!(
            "It runs {other} and {first} runs {own}. EKS gives every node of a group the lowest limit among its types."
        );
        ("lowers the pods of every node", detail, Warning)
    })
}

fn pods_per_node(cluster: &Cluster, report: &mut Report) {
    let design = &cluster.design;
    for group in node_groups(design) {
        let Some((machine, most)) = pods::tightest(design, group, &cluster.catalog) else { continue };
        let summary = || format!("{} has addresses for only {}", machine.name, counted(most, "pod"));
        let finding = match group.max_pods {
            Some(pods) if pods > most => report
                .at(group.path("max_pods"), summary())
                .because(format!("The scheduler would place {pods}, and the rest would never start."))
                .offer_removal("Use the default"),
            None if most < FEW_PODS => report
                .at(group.path("machine"), summary())
                .because("The CNI, kube-proxy and the identity agent are three of them on every node."),
            _ => continue,
        };
        let (interfaces, each) = machine.interfaces.unwrap_or_default();
        let helps = group.max_pods.unwrap_or(0) <= (most - 2) * 16 + 2;
        if !machine.xen && !design.options().flag(&PREFIX_DELEGATION) && helps {
            finding.detail += &format!(" That is {interfaces} interfaces × ({each} addresses − 1) + 2.");
            finding.offer("Use prefix delegation", [Edit::set(Design::option_path(&PREFIX_DELEGATION), true)]);
        }
    }
}
