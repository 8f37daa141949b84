//! Who may reach the API and the nodes. What the files do not settle stays closed.

use super::api_balancers;
use super::machines::Machines;
use crate::import::Sheet;
use crate::targets::shared::yandex::import::{Interface, firewall};
use crate::targets::yandex::options::API_ADDRESS;
use crate::terraform::eval::{Config, Value};

/// How our own export describes the rule that it adds where the design has no ranges for SSH.
const FOR_KUBECONFIG: &str = "SSH from the network, to fetch the kubeconfig";

/// The network has been read.
pub fn read(config: &Config, nodes: &[Machines], interfaces: &[Interface], sheet: &mut Sheet) {
    let (is_public, api_port) = api(config, nodes, sheet);
    let is_ours = |rule: &Value| rule.get("description").text().is_some_and(|text| text == FOR_KUBECONFIG);
    let (ours, rules): (Vec<_>, Vec<_>) = firewall::rules(config, interfaces).into_iter().partition(is_ours);
    ours.iter().for_each(Value::consume_all);
    firewall::ssh(&rules, sheet);
    if !firewall::api(&rules, &[api_port], is_public, sheet) && rules.is_empty() && ours.is_empty() && is_public {
        sheet.placeholder("access.api_cidrs", Vec::<String>::new(), &Value::default());
    }
}

/// Whether the API is public, and the port on which nodes get its clients.
fn api(config: &Config, nodes: &[Machines], sheet: &mut Sheet) -> (bool, u64) {
    let Some(balancer) = api_balancers(config).next().map(|balancer| &balancer.value) else {
        let mut addresses = nodes.iter().map(|machines| machines.template.get("network_interface.nat"));
        if let Some(public) = addresses.find(|nat| nat.flag() != Some(false) && !nat.is_null()) {
            sheet.assume("access.api", "private", &public, "no balancer serves it, though nodes have public addresses");
        }
        return (false, 6443);
    };
    let kind = balancer.get("type");
    let is_public = !kind.is_unknown() && kind.text().is_none_or(|kind| kind != "internal");
    match kind.is_unknown() {
        true => sheet.placeholder("access.api", "private", &kind),
        false => sheet.set("access.api", if is_public { "public" } else { "private" }, &kind.or(balancer.clone())),
    }
    let listeners = balancer.get("listener").items();
    let listener = listeners.into_iter().find(|it| it.get("port").count() == Some(6443)).unwrap_or_default();
    let address = listener.get("internal_address_spec.address");
    if address.text().is_some() {
        sheet.option(&API_ADDRESS, &address);
    }
    listener.consume_all();
    balancer.get("name").consume();
    let targets = balancer.get("attached_target_group").items().into_iter();
    let is_node = |id: Value| nodes.iter().any(|machines| machines.resource.value.link == id.link);
    targets.filter(|target| is_node(target.get("target_group_id"))).for_each(|target| target.consume_all());
    (is_public, listener.get("target_port").count().filter(|port| *port > 0).unwrap_or(6443))
}
