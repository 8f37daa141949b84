//! The cluster's version, control plane and options.

use super::super::options as o;
use super::{LABELS, SOURCE};
use crate::check::kit::*;
use crate::design::version::Version;

pub const VERSION: Rule = Rule::error(
    "gke-version",
    SOURCE,
    version,
    "A version has to be one of GKE's own, and one past its standard support is offered only in the Extended channel.",
);
pub const CONTROL_PLANE: Rule = Rule::warning(
    "gke-control-plane",
    SOURCE,
    control_plane,
    "A GKE control plane is zonal, in one zone, or regional, in three.",
);
pub const OPTIONS: Rule =
    Rule::error("gke-cluster-option", SOURCE, options, "Cluster labels and the maintenance window have set forms.");

pub const KEYS: Rule = Rule::error(
    "gke-kms-key",
    SOURCE,
    keys,
    "A Cloud KMS key is given by its whole name, and the key for Secrets has to be in the cluster's region.",
);

fn version(cluster: &Cluster, report: &mut Report) {
    let (design, catalog) = (&cluster.design, &cluster.catalog);
    for (path, text) in design.written_versions() {
        let Some(Version { minor, build, .. }) = Version::parse(text) else { continue };
        let ended = catalog.release(minor).and_then(|known| catalog.support_ended(known));
        let is_extended = design.options().text(&o::RELEASE_CHANNEL) == Some("EXTENDED");
        if !build.is_empty() && !build.starts_with("-gke.") {
            report
                .at(path, format!("{} is not a GKE version", quoted(text)))
                .because("GKE takes a minor, a patch, or a build such as 1.36.3-gke.1480000.")
                .offer_value(format!("1.{minor}"));
        } else if let Some(date) =
            ended.filter(|_| !is_extended && cluster.design.makes_cluster() && path.group_index().is_none())
        {
            report
                .at(path, format!("Kubernetes 1.{minor} needs the Extended channel"))
                .because(format!("Its standard support ended on {date}. No other channel offers it, and that one raises the cluster's fee."))
                .offer_text(catalog.oldest_supported().as_deref())
                .offer("Use the Extended channel", [Edit::set(Design::option_path(&o::RELEASE_CHANNEL), "EXTENDED")]);
        } else if path.group_index().is_some() && may_lead(cluster, text) {
            report
                .at(path, format!("{} can be ahead of the control plane", quoted(text)))
                .because("GKE refuses a pool with a later patch or build. Name the same one in the cluster's version.")
                .at_most(Warning)
                .offer_removal("Follow the cluster");
        }
    }
}

/// Whether a pool names a patch or build of the cluster's minor that the cluster's own minimum does not reach.
fn may_lead(cluster: &Cluster, pool: &str) -> bool {
    let order =
        |version: Version| (version.patch, version.build.strip_prefix("-gke.").and_then(|n| n.parse::<u64>().ok()));
    let versions = Version::parse(pool).zip(cluster.version());
    versions.is_some_and(|(pool, least)| pool.minor == least.minor && order(pool) > order(least))
}

fn keys(cluster: &Cluster, report: &mut Report) {
    let design = &cluster.design;
    let mut location = |path: &Path, name: &str| match name.split('/').collect::<Vec<_>>()[..] {
        ["projects", _, "locations", location, "keyRings", _, "cryptoKeys", _] => Some(location.to_owned()),
        _ => {
            report
                .at(path.clone(), format!("{} is not the name of a key", quoted(name)))
                .because("It has the form projects/PROJECT/locations/LOCATION/keyRings/RING/cryptoKeys/KEY.");
            None
        }
    };
    for group in &design.groups {
        if let Some(name) = group.options().text(&o::BOOT_DISK_KEY) {
            location(&group.option_path(&o::BOOT_DISK_KEY), name);
        }
    }
    let path = Design::option_path(&o::SECRETS_KEY);
    let place = design.options().text(&o::SECRETS_KEY).and_then(|name| location(&path, name));
    if let Some(place) = place.filter(|place| *place != design.region) {
        report
            .at(path, format!("The key for Secrets is in {}", quoted(&place)))
            .because(format!("GKE takes only a key in the cluster's own region, {}.", quoted(&design.region)));
    }
}

fn control_plane(cluster: &Cluster, report: &mut Report) {
    let (zones, path) = (crate::text::distinct(&cluster.design.control_plane_zones), Path::of("control_plane.zones"));
    if zones.len() == 2 && cluster.design.makes_cluster() && !report.refused(&path) {
        let third = cluster.catalog.zones().iter().find(|zone| !zones.contains(zone));
        let finding = report
            .at(path.clone(), "A control plane cannot be in two zones")
            .because("More than one zone makes a regional cluster, which Google runs in three. List three, or one.");
        if let Some(third) = third {
            finding.offer(
                format!("Add {third}"),
                [Edit::set(path, [zones[0], zones[1], third].map(String::as_str).to_vec())],
            );
        }
    }
}

fn options(cluster: &Cluster, report: &mut Report) {
    let options = cluster.design.options();
    LABELS.check(report, &Design::option_path(&o::CLUSTER_LABELS), "Label", &options.pairs(&o::CLUSTER_LABELS));
    let is_time = |text: &str| {
        matches!(text.as_bytes(), [b'0'..=b'2', b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9']) && text < "24"
    };
    if let Some(text) = options.text(&o::MAINTENANCE_START).filter(|text| !is_time(text)) {
        let padded = Some(format!("0{text}")).filter(|padded| is_time(padded));
        report
            .at(Design::option_path(&o::MAINTENANCE_START), format!("{} is not a time of day", quoted(text)))
            .because("Anything but HH:MM, from 00:00 to 23:59, is refused.")
            .offer_text(padded.as_deref())
            .safely();
    }
}
