//! An instance group or a standalone instance, as a group's fields.

use super::{GROUP, own};
use crate::design::field::{Field, Kind};
use crate::design::{Role, Settings};
use crate::import::{Absent, Draft, Part, Sheet};
use crate::targets::shared::boot::{Boot, rke2_version};
use crate::targets::shared::yandex::import::network::zone_or_default;
use crate::targets::shared::yandex::import::{Interface, interface_options, is_existing, machine};
use crate::targets::yandex::hostnames::INDEX;
use crate::targets::yandex::options as o;
use crate::terraform::eval::{Config, Data, Resource, Value};
use crate::text::fit;

const GROUP_OPTIONS: &[(&Field, &str)] = &[
    (&o::CLOUD_NAME, "name"),
    (&o::DESCRIPTION, "description"),
    (&o::GROUP_LABELS, "labels"),
    (&o::VM_NAME, "instance_template.name"),
    (&o::HOSTNAME, "instance_template.hostname"),
    (&o::MAX_CREATING, "deploy_policy.max_creating"),
    (&o::MAX_DELETING, "deploy_policy.max_deleting"),
    (&o::TARGET_GROUP_NAME, "load_balancer.target_group_name"),
    (&o::TARGET_GROUP_NOTE, "load_balancer.target_group_description"),
    (&o::TRAFFIC_DEADLINE, "load_balancer.max_opening_traffic_duration"),
    (&o::IGNORE_BALANCER_HEALTH, "load_balancer.ignore_health_checks"),
    (&o::HEALTH_PORT, "health_check.tcp_options.port"),
    (&o::HEALTH_PORT, "health_check.http_options.port"),
    (&o::HEALTH_PATH, "health_check.http_options.path"),
    (&o::HEALTHY_THRESHOLD, "health_check.healthy_threshold"),
    (&o::HEALTH_DEADLINE, "max_checking_health_duration"),
    (&o::CPU_TARGET, "scale_policy.auto_scale.cpu_utilization_target"),
    (&o::MEASUREMENT, "scale_policy.auto_scale.measurement_duration"),
    (&o::WARMUP, "scale_policy.auto_scale.warmup_duration"),
    (&o::STABILIZATION, "scale_policy.auto_scale.stabilization_duration"),
];

pub struct Machines<'a> {
    pub resource: &'a Resource,
    /// A group's template, or the instance itself.
    pub template: Value,
    /// What their cloud-init says about Kubernetes.
    pub boot: Boot,
    /// The zones that the design gives them, once they are read.
    pub placed: Vec<String>,
}

impl<'a> Machines<'a> {
    pub fn of(resource: &'a Resource) -> Self {
        let template =
            if resource.kind == GROUP { resource.value.get("instance_template") } else { resource.value.clone() };
        Self { resource, boot: Boot::read(&[template.get("metadata.user-data")]), template, placed: Vec::new() }
    }

    pub fn subnet_ids(&self) -> Vec<Value> {
        self.template.get("network_interface.subnet_ids").or(self.template.get("network_interface.subnet_id")).items()
    }

    pub fn interface(&self) -> Interface {
        Interface {
            network_id: self.template.get("network_interface.network_id"),
            subnet_ids: self.subnet_ids(),
            firewalls: self.template.get("network_interface.security_group_ids").items(),
            placed: self.placed.clone(),
        }
    }

    pub fn zones(&self, config: &Config) -> Value {
        if self.resource.kind == GROUP {
            return self.resource.value.get("allocation_policy.zones");
        }
        // An instance has to be in its subnet's zone.
        let zone = zone_or_default(config, &self.template);
        let of_subnet =
            self.subnet_ids().iter().find_map(|id| config.follow(id)).map(|subnet| subnet.value.get("zone"));
        of_subnet.filter(|known| zone.text().is_none() && known.text().is_some()).unwrap_or(zone)
    }

