//! Secondary ranges, the control plane's range, and who may reach a private API.

use super::super::{options as o, pod_block};
use super::SOURCE;
use crate::check::kit::*;
use crate::check::ranges::{check_range, in_use, is_private, offer_range, overlap, prefix_for};
use crate::check::spelling::Spelling;
use crate::layout::{parse_range, range_size};

pub const RANGES: Rule = Rule::error(
    "gke-range",
    SOURCE,
    ranges,
    "A named range must already exist in the subnet. A pool's own range and the control plane's /28 overlap nothing.",
);
pub const DEFAULT_POOL: Rule = Rule::error(
    "gke-default-pool",
    SOURCE,
    default_pool,
    "GKE creates a cluster with a pool of its own, which the export then removes. It too needs pod addresses.",
);
pub const AUTHORISED: Rule =
    Rule::error("gke-private-api", SOURCE, authorised, "A private endpoint can authorise only private ranges.");

fn ranges(cluster: &Cluster, report: &mut Report) {
    let (design, options) = (&cluster.design, cluster.design.options());
    let has_subnet = cluster.layout.subnets.iter().any(|subnet| subnet.id.is_some());
    let named = |report: &mut Report, path: Path, name: &str, must_exist: bool| {
        Spelling::slug(63).check(report, path.clone(), "Range name", name);
        if must_exist && !has_subnet {
            report
                .at(path, format!("Range {} cannot exist in a new subnet", quoted(name)))
                .because("Give the existing subnet's id under network.subnets, or let GKE create the range.")
                .offer_removal("Remove the name");
        }
    };
    for field in [&o::PODS_RANGE_NAME, &o::SERVICES_RANGE_NAME] {
        if let Some(name) = options.text(field) {
            named(report, Design::option_path(field), name, true);
        }
    }
    let mut taken: Vec<_> = in_use(cluster).into_iter().map(|(_, noun, range)| (noun, range)).collect();
    let mut claim = |report: &mut Report, path: &Path, noun, text: &str| {
        let range = check_range(report, path.clone(), text)?;
        if let Some((other_noun, other)) = taken.iter().find(|(_, other)| overlap(range, *other)) {
            report
                .at(path.clone(), format!("The {noun} overlaps the {other_noun}"))
                .because(format!("{range} and {other} share addresses, which the cloud refuses."));
        }
        taken.push((noun, range));
        Some(range)
    };
    let path = Design::option_path(&o::MASTER_CIDR);
    let master = options.text(&o::MASTER_CIDR).and_then(|text| claim(report, &path, "control plane's range", text));
    if let Some(range) = master.filter(|range| range.prefix_len() != 28) {
        offer_range(
            cluster,
            report.at(path, format!("{range} is not a /28")).because("Any other size is refused."),
            range,
            28,
        );
    }
    let mut created = Vec::new();
    for group in &design.groups {
        let (path, text) = (group.option_path(&o::POD_RANGE_CIDR), group.options().text(&o::POD_RANGE_CIDR));
        if let Some(name) = group.options().text(&o::POD_RANGE_NAME) {
            named(report, group.option_path(&o::POD_RANGE_NAME), name, text.is_none());
            created.extend(text.map(|_| (name.to_owned(), group)));
        }
        let Some(range) = text.and_then(|text| claim(report, &path, "pool's pod range", text)) else { continue };
        let block = pod_block(cluster, group);
        let held = range_size(range) / block;
        if peak(group) > held {
            report
                .at(
                    path,
                    if group.nodes > held {
                        "The pool's pod range is too small"
                    } else {
                        "The pool's pod range can run out"
                    },
                )
                .because(format!(
                    "Each node takes a /{}, so {range} holds {}; the pool starts with {} and can reach {}.",
                    prefix_for(block),
                    counted(held, "node"),
                    group.nodes,
                    peak(group)
                ))
                .at_most(if group.nodes > held { Error } else { Warning })
                .offer(
                    "Use the cluster's range",
                    [&o::POD_RANGE_CIDR, &o::POD_RANGE_NAME].map(|field| Edit::Remove(group.option_path(field))),
                );
        }
    }
    for (name, group) in repeats(created) {
        report
            .at(group.option_path(&o::POD_RANGE_NAME), format!("Another pool also creates range {}", quoted(&name)))
            .because("A subnet's ranges have names of their own, so the second is refused.");
    }
}

fn default_pool(cluster: &Cluster, report: &mut Report) {
    let zones = crate::text::distinct(&cluster.design.control_plane_zones).len() as u64;
    if let Some(range) = cluster.layout.pods_range.filter(|range| range_size(*range) < 256 * zones) {
        let finding =
            report.at(Path::of("network.pods"), "The pod range is too small to create the cluster").because(format!(
                "GKE starts with one node in each of {}, and each takes a /24; {range} holds {}.",
                counted(zones, "control plane zone"),
                range_size(range) / 256
            ));
        offer_range(cluster, finding, range, 16);
    }
}

fn authorised(cluster: &Cluster, report: &mut Report) {
    let access = &cluster.design.access;
    for (position, text) in access.api_cidrs.iter().enumerate().filter(|_| !access.public_api) {
        // Shared address space counts as private in a VPC.
        let is_shared =
            |range: &ipnet::Ipv4Net| parse_range("100.64.0.0/10").is_some_and(|shared| shared.contains(range));
        if let Some(range) = parse_range(text).filter(|range| !is_private(*range) && !is_shared(range)) {
            report
                .at(Path::of("access.api_cidrs").index(position), format!("A private API cannot admit {range}"))
                .because("That range is on the internet, and GKE refuses it for a private endpoint.")
                .offer_removal("Remove the range")
                .offer("Make the API public", [Edit::set(Path::of("access.api"), "public")]);
        }
    }
}
