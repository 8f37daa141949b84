//! Secondary ranges, the control plane's range, and who may reach a private API.

use ipnet::Ipv4Net;

use super::super::{MANAGED_SERVICES, options as o, pod_block};
use super::SOURCE;
use crate::check::kit::*;
use crate::check::ranges::{check_range, in_use, is_private, offer_range, overlap, prefix_for};
use crate::check::spelling::Spelling;
use crate::cluster::layout::{parse_range, range_size};
use crate::cluster::views::existing_subnet;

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
    for field in [&o::PODS_RANGE_NAME, &o::SERVICES_RANGE_NAME] {
        if let Some(name) = options.text(field) {
            range_name(cluster, report, Design::option_path(field), name, true);
        }
    }
    named_ranges(cluster, report);
    // Of an existing cluster's ranges, only those that the design gives are known.
    let known =
        in_use(cluster).into_iter().filter(|(path, ..)| cluster.design.makes_cluster() || design.get(path).is_some());
    let mut taken = Taken(known.map(|(_, noun, range)| (noun, range)).collect());
    let path = Design::option_path(&o::MASTER_CIDR);
    let master =
        options.text(&o::MASTER_CIDR).and_then(|text| taken.claim(report, &path, "control plane's range", text));
    if let Some(range) = master.filter(|range| range.prefix_len() != 28) {
        let finding = report.at(path, format!("{range} is not a /28")).because("Any other size is refused.");
        offer_range(cluster, finding, range, 28);
    }
    let mut created = Vec::new();
    for group in &design.groups {
        let text = group.options().text(&o::POD_RANGE_CIDR);
        if let Some(name) = group.options().text(&o::POD_RANGE_NAME) {
            range_name(cluster, report, group.option_path(&o::POD_RANGE_NAME), name, text.is_none());
            created.extend(text.map(|_| (name.to_owned(), group)));
        }
        let claim = |text| taken.claim(report, &group.option_path(&o::POD_RANGE_CIDR), "pool's pod range", text);
        if let Some(range) = text.and_then(claim) {
            pod_range_size(cluster, report, group, range);
        }
    }
    for (name, group) in repeats(created) {
        report
            .at(group.option_path(&o::POD_RANGE_NAME), format!("Another pool also creates range {}", quoted(&name)))
            .because("A subnet's ranges have names of their own, so the second is refused.");
    }
}

/// How the names of existing ranges go together.
fn named_ranges(cluster: &Cluster, report: &mut Report) {
    let (design, options) = (&cluster.design, cluster.design.options());
    let (pods, services) = (options.text(&o::PODS_RANGE_NAME), options.text(&o::SERVICES_RANGE_NAME));
    let has_managed_services = pods.is_some() && design.network.services == MANAGED_SERVICES;
    if pods.is_some() != services.is_some()
        && !has_managed_services
        && cluster.design.makes_cluster()
        && existing_subnet(cluster).is_some()
    {
        let named = if pods.is_some() { &o::PODS_RANGE_NAME } else { &o::SERVICES_RANGE_NAME };
        report
            .at(Design::option_path(named), "Only one of the cluster's two ranges is named")
            .because("The provider refuses a name for one with addresses for the other. Name both, or neither.")
            .offer_removal("Let GKE create both");
    }
    let of_pools = design
        .groups
        .iter()
        .map(|group| (group.option_path(&o::POD_RANGE_NAME), group.options().text(&o::POD_RANGE_NAME)));
    for (path, name) in of_pools.chain([(Design::option_path(&o::PODS_RANGE_NAME), pods)]) {
        if let Some(name) = name.filter(|_| name == services) {
            report.at(path, format!("Range {} is also the service range", quoted(name))).because(
                "Pods and services cannot share a range, whatever addresses the design gives. GKE refuses it.",
            );
        }
    }
    for group in design.groups.iter().filter(|group| group.options().changes(&o::POD_RANGE_CIDR)) {
        if let Some(name) = pods.filter(|_| pods == group.options().text(&o::POD_RANGE_NAME)) {
            report
                .at(group.option_path(&o::POD_RANGE_NAME), format!("Range {} exists already", quoted(name)))
                .because("It is the cluster's pod range, so the pool cannot create one of that name.");
        }
    }
}

/// The ranges met so far, each with what it is for.
struct Taken(Vec<(&'static str, Ipv4Net)>);

impl Taken {
    fn claim(&mut self, report: &mut Report, path: &Path, noun: &'static str, text: &str) -> Option<Ipv4Net> {
        let range = check_range(report, path.clone(), text)?;
        if let Some((other_noun, other)) = self.0.iter().find(|(_, other)| overlap(range, *other)) {
            report
                .at(path.clone(), format!("The {noun} overlaps the {other_noun}"))
                .because(format!("{range} and {other} share addresses, which the cloud refuses."));
        }
        self.0.push((noun, range));
        Some(range)
    }
}

fn range_name(cluster: &Cluster, report: &mut Report, path: Path, name: &str, must_exist: bool) {
    Spelling::slug(63).check(report, path.clone(), "Range name", name);
    if must_exist && cluster.design.makes_cluster() && existing_subnet(cluster).is_none() {
        report
            .at(path, format!("Range {} cannot exist in a new subnet", quoted(name)))
            .because("Give the existing subnet's id under network.subnets, or let GKE create the range.")
            .offer_removal("Remove the name");
    }
}

fn pod_range_size(cluster: &Cluster, report: &mut Report, group: &Group, range: Ipv4Net) {
    let block = pod_block(cluster, group);
    let held = range_size(range) / block;
    if peak(group) <= held {
        return;
    }
    let (fault, severity) = if group.nodes > held { ("is too small", Error) } else { ("can run out", Warning) };
    let removals = [&o::POD_RANGE_CIDR, &o::POD_RANGE_NAME].map(|field| Edit::Remove(group.option_path(field)));
    report
        .at(group.option_path(&o::POD_RANGE_CIDR), format!("The pool's pod range {fault}"))
        .because(format!(
            "Each node takes a /{}, so {range} holds {}; the pool starts with {} and can reach {}.",
            prefix_for(block),
            counted(held, "node"),
            group.nodes,
            peak(group)
        ))
        .at_most(severity)
        .offer("Use the cluster's range", removals);
}

fn default_pool(cluster: &Cluster, report: &mut Report) {
    let zones = crate::text::distinct(&cluster.design.control_plane_zones).len() as u64;
    if let Some(range) =
        cluster.layout.pods_range.filter(|range| cluster.design.makes_cluster() && range_size(*range) < 256 * zones)
    {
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
    for (position, text) in
        access.api_cidrs.iter().enumerate().filter(|_| !access.public_api && cluster.design.makes_cluster())
    {
        // Shared address space counts as private in a VPC.
        let is_shared = |range: &Ipv4Net| parse_range("100.64.0.0/10").is_some_and(|shared| shared.contains(range));
        if let Some(range) = parse_range(text).filter(|range| !is_private(*range) && !is_shared(range)) {
            report
                .at(Path::of("access.api_cidrs").index(position), format!("A private API cannot admit {range}"))
                .because("That range is on the internet, and GKE refuses it for a private endpoint.")
                .offer_removal("Remove the range")
                .offer("Make the API public", [Edit::set(Path::of("access.api"), "public")]);
        }
    }
}
