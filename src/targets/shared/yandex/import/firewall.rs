//! The ranges that security groups admit.

use itertools::Itertools;

use super::Interface;
use crate::import::{Absent, Sheet};
use crate::terraform::eval::{Config, Value};

pub fn ssh(rules: &[Value], sheet: &mut Sheet) {
    admitted(rules, &[22], None, "access.ssh_cidrs", sheet);
}

/// The network has been read. Whether any range is admitted besides that.
pub fn api(rules: &[Value], ports: &[u64], is_public: bool, sheet: &mut Sheet) -> bool {
    // The export admits the network to a private API by itself.
    let network = sheet.get("network.cidr").and_then(|range| range.as_str()).filter(|_| !is_public).map(str::to_owned);
    admitted(rules, ports, network, "access.api_cidrs", sheet)
}

fn admitted(rules: &[Value], ports: &[u64], except: Option<String>, keys: &str, sheet: &mut Sheet) -> bool {
    let admitting = rules.iter().filter(|rule| ports.iter().any(|port| admits(rule, *port)));
    let mut ranges = admitting.flat_map(|rule| rule.get("v4_cidr_blocks").items()).collect_vec();
    ranges.iter().for_each(Value::consume);
    ranges.retain(|range| except.is_none() || range.text() != except);
    let Some(first) = ranges.first().cloned() else { return false };
    let known = ranges.iter().filter_map(Value::text).unique().collect_vec();
    sheet.texts(keys, &first.with_items(ranges), Absent::Placeholder(known.into()));
    true
}

/// The inbound rules of the nodes' groups. A node without any group has the network's default one.
pub fn rules(config: &Config, nodes: &[Interface]) -> Vec<Value> {
    let of_node = |nodes: &Interface| nodes.firewalls.clone();
    let attached = nodes.iter().flat_map(of_node).filter_map(|id| id.link).collect_vec();
    let has_bare_node = nodes.iter().any(|machines| of_node(machines).is_empty());
    let groups = config.of_kind(&["yandex_vpc_security_group", "yandex_vpc_default_security_group"]);
    let groups = groups.filter(|group| match group.kind.contains("default") {
        true => has_bare_node,
        false => group.value.link.is_some_and(|at| attached.contains(&at)),
    });
    let separate = config.of_kind(&["yandex_vpc_security_group_rule"]).map(|rule| rule.value.clone()).filter(|rule| {
        rule.get("direction").text().is_some_and(|direction| direction == "ingress")
            && rule.get("security_group_binding").link.is_some_and(|at| attached.contains(&at))
    });
    groups.flat_map(|group| group.value.get("ingress").items()).chain(separate).collect()
}

/// Only a rule for just this port is carried whole. The rest of a wider one is still reported.
fn admits(rule: &Value, port: u64) -> bool {
    let protocol = rule.get("protocol").text().unwrap_or_else(|| "ANY".into()).to_ascii_uppercase();
    let [only, from, to] = ["port", "from_port", "to_port"].map(|key| rule.get(key));
    let is_open = match (only.count(), from.count(), to.count()) {
        _ if [&only, &from, &to].iter().any(|bound| bound.is_unknown()) => false,
        (Some(only @ 1..), ..) => only == port,
        (_, from, to) => (from.unwrap_or(0)..=to.filter(|to| *to > 0).unwrap_or(65535)).contains(&port),
    };
    let is_admitted = is_open && matches!(protocol.as_str(), "TCP" | "ANY");
    if is_admitted && only.count() == Some(port) {
        let read = "port protocol description direction security_group_binding";
        read.split(' ').for_each(|key| rule.get(key).consume());
    }
    is_admitted
}
