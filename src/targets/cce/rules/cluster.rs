//! The cloud, and the cluster's name, version and type.

use super::super::cloud::Cloud;
use super::super::{nodes, options as o};
use super::{SOURCE, proven};
use crate::catalog::Region;
use crate::check::kit::*;
use crate::design::version::Version;

pub const CLOUD: Rule =
    Rule::error("cce-cloud", CATALOG, cloud, "Each of the three providers reaches only its own cloud's regions.");
pub const RETIRED: Rule = Rule::warning(
    "cce-retired-cloud",
    "Orange's confirmation in L'Informé, September 2024",
    retired,
    "Flexible Engine takes no new customers, and its planned closing date has passed.",
);
pub const NAME: Rule = Rule::error("cce-name", SOURCE, name, "A cluster's name has 4 to 128 characters.");
pub const VERSION: Rule = Rule::error(
    "cce-version",
    SOURCE,
    version,
    "A version has to be in CCE's form, and no cluster is made with one past its end of service.",
);
pub const NOT_OFFERED: Rule = Rule::error(
    "cce-not-offered",
    SOURCE,
    not_offered,
    "Bare metal, Arm masters and CCE Turbo are each sold by only some of the three clouds.",
);

fn owner(region: &Region) -> Option<Cloud> {
    Cloud::named(region.options.get(o::CLOUD.key)?)
}

fn cloud(cluster: &Cluster, report: &mut Report) {
    let (chosen, path) = (Cloud::of(&cluster.design), Design::option_path(&o::CLOUD));
    let Some(actual) = cluster.catalog.region.as_ref().and_then(owner).filter(|actual| *actual != chosen) else {
        return;
    };
    if report.refused(&Path::of("region")) {
        return;
    }
    let own = cluster.catalog.cloud.regions.iter().filter(|region| owner(region) == Some(chosen));
    report
        .at(path, format!("Region {} is not one of {}", cluster.design.region, chosen.label()))
        .because(format!(
            "It belongs to {}, so the provider cannot sign in. Choose a region such as {}.",
            actual.label(),
            listed(own.take(3).map(|region| &region.id), "or")
        ))
        .offer_value(actual.key());
}

fn retired(cluster: &Cluster, report: &mut Report) {
    if Cloud::of(&cluster.design) == Cloud::Flexible {
        report.at(Design::option_path(&o::CLOUD), "Flexible Engine is retired").because(
            "It takes no new customers and was to close around September 2026. Open Telekom Cloud and Huawei Cloud \
             sell the same service.",
        );
    }
}

fn name(cluster: &Cluster, report: &mut Report) {
    let name = &cluster.design.name;
    if cluster.design.makes_cluster() && name.len() < 4 && crate::text::is_slug(name) {
        report
            .at(Path::of("name"), format!("Cluster name {} is too short", quoted(name)))
            .because("CCE refuses fewer than 4 characters.")
            .offer_value(format!("{name}-cluster"));
    }
}

fn version(cluster: &Cluster, report: &mut Report) {
    let (Some(Version { minor, build, .. }), catalog) = (cluster.version(), &cluster.catalog) else { return };
    let has_ended = match catalog.release(minor) {
        Some(release) => catalog.support_ended(release).is_some(),
        None => catalog.cloud.versions.iter().all(|release| release.minor > minor),
    };
    if has_ended && cluster.design.makes_cluster() && proven(&cluster.design) == Error {
        report
            .at(Path::of("kubernetes"), format!("Kubernetes 1.{minor} is past its end of service"))
            .because("Open Telekom Cloud makes no new cluster with it.")
            .offer_text(catalog.oldest_supported().as_deref());
    } else if !build.is_empty() && build.strip_prefix("-r").is_none_or(|number| number.parse::<u16>().is_err()) {
        report
            .at(Path::of("kubernetes"), format!("{} is not a CCE version", quoted(&cluster.design.kubernetes)))
            .because("CCE takes a minor, a patch, or a build such as 1.33.1-r0.")
            .offer_value(format!("1.{minor}"));
    }
}

fn not_offered(cluster: &Cluster, report: &mut Report) {
    let (design, cloud) = (&cluster.design, Cloud::of(&cluster.design));
    let mut refuse = |path: Path, value: &str, detail: &str| {
        report.at(path, format!("{} has no {value}", cloud.label())).because(detail).offer_removal("Use the default");
    };
    const BARE_METAL: &str = "Only Flexible Engine has bare-metal clusters, so it is refused.";
    let (kind, network) = (Design::option_path(&o::CLUSTER_TYPE), Design::option_path(&o::NETWORK_TYPE));
    match design.options().text(&o::CLUSTER_TYPE) {
        Some("BareMetal") if cloud != Cloud::Flexible => refuse(kind, "cluster type BareMetal", BARE_METAL),
        Some("ARM64") if cloud != Cloud::Huawei => {
            refuse(kind, "cluster type ARM64", "Only Huawei Cloud has Arm masters, so it is refused.");
        }
        _ => {}
    }
    match (nodes::network_type(design), cloud) {
        ("eni", Cloud::Flexible) => refuse(network, "eni network", "It never sold CCE Turbo, so it is refused."),
        ("underlay_ipvlan", Cloud::Telekom | Cloud::Huawei) => refuse(network, "underlay_ipvlan network", BARE_METAL),
        _ => {}
    }
    for group in design.groups.iter().filter(|_| cloud == Cloud::Telekom) {
        if group.options().text(&o::POOL_TYPE) == Some("ElasticBMS") {
            refuse(group.option_path(&o::POOL_TYPE), "pool type ElasticBMS", "Its provider makes pools of VMs only.");
        }
    }
}
