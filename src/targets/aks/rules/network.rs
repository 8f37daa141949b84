//! Ranges, and the addresses that both kinds of pod network need.

use ipnet::Ipv4Net;

use super::super::figures::node_addresses;
use super::super::{NONZONAL, is_overlay};
use super::SOURCE;
use crate::check::kit::*;
use crate::check::ranges::{in_use, is_private, is_unknown, offer_range, overlap, prefix_for, subnet_path};
use crate::check::sizes::ceiling;
use crate::cluster::layout::{parse_range, range_size};
use crate::cluster::views::makes_nat;
use crate::design::Nat;

pub const RANGES: Rule = Rule::error(
    "aks-range",
    SOURCE,
    ranges,
    "AKS keeps four ranges for itself, wants private ones for pods and services, and has a pod range only with the overlay.",
);
pub const ADDRESSES: Rule = Rule::error(
    "aks-addresses",
    SOURCE,
    addresses,
    "AKS adds up every pool's maximum, and refuses at once what the subnet or the pod range cannot hold. An upgrade or a rotation needs more.",
);
pub const IDS: Rule =
    Rule::error("aks-resource-id", SOURCE, ids, "Azure knows a network or a subnet by its whole resource id.");
pub const NAT: Rule = Rule::warning(
    "aks-single-nat",
    SOURCE,
    nat,
    "A Standard NAT gateway is in one zone, and nodes in the others lose the internet with it.",
);

const RESERVED: [&str; 4] = ["169.254.0.0/16", "172.30.0.0/16", "172.31.0.0/16", "192.0.2.0/24"];

fn ranges(cluster: &Cluster, report: &mut Report) {
    if !is_overlay(&cluster.design) && cluster.design.get(&Path::of("network.pods")).is_some() {
        report
            .at(Path::of("network.pods"), "There is no pod range without the overlay")
            .because("Pods take addresses of the nodes' subnet, and AKS refuses a range for them.")
            .offer_removal("Remove it");
    }
    let shared = parse_range("100.64.0.0/10").expect("it is a range");
    for (path, noun, range) in in_use(cluster) {
        let is_public = !is_private(range) && !shared.contains(&range);
        let (fault, detail, severity) =
            match RESERVED.into_iter().filter_map(parse_range).find(|it| overlap(*it, range)) {
                Some(reserved) => (format!("overlaps {reserved}"), "AKS keeps that range for itself.", Error),
                None if is_public && path == Path::of("network.services") => {
                    ("is public".into(), "AKS refuses that.", Error)
                }
                None if is_public && path == Path::of("network.pods") => {
                    ("is public".into(), "AKS does not support that, and pods cannot reach its real owners.", Warning)
                }
                None => continue,
            };
        let is_free_to_move = noun != "subnet" && (noun != "node range" || cluster.design.network.subnets.is_empty());
        let finding = report.at(path, format!("The {noun} {range} {fault}")).because(detail).at_most(severity);
        if is_free_to_move {
            offer_range(cluster, finding, range, range.prefix_len());
        }
    }
}

fn addresses(cluster: &Cluster, report: &mut Report) {
    let layout = &cluster.layout;
    if let Some((subnet, range)) = layout.subnets.first().and_then(|subnet| Some((subnet, subnet.range?))) {
        let room = range_size(range).saturating_sub(cluster.facts.subnets.reserved);
        let each = |group: &Group| node_addresses(cluster, group).unwrap_or(1);
        let how =
            if is_overlay(&cluster.design) { "one address" } else { "an address for itself and for each pod slot" };
        let space = Space {
            noun: "subnet",
            path: subnet_path(cluster, &subnet.path),
            range,
            room,
            how,
            can_move: subnet.carved,
        };
        space.check(cluster, report, &each);
    }
    if let Some(range) = layout.pods_range {
        let (path, how) = (Path::of("network.pods"), "a /24, however few pods it runs");
        Space { noun: "pod range", path, range, room: range_size(range), how, can_move: true }.check(
            cluster,
            report,
            &|_| 256,
        );
    }
}

struct Space {
    noun: &'static str,
    path: Path,
    range: Ipv4Net,
    room: u64,
    /// What a node takes of it.
    how: &'static str,
    can_move: bool,
}

impl Space {
    fn check(self, cluster: &Cluster, report: &mut Report, each: &dyn Fn(&Group) -> u64) {
        let is_sound =
            |group: &&Group| group.max_nodes() <= ceiling(cluster, group) && cluster.placement(group).max_pods <= 250;
        let needs =
            || cluster.design.groups.iter().filter(is_sound).map(|group| (group, group.max_nodes() * each(group)));
        let most: u64 = needs().map(|(_, addresses)| addresses).sum();
        let surge: u64 = needs().filter(|(group, _)| !group.spot).map(|(group, _)| group.max_surge * each(group)).sum();
        let extra = needs().map(|(_, addresses)| addresses).max().unwrap_or_default().max(surge);
        if most + extra <= self.room || is_unknown(cluster, &self.path) {
            return;
        }
        let (fault, needed, when, severity) = match most > self.room {
            true => ("is too small", most, "At their maxima", Error),
            false => ("has no room to rotate or upgrade a pool", most + extra, "Meanwhile", Warning),
        };
        let Self { noun, range, how, .. } = self;
        let finding = report.at(self.path, format!("The {noun} {fault}")).at_most(severity).because(format!(
            "Each node takes {how}. {when} the pools need {}, and {range} has {}.",
            grouped(needed),
            grouped(self.room)
        ));
        if self.can_move {
            offer_range(cluster, finding, range, prefix_for(most + extra + cluster.facts.subnets.reserved));
        }
    }
}

fn ids(cluster: &Cluster, report: &mut Report) {
    const NETWORK: &str = "/subscriptions/…/resourceGroups/…/providers/Microsoft.Network/virtualNetworks/…";
    let network = &cluster.design.network;
    let subnets = network
        .subnets
        .iter()
        .map(|(place, subnet)| (Path::of("network.subnets").key(place).key("id"), &subnet.id, "/subnets/…"));
    for (path, id, ending) in subnets.chain([(Path::of("network.existing"), &network.existing, "")]) {
        let (Some(id), form) = (id, format!("{NETWORK}{ending}")) else { continue };
        let fits =
            |(part, wanted): (&str, &str)| part.eq_ignore_ascii_case(wanted) || wanted == "…" && !part.is_empty();
        if id.split('/').count() != form.split('/').count() || !id.split('/').zip(form.split('/')).all(fits) {
            report
                .at(path, format!("{} is not a resource id of that kind", quoted(id)))
                .because(format!("One reads {form}."));
        }
    }
}

fn nat(cluster: &Cluster, report: &mut Report) {
    let zones = cluster.layout.zones.iter().filter(|zone| *zone != NONZONAL).count();
    if cluster.design.makes_cluster() && makes_nat(cluster) && cluster.design.network.nat == Nat::Single && zones > 1 {
        report
            .at(Path::of("network.nat"), "One zone's outage can cut every node off")
            .because("Azure does not say which zone the gateway is in, so the outage drill cannot show it.")
            .offer_value("per-zone");
    }
}
