//! Variables for Cloud Foundation Fabric's `gke-nodepool` module, v21 to v26: one file for each pool.

use super::{location, pool};
use crate::cluster::Cluster;
use crate::cluster::Unsupported;
use crate::cluster::views::sorted_zones;
use crate::design::field::{Field, fields_of};
use crate::design::{Group, Path};
use crate::export::Partial;
use crate::targets::gke::options as o;
use crate::terraform::{Expr, object};

const POOL_ONLY: &str = "The module makes one pool in a cluster that exists already.";
const NO_SPEED: &str = "The module cannot set a disk's speed.";
const NOT_CARRIED: &[Unsupported] = &[
    Unsupported { pattern: "kubernetes", reason: POOL_ONLY },
    Unsupported { pattern: "network", reason: POOL_ONLY },
    Unsupported { pattern: "access.api", reason: POOL_ONLY },
    Unsupported { pattern: "access.api_cidrs", reason: POOL_ONLY },
    Unsupported { pattern: "access.ssh_cidrs", reason: POOL_ONLY },
    Unsupported { pattern: "control_plane", reason: "It decides only `location`: the module makes no cluster." },
    Unsupported { pattern: "groups.*.tags", reason: "These releases of the module cannot label VMs." },
    Unsupported { pattern: "groups.*.boot_disk.iops", reason: NO_SPEED },
    Unsupported { pattern: "groups.*.boot_disk.throughput_mibps", reason: NO_SPEED },
];

const COMMENT: &str = "For Cloud Foundation Fabric's gke-nodepool, v21 to v26; later releases take other variables. \
    Fill in project_id. Node counts are per zone, and changing node_count.initial replaces the pool.";

pub fn tfvars(cluster: &Cluster) -> Partial {
    let mut partial = Partial::new(cluster, NOT_CARRIED);
    if cluster.design.protect {
        partial.leave_out(Path::of("protect"), POOL_ONLY);
    }
    for group in &cluster.design.groups {
        let record = [&o::ADOPTED_POOL, &o::ADOPTED_FROM, &o::ADOPTED_SETTINGS];
        for field in record.into_iter().filter(|field| group.options().changes(field)) {
            partial.leave_out(group.option_path(field), "These variables make a new pool, and take none over.");
        }
        let blue_green = [&o::BLUE_GREEN, &o::BLUE_GREEN_BATCH, &o::BLUE_GREEN_SOAK];
        for field in blue_green.into_iter().filter(|field| group.options().changes(field)) {
            partial.leave_out(group.option_path(field), "These releases of the module have only surge upgrades.");
        }
    }
    partial.carry_options(&cluster.design, &fields_of(o::GROUP).collect::<Vec<_>>(), POOL_ONLY);
    for group in cluster.design.groups_in_start_order() {
        report_traps(&mut partial, cluster, group);
        let mut values = values(cluster, group);
        values.retain(|(_, value)| !matches!(value, Expr::Null));
        partial.add_tfvars(&format!("pool-{}", group.id), COMMENT, &values);
    }
    partial
}

/// What the module would take and then ignore, or do by halves.
fn report_traps(partial: &mut Partial, cluster: &Cluster, group: &Group) {
    let options = group.options();
    let is_cos = options.text(&o::IMAGE_TYPE) == Some("COS_CONTAINERD");
    let mut report = |applies: bool, path, reason| {
        if applies {
            partial.leave_out(path, reason);
        }
    };
    for field in [&o::GVNIC, &o::IMAGE_STREAMING] {
        report(
            options.flag(field) && !is_cos,
            group.option_path(field),
            "The module ignores it on any image but COS_CONTAINERD.",
        );
    }
    report(
        group.spot && options.flag(&o::PREEMPTIBLE),
        group.path("spot"),
        "The module switches spot off in a preemptible pool.",
    );
    report(
        group.kubernetes.is_some() && options.flag(&o::AUTO_UPGRADE),
        group.path("kubernetes"),
        "The module would set the version even under auto-upgrade, and the two would undo each other.",
    );
    report(
        cluster.placement(group).hardware.map_or(group.gpu.is_some(), |hardware| hardware.gpus > 0.0),
        group.path("gpu"),
        "The GPUs are carried, but the module cannot ask GKE to install their driver.",
    );
    let (field, reason) = match options.flag(&o::OWN_SERVICE_ACCOUNT) {
        true => {
            (&o::OWN_SERVICE_ACCOUNT, "The module creates the account, but grants it no role. Grant it the node role.")
        }
        false => (
            &o::SERVICE_ACCOUNT,
            "The module makes no shared account. Name one, or nodes run as Compute Engine's default.",
        ),
    };
    report(!options.changes(&o::SERVICE_ACCOUNT), group.option_path(field), reason);
}

