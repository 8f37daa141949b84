//! The cluster's tier, version and API.

use std::collections::BTreeMap;

use super::super::{NOBODY, node_resource_group, options as o, pools};
use super::{LIMITS, SOURCE};
use crate::check::kit::*;
use crate::check::ranges::is_private;
use crate::check::sizes::ceiling;
use crate::cluster::layout::parse_range;
use crate::design::version::Version;

pub const TIER: Rule = Rule::error(
    "aks-cluster-size",
    SOURCE,
    tier,
    "A cluster has 100 pools and 5,000 nodes at most. The free tier has 1,000, and is meant for about 10.",
);
pub const VERSION: Rule = Rule::error(
    "aks-version",
    SOURCE,
    version,
    "After its first year a minor is offered only with long-term support, on the premium tier, and after its second not at all.",
);
pub const ACCESS: Rule = Rule::error(
    "aks-access",
    SOURCE,
    access,
    "Only a public API takes a list of ranges: up to 200, all public. Nodes take one SSH key, and tags follow Azure's rules.",
);

pub const CLASH: Rule = Rule::error(
    "aks-name-clash",
    SOURCE,
    clashes,
    "AKS makes the nodes' resource group itself. Azure ignores case in such a name, and in the key of a tag.",
);

fn clashes(cluster: &Cluster, report: &mut Report) {
    let (design, of_nodes) = (&cluster.design, node_resource_group(cluster));
    let group_name = design.options().text(&o::RESOURCE_GROUP).filter(|_| design.makes_cluster());
    if group_name.is_some_and(|name| name.eq_ignore_ascii_case(&of_nodes)) {
        report
            .at(Design::option_path(&o::RESOURCE_GROUP), format!("{} is for the nodes", quoted(&of_nodes)))
            .because("AKS makes a resource group of that name, and refuses one that exists.");
    }
    let of_cluster = design.options().pairs(&o::CLUSTER_TAGS);
    let own = [(Path::of("tags"), &design.tags), (Design::option_path(&o::CLUSTER_TAGS), &of_cluster)];
    for (path, tags) in own.into_iter().chain(design.groups.iter().map(|group| (group.path("tags"), &group.own_tags))) {
        let mut spellings: BTreeMap<_, _> = design.tags.keys().map(|key| (key.to_ascii_lowercase(), key)).collect();
        for key in tags.keys() {
            let first = *spellings.entry(key.to_ascii_lowercase()).or_insert(key);
            if first != key {
                report
                    .at(path.key(key), format!("{} and {} are one tag", quoted(key), quoted(first)))
                    .because("Azure ignores the case of a key. Spell both alike.")
                    .offer_removal("Remove it");
            }
        }
    }
}

fn tier(cluster: &Cluster, report: &mut Report) {
    let groups = || cluster.design.groups.iter().filter(|group| group.max_nodes() <= ceiling(cluster, group));
    let pools: usize = groups().map(|group| pools::of(cluster, group).len()).sum();
    let nodes: u64 = groups().map(Group::max_nodes).sum();
    if pools > 100 {
        report.at(Path::of("groups"), format!("{pools} pools are too many")).because("More than 100 are refused.");
    }
    if nodes > 5_000 {
        report
            .at(Path::of("groups"), format!("{} are too many", counted(nodes, "node")))
            .because("AKS stops at 5,000.");
    } else if nodes > 10 && cluster.design.makes_cluster() && cluster.design.options().text(&o::TIER) == Some("free") {
        report
            .at(Design::option_path(&o::TIER), format!("The free tier is not for {}", counted(nodes, "node")))
            .because("It has no SLA, is advised for up to 10 nodes, and stops at 1,000.")
            .at_most(if nodes > 1_000 { Error } else { Warning })
            .offer_value("standard");
    }
}

fn version(cluster: &Cluster, report: &mut Report) {
    let (design, catalog) = (&cluster.design, &cluster.catalog);
    let (has_lts, [lts, tier]) = (design.options().flag(&o::LTS), [&o::LTS, &o::TIER].map(Design::option_path));
    if has_lts && design.options().text(&o::TIER) != Some("premium") {
        report
            .at(lts.clone(), "Long-term support needs the premium tier")
            .because("AKS refuses it on any other.")
            .offer("Use the premium tier", [Edit::set(tier.clone(), "premium")]);
    }
    for (path, text) in design.written_versions() {
        let Some(Version { minor, .. }) = Version::parse(text) else { continue };
        let release = catalog.release(minor);
        let is_gone = match release {
            Some(release) => release.extended_until.as_ref().is_some_and(|date| catalog.has_passed(date)),
            None => catalog.cloud.versions.iter().all(|known| known.minor > minor),
        };
        if !is_gone && (has_lts || release.is_none_or(|release| catalog.support_ended(release).is_none())) {
            continue;
        }
        let is_new_cluster = path.group_index().is_none() && design.makes_cluster();
        let fault = if is_gone { "is no longer offered" } else { "needs long-term support" };
        let finding = report.at(path, format!("Kubernetes 1.{minor} {fault}"));
        if !is_new_cluster {
            finding.because("A running pool can stay at it, but a new one is refused.").at_most(Warning);
            continue;
        }
        finding.because("A new cluster is refused at it.").offer_text(catalog.oldest_supported().as_deref());
        if !is_gone {
            finding.offer("Use long-term support", [Edit::set(tier.clone(), "premium"), Edit::set(lts.clone(), true)]);
        }
    }
}

fn access(cluster: &Cluster, report: &mut Report) {
    let (access, path) = (&cluster.design.access, Path::of("access.api_cidrs"));
    let tags = cluster.design.options().pairs(&o::CLUSTER_TAGS);
    LIMITS.tags.check(report, &Design::option_path(&o::CLUSTER_TAGS), "Tag", &tags);
    if access.ssh_keys.len() > 1 {
        report
            .at(Path::of("access.ssh_keys"), "Only the first SSH key reaches the nodes")
            .because("AKS takes one, and a change to it replaces the cluster.")
            .at_most(Warning);
    }
    if !access.public_api {
        if !access.api_cidrs.is_empty() {
            report.idle(path, "The list of ranges", "A private API admits its whole network, and takes no list.");
        }
        return;
    }
    if access.api_cidrs.len() > 200 {
        report
            .at(path.clone(), format!("{} ranges are too many", access.api_cidrs.len()))
            .because("More than 200 are refused.");
    }
    for (position, text) in access.api_cidrs.iter().enumerate() {
        let (fault, detail, severity) = match () {
            _ if text == NOBODY && access.api_cidrs.len() > 1 => {
                ("must stand alone", "It means that nobody is admitted.", Error)
            }
            _ if parse_range(text).is_some_and(is_private) => {
                ("is private", "AKS takes only public ranges, so the export leaves it out.", Warning)
            }
            _ => continue,
        };
        let finding = report.at(path.index(position), format!("{text} {fault}"));
        finding.because(detail).at_most(severity).offer_removal("Remove it");
    }
}
