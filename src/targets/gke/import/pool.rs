//! A node pool: a resource, a block of its cluster, or the inputs of Fabric's module.

use super::{cluster, modules};
use crate::design::Role;
use crate::design::field::Field;
use crate::import::{Absent, Draft, Part, Sheet};
use crate::targets::gke::options as o;
use crate::terraform::eval::{Config, Data, Resource, Value};

const OPTIONS: &[(&Field, &str)] = &[
    (&o::IMAGE_TYPE, "node_config.image_type"),
    (&o::IMAGE_STREAMING, "node_config.gcfs_config.enabled"),
    (&o::GVNIC, "node_config.gvnic.enabled"),
    (&o::MIN_CPU_PLATFORM, "node_config.min_cpu_platform"),
    (&o::EPHEMERAL_SSDS, "node_config.ephemeral_storage_local_ssd_config.local_ssd_count"),
    (&o::EPHEMERAL_SSDS, "node_config.ephemeral_storage_config.local_ssd_count"),
    (&o::LOCAL_SSDS, "node_config.local_ssd_count"),
    (&o::GPU_PARTITION, "node_config.guest_accelerator.gpu_partition_size"),
    (&o::AUTO_REPAIR, "management.auto_repair"),
    (&o::AUTO_UPGRADE, "management.auto_upgrade"),
    (&o::LOCATION_POLICY, "autoscaling.location_policy"),
    (&o::PREEMPTIBLE, "node_config.preemptible"),
    (&o::SECURE_BOOT, "node_config.shielded_instance_config.enable_secure_boot"),
    (&o::INTEGRITY_MONITORING, "node_config.shielded_instance_config.enable_integrity_monitoring"),
    (&o::BOOT_DISK_KEY, "node_config.boot_disk_kms_key"),
    (&o::WORKLOAD_METADATA, "node_config.workload_metadata_config.mode"),
    (&o::OAUTH_SCOPES, "node_config.oauth_scopes"),
    (&o::CPU_MANAGER_POLICY, "node_config.kubelet_config.cpu_manager_policy"),
    (&o::CPU_CFS_QUOTA, "node_config.kubelet_config.cpu_cfs_quota"),
    (&o::CPU_CFS_PERIOD, "node_config.kubelet_config.cpu_cfs_quota_period"),
    (&o::SYSCTLS, "node_config.linux_node_config.sysctls"),
    (&o::NETWORK_TAGS, "node_config.tags"),
    (&o::POD_RANGE_NAME, "network_config.pod_range"),
    (&o::POD_RANGE_CIDR, "network_config.pod_ipv4_cidr_block"),
    (&o::RESERVATION, "node_config.reservation_affinity.consume_reservation_type"),
    (&o::RESERVATION_KEY, "node_config.reservation_affinity.key"),
    (&o::RESERVATION_VALUES, "node_config.reservation_affinity.values"),
    (&o::SOLE_TENANT_GROUP, "node_config.node_group"),
];

const READ: &str = "name name_prefix project cluster location zone region node_locations version max_pods_per_node \
    node_count initial_node_count autoscaling node_config network_config management upgrade_settings";
const READ_OF_NODES: &str = "machine_type spot preemptible disk_type disk_size_gb boot_disk boot_disk_kms_key \
    local_ssd_count image_type min_cpu_platform node_group labels resource_labels tags metadata service_account \
    oauth_scopes taint guest_accelerator ephemeral_storage_local_ssd_config ephemeral_storage_config gcfs_config gvnic \
    sandbox_config kubelet_config linux_node_config reservation_affinity shielded_instance_config \
    workload_metadata_config gcfs ephemeral_ssd_count linux_node_config_sysctls sandbox_config_gvisor \
    workload_metadata_config_mode";

pub struct Pool {
    block: Value,
    form: Form,
    part: Part,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Provider,
    /// The cluster's own block.
    Default,
    Fabric,
}

