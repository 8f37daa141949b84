//! The masters, their channel, and the cluster's ranges.

use super::super::{has_tunnels, master_size, options as o, pod_block};
use super::SOURCE;
use crate::check::kit::*;
use crate::check::ranges::{is_private, offer_range, prefix_for};
use crate::cluster::layout::range_size;
use crate::design::version::Version;
use crate::text::distinct;

pub const MASTERS: Rule = Rule::error(
    "yandex-managed-masters",
    SOURCE,
    masters,
    "The service runs one master host, three in one zone, or three in three zones. A large cluster needs larger ones.",
);
pub const CHANNEL: Rule = Rule::warning(
    "yandex-managed-channel",
    SOURCE,
    channel,
    "A minor comes to RAPID first and to STABLE last, and the service chooses its patch. RAPID always updates itself.",
);
pub const RANGES: Rule = Rule::error(
    "yandex-managed-range",
    SOURCE,
    ranges,
    "Pod and service ranges are private. Without Cilium, nodes may get only half of the pod range.",
);

fn masters(cluster: &Cluster, report: &mut Report) {
    let (design, path) = (&cluster.design, Path::of("control_plane.zones"));
    if !design.makes_cluster() {
        return;
    }
    let (hosts, zones) = (design.control_plane_zones.len(), distinct(&design.control_plane_zones).len());
    if !matches!((hosts, zones), (0 | 1, _) | (3, 1 | 3)) {
        let summary = format!(
            "{} in {} are no layout of the service's",
            counted(hosts as u64, "master"),
            counted(zones as u64, "zone")
        );
        let finding =
            report.at(path.clone(), summary).because("It takes one, three in one zone, or three in three zones.");
        if let Some(three) = cluster.catalog.zones().get(..3) {
            finding.offer("Use three zones", [Edit::set(path.clone(), three)]);
        }
        finding.offer("Use one master", [Edit::set(path, &design.control_plane_zones[..1])]);
    }
    let (path, nodes) = (Design::option_path(&o::MASTER_SIZE), cluster.layout.nodes().max);
    match master_size(design) {
        None => {
            let finding = report.at(path, "This is not the name of a master's preset");
            finding.because("One reads like s-c2-m8, for 2 vCPU and 8 GB.").offer_removal("Use the default");
        }
        Some((2, _)) if nodes >= 128 => {
            let finding = report.at(path, format!("Masters of 2 vCPU are small for {}", counted(nodes, "node")));
            finding.because("From 128 nodes, 4 to 8 are advised. The service may grow them, at a price.").at_most(Note);
        }
        Some(_) => {}
    }
}

fn channel(cluster: &Cluster, report: &mut Report) {
    let (design, options) = (&cluster.design, cluster.design.options());
    for (path, text) in design.written_versions() {
        if let Some(Version { minor, patch: Some(_), .. }) = Version::parse(text) {
            report
                .at(path, format!("The service cannot be held to {}", quoted(text)))
                .because(format!("It chooses the patch itself, so the export asks for 1.{minor}."))
                .at_most(Note)
                .offer_value(format!("1.{minor}"))
                .safely();
        }
    }
    let newest = match options.text(&o::CHANNEL) {
        _ if !design.makes_cluster() => return,
        Some("STABLE") => 33,
        Some("REGULAR") => 34,
        _ if options.flag(&o::MASTER_UPGRADES) => return,
        _ => {
            return report.idle(
                Design::option_path(&o::MASTER_UPGRADES),
                "Switching auto-upgrade off",
                "RAPID always updates.",
            );
        }
    };
    if let Some(Version { minor, .. }) =
        cluster.version().filter(|it| it.minor > newest && cluster.catalog.release(it.minor).is_some())
    {
        let channel = options.text(&o::CHANNEL).unwrap_or_default();
        report.at(Path::of("kubernetes"), format!("1.{minor} may not be in the channel {channel}")).because(format!(
            "In June 2026 that stopped at 1.{newest}. yc managed-kubernetes list-versions shows today's."
        ));
    }
}

fn ranges(cluster: &Cluster, report: &mut Report) {
    let (design, layout) = (&cluster.design, &cluster.layout);
    if !design.makes_cluster() {
        return;
    }
    for (key, range) in [("network.pods", layout.pods_range), ("network.services", layout.services_range)] {
        if let Some(range) = range.filter(|range| !is_private(*range)) {
            let finding = report.at(Path::of(key), format!("{range} is not private"));
            finding.because("It is refused outside 10.0.0.0/8, 172.16.0.0/12 and 192.168.0.0/16.");
            offer_range(cluster, finding, range, range.prefix_len().max(16));
        }
    }
    let Some(range) = layout.pods_range.filter(|_| !has_tunnels(design)) else { return };
    let (blocks, nodes) = (range_size(range) / pod_block(design), design.groups.iter().map(peak).sum::<u64>());
    if (blocks / 2 + 1..=blocks).contains(&nodes) {
        let finding = report.at(Path::of("network.pods"), "The pod range may run out").at_most(Warning);
        finding.because(format!(
            "{range} has blocks for {}, but the service may keep half. Autoscaling and upgrades can reach {}.",
            counted(blocks, "node"),
            grouped(nodes)
        ));
        offer_range(cluster, finding, range, prefix_for(2 * nodes * pod_block(design)));
    }
}
