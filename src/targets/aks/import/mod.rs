//! Reads AKS clusters, their pools, and calls of the module Azure/aks.

mod cluster;
mod network;
mod pool;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use itertools::Itertools;

use self::pool::Home;
use super::options::RESOURCE_GROUP;
use crate::import::{Absent, Draft, Found, Importer};
use crate::targets::shared::takeover::ADOPTION;
use crate::targets::shared::takeover::homes::Kinds;
use crate::terraform::eval::{Config, Resource, StandIn, Value};

pub static IMPORTER: Importer = Importer {
    facts: &super::FACTS,
    example: || super::TARGET.example(),
    api_groups: &[],
    stand_ins: &[&MODULE],
    zone_lookups: &[],
    adoption: ADOPTION,
    is_fallback: false,
    find,
    read,
};

static MODULE: StandIn = StandIn {
    matches: |source, _| {
        let source = source.to_ascii_lowercase();
        source.contains("azure/aks/azurerm") || source.contains("azure/terraform-azurerm-aks")
    },
    hcl: include_str!("module.tf"),
};

const CLUSTER: &str = "azurerm_kubernetes_cluster";
const LOOKUP: &str = "data.azurerm_kubernetes_cluster";
const POOL: &str = "azurerm_kubernetes_cluster_node_pool";
const KINDS: Kinds = Kinds { cluster: CLUSTER, lookup: LOOKUP, pool: POOL, link: "kubernetes_cluster_id" };

/// The name that follows `kind` in a resource id.
fn named_in(id: &Value, kind: &str) -> Option<Value> {
    let text = id.text()?;
    let (_, name) = text.split('/').tuple_windows().find(|(key, _)| key.eq_ignore_ascii_case(kind))?;
    Some(id.with_text(name))
}

fn find(config: &Config) -> Vec<Found> {
    let found = |anchor: &Resource| {
        let (id, location) = (anchor.value.get(KINDS.link), anchor.value.get("location"));
        let name =
            if anchor.kind == POOL { named_in(&id, "managedClusters").unwrap_or(id) } else { anchor.value.get("name") };
        // "West Europe" and "westeurope" are one place.
        let region = location.text().map(|text| location.with_text(&text.replace(' ', "").to_ascii_lowercase()));
        Found { name, label: anchor.name.clone(), region: region.unwrap_or(location), anchor: anchor.value.link }
    };
    KINDS.anchors(config).into_iter().map(found).collect()
}

fn read(config: &Config, found: &Found, draft: &mut Draft) {
    let Some(anchor) = found.anchor.map(|at| &config.resources[at]) else { return };
    let pools = KINDS.pools(config, anchor);
    let block = if anchor.kind == POOL { anchor.value.absent() } else { anchor.value.clone() };
    let (is_whole, default) = (anchor.kind == CLUSTER && !draft.adopts, block.get("default_node_pool"));

    let of_pool = pools.first().map(|pool| pool.value.get("orchestrator_version")).unwrap_or_default();
    let own = block.get("kubernetes_version");
    let version = if own.is_unknown() && anchor.kind == LOOKUP { of_pool } else { own.or(of_pool) };
    if version.is_unknown() {
        draft.cluster.placeholder("kubernetes", (IMPORTER.example)().kubernetes, &version);
    } else {
        draft.cluster.text("kubernetes", &version, Absent::Skip);
    }
    let subnets =
        [&default].into_iter().chain(pools.iter().map(|pool| &pool.value)).map(|pool| pool.get("vnet_subnet_id"));
    if is_whole {
        cluster::read(config, &block, &mut draft.cluster);
        network::read(config, &block, &subnets.collect_vec(), &draft.region, &mut draft.cluster);
    } else {
        existing(anchor, found, draft);
    }

    let home = Home {
        cluster: &block,
        name: &found.name,
        version,
        is_whole,
        design_tags: cluster::design_tags(config),
        pools: &pools,
    };
    if is_whole {
        home.read_default(&default, anchor, draft);
    } else if anchor.kind == CLUSTER {
        let text = "the cluster and its default pool: they are one resource, which stays in the old configuration";
        block.consume_all();
        draft.cluster.leave_out(&default, text);
    }
    pools.iter().for_each(|pool| home.read(config, pool, draft));
}

fn existing(anchor: &Resource, found: &Found, draft: &mut Draft) {
    let sheet = &mut draft.cluster;
    sheet.text("existing_cluster", &found.name, Absent::Placeholder("your-cluster".into()));
    let group = named_in(&anchor.value.get("kubernetes_cluster_id"), "resourceGroups");
    sheet.option(&RESOURCE_GROUP, &group.unwrap_or_else(|| anchor.value.get("resource_group_name")));
    if let Some(name) = sheet.get("name").cloned().filter(|_| found.name.text().is_some()) {
        sheet.assume("name", name, &found.name, "the pools are for that cluster");
    }
    network::pod_network(&anchor.value.get("network_profile"), sheet);
}
