//! Records what keeps a running pool as it is.

use super::pool::{Home, Pool};
use super::{given, is_on};
use crate::import::Sheet;
use crate::targets::gke::adopted::{DRIVER, INITIAL_COUNT, KEEPABLE, KEPT, METADATA_MODE, REPLACING, name_of, spelled};
use crate::targets::shared::takeover::{INLINE, resource_of};
use crate::terraform::eval::{Config, Data, Value};
use crate::text::counted;

/// `sheet` has the pool's fields already.
pub fn record(config: &Config, pool: &Pool, home: &Home, sheet: &mut Sheet) {
    let here = pool.get("name").absent();
    let project = pool.get("project").or(given(home.cluster.get("project")));
    let (Some(project), Some(location), Some(cluster)) = (project.text(), home.location.text(), &home.name) else {
        return sheet.placeholder("options.adopted_pool", "your-pool-id", &here);
    };
    let id = format!("projects/{project}/locations/{location}/clusters/{cluster}/nodePools/{}", pool.name);
    sheet.set("options.adopted_pool", id, &here);
    sheet.set("options.adopted_from", format!("{} ({})", pool.address, form(config, pool)), &here);

    let get = |keys: &str| pool.get(keys).or(pool.get(&format!("node_config.{keys}")));
    let kept: Vec<_> =
        KEEPABLE.iter().map(|ignored| name_of(ignored)).filter(|name| is_beyond(name, &get(name), sheet)).collect();
    let mut settings: Vec<_> = kept.iter().map(|name| (name.to_string(), here.with_text(KEPT))).collect();
    for attribute in REPLACING.iter().map(|(attribute, ..)| *attribute).chain([INITIAL_COUNT, DRIVER, METADATA_MODE]) {
        let value = match attribute {
            // The beta provider has another name for it.
            "sandbox_config.type" if is_on(&get("sandbox_config")) => here.with_text("GVISOR"),
            // No export equals it, so the check asks for it.
            _ if get(attribute).is_unknown() && ![INITIAL_COUNT, DRIVER].contains(&attribute) => {
                here.with_text("hidden in the state; write its value here")
            }
            _ => get(attribute),
        };
        let is_kept = attribute.split('.').next().is_some_and(|name| kept.contains(&name));
        if let Some(text) = spelled(attribute, parts(&value)).filter(|text| !is_kept && !text.ends_with("UNSPECIFIED"))
        {
            settings.push((attribute.into(), value.with_text(&text)));
        }
    }
    sheet.pairs("options.adopted_settings", settings, |_| true);
}

fn form(config: &Config, pool: &Pool) -> String {
    let resource = resource_of(&pool.address);
    let instances = config.of_kind(&["google_container_node_pool"]).filter(|it| resource_of(&it.address) == resource);
    if pool.is_inline() { INLINE.into() } else { counted(instances.count() as u64, "instance") }
}

fn parts(value: &Value) -> Vec<String> {
    match &value.data {
        Data::Map(entries) => {
            entries.iter().filter_map(|(key, value)| Some(format!("{key}={}", value.text()?))).collect()
        }
        _ => value.items().iter().filter_map(Value::text).collect(),
    }
}

/// Whether an export of the design would lose something of this setting.
fn is_beyond(name: &str, value: &Value, sheet: &Sheet) -> bool {
    let has_more_than = |held: &[&str]| value.entries().iter().any(|(key, it)| !held.contains(&&**key) && is_on(it));
    let has = |option: &str| sheet.get(&format!("options.{option}")).is_some();
    match name {
        _ if value.is_unknown() => true,
        "metadata" => value.entries().iter().any(|(key, it)| {
            let is_usual = key == "disable-legacy-endpoints" && it.text().as_deref() == Some("true");
            !is_usual && sheet.get("options.metadata").is_none_or(|held| held.get(key).is_none())
        }),
        "network_config" => {
            let further =
                ["accelerator_network_profile", "additional_node_network_configs", "additional_pod_network_configs"];
            further.iter().chain(&["network_performance_config"]).any(|key| is_on(&value.get(key)))
        }
        "upgrade_settings" => {
            let batches = value.get("blue_green_settings.standard_rollout_policy");
            let pauses = batches.get("batch_soak_duration").text().is_some_and(|time| !["", "0s"].contains(&&*time));
            has("blue_green") && (pauses || is_on(&batches.get("batch_percentage")))
        }
        "guest_accelerator" => value.items().len() > 1 || is_on(&value.get("gpu_sharing_config")),
        "ephemeral_storage_local_ssd_config" => {
            !value.is_null() && !has("ephemeral_ssd_count") || has_more_than(&["local_ssd_count"])
        }
        "reservation_affinity" => !value.is_null() && !has("reservation"),
        // The provider keeps these two unless the export writes them, and then keeps only their computed parts.
        "kubelet_config" => {
            let held = ["cpu_manager_policy", "cpu_cfs_quota", "cpu_cfs_quota_period"];
            let computed = ["insecure_kubelet_readonly_port_enabled", "max_parallel_image_pulls"];
            held.iter().any(|key| has(key)) && has_more_than(&[&held[..], &computed].concat())
        }
        "linux_node_config" => {
            has("sysctls") && has_more_than(&["sysctls", "cgroup_mode", "transparent_hugepage_enabled"])
        }
        // The provider counts blocks, so even one with nothing switched on has to stay.
        _ => value.items().iter().any(|item| is_on(item) || !item.entries().is_empty()),
    }
}
