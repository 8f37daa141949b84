//! The default pool and the others, under the provider's present and earlier names.

use super::super::export::pool::FIXED;
use super::super::{SPOT_KEY, options as o, pools};
use super::network;
use crate::design::Role;
use crate::import::{Absent, Draft, Part, Sheet};
use crate::targets::shared::takeover::record;
use crate::terraform::eval::{Config, Resource, Value};

/// The provider's defaults, which are an export's too.
const USUAL: [(&str, &str); 5] = [
    ("type", "VirtualMachineScaleSets"),
    ("os_type", "Linux"),
    ("eviction_policy", "Delete"),
    ("scale_down_mode", "Delete"),
    ("kubelet_disk_type", "OS"),
];

/// What a cluster's pools have in common.
pub struct Home<'a> {
    pub cluster: &'a Value,
    pub name: &'a Value,
    pub version: Value,
    /// Whether the design holds the cluster too.
    pub is_whole: bool,
    pub design_tags: Value,
    pub pools: &'a [&'a Resource],
}

/// The group's id, if this is one zone's pool as our own export writes it.
fn split_from(pool: &Resource) -> Option<&str> {
    let (id, zone) = pool.name.rsplit_once('_')?;
    let zones = pool.value.get("zones").items();
    let is_zones = matches!(&zones[..], [only] if only.text().as_deref() == Some(zone));
    (is_zones
        && pool.value.get("name").text()? == format!("{id}{zone}")
        && pool.value.get("min_count").count().is_some())
    .then_some(id)
}

impl Home<'_> {
    pub fn read_default(&self, pool: &Value, cluster: &Resource, draft: &mut Draft) {
        let name = pool.get("name").text().unwrap_or_else(|| "system".into());
        let mut part =
            Part::from_value(&name, Role::Worker, &format!("default_node_pool of {}", cluster.address), pool);
        let (sheet, critical) = (&mut part.sheet, pool.get("only_critical_addons_enabled"));
        sheet.set("options.mode", "system", &pool.absent());
        match critical.flag() {
            Some(true) => sheet.taint_text(&critical.with_text(&pools::critical_taint().to_string())),
            Some(false) => critical.consume(),
            None => sheet.pass_over("taints", &critical),
        }
        let id = crate::text::slug(&name.replace('-', ""), pools::MAX_NAME).unwrap_or_else(|| "nodes".into());
        draft.cluster.option(&o::DEFAULT_POOL, &pool.absent().with_text(&id));
        let is_split = self.pools.iter().any(|other| split_from(other) == Some(&name));
        self.add(part, &name, is_split, pool, draft);
    }

    pub fn read(&self, config: &Config, resource: &Resource, draft: &mut Draft) {
        let pool = &resource.value;
        if pool.get("os_type").text().as_deref() == Some("Windows") {
            pool.consume_all();
            return draft
                .cluster
                .leave_out(pool, format!("{}: it runs Windows, and a design's nodes run Linux", resource.address));
        }
        let split = split_from(resource).filter(|_| !draft.adopts);
        let name = split
            .map(str::to_owned)
            .or(pool.get("name").text())
            .or(resource.key.clone())
            .unwrap_or(resource.name.clone());
        let mut part = Part::new(&name, Role::Worker, resource);
        let (sheet, priority, price) = (&mut part.sheet, pool.get("priority"), pool.get("spot_max_price"));
        sheet.option(&o::MODE, &pool.get("mode"));
        match priority.text().as_deref() {
            Some("Spot") => sheet.set("spot", true, &priority),
            None if priority.is_unknown() => sheet.placeholder("spot", false, &priority),
            _ => priority.consume(),
        }
        match price.number() {
            Some(..=0.0) => price.consume(),
            _ => sheet.number("options.spot_max_price", &price, Absent::Skip),
        }
        if draft.adopts {
            record::write(config, resource, self.name, FIXED, sheet);
        } else if !self.is_whole {
            record::not_written(pool, sheet);
            sheet.leave_out_keys(pool, &["vnet_subnet_id"], "a design gives it under network.subnets");
        }
        pool.get("kubernetes_cluster_id").consume();
        self.add(part, &name, split.is_some(), pool, draft);
    }

    fn add(&self, mut part: Part, name: &str, is_split: bool, pool: &Value, draft: &mut Draft) {
        part.name_exactly(name);
        let sheet = &mut part.sheet;
        match pool.get("name") {
            open if open.is_unknown() => sheet.pass_over("name", &open),
            known => known.consume(),
        }
        let zones = pool.get("zones").or(pool.get("availability_zones"));
        match zones.items().is_empty() {
            true => sheet.assume("zones", Vec::<String>::new(), &zones, "the pool names no zone"),
            false => sheet.texts("zones", &zones, Absent::Placeholder(draft.some_zones(3).into())),
        }
        counts(pool, sheet);
        machine(pool, draft, sheet);
        upgrade(&pool.get("upgrade_settings"), sheet);
        self.settings(pool, sheet);
        match is_split {
            true => sheet.set("autoscaling.even", true, &pool.absent()),
            false => part.keep_apart(),
        }
        draft.add(part);
    }

    fn settings(&self, pool: &Value, sheet: &mut Sheet) {
        let pods = if network::is_kubenet(&self.cluster.get("network_profile")) {
            Absent::Default(110.into())
        } else {
            Absent::Skip
        };
        sheet.count("max_pods", &pool.get("max_pods"), pods);
        let version = pool.get("orchestrator_version");
        match (version.text(), &version.doubt) == (self.version.text(), &self.version.doubt) {
            true => version.consume(),
            false => sheet.text("kubernetes", &version, Absent::Skip),
        }
        // AKS adds both to a spot pool.
        let is_spot = sheet.get("spot").is_some_and(|spot| *spot == true);
        let (labels, spot_taint) = (pool.get("node_labels"), pools::spot_taint().to_string());
        labels.key(SPOT_KEY).consume();
        sheet.map("labels", &labels, if is_spot { &[SPOT_KEY] } else { &[] });
        for taint in pool.get("node_taints").items() {
            match is_spot && taint.text().as_ref() == Some(&spot_taint) {
                true => taint.consume(),
                false => sheet.taint_text(&taint),
            }
        }
        sheet.tags_beyond("tags", &pool.get("tags"), &self.design_tags);
        sheet.option(&o::OS_SKU, &pool.get("os_sku"));
        sheet.option(&o::HOST_ENCRYPTION, &pool.get("host_encryption_enabled").or(pool.get("enable_host_encryption")));
        sheet.option(&o::FIPS, &pool.get("fips_enabled"));
        let subnet = pool.get("pod_subnet_id");
        if subnet.is_unknown() || subnet.text().is_some_and(|id| !id.is_empty()) {
            sheet.leave_out(
                &subnet,
                "pod_subnet_id: a design has no pod subnet, so it counts these pods against the nodes' subnet",
            );
        }
        ["temporary_name_for_rotation", "node_image_version"].into_iter().for_each(|key| pool.get(key).consume());
        let ignored = pool.get("lifecycle.ignore_changes").items();
        ignored.iter().filter(|it| it.text().as_deref() == Some("node_count")).for_each(Value::consume);
        let usual = USUAL.iter().map(|(key, text)| (pool.get(key), text));
        usual.filter(|(value, text)| value.text().as_deref() == Some(text)).for_each(|(value, _)| value.consume());
    }
}

