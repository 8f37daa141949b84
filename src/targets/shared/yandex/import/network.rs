//! The nodes' network and subnets, and the way out.

use ipnet::Ipv4Net;
use itertools::Itertools;

use super::Interface;
use crate::import::{Absent, Sheet};
use crate::terraform::eval::{Config, Resource, Value};

const SUBNET: &str = "yandex_vpc_subnet";
/// Stands for an id that the files do not settle. No cloud has it, so an apply fails.
const UNSETTLED: &str = "FILL-IN";

pub fn read(config: &Config, nodes: &[Interface], sheet: &mut Sheet) {
    let used: Vec<_> = nodes.iter().flat_map(|nodes| nodes.subnet_ids.clone()).filter_map(|id| id.link).collect();
    let is_used = |subnet: &Value| subnet.link.is_some_and(|at| used.contains(&at));
    let has_foreign = existing_subnets(config, nodes, sheet);
    let subnets = config.of_kind(&[SUBNET]).filter(|subnet| !has_foreign || is_used(&subnet.value));
    let subnets = subnets.sorted_by_key(|subnet| !is_used(&subnet.value)).collect_vec();
    let ranges = subnets.iter().filter_map(|subnet| new_subnet(config, subnet, sheet)).collect_vec();
    if let (Some(first), Some(whole)) = (subnets.first(), covering(&ranges)) {
        sheet.assume("network.cidr", whole.to_string(), &first.value, "that holds the subnets");
        match subnets.iter().any(|subnet| is_given(&subnet.value.get("route_table_id"))) {
            true => sheet.assume("network.nat", "per-zone", &first.value, "a subnet has a route table"),
            false => sheet.assume("network.nat", "none", &first.value, "no subnet has a route table"),
        }
    }
    if has_foreign && subnets.is_empty() {
        sheet.assume("network.nat", "none", &Value::default(), "the subnets exist already, with their own way out");
    }
    let of_nodes = nodes.iter().map(|nodes| nodes.network_id.clone());
    let of_lookups = used.iter().map(|at| config.resources[*at].value.get("network_id"));
    let networks = subnets.iter().map(|subnet| subnet.value.get("network_id")).chain(of_nodes).chain(of_lookups);
    let networks = networks.filter(is_given).collect_vec();
    let first = networks.first().cloned().unwrap_or_default();
    networks.iter().filter(|id| (id.link, id.text()) == (first.link, first.text())).for_each(Value::consume);
    let is_made = config.follow(&first).is_some_and(|network| network.kind == "yandex_vpc_network");
    config.follow(&first).filter(|_| is_made).inspect(|network| network.value.get("name").consume());
    if !is_made && (has_foreign || !first.is_null()) {
        sheet.text("network.existing", &first, Absent::Placeholder(UNSETTLED.into()));
    }
}

/// A state has empty text for what is not set.
pub fn is_given(value: &Value) -> bool {
    !value.is_null() && value.text().is_none_or(|text| !text.is_empty())
}

fn new_subnet(config: &Config, subnet: &Resource, sheet: &mut Sheet) -> Option<Ipv4Net> {
    let (zone, ranges) = (zone_or_default(config, &subnet.value), subnet.value.get("v4_cidr_blocks").items());
    let keys = format!("network.subnets.{}", zone.text()?);
    if sheet.get(&keys).is_some() {
        subnet.value.consume_all();
        sheet.leave_out(&subnet.value, format!("{}: a design has one subnet in each zone", subnet.address));
        return None;
    }
    ["zone", "name", "route_table_id"].into_iter().for_each(|key| subnet.value.get(key).consume());
    sheet.text(&keys, ranges.first()?, Absent::Skip);
    ranges[0].text()?.parse().ok()
}

/// Gives each zone whose subnet the files do not make its id, and says whether there is one.
fn existing_subnets(config: &Config, nodes: &[Interface], sheet: &mut Sheet) -> bool {
    let mut has_any = false;
    let makes_some = config.of_kind(&[SUBNET]).next().is_some();
    for machines in nodes {
        let (made, foreign): (Vec<_>, Vec<_>) =
            machines.subnet_ids.iter().cloned().partition(|id| config.follow(id).is_some_and(|it| it.kind == SUBNET));
        made.iter().for_each(Value::consume);
        // An id that could not be followed may still be of a subnet that the files make.
        let is_own = |id: &Value| makes_some && id.is_unknown() && id.link.is_none() && !is_variable(id);
        let Some(first) = foreign.iter().find(|id| !is_own(id)) else { continue };
        has_any = true;
        let zone_of = |id: &Value| config.follow(id).and_then(|subnet| subnet.value.get("zone").text());
        let zones = machines.placed.iter().filter(|zone| made.iter().all(|id| zone_of(id).as_ref() != Some(zone)));
        for zone in zones {
            let keys = format!("network.subnets.{zone}.id");
            let only = (foreign.len() == 1 && machines.placed.len() == 1).then_some(first);
            let own = foreign.iter().find(|id| zone_of(id).as_ref() == Some(zone)).or(only);
            let in_order = machines.placed.iter().position(|other| other == zone).and_then(|at| foreign.get(at));
            match (sheet.get(&keys), own, in_order.and_then(Value::text)) {
                (Some(known), ..) => {
                    foreign.iter().filter(|id| id.text().as_deref() == known.as_str()).for_each(Value::consume);
                }
                (None, Some(id), _) => sheet.text(&keys, id, Absent::Placeholder(UNSETTLED.into())),
                // Nothing says which id is in which zone.
                (None, None, Some(guess)) => sheet.placeholder(&keys, guess, &first.absent()),
                (None, None, None) => sheet.placeholder(&keys, UNSETTLED, first),
            }
        }
    }
    has_any
}

fn is_variable(id: &Value) -> bool {
    id.doubt.as_ref().is_some_and(|cause| ["var.", "data.", "module."].iter().any(|start| cause.starts_with(start)))
}

/// A subnet's or an instance's zone, or else the provider's.
pub fn zone_or_default(config: &Config, block: &Value) -> Value {
    let of_provider = config.of_kind(&["provider.yandex"]).map(|provider| provider.value.get("zone"));
    // The provider's other settings are no part of a design, so it is not marked as read.
    of_provider.map(|zone| Value { mark: Default::default(), ..zone }).fold(block.get("zone"), Value::or)
}

/// The usual node range if it holds the subnets, or else the narrowest private one that does.
fn covering(ranges: &[Ipv4Net]) -> Option<Ipv4Net> {
    let first = ranges.first()?.trunc();
    let wider = std::iter::successors(Some(first), Ipv4Net::supernet).take_while(|range| range.prefix_len() >= 8);
    let mut candidates = super::super::USUAL_RANGE.parse().into_iter().chain(wider);
    candidates.find(|whole: &Ipv4Net| ranges.iter().all(|range| whole.contains(range))).or(Some(first))
}
