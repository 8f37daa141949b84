//! The ranges that one design brings to a joined network, and those that it has but does not give.

use ipnet::Ipv4Net;

use crate::check::doubts::{Doubt, Doubts};
use crate::check::ranges::subnet_path;
use crate::cluster::Cluster;
use crate::cluster::layout::parse_range;
use crate::design::{Design, Path};

pub struct Range {
    pub path: Path,
    pub noun: &'static str,
    pub addresses: Ipv4Net,
    /// The id or name of what has these addresses already, if anything does.
    pub existing: Option<String>,
    /// Whether editing the field would move the range.
    pub is_movable: bool,
}

#[derive(Default)]
pub struct Ranges {
    pub known: Vec<Range>,
    /// Each with its noun, and the cause as a sentence.
    pub unknown: Vec<(Path, &'static str, &'static str)>,
}

const NOT_GIVEN: &str = "It exists already, and the design does not give its addresses.";

/// The network's id, unless a variable stands for it.
pub fn network_id(design: &Design) -> Option<&str> {
    design.get(&Path::of("network.existing"))?.as_str().filter(|id| !id.is_empty())
}

struct Survey<'a> {
    cluster: &'a Cluster,
    doubts: Doubts,
    ranges: Ranges,
}

/// With `shares_network`, another design is in the same network, whose own range is then no one design's.
pub fn of(cluster: &Cluster, doubts: &Doubts, shares_network: bool) -> Ranges {
    let mut survey = Survey { cluster, doubts: doubts.with_those_of(&cluster.design), ranges: Ranges::default() };
    let whole = survey.nodes(shares_network);
    let design = &cluster.design;
    let named = |key: &str| {
        let options = cluster.facts.range_options.iter().filter(|option| option.addresses == key);
        options.filter_map(|option| design.get(&Path::of(option.existing?))).map(ToString::to_string).next()
    };
    let pods_are_inside = (cluster.facts.limits.pods_in_network)(cluster)
        && whole.zip(cluster.layout.pods_range).is_some_and(|(whole, pods)| whole.contains(&pods));
    if design.dialect.pods.is_some() && !pods_are_inside {
        survey.add(Path::of("network.pods"), "pod range", design.network.pods.as_deref(), named("network.pods"));
    }
    if cluster.facts.reusable_range != Some(&design.network.services) {
        let (path, services) = (Path::of("network.services"), Some(design.network.services.as_str()));
        survey.add(path, "service range", services, named("network.services"));
    }
    survey.options();
    survey.ranges
}

impl Survey<'_> {
    fn doubt(&self, path: &Path) -> Option<Doubt> {
        self.doubts.about(&self.cluster.design, path).filter(|doubt| *doubt != Doubt::Assumed)
    }

    /// `text` may be a default, which says nothing about a range that exists.
    fn add(&mut self, path: Path, noun: &'static str, text: Option<&str>, existing: Option<String>) {
        let design = &self.cluster.design;
        let cause = match (self.doubt(&path), text.and_then(parse_range)) {
            (Some(doubt), _) => doubt.why(),
            _ if existing.is_some() && design.get(&path).is_none() => NOT_GIVEN,
            (_, None) => "It is not an IPv4 range.",
            (_, Some(range)) => {
                let is_movable = existing.is_none() && design.makes_cluster();
                self.ranges.known.push(Range { path, noun, addresses: range.trunc(), existing, is_movable });
                return;
            }
        };
        self.ranges.unknown.push((path, noun, cause));
    }

    /// Returns the node range, where that is known and stands for the subnets in it.
    fn nodes(&mut self, shares_network: bool) -> Option<Ipv4Net> {
        let (cluster, cidr) = (self.cluster, Path::of("network.cidr"));
        let (design, subnets) = (&cluster.design, &cluster.layout.subnets);
        let (network, has_range) = (&design.network, cluster.facts.limits.network_has_range);
        let is_used = has_range || subnets.iter().any(|subnet| subnet.carved);
        let existing = network.existing.clone().filter(|_| has_range);
        if is_used && !shares_network {
            self.add(cidr.clone(), "node range", Some(&network.cidr), existing);
        }
        let whole = self.ranges.known.first().map(|range| range.addresses);
        let is_inside = |range: Option<Ipv4Net>| whole.zip(range).is_some_and(|(whole, range)| whole.contains(&range));
        for subnet in subnets.iter().filter(|subnet| !is_inside(subnet.range)) {
            // An existing subnet is within its network's range, where networks have one.
            if subnet.range.is_none() && (subnet.carved || has_range && !shares_network) {
                continue;
            }
            let text = subnet.range.map(|range| range.to_string());
            let path = subnet_path(cluster, &subnet.path);
            match &subnet.id {
                Some(_) if text.is_none() => self.ranges.unknown.push((path, "subnet", NOT_GIVEN)),
                id => self.add(path, "subnet", text.as_deref(), id.clone()),
            }
        }
        for (place, choice) in network.subnets.iter().filter(|_| whole.is_none()) {
            let path = Path::of("network.subnets").key(place).key("public_cidr");
            if choice.public_cidr.is_some() && cluster.facts.refusal(&path).is_none() {
                self.add(path, "public subnet", choice.public_cidr.as_deref(), choice.public_id.clone());
            }
        }
        // One field cannot move a carved subnet alone.
        self.ranges
            .known
            .iter_mut()
            .filter(|it| it.path == cidr && whole.is_none())
            .for_each(|it| it.is_movable = false);
        whole
    }

    fn options(&mut self) {
        let design = &self.cluster.design;
        for option in self.cluster.facts.range_options.iter().filter(|option| !option.addresses.starts_with("network."))
        {
            let holders = match option.is_of_group {
                true => design.groups.iter().map(|group| Path::group(group.index)).collect(),
                false => vec![Path::default()],
            };
            for holder in holders {
                let (path, name) = (holder.at(option.addresses), option.existing.map(|keys| holder.at(keys)));
                let given = |path: &Path| design.get(path).filter(|value| **value != "");
                match (given(&path), name.filter(|name| given(name).is_some())) {
                    (Some(text), _) => self.add(path, option.noun, text.as_str(), None),
                    (None, Some(name)) => self.ranges.unknown.push((name, option.noun, NOT_GIVEN)),
                    (None, None) if self.doubts.unknown.contains(&path) => self.add(path, option.noun, None, None),
                    (None, None) => {}
                }
            }
        }
    }
}
