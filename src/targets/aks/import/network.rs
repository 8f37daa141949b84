//! The pod network, the nodes' subnet, and the way out.

use itertools::Itertools;

use super::super::options::{NETWORK_POLICY, POD_NETWORK};
use crate::import::{Absent, Sheet};
use crate::terraform::eval::{Config, Value};

/// Stands for an id that the files do not settle. No cloud has it, so an apply fails.
const UNSETTLED: &str =
    "/subscriptions/FILL-IN/resourceGroups/FILL-IN/providers/Microsoft.Network/virtualNetworks/FILL-IN";

fn word(value: &Value) -> Option<String> {
    value.text().filter(|text| !text.is_empty()).map(|text| text.to_ascii_lowercase())
}

pub fn is_kubenet(profile: &Value) -> bool {
    word(&profile.get("network_plugin")).as_deref() == Some("kubenet")
}

/// Whether pods have a range of their own.
pub fn pod_network(profile: &Value, sheet: &mut Sheet) -> bool {
    let (plugin, mode, keys) =
        (profile.get("network_plugin"), profile.get("network_plugin_mode"), "options.pod_network");
    match (word(&plugin).as_deref(), word(&mode)) {
        _ if plugin.is_unknown() || mode.is_unknown() => {
            sheet.placeholder(keys, "overlay", if mode.is_unknown() { &mode } else { &plugin })
        }
        (Some("azure"), Some(_)) => [&plugin, &mode].into_iter().for_each(Value::consume),
        (Some("azure"), None) => sheet.option(&POD_NETWORK, &plugin.with_text("node-subnet")),
        (Some(other), _) => sheet.assume(
            keys,
            "overlay",
            &plugin,
            &format!("that is the nearest to the plugin {other}, which a design cannot have"),
        ),
        (None, _) => sheet.assume(keys, "overlay", &plugin, "the files name no network plugin"),
    }
    sheet.get(keys).is_none_or(|chosen| chosen == "overlay")
}

/// `subnets` are those of the pools, the default one's first.
pub fn read(config: &Config, cluster: &Value, subnets: &[Value], region: &str, sheet: &mut Sheet) {
    let profile = cluster.get("network_profile");
    if pod_network(&profile, sheet) {
        sheet.text("network.pods", &profile.get("pod_cidr"), Absent::Default("10.244.0.0/16".into()));
    }
    sheet.text("network.services", &profile.get("service_cidr"), Absent::Default("10.0.0.0/16".into()));
    sheet.text("network.dns", &profile.get("dns_service_ip"), Absent::Skip);
    let plane = profile.get("network_data_plane").or(profile.get("ebpf_data_plane"));
    plane.consume();
    let policy = Some(profile.get("network_policy")).filter(|it| word(it).is_some() || it.is_unknown());
    let cilium = Some(plane).filter(|it| word(it).as_deref() == Some("cilium") || it.is_unknown());
    sheet.option_or(&NETWORK_POLICY, &policy.or(cilium).unwrap_or(profile.absent()), "none");
    outbound(config, &profile.get("outbound_type"), sheet);

    subnet(config, &subnets[0], region, sheet);
    let is_same = |other: &Value| {
        word(other).is_none() && !other.is_unknown()
            || (other.link, other.text(), &other.doubt) == (subnets[0].link, subnets[0].text(), &subnets[0].doubt)
    };
    for other in &subnets[1..] {
        match is_same(other) {
            true => other.consume(),
            false => sheet.leave_out(other, "a pool's own subnet: in a design, all pools share the default pool's"),
        }
    }
}

fn outbound(config: &Config, kind: &Value, sheet: &mut Sheet) {
    let gateway = config.of_kind(&["azurerm_nat_gateway"]).next().map(|gateway| gateway.value.get("sku_name"));
    let nat = if gateway.and_then(|sku| word(&sku)).as_deref() == Some("standardv2") { "per-zone" } else { "single" };
    match word(kind).as_deref() {
        Some("loadbalancer") | None => {
            sheet.take("network.nat", word(kind).map(|_| "none"), kind, Absent::Default("none".into()))
        }
        Some("userassignednatgateway" | "managednatgateway") => sheet.set("network.nat", nat, kind),
        Some(_) => sheet.assume(
            "network.nat",
            "none",
            kind,
            "a design has no routes of your own: an export leaves through AKS's balancer",
        ),
    }
}

fn subnet(config: &Config, id: &Value, region: &str, sheet: &mut Sheet) {
    let keys = format!("network.subnets.{region}");
    let Some(made) = config.follow(id).filter(|made| made.kind == "azurerm_subnet").map(|made| &made.value) else {
        let Some(text) = id.text().filter(|text| !text.is_empty()).or(id.is_unknown().then(String::new)) else {
            return sheet.assume(
                "network.cidr",
                "10.224.0.0/16",
                id,
                "no subnet is given, and AKS then makes that one",
            );
        };
        let network = text.rsplit_once("/subnets/").map(|(network, _)| network);
        sheet.take("network.existing", network, id, Absent::Placeholder(UNSETTLED.into()));
        sheet.text(&format!("{keys}.id"), id, Absent::Placeholder(format!("{UNSETTLED}/subnets/FILL-IN").into()));
        // The default would be held against the other ranges, as if it were known.
        return sheet.placeholder("network.cidr", "10.224.0.0/16", &id.absent());
    };
    let first = |ranges: Value| ranges.items().into_iter().next().unwrap_or(ranges);
    let (range, name) =
        (first(made.get("address_prefixes").or(made.get("address_prefix"))), made.get("virtual_network_name"));
    [id, &name, &made.get("name"), &made.get("resource_group_name")].into_iter().for_each(Value::consume);
    let is_named = |network: &&Value| {
        network.link == name.link || name.text().is_some() && network.get("name").text() == name.text()
    };
    let network = config.of_kind(&["azurerm_virtual_network"]).map(|it| &it.value).find(is_named);
    let own = range.text().and_then(|text| text.parse::<ipnet::Ipv4Net>().ok());
    let holds = |space: &Value| {
        space
            .text()
            .and_then(|text| text.parse::<ipnet::Ipv4Net>().ok())
            .zip(own)
            .is_some_and(|(all, own)| all.contains(&own))
    };
    let whole = match network {
        Some(network) => {
            ["name", "location", "resource_group_name"].into_iter().for_each(|key| network.get(key).consume());
            let spaces = network.get("address_space").items();
            spaces.iter().find_or_first(|space| holds(space)).cloned().unwrap_or_default()
        }
        None => {
            sheet.placeholder("network.existing", UNSETTLED, &name.absent());
            range.clone()
        }
    };
    sheet.text("network.cidr", &whole, Absent::Placeholder("10.224.0.0/16".into()));
    match range.text() == whole.text() {
        true => range.consume(),
        false => sheet.text(&keys, &range, Absent::Skip),
    }
}