    fn name(&self) -> String {
        let resource = self.resource;
        match (resource.value.get("name").text(), &resource.key) {
            _ if resource.kind == GROUP && resource.address == format!("{GROUP}.{}", resource.name) => {
                resource.name.clone()
            }
            (Some(name), _) => name,
            (None, Some(key)) => format!("{}-{key}", resource.name),
            (None, None) => resource.name.clone(),
        }
    }

    pub fn read(&mut self, config: &Config, role: Role, is_protected: bool, draft: &mut Draft) {
        let mut part = Part::new(&self.name(), role, self.resource);
        if self.resource.kind == GROUP {
            part.name_exactly(&self.name());
        }
        let (sheet, template) = (&mut part.sheet, &self.template);
        sheet.texts("zones", &self.zones(config), Absent::Placeholder(draft.some_zones(1).into()));
        self.placed = sheet.get("zones").map(|zones| Settings(zones).strings()).unwrap_or_default();
        if self.resource.kind == GROUP {
            let cluster = draft.cluster.get("name").and_then(|name| name.as_str()).unwrap_or_default();
            group(&self.resource.value, &format!("{cluster}-{}", self.name()), role, is_protected, sheet);
        } else {
            ["name", "zone"].into_iter().for_each(|key| template.get(key).consume());
            sheet.set("nodes", 1, template);
        }
        machine(template, Absent::Default("standard-v1".into()), sheet);
        disks(config, template, sheet);
        sheet.map("tags", &template.get("labels"), &[]);
        options(config, template, sheet);
        let (metadata, private) =
            (template.get("metadata"), ["user-data", "ssh-keys", "docker-compose", "docker-container-declaration"]);
        sheet.map("options.metadata", &metadata, &private);
        let boot = &self.boot;
        boot.describe_node(sheet, role);
        boot.describe_cluster(&mut draft.cluster);
        if draft.cluster.get("kubernetes").is_none() {
            rke2_version(&mut draft.cluster, draft.catalog, &boot.version());
            boot.note_guess(&mut draft.cluster, "kubernetes", &boot.version());
        }
        if boot.role().is_some() {
            // Our own export adds these to every node.
            sheet.remove_entries("labels", &["topology.kubernetes.io/region", "topology.kubernetes.io/zone"]);
        } else {
            sheet.assume("role", role.key(), &self.resource.value, "the machines' names or their balancer suggest it");
            if !metadata.is_unknown() {
                sheet.leave_out_keys(&metadata, &private, "a design holds no scripts or imported SSH keys");
            }
        }
        if own::name(config).is_some() {
            own::read_group(self, &draft.cluster, sheet);
        }
        draft.add(part);
    }
}

