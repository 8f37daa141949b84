//! The cluster's version, protection and RKE2 settings, as its nodes show them.

use std::net::Ipv4Addr;

use super::super::options::INTERNAL_DOMAIN;
use crate::design::Role;
use crate::design::limits::MAX_ENTRIES;
use crate::design::version::Version;
use crate::import::{Absent, Draft, Sheet};
use crate::targets::shared::amazon::import::machines::Machine;
use crate::targets::shared::amazon::import::network::card_of;
use crate::targets::shared::amazon::import::{extras, is_given, is_own_export};
use crate::targets::shared::boot::{Boot, rke2_version, snapshot_hours, version_among};
use crate::targets::shared::rke2::options::{CNI, KEY_PAIR, SNAPSHOTS_KEPT};
use crate::terraform::eval::{Config, Data, Origin, Value};

/// The newest that a node installs, or else what a variable's name suggests.
pub fn version(config: &Config, nodes: &[&Machine], draft: &mut Draft) {
    let release = |given: &Value| Version::parse(&given.text()?).map(|it| (it.minor, it.patch));
    let given = nodes.iter().map(|node| (&node.boot, node.boot.version())).filter(|(_, given)| is_given(given));
    if let Some((boot, newest)) = given.rev().max_by_key(|(_, given)| release(given)) {
        rke2_version(&mut draft.cluster, draft.catalog, &newest);
        boot.note_guess(&mut draft.cluster, "kubernetes", &newest);
    }
    if draft.cluster.get("kubernetes").is_none() {
        let (sheet, given) = (&mut draft.cluster, version_among(&config.variables));
        rke2_version(sheet, draft.catalog, &given);
        if let Some(version) = sheet.get("kubernetes").cloned() {
            sheet.assume("kubernetes", version, &given, "a variable's name suggests that");
        }
    }
}

pub fn of_cluster(config: &Config, nodes: &[&Machine], sheet: &mut Sheet) {
    for node in nodes {
        node.boot.describe_cluster(sheet);
        let key = node.launch.get("key_name");
        match sheet.get("options.key_pair").map(|known| known.as_str() == key.text().as_deref()) {
            _ if node.launch.is_unknown() || !is_given(&key) => {}
            _ if config.follow(&key).is_some_and(|pair| pair.kind == "aws_key_pair") => {
                sheet.leave_out(&key, "key_name: the files make that key pair. Give its key in access.ssh_keys");
            }
            None => sheet.option(&KEY_PAIR, &key),
            Some(true) => key.consume(),
            Some(false) => {}
        }
    }
    let dialect = &super::super::FACTS.dialect;
    for (field, default) in [("network.pods", dialect.pods), ("network.services", Some(dialect.services))] {
        if sheet.get(field).is_none() {
            sheet.assume(field, default, &Value::default(), "no user data shows the cluster's own");
        }
    }
    protection(config, nodes, sheet);
    if !is_own_export(config) {
        return;
    }
    if let Some(zone) = config.of_kind(&["aws_route53_zone"]).find(|zone| zone.name == "internal") {
        sheet.option(&INTERNAL_DOMAIN, &zone.value.get("name"));
    }
    match nodes.iter().find(|node| node.boot.role().is_some_and(Role::is_server)) {
        Some(server) => of_servers(config, &server.boot, sheet),
        None if config.of_kind(&["random_password"]).next().is_none() => {
            sheet.set("options.install_kubernetes", false, &Value::default());
        }
        None => sheet.leave_out(
            &Value::default(),
            "options of etcd's snapshots and options.api_names: no server's user data shows them",
        ),
    }
}

