//! Reads EKS clusters: resources, calls of terraform-aws-modules/eks, and eksctl files.

mod eksctl;
mod groups;
mod module;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use self::groups::{Form, NodeGroup};
use crate::design::Role;
use crate::import::{Absent, Draft, Found, Importer, Part, Sheet};
use crate::targets::amazon::import::network::Network;
use crate::targets::amazon::import::{ZONE_LOOKUPS, absent, carry, first, follow, is_given, machines, region, version};
use crate::terraform::eval::{Config, Data, Resource, Value};

pub static IMPORTER: Importer = Importer {
    target: &super::TARGET,
    stand_ins: &[&module::CLUSTER, &module::GROUP],
    zone_lookups: ZONE_LOOKUPS,
    find,
    read,
};

const CLUSTERS: &[&str] = &["aws_eks_cluster", module::CLUSTER_KIND, eksctl::KIND];
const GROUPS: &[&str] = &["aws_eks_node_group", module::GROUP_KIND];

/// The module's inputs that hold groups, each with the input that holds their shared defaults.
const MODULE_GROUPS: [(&str, &str, Form); 5] = [
    ("eks_managed_node_groups", "eks_managed_node_group_defaults", Form::Managed),
    ("self_managed_node_groups", "self_managed_node_group_defaults", Form::SelfManaged),
    ("node_groups", "node_groups_defaults", Form::OldManaged),
    ("worker_groups", "workers_group_defaults", Form::OldWorkers),
    ("worker_groups_launch_template", "workers_group_defaults", Form::OldWorkers),
];

fn name_of(cluster: &Resource) -> Value {
    first(&cluster.value, &["cluster_name", "name", "metadata.name"])
}

fn find(config: &Config) -> Vec<Found> {
    let found = |cluster: &Resource| Found {
        name: name_of(cluster),
        label: machines::name_of(cluster),
        region: Some(first(&cluster.value, &["metadata.region", "region"]))
            .filter(is_given)
            .unwrap_or_else(|| region(config)),
        anchor: cluster.value.link,
    };
    let clusters: Vec<_> = config.of_kind(CLUSTERS).map(found).collect();
    // Node groups may be kept apart from their cluster.
    if clusters.is_empty() { config.of_kind(GROUPS).take(1).map(found).collect() } else { clusters }
}

fn read(config: &Config, found: &Found, draft: &mut Draft) {
    let Some(anchor) = found.anchor.map(|at| &config.resources[at]) else { return };
    if anchor.kind == eksctl::KIND {
        return eksctl::read(config, &anchor.value, draft);
    }
    let cluster = if GROUPS.contains(&anchor.kind.as_str()) { absent(&anchor.value) } else { anchor.value.clone() };
    let subnets = first(&cluster, &["vpc_config.subnet_ids", "subnet_ids", "subnets"]);
    let mut network = Network::new(config, draft);
    let others: Vec<_> = config.of_kind(CLUSTERS).filter(|other| other.address != anchor.address).collect();
    let is_elsewhere = |name: &Value| match follow(config, name, CLUSTERS) {
        Some(owner) => owner.address != anchor.address,
        None => name.text() != found.name.text() && others.iter().any(|other| name_of(other).text() == name.text()),
    };
    for resource in config.of_kind(GROUPS).filter(|group| !is_elsewhere(&group.value.get("cluster_name"))) {
        let form = if resource.kind == module::GROUP_KIND { Form::Managed } else { Form::Resource };
        let mut part = Part::new(&groups::name_of(resource), Role::Worker, resource);
        let group = NodeGroup { form, settings: resource.value.clone(), resource: Some(resource) };
        group.read(config, &subnets, &mut network, &mut part.sheet);
        if let Some(name) = machines::name_before_zone(resource, &part.sheet) {
            part.name_exactly(&name);
        }
        draft.add(part);
    }
    for (input, defaults, form) in MODULE_GROUPS {
        let (given, mut shared) = (cluster.get(input), cluster.get(defaults));
        if form == Form::OldManaged {
            shared = layered(&cluster.get("workers_group_defaults"), &shared);
        }
        let numbered = |group: Value| (group.get("name").text().unwrap_or_else(|| "workers".into()), group);
        let named = if matches!(given.data, Data::Map(_)) {
            given.entries()
        } else {
            given.items().into_iter().map(numbered).collect()
        };
        for (name, own) in named.into_iter().filter(|(_, own)| own.get("create").flag() != Some(false)) {
            let source = format!("{input} of {}", anchor.address.split(".eks_module.").next().unwrap_or_default());
            let mut part = Part::from_value(&name, Role::Worker, &source, &own);
            let group = NodeGroup { form, settings: layered(&shared, &own), resource: None };
            group.read(config, &subnets, &mut network, &mut part.sheet);
            draft.add(part);
        }
    }
    for machine in machines::all(config) {
        let is_node = machine.resource.kind == "aws_autoscaling_group" && machine.role.is_some();
        if is_node && !machine.cluster.as_ref().is_some_and(is_elsewhere) {
            let mut part = machine.part(config, Role::Worker, &mut network);
            part.sheet.leave_out(&machine.resource.value, groups::BECOMES_MANAGED);
            draft.add(part);
        } else {
            draft.cluster.leave_out(&machine.resource.value, machine.not_a_node());
        }
    }
    let sheet = &mut draft.cluster;
    let own_subnets = Some(cluster.get("control_plane_subnet_ids")).filter(is_given).unwrap_or(subnets);
    network.place(sheet, "control_plane.zones", &Value::default(), &own_subnets);
    network.finish(sheet, &cluster.get("vpc_id"));
    // The module closed the public endpoint by default after it renamed `subnets`.
    settings(sheet, &cluster, anchor.kind == CLUSTERS[0] || is_given(&cluster.get("subnets")));
    for addon in config.of_kind(&["aws_eks_addon"]).filter(|addon| !is_elsewhere(&addon.value.get("cluster_name"))) {
        self::addon(sheet, &addon.value.get("addon_name").text().unwrap_or_default(), &addon.value);
    }
    for profile in config.of_kind(&["aws_eks_fargate_profile"]) {
        sheet.leave_out(&profile.value, format!("{}: a design has only node groups", profile.address));
    }
}

