//! A cluster's own settings, in the RKE2 and the RKE1 form.

use super::super::options::{
    COMPONENTS, DEPLOY_ROLE, DEPLOY_USER, DRAIN, DRAIN_FORCE, DRAIN_LOCAL_DATA, DRAIN_TIMEOUT, SERVER_CONCURRENCY,
    SNAPSHOT_HOURS, SNAPSHOTS_KEPT, WORKER_CONCURRENCY,
};
use crate::design::field::Field;
use crate::import::{Absent, Draft, Sheet};
use crate::targets::shared::amazon::addons::node_config;
use crate::targets::shared::amazon::import::{carry, consume_usual, extras, first, is_given, is_own_export};
use crate::targets::shared::boot::{rke2_version, snapshot_hours};
use crate::targets::shared::rke2::options::CNI;
use crate::terraform::eval::{Config, Data, Origin, Resource, Value};
use crate::text::quoted;

const TEXTS: &[(&str, &[&str])] = &[
    ("network.pods", &["services.kube_controller.cluster_cidr"]),
    ("network.services", &["services.kube_api.service_cluster_ip_range"]),
    ("network.dns", &["services.kubelet.cluster_dns_server"]),
];
const GLOBAL: &[(&str, &[&str])] = &[
    ("network.pods", &["cluster-cidr"]),
    ("network.services", &["service-cidr"]),
    ("network.dns", &["cluster-dns"]),
    ("options.cluster_domain", &["cluster-domain"]),
];
const BACKUPS: &[(&Field, &[&str])] = &[
    (&SNAPSHOTS_KEPT, &["etcd.snapshot_retention", "services.etcd.backup_config.retention"]),
    (&SNAPSHOT_HOURS, &["services.etcd.backup_config.interval_hours"]),
];
const UPGRADES: &[(&Field, &[&str])] = &[
    (&WORKER_CONCURRENCY, &["worker_concurrency", "max_unavailable_worker"]),
    (&SERVER_CONCURRENCY, &["control_plane_concurrency", "max_unavailable_controlplane"]),
    (&DRAIN, &["worker_drain_options.enabled", "drain"]),
    (&DRAIN_FORCE, &["worker_drain_options.force", "drain_input.force"]),
    (&DRAIN_LOCAL_DATA, &["worker_drain_options.delete_empty_dir_data", "drain_input.delete_local_data"]),
    (&DRAIN_TIMEOUT, &["worker_drain_options.timeout", "drain_input.timeout"]),
];
/// In the order of [`COMPONENTS`].
const RKE1_SERVICES: [&str; 4] = ["kube_api", "kube_controller", "scheduler", "kubelet"];

pub fn read(config: &Config, resource: &Resource, draft: &mut Draft) {
    let (cluster, sheet) = (&resource.value, &mut draft.cluster);
    let (rke, upgrades) = (cluster.get("rke_config"), cluster.get("rke_config.upgrade_strategy"));
    let global = global_config(&rke.get("machine_global_config"));
    rke2_version(sheet, draft.catalog, &first(cluster, &["kubernetes_version", "rke_config.kubernetes_version"]));
    rke1_version(sheet, &rke.get("kubernetes_version"));
    carry(sheet, Sheet::text, &rke, TEXTS);
    carry(sheet, Sheet::text, &global, GLOBAL);
    for (block, table) in [(&rke, BACKUPS), (&upgrades, UPGRADES)] {
        table.iter().for_each(|(field, keys)| sheet.option(field, &first(block, keys)));
    }
    // A design has one set of drain settings.
    for (key, value) in upgrades.get("worker_drain_options").entries().iter().filter(|(_, it)| it.is_consumed()) {
        consume_usual(&upgrades.get("control_plane_drain_options"), &[(key, &value.text().unwrap_or_default())]);
    }
    protection(config, cluster, sheet);
    deploy_user(config, resource, sheet);
    let bucket = first(&rke, &["etcd.s3_config.bucket", "services.etcd.backup_config.s3_backup_config.bucket_name"]);
    extras::snapshot_bucket(config, sheet, &bucket);
    let description = cluster.get("description").or(cluster.get("annotations").key("field.cattle.io/description"));
    sheet.text("options.description", &description, Absent::Skip);
    if let Some(provider) = config.of_kind(&["provider.rancher2"]).next() {
        url(sheet, &provider.value.get("api_url"));
        // An export asks for a token of its own.
        provider.value.get("token_key").consume();
        if is_given(&provider.value.get("ca_certs")) {
            sheet.set("options.private_ca", true, &provider.value.get("ca_certs"));
        }
    }
    ingress(sheet, &global.get("ingress-controller").or(rke.get("ingress.provider")));
    snapshot_hours(sheet, &rke.get("etcd.snapshot_schedule_cron"));
    for ((field, key, _), service) in COMPONENTS.into_iter().zip(RKE1_SERVICES) {
        let flag = |flag: Value| {
            let text = flag.text()?;
            text.trim_start_matches('-').split_once('=').map(|(name, value)| (name.to_owned(), flag.with_text(value)))
        };
        let flags = global.get(key).items().into_iter().filter_map(flag);
        sheet.pairs(&format!("options.{}", field.key), flags.collect(), |_| true);
        sheet.option(field, &rke.get("services").get(service).get("extra_args"));
    }
    sheet.option(&CNI, &global.get("cni").or(rke.get("network.plugin")));
    rest_of_global_config(&global, is_own_export(config), sheet);
}