impl Pool {
    pub fn of(resource: &Resource) -> Self {
        let block = resource.value.clone();
        let name = block.get("name").or(block.get("name_prefix")).text().or(resource.key.clone());
        let name = name.unwrap_or_else(|| resource.name.clone());
        let mut part = Part::new(&name, Role::Worker, resource);
        part.name_exactly(&name);
        Self { block, part, form: if resource.kind == modules::FABRIC { Form::Fabric } else { Form::Provider } }
    }

    pub fn of_variables(variables: &Value) -> Self {
        let name = variables.get("name").text().unwrap_or_else(|| "pool".into());
        let part =
            Part::from_value(&name, Role::Worker, "the variables of gke-nodepool", &variables.get("node_config"));
        Self { block: variables.clone(), form: Form::Fabric, part }
    }

    /// The pools that a cluster's own block makes and keeps.
    pub fn inside(cluster: &Resource) -> Vec<Self> {
        const DEFAULT: &str = "default-pool";
        let is_on = |key| cluster.value.get(key).flag() == Some(true);
        let (mut blocks, mut form) = (cluster.value.get("node_pool").items(), Form::Provider);
        if blocks.is_empty() && !is_on("enable_autopilot") {
            (blocks, form) = (vec![cluster.value.clone()], Form::Default);
        }
        let pool = |block: Value| {
            let name = block.get("name").text().filter(|_| form == Form::Provider).unwrap_or_else(|| DEFAULT.into());
            let part = Part::from_value(&name, Role::Worker, &cluster.address, &block);
            (name != DEFAULT || !is_on("remove_default_node_pool")).then_some(Self { block, form, part })
        };
        blocks.into_iter().filter_map(pool).collect()
    }

    /// An argument, by the provider's name for it.
    pub fn get(&self, keys: &str) -> Value {
        match self.form {
            Form::Fabric => modules::fabric_input(&self.block, keys),
            Form::Default if keys == "node_locations" => self.block.with(Data::Null),
            _ => self.block.get(keys),
        }
    }

    pub fn read(&self, config: &Config, cluster: &Value, cluster_zones: &Value, draft: &mut Draft) {
        let mut part = self.part.clone();
        let sheet = &mut part.sheet;
        let own = self.get("node_locations");
        let zones = if own.items().is_empty() { cluster_zones } else { &own };
        sheet.texts("zones", zones, Absent::Placeholder(draft.some_zones(3).into()));
        let zones = sheet.get("zones").and_then(|zones| zones.as_array()).map_or(1, Vec::len);
        self.size(zones.max(1) as u64, sheet);
        self.machine(sheet);
        let written = self.get("version");
        let version = cluster::version(config, &written);
        match draft.cluster.get("kubernetes") {
            None if version.is_some() => draft.cluster.take("kubernetes", version, &written, Absent::Skip),
            Some(same) if same.as_str() == version.as_deref() => {}
            _ => sheet.take("kubernetes", version, &written, Absent::Skip),
        }
        let max_pods = self.get("max_pods_per_node").or(cluster.get("default_max_pods_per_node"));
        sheet.count("max_pods", &max_pods, Absent::Skip);
        sheet.count("upgrade.max_surge", &self.get("upgrade_settings.max_surge"), Absent::Skip);
        sheet.count("upgrade.max_unavailable", &self.get("upgrade_settings.max_unavailable"), Absent::Skip);
        sheet.map("labels", &self.get("node_config.labels"), &[]);
        sheet.map("tags", &self.get("node_config.resource_labels"), &[]);
        sheet.taints(&self.get("node_config.taint"));
        self.options(config, sheet);
        if self.form == Form::Provider {
            sheet.leave_out_rest(&self.block, READ);
        }
        sheet.leave_out_rest(&self.block.get("node_config"), READ_OF_NODES);
        sheet.leave_out_rest(&self.get("upgrade_settings"), "max_surge max_unavailable");
        sheet.leave_out_rest(
            &self.get("node_config.kubelet_config"),
            "cpu_manager_policy cpu_cfs_quota cpu_cfs_quota_period",
        );
        draft.add(part);
    }