/// A group's own settings over the shared ones.
fn layered(defaults: &Value, own: &Value) -> Value {
    let entries = defaults.entries().into_iter().chain(own.entries()).filter(|(_, value)| !value.is_null());
    if own.is_unknown() { own.clone() } else { own.with(Data::Map(std::rc::Rc::new(entries.collect()))) }
}

/// The cluster's own settings, under their names in every form. The network must have been read.
fn settings(sheet: &mut Sheet, cluster: &Value, is_public_by_default: bool) {
    let given = |keys: &[&str]| first(cluster, keys);
    version(sheet, &given(&["version", "kubernetes_version", "cluster_version", "metadata.version"]));
    let public = given(&[
        "vpc_config.endpoint_public_access",
        "endpoint_public_access",
        "cluster_endpoint_public_access",
        "vpc.clusterEndpoints.publicAccess",
    ]);
    let access = |is_public| if is_public { "public" } else { "private" };
    sheet.take("access.api", public.flag().map(access), &public, Absent::Default(access(is_public_by_default).into()));
    if public.flag().unwrap_or(is_public_by_default) {
        let ranges = given(&[
            "vpc_config.public_access_cidrs",
            "endpoint_public_access_cidrs",
            "cluster_endpoint_public_access_cidrs",
            "vpc.publicAccessCIDRs",
        ]);
        sheet.texts("access.api_cidrs", &ranges, Absent::Default(vec!["0.0.0.0/0"].into()));
    }
    let services = given(&[
        "kubernetes_network_config.service_ipv4_cidr",
        "service_ipv4_cidr",
        "cluster_service_ipv4_cidr",
        "kubernetesNetworkConfig.serviceIPv4CIDR",
    ]);
    let is_clear_of_ten = sheet.get("network.cidr").and_then(|it| it.as_str()).is_some_and(|it| !it.starts_with("10."));
    sheet.text(
        "network.services",
        &services,
        Absent::Default(if is_clear_of_ten { "10.100.0.0/16" } else { "172.20.0.0/16" }.into()),
    );
    sheet.flag("protect", &given(&["deletion_protection"]), Absent::Default(false.into()));
    let creator = [
        "access_config.bootstrap_cluster_creator_admin_permissions",
        "enable_cluster_creator_admin_permissions",
        "accessConfig.bootstrapClusterCreatorAdminPermissions",
    ];
    carry(sheet, Sheet::flag, cluster, &[("options.creator_admin", &creator)]);
    let key = ["encryption_config.provider.key_arn", "secretsEncryption.keyARN"];
    carry(sheet, Sheet::text, cluster, &[("options.secrets_kms_key", &key)]);
    let logs = given(&[
        "enabled_cluster_log_types",
        "enabled_log_types",
        "cluster_enabled_log_types",
        "cloudWatch.clusterLogging.enableTypes",
    ]);
    match logs.items().iter().any(|kind| matches!(kind.text().as_deref(), Some("*" | "all"))) {
        true => sheet.set(
            "options.log_types",
            vec!["api", "audit", "authenticator", "controllerManager", "scheduler"],
            &logs,
        ),
        false => sheet.texts("options.log_types", &logs, Absent::Skip),
    }
    sheet.pairs("options.tags", given(&["tags", "metadata.tags"]).entries(), |_| true);
    let addons = given(&["addons", "cluster_addons"]);
    let listed = addons.items().into_iter().filter_map(|addon| Some((addon.get("name").text()?, addon)));
    for (name, each) in if matches!(addons.data, Data::Map(_)) { addons.entries() } else { listed.collect() } {
        addon(sheet, &name, &each);
    }
    let nodeless = [
        "fargate_profiles",
        "fargateProfiles",
        "compute_config",
        "cluster_compute_config",
        "autoModeConfig",
        "karpenter",
    ];
    sheet.leave_out_keys(cluster, &nodeless, "a design has only node groups");
    sheet.leave_out_keys(
        cluster,
        &["access_entries", "accessConfig.accessEntries", "iam"],
        "identities are not imported",
    );
}

fn addon(sheet: &mut Sheet, name: &str, addon: &Value) {
    let values = first(addon, &["configuration_values", "configurationValues"]);
    let values = values.text().zip(values.place).and_then(|(text, place)| crate::import::yaml(&text, &place));
    match name {
        "aws-ebs-csi-driver" => sheet.set("options.ebs_csi", true, &absent(addon)),
        "vpc-cni" => carry(
            sheet,
            Sheet::flag,
            &values.unwrap_or_default(),
            &[
                ("options.prefix_delegation", &["env.ENABLE_PREFIX_DELEGATION"]),
                ("options.network_policy", &["enableNetworkPolicy"]),
            ],
        ),
        "coredns" | "kube-proxy" | "eks-pod-identity-agent" => {}
        _ => sheet.leave_out(addon, format!("the add-on {}", crate::text::quoted(name))),
    }
}
