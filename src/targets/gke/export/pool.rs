//! One node pool for each group.

use super::{PROJECT, iam, location, network, version};
use crate::cluster::Cluster;
use crate::cluster::views::sorted_zones;
use crate::design::Group;
use crate::targets::gke::adopted::{self, Adopted, lacks};
use crate::targets::gke::{machine, options as o, runs_system_pods};
use crate::terraform::{Address, Block, Expr, ignore_changes, resource};
use crate::text::counted;

pub fn address(group: &Group) -> Address {
    resource("google_container_node_pool", &group.id)
}

pub fn blocks(cluster: &Cluster, group: &Group) -> Vec<Block> {
    let (version, lookup) = version::of_pool(cluster, group);
    lookup.into_iter().chain([pool(cluster, group, version)]).collect()
}

pub fn pool(cluster: &Cluster, group: &Group, version: Expr) -> Block {
    let options = group.options();
    let inherits_max_pods = group.max_pods.is_none() && lacks(group, "max_pods_per_node");
    let block = identity(cluster, group)
        .set("location", location(cluster))
        .set("node_locations", sorted_zones(&group.zones))
        .set("version", version)
        .set("max_pods_per_node", (!inherits_max_pods).then_some(cluster.placement(group).max_pods));
    let block = size(block, group)
        .block(node_config(cluster, group))
        .block(pod_range(cluster, group))
        .block(
            Block::new("management")
                .set("auto_repair", options.flag(&o::AUTO_REPAIR))
                .set("auto_upgrade", options.flag(&o::AUTO_UPGRADE)),
        )
        .block(upgrade_settings(group));
    start_order(ignore_drift(block, cluster, group), cluster, group)
}

fn upgrade_settings(group: &Group) -> Block {
    let (block, options) = (Block::new("upgrade_settings"), group.options());
    if !group.upgrades_whole {
        return block.set("max_surge", group.max_surge).set("max_unavailable", group.max_unavailable);
    }
    let soak = options.count(&o::BLUE_GREEN_SOAK).map(|seconds| format!("{seconds}s"));
    let batches = Block::new("standard_rollout_policy").set("batch_node_count", options.count(&o::BLUE_GREEN_BATCH));
    block
        .set("strategy", "BLUE_GREEN")
        .block(Block::new("blue_green_settings").set("node_pool_soak_duration", soak).block(batches))
}

fn identity(cluster: &Cluster, group: &Group) -> Block {
    let (pool, main) = (address(group).declare(), super::address(cluster));
    match Adopted::of(group) {
        Some(running) => pool
            .set("name", running.name)
            .note("As an import records them. Another project, or the cluster's id for its name, replaces the pool.")
            .set("project", running.project)
            .set("cluster", main.attribute("name")),
        None if cluster.design.makes_cluster() => pool.set("name", &group.id).set("cluster", main.attribute("id")),
        None => pool.set("name", &group.id).set("project", PROJECT.value()).set("cluster", main.attribute("name")),
    }
}

/// The pool's `ignore_changes`.
pub fn ignored(cluster: &Cluster, group: &Group) -> Vec<&'static str> {
    let ssds = machine::built_in_ssd_gb(cluster, group).map(|_| "node_config[0].ephemeral_storage_local_ssd_config");
    let kept = Adopted::of(group).map(|running| running.kept()).unwrap_or_default();
    crate::text::distinct([adopted::INITIAL_COUNT].into_iter().chain(ssds).chain(kept))
}

fn ignore_drift(pool: Block, cluster: &Cluster, group: &Group) -> Block {
    let running = Adopted::of(group);
    let why = match machine::built_in_ssd_gb(cluster, group) {
        _ if running.as_ref().is_some_and(|running| !running.kept().is_empty()) => {
            "These stay as the running pool has them. A change could replace it."
        }
        None => "A change to the starting size would replace the pool.",
        Some(_) => {
            "A new starting size would replace the pool, and so would the machine's SSDs, which GKE reports here."
        }
    };
    pool.note(why)
        .block(ignore_changes(&ignored(cluster, group)))
        .when(running.is_some() && cluster.design.protect, Block::prevent_destroy)
}

fn start_order(pool: Block, cluster: &Cluster, group: &Group) -> Block {
    let mut earlier = Vec::from_iter(iam::prerequisite(cluster, group));
    if runs_system_pods(group) {
        return pool.set_any("depends_on", earlier);
    }
    let plain = cluster.design.groups_in_start_order().into_iter().filter(|other| runs_system_pods(other));
    earlier.extend(plain.map(|other| address(other).reference()));
    pool.note("GKE refuses a Windows or gVisor pool until a plain Linux pool exists.").set_any("depends_on", earlier)
}

