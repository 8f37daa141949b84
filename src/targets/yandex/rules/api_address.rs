//! The internal balancer's address.

use std::net::Ipv4Addr;

use super::super::api::private_listener;
use super::super::options::API_ADDRESS;
use super::SOURCE;
use crate::check::kit::*;

pub const RULE: Rule = Rule::error(
    "yandex-api-address",
    SOURCE,
    check,
    "The servers' certificates name the private API's address, so it must be a usable address of a subnet.",
);

fn check(cluster: &Cluster, report: &mut Report) {
    let (path, given) = (Design::option_path(&API_ADDRESS), cluster.design.options().text(&API_ADDRESS));
    if cluster.design.access.public_api {
        if given.is_some() {
            report.idle(path, API_ADDRESS.label, "The API is public.");
        }
        return;
    }
    let (Some(text), Some((subnet, _))) = (given, private_listener(cluster)) else { return };
    let fault = match (text.parse::<Ipv4Addr>(), subnet.range) {
        (Err(_), _) => "is not an IPv4 address",
        // An existing subnet of unknown range may hold it.
        (Ok(_), _) if cluster.layout.subnets.iter().any(|subnet| subnet.range.is_none()) => return,
        (Ok(address), Some(range)) if !range.contains(&address) => "is in none of the subnets",
        (Ok(address), Some(range))
            if u32::from(address) - u32::from(range.network()) < 3 || address == range.broadcast() =>
        {
            "is reserved"
        }
        _ => return,
    };
    report
        .at(path, format!("API address {} {fault}", quoted(text)))
        .because("The balancer takes an address of a subnet, other than the first three and the last.")
        .offer_removal("Use the default");
}
