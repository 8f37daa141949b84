//! Reads the instance groups and standalone instances that are a cluster's nodes.

mod access;
mod machines;
mod own;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use itertools::Itertools;

use self::machines::Machines;
use crate::design::Role;
use crate::import::{Draft, Found, Importer, Sheet, roles};
use crate::targets::shared::yandex::import::network;
use crate::terraform::eval::{Config, Data, Resource, Value};

pub static IMPORTER: Importer = Importer {
    facts: &super::FACTS,
    example: || super::TARGET.example(),
    api_groups: &[],
    stand_ins: &[],
    zone_lookups: &[],
    adoption: &[],
    is_fallback: false,
    find,
    read,
};

const GROUP: &str = "yandex_compute_instance_group";
const KINDS: &[&str] = &[GROUP, "yandex_compute_instance"];
const MANAGED: &[&str] = &["yandex_kubernetes_cluster", "yandex_kubernetes_node_group"];

/// The balancers that listen on the API's port.
fn api_balancers(config: &Config) -> impl Iterator<Item = &Resource> {
    let is_api = |listener: &Value| listener.get("port").count() == Some(6443);
    config
        .of_kind(&["yandex_lb_network_load_balancer"])
        .filter(move |lb| lb.value.get("listener").items().iter().any(is_api))
}

/// What machines are called, the most telling name first.
fn names(config: &Config, machines: &Machines) -> Vec<String> {
    let (resource, template) = (machines.resource, &machines.template);
    let own = [
        resource.value.get("labels.role"),
        template.get("labels.role"),
        resource.value.get("name"),
        template.get("hostname"),
    ];
    let labels = [template.get("labels"), resource.value.get("labels")].into_iter().flat_map(|labels| labels.entries());
    let firewalls = template.get("network_interface.security_group_ids").items();
    let firewalls = firewalls.iter().filter(|_| resource.kind == GROUP).filter_map(|id| config.follow(id));
    own.iter()
        .filter_map(Value::text)
        .chain([resource.address.replace(&resource.kind, "")])
        .chain(labels.filter_map(|(_, value)| value.text()))
        .chain(firewalls.map(|firewall| firewall.name.clone()))
        .collect()
}

/// Every group and instance, with its role if it is a node.
fn machines(config: &Config) -> Vec<(Machines<'_>, Option<Role>)> {
    let targets = api_balancers(config).flat_map(|balancer| balancer.value.get("attached_target_group").items());
    let behind_api: Vec<_> = targets.filter_map(|target| target.get("target_group_id").link).collect();
    let with_role = |resource| {
        let machines = Machines::of(resource);
        let serves_api = machines.resource.value.link.is_some_and(|at| behind_api.contains(&at));
        let role = machines.boot.role().or(serves_api.then_some(Role::Master));
        let role = role.or_else(|| roles::guess(&names(config, &machines)));
        (machines, role)
    };
    let mut all: Vec<_> = config.of_kind(KINDS).map(with_role).collect();
    let has_master = all.iter().any(|(_, role)| role.is_some_and(Role::is_server));
    if !has_master && config.of_kind(MANAGED).next().is_some() {
        return Vec::new();
    }
    // With no workers by name, instance groups that are not named as something else are taken for them.
    if !all.iter().any(|(_, role)| *role == Some(Role::Worker)) {
        for (machines, role) in all.iter_mut().filter(|(each, role)| role.is_none() && each.resource.kind == GROUP) {
            *role = roles::guess(&[names(config, machines), vec!["node".into()]].concat());
        }
    }
    all
}

fn find(config: &Config) -> Vec<Found> {
    let all = machines(config);
    let Some((first, _)) = all.iter().find(|(_, role)| role.is_some()) else { return Vec::new() };
    let zone = first.zones(config).items().into_iter().next().unwrap_or_default();
    let region = zone.text().and_then(|text| Some(zone.with_text(text.rsplit_once('-')?.0)));
    let network = config.of_kind(&["yandex_vpc_network"]).next().map(|network| network.value.get("name"));
    let name = own::name(config).or(network).unwrap_or_else(|| first.resource.value.with(Data::Null));
    vec![Found { name, label: "cluster".into(), region: region.unwrap_or(zone), anchor: None }]
}

fn read(config: &Config, _: &Found, draft: &mut Draft) {
    let mut nodes = Vec::new();
    let all = machines(config);
    let is_protected = protection(&all, &mut draft.cluster);
    // Servers come first, since the cluster's version is theirs.
    for (mut machines, role) in all.into_iter().sorted_by_key(|(_, role)| *role) {
        let resource = machines.resource;
        match role {
            Some(role) => {
                machines.read(config, role, is_protected, draft);
                nodes.push(machines);
            }
            None => {
                resource.value.consume_all();
                draft.cluster.leave_out(&resource.value, format!("{}: it does not look like a node", resource.address))
            }
        }
    }
    for managed in config.of_kind(MANAGED) {
        managed.value.consume_all();
        draft.cluster.leave_out(&managed.value, format!("{}: it is of a managed cluster", managed.address));
    }
    let interfaces = nodes.iter().map(Machines::interface).collect_vec();
    network::read(config, &interfaces, &mut draft.cluster);
    access::read(config, &nodes, &interfaces, &mut draft.cluster);
    if own::name(config).is_some() {
        own::read_cluster(config, &nodes, &mut draft.cluster);
    }
}

/// The design's protection is that of every group that runs etcd.
fn protection(all: &[(Machines, Option<Role>)], sheet: &mut Sheet) -> bool {
    let members = all.iter().filter(|(_, role)| role.is_some_and(Role::runs_etcd));
    let mut guards = members.map(|(machines, _)| machines.resource.value.get("deletion_protection"));
    let Some(guard) = guards.find(|guard| guard.flag() != Some(true)) else { return true };
    match guard.is_unknown() {
        true => sheet.placeholder("protect", true, &guard),
        false => sheet.assume("protect", false, &guard, "the machines that run etcd have no deletion protection"),
    }
    guard.is_unknown()
}
