//! A node pool: a resource, a block of its cluster, or the inputs of Fabric's module.

use super::{adopt, cluster, consume, consume_usual, given, is_on, modules, node_config};
use crate::design::Role;
use crate::import::{Absent, Draft, Part, Sheet, total};
use crate::targets::gke::options as o;
use crate::terraform::eval::{Config, Data, Origin, Resource, Value};

const DEFAULT: &str = "default-pool";

/// What a pool has from its cluster.
pub struct Home {
    /// Null where the files neither make the cluster nor look it up.
    pub cluster: Value,
    pub name: Option<String>,
    pub location: Value,
    pub zones: Value,
}

pub struct Pool {
    block: Value,
    form: Form,
    resource: Option<Resource>,
    /// As the cloud has it, where that is known.
    pub name: String,
    /// That of its own resource, or else of its cluster's.
    pub address: String,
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
        let form = if resource.kind == modules::FABRIC { Form::Fabric } else { Form::Provider };
        let label = resource.key.as_ref().filter(|key| key.parse::<u64>().is_err()).unwrap_or(&resource.name);
        Self { resource: Some(resource.clone()), ..Self::new(resource.value.clone(), form, label, &resource.address) }
    }

    pub fn of_variables(variables: &Value) -> Self {
        Self::new(variables.clone(), Form::Fabric, "pool", "the variables of gke-nodepool")
    }

    fn new(block: Value, form: Form, label: &str, address: &str) -> Self {
        let mut names = ["name", "name_prefix"].into_iter().filter_map(|key| given(block.get(key)).text());
        let name = names.next().filter(|_| form != Form::Default).unwrap_or_else(|| label.into());
        Self { block, form, resource: None, name, address: address.into() }
    }

    /// Whether it has no resource of its own.
    pub fn is_inline(&self) -> bool {
        self.resource.is_none()
    }

    /// The pools that a cluster's own block makes and keeps. In a state that lists every pool, those in `outside` too.
    pub fn inside(config: &Config, cluster: &Resource, outside: &[Self], sheet: &mut Sheet) -> Vec<Self> {
        let (block, is_code) = (&cluster.value, config.origin == Origin::Code);
        let has = |key| block.get(key).flag() == Some(true);
        let mut listed = block.get("node_pool").items();
        listed.retain(|pool| is_code || !pool.is_unknown());
        // A state without any node configuration has no pool left.
        let is_gone = config.origin == Origin::State && given(block.get("node_config")).is_null();
        if listed.is_empty() && !has("enable_autopilot") && !has("remove_default_node_pool") && !is_gone {
            if block.get("remove_default_node_pool").is_unknown() {
                let doubt = block.get("remove_default_node_pool");
                sheet.leave_out(&doubt, "remove_default_node_pool: it is unknown, so default-pool may not exist");
            }
            return vec![Self::new(block.clone(), Form::Default, DEFAULT, &cluster.address)];
        }
        consume(block, "initial_node_count node_config.machine_type node_config.disk_type node_config.disk_size_gb");
        consume(block, "node_config.service_account");
        if !is_code {
            block.get("node_config").consume_all();
        }
        let mut pools = Vec::new();
        for pool in listed.into_iter().map(|block| Self::new(block, Form::Provider, DEFAULT, &cluster.address)) {
            if pool.name == DEFAULT && has("remove_default_node_pool") || outside.iter().any(|it| it.name == pool.name)
            {
                pool.block.consume_all();
            } else if !is_code && (has("enable_autopilot") || pool.name.starts_with("nap-")) {
                pool.block.consume_all();
                sheet.leave_out(&pool.block, format!("the pool {}: GKE provisions it by itself", pool.name));
            } else {
                pools.push(pool);
            }
        }
        pools
    }

    /// An argument, by the provider's name for it.
    pub fn get(&self, keys: &str) -> Value {
        given(match self.form {
            Form::Fabric => modules::fabric_input(&self.block, keys),
            Form::Default if keys == "node_locations" => self.block.with(Data::Null),
            _ => self.block.get(keys),
        })
    }

    /// GKE's pools are named one by one, so none is folded into another. A generated name gives way to its prefix.
    fn part(&self) -> Part {
        let name = self.get("name_prefix").text().unwrap_or_else(|| self.name.clone());
        let mut part = match &self.resource {
            Some(resource) => Part::new(&name, Role::Worker, resource),
            None => Part::from_value(&name, Role::Worker, &self.address, &self.block),
        };
        part.name_exactly(&name);
        part.keep_apart();
        part
    }

    pub fn read(&self, config: &Config, home: &Home, draft: &mut Draft) {
        let mut part = self.part();
        let sheet = &mut part.sheet;
        let own = self.get("node_locations");
        sheet.texts(
            "zones",
            if own.is_null() { &home.zones } else { &own },
            Absent::Placeholder(draft.some_zones(3).into()),
        );
        let zones = sheet.get("zones").and_then(|zones| zones.as_array()).map_or(1, Vec::len);
        self.size(zones.max(1) as u64, config.origin, sheet);
        self.version(config, draft, sheet);
        let inherited = home.cluster.get("default_max_pods_per_node");
        inherited.consume();
        let max_pods = self.get("max_pods_per_node").or(inherited);
        if is_on(&max_pods) {
            sheet.count("max_pods", &max_pods, Absent::Skip);
        }
        if self.get("upgrade_settings.strategy").text().as_deref() == Some("BLUE_GREEN") {
            blue_green(&self.get("upgrade_settings"), sheet);
        } else {
            sheet.count("upgrade.max_surge", &self.get("upgrade_settings.max_surge"), Absent::Skip);
            sheet.count("upgrade.max_unavailable", &self.get("upgrade_settings.max_unavailable"), Absent::Skip);
        }
        node_config::read(config, self, home, draft, sheet);
        let identity =
            "name name_prefix project cluster location zone region instance_group_urls managed_instance_group_urls";
        identity.split(' ').for_each(|key| self.get(key).consume());
        let usual = [
            ("upgrade_settings.strategy", "SURGE"),
            ("node_config.logging_variant", "DEFAULT"),
            ("deletion_policy", "DELETE"),
        ];
        consume_usual(&self.block, &usual);
        self.block.get("lifecycle.ignore_changes").consume_all();
        if draft.adopts {
            adopt::record(config, self, home, sheet);
        } else if draft.cluster.get("existing_cluster").is_some() {
            crate::targets::shared::takeover::record::not_written(&self.block, sheet);
        }
        draft.add(part);
    }

    fn version(&self, config: &Config, draft: &mut Draft, sheet: &mut Sheet) {
        let written = self.get("version");
        let version = cluster::version(config, &written);
        let is_upgraded = self.get("management.auto_upgrade").flag() != Some(false);
        match draft.cluster.get("kubernetes") {
            None if version.is_some() => draft.cluster.take("kubernetes", version, &written, Absent::Skip),
            Some(same) if same.as_str() == version.as_deref() => written.consume(),
            _ if draft.adopts && is_upgraded && version.is_some() => {
                sheet
                    .leave_out(&written, "version: GKE upgrades the pool, and an export that named it would undo that");
            }
            _ => sheet.take("kubernetes", version, &written, Absent::Skip),
        }
    }

    /// Counts are for each zone, except the pair of totals.
    fn size(&self, zones: u64, origin: Origin, sheet: &mut Sheet) {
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
            self.get("autoscaling.use_total_nodes").consume();
            sheet.times("autoscaling.min", &min, shares, Absent::Default(0.into()));
            least = sheet.get("autoscaling.min").and_then(|min| min.as_u64()).unwrap_or(0).next_multiple_of(zones);
            sheet.times("autoscaling.max", &max, shares, Absent::Placeholder(least.max(3 * zones).into()));
            if !is_total {
                sheet.set("autoscaling.even", true, &max);
            }
        }
        let (now, initial) = (self.get("node_count"), self.get("initial_node_count"));
        initial.consume();
        let count = now.or(initial);
        let most = sheet.get("autoscaling.max").and_then(|max| max.as_u64()).filter(|_| origin == Origin::State);
        match most.filter(|most| total(&count, zones) > Some(*most)) {
            Some(most) => sheet.assume("nodes", most / zones * zones, &count, "the pool is above its maximum for now"),
            None if self.form == Form::Fabric && count.is_null() => {
                sheet.assume("nodes", zones, &count, "the module starts with one node in each zone");
            }
            None => sheet.times("nodes", &count, zones, Absent::Placeholder(least.into())),
        }
    }
}

fn blue_green(settings: &Value, sheet: &mut Sheet) {
    let (soak, batches) = ["node_pool_soak_duration", "standard_rollout_policy"]
        .map(|key| settings.get("blue_green_settings").get(key))
        .into();
    sheet.set("options.blue_green", true, &settings.get("strategy"));
    let seconds = soak.text().map_or(soak.clone(), |text| soak.with_text(text.trim_end_matches('s')));
    sheet.option(&o::BLUE_GREEN_SOAK, &seconds);
    if is_on(&batches.get("batch_node_count")) {
        sheet.option(&o::BLUE_GREEN_BATCH, &batches.get("batch_node_count"));
    }
    consume_usual(&batches, &[("batch_soak_duration", "0s")]);
}