fn size(pool: Block, group: &Group) -> Block {
    let zones = group.zones.len().max(1) as u64;
    let per_zone = group.nodes / zones;
    let pool = pool.note(format!(
        "GKE counts per zone: {per_zone} in each of {} makes {}.",
        counted(zones, "zone"),
        counted(per_zone * zones, "node")
    ));
    let Some(limits) = group.autoscaling else { return pool.set("node_count", per_zone) };
    let autoscaling = Block::new("autoscaling");
    let autoscaling = match limits.even {
        true => autoscaling.set("min_node_count", limits.min / zones).set("max_node_count", limits.max / zones),
        false => autoscaling.set("total_min_node_count", limits.min).set("total_max_node_count", limits.max),
    };
    let started_with = Adopted::of(group)
        .map(|running| running.had(adopted::INITIAL_COUNT).and_then(|count| count.parse::<u64>().ok()).unwrap_or(0));
    pool.when(started_with.is_some(), |pool| pool.note("The size that the running pool once started with."))
        .set("initial_node_count", started_with.unwrap_or(per_zone))
        .block(autoscaling.set("location_policy", group.options().text(&o::LOCATION_POLICY)))
}

fn node_config(cluster: &Cluster, group: &Group) -> Block {
    let (options, disk) = (group.options(), &group.boot_disk);
    let enabled = |name, field| options.flag(field).then(|| Block::new(name).set("enabled", true));
    let ephemeral_ssds = options.count(&o::EPHEMERAL_SSDS).filter(|count| *count > 0);
    let for_ssh = cluster.design.makes_cluster().then(|| network::node_tag(cluster));
    let tags = crate::text::distinct(for_ssh.into_iter().chain(options.texts(&o::NETWORK_TAGS)));
    let has_scopes = options.changes(&o::OAUTH_SCOPES) || !lacks(group, "oauth_scopes");
    let speed = (disk.iops.is_some() || disk.throughput_mibps.is_some()).then(|| {
        Block::new("boot_disk")
            .set("disk_type", &disk.kind)
            .set("size_gb", disk.size_gb)
            .set("provisioned_iops", disk.iops)
            .set("provisioned_throughput", disk.throughput_mibps)
    });
    let taints = group.taints.iter().map(|taint| {
        Block::new("taint").set("key", &taint.key).set("value", &taint.value).set("effect", taint.effect_in_capitals())
    });
    Block::new("node_config")
        .set("machine_type", group.machine.name())
        .set_any("spot", group.spot)
        .set_any("preemptible", options.flag(&o::PREEMPTIBLE))
        .set("disk_type", &disk.kind)
        .set("disk_size_gb", disk.size_gb)
        .set("boot_disk_kms_key", options.text(&o::BOOT_DISK_KEY))
        .set("image_type", options.text(&o::IMAGE_TYPE))
        .set("min_cpu_platform", options.text(&o::MIN_CPU_PLATFORM))
        .set("node_group", options.text(&o::SOLE_TENANT_GROUP))
        .gap()
        // Even 0: the provider keeps a count that is left out.
        .set("local_ssd_count", options.count(&o::LOCAL_SSDS))
        .gap()
        .set_any("labels", &group.labels)
        .set_any("resource_labels", &group.tags)
        .set_any("tags", tags)
        .set_any("metadata", metadata(cluster, group))
        .set("service_account", iam::email(group))
        .set("oauth_scopes", has_scopes.then(|| scopes(group)))
        .block(speed)
        .blocks(taints)
        .block(accelerator(cluster, group))
        .block(ephemeral_ssds.map(|n| Block::new("ephemeral_storage_local_ssd_config").set("local_ssd_count", n)))
        .block(enabled("gcfs_config", &o::IMAGE_STREAMING))
        .block(enabled("gvnic", &o::GVNIC))
        .block(options.flag(&o::GVISOR).then(|| Block::new("sandbox_config").set("type", "GVISOR")))
        .block(kubelet(group))
        .block(Block::new("linux_node_config").set_any("sysctls", options.pairs(&o::SYSCTLS)).unless_empty())
        .block(reservation(group))
        .block(shielded(group))
        .block(workload_metadata(group))
}

fn shielded(group: &Group) -> Option<Block> {
    let options = group.options();
    let is_asked = options.changes(&o::SECURE_BOOT) || options.changes(&o::INTEGRITY_MONITORING);
    (is_asked || !lacks(group, "shielded_instance_config.enable_secure_boot")).then(|| {
        Block::new("shielded_instance_config")
            .set("enable_secure_boot", options.flag(&o::SECURE_BOOT))
            .set("enable_integrity_monitoring", options.flag(&o::INTEGRITY_MONITORING))
    })
}