/// An export guards its balancer. Other files can only be seen to guard their etcd members.
fn protection(config: &Config, nodes: &[&Machine], sheet: &mut Sheet) {
    let members = nodes.iter().filter(|node| node.role.is_some_and(Role::runs_etcd) && !node.launch.is_unknown());
    let mut guards: Vec<_> = members.map(|node| node.launch.get("disable_api_termination")).collect();
    if is_own_export(config) {
        let balancer = config.of_kind(&["aws_lb"]).find(|balancer| balancer.name == "api");
        guards.extend(balancer.map(|balancer| balancer.value.get("enable_deletion_protection")));
    }
    match guards.iter().filter(|guard| guard.flag().is_some()).max_by_key(|guard| guard.flag()) {
        Some(guard) if guard.flag() == Some(false) => sheet.set("protect", false, guard),
        _ => {}
    }
    guards.iter().filter(|guard| guard.flag().is_some()).for_each(Value::consume);
}

fn of_servers(config: &Config, boot: &Boot, sheet: &mut Sheet) {
    snapshot_hours(sheet, &boot.key("etcd-snapshot-schedule-cron"));
    sheet.option(&CNI, &boot.key("cni"));
    sheet.option(&SNAPSHOTS_KEPT, &boot.key("etcd-snapshot-retention"));
    extras::snapshot_bucket(config, sheet, &boot.key("etcd-s3-bucket"));
    let record = sheet.get("options.internal_domain").and_then(|it| it.as_str()).map(|domain| format!("api.{domain}"));
    let is_chosen = |name: String| {
        let is_balancer =
            || config.of_kind(&["aws_lb"]).any(|it| it.value.get("dns_name").text().as_ref() == Some(&name));
        let is_member = || {
            config
                .of_kind(&["aws_network_interface"])
                .any(|it| it.value.get("private_ip").text().as_ref() == Some(&name))
        };
        Some(&name) != record.as_ref() && !is_balancer() && !is_member()
    };
    let given = boot.key("tls-san");
    let names = given.items().into_iter().filter(|name| name.text().is_some_and(is_chosen));
    sheet.texts("options.api_names", &given.with_items(names.collect()), Absent::Skip);
}

/// What a group has of its own. `cluster` holds the version already.
pub fn of_group(config: &Config, machine: &Machine, cluster: &Sheet, sheet: &mut Sheet) {
    let own = machine.boot.version();
    if machine.boot.is_own() && own.text().as_deref() != cluster.get("kubernetes").and_then(|it| it.as_str()) {
        sheet.text("kubernetes", &own, Absent::Skip);
    }
    let data = machine.launch.get("user_data");
    let is_pending = config.origin == Origin::Plan && data.is_unknown();
    if is_own_export(config) && !machine.boot.is_own() && is_given(&data) && !is_pending {
        let doubt = Some("a file of your own, whose name is not read".into());
        sheet.pass_over("options.cloud_init_file", &Value { doubt, ..data.with(Data::Unknown) });
    }
}

/// Servers fold into a group only if they agree on every option, so each gets the fixed addresses of all its group.
/// Another layout's addresses may not suit the subnets that an export makes, and a state has one for every machine.
pub fn fixed_addresses(config: &Config, machine: &Machine, nodes: &[&Machine], sheet: &mut Sheet) {
    let address = |machine: &Machine| {
        let of_card = card_of(config, &machine.launch).map(|card| card.get("private_ips")).unwrap_or_default();
        let given = machine.launch.get("private_ip").or(of_card);
        given.items().into_iter().find(|address| address.text().is_some_and(|text| text.parse::<Ipv4Addr>().is_ok()))
    };
    let group = |machine: &Machine| {
        Some(machine.resource.name.split_once(&machine.launch.get("availability_zone").text()?)?.0.to_owned())
    };
    if config.origin != Origin::Code {
        return;
    }
    if is_own_export(config) {
        let all = nodes
            .iter()
            .take(MAX_ENTRIES)
            .filter(|other| group(other) == group(machine))
            .filter_map(|other| address(other));
        sheet.texts("options.private_ips", &machine.launch.absent().with_items(all.collect()), Absent::Skip);
    } else if let Some(own) = address(machine) {
        sheet.leave_out(&own, "a machine's fixed address: a server's can go in options.private_ips");
    }
}