/// The text is one value to the report, so its keys that are not read are named here.
fn rest_of_global_config(global: &Value, is_own_export: bool, sheet: &mut Sheet) {
    let is_read = |key: &str| {
        GLOBAL.iter().any(|(_, keys)| keys.contains(&key))
            || COMPONENTS.iter().any(|(_, known, _)| *known == key)
            || ["cni", "ingress-controller"].contains(&key)
            || is_own_export && (key == "disable-cloud-controller" || node_config().iter().any(|(own, _)| *own == key))
    };
    for (key, value) in global.entries().iter().filter(|(key, value)| !is_read(key) && is_given(value)) {
        sheet.leave_out(value, format!("machine_global_config: the design does not carry {}", quoted(key)));
    }
}

/// A state does not hold `prevent_destroy`, but an export's bucket shows the same.
fn protection(config: &Config, cluster: &Value, sheet: &mut Sheet) {
    let guard = cluster.get("lifecycle.prevent_destroy");
    let mut buckets = config.of_kind(&["aws_s3_bucket"]).filter(|bucket| bucket.name == "snapshots");
    match (guard.flag(), config.origin) {
        (Some(true), _) => guard.consume(),
        (Some(false), _) => sheet.set("protect", false, &guard),
        _ if !is_own_export(config) => {}
        (None, Origin::Code) => sheet.set("protect", false, &guard),
        (None, _) => match buckets.next().and_then(|bucket| bucket.value.get("force_destroy").flag()) {
            Some(is_open) => sheet.set("protect", !is_open, &guard),
            None => sheet.assume("protect", true, &guard, "only code shows prevent_destroy"),
        },
    }
}

/// The first user who is given a role in the cluster.
fn deploy_user(config: &Config, cluster: &Resource, sheet: &mut Sheet) {
    let is_here = |id: Value| {
        id.link == cluster.value.link || id.text().is_some() && id.text() == cluster.value.get("cluster_v1_id").text()
    };
    let mut bindings = config.of_kind(&["rancher2_cluster_role_template_binding"]).map(|binding| &binding.value);
    if let Some(binding) = bindings.find(|it| is_here(it.get("cluster_id")) && is_given(&it.get("user_id"))) {
        sheet.option(&DEPLOY_USER, &binding.get("user_id"));
        if sheet.get("options.deploy_user").is_some() {
            sheet.option(&DEPLOY_ROLE, &binding.get("role_template_id"));
            ["name", "cluster_id"].iter().for_each(|key| binding.get(key).consume());
        }
    } else if is_own_export(config) {
        let text = "options.deploy_user, if options.deploy_user_enabled was off: an export then does not hold it";
        sheet.leave_out(&cluster.value.absent(), text);
    }
}

pub fn rke1_version(sheet: &mut Sheet, from: &Value) {
    if let Some(release) = from.text().filter(|text| text.starts_with('v') && text.contains("-rancher")) {
        sheet.set("options.rke1_version", release, from);
    }
}

/// Our own export multiplies the count by the members, since it also limits the bucket that they share.
pub fn snapshots_of_each_member(config: &Config, cluster: &Value, members: u64, sheet: &mut Sheet) {
    let (etcd, is_ours) =
        (cluster.get("rke_config.etcd"), config.of_kind(&["aws_ssm_parameter"]).any(|it| it.name == "registration"));
    let retention = etcd.get("snapshot_retention");
    if let Some(each) = retention.count().and_then(|all| all.checked_div(members))
        && is_ours
        && is_given(&etcd.get("s3_config"))
    {
        sheet.set("options.etcd_snapshots_kept", each, &retention);
    }
}

/// An address with a user in it may hold a credential.
pub fn url(sheet: &mut Sheet, from: &Value) {
    let url = from.text().filter(|url| url.starts_with("https://") && !url.contains('@'));
    sheet.take("options.rancher_url", url, from, Absent::Skip);
}

pub fn ingress(sheet: &mut Sheet, from: &Value) {
    let name = from.text().and_then(|name| {
        ["traefik", "ingress-nginx", "none"]
            .into_iter()
            .find(|it| it.trim_start_matches("ingress-") == name.trim_start_matches("ingress-"))
    });
    sheet.take("options.ingress", name, from, Absent::Skip);
}

/// It is YAML, written out or encoded from a map.
fn global_config(given: &Value) -> Value {
    let parsed = || crate::import::yaml(&given.text()?, given.place.as_ref()?);
    let read = given
        .inside
        .as_deref()
        .filter(|inside| matches!(inside.data, Data::Map(_)))
        .cloned()
        .or_else(parsed)
        .filter(|read| matches!(read.data, Data::Map(_)));
    read.inspect(|_| given.consume()).unwrap_or_else(|| given.clone())
}
