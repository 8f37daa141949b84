//! What only our own export shows: its RKE2 settings, and the resources that every export has.

use super::machines::Machines;
use crate::import::{Absent, Sheet};
use crate::targets::shared::boot::snapshot_hours;
use crate::targets::shared::rke2::options::{API_NAMES, CNI, INSTALL, SNAPSHOTS_KEPT};
use crate::terraform::eval::{Config, Data, Resource, Value};

/// Kinds of resource, each with the arguments that follow from the design.
const REGENERATED: &[(&str, &str)] = &[
    ("random_password", "length special"),
    ("yandex_iam_service_account", "name description"),
    ("yandex_iam_service_account_iam_member", "service_account_id role member"),
    ("yandex_resourcemanager_folder_iam_member", "folder_id role member"),
    ("yandex_vpc_address", "name external_ipv4_address"),
    ("yandex_vpc_gateway", "name shared_egress_gateway"),
    ("yandex_vpc_route_table", "name network_id static_route"),
    ("yandex_vpc_security_group", "name network_id"),
    (super::GROUP, "service_account_id timeouts.create timeouts.update lifecycle.ignore_changes"),
];
const LABELS: &str = "server_token agent_token groups nodes compute target_groups public_addresses api nat egress";
const RULES: [&str; 3] = ["Between nodes", "Health checks", "Outbound"];

fn labelled<'a>(config: &'a Config, kind: &str, label: &str) -> Option<&'a Resource> {
    config.of_kind(&[kind]).find(|resource| resource.name == label)
}

/// The design's name, if the files are our own export.
pub fn name(config: &Config) -> Option<Value> {
    labelled(config, "yandex_resourcemanager_folder_iam_member", "target_groups")?;
    let account = labelled(config, "yandex_iam_service_account", "groups")?.value.get("name");
    Some(account.with_text(account.text()?.strip_suffix("-groups")?))
}

pub fn read_cluster(config: &Config, nodes: &[Machines], sheet: &mut Sheet) {
    let is_ours = |it: &&Resource| {
        it.kind == super::GROUP || it.name.starts_with("use_") || LABELS.split(' ').any(|label| label == it.name)
    };
    for (kind, keys) in REGENERATED {
        for resource in config.of_kind(&[kind]).filter(is_ours) {
            keys.split(' ').for_each(|key| resource.value.get(key).consume_all());
            let rules = ["ingress", "egress"].into_iter().flat_map(|key| resource.value.get(key).items());
            let is_usual = |rule: &Value| rule.get("description").text().is_some_and(|text| RULES.contains(&&*text));
            rules.filter(is_usual).for_each(|rule| rule.consume_all());
        }
    }
    // Servers come first.
    let Some(Machines { boot, .. }) = nodes.iter().find(|machines| machines.boot.is_own()) else {
        if config.of_kind(&["random_password"]).next().is_none() {
            sheet.set(&format!("options.{}", INSTALL.key), false, &Value::default());
        }
        return;
    };
    snapshot_hours(sheet, &boot.key("etcd-snapshot-schedule-cron"));
    sheet.option(&CNI, &boot.key("cni"));
    sheet.option(&SNAPSHOTS_KEPT, &boot.key("etcd-snapshot-retention"));
    let (names, keys) = (boot.key("tls-san"), boot.ssh_keys());
    // The balancer's address comes first, and the servers' own names follow the user's.
    let is_host = |name: &Value| name.text().is_some_and(|name| name.ends_with(".internal") || is_server(nodes, &name));
    let chosen = names.items().into_iter().skip(1).filter(|name| name.text().is_some() && !is_host(name));
    sheet.option(&API_NAMES, &names.with_items(chosen.collect()));
    sheet.texts("access.ssh_keys", &names.absent().with_items(keys), Absent::Skip);
}

fn is_server(nodes: &[Machines], name: &str) -> bool {
    let lists = nodes.iter().filter_map(|machines| machines.boot.key("servers").text());
    lists.into_iter().any(|hosts| hosts.split(' ').any(|host| host == name))
}

pub fn read_group(machines: &Machines, cluster: &Sheet, sheet: &mut Sheet) {
    let (boot, data) = (&machines.boot, machines.template.get("metadata.user-data"));
    if boot.is_own() {
        data.consume();
        if boot.version().text().as_deref() != cluster.get("kubernetes").and_then(|version| version.as_str()) {
            sheet.text("kubernetes", &boot.version(), Absent::Skip);
        }
    } else if !data.is_null() {
        let doubt = Some("a file of your own, whose name is not read".into());
        sheet.pass_over("options.cloud_init_file", &Value { doubt, ..data.with(Data::Unknown) });
    }
    for (at, disk) in machines.template.get("secondary_disk").items().iter().enumerate() {
        let device = format!("/dev/disk/by-id/virtio-{}", disk.get("device_name").text().unwrap_or_default());
        sheet.text(&format!("data_disks.{at}.mount"), &boot.mount_of(&device), Absent::Skip);
    }
}
