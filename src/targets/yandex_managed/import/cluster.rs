//! The masters, and the cluster's own settings.

use itertools::Itertools;

use super::super::options as o;
use super::zone_of;
use crate::import::{Absent, Draft, Sheet};
use crate::targets::shared::yandex::import::network::is_given;
use crate::targets::shared::yandex::import::{Interface, firewall};
use crate::terraform::eval::{Config, Resource, Value};

/// The rules of our own export that follow from the design.
const OWN_RULES: [&str; 7] = [
    "Health checks",
    "Between masters and nodes",
    "Pings",
    "Webhooks and metrics in pods",
    "Time",
    "Pods and services",
    "Outbound",
];
const REGENERATED: [&str; 4] = [
    "yandex_iam_service_account",
    "yandex_resourcemanager_folder_iam_member",
    "yandex_vpc_gateway",
    "yandex_vpc_route_table",
];
const OWN_LABELS: [&str; 10] =
    ["cluster", "nodes", "agent", "balancers", "public_addresses", "secrets_key", "images", "nat", "egress", "api"];

/// The places of the masters, in the present form or in one of the two earlier ones.
pub fn masters(cluster: &Value) -> Vec<Value> {
    let forms = ["master.master_location", "master.regional.location", "master.zonal"];
    forms.into_iter().map(|keys| cluster.get(keys).items()).find(|places| !places.is_empty()).unwrap_or_default()
}

fn is_own_export(config: &Config) -> bool {
    ["agent", "images"].iter().all(|label| config.of_kind(&[REGENERATED[1]]).any(|grant| grant.name == *label))
}

/// Our own export gives the cluster the design's tags and no others.
pub fn design_tags(config: &Config, cluster: &Value) -> Value {
    if is_own_export(config) { cluster.get("labels") } else { Value::default() }
}

/// Sets the control plane's zones.
pub fn place(config: &Config, cluster: &Value, draft: &mut Draft) -> Interface {
    let (places, hosts) = (masters(cluster), cluster.get("master.etcd_cluster_size"));
    let zones = places.iter().map(|place| zone_of(config, place)).collect_vec();
    zones.iter().chain([&hosts, &cluster.get("master.regional.region")]).for_each(Value::consume);
    // One place may hold three hosts.
    let count = if hosts.count() == Some(3) { 3 } else { zones.len() };
    let known: Option<Vec<_>> = zones.iter().cycle().take(count).map(Value::text).collect();
    let regional = cluster.get("master.regional").items().len() * 3;
    let stand_in = Absent::Placeholder(draft.some_zones(count.max(regional).max(1)).into());
    let from = zones.iter().find_or_first(|zone| zone.text().is_none()).cloned().unwrap_or(cluster.absent());
    if !cluster.is_null() {
        draft.cluster.take("control_plane.zones", known.clone().filter(|zones| !zones.is_empty()), &from, stand_in);
    }
    Interface {
        network_id: cluster.get("network_id"),
        subnet_ids: places.iter().map(|place| place.get("subnet_id")).filter(is_given).collect(),
        firewalls: cluster.get("master.security_group_ids").items(),
        placed: known.unwrap_or_default().into_iter().unique().collect(),
    }
}

pub fn pod_network(cluster: &Value, sheet: &mut Sheet) {
    let (cilium, policies) = (cluster.get("network_implementation.cilium"), cluster.get("network_policy_provider"));
    match (cilium.items().is_empty() || cilium.is_unknown(), policies.text().as_deref()) {
        (false, _) => sheet.option(&o::POD_NETWORK, &cilium.with_text("cilium")),
        (_, Some("NETWORK_POLICY_PROVIDER_UNSPECIFIED")) => policies.consume(),
        _ => sheet.option(&o::POD_NETWORK, &policies),
    }
    sheet.option(&o::NODE_MASK, &cluster.get("node_ipv4_cidr_mask_size"));
}

/// The network has been read. The masters' interface is the last.
pub fn read(config: &Config, cluster: &Value, interfaces: &[Interface], sheet: &mut Sheet) {
    let dialect = &super::super::FACTS.dialect;
    sheet.text("network.pods", &cluster.get("cluster_ipv4_range"), Absent::Placeholder(dialect.pods.into()));
    sheet.text("network.services", &cluster.get("service_ipv4_range"), Absent::Placeholder(dialect.services.into()));
    pod_network(cluster, sheet);
    sheet.option_or(&o::CHANNEL, &cluster.get("release_channel"), "REGULAR");
    sheet.option(&o::MASTER_UPGRADES, &cluster.get("master.maintenance_policy.auto_upgrade"));
    sheet.option(&o::MASTER_SIZE, &cluster.get("master.scale_policy.auto_scale.min_resource_preset_id"));
    sheet.option(&o::SECRETS_KEY, &cluster.get("kms_provider.key_id"));
    sheet.flag("protect", &cluster.get("lifecycle.prevent_destroy"), Absent::Default(false.into()));
    sheet.map("tags", &design_tags(config, cluster), &[]);
    // An export makes accounts and security groups of its own.
    ["service_account_id", "node_service_account_id", "master.security_group_ids"]
        .into_iter()
        .for_each(|key| cluster.get(key).consume());

    let is_usual = |rule: &Value| {
        is_own_export(config) && rule.get("description").text().is_some_and(|it| OWN_RULES.contains(&&*it))
    };
    let rules = |of: &[Interface]| firewall::rules(config, of).into_iter().filter(|rule| !is_usual(rule)).collect_vec();
    let (nodes, masters) = interfaces.split_at(interfaces.len() - 1);
    firewall::ssh(&rules(nodes), sheet);
    let public = cluster.get("master.public_ip");
    let is_public = public.flag() == Some(true);
    sheet.take(
        "access.api",
        public.flag().map(|on| if on { "public" } else { "private" }),
        &public,
        Absent::Default("private".into()),
    );
    if !firewall::api(&rules(masters), &[443, 6443], is_public, sheet) && is_public && !is_own_export(config) {
        match masters[0].firewalls.is_empty() && config.of_kind(&["yandex_vpc_default_security_group"]).next().is_none()
        {
            true => sheet.assume(
                "access.api_cidrs",
                ["0.0.0.0/0"],
                &public,
                "the masters have no security group, and a network's default one admits everyone",
            ),
            false => sheet.placeholder("access.api_cidrs", Vec::<String>::new(), &public.absent()),
        }
    }
    if is_own_export(config) {
        let is_ours = |it: &&Resource| OWN_LABELS.contains(&it.name.as_str());
        config.of_kind(&REGENERATED).filter(is_ours).for_each(|it| it.value.consume_all());
        for group in config.of_kind(&["yandex_vpc_security_group"]).filter(is_ours).map(|it| &it.value) {
            ["name", "network_id", "labels"].into_iter().for_each(|key| group.get(key).consume_all());
            ["ingress", "egress"]
                .into_iter()
                .flat_map(|key| group.get(key).items())
                .filter(is_usual)
                .for_each(|it| it.consume_all());
        }
        sheet.leave_out(
            &Value::default(),
            "any hand edits to an earlier export's accounts, roles and routes: an export writes those anew",
        );
    }
}