/// `usual` is the name that the export would give it.
fn group(group: &Value, usual: &str, role: Role, is_protected: bool, sheet: &mut Sheet) {
    let scale = group.get("scale_policy.auto_scale");
    if scale.items().is_empty() || scale.is_unknown() {
        sheet.count("nodes", &group.get("scale_policy.fixed_scale.size"), Absent::Placeholder(1.into()));
    } else {
        let zones = sheet.get("zones").and_then(|zones| zones.as_array()).map_or(1, Vec::len) as u64;
        sheet.count("nodes", &scale.get("initial_size"), Absent::Placeholder(zones.into()));
        sheet.times("autoscaling.min", &scale.get("min_zone_size"), zones, Absent::Default(0.into()));
        // 0 stands for the most that a group can hold.
        let max = scale.get("max_size");
        max.consume();
        let max = if max.count() == Some(0) { max.with(Data::Null) } else { max };
        sheet.count("autoscaling.max", &max, Absent::Default(100.into()));
        let kind = scale.get("auto_scale_type");
        match kind.text().as_deref() {
            Some("REGIONAL") => sheet.set("autoscaling.even", true, &kind),
            Some("ZONAL") => kind.consume(),
            _ => {}
        }
        sheet.leave_out_keys(&scale, &["custom_rule"], "a design scales by CPU load only");
    }
    sheet.count("upgrade.max_surge", &group.get("deploy_policy.max_expansion"), Absent::Skip);
    sheet.count("upgrade.max_unavailable", &group.get("deploy_policy.max_unavailable"), Absent::Skip);
    for (field, keys) in GROUP_OPTIONS {
        let value = group.get(keys);
        let derived = match *keys {
            "name" | "load_balancer.target_group_name" => Some(fit(usual, 63)),
            "instance_template.name" | "instance_template.hostname" => Some(format!("{}-{INDEX}", fit(usual, 50))),
            _ => None,
        };
        // A state has 0 for a number that is not set.
        if derived.is_some() && value.text() == derived {
            value.consume();
        } else if value.count() != Some(0) || !matches!(field.kind, Kind::Count { min: 1.., .. }) {
            sheet.option(field, &value);
        }
    }
    sheet.option_or(&o::STARTUP, &group.get("deploy_policy.startup_duration"), 0);
    sheet.option_or(&o::STRATEGY, &group.get("deploy_policy.strategy"), "proactive");
    let check = group.get("health_check");
    if !check.items().is_empty() {
        sheet.option_or(&o::HEALTH_INTERVAL, &check.get("interval"), 2);
        sheet.option_or(&o::HEALTH_TIMEOUT, &check.get("timeout"), 1);
        sheet.option_or(&o::UNHEALTHY_THRESHOLD, &check.get("unhealthy_threshold"), 2);
    }
    let balancer = group.get("load_balancer");
    if !balancer.items().is_empty() && !role.runs_api() {
        sheet.option(&o::TARGET_GROUP, &balancer.with(Data::Bool(true)));
    }
    let guard = group.get("deletion_protection");
    match is_protected && role.runs_etcd() {
        true => guard.consume(),
        false => sheet.option(&o::DELETION_PROTECTION, &guard),
    }
}

fn disks(config: &Config, template: &Value, sheet: &mut Sheet) {
    let mut read = |keys: &str, attached: &Value, size: Absent| {
        let separate = config.follow(&attached.get("disk_id")).map(|disk| disk.value.clone());
        let disk = separate.unwrap_or_else(|| attached.get("initialize_params").or(attached.get("disk_id")));
        sheet.text(&format!("{keys}.type"), &disk.get("type"), Absent::Default("network-hdd".into()));
        sheet.count(&format!("{keys}.size_gb"), &disk.get("size"), size);
        if attached.get("mode").text().is_some_and(|mode| mode == "READ_WRITE") {
            attached.get("mode").consume();
        }
        attached.get("disk_id").consume();
        if keys != "boot_disk" {
            if attached.get("name").text() == attached.get("device_name").text() {
                attached.get("name").consume();
            }
            sheet.text(&format!("{keys}.name"), &attached.get("device_name"), Absent::Skip);
        }
        disk
    };
    // Without a size, a boot disk is as large as its image.
    let boot = read("boot_disk", &template.get("boot_disk"), Absent::Placeholder(40.into()));
    for (at, disk) in template.get("secondary_disk").items().iter().enumerate() {
        read(&format!("data_disks.{at}"), disk, Absent::Default(8.into()));
    }
    let image = boot.get("image_id");
    image.consume();
    match config.follow(&image).map(|found| found.value.get("family").or(found.value.get("source_family"))) {
        Some(family) if !family.is_null() => sheet.option(&o::IMAGE_FAMILY, &family),
        _ => sheet.option(&o::IMAGE_ID, &image),
    }
    sheet.option(&o::BOOT_DISK_NOTE, &boot.get("description"));
    sheet.option(&o::DATA_DISK_NOTE, &template.get("secondary_disk.initialize_params.description"));
}

fn options(config: &Config, template: &Value, sheet: &mut Sheet) {
    interface_options(config, template, sheet);
    let account = template.get("service_account_id");
    if is_existing(config, &account) {
        sheet.option(&o::SERVICE_ACCOUNT, &account);
    }
    account.consume();
    for field in o::METADATA_SWITCHES {
        // 1 is on, 2 is off, and 0 leaves it to the cloud.
        let switch = template.get("metadata_options").key(field.key);
        if let Some(state @ 1..) = switch.count() {
            sheet.option(field, &switch.with(Data::Bool(state == 1)));
        }
    }
}
