//! What a design records of a pool that runs already, so that an export takes it over as it is.

use std::collections::BTreeMap;

use super::options as o;
use crate::design::Group;

/// The recorded value of a setting that the design cannot hold, and that the export therefore ignores.
pub const KEPT: &str = "kept";
pub const INITIAL_COUNT: &str = "initial_node_count";
pub const DRIVER: &str = "guest_accelerator.gpu_driver_installation_config.gpu_driver_version";
pub const METADATA_MODE: &str = "workload_metadata_config.mode";

const SHIELDED: &str = "shielded_instance_config";
const GPUS: &str = "guest_accelerator";

/// The attributes that the export writes and that force a new pool, from the source of the provider, 7.33.
///
/// Each has its field in the design, and what the export has to leave out for the provider to keep the running value.
pub const REPLACING: &[(&str, &str, Option<&str>)] = &[
    computed("max_pods_per_node", "max_pods"),
    computed("network_config.pod_range", "options.pod_range_name"),
    computed("network_config.pod_ipv4_cidr_block", "options.pod_range_cidr"),
    ("spot", "spot", None),
    ("preemptible", "options.preemptible", None),
    ("boot_disk_kms_key", "options.boot_disk_kms_key", None),
    ("node_group", "options.sole_tenant_group", None),
    computed("min_cpu_platform", "options.min_cpu_platform"),
    computed("local_ssd_count", "options.local_ssd_count"),
    computed("metadata", "options.metadata"),
    computed("service_account", "options.service_account"),
    computed("oauth_scopes", "options.oauth_scopes"),
    ("ephemeral_storage_local_ssd_config.local_ssd_count", "options.ephemeral_ssd_count", None),
    ("guest_accelerator.count", "gpu", Some(GPUS)),
    ("guest_accelerator.type", "gpu", Some(GPUS)),
    ("guest_accelerator.gpu_partition_size", "options.gpu_partition_size", Some(GPUS)),
    ("sandbox_config.type", "options.gvisor", None),
    ("reservation_affinity.consume_reservation_type", "options.reservation", None),
    ("reservation_affinity.key", "options.reservation_key", None),
    ("reservation_affinity.values", "options.reservation_values", None),
    ("shielded_instance_config.enable_secure_boot", "options.secure_boot", Some(SHIELDED)),
    ("shielded_instance_config.enable_integrity_monitoring", "options.integrity_monitoring", Some(SHIELDED)),
];

const fn computed(attribute: &'static str, field: &'static str) -> (&'static str, &'static str, Option<&'static str>) {
    (attribute, field, Some(attribute))
}

macro_rules! keepable {
    ($($own:literal)*; $($of_nodes:literal)*) => { &[$($own,)* $(concat!("node_config[0].", $of_nodes),)*] };
}

/// What an apply would take from a pool, or replace it for, where the design cannot hold the running value.
pub const KEEPABLE: &[&str] = keepable!(
    "network_config" "placement_policy" "queued_provisioning" "upgrade_settings";
    "advanced_machine_features" "containerd_config" "enable_confidential_storage" "ephemeral_storage_local_ssd_config"
    "fast_socket" "flex_start" "guest_accelerator" "host_maintenance_policy" "kubelet_config" "linux_node_config"
    "local_nvme_ssd_block_config" "local_ssd_encryption_mode" "max_run_duration" "metadata" "reservation_affinity"
    "resource_manager_tags" "secondary_boot_disks" "sole_tenant_config" "storage_pools"
);

/// The name by which the record knows one of [`KEEPABLE`].
pub fn name_of(ignored: &str) -> &str {
    ignored.trim_start_matches("node_config[0].")
}

/// A value in the record's spelling: its parts in order, or nothing where it is the same as leaving it out.
pub fn spelled(attribute: &str, mut parts: Vec<String>) -> Option<String> {
    parts.sort();
    let text = parts.join(" ");
    // Here a block of two `false` differs from no block.
    let is_off = matches!(&*text, "0" | "false") && !attribute.starts_with(SHIELDED);
    (!text.is_empty() && !is_off).then_some(text)
}

pub struct Adopted<'a> {
    pub project: &'a str,
    pub location: &'a str,
    pub cluster: &'a str,
    pub name: &'a str,
    /// By the provider's names, without `node_config`. What is missing was unset.
    settings: BTreeMap<String, String>,
}

impl<'a> Adopted<'a> {
    /// `None` also for an id that is not a pool's.
    pub fn of(group: &'a Group) -> Option<Self> {
        let id = group.options().text(&o::ADOPTED_POOL)?;
        match id.split('/').collect::<Vec<_>>()[..] {
            ["projects", project, "locations", location, "clusters", cluster, "nodePools", name] => {
                Some(Self { project, location, cluster, name, settings: group.options().pairs(&o::ADOPTED_SETTINGS) })
            }
            _ => None,
        }
    }

    pub fn had(&self, attribute: &str) -> Option<&str> {
        self.settings.get(attribute).map(String::as_str)
    }

    /// As `ignore_changes` names them.
    pub fn kept(&self) -> Vec<&'static str> {
        KEEPABLE.iter().copied().filter(|ignored| self.had(name_of(ignored)) == Some(KEPT)).collect()
    }
}

/// Whether the group is a running pool without this attribute, so that the export's default would change the pool.
pub fn lacks(group: &Group, attribute: &str) -> bool {
    Adopted::of(group).is_some_and(|pool| pool.had(attribute).is_none())
}