    /// Counts are for each zone, except the pair of totals.
    fn size(&self, zones: u64, sheet: &mut Sheet) {
        let mut least = zones;
        if !self.get("autoscaling").items().is_empty() {
            let limit = |name: &str| self.get(&format!("autoscaling.{name}_node_count"));
            let total = limit("total_max");
            let is_total = match self.form {
                Form::Fabric => self.get("autoscaling.use_total_nodes").flag() == Some(true),
                _ => !total.is_null() && total.count() != Some(0),
            };
            let (min, max, shares) = match is_total {
                true => (limit("total_min").or(limit("min")), total.or(limit("max")), 1),
                false => (limit("min"), limit("max"), zones),
            };
            sheet.times("autoscaling.min", &min, shares, Absent::Default(0.into()));
            least = sheet.get("autoscaling.min").and_then(|min| min.as_u64()).unwrap_or(0).next_multiple_of(zones);
            sheet.times("autoscaling.max", &max, shares, Absent::Placeholder(least.max(3 * zones).into()));
            if !is_total {
                sheet.set("autoscaling.even", true, &max);
            }
        }
        let count = self.get("node_count").or(self.get("initial_node_count"));
        match self.form == Form::Fabric && count.is_null() {
            true => sheet.assume("nodes", zones, &count, "the module starts with one node in each zone"),
            false => sheet.times("nodes", &count, zones, Absent::Placeholder(least.into())),
        }
    }

    fn machine(&self, sheet: &mut Sheet) {
        let get = |keys: &str| self.get(&format!("node_config.{keys}"));
        sheet.text("machine", &get("machine_type"), Absent::Default("e2-medium".into()));
        let (kind, size) =
            (get("disk_type").or(get("boot_disk.disk_type")), get("disk_size_gb").or(get("boot_disk.size_gb")));
        sheet.text("boot_disk.type", &kind, Absent::Default("pd-balanced".into()));
        sheet.count("boot_disk.size_gb", &size, Absent::Default(100.into()));
        sheet.count("boot_disk.iops", &get("boot_disk.provisioned_iops"), Absent::Skip);
        sheet.count("boot_disk.throughput_mibps", &get("boot_disk.provisioned_throughput"), Absent::Skip);
        if get("spot").flag() != Some(false) {
            sheet.flag("spot", &get("spot"), Absent::Skip);
        }
        let gpus = get("guest_accelerator.count");
        if !gpus.is_null() && gpus.count() != Some(0) {
            sheet.count("gpu.count", &gpus, Absent::Placeholder(1.into()));
            sheet.text("gpu.type", &get("guest_accelerator.type"), Absent::Skip);
        }
    }

    fn options(&self, config: &Config, sheet: &mut Sheet) {
        for (field, keys) in OPTIONS {
            sheet.option(field, &self.get(keys));
        }
        let sandbox = self.get("node_config.sandbox_config");
        if !sandbox.items().is_empty() && sandbox.flag() != Some(false) && !sandbox.is_unknown() {
            sheet.option(&o::GVISOR, &sandbox.with(Data::Bool(true)));
        }
        let account = self.get("node_config.service_account");
        if config.follow(&account).is_none_or(|made| made.kind != "google_service_account") {
            sheet.option(&o::SERVICE_ACCOUNT, &account);
        }
        sheet.option(&o::OWN_SERVICE_ACCOUNT, &self.get("service_account.create"));
        let metadata = self.get("node_config.metadata");
        let private = ["ssh-keys", "sshKeys", "startup-script", "startup-script-url", "user-data"];
        sheet.map("options.metadata", &metadata, &[&private[..], &["disable-legacy-endpoints"]].concat());
        if !metadata.is_unknown() {
            sheet.leave_out_keys(&metadata, &private, "a design holds no scripts or imported SSH keys");
        }
    }
}
