//! A node group, as a group's fields.

use itertools::Itertools;

use super::super::export::node_group::FIXED;
use super::super::options as o;
use super::zone_of;
use crate::design::{Role, Settings};
use crate::import::{Absent, Draft, Part, Sheet};
use crate::targets::shared::takeover::record;
use crate::targets::shared::yandex::import::network::{is_given, zone_or_default};
use crate::targets::shared::yandex::import::{Interface, interface_options, machine};
use crate::terraform::eval::{Config, Resource, Value};

/// What a cluster's groups have in common.
pub struct Home<'a> {
    pub name: &'a Value,
    pub version: Value,
    /// Whether the design holds the cluster too.
    pub is_whole: bool,
    pub masters: &'a Interface,
    pub design_tags: Value,
}

impl Home<'_> {
    pub fn read(&self, config: &Config, resource: &Resource, draft: &mut Draft) -> Interface {
        let (group, template) = (&resource.value, resource.value.get("instance_template"));
        let places = group.get("allocation_policy.location").items();
        let of_places = places.iter().map(|place| place.get("subnet_id")).filter(is_given);
        let subnet_ids =
            template.get("network_interface.subnet_ids").items().into_iter().chain(of_places).collect_vec();

        let name = group
            .get("name")
            .text()
            .filter(|name| !name.is_empty())
            .or(resource.key.clone())
            .unwrap_or(resource.name.clone());
        let mut part = Part::new(&name, Role::Worker, resource);
        let sheet = &mut part.sheet;
        self.zones(config, &places, &subnet_ids, draft, sheet);
        let placed = sheet.get("zones").map(|zones| Settings(zones).strings()).unwrap_or_default();
        counts(group, placed.len(), sheet);
        machine(&template, Absent::Placeholder("standard-v3".into()), sheet);
        sheet.text("boot_disk.type", &template.get("boot_disk.type"), Absent::Placeholder("network-hdd".into()));
        sheet.count("boot_disk.size_gb", &template.get("boot_disk.size"), Absent::Placeholder(96.into()));
        interface_options(config, &template, sheet);
        self.settings(group, sheet);
        if draft.adopts {
            record::write(config, resource, self.name, FIXED, sheet);
            part.keep_apart();
            part.name_exactly(&name);
        } else if !self.is_whole {
            record::not_written(group, sheet);
        }
        // Our own export's labels end in the zone.
        let own = placed.iter().exactly_one().ok().and_then(|zone| resource.name.strip_suffix(zone)?.strip_suffix('_'));
        let own = own.or((!self.is_whole && resource.key.is_none()).then_some(&resource.name));
        own.filter(|_| !draft.adopts).into_iter().for_each(|id| part.name_exactly(id));
        draft.add(part);
        let firewalls = template.get("network_interface.security_group_ids").items();
        Interface { network_id: Value::default(), subnet_ids, firewalls, placed }
    }

    fn zones(&self, config: &Config, places: &[Value], subnet_ids: &[Value], draft: &Draft, sheet: &mut Sheet) {
        let of_subnets =
            subnet_ids.iter().filter_map(|id| config.follow(id)).map(|it| zone_or_default(config, &it.value));
        let zones = if places.is_empty() {
            of_subnets.collect_vec()
        } else {
            places.iter().map(|it| zone_of(config, it)).collect()
        };
        let stand_in = if self.masters.placed.is_empty() { draft.some_zones(1) } else { self.masters.placed.clone() };
        let list = zones.first().cloned().unwrap_or_default().with_items(zones);
        sheet.texts("zones", &list, Absent::Placeholder(stand_in.into()));
    }

    fn settings(&self, group: &Value, sheet: &mut Sheet) {
        let (template, version) = (group.get("instance_template"), group.get("version"));
        match (version.text(), &version.doubt) == (self.version.text(), &self.version.doubt) {
            true => version.consume(),
            false => sheet.text("kubernetes", &version, Absent::Skip),
        }
        sheet.count("upgrade.max_surge", &group.get("deploy_policy.max_expansion"), Absent::Default(3.into()));
        sheet.count("upgrade.max_unavailable", &group.get("deploy_policy.max_unavailable"), Absent::Skip);
        sheet.map("labels", &group.get("node_labels"), &[]);
        group.get("node_taints").items().iter().for_each(|taint| sheet.taint_text(taint));
        let (tags, copies) = (template.get("labels"), group.get("labels").entries());
        copies
            .iter()
            .filter(|(key, value)| tags.key(key).text() == value.text())
            .for_each(|(_, value)| value.consume());
        sheet.tags_beyond("tags", &tags, &self.design_tags);
        sheet.option(&o::AUTO_REPAIR, &group.get("maintenance_policy.auto_repair"));
        sheet.option(&o::NODE_UPGRADES, &group.get("maintenance_policy.auto_upgrade"));
        ["name", "cluster_id", "instance_group_id", "status", "created_at"]
            .into_iter()
            .for_each(|key| group.get(key).consume());
        let runtime = template.get("container_runtime.type");
        if runtime.text().as_deref() == Some("containerd") {
            runtime.consume();
        }
    }
}

fn counts(group: &Value, zones: usize, sheet: &mut Sheet) {
    let scale = group.get("scale_policy.auto_scale");
    if scale.items().is_empty() || scale.is_unknown() {
        return sheet.count("nodes", &group.get("scale_policy.fixed_scale.size"), Absent::Placeholder(1.into()));
    }
    let least = scale.get("min").count().unwrap_or(1);
    for (keys, key) in [("autoscaling.min", "min"), ("nodes", "initial"), ("autoscaling.max", "max")] {
        sheet.count(keys, &scale.get(key), Absent::Placeholder(least.max(1).into()));
    }
    if zones > 1 {
        let text =
            "that one autoscaled node group has several zones: the service refuses it, and an export has one for each";
        sheet.leave_out(&scale, text);
    }
}

/// A design's keys reach every group, so they are carried only if every group has the same.
pub fn ssh_keys(groups: &[&Resource], sheet: &mut Sheet) {
    let given = groups.iter().map(|group| group.value.get("instance_template.metadata.ssh-keys")).collect_vec();
    let Ok(Some(text)) = given.iter().map(Value::text).all_equal_value() else { return };
    let keys: Option<Vec<_>> = text.lines().map(|line| line.strip_prefix("ubuntu:")).collect();
    if let Some(keys) = keys.filter(|keys| !keys.is_empty()) {
        given.iter().for_each(Value::consume);
        sheet.set("access.ssh_keys", keys, &given[0]);
    }
}