fn values(cluster: &Cluster, group: &Group) -> Vec<(&'static str, Expr)> {
    let options = group.options();
    let taints = group.taints.iter().map(|taint| {
        object([("key", taint.key.clone()), ("value", taint.value.clone()), ("effect", taint.effect_in_capitals())])
    });
    let account = options.text(&o::SERVICE_ACCOUNT);
    let service_account = object([
        ("create", Expr::from(account.is_none() && options.flag(&o::OWN_SERVICE_ACCOUNT))),
        ("email", account.into()),
        ("oauth_scopes", pool::scopes(group).into()),
    ]);
    let reservation = options.text(&o::RESERVATION).map(|kind| {
        object([
            ("consume_reservation_type", Expr::from(kind)),
            ("key", pool::reservation_key(group).into()),
            ("values", Expr::from(options.texts(&o::RESERVATION_VALUES)).or_null()),
        ])
    });
    vec![
        ("project_id", "your-project-id".into()),
        ("cluster_name", cluster.design.existing_cluster.as_ref().unwrap_or(&cluster.design.name).into()),
        ("location", location(cluster).into()),
        ("name", (&group.id).into()),
        ("node_locations", sorted_zones(&group.zones).into()),
        ("gke_version", version(group).into()),
        ("max_pods_per_node", cluster.placement(group).max_pods.into()),
        ("node_count", node_count(group)),
        ("nodepool_config", pool_config(group)),
        ("node_config", node_config(cluster, group)),
        ("labels", (&group.labels).into()),
        // Even when empty: the module adds its Windows taint only to a list.
        ("taints", taints.collect()),
        ("tags", Expr::from(options.texts(&o::NETWORK_TAGS)).or_null()),
        ("service_account", service_account),
        ("pod_range", pod_range(cluster, group).into()),
        ("reservation_affinity", reservation.into()),
        ("sole_tenant_nodegroup", options.text(&o::SOLE_TENANT_GROUP).into()),
    ]
}

fn version(group: &Group) -> Option<&str> {
    let held = group.kubernetes.as_deref().filter(|_| !group.options().flag(&o::AUTO_UPGRADE))?;
    Some(held.trim_start_matches('v'))
}

/// Never both counts, which the provider refuses, and no current count for the autoscaler to fight over.
fn node_count(group: &Group) -> Expr {
    let per_zone = Expr::from(group.nodes / group.zones.len().max(1) as u64);
    match group.autoscaling {
        Some(_) => object([("initial", per_zone)]),
        None => Expr::Object(vec![("initial".into(), Expr::Null), ("current".into(), per_zone)]),
    }
}

fn pool_config(group: &Group) -> Expr {
    let options = group.options();
    let autoscaling = group.autoscaling.map(|limits| {
        let shares = if limits.even { group.zones.len().max(1) as u64 } else { 1 };
        object([
            ("min_node_count", Expr::from(limits.min / shares)),
            ("max_node_count", (limits.max / shares).into()),
            ("use_total_nodes", (!limits.even).into()),
            ("location_policy", options.text(&o::LOCATION_POLICY).into()),
        ])
    });
    object([
        ("autoscaling", Expr::from(autoscaling)),
        ("management", object([&o::AUTO_REPAIR, &o::AUTO_UPGRADE].map(|field| (field.key, options.flag(field))))),
        ("upgrade_settings", object([("max_surge", group.max_surge), ("max_unavailable", group.max_unavailable)])),
    ])
}

fn node_config(cluster: &Cluster, group: &Group) -> Expr {
    let options = group.options();
    let switch = |field: &Field| Expr::from(options.flag(field)).or_null();
    let text = |field: &Field| Expr::from(options.text(field));
    let ssds = |field: &Field| Expr::from(options.count(field).filter(|count| *count > 0));
    let accelerator = pool::gpus(cluster, group).map(|(kind, count)| {
        object([("type", kind.into()), ("count", count.into()), ("gpu_partition_size", text(&o::GPU_PARTITION))])
    });
    let kubelet = pool::tunes_kubelet(group).then(|| {
        object([
            ("cpu_manager_policy", options.text(&o::CPU_MANAGER_POLICY).unwrap_or("none").into()),
            ("cpu_cfs_quota", options.flag(&o::CPU_CFS_QUOTA).into()),
            ("cpu_cfs_quota_period", text(&o::CPU_CFS_PERIOD)),
        ])
    });
    let shielded = object([
        ("enable_secure_boot", options.flag(&o::SECURE_BOOT)),
        ("enable_integrity_monitoring", options.flag(&o::INTEGRITY_MONITORING)),
    ]);
    object([
        ("machine_type", group.machine.name().into()),
        ("spot", Expr::from(group.spot).or_null()),
        ("preemptible", switch(&o::PREEMPTIBLE)),
        ("disk_type", (&group.boot_disk.kind).into()),
        ("disk_size_gb", group.boot_disk.size_gb.into()),
        ("boot_disk_kms_key", text(&o::BOOT_DISK_KEY)),
        ("ephemeral_ssd_count", ssds(&o::EPHEMERAL_SSDS)),
        ("local_ssd_count", ssds(&o::LOCAL_SSDS)),
        // Even the default: without it the module ignores gvnic.
        ("image_type", text(&o::IMAGE_TYPE)),
        ("gcfs", switch(&o::IMAGE_STREAMING)),
        ("gvnic", switch(&o::GVNIC)),
        ("sandbox_config_gvisor", switch(&o::GVISOR)),
        ("min_cpu_platform", text(&o::MIN_CPU_PLATFORM)),
        ("workload_metadata_config_mode", text(&o::WORKLOAD_METADATA)),
        ("metadata", pool::metadata(cluster, group).into()),
        ("guest_accelerator", accelerator.into()),
        ("kubelet_config", kubelet.into()),
        ("linux_node_config_sysctls", Expr::from(options.pairs(&o::SYSCTLS)).or_null()),
        ("shielded_instance_config", shielded),
    ])
}

/// The module needs a name even for a range that it creates.
fn pod_range(cluster: &Cluster, group: &Group) -> Option<Expr> {
    let (name, cidr) = (group.options().owned(&o::POD_RANGE_NAME), group.options().text(&o::POD_RANGE_CIDR));
    let name = name.or_else(|| cidr.map(|_| cluster.name(&format!("{}-pods", group.id), super::MAX_NAME)))?;
    let range = object([("name", Expr::from(name)), ("cidr", cidr.into()), ("create", cidr.is_some().into())]);
    Some(object([("secondary_pod_range", range)]))
}
