//! Ranges that overlap between designs whose networks are joined.

mod moving;
mod ranges;

use self::ranges::{Range, network_id};
use super::doubts::Doubts;
use super::ranges::overlap;
pub use super::rules::connected::{OVERLAP, UNKNOWN};
use super::{Finding, Rules, Severity};
use crate::cluster::Cluster;
use crate::design::Path;
use crate::text::{distinct, flattened, listed};

pub struct Member<'a> {
    /// How findings in the other designs refer to it.
    pub name: &'a str,
    pub cluster: &'a Cluster,
    pub rules: Rules,
    pub doubts: &'a Doubts,
}

/// The findings of each design. Of two ranges that overlap, the later gets the finding, unless only the earlier can move.
pub fn findings(members: &[Member]) -> Vec<Vec<Finding>> {
    let (mut findings, mut all) = (Vec::new(), Vec::new());
    for (position, member) in members.iter().enumerate() {
        let others = members.iter().enumerate().filter(|(other, _)| *other != position);
        let neighbour = others.map(|(_, other)| other).find(|other| share_network(member, other));
        let ranges = ranges::of(member.cluster, member.doubts, false);
        let parts = neighbour.map(|_| ranges::of(member.cluster, member.doubts, true));
        let unknown = ranges.unknown.iter().chain(parts.iter().flat_map(|parts| &parts.unknown));
        let mut own: Vec<Finding> = Vec::new();
        for (path, noun, cause) in unknown {
            if own.iter().all(|finding| finding.path != *path) {
                let mut finding = Finding::new(&UNKNOWN, path.clone(), format!("The {noun} is not known"));
                finding.because(format!("{cause} It was not compared with the other designs' ranges."));
                own.push(finding);
            }
        }
        own.extend(rest_of_network(member, neighbour));
        findings.push(own);
        all.extend(ranges.known.into_iter().map(|range| Claim { position, range, is_for_neighbours: false }));
        let parts = parts.into_iter().flat_map(|parts| parts.known);
        all.extend(parts.map(|range| Claim { position, range, is_for_neighbours: true }));
    }
    all.sort_by_key(|claim| claim.range.is_movable);
    let mut taken: Vec<_> = all.iter().map(|claim| claim.range.addresses).collect();
    for (turn, claim) in all.iter().enumerate() {
        let rivals: Vec<_> = all[..turn].iter().filter(|other| claim.clashes(other, members)).collect();
        let is_said = |it: &Finding| it.rule.code == OVERLAP.code && it.path == claim.range.path;
        if rivals.is_empty() || findings[claim.position].iter().any(is_said) {
            continue;
        }
        let mut finding = claim.finding(&rivals, members);
        let range = Some(&claim.range).filter(|range| range.is_movable);
        if let Some((free, edits)) = range.and_then(|it| moving::free_range(&members[claim.position], it, &taken)) {
            finding.offer(format!("Use {free}"), edits);
            // So that all the fixes can be taken together.
            taken.push(free);
        }
        findings[claim.position].push(finding);
    }
    findings
}

struct Claim {
    position: usize,
    range: Range,
    /// Designs in one network are compared subnet by subnet, and others by their whole ranges.
    is_for_neighbours: bool,
}

impl Claim {
    fn clashes(&self, other: &Self, members: &[Member]) -> bool {
        let are_neighbours = share_network(&members[self.position], &members[other.position]);
        let (one, two) = (&self.range, &other.range);
        let is_subnet = |range: &Range| range.path.starts_with(&Path::of("network.subnets"));
        let is_shared_subnet =
            are_neighbours && is_subnet(one) && one.existing.is_some() && one.existing == two.existing;
        self.position != other.position
            && [self, other].iter().all(|claim| claim.is_for_neighbours == are_neighbours)
            && overlap(one.addresses, two.addresses)
            && !is_shared_subnet
    }

    fn finding(&self, rivals: &[&Self], members: &[Member]) -> Finding {
        let name = |rival: &&Self| flattened(members[rival.position].name);
        let place = |rival: &&Self| {
            let Range { path, noun, addresses, .. } = &rival.range;
            format!("the {noun} {addresses} of {} ({})", name(rival), path.field())
        };
        let (Range { path, noun, addresses, .. }, files) = (&self.range, distinct(rivals.iter().map(name)));
        let summary = format!("The {noun} {addresses} overlaps a range of {}", listed(files, "and"));
        let mut finding = Finding::new(&OVERLAP, path.clone(), summary);
        finding.because(format!(
            "It shares addresses with {}. Once the networks are joined, traffic for them can go to the wrong place.",
            listed(rivals.iter().map(place), "and")
        ));
        finding
    }
}

fn share_network(one: &Member, other: &Member) -> bool {
    let id = |member: &Member| network_id(&member.cluster.design).map(str::to_owned);
    let is_certain = |member: &Member| {
        let design = &member.cluster.design;
        !member.doubts.with_those_of(design).unknown.contains(&Path::of("network.existing"))
    };
    id(one).is_some() && id(one) == id(other) && is_certain(one) && is_certain(other)
}

/// An existing network can hold more than the design says.
fn rest_of_network(member: &Member, neighbour: Option<&Member>) -> Option<Finding> {
    member.cluster.design.network.existing.as_ref()?;
    let detail = match neighbour {
        Some(other) => format!(
            "{} names it too, so the two are taken to be in one network, and are compared by the subnets that they give.",
            flattened(other.name)
        ),
        None => "Only the ranges that the design gives were compared.".into(),
    };
    let mut finding = Finding::new(&UNKNOWN, Path::of("network.existing"), "The existing network may hold more ranges");
    finding.because(detail).at_most(Severity::Note);
    Some(finding)
}
