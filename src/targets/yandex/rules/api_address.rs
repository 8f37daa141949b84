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
    "The servers' certificates name the private API's address, so it must be a usable address of a subnet, known in advance.",
);

fn check(cluster: &Cluster, report: &mut Report) {
    let (path, given) = (Design::option_path(&API_ADDRESS), cluster.design.options().text(&API_ADDRESS));
    if cluster.design.access.public_api {
        if given.is_some() {
            report.idle(path, API_ADDRESS.label, "The API is public.");
        }
        return;
    }
    let Some((subnet, address)) = private_listener(cluster) else { return };
    let Some(text) = given else {
        if address.is_none() && subnet.id.is_some() && cluster.design.network.existing.is_some() {
            report.at(path, "The private API needs an address").because(format!(
                "The subnet of {} is given by id alone. Give its range too, or a free address in it.",
                quoted(&subnet.place)
            ));
        }
        return;
    };
    let fault = match (text.parse::<Ipv4Addr>(), subnet.range) {
        (Err(_), _) => "is not an IPv4 address",
        (Ok(address), Some(range)) if !range.contains(&address) => "is in none of the subnets",
        (Ok(address), Some(range))
            if u32::from(address) - u32::from(range.network()) < 3 || address == range.broadcast() =>
        {
            "is reserved"
        }
        _ => return,
    };
    let finding = report
        .at(path, format!("API address {} {fault}", quoted(text)))
        .because("The balancer takes an address of a subnet, other than the first three and the last.");
    if subnet.range.is_some() {
        finding.offer_removal("Use the default");
    }
}