fn counts(pool: &Value, sheet: &mut Sheet) {
    let (scales, now) = (pool.get("auto_scaling_enabled").or(pool.get("enable_auto_scaling")), pool.get("node_count"));
    let [min, max] = ["min_count", "max_count"].map(|key| pool.get(key));
    if scales.flag() != Some(true) {
        match scales.is_unknown() {
            true => sheet.pass_over("autoscaling", &scales),
            false => scales.consume(),
        }
        return sheet.count("nodes", &now, Absent::Placeholder(1.into()));
    }
    scales.consume();
    let least = min.count().unwrap_or(1);
    sheet.count("autoscaling.min", &min, Absent::Placeholder(least.into()));
    sheet.count("autoscaling.max", &max, Absent::Placeholder(least.max(now.count().unwrap_or(1)).into()));
    match now.count() {
        // The provider starts such a pool at its minimum.
        Some(0) => sheet.set("nodes", least, &now),
        _ => sheet.count("nodes", &now, Absent::Default(least.into())),
    }
}

fn machine(pool: &Value, draft: &Draft, sheet: &mut Sheet) {
    // Azure takes a size in any case.
    let size = pool.get("vm_size");
    let known =
        size.text().and_then(|name| draft.catalog.cloud.machines.iter().find(|it| it.name.eq_ignore_ascii_case(&name)));
    sheet.take(
        "machine",
        known.map(|it| it.name.clone()).or(size.text()),
        &size,
        Absent::Placeholder("Standard_D4s_v5".into()),
    );
    sheet.text("boot_disk.type", &pool.get("os_disk_type"), Absent::Default("Managed".into()));
    let is_managed = sheet.get("boot_disk.type").is_some_and(|kind| kind == "Managed");
    let by_size = known.filter(|_| is_managed).map(|it| match it.vcpu {
        ..8 => 128,
        8..16 => 256,
        16..64 => 512,
        _ => 1024,
    });
    let absent = by_size
        .map_or(Absent::Placeholder(known.map_or(128, |it| it.local_ssd_gb.clamp(30, 128)).into()), |gb| {
            Absent::Default(gb.into())
        });
    sheet.count("boot_disk.size_gb", &pool.get("os_disk_size_gb"), absent);
}

/// The counts must have been read.
fn upgrade(settings: &Value, sheet: &mut Sheet) {
    let nodes = sheet.get("nodes").and_then(|nodes| nodes.as_u64()).unwrap_or(1);
    for key in ["max_unavailable", "max_surge"] {
        let (given, keys) = (settings.get(key), format!("upgrade.{key}"));
        match given
            .text()
            .and_then(|text| text.strip_suffix('%')?.parse::<u64>().ok())
            .filter(|percent| *percent <= 100)
        {
            _ if sheet.get("spot").is_some_and(|spot| *spot == true) => sheet.pass_over(&keys, &given),
            Some(percent) => {
                let count = (nodes * percent).div_ceil(100).max(percent.min(1));
                sheet.assume(
                    &keys,
                    count,
                    &given,
                    &format!("a design takes a count, and {key} is {percent}% of {nodes}"),
                );
            }
            None => sheet.count(&keys, &given, Absent::Skip),
        }
    }
    if sheet.get("upgrade.max_unavailable").is_some_and(|nodes| *nodes != 0) && sheet.get("upgrade.max_surge").is_none()
    {
        sheet.set("upgrade.max_surge", 0, &settings.absent());
    }
}