/// A running pool without a mode has GCE_METADATA, and naming it would be an update of every node.
fn workload_metadata(group: &Group) -> Option<Block> {
    let mode = group.options().text(&o::WORKLOAD_METADATA);
    (mode != Some("GCE_METADATA") || !lacks(group, adopted::METADATA_MODE))
        .then(|| Block::new("workload_metadata_config").set("mode", mode))
}

pub fn scopes(group: &Group) -> Vec<String> {
    let scopes = group.options().texts(&o::OAUTH_SCOPES);
    if scopes.is_empty() { vec!["https://www.googleapis.com/auth/cloud-platform".into()] } else { scopes }
}

pub fn metadata(cluster: &Cluster, group: &Group) -> std::collections::BTreeMap<String, String> {
    let mut metadata = group.options().pairs(&o::METADATA);
    // GKE sets this key itself; without it here, the next plan would replace the pool. Old pools may lack it.
    const LEGACY: &str = "disable-legacy-endpoints";
    if Adopted::of(group).is_none_or(|running| running.had("metadata").is_some_and(|had| had.contains(LEGACY))) {
        metadata.entry(LEGACY.into()).or_insert_with(|| "true".into());
    }
    let keys = cluster.design.access.ssh_keys.iter().map(|key| format!("admin:{key}"));
    let lines: Vec<_> = metadata.remove("ssh-keys").into_iter().chain(keys).collect();
    if !lines.is_empty() {
        metadata.insert("ssh-keys".into(), lines.join("\n"));
    }
    metadata
}

/// The type and count of the GPUs that the pool has to name.
pub fn gpus<'a>(cluster: &'a Cluster, group: &'a Group) -> Option<(Option<&'a String>, u64)> {
    // Built-in GPUs need no block, unless there is something to say about them.
    machine::gpus(cluster, group).filter(|_| group.gpu.is_some() || group.options().changes(&o::GPU_PARTITION))
}

pub fn accelerator(cluster: &Cluster, group: &Group) -> Option<Block> {
    let Some((kind, count)) = gpus(cluster, group) else {
        return (machine::family(group) == "n1" && !lacks(group, "guest_accelerator.count")).then(|| {
            Block::new("guest_accelerator")
                .note("No GPUs. Without this block, a pool that had some would keep them.")
                .set("type", "nvidia-tesla-t4")
                .set("count", 0u64)
        });
    };
    let running = Adopted::of(group);
    let driver = running.as_ref().map_or(Some("DEFAULT"), |running| running.had(adopted::DRIVER));
    Some(
        Block::new("guest_accelerator")
            .set("type", kind)
            .set("count", count)
            .set("gpu_partition_size", group.options().text(&o::GPU_PARTITION))
            .block(Block::new("gpu_driver_installation_config").set("gpu_driver_version", driver).unless_empty()),
    )
}

pub fn tunes_kubelet(group: &Group) -> bool {
    [&o::CPU_MANAGER_POLICY, &o::CPU_CFS_QUOTA, &o::CPU_CFS_PERIOD].iter().any(|field| group.options().changes(field))
}

fn kubelet(group: &Group) -> Option<Block> {
    let options = group.options();
    tunes_kubelet(group).then(|| {
        Block::new("kubelet_config")
            .set("cpu_manager_policy", options.text(&o::CPU_MANAGER_POLICY))
            .set("cpu_cfs_quota", options.flag(&o::CPU_CFS_QUOTA))
            .set("cpu_cfs_quota_period", options.text(&o::CPU_CFS_PERIOD))
    })
}

pub fn reservation_key(group: &Group) -> Option<&str> {
    let is_specific = group.options().text(&o::RESERVATION) == Some("SPECIFIC_RESERVATION");
    group.options().text(&o::RESERVATION_KEY).or(is_specific.then_some("compute.googleapis.com/reservation-name"))
}

fn reservation(group: &Group) -> Option<Block> {
    let options = group.options();
    let kind = options.text(&o::RESERVATION)?;
    Some(
        Block::new("reservation_affinity")
            .set("consume_reservation_type", kind)
            .set("key", reservation_key(group))
            .set_any("values", options.texts(&o::RESERVATION_VALUES)),
    )
}

fn pod_range(cluster: &Cluster, group: &Group) -> Option<Block> {
    let (name, cidr) = (group.options().text(&o::POD_RANGE_NAME), group.options().text(&o::POD_RANGE_CIDR));
    (name.is_some() || cidr.is_some()).then(|| {
        Block::new("network_config")
            .set("pod_range", name)
            // An import reads this as false whatever made the range, and true would replace the pool.
            .set("create_pod_range", cidr.is_some() && Adopted::of(group).is_none())
            .set("pod_ipv4_cidr_block", cidr)
            .set_any("enable_private_nodes", cluster.design.makes_cluster())
    })
}
