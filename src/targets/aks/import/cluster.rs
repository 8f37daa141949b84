//! The cluster's own settings.

use itertools::Itertools;

use super::super::{NOBODY, options as o};
use crate::import::{Absent, Sheet};
use crate::terraform::eval::{Config, Data, Resource, Value};

/// What every export writes, so that a design loses nothing by not holding it.
const USUAL: [(&str, &str); 6] = [
    ("role_based_access_control_enabled", "true"),
    ("oidc_issuer_enabled", "true"),
    ("node_provisioning_profile.mode", "Manual"),
    ("auto_scaler_profile.balance_similar_node_groups", "true"),
    ("linux_profile.admin_username", "azureuser"),
    ("network_profile.load_balancer_sku", "standard"),
];

/// What follows from the design in our own export: kinds without `azurerm_`, and their labels.
const REGENERATED: [(&str, &str); 7] = [
    ("resource_group", "main"),
    ("user_assigned_identity", "cluster"),
    ("role_assignment", "network"),
    ("public_ip", "nat"),
    ("nat_gateway", "main"),
    ("nat_gateway_public_ip_association", "main"),
    ("subnet_nat_gateway_association", "nodes"),
];

fn labelled<'a>(config: &'a Config, (kind, label): (&str, &str)) -> Option<&'a Resource> {
    config.of_kind(&[&format!("azurerm_{kind}")]).find(|resource| resource.name == label)
}

/// The identity of our own export, which has the design's tags and no others.
fn own_identity(config: &Config) -> Option<&Resource> {
    labelled(config, REGENERATED[2]).and(labelled(config, REGENERATED[1]))
}

pub fn design_tags(config: &Config) -> Value {
    own_identity(config).map(|identity| identity.value.get("tags")).unwrap_or_default()
}

pub fn read(config: &Config, cluster: &Value, sheet: &mut Sheet) {
    sheet.option_or(&o::TIER, &cluster.get("sku_tier"), "free");
    let plan = cluster.get("support_plan");
    sheet
        .option(&o::LTS, &plan.text().map_or(plan.clone(), |text| plan.with(Data::Bool(text == "AKSLongTermSupport"))));
    sheet.option(&o::NODE_IMAGES, &cluster.get("node_os_upgrade_channel").or(cluster.get("node_os_channel_upgrade")));
    sheet.option_or(&o::WORKLOAD_IDENTITY, &cluster.get("workload_identity_enabled"), false);
    let admins = cluster.get("azure_active_directory_role_based_access_control.admin_group_object_ids");
    sheet.option(&o::ADMIN_GROUPS, &admins);
    if cluster.get("local_account_disabled").flag() == Some(sheet.get("options.admin_group_ids").is_some()) {
        cluster.get("local_account_disabled").consume();
    }
    sheet.flag("protect", &cluster.get("lifecycle.prevent_destroy"), Absent::Default(false.into()));
    sheet.texts("access.ssh_keys", &cluster.get("linux_profile.ssh_key.key_data"), Absent::Skip);
    api(config, cluster, sheet);

    let group = cluster.get("resource_group_name");
    match config.follow(&group).filter(|made| made.kind == "azurerm_resource_group") {
        Some(made) => [group, made.value.get("location")].iter().for_each(Value::consume),
        None => sheet.option(&o::RESOURCE_GROUP, &group),
    }
    let of_design = design_tags(config);
    sheet.map("tags", &of_design, &[]);
    sheet.tags_beyond("options.tags", &cluster.get("tags"), &of_design);

    let usual = USUAL.iter().map(|(keys, text)| (cluster.get(keys), text));
    usual
        .filter(|(value, text)| value.text().is_some_and(|it| it.eq_ignore_ascii_case(text)))
        .for_each(|(it, _)| it.consume());
    if cluster.get("dns_prefix").text() == cluster.get("name").text() {
        cluster.get("dns_prefix").consume();
    }
    if own_identity(config).is_some() {
        REGENERATED.into_iter().filter_map(|each| labelled(config, each)).for_each(|it| it.value.consume_all());
        ["identity", "node_resource_group", "lifecycle"].into_iter().for_each(|key| cluster.get(key).consume_all());
        let text = "any hand edits to an earlier export's identity, role and NAT gateway: an export writes those anew";
        sheet.leave_out(&Value::default(), text);
    }
}

fn api(config: &Config, cluster: &Value, sheet: &mut Sheet) {
    let private = cluster.get("private_cluster_enabled");
    match private.flag() {
        Some(true) => return sheet.set("access.api", "private", &private),
        _ if private.is_unknown() => return sheet.placeholder("access.api", "private", &private),
        _ => sheet.take("access.api", private.flag().map(|_| "public"), &private, Absent::Default("public".into())),
    }
    let given = cluster
        .get("api_server_access_profile.authorized_ip_ranges")
        .or(cluster.get("api_server_authorized_ip_ranges"));
    if given.items().is_empty() {
        return sheet.assume("access.api_cidrs", ["0.0.0.0/0"], &given, "no authorized ranges narrow it");
    }
    // An export admits its NAT gateway by itself.
    let is_gateway = |range: &Value| {
        own_identity(config).is_some() && range.doubt.as_ref().is_some_and(|it| it.contains("public_ip.nat"))
    };
    let (usual, chosen): (Vec<_>, Vec<_>) =
        given.items().into_iter().partition(|range| is_gateway(range) || range.text().as_deref() == Some(NOBODY));
    usual.iter().for_each(Value::consume);
    if !chosen.is_empty() {
        let known = chosen.iter().filter_map(Value::text).collect_vec();
        sheet.texts("access.api_cidrs", &given.absent().with_items(chosen), Absent::Placeholder(known.into()));
    }
}
